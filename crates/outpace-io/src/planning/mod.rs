//! A scenario of either kind with its places, to be searched many times.

mod rows;
mod scenery;
mod terrain;

use std::path::Path;
use std::sync::Arc;

use outpace::terrain::Monitor;
use outpace_base::{Caution, Error, Files};
use outpace_geo::vector::Collection;
use outpace_geo::{Grid, Point};

pub use rows::Rows;
pub use scenery::{Landmark, Lane, Scenery, Standpoint};
pub use terrain::TerrainSite;

use crate::places::list::List;
use crate::places::{Options, Places, RoadPlaces};
use crate::roads::{RoadScenario, RoadSite};
use crate::scenario::{Place, Run, Scenario};

/// Where a site's places come from.
#[derive(Clone, Copy)]
pub enum Whom<'a> {
    /// A CSV or a vector file.
    File(&'a dyn Files, &'a Path, &'a Options),
    /// Features in memory.
    Features(&'a Collection, &'a Options),
    /// One place, or else the scenario's start, if it has one.
    Start(Option<Place>),
}

/// What becomes of one place, as its scenario stands.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Outcome<'a> {
    /// The name of its status, as in a report.
    pub status: &'static str,
    /// NaN if it is off the map, or blocked.
    pub deadline: f64,
    /// The name of its last safe route's exit.
    pub exit: Option<&'a str>,
    /// Its pinch point.
    pub closing: Option<Closing<'a>>,
}

/// A pinch point.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Closing<'a> {
    /// Its longitude and latitude, or else its x and y, or else its column and row.
    pub point: Point,
    /// Its position among the hazard's cells.
    pub position: Point,
    /// When it is lost.
    pub arrival: f64,
    /// On roads, what it is on.
    pub road: Option<&'a str>,
    /// For [`Trial::protected`]. `None` at a place itself, or on its way to the road.
    pub part: Option<usize>,
    /// Whether one of the scenario's closures takes it, and not the hazard.
    pub is_closure: bool,
}

/// How a search differs from the scenario as it stands.
#[derive(Clone, Copy, Debug)]
pub struct Trial<'a> {
    /// Every speed of the runner is multiplied by this. It may be infinite.
    pub speed_factor: f64,
    /// With another speed, the deadlines that are near this time are the most exact.
    pub depart: f64,
    /// Another run of the hazard.
    pub run: Option<&'a Run>,
    /// Pinch points that the hazard spares: each one's cell, or its road between two junctions.
    pub protected: &'a [usize],
}

impl Default for Trial<'_> {
    fn default() -> Self {
        Self { speed_factor: 1.0, depart: 0.0, run: None, protected: &[] }
    }
}

/// What a [`Trial`] finds. What is off the map or blocked has NaN.
#[derive(Debug)]
pub struct Deadlines {
    /// For each of the rows that were asked for.
    pub places: Vec<f64>,
    /// If it was asked for: for each cell of a terrain, or the earliest on each stretch of road.
    pub map: Vec<f64>,
}

/// A scenario with its places.
pub trait Site: Send + Sync {
    /// The list of places.
    fn rows(&self) -> Rows<'_>;

    /// Those of the scenario, and of the list.
    fn cautions(&self) -> Vec<Caution>;

    /// Whether its points are longitudes and latitudes.
    fn is_on_earth(&self) -> bool;

    /// The runner's m/s, if that is the same everywhere.
    fn one_speed(&self) -> Option<f64>;

    /// The scenario's `speed_factor`.
    fn speed_factor(&self) -> f64;

    /// One for each place.
    fn outcomes(&self) -> Result<Vec<Outcome<'_>>, Error>;

    /// Searches once more.
    fn try_out(&self, trial: &Trial<'_>, rows: &[usize], has_map: bool)
    -> Result<Deadlines, Error>;

    /// For each place that gets out in a run, the name of its exit.
    fn exits_in(&self, run: &Run) -> Result<Vec<Option<&str>>, Error>;

    /// What a picture shows of it. `hazard` is another [arrival](Run::arrival) to draw than its own.
    fn scenery(&self, hazard: Option<&[f32]>) -> Result<Scenery<'_>, Error>;

    /// A terrain's cells, or on roads the hazard's.
    fn grid(&self) -> Option<&Grid>;

    /// What long work reports to.
    fn monitor(&self) -> &Monitor;

    /// For what only a terrain has.
    fn as_terrain(&self) -> Option<&TerrainSite> {
        None
    }

    /// For what only roads have.
    fn as_roads(&self) -> Option<&RoadSite> {
        None
    }
}

impl Outcome<'_> {
    pub(crate) fn absent(status: &'static str) -> Self {
        Self { status, deadline: f64::NAN, exit: None, closing: None }
    }
}

impl Whom<'_> {
    /// `start` is the scenario's own, and `find` puts a list on its map.
    fn load<T>(
        self,
        start: Option<Place>,
        find: impl Fn(List, &Options) -> Result<T, Error>,
    ) -> Result<T, Error> {
        match self {
            Self::File(files, path, options) => find(List::load(files, path, options)?, options)
                .map_err(|error| error.in_file(path.display())),
            Self::Features(features, options) => find(List::from_features(features), options),
            Self::Start(own) => find(List::of_start(own.or(start)), &Options::default()),
        }
    }

    /// With a terrain.
    pub fn on_terrain(self, scenario: Arc<Scenario>) -> Result<TerrainSite, Error> {
        if let Self::Start(Some(place)) = self {
            scenario.locate(place)?;
        }
        let places = self.load(scenario.start().map(Place::Cell), |list, options| {
            Places::new(list, &scenario, options)
        })?;
        Ok(TerrainSite::new(scenario, places))
    }

    /// With roads.
    pub fn on_roads(self, scenario: Arc<RoadScenario>) -> Result<RoadSite, Error> {
        if let Self::Start(Some(place)) = self {
            scenario.locate(place)?;
        }
        let surface = scenario.surface();
        let start = scenario.start().map(|spot| if surface.is_earth() { Place::LonLat } else { Place::Xy }(surface.shown(spot.point())));
        let places =
            self.load(start, |list, options| RoadPlaces::join(list, &scenario, options))?;
        Ok(RoadSite::new(scenario, places))
    }
}

/// The one speed among these, to six digits.
pub(crate) fn same_speed(mut speeds: impl Iterator<Item = f64>) -> Option<f64> {
    let first = speeds.next()?;
    format!("{first:.5e}").parse().ok().filter(|_| speeds.all(|speed| speed == first))
}

impl std::fmt::Debug for Whom<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Whom")
    }
}
