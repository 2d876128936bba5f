//! Lists of places, from a file or from shapes.

use std::path::PathBuf;
use std::sync::Arc;

use outpace_base::{Disk, Error};
use outpace_io::places::{Options, PlaceList, Spread};
use pyo3::prelude::*;

use crate::detached::detached;
use crate::shapes::Shapes;
use crate::terms::raise;

/// How to read a list, as Python gives it.
#[derive(FromPyObject)]
struct Reading {
    snap: Option<f64>,
    columns: Option<[String; 2]>,
    layer: Option<String>,
    label: Option<String>,
    keep: Vec<String>,
    spread_along: Option<PathBuf>,
    spread_over: Option<PathBuf>,
}

impl Reading {
    fn options(self) -> Result<Options, Error> {
        let Self { snap, columns, layer, label, keep, spread_along, spread_over } = self;
        let along = spread_along.map(|path| Spread::along(&Disk, &path));
        let spread =
            along.or_else(|| spread_over.map(|path| Spread::over(&Disk, &path))).transpose()?;
        Ok(Options { columns, layer, snap, label, keep, spread })
    }
}

/// A list that has been read.
#[pyclass(frozen, module = "outpace._engine")]
pub struct Places(pub Arc<PlaceList>);

#[pymethods]
impl Places {
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf, reading: Reading) -> PyResult<Self> {
        let list = detached(py, || {
            PlaceList::load(&Disk, &path, &reading.options().map_err(raise)?).map_err(raise)
        })?;
        Ok(Self(Arc::new(list)))
    }

    #[staticmethod]
    fn from_shapes(py: Python<'_>, shapes: &Shapes, reading: Reading) -> PyResult<Self> {
        let mut list = py
            .detach(|| PlaceList::from_features(&shapes.0, &reading.options()?))
            .map_err(raise)?;
        list.places.name = Some("places".to_owned());
        Ok(Self(Arc::new(list)))
    }
}
