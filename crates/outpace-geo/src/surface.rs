//! The ground that points are measured on: the earth, or a plane.

use crate::crossing::settled;
use crate::{Crs, Grid, Point};

/// WGS 84's larger radius, and the square of its eccentricity.
const RADIUS: f64 = 6_378_137.0;
const SQUASH: f64 = 0.006_694_379_990_141_316;

/// One home for points that come in many systems. If its own system is understood, points on it are
/// longitudes and latitudes. Otherwise they are that system's x and y, or plain metres.
#[derive(Clone, Debug)]
pub struct Surface {
    crs: Option<Crs>,
    /// Longitudes are kept within half a turn of this one, so that no line jumps at the date line.
    middle: Option<f64>,
}

impl Surface {
    /// For points near `sample`, in the system `crs`. `None` if that is not on the earth.
    pub fn around(sample: Point, crs: Option<Crs>) -> Option<Self> {
        let is_on_earth = |crs: &&Crs| crs.is_understood() || crs.unit().is_none();
        let middle = match crs.as_ref().filter(is_on_earth) {
            Some(crs) => Some(crs.to_lonlat(sample).filter(|_| !crs.is_in_other_angles())?[0]),
            None => None,
        };
        Some(Self { crs, middle })
    }

    /// Its own system.
    pub fn crs(&self) -> Option<&Crs> {
        self.crs.as_ref()
    }

    /// Whether its points are longitudes and latitudes.
    pub fn is_earth(&self) -> bool {
        self.middle.is_some()
    }

    /// A point of the system `crs`, or with none of its own, as a point on it.
    pub fn take(&self, xy: Point, crs: Option<&Crs>) -> Option<Point> {
        match (self.middle, crs.or(self.crs()), self.crs()) {
            (Some(_), Some(crs), _) => self.take_lonlat(crs.to_lonlat(xy)?),
            (None, Some(crs), Some(home)) => crs.to_other(home, xy),
            _ => Some(xy),
        }
        .filter(|point| point.iter().all(|part| part.abs() <= 1e12))
    }

    /// A longitude and latitude as a point on it, if it is the earth.
    pub fn take_lonlat(&self, [lon, lat]: Point) -> Option<Point> {
        let turns = ((self.middle? - lon) / 360.0).round();
        (lon.abs() <= 360.0 && lat.abs() <= 90.0).then_some([lon + 360.0 * turns, lat])
    }

    /// A point on it, in the system `crs`, or with none in its own.
    pub fn give(&self, point: Point, crs: Option<&Crs>) -> Option<Point> {
        match (self.middle, crs.or(self.crs()), self.crs()) {
            (Some(_), Some(crs), _) => crs.project(self.shown(point)),
            (None, Some(crs), Some(home)) => home.to_other(crs, point),
            _ => Some(point),
        }
    }

    /// The points that cut the straight line between two of the system `crs` into even steps of at
    /// most `spacing` metres, without its ends. Each end is given in that system, and on the surface.
    pub fn steps(
        &self,
        ends: [[Point; 2]; 2],
        crs: Option<&Crs>,
        spacing: f64,
    ) -> impl Iterator<Item = Point> {
        let [[given_from, from], [given_to, to]] = ends;
        let steps = (self.metres(from, to) / spacing).ceil() as usize;
        // Degrees may jump at the date line.
        let is_projected = crs.or(self.crs()).is_some_and(|crs| crs.unit().is_some());
        (1..steps).map(move |step| {
            let share = step as f64 / steps as f64;
            let projected =
                is_projected.then(|| self.take(between(given_from, given_to, share), crs));
            projected.flatten().unwrap_or(between(from, to, share))
        })
    }

    /// A point's position on a grid. It is far off the grid if the grid's system cannot hold it.
    pub fn position(&self, point: Point, grid: &Grid) -> Point {
        let position = if self.is_earth() {
            grid.position_of_lonlat(self.shown(point))
        } else {
            self.give(point, grid.crs.as_ref())
                .zip(grid.placement)
                .map(|(xy, placement)| placement.position(xy))
        };
        position.map_or([-1e12; 2], settled)
    }

    /// A point on it, with its longitude between -180 and 180.
    pub fn shown(&self, [x, y]: Point) -> Point {
        if self.is_earth() && x.abs() > 180.0 {
            [x - 360.0 * (x / 360.0).round(), y]
        } else {
            [x, y]
        }
    }

    /// The metres in a unit of x and of y, near a point.
    pub fn scale(&self, [_, y]: Point) -> [f64; 2] {
        if !self.is_earth() {
            return [self.crs().and_then(Crs::unit).unwrap_or(1.0); 2];
        }
        let cos = y.to_radians().cos();
        let bulge = 1.0 - SQUASH * (1.0 - cos * cos);
        let across = RADIUS.to_radians() / bulge.sqrt();
        [across * cos, across * (1.0 - SQUASH) / bulge]
    }

    /// The metres between two points. On the earth it is right to a millionth within a few
    /// kilometres, away from the poles.
    pub fn metres(&self, from: Point, to: Point) -> f64 {
        let scale = self.scale(between(from, to, 0.5));
        let [x, y] = [0, 1].map(|axis| (to[axis] - from[axis]) * scale[axis]);
        (x * x + y * y).sqrt()
    }
}

/// The point at a share of the way from one to another. It is exactly those at 0 and at 1.
pub fn between(from: Point, to: Point, share: f64) -> Point {
    if share == 1.0 { to } else { [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis])) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_are_those_on_the_ellipsoid_even_across_the_date_line() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let from = [
                if rng.bool() { 179.999 } else { 360.0 * rng.f64() - 180.0 },
                160.0 * rng.f64() - 80.0,
            ];
            let surface = Surface::around(from, Some(Crs::wgs_84())).unwrap();
            let to = surface.shown(from.map(|part| part + 0.01 * (rng.f64() - 0.5)));
            let ours = surface.metres(from, surface.take(to, None).unwrap());
            assert!((ours / crate::metres_between(from, to) - 1.0).abs() < 1e-6, "{from:?} {to:?}");
        }
    }
}
