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

use std::borrow::Cow;

use outpace::Status;

use super::deadlines::RoadDeadlines;
use super::links::{DirectedLink, Direction};
use super::passage::{Location, NEVER, Passage};
use super::streets::Piece;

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
                arrival,
                home_arrival: if has_exposed_homes {
                    piece.sample.arrival(conditions.times)
                } else {
                    NEVER
                },
            }
        };
        let mut slopes: Vec<_> = pieces.iter().map(level).collect();

        let is_allowed = scenario.choices(link).is_allowed;
        for direction in
            Direction::BOTH.into_iter().filter(|&way| is_allowed[way] && exit.is_none())
        {
            let mut onward = deadlines.at_node(streets.links.end(DirectedLink { link, direction }));
            for step in 0..pieces.len() {
                let index = [pieces.len() - 1 - step, step][direction];
                let with = |time| Passage::piece(time, slopes[index].arrival, Location::Place);
                let [entering, leaving] = [conditions.pace * pieces[index].times[direction], 0.0]
                    .map(|time| with(time).allows(onward));
                slopes[index].ends[direction] =
                    [[entering, leaving], [leaving, entering]][direction];
                onward = entering;
            }
        }
        Self { pieces, slopes }
    }

    /// The earliest deadline between two stations, and a station that has it.
    pub fn earliest(&self, [from, to]: [f64; 2]) -> (f64, f64) {
        let first = self.slopes.partition_point(|slopes| slopes.span[1] <= from);
        let within = self.slopes[first..].iter().take_while(|slopes| slopes.span[0] < to);
        let lows = within
            .filter(|slopes| slopes.span[0] < slopes.span[1])
            .map(|slopes| slopes.earliest([slopes.span[0].max(from), slopes.span[1].min(to)]));
        lows.fold(
            (NEVER, from.midpoint(to)),
            |least, low| if low.0 < least.0 { low } else { least },
        )
    }

    /// The pieces in their order, cut where their status changes.
    pub fn portions(&self) -> impl Iterator<Item = Portion<'_>> {
        self.slopes.iter().flat_map(|slopes| {
            let [from, to] = slopes.span;
            let [one, other] = slopes.ends.map(|ends| slopes.zero_of(ends).unwrap_or(from));
            let cuts = [from, one.min(other), one.max(other), to];
            let spans = (0..3).map(move |number| [cuts[number], cuts[number + 1]]);
            spans.filter(|span| span[0] < span[1]).map(move |span| {
                let status = Status::of(slopes.at(span[0].midpoint(span[1])));
                Portion { slopes, span, status }
            })
        })
    }
}

impl Slopes {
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
