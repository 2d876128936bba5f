//! Roads with their hazard and their exits, as a network that can be searched.

use std::fmt;
use std::sync::Arc;

use outpace::roads::Network;
use outpace_base::{Caution, Doubt, Error, quoted, readable};
use outpace_geo::{Crs, Point, Surface, between, box_around};
use rustc_hash::FxHashMap;

use super::conditions::Conditions;
use super::frame::Frame;
use super::hazard::{RoadHazard, Sample};
use super::links::DirectedLink;
use super::parts::{Part, RoadExit};
use super::passage::{Limit, Location, Passage};
use super::streets::Streets;
use crate::{Overview, Pinch, PinchOn, Place};

/// Roads with their hazard and their exits, all checked. An [`Assembly`](super::Assembly) makes one.
pub struct RoadScenario {
    pub(super) streets: Streets,
    pub(super) graph: Graph,
    /// The system of a plain x and y.
    pub(super) xy_crs: Option<Crs>,
    pub(super) exits: Vec<RoadExit>,
    /// The numbers of those that are areas.
    pub(super) zone_exits: Vec<u32>,
    pub(super) start: Option<Place>,
    /// Its facts.
    pub overview: Overview,
}

pub(super) struct Graph {
    pub network: Network,
    /// For each edge, its [number](DirectedLink::number), or `THROUGH_GATE`.
    pub edges: Vec<u32>,
    /// By their nodes.
    pub outlets: FxHashMap<u32, Outlet>,
}

pub(super) const THROUGH_GATE: u32 = u32::MAX;

/// A node at which people are out.
#[derive(Clone, Copy)]
pub(super) struct Outlet {
    pub exit: u32,
    /// A link that ends there, and the station.
    pub link: usize,
    pub station: f64,
    /// The ground there, unless it is a shelter.
    pub sample: Sample,
    /// When a closure of an area takes it.
    pub closes: f64,
}

impl Graph {
    /// An edge's link, unless it passes a gate.
    pub fn link_of(&self, edge: usize) -> Option<DirectedLink> {
        Some(self.edges[edge]).filter(|&number| number != THROUGH_GATE).map(DirectedLink::numbered)
    }

    pub fn outlet(&self, node: usize) -> Outlet {
        self.outlets[&(node as u32)]
    }
}

impl Outlet {
    /// To reach it before it is lost.
    pub fn passage(self, conditions: &Conditions<'_>) -> Passage {
        let Self { link, station, sample, closes, .. } = self;
        let ground = if conditions.is_protected(link) { Sample::NEVER } else { sample };
        let arrival = ground.closed_at(closes).arrival(conditions.times);
        Passage::piece(0.0, arrival, Location::Road { link, station })
    }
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

    /// An exit counts where it joins the road, so a hazard with these `times` may reach its own place
    /// unseen.
    pub(super) fn early_exits(&self, times: &[f32]) -> Option<Caution> {
        let arrival_at = |point| self.streets.sample_at(point).arrival(times);
        let early = |exit: &RoadExit| {
            let ([Part::At(found)], Some(point), false) =
                (&exit.parts[..], exit.point, exit.is_shelter)
            else {
                return None;
            };
            let arrival = arrival_at(point);
            (arrival < arrival_at(self.streets.map.point_at(found.station)))
                .then(|| format!("{} at {}", quoted(&exit.name), readable(arrival)))
        };
        let early: Vec<_> = self.exits.iter().filter_map(early).collect();
        let more =
            if early.len() > 1 { format!(", and {} more", early.len() - 1) } else { String::new() };
        let message = format!(
            "the hazard reaches an exit's own place before the road where it counts: {}{more}",
            early.first()?
        );
        Some(Caution::new(Doubt::ExitMoved, message, "draw a road to it, or leave it out"))
    }

    /// The same edges under other conditions.
    pub(super) fn network_under(&self, conditions: &Conditions<'_>) -> Result<Network, Error> {
        let Graph { network, outlets, .. } = &self.graph;
        let edge = |edge| {
            let passage = self.graph.link_of(edge).map_or(Passage::EMPTY, |directed| {
                conditions.whole(directed, &conditions.pieces(directed.link))
            });
            [passage.time, passage.arrival()]
        };
        let mut arrivals = vec![f64::INFINITY; network.nodes()];
        for (&node, outlet) in outlets {
            arrivals[node as usize] = outlet.passage(conditions).arrival();
        }
        Ok(network.retimed(edge, |node| arrivals[node])?)
    }
}

impl fmt::Debug for RoadScenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("RoadScenario").field(&self.overview.sources.files).finish()
    }
}
