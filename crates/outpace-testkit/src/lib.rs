//! Plain references and map generators for tests and benchmarks.
//!
//! Nothing here uses the `outpace` crate, so the two cannot share a mistake.

pub mod contest;
pub mod land;
mod map;
mod random;
mod reference;
pub mod shapes;

pub use map::{Border, Cell, Map};
pub use random::random_map;
