use std::io::{self, Write};
use std::path::Path;

use geo_types::LineString;
use outpace_base::Files;
use rusqlite::types::Value as Sql;
use rusqlite::{Connection, MAIN_DB, params, params_from_iter};
use wkb::Endianness;
use wkb::writer::{WriteOptions, write_line_string, write_point};

use super::{existing, quoted};
use crate::style::vector_style;
use crate::vector::sheet::Legend;
use crate::vector::{Column, Kind, Shape, Sheet, System, Value};

/// The first number spells `GPKG`.
const HEADER: &str = "PRAGMA application_id = 0x47504B47; PRAGMA user_version = 10200;";

/// The tables and rows that version 1.2 of the standard requires, and QGIS's table of styles.
const FRAME: &str = r#"
    CREATE TABLE IF NOT EXISTS gpkg_spatial_ref_sys (
        srs_name TEXT NOT NULL, srs_id INTEGER NOT NULL PRIMARY KEY, organization TEXT NOT NULL,
        organization_coordsys_id INTEGER NOT NULL, definition TEXT NOT NULL, description TEXT);
    CREATE TABLE IF NOT EXISTS gpkg_contents (
        table_name TEXT NOT NULL PRIMARY KEY, data_type TEXT NOT NULL, identifier TEXT UNIQUE,
        description TEXT DEFAULT '',
        last_change DATETIME NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ','now')),
        min_x DOUBLE, min_y DOUBLE, max_x DOUBLE, max_y DOUBLE,
        srs_id INTEGER REFERENCES gpkg_spatial_ref_sys (srs_id));
    CREATE TABLE IF NOT EXISTS gpkg_geometry_columns (
        table_name TEXT NOT NULL UNIQUE REFERENCES gpkg_contents (table_name),
        column_name TEXT NOT NULL, geometry_type_name TEXT NOT NULL,
        srs_id INTEGER NOT NULL REFERENCES gpkg_spatial_ref_sys (srs_id),
        z TINYINT NOT NULL, m TINYINT NOT NULL, PRIMARY KEY (table_name, column_name));
    CREATE TABLE IF NOT EXISTS layer_styles (
        id INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL, f_table_catalog TEXT, f_table_schema TEXT,
        f_table_name TEXT, f_geometry_column TEXT, styleName TEXT, styleQML TEXT, styleSLD TEXT,
        useAsDefault BOOLEAN, description TEXT, owner TEXT, ui TEXT, update_time DATETIME);
    INSERT OR IGNORE INTO gpkg_contents (table_name, data_type, identifier, srs_id)
        VALUES ('layer_styles', 'attributes', 'layer_styles', NULL);
    INSERT OR IGNORE INTO gpkg_spatial_ref_sys
        (srs_name, srs_id, organization, organization_coordsys_id, definition, description) VALUES
        ('Undefined Cartesian SRS', -1, 'NONE', -1, 'undefined', NULL),
        ('Undefined geographic SRS', 0, 'NONE', 0, 'undefined', NULL),
        ('WGS 84', 4326, 'EPSG', 4326, 'GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433],AUTHORITY["EPSG","4326"]]', NULL);
"#;

pub(in crate::vector) fn write(
    sheets: Vec<Sheet<'_>>,
    system: System,
    description: &str,
    over: Option<(&dyn Files, &Path)>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let existing = over.map(|(files, path)| existing::cleared(files, path, &sheets)).transpose()?;
    let new =
        || Connection::open_in_memory().and_then(|new| new.execute_batch(HEADER).map(|()| new));
    let build = || {
        let mut database = existing.map_or_else(new, Ok)?;
        database.execute_batch(FRAME)?;
        let batch = database.transaction()?;
        sheets.into_iter().try_for_each(|sheet| add_layer(&batch, sheet, system, description))?;
        batch.commit()?;
        Ok::<_, rusqlite::Error>(database)
    };
    let mut database = build().map_err(io::Error::other)?;
    out.write_all(&database.serialize(MAIN_DB).map_err(io::Error::other)?)
}

fn add_layer(
    database: &Connection,
    sheet: Sheet<'_>,
    system: System,
    description: &str,
) -> rusqlite::Result<()> {
    let Sheet { name, kind, mut columns, rows, legend } = sheet;
    let unused = |wanted: &str| {
        let is_taken =
            |name: &String| columns.iter().any(|(column, _)| column.eq_ignore_ascii_case(name));
        std::iter::successors(Some(wanted.to_owned()), |name| Some(format!("{name}_")))
            .find(|name| !is_taken(name))
            .unwrap_or_default()
    };
    let (id, geometry) = (unused("fid"), unused("geom"));
    let labels = legend
        .as_ref()
        .and_then(|legend| Some((unused("legend"), legend, legend.classes.as_ref()?)));
    if let Some(Legend { swatches, shape, .. }) = &legend {
        let style = vector_style(
            swatches,
            (kind == Kind::Point).then_some(shape),
            labels.as_ref().map(|(column, ..)| column.as_str()),
        );
        database.execute(
            "INSERT INTO layer_styles (f_table_catalog, f_table_schema, f_table_name, f_geometry_column, styleName, styleQML, useAsDefault)
             VALUES ('', '', ?1, ?2, ?1, ?3, 1)",
            params![name, geometry, style],
        )?;
    }
    columns.extend(labels.as_ref().map(|(column, ..)| (column.clone(), Column::Text)));
    let geometry_type = if kind == Kind::Point { "POINT" } else { "LINESTRING" };
    let declare = |(name, holds): &(String, Column)| match holds {
        Column::Whole => format!(", {} INTEGER", quoted(name)),
        Column::Number => format!(", {} REAL", quoted(name)),
        Column::Truth => format!(", {} BOOLEAN", quoted(name)),
        Column::Text => format!(", {} TEXT", quoted(name)),
    };
    let declared: String = columns.iter().map(declare).collect();
    database.execute_batch(&format!(
        "CREATE TABLE {name} ({id} INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL, {geometry} {geometry_type}{declared})"
    ))?;

    let mut insert = database
        .prepare(&format!("INSERT INTO {name} VALUES (NULL, ?{})", ", ?".repeat(columns.len())))?;
    let mut extent = None::<[f64; 4]>;
    for (row, (shape, mut values)) in rows.enumerate() {
        values.extend(labels.as_ref().map(|(_, legend, classes)| {
            classes
                .get(row)
                .and_then(|&class| Some(&*legend.swatches.get(usize::from(class))?.0))
                .into()
        }));
        for &[x, y] in shape.iter().flat_map(Shape::points) {
            let [left, bottom, right, top] = extent.unwrap_or([x, y, x, y]);
            extent = Some([left.min(x), bottom.min(y), right.max(x), top.max(y)]);
        }
        let blob = Sql::from(shape.map(|shape| to_blob(&shape, system)).transpose()?);
        insert
            .execute(params_from_iter([blob].into_iter().chain(values.into_iter().map(to_sql))))?;
    }
    let [left, bottom, right, top] = [0, 1, 2, 3].map(|side| extent.map(|extent| extent[side]));
    database.execute(
        "INSERT INTO gpkg_contents (table_name, data_type, identifier, description, min_x, min_y, max_x, max_y, srs_id)
         VALUES (?1, 'features', ?1, ?, ?, ?, ?, ?, ?)",
        params![name, description, left, bottom, right, top, system as i32],
    )?;
    let register = "INSERT INTO gpkg_geometry_columns VALUES (?, ?, ?, ?, 0, 0)";
    database.execute(register, params![name, geometry, geometry_type, system as i32]).map(drop)
}

/// WKB, behind a header that says "little-endian, with no envelope" and names the system.
fn to_blob(shape: &Shape, system: System) -> rusqlite::Result<Vec<u8>> {
    let mut blob = [*b"GP\0\x01", (system as i32).to_le_bytes()].concat();
    let options = WriteOptions { endianness: Endianness::LittleEndian };
    let written = match shape {
        Shape::Point(point) => write_point(&mut blob, &geo_types::Point::from(*point), &options),
        _ => write_line_string(&mut blob, &to_line(shape, system), &options),
    };
    written.map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?;
    Ok(blob)
}

/// On the Earth, a line runs on past the date line, and does not jump round the world.
fn to_line(shape: &Shape, system: System) -> LineString {
    let mut line: LineString = shape.points().copied().collect();
    if system == System::Wgs84 {
        let points = &mut line.0;
        for next in 1..points.len() {
            points[next].x += 360.0 * ((points[next - 1].x - points[next].x) / 360.0).round();
        }
    }
    line
}

fn to_sql(value: Value) -> Sql {
    match value {
        Value::Null => Sql::Null,
        Value::Truth(truth) => Sql::Integer(truth.into()),
        Value::Whole(whole) => Sql::Integer(whole),
        Value::Number(number) => Sql::Real(number),
        Value::Text(text) => Sql::Text(text.to_string()),
    }
}
