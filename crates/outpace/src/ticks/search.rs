//! The questions that a grid answers, and the choice of method for each.

use std::fmt;

use super::chase::{Chase, time_after};
use super::layout::has;
use super::race::race;
use super::shortcut::{Proof, settle};
use super::workspace::Workspace;
use super::{Arrival, Deadline, Grid, Reach};
use crate::{Cell, Error, Escape, Route};

impl Grid {
    /// When the hazard reaches each cell. Takes 4 bytes a cell, and fails only for lack of memory.
    ///
    /// ```
    /// # use outpace::{Grid, Kind};
    /// let mut grid = Grid::new(1, 4)?;
    /// grid.set([0, 0], Kind::Source)?;
    /// grid.set([0, 2], Kind::Wall)?;
    /// let arrival = grid.arrival()?;
    /// assert_eq!(arrival.at([0, 1]), Some(1.0));
    /// assert_eq!(arrival.at([0, 3]), Some(f64::INFINITY));
    /// # Ok::<(), outpace::Error>(())
    /// ```
    pub fn arrival(&self) -> Result<Arrival, Error> {
        let mut search = Search::new();
        search.arrival(self)?;
        Ok(search.arrival)
    }

    /// The earliest way out for a runner who waits on `start` until the tick `depart`, or `None`
    /// if there is none. Fails if `start` is a wall or off the grid.
    ///
    /// The hazard can take the start while the runner waits. Of several equally early routes, the
    /// same one is returned every time.
    ///
    /// ```
    /// # use outpace::{Edge, Grid, Kind};
    /// let mut grid = Grid::new(5, 5)?.with_edge(Edge::StepOff);
    /// grid.set([1, 1], Kind::Source)?;
    /// assert_eq!(grid.escape([2, 2], 1)?.map(|escape| escape.time()), Some(4.0));
    /// assert_eq!(grid.escape([2, 2], 2)?, None);
    /// # Ok::<(), outpace::Error>(())
    /// ```
    pub fn escape(&self, start: Cell, depart: u32) -> Result<Option<Escape>, Error> {
        Search::new().escape(self, start, depart)
    }

    /// For every cell, the time before which a runner must leave it, and the last safe route from
    /// it. Takes 8 bytes a cell (12 with a pace, ties won, protected cells or late sources), and fails only for lack of memory.
    ///
    /// ```
    /// # use outpace::{Grid, Kind, Status};
    /// let mut grid = Grid::new(1, 6)?;
    /// grid.set([0, 0], Kind::Source)?;
    /// grid.set([0, 2], Kind::Exit)?;
    /// let deadline = grid.deadline()?;
    /// assert_eq!(deadline.at([0, 3]), Some(1.0));
    /// assert_eq!(deadline.pinch([0, 3])?, Some([0, 2]));
    /// // The hazard comes last to the far end, but that is too far from the exit.
    /// assert_eq!(deadline.status([0, 5]), Some(Status::TooLate));
    /// # Ok::<(), outpace::Error>(())
    /// ```
    pub fn deadline(&self) -> Result<Deadline, Error> {
        Deadline::find(&mut Workspace::default(), self, None)
    }

    /// Where a runner who leaves `start` at `depart` can get to, until the earliest escape. Without
    /// an escape, that is every cell within reach. Fails as [`escape`](Self::escape) does.
    pub fn reach(&self, start: Cell, depart: u32) -> Result<Reach, Error> {
        let (start, mut chase) = (self.standing(start)?, Chase::default());
        chase.run(self, &self.arrival()?, start, depart)?;
        Ok(chase.into_reach(self, depart))
    }

    fn suits_one_search(&self, start: usize) -> bool {
        self.is_even() && !has(&self.shelters, start)
    }
}

/// Working memory for searches, kept so that the next one need not ask for it again.
///
/// One `Search` serves grids of any size, one after another. Its memory only ever grows,
/// to what the largest search has needed.
///
/// ```
/// # use outpace::{Grid, Kind, Search};
/// let mut grid = Grid::new(1, 9)?;
/// grid.set([0, 8], Kind::Exit)?;
/// let mut search = Search::new();
/// for frame in 0..4 {
///     grid.set([0, frame], Kind::Source)?;
///     assert_eq!(search.escape_time(&grid, [0, 4], 0)?, Some(4.0));
/// }
/// # Ok::<(), outpace::Error>(())
/// ```
pub struct Search {
    pub(super) workspace: Workspace,
    chase: Chase,
    arrival: Arrival,
    deadline: Option<Deadline>,
}

impl Search {
    /// Holds no memory until it is first used.
    pub fn new() -> Self {
        Self {
            workspace: Workspace::default(),
            chase: Chase::default(),
            arrival: Arrival::empty(),
            deadline: None,
        }
    }

    /// As [`Grid::arrival`].
    pub fn arrival(&mut self, grid: &Grid) -> Result<&Arrival, Error> {
        self.arrival.fill(&mut self.workspace, grid)?;
        Ok(&self.arrival)
    }

    /// As [`Grid::deadline`].
    pub fn deadline(&mut self, grid: &Grid) -> Result<&Deadline, Error> {
        let found = Deadline::find(&mut self.workspace, grid, self.deadline.take())?;
        Ok(self.deadline.insert(found))
    }

    /// As [`Grid::escape`].
    pub fn escape(
        &mut self,
        grid: &Grid,
        start: Cell,
        depart: u32,
    ) -> Result<Option<Escape>, Error> {
        let found = self.run::<true>(grid, start, depart)?;
        Ok(found.and_then(|(time, route)| Some(Escape { time, route: route? })))
    }

    /// The time of [`Grid::escape`] alone, which is quicker to find than its route.
    pub fn escape_time(
        &mut self,
        grid: &Grid,
        start: Cell,
        depart: u32,
    ) -> Result<Option<f64>, Error> {
        Ok(self.run::<false>(grid, start, depart)?.map(|(time, _)| time))
    }

    fn run<const ROUTE: bool>(
        &mut self,
        grid: &Grid,
        start: Cell,
        depart: u32,
    ) -> Result<Option<(f64, Option<Route>)>, Error> {
        let start = grid.standing(start)?;
        let found = if grid.suits_one_search(start) {
            let proof = if ROUTE {
                Proof::Unknown
            } else {
                settle(&mut self.workspace, grid, start, depart)?
            };
            match proof {
                Proof::Out(moves) => Some((moves, None)),
                Proof::Lost => None,
                Proof::Unknown => race::<ROUTE>(&mut self.workspace, grid, start, depart)?,
            }
        } else {
            self.arrival(grid)?;
            let found = self.chase.run(grid, &self.arrival, start, depart)?;
            let route = found
                .filter(|_| ROUTE)
                .map(|(_, exit)| self.chase.route(grid, exit))
                .transpose()?;
            found.map(|(moves, _)| (moves, route))
        };
        Ok(found.map(|(moves, route)| (time_after(depart, moves, grid.pace.get()), route)))
    }
}

impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").finish_non_exhaustive()
    }
}
