//! Lays a hazard over roads. It keeps its own cells, or for perimeters gets some.

use outpace_base::{Error, Fault};
use outpace_geo::{Crs, Grid, Placement, Point, Window, box_around};
use outpace_model::layers::{Ground, Outside, Run};
use outpace_model::roads::{Overlay, RoadHazard, RoadMap, RoadScenario, SURROUND_METRES};
use toml::Spanned;

use super::data::{HazardData, read_rasters};
use super::field::Field;
use super::perimeters::{Perimeters, rasterise};
use super::precautions::precautions;
use crate::scenario::keys::HazardKeys;
use crate::scenario::overlay::{share_system, window_around};
use crate::scenario::rasters::memory_limits;
use crate::scenario::read::Reader;

/// For perimeters, in metres.
const USUAL_CELL_SIZE: f64 = 30.0;

/// Where the roads would need more cells than this, only the perimeters get them, if they need fewer.
const MOST_CELLS_OVER_ROADS: f64 = (1 << 24) as f64;
const MOST_CELLS: f64 = (1 << 27) as f64;

/// What the cells of perimeters lie over.
#[derive(Clone, Copy, PartialEq)]
enum Cover {
    Roads,
    Perimeters,
}

pub(in crate::scenario) fn on_roads<'a>(
    reader: &mut Reader<'a>,
    data: HazardData<'a>,
    keys: &HazardKeys,
    map: &RoadMap,
) -> Result<RoadHazard, Error> {
    let precautions = precautions(reader, Some(keys))?;
    let surround = SURROUND_METRES + precautions.clearance;
    let mut cover = Cover::Roads;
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
        HazardData::Perimeters(mut runs) => {
            runs.iter_mut().for_each(|run| run.crs = run.crs.take().or(map.surface.crs().cloned()));
            let grid;
            (grid, cover) = grid_for(reader, &runs, keys, map, surround)?;
            let field = Field::Times(rasterise(reader, &runs, &grid)?);
            (runs[0].name.clone(), grid, field, None, None)
        }
    };
    reader.report("laying the hazard over the roads")?;
    let overlay = Overlay::new(map, &grid);
    if_missed.filter(|_| overlay.metres_inside == 0.0).map_or(Ok(()), Err)?;
    let sizes =
        grid.cell_sizes(&mut reader.cautions).map_err(|error| error.in_file(name.get_ref()))?;
    let ground = Ground::on_grid(grid, sizes.unwrap_or_default())
        .with_monitor(reader.inputs.monitor.clone());
    let hazard = field.into_hazard(reader, keys, &ground, [0; 2], [])?;
    if cover == Cover::Perimeters {
        let hazard = RoadHazard::new(
            overlay,
            &ground,
            hazard,
            precautions,
            Some(Outside::Safe),
            &mut reader.cautions,
        )?;
        return Ok(hazard.whole(&mut reader.cautions));
    }
    let mut hazard =
        RoadHazard::new(overlay, &ground, hazard, precautions, keys.outside, &mut reader.cautions)?;
    let is_cropped = read_from.as_ref().is_none_or(|(whole, window)| whole.size != window.size());
    hazard.read_from = read_from;
    Ok(if is_cropped { hazard.cropped() } else { hazard })
}

/// Another run, on the cells that a scenario's hazard has.
pub(in crate::scenario) fn run_on_roads(
    reader: &mut Reader<'_>,
    keys: &HazardKeys,
    files: &[Spanned<String>],
    scenario: &RoadScenario,
) -> Result<Run, Error> {
    let hazard = scenario.hazard().expect("it has runs");
    hazard.run(match &hazard.read_from {
        Some((grid, window)) => read_rasters(reader, keys, files, grid, window)?,
        None => {
            let mut run = Perimeters::read(reader, files, keys)?;
            run.crs = run.crs.or(scenario.surface().crs().cloned());
            rasterise(reader, &[run], &hazard.grid)?
        }
    })
}

/// Square cells over the roads and `surround` metres more: in the perimeters' own system if that is
/// in metres or feet, and otherwise in UTM.
fn grid_for(
    reader: &Reader<'_>,
    runs: &[Perimeters<'_>],
    keys: &HazardKeys,
    map: &RoadMap,
    surround: f64,
) -> Result<(Grid, Cover), Error> {
    let perimeters = &runs[0];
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
    let step = metres / unit;
    // Borders are at whole numbers of cells, so that they do not depend on the roads.
    let in_cells = |[least, most]: [Point; 2]| {
        let around = surround / unit + step;
        [
            least.map(|part| ((part - around) / step).floor()),
            most.map(|part| ((part + around) / step).ceil()),
        ]
    };
    let count = |[least, most]: [Point; 2]| (most[0] - least[0]) * (most[1] - least[1]);
    let of_roads = box_around(points.ok_or_else(apart)?);
    let (mut bounds, mut cover) = (in_cells(of_roads), Cover::Roads);
    // Other runs may go where this one does not.
    if count(bounds) > MOST_CELLS_OVER_ROADS
        && runs.len() == 1
        && reader.run.is_none()
        && let Some(smaller) =
            perimeters.bounds_near(of_roads, crs.as_ref(), surround / unit).map(in_cells)
        && count(smaller) < count(bounds)
    {
        (bounds, cover) = (smaller, Cover::Perimeters);
    }
    let larger_cells = "give a larger `cell_size` under [hazard]";
    if count(bounds) > MOST_CELLS {
        let message = format!(
            "the perimeters would take {:.0} cells of {metres} m, and the limit is 2²⁷",
            count(bounds)
        );
        return Err(refuse(Error::new(Fault::TooLarge, message, larger_cells)));
    }
    let [[left, bottom], [right, top]] = bounds;
    let mut grid = Grid::new([(top - bottom) as usize, (right - left) as usize]);
    memory_limits().admit(grid.size).map_err(|error| refuse(error.with_cure(larger_cells)))?;
    grid.placement = Placement::from_affine([step, 0.0, left * step, 0.0, -step, top * step]);
    grid.crs = crs;
    Ok((grid, cover))
}
