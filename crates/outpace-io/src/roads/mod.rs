//! Scenarios on roads: a file of lines, a raster of arrivals, and exits.
//!
//! ```
//! use std::sync::Arc;
//! use outpace_io::{Memory, roads::RoadScenario, scenario::Place};
//!
//! let lane = r#"{"type": "Feature", "properties": {"name": "Mill Lane"},
//!     "geometry": {"type": "LineString", "coordinates": [[0, 500], [600, 500]]}}"#;
//! let keys = "roads = { file = 'lane.json', mode = 'walk', speed = 2 }
//!     exits = [{ xy = [600, 500] }]
//!     closures = [{ road = 'Mill Lane', at = '10 min' }]";
//! let files = Memory::default().with("lane.json", lane).with("s.toml", keys);
//! let scenario = Arc::new(RoadScenario::load_from(&files, "s.toml", Default::default())?);
//!
//! let home = scenario.locate(Place::Xy([100.0, 500.0]))?;
//! let deadline = scenario.deadline()?;
//! assert_eq!(deadline.at(&home).deadline.round(), 350.0);
//! assert!(scenario.escape(&home, 350.0)?.is_none());
//! # Ok::<(), outpace_io::Error>(())
//! ```

pub(crate) mod assemble;
pub(crate) mod broken;
mod deadline;
pub(crate) mod frame;
mod gates;
pub(crate) mod hazard;
mod headings;
mod links;
pub(crate) mod map;
mod only_ways;
pub(crate) mod parts;
mod pieces;
mod queues;
pub(crate) mod relief;
mod replay;
mod scenery;
pub mod sheets;
mod site;
pub(crate) mod speed;
mod spot;
mod stretches;
pub(crate) mod survey;
pub(crate) mod tags;
mod traffic;
pub(crate) mod travel;
mod trip;

use std::fmt;
use std::path::{Path, PathBuf};

use outpace::terrain::Monitor;
use outpace_base::{Caution, Disk, Error, Fault, Files};
use outpace_geo::{Crs, Point, Surface};

use assemble::Graph;
pub use broken::{Gap, Island};
pub use deadline::{Pinch, PinchOn, RoadDeadline, Verdict};
use frame::Frame;
pub use only_ways::OnlyWayOut;
use parts::Part;
use pieces::Streets;
pub use site::RoadSite;
pub use spot::Spot;
pub use stretches::Stretch;
pub use traffic::{Bottleneck, Traffic};
pub use travel::Mode;
pub use trip::Trip;

use crate::scenario::{Loaded, Loader};

/// Roads with their hazard and their exits, all read and checked.
pub struct RoadScenario {
    streets: Streets,
    graph: Graph,
    mode: Mode,
    xy_crs: Option<Crs>,
    exits: Vec<RoadExit>,
    /// The numbers of those that are areas.
    zone_exits: Vec<u32>,
    changes: Vec<Change>,
    islands: Vec<Island>,
    gaps: Vec<Gap>,
    pub(crate) monitor: Monitor,
    pub(crate) start: Option<Spot>,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) speed_factor: f64,
    pub(crate) credits: Vec<String>,
    cautions: Vec<Caution>,
}

/// A named point or area at which people are out.
pub struct RoadExit {
    pub(crate) name: String,
    pub(crate) is_shelter: bool,
    /// Where it was given, if it is a point.
    pub(crate) point: Option<Point>,
    pub(crate) parts: Vec<Part>,
}

/// What one closure or protection takes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    /// The names of its roads.
    pub roads: Vec<String>,
    /// Their length.
    pub metres: f64,
    /// When they close. `None` if they are protected.
    pub closes: Option<f64>,
}

impl RoadExit {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the hazard never takes it.
    pub fn is_shelter(&self) -> bool {
        self.is_shelter
    }
}

impl RoadScenario {
    /// Reads a scenario that has `[roads]`. The paths in it are relative to its own folder.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_from(&Disk, path, Monitor::default())
    }

    /// As [`load`](Self::load), with every file taken from `files`. The loading reports to `monitor`.
    pub fn load_from(
        files: &dyn Files,
        path: impl AsRef<Path>,
        monitor: Monitor,
    ) -> Result<Self, Error> {
        match Loader::new(files).with_monitor(monitor).load(&path)? {
            Loaded::Roads(scenario) => Ok(*scenario),
            Loaded::Terrain(_) => {
                let error = Error::new(
                    Fault::BadSetting,
                    "it has a terrain, not roads",
                    "load it as a `Scenario`",
                );
                Err(error.in_file(path.as_ref().display()))
            }
        }
    }

    pub(crate) fn frame(&self) -> Frame<'_> {
        Frame {
            map: &self.streets.map,
            xy_crs: self.xy_crs.as_ref(),
            grid: self.streets.hazard.as_ref().map(|hazard| &hazard.grid),
        }
    }

    pub(crate) fn hazard(&self) -> Option<&hazard::RoadHazard> {
        self.streets.hazard.as_ref()
    }

    /// How people travel.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// What its points lie on. If that is the earth, they are longitudes and latitudes.
    pub fn surface(&self) -> &Surface {
        &self.streets.map.surface
    }

    /// The start, if the file gives one.
    pub fn start(&self) -> Option<Spot> {
        self.start
    }

    /// The exits, in their order. A file of them gives one for each feature.
    pub fn exits(&self) -> &[RoadExit] {
        &self.exits
    }

    /// The points of the roads at which people are out, in no order.
    pub fn exit_points(&self) -> impl Iterator<Item = Point> {
        self.graph
            .ways_out
            .values()
            .map(|way_out| self.surface().shown(self.streets.map.point_at(way_out.station)))
    }

    /// The least and the greatest corner of the box around the roads. Across the date line, its
    /// longitudes go past 180.
    pub fn bounds(&self) -> [Point; 2] {
        outpace_geo::box_around(self.streets.map.points.iter().copied())
    }

    /// When a point is lost, after the clearance, `until` and the margin.
    pub fn arrival_at(&self, point: Point) -> f64 {
        self.streets.arrival_at(point)
    }

    /// What is protected, and then what is closed.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Roads that meet no exit, the longest first.
    pub fn islands(&self) -> &[Island] {
        &self.islands
    }

    /// Ends of lines within 5 m of another line, the closest first.
    pub fn gaps(&self) -> &[Gap] {
        &self.gaps
    }

    /// For a hazard from a simulator, the last time in its data, in seconds.
    pub fn last_arrival(&self) -> Option<f64> {
        self.streets.hazard.as_ref()?.last_arrival
    }

    /// The metres of road that lie beyond the hazard's data.
    pub fn metres_outside(&self) -> f64 {
        self.streets.hazard.as_ref().map_or(0.0, |hazard| hazard.metres_outside)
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
}

impl fmt::Debug for RoadScenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RoadScenario").field("files", &self.files).finish_non_exhaustive()
    }
}

impl fmt::Debug for RoadExit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RoadExit").field("name", &self.name).finish_non_exhaustive()
    }
}
