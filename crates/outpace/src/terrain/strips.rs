//! Where each cell lives in an array.
//!
//! The grid is cut into upright strips, each stored row after row. A search's front then lies in a
//! few hundred pages of memory, not several for each row, and so their addresses stay cached.
//!
//! ```text
//!  # # # # #   # # # # #     #  padding, which is blocked: searches need no edge checks
//!  # a b c D   C d e f #     D  a *seam*: it stands in for d, in the next strip
//!  # g h i J   I j k l #
//!  # # # # #   # # # # #
//! ```
//!
//! So a cell's neighbours are always at the same distances from it. A seam holds its cell's cost and
//! the label [`SEAM`], and nothing in any other array.

use std::ops::Range;

use bytemuck::Pod;

use crate::memory::{Buffer, zeroed};
use crate::threads::{PART, in_parallel, over_parts, threads_for};
use crate::{Cell, Error, MAX_CELLS};

/// The eight *ways* to move, as rows down and columns right. Flipping a way's low bit reverses it.
pub(super) const WAYS: [[i8; 2]; 8] =
    [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, 1], [-1, 1], [1, -1]];
/// For each diagonal way, the two straight ones that it passes between.
pub(super) const SIDES: [[usize; 2]; 4] = [[0, 2], [1, 3], [0, 3], [1, 2]];

/// A seam's label. Any real move looks like a gain on it, and is then tried on the cell itself.
pub(super) const SEAM: f64 = f64::MAX;
/// The most cells across a strip. With the seams it is not a power of two, which caches dislike.
const WIDEST: usize = 122;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Strips {
    pub rows: usize,
    pub cols: usize,
    /// The cells across a strip, and the places from a cell to the one below.
    width: usize,
    stride: usize,
}

impl Strips {
    pub fn new(rows: usize, cols: usize) -> Result<Self, Error> {
        if !(1..=MAX_CELLS).contains(&rows.saturating_mul(cols)) {
            return Err(Error::Size { rows, cols });
        }
        let width = cols.div_ceil(cols.div_ceil(WIDEST));
        // With no seams, one column of padding serves both sides. With them, a third keeps each load of
        // four within its strip, which may be all that a thread has.
        Ok(Self { rows, cols, width, stride: width + if width == cols { 1 } else { 3 } })
    }

    #[inline]
    pub fn stride(self) -> usize {
        self.stride
    }

    #[inline]
    pub fn strip_len(self) -> usize {
        (self.rows + 2) * self.stride
    }

    /// With room for a load of four from the last cell's last neighbours.
    pub fn len(self) -> usize {
        self.cols.div_ceil(self.width) * self.strip_len() + 2
    }

    #[inline]
    pub fn index(self, [row, col]: Cell) -> usize {
        col / self.width * self.strip_len() + (row + 1) * self.stride + col % self.width + 1
    }

    pub fn checked_index(self, cell @ [row, col]: Cell) -> Result<usize, Error> {
        let Self { rows, cols, .. } = self;
        if row < rows && col < cols {
            Ok(self.index(cell))
        } else {
            Err(Error::OffGrid { cell, rows, cols })
        }
    }

    #[inline]
    pub fn cell(self, index: usize) -> Cell {
        let (strip, place) = (index / self.strip_len(), index % self.strip_len());
        [place / self.stride - 1, strip * self.width + place % self.stride - 1]
    }

    /// The indexes of a row's cells, a strip at a time.
    pub fn runs(self, row: usize) -> impl Iterator<Item = Range<usize>> {
        (0..self.cols).step_by(self.width).enumerate().map(move |(strip, col)| {
            let first = strip * self.strip_len() + (row + 1) * self.stride + 1;
            first..first + self.width.min(self.cols - col)
        })
    }

    /// The indexes of all cells, row by row.
    pub fn indexes(self) -> impl Iterator<Item = usize> {
        (0..self.rows).flat_map(move |row| self.runs(row)).flatten()
    }

    /// The place one move from a cell, which may be a seam.
    #[inline(always)]
    pub fn step(self, index: usize, way: usize) -> usize {
        let [down, right] = WAYS[way].map(isize::from);
        index.wrapping_add_signed(down * self.stride as isize + right)
    }

    /// The cell that a place stands for: itself, unless it is a seam.
    #[inline]
    pub fn past_seam(self, index: usize) -> usize {
        let leap = self.strip_len() - self.width;
        match index % self.stride {
            0 if index >= self.strip_len() && self.width < self.cols => index - leap,
            col if col > self.width && index + leap < self.len() - 2 => index + leap,
            _ => index,
        }
    }

    /// A cell's neighbour in each way, or padding.
    #[inline]
    pub fn around(self, index: usize) -> [usize; 8] {
        let places = std::array::from_fn(|way| self.step(index, way));
        let is_inside = (2..self.width).contains(&(index % self.stride));
        if is_inside { places } else { places.map(|place| self.past_seam(place)) }
    }

    /// Each seam, with its cell.
    fn seams(self) -> impl Iterator<Item = [usize; 2]> {
        let (leap, strips) = (self.strip_len() - self.width, self.cols.div_ceil(self.width));
        let lasts =
            (0..(strips - 1) * (self.rows + 2)).map(move |row| row * self.stride + self.width);
        lasts.flat_map(move |last| [[last + 1, last + 1 + leap], [last + leap, last]])
    }

    /// Copies each cell beside a seam to it.
    pub fn stitch(self, costs: &mut [f32]) {
        self.seams().for_each(|[seam, cell]| costs[seam] = costs[cell]);
    }

    /// Infinity for each cell.
    pub fn labels(self) -> Result<Buffer<f64>, Error> {
        let mut buffer = self.filled(f64::INFINITY)?;
        let labels = &mut buffer[..];
        self.seams().for_each(|[seam, _]| labels[seam] = SEAM);
        Ok(buffer)
    }

    pub fn zeroed<T: Pod>(self) -> Result<Buffer<T>, Error> {
        let mut buffer = Buffer::default();
        buffer.reset(self.len())?;
        Ok(buffer)
    }

    pub fn filled<T: Pod + Send + Sync>(self, value: T) -> Result<Buffer<T>, Error> {
        let mut buffer = self.zeroed()?;
        over_parts(&mut buffer, |_, part| part.fill(value));
        Ok(buffer)
    }

    /// An array of exactly one value for each cell. Seams and padding hold `padding`.
    pub fn collect(
        self,
        what: &'static str,
        values: impl IntoIterator<Item = f32>,
        padding: f32,
    ) -> Result<Buffer<f32>, Error> {
        let mut buffer = if padding == 0.0 { self.zeroed() } else { self.filled(padding) }?;
        let slots = &mut buffer[..];
        let mut values = values.into_iter();
        let mut taken = 0;
        let miscount = |found| Error::Count { what, expected: self.rows * self.cols, found };
        for run in (0..self.rows).flat_map(|row| self.runs(row)) {
            for slot in &mut slots[run] {
                *slot = values.next().ok_or_else(|| miscount(taken))?;
                taken += 1;
            }
        }
        if values.next().is_some() {
            return Err(miscount(self.rows * self.cols + 1 + values.size_hint().0.min(MAX_CELLS)));
        }
        Ok(buffer)
    }

    /// As `collect`, from a slice, which threads can share.
    pub fn gather(
        self,
        what: &'static str,
        values: &[f32],
        padding: f32,
    ) -> Result<Buffer<f32>, Error> {
        let expected = self.rows * self.cols;
        if values.len() != expected {
            return Err(Error::Count { what, expected, found: values.len() });
        }
        let mut buffer = self.zeroed()?;
        let strips = (0..).step_by(self.width).zip(buffer.chunks_mut(self.strip_len()));
        in_parallel(threads_for(expected), strips, |(left, strip)| {
            strip.fill(padding);
            for (slots, row) in strip.chunks_mut(self.stride).skip(1).zip(values.chunks(self.cols))
            {
                let in_strip = &row[left..self.cols.min(left + self.width)];
                slots[1..=in_strip.len()].copy_from_slice(in_strip);
            }
        });
        Ok(buffer)
    }

    /// Fails on the first cell whose value `is_wrong`.
    pub fn check(
        self,
        values: &[f32],
        [what, wanted]: [&'static str; 2],
        is_wrong: impl Fn(usize, f32) -> bool + Sync,
    ) -> Result<(), Error> {
        // With no early exit and in memory's order, this compiles to vector code.
        let has_wrong = |(first, part): (usize, &[f32])| {
            let numbered = part.iter().enumerate();
            numbered.fold(false, |any, (index, &value)| any | is_wrong(first + index, value))
        };
        let parts = (0..).step_by(PART).zip(values.chunks(PART));
        if in_parallel(threads_for(values.len()), parts, has_wrong).contains(&true)
            && let Some(index) = self.indexes().find(|&index| is_wrong(index, values[index]))
        {
            return Err(Error::Value {
                what,
                cell: self.cell(index),
                value: values[index],
                wanted,
            });
        }
        Ok(())
    }
}

/// A set of indexes, a bit each.
#[derive(Clone)]
pub(super) struct Marks(Vec<u64>);

impl Marks {
    pub fn new(strips: Strips) -> Result<Self, Error> {
        zeroed(strips.len().div_ceil(64)).map(Self)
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

#[cfg(test)]
mod tests {
    use super::{Strips, WAYS, WIDEST};

    #[test]
    fn every_cell_finds_its_neighbours_at_every_width() {
        for (rows, cols) in (1..4 * WIDEST + 3).map(|cols| (1 + cols % 3, cols)) {
            let strips = Strips::new(rows, cols).unwrap();
            let mut names = vec![0.0; strips.len()];
            for (number, index) in strips.indexes().enumerate() {
                let cell = [number / cols, number % cols];
                assert_eq!((strips.index(cell), strips.cell(index)), (index, cell));
                names[index] = number as f32 + 1.0;
            }
            let numbers: Vec<_> = (1..=rows * cols).map(|number| number as f32).collect();
            let padded: Vec<_> =
                names.iter().map(|&name| if name == 0.0 { -1.0 } else { name }).collect();
            assert_eq!(strips.gather("", &numbers, -1.0).unwrap()[..], padded);
            assert_eq!(strips.collect("", numbers, -1.0).unwrap()[..], padded);
            let mut stitched = names.clone();
            strips.stitch(&mut stitched);
            for (index, way) in
                strips.indexes().flat_map(|index| (0..8).map(move |way| (index, way)))
            {
                let next = [0, 1].map(|axis| {
                    strips.cell(index)[axis].wrapping_add_signed(WAYS[way][axis].into())
                });
                let expected = strips.checked_index(next).map_or(0.0, |next| names[next]);
                assert_eq!(names[strips.around(index)[way]], expected, "{cols} columns");
                assert_eq!(stitched[strips.step(index, way)], expected, "{cols} columns");
            }
        }
    }
}
