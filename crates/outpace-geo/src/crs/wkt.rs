//! Well-known text, of OGC's two versions and of Esri's.

use proj4rs::Proj;

use super::epsg::{self, Earth};
use super::{Definition, convert};

const HORIZONTAL: &[&str] = &[
    "PROJCS",
    "PROJCRS",
    "GEOGCS",
    "GEOGCRS",
    "GEODCRS",
    "PROJECTEDCRS",
    "GEOGRAPHICCRS",
    "GEODETICCRS",
];
const GEOGRAPHIC: &[&str] = &["GEOGCS", "GEOGCRS", "GEODCRS", "GEOGRAPHICCRS", "GEODETICCRS"];
/// The parser recurses, and no real system is nested this deep.
const MOST_BRACKETS: usize = 400;

/// The first part with one of these keywords, such as `UNIT["metre",1]`.
fn part<'a>(wkt: &'a str, keywords: &[&str]) -> Option<&'a str> {
    let start = keywords.iter().filter_map(|keyword| wkt.find(&format!("{keyword}["))).min()?;
    let (mut depth, mut is_quoted) = (0, false);
    let length = wkt[start..].bytes().position(|byte| {
        is_quoted ^= byte == b'"';
        depth += if is_quoted { 0 } else { i32::from(byte == b'[') - i32::from(byte == b']') };
        byte == b']' && depth == 0
    })?;
    Some(&wkt[start..=start + length])
}

fn name(part: &str) -> &str {
    part.split('"').nth(1).unwrap_or_default()
}

/// The number that follows the name of the first such part.
fn number(wkt: &str, keyword: &str) -> Option<f64> {
    let rest = part(wkt, &[keyword])?.splitn(3, '"').nth(2)?;
    rest.split([',', ']']).nth(1)?.trim().parse().ok()
}

pub(super) fn horizontal(wkt: &str) -> Option<&str> {
    part(wkt, HORIZONTAL).filter(|system| system.matches('[').count() < MOST_BRACKETS)
}

/// The metres in a unit of its vertical system.
pub(super) fn height_unit(wkt: &str) -> Option<f64> {
    number(part(wkt, &["VERTCS", "VERT_CS", "VERTCRS"])?, "UNIT").filter(|&metres| metres > 0.0)
}

/// The EPSG system that a horizontal one says it is, or that has its name and its numbers.
pub(super) fn recognise(wkt: &str) -> Option<u16> {
    // Only the last authority names the whole system.
    let end = wkt.rsplit_once("\"EPSG\",").and_then(|(_, end)| end.trim_end().strip_suffix(']'));
    let stated =
        end.and_then(|end| end.trim_end().strip_suffix(']')?.trim_matches(['"', ' ']).parse().ok());
    // Its text describes an ordinary Mercator, which lies kilometres away.
    let stated = stated.or(wkt.contains("Pseudo-Mercator").then_some(3857));
    stated.filter(|&code| epsg::system(code).is_some()).or_else(|| {
        let code = epsg::system_named(name(wkt)).filter(|_| !wkt.contains("TOWGS84["))?;
        let known = epsg::system(code)?;
        definition(wkt)
            .is_none_or(|written| projects_alike(&written, &known) != Some(false))
            .then_some(code)
    })
}

/// Whether two put a point near the origin in one place, apart from their shifts. `None` if one of
/// them cannot be computed.
fn projects_alike(one: &Definition, other: &Definition) -> Option<bool> {
    let unshifted =
        |system: &Definition| Proj::from_proj_string(&system.without(&["towgs84"])).ok();
    let (from, to) = (unshifted(one)?, unshifted(other)?);
    let origin = ["x_0", "y_0"].map(|key| one.number(key).unwrap_or(0.0));
    let (point, slack) = match from.is_latlong() {
        true => ([1.0; 2], 1e-6),
        false => {
            (origin.map(|metres| (metres + 50_000.0) / from.to_meter()), 0.05 / from.to_meter())
        }
    };
    let found = convert(&from, &to, point)?;
    Some((0..2).all(|axis| (found[axis] - point[axis]).abs() < slack))
}

pub(super) fn definition(wkt: &str) -> Option<Definition> {
    let wkt = horizontal(wkt)?;
    let translated = Definition { text: proj4wkt::wkt_to_projstring(wkt).ok()?, is_adrift: false };
    if wkt.contains("TOWGS84[") {
        return Some(translated);
    }
    // The library takes any datum on today's ellipsoids for WGS 84, which some are far from.
    let figure = translated.without(&["towgs84"]);
    let [system, datum] =
        [GEOGRAPHIC, &["DATUM", "ENSEMBLE"]].map(|keywords| part(wkt, keywords).map_or("", name));
    let is_nameless = ["unknown", "unnamed"].iter().any(|word| datum.to_lowercase().contains(word));
    let shift = match Earth::named(datum).or_else(|| Earth::named(system)) {
        Some(known) => known.shift,
        None if is_nameless => Earth::usual_shift(&figure),
        None => "?",
    };
    Some(Earth { figure: &figure, shift }.under(""))
}

/// The metres in the unit of a projected system, even if its projection is not understood.
pub(super) fn linear_unit(wkt: &str) -> Option<f64> {
    let projected = part(wkt, &["PROJCS", "PROJCRS"])?;
    number(&projected[projected.rfind("UNIT[")?..], "UNIT").filter(|&metres| metres > 0.0)
}
