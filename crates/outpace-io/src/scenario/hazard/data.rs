//! Which form of hazard the keys choose, and its files, opened.

use std::ops::Range;

use outpace_base::Error;
use outpace_geo::{Crs, Grid, Window};
use outpace_model::layers::Times;
use toml::{Spanned, Value};

use super::arrivals::{open_arrival, read_arrival};
use super::clock::{check_origin, given_origin};
use super::field::Field;
use super::perimeters::Perimeters;
use super::runs::{Expected, RunFiles, earliest, list_runs};
use super::snapshots::Snapshots;
use crate::scenario::keys::{HazardKeys, SourceKeys};
use crate::scenario::rasters::{OpenBand, RasterKey};
use crate::scenario::read::Reader;
use crate::scenario::speeds::{role, speeds};

/// The hazard's files, open.
pub(in crate::scenario) enum HazardData<'a> {
    Gridded(Box<Gridded<'a>>),
    /// One for each run.
    Perimeters(Vec<Perimeters<'a>>),
}

/// A hazard with a grid of its own.
pub(in crate::scenario) struct Gridded<'a> {
    /// Of its file, or of the first.
    pub name: Spanned<String>,
    pub grid: Grid,
    meaning: Meaning<'a>,
}

#[expect(clippy::large_enum_variant, reason = "there is one, and it is boxed")]
enum Meaning<'a> {
    Runs(&'a HazardKeys, Vec<RunFiles>),
    Fuel { opened: OpenBand<'a>, speed: &'a Spanned<Value>, sources: &'a [Spanned<SourceKeys>] },
}

impl<'a> HazardData<'a> {
    pub fn open(reader: &mut Reader<'a>, table: &'a Spanned<HazardKeys>) -> Result<Self, Error> {
        let (document, keys) = (reader.document, table.get_ref());
        refuse_strays(reader, keys)?;
        let HazardKeys { arrival, depth, perimeters, sources, file, speed, .. } = keys;
        check_origin(reader, keys)?;
        reader.origin = given_origin(keys);
        let runs = list_runs(reader, keys, Expected::AnyNumber)?;
        let (name, grid, meaning) = match (arrival, depth, perimeters, (sources, file, speed)) {
            (Some(_), None, None, (None, None, None)) => {
                let grid = open_arrival(reader, keys, &runs[0][0])?.file.grid;
                (runs[0][0].clone(), grid, Meaning::Runs(keys, runs))
            }
            (None, Some(_), None, (None, None, None)) => {
                let grid = Snapshots::open(reader, &runs[0], keys)?.0;
                (runs[0][0].clone(), grid, Meaning::Runs(keys, runs))
            }
            (None, None, Some(_), (None, None, None)) => {
                let each = runs.iter().map(|files| Perimeters::read(reader, files, keys));
                return each.collect::<Result<_, _>>().map(Self::Perimeters);
            }
            (None, None, None, (Some(sources), Some(name), Some(speed)))
                if !sources.get_ref().is_empty() && keys.unit.is_none() =>
            {
                let opened = reader.open(RasterKey {
                    unit: keys.speed_unit.as_ref(),
                    ..RasterKey::of_hazard(keys, name, role(speed))
                })?;
                (
                    name.clone(),
                    opened.file.grid.clone(),
                    Meaning::Fuel { opened, speed, sources: sources.get_ref() },
                )
            }
            _ => {
                let cure = "give one of `arrival`, `depth` and `perimeters`, from a simulator. Or give `sources`, `speed` and `file`, even if that is the terrain's: a hazard does not keep to roads";
                return Err(document.fault(
                    table.span(),
                    "the hazard must be either read or spread",
                    cure,
                ));
            }
        };
        Ok(Self::Gridded(Gridded { name, grid, meaning }.into()))
    }

    pub fn crs(&self) -> Option<&Crs> {
        match self {
            Self::Gridded(gridded) => gridded.grid.crs.as_ref(),
            Self::Perimeters(runs) => runs[0].crs.as_ref(),
        }
    }

    pub fn grid(&self) -> Option<&Grid> {
        match self {
            Self::Gridded(gridded) => Some(&gridded.grid),
            Self::Perimeters(_) => None,
        }
    }
}

/// A window of one run of arrivals or of snapshots, which must be on `grid`.
pub(super) fn read_rasters(
    reader: &mut Reader<'_>,
    keys: &HazardKeys,
    files: &[Spanned<String>],
    grid: &Grid,
    window: &Window,
) -> Result<Times<'static>, Error> {
    match keys.depth {
        Some(_) => Snapshots::open(reader, files, keys)?.1.read(reader, grid, window),
        None => read_arrival(reader, keys, &files[0], grid, window),
    }
}

/// Fails at a key that only another form of hazard has.
fn refuse_strays(reader: &Reader<'_>, keys: &HazardKeys) -> Result<(), Error> {
    fn span_of<T>(key: &Option<Spanned<T>>) -> Option<Range<usize>> {
        key.as_ref().map(Spanned::span)
    }
    let (has_depth, has_perimeters) = (keys.depth.is_some(), keys.perimeters.is_some());
    let groups = [
        (
            "`depth`",
            has_depth,
            vec![
                span_of(&keys.threshold),
                span_of(&keys.bed),
                span_of(&keys.times),
                span_of(&keys.interpolate),
            ],
        ),
        (
            "`perimeters`",
            has_perimeters,
            vec![span_of(&keys.time_field), span_of(&keys.layer), span_of(&keys.cell_size)],
        ),
        ("`depth` or `perimeters`", has_depth || has_perimeters, vec![span_of(&keys.step)]),
        ("a simulator's hazard", keys.sources.is_none(), vec![span_of(&keys.complete)]),
        ("a raster", !has_perimeters, vec![span_of(&keys.band)]),
        (
            "a hazard that spreads",
            keys.sources.is_some(),
            vec![span_of(&keys.speed_unit), span_of(&keys.corners), span_of(&keys.diagonals)],
        ),
    ];
    let stray = groups
        .into_iter()
        .filter(|&(_, is_given, _)| !is_given)
        .find_map(|(owner, _, spans)| Some((owner, spans.into_iter().flatten().next()?)));
    stray.map_or(Ok(()), |(owner, span)| {
        Err(reader.document.fault(span, format!("this key is only for {owner}"), "remove it"))
    })
}

impl<'a> Gridded<'a> {
    /// For one that spreads.
    pub fn sources(&self) -> Option<&'a [Spanned<SourceKeys>]> {
        match self.meaning {
            Meaning::Fuel { sources, .. } => Some(sources),
            _ => None,
        }
    }

    /// A window of it, and that window's grid.
    pub(super) fn read(
        &self,
        reader: &mut Reader<'a>,
        window: &Window,
    ) -> Result<(Grid, Field<'a>), Error> {
        let grid = self.grid.window(window);
        let field = match &self.meaning {
            Meaning::Runs(keys, runs) => {
                Field::Times(earliest(reader, keys, runs, |reader, files| {
                    read_rasters(reader, keys, files, &self.grid, window)
                })?)
            }
            Meaning::Fuel { opened, speed, sources } => {
                Field::Fuel(speeds(reader, opened, window, speed)?.1, sources)
            }
        };
        Ok((grid, field))
    }
}
