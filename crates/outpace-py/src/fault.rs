//! The other crates' errors as Python's.

use std::fmt::Display;

use outpace::Error;
use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyValueError};

/// For an error whose message already names its place.
pub fn plain(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn of_search(error: Error) -> PyErr {
    match error {
        Error::OutOfMemory { .. } => PyMemoryError::new_err(error.to_string()),
        _ => plain(error),
    }
}

/// For an error that an argument causes. Python writes a cell in round brackets.
pub fn blame(argument: &'static str) -> impl Fn(Error) -> PyErr {
    move |error| {
        let cure = match error {
            Error::OutOfMemory { .. } => return of_search(error),
            Error::Value { value, .. } if !value.is_nan() => MASK_IT,
            _ => "",
        };
        plain(format!("{argument}: {error}{cure}").replace('[', "(").replace(']', ")"))
    }
}

pub const MASK_IT: &str = ". If that marks missing data, mask it or make it NaN";
