//! `outpace._engine`, the private module under the Python package.
//!
//! The package turns what users give it into plain arrays and numbers. This hands those to the
//! other crates, and decides nothing itself.
#![cfg(feature = "python")]

mod arrays;
mod contest;
mod detached;
mod export;
mod flood;
mod loader;
mod places;
mod question;
mod report;
mod roads;
mod scenario;
mod shapes;
mod stored;
mod table;
mod terms;
mod terrain;
mod town;

#[pyo3::pymodule]
mod _engine {
    #[pymodule_export]
    use crate::{
        arrays::{arrival_time, build},
        contest::{Case, TickDeadline, read_cases},
        flood::Flood,
        loader::{load, parse_duration},
        places::Places,
        question::Question,
        report::{Report, odds, write_file},
        roads::Roads,
        scenario::{Place, Scenario},
        shapes::Shapes,
        terrain::{CellDeadlines, Terrain},
        town::Town,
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
