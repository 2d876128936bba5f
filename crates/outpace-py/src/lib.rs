//! `outpace._engine`, the private module under the Python package.
//!
//! The package turns what users give it into plain arrays and numbers. This hands those to the
//! other crates, and decides nothing itself.
#![cfg(feature = "python")]

mod arrays;
mod contest;
mod deadline;
mod detached;
mod export;
mod features;
mod flood;
mod loader;
mod planning;
mod roads;
mod scenario;
mod stored;
mod terms;

#[pyo3::pymodule]
mod _engine {
    #[pymodule_export]
    use crate::{
        arrays::{arrival_time, build},
        contest::{Case, TickDeadline, read_cases},
        deadline::Deadline,
        features::Shapes,
        flood::Flood,
        loader::{load, load_keys},
        planning::{Asking, Findings, odds},
        roads::{Roads, RoadsDeadline},
        scenario::{Scenario, parse_duration},
    };

    #[pymodule_export]
    const MAX_CELLS: usize = outpace::MAX_CELLS;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command, and returns its exit status.
    #[pyo3::pyfunction]
    fn command(args: Vec<std::ffi::OsString>) -> u8 {
        outpace_cli::run(args)
    }

    /// 0 is one for each core.
    #[pyo3::pyfunction]
    fn set_threads(count: usize) {
        outpace::set_threads(count);
    }

    /// Seconds as people say them.
    #[pyo3::pyfunction]
    fn readable(seconds: f64) -> String {
        outpace_base::readable(seconds)
    }
}
