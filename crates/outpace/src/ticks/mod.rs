//! The engine in whole ticks: four neighbours, one bit a cell.

mod arrival;
mod backward;
mod builder;
mod chase;
mod deadline;
mod flood;
mod grid;
mod last_route;
mod layout;
mod race;
mod search;
mod shortcut;
mod spread;
mod stamper;
mod survival;
#[cfg(test)]
pub(crate) mod tests;
mod workspace;

pub use arrival::Arrival;
pub use builder::GridBuilder;
pub use chase::Reach;
pub use deadline::Deadline;
pub use grid::{Edge, Grid, Kind};
pub use last_route::Routes;
pub use search::Search;
pub use survival::Survival;
