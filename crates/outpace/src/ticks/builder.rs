use fearless_simd::{Level, dispatch, prelude::*, u8x32};

use super::layout::SIDE;
use super::{Grid, Kind};
use crate::Error;

/// Builds a [`Grid`] from rows that hold a byte a cell, 32 cells at a time.
///
/// ```
/// use outpace::{GridBuilder, Kind};
///
/// let mut builder = GridBuilder::new(2, 3, [b'.', b'#', b'F'])?;
/// for row in ["F#E", "..."] {
///     builder.push_row(row.as_bytes(), |_col, byte| (byte == b'E').then_some(Kind::Exit))?;
/// }
/// assert_eq!(builder.finish()?.get([0, 2]), Some(Kind::Exit));
/// # Ok::<(), outpace::Error>(())
/// ```
#[derive(Debug)]
pub struct GridBuilder {
    grid: Grid,
    symbols: [u8; 3],
    row: usize,
    pub(super) level: Level,
}

impl GridBuilder {
    /// Starts a grid in whose rows the `symbols` mean an open cell, a wall and a source, in that
    /// order. Fails as [`Grid::new`] does, or if two of the symbols are the same.
    pub fn new(rows: usize, cols: usize, symbols: [u8; 3]) -> Result<Self, Error> {
        let found = (0..3).filter(|&i| !symbols[..i].contains(&symbols[i])).count();
        if found < 3 {
            return Err(Error::Count { what: "different symbols", expected: 3, found });
        }
        Ok(Self { grid: Grid::of_walls(rows, cols)?, symbols, row: 0, level: Level::new() })
    }

    /// Adds the next row. `other` gets the column and value of each byte that is none of the three
    /// symbols, from left to right, and says what that cell is.
    ///
    /// Fails if `other` returns `None`, the row has the wrong length, or the grid is full. A row
    /// that fails is not added.
    pub fn push_row(
        &mut self,
        bytes: &[u8],
        mut other: impl FnMut(usize, u8) -> Option<Kind>,
    ) -> Result<(), Error> {
        let (row, rows, cols) = (self.row, self.grid.rows(), self.grid.cols());
        if row == rows {
            return Err(Error::Count { what: "rows", expected: rows, found: rows + 1 });
        }
        if bytes.len() != cols {
            return Err(Error::Count {
                what: "cells in a row",
                expected: cols,
                found: bytes.len(),
            });
        }
        let pushed = if self.grid.layout.turned {
            (0..cols).try_for_each(|col| self.set_one(col, bytes[col], &mut other))
        } else {
            dispatch!(self.level, simd => self.set_many(simd, bytes, &mut other))
        };
        match pushed {
            Ok(()) => self.row += 1,
            Err(_) => (0..cols).try_for_each(|col| self.grid.set([row, col], Kind::Wall))?,
        }
        pushed
    }

    /// The grid. Fails if rows are missing.
    pub fn finish(self) -> Result<Grid, Error> {
        if self.row < self.grid.rows() {
            return Err(Error::Count { what: "rows", expected: self.grid.rows(), found: self.row });
        }
        Ok(self.grid)
    }

    fn set_one(&mut self, col: usize, byte: u8, other: &mut Other<'_>) -> Result<(), Error> {
        let cell = [self.row, col];
        let kind = match self.symbols.iter().position(|&symbol| symbol == byte) {
            Some(known) => [Kind::Open, Kind::Wall, Kind::Source][known],
            None => other(col, byte).ok_or(Error::Symbol { cell, byte })?,
        };
        self.grid.set(cell, kind)
    }

    #[inline(always)]
    fn set_many<S: Simd>(
        &mut self,
        simd: S,
        bytes: &[u8],
        other: &mut Other<'_>,
    ) -> Result<(), Error> {
        let [open, wall, source] = self.symbols;
        let stride = self.grid.layout.stride;
        let (whole, rest) = bytes.as_chunks::<{ 2 * SIDE }>();
        let mut padded = [wall; 2 * SIDE];
        padded[..rest.len()].copy_from_slice(rest);
        let last = (!rest.is_empty()).then_some(&padded);

        let mut word = self.grid.layout.first + self.row;
        for (number, chunk) in whole.iter().chain(last).enumerate() {
            let cells = u8x32::from_slice(simd, chunk);
            let opens = cells.simd_eq(open).to_bitmask() as u32;
            let mut rare = !(opens | cells.simd_eq(wall).to_bitmask() as u32);
            let mut sources = 0;
            if rare != 0 {
                sources = cells.simd_eq(source).to_bitmask() as u32;
                rare &= !sources;
                self.grid.sources[word] = sources as u16;
                self.grid.sources[word + stride] = (sources >> SIDE) as u16;
            }
            self.grid.open[word] = (opens | sources) as u16;
            self.grid.open[word + stride] = ((opens | sources) >> SIDE) as u16;
            while rare != 0 {
                let lane = rare.trailing_zeros() as usize;
                self.set_one(number * 2 * SIDE + lane, chunk[lane], other)?;
                rare &= rare - 1;
            }
            word += 2 * stride;
        }
        Ok(())
    }
}

type Other<'a> = dyn FnMut(usize, u8) -> Option<Kind> + 'a;
