//! A layer of a report, as arrays.

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use outpace_geo::Point;
use outpace_geo::vector::{Kind, Shape};
use outpace_study::{Column, Holds, Layer, Value};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

/// A layer that has been read to its end, which takes no GIL.
pub struct Table {
    columns: Vec<(Column, Vec<Value>)>,
    kind: Kind,
    /// Every point, row after row.
    points: Vec<Point>,
    /// How many of those each row has.
    counts: Vec<i64>,
}

/// The columns by name, and the shapes: what GeoJSON calls them, their points, and the counts.
pub type Arrays<'py> = (
    Vec<(String, Bound<'py, PyAny>)>,
    (&'static str, Bound<'py, PyArray2<f64>>, Bound<'py, PyArray1<i64>>),
);

impl From<Layer<'_>> for Table {
    fn from(layer: Layer<'_>) -> Self {
        let mut columns = Vec::from_iter(layer.columns.into_iter().map(|column| (column, vec![])));
        let (mut points, mut counts) = (Vec::new(), Vec::new());
        for row in layer.rows {
            columns.iter_mut().zip(row.values).for_each(|((_, values), value)| values.push(value));
            let line = match row.shape {
                Some(Shape::Point(point)) => vec![point],
                Some(Shape::Line(line)) => line,
                _ => Vec::new(),
            };
            counts.push(line.len() as i64);
            points.extend(line);
        }
        Self { columns, kind: layer.kind, points, counts }
    }
}

impl Table {
    /// A column of lists is left out, as no array holds it.
    pub fn into_arrays(self, py: Python<'_>) -> PyResult<Arrays<'_>> {
        let mut columns = Vec::new();
        for (column, values) in
            self.columns.iter().filter(|(column, _)| column.holds != Holds::List)
        {
            columns.push((column.name.to_string(), array(py, column.holds, values)?));
        }
        let kind = if self.kind == Kind::Line { "LineString" } else { "Point" };
        let shape = [self.points.len(), 2];
        let points = PyArray1::from_vec(py, self.points.into_flattened()).reshape(shape)?;
        Ok((columns, (kind, points, PyArray1::from_vec(py, self.counts))))
    }
}

fn array<'py>(py: Python<'py>, holds: Holds, values: &[Value]) -> PyResult<Bound<'py, PyAny>> {
    let has_gaps = values.contains(&Value::Null);
    let numbers = values.iter().map(|value| match *value {
        // Only among deadlines does an infinity mean something.
        Value::Number(number) if number.is_finite() || holds == Holds::Deadline => number,
        Value::Whole(whole) => whole as f64,
        _ => f64::NAN,
    });
    let truths = values.iter().map(|value| *value == Value::Truth(true));
    let objects = values.iter().map(|value| match value {
        Value::Word(word) => word.into_py_any(py),
        Value::Text(text) => (&**text).into_py_any(py),
        Value::Truth(truth) => truth.into_py_any(py),
        _ => Ok(py.None()),
    });
    Ok(match holds {
        Holds::Whole if !has_gaps => {
            PyArray1::from_iter(py, numbers.map(|whole| whole as i64)).into_any()
        }
        Holds::Truth if !has_gaps => PyArray1::from_iter(py, truths).into_any(),
        Holds::Text | Holds::Status | Holds::Truth => {
            PyArray1::from_vec(py, objects.collect::<PyResult<_>>()?).into_any()
        }
        _ => PyArray1::from_iter(py, numbers).into_any(),
    })
}
