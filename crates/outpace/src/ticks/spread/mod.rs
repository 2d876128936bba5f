//! Breadth-first growth of two fronts that share one plane of free cells.
//!
//! Each tick the hazard's front claims its free neighbours, and then the runner's does. A sparse
//! front is cheapest as a queue of words ([`narrow`]), and a dense one as 16×16 tiles ([`wide`]).
//! The work runs in short bursts, and between them the fronts move to whichever form costs less.
//! Either way a tick costs in proportion to the fronts, not to the grid.

mod lone;
mod narrow;
mod wide;

use fearless_simd::{Level, Simd, dispatch, u16x16};

use super::Grid;
use super::layout::{Layout, SIDE, has, unmark};
use super::workspace::Tuning;
use narrow::Queue;
use wide::{TileLists, Tiles};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Hazard,
    Runner,
}

/// Is shown each cell of a front once, with the tick at which it was claimed. Ticks need not come in order.
pub(super) trait Watch {
    fn word(&mut self, side: Side, tick: u64, word: usize, bits: u16);
    /// As `word`, for the 16 words from `word` on. They may all be empty.
    fn tile<S: Simd>(&mut self, side: Side, tick: u64, word: usize, bits: u16x16<S>);
    /// A plane, if only its cells need be shown.
    #[inline(always)]
    fn wanted(&self, _: Side) -> Option<&[u16]> {
        None
    }
    /// Ends a burst of up to 8 ticks, at each of which `tile` was shown these tiles of one side.
    #[inline(always)]
    fn burst<S: Simd>(&mut self, _: S, _first_tick: u64, _tiles: &[u32]) {}
}

impl Watch for () {
    #[inline(always)]
    fn word(&mut self, _: Side, _: u64, _: usize, _: u16) {}
    #[inline(always)]
    fn tile<S: Simd>(&mut self, _: Side, _: u64, _: usize, _: u16x16<S>) {}
}

/// The lists that a spread needs, kept from one search to the next.
#[derive(Default)]
pub(super) struct SpreadLists {
    queue: Queue,
    tiles: TileLists,
}

pub(super) struct Spread<'a> {
    level: Level,
    tuning: Tuning,
    layout: Layout,
    /// The cells that either side can still claim. Shelters are left out.
    free: &'a mut [u16],
    /// The tick at which the cells of the fronts were claimed.
    now: u64,
    /// The fronts are in one of these two, and the other is empty.
    queue: &'a mut Queue,
    tiles: Tiles<'a>,
}

impl<'a> Spread<'a> {
    /// See `Workspace::ignite`. The planes must be empty.
    pub fn new(
        grid: &Grid,
        is_lit: impl Fn(usize) -> bool,
        [free, fronts @ ..]: [&'a mut [u16]; 5],
        lists: &'a mut SpreadLists,
        level: Level,
        tuning: Tuning,
    ) -> Self {
        let mut tiles = Tiles::new(&grid.layout, fronts, &mut lists.tiles);
        grid.copy_unsheltered(free);
        for (tile, sources) in grid.sources.as_chunks::<SIDE>().0.iter().enumerate() {
            if *sources != [0; SIDE] && is_lit(tile * SIDE) {
                free[tile * SIDE..]
                    .iter_mut()
                    .zip(sources)
                    .for_each(|(free, source)| *free &= !source);
                tiles.put_tile(Side::Hazard, tile, sources);
            }
        }
        lists.queue.clear();
        let mut spread = Self {
            level,
            tuning,
            layout: grid.layout,
            free,
            now: 0,
            queue: &mut lists.queue,
            tiles,
        };
        spread.review_tiles();
        spread
    }

    /// Puts one side on these cells now, except for those that are taken. The hazard must be placed before any runner.
    pub fn place(&mut self, side: Side, indexes: impl IntoIterator<Item = usize>) {
        let is_wide = !self.tiles.is_empty();
        for index in indexes {
            if has(self.free, index) {
                unmark(self.free, index);
                let (word, bits) = (index / SIDE, 1 << (index % SIDE));
                if is_wide {
                    self.tiles.put_word(side, word, bits)
                } else {
                    self.queue.push(side, word, bits)
                }
            }
        }
        if is_wide {
            self.review_tiles();
        }
    }

    /// Moves the clock on, once the fronts have run until then or have died out.
    pub fn wait_until(&mut self, tick: u64) {
        self.now = tick;
    }

    pub fn now(&self) -> u64 {
        self.now
    }

    pub fn is_alive(&self, side: Side) -> bool {
        self.tiles.holds(side) || self.queue.holds(side)
    }

    /// Runs on to `tick`, or until the fronts have nowhere left to go.
    pub fn run_until(&mut self, tick: u64, watch: &mut impl Watch) {
        while self.now < tick && !(self.tiles.is_empty() && self.queue.len() == 0) {
            self.burst(tick - self.now, watch);
        }
    }

    /// Runs for at least one tick and at most `ticks`.
    pub fn burst(&mut self, ticks: u64, watch: &mut impl Watch) {
        let Self { layout, free, queue, tiles, .. } = self;
        if tiles.is_empty() {
            self.now += queue.run(layout, free, (self.now, ticks), self.tuning.least_apart, watch);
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
        dispatch!(self.level, simd => self.tiles.plan(simd, &self.layout, self.free))
    }
}
