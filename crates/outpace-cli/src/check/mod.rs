//! Tests someone's own solution: aimed maps, a judge's verdicts, shrinking and diagnosis.

mod board;
mod diagnose;
mod generate;
mod judge;
mod mistakes;
mod process;
mod shrink;
mod trial;
mod verdict;

pub use diagnose::diagnose;
pub use generate::suite;
pub use judge::Judge;
pub use process::Program;
pub use shrink::shrink;
pub use trial::{Test, Trial};
pub use verdict::Verdict;
