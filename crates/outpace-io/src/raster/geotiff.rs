//! GeoTIFF, in and out. Nothing else in the crate knows of TIFF.

use std::io::{self, Seek, Write};
use std::path::Path;

use geotiff_core::{GeoKeyDirectory, GeoKeyValue, GeoTransform, RasterType};
use tiff_core::{Compression, ExtraSample, Tag, TagValue};
use tiff_reader::{Ifd, TiffFile};
use tiff_writer::{ImageBuilder, TiffWriter, WriteOptions};

use super::{Raster, is_nodata, narrow, room};
use crate::Error;
use crate::geo::{Crs, Placement, metres_in};

const SUBFILE_TYPE: u16 = 254;
const PIXEL_SCALE: u16 = 33550;
const TIE_POINTS: u16 = 33922;
const TRANSFORMATION: u16 = 34264;
const KEY_DIRECTORY: u16 = 34735;
const KEY_DOUBLES: u16 = 34736;
const KEY_TEXT: u16 = 34737;
const GDAL_METADATA: u16 = 42112;
const GDAL_NODATA: u16 = 42113;
const RASTER_TYPE_KEY: u16 = 1025;
const VERTICAL_UNITS_KEY: u16 = 4099;

/// About how many cells are decoded or encoded at a time.
const STRIP: usize = 1 << 20;

fn damaged(why: impl std::fmt::Display) -> Error {
    Error::new(
        format!("this GeoTIFF is cut off, damaged or of a kind not supported: {why}"),
        "copy it again, or rewrite it with gdal_translate",
    )
}

/// Reads the first band.
pub(super) fn read(path: &Path) -> Result<Raster, Error> {
    let file = TiffFile::open(path).map_err(damaged)?;
    let image = file.ifd(0).map_err(damaged)?;
    let size = [image.height() as usize, image.width() as usize];
    let mut values = room::reserve(room::check(size)?)?;
    let text = |code| {
        image
            .tag(code)
            .and_then(|tag| tag.value.as_str())
            .map(|text| text.trim_matches([' ', '\0']))
    };
    let nodata = text(GDAL_NODATA)
        .map(|text| {
            text.replace(',', ".").parse().map_err(|_| damaged("its nodata is not a number"))
        })
        .transpose()?;

    let about = |role| band_metadata(text(GDAL_METADATA)?, role);
    let [scale, offset] = [("scale", 1.0), ("offset", 0.0)]
        .map(|(role, usual)| about(role).and_then(|text| text.parse().ok()).unwrap_or(usual));
    let is_float = image.sample_format().is_ok_and(|formats| formats.first() == Some(&3));
    each_value(&file, image, |value| {
        let is_gap = nodata.is_some_and(|nodata| {
            value == nodata || (is_float && is_nodata(narrow(value), narrow(nodata)))
        });
        values.push(if is_gap { f32::NAN } else { narrow(value * scale + offset) });
    })?;
    if nodata.is_some() {
        blank_unwritten_blocks(image, &mut values, size);
    }
    let is_mask = |other: &&Ifd| {
        other.tag(SUBFILE_TYPE).and_then(|tag| tag.value.as_u32()) == Some(4)
            && (other.height(), other.width()) == (image.height(), image.width())
    };
    if let Some(mask) = file.ifds().iter().find(is_mask) {
        let mut cells = values.iter_mut();
        each_value(&file, mask, |shown| {
            cells.next().filter(|_| shown == 0.0).into_iter().for_each(|value| *value = f32::NAN)
        })?;
    }

    let (doubles, keys) = (|code| doubles(image, code), read_keys(image)?);
    let key = |id| keys.as_ref()?.get_short(id);
    let kind = RasterType::from_code(key(RASTER_TYPE_KEY).unwrap_or(1));
    let transform = match (
        doubles(TIE_POINTS).first_chunk(),
        doubles(PIXEL_SCALE).first_chunk(),
        doubles(TRANSFORMATION).first_chunk(),
    ) {
        (Some(tie), Some(scale), _) => {
            Some(GeoTransform::from_tiepoint_and_scale_with_raster_type(tie, scale, kind))
        }
        (_, _, Some(matrix)) => {
            Some(GeoTransform::from_transformation_matrix_with_raster_type(matrix, kind))
        }
        (Some(_), ..) => {
            return Err(Error::new(
                "it is placed by control points, not as a regular grid",
                "rectify it with gdalwarp",
            ));
        }
        _ => None,
    };

    let mut raster = Raster::new(size, values);
    raster.placement = transform.map(|found| Placement {
        corner: [found.origin_x, found.origin_y],
        down: [found.skew_x, found.pixel_height],
        across: [found.pixel_width, found.skew_y],
    });
    let named_unit = about("unittype").map(str::to_lowercase).and_then(|unit| match &*unit {
        "m" | "metre" | "meter" | "metres" | "meters" => Some(1.0),
        _ => ["ft", "foot", "feet"].iter().any(|word| unit.contains(word)).then_some(0.3048),
    });
    raster.height_unit = key(VERTICAL_UNITS_KEY).and_then(metres_in).or(named_unit);
    raster.time_unit = about("unittype")
        .and_then(|unit| {
            humantime::parse_duration(&format!("1 {}", unit.to_lowercase()))
                .ok()
                .filter(|_| unit != "m")
        })
        .map(|unit| unit.as_secs_f32());
    raster.crs = keys.and_then(Crs::from_keys);
    if image.samples_per_pixel() > 1 {
        raster.notes.push(format!(
            "it has {} bands, and only the first is used",
            image.samples_per_pixel()
        ));
    }
    Ok(raster)
}

pub(super) fn read_crs(path: &Path) -> Option<Crs> {
    Crs::from_keys(read_keys(TiffFile::open(path).ok()?.ifd(0).ok()?).ok()??)
}

fn doubles(image: &Ifd, code: u16) -> Vec<f64> {
    image.tag(code).and_then(|tag| tag.value.as_f64_vec()).unwrap_or_default()
}

fn read_keys(image: &Ifd) -> Result<Option<GeoKeyDirectory>, Error> {
    let Some(directory) = image.tag(KEY_DIRECTORY).and_then(|tag| tag.value.as_u16_slice()) else {
        return Ok(None);
    };
    let text = image.tag(KEY_TEXT).and_then(|tag| tag.value.as_str()).unwrap_or("");
    GeoKeyDirectory::parse(directory, &doubles(image, KEY_DOUBLES), text)
        .map(Some)
        .ok_or_else(|| damaged("its keys cannot be read"))
}

/// An item of GDAL's about the first band, such as `<Item name="SCALE" sample="0" role="scale">60</Item>`.
fn band_metadata<'a>(xml: &'a str, role: &str) -> Option<&'a str> {
    let items = xml.split("<Item").filter_map(|item| item.split_once('>'));
    let (_, rest) = items.into_iter().find(|(head, _)| {
        head.contains("sample=\"0\"") && head.contains(&format!("role=\"{role}\""))
    })?;
    Some(rest.split_once('<')?.0.trim())
}

fn each_value(file: &TiffFile, image: &Ifd, mut take: impl FnMut(f64)) -> Result<(), Error> {
    let (layout, [rows, cols]) = (
        image.raster_layout().map_err(damaged)?,
        [image.height() as usize, image.width() as usize],
    );
    // Whole blocks at a time, so that none is decoded twice.
    let step = (STRIP / cols).max(1).next_multiple_of(block_size(image)[0]);
    for row in (0..rows).step_by(step) {
        let count = step.min(rows - row);
        let bytes =
            file.read_band_window_bytes_from_ifd(image, 0, row, 0, count, cols).map_err(damaged)?;
        if bytes.len() != count * cols * layout.bytes_per_sample {
            return Err(damaged("a block has the wrong length"));
        }
        macro_rules! samples {
            ($kind:ty, $widen:expr) => {
                bytes
                    .as_chunks()
                    .0
                    .iter()
                    .for_each(|&sample| take($widen(<$kind>::from_ne_bytes(sample))))
            };
        }
        match (layout.sample_format, layout.bytes_per_sample) {
            (1, 1) => samples!(u8, f64::from),
            (1, 2) => samples!(u16, f64::from),
            (1, 4) => samples!(u32, f64::from),
            (1, 8) => samples!(u64, |whole| whole as f64),
            (2, 1) => samples!(i8, f64::from),
            (2, 2) => samples!(i16, f64::from),
            (2, 4) => samples!(i32, f64::from),
            (2, 8) => samples!(i64, |whole| whole as f64),
            (3, 2) => samples!(half::f16, f64::from),
            (3, 4) => samples!(f32, f64::from),
            (3, 8) => samples!(f64, f64::from),
            _ => return Err(damaged("its values are not real numbers")),
        }
    }
    Ok(())
}

/// The rows and columns of a tile or strip.
fn block_size(image: &Ifd) -> [usize; 2] {
    let rows = image.tile_height().unwrap_or(image.rows_per_strip().min(image.height()));
    [rows, image.tile_width().unwrap_or(image.width())].map(|side| side.max(1) as usize)
}

/// A sparse file leaves out blocks that are all nodata, and the decoder gives 0 for them.
fn blank_unwritten_blocks(image: &Ifd, values: &mut [f32], [rows, cols]: [usize; 2]) {
    let ([height, width], lengths) =
        (block_size(image), image.tile_byte_counts().or(image.strip_byte_counts()));
    let corners = (0..rows)
        .step_by(height)
        .flat_map(|top| (0..cols).step_by(width).map(move |left| (top, left)));
    for ((top, left), _) in
        corners.zip(lengths.unwrap_or_default()).filter(|&(_, length)| length == 0)
    {
        for row in top..rows.min(top + height) {
            values[row * cols..][left..cols.min(left + width)].fill(f32::NAN);
        }
    }
}

/// Writes bands of `f32` a strip at a time, with NaN as nodata. `each_strip` hears the share done.
pub(crate) fn write<const BANDS: usize>(
    out: impl Write + Seek,
    ([rows, cols], placement, crs): ([usize; 2], Option<&Placement>, Option<&Crs>),
    names: [&str; BANDS],
    mut cells: impl Iterator<Item = [f32; BANDS]>,
    each_strip: impl Fn(f64) -> io::Result<()>,
) -> io::Result<()> {
    let item = |(band, name)| {
        format!("<Item name=\"DESCRIPTION\" sample=\"{band}\" role=\"description\">{name}</Item>")
    };
    let descriptions = format!(
        "<GDALMetadata>{}</GDALMetadata>",
        names.into_iter().enumerate().map(item).collect::<String>()
    );
    let mut tags = vec![
        (GDAL_METADATA, TagValue::Ascii(descriptions)),
        (GDAL_NODATA, TagValue::Ascii("nan".to_owned())),
    ];
    if let Some(placement @ &Placement { corner: [x, y], down, across }) = placement {
        if placement.is_upright() && down[1] < 0.0 && across[0] > 0.0 {
            tags.push((PIXEL_SCALE, TagValue::Double(vec![across[0], -down[1], 0.0])));
            tags.push((TIE_POINTS, TagValue::Double(vec![0.0, 0.0, 0.0, x, y, 0.0])));
        } else {
            let matrix = [
                [across[0], down[0], 0.0, x],
                [across[1], down[1], 0.0, y],
                [0.0; 4],
                [0.0, 0.0, 0.0, 1.0],
            ];
            tags.push((TRANSFORMATION, TagValue::Double(matrix.concat())));
        }
    }
    if let Some(crs) = crs {
        // A placement is always of the corner, even if the input's was of the centre.
        let mut keys = crs.keys.clone();
        keys.set(RASTER_TYPE_KEY, GeoKeyValue::Short(1));
        let (directory, doubles, text) = keys.serialize().map_err(io::Error::other)?;
        tags.push((KEY_DIRECTORY, TagValue::Short(directory)));
        tags.extend((!doubles.is_empty()).then_some((KEY_DOUBLES, TagValue::Double(doubles))));
        tags.extend((!text.is_empty()).then_some((KEY_TEXT, TagValue::Ascii(text))));
    }

    let step = (STRIP / 16 / cols).clamp(1, rows);
    let image = ImageBuilder::new(cols as u32, rows as u32)
        .sample_type::<f32>()
        .samples_per_pixel(BANDS as u16);
    let image = image
        .extra_samples(vec![ExtraSample::Unspecified; BANDS - 1])
        .compression(Compression::Deflate)
        .deflate_level(1)
        .strips(step as u32);
    let image =
        tags.into_iter().fold(image, |image, (code, value)| image.tag(Tag::new(code, value)));
    let mut writer = TiffWriter::new(out, WriteOptions::auto()).map_err(io::Error::other)?;
    let handle = writer.add_image(image).map_err(io::Error::other)?;
    for (number, row) in (0..rows).step_by(step).enumerate() {
        each_strip(row as f64 / rows as f64)?;
        let strip: Vec<_> = cells.by_ref().take(step * cols).collect();
        writer.write_block(&handle, number, strip.as_flattened()).map_err(io::Error::other)?;
    }
    writer.finish().map_err(io::Error::other)?.flush()
}
