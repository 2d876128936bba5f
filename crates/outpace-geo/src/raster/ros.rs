//! ROS occupancy maps: a YAML file that names a picture and places it.

use std::io::BufReader;

use outpace_base::{Error, Fault};
use yaml_rust2::parser::Parser;
use yaml_rust2::{Event, Yaml, YamlLoader};

use super::file::Request;
use super::{RasterFile, picture};
use crate::Placement;

/// The most of a YAML file that is read.
pub(super) const MAX_BYTES: u64 = 1 << 20;
/// The grey that ROS saves for space that it has not seen. Newer maps' threshold takes it for free.
const UNSEEN: f32 = 205.0 / 255.0;

/// Only cells that are known to be free are open.
pub(super) fn open(
    text: &str,
    Request { files, path, options, .. }: Request<'_, '_>,
) -> Result<RasterFile<'static>, Error> {
    let cure = "a ROS map gives image, resolution, origin, negate, occupied_thresh and free_thresh";
    // Aliases and nesting can make a few lines grow without bound, and a map needs neither.
    let mut parser = Parser::new_from_str(text);
    let events = std::iter::from_fn(|| {
        parser.next_token().ok().map(|token| token.0).filter(|event| *event != Event::StreamEnd)
    });
    if events
        .take(200)
        .enumerate()
        .any(|(number, event)| number == 199 || matches!(event, Event::Alias(_)))
    {
        return Err(Error::new(Fault::Damaged, "this YAML is too involved for a ROS map", cure));
    }
    let documents = YamlLoader::load_from_str(text)
        .map_err(|error| Error::new(Fault::Damaged, format!("this is not YAML: {error}"), cure))?;
    let yaml = documents.first().unwrap_or(&Yaml::Null);
    let wrong =
        |key: &str| Error::new(Fault::Damaged, format!("`{key}` is missing or wrong"), cure);
    let number = |value: &Yaml| {
        value
            .as_f64()
            .or(value.as_i64().map(|whole| whole as f64))
            .or(value.as_bool().map(f64::from))
    };

    let resolution = number(&yaml["resolution"])
        .filter(|&size| size > 0.0)
        .ok_or_else(|| wrong("resolution"))?;
    let origin =
        [0, 1, 2].map(|part| number(&yaml["origin"][part]).filter(|value| value.is_finite()));
    let [Some(x), Some(y), angle] = origin else { return Err(wrong("origin")) };
    let Some(angle) = angle else {
        let message = "the yaw, which is the third number of `origin`, is missing or not a number";
        return Err(Error::new(Fault::Damaged, message, "write 0 for a map that is not turned"));
    };
    let is_raw = match &*yaml["mode"].as_str().unwrap_or("trinary").to_lowercase() {
        "trinary" | "scale" => false,
        "raw" => true,
        _ => return Err(wrong("mode")),
    };
    let free = number(&yaml["free_thresh"])
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or_else(|| wrong("free_thresh"))?;
    let is_negated = number(&yaml["negate"]).ok_or_else(|| wrong("negate"))? != 0.0;
    let image = path.with_file_name(yaml["image"].as_str().ok_or_else(|| wrong("image"))?);

    let if_seen = |grey: f32, opacity| {
        if opacity < 1.0 || (grey - UNSEEN).abs() < 1e-4 { f32::NAN } else { grey }
    };
    let read_image =
        || picture::read_lightness(BufReader::new(files.open(&image)?), options, if_seen);
    let mut raster = read_image().map_err(|error| error.in_file(image.display()))?;
    for value in &mut raster.values {
        let light = f64::from(*value);
        // In raw mode a pixel is the chance of a wall, in per cent.
        let occupied = if is_raw {
            light * 2.55
        } else if is_negated {
            light
        } else {
            1.0 - light
        };
        *value = f32::from(occupied < free);
    }
    raster.grid.placement =
        Some(Placement::from_lower_left([x, y], [resolution; 2], raster.grid.size[0], angle));
    let mut file = RasterFile::plan(raster);
    file.companions.push(image);
    Ok(file)
}
