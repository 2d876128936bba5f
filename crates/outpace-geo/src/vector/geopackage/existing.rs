//! A GeoPackage that is written to again. Only the layers that outpace wrote are replaced.

use std::io;
use std::path::Path;

use outpace_base::{Error, Fault, Files};
use rusqlite::Connection;

use super::{quoted, read};
use crate::STYLE_MARK;
use crate::vector::Sheet;

/// The tables that have rows about a layer, each with its column for the layer's name. The last two are
/// there only once a GIS has edited the file.
const REGISTERS: [[&str; 2]; 5] = [
    ["layer_styles", "f_table_name"],
    ["gpkg_geometry_columns", "table_name"],
    ["gpkg_contents", "table_name"],
    ["gpkg_extensions", "table_name"],
    ["gpkg_ogr_contents", "table_name"],
];

/// A copy of it without outpace's layers. Fails if a sheet would take the name of someone else's.
pub(super) fn cleared(
    files: &dyn Files,
    path: &Path,
    sheets: &[Sheet<'_>],
) -> io::Result<Connection> {
    let database = read::open(files, path).map_err(io::Error::other)?;
    let refuse = |why: String| {
        Err(io::Error::other(Error::new(Fault::BadSetting, why, "choose another name")))
    };
    if has_table(&database, "gpkg_contents") != Ok(true) {
        return refuse("it is there already, and is no GeoPackage".to_owned());
    }
    remove_ours(&database).map_err(io::Error::other)?;
    match sheets.iter().find(|sheet| has_table(&database, sheet.name) != Ok(false)) {
        Some(sheet) => {
            refuse(format!("it has a layer `{}` that outpace did not write", sheet.name))
        }
        None => Ok(database),
    }
}

fn has_table(database: &Connection, name: &str) -> rusqlite::Result<bool> {
    database.prepare("SELECT 1 FROM sqlite_master WHERE name = ? COLLATE NOCASE")?.exists([name])
}

/// They are known by their styles. A style that was copied to another layer has another name than that.
fn remove_ours(database: &Connection) -> rusqlite::Result<()> {
    if !has_table(database, "layer_styles")? {
        return Ok(());
    }
    let query = "SELECT f_table_name, f_geometry_column FROM layer_styles
        WHERE instr(styleQML, ?) = 1 AND styleName = f_table_name";
    let ours: Vec<(String, String)> = database
        .prepare(query)?
        .query_map([STYLE_MARK], |row| row.try_into())?
        .collect::<Result<_, _>>()?;
    for (layer, geometry) in ours {
        for [register, column] in REGISTERS {
            if has_table(database, register)? {
                database
                    .execute(&format!("DELETE FROM {register} WHERE {column} = ?"), [&layer])?;
            }
        }
        for table in [quoted(&layer), quoted(&format!("rtree_{layer}_{geometry}"))] {
            database.execute_batch(&format!("DROP TABLE IF EXISTS {table}"))?;
        }
    }
    // The old rows would stay in the file's free pages.
    database.execute_batch("VACUUM")
}
