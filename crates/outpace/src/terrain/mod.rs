//! The engine in seconds and metres: a speed for each cell, eight neighbours, and slope.
//!
//! A [`Terrain`] says how fast one moves, and an [`Arrival`] when the hazard comes. With exits,
//! they make a [`Course`], which answers the questions.
//!
//! ```
//! use outpace::terrain::{Arrival, Course, Terrain};
//!
//! // A road of four 30 m cells, walked at 1 m/s. The hazard takes the third after 100 s.
//! let road = Terrain::new(1, 4, [1.0; 4])?.with_cell_size(30.0, 30.0)?;
//! let never = f32::INFINITY;
//! let arrival = Arrival::new(1, 4, [never, never, 100.0, never])?;
//! let course = Course::builder(road).exits([[0, 3]])?.build(arrival)?;
//!
//! assert_eq!(course.escape([0, 0], 10.0)?.map(|escape| escape.time()), Some(100.0));
//! let deadline = course.deadline()?;
//! assert_eq!(deadline.at([0, 0]), Some(40.0));
//! assert_eq!(deadline.pinch([0, 0]), Some([0, 2]));
//! # Ok::<(), outpace::Error>(())
//! ```
//!
//! Inputs are held as `f32`, and times add up in `f64`. So an answer is right to 1 part in a
//! million of the times that go into it, however long the route. Rounding errs toward danger.

mod aim;
mod any_angle;
mod arrival;
mod backward;
mod band;
mod clearance;
mod clock;
mod corners;
mod course;
mod crew;
mod dash;
mod deadline;
mod engine;
mod forward;
mod ground;
mod label;
mod monitor;
mod queue;
mod rounding;
mod share;
mod slope;
mod spacing;
mod strips;
#[cfg(test)]
mod tests;

pub use arrival::Arrival;
pub use band::Band;
pub use course::{Course, CourseBuilder};
pub use deadline::Deadline;
pub use forward::Reach;
pub use ground::{Diagonals, Terrain};
pub use monitor::Monitor;
pub use slope::slope_factor;
