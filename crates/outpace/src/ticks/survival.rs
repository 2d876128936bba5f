//! For a runner with no way out, the move that survives longest.
//!
//! Such a runner makes for the last cell to be lost that it can still get to: a *refuge*. Refuges are
//! taken latest first, each with a search backward for the latest start that reaches it. A search stops
//! where a later refuge, or an exit, allows as late a start.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::fmt;

use super::Deadline;
use super::arrival::NEVER;
use super::chase::FOR_EVER;
use super::layout::{SIDE, has, marked};
use crate::memory::zeroed;
use crate::{Cell, Error};

/// The best move from each cell at one time, even where there is no escape. See [`Deadline::survival`].
pub struct Survival<'a> {
    deadline: &'a Deadline,
    /// In moves.
    now: i64,
    /// By index: the refuge's arrival, and the way to it. The way is 0 for a cell with none.
    refuges: Vec<u32>,
    ways: Vec<u8>,
}

/// As a way: the runner is at its refuge. The others are 1 + a place in `Layout::around`.
const STAY: u8 = 5;

impl Deadline {
    /// What each runner should do at the tick `now`: escape if it can, and else survive longest.
    /// Takes 13 bytes a cell, and fails only for lack of memory.
    ///
    /// ```
    /// # use outpace::{Grid, Kind};
    /// let mut grid = Grid::new(1, 6)?;
    /// grid.set([0, 1], Kind::Source)?;
    /// let deadline = grid.deadline()?;
    /// let survival = deadline.survival(0)?;
    /// assert_eq!(survival.next([0, 2]), Some([0, 3]));
    /// assert_eq!(survival.until([0, 2]), Some(4.0));
    /// # Ok::<(), outpace::Error>(())
    /// ```
    pub fn survival(&self, now: u32) -> Result<Survival<'_>, Error> {
        let Self { grid, arrival, deadlines } = self;
        let (layout, len) = (&grid.layout, grid.layout.words() * SIDE);
        let now = i64::from(now) * i64::from(grid.pace.get());
        let closing = |index| grid.closing(arrival, index);
        let is_refuge = |&index: &usize| {
            let reached_at = arrival.tick(index);
            let is_later = |next| arrival.tick(next) > reached_at && has(&grid.open, next);
            !layout.around(index).into_iter().any(is_later)
                && closing(index) > deadlines.get(index).max(now)
        };
        let mut refuges: Vec<_> = marked(&grid.open)
            .filter(is_refuge)
            .map(|index| (Reverse(arrival.tick(index)), index))
            .collect();
        refuges.sort_unstable();

        let mut found = Survival { deadline: self, now, refuges: zeroed(len)?, ways: zeroed(len)? };
        let mut latest = zeroed::<i64>(len)?;
        let mut queue = VecDeque::new();
        for together in refuges.chunk_by(|one, other| one.0 == other.0) {
            let Reverse(tick) = together[0].0;
            let mut offer = |queue: &mut VecDeque<_>, index: usize, start: i64, way: u8| {
                if start > latest[index].max(now) && start > deadlines.get(index) {
                    latest[index] = start;
                    queue.push_back((index, start));
                    if found.ways[index] == 0 || found.refuges[index] == tick {
                        (found.refuges[index], found.ways[index]) = (tick, way);
                    }
                }
            };
            for &(_, index) in together {
                offer(&mut queue, index, closing(index), STAY);
            }
            while let Some((index, start)) = queue.pop_front() {
                let start = start - i64::from(start != FOR_EVER);
                for (way, before) in (0..).zip(layout.around(index)) {
                    if has(&grid.open, before) {
                        offer(&mut queue, before, start.min(closing(before)), (way ^ 1) + 1);
                    }
                }
            }
        }
        Ok(found)
    }
}

impl Survival<'_> {
    /// The cell to move to. `None` if it is best to stay, if the runner is out or already lost, or off the grid.
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        let layout = &self.deadline.grid.layout;
        let index = layout.checked_index(cell).ok()?;
        if self.deadline.deadlines.get(index) > self.now {
            return self.deadline.next(cell);
        }
        let way = usize::from(self.ways[index]).checked_sub(1)?;
        Some(layout.moves_around().get(way)?.from(cell))
    }

    /// The tick at which a runner who makes those moves is lost. It is infinity for one who escapes or is
    /// never reached. `None` on a wall, on a cell that is already lost, or off the grid.
    pub fn until(&self, cell: Cell) -> Option<f64> {
        let index = self.deadline.grid.layout.checked_index(cell).ok()?;
        match (self.ways[index], self.refuges[index]) {
            _ if self.deadline.deadlines.get(index) > self.now => Some(f64::INFINITY),
            (0, _) => None,
            (_, NEVER) => Some(f64::INFINITY),
            (_, tick) => Some(tick.into()),
        }
    }
}

impl fmt::Debug for Survival<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Survival").field(self.deadline).finish()
    }
}
