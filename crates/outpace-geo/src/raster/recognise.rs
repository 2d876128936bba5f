//! Which format a file is in.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use outpace_base::{Error, Fault, Files, decode, decode_stream, refuse_compressed};

use super::file::Request;
use super::{RasterFile, ascii, binary, geotiff, moving_ai, picture, ros, vrt};

pub(super) fn open<'a>(request: Request<'a, '_>) -> Result<RasterFile<'a>, Error> {
    let mut file = BufReader::new(request.files.open(request.path)?);
    match file.fill_buf()? {
        [] => Err(Error::new(Fault::Damaged, "the file is empty", "export it again")),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => {
            geotiff::open(file.into_inner())
        }
        _ if binary::is_named_as_one(request.path) => binary::open(request),
        [0x89, b'P', b'N', b'G', ..] | [b'P', b'2' | b'5', ..] => {
            let mut plan = RasterFile::plan(picture::read_plan(file, request.options)?);
            plan.yields_to_side_file = true;
            Ok(plan)
        }
        #[cfg(feature = "netcdf")]
        [b'C', b'D', b'F', 1 | 2 | 5, ..] | [0x89, b'H', b'D', b'F', ..] => {
            super::netcdf::open(file.into_inner(), request)
        }
        #[cfg(not(feature = "netcdf"))]
        [b'C', b'D', b'F', 1 | 2 | 5, ..] | [0x89, b'H', b'D', b'F', ..] => {
            let cure = "use GeoTIFF, or build outpace with the feature `netcdf`";
            Err(Error::new(Fault::Unsupported, "this build of outpace has no NetCDF", cure))
        }
        _ => open_text(request),
    }
}

/// Text is streamed: a small gzip may hold more than memory does.
pub(super) fn stream(files: &dyn Files, path: &Path) -> Result<Box<dyn BufRead>, Error> {
    let mut file = BufReader::with_capacity(1 << 16, files.open(path)?);
    Ok(if file.fill_buf()?.starts_with(&[0x1F, 0x8B]) {
        Box::new(decode_stream(BufReader::new(flate2::bufread::MultiGzDecoder::new(file))))
    } else {
        Box::new(decode_stream(file))
    })
}

fn open_text<'a>(request: Request<'a, '_>) -> Result<RasterFile<'a>, Error> {
    let mut rest = stream(request.files, request.path)?;
    let mut opening = Vec::new();
    rest.by_ref().take(8 << 10).read_to_end(&mut opening)?;
    refuse_compressed(&opening)?;
    let lower_case = opening.to_ascii_lowercase();
    let mentions = |word: &str| memchr::memmem::find(&lower_case, word.as_bytes()).is_some();
    let mut text = opening.chain(rest);
    if mentions("<vrtdataset") {
        vrt::open(request)
    } else if mentions("ncols") || mentions("nrows") || mentions("xlower") {
        ascii::open(&mut text, request)
    } else if mentions("image:") || mentions("resolution:") {
        let mut yaml = Vec::new();
        text.take(ros::MAX_BYTES).read_to_end(&mut yaml)?;
        ros::open(&decode(yaml)?.0, request)
    } else if mentions("height") && mentions("width") {
        moving_ai::read(&mut text, request.options).map(RasterFile::plan)
    } else {
        let cure = "use GeoTIFF, NetCDF, VRT, ESRI's ASCII, .bil or .flt, a Moving AI map, a ROS map's .yaml, PNG or PGM. gdal_translate converts most others";
        Err(Error::new(Fault::Unsupported, "this is no kind of raster that outpace reads", cure))
    }
}
