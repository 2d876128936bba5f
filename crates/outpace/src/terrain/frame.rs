//! Where each cell lives in an array: row after row, with blocked padding all around, so that the
//! searches need no edge checks. One column of padding serves both sides.

use bytemuck::Pod;

use crate::memory::{Buffer, zeroed};
use crate::{Cell, Error, MAX_CELLS};

/// The eight *ways* to move, as rows down and columns right. Flipping a way's low bit reverses it.
pub(super) const WAYS: [[i8; 2]; 8] =
    [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, 1], [-1, 1], [1, -1]];
/// For each diagonal way, the two straight ones that it passes between.
pub(super) const SIDES: [[usize; 2]; 4] = [[0, 2], [1, 3], [0, 3], [1, 2]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Frame {
    pub rows: usize,
    pub cols: usize,
}

impl Frame {
    pub fn new(rows: usize, cols: usize) -> Result<Self, Error> {
        if (1..=MAX_CELLS).contains(&rows.saturating_mul(cols)) {
            Ok(Self { rows, cols })
        } else {
            Err(Error::Size { rows, cols })
        }
    }

    #[inline]
    pub fn stride(self) -> usize {
        self.cols + 1
    }

    /// With room for a load of four from the last cell's last neighbours.
    pub fn len(self) -> usize {
        (self.rows + 2) * self.stride() + 2
    }

    #[inline]
    pub fn index(self, [row, col]: Cell) -> usize {
        (row + 1) * self.stride() + col + 1
    }

    pub fn checked_index(self, cell @ [row, col]: Cell) -> Result<usize, Error> {
        let Self { rows, cols } = self;
        if row < rows && col < cols {
            Ok(self.index(cell))
        } else {
            Err(Error::OffGrid { cell, rows, cols })
        }
    }

    #[inline]
    pub fn cell(self, index: usize) -> Cell {
        [index / self.stride() - 1, index % self.stride() - 1]
    }

    /// The indexes of a row's cells.
    pub fn row(self, row: usize) -> std::ops::Range<usize> {
        self.index([row, 0])..self.index([row, self.cols])
    }

    /// The indexes of all cells.
    pub fn indexes(self) -> impl Iterator<Item = usize> {
        (0..self.rows).flat_map(move |row| self.row(row))
    }

    #[inline(always)]
    pub fn beside(self, index: usize, way: usize) -> usize {
        let [down, right] = WAYS[way].map(isize::from);
        index.wrapping_add_signed(down * self.stride() as isize + right)
    }

    pub fn zeroed<T: Pod>(self) -> Result<Buffer<T>, Error> {
        let mut buffer = Buffer::default();
        buffer.reset(self.len())?;
        Ok(buffer)
    }

    pub fn filled<T: Pod>(self, value: T) -> Result<Buffer<T>, Error> {
        let mut buffer = self.zeroed()?;
        buffer.fill(value);
        Ok(buffer)
    }

    /// An array of exactly one value for each cell, each passed through `convert`.
    pub fn collect(
        self,
        what: &'static str,
        values: impl IntoIterator<Item = f32>,
        padding: f32,
        mut convert: impl FnMut(Cell, f32) -> Result<f32, Error>,
    ) -> Result<Buffer<f32>, Error> {
        let (mut buffer, mut values) = (self.filled(padding)?, values.into_iter());
        let miscount = |found| Error::Count { what, expected: self.rows * self.cols, found };
        for row in 0..self.rows {
            for (col, slot) in buffer[self.row(row)].iter_mut().enumerate() {
                *slot = convert(
                    [row, col],
                    values.next().ok_or_else(|| miscount(row * self.cols + col))?,
                )?;
            }
        }
        if values.next().is_some() {
            return Err(miscount(self.rows * self.cols + 1 + values.size_hint().0.min(MAX_CELLS)));
        }
        Ok(buffer)
    }
}

/// A set of indexes, a bit each.
#[derive(Clone)]
pub(super) struct Marks(Vec<u64>);

impl Marks {
    pub fn new(frame: Frame) -> Result<Self, Error> {
        zeroed(frame.len().div_ceil(64)).map(Self)
    }

    /// Returns whether it is new.
    #[inline]
    pub fn add(&mut self, index: usize) -> bool {
        let is_new = !self.has(index);
        self.0[index / 64] |= 1 << (index % 64);
        is_new
    }

    #[inline]
    pub fn has(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 != 0
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let words = self.0.iter().enumerate().filter(|(_, word)| **word != 0);
        words.flat_map(|(word, _)| word * 64..word * 64 + 64).filter(|&index| self.has(index))
    }
}

/// The greatest `f32` that is no later than `time`.
#[inline]
pub(super) fn round_early(time: f64) -> f32 {
    let near = time as f32;
    // `next_down`, without a branch that would be wrong half the time.
    let step = u32::from(f64::from(near) > time);
    f32::from_bits(if near.is_sign_negative() {
        near.to_bits() + step
    } else {
        near.to_bits() - step
    })
}
