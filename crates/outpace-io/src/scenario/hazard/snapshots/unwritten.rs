//! Snapshots that a run never wrote. They hold no data at all, which must not pass for dry ground.

use outpace_base::Error;
use outpace_geo::Window;
use outpace_geo::raster::RasterFile;

/// About how many cells are looked at in one go.
const STRIP: usize = 1 << 22;

/// Whether any value of a band passes a test.
pub(super) fn has_any(
    file: &RasterFile<'_>,
    band: usize,
    test: fn(&f32) -> bool,
) -> Result<bool, Error> {
    let [rows, cols] = file.grid.size;
    let step = (STRIP / cols).max(1);
    for start in (0..rows).step_by(step) {
        if file
            .read(band, &Window { rows: start..rows.min(start + step), cols: 0..cols })?
            .values
            .iter()
            .any(test)
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether each of so many snapshots was written. `has_any` tests the one with a number. A run that writes no
/// data for dry ground has none at all until the water comes, so its first may be empty.
pub(super) fn which_are_written(
    count: usize,
    mut has_any: impl FnMut(usize, fn(&f32) -> bool) -> Result<bool, Error>,
) -> Result<Vec<bool>, Error> {
    let mut are_written: Vec<_> = (0..count)
        .map(|number| has_any(number, |depth| !depth.is_nan()))
        .collect::<Result<_, _>>()?;
    if let Some(first @ 1..) = are_written.iter().position(|&is_written| is_written) {
        are_written[..first].fill(has_any(first, |depth| depth.is_nan())?);
    }
    Ok(are_written)
}
