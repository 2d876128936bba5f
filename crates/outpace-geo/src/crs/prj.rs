//! The `.prj` file beside a raster or a Shapefile.

use std::path::{Path, PathBuf};

use outpace_base::{Error, Fault, Files};

use super::Crs;

/// What to do about a system that is not understood.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum IfUnknown {
    Refuse,
    /// For a caller that has been given a system to use in its place.
    PassOver,
}

/// The system in the `.prj` file beside a file, if there is one, and its path.
pub(crate) fn read_prj(
    files: &dyn Files,
    path: &Path,
    if_unknown: IfUnknown,
) -> Result<Option<(Crs, PathBuf)>, Error> {
    let Some(file) = files.beside(path, &["prj"]) else { return Ok(None) };
    let text = files.read_text(&file)?;
    match Crs::parse(&text).or_else(|| from_arc_info(&text)) {
        None if if_unknown == IfUnknown::Refuse => Err(not_understood().in_file(file.display())),
        crs => Ok(crs.map(|crs| (crs, file))),
    }
}

pub(crate) fn not_understood() -> Error {
    let message = "its coordinate system is none that outpace understands";
    Error::new(Fault::BadGeoreference, message, "give its `crs` in the scenario, as an EPSG code")
}

/// Lines of a key and a value, as Arc/Info wrote them. Only UTM and degrees are known.
fn from_arc_info(text: &str) -> Option<Crs> {
    let text = text.to_lowercase();
    let value = |key: &str| {
        let words = text.lines().map(str::split_whitespace);
        words.filter_map(|mut words| (words.next() == Some(key)).then(|| words.next())?).next()
    };
    let (degrees, north, zones) = match value("datum")? {
        "wgs84" => (4326, 32600, 60),
        "nad83" => (4269, 26900, 23),
        "nad27" => (4267, 26700, 22),
        _ => return None,
    };
    let is_shifted = |key| value(key).is_some_and(|shift| shift.parse() != Ok(0.0));
    let code = match (value("projection")?, value("units")?) {
        _ if is_shifted("xshift") || is_shifted("yshift") => return None,
        ("geographic", "dd") => degrees,
        ("utm", "meters") => {
            north + value("zone")?.parse::<u16>().ok().filter(|zone| (1..=zones).contains(zone))?
        }
        _ => return None,
    };
    let height_unit = value("zunits").and_then(crate::units::metres_in);
    Some(Crs { height_unit, ..Crs::from_epsg(code)? })
}
