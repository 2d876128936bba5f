//! The deadlines of many cells at once, for those who write or count them all.

use std::ops::Range;

use fearless_simd::dispatch;

use super::Deadline;
use super::label::{allowed_by, way_in};
use super::rounding::round_early;
use crate::Status;

/// What a [`Deadline`] says of the cells of some whole rows. Each list goes row by row.
#[derive(Debug)]
#[non_exhaustive]
pub struct Band {
    /// Each cell's deadline, as in [`Deadline::values`].
    pub values: Vec<f32>,
    /// The [code](Status::code) of each cell's status.
    pub codes: Vec<u8>,
    /// The seconds that each cell's last safe route takes, or NaN if it has none.
    pub walks: Vec<f32>,
}

impl Deadline {
    /// All the rows, from the top, in parts whose [`band`](Self::band) fits a cache.
    pub fn bands(&self) -> impl Iterator<Item = Range<usize>> + Send + use<> {
        let strips = self.course.0.terrain.strips;
        let step = (1_usize << 15).div_ceil(strips.cols);
        (0..strips.rows).step_by(step).map(move |row| row..strips.rows.min(row + step))
    }

    /// The cells of these rows, much more quickly than one by one. Panics if a row is off the grid.
    pub fn band(&self, rows: Range<usize>) -> Band {
        let terrain = &self.course.0.terrain;
        let len = rows.len() * terrain.cols();
        let mut band = Band { values: vec![0.0; len], codes: vec![0; len], walks: vec![0.0; len] };
        dispatch!(terrain.level, _simd => self.fill(rows, &mut band));
        band
    }

    /// It has no branches, and so compiles to vector code.
    #[inline(always)]
    fn fill(&self, rows: Range<usize>, band: &mut Band) {
        let (terrain, mut first) = (&self.course.0.terrain, 0);
        for run in rows.flat_map(|row| terrain.strips.runs(row)) {
            let (labels, walks) = (&self.labels[run.clone()], &self.walks[run.clone()]);
            let (costs, arrival) =
                (&terrain.costs[run.clone()], &self.course.0.arrival.times[run.clone()]);
            let in_band = first..first + run.len();
            first = in_band.end;
            let values = &mut band.values[in_band.clone()];
            for ((value, &label), &arrival) in values.iter_mut().zip(labels).zip(arrival) {
                *value = round_early(allowed_by(label)).min(arrival);
            }
            for ((code, &value), cost) in
                band.codes[in_band.clone()].iter_mut().zip(&*values).zip(costs)
            {
                let steps = u8::from(value > f32::NEG_INFINITY)
                    + u8::from(value > 0.0)
                    + u8::from(value == f32::INFINITY);
                *code = u8::from(cost.is_finite()) * (Status::NoWayOut.code() + steps);
            }
            for ((walk, &label), found) in band.walks[in_band].iter_mut().zip(labels).zip(walks) {
                *walk = if way_in(label) == 0 { f32::NAN } else { found.min(f32::MAX) };
            }
        }
    }
}
