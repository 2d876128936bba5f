use std::sync::Arc;

use outpace::Cell;
use outpace::terrain::Terrain;
use outpace_base::{Error, Fault, Phrase, reserve};

/// A named set of cells on which the runner is out.
#[derive(Clone, Debug)]
pub struct Exit {
    name: Arc<str>,
    is_shelter: bool,
    cols: usize,
    /// A bit for each cell, row by row, from the word `first_word` on.
    words: Vec<u64>,
    first_word: usize,
}

impl Exit {
    /// Fails if a cell is blocked or off the grid.
    pub fn new(
        name: &str,
        cells: impl IntoIterator<Item = Cell>,
        terrain: &Terrain,
    ) -> Result<Self, Error> {
        let cols = terrain.cols();
        let length = (terrain.rows() * cols).div_ceil(64);
        drop(reserve::<u64>(length)?);
        // Untouched zeros cost nothing, so an exit of one cell is quick on any map.
        let mut words = vec![0_u64; length];
        let mut used = length..0;
        for cell @ [row, col] in cells {
            if !terrain.is_passable(cell) {
                let message = Phrase::from("cell ") + cell + " is blocked, or off the grid";
                return Err(Error::new(Fault::Misplaced, message, "pick one that can be stood on"));
            }
            let index = row * cols + col;
            words[index / 64] |= 1 << (index % 64);
            used = used.start.min(index / 64)..used.end.max(index / 64 + 1);
        }
        let first_word = used.start;
        let words = words.get(used).unwrap_or_default().to_vec();
        Ok(Self { name: name.into(), is_shelter: false, cols, words, first_word })
    }

    /// The same cells, which the hazard never enters.
    #[must_use]
    pub fn into_shelter(self) -> Self {
        Self { is_shelter: true, ..self }
    }

    /// Its name.
    pub fn name(&self) -> &Arc<str> {
        &self.name
    }

    /// Whether the hazard never enters it.
    pub fn is_shelter(&self) -> bool {
        self.is_shelter
    }

    /// How many cells it has.
    pub fn cell_count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it has this cell.
    pub fn contains(&self, [row, col]: Cell) -> bool {
        let index = row.saturating_mul(self.cols).saturating_add(col);
        let word = self.words.get((index / 64).wrapping_sub(self.first_word));
        col < self.cols && word.is_some_and(|word| word >> (index % 64) & 1 != 0)
    }

    /// Its cells, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let words = (self.first_word..).zip(&self.words).filter(|(_, word)| **word != 0);
        let indexes = words.flat_map(|(number, word)| {
            (0..64).filter(move |bit| word >> bit & 1 != 0).map(move |bit| 64 * number + bit)
        });
        indexes.map(|index| [index / self.cols, index % self.cols])
    }
}
