//! The streets at some speed and under some hazard: from pieces to passages.

use std::borrow::Cow;

use super::hazard::Sample;
use super::limit::{Kept, Limit, Location};
use super::links::{DirectedLink, Direction};
use super::streets::{Piece, Streets};
use crate::passage::Passage;

/// Many lists of pieces, cut once for many searches.
pub(super) struct Cuts {
    pieces: Vec<Piece>,
    /// Where each list starts, and where the last one ends.
    starts: Vec<usize>,
}

impl Cuts {
    pub fn new(lists: impl Iterator<Item = Vec<Piece>>) -> Self {
        let mut cuts = Self { pieces: Vec::new(), starts: vec![0] };
        for list in lists {
            cuts.pieces.extend(list);
            cuts.starts.push(cuts.pieces.len());
        }
        cuts
    }

    pub fn get(&self, number: usize) -> &[Piece] {
        &self.pieces[self.starts[number]..self.starts[number + 1]]
    }
}

/// What may differ from one search to the next.
#[derive(Clone, Copy)]
pub(super) struct Conditions<'a> {
    pub streets: &'a Streets,
    /// The pieces of every link, if they are kept. One search alone does without their memory.
    pub cuts: Option<&'a Cuts>,
    /// Each time is multiplied by this.
    pub pace: f64,
    /// The hazard's arrival in each of its cells.
    pub times: &'a [f32],
    /// When its data ends, as [`Overview::horizon`](crate::Overview::horizon).
    pub horizon: f64,
    /// Links that it spares, beside the scenario's, in order.
    pub protected: &'a [usize],
}

impl<'a> Conditions<'a> {
    /// As the scenario stands.
    pub fn of(streets: &'a Streets) -> Self {
        let horizon = streets.hazard.as_ref().map_or(f64::INFINITY, |hazard| hazard.horizon);
        Self { streets, cuts: None, pace: 1.0, times: streets.times(), horizon, protected: &[] }
    }

    pub fn pieces(&self, link: usize) -> Cow<'a, [Piece]> {
        self.cuts.map_or_else(|| self.streets.cut(link).into(), |cuts| cuts.get(link).into())
    }

    pub fn is_protected(&self, link: usize) -> bool {
        self.streets.link(link).is_protected || self.protected.binary_search(&link).is_ok()
    }

    /// When a link is lost over some ground.
    #[inline]
    pub fn arrival_on(&self, link: usize) -> impl Fn(Sample) -> f64 + use<'a> {
        let (times, closes) = (self.times, self.streets.link(link).closes);
        let is_protected = self.is_protected(link);
        move |ground| if is_protected { closes } else { ground.closed_at(closes).arrival(times) }
    }

    /// Over these pieces of a link, from end to end.
    #[inline]
    pub fn whole<Point: Kept>(&self, directed: DirectedLink, pieces: &[Piece]) -> Passage<Point> {
        let DirectedLink { link, direction } = directed;
        let arrival = self.arrival_on(link);
        let passages = pieces.iter().map(|piece| {
            Passage::past(piece, self.pace * piece.times[direction], arrival(piece.sample))
        });
        let whole: Passage<_> = match direction {
            Direction::Along => passages.collect(),
            Direction::Against => passages.rev().collect(),
        };
        whole.located(|piece| {
            Point::of(Limit {
                at: Location::Road { link, station: piece.span[0].midpoint(piece.span[1]) },
                arrival: arrival(piece.sample),
            })
        })
    }

    /// Along a whole link, and against it.
    #[inline]
    pub fn both_ways(&self, link: usize) -> [Passage<()>; 2] {
        let arrival = self.arrival_on(link);
        self.pieces(link).iter().fold([Passage::EMPTY; 2], |[along, against], piece| {
            let lost = arrival(piece.sample);
            let [forth, back] = piece.times.map(|time| Passage::past((), self.pace * time, lost));
            [along.then(forth), back.then(against)]
        })
    }

    /// From a station of a link to one of its ends.
    #[inline]
    pub fn rest<Point: Kept>(
        &self,
        directed: DirectedLink,
        pieces: &[Piece],
        station: f64,
    ) -> Passage<Point> {
        let DirectedLink { link, direction } = directed;
        let ahead = match direction {
            Direction::Along => {
                pieces[pieces.partition_point(|piece| piece.span[1] <= station)..].split_first()
            }
            Direction::Against => {
                pieces[..pieces.partition_point(|piece| piece.span[0] < station)].split_last()
            }
        };
        let Some((first, others)) = ahead else { return Passage::EMPTY };
        let ([from, to], end) = (first.span, first.span[direction.opposite()]);
        let start = station.clamp(from, to);
        let share =
            if from < start && start < to { (end - start).abs() / (to - from) } else { 1.0 };
        let (time, at) = (
            self.pace * first.times[direction] * share,
            Location::Road { link, station: start.midpoint(end) },
        );
        Passage::piece(time, self.arrival_on(link)(first.sample), at)
            .then(self.whole(directed, others))
    }

    /// To stand at a station of a link, and go no further.
    pub fn standing<Point: Kept>(
        &self,
        link: usize,
        pieces: &[Piece],
        station: f64,
    ) -> Passage<Point> {
        let (arrival, at) = (self.arrival_on(link), Location::Road { link, station });
        let here = pieces.iter().filter(|piece| (piece.span[0]..=piece.span[1]).contains(&station));
        here.map(|piece| Passage::piece(0.0, arrival(piece.sample), at)).collect()
    }

    /// From a place on some ground, by the pieces of its walk, to its road.
    #[inline]
    pub fn approach<Point: Kept>(&self, ground: Sample, walk: &[Piece]) -> Passage<Point> {
        let step = |piece: &Piece| {
            let share = piece.span[0].midpoint(piece.span[1]);
            let at = if share > 0.0 { Location::Walk { share } } else { Location::Place };
            Passage::piece(self.pace * piece.times[0], piece.sample.arrival(self.times), at)
        };
        let at_home = Passage::piece(0.0, ground.arrival(self.times), Location::Place);
        walk.iter().map(step).fold(at_home, Passage::then)
    }
}
