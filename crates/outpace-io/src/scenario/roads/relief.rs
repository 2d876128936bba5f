//! The elevation under `[roads]`.

use outpace_base::{Error, distance};
use outpace_model::Mode;
use outpace_model::roads::{Relief, RoadMap, SURROUND_METRES};

use crate::scenario::overlay::{share_system, window_around};
use crate::scenario::rasters::OpenBand;
use crate::scenario::read::Reader;

/// The heights around the roads. Fails if no road has any, or one that is walked lacks them.
pub(super) fn read(
    reader: &mut Reader<'_>,
    mut heights: OpenBand<'_>,
    map: &RoadMap,
    mode: Mode,
) -> Result<Relief, Error> {
    let name = heights.key.name;
    let if_missed = share_system(
        reader,
        name,
        &mut heights.file.grid,
        map,
        "give it one, in a .prj or an .aux.xml",
    )?;
    let raster =
        reader.heights(&heights, &window_around(map, &heights.file.grid, SURROUND_METRES))?;
    let relief = Some(Relief::new(map, raster, mode))
        .filter(|relief| relief.covers_some_of(map))
        .ok_or(if_missed)?;
    let unknown = relief.metres_unknown(map);
    if unknown > 0.0 {
        let message =
            format!("this has no heights for {} of road, which may be steep", distance(unknown));
        let cure = "give heights that cover all the roads, with no gaps, or clip the roads to them";
        return Err(reader.document.fault(name.span(), message, cure));
    }
    Ok(relief)
}
