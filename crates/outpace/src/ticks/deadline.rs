use std::fmt;

use super::backward::{Deadlines, NO_WAY};
use super::chase::FOR_EVER;
use super::layout::has;
use super::workspace::Workspace;
use super::{Arrival, Grid};
use crate::{Cell, Error, Status};

/// For each cell of a [`Grid`], the time before which a runner must leave it. See
/// [`Grid::deadline`].
///
/// Each method that takes a cell returns `None` if it is off the grid.
#[derive(Clone)]
pub struct Deadline {
    pub(super) grid: Grid,
    pub(super) arrival: Arrival,
    pub(super) deadlines: Deadlines,
}

impl Deadline {
    /// Finds the deadlines, in the memory of `old` if there is one.
    pub(super) fn find(
        workspace: &mut Workspace,
        grid: &Grid,
        old: Option<Self>,
    ) -> Result<Self, Error> {
        let (mut arrival, mut deadlines) = old.map_or_else(
            || (Arrival::empty(), Deadlines::default()),
            |old| (old.arrival, old.deadlines),
        );
        arrival.fill(workspace, grid)?;
        deadlines.fill(workspace, grid, &arrival)?;
        Ok(Self { grid: grid.try_clone()?, arrival, deadlines })
    }

    /// The grid, as it was when the deadlines were found.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The hazard's arrival, from which the deadlines were found.
    pub fn arrival(&self) -> &Arrival {
        &self.arrival
    }

    /// The cell's deadline: an escape that leaves at `t` exists exactly when `t` is less than this.
    /// It is infinity if there is no deadline, and minus infinity on a wall or with no way out.
    pub fn at(&self, cell: Cell) -> Option<f64> {
        Some(match self.deadlines.get(self.grid.layout.checked_index(cell).ok()?) {
            FOR_EVER => f64::INFINITY,
            NO_WAY => f64::NEG_INFINITY,
            moves => moves as f64 / f64::from(self.grid.pace.get()),
        })
    }

    /// The cell to move to, in constant time: a neighbour with the latest deadline. A runner who is in
    /// time and makes these moves gets out. `None` at a way out, or if there is none.
    ///
    /// Where neighbours tie, the walk may be longer than the [`route`](Self::route). For a runner who
    /// is too late, see [`survival`](Self::survival).
    ///
    /// ```
    /// # use outpace::{Grid, Kind};
    /// let mut grid = Grid::new(1, 3)?;
    /// grid.set([0, 2], Kind::Exit)?;
    /// assert_eq!(grid.deadline()?.next([0, 0]), Some([0, 1]));
    /// # Ok::<(), outpace::Error>(())
    /// ```
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        let Self { grid, deadlines, .. } = self;
        let index = grid.layout.checked_index(cell).ok()?;
        if deadlines.get(index) == NO_WAY || grid.moves_to_leave(index).is_some() {
            return None;
        }
        let around = grid.layout.around(index);
        // A shelter may rank no higher than the cells beside it.
        let way = (0..4)
            .max_by_key(|&way| (deadlines.rank(around[way]), has(&grid.shelters, around[way])))?;
        Some(grid.layout.moves_around()[way].from(cell))
    }

    /// What the cell's deadline comes to.
    pub fn status(&self, cell: Cell) -> Option<Status> {
        let deadline = self.at(cell)?;
        Some(if has(&self.grid.open, self.grid.layout.index(cell)) {
            Status::of(deadline)
        } else {
            Status::Blocked
        })
    }

    /// The most whole ticks that a runner can wait on the cell and still escape: infinity if there
    /// is no deadline, and `None` if there is no escape.
    pub fn longest_wait(&self, cell: Cell) -> Option<f64> {
        self.at(cell).filter(|&deadline| deadline > 0.0).map(|deadline| deadline.ceil() - 1.0)
    }
}

impl fmt::Debug for Deadline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Deadline({}×{})", self.grid.rows(), self.grid.cols())
    }
}
