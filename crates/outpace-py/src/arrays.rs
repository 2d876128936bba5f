//! From arrays to the builder.

use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use outpace::Cell;
use outpace::terrain::Diagonals;
use outpace_io::builder::{Builder, Ground, Layer, Precautions};
use pyo3::prelude::*;

use crate::detached::{detached, monitor};
use crate::export::{self, Grid};
use crate::terms::{Said, raise, say};
use crate::terrain::Terrain;

/// Values in C order.
type Values<'py> = PyReadonlyArray2<'py, f32>;
/// Cells, as their places in a layer.
type Indexes<'py> = PyReadonlyArray1<'py, usize>;

/// The arguments that make a terrain, as Python gives them.
#[derive(FromPyObject)]
pub struct GroundArguments<'py> {
    speed: Values<'py>,
    cell_size: [f64; 2],
    diagonals: Option<String>,
}

impl GroundArguments<'_> {
    fn shape(&self) -> [usize; 2] {
        [self.speed.shape()[0], self.speed.shape()[1]]
    }

    fn ground(&self) -> Ground {
        let mut ground = Ground::new(self.shape(), self.cell_size).with_monitor(monitor());
        ground.diagonals = self.diagonals.as_deref().map(|rule| match rule {
            "none" => Diagonals::None,
            "free" => Diagonals::Free,
            _ => Diagonals::Strict,
        });
        ground
    }

    fn cells<'a>(
        &self,
        indexes: &'a Indexes<'_>,
    ) -> PyResult<impl ExactSizeIterator<Item = Cell> + use<'a>> {
        let [_, cols] = self.shape();
        Ok(indexes.as_slice()?.iter().map(move |index| [index / cols, index % cols]))
    }
}

fn layer<'a>(name: &str, values: &'a Values<'_>) -> PyResult<Layer<'a>> {
    Ok(Layer::new(name, values.as_slice()?))
}

/// The hazard's arrival, and its cautions.
#[pyfunction]
pub fn arrival_time<'py>(
    py: Python<'py>,
    ground: GroundArguments<'py>,
    sources: Indexes<'py>,
    starts: PyReadonlyArray1<'py, f64>,
    shelters: Indexes<'py>,
) -> PyResult<(Grid<'py, f32>, Vec<Said>)> {
    let speeds = layer("speed", &ground.speed)?;
    let (sources, shelters) = (ground.cells(&sources)?, ground.cells(&shelters)?);
    let sources = sources.zip(starts.as_slice()?.iter().copied());
    let shape = ground.shape();
    let ground = ground.ground();
    export::filled(py, shape, |times| {
        Ok(say(&ground.spread_into(speeds, sources, shelters, times).map_err(raise)?))
    })
}

/// A scenario. `precautions` are the margin, the clearance and `until`.
#[pyfunction]
pub fn build<'py>(
    py: Python<'py>,
    ground: GroundArguments<'_>,
    arrival: Option<Values<'_>>,
    elevation: Option<Values<'_>>,
    exits: Indexes<'_>,
    shelters: Indexes<'_>,
    precautions: (f64, f64, f64),
) -> PyResult<Bound<'py, Terrain>> {
    let speeds = layer("speed", &ground.speed)?;
    let times = arrival.as_ref().map(|values| layer("arrival", values)).transpose()?;
    let heights = elevation.as_ref().map(|values| layer("elevation", values)).transpose()?;
    let (exits, shelters) = (ground.cells(&exits)?, ground.cells(&shelters)?);
    let ground = ground.ground();
    let (margin, clearance, until) = precautions;
    let until = until.is_finite().then_some(until);
    let precautions = Precautions { margin, clearance, until, ..Precautions::default() };

    let build = || {
        let mut builder = Builder::new(ground, speeds)?;
        if let Some(heights) = heights {
            builder = builder.elevation(heights)?;
        }
        if exits.len() > 0 {
            builder = builder.exit("exits", exits)?;
        }
        if shelters.len() > 0 {
            builder = builder.shelter("shelters", shelters)?;
        }
        if let Some(times) = times {
            builder = builder.arrival(times)?;
        }
        builder.build(precautions)
    };
    Terrain::new(py, detached(py, || build().map_err(raise))?.into())
}
