//! Widens a hazard by a clearance.

use super::{Arrival, Terrain};
use crate::Error;
use crate::memory::zeroed;

/// Each cell's earliest arrival within `metres`, centre to centre.
///
/// A disc is a stack of runs, one in each row. They are taken longest first, and what has been
/// gathered is widened as the runs get shorter. So each row costs a few passes over whole rows.
pub(super) fn widen(terrain: &Terrain, arrival: &Arrival, metres: f64) -> Result<Arrival, Error> {
    let frame = terrain.frame;
    let mut wide = Arrival::never(frame.rows, frame.cols)?;
    let mut by_row = zeroed(frame.rows * frame.cols)?;
    arrival.values().enumerate().for_each(|(place, time)| by_row[place] = time);
    let is_touched: Vec<_> =
        by_row.chunks(frame.cols).map(|row| row.iter().any(|time| time.is_finite())).collect();
    let (mut gathered, mut scratch) = (vec![0.0; frame.cols], Vec::new());
    for row in 0..frame.rows {
        terrain.monitor.report("applying the clearance", row as f64 / frame.rows as f64)?;
        let mut runs = runs(terrain, row, metres);
        runs.retain(|&(_, other)| is_touched[other]);
        runs.sort_unstable_by(|one, other| other.cmp(one));
        gathered.fill(f32::INFINITY);
        for (number, &(reach, other)) in runs.iter().enumerate() {
            take_earlier(&mut gathered, &by_row[other * frame.cols..]);
            spread_along(
                &mut gathered,
                reach - runs.get(number + 1).map_or(0, |next| next.0),
                &mut scratch,
            );
        }
        let times = &mut wide.times[..];
        frame.runs(row).flatten().zip(&gathered).for_each(|(index, &time)| times[index] = time);
    }
    Ok(wide)
}

/// For each row that the disc touches, how many columns it reaches to either side, and that row.
fn runs(terrain: &Terrain, row: usize, metres: f64) -> Vec<(usize, usize)> {
    // A cell exactly this far away counts, whatever rounding says.
    let metres = metres * (1.0 + 1e-9);
    let mut runs = Vec::new();
    for step in [-1, 1] {
        let (mut other, mut rise) = (row, 0.0);
        while other < terrain.rows() && rise <= metres {
            let reach =
                (metres * metres - rise * rise).sqrt() / terrain.spacing.between(row, other)[1];
            if other != row || step == 1 {
                runs.push(((reach as usize).min(terrain.cols()), other));
            }
            let next = other.wrapping_add_signed(step);
            (other, rise) = (next, rise + terrain.spacing.between(other, next)[0]);
        }
    }
    runs
}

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
