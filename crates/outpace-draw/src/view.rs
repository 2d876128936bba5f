//! A race at the size that it will be shown.

use outpace::{Cell, Status};
use outpace_base::{Phrase, message};
use outpace_study::CellFacts;

use crate::Race;

/// A block of cells shown as one. It takes the worst of them, so scaling down hides no danger.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub facts: CellFacts,
    open: u32,
    cells: u32,
}

impl Patch {
    const EMPTY: Self = Self { facts: CellFacts::BLOCKED, open: 0, cells: 0 };

    fn add(&mut self, cell: CellFacts) {
        self.facts = self.facts.worst(cell);
        self.open += u32::from(cell.status != Status::Blocked);
        self.cells += 1;
    }

    /// The share of its cells that can be stood on.
    pub fn openness(&self) -> f32 {
        self.open as f32 / self.cells as f32
    }
}

pub(crate) struct View {
    /// The rows and columns of cells in a patch, and of patches in the view.
    pub block: [usize; 2],
    pub size: [usize; 2],
    pub patches: Vec<Patch>,
}

impl View {
    pub fn new(race: &Race, block: [usize; 2]) -> Self {
        let size = [0, 1].map(|axis| race.report.size()[axis].div_ceil(block[axis]));
        let mut view = Self { block, size, patches: vec![Patch::EMPTY; size[0] * size[1]] };
        for cell in race.report.cells() {
            let index = view.index(view.place(cell));
            view.patches[index].add(race.report.facts(cell));
        }
        view
    }

    /// The row and column of a cell's patch.
    pub fn place(&self, [row, col]: Cell) -> Cell {
        [row / self.block[0], col / self.block[1]]
    }

    pub fn index(&self, [row, col]: Cell) -> usize {
        row * self.size[1] + col
    }

    /// A route as the patches that it enters, each with the time of that.
    pub fn trace(&self, route: impl Iterator<Item = (Cell, f64)>) -> Vec<(Cell, f64)> {
        let mut last = None;
        let places = route.map(|(cell, time)| (self.place(cell), time));
        places.filter(|&(place, _)| last.replace(place) != Some(place)).collect()
    }

    /// The latest finite time of one kind, or 0.
    pub fn latest(&self, time: impl Fn(&CellFacts) -> f64) -> f64 {
        self.patches
            .iter()
            .map(|patch| time(&patch.facts))
            .filter(|time| time.is_finite())
            .fold(0.0, f64::max)
    }

    /// Says how much it is scaled down, if at all. `patch` is the word for what shows one.
    pub fn scale_note(&self, patch: Phrase) -> Option<Phrase> {
        let [rows, cols] = self.block;
        (self.block != [1, 1]).then(|| {
            message!(
                "scaled-down",
                "Each {patch} stands for {block} cells, and shows the worst of them.",
                patch,
                block = format!("{rows}×{cols}")
            )
        })
    }
}
