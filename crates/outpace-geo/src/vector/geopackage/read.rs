use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use outpace_base::{Error, Fault, Files, excerpt};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, MAIN_DB};

use super::geometry::add_blob;
use super::quoted;
use crate::Crs;
use crate::vector::{
    About, Feature, Kind, MAX_BYTES, ReadOptions, Shape, Value, Visit, choose_layer, damaged,
};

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
    let crs = coordinate_system(&database, *system)?;
    for (other, column, name, other_system) in &layers {
        if options.wants_points
            && other != table
            && kind(name).is_none_or(|kind| kind == Kind::Point)
        {
            let theirs = coordinate_system(&database, *other_system)?;
            let convert = |xy| {
                theirs
                    .as_ref()
                    .zip(crs.as_ref())
                    .map_or(Some(xy), |(from, to)| from.to_other(to, xy))
            };
            read_layer(&database, other, column, &mut |mut feature| {
                feature.shapes.retain(|shape| matches!(shape, Shape::Point(_)));
                let points: Option<Vec<_>> =
                    feature.points().map(|&xy| convert(xy).map(Shape::Point)).collect();
                feature.shapes = points.ok_or_else(|| unlike_systems(other))?;
                if feature.shapes.is_empty() { Ok(()) } else { visit(feature) }
            })?;
        }
    }
    Ok(About { crs, ..About::default() })
}

fn unlike_systems(layer: &str) -> Error {
    let message = format!(
        "its layer {:?} may hold gates, but cannot be put in the roads' system",
        excerpt(layer)
    );
    Error::new(Fault::BadGeoreference, message, "export all layers in one system")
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
                    add_blob(&mut feature, blob).map_err(broken)?;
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
    // An extension has this column, for systems that only the second version of well-known text can spell.
    let in_wkt_2 = || {
        let query = "SELECT definition_12_063 FROM gpkg_spatial_ref_sys WHERE srs_id = ?";
        Crs::from_wkt(&database.query_row(query, [id], |row| row.get::<_, String>(0)).ok()?)
    };
    match Crs::from_name(&code).or_else(|| Crs::from_wkt(&definition)).or_else(in_wkt_2) {
        None if !name.starts_with("Undefined") => {
            let message = "its coordinate system is not one that outpace understands";
            Err(Error::new(Fault::BadGeoreference, message, "export it again, in WGS 84"))
        }
        crs => Ok(crs),
    }
}
