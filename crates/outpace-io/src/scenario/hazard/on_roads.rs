//! Lays a hazard over roads. It keeps its own cells, or for perimeters gets some.

use outpace_base::{Error, Fault};
use outpace_geo::{Crs, Grid, Placement, Window, box_around};
use outpace_model::layers::Ground;
use outpace_model::roads::{Overlay, RoadHazard, RoadMap, SURROUND_METRES};

use super::data::HazardData;
use super::field::Field;
use super::perimeters::Perimeters;
use super::precautions::precautions;
use crate::scenario::keys::HazardKeys;
use crate::scenario::overlay::{share_system, window_around};
use crate::scenario::rasters::memory_limits;
use crate::scenario::read::Reader;

/// For perimeters, in metres.
const USUAL_CELL_SIZE: f64 = 30.0;

pub(in crate::scenario) fn on_roads<'a>(
    reader: &mut Reader<'a>,
    data: HazardData<'a>,
    keys: &HazardKeys,
    map: &RoadMap,
) -> Result<RoadHazard, Error> {
    let precautions = precautions(reader, Some(keys))?;
    let surround = SURROUND_METRES + precautions.clearance;
    let (name, grid, field, if_missed, read_from) = match data {
        HazardData::Gridded(mut data) => {
            let if_missed = share_system(
                reader,
                &data.name,
                &mut data.grid,
                map,
                "set `crs` under [hazard], such as \"EPSG:32613\"",
            )?;
            let whole = Window::whole(data.grid.size);
            let window = if data.sources().is_some() {
                whole.clone()
            } else {
                window_around(map, &data.grid, surround)
            };
            let (grid, field) = data.read(reader, &window)?;
            (data.name, grid, field, Some(if_missed), Some((data.grid, window)))
        }
        HazardData::Perimeters(mut perimeters) => {
            perimeters.crs = perimeters.crs.or(map.surface.crs().cloned());
            let grid = grid_for(reader, &perimeters, keys, map, surround)?;
            let field = Field::Times(perimeters.rasterise(reader, &grid)?);
            (perimeters.name.clone(), grid, field, None, None)
        }
    };
    reader.report("laying the hazard over the roads")?;
    let overlay = Overlay::new(map, &grid);
    if_missed.filter(|_| overlay.metres_inside == 0.0).map_or(Ok(()), Err)?;
    let sizes =
        grid.cell_sizes(&mut reader.cautions).map_err(|error| error.in_file(name.get_ref()))?;
    let ground = Ground::on_grid(grid, sizes.unwrap_or_default())
        .with_monitor(reader.inputs.monitor.clone());
    let hazard = field.into_hazard(reader, &ground, [0; 2], [])?;
    let mut hazard =
        RoadHazard::new(overlay, &ground, hazard, precautions, keys.outside, &mut reader.cautions)?;
    let is_cropped = read_from.as_ref().is_none_or(|(whole, window)| whole.size != window.size());
    hazard.read_from = read_from;
    Ok(if is_cropped { hazard.cropped() } else { hazard })
}

/// Square cells over the roads and `surround` metres more: in the perimeters' own system if that is
/// in metres or feet, and otherwise in UTM.
fn grid_for(
    reader: &Reader<'_>,
    perimeters: &Perimeters<'_>,
    keys: &HazardKeys,
    map: &RoadMap,
    surround: f64,
) -> Result<Grid, Error> {
    let span = keys.cell_size.as_ref().map_or(perimeters.name.span(), |size| size.span());
    let refuse = |error: Error| reader.document.point(span.clone(), error);
    let metres = keys.cell_size.as_ref().map_or(USUAL_CELL_SIZE, |size| *size.get_ref());
    if !(1e-3..=1e5).contains(&metres) {
        return Err(refuse(Error::new(
            Fault::BadSetting,
            "a cell's size must be from a millimetre to 100 km",
            "give it in metres",
        )));
    }
    let crs = match perimeters.crs.clone().filter(|crs| crs.unit().is_some()) {
        None if map.surface.is_earth() => Some(Crs::utm_at(map.points[0])),
        projected => projected,
    };
    let unit = crs.as_ref().and_then(Crs::unit).unwrap_or(1.0);
    let points: Option<Vec<_>> =
        map.points.iter().map(|&point| map.surface.give(point, crs.as_ref())).collect();
    let apart = || {
        refuse(Error::new(
            Fault::BadGeoreference,
            "the roads cannot be put in the perimeters' system",
            "give both a `crs` that outpace knows",
        ))
    };
    let [least, most] = box_around(points.ok_or_else(apart)?);
    let step = metres / unit;
    // Borders are at whole numbers of cells, so that they do not depend on the roads.
    let [left, bottom] = least.map(|part| ((part - surround / unit) / step).floor());
    let [right, top] = most.map(|part| ((part + surround / unit) / step).ceil());
    let mut grid = Grid::new([(top - bottom) as usize, (right - left) as usize]);
    memory_limits()
        .admit(grid.size)
        .map_err(|error| refuse(error.with_cure("give a larger `cell_size` under [hazard]")))?;
    grid.placement = Placement::from_affine([step, 0.0, left * step, 0.0, -step, top * step]);
    grid.crs = crs;
    Ok(grid)
}
