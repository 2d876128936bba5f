//! Signs that data is not what its user takes it for, whether it comes from a file or from Python.

use outpace::terrain::Course;

use crate::error::count;

/// Whether a speed in m/s looks like a mark for missing data.
pub fn is_odd_speed(speed: f32) -> bool {
    !speed.is_nan() && !(0.0..=1e4).contains(&speed)
}

/// Whether a height in metres does.
pub fn is_odd_height(height: f32) -> bool {
    height <= -9000.0 || height > 30_000.0
}

/// Whether an arrival in seconds does: it is after a year.
pub fn is_odd_arrival(time: f32) -> bool {
    time.is_finite() && time > 366.0 * 24.0 * 3600.0
}

/// When a hazard's data ends, if it holds any time.
pub fn last_arrival(times: &[f32]) -> Option<f32> {
    // Positive floats are in the order of their bits, which compare in vectors.
    let bits = times.iter().map(|time| if time.is_finite() { time.abs().to_bits() + 1 } else { 0 });
    bits.max()?.checked_sub(1).map(f32::from_bits)
}

/// The warning for one that holds none, after its name.
pub const HOLDS_NO_TIMES: &str = "holds no times at all, so the hazard reaches nothing";

/// The warning for a hazard that is stopped only by the rule for diagonals.
pub const STOPS_AT_A_CORNER: &str = "the hazard stops where its ground is joined only at a corner, and a real one may not. Thicken that ground, or set diagonals = \"free\"";

/// A warning, if more than a tenth of the passable cells are cut off only by that rule.
pub fn thin_roads(course: &Course) -> Result<Option<String>, outpace::Error> {
    let cut_off = course.cells_cut_off_at_corners()?;
    Ok((cut_off * 10 > course.terrain().passable_cells()).then(|| {
        format!(
            "{} with no way out would have one through corners, as when roads are drawn one cell thin. \
             Rasterise them with every touched cell (gdal_rasterize -at), or set diagonals = \"free\"",
            count(cut_off, "cell")
        )
    }))
}
