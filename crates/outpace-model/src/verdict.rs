//! What becomes of one place, on any kind of map.

use std::sync::Arc;

use outpace::{Cell, Status};
use outpace_base::{Phrase, message};
use outpace_geo::Point;

use crate::{KnownDeadline, RoadName};

/// What a place's deadline comes to, or why it has none to speak of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PlaceStatus {
    /// It is on the map.
    On(Status),
    /// It is beyond the terrain, or far from any road.
    OffMap,
    /// Its coordinates are not numbers.
    NoCoordinates,
}

/// How long one place can wait, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// What its deadline comes to.
    pub status: PlaceStatus,
    /// An escape that leaves at `t` exists when `t` is less than this. It is infinity with no
    /// deadline, minus infinity with no way out, and NaN if the place is blocked or off the map. If the way is
    /// still open when the hazard's data ends, it is the last start that gets out before then.
    pub deadline: f64,
    /// Where it is, if that can be said.
    pub point: Option<Point>,
    /// The time that its last safe route takes, with any walk to the road.
    pub travel: Option<f64>,
    /// The name of the exit at which that ends.
    pub exit: Option<Arc<str>>,
    /// The name of the road that it joins. It joins none if it lies in an exit.
    pub road: Option<RoadName>,
    /// Whether its route needs a track, a private road or a gate.
    pub is_restricted: bool,
    /// What sets its deadline, if that is finite.
    pub pinch: Option<Arc<Pinch>>,
    /// The metres from it to its road, or to the passable cell that it was moved to. NaN off the map.
    pub moved: f64,
    /// When the place itself is lost. NaN off the map.
    pub arrival: f64,
}

/// The first point of a route that leaves no time to spare.
#[derive(Clone, Debug, PartialEq)]
pub struct Pinch {
    /// Where it is.
    pub point: Point,
    /// When it is lost.
    pub arrival: f64,
    /// What it is on.
    pub on: PinchOn,
    /// On a terrain, its cell.
    pub cell: Option<Cell>,
    /// Its row and column among the hazard's cells, with fractions.
    pub position: Point,
    /// What to [protect](crate::Variation::protected) to be rid of it. A place itself cannot be, nor
    /// a walk.
    pub part: Option<usize>,
    /// Whether one of the scenario's closures takes it, and not the hazard.
    pub is_closure: bool,
}

/// What a pinch point is on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PinchOn {
    /// The place itself, on roads.
    Place,
    /// The straight way from the place to its road.
    Walk,
    /// The straight way from the road to the exit.
    LastWalk,
    /// The road of this name.
    Road(RoadName),
    /// A terrain's cell.
    Ground,
}

/// A way from a place to an exit.
#[derive(Clone, Debug, PartialEq)]
pub struct Trip {
    /// Its points. There is at least one.
    pub points: Vec<Point>,
    /// On a terrain, the cell of each.
    pub cells: Option<Vec<Cell>>,
    /// For each point, the seconds since the start.
    pub elapsed: Vec<f64>,
    /// The names of its roads, in order.
    pub roads: Vec<RoadName>,
    /// The name of its exit.
    pub exit: Option<Arc<str>>,
    /// Its length.
    pub metres: f64,
    /// Whether it needs a track, a private road or a gate.
    pub is_restricted: bool,
    /// It must be begun before this time.
    pub deadline: f64,
    /// What sets that, if it is finite.
    pub pinch: Option<Arc<Pinch>>,
}

impl PlaceStatus {
    /// Its name in JSON and CSV, such as `off-map`.
    pub fn name(self) -> &'static str {
        match self {
            Self::On(status) => status.name(),
            Self::OffMap => "off-map",
            Self::NoCoordinates => "no-coordinates",
        }
    }
}

impl Verdict {
    /// Of a place with nothing but this status.
    pub fn bare(status: PlaceStatus) -> Self {
        Self {
            status,
            deadline: f64::NAN,
            point: None,
            travel: None,
            exit: None,
            road: None,
            is_restricted: false,
            pinch: None,
            moved: f64::NAN,
            arrival: f64::NAN,
        }
    }

    /// Of a place with nothing but this deadline.
    pub fn with_deadline(known: KnownDeadline) -> Self {
        Self { deadline: known.seconds, ..Self::bare(PlaceStatus::On(known.status())) }
    }

    /// Its deadline, and whether that is only a floor.
    pub fn known(&self) -> KnownDeadline {
        KnownDeadline {
            seconds: self.deadline,
            is_floor: self.status == PlaceStatus::On(Status::OpenAtEnd),
        }
    }

    /// The exit of one who leaves at `depart`, if that is in time.
    pub fn exit_leaving_at(&self, depart: f64) -> Option<&Arc<str>> {
        self.exit.as_ref().filter(|_| depart < self.deadline)
    }
}

impl PinchOn {
    /// Its road's name, or words in that one's place.
    pub fn phrase(&self) -> Option<Phrase> {
        match self {
            Self::Place => Some(message!("place-itself", "the place itself")),
            Self::Walk => Some(message!("way-to-road", "the way to the road")),
            Self::LastWalk => Some(message!("way-to-exit", "the way to the exit")),
            Self::Road(name) => Some(name.phrase()),
            Self::Ground => None,
        }
    }

    /// What a table calls it.
    pub fn name(&self) -> Option<Arc<str>> {
        match self {
            Self::Road(name) => Some(name.text()),
            _ => Some(self.phrase()?.to_string().into()),
        }
    }
}

impl Trip {
    /// The seconds that it takes.
    pub fn travel(&self) -> f64 {
        self.elapsed.last().copied().unwrap_or(0.0)
    }
}
