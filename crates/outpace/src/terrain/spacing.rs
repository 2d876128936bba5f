use super::rounding::padded;
use super::strips::{Strips, WAYS};
use crate::Error;

/// The size of the cells, which may change from row to row.
#[derive(Clone)]
pub(super) struct Spacing {
    /// The height and width in each row, or one pair for all.
    sizes: Vec<[f64; 2]>,
    /// The length of a move each way, in each row, or one set for all.
    lengths: Vec<[f64; 8]>,
}

impl Spacing {
    pub fn new(mut sizes: Vec<[f64; 2]>) -> Result<Self, Error> {
        if let Some(&value) = sizes.as_flattened().iter().find(|size| !(1e-9..=1e9).contains(*size))
        {
            return Err(Error::Setting {
                what: "a cell's size",
                value,
                wanted: "from 1e-9 to 1e9 metres",
            });
        }
        if sizes.iter().all(|size| *size == sizes[0]) {
            sizes.truncate(1);
        }
        let mut spacing = Self { sizes, lengths: Vec::new() };
        let length = |row: usize, [down, right]: [i8; 2]| {
            let [height, width] =
                spacing.between(row, row.saturating_add_signed(down.into())).map(padded);
            let (down, across) = (f64::from(down) * height, f64::from(right) * width);
            (down * down + across * across).sqrt()
        };
        spacing.lengths =
            (0..spacing.sizes.len()).map(|row| WAYS.map(|way| length(row, way))).collect();
        Ok(spacing)
    }

    /// Whether any length was made longer, to be sure that it is not too short.
    pub fn is_padded(&self) -> bool {
        self.sizes.len() > 1 || self.sizes[0].iter().any(|&size| padded(size) != size)
    }

    pub fn size(&self, row: usize) -> [f64; 2] {
        self.sizes[row.min(self.sizes.len() - 1)]
    }

    /// The mean of two rows' sizes.
    pub fn between(&self, row: usize, other: usize) -> [f64; 2] {
        [0, 1].map(|axis| (self.size(row)[axis] + self.size(other)[axis]) / 2.0)
    }

    #[inline(always)]
    pub fn lengths(&self) -> &[[f64; 8]] {
        &self.lengths
    }

    /// Which of the `lengths` apply to a cell.
    #[inline(always)]
    pub fn row_of(&self, strips: Strips, index: usize) -> usize {
        if self.lengths.len() == 1 { 0 } else { strips.cell(index)[0] }
    }

    /// The least height, and the least width.
    pub fn least_sides(&self) -> [f64; 2] {
        [0, 1].map(|axis| {
            self.sizes.iter().map(|size| padded(size[axis])).fold(f64::INFINITY, f64::min)
        })
    }

    pub fn shortest(&self) -> f64 {
        self.sizes.as_flattened().iter().copied().fold(f64::INFINITY, f64::min)
    }
}
