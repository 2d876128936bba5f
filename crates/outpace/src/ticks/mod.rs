//! The engine in whole ticks: four neighbours, one bit a cell.

mod arrival;
mod builder;
mod chase;
mod flood;
mod grid;
mod layout;
mod race;
mod search;
mod shortcut;
mod spread;
#[cfg(test)]
mod tests;
mod workspace;

pub use arrival::Arrival;
pub use builder::GridBuilder;
pub use grid::{Edge, Grid, Kind};
pub use search::Search;
