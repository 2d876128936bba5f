//! What is asked of a scenario whose deadlines have been found, whatever its kind of map.

use std::sync::Arc;

use outpace::Status;
use outpace_model as model;
use pyo3::prelude::*;

use crate::export::Trip;
use crate::scenario::Place;
use crate::terms::{Said, blame, say};

/// Every deadline on a map.
#[pyclass(frozen, subclass, module = "outpace._engine")]
pub struct Town(pub Arc<dyn model::Town>);

#[pymethods]
impl Town {
    /// Those that the search raised, beside the scenario's.
    fn cautions(&self) -> Vec<Said> {
        say(&self.0.cautions())
    }

    /// How much of the map has each status, by its code.
    fn amounts(&self, py: Python<'_>) -> [f64; Status::ALL.len()] {
        py.detach(|| self.0.amounts().by_status)
    }

    /// The last safe route, even if it is too late for that.
    fn last_trip(&self, start: Option<&Place>) -> PyResult<Option<Trip>> {
        let town = self.0.with_places(None, start.map(|place| place.0)).map_err(blame("start"))?;
        Ok(town
            .outcomes()
            .start_row()
            .and_then(|row| town.route(row))
            .map(|trip| Trip::new(town.overview(), trip)))
    }
}
