//! The real binary, run as users run it.

mod judges;
mod run;
mod solve;
mod terminal;
