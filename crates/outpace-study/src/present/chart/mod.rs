//! A report as a map shows it. Every class and every word is decided here, and nothing is drawn.

mod compose;
mod notes;
mod themes;

pub use compose::{Chart, RunnerLines};
pub use themes::{Colouring, Theme, ThemeKind};
