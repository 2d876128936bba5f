//! Breadth-first growth of two fronts that share one plane of free cells.
//!
//! Each tick the hazard's front claims its free neighbours, and then the runner's does. A sparse
//! front is cheapest as a queue of words ([`narrow`]), and a dense one as 16×16 tiles ([`wide`]).
//! The work runs in short bursts, and between them the fronts move to whichever form costs less.
//! Either way a tick costs in proportion to the fronts, not to the grid.

mod narrow;
mod wide;

use fearless_simd::{Level, Simd, dispatch, u16x16};

use super::Grid;
use super::layout::{Layout, SIDE, has, put};
use crate::Error;
use crate::memory::reset;
use narrow::Queue;
use wide::Tiles;
pub(super) use wide::load;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Hazard,
    Runner,
}

/// Is shown each cell of a front once, with the tick at which it was claimed.
pub(super) trait Watch {
    fn word(&mut self, side: Side, tick: u64, word: usize, bits: u16);
    /// As `word`, for the 16 words from `word` on. They may all be empty.
    fn tile<S: Simd>(&mut self, side: Side, tick: u64, word: usize, bits: u16x16<S>);
}

impl Watch for () {
    #[inline(always)]
    fn word(&mut self, _: Side, _: u64, _: usize, _: u16) {}
    #[inline(always)]
    fn tile<S: Simd>(&mut self, _: Side, _: u64, _: usize, _: u16x16<S>) {}
}

/// When the fronts change form. It alters only the speed, so tests try extremes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    /// A queue shorter than this is not worth weighing against tiles.
    pub least_words: usize,
    /// Turn to tiles when fewer than this many would be visited for 16 queued words.
    pub widen_below: usize,
    /// Turn back above this many. The gap between the two stops a front from flapping.
    pub narrow_above: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { least_words: 8, widen_below: 24, narrow_above: 40 }
    }
}

pub(super) struct Spread {
    pub level: Level,
    pub tuning: Tuning,
    layout: Layout,
    /// The cells that either side can still claim. Shelters are left out.
    free: Vec<u16>,
    /// The tick at which the cells of the fronts were claimed.
    now: u64,
    /// The fronts are in one of these two, and the other is empty.
    queue: Queue,
    tiles: Tiles,
}

impl Default for Spread {
    fn default() -> Self {
        Self {
            level: Level::new(),
            tuning: Tuning::default(),
            layout: Layout::default(),
            free: Vec::new(),
            now: 0,
            queue: Queue::default(),
            tiles: Tiles::default(),
        }
    }
}

impl Spread {
    /// Starts again at tick 0, with the hazard on the grid's sources and no runner.
    pub fn ignite(&mut self, grid: &Grid) -> Result<(), Error> {
        (self.layout, self.now) = (grid.layout, 0);
        self.queue.clear();
        self.tiles.reset(&grid.layout)?;
        reset(&mut self.free, grid.open.len())?;
        self.free.copy_from_slice(&grid.open);
        for (free, shelter) in self.free.iter_mut().zip(&grid.shelters) {
            *free &= !shelter;
        }
        for (tile, sources) in grid.sources.as_chunks::<SIDE>().0.iter().enumerate() {
            if *sources != [0; SIDE] {
                self.free[tile * SIDE..].iter_mut().zip(sources).for_each(|(free, s)| *free &= !s);
                self.tiles.put_tile(Side::Hazard, tile, sources);
            }
        }
        self.review_tiles();
        Ok(())
    }

    /// Puts the runner on a cell now, unless the hazard has it.
    pub fn place_runner(&mut self, index: usize) {
        if !has(&self.free, index) {
            return;
        }
        put(&mut self.free, index, false);
        let (word, bits) = (index / SIDE, 1 << (index % SIDE));
        if self.tiles.is_empty() {
            self.queue.push(Side::Runner, word, bits);
        } else {
            self.tiles.put_word(Side::Runner, word, bits);
            self.review_tiles();
        }
    }

    pub fn now(&self) -> u64 {
        self.now
    }

    pub fn is_alive(&self, side: Side) -> bool {
        self.tiles.holds(side) || self.queue.holds(side)
    }

    /// Runs on to `tick`, or until the hazard has nowhere left to go.
    pub fn run_hazard_until(&mut self, tick: u64, watch: &mut impl Watch) {
        while self.now < tick && self.is_alive(Side::Hazard) {
            self.burst(tick - self.now, watch);
        }
    }

    /// Runs for at least one tick and at most `ticks`.
    pub fn burst(&mut self, ticks: u64, watch: &mut impl Watch) {
        let Self { layout, free, queue, tiles, .. } = self;
        if tiles.is_empty() {
            self.now += queue.run(layout, free, self.now, ticks, watch);
            self.review_queue();
        } else {
            let ticks = self.now..self.now + ticks.min(wide::BURST as u64);
            self.now = ticks.end;
            dispatch!(self.level, simd => tiles.run(simd, layout, free, ticks, watch));
            self.review_tiles();
        }
    }

    fn review_queue(&mut self) {
        let words = self.queue.len();
        if words < self.tuning.least_words {
            return;
        }
        let visits = self.tiles.count_visits(&self.layout, self.queue.words());
        if visits * 16 < words * self.tuning.widen_below {
            for (side, word, bits) in self.queue.words() {
                self.tiles.put_word(side, word, bits);
            }
            self.queue.clear();
            self.plan_tiles();
        }
    }

    fn review_tiles(&mut self) {
        let words = self.plan_tiles();
        if self.tiles.visits() * 16 > words * self.tuning.narrow_above {
            self.tiles.drain(|side, word, bits| self.queue.push(side, word, bits));
        }
    }

    fn plan_tiles(&mut self) -> usize {
        dispatch!(self.level, simd => self.tiles.plan(simd, &self.layout))
    }
}
