//! Last safe routes and pinch points, read off the field of deadlines.
//!
//! A *best move* goes to a neighbour with the latest deadline. The last safe route is the shortest
//! walk of best moves to an exit, and of those the first in the order of `Layout::around`.

use std::collections::VecDeque;
use std::fmt;

use super::Deadline;
use super::backward::NO_WAY;
use super::chase::FOR_EVER;
use super::layout::SIDE;
use crate::memory::{Buffer, zeroed};
use crate::{Cell, Error, Route};

impl Deadline {
    /// The cell's last safe route, or `None` on a wall or with no way out. A cell that is too late
    /// has one too, but it is not safe at any time from 0 on.
    ///
    /// At each cell the route moves to the neighbour with the latest deadline, and among equals
    /// takes the shorter walk. With no deadline, that is the quickest route that never closes.
    ///
    /// This searches among the equals. For the routes of many cells, use [`routes`](Self::routes), and for
    /// a move alone, [`next`](Self::next).
    ///
    /// Takes a byte a cell, and fails only for lack of memory.
    pub fn route(&self, cell: Cell) -> Result<Option<Route>, Error> {
        let grid = &self.grid;
        let has_way = |&index: &usize| self.deadlines.get(index) != NO_WAY;
        let Some(start) = grid.layout.checked_index(cell).ok().filter(has_way) else {
            return Ok(None);
        };
        // For each cell found, 1 + the way to it.
        let mut came = zeroed::<u8>(grid.layout.words() * SIDE)?;
        came[start] = 1;
        // Each has its moves so far, and whether it has since stepped off the edge.
        let mut queue = VecDeque::from([(start, 0, false)]);
        while let Some((index, moves, is_off)) = queue.pop_front() {
            match grid.moves_to_leave(index) {
                Some(1) if !is_off => queue.push_back((index, moves, true)),
                Some(_) => {
                    let way_back = |_, index: usize, _| usize::from(came[index] - 1) ^ 1;
                    return grid.route_by(index, moves, way_back).map(Some);
                }
                None => {
                    for (way, next) in self.best_moves(index) {
                        if came[next] == 0 {
                            came[next] = way as u8 + 1;
                            queue.push_back((next, moves + 1, false));
                        }
                    }
                }
            }
        }
        Ok(None)
    }

    /// The cell that sets this one's deadline: the first on its last safe route that leaves the
    /// runner no time to spare. `None` unless the deadline is finite.
    ///
    /// It may search for that [`route`](Self::route), and so fails for lack of memory.
    pub fn pinch(&self, cell: Cell) -> Result<Option<Cell>, Error> {
        if !self.at(cell).is_some_and(f64::is_finite) {
            return Ok(None);
        }
        if self.is_pinch(cell) {
            return Ok(Some(cell));
        }
        Ok(self.route(cell)?.and_then(|route| route.cells().find(|&cell| self.is_pinch(cell))))
    }

    /// The last safe routes of all cells at once. Takes 4 bytes a cell, and fails only for lack of memory.
    pub fn routes(&self) -> Result<Routes<'_>, Error> {
        let grid = &self.grid;
        let mut walks = Buffer::<u32>::default();
        walks.reset(grid.layout.words() * SIDE)?;
        let mut queue = VecDeque::new();
        for last in [0, 1] {
            for index in grid.ways_out().filter(|&index| grid.moves_to_leave(index) == Some(last)) {
                walks[index] = last + 1;
                queue.push_back(index);
            }
        }
        while let Some(index) = queue.pop_front() {
            for before in grid.layout.around(index) {
                let is_fresh = walks[before] == 0 && self.deadlines.get(before) != NO_WAY;
                if is_fresh && self.best_moves(before).any(|(_, next)| next == index) {
                    walks[before] = walks[index] + 1;
                    queue.push_back(before);
                }
            }
        }
        Ok(Routes { deadline: self, walks })
    }

    /// Each as its place in `Layout::around`, and the index that it leads to.
    #[inline]
    fn best_moves(&self, index: usize) -> impl Iterator<Item = (usize, usize)> {
        let around = self.grid.layout.around(index);
        let deadlines = around.map(|next| self.deadlines.get(next));
        let latest = deadlines.into_iter().fold(NO_WAY, i64::max);
        around.into_iter().enumerate().filter(move |&(way, _)| deadlines[way] == latest)
    }

    fn is_pinch(&self, cell: Cell) -> bool {
        let index = self.grid.layout.index(cell);
        let closing = self.grid.closing(&self.arrival, index);
        closing != FOR_EVER && closing == self.deadlines.get(index)
    }
}

/// The last safe routes of all the cells of a grid, as a step from each. See [`Deadline::routes`].
pub struct Routes<'a> {
    deadline: &'a Deadline,
    /// By index, 1 + the moves until the runner is out, or 0 if there is no route.
    walks: Buffer<u32>,
}

impl Routes<'_> {
    /// The next cell of the last safe route. `None` at an exit, off the grid, or with no route.
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        let grid = &self.deadline.grid;
        let index = grid.layout.checked_index(cell).ok()?;
        if self.walks[index] == 0 || grid.moves_to_leave(index).is_some() {
            return None;
        }
        let (way, _) = self.deadline.best_moves(index).min_by_key(|&(_, next)| self.walks[next])?;
        Some(grid.layout.moves_around()[way].from(cell))
    }

    /// The cell's pinch point, unless it only inherits that from the [`next`](Self::next).
    pub fn own_pinch(&self, cell: Cell) -> Option<Cell> {
        Some(cell).filter(|&cell| {
            self.deadline.grid.layout.contains(cell) && self.deadline.is_pinch(cell)
        })
    }
}

impl fmt::Debug for Routes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Routes").field(self.deadline).finish()
    }
}
