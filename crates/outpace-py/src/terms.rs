//! The other crates' errors and cautions, in Python's terms.

use outpace::Cell;
use outpace_base::{Caution, Error, Fault, Setting, Terms};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

/// A setting is an argument, and a cell is a tuple.
pub struct Arguments;

impl Terms for Arguments {
    fn setting(&self, setting: Setting, value: Option<&str>) -> String {
        match value {
            Some(names) if setting == Setting::Columns => {
                format!("columns={:?}", Vec::from_iter(names.split(',')))
            }
            Some(value) => format!("{}={value:?}", setting.name()),
            None => format!("the argument `{}`", setting.name()),
        }
    }

    fn cell(&self, [row, col]: Cell) -> String {
        format!("({row}, {col})")
    }
}

/// An exception with the error's `code`.
pub fn raise(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let message = error.say(&Arguments);
    let raised = match error.fault() {
        Fault::OutOfMemory => PyMemoryError::new_err(message),
        _ => PyValueError::new_err(message),
    };
    let coded = Python::attach(|py| raised.value(py).setattr("code", error.code()));
    coded.err().unwrap_or(raised)
}

/// For an error that has only words.
pub fn refuse(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// For an error that an argument causes.
pub fn blame<E: Into<Error>>(argument: &str) -> impl Fn(E) -> PyErr {
    move |error| raise(error.into().in_file(argument))
}

/// A caution's code and words, and whether it calls for a warning.
pub type Said = (&'static str, String, bool);

pub fn say(cautions: &[Caution]) -> Vec<Said> {
    cautions
        .iter()
        .map(|caution| (caution.code(), caution.say(&Arguments), caution.doubt().is_warning()))
        .collect()
}
