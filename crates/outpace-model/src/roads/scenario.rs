//! Roads with their hazard and their exits, as a network that can be searched.

use std::fmt;
use std::sync::Arc;

use outpace_geo::{Crs, Point, Surface, ZoneSet, between, box_around};

use super::frame::Frame;
use super::graph::Graph;
use super::hazard::RoadHazard;
use super::limit::{Limit, Location};
use super::parts::RoadExit;
use super::streets::Streets;
use crate::{Overview, Pinch, PinchOn, Place};

/// Roads with their hazard and their exits, all checked. An [`Assembly`](super::Assembly) makes one.
pub struct RoadScenario {
    pub(super) streets: Streets,
    pub(super) graph: Graph,
    /// The system of a plain x and y.
    pub(super) xy_crs: Option<Crs>,
    pub(super) exits: Vec<RoadExit>,
    /// The numbers of those that are polygons.
    pub(super) zone_exits: ZoneSet<u32>,
    pub(super) start: Option<Place>,
    /// Its facts.
    pub overview: Overview,
}

impl RoadScenario {
    /// What its points lie on.
    pub fn surface(&self) -> &Surface {
        &self.streets.map.surface
    }

    /// Its hazard, if it has one.
    pub fn hazard(&self) -> Option<&RoadHazard> {
        self.streets.hazard.as_ref()
    }

    pub(super) fn frame(&self) -> Frame<'_> {
        Frame {
            map: &self.streets.map,
            xy_crs: self.xy_crs.as_ref(),
            grid: self.hazard().map(|hazard| &hazard.grid),
        }
    }

    /// The least and the greatest corner of the box around the roads. Across the date line, its
    /// longitudes go past 180.
    pub(super) fn bounds(&self) -> [Point; 2] {
        box_around(self.streets.map.points.iter().copied())
    }

    pub(super) fn exit_name(&self, exit: u32) -> Arc<str> {
        self.exits[exit as usize].name.clone()
    }

    /// `walk` has the ends of the way from the place to its road.
    pub(super) fn pinch(&self, Limit { at, arrival }: Limit, walk: [Point; 2]) -> Arc<Pinch> {
        let streets = &self.streets;
        let (point, on, part) = match at {
            Location::Place => (walk[0], PinchOn::Place, None),
            Location::Walk { share } => (between(walk[0], walk[1], share), PinchOn::Walk, None),
            Location::LastWalk { outlet, share } => {
                let [road, exit] = self.graph.outlets[outlet].walk_ends;
                (between(road, exit, share), PinchOn::LastWalk, None)
            }
            Location::Road { link, station } => (
                streets.map.point_at(station),
                PinchOn::Road(streets.name(link).clone()),
                Some(link),
            ),
        };
        Arc::new(Pinch {
            point: self.surface().shown(point),
            arrival,
            on,
            cell: None,
            position: streets.position(point),
            part,
            is_closure: part.is_some_and(|link| streets.link(link).closes == arrival),
        })
    }
}

impl fmt::Debug for RoadScenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("RoadScenario").field(&self.overview.sources.files).finish()
    }
}
