//! A terrain's deadlines, cell by cell.

use std::sync::Arc;

use outpace::terrain::{Deadline, Reach};
use outpace::{Cell, Error, Status, in_parallel, threads_for};

use super::scenario::TerrainScenario;
use crate::{Amounts, CellFacts, Cells, Step, WalkedCells};

pub(super) struct TerrainCells {
    pub scenario: Arc<TerrainScenario>,
    pub deadline: Deadline,
    /// All that a runner who finds no way out can reach.
    pub reach: Option<Reach>,
}

impl Cells for TerrainCells {
    fn size(&self) -> [usize; 2] {
        self.scenario.grid().size
    }

    fn facts(&self, cell: Cell) -> CellFacts {
        let (course, known) =
            (self.deadline.course(), self.scenario.known_at(&self.deadline, cell));
        CellFacts {
            status: if known.seconds.is_nan() { Status::Blocked } else { known.status() },
            arrival: course.arrival().at(cell).unwrap_or(f64::INFINITY),
            deadline: known.seconds.max(f64::NEG_INFINITY),
            reached: self.reach.as_ref().and_then(|reach| reach.at(cell)).unwrap_or(f64::INFINITY),
            is_exit: course.is_exit(cell),
        }
    }

    fn steps(&self) -> Result<Box<dyn Fn(Cell) -> Step + '_>, Error> {
        let deadline = &self.deadline;
        Ok(Box::new(|cell| Step { next: deadline.next(cell), own_pinch: deadline.own_pinch(cell) }))
    }
}

impl WalkedCells for TerrainCells {
    fn walk(&self, cell: Cell) -> Option<f64> {
        self.deadline.walk(cell)
    }

    fn exit_name(&self, cell: Cell) -> Option<&str> {
        self.scenario.exit_name(cell).map(|name| &**name)
    }

    fn cell_width(&self, row: usize) -> f64 {
        self.deadline.course().terrain().cell_size(row)[1]
    }
}

/// How many cells have each status.
pub(super) fn count(scenario: &TerrainScenario, deadline: &Deadline) -> Amounts {
    let count_band = |rows| {
        let band = scenario.band(deadline, rows);
        let count =
            |status: &Status| band.codes.iter().map(|&code| u32::from(code == status.code())).sum();
        // Positive floats are in the order of their bits, which compare in vectors.
        let real = || {
            let cells = band.values.iter().zip(&band.codes);
            cells.map(
                |(time, &code)| if code == Status::Deadline.code() { time.to_bits() } else { 0 },
            )
        };
        let earliest =
            real().fold(u32::MAX, |least, bits| least.min(bits.wrapping_sub(1))).wrapping_add(1);
        let range = [earliest, real().fold(0, u32::max)].map(|bits| f32::from_bits(bits).into());
        (Status::ALL.iter().map(count).collect::<Vec<u32>>(), range)
    };
    let (terrain, mut amounts) = (deadline.course().terrain(), Amounts::default());
    let threads = threads_for(terrain.rows() * terrain.cols());
    for (counts, range) in in_parallel(threads, deadline.bands(), count_band) {
        for (&status, count) in Status::ALL.iter().zip(counts) {
            amounts.add(status, count.into(), range);
        }
    }
    amounts
}
