//! How many people or vehicles each place has.

use outpace_base::{Caution, Doubt, Error, Fault, Setting, count, excerpt, is_blank};

use super::numbers::{lone_mark, number};
use super::table::Table;

impl Table {
    /// The numbers in a column, which must all be from 0 to a billion. A blank is not taken for 0: it gets the
    /// mean of the others, rounded up, and a caution. A row that was spread has the count of the whole.
    pub fn amounts(
        &self,
        column: &str,
        setting: Setting,
    ) -> Result<(Vec<f64>, Option<Caution>), Error> {
        let given = self.given_amounts(column, setting)?;
        let Some(first) = given.iter().position(Option::is_none) else {
            return Ok((given.into_iter().flatten().collect(), None));
        };
        let (known, column) = (given.iter().flatten(), excerpt(column));
        if known.clone().next().is_none() {
            return Err(Error::new(
                Fault::BadTable,
                format!("the column {column:?} of the places is empty"),
                "give each row a number",
            ));
        }
        let usual = (known.clone().sum::<f64>() / known.clone().count() as f64).ceil().max(1.0);
        let (rows, line) = (count(given.len() - known.count(), "row"), self.line(first));
        let message = format!(
            "{column:?} is blank in {rows}, first on line {line}: each is taken to have {usual}, from the mean of the others"
        );
        let caution = Caution::new(Doubt::BlankCounts, message, "write 0 where there is nobody");
        Ok((given.into_iter().map(|amount| amount.unwrap_or(usual)).collect(), Some(caution)))
    }

    /// Where rows were [spread](super::Spread), the share of its counts that each has. Otherwise it is empty.
    pub fn shares(&self) -> &[f64] {
        &self.shares
    }

    fn given_amounts(&self, column: &str, setting: Setting) -> Result<Vec<Option<f64>>, Error> {
        let index = self.find(column, setting)?;
        let fields = || self.rows.iter().map(|row| row.get(index).unwrap_or_default());
        let is_decimal = |mark| fields().any(|field| lone_mark(field) == Some((mark, false)));
        let decimal_marks: Vec<_> =
            [',', '.'].into_iter().filter(|&mark| is_decimal(mark)).collect();
        let amount = |(field, line): (&str, &usize)| {
            let is_grouped = field.contains(',')
                && field.split(',').skip(1).all(|group| group.trim_end().len() == 3)
                && !self.style().has_decimal_commas;
            let grouping = is_grouped.then_some(',').or(self.grouping);
            let refuse = |cure| {
                let message = format!(
                    "line {line} of the places: its {} is {:?}",
                    excerpt(column),
                    excerpt(field)
                );
                Error::new(Fault::BadTable, message, cure)
            };
            match lone_mark(field) {
                _ if field.chars().all(is_blank) => Ok(None),
                Some((mark, true)) if grouping != Some(mark) && !decimal_marks.contains(&mark) => {
                    Err(refuse(
                        "that may be thousands: write it with no mark, or if it is a fraction, with a 0 at its end",
                    ))
                }
                _ => number(field, grouping)
                    .filter(|amount| (0.0..=1e9).contains(amount))
                    .map(Some)
                    .ok_or_else(|| refuse("give a number, 0 or more")),
            }
        };
        fields().zip(&self.lines).map(amount).collect()
    }
}
