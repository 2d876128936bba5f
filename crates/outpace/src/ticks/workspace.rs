//! The memory that searches keep from one call to the next.

use fearless_simd::Level;

use super::Grid;
use super::flood::FloodLists;
use super::layout::{Layout, SIDE};
use super::spread::{Spread, SpreadLists};
use crate::Error;
use crate::memory::Buffer;

/// When one method gives way to another. It alters only the speed, so tests try extremes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    /// On a grid with a shorter side, shortcuts are not worth trying.
    pub least_side: usize,
    /// A queue shorter than this is not worth weighing against tiles.
    pub least_words: usize,
    /// Turn to tiles when fewer than this many would be visited for 16 queued words.
    pub widen_below: usize,
    /// Turn back above this many. The gap between the two stops a front from flapping.
    pub narrow_above: usize,
    /// Fronts are run one by one if they cannot meet for this many ticks.
    pub least_apart: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { least_side: 64, least_words: 8, widen_below: 12, narrow_above: 20, least_apart: 12 }
    }
}

pub(super) struct Workspace {
    pub level: Level,
    pub tuning: Tuning,
    /// Every plane in one block, so that they can share a huge page.
    planes: Buffer<u16>,
    spread_lists: SpreadLists,
    flood_lists: FloodLists,
    /// For a `Stamper`.
    pub shown: Vec<[u16; SIDE]>,
}

impl Default for Workspace {
    fn default() -> Self {
        Self {
            level: Level::new(),
            tuning: Tuning::default(),
            planes: Buffer::default(),
            spread_lists: SpreadLists::default(),
            flood_lists: FloodLists::default(),
            shown: Vec::new(),
        }
    }
}

impl Workspace {
    /// A spread at tick 0 with no runner, and `SPARE` empty planes for the caller's own use. The
    /// hazard starts from the sources in each tile whose first word passes `is_lit`.
    pub fn ignite<const SPARE: usize>(
        &mut self,
        grid: &Grid,
        is_lit: impl Fn(usize) -> bool,
    ) -> Result<(Spread<'_>, [&mut [u16]; SPARE]), Error> {
        let words = grid.layout.words();
        self.planes.reset((5 + SPARE) * words)?;
        let (for_spread, spare) = self.planes.split_at_mut(5 * words);
        let spread = Spread::new(
            grid,
            is_lit,
            split(for_spread),
            &mut self.spread_lists,
            self.level,
            self.tuning,
        );
        Ok((spread, split(spare)))
    }

    /// Empty planes.
    pub fn planes<const N: usize>(&mut self, layout: &Layout) -> Result<[&mut [u16]; N], Error> {
        self.planes.reset(N * layout.words())?;
        Ok(split(&mut self.planes))
    }

    /// Empty planes, and the lists of a flood.
    pub fn for_flood(
        &mut self,
        layout: &Layout,
    ) -> Result<([&mut [u16]; 4], &mut FloodLists), Error> {
        self.planes.reset(4 * layout.words())?;
        Ok((split(&mut self.planes), &mut self.flood_lists))
    }
}

fn split<const N: usize>(mut rest: &mut [u16]) -> [&mut [u16]; N] {
    let words = rest.len().checked_div(N).unwrap_or(0);
    std::array::from_fn(|_| {
        let (plane, after) = std::mem::take(&mut rest).split_at_mut(words);
        rest = after;
        plane
    })
}
