//! Times on the clock, beside a table's seconds.

use outpace_base::WallTime;

use super::table::{Column, Holds, Row, Value};

/// What the clock shows so many seconds after its `origin`, if that is known and they are a time.
pub(crate) fn on_clock(origin: Option<WallTime>, seconds: f64) -> Option<String> {
    // Tables have hundredths of a second, so this slack takes nothing past a whole one but its own rounding.
    Some(origin.filter(|_| seconds.abs() < 1e9)?.plus(seconds + 1e-4).to_string())
}

/// Puts a column such as `deadline_at` after each that is a point in time, such as `deadline_s`.
pub(crate) struct ClockColumns {
    origin: Option<WallTime>,
    /// The numbers of those, the last first.
    moments: Vec<usize>,
}

impl ClockColumns {
    /// It adds them to `columns`. With no `origin`, there are none.
    pub fn add_to(columns: &mut Vec<Column>, origin: Option<WallTime>) -> Self {
        let is_moment =
            |column: &Column| column.holds == Holds::Deadline || column.name == "arrival_s";
        let moments: Vec<_> = (0..columns.len())
            .rev()
            .filter(|&index| origin.is_some() && is_moment(&columns[index]))
            .collect();
        for &index in &moments {
            let words =
                columns[index].name.split('_').map(|word| if word == "s" { "at" } else { word });
            let name = words.collect::<Vec<_>>().join("_");
            columns.insert(index + 1, Column { name: name.into(), holds: Holds::Text });
        }
        Self { origin, moments }
    }

    /// Adds their values to a row of the other columns.
    pub fn fill(&self, mut row: Row) -> Row {
        for &index in &self.moments {
            let time = if let Value::Number(seconds) = row.values[index] {
                on_clock(self.origin, seconds)
            } else {
                None
            };
            row.values.insert(index + 1, time.map_or(Value::Null, |time| Value::Text(time.into())));
        }
        row
    }
}
