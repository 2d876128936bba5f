//! A raster that a scenario names: which of its bands is meant, and in what unit.

use outpace_base::{Caution, Doubt, Error, Fault, excerpt};
use outpace_geo::raster::{Band, Raster, RasterFile, ReadOptions};
use outpace_geo::units::Unit;
use outpace_geo::{Crs, Window};
use outpace_model::layers::{Layer, Origin};
use toml::{Spanned, Value};

use super::keys::HazardKeys;
use super::read::Reader;

/// The most that a scenario's deadlines take, for each cell, without elevation.
const BYTES_A_CELL: u64 = 22;
/// A raster with no more cells than this is read whole, whatever part is needed.
const MOST_CELLS_READ_WHOLE: usize = 1 << 22;

/// What a raster's values are for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Classes,
    Speeds,
    Heights,
    Depths,
    Times,
}

impl Role {
    fn name(self) -> &'static str {
        ["classes", "speeds", "heights", "depths", "times"][self as usize]
    }

    /// Words in the names of bands that are meant for it.
    fn words(self) -> &'static [&'static str] {
        [
            &["fuel", "fbfm", "class"][..],
            &["spread", "speed"],
            &["elev"],
            &["depth"],
            &["arrival", "toa"],
        ][self as usize]
    }

    /// The seconds, metres or m/s in a unit, if it is of the right kind.
    fn measure(self, unit: Unit) -> Option<f64> {
        match (self, unit) {
            (Self::Speeds, Unit::MetresASecond(size))
            | (Self::Heights | Self::Depths, Unit::Metres(size))
            | (Self::Times, Unit::Seconds(size)) => Some(size),
            _ => None,
        }
    }

    /// The key that gives its unit, and the usual values of that key.
    fn unit_key(self) -> (&'static str, &'static str) {
        match self {
            Self::Speeds => ("speed_unit", "\"m/s\", \"m/min\", \"ft/min\" or \"ch/h\""),
            Self::Heights => ("elevation_unit", "\"m\" or \"ft\""),
            _ => ("unit", "\"s\", \"min\" or \"h\""),
        }
    }
}

/// A raster that a scenario names, and the keys that say how to read it.
#[derive(Clone, Copy)]
pub(super) struct RasterKey<'a> {
    pub name: &'a Spanned<String>,
    pub role: Role,
    /// The table that those keys are under.
    pub table: &'static str,
    pub nodata: Option<f64>,
    pub crs: Option<&'a Spanned<String>>,
    pub band: Option<&'a Spanned<Value>>,
    pub variable: Option<&'a str>,
    pub unit: Option<&'a Spanned<String>>,
}

impl<'a> RasterKey<'a> {
    pub fn new(
        name: &'a Spanned<String>,
        role: Role,
        table: &'static str,
        nodata: Option<f64>,
    ) -> Self {
        Self { name, role, table, nodata, crs: None, band: None, variable: None, unit: None }
    }

    /// One that is named under `[hazard]`.
    pub fn of_hazard(keys: &'a HazardKeys, name: &'a Spanned<String>, role: Role) -> Self {
        Self {
            crs: keys.crs.as_ref(),
            ..Self::new(name, role, "hazard", keys.nodata).choosing(&keys.band, &keys.variable)
        }
    }

    /// With the keys that choose its band and its variable.
    pub fn choosing(self, band: &'a Option<Spanned<Value>>, variable: &'a Option<String>) -> Self {
        Self { band: band.as_ref(), variable: variable.as_deref(), ..self }
    }

    /// What the keys that choose its band and variable start with.
    fn key_prefix(&self) -> &'static str {
        if self.role == Role::Heights { "elevation_" } else { "" }
    }
}

/// One band of an open file.
pub(super) struct OpenBand<'a> {
    pub key: RasterKey<'a>,
    pub file: RasterFile<'a>,
    pub band: usize,
    /// The seconds, metres or m/s in its unit, if the file or the scenario says.
    pub unit: Option<f64>,
    origin: Origin,
}

impl<'a> Reader<'a> {
    /// The file, in the system that the scenario gives it.
    pub fn open_file(&mut self, key: RasterKey<'_>) -> Result<RasterFile<'a>, Error> {
        let name = key.name.get_ref();
        self.report(&format!("reading {name}"))?;
        let mut options = memory_limits();
        options.nodata = key.nodata;
        options.round_down = key.role == Role::Times;
        options.keeps_invalid = key.table == "hazard";
        options.variable = key.variable.map(str::to_owned);
        options.is_crs_given = key.crs.is_some();
        let mut file = match self.inputs.rasters.get(name) {
            Some(given) => {
                RasterFile::holding(given.clone(), &options).map_err(|error| error.in_file(name))?
            }
            None => {
                let path = self.document.find(self.inputs.files, key.name)?;
                let file =
                    RasterFile::open(self.inputs.files, &path, &options).map_err(|error| {
                        match error.fault() {
                            Fault::BadSetting => error.with_cure(format!(
                                "choose one with `{}variable`",
                                key.key_prefix()
                            )),
                            _ => error,
                        }
                    })?;
                // A file may be opened twice: for its grid, and then for its values.
                if !self.paths.contains(&path) {
                    self.paths.extend(file.companions.iter().cloned().chain([path]));
                }
                file
            }
        };
        if file.is_plan && ![Role::Classes, Role::Speeds].contains(&key.role) {
            let message = format!("this file holds only walls, not {}", key.role.name());
            return Err(self.document.fault(
                key.name.span(),
                message,
                "give a GeoTIFF or an ESRI ASCII grid",
            ));
        }
        let declared_crs = file.grid.crs.take();
        if let (Some(metres), Role::Heights) =
            (declared_crs.as_ref().and_then(Crs::height_unit), key.role)
        {
            let name = if metres == 1.0 { "m" } else { "ft" };
            file.bands.iter_mut().for_each(|band| _ = band.unit.get_or_insert(name.to_owned()));
        }
        let middle = file.grid.xy(file.grid.middle()).unwrap_or_default();
        file.grid.crs = self.choose_crs(key.name, key.crs, declared_crs, middle)?;
        Ok(file)
    }

    pub fn open<'k>(&mut self, key: RasterKey<'k>) -> Result<OpenBand<'k>, Error>
    where
        'a: 'k,
    {
        let file = self.open_file(key)?;
        let band = self.choose_band(key, &file.bands)?;
        let unit = self.choose_unit(key, &file.bands[band])?;
        let is_held = self.is_array(key.name.get_ref());
        Ok(OpenBand {
            key,
            file,
            band,
            unit,
            origin: if is_held { Origin::Array } else { Origin::File(key.table) },
        })
    }

    pub fn choose_band(&mut self, key: RasterKey<'_>, bands: &[Band]) -> Result<usize, Error> {
        let cure = format!("choose one with `{}band`", key.key_prefix());
        if let Some(wanted) = key.band {
            let found = match wanted.get_ref() {
                Value::Integer(number) => {
                    usize::try_from(*number).ok().and_then(|number| number.checked_sub(1))
                }
                Value::String(name) => {
                    let mut named = (0..bands.len())
                        .filter(|&band| bands[band].name.eq_ignore_ascii_case(name.trim()));
                    named.next().filter(|_| named.next().is_none())
                }
                _ => None,
            };
            let message = || {
                format!(
                    "{} has no one such band. It has {}",
                    key.name.get_ref(),
                    describe_bands(bands)
                )
            };
            return found.filter(|&band| band < bands.len()).ok_or_else(|| {
                self.document.fault(
                    wanted.span(),
                    message(),
                    "give its number, from 1, or its name",
                )
            });
        }
        if let [first, others @ ..] = bands
            && !others.is_empty()
        {
            let is_named_so = |band: &Band| {
                key.role.words().iter().any(|word| band.name.to_lowercase().contains(word))
            };
            let has_other_unit =
                unit_of(first, key.role).is_some_and(|unit| key.role.measure(unit).is_none());
            if has_other_unit || (!is_named_so(first) && others.iter().any(is_named_so)) {
                let message = format!(
                    "this file's first band does not hold {}. It has {}",
                    key.role.name(),
                    describe_bands(bands)
                );
                return Err(self.document.fault(key.name.span(), message, cure));
            }
            if is_named_so(first) && !others.iter().any(is_named_so) {
                return Ok(0);
            }
            if key.table == "hazard" {
                let message = format!(
                    "nothing says which band is the hazard. It has {}",
                    describe_bands(bands)
                );
                return Err(self.document.fault(key.name.span(), message, cure));
            }
            let message = format!("only the first band is used. It has {}", describe_bands(bands));
            self.doubt(Caution::new(Doubt::ExtraBands, message, cure).in_file(key.name.get_ref()));
        }
        Ok(0)
    }

    /// The size of a unit that a key gives.
    pub fn parse_unit(&self, role: Role, key: &Spanned<String>) -> Result<f64, Error> {
        let wrong = || {
            self.document.fault(
                key.span(),
                format!("this is no unit of {}", role.name()),
                format!("give {}", role.unit_key().1),
            )
        };
        Unit::parse(key.get_ref()).and_then(|unit| role.measure(unit)).ok_or_else(wrong)
    }

    pub fn choose_unit(&mut self, key: RasterKey<'_>, band: &Band) -> Result<Option<f64>, Error> {
        let (role, (unit_key, usual)) = (key.role, key.role.unit_key());
        let given = key.unit.map(|unit| self.parse_unit(role, unit)).transpose()?;
        let Some(name) = band.unit.as_deref().map(excerpt).filter(|_| role != Role::Classes) else {
            return Ok(given);
        };
        let refuse = |message: String, cure: String| {
            Err(self.document.fault(key.name.span(), message, cure))
        };
        match (unit_of(band, role).map(|unit| role.measure(unit)), given) {
            (Some(None), _) => refuse(
                format!(
                    "this file says that its unit is {name:?}, so it does not hold {}",
                    role.name()
                ),
                "check that it is the right file and band, or mend its unit".to_owned(),
            ),
            (Some(Some(declared)), Some(given)) if (declared / given - 1.0).abs() > 1e-4 => refuse(
                format!("this file says that its unit is {name:?}, but `{unit_key}` says another"),
                format!("remove `{unit_key}`, or mend the file's unit"),
            ),
            (Some(declared), _) => Ok(declared),
            (None, None) if [Role::Speeds, Role::Heights].contains(&role) => refuse(
                format!("this file's unit, {name:?}, is not understood"),
                format!("give `{unit_key}`: {usual}"),
            ),
            (None, given) => Ok(given),
        }
    }

    /// Heights in metres.
    pub fn heights(&mut self, opened: &OpenBand<'_>, window: &Window) -> Result<Raster, Error> {
        let (mut raster, mut layer) = opened.read(window)?;
        // A mark for missing data would not look like one after a conversion, or an interpolation.
        layer.refuse_odd_heights(raster.grid.size[1])?;
        let map_unit = raster.grid.crs.as_ref().and_then(Crs::unit);
        if opened.unit.is_none() && map_unit.is_some_and(|unit| unit != 1.0) {
            let message = "it names no unit for its heights: they are taken as metres, though the map is not in metres";
            self.doubt(
                Caution::new(Doubt::UnitAssumed, message, "give `elevation_unit`: \"m\" or \"ft\"")
                    .in_file(&layer.name),
            );
        }
        layer.scale(opened.unit);
        raster.values = layer.values.into_owned();
        Ok(raster)
    }
}

impl OpenBand<'_> {
    /// The raster's values are moved into the layer.
    pub fn read(&self, window: &Window) -> Result<(Raster, Layer<'static>), Error> {
        let mut raster = self.file.read(self.band, window)?;
        let mut layer = self.layer(std::mem::take(&mut raster.values));
        (layer.first, layer.scaling) = (raster.first, [raster.band.scale, raster.band.offset]);
        Ok((raster, layer))
    }

    pub fn layer(&self, values: Vec<f32>) -> Layer<'static> {
        Layer::owning(self.key.name.get_ref(), values, self.origin)
    }

    pub fn whole(&self) -> Window {
        Window::whole(self.file.grid.size)
    }
}

/// Options that refuse a grid whose deadlines would not fit in memory.
pub(super) fn memory_limits() -> ReadOptions {
    let mut options = ReadOptions::default();
    options.bytes_a_cell = BYTES_A_CELL;
    options
}

/// Whether it is worth reading only a part of a grid of this size.
pub(super) fn is_large([rows, cols]: [usize; 2]) -> bool {
    rows.saturating_mul(cols) > MOST_CELLS_READ_WHOLE
}

fn unit_of(band: &Band, role: Role) -> Option<Unit> {
    // For a time, that may be minutes.
    band.unit.as_deref().filter(|&name| (name, role) != ("m", Role::Times)).and_then(Unit::parse)
}

/// Such as `2 bands: 1 "Flame Length" (ft), 2 "Arrival Time" (min)`.
fn describe_bands(bands: &[Band]) -> String {
    let describe = |(number, band): (usize, &Band)| {
        let unit =
            band.unit.as_deref().map(|unit| format!(" ({})", excerpt(unit))).unwrap_or_default();
        if band.name.is_empty() {
            format!("{number}{unit}")
        } else {
            format!("{number} {:?}{unit}", excerpt(&band.name))
        }
    };
    let first: Vec<_> = (1..=12).zip(bands).map(describe).collect();
    format!(
        "{}: {}{}",
        outpace_base::count(bands.len(), "band"),
        first.join(", "),
        if bands.len() > 12 { ", …" } else { "" }
    )
}
