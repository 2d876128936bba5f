//! The first part of an escape: A*, one cell at a time, and with no memory for the cells that it never sees.
//!
//! That is the quickest way to a near exit, and across open ground, where countless routes tie and only
//! one need be followed. If the way is harder, the search in buckets goes on from where this one stops.

use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::Course;
use super::clock::Clock;
use super::forward::START;
use super::queue::{Entry, Keyed};

/// This share of the straight line to the exit breaks ties, and outweighs their rounding. A route may then be slower
/// than the best by the same share.
const TIE_BREAK: f64 = 1e-10;

pub(super) struct Dash {
    /// By index: the time since leaving, and 1 + the way that led there, or `START`.
    pub seen: FxHashMap<usize, (f64, u8)>,
    /// The cells whose moves have not been tried. Some entries are stale.
    pub front: BinaryHeap<Keyed>,
    pub exit: Option<usize>,
}

impl Course {
    /// Stops at the earliest exit, or when the cells in reach or the `budget` of cells run out.
    pub(super) fn dash(&self, start: usize, depart: f64, budget: usize) -> Dash {
        let (terrain, parts) = (self.terrain(), &*self.0);
        let mut dash = Dash { seen: FxHashMap::default(), front: BinaryHeap::new(), exit: None };
        let clock = Clock { depart, arrival: &parts.arrival.times };
        let enter = |dash: &mut Dash, index: usize, elapsed: f64, way: u8| {
            dash.seen.insert(index, (elapsed, way));
            let cell = terrain.strips.cell(index);
            let key =
                elapsed + parts.aim.time_left(cell) + TIE_BREAK * parts.aim.as_the_crow_flies(cell);
            dash.front.push(Keyed(key, Entry::new(elapsed, index, 0)));
        };
        if clock.is_open(start, 0.0) {
            enter(&mut dash, start, 0.0, START);
        }
        for _ in 0..budget {
            let Some(Keyed(_, entry)) = dash.front.pop() else { break };
            let (index, now) = (entry.index(), entry.time);
            if dash.seen[&index].0 != now {
                continue;
            }
            if parts.exits.has(index) {
                dash.exit = Some(index);
                break;
            }
            for step in terrain.steps_from(index) {
                let then = now + step.time;
                let is_sooner = dash.seen.get(&step.next).is_none_or(|known| then < known.0);
                if is_sooner && clock.allows(now, &step) {
                    enter(&mut dash, step.next, then, step.way as u8 + 1);
                }
            }
        }
        dash
    }
}
