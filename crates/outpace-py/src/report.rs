//! Every output of a report.

use std::io::{self, Write};
use std::path::PathBuf;

use numpy::{PyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use outpace_base::Language;
use outpace_cli::Target;
use outpace_draw::{Poster, Race};
use outpace_model::Overview;
use outpace_study::{self as study, Format, Paragraph};
use pyo3::prelude::*;

use crate::detached::detached;
use crate::export::{self, layer_called};
use crate::table::{Arrays, Table};
use crate::terms::{Arguments, Said, raise, refuse, say};

/// The answer to any question, on any kind of map.
#[pyclass(frozen, module = "outpace._engine")]
pub struct Report {
    report: study::Report,
    /// Whether its points are longitudes and latitudes.
    #[pyo3(get)]
    is_on_earth: bool,
}

impl Report {
    pub fn new(report: study::Report, overview: &Overview) -> Self {
        Self { report, is_on_earth: overview.is_on_earth }
    }
}

fn format_of(ending: &str) -> Format {
    match ending {
        "tif" => Format::GeoTiff,
        "geojson" => Format::GeoJson,
        "gpkg" => Format::GeoPackage,
        _ => Format::Csv,
    }
}

#[pymethods]
impl Report {
    fn text(&self) -> String {
        self.report.text(&Arguments)
    }

    /// That text, without its cautions.
    fn words(&self) -> String {
        let words = |paragraph| match paragraph {
            Paragraph::Prose(words) | Paragraph::Lines(words) => Some(words.say(&Arguments)),
            _ => None,
        };
        self.report.paragraphs().into_iter().filter_map(words).collect::<Vec<_>>().join("\n")
    }

    fn json(&self) -> PyResult<String> {
        let mut text = Vec::new();
        self.report.write_json(&Arguments, &mut text)?;
        Ok(String::from_utf8(text)?)
    }

    fn cautions(&self) -> Vec<Said> {
        say(self.report.cautions())
    }

    /// The layer that a GeoPackage has under this name.
    fn table<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Arrays<'py>> {
        let table = py.detach(|| self.report.layer(name).map(Table::from));
        table.ok_or_else(|| refuse(format!("this answer has no {name}")))?.into_arrays(py)
    }

    /// Of an ensemble, run after run.
    fn deadlines<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f32>> {
        PyArray1::from_vec(py, self.report.run_deadlines().concat())
    }

    /// Its race, drawn on plain cells.
    fn race_png(&self, py: Python<'_>, layer: &str) -> PyResult<Vec<u8>> {
        let race = self.report.race().ok_or_else(|| refuse("this answer has no race"))?;
        detached(py, || export::png(&Race::from(race.clone()), layer))
    }

    /// Its map as a file with this ending, and whether some font had each of its letters.
    fn picture(
        &self,
        py: Python<'_>,
        ending: &str,
        title: &str,
        layer: Option<&str>,
    ) -> PyResult<(Vec<u8>, bool)> {
        detached(py, || {
            let chart = self.report.chart(Language::English).map_err(raise)?;
            let poster = Poster::new(chart).with_title(title);
            let poster = layer.map(layer_called).into_iter().fold(poster, Poster::with_layer);
            let file = match ending {
                "png" => poster.png(),
                "svg" => poster.svg().map(|text| (text.into_bytes(), true)),
                _ => poster.html().map(|text| (text.into_bytes(), true)),
            };
            file.map_err(refuse)
        })
    }

    /// Writes a file with this ending, and returns what its user must be told.
    fn write(&self, py: Python<'_>, path: PathBuf, ending: &str) -> PyResult<Vec<String>> {
        detached(py, || {
            let remarks = Target::new(&path)
                .write_report(&self.report, format_of(ending))
                .map_err(cannot_write)?;
            Ok(remarks.iter().map(|words| words.say(&Arguments)).collect())
        })
    }
}

/// The system's faults are `OSError`s, and outpace's refusals `ValueError`s.
fn cannot_write(error: io::Error) -> PyErr {
    match error.kind() {
        io::ErrorKind::Other | io::ErrorKind::InvalidInput => refuse(error),
        _ => error.into(),
    }
}

/// Writes a file whole, or not at all.
#[pyfunction]
pub fn write_file(path: PathBuf, content: &[u8]) -> PyResult<()> {
    Target::new(&path).write(|file| file.write_all(content)).map_err(cannot_write)
}

/// Each place's odds, with no shapes, from a row of deadlines for each run, and from whether no run
/// closes its way.
#[pyfunction]
pub fn odds<'py>(
    deadlines: PyReadonlyArray2<'py, f32>,
    is_open: Vec<bool>,
    within: f64,
) -> PyResult<Arrays<'py>> {
    let places = deadlines.shape()[1];
    let runs: Vec<_> = deadlines.as_slice()?.chunks(places.max(1)).collect();
    Table::from(study::odds(&runs, &is_open, within)).into_arrays(deadlines.py())
}
