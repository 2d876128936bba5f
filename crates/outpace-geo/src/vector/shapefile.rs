//! A Shapefile with the files beside it, in a folder or a zip.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use outpace_base::{Caution, Doubt, Error, Fault, Files, Memory};
use shapefile::dbase::{self, FieldIndex, FieldValue};
use shapefile::record::traits::HasXY;
use shapefile::{PointZ, ShapeReader};

use super::{
    About, Feature, Kind, MAX_BYTES, ReadOptions, Shape, Value, Visit, choose_layer, damaged,
};
use crate::crs::{IfUnknown, read_prj};

type Fields = Vec<(Arc<str>, Value)>;

const ENDINGS: [&str; 5] = ["shp", "shx", "dbf", "prj", "cpg"];

pub(super) fn read(
    files: &dyn Files,
    path: &Path,
    options: &ReadOptions<'_>,
    visit: &mut Visit<'_>,
) -> Result<About, Error> {
    let damaged = |error| damaged("Shapefile", error);
    let beside = |ending: &str| {
        let names =
            [ending.to_owned(), ending.to_uppercase()].map(|ending| path.with_extension(ending));
        names.into_iter().find(|name| files.has(name))
    };
    let [shx, dbf, cpg] = ["shx", "dbf", "cpg"].map(beside);
    if shx.as_deref() == Some(path) {
        return Err(Error::new(
            Fault::Unsupported,
            "this is only a Shapefile's index",
            "name the .shp",
        ));
    }
    let mut about = About::default();
    let if_unknown = if options.is_crs_given { IfUnknown::PassOver } else { IfUnknown::Refuse };
    if let Some((crs, prj)) = read_prj(files, path, if_unknown)? {
        about.crs = Some(crs);
        about.companions.push(prj);
    }
    let mut table = dbf.as_ref().map(|dbf| Table::open(files, dbf, cpg.as_deref())).transpose()?;
    if table.is_none() {
        let message = "it has no .dbf beside it, so its names and other fields are not known";
        about.cautions.push(Caution::new(Doubt::UnreadShapes, message, "copy the whole Shapefile"));
    }

    // An editor may leave old shapes in the file, which only the index passes over.
    let whole = |path| files.read(path, MAX_BYTES).map(Cursor::new);
    let shapes = match &shx {
        Some(shx) => ShapeReader::with_shx(whole(path)?, whole(shx)?),
        None => ShapeReader::new(whole(path)?),
    };
    let mut shapes = shapes.map_err(|error| super::damaged("Shapefile, or its .shx,", error))?;
    let mut count = 0;
    let indexed = shapes.shape_count().ok();
    let mut take = |shape: Result<shapefile::Shape, _>| {
        let shape = shape.map_err(damaged)?;
        count += 1;
        let fields =
            table.as_mut().map_or(Ok(Some(Vec::new())), |table| table.fields(count - 1))?;
        fields.map_or(Ok(()), |fields| visit(feature(shape, fields)?))
    };
    match indexed {
        Some(count) => {
            (0..count).map_while(|number| shapes.read_nth_shape(number)).try_for_each(take)?
        }
        None => shapes.iter_shapes().try_for_each(&mut take)?,
    }
    if table.is_some_and(|table| table.file.num_records() != count) {
        return Err(mismatched());
    }
    about.companions.extend([shx, dbf, cpg].into_iter().flatten());
    Ok(about)
}

fn mismatched() -> Error {
    damaged("Shapefile", "its .dbf has another number of rows than it has shapes")
}

struct Table {
    file: dbase::File<Cursor<Vec<u8>>>,
    names: Vec<Arc<str>>,
    path: PathBuf,
}

impl Table {
    fn open(files: &dyn Files, path: &Path, cpg: Option<&Path>) -> Result<Self, Error> {
        let refuse = |why: String| damaged("table", why).in_file(path.display());
        let bytes = files.read(path, MAX_BYTES)?;
        let label = cpg.map(|cpg| files.read_text(cpg)).transpose()?.unwrap_or_default();
        let encoding = dbase::encoding::DynEncoding::from_name(&label).or_else(|| {
            Some(
                dbase::encoding::EncodingRs::from(dbase::encoding_rs::Encoding::for_label(
                    label.as_bytes(),
                )?)
                .into(),
            )
        });
        let file = match encoding {
            Some(encoding) => dbase::File::open_with_encoding(Cursor::new(bytes), encoding),
            None => dbase::File::open(Cursor::new(bytes)),
        };
        let file = file.map_err(|error| refuse(error.kind().to_string()))?;
        if file.fields().iter().map(|field| usize::from(field.length())).sum::<usize>()
            >= u16::MAX.into()
        {
            return Err(refuse("its rows are too long".to_owned()));
        }
        let names = file.fields().iter().map(|field| field.name().into()).collect();
        Ok(Self { file, names, path: path.to_owned() })
    }

    /// `None` if the row has been deleted.
    fn fields(&mut self, row: usize) -> Result<Option<Fields>, Error> {
        let refuse =
            |error: dbase::Error| damaged("table", error.kind()).in_file(self.path.display());
        let mut record = self.file.record(row).ok_or_else(mismatched)?;
        if record.is_deleted().map_err(refuse)? {
            return Ok(None);
        }
        let field = |(index, name): (usize, &Arc<str>)| {
            let value = match record.read_field(FieldIndex(index)) {
                Ok(value) => from_dbase(value),
                Err(error) if matches!(error.kind(), dbase::ErrorKind::IoError(_)) => {
                    return Err(refuse(error));
                }
                // It may be a field that is never used. If not, this is not understood either.
                Err(_) => "?".into(),
            };
            Ok((name.clone(), value))
        };
        self.names.iter().enumerate().map(field).collect::<Result<_, _>>().map(Some)
    }
}

fn from_dbase(value: FieldValue) -> Value {
    match value {
        FieldValue::Character(text) => text.as_deref().into(),
        FieldValue::Memo(text) => text.as_str().into(),
        FieldValue::Numeric(number) => number.into(),
        FieldValue::Float(number) => number.map(f64::from).into(),
        FieldValue::Currency(number) | FieldValue::Double(number) => number.into(),
        FieldValue::Integer(whole) => Value::Whole(whole.into()),
        FieldValue::Logical(truth) => truth.into(),
        FieldValue::Date(date) => date.map(|date| day(&date)).as_deref().into(),
        FieldValue::DateTime(moment) => {
            let time = moment.time();
            let [hours, minutes, seconds] = [time.hours(), time.minutes(), time.seconds()];
            format!("{}T{hours:02}:{minutes:02}:{seconds:02}", day(&moment.date())).as_str().into()
        }
    }
}

fn day(date: &dbase::Date) -> String {
    format!("{:04}-{:02}-{:02}", date.year(), date.month(), date.day())
}

fn feature(shape: shapefile::Shape, fields: Vec<(Arc<str>, Value)>) -> Result<Feature, Error> {
    use shapefile::Shape::*;

    fn flat<P: HasXY>(points: &[P]) -> Vec<crate::Point> {
        points.iter().map(|point| [point.x(), point.y()]).collect()
    }
    fn points<P: HasXY>(points: &[P]) -> Vec<Shape> {
        flat(points).into_iter().map(Shape::Point).collect()
    }
    fn lines<P: HasXY>(parts: &[Vec<P>]) -> Vec<Shape> {
        parts.iter().map(|part| Shape::Line(flat(part))).collect()
    }
    // An outer ring is followed by its holes.
    fn polygons<P: HasXY>(rings: &[shapefile::PolygonRing<P>]) -> Vec<Shape> {
        let parts = rings.chunk_by(|_, next| matches!(next, shapefile::PolygonRing::Inner(_)));
        parts
            .map(|rings| Shape::Polygon(rings.iter().map(|ring| flat(ring.points())).collect()))
            .collect()
    }

    let mut heights = Vec::new();
    let shapes = match shape {
        NullShape => Vec::new(),
        Point(point) => points(&[point]),
        PointM(point) => points(&[point]),
        PointZ(point) => points(&[point]),
        Multipoint(all) => points(all.points()),
        MultipointM(all) => points(all.points()),
        MultipointZ(all) => points(all.points()),
        Polyline(line) => lines(line.parts()),
        PolylineM(line) => lines(line.parts()),
        PolylineZ(line) => {
            heights.extend(line.parts().iter().flatten().map(|point: &self::PointZ| point.z));
            lines(line.parts())
        }
        Polygon(area) => polygons(area.rings()),
        PolygonM(area) => polygons(area.rings()),
        PolygonZ(area) => polygons(area.rings()),
        Multipatch(_) => {
            let cure = "export them as polygons or points";
            return Err(Error::new(Fault::Unsupported, "its shapes are solid bodies", cure));
        }
    };
    Ok(Feature { heights, ..Feature::new(shapes, fields) })
}

pub(super) fn read_zipped(
    files: &dyn Files,
    path: &Path,
    options: &ReadOptions<'_>,
    visit: &mut Visit<'_>,
) -> Result<About, Error> {
    let damaged = |error: zip::result::ZipError| damaged("zip", error);
    let mut zip = zip::ZipArchive::new(files.open(path)?).map_err(damaged)?;
    let mut entries = Vec::new();
    for number in 0..zip.len() {
        let entry = zip.by_index_raw(number).map_err(damaged)?;
        entries.extend(
            entry
                .enclosed_name()
                .filter(|name| !name.starts_with("__MACOSX"))
                .map(|name| (number, name)),
        );
    }
    let has_ending = |name: &Path, ending: &str| {
        name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(ending))
    };
    let mains: Vec<_> = entries.iter().filter(|(_, name)| has_ending(name, "shp")).collect();
    if mains.is_empty() {
        let cure = "unzip it, and name the file inside. A workbook must be saved as CSV";
        return Err(Error::new(Fault::Unsupported, "this zip holds no Shapefile", cure));
    }
    let mut layers = Vec::new();
    for (number, name) in &mains {
        let header =
            shapefile::header::Header::read_from(&mut zip.by_index(*number).map_err(damaged)?);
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
    for (number, name) in &entries {
        if name.with_extension("") == main.with_extension("")
            && ENDINGS.iter().any(|ending| has_ending(name, ending))
        {
            let entry = zip.by_index(*number).map_err(damaged)?;
            let size = entry.size();
            if size > MAX_BYTES {
                let message = format!(
                    "{} is longer than the limit of {} MiB",
                    name.display(),
                    MAX_BYTES >> 20
                );
                return Err(Error::new(Fault::TooLarge, message, "clip it"));
            }
            let mut bytes = Vec::new();
            entry.take(size + 1).read_to_end(&mut bytes)?;
            unzipped = unzipped.with(path.join(name), bytes);
        }
    }
    Ok(About { companions: Vec::new(), ..read(&unzipped, &path.join(main), options, visit)? })
}
