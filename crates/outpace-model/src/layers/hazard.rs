//! When the hazard reaches each cell: read from a simulator's layer, or spread from its sources.

use outpace::Cell;
use outpace::terrain::{Arrival, Terrain};
use outpace_base::{Caution, Doubt, Error, Fault};
use outpace_geo::Grid;
use serde::Deserialize;

use super::cautions;
use super::ground::{Corners, Ground};
use super::layer::{Layer, Origin};
use super::rounding::early;

/// A hazard on the cells of some [`Ground`], before any precautions.
#[derive(Debug)]
pub struct Hazard {
    /// When it reaches each cell.
    pub arrival: Arrival,
    /// For a simulator's, the last time in it.
    pub last_arrival: Option<f64>,
    /// Whether it reaches the edge of its data.
    pub reaches_edge: bool,
    /// Where its values come from.
    pub origin: Origin,
}

/// What becomes of ground beyond the hazard's data.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outside {
    /// The hazard never reaches it.
    Safe,
    /// It is lost from the start.
    Lost,
}

impl Outside {
    /// The error for when it matters, and is not given. `what` lies beyond the data.
    pub fn missing(origin: Origin, what: &str) -> Error {
        let message =
            format!("the hazard reaches the edge of its data, and {what} lie beyond that");
        let cure = format!(
            "{} to \"lost\", or to \"safe\" if you know that it goes no further that way",
            origin.set("outside")
        );
        Error::new(Fault::BadSetting, message, cure)
    }

    /// Says that `what` lies beyond the data, and what becomes of it.
    pub fn caution(given: Option<Self>, until: Option<f64>, what: &str) -> Caution {
        let fate = match (given, until) {
            (Some(Self::Lost), _) => "lost from the start",
            (_, Some(_)) => "lost only at `until`",
            (_, None) => "not reached",
        };
        Caution::new(
            Doubt::OutsideData,
            format!("{what} lie beyond the hazard's data, and count as {fate}"),
            "",
        )
    }
}

/// A simulator's times, checked.
pub struct Times<'a> {
    /// When the hazard reaches each cell, or NaN or infinity.
    pub layer: Layer<'a>,
    /// The seconds in their unit.
    pub unit: f32,
    /// When the data ends, in that unit.
    pub last: Option<f32>,
    /// Whether the simulator itself has it reach the edge of the layer.
    pub reaches_edge: bool,
}

impl<'a> Times<'a> {
    /// Takes a layer of `cols` columns, in units of `unit` seconds. A value that cannot be an arrival
    /// is an error in a file, and a caution in an array.
    pub fn check(
        layer: Layer<'a>,
        cols: usize,
        unit: f32,
        cautions: &mut Vec<Caution>,
    ) -> Result<Self, Error> {
        let last = cautions::check_arrival(&layer, cols, unit, cautions)?;
        Ok(Self { unit, ..Self::in_seconds(layer, cols, last) })
    }

    /// Takes a layer of `cols` columns that needs no check.
    pub fn in_seconds(layer: Layer<'a>, cols: usize, last: Option<f32>) -> Self {
        let is_reached = |[row, col]: Cell| layer.values[row * cols + col].is_finite();
        let reaches_edge =
            Grid::new([layer.values.len() / cols.max(1), cols]).edge().any(is_reached);
        Self { layer, unit: 1.0, last, reaches_edge }
    }

    /// The same times in seconds, rounded so that none is later.
    pub fn into_seconds(self) -> Self {
        let Self { mut layer, unit, last, reaches_edge } = self;
        let seconds = |time: f32| early(f64::from(time) * f64::from(unit));
        if unit != 1.0 {
            layer.values.to_mut().iter_mut().for_each(|time| *time = seconds(*time));
        }
        Self { layer, unit: 1.0, last: last.map(seconds), reaches_edge }
    }
}

impl Hazard {
    /// From a simulator's times. Fails unless they fit the ground's cells.
    pub fn from_times(ground: &Ground, times: Times<'_>) -> Result<Self, Error> {
        let Times { layer: times, unit, last, reaches_edge } = times;
        let seconds = |time: f32| early(f64::from(time) * f64::from(unit));
        let [rows, cols] = ground.grid.size;
        let arrival = if unit == 1.0 {
            Arrival::from_slice(rows, cols, &times.values)
        } else {
            Arrival::new(rows, cols, times.values().map(seconds))
        };
        Ok(Self {
            arrival: arrival.map_err(|error| times.blame(error))?,
            last_arrival: last.map(|last| seconds(last).into()),
            reaches_edge,
            origin: times.origin,
        })
    }

    /// Lets it spread at `speeds`, around `shelters`. `find_sources` is shown the ground that it can cross,
    /// and gives each source with its time.
    pub fn spread(
        ground: &Ground,
        speeds: Layer<'_>,
        shelters: impl IntoIterator<Item = Cell>,
        find_sources: impl FnOnce(&Terrain) -> Result<Vec<(Cell, f64)>, Error>,
        cautions: &mut Vec<Caution>,
    ) -> Result<Self, Error> {
        let name = speeds.name.clone();
        let fuel = ground.terrain(speeds, cautions)?.with_blocked(shelters)?;
        let arrival = fuel.timed_arrival(find_sources(&fuel)?)?;
        if ground.corners != Some(Corners::Closed) && fuel.stops_at_a_corner(&arrival) {
            if ground.diagonals.is_none() {
                let message = "the hazard's ground is joined only at a corner, which may be thin fuel or a thin wall";
                let cure = "under [hazard], set corners = \"open\" to let it through, or \"closed\" if such walls are meant";
                return Err(Error::new(Fault::BadSetting, message, cure).in_file(name));
            }
            cautions.push(cautions::stops_at_corner(&name));
        }
        let reaches_edge =
            ground.grid.edge().any(|cell| arrival.at(cell).is_some_and(f64::is_finite));
        Ok(Self { arrival, last_arrival: None, reaches_edge, origin: Origin::Keys })
    }
}
