//! Someone's solution: how it is built from its source, and how it is run.

mod process;
mod source;
mod watch;

pub use process::Process;
pub use source::Built;
