//! `outpace._engine`, the private module under the Python package.
//!
//! The package turns what users give it into plain arrays and numbers. This hands those to the
//! other crates, and decides nothing itself.
#![cfg(feature = "python")]

mod contest;
mod course;
mod deadline;
mod detached;
mod export;
mod fault;
mod scenario;

#[pyo3::pymodule]
mod _engine {
    #[pymodule_export]
    use crate::{
        contest::{Case, TickDeadline, read_cases},
        course::{Course, arrival_time},
        deadline::Deadline,
        scenario::{Scenario, parse_duration},
    };

    #[pymodule_export]
    const MAX_CELLS: usize = outpace::MAX_CELLS;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Seconds as people say them.
    #[pyo3::pyfunction]
    fn readable(seconds: f64) -> String {
        outpace_draw::readable(seconds)
    }
}
