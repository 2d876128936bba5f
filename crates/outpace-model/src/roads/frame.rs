//! From the ways that a place is given to points on the roads' surface.

use outpace_base::{Error, Fault};
use outpace_geo::{Crs, Grid, Point, Zone};

use super::map::{REACH_METRES, RoadMap};
use crate::Place;

/// A side of a polygon gets a vertex this often, since it is straight only in its own system.
pub const SPACING_METRES: f64 = 500.0;

/// What it takes to find a place, or a file's shape, on the roads' surface.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// The roads.
    pub map: &'a RoadMap,
    /// The system of a plain x and y.
    pub xy_crs: Option<&'a Crs>,
    /// The hazard's.
    pub grid: Option<&'a Grid>,
}

impl Frame<'_> {
    /// `None` if it is not on the earth. Fails if this kind of place cannot be used at all.
    pub(super) fn point(&self, place: Place) -> Result<Option<Point>, Error> {
        let surface = &self.map.surface;
        let refuse = |message, cure| Err(Error::new(Fault::BadGeoreference, message, cure));
        match (place, self.grid) {
            (Place::Xy(xy), _) => Ok(surface.take(xy, self.xy_crs)),
            (Place::LonLat(lonlat), _) if surface.is_earth() => Ok(surface.take_lonlat(lonlat)),
            (Place::LonLat(_), _) => refuse(
                "the roads have no coordinate system that outpace can convert, so they have no longitudes and latitudes",
                "give the roads a `crs`, or use x and y",
            ),
            (Place::Cell(cell), Some(grid)) => {
                let centre = cell.map(|part| part as f64 + 0.5);
                Ok(grid
                    .cell_at(centre)
                    .and_then(|_| surface.take(grid.xy(centre)?, grid.crs.as_ref())))
            }
            (Place::Cell(_), None) => refuse(
                "roads with no hazard have no cells",
                "give a longitude and latitude, or x and y",
            ),
        }
    }

    /// The point of a place, which is `what`. Fails if it has none on the surface.
    pub fn require(&self, place: Place, what: &str) -> Result<Point, Error> {
        let off = || {
            Error::new(
                Fault::Misplaced,
                format!("{what}, at {place}, is off the map"),
                "check its coordinates",
            )
        };
        self.point(place)?.ok_or_else(|| self.doubt_order(place, off()))
    }

    /// Whether a road is within so many metres of a point, or within the usual reach.
    pub(super) fn is_within(&self, point: Point, metres: f64) -> bool {
        self.map.nearest(point, metres.max(REACH_METRES)).is_some()
    }

    fn is_near_a_road(&self, place: Place) -> Result<bool, Error> {
        Ok(self.point(place)?.is_some_and(|point| self.is_within(point, REACH_METRES)))
    }

    /// Gives an error about a place a better cure, if its two numbers seem swapped.
    pub fn doubt_order(&self, place: Place, error: Error) -> Error {
        if self.is_near_a_road(place.swapped()) == Ok(true)
            && self.is_near_a_road(place) == Ok(false)
        {
            error.with_cure(format!(
                "its {} seem swapped: {} is near a road",
                place.parts(),
                place.swapped()
            ))
        } else {
            error
        }
    }

    /// A point of a file in the system `crs`.
    pub fn take(&self, xy: Point, crs: Option<&Crs>) -> Result<Point, Error> {
        self.map.surface.take(xy, crs.or(self.xy_crs)).ok_or_else(|| {
            let message = format!("its point {xy:?} cannot be put in the roads' coordinate system");
            Error::new(Fault::BadGeoreference, message, "check its system, or give `crs`")
        })
    }

    /// A polygon of a file in the system `crs`, on the roads' surface.
    pub fn zone(&self, rings: &[Vec<Point>], crs: Option<&Crs>) -> Result<Zone, Error> {
        let convert = |ring: &Vec<Point>| {
            let mut points = self.line(&[ring, &ring[..ring.len().min(1)]].concat(), crs)?;
            points.pop();
            Ok(points)
        };
        Ok(Zone::new(&rings.iter().map(convert).collect::<Result<Vec<_>, Error>>()?))
    }

    /// A line of a file in the system `crs`, on the roads' surface.
    pub fn line(&self, given: &[Point], crs: Option<&Crs>) -> Result<Vec<Point>, Error> {
        let surface = &self.map.surface;
        let ends = given
            .iter()
            .map(|&xy| Ok([xy, self.take(xy, crs)?]))
            .collect::<Result<Vec<_>, Error>>()?;
        let mut points = Vec::from_iter(ends.first().map(|start| start[1]));
        for (&from, &to) in ends.iter().zip(ends.iter().skip(1)) {
            let spacing = SPACING_METRES.max(surface.metres(from[1], to[1]) / 1000.0);
            points.extend(surface.steps([from, to], crs.or(self.xy_crs), spacing).chain([to[1]]));
        }
        Ok(points)
    }
}
