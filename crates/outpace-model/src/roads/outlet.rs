//! Where the roads lead into the exits.

use outpace_geo::Point;

use super::conditions::Conditions;
use super::hazard::{RoadHazard, Sample};
use super::limit::{Kept, Location};
use super::map::{Level, RoadMap};
use super::parts::{Leaning, Part, RoadExit};
use super::streets::{Piece, Streets};
use crate::passage::Passage;

/// An exit within this many metres of its road is on it, and so is spared if that is.
const ON_ROAD_METRES: f64 = 5.0;

/// A node from which people leave the roads for an exit.
pub(super) struct Outlet {
    pub exit: u32,
    pub node: usize,
    /// A link that ends there, and the station.
    pub link: usize,
    pub station: f64,
    /// The ends of the last walk, from the road to the exit itself. They are the same for an area.
    pub walk_ends: [Point; 2],
    pub walk_metres: f64,
    walk: Vec<Piece>,
    /// The ground at its end, unless that is a shelter.
    ground: Sample,
    /// When a closure of an area takes that.
    closes: f64,
}

impl Outlet {
    fn is_on_road(&self) -> bool {
        self.walk_metres <= ON_ROAD_METRES
    }

    /// To reach the exit before it is lost. `number` is its own.
    pub fn passage<Point: Kept>(
        &self,
        number: usize,
        conditions: &Conditions<'_>,
    ) -> Passage<Point> {
        let at = |share| match self.is_on_road() {
            true => Location::Road { link: self.link, station: self.station },
            false => Location::LastWalk { outlet: number, share },
        };
        let step = |piece: &Piece| {
            let share = piece.span[0].midpoint(piece.span[1]);
            let arrival = self.exposed(piece.sample, conditions).arrival(conditions.times);
            Passage::piece(conditions.pace * piece.times[0], arrival, at(share))
        };
        let at_exit = Passage::piece(0.0, self.arrival(conditions), at(1.0));
        self.walk.iter().map(step).chain([at_exit]).collect()
    }

    fn exposed(&self, ground: Sample, conditions: &Conditions<'_>) -> Sample {
        let is_spared = self.is_on_road() && conditions.is_protected(self.link);
        if is_spared { Sample::NEVER } else { ground }
    }

    /// When the exit is lost here.
    pub fn arrival(&self, conditions: &Conditions<'_>) -> f64 {
        self.exposed(self.ground, conditions).closed_at(self.closes).arrival(conditions.times)
    }
}

impl RoadExit {
    /// Where the roads must be cut for it.
    pub(super) fn stations(&self, map: &RoadMap, hazard: Option<&RoadHazard>) -> Vec<f64> {
        match &self.part {
            Part::At(found) => vec![found.station],
            area => area.borders(map, hazard),
        }
    }
}

impl Streets {
    /// Marks the links that lie in an exit, and gives its outlets. The roads are cut at `stations`.
    pub fn open_exit(
        &mut self,
        exit: u32,
        given: &RoadExit,
        mut stations: Vec<f64>,
    ) -> Vec<Outlet> {
        if !matches!(given.part, Part::At(_)) {
            let mut links =
                given.part.links(&self.map, &self.links, self.hazard.as_ref(), Leaning::Narrow);
            match given.part {
                // A tunnel only passes beneath a zone.
                Part::Inside(_) => {
                    let is_reached = |link: usize| self.style(link).level != Level::Tunnel;
                    stations.retain(|&station| is_reached(self.links.node_at(station).0));
                    links.retain(|&link| is_reached(link));
                }
                _ => (links, stations) = self.roads_that_go_on(links, stations),
            }
            for number in links {
                let link = &mut self.links.all[number];
                link.exit = link.exit.filter(|_| !given.is_shelter).or(Some(exit));
                link.is_protected |= given.is_shelter;
                stations.extend(link.span);
            }
        }
        let mut ends: Vec<_> =
            stations.into_iter().map(|station| (self.links.node_at(station), station)).collect();
        // Of the links at a node, one that is protected keeps the exit longest.
        ends.sort_by_key(|&((link, node), _)| (node, !self.link(link).is_protected));
        ends.dedup_by_key(|&mut ((_, node), _)| node);
        let outlet = |((link, node), station): ((usize, u32), f64)| {
            let on_road = self.map.point_at(station);
            let walk_ends @ [_, end] = [on_road, given.point.unwrap_or(on_road)];
            Outlet {
                exit,
                node: node as usize,
                link,
                station,
                walk_ends,
                walk_metres: self.map.surface.metres(on_road, end),
                walk: self.cut_walk(walk_ends),
                ground: if given.is_shelter { Sample::NEVER } else { self.sample_at(end) },
                closes: self.closed_at(end),
            }
        };
        ends.into_iter().map(outlet).collect()
    }
}
