//! The maps of programming contests: their rules, how to read them, and how to spell an answer.
//!
//! A file exactly as a judge gives it is streamed straight into the grid. At the first surprise,
//! a slower reader starts again: it accepts what pasting and saving do to a map, and explains the rest.

mod array;
mod case;
mod cases;
mod clean;
mod detect;
mod header;
mod lenient;
mod lines;
mod rows;
mod rules;
mod write;

pub use case::{Answer, Case};
pub use cases::Cases;
pub use clean::visit_clean_cases;
pub use rules::{Limits, Rules, Style};
pub use write::to_text;
