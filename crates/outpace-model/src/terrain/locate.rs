//! Between places on the earth and cells of the terrain.

use outpace::Cell;
use outpace::terrain::Terrain;
use outpace_base::{Error, Fault};
use outpace_geo::Grid;

use super::nearest::Nearest;
use crate::Place;

/// Fails unless longitudes and latitudes can be used on this grid.
pub(super) fn check_on_earth(grid: &Grid) -> Result<(), Error> {
    let (message, cure) = match &grid.crs {
        _ if grid.lonlat(grid.size.map(|count| count / 2)).is_some() => return Ok(()),
        Some(crs) if grid.placement.is_some() => (
            format!("outpace cannot convert between {crs} and longitude and latitude"),
            "use xy, or export the rasters in a system such as UTM",
        ),
        _ => (
            "the map has no coordinate system, so it has no longitudes and latitudes".to_owned(),
            "give a georeferenced terrain, with crs = \"EPSG:…\" under [terrain] if its file names none",
        ),
    };
    Err(Error::new(Fault::BadGeoreference, message, cure))
}

/// A place as a row and column with fractions. It is NaN if the grid's system cannot hold it.
pub fn position(grid: &Grid, place: Place) -> Result<[f64; 2], Error> {
    match place {
        Place::Cell(cell) => Ok(cell.map(|part| part as f64 + 0.5)),
        Place::Xy(xy) => grid.placement.map(|placement| placement.position(xy)).ok_or_else(|| {
            let cure = "give the place as a cell: its row and column";
            Error::new(Fault::BadGeoreference, "the map has no coordinates", cure)
        }),
        Place::LonLat(lonlat) => match grid.position_of_lonlat(lonlat) {
            Some(position) => Ok(position),
            None => check_on_earth(grid).map(|()| [f64::NAN; 2]),
        },
    }
}

/// The passable cell at a place, which is `what`.
pub fn locate(place: Place, what: &str, grid: &Grid, terrain: &Terrain) -> Result<Cell, Error> {
    let at = position(grid, place)?;
    let fault = match grid.cell_at(at) {
        Some(cell) if terrain.is_passable(cell) => return Ok(cell),
        Some(cell) => format!("is on the blocked cell {cell:?}"),
        None => format!("is off the map of {} rows and {} columns", grid.size[0], grid.size[1]),
    };
    let cure =
        if grid.cell_at(at).is_none() && grid.cell_at(position(grid, place.swapped())?).is_some() {
            format!("its {} seem swapped: {} is on the map", place.parts(), place.swapped())
        } else if let Some((cell, metres)) = Nearest::new(terrain).find(at, f64::INFINITY) {
            let lonlat =
                grid.lonlat(cell).map(|[lon, lat]| format!(" (lonlat = [{lon:.6}, {lat:.6}])"));
            format!(
                "the nearest passable cell is {cell:?}{}, {metres:.1} m away",
                lonlat.unwrap_or_default()
            )
        } else {
            "check its coordinates".to_owned()
        };
    Err(Error::new(Fault::Misplaced, format!("{what}, at {place}, {fault}"), cure))
}
