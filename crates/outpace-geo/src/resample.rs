//! Putting one grid's values on another's cells.

use std::ops::Range;

use outpace_base::{Error, reserve};

use crate::raster::Raster;
use crate::{Grid, Point, Window, between, box_around};

/// Cells that overlap by less than this share of the smaller only touch.
const SLACK: f64 = 1e-5;
/// A cell that sticks out of the other grid by less than this share of the smaller is covered.
const OVERHANG: f64 = 0.05;
/// Between two points this many cells apart, a projection is taken to be straight, if that is right
/// to `STRAIGHT` of a cell.
const STRIDE: usize = 128;
const STRAIGHT: f64 = 1e-3;

/// Which value a cell takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// The least of all the cells that overlap it.
    Least,
    /// The greatest of them.
    Greatest,
    /// That at its centre.
    Centre,
    /// That at its centre, interpolated between the old cells around it.
    Interpolated,
}

/// Values on the new grid.
#[derive(Debug)]
pub struct Resampled {
    /// Row by row, with NaN where there is none.
    pub values: Vec<f32>,
    /// For each row, the runs of cells that the old grid does not wholly cover. Only
    /// [`Keep::Least`] and [`Keep::Greatest`] find them.
    pub uncovered: Vec<Vec<Range<usize>>>,
}

/// Where the cells of a new grid lie on an old one.
#[derive(Debug)]
pub struct Resampler<'a> {
    old: &'a Grid,
    new: &'a Grid,
    /// Whether their systems differ enough to matter.
    is_reprojected: bool,
    /// Otherwise, the old position of the new grid's first corner, and the steps for a row and a column.
    steps: [Point; 3],
}

impl<'a> Resampler<'a> {
    /// A grid with no system is taken to share the other's. `None` if one has no placement, or if
    /// there is no way from one system to the other.
    pub fn new(old: &'a Grid, new: &'a Grid) -> Option<Self> {
        let (from, to) = (new.placement?, old.placement?);
        let plain = |position| to.position(from.xy(position));
        let mut this = Self { old, new, is_reprojected: true, steps: [[0.0; 2]; 3] };
        if old.crs.as_ref().zip(new.crs.as_ref()).is_some_and(|(one, other)| {
            !(one.is_same(other) || one.is_understood() && other.is_understood())
        }) {
            return None;
        }
        // Systems such as NAD83's and WGS 84's UTM differ by a fraction of a millimetre.
        let metres = old.crs.as_ref().map_or(1.0, |crs| crs.unit().unwrap_or(111e3));
        let slack = 1e-3 / metres / to.steps()[0].max(to.steps()[1]);
        let [rows, cols] = new.size.map(|count| count as f64);
        let is_plain = [[0.0, 0.0], [0.0, cols], [rows, 0.0], [rows, cols], new.middle()]
            .iter()
            .all(|&position| gap(plain(position), this.position(position)) < slack);
        let change = |end: Point, count: f64| {
            [0, 1].map(|axis| (plain(end)[axis] - plain([0.0; 2])[axis]) / count)
        };
        this.steps = [plain([0.0; 2]), change([rows, 0.0], rows), change([0.0, cols], cols)];
        this.is_reprojected = !is_plain;
        Some(this)
    }

    /// A position on the new grid as one on the old. It is NaN if the old system cannot hold it.
    pub fn position(&self, position @ [row, col]: Point) -> Point {
        let [corner, down, across] = self.steps;
        if !self.is_reprojected {
            return [0, 1].map(|axis| corner[axis] + row * down[axis] + col * across[axis]);
        }
        let xy = self.new.xy(position);
        xy.and_then(|xy| self.old.position_of(xy, self.new.crs.as_ref())).unwrap_or([f64::NAN; 2])
    }

    /// The least and the greatest old position of the new grid, with a little to spare where it
    /// curves. They are infinite if the old system cannot hold all of it.
    pub fn bounds(&self) -> [Point; 2] {
        const STEPS: u8 = 32;
        let along = |axis: usize| {
            (0..=STEPS)
                .map(move |step| self.new.size[axis] as f64 * f64::from(step) / f64::from(STEPS))
        };
        let all: Vec<_> =
            along(0).flat_map(|row| along(1).map(move |col| self.position([row, col]))).collect();
        if all.as_flattened().iter().any(|part| part.is_nan()) {
            return [[f64::NEG_INFINITY; 2], [f64::INFINITY; 2]];
        }
        let [least, most] = box_around(all);
        let spare = if self.is_reprojected { gap(least, most) / f64::from(STEPS) } else { 0.0 };
        [least.map(|part| part - spare), most.map(|part| part + spare)]
    }

    /// Whether the box around the new grid overlaps the old one.
    pub fn may_overlap(&self) -> bool {
        let [least, most] = self.bounds();
        (0..2).all(|axis| most[axis] > SLACK && least[axis] < self.old.size[axis] as f64 - SLACK)
    }

    /// The old cells that are needed, and whether the new grid lies wholly among the old cells.
    pub fn window(&self) -> (Window, bool) {
        let [least, most] = self.bounds();
        let size = self.old.size;
        // Interpolation needs a neighbour.
        let [rows, cols] = [0, 1].map(|axis| {
            ((least[axis] - 1.0) as usize).min(size[axis])
                ..((most[axis] + 2.0) as usize).min(size[axis])
        });
        let is_within = (0..2).all(|axis| least[axis] >= 0.0 && most[axis] <= size[axis] as f64);
        (Window { rows, cols }, is_within)
    }

    /// `raster` is on the old grid. `each_row` hears the share done, and may stop the work.
    pub fn resample(
        &self,
        raster: &Raster,
        keep: Keep,
        each_row: impl Fn(f64) -> Result<(), Error>,
    ) -> Result<Resampled, Error> {
        let [rows, cols] = self.new.size;
        let mut done =
            Resampled { values: reserve(rows * cols)?, uncovered: vec![Vec::new(); rows] };
        let [mut upper, mut lower] = [(); 2].map(|()| vec![[0.0; 2]; cols + 1]);
        let mut lower_error = self.trace([0.0; 2], &mut lower);
        for row in 0..rows {
            each_row(row as f64 / rows as f64)?;
            if let Keep::Centre | Keep::Interpolated = keep {
                self.trace([row as f64 + 0.5, 0.5], &mut upper);
                done.values.extend(upper[..cols].iter().map(|&centre| match keep {
                    Keep::Centre => {
                        self.old.cell_at(centre).map_or(f32::NAN, |[row, col]| {
                            raster.values[row * self.old.size[1] + col]
                        })
                    }
                    _ => raster.interpolate(centre) as f32,
                }));
                continue;
            }
            std::mem::swap(&mut upper, &mut lower);
            let upper_error = std::mem::replace(
                &mut lower_error,
                self.trace([row as f64 + 1.0, 0.0], &mut lower),
            );
            let bow = |col: usize| {
                gap(
                    self.position([row as f64 + 0.5, col as f64]),
                    between(upper[col], lower[col], 0.5),
                )
            };
            let error = [0, cols / 2, cols]
                .map(bow)
                .into_iter()
                .fold(upper_error.max(lower_error), f64::max);
            let strip = Strip { upper: &upper, lower: &lower, error: 2.0 * error, raster };
            let (values, uncovered) = (&mut done.values, &mut done.uncovered[row]);
            match keep {
                Keep::Least => strip.gather(
                    |kept, value| if value < kept || kept.is_nan() { value } else { kept },
                    values,
                    uncovered,
                ),
                _ => strip.gather(
                    |kept, value| if value > kept || kept.is_nan() { value } else { kept },
                    values,
                    uncovered,
                ),
            }
        }
        Ok(done)
    }

    /// Fills `line` with the old positions of points a column apart. Returns how far they, or the
    /// straight lines between them, may be off.
    fn trace(&self, [row, first]: Point, line: &mut [Point]) -> f64 {
        let exact = |col: f64| self.position([row, first + col]);
        let last = line.len() - 1;
        let mut pieces: Vec<_> =
            (0..last).step_by(STRIDE).map(|start| (start, last.min(start + STRIDE))).collect();
        (0..last).step_by(STRIDE).chain([last]).for_each(|col| line[col] = exact(col as f64));
        let mut worst = 0.0_f64;
        while let Some((start, end)) = pieces.pop() {
            let (from, to, width) = (line[start], line[end], (end - start) as f64);
            let error = gap(exact(start as f64 + width / 2.0), between(from, to, 0.5));
            if error <= STRAIGHT * (gap(from, to) / width).min(1.0) || end == start + 1 {
                let step = [0, 1].map(|axis| (to[axis] - from[axis]) / width);
                for (count, point) in (1..).zip(&mut line[start + 1..end]) {
                    *point = [0, 1].map(|axis| from[axis] + f64::from(count) * step[axis]);
                }
                // A cell across the old system's seam spans all of it anyway.
                worst = worst.max(if error < gap(from, to) / 4.0 { error } else { 0.0 });
            } else {
                let middle = start.midpoint(end);
                line[middle] = exact(middle as f64);
                pieces.extend([(start, middle), (middle, end)]);
            }
        }
        worst
    }
}

fn gap(one: Point, other: Point) -> f64 {
    (one[0] - other[0]).abs() + (one[1] - other[1]).abs()
}

/// A row of new cells, by the old positions of their corners.
struct Strip<'a> {
    upper: &'a [Point],
    lower: &'a [Point],
    error: f64,
    raster: &'a Raster,
}

impl Strip<'_> {
    fn gather(
        &self,
        pick: impl Fn(f32, f32) -> f32,
        values: &mut Vec<f32>,
        uncovered: &mut Vec<Range<usize>>,
    ) {
        let size = self.raster.grid.size;
        for (col, (upper, lower)) in self.upper.windows(2).zip(self.lower.windows(2)).enumerate() {
            let corners = [upper[0], upper[1], lower[1], lower[0]];
            let [rows, cols] = [0, 1].map(|axis| span(corners.map(|corner| corner[axis])));
            let smaller = span([rows[1] - rows[0], cols[1] - cols[0], 1.0, 1.0])[0];
            let spare = self.error - SLACK * smaller;
            let cells = |[least, most]: [f64; 2], size: usize| {
                ((least - spare) as i32).clamp(0, size as i32) as usize
                    ..((most + spare + 1.0) as i32).clamp(0, size as i32) as usize
            };
            let is_held = !corners.iter().map(|corner| corner[0]).sum::<f64>().is_nan();
            let overhang = OVERHANG * smaller;
            let is_inside = |[least, most]: [f64; 2], size: usize| {
                least >= -overhang && most <= size as f64 + overhang
            };
            let is_covered = is_held && is_inside(rows, size[0]) && is_inside(cols, size[1]);
            let (old_rows, all_cols) = (cells(rows, size[0]), cells(cols, size[1]));
            // If a cell is upright, or within one row or column, it overlaps all that its box does.
            let is_upright = upper[0][0] == upper[1][0] && upper[0][1] == lower[0][1];
            let is_box = is_upright || (is_covered && old_rows.len().min(all_cols.len()) == 1);
            let mut kept = f32::NAN;
            for row in old_rows.clone().filter(|_| is_held && !all_cols.is_empty()) {
                let band = [row as f64 - self.error, row as f64 + 1.0 + self.error];
                let old_cols = if is_box {
                    all_cols.clone()
                } else {
                    cells(span_within(corners, band), size[1])
                };
                kept = self.raster.values[row * size[1]..]
                    .get(old_cols)
                    .unwrap_or_default()
                    .iter()
                    .copied()
                    .fold(kept, &pick);
            }
            values.push(kept);

            if !is_covered {
                match uncovered.last_mut().filter(|run| run.end == col) {
                    Some(run) => run.end += 1,
                    None => uncovered.push(col..col + 1),
                }
            }
        }
    }
}

/// The least and the greatest.
fn span(numbers: [f64; 4]) -> [f64; 2] {
    numbers.into_iter().fold([numbers[0]; 2], widened)
}

fn widened([least, most]: [f64; 2], number: f64) -> [f64; 2] {
    [if number < least { number } else { least }, if number > most { number } else { most }]
}

/// The span of the columns of a convex shape between two rows.
fn span_within(corners: [Point; 4], [top, bottom]: [f64; 2]) -> [f64; 2] {
    let mut span = [f64::INFINITY, f64::NEG_INFINITY];
    for (from, to) in (0..4).map(|side| (corners[side], corners[(side + 1) % 4])) {
        if (top..=bottom).contains(&from[0]) {
            span = widened(span, from[1]);
        }
        for border in
            [top, bottom].into_iter().filter(|&border| (from[0] < border) != (to[0] < border))
        {
            span =
                widened(span, from[1] + (border - from[0]) / (to[0] - from[0]) * (to[1] - from[1]));
        }
    }
    span
}
