//! The deadline of any place, from those of the nodes.

use std::sync::Arc;

use outpace::roads;
use outpace_geo::Point;
use rustc_hash::FxHashMap;

use super::conditions::Conditions;
use super::links::DirectedLink;
use super::passage::{NEVER, Passage};
use super::scenario::RoadScenario;
use super::spot::{FirstLeg, Footing, Spot};
use super::streets::Piece;
use crate::{Pinch, Verdict};

/// One search, from which every other deadline follows.
#[derive(Clone, Copy)]
pub(super) struct RoadDeadlines<'a> {
    pub scenario: &'a RoadScenario,
    pub conditions: Conditions<'a>,
    pub nodes: &'a roads::Deadline,
}

/// The beginning of a last safe route, up to where the nodes' own routes take over.
#[derive(Clone, Copy)]
pub(super) struct Outset {
    pub passage: Passage,
    pub end: OutsetEnd,
}

#[derive(Clone, Copy)]
pub(super) enum OutsetEnd {
    Exit(u32),
    Node(FirstLeg),
    NoWayOut,
}

/// The pinch points of nodes, which many places share.
pub(super) type SharedPinches = FxHashMap<roads::Pinch, Option<Arc<Pinch>>>;

impl Outset {
    #[inline]
    pub fn after(self, before: Passage) -> Self {
        Self { passage: before.then(self.passage), ..self }
    }
}

impl RoadDeadlines<'_> {
    #[inline]
    pub fn at_node(&self, node: usize) -> f64 {
        self.nodes.at(node).unwrap_or(f64::NEG_INFINITY)
    }

    /// The first link of a node's route, past any gate. `None` at an exit, or with no way out.
    pub fn first_link(&self, node: usize) -> Option<DirectedLink> {
        let steps =
            std::iter::successors(self.nodes.next(node), |&(_, next)| self.nodes.next(next));
        steps.into_iter().find_map(|(edge, _)| self.scenario.graph.link_of(edge))
    }

    /// From a station of a link, whose pieces are given: the way that allows the latest start, and of
    /// equals the quicker.
    #[inline]
    pub fn outset_on(&self, (link, station): (usize, f64), pieces: &[Piece]) -> Outset {
        if let Some(exit) = self.scenario.streets.link(link).exit {
            let passage = self.conditions.standing(link, pieces, station);
            return Outset { passage, end: OutsetEnd::Exit(exit) };
        }
        let merit = |leg: FirstLeg| {
            let travel = self.nodes.travel(leg.node)? + leg.passage.time;
            Some(((leg.passage.allows(self.at_node(leg.node)), -travel), leg))
        };
        let legs = self.scenario.first_legs(&self.conditions, (link, station), pieces);
        let legs = legs.into_iter().flatten().filter_map(merit);
        match legs.reduce(|one, other| if other.0 > one.0 { other } else { one }) {
            Some((_, leg)) => Outset { passage: leg.passage, end: OutsetEnd::Node(leg) },
            None => Outset { passage: Passage::EMPTY, end: OutsetEnd::NoWayOut },
        }
    }

    /// From a place, the pieces of whose walk are given.
    #[inline]
    pub fn outset(&self, spot: &Spot, walk: &[Piece]) -> Outset {
        let onward = match spot.footing {
            Footing::InExit(exit) => Outset { passage: Passage::EMPTY, end: OutsetEnd::Exit(exit) },
            Footing::Joins { link, station, .. } => {
                self.outset_on((link, station), &self.conditions.pieces(link))
            }
        };
        onward.after(self.conditions.approach(spot.ground, walk))
    }

    #[inline]
    fn at_end(&self, outset: &Outset) -> f64 {
        match outset.end {
            OutsetEnd::Exit(_) => NEVER,
            OutsetEnd::Node(leg) => self.at_node(leg.node),
            OutsetEnd::NoWayOut => f64::NEG_INFINITY,
        }
    }

    #[inline]
    pub fn deadline(&self, outset: &Outset) -> f64 {
        outset.passage.allows(self.at_end(outset))
    }

    pub fn exit(&self, outset: &Outset) -> Option<Arc<str>> {
        let exit = match outset.end {
            OutsetEnd::Exit(exit) => exit,
            OutsetEnd::Node(leg) => self.scenario.graph.outlet(self.nodes.exit(leg.node)?).exit,
            OutsetEnd::NoWayOut => return None,
        };
        Some(self.scenario.exit_name(exit))
    }

    /// All that a route tells of its start, whose walk to the road has these ends.
    pub fn verdict(
        &self,
        outset: &Outset,
        walk: [Point; 2],
        shared: &mut SharedPinches,
    ) -> Verdict {
        let leg = if let OutsetEnd::Node(leg) = outset.end { Some(leg) } else { None };
        let pinch = match outset.passage.pinch(self.at_end(outset)) {
            Some(limit) => Some(self.scenario.pinch(limit, walk)),
            None => leg.and_then(|leg| self.pinch_of_node(leg.node, shared)),
        };
        let exit = self.exit(outset);
        let onward = leg.and_then(|leg| self.nodes.travel(leg.node)).unwrap_or(0.0);
        Verdict {
            point: Some(self.scenario.surface().shown(walk[0])),
            travel: exit.is_some().then_some(outset.passage.time + onward),
            is_restricted: leg.is_some_and(|leg| leg.is_restricted),
            exit,
            pinch,
            ..Verdict::with_deadline(self.deadline(outset))
        }
    }

    pub fn verdict_of(&self, spot: &Spot, shared: &mut SharedPinches) -> Verdict {
        let scenario = self.scenario;
        let (road, moved) = match spot.footing {
            Footing::InExit(_) => (None, 0.0),
            Footing::Joins { link, metres, .. } => {
                (Some(scenario.streets.name(link).clone()), metres)
            }
        };
        let outset = self.outset(spot, &scenario.cut_walk(spot));
        let arrival = spot.ground.arrival(self.conditions.times);
        Verdict { road, moved, arrival, ..self.verdict(&outset, scenario.walk_ends(spot), shared) }
    }

    pub fn pinch_of_node(&self, node: usize, shared: &mut SharedPinches) -> Option<Arc<Pinch>> {
        let (pinch, graph) = (self.nodes.pinch(node)?, &self.scenario.graph);
        let locate = || {
            let passage = match pinch {
                roads::Pinch::Node(exit) => graph.outlet(exit).passage(&self.conditions),
                roads::Pinch::Edge(edge) => {
                    let directed = graph.link_of(edge)?;
                    self.conditions.whole(directed, &self.conditions.pieces(directed.link))
                }
            };
            Some(self.scenario.pinch(passage.pinch(NEVER)?, Default::default()))
        };
        shared.entry(pinch).or_insert_with(locate).clone()
    }
}
