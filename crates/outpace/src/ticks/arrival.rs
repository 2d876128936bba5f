use std::fmt;

use fearless_simd::{prelude::*, u16x16};

use super::Grid;
use super::layout::{Layout, SIDE, indexes};
use super::spread::{Side, Watch};
use super::workspace::Workspace;
use crate::memory::Buffer;
use crate::{Cell, Error};

/// When the hazard reaches each cell of a [`Grid`]. See [`Grid::arrival`].
#[derive(Clone)]
pub struct Arrival {
    layout: Layout,
    /// By index, each tick with its bits flipped: so 0, as in untouched memory, reads as `NEVER`.
    flipped: Buffer<u32>,
}

pub(super) const NEVER: u32 = u32::MAX;

impl Arrival {
    pub(super) fn empty() -> Self {
        Self { layout: Layout::default(), flipped: Buffer::default() }
    }

    pub(super) fn fill(&mut self, workspace: &mut Workspace, grid: &Grid) -> Result<(), Error> {
        self.flipped.reset(grid.layout.words() * SIDE)?;
        self.layout = grid.layout;
        let (mut spread, []) = workspace.ignite(grid, |_| true)?;
        spread.run_hazard_until(u64::MAX, &mut Clock(&mut self.flipped));
        Ok(())
    }

    /// The tick at which the hazard reaches `cell`: 0 at a source, and infinity if it never does,
    /// as in walls and shelters. `None` if the cell is off the grid.
    pub fn at(&self, cell: Cell) -> Option<f64> {
        let tick = self.tick(self.layout.checked_index(cell).ok()?);
        Some(if tick == NEVER { f64::INFINITY } else { tick.into() })
    }

    #[inline]
    pub(super) fn tick(&self, index: usize) -> u32 {
        !self.flipped[index]
    }
}

impl fmt::Debug for Arrival {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Layout { rows, cols, .. } = self.layout;
        write!(f, "Arrival({rows}×{cols})")
    }
}

/// Writes down the tick of each cell that it is shown.
struct Clock<'a>(&'a mut [u32]);

impl Watch for Clock<'_> {
    #[inline(always)]
    fn word(&mut self, _: Side, tick: u64, word: usize, bits: u16) {
        for index in indexes(word, bits) {
            self.0[index] = !(tick as u32);
        }
    }

    #[inline(always)]
    fn tile<S: Simd>(&mut self, side: Side, tick: u64, word: usize, bits: u16x16<S>) {
        let words = bits.to_array();
        for row in indexes(0, bits.simd_ne(0).to_bitmask() as u16) {
            self.word(side, tick, word + row, words[row]);
        }
    }
}
