//! Every cell's deadline, in one pass backward from the exits.
//!
//! Each cell keeps the latest start that any move *allows*, and its deadline is the earlier of that
//! and its arrival. Cells settle latest deadline first. Those with no deadline all tie, so they go
//! first and in order of their walk.

use super::course::Parts;
use super::ground::{around, flat_times, slope_factor, ways_where};
use super::queue::{Entry, Queue};
use super::{Course, Deadline};
use crate::Error;

/// A cell's way on is 0 for none, 1 + a way, or this at an exit.
pub(super) const OUT: u8 = 9;
/// Above the way: 0, or 1 + which side of a diagonal sets the start that it allows.
pub(super) const SIDE_SHIFT: u32 = 4;

impl Course {
    /// For every cell, the time before which a runner must leave it, and the last safe route from
    /// it. Takes 13 bytes a cell, and fails only for lack of memory or if interrupted.
    pub fn deadline(&self) -> Result<Deadline, Error> {
        let Parts { terrain, arrival, exits, .. } = &*self.0;
        let frame = terrain.frame;
        let mut found = Deadline {
            course: self.clone(),
            allowed: frame.filled(f64::NEG_INFINITY)?,
            walks: frame.filled(0.0)?,
            ways: frame.filled(0)?,
        };
        let (allowed, walks, ways) =
            (&mut found.allowed[..], &mut found.walks[..], &mut found.ways[..]);
        let (arrival, costs) = (&arrival.times[..], &terrain.costs[..]);

        // An entry holds the walk, as `walks` is too coarse to add to. It is current while its way is.
        let mut queues = [(); 2].map(|()| Queue::new(terrain.quickest_move()));
        let push = |queues: &mut [Queue; 2], deadline: f64, entry: Entry| match deadline {
            f64::INFINITY => queues[0].push(entry.time, entry),
            _ => queues[1].push(-deadline, entry),
        };
        for index in exits.iter() {
            (allowed[index], ways[index]) = (f64::INFINITY, OUT);
        }
        // The inside of a zone of exits has nothing to offer, and could fill memory.
        for index in
            exits.iter().filter(|&index| (0..8).any(|way| !exits.has(frame.beside(index, way))))
        {
            push(
                &mut queues,
                arrival[index].into(),
                Entry { time: 0.0, index: index as u32, way: OUT },
            );
        }

        let (mut batch, mut tally) =
            (Vec::new(), terrain.monitor.tally("finding the deadlines", terrain.passable));
        let steps: [usize; 8] = std::array::from_fn(|way| frame.beside(0, way));
        for phase in 0..2 {
            while queues[phase].take(&mut batch) {
                for entry in &batch {
                    let index = entry.index as usize;
                    if ways[index] != entry.way {
                        continue;
                    }
                    tally.count()?;
                    let (known, own) = around(allowed, frame.stride(), index);
                    let deadline = earlier(own, arrival[index].into());
                    let lengths = terrain.spacing.lengths(frame, index);
                    let mut moves =
                        flat_times(costs, frame.stride(), index, lengths, terrain.diagonals);
                    if let Some(elevation) = &terrain.elevation {
                        let (heights, here) = around(elevation, frame.stride(), index);
                        for way in ways_where(|way| deadline >= known[way]) {
                            moves[way] *= slope_factor(
                                (f64::from(here) - f64::from(heights[way])) / lengths[way],
                            );
                        }
                    }
                    // With no deadline, nearly every offer ties, so the walk is tested here too.
                    let others = if phase == 0 {
                        around(walks, frame.stride(), index).0
                    } else {
                        [f32::INFINITY; 8]
                    };
                    let may_gain = |way: usize| {
                        let (offer, is_shorter) = (
                            deadline - moves[way],
                            ((entry.time + moves[way]) as f32) < others[way],
                        );
                        (offer > known[way]) | ((offer == known[way]) & is_shorter)
                    };
                    for way in ways_where(may_gain) {
                        let (before, walk) =
                            (index.wrapping_add(steps[way]), entry.time + moves[way]);
                        let (mut offer, mut way_on) = (deadline - moves[way], (way as u8 ^ 1) + 1);
                        if let Some(sides) = self.sides(before, way ^ 1) {
                            let side = usize::from(arrival[sides[1]] < arrival[sides[0]]);
                            let limit = f64::from(arrival[sides[side]]) - moves[way] / 2.0;
                            if limit <= offer && limit.is_finite() {
                                (offer, way_on) = (limit, way_on | (side as u8 + 1) << SIDE_SHIFT);
                            }
                        }
                        if offer > known[way]
                            || (offer == known[way] && (walk as f32) < walks[before])
                        {
                            (allowed[before], walks[before], ways[before]) =
                                (offer, walk as f32, way_on);
                            let entry = Entry { time: walk, index: before as u32, way: way_on };
                            push(&mut queues, earlier(offer, arrival[before].into()), entry);
                        }
                    }
                }
            }
        }
        Ok(found)
    }
}

/// `f64::min`, without its care for NaN.
#[inline(always)]
fn earlier(one: f64, other: f64) -> f64 {
    if other < one { other } else { one }
}
