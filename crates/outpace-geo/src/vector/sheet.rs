//! Features on their way to a file.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use outpace_base::Files;

use super::{Kind, Shape, Value};
use crate::Swatch;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "they are named as the values are")]
pub enum Column {
    Whole,
    Number,
    Text,
    Truth,
}

/// A point or a line, if it has one, and a value for each column.
pub type Row = (Option<Shape>, Vec<Value>);

/// A layer of points or of lines, whose rows are made as they are written.
#[cfg_attr(not(feature = "geopackage"), expect(dead_code))]
pub struct Sheet<'a> {
    pub(super) name: &'static str,
    pub(super) kind: Kind,
    pub(super) columns: Vec<(String, Column)>,
    pub(super) rows: Box<dyn Iterator<Item = Row> + 'a>,
    pub(super) legend: Option<Legend>,
}

/// How a GIS is to draw a sheet.
#[cfg_attr(not(feature = "geopackage"), expect(dead_code))]
pub(super) struct Legend {
    pub swatches: Vec<Swatch>,
    /// The number of each row's swatch. With none, all have the first.
    pub classes: Option<Vec<u8>>,
    pub shape: &'static str,
}

impl<'a> Sheet<'a> {
    /// The columns' names must differ, whatever their case.
    pub fn new(
        name: &'static str,
        kind: Kind,
        columns: impl IntoIterator<Item = (impl Into<String>, Column)>,
        rows: impl Iterator<Item = Row> + 'a,
    ) -> Self {
        let columns = columns.into_iter().map(|(name, holds)| (name.into(), holds)).collect();
        Self { name, kind, columns, rows: Box::new(rows), legend: None }
    }

    /// Has a GeoPackage colour each row by its class. That adds the column `legend`.
    #[must_use]
    pub fn with_classes(self, swatches: &[Swatch], classes: Vec<u8>) -> Self {
        let legend =
            Legend { swatches: swatches.to_vec(), classes: Some(classes), shape: "circle" };
        Self { legend: Some(legend), ..self }
    }

    /// Has it draw all rows alike. `shape` is one of QGIS's names for a point's.
    #[must_use]
    pub fn with_symbol(self, shape: &'static str, colour: [u8; 3]) -> Self {
        Self {
            legend: Some(Legend { swatches: vec![(String::new(), colour)], classes: None, shape }),
            ..self
        }
    }
}

/// What the points of a file are. Each is also its row in a GeoPackage's `gpkg_spatial_ref_sys`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    /// An x and a y, in no system that is known.
    Undefined = -1,
    /// A longitude and a latitude.
    Wgs84 = 4326,
}

/// Writes each sheet as a layer with this description. The layers of a file that it is written `over`
/// are kept, but for those that were written here before.
#[cfg_attr(not(feature = "geopackage"), expect(unused_variables))]
pub fn write_geopackage(
    sheets: Vec<Sheet<'_>>,
    system: System,
    description: &str,
    over: Option<(&dyn Files, &Path)>,
    out: &mut dyn Write,
) -> io::Result<()> {
    #[cfg(feature = "geopackage")]
    return super::geopackage::write(sheets, system, description, over, out);
    #[cfg(not(feature = "geopackage"))]
    Err(io::Error::other(super::not_built("GeoPackage", "geopackage")))
}

impl fmt::Debug for Sheet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sheet({:?} of {:?})", self.name, self.kind)
    }
}
