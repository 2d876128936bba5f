use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroU16;

use super::layout::{Layout, has, marked, put};
use crate::memory::{copy_of, filled, zeroed};
use crate::{Cell, Error, Route};

/// What a cell of a [`Grid`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// The runner and the hazard can both enter.
    Open,
    /// Neither can enter.
    Wall,
    /// An open cell that the hazard holds at time 0.
    Source,
    /// An open cell on which the runner is out. The hazard can take it and cross it.
    Exit,
    /// An exit that the hazard never enters or crosses.
    Shelter,
    /// The runner can enter, but the hazard never does: a pond in a fire, or a bridge in a flood.
    Protected,
}

/// Whether the edge of a [`Grid`] is a way out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edge {
    /// It is not.
    #[default]
    Closed,
    /// The runner is out on reaching an edge cell.
    Exit,
    /// The runner is out after one more move, from an edge cell off the grid.
    StepOff,
}

/// A grid on which the hazard moves one cell a tick: up, down, left or right.
///
/// It holds the map and the rules, but not the runner, so one grid serves any number of them.
#[derive(Clone)]
pub struct Grid {
    pub(super) layout: Layout,
    /// Every cell but the walls.
    pub(super) open: Vec<u16>,
    pub(super) sources: Vec<u16>,
    /// This plane and the next two stay empty until they have a cell.
    pub(super) exits: Vec<u16>,
    pub(super) shelters: Vec<u16>,
    pub(super) protected: Vec<u16>,
    /// By index, the tick of each source that starts late.
    pub(super) late: BTreeMap<usize, u32>,
    pub(super) edge: Edge,
    pub(super) pace: NonZeroU16,
    pub(super) exit_wins_ties: bool,
}

impl Grid {
    /// A grid of open cells with no way out yet.
    ///
    /// Fails if it would have no cells, more than [`MAX_CELLS`](crate::MAX_CELLS), or more than
    /// memory allows.
    pub fn new(rows: usize, cols: usize) -> Result<Self, Error> {
        let mut grid = Self::of_walls(rows, cols)?;
        let Layout { stride, first, .. } = grid.layout;
        let [height, width] = grid.layout.stored([rows, cols]);
        let strips = grid.open[first..].chunks_mut(stride);
        for (strip, left) in strips.zip((0..width).step_by(16)) {
            strip[..height].fill(u16::MAX >> (left + 16).saturating_sub(width));
        }
        Ok(grid)
    }

    pub(super) fn of_walls(rows: usize, cols: usize) -> Result<Self, Error> {
        let layout = Layout::new(rows, cols)?;
        Ok(Self {
            layout,
            open: zeroed(layout.words())?,
            sources: zeroed(layout.words())?,
            exits: Vec::new(),
            shelters: Vec::new(),
            protected: Vec::new(),
            late: BTreeMap::new(),
            edge: Edge::Closed,
            pace: NonZeroU16::MIN,
            exit_wins_ties: false,
        })
    }

    pub(super) fn try_clone(&self) -> Result<Self, Error> {
        Ok(Self {
            open: copy_of(&self.open)?,
            sources: copy_of(&self.sources)?,
            exits: copy_of(&self.exits)?,
            shelters: copy_of(&self.shelters)?,
            protected: copy_of(&self.protected)?,
            late: self.late.clone(),
            ..*self
        })
    }

    /// Makes the edge a way out, beside any exit cells.
    #[must_use]
    pub fn with_edge(self, edge: Edge) -> Self {
        Self { edge, ..self }
    }

    /// Lets the runner make this many moves a tick, instead of one.
    #[must_use]
    pub fn with_pace(self, pace: NonZeroU16) -> Self {
        Self { pace, ..self }
    }

    /// Lets the runner take an exit at the very time that the hazard does. Ties elsewhere still lose.
    #[must_use]
    pub fn with_ties_won_at_exits(self, exit_wins_ties: bool) -> Self {
        Self { exit_wins_ties, ..self }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.layout.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.layout.cols
    }

    /// Whether the edge is a way out.
    pub fn edge(&self) -> Edge {
        self.edge
    }

    /// The runner's moves in a tick.
    pub fn pace(&self) -> NonZeroU16 {
        self.pace
    }

    /// What `cell` is, or `None` if it is off the grid.
    pub fn get(&self, cell: Cell) -> Option<Kind> {
        let index = self.layout.checked_index(cell).ok()?;
        let special = [
            (&self.sources, Kind::Source),
            (&self.exits, Kind::Exit),
            (&self.shelters, Kind::Shelter),
            (&self.protected, Kind::Protected),
            (&self.open, Kind::Open),
        ];
        Some(
            special.iter().find(|(plane, _)| has(plane, index)).map_or(Kind::Wall, |found| found.1),
        )
    }

    /// Replaces what `cell` is, and any [late source](Self::add_source) on it. Fails if it is off the grid.
    pub fn set(&mut self, cell: Cell, kind: Kind) -> Result<(), Error> {
        let index = self.layout.checked_index(cell)?;
        match kind {
            Kind::Exit if self.exits.is_empty() => self.exits = zeroed(self.open.len())?,
            Kind::Shelter if self.shelters.is_empty() => self.shelters = zeroed(self.open.len())?,
            Kind::Protected if self.protected.is_empty() => {
                self.protected = zeroed(self.open.len())?
            }
            _ => {}
        }
        put(&mut self.open, index, kind != Kind::Wall);
        put(&mut self.sources, index, kind == Kind::Source);
        put(&mut self.exits, index, kind == Kind::Exit);
        put(&mut self.shelters, index, kind == Kind::Shelter);
        put(&mut self.protected, index, kind == Kind::Protected);
        self.late.remove(&index);
        Ok(())
    }

    /// Has the hazard start on `cell` at the tick `at`, if it is not there sooner. The cell keeps its kind.
    /// Fails if the hazard cannot enter it, if it is off the grid, or if `at` is 2³¹ or more.
    ///
    /// ```
    /// let mut grid = outpace::Grid::new(1, 4)?;
    /// grid.add_source([0, 3], 10)?;
    /// assert_eq!(grid.arrival()?.at([0, 0]), Some(13.0));
    /// # Ok::<(), outpace::Error>(())
    /// ```
    pub fn add_source(&mut self, cell: Cell, at: u32) -> Result<(), Error> {
        let index = self.standing(cell)?;
        if has(&self.shelters, index) || has(&self.protected, index) {
            return Err(Error::Blocked { cell });
        }
        if at >= 1 << 31 {
            return Err(Error::Setting {
                what: "a source's time",
                value: at.into(),
                wanted: "below 2^31",
            });
        }
        self.late.entry(index).and_modify(|earliest| *earliest = at.min(*earliest)).or_insert(at);
        Ok(())
    }

    /// The route of `moves` moves that ends at an index. `way_back(n, index, around)` picks the
    /// neighbour on which the runner stood after `n` moves.
    #[inline]
    pub(super) fn route_by(
        &self,
        end: usize,
        moves: usize,
        way_back: impl Fn(usize, usize, [usize; 4]) -> usize,
    ) -> Result<Route, Error> {
        let (layout, ways) = (&self.layout, self.layout.moves_around());
        let mut index = end;
        let mut steps = filled(ways[0], moves)?;
        for (before, step) in steps.iter_mut().enumerate().rev() {
            let around = layout.around(index);
            let way = way_back(before, index, around);
            (index, *step) = (around[way], ways[way ^ 1]);
        }
        Ok(Route::at_pace(layout.cell(index), layout.cell(end), steps, self.pace.get()))
    }

    /// As `route_by`, where `was_on(n, index)` says whether the runner can have been there.
    #[inline]
    pub(super) fn route_to(
        &self,
        end: usize,
        moves: usize,
        was_on: impl Fn(usize, usize) -> bool,
    ) -> Result<Route, Error> {
        self.route_by(end, moves, |moves, _, around| {
            (0..3).find(|&way| was_on(moves, around[way])).unwrap_or(3)
        })
    }

    /// Whether the runner is exactly as fast as the hazard, loses every tie, and can be followed by it anywhere.
    /// Then a runner who is ahead stays ahead.
    pub(super) fn is_even(&self) -> bool {
        self.pace.get() == 1
            && !self.exit_wins_ties
            && self.protected.is_empty()
            && self.late.is_empty()
    }

    /// The indexes of the exits, shelters and open edge cells that lead out. Some come twice.
    pub(super) fn ways_out(&self) -> impl Iterator<Item = usize> {
        let edge = (self.edge != Edge::Closed).then(|| self.layout.edge()).into_iter().flatten();
        let edge = edge.map(|cell| self.layout.index(cell)).filter(|&index| has(&self.open, index));
        marked(&self.exits).chain(marked(&self.shelters)).chain(edge)
    }

    /// Fills `plane` with the cells that both sides can cross.
    pub(super) fn copy_unsheltered(&self, plane: &mut [u16]) {
        plane.copy_from_slice(&self.open);
        for barred in [&self.shelters, &self.protected] {
            plane.iter_mut().zip(barred).for_each(|(open, barred)| *open &= !barred);
        }
    }

    /// The index of a cell that a runner can start from.
    pub(super) fn standing(&self, cell: Cell) -> Result<usize, Error> {
        let index = self.layout.checked_index(cell)?;
        if has(&self.open, index) { Ok(index) } else { Err(Error::Blocked { cell }) }
    }

    /// For an open cell that is a way out, the moves still to make from it: 0, or 1 to step off.
    pub(super) fn moves_to_leave(&self, index: usize) -> Option<u32> {
        if has(&self.exits, index) || has(&self.shelters, index) {
            return Some(0);
        }
        let on_edge = self.edge != Edge::Closed && self.layout.on_edge(self.layout.cell(index));
        on_edge.then_some(u32::from(self.edge == Edge::StepOff))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("rows", &self.rows())
            .field("cols", &self.cols())
            .field("edge", &self.edge)
            .field("pace", &self.pace)
            .finish_non_exhaustive()
    }
}
