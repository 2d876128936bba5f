//! Where each cell's bit lives.
//!
//! The grid is cut into strips 16 columns wide. One row of a strip is a `u16` *word*, and the
//! strips lie end to end in one array, a *plane*:
//!
//! ```text
//!         cols 0..16   cols 16..32
//! row 0   word f       word f+s        f = first, s = stride > rows
//! row 1   word f+1     word f+s+1
//!  ...
//! gap     word f+s-1   word f+2s-1     always 0
//! ```
//!
//! Up and down are one word away, and left and right are a shift, or a stride away at a strip's
//! side. Sixteen words in a row are a *tile* of 16×16 cells, which fits one AVX2 register. The gap
//! and an empty strip at each end stand in for edge checks.
//!
//! A cell's *index* is `16 × word + bit`. Fields with a number for each cell use it too, so a
//! word's cells share a cache line.

use fearless_simd::{prelude::*, u16x16};

use crate::route::Move;
use crate::{Cell, Error, MAX_CELLS};

/// Cells in a word, and words in a tile.
pub(super) const SIDE: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Layout {
    pub rows: usize,
    pub cols: usize,
    /// A tall, thin grid lies on its side, or most of each word would be padding.
    pub turned: bool,
    pub stride: usize,
    /// The words `first..end` are whole tiles, and hold every cell.
    pub first: usize,
    pub end: usize,
}

impl Layout {
    pub fn new(rows: usize, cols: usize) -> Result<Self, Error> {
        if !(1..=MAX_CELLS).contains(&rows.saturating_mul(cols)) {
            return Err(Error::Size { rows, cols });
        }
        let turned = cols < 4 * SIDE && rows > 1024;
        let (height, width) = if turned { (cols, rows) } else { (rows, cols) };
        // With whole tiles to a strip, loads from the strips on either side are aligned. An odd
        // number of them spreads a row over the cache's sets. Neither is worth much padding.
        let stride = match height / SIDE + 1 {
            ..=2 => height + 1,
            tiles @ ..16 => tiles * SIDE,
            tiles => (tiles | 1) * SIDE,
        };
        let first = (stride + SIDE).next_multiple_of(SIDE);
        let end = first + (width.div_ceil(SIDE) * stride).next_multiple_of(SIDE);
        Ok(Self { rows, cols, turned, stride, first, end })
    }

    /// The length of a plane.
    pub fn words(&self) -> usize {
        self.end + self.first
    }

    pub fn contains(&self, [row, col]: Cell) -> bool {
        row < self.rows && col < self.cols
    }

    pub fn checked_index(&self, cell: Cell) -> Result<usize, Error> {
        if self.contains(cell) {
            Ok(self.index(cell))
        } else {
            Err(Error::OffGrid { cell, rows: self.rows, cols: self.cols })
        }
    }

    /// A cell's row and column as they are stored, or the other way about.
    #[inline]
    pub fn stored(&self, [row, col]: Cell) -> Cell {
        if self.turned { [col, row] } else { [row, col] }
    }

    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        let [down, across] = self.stored(cell);
        (self.first + across / SIDE * self.stride + down) * SIDE + across % SIDE
    }

    pub fn cell(&self, index: usize) -> Cell {
        let word = index / SIDE - self.first;
        let (down, across) = (word % self.stride, word / self.stride * SIDE + index % SIDE);
        self.stored([down, across])
    }

    /// The indexes around a cell's. Those past the grid's edge are padding, which is never open.
    #[inline]
    pub fn around(&self, index: usize) -> [usize; 4] {
        let hop = self.stride * SIDE - (SIDE - 1);
        let before = if index.is_multiple_of(SIDE) { hop } else { 1 };
        let after = if index % SIDE == SIDE - 1 { hop } else { 1 };
        [index - SIDE, index + SIDE, index - before, index + after]
    }

    /// The moves that lead to each of `around`.
    #[inline]
    pub fn moves_around(&self) -> [Move; 4] {
        let [up, down, left, right] = [[-1, 0], [1, 0], [0, -1], [0, 1]].map(Move::new);
        if self.turned { [left, right, up, down] } else { [up, down, left, right] }
    }

    pub fn on_edge(&self, [row, col]: Cell) -> bool {
        row == 0 || col == 0 || row == self.rows - 1 || col == self.cols - 1
    }

    /// The cells on the edge. Some come twice.
    pub fn edge(&self) -> impl Iterator<Item = Cell> {
        let Self { rows, cols, .. } = *self;
        let top_and_bottom = (0..cols).flat_map(move |col| [[0, col], [rows - 1, col]]);
        top_and_bottom.chain((0..rows).flat_map(move |row| [[row, 0], [row, cols - 1]]))
    }
}

/// The 16 words from `word` on.
#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, plane: &[u16], word: usize) -> u16x16<S> {
    u16x16::from_slice(simd, &plane[word..word + SIDE])
}

/// Reads a cell's bit. An empty plane is all zeros.
#[inline]
pub(super) fn has(plane: &[u16], index: usize) -> bool {
    plane.get(index / SIDE).is_some_and(|word| word >> (index % SIDE) & 1 != 0)
}

/// Writes a cell's bit, but only if it changes: a page that is never written takes no memory.
#[inline]
pub(super) fn put(plane: &mut [u16], index: usize, value: bool) {
    if has(plane, index) != value {
        plane[index / SIDE] ^= 1 << (index % SIDE);
    }
}

/// Sets a cell's bit.
#[inline]
pub(super) fn mark(plane: &mut [u16], index: usize) {
    put(plane, index, true);
}

/// Clears a cell's bit.
#[inline]
pub(super) fn unmark(plane: &mut [u16], index: usize) {
    put(plane, index, false);
}

/// The indexes of the cells that `bits` marks in one word.
#[inline]
pub(super) fn indexes(word: usize, mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = bits.trailing_zeros() as usize;
        bits &= bits.checked_sub(1)?;
        Some(word * SIDE + bit)
    })
}

/// The indexes of all the cells that a plane marks.
pub(super) fn marked(plane: &[u16]) -> impl Iterator<Item = usize> {
    let tiles =
        plane.as_chunks::<SIDE>().0.iter().enumerate().filter(|(_, words)| **words != [0; SIDE]);
    let words = tiles.flat_map(|(tile, words)| (tile * SIDE..).zip(words));
    words.flat_map(|(word, &bits)| indexes(word, bits))
}
