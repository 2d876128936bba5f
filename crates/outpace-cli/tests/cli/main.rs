//! The real binary, run as users run it.

mod browser;
mod deadline;
mod draw;
mod judges;
mod page;
mod play;
mod run;
mod show;
mod solve;
mod terminal;
