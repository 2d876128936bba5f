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

mod align;
mod document;
mod extends;
mod hazard;
mod keys;
mod loader;
pub(crate) mod nearest;
mod pattern;
pub(crate) mod place;
mod rasters;
mod read;
mod results;
mod roads;
mod runs;
mod shapes;
mod speeds;
mod terrain;
pub(crate) mod units;
mod zones;

use std::fmt;
use std::path::{Path, PathBuf};

use outpace::Cell;
use outpace::terrain::{Course, Monitor};
use outpace_base::{Caution, Disk, Error, Fault, Files};
use outpace_geo::Grid;

pub(crate) use document::suggest;
pub use loader::{Loaded, Loader};
pub use place::Place;
pub use results::Journey;
pub use runs::{Run, Runs};
pub use units::{parse_duration, parse_speed};

use crate::builder::{Exit, Precautions};

/// A terrain with its hazard and its exits, all read and checked. To make one from arrays, see
/// [`builder`](crate::builder).
pub struct Scenario {
    pub(crate) course: Course,
    pub(crate) grid: Grid,
    pub(crate) exits: Vec<Exit>,
    pub(crate) closures: Vec<(Vec<Cell>, f64)>,
    pub(crate) protected: Vec<Cell>,
    pub(crate) start: Option<Cell>,
    pub(crate) last_arrival: Option<f64>,
    pub(crate) precautions: Precautions,
    /// The hazard's own arrival, if it cannot be told from the course's.
    pub(crate) unguarded: Option<Vec<f32>>,
    pub(crate) speed_factor: f64,
    pub(crate) credits: Vec<String>,
    pub(crate) monitor: Monitor,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) cautions: Vec<Caution>,
    pub(crate) warnings: Vec<String>,
}

impl Scenario {
    /// Reads a scenario. The paths in it are relative to its own folder.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_monitored(path, Monitor::default())
    }

    /// As [`load`](Self::load). The loading, and all later work on the scenario, reports to `monitor`.
    pub fn load_monitored(path: impl AsRef<Path>, monitor: Monitor) -> Result<Self, Error> {
        Self::load_from(&Disk, path, monitor)
    }

    /// As [`load_monitored`](Self::load_monitored), with every file taken from `files`.
    ///
    /// ```
    /// use outpace_io::{Memory, scenario::Scenario};
    ///
    /// let files = Memory::default()
    ///     .with("floor.pgm", "P2 3 1 1  1 1 0")
    ///     .with("s.toml", "terrain = { file = 'floor.pgm', speed = 2 }\nexits = [{ cell = [0, 1] }]");
    /// let scenario = Scenario::load_from(&files, "s.toml", Default::default())?;
    /// assert_eq!(scenario.course().deadline()?.walk([0, 0]), Some(0.5));
    /// # Ok::<(), outpace_io::Error>(())
    /// ```
    pub fn load_from(
        files: &dyn Files,
        path: impl AsRef<Path>,
        monitor: Monitor,
    ) -> Result<Self, Error> {
        match Loader::new(files).with_monitor(monitor).load(&path)? {
            Loaded::Terrain(scenario) => Ok(*scenario),
            Loaded::Roads(_) => {
                let error = Error::new(
                    Fault::BadSetting,
                    "it has roads, not a terrain",
                    "load it as a `RoadScenario`",
                );
                Err(error.in_file(path.as_ref().display()))
            }
        }
    }

    pub(crate) fn bare(course: Course, grid: Grid) -> Self {
        Self {
            course,
            grid,
            exits: Vec::new(),
            closures: Vec::new(),
            protected: Vec::new(),
            start: None,
            last_arrival: None,
            precautions: Precautions::default(),
            unguarded: None,
            speed_factor: 1.0,
            credits: Vec::new(),
            monitor: Monitor::default(),
            files: Vec::new(),
            cautions: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub(crate) fn with_cautions(self, cautions: Vec<Caution>) -> Self {
        let warnings = cautions.iter().filter(|caution| caution.doubt().is_warning());
        Self { warnings: warnings.map(Caution::to_string).collect(), cautions, ..self }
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
        place::locate(place, "the place", &self.grid, self.course.terrain())
    }

    /// The exits, in their order.
    pub fn exits(&self) -> &[Exit] {
        &self.exits
    }

    /// The name of the first exit that has this cell.
    pub fn exit_name(&self, cell: Cell) -> Option<&str> {
        self.exits.iter().find(|exit| exit.contains(cell)).map(Exit::name)
    }

    /// The WGS 84 longitude and latitude of a cell's centre, if the map has a coordinate system.
    pub fn lonlat(&self, cell: Cell) -> Option<[f64; 2]> {
        self.grid.lonlat(cell)
    }

    /// For a hazard from a simulator, the last time in its data, in seconds. Nothing is known of
    /// what happens later.
    pub fn last_arrival(&self) -> Option<f64> {
        self.last_arrival
    }

    /// The scenario's `until`, in seconds.
    pub fn until(&self) -> Option<f64> {
        self.precautions.until
    }

    /// The scenario's `speed_factor`. All its speeds have been multiplied by that.
    pub fn speed_factor(&self) -> f64 {
        self.speed_factor
    }

    /// Every file that was read.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Every reason why its results may mislead. Show these with them.
    pub fn cautions(&self) -> &[Caution] {
        &self.cautions
    }

    /// Those of the [`cautions`](Self::cautions) that doubt the input itself, in words.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scenario").field("files", &self.files).finish_non_exhaustive()
    }
}
