//! What a file says of one band, and how its numbers become values.

use outpace_base::{Error, Fault, WallTime, excerpt};

use super::ReadOptions;
use super::options::{is_nodata, nearest};
use super::words::parse_number;

/// One of a file's layers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Band {
    /// It may be empty.
    pub name: String,
    /// The name of the unit of its values.
    pub unit: Option<String>,
    /// The time that it shows.
    pub time: Option<Moment>,
    /// Each stored number has been multiplied by this.
    pub scale: f64,
    /// And this has then been added.
    pub offset: f64,
    /// Stored numbers that mark missing data.
    pub(super) nodata: Vec<f64>,
    /// Whether a mark must match in all its digits, and not just as an `f32`.
    pub(super) holds_integers: bool,
}

/// A time in a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// How long it is after the start.
    pub seconds: f64,
    /// The seconds in the unit that the file counts in.
    pub unit: f64,
    /// That start, if it is a date.
    pub since: Option<WallTime>,
    /// Whether its years are a model's, such as all of 365 days. Two dates are then not as far apart as they look.
    pub has_odd_calendar: bool,
}

impl Default for Band {
    fn default() -> Self {
        Self {
            name: String::new(),
            unit: None,
            time: None,
            scale: 1.0,
            offset: 0.0,
            nodata: Vec::new(),
            holds_integers: false,
        }
    }
}

impl Band {
    /// Takes one of GDAL's items about a band, by its name in any case. Others are passed over.
    pub(super) fn set(&mut self, item: &str, text: &str) -> Result<(), Error> {
        let text = text.trim_matches([' ', '\0', '\n', '\r', '\t']);
        let wrong = || {
            Error::new(
                Fault::Damaged,
                format!("its {item}, `{}`, is not a number", excerpt(text)),
                "mend it, or export the raster again",
            )
        };
        let any_number = || parse_number(text).ok_or_else(wrong);
        let finite = || parse_number(text).filter(|number| number.is_finite()).ok_or_else(wrong);
        match &*item.to_lowercase() {
            _ if text.is_empty() => {}
            "description" => self.name = text.to_owned(),
            "unittype" => self.unit = Some(text.to_owned()),
            "scale" => self.scale = finite()?,
            "offset" => self.offset = finite()?,
            "nodatavalue" => self.nodata = vec![any_number()?],
            _ => {}
        }
        Ok(())
    }

    /// Takes each child of an element of GDAL's XML as an item about the band.
    pub(super) fn set_all(&mut self, node: roxmltree::Node<'_, '_>) -> Result<(), Error> {
        node.children()
            .try_for_each(|item| self.set(item.tag_name().name(), item.text().unwrap_or_default()))
    }

    /// Appends the values of a row of stored numbers.
    pub(super) fn decode(&self, row: &[f64], options: &ReadOptions, values: &mut Vec<f32>) {
        let start = values.len();
        let scaled = row.iter().map(|&number| number * self.scale + self.offset);
        // Most files hold numbers that need no rounding, and that is quick to see.
        if scaled
            .clone()
            .fold(true, |all, value| all & ((f64::from(value as f32) == value) | value.is_nan()))
        {
            values.extend(scaled.map(|value| value as f32));
        } else {
            values.extend(scaled.map(|value| options.narrow(value)));
        }
        for &mark in self.nodata.iter().chain(&options.nodata) {
            let (is_exact, near) = (self.holds_integers, nearest(mark));
            for (value, &number) in values[start..].iter_mut().zip(row) {
                let is_gap = (number == mark) | (!is_exact & is_nodata(nearest(number), near));
                *value = if is_gap { f32::NAN } else { *value };
            }
        }
    }
}
