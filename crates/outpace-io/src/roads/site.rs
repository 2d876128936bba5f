//! Roads with their places, as the planning questions need them.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use outpace::terrain::Monitor;
use outpace_base::{Caution, Error};
use outpace_geo::vector::{Column, Kind, Shape, Sheet};
use outpace_geo::{Grid, Nearest, Point};

use super::parts::{Extent, Part};
use super::pieces::Piece;
use super::replay::{Conditions, Replay};
use super::sheets::short;
use super::spot::Footing;
use super::{RoadDeadline, RoadScenario, Spot, Verdict};
use crate::places::{Results, RoadPlaces};
use crate::planning::{Closing, Deadlines, Outcome, Rows, Scenery, Site, Trial, same_speed};
use crate::scenario::Run;

/// A stretch of one map is on another's road if it is within this many metres.
const SAME_ROAD_METRES: f64 = 2.0;
/// Two maps are compared at points no further apart than this.
const SAMPLE_METRES: f64 = 20.0;

/// A [`Site`] on roads. Its map is of stretches, which are 50 m long or a little more.
pub struct RoadSite {
    pub(super) scenario: Arc<RoadScenario>,
    pub(super) places: RoadPlaces,
    deadline: OnceLock<Result<RoadDeadline, Error>>,
    replay: OnceLock<Replay>,
    stretches: OnceLock<Vec<(usize, Range<usize>)>>,
}

impl RoadSite {
    pub(crate) fn new(scenario: Arc<RoadScenario>, places: RoadPlaces) -> Self {
        Self {
            scenario,
            places,
            deadline: OnceLock::new(),
            replay: OnceLock::new(),
            stretches: OnceLock::new(),
        }
    }

    /// Its scenario.
    pub fn scenario(&self) -> &Arc<RoadScenario> {
        &self.scenario
    }

    /// Its places.
    pub fn places(&self) -> &RoadPlaces {
        &self.places
    }

    /// The deadlines as the scenario stands. They are found once.
    pub fn deadline(&self) -> Result<&RoadDeadline, Error> {
        self.deadline.get_or_init(|| self.scenario.deadline()).as_ref().map_err(Error::clone)
    }

    fn replay(&self) -> &Replay {
        self.replay
            .get_or_init(|| Replay::new(self.scenario.clone(), self.places.spots().map(Result::ok)))
    }

    fn stretches(&self) -> &[(usize, Range<usize>)] {
        self.stretches.get_or_init(|| self.replay().stretches())
    }

    /// The link and the stations of each stretch.
    pub(super) fn spans(&self) -> impl Iterator<Item = (usize, [f64; 2])> {
        self.stretches().iter().enumerate().map(|(stretch, (link, _))| {
            let pieces = self.pieces(stretch);
            (*link, [pieces[0].span[0], pieces[pieces.len() - 1].span[1]])
        })
    }

    pub(super) fn pieces(&self, stretch: usize) -> &[Piece] {
        let (link, own) = &self.stretches()[stretch];
        &self.replay().pieces_of(*link)[own.clone()]
    }

    pub(super) fn outcome<'a>(&self, verdict: Verdict<'a>) -> Outcome<'a> {
        let closing = verdict.pinch.map(|pinch| Closing {
            point: pinch.point,
            arrival: pinch.arrival,
            road: Some(pinch.on.name()),
            part: pinch.link,
            is_closure: pinch
                .link
                .is_some_and(|link| self.scenario.streets.links.all[link].closes == pinch.arrival),
            position: position(&self.scenario.streets, pinch.point),
        });
        Outcome {
            status: verdict.status().name(),
            deadline: verdict.deadline,
            exit: verdict.exit,
            closing,
        }
    }

    /// The layer `roads`: the map's stretches, with results for each.
    pub fn sheet<'a>(&'a self, results: &'a [Results]) -> Sheet<'a> {
        let streets = &self.scenario.streets;
        let row = move |(number, (link, span)): (usize, (usize, [f64; 2]))| {
            let points =
                streets.map.line(span).map(|point| short(streets.map.surface.shown(point)));
            let name = streets.map.name(streets.links.all[link].road as usize).into();
            (
                Some(Shape::Line(points.collect())),
                [name]
                    .into_iter()
                    .chain(results.iter().map(|own| own.values[number].clone()))
                    .collect(),
            )
        };
        let columns = [("road", Column::Text)]
            .into_iter()
            .chain(results.iter().map(|own| (&*own.name, own.holds)));
        Sheet::new("roads", Kind::Line, columns, self.spans().enumerate().map(row))
    }

    /// For each stretch of its map, its own deadline and another site's at points all along it. The
    /// other's is NaN where it has no road.
    pub fn beside(&self, other: &Self) -> Result<Vec<Vec<[f64; 2]>>, Error> {
        let (ours, theirs) = (&self.scenario.streets, &other.scenario.streets);
        let [own_deadline, deadline] = [self.deadline()?, other.deadline()?];
        let along = |(link, [from, to]): (usize, [f64; 2])| {
            let name = ours.map.name(ours.links.all[link].road as usize);
            let steps = (ours.map.metres([from, to]) / SAMPLE_METRES).ceil().max(1.0);
            let at = |step: u32| {
                // Just inside, as an end may be another road's too.
                let station =
                    from + (to - from) * (f64::from(step) / steps).clamp(1e-3, 1.0 - 1e-3);
                // Where roads cross, the name tells which is meant.
                let is_it = |found: &Nearest| theirs.map.name(found.line) == name;
                let found = theirs.map.index.nearest(
                    &theirs.map.points,
                    ours.map.point_at(station),
                    SAME_ROAD_METRES,
                    is_it,
                );
                let found = found.map(|found| {
                    deadline.on_road(theirs.links.on_road(found.line, found.station), found.station)
                });
                [
                    own_deadline.on_road(link, station).deadline,
                    found.map_or(f64::NAN, |own| own.deadline),
                ]
            };
            (0..=steps as u32).map(at).collect()
        };
        Ok(self.spans().map(along).collect())
    }

    /// The links of the road that a link is part of, between its two junctions.
    pub(super) fn between_junctions(&self, link: usize) -> Vec<usize> {
        let streets = &self.scenario.streets;
        let own = &streets.links.all[link];
        let found = Nearest::on(own.road as usize, own.span[0].midpoint(own.span[1]));
        Part::At(found).links(&streets.map, &streets.links, None, Extent::Narrow)
    }

    /// Whether some place or exit lies beyond the hazard's data.
    pub(crate) fn has_beyond(&self) -> bool {
        let streets = &self.scenario.streets;
        let mut points = self
            .places
            .spots()
            .flatten()
            .map(|spot| spot.point)
            .chain(self.scenario.exits.iter().filter_map(|exit| exit.point));
        streets.hazard.as_ref().is_some_and(|hazard| {
            points.any(|point| hazard.is_beyond(streets.map.surface.position(point, &hazard.grid)))
        })
    }
}

impl Site for RoadSite {
    fn rows(&self) -> Rows<'_> {
        Rows::new(&self.places.table, self.places.points(&self.scenario).collect())
    }

    fn cautions(&self) -> Vec<Caution> {
        [self.scenario.cautions(), self.places.cautions()].concat()
    }

    fn is_on_earth(&self) -> bool {
        self.scenario.surface().is_earth()
    }

    fn one_speed(&self) -> Option<f64> {
        same_speed(self.scenario.streets.map.styles.iter().flat_map(|style| style.speeds))
    }

    fn speed_factor(&self) -> f64 {
        self.scenario.speed_factor
    }

    fn outcomes(&self) -> Result<Vec<Outcome<'_>>, Error> {
        let deadline = self.deadline()?;
        let outcome = |spot| self.outcome(deadline.at(spot));
        Ok(self.places.spots().map(|spot| spot.map_or_else(Outcome::absent, outcome)).collect())
    }

    fn try_out(
        &self,
        trial: &Trial<'_>,
        rows: &[usize],
        has_map: bool,
    ) -> Result<Deadlines, Error> {
        let mut protected: Vec<_> =
            trial.protected.iter().flat_map(|&link| self.between_junctions(link)).collect();
        protected.sort_unstable();
        let times = trial.run.map_or(self.scenario.streets.times(), |run| &run.times);
        let pass = self.replay().pass(Conditions {
            pace: 1.0 / trial.speed_factor,
            times,
            protected: &protected,
        })?;
        let map = if has_map { pass.of_stretches(self.stretches()) } else { Vec::new() };
        Ok(Deadlines { places: rows.iter().map(|&row| pass.of_place(row)).collect(), map })
    }

    fn exits_in(&self, run: &Run) -> Result<Vec<Option<&str>>, Error> {
        let pass =
            self.replay().pass(Conditions { pace: 1.0, times: &run.times, protected: &[] })?;
        let exit = |(row, spot): (usize, Result<&Spot, _>)| {
            let number = match spot.ok().filter(|_| pass.of_place(row) > 0.0)?.footing {
                Footing::InExit(exit) => exit,
                Footing::Joins { .. } => pass.exit_of(row)?,
            };
            Some(self.scenario.exits[number as usize].name())
        };
        Ok(self.places.spots().enumerate().map(exit).collect())
    }

    fn scenery(&self, hazard: Option<&[f32]>) -> Result<Scenery<'_>, Error> {
        self.survey(hazard)
    }

    fn grid(&self) -> Option<&Grid> {
        self.scenario.streets.hazard.as_ref().map(|hazard| &hazard.grid)
    }

    fn monitor(&self) -> &Monitor {
        &self.scenario.monitor
    }

    fn as_roads(&self) -> Option<&RoadSite> {
        Some(self)
    }
}

/// On the hazard's grid, or with none, in metres.
fn position(streets: &super::pieces::Streets, point: Point) -> Point {
    let surface = &streets.map.surface;
    let plain = || [0, 1].map(|axis| point[axis] * surface.scale(streets.map.points[0])[axis]);
    streets.hazard.as_ref().map_or_else(plain, |hazard| surface.position(point, &hazard.grid))
}

impl fmt::Debug for RoadSite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("RoadSite").field(&self.scenario).field(&self.places).finish()
    }
}
