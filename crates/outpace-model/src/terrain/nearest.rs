//! The passable cell that is nearest to a position.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

use outpace::Cell;
use outpace::terrain::Terrain;

/// The smallest blocks have a side of 2 to the power of this.
const FIRST_LEVEL: u32 = 2;

/// Searches blocks of cells, nearest first, and passes over those that are all blocked. So the work
/// hardly grows with the distance.
pub(super) struct Nearest<'a> {
    terrain: &'a Terrain,
    /// For each level from the first, whether each of its blocks has a passable cell. A block of
    /// level `n` has a side of 2ⁿ cells, and the last level has one block.
    levels: OnceLock<Vec<Vec<bool>>>,
}

impl<'a> Nearest<'a> {
    pub fn new(terrain: &'a Terrain) -> Self {
        Self { terrain, levels: OnceLock::new() }
    }

    /// The cell whose centre is nearest, within `limit` metres, and how far that is. Of equals, it
    /// is the first.
    pub fn find(&self, position: [f64; 2], limit: f64) -> Option<(Cell, f64)> {
        let levels = self.levels.get_or_init(|| self.build_levels());
        let steps = self.terrain.cell_size(position[0] as usize);
        let distance = |level: u32, block: Cell| {
            let [down, across] = [0, 1].map(|axis| {
                let centres = [block[axis] << level, ((block[axis] + 1) << level) - 1]
                    .map(|at| at as f64 + 0.5);
                (position[axis].clamp(centres[0], centres[1]) - position[axis]) * steps[axis]
            });
            (down * down + across * across).sqrt()
        };
        // Distances are in the order of their bits. Among equals, larger blocks are opened first.
        let mut heap =
            BinaryHeap::from([(Reverse(0), FIRST_LEVEL + levels.len() as u32, Reverse([0, 0]))]);
        while let Some((Reverse(metres), level, Reverse(block))) = heap.pop() {
            if level == 0 {
                return Some((block, f64::from_bits(metres)));
            }
            let level = level - 1;
            let [rows, cols] = self.size_at(level);
            for part @ [row, col] in [[0, 0], [0, 1], [1, 0], [1, 1]]
                .map(|[down, right]| [2 * block[0] + down, 2 * block[1] + right])
            {
                let may_be_passable = || match level.checked_sub(FIRST_LEVEL) {
                    Some(stored) => levels[stored as usize][row * cols + col],
                    None => level > 0 || self.terrain.is_passable(part),
                };
                let metres = distance(level, part);
                if row < rows
                    && col < cols
                    && metres <= limit
                    && metres.is_finite()
                    && may_be_passable()
                {
                    heap.push((Reverse(metres.to_bits()), level, Reverse(part)));
                }
            }
        }
        None
    }

    fn size_at(&self, level: u32) -> [usize; 2] {
        [self.terrain.rows(), self.terrain.cols()].map(|cells| cells.div_ceil(1 << level))
    }

    fn build_levels(&self) -> Vec<Vec<bool>> {
        let passable = self.terrain.costs().map(f64::is_finite);
        let mut levels = vec![coarser(passable, self.size_at(0), FIRST_LEVEL)];
        while let Some(last) = levels.last().filter(|last| last.len() > 1) {
            let size = self.size_at(FIRST_LEVEL + levels.len() as u32 - 1);
            levels.push(coarser(last.iter().copied(), size, 1));
        }
        levels
    }
}

/// Whether any is true in each block of 2 to the power of `shift` a side.
fn coarser(
    mut values: impl Iterator<Item = bool>,
    [rows, cols]: [usize; 2],
    shift: u32,
) -> Vec<bool> {
    let width = cols.div_ceil(1 << shift);
    let mut blocks = vec![false; rows.div_ceil(1 << shift) * width];
    for row in 0..rows {
        let blocks = &mut blocks[(row >> shift) * width..];
        values
            .by_ref()
            .take(cols)
            .enumerate()
            .for_each(|(col, value)| blocks[col >> shift] |= value);
    }
    blocks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_the_nearest_of_all() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let (rows, cols) = (rng.usize(1..50), rng.usize(1..50));
            let share = [0.0, 0.003, 0.3][rng.usize(..3)];
            let speeds: Vec<_> = (0..rows * cols).map(|_| f32::from(rng.f64() < share)).collect();
            let terrain =
                Terrain::new(rows, cols, speeds).unwrap().with_cell_size(2.0, 3.0).unwrap();
            let nearest = Nearest::new(&terrain);
            for limit in [5.0, 40.0, f64::INFINITY] {
                let position = [(); 2].map(|()| f64::from(rng.i32(-40..140)) / 2.0);
                let metres = |[row, col]: Cell| {
                    let [down, across] = [
                        2.0 * (row as f64 + 0.5 - position[0]),
                        3.0 * (col as f64 + 0.5 - position[1]),
                    ];
                    (down * down + across * across).sqrt()
                };
                let cells = outpace_geo::Grid::new([rows, cols])
                    .cells()
                    .filter(|&cell| terrain.is_passable(cell));
                let best = cells
                    .map(|cell| (cell, metres(cell)))
                    .min_by(|one, other| one.1.total_cmp(&other.1));
                assert_eq!(nearest.find(position, limit), best.filter(|best| best.1 <= limit));
            }
        }
    }
}
