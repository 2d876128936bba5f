//! A scenario's terrain: its coordinate system, its cells' sizes, its speeds and its heights.

use outpace::terrain::{Diagonals, Terrain};
use toml::{Spanned, Value};

use super::Map;
use super::file::{DiagonalsKey, File, TerrainKeys};
use super::layers::{Layer, Loader, is_marker};
use crate::Error;
use crate::doubts::{is_odd_height, is_odd_speed};
use crate::geo::Crs;
use crate::raster::{Raster, narrow};

impl Loader<'_> {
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
            width < 1.0 && left >= -180.1 && right <= 360.1 && bottom >= -90.1 && top <= 90.1;
        if may_be_degrees && map.crs.is_none() && given.is_none() && !is_plan {
            let cure = format!(
                "under [terrain], add crs = \"EPSG:4326\" for degrees, or cell_size = {width} for metres"
            );
            let message = format!(
                "this file names no coordinate system, and its cells of {width} look like degrees"
            );
            if width < 0.05 {
                return Err(self.fault(keys.file.span(), message, cure));
            }
            // Floor plans have such cells too.
            self.warnings.push(format!(
                "{}: {message}. They are taken as metres: {cure}",
                keys.file.get_ref()
            ));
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
                layer.check(is_odd_speed, "a speed in m/s", table)?;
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
        layer.check(is_odd_height, "an elevation", "terrain")?;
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
}
