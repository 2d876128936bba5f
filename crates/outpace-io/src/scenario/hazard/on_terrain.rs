//! Puts a hazard on a terrain's cells.
//!
//! What lies just off the terrain matters too: it may be within the clearance, or spread onto it. So
//! the hazard goes first on a *stage*, which is the terrain's grid with more cells around it.

use std::ops::Range;

use outpace::Cell;
use outpace::terrain::{Arrival, Terrain};
use outpace_base::{Caution, Doubt, Error, count, distance, grouped};
use outpace_geo::raster::Raster;
use outpace_geo::{Keep, Resampler, Window};
use outpace_model::layers::{Ground, Hazard, Outside, Precautions};
use outpace_model::terrain::position;

use super::data::{Gridded, HazardData};
use super::field::Field;
use super::perimeters::rasterise;
use crate::scenario::align::{Alignment, resample, window_for};
use crate::scenario::keys::HazardKeys;
use crate::scenario::rasters::memory_limits;
use crate::scenario::read::Reader;

/// A hazard spreads at least this many cells beyond the terrain and its own sources.
const ROOM_TO_SPREAD: f64 = 1000.0;

struct Stage {
    ground: Ground,
    /// The terrain's part of it.
    terrain: Window,
}

/// If it applies the clearance itself, it sets that to 0.
pub(in crate::scenario) fn on_terrain<'a>(
    reader: &mut Reader<'a>,
    data: HazardData<'a>,
    keys: &HazardKeys,
    (alignment, terrain): (&Alignment, &Terrain),
    shelters: impl IntoIterator<Item = Cell>,
    precautions: &mut Precautions,
) -> Result<Hazard, Error> {
    let ground = &alignment.ground;
    let least_side = ground.cell_sizes.as_flattened().iter().copied().fold(f64::INFINITY, f64::min);
    let margin = precautions.cells_reached(least_side);
    let mut reach = [[-margin; 2], ground.grid.size.map(|count| count as f64 + margin)];
    let data = match data {
        HazardData::Gridded(data) => data,
        HazardData::Perimeters(runs) => {
            if let Some(size) = &keys.cell_size {
                return Err(reader.document.fault(
                    size.span(),
                    "this is only for roads: perimeters take a terrain's own cells",
                    "remove it",
                ));
            }
            // One just off the terrain may touch a cell of it.
            let stage = Stage::new(
                ground,
                [reach[0].map(|part| part - 1.0), reach[1].map(|part| part + 1.0)],
            )?;
            let hazard =
                Hazard::from_times(&stage.ground, rasterise(reader, &runs, &stage.ground.grid)?)?;
            return stage.crop(hazard, &[], precautions);
        }
    };
    let (name, theirs) = (&data.name, &data.grid);
    if alignment.lines_up(reader, name, theirs)? {
        return data
            .read(reader, &Window::whole(theirs.size))?
            .1
            .into_hazard(reader, keys, ground, [0; 2], shelters);
    }

    let extent = Resampler::new(&ground.grid, theirs).map_or(reach, |resampler| resampler.bounds());
    if data.sources().is_some() {
        reach = room_to_spread(reader, &data, ground, margin);
        if (0..2).any(|axis| extent[0][axis] < reach[0][axis] || extent[1][axis] > reach[1][axis]) {
            let message = format!(
                "the hazard spreads only over its part within {} of the terrain and the sources",
                distance(ROOM_TO_SPREAD * least_side)
            );
            reader.doubt(Caution::new(Doubt::Resampled, message, "").in_file(name.get_ref()));
        }
    }
    let stage = Stage::new(
        ground,
        [
            [0, 1].map(|axis| reach[0][axis].max(extent[0][axis])),
            [0, 1].map(|axis| reach[1][axis].min(extent[1][axis])),
        ],
    )?;
    // Whether `outside` is needed depends on the whole edge of the data.
    let is_within =
        Resampler::new(theirs, &ground.grid).is_some_and(|resampler| resampler.window().1);
    let is_part_enough = is_within || keys.outside.is_some() || data.sources().is_some();
    let window = if is_part_enough {
        window_for(theirs, &stage.ground.grid)
    } else {
        Window::whole(theirs.size)
    };
    let (grid, mut field) = data.read(reader, &window)?;

    let mut raster = Raster::new(grid.size, std::mem::take(field.layer().values.to_mut()));
    raster.grid = grid;
    let spreads = matches!(field, Field::Fuel(..));
    let moved = resample(
        reader,
        name,
        &raster,
        &stage.ground.grid,
        if spreads { Keep::Greatest } else { Keep::Least },
    )?;
    field.layer().values = moved.values.into();
    let first = [stage.terrain.rows.start, stage.terrain.cols.start];
    let hazard = field.into_hazard(reader, keys, &stage.ground, first, shelters)?;

    let beyond = stage.within_terrain(&moved.uncovered);
    let passable = beyond
        .iter()
        .enumerate()
        .flat_map(|(row, runs)| runs.iter().cloned().flatten().map(move |col| [row, col]));
    if let cells @ 1.. = passable.filter(|&cell| terrain.is_passable(cell)).count() {
        let back = Resampler::new(&stage.ground.grid, &raster.grid);
        let is_reached = |[row, col]: Cell| match back.as_ref().filter(|_| spreads) {
            Some(back) => stage
                .ground
                .grid
                .cell_at(back.position([row, col].map(|part| part as f64 + 0.5)))
                .and_then(|cell| hazard.arrival.at(cell))
                .is_some_and(f64::is_finite),
            None => hazard.reaches_edge,
        };
        if keys.outside.is_none() && raster.grid.edge().any(is_reached) {
            return Err(Outside::missing(hazard.origin, "some passable cells"));
        }
        let what = format!(
            "{} of the {}",
            grouped(cells),
            count(terrain.passable_cells(), "passable cell")
        );
        reader.cautions.push(Outside::caution(keys.outside, precautions.until, &what));
    }
    stage.crop(hazard, if keys.outside == Some(Outside::Lost) { &beyond } else { &[] }, precautions)
}

/// The least and the greatest position on the terrain's grid that a hazard may spread through.
fn room_to_spread(
    reader: &Reader<'_>,
    data: &Gridded<'_>,
    ground: &Ground,
    margin: f64,
) -> [[f64; 2]; 2] {
    let grid = &ground.grid;
    // A fault in a source is told later.
    let sources = data.sources().into_iter().flatten().filter_map(|table| {
        position(grid, table.get_ref().place_keys().place(reader.document, table.span(), "").ok()?)
            .ok()
    });
    let [least, most] =
        outpace_geo::box_around(sources.chain([[0.0; 2], grid.size.map(|count| count as f64)]));
    [
        least.map(|part| part - margin - ROOM_TO_SPREAD),
        most.map(|part| part + margin + ROOM_TO_SPREAD),
    ]
}

impl Stage {
    /// The terrain, and all between two positions on its grid.
    fn new(terrain: &Ground, [least, most]: [[f64; 2]; 2]) -> Result<Self, Error> {
        let inner = terrain.grid.size;
        let cells = |beyond: f64| (beyond - 1e-3).ceil().clamp(0.0, 1e9) as usize;
        let before = least.map(|part| cells(-part));
        let size =
            [0, 1].map(|axis| before[axis] + inner[axis] + cells(most[axis] - inner[axis] as f64));
        memory_limits().admit(size).map_err(|error| {
            error
                .in_file("the terrain, with the hazard around it")
                .with_cure("use a smaller clearance, or sources nearer to it")
        })?;
        let [rows, cols] = [0, 1].map(|axis| before[axis]..before[axis] + inner[axis]);
        Ok(Self {
            ground: terrain.part(before.map(|count| -(count as isize)), size)?,
            terrain: Window { rows, cols },
        })
    }

    /// Runs of its own cells in each row, as the terrain's.
    fn within_terrain(&self, runs: &[Vec<Range<usize>>]) -> Vec<Vec<Range<usize>>> {
        let Window { rows, cols } = &self.terrain;
        let terrain_col = |col: usize| col.clamp(cols.start, cols.end) - cols.start;
        runs[rows.clone()]
            .iter()
            .map(|runs| {
                runs.iter().map(|run| terrain_col(run.start)..terrain_col(run.end)).collect()
            })
            .collect()
    }

    /// The terrain's part of a hazard, with the runs of cells in `lost` lost from the start.
    fn crop(
        &self,
        hazard: Hazard,
        lost: &[Vec<Range<usize>>],
        precautions: &mut Precautions,
    ) -> Result<Hazard, Error> {
        let size @ [_, cols] = self.ground.grid.size;
        if self.terrain.size() == size && lost.iter().all(Vec::is_empty) {
            return Ok(hazard);
        }
        let all =
            self.ground.cleared(hazard.arrival, std::mem::take(&mut precautions.clearance))?;
        let mut cropped = Vec::new();
        for (row, times) in
            all.chunks(cols).skip(self.terrain.rows.start).take(self.terrain.rows.len()).enumerate()
        {
            let start = cropped.len();
            cropped.extend_from_slice(&times[self.terrain.cols.clone()]);
            lost.get(row)
                .into_iter()
                .flatten()
                .for_each(|run| cropped[start..][run.clone()].fill(0.0));
        }
        let [rows, cols] = self.terrain.size();
        Ok(Hazard { arrival: Arrival::new(rows, cols, cropped)?, ..hazard })
    }
}
