use std::fmt;

use super::Grid;
use super::layout::{Layout, SIDE};
use super::spread::Side;
use super::stamper::Stamper;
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
        let mut shown = std::mem::take(&mut workspace.shown);
        let (mut spread, []) = workspace.ignite(grid, |_| true)?;
        let mut stamper = Stamper::new(&mut self.flipped, NEVER.into(), &mut shown);
        let mut late: Vec<_> = grid.late.iter().map(|(&index, &tick)| (tick, index)).collect();
        late.sort_unstable();
        for together in late.chunk_by(|one, other| one.0 == other.0) {
            spread.run_until(together[0].0.into(), &mut stamper);
            spread.wait_until(together[0].0.into());
            spread.place(Side::Hazard, together.iter().map(|source| source.1));
        }
        spread.run_until(u64::MAX, &mut stamper);
        workspace.shown = shown;
        Ok(())
    }

    /// The tick at which the hazard reaches `cell`: 0 at a source, and infinity if it never does,
    /// as in walls, shelters and protected cells. `None` if the cell is off the grid.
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
