//! Loading a scenario with `[terrain]`: each layer, read and aligned, goes to the builder.

use outpace_base::Error;
use outpace_geo::Keep;
use outpace_model::Sources;
use outpace_model::terrain::{Builder, Exit, TerrainScenario, locate};
use toml::Spanned;

use super::align::{Alignment, require_cell_size};
use super::hazard::{HazardData, closing_time, on_terrain, precautions};
use super::keys::{Keys, PlaceKeys, TerrainKeys};
use super::rasters::{RasterKey, Role};
use super::read::Reader;
use super::speeds::{role, speed_factor, speeds};
use super::zones::{Cover, Zones};

pub(super) fn load<'a>(
    mut reader: Reader<'a>,
    terrain_keys: &'a TerrainKeys,
    keys: &'a Keys,
) -> Result<TerrainScenario, Error> {
    let document = reader.document;
    let key = RasterKey::new(
        &terrain_keys.file,
        role(&terrain_keys.speed),
        "terrain",
        terrain_keys.nodata,
    )
    .choosing(&terrain_keys.band, &terrain_keys.variable);
    let terrain = reader.open(RasterKey {
        crs: terrain_keys.crs.as_ref(),
        unit: terrain_keys.speed_unit.as_ref(),
        ..key
    })?;
    let mut speeds = speeds(&mut reader, &terrain, &terrain.whole(), &terrain_keys.speed)?.1;
    let speed_factor = speed_factor(document, keys)?;
    speeds.scale(Some(speed_factor));
    let hazard_data =
        keys.hazard.as_ref().map(|keys| HazardData::open(&mut reader, keys)).transpose()?;
    let heights = terrain_keys.elevation.as_ref().map(|name| {
        let key = RasterKey::new(name, Role::Heights, "terrain", terrain_keys.nodata)
            .choosing(&terrain_keys.elevation_band, &terrain_keys.elevation_variable);
        reader.open(RasterKey { unit: terrain_keys.elevation_unit.as_ref(), ..key })
    });
    let heights = heights.transpose()?;
    let others = [
        hazard_data.as_ref().and_then(HazardData::grid),
        heights.as_ref().map(|heights| &heights.file.grid),
    ];
    if keys.hazard.is_some() || keys.closures.iter().any(|table| table.get_ref().at.is_some()) {
        require_cell_size(&reader, terrain_keys, &terrain.file.grid)?;
    }
    let mut alignment = Alignment::to_terrain(&mut reader, terrain_keys, &terrain.file, others)?;
    alignment.ground.diagonals = terrain_keys.diagonals.map(Into::into);
    let ground = &alignment.ground;
    let mut builder = Builder::new(ground.clone(), speeds)?;
    if let Some(heights) = &heights {
        let read = |reader: &mut Reader<'a>, window: &_| reader.heights(heights, window);
        let values = alignment.fit(
            &mut reader,
            heights.key.name,
            &heights.file.grid,
            Keep::Interpolated,
            read,
        )?;
        builder = builder.elevation(heights.layer(values))?;
    }

    let zones =
        Zones { alignment: &alignment, nodata: terrain_keys.nodata, terrain: builder.terrain() };
    let (mut exits, mut closures, mut protected) = (Vec::new(), Vec::new(), Vec::new());
    for (number, table) in (1..).zip(&keys.exits) {
        exits.extend(zones.exits(&mut reader, number, table)?);
    }
    for table in &keys.closures {
        let cells = zones.cells(&mut reader, table, Cover::Touched, "the closure")?;
        closures.push((cells, closing_time(&mut reader, table.get_ref(), keys)?));
    }
    for table in &keys.protected {
        protected.extend(zones.cells(&mut reader, table, Cover::Centres, "what is protected")?);
    }
    let locate_start = |table: &Spanned<PlaceKeys>| {
        let place = table.get_ref().place(document, table.span(), "the start")?;
        locate(place, "the start", &ground.grid, builder.terrain())
            .map_err(|error| document.point(table.span(), error))
    };
    let start = keys.start.as_ref().map(locate_start).transpose()?;

    let hazard_keys = keys.hazard.as_ref().map(Spanned::get_ref);
    let mut precautions = precautions(&mut reader, hazard_keys)?;
    let given = precautions;
    if let Some((hazard_data, keys)) = hazard_data.zip(hazard_keys) {
        let shelters = exits.iter().filter(|exit| exit.is_shelter()).flat_map(Exit::cells);
        builder.hazard = Some(on_terrain(
            &mut reader,
            hazard_data,
            keys,
            (&alignment, builder.terrain()),
            shelters,
            &mut precautions,
        )?);
    }
    (builder.exits, builder.closures, builder.protected) = (exits, closures, protected);
    let credits = keys.credit.iter().cloned().collect();
    let mut scenario = builder.build(precautions)?;
    scenario.start = start;
    let overview = &mut scenario.overview;
    overview.precautions = given;
    overview.sources = Sources { files: reader.paths, credits, speed_factor };
    overview.cautions.splice(..0, reader.cautions);
    Ok(scenario)
}
