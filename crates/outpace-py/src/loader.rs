//! A scenario of either kind, from a file or from keys and layers in memory.

use std::collections::HashMap;
use std::path::PathBuf;

use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use outpace_base::{Disk, Error, Fault};
use outpace_geo::Placement;
use outpace_geo::raster::Raster;
use outpace_io::scenario::{self, Loaded, Loader, Runs};
use pyo3::prelude::*;

use crate::detached::{detached, monitor};
use crate::roads::Roads;
use crate::shapes::{Shapes, parse_crs};
use crate::terms::{blame, raise};
use crate::terrain::Terrain;

/// Values in C order, their affine transform, and their coordinate system.
type Placed<'py> = (PyReadonlyArray2<'py, f32>, Option<[f64; 6]>, Option<String>);

/// A scenario as Python gives it.
#[derive(FromPyObject)]
pub enum Source<'py> {
    File(PathBuf),
    /// Its keys as JSON. The names of the rasters and the shapes stand for files in them.
    Keys(String, HashMap<String, Placed<'py>>, HashMap<String, PyRef<'py, Shapes>>),
}

/// A source that needs Python no more.
pub enum Document {
    File(Loader<'static>, PathBuf),
    /// Its keys as TOML, with a loader that has the rasters and the shapes.
    Keys(Loader<'static>, String),
}

impl Source<'_> {
    pub fn prepare(self) -> PyResult<Document> {
        let mut loader = Loader::new(&Disk).with_monitor(monitor());
        let (keys, rasters, shapes) = match self {
            Self::File(path) => return Ok(Document::File(loader, path)),
            Self::Keys(keys, rasters, shapes) => (keys, rasters, shapes),
        };
        let unfit = |why| {
            raise(Error::new(Fault::BadSetting, format!("a setting cannot be used: {why}"), ""))
        };
        let keys: toml::Table = serde_json::from_str(&keys).map_err(unfit)?;
        for (name, placed) in rasters {
            loader = loader.with_raster(&name, raster(placed)?);
        }
        for (name, shapes) in shapes {
            loader = loader.with_features(&name, shapes.0.clone());
        }
        Ok(Document::Keys(loader, keys.to_string()))
    }
}

fn raster((values, transform, crs): Placed<'_>) -> PyResult<Raster> {
    let flat = || {
        let cure = "give a, b, c, d, e and f as rasterio does";
        blame("transform")(Error::new(Fault::BadGeoreference, "its cells have no area", cure))
    };
    let mut raster =
        Raster::new([values.shape()[0], values.shape()[1]], values.as_slice()?.to_vec());
    raster.grid.placement =
        transform.map(|affine| Placement::from_affine(affine).ok_or_else(flat)).transpose()?;
    raster.grid.crs = parse_crs(crs.as_deref())?;
    Ok(raster)
}

impl Document {
    fn load(&self) -> Result<Loaded, Error> {
        match self {
            Self::File(loader, path) => loader.load(path),
            Self::Keys(loader, keys) => loader.load_text(keys),
        }
    }

    pub fn load_runs(&self) -> Result<Runs<'static>, Error> {
        match self {
            Self::File(loader, path) => loader.load_runs(path),
            Self::Keys(loader, keys) => loader.load_runs_text(keys),
        }
    }
}

/// A `Terrain` or `Roads`.
#[pyfunction]
pub fn load<'py>(py: Python<'py>, source: Source<'py>) -> PyResult<Bound<'py, PyAny>> {
    let document = source.prepare()?;
    Ok(match detached(py, || document.load().map_err(raise))? {
        Loaded::Terrain(scenario) => Terrain::new(py, scenario)?.into_any(),
        Loaded::Roads(scenario) => Roads::new(py, scenario)?.into_any(),
    })
}

/// The seconds in a duration such as "5 min".
#[pyfunction]
pub fn parse_duration(text: &str, argument: &str) -> PyResult<f64> {
    scenario::parse_duration(text).map_err(blame(argument))
}
