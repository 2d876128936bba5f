//! A scenario's hazard, in whichever form it comes: times of arrival, snapshots of a depth, perimeters,
//! or ground to spread over.

pub(super) mod arrivals;
mod clock;
mod on_roads;
mod on_terrain;
mod perimeters;
mod precautions;
mod snapshots;

use outpace::Cell;
use outpace_base::Error;
use outpace_geo::{Crs, Grid, Window};
use toml::{Spanned, Value};

use arrivals::Arrivals;
pub(super) use on_roads::on_roads;
pub(super) use on_terrain::on_terrain;
use perimeters::Perimeters;
pub(super) use precautions::{closing_time, precautions};
use snapshots::Snapshots;

use super::Place;
use super::keys::{HazardKeys, SourceKeys};
use super::place::locate;
use super::rasters::{Opened, RasterKey, Role};
use super::read::Reader;
use super::speeds::{role, speeds};
use crate::builder::{Ground, Hazard, Layer, Times};

/// The hazard's files, open.
pub(super) enum Source<'a> {
    Gridded(Box<Gridded<'a>>),
    Perimeters(Perimeters<'a>),
}

/// A hazard with a grid of its own.
pub(super) struct Gridded<'a> {
    /// Of its file, or of the first.
    pub name: Spanned<String>,
    pub grid: Grid,
    meaning: Meaning<'a>,
}

#[expect(clippy::large_enum_variant, reason = "there is one, and it is boxed")]
enum Meaning<'a> {
    Times(Arrivals<'a>),
    Depths(Snapshots<'a>),
    Fuel { opened: Opened<'a>, speed: &'a Spanned<Value>, sources: &'a [Spanned<SourceKeys>] },
}

/// The hazard's values on some grid.
pub(super) enum Field<'a> {
    Times(Times<'static>),
    Fuel(Layer<'static>, &'a [Spanned<SourceKeys>]),
}

impl<'a> Source<'a> {
    pub fn open(reader: &mut Reader<'a>, table: &'a Spanned<HazardKeys>) -> Result<Self, Error> {
        let (document, keys) = (reader.document, table.get_ref());
        refuse_strays(reader, keys)?;
        let HazardKeys { arrival, depth, perimeters, sources, file, speed, .. } = keys;
        let (name, grid, meaning) = match (arrival, depth, perimeters, (sources, file, speed)) {
            (Some(arrival), None, None, (None, None, None)) => {
                let names = reader
                    .run
                    .map_or_else(|| reader.expand(arrival), |run| Ok(vec![run.clone()]))?;
                let (name, grid, arrivals) = Arrivals::open(reader, names, keys)?;
                (name, grid, Meaning::Times(arrivals))
            }
            (None, Some(depth), None, (None, None, None)) => {
                let (name, grid, snapshots) = Snapshots::open(reader, depth, keys)?;
                (name, grid, Meaning::Depths(snapshots))
            }
            (None, None, Some(name), (None, None, None)) => {
                return Perimeters::read(reader, name, keys).map(Self::Perimeters);
            }
            (None, None, None, (Some(sources), Some(name), Some(speed)))
                if !sources.get_ref().is_empty() && keys.unit.is_none() =>
            {
                let opened = reader.open(RasterKey {
                    unit: keys.speed_unit.as_ref(),
                    ..keys.raster(name, role(speed))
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
            Self::Gridded(own) => own.grid.crs.as_ref(),
            Self::Perimeters(own) => own.crs.as_ref(),
        }
    }

    pub fn grid(&self) -> Option<&Grid> {
        match self {
            Self::Gridded(own) => Some(&own.grid),
            Self::Perimeters(_) => None,
        }
    }
}

impl HazardKeys {
    fn raster<'a>(&'a self, name: &'a Spanned<String>, role: Role) -> RasterKey<'a> {
        RasterKey {
            crs: self.crs.as_ref(),
            ..RasterKey::new(name, role, "hazard", self.nodata).choosing(&self.band, &self.variable)
        }
    }
}

/// Fails at a key that only another form of hazard has.
fn refuse_strays(reader: &Reader<'_>, keys: &HazardKeys) -> Result<(), Error> {
    fn at<T>(key: &Option<Spanned<T>>) -> Option<std::ops::Range<usize>> {
        key.as_ref().map(Spanned::span)
    }
    let (has_depth, has_perimeters) = (keys.depth.is_some(), keys.perimeters.is_some());
    let groups = [
        (
            "`depth`",
            has_depth,
            vec![
                at(&keys.threshold),
                at(&keys.bed),
                at(&keys.step),
                at(&keys.times),
                at(&keys.interpolate),
            ],
        ),
        (
            "`perimeters`",
            has_perimeters,
            vec![at(&keys.time_field), at(&keys.layer), at(&keys.cell_size)],
        ),
        ("`depth` or `perimeters`", has_depth || has_perimeters, vec![at(&keys.origin)]),
        ("a raster", !has_perimeters, vec![at(&keys.band)]),
        ("a hazard that spreads", keys.sources.is_some(), vec![at(&keys.speed_unit)]),
    ];
    let stray = groups
        .into_iter()
        .filter(|group| !group.1)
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
    pub fn read(
        &self,
        reader: &mut Reader<'a>,
        window: &Window,
    ) -> Result<(Grid, Field<'a>), Error> {
        let grid = self.grid.window(window);
        let field = match &self.meaning {
            Meaning::Times(arrivals) => Field::Times(arrivals.read(reader, &self.grid, window)?),
            Meaning::Depths(snapshots) => Field::Times(snapshots.read(reader, &self.grid, window)?),
            Meaning::Fuel { opened, speed, sources } => {
                Field::Fuel(speeds(reader, opened, window, speed)?.1, sources)
            }
        };
        Ok((grid, field))
    }
}

impl Field<'_> {
    fn layer(&mut self) -> &mut Layer<'static> {
        match self {
            Self::Times(Times { layer, .. }) | Self::Fuel(layer, _) => layer,
        }
    }

    /// `first` is the cell of `ground` that the scenario calls `[0, 0]`.
    pub fn into_hazard(
        self,
        reader: &mut Reader<'_>,
        ground: &Ground,
        first: Cell,
        shelters: impl IntoIterator<Item = Cell>,
    ) -> Result<Hazard, Error> {
        let (document, what) = (reader.document, "the hazard's source");
        let moved = |cell: Cell| [0, 1].map(|axis| cell[axis].saturating_add(first[axis]));
        match self {
            Self::Times(times) => Hazard::from_times(ground, times),
            Self::Fuel(speeds, sources) => {
                let find = |source: &Spanned<SourceKeys>, fuel: &_| {
                    let place =
                        match source.get_ref().place_keys().place(document, source.span(), what)? {
                            Place::Cell(cell) => Place::Cell(moved(cell)),
                            other => other,
                        };
                    locate(place, what, &ground.grid, fuel)
                        .map_err(|error| document.point(source.span(), error))
                };
                let starts = sources.iter().map(|source| match &source.get_ref().at {
                    Some(at) => precautions::duration(reader, "at", at, None),
                    None => Ok(0.0),
                });
                let starts = starts.collect::<Result<Vec<_>, _>>()?;
                let find_all = |fuel: &_| {
                    sources
                        .iter()
                        .zip(starts)
                        .map(|(source, at)| Ok((find(source, fuel)?, at)))
                        .collect()
                };
                Hazard::spread(
                    ground,
                    speeds,
                    shelters.into_iter().map(moved),
                    find_all,
                    &mut reader.cautions,
                )
            }
        }
    }
}
