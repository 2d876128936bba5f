use std::fmt;

use fearless_simd::Level;

use super::Monitor;
use super::frame::Frame;
use super::spacing::Spacing;
use crate::memory::Buffer;
use crate::{Cell, Error};

/// Which diagonal moves are made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Diagonals {
    /// None.
    None,
    /// Those whose two side cells are passable, and still safe at the middle of the move.
    #[default]
    Strict,
    /// All, as in most GIS tools. One can slip through a thin wall or a thin front of the hazard.
    Free,
}

/// How fast each cell is crossed.
///
/// A move from `u` to `v` takes `length × (1/speed(u) + 1/speed(v)) / 2`, centre to centre.
#[derive(Clone)]
pub struct Terrain {
    pub(super) frame: Frame,
    /// Half the seconds that a metre takes. Infinity where blocked.
    pub(super) costs: Buffer<f32>,
    pub(super) least_cost: f32,
    pub(super) passable: usize,
    pub(super) spacing: Spacing,
    pub(super) diagonals: Diagonals,
    pub(super) elevation: Option<Buffer<f32>>,
    pub(super) monitor: Monitor,
    pub(super) level: Level,
}

impl Terrain {
    /// A flat terrain of 1 m cells with `strict` diagonals, from its speeds in m/s, row by row.
    /// A speed of 0 or NaN blocks a cell.
    ///
    /// Fails on a speed that is negative or above 10⁹, on a wrong number of them, or as
    /// [`Grid::new`](crate::Grid::new) does.
    pub fn new(
        rows: usize,
        cols: usize,
        speeds: impl IntoIterator<Item = f32>,
    ) -> Result<Self, Error> {
        let frame = Frame::new(rows, cols)?;
        let mut costs = frame.collect("speeds", speeds, 0.0)?;
        let is_wrong = |_, speed: f32| !(0.0..=1e9).contains(&speed) & !speed.is_nan();
        frame.check(&costs, ["speed", "from 0 to 1e9 m/s"], is_wrong)?;
        for cost in costs.iter_mut() {
            *cost = if *cost > 0.0 { (0.5 / *cost).min(f32::MAX) } else { f32::INFINITY };
        }
        Self::from_costs(frame, costs)
    }

    /// From costs whose seams are blocked.
    pub(super) fn from_costs(frame: Frame, mut costs: Buffer<f32>) -> Result<Self, Error> {
        // Positive floats are in the order of their bits, which compare in vectors.
        let (least, passable) =
            costs.iter().fold((f32::MAX.to_bits(), 0_u32), |(least, count), cost| {
                (least.min(cost.to_bits()), count + u32::from(cost.is_finite()))
            });
        let (least_cost, passable) = (f32::from_bits(least), passable as usize);
        frame.stitch(&mut costs);
        let spacing = Spacing::new(vec![[1.0; 2]])?;
        Ok(Self {
            frame,
            costs,
            least_cost,
            passable,
            spacing,
            diagonals: Diagonals::Strict,
            elevation: None,
            monitor: Monitor::default(),
            level: Level::new(),
        })
    }

    /// Sets the size of every cell, in metres. Fails unless both are from 10⁻⁹ to 10⁹.
    pub fn with_cell_size(self, height: f64, width: f64) -> Result<Self, Error> {
        Ok(Self { spacing: Spacing::new(vec![[height, width]])?, ..self })
    }

    /// Sets the cells' `[height, width]` in each row, as a grid of longitude and latitude needs.
    pub fn with_row_sizes(self, sizes: Vec<[f64; 2]>) -> Result<Self, Error> {
        if sizes.len() != self.rows() {
            return Err(Error::Count {
                what: "rows' sizes",
                expected: self.rows(),
                found: sizes.len(),
            });
        }
        Ok(Self { spacing: Spacing::new(sizes)?, ..self })
    }

    /// Sets which diagonal moves are made.
    #[must_use]
    pub fn with_diagonals(self, diagonals: Diagonals) -> Self {
        Self { diagonals, ..self }
    }

    /// Adds heights in metres, row by row. A runner's speed is then multiplied by Tobler's factor
    /// for each move, scaled to 1 on the flat: `exp(−3.5 × (|rise/length + 0.05| − 0.05))`.
    ///
    /// Fails if a passable cell's height is not finite.
    pub fn with_elevation(self, heights: impl IntoIterator<Item = f32>) -> Result<Self, Error> {
        let (mut elevation, costs) =
            (self.frame.collect("heights", heights, 0.0)?, &self.costs[..]);
        let is_wrong = |index: usize, height: f32| !height.is_finite() && costs[index].is_finite();
        self.frame.check(&elevation, ["elevation", "known, as the cell is passable"], is_wrong)?;
        elevation.iter_mut().filter(|height| !height.is_finite()).for_each(|height| *height = 0.0);
        Ok(Self { elevation: Some(elevation), ..self })
    }

    /// Blocks these cells too, as a hazard's terrain must block shelters. Fails if one is off the grid.
    pub fn with_blocked(mut self, cells: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        for cell in cells {
            let cost = &mut self.costs[self.frame.checked_index(cell)?];
            self.passable -= usize::from(std::mem::replace(cost, f32::INFINITY).is_finite());
        }
        self.frame.stitch(&mut self.costs);
        Ok(self)
    }

    /// Has every search on this terrain report to `monitor`.
    #[must_use]
    pub fn with_monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// A flat terrain with this one's cells and diagonals but other speeds, such as a hazard's.
    /// Fails as [`new`](Self::new) does.
    pub fn with_other_speeds(&self, speeds: impl IntoIterator<Item = f32>) -> Result<Self, Error> {
        let other = Self::new(self.rows(), self.cols(), speeds)?;
        Ok(Self {
            spacing: self.spacing.clone(),
            diagonals: self.diagonals,
            monitor: self.monitor.clone(),
            ..other
        })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.frame.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.frame.cols
    }

    /// The `[height, width]` of the cells in a row, in metres.
    pub fn cell_size(&self, row: usize) -> [f64; 2] {
        self.spacing.size(row)
    }

    /// Whether `cell` is on the grid, and can be stood on.
    pub fn is_passable(&self, cell: Cell) -> bool {
        self.standing(cell).is_ok()
    }

    /// How many cells can be stood on.
    #[doc(hidden)]
    pub fn passable_cells(&self) -> usize {
        self.passable
    }

    /// Whether the rule for diagonals can part two cells that touch.
    pub(super) fn has_corners(&self) -> bool {
        self.diagonals != Diagonals::Free && self.passable < self.rows() * self.cols()
    }

    pub(super) fn standing(&self, cell: Cell) -> Result<usize, Error> {
        let index = self.frame.checked_index(cell)?;
        if self.costs[index].is_finite() { Ok(index) } else { Err(Error::Blocked { cell }) }
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Terrain({}×{}, {:?})", self.rows(), self.cols(), self.diagonals)
    }
}
