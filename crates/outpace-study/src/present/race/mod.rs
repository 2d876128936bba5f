//! A race as a picture needs it: the same facts for each cell, whatever the engine.

mod outcome;
mod report;
mod runner;

pub use report::RaceReport;
pub use runner::Runner;
