//! Refuses a raster by its header, if it could never be searched.

use outpace::MAX_CELLS;

use crate::Error;

/// The most that a scenario's deadlines take, for each cell, without elevation.
const BYTES_A_CELL: u64 = 22;

/// Returns the number of cells.
pub(super) fn check([rows, cols]: [usize; 2]) -> Result<usize, Error> {
    let (cells, cure) =
        (rows.saturating_mul(cols), "check the file, or crop or coarsen it with gdal_translate");
    if !(1..=MAX_CELLS).contains(&cells) {
        return Err(Error::new(
            format!(
                "it claims {rows} rows of {cols} cells, but must have from 1 to {MAX_CELLS} cells"
            ),
            cure,
        ));
    }
    // Linux grants memory that it does not have, and ends the process later.
    match memory_limit().filter(|&limit| limit < cells as u64 * BYTES_A_CELL) {
        Some(limit) => {
            let [needed, limit] =
                [cells as u64 * BYTES_A_CELL, limit].map(|bytes| bytes / 1_000_000);
            Err(Error::new(
                format!(
                    "its {rows} rows of {cols} cells need about {needed} MB of memory, and there are {limit} MB"
                ),
                cure,
            ))
        }
        None => Ok(cells),
    }
}

/// An empty list with room for these values. The room costs nothing until it is used.
pub(super) fn reserve<T>(len: usize) -> Result<Vec<T>, Error> {
    let mut values = Vec::new();
    let cure = "crop or coarsen it with gdal_translate";
    values
        .try_reserve_exact(len)
        .map_err(|_| Error::new("there is not enough memory to read it", cure))?;
    Ok(values)
}

fn memory_limit() -> Option<u64> {
    let machine = std::fs::read_to_string("/proc/meminfo").ok()?;
    let kilobytes = |key: &str| {
        machine.lines().find_map(|line| {
            line.strip_prefix(key)?.trim().strip_suffix(" kB")?.parse::<u64>().ok()
        })
    };
    let container = std::fs::read_to_string("/sys/fs/cgroup/memory.max")
        .ok()
        .and_then(|text| text.trim().parse().ok());
    Some(
        ((kilobytes("MemTotal:")? + kilobytes("SwapTotal:")?) * 1024)
            .min(container.unwrap_or(u64::MAX)),
    )
}
