//! Loading a scenario with `[terrain]`: each layer, read and aligned, goes to the builder.

use outpace::terrain::Diagonals;
use outpace_base::Error;
use outpace_geo::Keep;
use toml::Spanned;

use super::Scenario;
use super::align::Alignment;
use super::hazard::{Source, closing_time, on_terrain, precautions};
use super::keys::{DiagonalsKey, Keys, TerrainKeys};
use super::place::locate_key;
use super::rasters::{RasterKey, Role};
use super::read::Reader;
use super::speeds::{role, speed_factor, speeds};
use super::zones::{Cover, Zones};
use crate::builder::{Builder, Exit};

pub(super) fn load<'a>(
    mut reader: Reader<'a>,
    own: &'a TerrainKeys,
    keys: &'a Keys,
) -> Result<(Scenario, Alignment), Error> {
    let document = reader.document;
    let key = RasterKey::new(&own.file, role(&own.speed), "terrain", own.nodata)
        .choosing(&own.band, &own.variable);
    let terrain =
        reader.open(RasterKey { crs: own.crs.as_ref(), unit: own.speed_unit.as_ref(), ..key })?;
    let mut speeds = speeds(&mut reader, &terrain, &terrain.whole(), &own.speed)?.1;
    let speed_factor = speed_factor(document, keys)?;
    speeds.scale(Some(speed_factor));
    let source = keys.hazard.as_ref().map(|keys| Source::open(&mut reader, keys)).transpose()?;
    let heights = own.elevation.as_ref().map(|name| {
        let key = RasterKey::new(name, Role::Heights, "terrain", own.nodata)
            .choosing(&own.elevation_band, &own.elevation_variable);
        reader.open(RasterKey { unit: own.elevation_unit.as_ref(), ..key })
    });
    let heights = heights.transpose()?;
    let others =
        [source.as_ref().and_then(Source::grid), heights.as_ref().map(|own| &own.file.grid)];
    let alignment = Alignment::to_terrain(&mut reader, own, &terrain.file, others)?;
    let diagonals = match own.diagonals.unwrap_or(DiagonalsKey::Strict) {
        DiagonalsKey::None => Diagonals::None,
        DiagonalsKey::Strict => Diagonals::Strict,
        DiagonalsKey::Free => Diagonals::Free,
    };
    let alignment = Alignment { ground: alignment.ground.with_diagonals(diagonals) };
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

    let zones = Zones { alignment: &alignment, nodata: own.nodata, terrain: builder.terrain() };
    let (mut exits, mut closures, mut protected) = (Vec::new(), Vec::new(), Vec::new());
    for (number, own) in (1..).zip(&keys.exits) {
        exits.extend(zones.exits(&mut reader, number, own)?);
    }
    for own in &keys.closures {
        let cells = zones.cells(&mut reader, own, Cover::Touched, "the closure")?;
        closures.push((cells, closing_time(&mut reader, own.get_ref(), keys)?));
    }
    for own in &keys.protected {
        protected.extend(zones.cells(&mut reader, own, Cover::Centres, "what is protected")?);
    }
    let start = keys
        .start
        .as_ref()
        .map(|start| locate_key(document, start, "the start", &ground.grid, builder.terrain()))
        .transpose()?;

    let hazard_keys = keys.hazard.as_ref().map(Spanned::get_ref);
    let mut precautions = precautions(&mut reader, hazard_keys)?;
    let given = precautions;
    if let Some((source, keys)) = source.zip(hazard_keys) {
        let shelters = exits.iter().filter(|exit| exit.is_shelter()).flat_map(Exit::cells);
        builder.hazard = Some(on_terrain(
            &mut reader,
            source,
            keys,
            (&alignment, builder.terrain()),
            shelters,
            &mut precautions,
        )?);
    }
    (builder.exits, builder.closures, builder.protected) = (exits, closures, protected);
    let credits = keys.credit.iter().cloned().collect();
    let scenario =
        Scenario { precautions: given, credits, speed_factor, ..builder.build(precautions)? };
    let cautions = [reader.cautions, scenario.cautions.clone()].concat();
    Ok((Scenario { start, files: reader.paths, ..scenario }.with_cautions(cautions), alignment))
}
