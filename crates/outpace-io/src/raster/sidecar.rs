//! Files beside a raster that change its meaning. They are not read, so such a raster is refused.

use std::path::{Path, PathBuf};

use super::{Raster, narrow};
use crate::Error;

pub(super) fn check(path: &Path, raster: &Raster) -> Result<(), Error> {
    let refuse = |file: &Path, what: &str| {
        let cure = format!(
            "fold it in: gdal_translate -unscale -ot Float32 \"{}\" whole.tif",
            path.display()
        );
        Err(Error::new(
            format!("its {what} is in {}, which outpace does not read", file.display()),
            cure,
        ))
    };
    let mut name = path.as_os_str().to_owned();
    name.push(".aux.xml");
    let extra = PathBuf::from(name);
    // Often it holds only statistics, which do no harm.
    let xml = if extra.is_file() {
        String::from_utf8_lossy(&std::fs::read(&extra)?).into_owned()
    } else {
        String::new()
    };
    let number = |tag: &str| {
        xml.split_once(&format!("<{tag}"))?
            .1
            .split_once('>')?
            .1
            .split_once('<')?
            .0
            .trim()
            .parse::<f64>()
            .ok()
    };
    if number("Scale").is_some_and(|scale| scale != 1.0)
        || number("Offset").is_some_and(|offset| offset != 0.0)
    {
        return refuse(&extra, "scale or offset");
    }
    if number("NoDataValue").is_some_and(|nodata| raster.values.contains(&narrow(nodata)))
        && !raster.is_plan
    {
        return refuse(&extra, "nodata value");
    }
    let world_file = ["tfw", "tifw", "pgw", "wld"]
        .map(|ending| path.with_extension(ending))
        .into_iter()
        .find(|file| file.is_file());
    match world_file.or(xml.contains("<GeoTransform>").then_some(extra)) {
        Some(file) if raster.placement.is_none() => refuse(&file, "placement"),
        _ => Ok(()),
    }
}
