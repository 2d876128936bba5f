//! Coordinate systems, however a file names them.

mod epsg;
mod keys;
mod prj;
mod wkt;

use std::fmt;
use std::sync::LazyLock;

use geographiclib_rs::{Geodesic, InverseGeodesic};
use geotiff_core::{GeoKeyDirectory, GeoKeyValue};
use outpace_base::{Caution, Doubt};
use proj4rs::Proj;
use proj4rs::adaptors::transform_vertex_2d;

pub(crate) use prj::{IfUnknown, not_understood, read_prj};

const WGS_84: &str = "+proj=longlat +datum=WGS84";

/// A coordinate reference system. It prints as its EPSG code, or else in PROJ's terms.
#[derive(Clone)]
pub struct Crs {
    name: String,
    unit: Option<f64>,
    /// How a GeoTIFF names it.
    pub(crate) keys: GeoKeyDirectory,
    /// It and WGS 84, if it is understood well enough to convert between them.
    pair: Option<Box<[Proj; 2]>>,
    is_adrift: bool,
    is_in_other_angles: bool,
    turn: Option<f64>,
    height_unit: Option<f64>,
    /// Whether its points need no conversion, which would round them.
    is_wgs_84: bool,
}

/// A system in PROJ's terms.
struct Definition {
    text: String,
    /// Whether its shift to WGS 84 is unknown, or not to be trusted.
    is_adrift: bool,
}

impl Definition {
    fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.text
            .split_whitespace()
            .map(|word| (word.trim_start_matches('+').split('=').next().unwrap_or_default(), word))
    }

    fn number(&self, key: &str) -> Option<f64> {
        self.pairs().find(|pair| pair.0 == key)?.1.split_once('=')?.1.parse().ok()
    }

    fn without(&self, keys: &[&str]) -> String {
        self.pairs()
            .filter(|pair| !keys.contains(&pair.0))
            .map(|pair| pair.1)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

impl Crs {
    /// From a name such as `EPSG:32613` or `EPSG:26913+6360`, or from well-known text.
    pub fn parse(text: &str) -> Option<Self> {
        Self::from_name(text).or_else(|| Self::from_wkt(text))
    }

    /// From a name alone.
    pub fn from_name(name: &str) -> Option<Self> {
        let (_, codes) = name
            .split_once(':')
            .filter(|(authority, _)| authority.trim().eq_ignore_ascii_case("epsg"))?;
        let mut codes = codes.split('+').map(|code| code.trim().parse().ok());
        let first = codes.next()??;
        let Some(vertical) = codes.next().or(epsg::heights(first).map(|_| Some(first))) else {
            return Self::from_epsg(first);
        };
        let (metres, horizontal) = epsg::heights(vertical?)?;
        Some(Self { height_unit: Some(metres), ..Self::from_epsg(horizontal.unwrap_or(first))? })
    }

    /// The zone of UTM that holds a longitude and latitude.
    pub fn utm_at([lon, lat]: [f64; 2]) -> Self {
        let zone = ((lon + 180.0).rem_euclid(360.0) / 6.0) as u16 % 60 + 1;
        Self::from_epsg(if lat < 0.0 { 32700 } else { 32600 } + zone).expect("the table has it")
    }

    /// Longitude and latitude, as GPS and OpenStreetMap have them.
    pub fn wgs_84() -> Self {
        static KNOWN: LazyLock<Crs> =
            LazyLock::new(|| Crs::from_epsg(4326).expect("the table has it"));
        KNOWN.clone()
    }

    fn from_epsg(code: u16) -> Option<Self> {
        let is_degrees = epsg::system(code)?.text.starts_with("+proj=longlat");
        let mut directory = GeoKeyDirectory::new();
        directory.set(keys::MODEL, GeoKeyValue::Short(if is_degrees { 2 } else { 1 }));
        directory.set(
            if is_degrees { keys::GEOGRAPHIC } else { keys::PROJECTED },
            GeoKeyValue::Short(code),
        );
        Self::from_keys(directory)
    }

    /// From the text of a `.prj` file.
    pub(crate) fn from_wkt(wkt: &str) -> Option<Self> {
        let horizontal = wkt::horizontal(wkt)?;
        let crs = wkt::recognise(horizontal).and_then(Self::from_epsg).or_else(|| {
            let mut directory = GeoKeyDirectory::new();
            directory.set(keys::MODEL, GeoKeyValue::Short(keys::USER_DEFINED));
            let citation = format!("{}{horizontal}", keys::ESRI_PREFIX);
            directory.set(keys::CITATION, GeoKeyValue::Ascii(citation));
            Self::from_keys(directory)
        })?;
        Some(Self { height_unit: wkt::height_unit(wkt), ..crs })
    }

    /// From a GeoTIFF's keys. `None` if they do not even give a unit.
    pub(crate) fn from_keys(directory: GeoKeyDirectory) -> Option<Self> {
        let definition = keys::definition(&directory);
        let text = definition.as_ref().map(|definition| &*definition.text);
        let is_geographic = text.map_or(directory.get_short(keys::MODEL) == Some(2), |text| {
            text.starts_with("+proj=longlat")
        });
        let is_in_other_angles = is_geographic
            && (directory
                .get_short(keys::ANGULAR_UNIT)
                .is_some_and(|unit| !keys::DEGREES.contains(&unit))
                || text.is_some_and(|text| text.contains("+other_angles"))
                || keys::citation(&directory)
                    .is_some_and(|wkt| wkt.to_lowercase().contains("unit[\"grad")));
        let parse = |text: &str| Proj::from_proj_string(text).ok().filter(|_| !is_in_other_angles);
        let pair = text.and_then(|text| Some(Box::new([parse(text)?, parse(WGS_84)?])));
        let unit = match (&pair, &definition, keys::citation(&directory)) {
            _ if is_geographic => None,
            (Some(pair), ..) => Some(pair[0].to_meter()),
            (None, _, Some(wkt)) => Some(wkt::linear_unit(wkt)?),
            (None, Some(definition), None) => Some(definition.number("to_meter").unwrap_or(1.0)),
            (None, None, None) => Some(keys::linear_unit(&directory)?),
        };
        let code = keys::code(&directory);
        let mut crs = Self {
            turn: None,
            name: code.map_or(text.unwrap_or("a custom system").to_owned(), |code| {
                format!("EPSG:{code}")
            }),
            is_wgs_84: code == Some(4326),
            unit,
            pair,
            is_adrift: definition.is_some_and(|definition| definition.is_adrift),
            is_in_other_angles,
            height_unit: keys::height_unit(&directory),
            keys: directory,
        };
        // Of two steps along the equator, at most one crosses the projection's own edge.
        let step = |lon: f64| {
            Some((crs.project([lon + 1.0, 0.0])?[0] - crs.project([lon, 0.0])?[0]).abs())
        };
        let degree = || if is_geographic { Some(1.0) } else { Some(step(10.5)?.min(step(12.5)?)) };
        crs.turn = crs.is_cylindrical().then(degree).flatten().map(|degree| 360.0 * degree);
        Some(crs)
    }

    /// The metres in a unit, or `None` for degrees.
    pub fn unit(&self) -> Option<f64> {
        self.unit
    }

    /// The metres in a unit of height, if it has a vertical part.
    pub fn height_unit(&self) -> Option<f64> {
        self.height_unit
    }

    /// One if its datum may lie far from WGS 84's, by an amount that is not known.
    pub fn caution(&self) -> Option<Caution> {
        let message = || {
            format!(
                "the datum of {self} has no sure tie to WGS 84: longitudes, latitudes and layers in other systems may be off by hundreds of metres"
            )
        };
        self.is_adrift.then(|| Caution::new(Doubt::UnknownDatum, message(), ""))
    }

    /// Whether its projection is one that outpace can compute.
    pub fn is_understood(&self) -> bool {
        self.pair.is_some()
    }

    /// Whether its cells' true size changes with latitude alone, and by much.
    pub(crate) fn is_cylindrical(&self) -> bool {
        let is_one = |pair: &[Proj; 2]| {
            ["merc", "webmerc", "eqc", "cea", "mill"].contains(&pair[0].projname())
        };
        self.unit.is_none() || self.pair.as_deref().is_some_and(is_one)
    }

    /// For a cylindrical system, how far x goes once round the earth.
    pub(crate) fn turn(&self) -> Option<f64> {
        self.turn
    }

    /// Whether another is the same by its name.
    pub fn is_same(&self, other: &Self) -> bool {
        self.name == other.name && self.unit == other.unit
    }

    /// Whether it is in grads or the like.
    pub(crate) fn is_in_other_angles(&self) -> bool {
        self.is_in_other_angles
    }

    /// A point of this system as a longitude and latitude in WGS 84.
    pub fn to_lonlat(&self, xy: [f64; 2]) -> Option<[f64; 2]> {
        let [system, wgs_84] = self.pair.as_deref()?;
        if self.is_wgs_84 { Some(xy) } else { convert(system, wgs_84, xy) }
    }

    /// A longitude and latitude in WGS 84 as a point of this system.
    pub fn project(&self, lonlat: [f64; 2]) -> Option<[f64; 2]> {
        let [system, wgs_84] = self.pair.as_deref()?;
        if self.is_wgs_84 { Some(lonlat) } else { convert(wgs_84, system, lonlat) }
    }

    /// A point of this system in another.
    pub fn to_other(&self, other: &Self, xy: [f64; 2]) -> Option<[f64; 2]> {
        if self.is_same(other) {
            return Some(xy);
        }
        other.project(self.to_lonlat(xy)?)
    }
}

impl fmt::Display for Crs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl fmt::Debug for Crs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Crs({self})")
    }
}

/// The shortest distance between two `[longitude, latitude]` on the WGS 84 ellipsoid.
pub fn metres_between(from: [f64; 2], to: [f64; 2]) -> f64 {
    static EARTH: LazyLock<Geodesic> = LazyLock::new(Geodesic::wgs84);
    EARTH.inverse(from[1], from[0], to[1], to[0])
}

fn convert(from: &Proj, to: &Proj, point: [f64; 2]) -> Option<[f64; 2]> {
    let [x, y] = if from.is_latlong() { point.map(f64::to_radians) } else { point };
    let point = <[f64; 2]>::from(transform_vertex_2d(from, to, (x, y)).ok()?);
    Some(if to.is_latlong() { point.map(f64::to_degrees) } else { point })
        .filter(|point| point.iter().all(|part| part.is_finite()))
}
