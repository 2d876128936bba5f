use std::borrow::Cow;
use std::sync::Arc;

use crate::Point;

/// One or more shapes, with their fields.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Feature {
    /// Its parts. A feature with no geometry has none.
    pub shapes: Vec<Shape>,
    /// Names and values.
    pub fields: Vec<(Arc<str>, Value)>,
    /// For each point of its shapes in turn, a number that is the same wherever the same node is
    /// used. Empty unless its source has nodes, as OpenStreetMap does. They count up from 0.
    pub nodes: Vec<u32>,
    /// The height of each point of its shapes in turn. Empty unless all have one.
    pub heights: Vec<f64>,
    /// Its id, if it is one of OpenStreetMap's ways.
    pub way: Option<i64>,
}

/// A geometry of one part.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Its x and y.
    Point(Point),
    /// Its points, in order.
    Line(Vec<Point>),
    /// Its rings. A point is inside if an odd number of them are around it.
    Polygon(Vec<Vec<Point>>),
}

/// The kind of a [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are named as the shapes are")]
pub enum Kind {
    Point,
    Line,
    Polygon,
}

/// What a field holds.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Nothing.
    #[default]
    Null,
    /// An integer.
    Whole(i64),
    /// Any other number.
    Number(f64),
    /// Words.
    Text(Arc<str>),
    /// True or false.
    Truth(bool),
}

impl Feature {
    /// A flat feature, whose source has no nodes.
    pub fn new(shapes: Vec<Shape>, fields: Vec<(Arc<str>, Value)>) -> Self {
        Self { shapes, fields, ..Self::default() }
    }

    /// The points of all its shapes.
    pub fn points(&self) -> impl Iterator<Item = &Point> {
        self.shapes.iter().flat_map(Shape::points)
    }

    /// The field with this name, in any case.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.fields.iter().find(|field| field.0.eq_ignore_ascii_case(name)).map(|field| &field.1)
    }

    /// The field of this name, in any case, as text. `None` if it is missing or blank.
    pub fn text(&self, name: &str) -> Option<Cow<'_, str>> {
        self.get(name)?.text()
    }

    /// Gives the field of this name, in any case, a value. It is added if it is missing.
    pub fn set(&mut self, name: &str, value: Value) {
        match self.fields.iter_mut().find(|field| field.0.eq_ignore_ascii_case(name)) {
            Some(field) => field.1 = value,
            None => self.fields.push((name.into(), value)),
        }
    }

    /// Takes points of two or three numbers, and notes their heights.
    pub(super) fn flatten(
        &mut self,
        points: impl IntoIterator<Item = (Point, Option<f64>)>,
    ) -> Vec<Point> {
        let note = |(point, height)| {
            self.heights.extend(height);
            point
        };
        points.into_iter().map(note).collect()
    }

    /// Drops the heights unless every point has one.
    pub(super) fn finish(mut self) -> Self {
        if self.heights.len() != self.points().count() {
            self.heights.clear();
        }
        self
    }
}

impl Shape {
    /// All its points.
    pub fn points(&self) -> impl Iterator<Item = &Point> {
        let (points, rings): (&[Point], &[Vec<Point>]) = match self {
            Self::Point(point) => (std::slice::from_ref(point), &[]),
            Self::Line(points) => (points, &[]),
            Self::Polygon(rings) => (&[], rings),
        };
        points.iter().chain(rings.iter().flatten())
    }

    /// With each point put elsewhere, unless one cannot be.
    pub fn converted(&self, convert: impl Fn(Point) -> Option<Point>) -> Option<Self> {
        let all = |points: &Vec<Point>| points.iter().map(|&point| convert(point)).collect();
        Some(match self {
            Self::Point(point) => Self::Point(convert(*point)?),
            Self::Line(points) => Self::Line(all(points)?),
            Self::Polygon(rings) => Self::Polygon(rings.iter().map(all).collect::<Option<_>>()?),
        })
    }

    /// A point itself, or the centre of the area in a polygon's first ring. A line has none.
    pub fn centre(&self) -> Option<Point> {
        let ring = match self {
            Self::Point(point) => return Some(*point),
            Self::Line(_) => return None,
            Self::Polygon(rings) => rings.first()?,
        };
        // The mean of the centres of a fan of triangles, each weighed by its signed area.
        let origin = *ring.first()?;
        let (mut area, mut moment) = (0.0, [0.0; 2]);
        for side in ring.windows(2) {
            let [from, to] = [0, 1].map(|end| [0, 1].map(|axis| side[end][axis] - origin[axis]));
            let weight = from[0] * to[1] - from[1] * to[0];
            area += weight;
            moment = [0, 1].map(|axis| moment[axis] + weight * (from[axis] + to[axis]) / 3.0);
        }
        Some(if area == 0.0 {
            origin
        } else {
            [0, 1].map(|axis| origin[axis] + moment[axis] / area)
        })
    }
}

impl Value {
    /// As text, unless it is blank.
    pub fn text(&self) -> Option<Cow<'_, str>> {
        match self {
            Self::Null => None,
            Self::Truth(truth) => Some(if *truth { "true" } else { "false" }.into()),
            Self::Whole(whole) => Some(whole.to_string().into()),
            Self::Number(number) => (!number.is_nan()).then(|| number.to_string().into()),
            Self::Text(text) => Some(text.trim()).filter(|text| !text.is_empty()).map(Cow::from),
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Truth(truth)
    }
}

/// A number that is not finite is nothing.
impl From<f64> for Value {
    fn from(number: f64) -> Self {
        if number.is_finite() { Self::Number(number) } else { Self::Null }
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Whole(count as i64)
    }
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, T::into)
    }
}
