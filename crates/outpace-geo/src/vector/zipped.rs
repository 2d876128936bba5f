//! A zip that holds Shapefiles, or KML, as a `.kmz` does.

use std::io::Read;
use std::path::{Path, PathBuf};

use outpace_base::{Error, Fault, Files, Memory, Source, decode};
use zip::ZipArchive;
use zip::result::ZipError;

use super::{About, Kind, MAX_BYTES, ReadOptions, Visit, choose_layer, damaged, kml};

const SHAPEFILE_ENDINGS: [&str; 5] = ["shp", "shx", "dbf", "prj", "cpg"];

type Zip = ZipArchive<Box<dyn Source>>;

fn unread(error: ZipError) -> Error {
    match error {
        ZipError::CompressionMethodNotSupported(method) => {
            let name = match method {
                9 => "Deflate64",
                12 => "bzip2",
                14 | 95 => "LZMA",
                93 => "Zstandard",
                _ => "a rare method",
            };
            Error::new(
                Fault::Unsupported,
                format!("this zip is compressed with {name}"),
                "unzip it, and name the file inside",
            )
        }
        other => damaged("zip", other),
    }
}

fn has_ending(name: &Path, ending: &str) -> bool {
    name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(ending))
}

fn unzip(zip: &mut Zip, (number, name): &(usize, PathBuf)) -> Result<Vec<u8>, Error> {
    let entry = zip.by_index(*number).map_err(unread)?;
    let size = entry.size();
    if size > MAX_BYTES {
        let message =
            format!("{} is longer than the limit of {} MiB", name.display(), MAX_BYTES >> 20);
        return Err(Error::new(Fault::TooLarge, message, "clip it"));
    }
    let mut bytes = Vec::new();
    entry.take(size + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn read(
    files: &dyn Files,
    path: &Path,
    options: &ReadOptions<'_>,
    visit: &mut Visit<'_>,
) -> Result<About, Error> {
    let mut zip = ZipArchive::new(files.open(path)?).map_err(unread)?;
    let mut entries = Vec::new();
    for number in 0..zip.len() {
        let entry = zip.by_index_raw(number).map_err(unread)?;
        entries.extend(
            entry
                .enclosed_name()
                .filter(|name| !name.starts_with("__MACOSX"))
                .map(|name| (number, name)),
        );
    }
    let mains: Vec<_> = entries.iter().filter(|(_, name)| has_ending(name, "shp")).collect();
    if mains.is_empty() {
        let neither = || {
            Error::new(
                Fault::Unsupported,
                "this zip holds no Shapefile, and no KML",
                "unzip it, and name the file inside",
            )
        };
        // By the standard, the first at the top is the document.
        let documents = entries.iter().filter(|(_, name)| has_ending(name, "kml"));
        let document =
            documents.min_by_key(|(_, name)| name.components().count()).ok_or_else(neither)?;
        return kml::read(&decode(unzip(&mut zip, document)?)?.0, options, visit);
    }

    let mut layers = Vec::new();
    for (number, name) in &mains {
        let header =
            shapefile::header::Header::read_from(&mut zip.by_index(*number).map_err(unread)?);
        // The codes of the kinds with heights or measures are 10 and 20 higher.
        let kind = header.ok().map(|header| match header.shape_type as i32 % 10 {
            3 => Kind::Line,
            5 => Kind::Polygon,
            _ => Kind::Point,
        });
        layers.push((name.file_stem().unwrap_or_default().to_string_lossy().into_owned(), kind));
    }
    let (_, main) = mains[choose_layer(&layers, options)?];
    let mut unzipped = Memory::default();
    for entry @ (_, name) in &entries {
        if name.with_extension("") == main.with_extension("")
            && SHAPEFILE_ENDINGS.iter().any(|ending| has_ending(name, ending))
        {
            unzipped = unzipped.with(path.join(name), unzip(&mut zip, entry)?);
        }
    }
    Ok(About {
        companions: Vec::new(),
        ..super::shapefile::read(&unzipped, &path.join(main), options, visit)?
    })
}
