//! Lists of places, from a file or from shapes.

use std::path::PathBuf;
use std::sync::Arc;

use outpace_base::Disk;
use outpace_io::places::{Options, PlaceList};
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
}

impl From<Reading> for Options {
    fn from(Reading { snap, columns, layer, label, keep }: Reading) -> Self {
        Self { columns, layer, snap, label, keep }
    }
}

/// A list that has been read.
#[pyclass(frozen, module = "outpace._engine")]
pub struct Places(pub Arc<PlaceList>);

#[pymethods]
impl Places {
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf, reading: Reading) -> PyResult<Self> {
        let list = detached(py, || PlaceList::load(&Disk, &path, &reading.into()).map_err(raise))?;
        Ok(Self(Arc::new(list)))
    }

    #[staticmethod]
    fn from_shapes(py: Python<'_>, shapes: &Shapes, reading: Reading) -> PyResult<Self> {
        let mut list =
            py.detach(|| PlaceList::from_features(&shapes.0, &reading.into())).map_err(raise)?;
        list.places.name = Some("places".to_owned());
        Ok(Self(Arc::new(list)))
    }
}
