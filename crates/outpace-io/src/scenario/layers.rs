//! Reads a scenario's rasters, checks that they line up, and makes the terrain.

use std::ops::Range;
use std::path::{Path, PathBuf};

use outpace::Cell;
use outpace::terrain::{Diagonals, Monitor, Terrain};
use toml::{Spanned, Value};

use super::file::{DiagonalsKey, File, PlaceKeys, TerrainKeys, point};
use super::{Map, Place};
use crate::Error;
use crate::geo::Crs;
use crate::raster::{Raster, is_nodata, narrow};

pub(super) struct Loader<'a> {
    pub path: &'a Path,
    pub text: &'a str,
    pub monitor: Monitor,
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

    fn read<'a>(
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
                    "put it on the terrain's grid. Cells that it does not cover become nodata:\n  {line}"
                )
            }
            Some(_) => {
                "warp both onto one grid that is not rotated, with gdalwarp -te and -ts".to_owned()
            }
            None => "give both the same rows and columns".to_owned(),
        };
        Err(self.fault(name.span(), message, cure))
    }

    pub fn terrain(&mut self, file: &File) -> Result<(Terrain, Map), Error> {
        let keys = &file.terrain;
        let layer = self.read(&keys.file, keys.nodata)?;
        let mut map = Map {
            size: layer.raster.size,
            placement: layer.raster.placement,
            crs: self.crs(keys, &layer.raster)?,
        };
        if map.crs.is_none() && map.placement.is_some() && !layer.raster.is_plan {
            map.crs = self.crs_of_other_layers(file);
        }
        let sizes = self.cell_sizes(keys, &map, layer.raster.is_plan)?;
        let diagonals = match keys.diagonals.unwrap_or(DiagonalsKey::Strict) {
            DiagonalsKey::None => Diagonals::None,
            DiagonalsKey::Strict => Diagonals::Strict,
            DiagonalsKey::Free => Diagonals::Free,
        };
        let speeds = self.speeds(layer, &keys.speed, "terrain")?;
        let mut terrain = Terrain::new(map.size[0], map.size[1], speeds)?
            .with_diagonals(diagonals)
            .with_monitor(self.monitor.clone());
        terrain = match sizes[..] {
            [[height, width]] => terrain.with_cell_size(height, width)?,
            _ => terrain.with_row_sizes(sizes)?,
        };
        if let Some(name) = &keys.elevation {
            let heights = self.heights(name, keys, &map)?;
            let unknown = |error: outpace::Error| {
                Error::new(
                    error.to_string(),
                    "fill the gaps with gdal_fillnodata, or block those cells",
                )
                .in_file(name.get_ref())
            };
            terrain = terrain.with_elevation(heights).map_err(unknown)?;
        }
        Ok((terrain, map))
    }

    fn crs(&mut self, keys: &TerrainKeys, raster: &Raster) -> Result<Option<Crs>, Error> {
        let unknown = |name: &Spanned<String>| {
            self.fault(
                name.span(),
                "this is no coordinate system that outpace knows",
                "give an EPSG code, such as \"EPSG:32613\"",
            )
        };
        let given = keys
            .crs
            .as_ref()
            .map(|name| Crs::from_name(name.get_ref()).ok_or_else(|| unknown(name)))
            .transpose()?;
        let own = raster.crs.clone().filter(|own| own.is_understood() || given.is_none());
        if let (Some(given), Some(own), Some(placement), Some(name)) =
            (&given, &own, raster.placement, &keys.crs)
        {
            if !placement.matches(&placement, raster.size, |xy| own.to_other(given, xy)) {
                return Err(self.fault(
                    name.span(),
                    format!("the terrain's file says that it is in {}", own.name),
                    "remove `crs`, or mend the file",
                ));
            }
        } else if let Some(name) = keys.crs.as_ref().filter(|_| raster.placement.is_none()) {
            return Err(self.fault(
                name.span(),
                "the terrain's file has no coordinates for this to apply to",
                "remove `crs`, and give `cell_size`",
            ));
        }
        let crs = given.or(own);
        if let Some(crs) = crs.as_ref().filter(|crs| crs.is_adrift) {
            self.warnings.push(format!("the datum of {} is not tied to WGS 84: longitudes and latitudes may be off by hundreds of metres", crs.name));
        }
        Ok(crs)
    }

    /// Layers that line up share a system, so a terrain with none takes another layer's.
    fn crs_of_other_layers(&self, file: &File) -> Option<Crs> {
        let hazard = file
            .hazard
            .iter()
            .flat_map(|hazard| [&hazard.get_ref().arrival, &hazard.get_ref().file]);
        hazard
            .chain([&file.terrain.elevation])
            .flatten()
            .find_map(|name| Raster::read_crs(&self.beside(name)))
    }

    fn beside(&self, name: &Spanned<String>) -> PathBuf {
        self.path.parent().unwrap_or(Path::new("")).join(name.get_ref())
    }

    fn cell_sizes(
        &mut self,
        keys: &TerrainKeys,
        map: &Map,
        is_plan: bool,
    ) -> Result<Vec<[f64; 2]>, Error> {
        let given = keys.cell_size.as_ref();
        if let Some(size) = given.filter(|size| !(1e-9..=1e9).contains(size.get_ref())) {
            return Err(self.fault(
                size.span(),
                "a cell's size must be above 0",
                "give it in metres",
            ));
        }
        let Some(placement) = map.placement else {
            return Ok(vec![[given.map_or(1.0, |size| *size.get_ref()); 2]]);
        };
        let sizes = placement
            .cell_sizes(map.crs.as_ref(), map.size, &mut self.warnings)
            .map_err(|error| error.in_file(keys.file.get_ref()))?;
        let ([height, width], [left, bottom, right, top]) = (sizes[0], placement.extent(map.size));
        if let Some(size) = given.filter(|size| {
            [height, width].iter().any(|own| (own / size.get_ref() - 1.0).abs() > 1e-3)
        }) {
            return Err(self.fault(
                size.span(),
                format!("the terrain's file says that its cells are {width} by {height} m"),
                "remove `cell_size`. If the file is not in metres, give its `crs`",
            ));
        }
        let may_be_degrees =
            width < 0.05 && left >= -180.1 && right <= 360.1 && bottom >= -90.1 && top <= 90.1;
        if may_be_degrees && map.crs.is_none() && given.is_none() && !is_plan {
            let cure = format!(
                "under [terrain], add crs = \"EPSG:4326\" for degrees, or cell_size = {width} for metres"
            );
            return Err(self.fault(keys.file.span(), format!("this file names no coordinate system, and its cells of {width} look like degrees"), cure));
        }
        Ok(sizes)
    }

    /// Each cell's speed, by the rule that `speed` gives under `table`.
    pub fn speeds(
        &self,
        layer: Layer<'_>,
        speed: &Spanned<Value>,
        table: &str,
    ) -> Result<Vec<f32>, Error> {
        let cure = "give m/s as one number, as a table by cell value such as { 1 = 1.2, 2 = 0.6 }, or as \"values\"";
        let wrong = || self.fault(speed.span(), "this is not a speed", cure);
        let number = |value: &Value| {
            value
                .as_float()
                .or(value.as_integer().map(|whole| whole as f64))
                .filter(|speed| (0.0..=1e9).contains(speed))
                .map(narrow)
                .ok_or_else(wrong)
        };
        let convert: Box<dyn Fn(f32) -> f32> = match speed.get_ref() {
            Value::String(word) if word == "values" => {
                layer.check(|value| value < 0.0 || value > 1e4, "a speed in m/s", table)?;
                Box::new(|value| value)
            }
            Value::Table(classes) => {
                let class = |(key, speed): (&String, _)| {
                    Ok((key.parse::<f32>().map_err(|_| wrong())?, number(speed)?))
                };
                let classes = classes.iter().map(class).collect::<Result<Vec<_>, Error>>()?;
                Box::new(move |value| {
                    classes.iter().find(|class| class.0 == value).map_or(0.0, |class| class.1)
                })
            }
            other => {
                layer.check(is_marker, "passable ground", table)?;
                let speed = number(other)?;
                Box::new(move |value| if value == 0.0 || value.is_nan() { 0.0 } else { speed })
            }
        };
        let mut speeds = layer.raster.values;
        speeds.iter_mut().for_each(|value| *value = convert(*value));
        if !speeds.iter().any(|&speed| speed > 0.0) {
            return Err(self.fault(
                speed.span(),
                format!("this blocks every cell of {}", layer.name.get_ref()),
                "check it against the file's values",
            ));
        }
        Ok(speeds)
    }

    fn heights(
        &mut self,
        name: &Spanned<String>,
        keys: &TerrainKeys,
        map: &Map,
    ) -> Result<Vec<f32>, Error> {
        let layer = self.layer(name, keys.nodata, map, "bilinear")?;
        self.refuse_plan(&layer, "heights")?;
        layer.check(|height| height <= -9000.0 || height > 30_000.0, "an elevation", "terrain")?;
        let Raster { mut values, height_unit, .. } = layer.raster;
        match height_unit {
            Some(metres) => values.iter_mut().for_each(|height| *height *= metres as f32),
            None if map.crs.as_ref().and_then(|crs| crs.unit).is_some_and(|unit| unit != 1.0) => {
                self.warnings.push(format!("{} names no unit for its heights: they are taken as metres, though the map is not in metres", name.get_ref()));
            }
            None => {}
        }
        Ok(values)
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
