//! The escape in one search, for a runner exactly as fast as the hazard.
//!
//! Each cell is claimed once, by whoever comes first. Stopping the hazard at the runner's cells
//! changes nothing, because the runner also comes first to all that lies behind them. That fails
//! for a faster runner, or one who wins ties: see `chase`.

use fearless_simd::{prelude::*, u16x16};

use super::layout::{SIDE, has, indexes, load, mark, marked};
use super::spread::{Side, Spread, Watch};
use super::workspace::Workspace;
use super::{Edge, Grid};
use crate::{Error, Route};

/// Where and when a race was won.
#[derive(Clone, Copy)]
struct Finish {
    /// Moves from the start until the runner is out.
    moves: u64,
    index: usize,
    tick: u64,
}

/// The moves until the runner is out, and with `ROUTE` the route. `start` is no shelter.
pub(super) fn race<const ROUTE: bool>(
    workspace: &mut Workspace,
    grid: &Grid,
    start: usize,
    depart: u32,
) -> Result<Option<(u64, Option<Route>)>, Error> {
    let (mut spread, [goals, low, high]) = workspace.ignite(grid, |_| true)?;
    if !mark_goals(grid, goals) {
        return Ok(None);
    }
    let mut finish_line = FinishLine::<ROUTE>::new(grid, goals, [low, high]);
    finish_line.follow(&mut spread, start, depart, u64::MAX);
    let Some(finish) = finish_line.finish else { return Ok(None) };
    Ok(Some((finish.moves, ROUTE.then(|| finish_line.route(finish)).transpose()?)))
}

/// Marks the cells at which the runner is out, or one move from it, and says whether there are any.
/// The spread leaves shelters out, so the cells beside them stand in.
pub(super) fn mark_goals(grid: &Grid, goals: &mut [u16]) -> bool {
    let mut any = false;
    let mut mark = |index| {
        if has(&grid.open, index) {
            mark(goals, index);
            any = true;
        }
    };
    marked(&grid.exits).for_each(&mut mark);
    marked(&grid.shelters).flat_map(|index| grid.layout.around(index)).for_each(&mut mark);
    if grid.edge != Edge::Closed {
        grid.layout.edge().for_each(|cell| mark(grid.layout.index(cell)));
    }
    any
}

#[inline(always)]
fn trail_mark(tick: u64) -> [bool; 2] {
    [tick % 3 != 1, !tick.is_multiple_of(3)]
}

/// Watches the runner's front for the earliest finish.
pub(super) struct FinishLine<'a, const ROUTE: bool> {
    grid: &'a Grid,
    goals: &'a [u16],
    /// For each of the runner's cells, 1 + its tick modulo 3, a bit in each plane. Neighbours are
    /// at most a tick apart, so that is enough to find the way back.
    trail: [&'a mut [u16]; 2],
    began: u64,
    finish: Option<Finish>,
}

impl<'a, const ROUTE: bool> FinishLine<'a, ROUTE> {
    /// With `ROUTE`, `trail` must be two empty planes.
    pub fn new(grid: &'a Grid, goals: &'a [u16], trail: [&'a mut [u16]; 2]) -> Self {
        Self { grid, goals, trail, began: 0, finish: None }
    }

    /// Sends the runner off, and follows until the finish, the last cell, or about `moves` moves.
    pub fn follow(&mut self, spread: &mut Spread<'_>, start: usize, depart: u32, moves: u64) {
        spread.run_until(depart.into(), &mut ());
        spread.place(Side::Runner, [start]);
        self.began = spread.now();
        while self.finish.is_none()
            && spread.is_alive(Side::Runner)
            && spread.now() - self.began < moves
        {
            // A burst runs on past the finish, so none is much longer than the race so far.
            spread.burst((spread.now() - self.began).max(8), self);
        }
    }

    pub fn has_finish(&self) -> bool {
        self.finish.is_some()
    }

    fn route(&self, finish: Finish) -> Result<Route, Error> {
        let (grid, [low, high]) = (self.grid, &self.trail);
        let shelter =
            grid.layout.around(finish.index).into_iter().find(|&index| has(&grid.shelters, index));
        let shelter = shelter.filter(|_| grid.moves_to_leave(finish.index) != Some(0));
        let moves = finish.tick - self.began + u64::from(shelter.is_some());
        grid.route_to(shelter.unwrap_or(finish.index), moves as usize, |moves, index| {
            let is_marked =
                [has(low, index), has(high, index)] == trail_mark(self.began + moves as u64);
            // Cells beside a shelter need not be beside each other in time.
            if moves as u64 == finish.tick - self.began { index == finish.index } else { is_marked }
        })
    }

    #[cold]
    fn reach_goals(&mut self, tick: u64, word: usize, bits: u16) {
        for index in indexes(word, bits & self.goals[word]) {
            let moves = tick - self.began + u64::from(self.grid.moves_to_leave(index).unwrap_or(1));
            if self.finish.is_none_or(|best| moves < best.moves) {
                self.finish = Some(Finish { moves, index, tick });
            }
        }
    }
}

impl<const ROUTE: bool> Watch for FinishLine<'_, ROUTE> {
    #[inline(always)]
    fn word(&mut self, side: Side, tick: u64, word: usize, bits: u16) {
        if bits & self.goals[word] != 0 && side == Side::Runner {
            self.reach_goals(tick, word, bits);
        }
        if ROUTE && side == Side::Runner {
            for (plane, set) in self.trail.iter_mut().zip(trail_mark(tick)) {
                plane[word] |= bits * u16::from(set);
            }
        }
    }

    #[inline(always)]
    fn wanted(&self, side: Side) -> Option<&[u16]> {
        (side == Side::Hazard || !ROUTE).then_some(self.goals)
    }

    #[inline(always)]
    fn tile<S: Simd>(&mut self, side: Side, tick: u64, word: usize, bits: u16x16<S>) {
        if side == Side::Hazard {
            return;
        }
        if (bits & load(bits.simd, self.goals, word)).simd_ne(0).any_true() {
            for (word, bits) in (word..).zip(bits.to_array()) {
                self.reach_goals(tick, word, bits);
            }
        }
        if ROUTE {
            for (plane, set) in self.trail.iter_mut().zip(trail_mark(tick)) {
                if set {
                    (bits | load(bits.simd, plane, word))
                        .store_slice(&mut plane[word..word + SIDE]);
                }
            }
        }
    }
}
