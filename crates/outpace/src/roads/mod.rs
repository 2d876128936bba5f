//! The engine for networks: roads, corridors, or a game's waypoints.
//!
//! Nodes are numbered from 0, and each [`Edge`] leads one way. The runner must be off an edge
//! before the hazard's arrival there, so a tie loses. Times may be in any one unit.
//!
//! ```
//! use outpace::roads::{Edge, Network, Pinch};
//!
//! // 0 → 1 → 2, and the second edge is lost at 100.
//! let mut builder = Network::builder(3)?;
//! builder.add_edge(Edge::new(0, 1, 30.0))?;
//! let bridge = builder.add_edge(Edge::new(1, 2, 20.0).lost_at(100.0))?;
//! builder.add_exit(2)?;
//! let network = builder.build()?;
//!
//! let deadline = network.deadline()?;
//! assert_eq!(deadline.at(0), Some(50.0));
//! assert_eq!(deadline.pinch(0), Some(Pinch::Edge(bridge)));
//! assert_eq!(network.escape(0, 49.0)?.map(|escape| escape.time()), Some(99.0));
//! assert!(network.escape(0, 50.0)?.is_none());
//! # Ok::<(), outpace::Error>(())
//! ```
//!
//! The `outpace-model` crate makes a network from a map of roads and a raster of arrivals.

mod arcs;
mod backward;
mod buckets;
mod forward;
mod gates;
mod network;
mod only_ways;
mod queue;
mod route;

pub use backward::{Deadline, Pinch};
pub use network::{Edge, Network, NetworkBuilder};
pub use only_ways::OnlyWays;
pub use route::{Escape, Route};

/// The most nodes that a network can have, and the most edges.
const MAX_SIZE: usize = 1 << 30;

/// In place of a node's or an edge's number.
const NONE: u32 = u32::MAX;
