use std::borrow::Cow;
use std::fmt;

use outpace_base::{Caution, Doubt, Error, Fault, Phrase, message};

/// A value for each cell, row by row, and the name that messages give it.
pub struct Layer<'a> {
    /// What messages call it.
    pub name: String,
    /// Row by row, with NaN for missing data.
    pub values: Cow<'a, [f32]>,
    /// Where it comes from.
    pub origin: Origin,
    /// For messages about a file: the cell of it that is first here.
    pub first: [usize; 2],
    /// For messages about a file: the scale and the offset that its stored numbers were read with.
    pub scaling: [f64; 2],
}

/// Where a layer comes from, which decides how far it is trusted, and what a cure looks like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// A program made it, and may mean an odd value.
    Array,
    /// A file that is named under this table of a scenario. An odd value is its undeclared nodata.
    File(&'static str),
    /// A scenario's own keys gave the values.
    Keys,
}

impl Origin {
    /// How to set a key of the hazard.
    pub(super) fn set(self, key: &str) -> Phrase {
        match self {
            Self::Array => message!("set-key", "set `{key}`", key),
            _ => message!("set-hazard-key", "set `{key}` under [hazard]", key),
        }
    }
}

impl<'a> Layer<'a> {
    /// From an array, with NaN for missing data.
    pub fn new(name: &str, values: &'a [f32]) -> Self {
        Self { values: values.into(), ..Self::owning(name, Vec::new(), Origin::Array) }
    }

    /// From values that it keeps, with NaN for missing data.
    pub fn owning(name: &str, values: Vec<f32>, origin: Origin) -> Self {
        Self {
            name: name.to_owned(),
            values: values.into(),
            origin,
            first: [0; 2],
            scaling: [1.0, 0.0],
        }
    }

    /// Converts from a unit of this size.
    pub fn scale(&mut self, unit: Option<f64>) {
        if let Some(unit) = unit.filter(|&unit| unit != 1.0) {
            self.values
                .to_mut()
                .iter_mut()
                .for_each(|value| *value = (f64::from(*value) * unit) as f32);
        }
    }

    /// Looks for a value that cannot be a speed in m/s: an error in a file, and a caution in an array.
    pub fn check_speeds(&self, cols: usize, cautions: &mut Vec<Caution>) -> Result<(), Error> {
        self.doubt(
            cols,
            |speed| !(0.0..=1e4).contains(&speed) & !speed.is_nan(),
            "a speed in m/s",
            cautions,
        )
    }

    /// Looks for a runner's speed, in units of this many m/s, that is more likely a mark for missing data.
    pub fn check_runner(
        &self,
        cols: usize,
        unit: f64,
        cautions: &mut Vec<Caution>,
    ) -> Result<(), Error> {
        // A program's own units may be any.
        let fastest = if self.origin == Origin::Array { 1e4 } else { (70.0 / unit) as f32 };
        let is_odd = |speed: f32| {
            ((speed > fastest) & (speed <= 1e4)) | (speed == 255.0) | (speed == 9999.0)
        };
        self.doubt(cols, is_odd, "a runner's speed", cautions)
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = f32> {
        self.values.iter().copied()
    }

    /// Fails at the first value that `is_odd`, and so cannot be `what`.
    pub fn refuse(
        &self,
        cols: usize,
        is_odd: impl Fn(f32) -> bool,
        what: &str,
    ) -> Result<(), Error> {
        match self.first_odd(cols, is_odd) {
            Some((found, cure)) => {
                let message = found + format!(", which cannot be {what}");
                Err(Error::new(Fault::BadValue, message, cure).in_file(&self.name))
            }
            None => Ok(()),
        }
    }

    /// Fails at the first value that is too low or too high to be an elevation.
    pub fn refuse_odd_heights(&self, cols: usize) -> Result<(), Error> {
        self.refuse(cols, |height| (height <= -9000.0) | (height > 30_000.0), "an elevation")
    }

    /// As `refuse`, but in an array such a value only adds a caution.
    pub(super) fn doubt(
        &self,
        cols: usize,
        is_odd: impl Fn(f32) -> bool,
        what: &str,
        cautions: &mut Vec<Caution>,
    ) -> Result<(), Error> {
        match self.origin {
            Origin::File(_) => return self.refuse(cols, is_odd, what),
            Origin::Array => cautions.extend(self.first_odd(cols, is_odd).map(|(found, cure)| {
                let message = found + format!(", which is hard to believe as {what}");
                Caution::new(Doubt::OddValue, message, cure).in_file(&self.name)
            })),
            Origin::Keys => {}
        }
        Ok(())
    }

    /// Where it is and what it holds, and the cure.
    fn first_odd(&self, cols: usize, is_odd: impl Fn(f32) -> bool) -> Option<(Phrase, String)> {
        // A test of a whole row has no branches, and so is several times as fast.
        let has_odd = |row: &[f32]| row.iter().fold(false, |any, &value| any | is_odd(value));
        let rows = self.values.chunks(cols.max(1));
        let (row, values) = rows.enumerate().find(|(_, row)| has_odd(row))?;
        let (col, value) = values.iter().enumerate().find(|&(_, &value)| is_odd(value))?;
        let cure = format!("if that marks missing data, {}", self.mark_as_missing(*value));
        Some((
            Phrase::from("cell ")
                + [self.first[0] + row, self.first[1] + col]
                + format!(" holds {}", spell(*value)),
            cure,
        ))
    }

    /// A scenario's `nodata` is the number that is stored, before any scale.
    pub(super) fn mark_as_missing(&self, value: f32) -> String {
        let [scale, offset] = self.scaling;
        let stored = (f64::from(value) - offset) / scale;
        let is_whole = self.scaling != [1.0, 0.0]
            && (stored - stored.round()).abs() <= 1e-6 * (stored.abs() + (offset / scale).abs());
        match self.origin {
            Origin::File(table) if is_whole && stored.abs() < 1e10 => {
                format!("add `nodata = {}` under [{table}]", stored.round())
            }
            Origin::File(table) => {
                format!("add `nodata = {}` under [{table}]", spell(stored as f32))
            }
            Origin::Array | Origin::Keys => "mask it or make it NaN".to_owned(),
        }
    }

    /// The engine's refusal of this layer.
    pub(crate) fn blame(&self, error: outpace::Error) -> Error {
        let cure = match error {
            outpace::Error::Value { value, .. } => {
                format!("if that marks missing data, {}", self.mark_as_missing(value))
            }
            _ => String::new(),
        };
        Error::from(error).with_cure(cure).in_file(&self.name)
    }
}

fn spell(value: f32) -> String {
    if value.abs() < 1e9 { value.to_string() } else { format!("{value:e}") }
}

impl fmt::Debug for Layer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Layer({:?}, {} values)", self.name, self.values.len())
    }
}
