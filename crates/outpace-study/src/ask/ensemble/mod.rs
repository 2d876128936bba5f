//! The odds over many runs of a hazard.

mod atlas;
mod odds;
mod search;
mod summary;

pub(crate) use odds::odds;
pub use summary::Ensemble;
pub(crate) use summary::{OddsSummary, ask};
