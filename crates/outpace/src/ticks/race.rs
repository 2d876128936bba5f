//! The escape in one search, for a runner exactly as fast as the hazard.
//!
//! Each cell is claimed once, by whoever comes first. Stopping the hazard at the runner's cells
//! changes nothing, because the runner also comes first to all that lies behind them. That fails
//! for a faster runner, or one who wins ties: see `chase`.

use fearless_simd::{prelude::*, u16x16};

use super::layout::{SIDE, has, indexes, marked, put};
use super::spread::{Side, Spread, Watch, load};
use super::{Edge, Grid};
use crate::memory::reset;
use crate::{Cell, Error, Route};

#[derive(Default)]
pub(super) struct Race {
    /// The cells at which the runner is out, or one move from it. The spread leaves shelters out,
    /// so the cells beside them stand in.
    goals: Vec<u16>,
    /// For each of the runner's cells, 1 + its tick modulo 3, a bit in each plane. Neighbours are
    /// at most a tick apart, so that is enough to find the way back.
    trail: [Vec<u16>; 2],
}

/// Where and when a race was won.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    /// Moves from the start until the runner is out.
    pub moves: u64,
    index: usize,
    tick: u64,
}

impl Race {
    /// Runs the race, and with `TRAIL` records what [`Race::route`] needs. `start` is no shelter.
    pub fn run<const TRAIL: bool>(
        &mut self,
        spread: &mut Spread,
        grid: &Grid,
        start: usize,
        depart: u32,
    ) -> Result<Option<Finish>, Error> {
        if !self.mark_goals(grid)? {
            return Ok(None);
        }
        if TRAIL {
            self.trail.iter_mut().try_for_each(|plane| reset(plane, grid.open.len()))?;
        }
        spread.ignite(grid)?;
        spread.run_hazard_until(depart.into(), &mut ());
        spread.place_runner(start);

        let began = spread.now();
        let [low, high] = &mut self.trail;
        let mut judge =
            Judge::<TRAIL> { grid, goals: &self.goals, trail: [low, high], began, finish: None };
        while judge.finish.is_none() && spread.is_alive(Side::Runner) {
            // A burst runs on past the finish, so none is much longer than the race so far.
            spread.burst((spread.now() - began).max(8), &mut judge);
        }
        Ok(judge.finish)
    }

    /// Returns whether there are any.
    fn mark_goals(&mut self, grid: &Grid) -> Result<bool, Error> {
        reset(&mut self.goals, grid.open.len())?;
        self.goals[..grid.exits.len()].copy_from_slice(&grid.exits);
        let mut any = grid.exits.iter().any(|&bits| bits != 0);
        let mut mark = |index| {
            if has(&grid.open, index) {
                put(&mut self.goals, index, true);
                any = true;
            }
        };
        marked(&grid.shelters).flat_map(|index| grid.layout.around(index)).for_each(&mut mark);
        if grid.edge != Edge::Closed {
            grid.layout.edge().for_each(|cell| mark(grid.layout.index(cell)));
        }
        Ok(any)
    }

    pub fn route(&self, grid: &Grid, finish: Finish) -> Route {
        let layout = &grid.layout;
        let goal = layout.cell(finish.index);
        let shelter = match grid.moves_to_leave(finish.index) {
            Some(_) => None,
            None => layout.neighbours(goal).find(|&cell| has(&grid.shelters, layout.index(cell))),
        };
        let mark = |cell: Cell| self.trail.each_ref().map(|plane| has(plane, layout.index(cell)));
        let first_tick =
            finish.tick + u64::from(grid.moves_to_leave(finish.index).unwrap_or(1)) - finish.moves;
        let mut tick = finish.tick;
        Route::backward(shelter.unwrap_or(goal), |cell| {
            if Some(cell) == shelter {
                return Some(goal);
            }
            tick = tick.checked_sub(1).filter(|&tick| tick >= first_tick)?;
            layout.neighbours(cell).find(|&before| mark(before) == trail_mark(tick))
        })
    }
}

#[inline(always)]
fn trail_mark(tick: u64) -> [bool; 2] {
    [tick % 3 != 1, !tick.is_multiple_of(3)]
}

/// Watches the runner's front for the earliest finish.
struct Judge<'a, const TRAIL: bool> {
    grid: &'a Grid,
    goals: &'a [u16],
    trail: [&'a mut [u16]; 2],
    began: u64,
    finish: Option<Finish>,
}

impl<const TRAIL: bool> Judge<'_, TRAIL> {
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

impl<const TRAIL: bool> Watch for Judge<'_, TRAIL> {
    #[inline(always)]
    fn word(&mut self, side: Side, tick: u64, word: usize, bits: u16) {
        if bits & self.goals[word] != 0 && side == Side::Runner {
            self.reach_goals(tick, word, bits);
        }
        if TRAIL && side == Side::Runner {
            for (plane, set) in self.trail.iter_mut().zip(trail_mark(tick)) {
                plane[word] |= bits * u16::from(set);
            }
        }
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
        if TRAIL {
            for (plane, set) in self.trail.iter_mut().zip(trail_mark(tick)) {
                if set {
                    (bits | load(bits.simd, plane, word))
                        .store_slice(&mut plane[word..word + SIDE]);
                }
            }
        }
    }
}
