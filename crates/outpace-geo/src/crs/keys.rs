//! Turns a GeoTIFF's keys into a PROJ definition. The numbers are those of OGC GeoTIFF 1.1.

use geotiff_core::GeoKeyDirectory;

use super::epsg::{self, Earth};
use super::{Definition, wkt};

pub(super) const MODEL: u16 = 1024;
pub(super) const GEOGRAPHIC: u16 = 2048;
pub(super) const ANGULAR_UNIT: u16 = 2054;
const DATUM: u16 = 2050;
const PRIME_MERIDIAN: u16 = 2061;
const SHIFT: u16 = 2062;
pub(super) const PROJECTED: u16 = 3072;
pub(super) const CITATION: u16 = 3073;
const VERTICAL: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;
pub(super) const USER_DEFINED: u16 = 32767;
pub(super) const DEGREES: [u16; 2] = [9102, 9122];
/// How GDAL and ArcGIS store a system that the other keys cannot describe.
pub(super) const ESRI_PREFIX: &str = "ESRI PE String = ";

pub(super) fn code(keys: &GeoKeyDirectory) -> Option<u16> {
    let is_geographic =
        keys.get_short(MODEL).map_or(keys.get(PROJECTED).is_none(), |model| model == 2);
    keys.get_short(if is_geographic { GEOGRAPHIC } else { PROJECTED })
        .filter(|code| (1..USER_DEFINED).contains(code))
}

/// The metres in a unit with this EPSG code.
fn metres_in(unit: u16) -> Option<f64> {
    [(9001, 1.0), (9002, 0.3048), (9003, 1200.0 / 3937.0), (9036, 1000.0)]
        .into_iter()
        .find(|known| known.0 == unit)
        .map(|known| known.1)
}

pub(super) fn linear_unit(keys: &GeoKeyDirectory) -> Option<f64> {
    metres_in(keys.get_short(3076)?)
        .or_else(|| number(keys, &[3077]).filter(|&metres| metres > 0.0))
}

/// The metres in a unit of height.
pub(super) fn height_unit(keys: &GeoKeyDirectory) -> Option<f64> {
    let of_system = || Some(epsg::heights(keys.get_short(VERTICAL)?)?.0);
    let stated = keys.get_short(VERTICAL_UNIT).and_then(metres_in);
    stated.or_else(of_system).or_else(|| wkt::height_unit(citation(keys)?))
}

pub(super) fn citation(keys: &GeoKeyDirectory) -> Option<&str> {
    keys.get_ascii(CITATION)?.strip_prefix(ESRI_PREFIX)
}

/// The first of these keys that is there.
fn number(keys: &GeoKeyDirectory, ids: &[u16]) -> Option<f64> {
    ids.iter().find_map(|&id| keys.get_double(id)?.first().copied())
}

pub(super) fn definition(keys: &GeoKeyDirectory) -> Option<Definition> {
    let mut definition = code(keys)
        .and_then(epsg::system)
        .or_else(|| wkt::definition(citation(keys)?))
        .or_else(|| custom(keys))?;
    // A file may give a standard system in other units than its own.
    if let Some(metres) = linear_unit(keys).filter(|_| !definition.text.contains("+proj=longlat")) {
        definition.text =
            format!("{} +to_meter={metres}", definition.without(&["units", "to_meter"]));
    }
    Some(definition)
}

/// A system that is spelt out key by key, as LANDFIRE's local Albers grids are.
fn custom(keys: &GeoKeyDirectory) -> Option<Definition> {
    let named = keys.get_short(GEOGRAPHIC).and_then(Earth::of_system);
    let datum = keys.get_short(DATUM).filter(|&code| code != USER_DEFINED);
    let known = named.or_else(|| Earth::of_datum(datum?));
    let stated_figure = number(keys, &[2057]).filter(|_| named.is_none()).map(|major| {
        let minor = match number(keys, &[2059]).filter(|&inverse| inverse > 0.0) {
            Some(inverse) => major * (1.0 - 1.0 / inverse),
            None => number(keys, &[2058]).unwrap_or(major),
        };
        format!("+a={major} +b={minor} +pm={}", number(keys, &[PRIME_MERIDIAN]).unwrap_or(0.0))
    });
    let figure = stated_figure.as_deref().or(known.map(|known| known.figure))?;
    let stated_shift = keys.get_double(SHIFT).filter(|terms| [3, 7].contains(&terms.len()));
    let stated_shift =
        stated_shift.map(|terms| terms.iter().map(f64::to_string).collect::<Vec<_>>().join(","));
    // GDAL gives the name of a datum that has no code among the words of a citation.
    let cited = keys
        .get_ascii(2049)
        .and_then(|text| text.split('|').find_map(|part| part.strip_prefix("Datum = ")));
    let shift = match (&stated_shift, known.or_else(|| Earth::named(cited?))) {
        (Some(stated), _) => stated,
        (None, Some(known)) => known.shift,
        _ if datum.is_some()
            || cited.is_some_and(|name| !name.to_lowercase().contains("unknown")) =>
        {
            "?"
        }
        _ => Earth::usual_shift(figure),
    };
    Some(Earth { figure, shift }.under(&projection(keys)?))
}

fn projection(keys: &GeoKeyDirectory) -> Option<String> {
    if keys.get_short(MODEL) == Some(2) {
        return Some("+proj=longlat".to_owned());
    }
    match keys.get_short(3074) {
        Some(zone @ 16001..=16060) => {
            return Some(format!("+proj=utm +zone={}", zone - 16000));
        }
        Some(zone @ 16101..=16160) => {
            return Some(format!("+proj=utm +south +zone={}", zone - 16100));
        }
        _ => {}
    }
    if keys.get_short(ANGULAR_UNIT).is_some_and(|unit| !DEGREES.contains(&unit)) {
        return None;
    }
    let methods = [
        (1, "tmerc"),
        (7, "merc"),
        (8, "lcc"),
        (9, "lcc"),
        (10, "laea"),
        (11, "aea"),
        (12, "aeqd"),
        (13, "eqdc"),
        (16, "sterea"),
        (17, "eqc"),
        (18, "cass"),
        (22, "poly"),
        (24, "sinu"),
        (28, "cea"),
    ];
    let (_, method) = methods.into_iter().find(|known| Some(known.0) == keys.get_short(3075))?;
    let (first_parallel, unit) = (
        if ["merc", "eqc", "cea"].contains(&method) { "lat_ts" } else { "lat_1" },
        linear_unit(keys)?,
    );
    let parameters = [
        (first_parallel, if method == "lcc" { &[3078, 3081][..] } else { &[3078] }, 1.0),
        ("lat_2", &[3079], 1.0),
        ("lon_0", &[3080, 3084, 3088], 1.0),
        ("lat_0", &[3081, 3085, 3089], 1.0),
        ("x_0", &[3082, 3086, 3090], unit),
        ("y_0", &[3083, 3087, 3091], unit),
        ("k_0", &[3092], 1.0),
    ];
    let given = parameters
        .into_iter()
        .filter_map(|(name, ids, scale)| Some(format!(" +{name}={}", number(keys, ids)? * scale)));
    Some(format!("+proj={method}{}", given.collect::<String>()))
}
