//! A clearance on a grid of degrees, where a flat disc would miss cells: across a pole, or across the
//! seam of a grid that goes round the earth.

use outpace::terrain::{Arrival, Monitor};
use outpace_base::Error;
use outpace_geo::Grid;

/// The least and the greatest radius of the earth's curve.
const RADII: [f64; 2] = [6_335_439.0, 6_399_594.0];
/// This many clearances from a pole, a flat disc is right to a thousandth.
const FLAT_ENOUGH: f64 = 10.0;

/// Each cell's earliest arrival within `metres`, or `None` if flat discs will do.
pub(super) fn widen(
    grid: &Grid,
    monitor: &Monitor,
    arrival: &Arrival,
    metres: f64,
) -> Result<Option<Arrival>, Error> {
    let is_in_degrees = grid.crs.as_ref().is_some_and(|crs| crs.unit().is_none());
    let Some(placement) = grid.placement.filter(|_| is_in_degrees && metres > 0.0) else {
        return Ok(None);
    };
    let [rows, cols] = grid.size;
    let latitude = |row: usize| placement.xy([row as f64 + 0.5, 0.0])[1].to_radians();
    let [rise, step] = placement.steps().map(f64::to_radians);
    let polar = latitude(0).abs().max(latitude(rows - 1).abs());
    // Only right beside a pole is the curve known, and anywhere else the least radius reaches furthest.
    let is_at_pole = latitude(0).abs().min(latitude(rows - 1).abs()) > 89_f64.to_radians()
        && (latitude(0) > 0.0) == (latitude(rows - 1) > 0.0);
    let angle = metres / if is_at_pole { 0.9999 * RADII[1] } else { RADII[0] };
    let seam = std::f64::consts::TAU - cols as f64 * step;
    if polar.cos() > FLAT_ENOUGH * angle && seam * polar.cos() > 2.0 * angle {
        return Ok(None);
    }

    let times: Vec<f32> = arrival.values().collect();
    let mut widened = vec![f32::INFINITY; times.len()];
    let (turn, rows_within) = (std::f64::consts::TAU / step, (angle / rise) as usize + 1);
    let haversine = |angle: f64| (angle.min(std::f64::consts::PI) / 2.0).sin().powi(2);
    for (row, times) in times
        .chunks(cols)
        .enumerate()
        .filter(|(_, times)| times.iter().any(|time| time.is_finite()))
    {
        monitor.report("applying the clearance", row as f64 / rows as f64)?;
        let earliest = Earliest::new(times);
        for other in row.saturating_sub(rows_within)
            ..rows.min(row.saturating_add(rows_within).saturating_add(1))
        {
            // Cells are as near as their nearest points, and narrowest at their sides toward the pole.
            let left =
                haversine(angle) - haversine(row.abs_diff(other).saturating_sub(1) as f64 * rise);
            let narrowest = |row| (latitude(row).abs() + rise / 2.0).cos().max(1e-12);
            let reach = 2.0
                * (left / (narrowest(row) * narrowest(other))).clamp(0.0, 1.0).sqrt().asin()
                / step
                + 1.0
                + 1e-6;
            for (col, time) in widened[other * cols..][..cols].iter_mut().enumerate() {
                let middles = [-turn, 0.0, turn].map(|shift| col as f64 + shift);
                *time = middles
                    .map(|middle| earliest.between(middle - reach, middle + reach))
                    .into_iter()
                    .fold(*time, f32::min);
            }
        }
    }
    Ok(Some(Arrival::new(rows, cols, widened)?))
}

/// For each power of two, the earliest of that many times from each place on.
struct Earliest(Vec<Vec<f32>>);

impl Earliest {
    fn new(times: &[f32]) -> Self {
        let mut levels = vec![times.to_vec()];
        for level in 0..times.len().ilog2() as usize {
            let last = &levels[level];
            levels.push(
                last.iter().zip(&last[1 << level..]).map(|(one, other)| one.min(*other)).collect(),
            );
        }
        Self(levels)
    }

    fn between(&self, first: f64, last: f64) -> f32 {
        let places = first.ceil() as usize..self.0[0].len().min((last + 1.0) as usize);
        let Some(level) = places.len().checked_ilog2() else { return f32::INFINITY };
        self.0[level as usize][places.start].min(self.0[level as usize][places.end - (1 << level)])
    }
}
