//! Reads a scenario's rasters, and checks that they line up.

use std::ops::Range;
use std::path::{Path, PathBuf};

use outpace::Cell;
use outpace::terrain::{Monitor, Terrain};
use toml::Spanned;

use super::file::{PlaceKeys, point};
use super::{Map, Place};
use crate::Error;
use crate::raster::{Raster, is_nodata, narrow};

pub(super) struct Loader<'a> {
    pub path: &'a Path,
    pub text: &'a str,
    pub monitor: Monitor,
    pub has_cell_size: bool,
    pub files: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

/// A raster, and its name in the scenario.
pub(super) struct Layer<'a> {
    pub name: &'a Spanned<String>,
    pub raster: Raster,
}

impl Layer<'_> {
    /// Fails at the first value that `is_wrong`, as one that may be an undeclared nodata.
    pub fn check(
        &self,
        is_wrong: impl Fn(f32) -> bool,
        what: &str,
        table: &str,
    ) -> Result<(), Error> {
        let Some(index) = self.raster.values.iter().position(|&value| is_wrong(value)) else {
            return Ok(());
        };
        let (value, cols) = (self.raster.values[index], self.raster.size[1]);
        let value = if value.abs() < 1e9 { value.to_string() } else { format!("{value:e}") };
        let message = format!(
            "cell {:?} holds {value}, which cannot be {what}",
            [index / cols, index % cols]
        );
        Err(Error::new(
            message,
            format!("if that marks missing data, add `nodata = {value}` under [{table}]"),
        )
        .in_file(self.name.get_ref()))
    }
}

impl Loader<'_> {
    pub fn fault(
        &self,
        span: Range<usize>,
        message: impl Into<String>,
        cure: impl Into<String>,
    ) -> Error {
        point(self.text, span, Error::new(message, cure))
    }

    pub fn read<'a>(
        &mut self,
        name: &'a Spanned<String>,
        nodata: Option<f64>,
    ) -> Result<Layer<'a>, Error> {
        self.monitor.report(&format!("reading {}", name.get_ref()), 0.0)?;
        let path = self.beside(name);
        if !path.is_file() {
            let has_backslash = self.text[name.span()].contains('\\');
            let cure = if has_backslash {
                "in a path, write / for \\"
            } else {
                "paths are relative to the scenario's folder"
            };
            return Err(self.fault(
                name.span(),
                format!("there is no file {:?}", path.display().to_string()),
                cure,
            ));
        }
        let mut raster = Raster::read(&path)?;
        if let Some(nodata) = nodata.map(narrow) {
            raster
                .values
                .iter_mut()
                .filter(|value| is_nodata(**value, nodata))
                .for_each(|value| *value = f32::NAN);
        }
        self.warnings
            .extend(raster.notes.drain(..).map(|note| format!("{}: {note}", name.get_ref())));
        self.files.extend(raster.companions.drain(..).chain([path]));
        Ok(Layer { name, raster })
    }

    /// Reads a raster that must have the terrain's cells. `resampling` is the right one for its values.
    pub fn layer<'a>(
        &mut self,
        name: &'a Spanned<String>,
        nodata: Option<f64>,
        map: &Map,
        resampling: &str,
    ) -> Result<Layer<'a>, Error> {
        let layer = self.read(name, nodata)?;
        let Raster { size, placement, crs, .. } = &layer.raster;
        let convert = |xy| {
            crs.as_ref().zip(map.crs.as_ref()).map_or(Some(xy), |(from, to)| from.to_other(to, xy))
        };
        let placements = map.placement.zip(*placement);
        if *size == map.size
            && placements.is_none_or(|(ours, theirs)| ours.matches(&theirs, *size, convert))
        {
            if map.placement.is_some() && placement.is_none() {
                self.warnings.push(format!(
                    "{} has no coordinates, and is taken to cover the terrain cell for cell",
                    name.get_ref()
                ));
            }
            let is_in_metres = |steps: [f64; 2]| {
                steps == [1.0; 2] && crs.as_ref().is_none_or(|crs| crs.unit == Some(1.0))
            };
            if map.placement.is_none()
                && !self.has_cell_size
                && placement.is_some_and(|own| !is_in_metres(own.steps()))
            {
                let message = "this file has a cell size, but the terrain's has none, and would be taken as 1 m";
                return Err(self.fault(
                    name.span(),
                    message,
                    "give `cell_size` under [terrain], or a georeferenced terrain",
                ));
            }
            return Ok(layer);
        }

        let other = Map { size: *size, placement: *placement, crs: crs.clone() };
        let message = format!(
            "{} does not line up with the terrain\n  the terrain: {}\n  this layer:  {}",
            name.get_ref(),
            describe(map),
            describe(&other)
        );
        let cure = match placements {
            Some((ours, _)) if ours.is_upright() => {
                let ([left, bottom, right, top], [rows, cols]) = (ours.extent(map.size), map.size);
                let system = map
                    .crs
                    .as_ref()
                    .filter(|_| crs.is_some())
                    .map(|crs| format!(" -t_srs \"{}\"", crs.name))
                    .unwrap_or_default();
                let line = format!(
                    "gdalwarp{system} -te {left} {bottom} {right} {top} -ts {cols} {rows} -r {resampling} -ot Float32 -dstnodata nan \"{}\" aligned.tif",
                    name.get_ref()
                );
                format!(
                    "put it on the terrain's grid. Ground that it does not cover becomes nodata, which a hazard never reaches: if there is any, crop the terrain instead.\n  {line}"
                )
            }
            Some(_) => {
                "warp both onto one grid that is not rotated, with gdalwarp -te and -ts".to_owned()
            }
            None => "give both the same rows and columns".to_owned(),
        };
        Err(self.fault(name.span(), message, cure))
    }

    pub fn beside(&self, name: &Spanned<String>) -> PathBuf {
        self.path.parent().unwrap_or(Path::new("")).join(name.get_ref())
    }

    pub fn refuse_plan(&self, layer: &Layer<'_>, what: &str) -> Result<(), Error> {
        if layer.raster.is_plan {
            Err(self.fault(
                layer.name.span(),
                format!("this file holds only walls, not {what}"),
                "give a GeoTIFF or an ESRI ASCII grid",
            ))
        } else {
            Ok(())
        }
    }

    pub fn locate(
        &self,
        keys: &PlaceKeys,
        span: Range<usize>,
        what: &str,
        map: &Map,
        terrain: &Terrain,
    ) -> Result<Cell, Error> {
        let place = match (keys.lonlat, keys.xy, keys.cell) {
            (Some(lonlat), None, None) => Place::LonLat(lonlat.0),
            (None, Some(xy), None) => Place::Xy(xy.0),
            (None, None, Some(cell)) => Place::Cell(cell.0),
            _ => {
                return Err(self.fault(
                    span,
                    format!("{what} needs exactly one place"),
                    "give lonlat = [..], xy = [..] or cell = [row, col]",
                ));
            }
        };
        map.locate(place, what, terrain).map_err(|error| point(self.text, span, error))
    }
}

/// Whether a value is the kind that marks missing data.
pub(super) fn is_marker(value: f32) -> bool {
    value <= -9999.0 || value >= 1e30
}

fn describe(map: &Map) -> String {
    let mut words = format!("{} rows by {} columns", map.size[0], map.size[1]);
    if let Some([left, bottom, right, top]) =
        map.placement.map(|placement| placement.extent(map.size))
    {
        words += &format!(", x {left} to {right}, y {bottom} to {top}");
    }
    words + &map.crs.as_ref().map(|crs| format!(", in {}", crs.name)).unwrap_or_default()
}
