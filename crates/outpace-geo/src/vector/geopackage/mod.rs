//! GeoPackage: SQLite tables whose geometry is WKB behind a short header.

mod arcs;
mod existing;
mod geometry;
mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;

/// A name as SQL takes it.
fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\"").replace('\0', " "))
}
