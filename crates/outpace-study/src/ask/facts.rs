//! What the summaries of an escape and of a deadline both tell.

use std::sync::Arc;

use outpace::Cell;
use outpace_model::{Overview, Pinch, RoadName};
use serde::Serialize;

use crate::findings::{ExitCount, Figure, Location};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct PinchFacts {
    /// On a terrain, the pinch point's `[row, col]`.
    pinch: Option<Cell>,
    /// On roads, what the pinch point is on.
    pinch_road: Option<Arc<str>>,
    #[serde(flatten)]
    point: PinchPoint,
    /// When the pinch point is lost.
    pinch_arrival_s: Figure,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
enum PinchPoint {
    OnEarth {
        /// The pinch point's longitude.
        pinch_lon: Option<f64>,
        /// Its latitude.
        pinch_lat: Option<f64>,
    },
    Plain {
        /// Its x instead, on a map with no coordinate system.
        pinch_x: Option<f64>,
        /// Its y.
        pinch_y: Option<f64>,
    },
}

impl PinchFacts {
    pub fn new(overview: &Overview, pinch: Option<&Pinch>) -> Self {
        let [x, y] = [0, 1].map(|axis| pinch.map(|pinch| pinch.point[axis]));
        Self {
            pinch: pinch.and_then(|pinch| pinch.cell),
            pinch_road: pinch.and_then(|pinch| pinch.on.name()),
            point: match overview.is_on_earth {
                true => PinchPoint::OnEarth { pinch_lon: x, pinch_lat: y },
                false => PinchPoint::Plain { pinch_x: x, pinch_y: y },
            },
            pinch_arrival_s: Figure::or_null(pinch.map(|pinch| pinch.arrival)),
        }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct MapFacts {
    /// The scenario's exits.
    exits: Vec<Exit>,
    /// What a clock shows at time 0, if that is known.
    origin: Option<String>,
    /// When a simulator's data ends.
    last_arrival: Figure,
    /// The cells of ground or of road that are never reached, but touch one that is.
    exposed_cells: usize,
    /// The roads that are protected, and then those that are closed.
    changes: Vec<RoadChange>,
    /// Roads that meet no exit, the longest first.
    islands: Vec<Island>,
    /// Lines that end within 5 m of another, the closest first.
    gaps: Vec<Gap>,
    /// The length of road beyond the hazard's data.
    outside_m: f64,
}

/// A way out.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Exit {
    /// Its name.
    name: Arc<str>,
    /// Whether the hazard never takes it.
    shelter: bool,
    /// When the first of it is lost. Whoever stops there is not safe after that.
    arrival_s: Figure,
    /// On a terrain, how many cells it has.
    cells: Option<usize>,
    /// With `--places`, how many get out by it.
    places: Option<usize>,
}

/// What one closure or protection takes.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct RoadChange {
    /// The names of its roads.
    roads: Vec<Arc<str>>,
    /// Their length.
    length_m: f64,
    /// When they close, or `null` if they are protected.
    closes_s: Figure,
}

/// Roads that meet each other, but no exit.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Island {
    #[serde(flatten)]
    location: Location,
    /// The length of all its roads.
    length_m: f64,
    /// The name of the road at that point.
    road: Arc<str>,
}

/// A line's end that nearly touches another line.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Gap {
    #[serde(flatten)]
    location: Location,
    /// How far the other is.
    gap_m: f64,
    /// The names of the two.
    roads: [Arc<str>; 2],
}

impl MapFacts {
    /// `by_exit` is given if there is a list of places.
    pub fn new(overview: &Overview, by_exit: Option<&[ExitCount]>) -> Self {
        let mut exits = overview.exits.clone();
        // A feature with several shapes is several exits on roads, and is told as one.
        exits.dedup_by(|next, kept| {
            let is_same =
                (&next.name, next.is_shelter, next.cells) == (&kept.name, kept.is_shelter, None);
            kept.arrival = if is_same { kept.arrival.min(next.arrival) } else { kept.arrival };
            is_same
        });
        let places = |name: &Arc<str>| {
            by_exit.map(|exits| {
                exits.iter().find(|exit| exit.name == *name).map_or(0, |exit| exit.count.places)
            })
        };
        let exits = exits.into_iter().map(|exit| Exit {
            name: exit.name.clone(),
            shelter: exit.is_shelter,
            arrival_s: Figure(exit.arrival),
            cells: exit.cells,
            places: places(&exit.name),
        });
        let changes = overview.changes.iter().map(|change| RoadChange {
            roads: change.roads.iter().map(RoadName::text).collect(),
            length_m: change.metres,
            closes_s: Figure::or_null(change.closes),
        });
        let islands = overview.islands.iter().map(|island| Island {
            location: Location::new(overview, island.point),
            length_m: island.metres,
            road: island.road.text(),
        });
        let gaps = overview.gaps.iter().map(|gap| Gap {
            location: Location::new(overview, gap.point),
            gap_m: gap.metres,
            roads: gap.roads.each_ref().map(RoadName::text),
        });
        Self {
            exits: exits.collect(),
            origin: overview.origin.map(|origin| origin.to_string()),
            last_arrival: Figure::or_null(overview.last_arrival),
            exposed_cells: overview.exposed_cells,
            changes: changes.collect(),
            islands: islands.collect(),
            gaps: gaps.collect(),
            outside_m: overview.metres_outside,
        }
    }
}
