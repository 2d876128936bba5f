//! What only a map of cells has: arrays, and routes from cell to cell.

use std::sync::Arc;

use outpace::terrain::Deadline;
use outpace::{Cell, Status};
use outpace_base::{Error, Fault};
use outpace_model::terrain::{TerrainScenario, TerrainTown};
use outpace_model::{self as model, DeadlineBand, Town as _};
use pyo3::prelude::*;

use crate::detached::{detached, monitor};
use crate::export::{self, Grid, Tuple, Walk, shape};
use crate::scenario::{Place, Scenario};
use crate::stored;
use crate::terms::{blame, raise};
use crate::town::Town;

/// A scenario on a terrain, from files, arrays or a pickle.
#[pyclass(frozen, extends = Scenario, module = "outpace._engine")]
pub struct Terrain(Arc<TerrainScenario>);

impl Terrain {
    pub fn new(py: Python<'_>, scenario: Arc<TerrainScenario>) -> PyResult<Bound<'_, Self>> {
        let base = PyClassInitializer::from(Scenario(scenario.clone()));
        Bound::new(py, base.add_subclass(Self(scenario)))
    }
}

#[pymethods]
impl Terrain {
    #[staticmethod]
    fn from_bytes<'py>(
        py: Python<'py>,
        data: &[u8],
        start: Option<Cell>,
        horizon: f64,
    ) -> PyResult<Bound<'py, Self>> {
        let damaged =
            || Error::new(Fault::Damaged, "this plan is damaged, or does not fit in memory", "");
        let course = stored::from_bytes(data, monitor()).ok_or_else(damaged);
        let mut scenario = course.and_then(TerrainScenario::from_course).map_err(raise)?;
        let start = start.map(|cell| scenario.locate(model::Place::Cell(cell)));
        scenario.start = start.transpose().map_err(raise)?;
        scenario.overview.horizon = horizon;
        Self::new(py, Arc::new(scenario))
    }

    fn to_bytes(&self) -> Vec<u8> {
        stored::to_bytes(self.0.course())
    }

    fn horizon(&self) -> f64 {
        self.0.overview.horizon
    }

    fn shape(&self) -> Tuple {
        shape(self.0.course()).into()
    }

    fn start(&self) -> Option<Tuple> {
        self.0.start.map(Tuple::from)
    }

    fn arrival<'py>(&self, py: Python<'py>) -> PyResult<Grid<'py, f32>> {
        let course = self.0.course();
        export::collect(py, shape(course), course.arrival().values())
    }

    fn locate(&self, place: &Place) -> PyResult<Tuple> {
        self.0.locate(place.0).map(Tuple::from).map_err(raise)
    }

    fn lonlat(&self, cell: Cell) -> Option<(f64, f64)> {
        self.0.ground().grid.lonlat(cell).map(Into::into)
    }

    fn exit_name(&self, cell: Cell) -> Option<&str> {
        self.0.exit_name(cell).map(|name| &**name)
    }

    /// The route, and its pinch point. Unlike a trip, it costs no point on the earth for each cell.
    fn escape<'py>(
        &self,
        py: Python<'py>,
        start: Cell,
        depart: f64,
    ) -> PyResult<Option<(Walk<'py>, Option<Tuple>)>> {
        let course = self.0.course();
        let escape = detached(py, || course.escape(start, depart).map_err(blame("start")))?;
        let route = escape.map(outpace::Escape::into_route);
        route
            .map(|route| Ok((export::walk(py, &route)?, course.pinch(&route).map(Tuple::from))))
            .transpose()
    }

    fn deadline<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, CellDeadlines>> {
        let town = detached(py, || TerrainTown::new(self.0.clone(), None, None).map_err(raise))?;
        let town = Arc::new(town);
        let cells = CellDeadlines(town.clone());
        Bound::new(py, PyClassInitializer::from(Town(town)).add_subclass(cells))
    }
}

/// A town on a terrain.
#[pyclass(frozen, extends = Town, module = "outpace._engine")]
pub struct CellDeadlines(Arc<TerrainTown>);

impl CellDeadlines {
    fn found(&self) -> &Deadline {
        self.0.deadline()
    }

    /// Row by row, with floors. `None` if there are none, as the engine's own values are quicker to read.
    fn rows(&self) -> Option<impl Iterator<Item = DeadlineBand> + Send> {
        let [rows, cols] = shape(self.found().course());
        let has_floors = self.0.overview().horizon < f64::INFINITY;
        has_floors.then(|| (0..rows).map(move |row| self.0.band(row * cols..(row + 1) * cols)))
    }
}

#[pymethods]
impl CellDeadlines {
    fn seconds<'py>(&self, py: Python<'py>) -> PyResult<Grid<'py, f32>> {
        let shape = shape(self.found().course());
        match self.rows() {
            Some(rows) => export::collect(py, shape, rows.flat_map(|row| row.deadlines)),
            None => export::collect(py, shape, self.found().values()),
        }
    }

    fn status<'py>(&self, py: Python<'py>) -> PyResult<Grid<'py, u8>> {
        let shape = shape(self.found().course());
        match self.rows() {
            Some(rows) => export::collect(py, shape, rows.flat_map(|row| row.codes)),
            None => export::collect(py, shape, self.found().statuses().map(Status::code)),
        }
    }

    fn walk<'py>(&self, py: Python<'py>) -> PyResult<Grid<'py, f32>> {
        let shape = shape(self.found().course());
        let walk = |cell| self.found().walk(cell).unwrap_or(f64::NAN);
        export::collect(py, shape, export::cells(shape).map(|cell| walk(cell) as f32))
    }

    fn route<'py>(&self, py: Python<'py>, cell: Cell) -> PyResult<Option<Walk<'py>>> {
        self.found().route(cell).map(|route| export::walk(py, &route)).transpose()
    }

    fn pinch(&self, cell: Cell) -> Option<Tuple> {
        self.found().pinch(cell).map(Tuple::from)
    }
}
