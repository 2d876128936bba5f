//! Rasters, laid over roads.

use outpace_base::{Error, Fault};
use outpace_geo::{Grid, Window, box_around};
use outpace_model::roads::RoadMap;
use toml::Spanned;

use super::rasters::is_large;
use super::read::Reader;

/// Gives a raster that names no system the roads' own. Returns the error for if it then misses them.
pub(super) fn share_system(
    reader: &Reader<'_>,
    name: &Spanned<String>,
    grid: &mut Grid,
    map: &RoadMap,
    cure: &str,
) -> Result<Error, Error> {
    let refuse = |fault, message: String, cure: &str| {
        reader.document.point(name.span(), Error::new(fault, message, cure))
    };
    if grid.placement.is_none() {
        let message = "this has no coordinates, so it cannot be laid over the roads".to_owned();
        return Err(refuse(Fault::BadGeoreference, message, "give a georeferenced raster"));
    }
    let message = format!(
        "this does not overlap the roads\n  this layer: {grid}\n  the roads:  near {}",
        map.spell(map.points[0])
    );
    let cure = if grid.crs.is_none() {
        format!("it names no coordinate system: {cure}")
    } else {
        "check both files, and their coordinate systems".to_owned()
    };
    let if_missed = refuse(Fault::Misaligned, message, &cure);
    grid.crs = grid.crs.take().or(map.surface.crs().cloned());
    Ok(if_missed)
}

/// The part of a grid to read: all of it, unless it is large and holds all the roads.
pub(super) fn window_around(map: &RoadMap, grid: &Grid, metres: f64) -> Window {
    let whole = Window::whole(grid.size);
    let Some(sizes) = is_large(grid.size).then(|| grid.cell_sizes(&mut Vec::new()).ok()?).flatten()
    else {
        return whole;
    };
    let [least, most] =
        box_around(map.points.iter().map(|&point| map.surface.position(point, grid)));
    if grid.cell_at(least).and(grid.cell_at(most)).is_none() {
        return whole;
    }
    let sizes_at_roads = sizes.get(least[0] as usize..=most[0] as usize).unwrap_or(&sizes);
    let cells =
        metres / sizes_at_roads.as_flattened().iter().copied().fold(f64::INFINITY, f64::min) + 1.0;
    let [rows, cols] = [0, 1].map(|axis| {
        (least[axis] - cells) as usize..grid.size[axis].min((most[axis] + cells + 1.0) as usize)
    });
    Window { rows, cols }
}
