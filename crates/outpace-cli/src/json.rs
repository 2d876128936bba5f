//! How the model's values are spelt in JSON.

use std::io::{self, Write};

use outpace::Route;
use serde::{Serialize, Serializer};

use crate::failure::Failure;

pub fn write_line(out: &mut dyn Write, value: &impl Serialize) -> Result<(), Failure> {
    serde_json::to_writer(&mut *out, value).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}

/// A whole time has no `.0`, and one that is not finite is `null`.
pub struct Time(pub f64);

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 {
            whole.serialize(serializer)
        } else {
            self.0.serialize(serializer)
        }
    }
}

/// A route's cells, written as they are walked: a list of them would take 16 bytes a move.
pub struct Cells<'a>(pub &'a Route);

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.cells())
    }
}
