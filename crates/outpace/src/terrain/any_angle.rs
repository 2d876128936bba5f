//! A hazard that spreads in every direction.
//!
//! It makes straight moves from centre to centre, and pays for each cell by its share of the line.
//! Any other direction is a mix of the two moves on either side of it, which is longer than the
//! straight line by at most `1 / cos(half the angle between them)`. Every move is made quicker by
//! that much, so on even ground the hazard is never late, and at most 3% early.
//!
//! ```text
//!  · o · o ·
//!  o o o o o      Sixteen moves are enough for square cells.
//!  · o + o ·      Oblong cells get longer ones between them.
//!  o o o o o
//!  · o · o ·
//! ```

use super::Terrain;
use super::queue::{Entry, NO_BUCKET};
use super::rounding::round_early;
use crate::memory::Buffer;
use crate::prefetch::prefetch;
use crate::{Cell, Error};

/// Rows down, and columns right.
type Way = [isize; 2];

/// The most degrees between neighbouring moves. The cosine of half of it is just over 0.97.
const WIDEST_GAP: f64 = 28.0;
/// No move is longer than this many cells. Cells over four times as long as wide make the hazard earlier still.
const MOST_REACH: isize = 8;
/// It outweighs the rounding of the costs, and of their sums.
const SLACK: f64 = 2e-6;
/// The sixteen moves are these, turned by each quarter.
const QUARTER: [Way; 4] = [[0, 1], [1, 2], [1, 1], [2, 1]];
/// So many cells make their offers before any is taken, and memory is asked for so many cells ahead.
const GROUP: usize = 64;
const LEAD: usize = 6;

const fn turned([down, right]: Way, quarters: usize) -> Way {
    [[down, right], [right, -down], [-down, -right], [-right, down]][quarters]
}

/// A move beyond the sixteen.
struct LongMove {
    way: Way,
    /// Each cell on its line, with its share of that.
    cells: Vec<(Way, f32)>,
    /// The two cells beside each corner that it passes through.
    corners: Vec<[Way; 2]>,
}

impl LongMove {
    fn new(way @ [down, right]: Way) -> Self {
        // The line crosses each border after a whole number of these steps.
        let (rows, cols) = (down.abs(), right.abs());
        let steps = 2 * rows * cols;
        let cell_at = |step: isize| {
            let along = |count: isize| (count * (2 * step + 1) + steps) / (2 * steps);
            [along(rows) * down.signum(), along(cols) * right.signum()]
        };
        let line: Vec<_> = (0..steps).map(cell_at).collect();
        let share = |run: &[Way]| (run[0], run.len() as f32 / steps as f32);
        let cells: Vec<_> = line.chunk_by(PartialEq::eq).map(share).collect();
        let pairs = cells.windows(2).map(|pair| (pair[0].0, pair[1].0));
        let corners = pairs
            .filter(|(from, to)| from[0] != to[0] && from[1] != to[1])
            .map(|(from, to)| [[from[0], to[1]], [to[0], from[1]]]);
        Self { way, corners: corners.collect(), cells }
    }
}

/// The moves that suit a terrain's cells.
struct Star {
    long_moves: Vec<LongMove>,
    reach: usize,
    /// What every length is multiplied by.
    factor: f64,
    /// For each of the spacing's rows: those of the sixteen, and then of the long moves.
    lengths: Vec<Vec<f64>>,
}

impl Star {
    fn new(terrain: &Terrain) -> Self {
        let (spacing, rows) = (&terrain.spacing, terrain.spacing.lengths().len());
        let gap = |pair: &[Way]| {
            let in_row = |row: usize| {
                let [height, width] = spacing.size(row);
                let angle = |[down, right]: Way| (down as f64 * height).atan2(right as f64 * width);
                angle(pair[1]) - angle(pair[0])
            };
            (0..rows).map(in_row).fold(0.0, f64::max)
        };
        // The sum of two neighbours lies between them, and leaves no cell out of reach.
        let (mut fan, mut long_ways) = ([&QUARTER[..], &[[1, 0]]].concat(), Vec::new());
        let mut next = 1;
        while next < fan.len() {
            let between = [0, 1].map(|axis| fan[next - 1][axis] + fan[next][axis]);
            let is_wide = gap(&fan[next - 1..=next]) > WIDEST_GAP.to_radians();
            if is_wide && between.iter().all(|&part| part <= MOST_REACH) {
                fan.insert(next, between);
                long_ways.extend(
                    [[1, 1], [1, -1], [-1, 1], [-1, -1]]
                        .map(|signs: Way| [signs[0] * between[0], signs[1] * between[1]]),
                );
            } else {
                next += 1;
            }
        }
        let factor = (fan.windows(2).map(gap).fold(0.0, f64::max) / 2.0).cos() * (1.0 - SLACK);
        let sixteen = (0..4).flat_map(|quarters| QUARTER.map(|way| turned(way, quarters)));
        let ways = sixteen.chain(long_ways.iter().copied());
        let length = |row: usize, [down, right]: Way| {
            let [height, width] = spacing.between(row, row.saturating_add_signed(down));
            factor * (down as f64 * height).hypot(right as f64 * width)
        };
        Self {
            lengths: (0..rows)
                .map(|row| ways.clone().map(|way| length(row, way)).collect())
                .collect(),
            reach: fan.as_flattened().iter().fold(0, |most, &part| most.max(part as usize)),
            long_moves: long_ways.into_iter().map(LongMove::new).collect(),
            factor,
        }
    }
}

/// The costs and the times, row by row, within a blocked border that no move can leap.
struct Field {
    stride: usize,
    border: usize,
    costs: Buffer<f32>,
    times: Buffer<f64>,
    has_open_corners: bool,
}

/// Times that may be earlier than their cells' own.
struct Offers {
    all: Vec<(f64, usize)>,
    count: usize,
}

impl Offers {
    /// Which offers gain cannot be predicted, so each is stored, and only those that do are counted.
    #[inline(always)]
    fn add(&mut self, time: f64, index: usize, known: f64) {
        self.all[self.count] = (time, index);
        self.count += usize::from(time < known);
    }
}

impl Field {
    fn new(terrain: &Terrain, border: usize) -> Result<Self, Error> {
        let stride = terrain.cols() + border;
        let len = (terrain.rows() + 2 * border) * stride + 2 * border;
        let mut field = Self {
            stride,
            border,
            costs: Buffer::filled(f32::INFINITY, len)?,
            times: Buffer::filled(f64::INFINITY, len)?,
            has_open_corners: terrain.has_open_corners,
        };
        for row in 0..terrain.rows() {
            let mut first = field.index([row, 0]);
            for run in terrain.strips.runs(row) {
                field.costs[first..][..run.len()].copy_from_slice(&terrain.costs[run.clone()]);
                first += run.len();
            }
        }
        Ok(field)
    }

    fn index(&self, [row, col]: Cell) -> usize {
        (row + self.border) * self.stride + col + self.border
    }

    #[inline(always)]
    fn step(&self, index: usize, [down, right]: Way) -> usize {
        index.wrapping_add_signed(down * self.stride as isize + right)
    }

    /// Two blocked cells that touch at a corner are a wall.
    #[inline(always)]
    fn is_shut(&self, beside: [f32; 2]) -> bool {
        !self.has_open_corners & (beside[0] == f32::INFINITY) & (beside[1] == f32::INFINITY)
    }

    #[inline(always)]
    fn offer_sixteen(&self, index: usize, lengths: &[f64], offers: &mut Offers) {
        let starts = [-2, -1, 0, 1, 2].map(|down| self.step(index, [down, -2]));
        let (costs, times) = (&self.costs[..], &self.times[..]);
        let costs = starts.map(|start| &costs[start..start + 5]);
        let times = starts.map(|start| &times[start..start + 5]);
        let (now, lengths) = (times[2][2], &lengths[..16]);
        // Written out for each quarter, so that every place in the square is a constant.
        macro_rules! offer_quarters {
            ($($quarters:literal)*) => {$(
                let place = |way| turned(way, $quarters).map(|part| (part + 2) as usize);
                let cost = |way| costs[place(way)[0]][place(way)[1]];
                let mut offer = |number: usize, cost: f32| {
                    let ([row, col], length) = (place(QUARTER[number]), lengths[4 * $quarters + number]);
                    offers.add(now + f64::from(cost) * length, starts[row] + col, times[row][col]);
                };
                let (right, below) = (cost([0, 1]), cost([1, 0]));
                let diagonal = cost([0, 0]) + cost([1, 1]);
                offer(0, cost([0, 0]) + right);
                offer(1, 0.5 * (diagonal + right + cost([1, 2])));
                offer(2, if self.is_shut([right, below]) { f32::INFINITY } else { diagonal });
                offer(3, 0.5 * (diagonal + below + cost([2, 1])));
            )*};
        }
        offer_quarters!(0 1 2 3);
    }

    fn offer_long(&self, index: usize, long: &LongMove, length: f64, offers: &mut Offers) {
        let (costs, times) = (&self.costs[..], &self.times[..]);
        let cost = |way| costs[self.step(index, way)];
        if !long.corners.iter().any(|beside| self.is_shut(beside.map(cost))) {
            let half: f32 = long.cells.iter().map(|&(way, share)| share * cost(way)).sum();
            let next = self.step(index, long.way);
            offers.add(times[index] + 2.0 * f64::from(half) * length, next, times[next]);
        }
    }

    #[inline(always)]
    fn prefetch_around(&self, index: usize) {
        for down in -2..=2 {
            prefetch(&self.times, self.step(index, [down, -2]));
            prefetch(&self.times, self.step(index, [down, 2]));
            prefetch(&self.costs, self.step(index, [down, 0]));
        }
    }
}

impl Terrain {
    /// Writes the arrival row by row. Each source must be passable, and have a finite time.
    pub(super) fn spread_at_any_angle(
        &self,
        sources: &[(Cell, f64)],
        arrival: &mut [f32],
    ) -> Result<(), Error> {
        let star = Star::new(self);
        let (mut field, mut queue) = (Field::new(self, star.reach)?, self.new_queue(star.factor));
        let mut offers = Offers {
            all: sources.iter().map(|&(cell, at)| (at, field.index(cell))).collect(),
            count: sources.len(),
        };
        offers.all.resize(sources.len() + GROUP * star.lengths[0].len(), (0.0, 0));
        let mut tally = self.monitor.tally("spreading the hazard", self.passable);
        let (mut batch, mut done) = (Vec::<Entry>::new(), 0);
        loop {
            let times = &mut field.times[..];
            for &(time, index) in &offers.all[..std::mem::take(&mut offers.count)] {
                if time < times[index] {
                    times[index] = time;
                    queue.push(time, Entry::new(time, index, 0));
                }
            }
            if done == batch.len() {
                tally.count(done)?;
                if !(queue.open() && queue.take(NO_BUCKET, &mut batch)) {
                    break;
                }
                keep_current(&mut batch, times);
                done = 0;
            }
            let end = batch.len().min(done + GROUP);
            for number in std::mem::replace(&mut done, end)..end {
                batch.get(number + LEAD).inspect(|entry| field.prefetch_around(entry.index()));
                let index = batch[number].index();
                let row =
                    if star.lengths.len() > 1 { index / field.stride - field.border } else { 0 };
                let lengths = &star.lengths[row.min(star.lengths.len() - 1)];
                field.offer_sixteen(index, lengths, &mut offers);
                for (long, &length) in star.long_moves.iter().zip(&lengths[16..]) {
                    field.offer_long(index, long, length, &mut offers);
                }
            }
        }
        for (row, arrival) in arrival.chunks_mut(self.cols()).enumerate() {
            let exact = &field.times[field.index([row, 0])..];
            arrival.iter_mut().zip(exact).for_each(|(time, &exact)| *time = round_early(exact));
        }
        Ok(())
    }
}

/// Drops the entries of cells that have since had an earlier time, without a branch.
fn keep_current(batch: &mut Vec<Entry>, times: &[f64]) {
    let mut kept = 0;
    for number in 0..batch.len() {
        let entry = batch[number];
        batch[kept] = entry;
        kept += usize::from(times[entry.index()] == entry.time);
    }
    batch.truncate(kept);
}
