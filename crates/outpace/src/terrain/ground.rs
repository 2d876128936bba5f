use std::fmt;

use fearless_simd::Level;

use super::Monitor;
use super::crew::Staffing;
use super::rounding::{COST_SLACK, LENGTH_SLACK, cost_of, is_power_of_two, round_early};
use super::spacing::Spacing;
use super::strips::{SIDES, Strips};
use crate::memory::Buffer;
use crate::threads::over_parts;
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

impl Diagonals {
    /// How many of the ways are made.
    pub(super) fn ways(self) -> usize {
        if self == Self::None { 4 } else { 8 }
    }

    /// The ways to the two cells that a move this way needs open, if it needs any.
    #[inline]
    pub(super) fn sides(self, way: usize) -> Option<[usize; 2]> {
        (way >= 4 && self == Self::Strict).then(|| SIDES[way - 4])
    }
}

/// How fast each cell is crossed.
///
/// A move from `u` to `v` takes `length × (1/speed(u) + 1/speed(v)) / 2`, centre to centre.
#[derive(Clone)]
pub struct Terrain {
    pub(super) strips: Strips,
    /// Half the seconds that a metre takes. Infinity where blocked.
    pub(super) costs: Buffer<f32>,
    pub(super) least_cost: f32,
    has_exact_costs: bool,
    pub(super) passable: usize,
    pub(super) spacing: Spacing,
    pub(super) diagonals: Diagonals,
    /// Whether a hazard keeps to the runner's moves, and otherwise whether it passes between corners.
    pub(super) spreads_by_moves: bool,
    pub(super) has_open_corners: bool,
    pub(super) elevation: Option<Buffer<f32>>,
    pub(super) monitor: Monitor,
    pub(super) level: Level,
    pub(super) staffing: Staffing,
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
        let strips = Strips::new(rows, cols)?;
        Self::from_speeds(strips, strips.collect("speeds", speeds, 0.0)?)
    }

    /// As [`new`](Self::new), from a slice. It is quicker, as threads can share the copying.
    pub fn from_slice(rows: usize, cols: usize, speeds: &[f32]) -> Result<Self, Error> {
        let strips = Strips::new(rows, cols)?;
        Self::from_speeds(strips, strips.gather("speeds", speeds, 0.0)?)
    }

    fn from_speeds(strips: Strips, mut costs: Buffer<f32>) -> Result<Self, Error> {
        let is_wrong = |_, speed: f32| !(0.0..=1e9).contains(&speed) & !speed.is_nan();
        strips.check(&costs, ["speed", "from 0 to 1e9 m/s"], is_wrong)?;
        over_parts(&mut costs, |_, part| {
            part.iter_mut().for_each(|value| *value = cost_of(*value))
        });
        Self::from_half_costs(strips, costs)
    }

    /// As [`new`](Self::new), from the seconds that a metre takes in each cell, as a cost raster
    /// holds them. Infinity blocks a cell. Fails on a cost below 10⁻¹⁰, or NaN.
    pub fn from_costs(
        rows: usize,
        cols: usize,
        costs: impl IntoIterator<Item = f64>,
    ) -> Result<Self, Error> {
        let strips = Strips::new(rows, cols)?;
        let halves = costs.into_iter().map(|cost| -round_early(-cost / 2.0));
        let halves = strips.collect("costs", halves, f32::INFINITY)?;
        let is_wrong = |_, half: f32| half.is_nan() | (half < 0.5e-10);
        strips.check(&halves, ["cost", "1e-10 s/m or more"], is_wrong)?;
        Self::from_half_costs(strips, halves)
    }

    /// From costs whose seams are blocked.
    fn from_half_costs(strips: Strips, mut costs: Buffer<f32>) -> Result<Self, Error> {
        let parts = over_parts(&mut costs, |_, part| {
            // Positive floats are in the order of their bits, which compare in vectors.
            let (mut least, mut passable, mut are_exact) = (f32::MAX.to_bits(), 0_u32, true);
            for &cost in part.iter() {
                least = least.min(cost.to_bits());
                passable += u32::from(cost.is_finite());
                are_exact &= is_power_of_two(cost);
            }
            (least, passable, are_exact)
        });
        strips.stitch(&mut costs);
        let spacing = Spacing::new(vec![[1.0; 2]])?;
        Ok(Self {
            strips,
            costs,
            least_cost: f32::from_bits(
                parts.iter().fold(u32::MAX, |least, part| least.min(part.0)),
            ),
            passable: parts.iter().map(|part| part.1 as usize).sum(),
            has_exact_costs: parts.iter().all(|part| part.2),
            spacing,
            diagonals: Diagonals::Strict,
            spreads_by_moves: false,
            has_open_corners: false,
            elevation: None,
            monitor: Monitor::default(),
            level: Level::new(),
            staffing: Staffing::default(),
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

    /// Sets which diagonal moves are made. A [hazard](Self::arrival) then keeps to those moves too, which
    /// makes it up to 8.2% late, or with none 41%.
    #[must_use]
    pub fn with_diagonals(self, diagonals: Diagonals) -> Self {
        Self { diagonals, spreads_by_moves: true, ..self }
    }

    /// Lets a hazard that spreads at any angle pass between two blocked cells that touch at a corner.
    #[must_use]
    pub fn with_open_corners(self) -> Self {
        Self { has_open_corners: true, ..self }
    }

    /// Adds heights in metres, row by row. A runner's speed is then multiplied by Tobler's factor
    /// for each move, scaled to 1 on the flat: `exp(−3.5 × (|rise/length + 0.05| − 0.05))`.
    /// A move that rises or falls by more than 5 times its length is a cliff, and is not made.
    ///
    /// Fails if a passable cell's height is not finite.
    pub fn with_elevation(self, heights: impl IntoIterator<Item = f32>) -> Result<Self, Error> {
        let mut elevation = self.strips.collect("heights", heights, 0.0)?;
        let costs = &self.costs[..];
        let is_wrong = |index: usize, height: f32| !height.is_finite() && costs[index].is_finite();
        self.strips.check(&elevation, ["elevation", "known, as the cell is passable"], is_wrong)?;
        elevation.iter_mut().filter(|height| !height.is_finite()).for_each(|height| *height = 0.0);
        Ok(Self { elevation: Some(elevation), ..self })
    }

    /// Blocks these cells too, as a hazard's terrain must block shelters. Fails if one is off the grid.
    pub fn with_blocked(mut self, cells: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        for cell in cells {
            let cost = &mut self.costs[self.strips.checked_index(cell)?];
            self.passable -= usize::from(std::mem::replace(cost, f32::INFINITY).is_finite());
        }
        self.strips.stitch(&mut self.costs);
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
            spreads_by_moves: self.spreads_by_moves,
            has_open_corners: self.has_open_corners,
            monitor: self.monitor.clone(),
            ..other
        })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.strips.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.strips.cols
    }

    /// The `[height, width]` of the cells in a row, in metres.
    pub fn cell_size(&self, row: usize) -> [f64; 2] {
        self.spacing.size(row)
    }

    /// The rule for diagonal moves.
    pub fn diagonals(&self) -> Diagonals {
        self.diagonals
    }

    /// The seconds that a metre takes in each cell, row by row, and infinity where blocked.
    pub fn costs(&self) -> impl Iterator<Item = f64> {
        let halves = &self.costs[..];
        self.strips.indexes().map(|index| 2.0 * f64::from(halves[index]))
    }

    /// The heights, row by row, if it has any. One that was not known is 0.
    pub fn heights(&self) -> Option<impl Iterator<Item = f32>> {
        let heights = self.elevation.as_deref()?;
        Some(self.strips.indexes().map(|index| heights[index]))
    }

    /// Whether `cell` is on the grid, and can be stood on.
    pub fn is_passable(&self, cell: Cell) -> bool {
        self.standing(cell).is_ok()
    }

    /// The m/s in a cell, which is 0 if it is blocked or off the grid.
    pub fn speed(&self, cell: Cell) -> f64 {
        self.standing(cell).map_or(0.0, |index| 0.5 / f64::from(self.costs[index]))
    }

    /// How many cells can be stood on.
    pub fn passable_cells(&self) -> usize {
        self.passable
    }

    /// What takes back all that rounding may have added to a time, for the hazard must never be late.
    pub(super) fn hazard_factor(&self) -> f64 {
        let costs = if self.has_exact_costs { 0.0 } else { COST_SLACK };
        let lengths = if self.spacing.is_padded() { 2.0 * LENGTH_SLACK } else { 0.0 };
        1.0 - costs - lengths
    }

    /// Whether the rule for diagonals can part two cells that touch.
    pub(super) fn has_corners(&self) -> bool {
        self.diagonals != Diagonals::Free && self.passable < self.rows() * self.cols()
    }

    pub(super) fn standing(&self, cell: Cell) -> Result<usize, Error> {
        let index = self.strips.checked_index(cell)?;
        if self.costs[index].is_finite() { Ok(index) } else { Err(Error::Blocked { cell }) }
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Terrain({}×{}, {:?})", self.rows(), self.cols(), self.diagonals)
    }
}
