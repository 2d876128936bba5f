//! Where a place joins the roads, and the ways that it can set off.

use outpace_base::{Error, Fault};
use outpace_geo::Point;

use super::conditions::Conditions;
use super::hazard::Sample;
use super::links::{DirectedLink, Direction};
use super::map::{Access, REACH_METRES};
use super::parts::Part;
use super::passage::{NEVER, Passage};
use super::scenario::RoadScenario;
use super::streets::Piece;
use crate::Place;

/// A place that has joined the roads.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    /// On the roads' surface.
    pub point: Point,
    /// What takes the place itself.
    pub ground: Sample,
    pub footing: Footing,
}

#[derive(Clone, Copy)]
pub(super) enum Footing {
    /// It lies in this exit, and needs no road.
    InExit(u32),
    Joins {
        link: usize,
        station: f64,
        metres: f64,
    },
}

/// The way along a place's own link, to a node.
#[derive(Clone, Copy)]
pub(super) struct FirstLeg {
    /// With the two stations that it runs between, unless the place joins at the node itself.
    pub along: Option<(DirectedLink, [f64; 2])>,
    pub passage: Passage,
    pub node: usize,
    pub is_restricted: bool,
}

/// The directions in which one may leave the middle of a link.
#[derive(Clone, Copy)]
pub(super) struct Choices {
    pub is_allowed: [bool; 2],
    /// Whether they need a restricted road, as no other leads out.
    pub are_restricted: bool,
}

impl RoadScenario {
    /// Gives it a start. If no road is within 500 m of that, the error names the nearest.
    pub fn set_start(&mut self, place: Place) -> Result<(), Error> {
        self.locate(place, "the start")?;
        self.start = Some(place);
        Ok(())
    }

    pub(super) fn find_start(&self, start: Option<Place>) -> Result<Option<Spot>, Error> {
        start.or(self.start).map(|place| self.locate(place, "the place")).transpose()
    }

    fn locate(&self, place: Place, what: &str) -> Result<Spot, Error> {
        let map = &self.streets.map;
        let point = self.frame().require(place, what)?;
        self.join(point, REACH_METRES)?.ok_or_else(|| {
            let nearest = map
                .within_reach(map.nearest_to_join(point, NEVER), &format!("{what}, at {place},"));
            let off_map = || Error::new(Fault::Misplaced, format!("{what} is off the map"), "");
            self.frame().doubt_order(place, nearest.err().unwrap_or_else(off_map))
        })
    }

    /// `None` with no road within `limit` metres. Fails if nothing is known of the hazard there.
    pub(super) fn join(&self, point: Point, limit: f64) -> Result<Option<Spot>, Error> {
        let streets = &self.streets;
        let on_grid = self.hazard().map(|hazard| (hazard, streets.position(point)));
        let nearest = streets.map.nearest_to_join(point, limit);
        let has_it = |part: &Part| match part {
            Part::Inside(zone) => zone.contains(point),
            // A place that is far from all roads is more likely a mistake than out.
            Part::Beyond => {
                nearest.is_some()
                    && on_grid.is_some_and(|(hazard, position)| hazard.is_beyond(position))
            }
            Part::At(_) | Part::Named(_) => false,
        };
        let is_shelter = |exit: u32| self.exits[exit as usize].is_shelter;
        let around = self.zone_exits.iter().copied();
        let around = around.filter(|&exit| self.exits[exit as usize].parts.iter().any(has_it));
        let exit = around.min_by_key(|&exit| !is_shelter(exit));
        let on_road = nearest.map(|found| Footing::Joins {
            link: streets.links.on_road(found.line, found.station),
            station: found.station,
            metres: found.metres,
        });
        let Some(footing) = exit.map(Footing::InExit).or(on_road) else { return Ok(None) };
        on_grid.map_or(Ok(()), |(hazard, position)| hazard.check_known(position))?;
        let exposed = on_grid.filter(|_| !exit.is_some_and(is_shelter));
        let ground = exposed.map_or(Sample::NEVER, |(hazard, position)| hazard.sample_at(position));
        Ok(Some(Spot { point, ground: ground.closed_at(streets.closed_at(point)), footing }))
    }

    /// The ends of a place's walk to its road.
    pub(super) fn walk_ends(&self, spot: &Spot) -> [Point; 2] {
        match spot.footing {
            Footing::InExit(_) => [spot.point; 2],
            Footing::Joins { station, .. } => [spot.point, self.streets.map.point_at(station)],
        }
    }

    pub(super) fn cut_walk(&self, spot: &Spot) -> Vec<Piece> {
        self.streets.cut_walk(self.walk_ends(spot))
    }

    /// A place's link and station, unless it is out as soon as it is there.
    pub(super) fn needs_road(&self, spot: &Spot) -> Option<(usize, f64)> {
        let Footing::Joins { link, station, .. } = spot.footing else { return None };
        self.streets.link(link).exit.is_none().then_some((link, station))
    }

    pub(super) fn choices(&self, link: usize) -> Choices {
        let access = self.streets.style(link).access;
        let is_open = Direction::BOTH.map(|direction| {
            let end = self.streets.links.end(DirectedLink { link, direction });
            access[direction] == Access::Open && !self.graph.network.needs_restricted(end)
        });
        let are_restricted = !is_open.contains(&true);
        let is_allowed =
            if are_restricted { access.map(|access| access != Access::Closed) } else { is_open };
        Choices { is_allowed, are_restricted }
    }

    /// The ways from a station of a link, whose pieces are given.
    #[inline]
    pub(super) fn first_legs(
        &self,
        conditions: &Conditions<'_>,
        (link, station): (usize, f64),
        pieces: &[Piece],
    ) -> [Option<FirstLeg>; 2] {
        let (span, ends) = (self.streets.link(link).span, self.streets.link(link).ends);
        if let Some(end) = (0..2).find(|&end| span[end] == station) {
            let node = ends[end] as usize;
            let is_restricted = self.graph.network.needs_restricted(node);
            return [
                Some(FirstLeg { along: None, passage: Passage::EMPTY, node, is_restricted }),
                None,
            ];
        }
        let choices = self.choices(link);
        Direction::BOTH.map(|direction| {
            let directed = DirectedLink { link, direction };
            let rest = [[station, span[1]], [span[0], station]][direction];
            choices.is_allowed[direction].then(|| FirstLeg {
                along: Some((directed, rest)),
                passage: conditions.rest(directed, pieces, station),
                node: self.streets.links.end(directed),
                is_restricted: choices.are_restricted,
            })
        })
    }
}
