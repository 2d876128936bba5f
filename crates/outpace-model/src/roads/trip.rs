//! Routes as lines on the ground: the earliest escape, and the last safe route.

use outpace::roads::Route;
use outpace_base::{Error, Fault};
use outpace_geo::Point;

use super::conditions::Conditions;
use super::deadlines::{OutsetEnd, RoadDeadlines};
use super::graph::Way;
use super::limit::Limit;
use super::links::{DirectedLink, Direction};
use super::map::{Access, RoadMap};
use super::scenario::RoadScenario;
use super::spot::{FirstLeg, Footing, Spot};
use crate::Trip;
use crate::passage::{NEVER, Passage};

/// A trip, as it is followed from its place.
struct Tracing<'a> {
    scenario: &'a RoadScenario,
    conditions: Conditions<'a>,
    walk: [Point; 2],
    trip: Trip,
    passage: Passage<Limit>,
}

impl<'a> Tracing<'a> {
    /// From a place to its road. If it is out by then, the trip has its exit.
    fn new(scenario: &'a RoadScenario, spot: &Spot) -> Self {
        let (streets, walk) = (&scenario.streets, scenario.walk_ends(spot));
        let conditions = Conditions::of(streets);
        let mut passage = conditions.approach(spot.ground, &scenario.cut_walk(spot));
        let (exit, metres) = match spot.footing {
            Footing::InExit(exit) => (Some(exit), 0.0),
            Footing::Joins { link, station, metres } => {
                let exit = streets.link(link).exit;
                if exit.is_some() {
                    passage = passage.then(conditions.standing(link, &streets.cut(link), station));
                }
                (exit, metres)
            }
        };
        let trip = Trip {
            points: walk.map(|point| scenario.surface().shown(point)).to_vec(),
            cells: None,
            elapsed: vec![0.0, passage.time],
            roads: Vec::new(),
            exit: exit.map(|exit| scenario.exit_name(exit)),
            metres,
            is_restricted: false,
            deadline: NEVER,
            pinch: None,
        };
        Self { scenario, conditions, walk, trip, passage }
    }

    /// On from the road to an exit.
    fn follow(mut self, leg: FirstLeg<Limit>, route: &Route) -> Self {
        let (streets, graph) = (&self.scenario.streets, &self.scenario.graph);
        if let Some((directed, span)) = leg.along {
            self.go_along(directed, span, leg.passage);
        }
        for way in route.edges().iter().map(|&edge| graph.way(edge)) {
            match way {
                Way::Road(directed) => {
                    let passage = self.conditions.whole(directed, &streets.cut(directed.link));
                    self.go_along(directed, streets.link(directed.link).span, passage);
                }
                Way::Outlet(number) => self.walk_out(number),
                Way::Gate => self.trip.is_restricted = true,
                Way::Turn => {}
            }
        }
        self
    }

    fn walk_out(&mut self, number: usize) {
        let (outlet, trip) = (&self.scenario.graph.outlets[number], &mut self.trip);
        let passage = outlet.passage(number, &self.conditions);
        if passage.time > 0.0 {
            trip.points.push(self.scenario.surface().shown(outlet.walk_ends[1]));
            trip.elapsed.push(trip.travel() + passage.time);
            trip.metres += outlet.walk_metres;
        }
        trip.exit = Some(self.scenario.exit_name(outlet.exit));
        self.passage = self.passage.then(passage);
    }

    fn go_along(&mut self, directed: DirectedLink, span: [f64; 2], passage: Passage<Limit>) {
        let (streets, trip) = (&self.scenario.streets, &mut self.trip);
        let DirectedLink { link, direction } = directed;
        trip.is_restricted |= streets.style(link).access[direction] != Access::Open;
        let mut segments: Vec<_> = RoadMap::segments(span).collect();
        if direction == Direction::Against {
            segments.reverse();
        }
        for (vertex, shares) in segments {
            let (share, end) = (shares.end - shares.start, [shares.end, shares.start][direction]);
            trip.points.push(streets.shown_point(vertex as f64 + end));
            trip.elapsed
                .push(trip.travel() + share * streets.segment_times(link, vertex)[direction]);
            trip.metres += share * streets.map.segment_metres(vertex);
        }
        if trip.roads.last() != Some(streets.name(link)) {
            trip.roads.push(streets.name(link).clone());
        }
        self.passage = self.passage.then(passage);
    }

    fn finish(self) -> Trip {
        let pinch = self.passage.pinch(NEVER).map(|limit| self.scenario.pinch(limit, self.walk));
        Trip { deadline: self.passage.allows(NEVER), pinch, ..self.trip }
    }
}

/// The earliest way out for one who leaves a place at `depart`, or `None` if there is none.
pub(super) fn escape(
    scenario: &RoadScenario,
    spot: &Spot,
    depart: f64,
) -> Result<Option<Trip>, Error> {
    if !depart.is_finite() {
        let message = format!("cannot depart at {depart}");
        return Err(Error::new(Fault::BadSetting, message, "give a finite time"));
    }
    let mut tracing = Tracing::new(scenario, spot);
    if let Some(on_road @ (link, _)) = scenario.needs_road(spot) {
        let walk = tracing.passage;
        let legs = scenario.first_legs(&tracing.conditions, on_road, &scenario.streets.cut(link));
        let is_in_time = |leg: &FirstLeg<Limit>| depart < walk.then(leg.passage).allows(NEVER);
        let legs = legs.into_iter().flatten().filter(is_in_time);
        let starts = legs.clone().map(|leg| (leg.node, depart + walk.time + leg.passage.time));
        let Some(escape) = scenario.graph.network.escape_from(starts)? else { return Ok(None) };
        // Both ways round a loop lead to the same node.
        let taken = legs.filter(|leg| leg.node == escape.route().nodes()[0]);
        let Some(leg) = taken.min_by(|one, other| one.passage.time.total_cmp(&other.passage.time))
        else {
            return Ok(None);
        };
        tracing = tracing.follow(leg, escape.route());
    }
    Ok(Some(tracing.finish()).filter(|trip| depart < trip.deadline))
}

pub(super) fn last_route(deadlines: &RoadDeadlines<'_>, spot: &Spot) -> Option<Trip> {
    let tracing = Tracing::new(deadlines.scenario, spot);
    match deadlines.outset(spot, &[]).end {
        OutsetEnd::Exit(_) => Some(tracing.finish()),
        OutsetEnd::Node(leg) => {
            Some(tracing.follow(leg, &deadlines.nodes.route(leg.node)?).finish())
        }
        OutsetEnd::NoWayOut => None,
    }
}
