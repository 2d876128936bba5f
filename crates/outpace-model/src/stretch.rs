//! The parts that a map of results is made of.

use std::sync::Arc;

use outpace_geo::{Grid, Point};

use crate::Verdict;

/// What has one value each, on a map of results.
#[derive(Clone, Copy, Debug)]
pub enum Parts<'a> {
    /// A terrain's cells, row by row.
    Cells(&'a Grid),
    /// The roads.
    Stretches(&'a [Stretch]),
}

/// About 50 m of a road or more, with one status. It ends sooner at a junction.
#[derive(Clone, Debug)]
pub struct Stretch {
    /// Its points.
    pub line: Vec<Point>,
    /// Its length.
    pub metres: f64,
    /// The verdict of the point of it that has the earliest deadline. The arrival is when the first
    /// of the stretch is lost.
    pub worst: Verdict,
    /// The deadlines at its first and its last point.
    pub end_deadlines: [f64; 2],
    /// Its road's class, which may be empty.
    pub class: Arc<str>,
    /// Whether it lies in an exit.
    pub is_exit: bool,
    /// The m/s along its line and against it, where one may go that way.
    pub speeds: [Option<f64>; 2],
    /// The vehicles an hour in a lane, unless it is only walked.
    pub capacity: Option<f64>,
    /// Its link, the stations of its ends, and that of its worst point.
    pub(crate) link: usize,
    pub(crate) span: [f64; 2],
    pub(crate) worst_station: f64,
}

impl Parts<'_> {
    /// How many there are.
    pub fn count(self) -> usize {
        match self {
            Self::Cells(grid) => grid.size[0] * grid.size[1],
            Self::Stretches(stretches) => stretches.len(),
        }
    }
}
