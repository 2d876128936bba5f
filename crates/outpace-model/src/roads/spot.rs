//! Where a place joins the roads, and the ways that it can set off.

use outpace_base::{Error, Fault};
use outpace_geo::{Point, Zone};

use super::conditions::Conditions;
use super::hazard::Sample;
use super::limit::Kept;
use super::links::{DirectedLink, Direction};
use super::map::{Access, REACH_METRES};
use super::parts::Part;
use super::scenario::RoadScenario;
use super::streets::Piece;
use crate::Place;
use crate::passage::{NEVER, Passage};

/// A place that has joined the roads.
#[derive(Clone)]
pub(super) struct Spot {
    /// On the roads' surface.
    pub point: Point,
    /// What takes the place itself.
    pub ground: Sample,
    /// All the ground under it, if it is more than a point.
    pub footprint: Box<[Sample]>,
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
pub(super) struct FirstLeg<Point> {
    /// With the two stations that it runs between, unless the place joins at the node itself.
    pub along: Option<(DirectedLink, [f64; 2])>,
    pub passage: Passage<Point>,
    pub node: usize,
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
        // A place that is far from all roads is more likely a mistake than out.
        let is_beyond = on_grid.is_some_and(|(hazard, position)| hazard.is_beyond(position));
        let beyond = nearest.filter(|_| is_beyond).and_then(|found| {
            let exit = streets.link(streets.links.on_road(found.line, found.station)).exit;
            exit.filter(|&exit| matches!(self.exits[exit as usize].part, Part::Beyond))
        });
        let is_shelter = |exit: u32| self.exits[exit as usize].is_shelter;
        let around = self.zone_exits.around(point).copied().chain(beyond);
        let exit = around.min_by_key(|&exit| (!is_shelter(exit), exit));
        let on_road = nearest.map(|found| Footing::Joins {
            link: streets.links.on_road(found.line, found.station),
            station: found.station,
            metres: found.metres,
        });
        let Some(footing) = exit.map(Footing::InExit).or(on_road) else { return Ok(None) };
        on_grid.map_or(Ok(()), |(hazard, position)| hazard.check_known(position))?;
        let exposed = on_grid.filter(|_| !exit.is_some_and(is_shelter));
        let ground = exposed.map_or(Sample::NEVER, |(hazard, position)| hazard.sample_at(position));
        Ok(Some(Spot {
            point,
            ground: ground.closed_at(streets.closed_at(point)),
            footprint: Box::default(),
            footing,
        }))
    }

    /// The ground under a polygon, or a point as a ring of one. What lies in a shelter has none.
    pub(super) fn ground_under(&self, rings: &[Vec<Point>]) -> Result<Vec<Sample>, Error> {
        let (streets, outline) = (&self.streets, || rings.iter().flatten().copied());
        let is_sheltered =
            |point| self.zone_exits.around(point).any(|&exit| self.exits[exit as usize].is_shelter);
        let mut samples: Vec<_> =
            outline().map(|point| Sample::NEVER.closed_at(streets.closed_at(point))).collect();
        if let Some(hazard) = self.hazard().filter(|_| !outline().all(is_sheltered)) {
            let position =
                |ring: &Vec<Point>| ring.iter().map(|&point| streets.position(point)).collect();
            let zone = Zone::new(&rings.iter().map(position).collect::<Vec<_>>());
            zone.outline().try_for_each(|position| hazard.check_known(position))?;
            samples.extend(zone.outline().map(|position| hazard.sample_at(position)));
            zone.cells_touched(hazard.grid.size, |cell| {
                samples.push(hazard.sample_in(cell.map(|part| part as isize)))
            });
        }
        samples.dedup();
        Ok(samples)
    }

    /// The ends of a place's walk to its road.
    pub(super) fn walk_ends(&self, spot: &Spot) -> [Point; 2] {
        match spot.footing {
            Footing::InExit(_) => [spot.point; 2],
            Footing::Joins { station, .. } => [spot.point, self.streets.map.point_at(station)],
        }
    }

    /// The pieces of its footprint, which take no time, and then those of its walk.
    pub(super) fn cut_walk(&self, spot: &Spot) -> Vec<Piece> {
        let mut pieces = self.streets.cut_walk(self.walk_ends(spot));
        pieces.splice(
            ..0,
            spot.footprint.iter().map(|&sample| Piece { span: [0.0; 2], times: [0.0; 2], sample }),
        );
        pieces
    }

    /// A place's link and station, unless it is out as soon as it is there.
    pub(super) fn needs_road(&self, spot: &Spot) -> Option<(usize, f64)> {
        let Footing::Joins { link, station, .. } = spot.footing else { return None };
        self.streets.link(link).exit.is_none().then_some((link, station))
    }

    /// Whether one may leave the middle of a link along it, and against it.
    #[inline]
    pub(super) fn choices(&self, link: usize) -> [bool; 2] {
        let access = self.streets.style(link).access;
        Direction::BOTH.map(|direction| match (access[direction], access[direction.opposite()]) {
            (Access::Restricted, Access::Open) => {
                let open_way = DirectedLink { link, direction: direction.opposite() };
                self.graph.network.may_take_restricted(self.graph.end(&self.streets, open_way))
            }
            (access, _) => access != Access::Closed,
        })
    }

    /// The ways from a station of a link, whose pieces are given.
    #[inline]
    pub(super) fn first_legs<Point: Kept>(
        &self,
        conditions: &Conditions<'_>,
        (link, station): (usize, f64),
        pieces: &[Piece],
    ) -> [Option<FirstLeg<Point>>; 2] {
        let (span, ends) = (self.streets.link(link).span, self.streets.link(link).ends);
        if let Some(end) = (0..2).find(|&end| span[end] == station) {
            return [
                Some(FirstLeg { along: None, passage: Passage::EMPTY, node: ends[end] as usize }),
                None,
            ];
        }
        let is_allowed = self.choices(link);
        Direction::BOTH.map(|direction| {
            let directed = DirectedLink { link, direction };
            let rest = [[station, span[1]], [span[0], station]][direction];
            is_allowed[direction].then(|| FirstLeg {
                along: Some((directed, rest)),
                passage: conditions.rest(directed, pieces, station),
                node: self.graph.end(&self.streets, directed),
            })
        })
    }
}
