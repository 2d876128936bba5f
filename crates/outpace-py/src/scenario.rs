use std::path::PathBuf;

use outpace::Cell;
use outpace_draw::summary;
use outpace_io::scenario::{self, Place};
use pyo3::prelude::*;

use crate::course::Course;
use crate::detached::{detached, monitor};
use crate::export::Tuple;
use crate::fault::plain;

/// A scenario, with all its files read.
#[pyclass(frozen, module = "outpace._engine")]
pub struct Scenario(scenario::Scenario);

#[pymethods]
impl Scenario {
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        detached(py, || {
            scenario::Scenario::load_monitored(path, monitor()).map(Self).map_err(plain)
        })
    }

    fn course(&self) -> Course {
        Course(self.0.course().clone())
    }

    fn start(&self) -> Option<Tuple> {
        self.0.start().map(Tuple::from)
    }

    fn locate(&self, point: [f64; 2], is_lonlat: bool) -> PyResult<Tuple> {
        let place = if is_lonlat { Place::LonLat(point) } else { Place::Xy(point) };
        self.0
            .locate(place)
            .map(Tuple::from)
            .map_err(|error| plain(error.to_string().replacen("the start", "the place", 1)))
    }

    fn lonlat(&self, cell: Cell) -> Option<(f64, f64)> {
        self.0.lonlat(cell).map(Into::into)
    }

    fn exit_name(&self, cell: Cell) -> Option<&str> {
        self.0.exit_name(cell)
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    fn cautions(&self) -> Vec<String> {
        summary::cautions(self.0.course(), self.0.last_arrival(), self.0.until(), "under [hazard]")
    }
}

/// The seconds in a duration such as "5 min".
#[pyfunction]
pub fn parse_duration(text: &str, argument: &str) -> PyResult<f64> {
    scenario::parse_duration(text).map_err(|error| plain(error.in_file(argument)))
}
