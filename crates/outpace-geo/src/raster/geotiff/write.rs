use std::io::{self, Seek, Write};
use std::ops::Range;

use geotiff_core::GeoKeyValue;
use outpace::{in_pipeline, threads_for};
use tiff_core::{Compression, ExtraSample, PlanarConfiguration, Tag, TagValue};
use tiff_writer::compress::compress_with_level;
use tiff_writer::{ImageBuilder, TiffWriter, WriteOptions};

use super::*;
use crate::{Grid, Placement};

/// Writes bands of `f32` a strip at a time, with NaN as nodata. `cells` gives those of some rows, each with all its bands,
/// and `each_strip` hears the share done. The bands' `names` are plain words.
pub fn write_geotiff(
    out: impl Write + Seek,
    grid: &Grid,
    names: &[&str],
    cells: impl Fn(Range<usize>) -> Vec<f32> + Sync,
    each_strip: impl Fn(f64) -> io::Result<()>,
) -> io::Result<()> {
    let Grid { size: [rows, cols], ref placement, ref crs } = *grid;
    let item = |(band, name)| {
        format!("<Item name=\"DESCRIPTION\" sample=\"{band}\" role=\"description\">{name}</Item>")
    };
    let descriptions = format!(
        "<GDALMetadata>{}</GDALMetadata>",
        names.iter().enumerate().map(item).collect::<String>()
    );
    let mut tags = vec![
        (GDAL_METADATA, TagValue::Ascii(descriptions)),
        (GDAL_NODATA, TagValue::Ascii("nan".to_owned())),
    ];
    if let Some(placement @ Placement { corner: [x, y], down, across }) = *placement {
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

    let step = (STRIP / 8 / cols).clamp(1, rows);
    let image = ImageBuilder::new(cols as u32, rows as u32)
        .sample_type::<f32>()
        .samples_per_pixel(names.len() as u16);
    let image = image
        .extra_samples(vec![ExtraSample::Unspecified; names.len() - 1])
        .planar_configuration(PlanarConfiguration::Planar)
        .compression(Compression::Deflate)
        .strips(step as u32);
    let image =
        tags.into_iter().fold(image, |image, (code, value)| image.tag(Tag::new(code, value)));
    let mut writer = TiffWriter::new(out, WriteOptions::auto()).map_err(io::Error::other)?;
    let handle = writer.add_image(image).map_err(io::Error::other)?;
    let compress = |(number, row): (usize, usize)| {
        let values = cells(row..rows.min(row + step));
        let of_band = |band: usize| {
            let bytes = values.chunks_exact(names.len()).map(|cell| cell[band].to_le_bytes());
            deflate(Vec::from_iter(bytes).as_flattened(), cols * size_of::<f32>())
        };
        (number, (0..names.len()).map(of_band).collect::<Vec<_>>())
    };
    let strips = (0..rows).step_by(step).enumerate();
    in_pipeline(threads_for(rows * cols), strips, compress, |(number, bands)| {
        each_strip((number * step) as f64 / rows as f64)?;
        (number..).step_by(rows.div_ceil(step)).zip(bands).try_for_each(|(block, strip)| {
            writer.write_block_raw(&handle, block, &strip?).map_err(io::Error::other)
        })
    })?;
    writer.finish().map_err(io::Error::other)?.flush()
}

/// Times hardly shrink, and trying takes longer than finding them. So a strip is only stored, as
/// Deflate allows, if about two rows from its middle shrink by less than a seventh.
fn deflate(strip: &[u8], row_bytes: usize) -> io::Result<Vec<u8>> {
    let at_level = |bytes, level| {
        compress_with_level(bytes, Compression::Deflate, Some(level), 0).map_err(io::Error::other)
    };
    let sample = strip
        .get(strip.len() / 2..)
        .and_then(|half| half.get(..(2 * row_bytes).clamp(1 << 14, 1 << 16)));
    match sample {
        Some(sample) if 7 * at_level(sample, 1)?.len() > 6 * sample.len() => at_level(strip, 0),
        _ => at_level(strip, 1),
    }
}
