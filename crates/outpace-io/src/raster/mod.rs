//! Grids of numbers, in the formats that simulators, benchmarks and robots write.

mod ascii;
pub(crate) mod geotiff;
mod moving_ai;
mod plan;
mod room;
mod ros;
mod sidecar;

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use crate::Error;
use crate::geo::{Crs, Placement};
use crate::text::decode;

/// The most that is read of a small text file, such as a scenario or a `.prj`.
const SMALL_FILE: u64 = 16 << 20;

pub(crate) struct Raster {
    pub size: [usize; 2],
    /// Row by row, with NaN for nodata.
    pub values: Vec<f32>,
    pub placement: Option<Placement>,
    pub crs: Option<Crs>,
    /// Whether the values say only where the walls are: 0 for a wall, and 1 for open ground.
    pub is_plan: bool,
    /// The metres in a unit of its values, if it says.
    pub height_unit: Option<f64>,
    /// Likewise the seconds.
    pub time_unit: Option<f32>,
    /// Other files that it was read from, and what the user should know.
    pub companions: Vec<PathBuf>,
    pub notes: Vec<String>,
}

impl Raster {
    fn new(size: [usize; 2], values: Vec<f32>) -> Self {
        Self {
            size,
            values,
            placement: None,
            crs: None,
            is_plan: false,
            height_unit: None,
            time_unit: None,
            companions: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// A file's coordinate system alone, if it can be read and has one.
    pub fn read_crs(path: &Path) -> Option<Crs> {
        geotiff::read_crs(Some(path).filter(|path| path.is_file())?)
            .or_else(|| ascii::read_projection(path).ok()?.map(|found| found.0))
    }

    /// The format is told by the content, whatever the name.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let raster = read_any(path).and_then(|raster| match raster.placement {
            Some(placement) if !placement.is_sound() => Err(Error::new(
                "its cell size or origin is zero or not a number",
                "mend its georeferencing",
            )),
            _ => sidecar::check(path, &raster).map(|()| raster),
        });
        raster.map_err(|error| error.in_file(path.display()))
    }
}

fn read_any(path: &Path) -> Result<Raster, Error> {
    let mut file = BufReader::new(File::open(path)?);
    match file.fill_buf()? {
        [] => Err(Error::new("the file is empty", "export it again")),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => geotiff::read(path),
        [0x89, b'P', b'N', b'G', ..] | [b'P', b'2' | b'5', ..] => plan::read(file),
        [0x1F, 0x8B, ..] => {
            read_text(&mut BufReader::new(flate2::bufread::MultiGzDecoder::new(file)), path)
        }
        _ => read_text(&mut file, path),
    }
}

fn read_text(input: &mut dyn BufRead, path: &Path) -> Result<Raster, Error> {
    let opening = input.fill_buf()?.to_ascii_lowercase();
    let mentions = |word: &str| memchr::memmem::find(&opening, word.as_bytes()).is_some();
    if opening.starts_with(&[0xFF, 0xFE]) || opening.starts_with(&[0xFE, 0xFF]) {
        let text = read_whole(input, 4 << 30)?;
        return read_text(&mut text.as_bytes(), path);
    }
    if mentions("ncols") || mentions("nrows") {
        ascii::read(input, path)
    } else if mentions("image:") || mentions("resolution:") {
        ros::read(&read_whole(input, SMALL_FILE)?, path)
    } else if mentions("height") && mentions("width") {
        moving_ai::read(&read_whole(input, 3 << 30)?)
    } else {
        let cure = "use GeoTIFF, ESRI ASCII, a Moving AI map, a ROS map's .yaml, PNG or PGM. gdal_translate converts most others";
        Err(Error::new("this is no kind of raster that outpace reads", cure))
    }
}

pub(crate) fn read_small(path: &Path) -> Result<String, Error> {
    let text = File::open(path).map_err(Error::from).and_then(|file| read_whole(file, SMALL_FILE));
    text.map_err(|error| error.in_file(path.display()))
}

fn read_whole(input: impl Read, limit: u64) -> Result<String, Error> {
    let mut bytes = Vec::new();
    if input.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(Error::new(
            format!("it is longer than the limit of {} MiB", limit >> 20),
            "check that it is the right file",
        ));
    }
    decode(bytes)
}

/// A value too large for `f32` must not turn into infinity, which means "not reached".
pub(crate) fn narrow(value: f64) -> f32 {
    if value.is_finite() { (value as f32).clamp(f32::MIN, f32::MAX) } else { value as f32 }
}

/// Whether a value is the declared nodata. The largest `f32` is written with any number of digits.
pub(crate) fn is_nodata(value: f32, nodata: f32) -> bool {
    value == nodata
        || (nodata.abs() > 3.39e38
            && value.abs() > 3.39e38
            && value.is_finite()
            && (value < 0.0) == (nodata < 0.0))
}
