//! Widens a hazard by a clearance.

mod tiles;

use super::{Arrival, Terrain};
use crate::Error;
use crate::memory::zeroed;

/// With discs of more rows than this, tiles are quicker than whole rows.
const MOST_ROWS: usize = 64;

/// Each cell's earliest arrival within `metres`, between the nearest points of the two cells.
pub(super) fn widen(terrain: &Terrain, arrival: &Arrival, metres: f64) -> Result<Arrival, Error> {
    let strips = terrain.strips;
    let mut wide = Arrival::never(strips.rows, strips.cols)?;
    let mut times = zeroed(strips.rows * strips.cols)?;
    arrival.values().enumerate().for_each(|(place, time)| times[place] = time);
    let discs = Discs { terrain, times, metres };

    let wide_times = &mut wide.times[..];
    let write_row = |row: usize, times: &[f32]| {
        strips.runs(row).flatten().zip(times).for_each(|(index, &time)| wide_times[index] = time);
        terrain.monitor.report("applying the clearance", row as f64 / strips.rows as f64)
    };
    if discs.runs(strips.rows / 2).len() > MOST_ROWS {
        tiles::widen(&discs, write_row)?;
    } else {
        widen_by_rows(&discs, write_row)?;
    }
    Ok(wide)
}

/// The arrival, row by row, and the disc around each cell in which the earliest is wanted.
struct Discs<'a> {
    terrain: &'a Terrain,
    times: Vec<f32>,
    metres: f64,
}

/// The part of a disc in one row: this many columns to either side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Run {
    reach: usize,
    row: usize,
}

/// A disc's runs are taken longest first, and what has been gathered is widened as the runs get
/// shorter. So each run costs a few passes over a whole row.
fn widen_by_rows(
    discs: &Discs<'_>,
    mut write_row: impl FnMut(usize, &[f32]) -> Result<(), Error>,
) -> Result<(), Error> {
    let cols = discs.terrain.cols();
    let is_touched: Vec<_> =
        discs.times.chunks(cols).map(|row| row.iter().any(|time| time.is_finite())).collect();
    let mut gathered = vec![0.0; cols];
    let mut scratch = Vec::new();
    for row in 0..discs.terrain.rows() {
        let mut runs = discs.runs(row);
        runs.retain(|run| is_touched[run.row]);
        runs.sort_unstable_by(|one, other| other.cmp(one));
        gathered.fill(f32::INFINITY);
        for (number, run) in runs.iter().enumerate() {
            take_earlier(&mut gathered, &discs.times[run.row * cols..]);
            let next_reach = runs.get(number + 1).map_or(0, |next| next.reach);
            spread_along(&mut gathered, run.reach - next_reach, &mut scratch);
        }
        write_row(row, &gathered)?;
    }
    Ok(())
}

impl Discs<'_> {
    /// The runs of a disc around a cell of this row.
    fn runs(&self, row: usize) -> Vec<Run> {
        let terrain = self.terrain;
        // A cell exactly this far away counts, whatever rounding says.
        let metres = self.metres * (1.0 + 1e-9);
        let mut runs = Vec::new();
        for step in [-1, 1] {
            let (mut other, mut rise) = (row, 0.0);
            while other < terrain.rows() && rise <= metres {
                let reach =
                    (metres * metres - rise * rise).sqrt() / terrain.spacing.between(row, other)[1];
                if other != row || step == 1 {
                    runs.push(Run {
                        reach: (reach as usize).saturating_add(1).min(terrain.cols()),
                        row: other,
                    });
                }
                // Only the rows between two cells part them.
                rise += if other == row { 0.0 } else { terrain.spacing.size(other)[0] };
                other = other.wrapping_add_signed(step);
            }
        }
        runs
    }
}

#[inline]
fn take_earlier(times: &mut [f32], others: &[f32]) {
    for (time, &other) in times.iter_mut().zip(others) {
        *time = if other < *time { other } else { *time };
    }
}

/// Gives each time the earliest within `reach` places, in strides that double.
fn spread_along(times: &mut [f32], reach: usize, scratch: &mut Vec<f32>) {
    let mut done = 0;
    while done < reach {
        let stride = (done + 1).min(reach - done);
        scratch.clear();
        scratch.extend_from_slice(times);
        take_earlier(times, &scratch[stride..]);
        take_earlier(&mut times[stride..], scratch);
        done += stride;
    }
}
