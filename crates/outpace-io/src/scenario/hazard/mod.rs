//! A scenario's hazard, in whichever form it comes: times of arrival, snapshots of a depth, perimeters,
//! or ground to spread over.

mod arrivals;
mod clock;
mod data;
mod field;
mod fires;
mod on_roads;
mod on_terrain;
mod perimeters;
mod precautions;
mod runs;
mod snapshots;
mod stamps;

pub(super) use data::HazardData;
pub(super) use on_roads::{on_roads, run_on_roads};
pub(super) use on_terrain::on_terrain;
pub(super) use precautions::{closing_time, precautions};
pub(super) use runs::{Expected, RunFiles, list_runs};
