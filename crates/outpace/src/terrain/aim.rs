//! A lower bound on the time from a cell to the nearest exit, which points a search at the exits.

use super::strips::Marks;
use super::{Diagonals, Terrain};
use crate::Cell;

/// The time that the straight way would take at the terrain's best speed. No move lowers it by
/// more than the move's own time.
#[derive(Clone)]
pub(super) struct Aim {
    /// The least and the greatest corner of each. Together they hold every exit.
    boxes: Vec<[Cell; 2]>,
    /// The least time of a move down, and of one across.
    straight: [f64; 2],
    /// What a diagonal move saves on those two.
    saving: f64,
}

impl Aim {
    pub fn new(terrain: &Terrain, exits: &Marks) -> Self {
        let strips = terrain.strips;
        // A box for the exits that are nearest to each side, so that an open edge makes four thin ones.
        let mut boxes = [None::<[Cell; 2]>; 4];
        for cell @ [row, col] in exits.iter().map(|index| strips.cell(index)) {
            let gaps = [row, strips.rows - 1 - row, col, strips.cols - 1 - col];
            let side = (0..4).min_by_key(|&side| gaps[side]).unwrap_or_default();
            let [least, most] = boxes[side].get_or_insert([cell; 2]);
            *least = [least[0].min(row), least[1].min(col)];
            *most = [most[0].max(row), most[1].max(col)];
        }
        let per_metre = 2.0 * f64::from(terrain.least_cost) * terrain.least_slope_factor();
        let [height, width] = terrain.spacing.least_sides();
        let saving = if terrain.diagonals == Diagonals::None {
            0.0
        } else {
            height + width - height.hypot(width)
        };
        Self {
            boxes: boxes.into_iter().flatten().collect(),
            straight: [height * per_metre, width * per_metre],
            saving: saving * per_metre,
        }
    }

    /// With no exit, it is 0.
    #[inline(always)]
    pub fn time_left(&self, cell: Cell) -> f64 {
        self.least(cell, |gaps| self.time_for(gaps))
    }

    /// The least time to an exit as the crow flies, which is never more than `time_left`. It tells
    /// apart the many cells whose `time_left` ties.
    pub fn as_the_crow_flies(&self, cell: Cell) -> f64 {
        self.least(cell, |gaps| {
            let [down, across] = [0, 1].map(|axis| f64::from(gaps[axis]) * self.straight[axis]);
            (down * down + across * across).sqrt()
        })
    }

    /// A guess at the share of a plain search's cells that one would settle if it counted `pull` of the time left.
    pub fn share_of_work(&self, terrain: &Terrain, start: Cell, pull: f64) -> f64 {
        const SAMPLES: usize = 24;
        let size = [terrain.rows(), terrain.cols()];
        let sample = |number: usize| {
            [0, 1].map(|axis| {
                (2 * [number / SAMPLES, number % SAMPLES][axis] + 1) * size[axis] / (2 * SAMPLES)
            })
        };
        let cells = || (0..SAMPLES * SAMPLES).map(sample);
        let costs = || {
            cells()
                .map(|cell| terrain.costs[terrain.strips.index(cell)])
                .filter(|cost| cost.is_finite())
        };
        // Routes favour quick ground, so it is speeds that are averaged.
        let ease = costs().map(|cost| f64::from(terrain.least_cost / cost)).sum::<f64>()
            / costs().count().max(1) as f64;
        let (mut plain, mut aimed) = (1.0, 0.0);
        for cell in cells() {
            let spare = self.time_left(start)
                - self.time_for([0, 1].map(|axis| cell[axis].abs_diff(start[axis]) as u32));
            plain += f64::from(spare >= 0.0);
            aimed += f64::from(spare >= ease * pull * self.time_left(cell));
        }
        aimed / plain
    }

    #[inline(always)]
    fn time_for(&self, [down, across]: [u32; 2]) -> f64 {
        f64::from(down) * self.straight[0] + f64::from(across) * self.straight[1]
            - f64::from(down.min(across)) * self.saving
    }

    /// The least `time` over the rows and columns from a cell to each box.
    #[inline(always)]
    fn least(&self, cell: Cell, time: impl Fn([u32; 2]) -> f64) -> f64 {
        let to_box = |[least, most]: &[Cell; 2]| {
            time([0, 1].map(|axis| {
                (least[axis].saturating_sub(cell[axis]) + cell[axis].saturating_sub(most[axis]))
                    as u32
            }))
        };
        self.boxes
            .iter()
            .map(to_box)
            .reduce(|one, other| if other < one { other } else { one })
            .unwrap_or(0.0)
    }
}
