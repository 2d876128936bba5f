//! Lists of places, from a file or from shapes.

use std::path::PathBuf;
use std::sync::Arc;

use outpace_base::Disk;
use outpace_io::places::{Options, PlaceList};
use pyo3::prelude::*;

use crate::detached::detached;
use crate::shapes::Shapes;
use crate::terms::raise;

/// A list that has been read.
#[pyclass(frozen, module = "outpace._engine")]
pub struct Places(pub Arc<PlaceList>);

#[pymethods]
impl Places {
    #[staticmethod]
    fn load(
        py: Python<'_>,
        path: PathBuf,
        snap: Option<f64>,
        columns: Option<[String; 2]>,
        layer: Option<String>,
    ) -> PyResult<Self> {
        let options = Options { columns, layer, snap };
        let list = detached(py, || PlaceList::load(&Disk, &path, &options).map_err(raise))?;
        Ok(Self(Arc::new(list)))
    }

    #[staticmethod]
    fn from_shapes(py: Python<'_>, shapes: &Shapes, snap: Option<f64>) -> Self {
        let options = Options { snap, ..Options::default() };
        let mut list = py.detach(|| PlaceList::from_features(&shapes.0, &options));
        list.places.name = Some("places".to_owned());
        Self(Arc::new(list))
    }
}
