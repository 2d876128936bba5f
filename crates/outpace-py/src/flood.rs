use numpy::{PyArray1, PyReadonlyArray2};
use outpace_io::builder;
use pyo3::prelude::*;

use crate::terms::blame;

/// An arrival, from snapshots that come one at a time.
#[pyclass(module = "outpace._engine")]
pub struct Flood(builder::Flood);

#[pymethods]
impl Flood {
    #[new]
    #[pyo3(signature = (threshold, *, interpolate))]
    fn new(threshold: f32, interpolate: bool) -> Self {
        Self(builder::Flood::new(threshold, interpolate))
    }

    fn add(&mut self, seconds: f64, depths: PyReadonlyArray2<'_, f32>) -> PyResult<()> {
        self.0.add(seconds, depths.as_slice()?).map_err(blame("times"))
    }

    fn arrival<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f32>> {
        PyArray1::from_vec(py, self.0.clone().into_arrival())
    }
}
