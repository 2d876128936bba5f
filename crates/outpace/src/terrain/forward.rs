//! The runner's search, forward through cells that are still safe.

use std::fmt;

use super::Course;
use super::clock::Clock;
use super::course::Parts;
use super::dash::Dash;
use super::engine::{Moves, Pass, Step};
use super::queue::{Entry, Keyed};
use super::share::Share;
use super::strips::{Strips, WAYS};
use crate::memory::Buffer;
use crate::prefetch::prefetch;
use crate::route::Move;
use crate::{Cell, Error, Escape, Route};

/// Where a runner can get to on a [`Course`], and when. See [`Course::reach`].
#[derive(Clone)]
pub struct Reach {
    strips: Strips,
    depart: f64,
    /// By index, 1 + the way that led there, or `START`, or 0; and if so, the time since leaving.
    ways: Buffer<u8>,
    elapsed: Buffer<f64>,
    exit: Option<usize>,
}

pub(super) const START: u8 = 9;
/// The share of the time left that an aimed search counts. With the whole of it, a move toward the
/// exit could cost nothing, and a bucket would need an order.
const PULL: f64 = 0.875;
/// Its buckets are narrow, so it is slower for each cell, and must need no more than this share of them.
const WORTH_AIMING: f64 = 0.65;

impl Reach {
    /// The earliest time at which the runner can be on `cell`, or infinity. `None` off the grid.
    pub fn at(&self, cell: Cell) -> Option<f64> {
        Some(self.depart + self.elapsed[self.strips.checked_index(cell).ok()?])
    }

    /// The earliest way out, if there is one.
    pub fn escape(&self) -> Option<Escape> {
        Some(trace_back(self.strips, self.exit?, self.depart, |index| {
            (self.elapsed[index], self.ways[index])
        }))
    }
}

/// `seen` gives a cell's time since leaving, and 1 + the way that led there, or `START`.
fn trace_back(
    strips: Strips,
    exit: usize,
    depart: f64,
    seen: impl Fn(usize) -> (f64, u8),
) -> Escape {
    let mut index = exit;
    let mut moves = Vec::new();
    let mut elapsed = vec![seen(exit).0];
    while seen(index).1 != START {
        let way = usize::from(seen(index).1 - 1);
        index = strips.around(index)[way ^ 1];
        moves.push(Move::new(WAYS[way]));
        elapsed.push(seen(index).0);
    }
    moves.reverse();
    elapsed.reverse();
    Escape {
        time: depart + seen(exit).0,
        route: Route::timed(strips.cell(index), strips.cell(exit), moves, elapsed),
    }
}

impl fmt::Debug for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Reach({}×{})", self.strips.rows, self.strips.cols)
    }
}

impl Course {
    /// The earliest way out for a runner who leaves `start` at `depart` seconds, or `None` if there
    /// is none. Fails if `start` is blocked or off the grid, or `depart` is negative or not finite.
    pub fn escape(&self, start: Cell, depart: f64) -> Result<Option<Escape>, Error> {
        let strips = self.terrain().strips;
        self.escape_after(start, depart, 4 * (strips.rows + strips.cols))
    }

    /// `budget` is that of the dash.
    pub(super) fn escape_after(
        &self,
        start: Cell,
        depart: f64,
        budget: usize,
    ) -> Result<Option<Escape>, Error> {
        let dash = self.dash(self.departure(start, depart)?, depart, budget);
        if dash.exit.is_some() || dash.front.is_empty() {
            let strips = self.terrain().strips;
            return Ok(dash
                .exit
                .map(|exit| trace_back(strips, exit, depart, |index| dash.seen[&index])));
        }
        let reach = match self.0.aim.share_of_work(self.terrain(), start, PULL) {
            ..WORTH_AIMING => self.go_on::<true>(dash, depart),
            _ => self.go_on::<false>(dash, depart),
        };
        Ok(reach?.escape())
    }

    /// Where that runner can get to. Without an escape, that is every cell within reach. With one,
    /// only the times before it are final. Fails as [`escape`](Self::escape) does.
    pub fn reach(&self, start: Cell, depart: f64) -> Result<Reach, Error> {
        self.go_on::<false>(self.dash(self.departure(start, depart)?, depart, 0), depart)
    }

    /// The start's index.
    fn departure(&self, start: Cell, depart: f64) -> Result<usize, Error> {
        let start = self.terrain().standing(start)?;
        if !(0.0..f64::INFINITY).contains(&depart) {
            return Err(Error::Setting {
                what: "depart",
                value: depart,
                wanted: "a number, 0 or more",
            });
        }
        Ok(start)
    }

    /// Searches in buckets, from where a dash stopped.
    fn go_on<const AIMS: bool>(&self, dash: Dash, depart: f64) -> Result<Reach, Error> {
        let Parts { terrain, arrival, .. } = &*self.0;
        let strips = terrain.strips;
        let mut ways = strips.zeroed()?;
        let mut elapsed = strips.labels()?;
        for (index, seen) in dash.seen {
            (elapsed[index], ways[index]) = seen;
        }
        let forward =
            Forward::<AIMS> { parts: &self.0, clock: Clock { depart, arrival: &arrival.times } };
        let queue = terrain.new_queue(if AIMS { 1.0 - PULL } else { 1.0 });
        let mut share = Share::whole(&mut elapsed, &mut ways, queue);
        for Keyed(_, entry) in dash.front {
            forward.push(&mut share, entry);
        }
        // Of equal routes it keeps the first, so a second thread would change the route.
        terrain.run(&forward, &mut share, 1, "finding the escape")?;
        let exit = share.exit.map(|entry| entry.index());
        Ok(Reach { strips, depart, ways, elapsed, exit })
    }

    /// The pinch point of a route on this course: the first cell, on it or beside a `strict`
    /// diagonal of it, with the least arrival minus time to get there. `None` if it never closes.
    pub fn pinch(&self, route: &Route) -> Option<Cell> {
        self.closing(route).map(|(pinch, _)| pinch)
    }

    /// A route's [pinch point](Self::pinch), and the time before which that route must be begun.
    pub fn closing(&self, route: &Route) -> Option<(Cell, f64)> {
        let strips = self.0.terrain.strips;
        let mut before = None::<(usize, f64)>;
        let mut tightest = (f64::INFINITY, None);
        let mut pass = |index: usize, elapsed: f64| {
            let spare = f64::from(self.0.arrival.times[index]) - elapsed;
            // Ties are common, and rounding must not break them.
            if spare + 1e-9 * elapsed < tightest.0 {
                tightest = (spare, Some(strips.cell(index)));
            }
        };
        for (cell, elapsed) in route.cells().zip(route.elapsed()) {
            let index = strips.checked_index(cell).ok()?;
            if let Some((from, then)) = before.replace((index, elapsed)) {
                let way = strips.around(from).iter().position(|&next| next == index)?;
                self.sides(from, way)
                    .into_iter()
                    .flatten()
                    .for_each(|side| pass(side, (then + elapsed) / 2.0));
            }
            pass(index, elapsed);
        }
        Some((tightest.1?, tightest.0))
    }

    /// The two cells that must be safe at the middle of a move, if it has any.
    pub(super) fn sides(&self, index: usize, way: usize) -> Option<[usize; 2]> {
        let terrain = &self.0.terrain;
        Some(terrain.diagonals.sides(way)?.map(|side| terrain.strips.around(index)[side]))
    }
}

/// A label is the time since leaving, and beside it is the way that led there.
struct Forward<'a, const AIMS: bool> {
    parts: &'a Parts,
    clock: Clock<'a>,
}

impl<const AIMS: bool> Forward<'_, AIMS> {
    #[inline(always)]
    fn push(&self, share: &mut Share<'_, u8>, entry: Entry) {
        let Parts { terrain, aim, .. } = self.parts;
        let left =
            if AIMS { PULL * aim.time_left(terrain.strips.cell(entry.index())) } else { 0.0 };
        share.queue.push(entry.time + left, entry);
    }
}

impl<const AIMS: bool> Pass for Forward<'_, AIMS> {
    const MOVES: Moves = Moves::RunnerForward;
    type Extra = u8;

    #[inline(always)]
    fn fetch(&self, _: &Share<'_, u8>, index: usize) {
        prefetch(self.clock.arrival, index);
    }

    #[inline(always)]
    fn settle(&self, share: &mut Share<'_, u8>, entry: &Entry) -> (bool, f64) {
        if self.parts.exits.has(entry.index()) {
            share.exit = share.exit.filter(|best| best.time <= entry.time).or(Some(*entry));
        }
        (share.label(entry.index()) == entry.time, entry.time)
    }

    #[inline(always)]
    fn offer(&self, share: &mut Share<'_, u8>, _: &Entry, now: f64, step: Step) {
        let Step { way, next, time, .. } = step;
        if now + time < share.label(next) && self.clock.allows(now, &step) {
            share.set_label(next, now + time);
            *share.extra(next) = way as u8 + 1;
            self.push(share, Entry::new(now + time, next, 0));
        }
    }
}
