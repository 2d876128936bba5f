use std::fmt;
use std::sync::Arc;

use super::Course;
use super::label::{OUT, SIDE_SHIFT, allowed_by, way_in};
use super::strips::WAYS;
use crate::memory::Buffer;
use crate::route::Move;
use crate::{Cell, Route, Status};

/// For each cell of a [`Course`], the time before which a runner must leave it. See
/// [`Course::deadline`]. Clones share their memory.
///
/// Each method that takes a cell returns `None` if it is off the grid.
#[derive(Clone)]
pub struct Deadline {
    pub(super) course: Course,
    /// By index: the label of the backward pass, and the seconds on foot.
    pub(super) labels: Arc<Buffer<f64>>,
    pub(super) walks: Arc<Buffer<f32>>,
}

impl Deadline {
    /// The course that the deadlines are for.
    pub fn course(&self) -> &Course {
        &self.course
    }

    /// The cell's deadline in seconds: an escape that leaves at `t` exists when `t` is less than
    /// this. It is infinity if there is no deadline, and minus infinity if blocked or with no way out.
    #[inline]
    pub fn at(&self, cell: Cell) -> Option<f64> {
        let index = self.index(cell)?;
        Some(allowed_by(self.labels[index]).min(self.course.0.arrival.times[index].into()))
    }

    /// Every deadline, row by row, rounded toward early.
    pub fn values(&self) -> impl Iterator<Item = f32> {
        self.bands().flat_map(|rows| self.band(rows).values)
    }

    /// Every status, row by row.
    pub fn statuses(&self) -> impl Iterator<Item = Status> {
        let codes = self.bands().flat_map(|rows| self.band(rows).codes);
        codes.map(|code| Status::ALL[usize::from(code)])
    }

    /// What the cell's deadline comes to.
    pub fn status(&self, cell: Cell) -> Option<Status> {
        let deadline = self.at(cell)?;
        Some(if self.course.terrain().is_passable(cell) {
            Status::of(deadline)
        } else {
            Status::Blocked
        })
    }

    /// The seconds on foot along the cell's last safe route, if it has one.
    pub fn walk(&self, cell: Cell) -> Option<f64> {
        self.index(cell)
            .filter(|&index| way_in(self.labels[index]) != 0)
            .map(|index| self.walks[index].min(f32::MAX).into())
    }

    /// The cell's last safe route, or `None` if it is blocked or has no way out. A cell that is too
    /// late has one too, but it is not safe at any time from 0 on.
    ///
    /// At each cell the route takes the move that allows the latest start, and among equals the
    /// shorter walk. With no deadline, that is the quickest route that never closes.
    pub fn route(&self, cell: Cell) -> Option<Route> {
        self.walk(cell)?;
        // Added up afresh: differences of the stored walks would lose short moves beside a long one.
        let mut end = cell;
        let mut moves = Vec::new();
        let mut elapsed = vec![0.0];
        while let Some(way) = self.way(end) {
            elapsed.push(elapsed[moves.len()] + self.course.terrain().move_time(end, way));
            moves.push(Move::new(WAYS[way]));
            end = Move::new(WAYS[way]).from(end);
        }
        Some(Route::timed(cell, end, moves, elapsed))
    }

    /// The next cell of the last safe route. `None` at an exit, or if there is no route.
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        Some(Move::new(WAYS[self.way(cell)?]).from(cell))
    }

    /// The cell that sets this one's deadline: the first, on its last safe route or beside a
    /// `strict` diagonal of it, that leaves no time to spare. `None` unless the deadline is finite.
    pub fn pinch(&self, cell: Cell) -> Option<Cell> {
        self.at(cell).filter(|deadline| deadline.is_finite())?;
        std::iter::successors(Some(cell), |&cell| self.next(cell))
            .find_map(|cell| self.own_pinch(cell))
    }

    /// The cell's pinch point, unless it only inherits that from the [`next`](Self::next).
    /// With the two, one can follow many routes without walking their shared part twice.
    pub fn own_pinch(&self, cell: Cell) -> Option<Cell> {
        let index = self.index(cell)?;
        let arrival = f64::from(self.course.0.arrival.times[index]);
        if arrival.is_finite() && arrival <= allowed_by(self.labels[index]) {
            return Some(cell);
        }
        let side = usize::from(way_in(self.labels[index]) >> SIDE_SHIFT).checked_sub(1)?;
        Some(self.course.0.terrain.strips.cell(self.course.sides(index, self.way(cell)?)?[side]))
    }

    fn way(&self, cell: Cell) -> Option<usize> {
        let way = way_in(self.labels[self.index(cell)?]) % (1 << SIDE_SHIFT);
        (1..OUT).contains(&way).then(|| usize::from(way - 1))
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        self.course.0.terrain.strips.checked_index(cell).ok()
    }
}

impl fmt::Debug for Deadline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Deadline").field(&self.course).finish()
    }
}
