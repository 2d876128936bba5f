//! The deadline all along one link.
//!
//! Within a piece, the deadline of one who goes on in one direction rises evenly that way. A runner
//! takes the better direction, so the earliest deadline is at an end of the piece, or where the two
//! directions' cross:
//!
//! ```text
//! against ＼    ／ along
//!           ＼／
//!   |-------piece-------|
//! ```
//!
//! Where the hazard never closes the way, the same holds for the floors under the deadlines.

use std::borrow::Cow;

use outpace::Status;

use super::deadlines::RoadDeadlines;
use super::links::{DirectedLink, Direction};
use super::streets::Piece;
use crate::KnownDeadline;
use crate::passage::{NEVER, Passage};

pub(super) struct Profile<'a> {
    pub pieces: Cow<'a, [Piece]>,
    slopes: Vec<Slopes>,
}

/// The deadlines on one piece.
#[derive(Clone, Copy)]
pub(super) struct Slopes {
    span: [f64; 2],
    /// For each direction, at the piece's two ends.
    ends: [[f64; 2]; 2],
    /// Whether those are floors.
    is_floor: bool,
    /// When the piece is lost.
    pub arrival: f64,
    /// When a place on it is, if that is sooner: to protect a road does not protect its homes.
    pub home_arrival: f64,
}

/// A part of a piece that has one status.
#[derive(Clone, Copy)]
pub(super) struct Portion<'a> {
    pub slopes: &'a Slopes,
    pub span: [f64; 2],
    pub status: Status,
}

impl<'a> Profile<'a> {
    pub fn new(deadlines: &RoadDeadlines<'a>, link: usize) -> Self {
        let RoadDeadlines { scenario, conditions, .. } = deadlines;
        let (streets, pieces) = (&scenario.streets, conditions.pieces(link));
        let exit = streets.link(link).exit.map(|exit| &scenario.exits[exit as usize]);
        let has_exposed_homes = conditions.is_protected(link)
            && streets.map.can_be_joined(streets.link(link).road as usize)
            && !exit.is_some_and(|exit| exit.is_shelter);
        let arrival_on = conditions.arrival_on(link);
        let level = |piece: &Piece| {
            let arrival = arrival_on(piece.sample);
            Slopes {
                span: piece.span,
                ends: [[if exit.is_some() { arrival } else { f64::NEG_INFINITY }; 2]; 2],
                is_floor: false,
                arrival,
                home_arrival: if has_exposed_homes {
                    piece.sample.arrival(conditions.times)
                } else {
                    NEVER
                },
            }
        };
        let mut slopes: Vec<_> = pieces.iter().map(level).collect();

        let (is_allowed, mut floors) = (scenario.choices(link), Vec::new());
        if conditions.horizon < NEVER && !exit.is_some_and(|exit| exit.is_shelter) {
            floors.resize(pieces.len(), [[conditions.horizon; 2]; 2]);
        }
        for direction in
            Direction::BOTH.into_iter().filter(|&way| is_allowed[way] && exit.is_none())
        {
            let end = scenario.graph.end(streets, DirectedLink { link, direction });
            let mut onward = deadlines.at_node(end);
            let mut floor = conditions.horizon - deadlines.nodes.travel(end).unwrap_or(0.0);
            for step in 0..pieces.len() {
                let index = [pieces.len() - 1 - step, step][direction];
                let time = conditions.pace * pieces[index].times[direction];
                let in_order = |[entering, leaving]: [f64; 2]| {
                    [[entering, leaving], [leaving, entering]][direction]
                };
                let allowed = [time, 0.0]
                    .map(|time| Passage::past((), time, slopes[index].arrival).allows(onward));
                slopes[index].ends[direction] = in_order(allowed);
                if let Some(floors) = floors.get_mut(index) {
                    floors[direction] = in_order([floor - time, floor]);
                }
                (onward, floor) = (allowed[0], floor - time);
            }
        }
        slopes.iter_mut().zip(floors).for_each(|(slopes, floors)| slopes.bound(floors));
        Self { pieces, slopes }
    }

    /// The earliest deadline between two stations, and a station that has it.
    pub fn earliest(&self, [from, to]: [f64; 2]) -> (KnownDeadline, f64) {
        let first = self.slopes.partition_point(|slopes| slopes.span[1] <= from);
        let within = self.slopes[first..].iter().take_while(|slopes| slopes.span[0] < to);
        let mut least = (KnownDeadline::exact(NEVER), from.midpoint(to));
        for slopes in within.filter(|slopes| slopes.span[0] < slopes.span[1]) {
            let (seconds, station) =
                slopes.earliest([slopes.span[0].max(from), slopes.span[1].min(to)]);
            let low = KnownDeadline { seconds, is_floor: slopes.is_floor };
            least = (least.0.min(low), if seconds < least.0.seconds { station } else { least.1 });
        }
        least
    }

    /// The pieces in their order, cut where their status changes.
    pub fn portions(&self) -> impl Iterator<Item = Portion<'_>> {
        self.slopes.iter().flat_map(|slopes| {
            let [from, to] = slopes.span;
            let [one, other] = slopes.ends.map(|ends| slopes.zero_of(ends).unwrap_or(from));
            let cuts = [from, one.min(other), one.max(other), to];
            let spans = (0..3).map(move |number| [cuts[number], cuts[number + 1]]);
            spans.filter(|span| span[0] < span[1]).map(move |span| {
                let seconds = slopes.at(span[0].midpoint(span[1]));
                Portion {
                    slopes,
                    span,
                    status: KnownDeadline { seconds, is_floor: slopes.is_floor }.status(),
                }
            })
        })
    }
}

impl Slopes {
    /// If some way from it never closes, the floors of such ways take the deadlines' place.
    fn bound(&mut self, floors: [[f64; 2]; 2]) {
        let never_closes = self.ends.map(|ends| ends[0] == NEVER);
        self.is_floor = never_closes.contains(&true) && self.home_arrival == NEVER;
        if self.is_floor {
            self.ends = [0, 1]
                .map(|way| if never_closes[way] { floors[way] } else { [f64::NEG_INFINITY; 2] });
        }
    }

    pub fn at(&self, station: f64) -> f64 {
        let share = (station - self.span[0]) / (self.span[1] - self.span[0]);
        let [along, against] =
            self.ends.map(|[from, to]| if from == to { from } else { from + share * (to - from) });
        along.max(against).min(self.home_arrival)
    }

    /// The station within the piece at which a value that changes evenly between these ends is 0.
    fn zero_of(&self, [first, last]: [f64; 2]) -> Option<f64> {
        let share = Some(first / (first - last)).filter(|share| (0.0..1.0).contains(share))?;
        Some(self.span[0] + share * (self.span[1] - self.span[0]))
    }

    fn earliest(&self, [from, to]: [f64; 2]) -> (f64, f64) {
        let [along, against] = self.ends;
        let crossing = self.zero_of([along[0] - against[0], along[1] - against[1]]);
        let lows = [from, crossing.unwrap_or(from).clamp(from, to), to];
        let [first, middle, last] = lows.map(|station| (self.at(station), station));
        [middle, last]
            .into_iter()
            .fold(first, |least, low| if low.0 < least.0 { low } else { least })
    }

    pub fn end(&self) -> f64 {
        self.span[1]
    }
}
