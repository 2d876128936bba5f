use std::fmt;

use super::Monitor;
use super::frame::{Frame, SIDES};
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
    least_cost: f32,
    pub(super) passable: usize,
    pub(super) spacing: Spacing,
    pub(super) diagonals: Diagonals,
    pub(super) elevation: Option<Buffer<f32>>,
    pub(super) monitor: Monitor,
}

/// The slope on which walking is fastest is 1 in 20, downhill.
const EASIEST_SLOPE: f64 = -0.05;
const STEEPNESS: f64 = 3.5;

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
        let (frame, mut least_cost, mut passable) = (Frame::new(rows, cols)?, f32::MAX, 0);
        let costs = frame.collect("speeds", speeds, f32::INFINITY, |cell, speed| match speed {
            _ if speed == 0.0 || speed.is_nan() => Ok(f32::INFINITY),
            0.0..=1e9 => {
                let cost = (0.5 / speed).min(f32::MAX);
                (least_cost, passable) = (least_cost.min(cost), passable + 1);
                Ok(cost)
            }
            _ => {
                Err(Error::Value { what: "speed", cell, value: speed, wanted: "from 0 to 1e9 m/s" })
            }
        })?;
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
        let elevation =
            self.frame.collect("heights", heights, 0.0, |cell, value| match value.is_finite() {
                true => Ok(value),
                false if !self.is_passable(cell) => Ok(0.0),
                false => Err(Error::Value {
                    what: "elevation",
                    cell,
                    value,
                    wanted: "known, as the cell is passable",
                }),
            })?;
        Ok(Self { elevation: Some(elevation), ..self })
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

    pub(super) fn standing(&self, cell: Cell) -> Result<usize, Error> {
        let index = self.frame.checked_index(cell)?;
        if self.costs[index].is_finite() { Ok(index) } else { Err(Error::Blocked { cell }) }
    }

    /// No move takes less time.
    pub(super) fn quickest_move(&self) -> f64 {
        let downhill = if self.elevation.is_some() { slope_factor(EASIEST_SLOPE) } else { 1.0 };
        2.0 * f64::from(self.least_cost) * self.spacing.shortest() * downhill
    }
}

/// What a slope multiplies a move's time by.
#[inline]
pub(super) fn slope_factor(slope: f64) -> f64 {
    (STEEPNESS * ((slope - EASIEST_SLOPE).abs() + EASIEST_SLOPE)).exp()
}

/// The values of the eight cells around one, in the order of the ways, and then its own.
#[inline(always)]
pub(super) fn around<T: Copy>(values: &[T], stride: usize, index: usize) -> ([T; 8], T) {
    let (above, level, below) = (
        &values[index - stride - 1..][..3],
        &values[index - 1..][..3],
        &values[index + stride - 1..][..3],
    );
    ([above[1], below[1], level[0], level[2], above[0], below[2], above[2], below[0]], level[1])
}

/// The time of each move between a cell and those around it, on the flat. It is infinite for one
/// that cannot be made.
#[inline(always)]
pub(super) fn flat_times(
    costs: &[f32],
    stride: usize,
    index: usize,
    lengths: &[f64; 8],
    diagonals: Diagonals,
) -> [f64; 8] {
    let (mut others, own) = around(costs, stride, index);
    if diagonals != Diagonals::Free {
        for (diagonal, [one, other]) in SIDES.into_iter().enumerate() {
            let is_made = diagonals == Diagonals::Strict
                && others[one] < f32::INFINITY
                && others[other] < f32::INFINITY;
            others[4 + diagonal] = if is_made { others[4 + diagonal] } else { f32::INFINITY };
        }
    }
    std::array::from_fn(|way| lengths[way] * (f64::from(own) + f64::from(others[way])))
}

/// The ways for which `holds` is true. They are found without branches, which could not be predicted.
#[inline(always)]
pub(super) fn ways_where(holds: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
    let mut ways = (0..8).fold(0_u32, |ways, way| ways | u32::from(holds(way)) << way);
    std::iter::from_fn(move || {
        let way = ways.trailing_zeros() as usize % 8;
        ways &= ways.checked_sub(1)?;
        Some(way)
    })
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Terrain({}×{}, {:?})", self.rows(), self.cols(), self.diagonals)
    }
}
