//! What is asked of a scenario, whatever its kind of map.

use std::sync::Arc;

use outpace::Cell;
use outpace_geo::Point;
use outpace_model as model;
use pyo3::prelude::*;

use crate::detached::detached;
use crate::export::Trip;
use crate::terms::{Said, blame, raise, say};
use crate::town::Town;

/// A map with its hazard and its exits. Each is a `Terrain` or `Roads`.
#[pyclass(frozen, subclass, module = "outpace._engine")]
pub struct Scenario(pub Arc<dyn model::Scenario>);

#[pymethods]
impl Scenario {
    fn cautions(&self) -> Vec<Said> {
        say(self.0.cautions())
    }

    fn has_start(&self) -> bool {
        self.0.has_start()
    }

    fn deadline(&self, py: Python<'_>) -> PyResult<Town> {
        detached(py, || self.0.clone().town(None, None).map(Town).map_err(raise))
    }

    /// The earliest way out.
    fn trip(&self, py: Python<'_>, start: Option<&Place>, depart: f64) -> PyResult<Option<Trip>> {
        let escape = || self.0.escape(start.map(|place| place.0), depart).map_err(blame("start"));
        Ok(detached(py, escape)?.map(|trip| Trip::new(self.0.overview(), trip)))
    }
}

/// A place that is yet to be found on a map.
#[pyclass(frozen, module = "outpace._engine")]
pub struct Place(pub model::Place);

#[pymethods]
impl Place {
    #[staticmethod]
    fn cell(cell: Cell) -> Self {
        Self(model::Place::Cell(cell))
    }

    #[staticmethod]
    fn xy(xy: Point) -> Self {
        Self(model::Place::Xy(xy))
    }

    #[staticmethod]
    fn lonlat(lonlat: Point) -> Self {
        Self(model::Place::LonLat(lonlat))
    }
}
