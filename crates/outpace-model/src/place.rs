//! Places as they are given, before they are found on a map.

use std::collections::BTreeMap;
use std::fmt;

use outpace::Cell;
use outpace_base::{Error, Fault};
use outpace_geo::Point;
use outpace_geo::vector::Shape;

use crate::KnownDeadline;
use crate::sweep::over_points;

/// A place on a scenario's map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// `[row, col]`, from 0.
    Cell(Cell),
    /// `[x, y]` in the map's own coordinates.
    Xy([f64; 2]),
    /// `[longitude, latitude]` in WGS 84.
    LonLat([f64; 2]),
}

/// A list of places.
#[derive(Clone, Debug, Default)]
pub struct Places {
    /// For each row, its place, if its coordinates are numbers.
    pub rows: Vec<Option<Place>>,
    /// The shapes of each row that is more than one point, in the coordinates of its place. It is lost
    /// with the first of its ground, and goes by the worst route from the centre of any of them.
    pub shapes: BTreeMap<usize, Vec<Shape>>,
    /// How many metres a place may be from its road: 500 by default. On a terrain, a place that is
    /// not on a passable cell moves to the nearest that is, this far at most: 0 by default.
    pub snap: Option<f64>,
    /// What errors call the list.
    pub name: Option<String>,
}

/// The shapes of a row, and the kind of coordinates that they have.
#[derive(Clone, Copy)]
pub(crate) struct Given<'a> {
    shapes: &'a [Shape],
    place_at: fn(Point) -> Place,
}

/// For each row, where it is on a map or why it is not, and where the other parts of some rows are.
pub(crate) struct Parted<Spot, Absent> {
    firsts: Vec<Result<Spot, Absent>>,
    others: Vec<(usize, Spot)>,
}

impl Given<'_> {
    /// The rings of each shape on a map. A point is a ring of one.
    pub fn outlines(
        self,
        convert: impl Fn(Place) -> Result<Option<Point>, Error>,
    ) -> Result<Vec<Vec<Vec<Point>>>, Error> {
        let ring = |points: &[Point]| {
            points.iter().filter_map(|&point| convert((self.place_at)(point)).transpose()).collect()
        };
        let outline = |shape: &Shape| match shape {
            Shape::Polygon(rings) => rings.iter().map(|points| ring(points)).collect(),
            Shape::Point(point) => Ok(vec![ring(&[*point])?]),
            Shape::Line(_) => Ok(Vec::new()),
        };
        self.shapes.iter().map(outline).collect()
    }
}

impl<Spot, Absent> Parted<Spot, Absent> {
    /// Of each row, the part with the earliest deadline.
    pub fn worst(mut self, deadline: impl Fn(&Spot) -> KnownDeadline) -> Vec<Result<Spot, Absent>> {
        // What is blocked has no deadline to speak of, and comes last.
        let rank = |spot: &Spot| {
            let known = deadline(spot);
            (known.seconds.is_nan(), known.in_data(), known.seconds)
        };
        for (row, other) in self.others {
            if self.firsts[row].as_ref().ok().is_none_or(|first| rank(&other) < rank(first)) {
                self.firsts[row] = Ok(other);
            }
        }
        self.firsts
    }
}

/// Whether a place is on some map. It fails if that kind of place cannot be used there at all.
pub(crate) type IsOn<'a> = &'a dyn Fn(Place) -> Result<bool, Error>;

impl Place {
    pub(crate) fn swapped(self) -> Self {
        match self {
            Self::Cell([row, col]) => Self::Cell([col, row]),
            Self::Xy([x, y]) => Self::Xy([y, x]),
            Self::LonLat([lon, lat]) => Self::LonLat([lat, lon]),
        }
    }

    pub(crate) fn parts(self) -> &'static str {
        match self {
            Self::Cell(_) => "row and column",
            Self::Xy(_) => "x and y",
            Self::LonLat(_) => "longitude and latitude",
        }
    }

    fn numbers(self) -> Point {
        match self {
            Self::Cell(cell) => cell.map(|part| part as f64),
            Self::Xy(point) | Self::LonLat(point) => point,
        }
    }

    fn as_degrees(self) -> Self {
        if let Self::Xy(xy) = self { Self::LonLat(xy) } else { self }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => write!(f, "cell = {cell:?}"),
            Self::Xy(xy) => write!(f, "xy = {xy:?}"),
            Self::LonLat(lonlat) => write!(f, "lonlat = {lonlat:?}"),
        }
    }
}

impl Places {
    /// Has `find` put each row on a map. An x and a y are degrees if only that puts any place on it.
    /// Fails if none is on it, and the reason is plain.
    pub(crate) fn find_each<Spot: Send, Absent: Send>(
        &self,
        is_on: IsOn<'_>,
        find: impl Fn(Option<Place>, Given<'_>) -> Result<Result<Spot, Absent>, Error> + Sync,
    ) -> Result<Parted<Spot, Absent>, Error> {
        let find_all = |read: fn(Place) -> Place| {
            let given = |row: usize| Given {
                shapes: self.shapes.get(&row).map_or(&[], Vec::as_slice),
                place_at: match self.rows[row].map(read) {
                    Some(Place::LonLat(_)) => Place::LonLat,
                    _ => Place::Xy,
                },
            };
            let points =
                self.rows.iter().map(|place| place.map(Place::numbers).unwrap_or_default());
            let firsts = over_points(points, |row, ()| find(self.rows[row].map(read), given(row)));
            let mut parted = Parted {
                firsts: firsts.into_iter().collect::<Result<_, _>>()?,
                others: Vec::new(),
            };
            for (row, given) in self.shapes.keys().map(|&row| (row, given(row))) {
                for centre in given.shapes.iter().filter_map(Shape::centre).skip(1) {
                    parted.others.extend(
                        find(Some((given.place_at)(centre)), given)?.map(|spot| (row, spot)),
                    );
                }
            }
            Ok(parted)
        };
        self.reading(is_on)
            .and_then(find_all)
            .map_err(|error| self.name.iter().fold(error, Error::in_file))
    }

    fn reading(&self, is_on: IsOn<'_>) -> Result<fn(Place) -> Place, Error> {
        let any_is_on = |read: fn(Place) -> Place| {
            self.rows.iter().flatten().any(|&place| is_on(read(place)).unwrap_or(false))
        };
        let as_given: fn(Place) -> Place = |place| place;
        if let Some(read) = [as_given, Place::as_degrees].into_iter().find(|&read| any_is_on(read))
        {
            return Ok(read);
        }
        let Some(&first) = self.rows.iter().flatten().next() else { return Ok(as_given) };
        is_on(first)?;
        if any_is_on(Place::swapped) || any_is_on(|place| place.swapped().as_degrees()) {
            let message = format!("no row is on the map: its {} seem swapped", first.parts());
            return Err(Error::new(Fault::BadTable, message, "swap the two columns' names"));
        }
        Ok(as_given)
    }
}
