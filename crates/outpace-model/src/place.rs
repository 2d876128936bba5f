//! Places as they are given, before they are found on a map.

use std::fmt;

use outpace::Cell;
use outpace_base::{Error, Fault};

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
    /// How many metres a place may be from its road: 500 by default. On a terrain, a place that is
    /// not on a passable cell moves to the nearest that is, this far at most: 0 by default.
    pub snap: Option<f64>,
    /// What errors call the list.
    pub name: Option<String>,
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
    pub(crate) fn find_each<T>(
        &self,
        is_on: IsOn<'_>,
        find: impl Fn(Option<Place>) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let found = self.reading(is_on).and_then(|read| {
            self.rows.iter().map(|place| find(place.map(read))).collect::<Result<_, _>>()
        });
        found.map_err(|error| self.name.iter().fold(error, Error::in_file))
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
