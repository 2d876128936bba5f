//! Every cell's deadline, in one pass backward from the exits.
//!
//! Each cell keeps the latest start that any move *allows*, and its deadline is the earlier of that
//! and its arrival. Cells settle latest deadline first. Those with no deadline all tie, so they go
//! first, in order of their walk.

use super::course::Parts;
use super::engine::{Moves, Pass, Step};
use super::label::{ENDLESS, OUT, SIDE_SHIFT, way_in, with_way};
use super::queue::Entry;
use super::share::Share;
use super::strips::SEAM;
use super::{Course, Deadline};
use crate::Error;
use crate::prefetch::prefetch;
use crate::threads::{PART, in_parallel};

/// In an entry: the hazard closes this cell before the start that is allowed, and it has waited until then.
const HELD: u8 = 0x80;

impl Course {
    /// For every cell, the time before which a runner must leave it, and the last safe route from
    /// it. Takes 12 bytes a cell, and fails only for lack of memory or if interrupted.
    pub fn deadline(&self) -> Result<Deadline, Error> {
        let Parts { terrain, arrival, exits, .. } = &*self.0;
        let strips = terrain.strips;
        let mut labels = strips.labels()?;
        let mut walks = strips.zeroed()?;
        let arrival = &arrival.times[..];
        let threads = terrain.threads();
        let endless = Endless(Timed { arrival });
        let mut share = Share::whole(&mut labels, &mut walks, terrain.new_queue(1.0));
        for index in exits.iter() {
            share.set_label(index, with_way(0.0, OUT));
            // The inside of a zone of exits has nothing to offer, and could fill memory.
            if strips.around(index).iter().any(|&next| !exits.has(next)) {
                endless.push(&mut share, Entry::new(0.0, index, OUT));
            }
        }
        terrain.run(&endless, &mut share, threads, "finding what has no deadline")?;

        let parts = share.labels.chunks_mut(PART).zip(share.extras.chunks_mut(PART));
        in_parallel(threads, parts, |(labels, walks)| {
            for (label, walk) in labels.iter_mut().zip(walks).filter(|(label, _)| **label < SEAM) {
                (*label, *walk) = (with_way(ENDLESS, way_in(*label)), *label as f32);
            }
        });
        share.queue = terrain.new_queue(1.0);
        for (key, entry) in std::mem::take(&mut share.later) {
            share.queue.push(key, entry);
        }
        terrain.run(&endless.0, &mut share, threads, "finding the deadlines")?;
        Ok(Deadline { course: self.clone(), labels: labels.into(), walks: walks.into() })
    }
}

/// The search among cells with a deadline. A label is minus the start that is allowed, and beside it is the walk.
///
/// An entry holds the walk too, as that one is too coarse to add to. It is current while its way is.
struct Timed<'a> {
    arrival: &'a [f32],
}

/// The search before it, in which a label is the walk of a route that never closes.
struct Endless<'a>(Timed<'a>);

impl Timed<'_> {
    /// Which side of a move closes first, and when, if either does.
    #[inline(always)]
    fn side(&self, sides: Option<[usize; 2]>) -> Option<(u8, f64)> {
        // As the runner passes them, from the other end.
        let [second, first] = sides?;
        let times = [first, second].map(|side| self.arrival[side]);
        let side = usize::from(times[1] < times[0]);
        times[side].is_finite().then_some((side as u8, times[side].into()))
    }
}

impl Pass for Timed<'_> {
    const MOVES: Moves = Moves::RunnerBackward;
    type Extra = f32;

    #[inline(always)]
    fn fetch(&self, share: &Share<'_, f32>, index: usize) {
        prefetch(self.arrival, index);
        prefetch(share.extras, index - share.first);
    }

    #[inline(always)]
    fn settle(&self, share: &mut Share<'_, f32>, entry: &Entry) -> (bool, f64) {
        let (index, way) = (entry.index(), entry.way());
        let is_current = way_in(share.label(index)) == way & !HELD;
        let label = with_way(share.label(index), 0);
        let closing = -f64::from(self.arrival[index]);
        if is_current & (way & HELD == 0) & (closing > label) {
            share.queue.push(closing, Entry::new(entry.time, index, way | HELD));
            return (false, label);
        }
        (is_current, if closing > label { closing } else { label })
    }

    #[inline(always)]
    fn offer(&self, share: &mut Share<'_, f32>, entry: &Entry, label: f64, step: Step) {
        let Step { way, next: before, time, sides } = step;
        let (mut offer, mut way_on) = (label + time, (way as u8 ^ 1) + 1);
        let walk = entry.time + time;
        if let Some((side, closing)) =
            self.side(sides).filter(|(_, closing)| time / 2.0 - closing >= offer)
        {
            (offer, way_on) = (time / 2.0 - closing, way_on | (side + 1) << SIDE_SHIFT);
        }
        let known_way = way_in(share.label(before));
        let [offer, known] = [offer, share.label(before)].map(|label| with_way(label, 0));
        let mut wins_tie = || {
            let (walk, known_walk) = (walk as f32, *share.extra(before));
            walk < known_walk
                || (walk == known_walk && way_on < known_way && is_progress(label, offer))
        };
        // What has no deadline is already settled, to the last bit of its walk.
        if offer > ENDLESS / 2.0 && (offer < known || (offer == known && wins_tie())) {
            share.set_label(before, with_way(offer, way_on));
            *share.extra(before) = walk as f32;
            share.queue.push(offer, Entry::new(walk, before, way_on));
        }
    }
}

/// Whether a move is long enough to show in a label. If it is not, to turn a cell toward it could make a loop.
#[inline(always)]
fn is_progress(label: f64, offer: f64) -> bool {
    with_way(offer, 0) > with_way(label, 0)
}

impl Endless<'_> {
    /// A cell that the hazard reaches has a deadline after all: its arrival.
    #[inline(always)]
    fn push(&self, share: &mut Share<'_, f32>, entry: Entry) {
        match self.0.arrival[entry.index()] {
            f32::INFINITY => share.queue.push(entry.time, entry),
            closing => share.later.push((
                -f64::from(closing),
                Entry::new(entry.time, entry.index(), entry.way() | HELD),
            )),
        }
    }
}

impl Pass for Endless<'_> {
    const MOVES: Moves = Moves::RunnerBackward;
    type Extra = f32;

    #[inline(always)]
    fn fetch(&self, _: &Share<'_, f32>, index: usize) {
        prefetch(self.0.arrival, index);
    }

    #[inline(always)]
    fn settle(&self, share: &mut Share<'_, f32>, entry: &Entry) -> (bool, f64) {
        (way_in(share.label(entry.index())) == entry.way(), entry.time)
    }

    #[inline(always)]
    fn offer(&self, share: &mut Share<'_, f32>, entry: &Entry, walk: f64, step: Step) {
        let Step { way, next: before, time, sides } = step;
        let way_on = (way as u8 ^ 1) + 1;
        let (offer, known) = (with_way(walk + time, way_on), share.label(before));
        if self.0.side(sides).is_some() {
            // This move closes, so it is offered again at the very start of the next search.
            share.later.push((2.0 * ENDLESS, *entry));
        } else if offer < known
            && (with_way(offer, 0) < with_way(known, 0) || is_progress(walk, offer))
        {
            share.set_label(before, offer);
            self.push(share, Entry::new(walk + time, before, way_on));
        }
    }
}
