//! What only a map of roads has: places are in the roads' system, unless they name another.

use std::sync::Arc;

use outpace_base::{Error, Fault};
use outpace_geo::Point;
use outpace_geo::vector::Collection;
use outpace_model as model;
use outpace_model::roads::RoadScenario;
use pyo3::prelude::*;

use crate::scenario::{Place, Scenario};
use crate::shapes::{Shapes, parse_crs};
use crate::terms::blame;

/// A scenario on roads.
#[pyclass(frozen, extends = Scenario, module = "outpace._engine")]
pub struct Roads(Arc<RoadScenario>);

impl Roads {
    pub fn new(py: Python<'_>, scenario: Arc<RoadScenario>) -> PyResult<Bound<'_, Self>> {
        let base = PyClassInitializer::from(Scenario(scenario.clone()));
        Bound::new(py, base.add_subclass(Self(scenario)))
    }
}

#[pymethods]
impl Roads {
    /// The place at an x and y of the system `crs`, or with none, of the roads'.
    fn place(&self, xy: Point, crs: Option<&str>) -> PyResult<Place> {
        let surface = self.0.surface();
        let off = || {
            let message = format!("{xy:?} is not on the earth");
            blame("crs")(Error::new(Fault::Misplaced, message, "give x before y"))
        };
        let point = surface.take(xy, parse_crs(crs)?.as_ref()).ok_or_else(off)?;
        Ok(Place(if surface.is_earth() {
            model::Place::LonLat(surface.shown(point))
        } else {
            model::Place::Xy(point)
        }))
    }

    /// The same shapes, in the roads' system if they name none. Off the earth, no system counts.
    fn with_system(&self, shapes: &Shapes) -> Shapes {
        let surface = self.0.surface();
        let crs = shapes.0.crs.as_ref().or(surface.crs()).filter(|_| surface.is_earth());
        Shapes(Arc::new(Collection { features: shapes.0.features.clone(), crs: crs.cloned() }))
    }
}
