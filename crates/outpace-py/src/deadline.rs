use outpace::{Cell, Status, terrain};
use outpace_draw::summary::Census;
use outpace_draw::{Advice, Race};
use pyo3::prelude::*;

use crate::course::shape;
use crate::detached::detached;
use crate::export::{self, Grid, Tuple, Walk};
use crate::fault::blame;

/// Every cell's deadline on a course.
#[pyclass(frozen, module = "outpace._engine")]
pub struct Deadline(pub terrain::Deadline);

#[pymethods]
impl Deadline {
    fn seconds<'py>(&self, py: Python<'py>) -> PyResult<Grid<'py, f32>> {
        export::collect(py, shape(self.0.course()), self.0.values())
    }

    fn status<'py>(&self, py: Python<'py>) -> PyResult<Grid<'py, u8>> {
        export::collect(py, shape(self.0.course()), self.0.statuses().map(Status::code))
    }

    fn walk<'py>(&self, py: Python<'py>) -> PyResult<Grid<'py, f32>> {
        let (shape, walk) = (shape(self.0.course()), |cell| self.0.walk(cell).unwrap_or(f64::NAN));
        export::collect(py, shape, export::cells(shape).map(|cell| walk(cell) as f32))
    }

    fn route<'py>(&self, py: Python<'py>, cell: Cell) -> PyResult<Option<Walk<'py>>> {
        self.0.route(cell).map(|route| export::walk(py, &route)).transpose()
    }

    fn pinch(&self, cell: Cell) -> Option<Tuple> {
        self.0.pinch(cell).map(Tuple::from)
    }

    fn advice(&self, cell: Cell) -> String {
        Advice::on_course(&self.0, cell).to_string()
    }

    fn census(&self, py: Python<'_>) -> String {
        py.detach(|| Census::of_cells(&self.0).to_string())
    }

    fn png(
        &self,
        py: Python<'_>,
        layer: &str,
        start: Option<Cell>,
        depart: f64,
    ) -> PyResult<Vec<u8>> {
        detached(py, || {
            let race = Race::on_course(self.0.clone(), start, depart).map_err(blame("start"))?;
            export::png(&race, layer)
        })
    }
}
