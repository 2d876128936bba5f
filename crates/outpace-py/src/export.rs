//! Results as Python takes them.

use numpy::{Element, PyArray1, PyArray2, PyArrayMethods};
use outpace::terrain::Course;
use outpace::{Cell, Route};
use outpace_draw::{Layer, Race};
use outpace_geo::Point;
use pyo3::prelude::*;

use crate::detached::detached;
use crate::terms::refuse;

/// A cell or a shape. An array would reach Python as a list.
pub type Tuple = (usize, usize);
pub type Grid<'py, T> = Bound<'py, PyArray2<T>>;

/// A new array that `fill` writes straight into, and what that returns.
pub fn filled<'py, T: Element, R: Send>(
    py: Python<'py>,
    shape: [usize; 2],
    fill: impl FnOnce(&mut [T]) -> PyResult<R> + Send,
) -> PyResult<(Grid<'py, T>, R)> {
    // `PyArray2::zeros` would panic where this raises MemoryError.
    let array = py.import("numpy")?.call_method1("empty", (shape, T::get_dtype(py)))?;
    let array: Grid<'py, T> = array.cast_into()?;
    let mut borrowed = array.try_readwrite()?;
    let values = borrowed.as_slice_mut()?;
    let result = detached(py, || fill(values))?;
    Ok((array, result))
}

/// A new array of `values`, row by row.
pub fn collect<'py, T: Element>(
    py: Python<'py>,
    shape: [usize; 2],
    values: impl Iterator<Item = T> + Send,
) -> PyResult<Grid<'py, T>> {
    let fill = |slots: &mut [T]| {
        values.enumerate().for_each(|(index, value)| slots[index] = value);
        Ok(())
    };
    Ok(filled(py, shape, fill)?.0)
}

pub fn shape(course: &Course) -> [usize; 2] {
    [course.terrain().rows(), course.terrain().cols()]
}

pub fn cells([rows, cols]: [usize; 2]) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| [row, col]))
}

/// A route's cells, and the time from the start to each.
pub type Walk<'py> = (Grid<'py, i64>, Bound<'py, PyArray1<f64>>);

pub fn walk<'py>(py: Python<'py>, route: &Route) -> PyResult<Walk<'py>> {
    let parts = route.cells().flatten().map(|part| part as i64);
    Ok((collect(py, [route.moves() + 1, 2], parts)?, PyArray1::from_iter(py, route.elapsed())))
}

pub fn layer_called(name: &str) -> Layer {
    match name {
        "race" => Layer::Race,
        "arrival" => Layer::Arrival,
        _ => Layer::Deadline,
    }
}

pub fn png(race: &Race, layer: &str) -> PyResult<Vec<u8>> {
    race.png(layer_called(layer)).map_err(refuse)
}

/// A way along roads. It reaches Python as a dict, which a pickle keeps as it is.
#[derive(IntoPyObject)]
pub struct Trip {
    points: Vec<Point>,
    elapsed: Vec<f64>,
    roads: Vec<String>,
    exit: String,
    metres: f64,
    restricted: bool,
    deadline: f64,
    pinch: Option<(f64, f64)>,
    pinch_road: Option<String>,
}

impl Trip {
    pub fn new(overview: &outpace_model::Overview, trip: outpace_model::Trip) -> Self {
        let deadline = overview.deadline_of(&trip).seconds;
        let pinch = trip.pinch.as_deref();
        Self {
            points: trip.points,
            elapsed: trip.elapsed,
            roads: trip.roads.iter().map(|road| road.to_string()).collect(),
            exit: trip.exit.as_deref().unwrap_or_default().to_owned(),
            metres: trip.metres,
            restricted: trip.is_restricted,
            deadline,
            pinch: pinch.map(|pinch| pinch.point.into()),
            pinch_road: pinch.and_then(|pinch| pinch.on.name()).map(|name| name.to_string()),
        }
    }
}
