//! Scenarios: a TOML file that names a terrain, a hazard and exits, and the results for one.
//!
//! ```no_run
//! use outpace_io::scenario::Scenario;
//!
//! let scenario = Scenario::load("scenario.toml")?;
//! let deadline = scenario.course().deadline()?;
//! scenario.write_geotiff(&deadline, std::fs::File::create("deadline.tif")?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod exits;
mod file;
mod hazard;
mod layers;
mod map;
mod results;
mod terrain;

use std::fmt;
use std::path::{Path, PathBuf};

use outpace::Cell;
use outpace::terrain::{Course, Monitor};

use exits::Exit;
pub use file::parse_duration;
use layers::Loader;
pub(crate) use map::Map;
pub use map::Place;
pub use results::Journey;

use crate::Error;
use crate::doubts::thin_roads;
use crate::raster::read_small;

/// A scenario, with all its files read and checked.
pub struct Scenario {
    course: Course,
    pub(crate) map: Map,
    exits: Vec<Exit>,
    start: Option<Cell>,
    last_arrival: Option<f64>,
    until: Option<f64>,
    monitor: Monitor,
    files: Vec<PathBuf>,
    warnings: Vec<String>,
}

impl Scenario {
    /// Reads a scenario. The paths in it are relative to its own folder.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_monitored(path, Monitor::default())
    }

    /// As [`load`](Self::load). The loading, and all later work on the scenario, reports to `monitor`.
    pub fn load_monitored(path: impl AsRef<Path>, monitor: Monitor) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::build(path, &read_small(path)?, monitor)
            .map_err(|error| error.in_file(path.display()))
    }

    fn build(path: &Path, text: &str, monitor: Monitor) -> Result<Self, Error> {
        let file = file::parse(text)?;
        let mut loader = Loader {
            path,
            text,
            monitor,
            has_cell_size: file.terrain.cell_size.is_some(),
            files: vec![path.to_owned()],
            warnings: Vec::new(),
        };
        let (terrain, map) = loader.terrain(&file)?;
        let exits = loader.exits(&file, &map, &terrain)?;
        let locate = |start: &toml::Spanned<_>| {
            loader.locate(start.get_ref(), start.span(), "the start", &map, &terrain)
        };
        let start = file.start.as_ref().map(locate).transpose()?;
        let hazard = loader.hazard(file.hazard.as_ref(), &map, &terrain, &exits)?;

        let mut builder = Course::builder(terrain)
            .margin(hazard.margin)
            .clearance(hazard.clearance)
            .until(hazard.until.unwrap_or(f64::INFINITY));
        for exit in &exits {
            let cells = exit.extent.cells();
            builder = if exit.is_shelter { builder.shelters(cells) } else { builder.exits(cells) }?;
        }
        let course = builder.build(hazard.arrival)?;
        let Loader { monitor, files, mut warnings, .. } = loader;
        warnings.extend(thin_roads(&course)?);
        Ok(Self {
            course,
            map,
            exits,
            start,
            last_arrival: hazard.last_arrival,
            until: hazard.until,
            monitor,
            files,
            warnings,
        })
    }

    /// The terrain, the hazard and the exits, ready to be searched.
    pub fn course(&self) -> &Course {
        &self.course
    }

    /// The start, if the file gives one.
    pub fn start(&self) -> Option<Cell> {
        self.start
    }

    /// The passable cell at a place. If there is none, the error names the nearest.
    pub fn locate(&self, place: Place) -> Result<Cell, Error> {
        self.map.locate(place, "the start", self.course.terrain())
    }

    /// The name of the first exit that has this cell.
    pub fn exit_name(&self, cell: Cell) -> Option<&str> {
        self.exits.iter().find(|exit| exit.extent.contains(cell)).map(|exit| &*exit.name)
    }

    /// The WGS 84 longitude and latitude of a cell's centre, if the map has a coordinate system.
    pub fn lonlat(&self, cell: Cell) -> Option<[f64; 2]> {
        self.map.lonlat(cell)
    }

    /// For a hazard from a simulator, the last time in its data, in seconds. Nothing is known of
    /// what happens later.
    pub fn last_arrival(&self) -> Option<f64> {
        self.last_arrival
    }

    /// The scenario's `until`, in seconds.
    pub fn until(&self) -> Option<f64> {
        self.until
    }

    /// Every file that was read.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// What was assumed, and what may make the answers mislead. Show these to the user.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scenario").field("files", &self.files).finish_non_exhaustive()
    }
}
