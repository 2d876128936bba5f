//! The model in seconds, with a plain heap and `f64` throughout.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;

use crate::Cell;

/// A terrain with its hazard and exits. Arrays are row by row.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the names are the model's")]
pub struct Land {
    pub rows: usize,
    pub cols: usize,
    pub speed: Vec<f32>,
    pub arrival: Vec<f32>,
    pub elevation: Option<Vec<f32>>,
    /// Each row's height and width.
    pub sizes: Vec<[f64; 2]>,
    /// `none`, `strict` or `free`.
    pub diagonals: &'static str,
    pub exits: Vec<Cell>,
}

/// A move that can be made.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// Where it ends.
    pub to: Cell,
    /// How long it takes.
    pub time: f64,
    /// The earlier arrival of its side cells, if they count.
    pub side: f64,
}

impl Land {
    /// Any mix of rules, with speeds that are equal, near or a million times apart.
    pub fn random(rng: &mut Rng, rows: usize, cols: usize) -> Self {
        let (range, walls) =
            ([1.0_f32, 10.0, 1e6][rng.usize(..3)], [0.0, 0.1, 0.3][rng.usize(..3)]);
        let mut speed: Vec<_> = (0..rows * cols)
            .map(|_| if rng.f64() < walls { 0.0 } else { range.powf(rng.f32()) })
            .collect();
        let exits: Vec<_> =
            (0..rng.usize(1..4)).map(|_| [rng.usize(..rows), rng.usize(..cols)]).collect();
        exits.iter().for_each(|&[row, col]| speed[row * cols + col] = 1.0);
        let (reached, span) =
            ([0.05, 0.4, 1.0][rng.usize(..3)], [30.0, 500.0, 1e7][rng.usize(..3)]);
        let arrival = (0..rows * cols)
            .map(|_| if rng.f64() < reached { (rng.f32() * span).round() } else { f32::INFINITY })
            .collect();
        let elevation =
            (rng.u8(..3) == 0).then(|| (0..rows * cols).map(|_| rng.f32() * 3.0).collect());
        let (size, change) =
            ([[10.0, 10.0], [4.0, 11.0]][rng.usize(..2)], [0.0, 0.0, 0.3][rng.usize(..3)]);
        let sizes = (0..rows).map(|row| size.map(|size| size + change * row as f64)).collect();
        Self {
            rows,
            cols,
            speed,
            arrival,
            elevation,
            sizes,
            diagonals: ["none", "strict", "free"][rng.usize(..3)],
            exits,
        }
    }

    /// Every cell, in order.
    pub fn places(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols;
        (0..self.rows * cols).map(move |index| [index / cols, index % cols])
    }

    /// A cell's place in the arrays.
    pub fn index(&self, [row, col]: Cell) -> usize {
        row * self.cols + col
    }

    /// A cell's arrival.
    pub fn closes(&self, cell: Cell) -> f64 {
        self.arrival[self.index(cell)].into()
    }

    /// The moves from a cell.
    pub fn steps(&self, from: Cell) -> Vec<Step> {
        let speed = |cell| f64::from(self.speed[self.index(cell)]);
        let near =
            |axis: usize, count: usize| from[axis].saturating_sub(1)..count.min(from[axis] + 2);
        let step = |to: Cell| {
            let [down, across] = [0, 1].map(|axis| {
                from[axis].abs_diff(to[axis]) as f64
                    * (self.sizes[from[0]][axis] + self.sizes[to[0]][axis])
                    / 2.0
            });
            let (length, sides) = (down.hypot(across), [[from[0], to[1]], [to[0], from[1]]]);
            let side = match (down > 0.0 && across > 0.0, self.diagonals) {
                (true, "none") => return None,
                (true, "strict") if sides.iter().any(|&side| speed(side) == 0.0) => return None,
                (true, "strict") => self.closes(sides[0]).min(self.closes(sides[1])),
                _ => f64::INFINITY,
            };
            let rise = self.elevation.as_ref().map_or(0.0, |heights| {
                f64::from(heights[self.index(to)]) - f64::from(heights[self.index(from)])
            });
            let tobler = (-3.5 * ((rise / length + 0.05).abs() - 0.05)).exp();
            let time = length * (1.0 / speed(from) + 1.0 / speed(to)) / 2.0 / tobler;
            (to != from && time.is_finite()).then_some(Step { to, time, side })
        };
        near(0, self.rows)
            .flat_map(|row| near(1, self.cols).map(move |col| [row, col]))
            .filter_map(step)
            .collect()
    }

    /// The earliest time on each cell, for a runner who is on all of `starts` at `depart`.
    pub fn reach(&self, starts: &[Cell], depart: f64) -> Vec<f64> {
        let mut times = vec![f64::INFINITY; self.speed.len()];
        // Times of 0 or more are in the same order as their bits.
        let mut heap: BinaryHeap<_> =
            starts.iter().map(|&start| Reverse((depart.to_bits(), start))).collect();
        while let Some(Reverse((time, cell))) = heap.pop() {
            let time = f64::from_bits(time);
            if time < times[self.index(cell)] && time < self.closes(cell) {
                times[self.index(cell)] = time;
                let steps =
                    self.steps(cell).into_iter().filter(|step| time + step.time / 2.0 < step.side);
                heap.extend(steps.map(|step| Reverse(((time + step.time).to_bits(), step.to))));
            }
        }
        times
    }

    /// When that runner is out, or infinity.
    pub fn escape_time(&self, start: Cell, depart: f64) -> f64 {
        let times = self.reach(&[start], depart);
        self.exits.iter().map(|&exit| times[self.index(exit)]).fold(f64::INFINITY, f64::min)
    }

    /// Each cell's deadline: its equation, applied until nothing changes.
    pub fn deadline(&self) -> Vec<f64> {
        let mut deadline = vec![f64::NEG_INFINITY; self.speed.len()];
        let steps: Vec<_> = self.places().map(|cell| self.steps(cell)).collect();
        loop {
            let before = deadline.clone();
            for (index, cell) in self.places().enumerate() {
                let allows = |step: &Step| {
                    (deadline[self.index(step.to)] - step.time).min(step.side - step.time / 2.0)
                };
                let out = self.exits.contains(&cell).then_some(f64::INFINITY);
                deadline[index] = steps[index]
                    .iter()
                    .map(allows)
                    .chain(out)
                    .fold(f64::NEG_INFINITY, f64::max)
                    .min(self.closes(cell));
            }
            if deadline == before {
                return deadline;
            }
        }
    }

    /// A route's time on foot, and the time before which it must be begun. Panics if it is no route.
    pub fn replay(&self, route: &[Cell]) -> (f64, f64) {
        let (mut walk, mut latest) = (0.0, self.closes(route[0]));
        for pair in route.windows(2) {
            let step = self
                .steps(pair[0])
                .into_iter()
                .find(|step| step.to == pair[1])
                .expect("a legal move");
            latest = latest
                .min(step.side - walk - step.time / 2.0)
                .min(self.closes(step.to) - walk - step.time);
            walk += step.time;
        }
        assert!(self.exits.contains(&route[route.len() - 1]));
        (walk, latest)
    }
}
