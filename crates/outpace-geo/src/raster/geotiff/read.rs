//! What a GeoTIFF's tags say.

use geotiff_core::{GeoKeyDirectory, GeoTransform, RasterType};
use outpace_base::Source;
use tiff_reader::Ifd;

use super::cells::Tiff;
use super::*;
use crate::raster::{Band, RasterFile};
use crate::{Crs, Placement};

pub(crate) fn open(file: Box<dyn Source>) -> Result<RasterFile<'static>, Error> {
    let mut tiff = Tiff::open(file)?;
    let image = tiff.image()?;
    let text = |code| {
        image
            .tag(code)
            .and_then(|tag| tag.value.as_str())
            .unwrap_or_default()
            .trim_matches([' ', '\0'])
    };
    let holds_integers = image.sample_format().is_ok_and(|formats| formats.first() != Some(&3));
    let mut usual = Band { holds_integers, ..Band::default() };
    usual.set("NoDataValue", text(GDAL_NODATA))?;
    let mut bands = vec![usual; image.samples_per_pixel().into()];
    if text(GDAL_METADATA).contains("sample=") {
        // Such as `<Item name="SCALE" sample="0" role="scale">60</Item>`.
        for item in roxmltree::Document::parse(text(GDAL_METADATA)).map_err(damaged)?.descendants()
        {
            let band = item
                .attribute("sample")
                .and_then(|number| bands.get_mut(number.parse::<usize>().ok()?));
            let Some(band) = band else { continue };
            let is_unit = band.unit.is_none()
                && item.attribute("name").is_some_and(|name| name.eq_ignore_ascii_case("units"));
            let role = item.attribute("role").unwrap_or(if is_unit { "unittype" } else { "" });
            band.set(role, item.text().unwrap_or_default())?;
        }
    }

    let keys = read_keys(image)?;
    let kind = RasterType::from_code(
        keys.as_ref().and_then(|keys| keys.get_short(RASTER_TYPE_KEY)).unwrap_or(1),
    );
    let placement = read_placement(image, kind)?;
    let size = [image.height() as usize, image.width() as usize];
    tiff.has_nodata = !text(GDAL_NODATA).is_empty();
    bands.truncate(tiff.alpha()?.unwrap_or(bands.len()));
    let mut file = RasterFile::new(size, bands, tiff);
    file.grid.placement = placement;
    file.grid.crs = keys.and_then(Crs::from_keys);
    file.yields_to_side_file = true;
    Ok(file)
}

fn read_placement(image: &Ifd, kind: RasterType) -> Result<Option<Placement>, Error> {
    let [ties, scale, matrix] =
        [TIE_POINTS, PIXEL_SCALE, TRANSFORMATION].map(|code| doubles(image, code));
    let found = match (ties.first_chunk(), scale.first_chunk(), matrix.first_chunk()) {
        (Some(tie), Some(scale), _) => {
            GeoTransform::from_tiepoint_and_scale_with_raster_type(tie, scale, kind)
        }
        (_, _, Some(matrix)) => {
            GeoTransform::from_transformation_matrix_with_raster_type(matrix, kind)
        }
        (Some(_), ..) => {
            let message = "it is placed by control points, not as a regular grid";
            return Err(Error::new(Fault::BadGeoreference, message, "rectify it with gdalwarp"));
        }
        _ => return Ok(None),
    };
    Ok(Some(Placement {
        corner: [found.origin_x, found.origin_y],
        down: [found.skew_x, found.pixel_height],
        across: [found.pixel_width, found.skew_y],
    }))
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
