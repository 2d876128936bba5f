use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use geo_traits::{
    CoordTrait, Dimensions, GeometryCollectionTrait, GeometryTrait, GeometryType, LineStringTrait,
    MultiLineStringTrait, MultiPointTrait, MultiPolygonTrait, PointTrait, PolygonTrait,
};
use outpace_base::{Error, Fault, Files};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, MAIN_DB};
use wkb::reader::Wkb;

use super::quoted;
use crate::vector::{
    About, Feature, Kind, MAX_BYTES, ReadOptions, Shape, Value, Visit, choose_layer, damaged,
};
use crate::{Crs, Point};

/// Views are left out: one may take for ever.
const LAYERS: &str = "
    SELECT table_name, column_name, upper(geometry_type_name), srs_id FROM gpkg_geometry_columns
    WHERE lower(table_name) IN (SELECT lower(name) FROM sqlite_master WHERE type = 'table')
    LIMIT 10000";

fn broken(why: impl std::fmt::Display) -> Error {
    damaged("GeoPackage", why)
}

pub(in crate::vector) fn read(
    files: &dyn Files,
    path: &Path,
    options: &ReadOptions<'_>,
    visit: &mut Visit<'_>,
) -> Result<About, Error> {
    let database = open(files, path)?;
    let mut listing = database.prepare(LAYERS).map_err(broken)?;
    let layers = listing.query_map([], |row| row.try_into()).map_err(broken)?;
    let layers: Vec<(String, String, String, i64)> =
        layers.collect::<Result<_, _>>().map_err(broken)?;
    let kind = |name: &str| match name.trim_start_matches("MULTI") {
        "POINT" => Some(Kind::Point),
        "LINESTRING" | "CURVE" | "COMPOUNDCURVE" => Some(Kind::Line),
        "POLYGON" | "SURFACE" | "CURVEPOLYGON" => Some(Kind::Polygon),
        _ => None,
    };
    let kinds: Vec<_> =
        layers.iter().map(|(table, _, name, _)| (table.clone(), kind(name))).collect();
    let (table, column, _, system) = &layers[choose_layer(&kinds, options)?];
    read_layer(&database, table, column, visit)?;
    for (other, column, name, other_system) in &layers {
        if options.wants_points
            && other != table
            && other_system == system
            && kind(name) == Some(Kind::Point)
        {
            read_layer(&database, other, column, visit)?;
        }
    }
    Ok(About { crs: coordinate_system(&database, *system)?, ..About::default() })
}

fn read_layer(
    database: &Connection,
    table: &str,
    column: &str,
    visit: &mut Visit<'_>,
) -> Result<(), Error> {
    let mut select =
        database.prepare(&format!("SELECT * FROM {}", quoted(table))).map_err(broken)?;
    let names = column_names(database, table).map_err(broken)?;
    let geometry = names.iter().position(|name| name.eq_ignore_ascii_case(column));
    let geometry = geometry.ok_or_else(|| broken("a layer has no geometry"))?;
    let mut rows = select.query([]).map_err(broken)?;
    while let Some(row) = rows.next().map_err(broken)? {
        let mut feature = Feature::default();
        for (index, name) in names.iter().enumerate() {
            let value = match row.get_ref(index).map_err(broken)? {
                ValueRef::Blob(blob) if index == geometry => {
                    add_blob(&mut feature, blob)?;
                    continue;
                }
                _ if index == geometry => continue,
                ValueRef::Integer(whole) => Value::Whole(whole),
                ValueRef::Real(number) => number.into(),
                ValueRef::Text(text) => Value::Text(String::from_utf8_lossy(text).into()),
                ValueRef::Null | ValueRef::Blob(_) => Value::Null,
            };
            feature.fields.push((name.clone(), value));
        }
        visit(feature.finish())?;
    }
    Ok(())
}

/// Not from the statement, which panics on a name that is not UTF-8.
fn column_names(database: &Connection, table: &str) -> rusqlite::Result<Vec<Arc<str>>> {
    let mut listing =
        database.prepare("SELECT name FROM pragma_table_xinfo(?) WHERE hidden != 1")?;
    listing.query_map([table], |row| row.get(0))?.collect()
}

/// A copy in memory, since the files may not be on a disk.
pub(super) fn open(files: &dyn Files, path: &Path) -> Result<Connection, Error> {
    let mut log = path.as_os_str().to_owned();
    log.push("-wal");
    let log = PathBuf::from(log);
    if files.has(&log) && files.open(&log)?.read(&mut [0])? > 0 {
        let message = format!("its latest edits are still in {}", log.display());
        return Err(Error::new(
            Fault::Unreadable,
            message,
            "close it in the GIS, or export it again",
        ));
    }
    let mut bytes = files.read(path, MAX_BYTES)?;
    // These say whether it keeps such a log, which a database in memory cannot.
    bytes.get_mut(18..20).ok_or_else(|| broken("it has no header"))?.fill(1);
    let mut database = Connection::open_in_memory().map_err(broken)?;
    database.deserialize_read_exact(MAIN_DB, &bytes[..], bytes.len(), false).map_err(broken)?;
    Ok(database)
}

fn coordinate_system(database: &Connection, id: i64) -> Result<Option<Crs>, Error> {
    let query = "SELECT organization || ':' || organization_coordsys_id, definition, srs_name FROM gpkg_spatial_ref_sys WHERE srs_id = ?";
    if id <= 0 {
        return Ok(None);
    }
    let (code, definition, name): (String, String, String) =
        database.query_row(query, [id], |row| row.try_into()).map_err(broken)?;
    match Crs::from_name(&code).or_else(|| Crs::from_wkt(&definition)) {
        None if !name.starts_with("Undefined") => {
            let message = "its coordinate system is not one that outpace understands";
            Err(Error::new(Fault::BadGeoreference, message, "export it again, in WGS 84"))
        }
        crs => Ok(crs),
    }
}

fn add_blob(feature: &mut Feature, blob: &[u8]) -> Result<(), Error> {
    const IS_EMPTY: u8 = 1 << 4;
    let [b'G', b'P', _version, flags, ..] = *blob else {
        return Err(broken("a geometry has no header"));
    };
    if flags & IS_EMPTY != 0 {
        return Ok(());
    }
    // Bits 1 to 3 say how many numbers of an envelope follow the header's eight bytes.
    let numbers = [0, 4, 6, 6, 8].get(usize::from(flags >> 1 & 7));
    let bytes = numbers.and_then(|numbers| blob.get(8 + 8 * numbers..));
    let geometry = Wkb::try_new(bytes.unwrap_or_default()).map_err(|error| {
        broken(error).with_cure("if it has curves, export it with ogr2ogr -nlt CONVERT_TO_LINEAR")
    })?;
    add_shapes(feature, &geometry);
    Ok(())
}

fn add_shapes(feature: &mut Feature, geometry: &Wkb<'_>) {
    match geometry.as_type() {
        GeometryType::Point(point) => add_point(feature, point),
        GeometryType::LineString(line) => add_line(feature, line),
        GeometryType::Polygon(polygon) => add_polygon(feature, polygon),
        GeometryType::MultiPoint(all) => all.points().for_each(|point| add_point(feature, &point)),
        GeometryType::MultiLineString(all) => {
            all.line_strings().for_each(|line| add_line(feature, line))
        }
        GeometryType::MultiPolygon(all) => {
            all.polygons().for_each(|polygon| add_polygon(feature, polygon))
        }
        GeometryType::GeometryCollection(all) => {
            all.geometries().for_each(|part| add_shapes(feature, part))
        }
        // WKB has no other kinds.
        _ => {}
    }
}

fn add_point(feature: &mut Feature, point: &impl PointTrait<T = f64>) {
    feature.shapes.extend(point.coord().map(|point| Shape::Point([point.x(), point.y()])));
}

fn add_line(feature: &mut Feature, line: &impl LineStringTrait<T = f64>) {
    let points = flatten(feature, line);
    feature.shapes.push(Shape::Line(points));
}

fn add_polygon(feature: &mut Feature, polygon: &impl PolygonTrait<T = f64>) {
    let rings = polygon.exterior().into_iter().chain(polygon.interiors());
    let rings = rings.map(|ring| flatten(feature, &ring)).collect();
    feature.shapes.push(Shape::Polygon(rings));
}

fn flatten(feature: &mut Feature, line: &impl LineStringTrait<T = f64>) -> Vec<Point> {
    let has_heights = matches!(line.dim(), Dimensions::Xyz | Dimensions::Xyzm);
    feature.flatten(
        line.coords().map(|point| ([point.x(), point.y()], point.nth(2).filter(|_| has_heights))),
    )
}
