//! Every cell's deadline, in one pass backward from the exits.
//!
//! Time runs down from the latest deadline, a move at a time. The first neighbour to reach a cell
//! gives it its deadline, one move earlier, as no later one can offer more. The exception is a cell
//! that the hazard closes earlier still.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::arrival::NEVER;
use super::chase::FOR_EVER;
use super::layout::{SIDE, has, marked, unmark};
use super::spread::Side;
use super::stamper::Stamper;
use super::workspace::Workspace;
use super::{Arrival, Grid};
use crate::Error;
use crate::memory::Buffer;

/// As a deadline in moves: there is no way out.
pub(super) const NO_WAY: i64 = i64::MIN;

/// Deadlines by index, in the one of two forms that suits the rules. In both, 0 is no way out.
#[derive(Clone, Default)]
pub(super) struct Deadlines {
    /// For even races: the tick plus `ZERO`, or above `LATEST` for no deadline.
    ticks: Buffer<u32>,
    /// For the rest: the time in moves, with its top bit flipped. Above `LAST_MOVE` there is no deadline.
    moves: Buffer<i64>,
}

const ZERO: i64 = 1 << 31;
const LATEST: u32 = 3 << 30;
const LAST_MOVE: i64 = FOR_EVER / 2;

impl Deadlines {
    /// The deadline in moves, `FOR_EVER` or `NO_WAY`.
    #[inline]
    pub fn get(&self, index: usize) -> i64 {
        match self.ticks.get(index) {
            None if self.rank(index) > LAST_MOVE => FOR_EVER,
            None => self.rank(index),
            Some(0) => NO_WAY,
            Some(&tick @ ..=LATEST) => i64::from(tick) - ZERO,
            Some(_) => FOR_EVER,
        }
    }

    /// It orders the cells by deadline, and those that have none by how near they are to a way out.
    #[inline]
    pub fn rank(&self, index: usize) -> i64 {
        self.ticks.get(index).map_or_else(|| self.moves[index] ^ NO_WAY, |&tick| tick.into())
    }

    pub fn fill(
        &mut self,
        workspace: &mut Workspace,
        grid: &Grid,
        arrival: &Arrival,
    ) -> Result<(), Error> {
        let len = grid.layout.words() * SIDE;
        self.ticks.reset(if grid.is_even() { len } else { 0 })?;
        self.moves.reset(if grid.is_even() { 0 } else { len })?;
        if grid.is_even() {
            self.spread(workspace, grid, arrival)
        } else {
            self.sift(workspace, grid, arrival)
        }
    }

    /// In an even race, neighbours' arrivals differ by at most a tick, so the exception arises only
    /// beside shelters. The rest is a plain spread, which each exit joins when its time comes.
    fn spread(
        &mut self,
        workspace: &mut Workspace,
        grid: &Grid,
        arrival: &Arrival,
    ) -> Result<(), Error> {
        let layout = &grid.layout;
        let is_seed = |index| has(&grid.open, index) && !has(&grid.shelters, index);
        // An exit needs no seed of its own if the spread from a later one is next to it.
        let follows = |index| {
            let is_later = |next| arrival.tick(next) > arrival.tick(index) && is_seed(next);
            layout
                .around(index)
                .into_iter()
                .any(|next| is_later(next) && grid.moves_to_leave(next).is_some())
        };
        let beside_shelters = marked(&grid.shelters).flat_map(|index| layout.around(index));
        let seeds = grid
            .ways_out()
            .chain(beside_shelters)
            .filter(|&index| is_seed(index) && !follows(index));
        let mut seeds: Vec<_> =
            seeds.map(|index| (Reverse(arrival.tick(index)), index as u32)).collect();
        seeds.sort_unstable();

        let mut shown = std::mem::take(&mut workspace.shown);
        let (mut spread, []) = workspace.ignite(grid, |_| false)?;
        let mut stamper = Stamper::new(&mut self.ticks, 0, &mut shown);
        for together in seeds.chunk_by(|first, second| first.0 == second.0) {
            let Reverse(tick) = together[0].0;
            let value = if tick == NEVER { u32::MAX.into() } else { ZERO + i64::from(tick) };
            spread.run_until((stamper.top - value).max(0) as u64, &mut stamper);
            stamper.top = value + spread.now() as i64;
            spread.place(Side::Runner, together.iter().map(|seed| seed.1 as usize));
        }
        spread.run_until(u64::MAX, &mut stamper);
        marked(&grid.shelters).for_each(|index| stamper.field[index] = u32::MAX);
        workspace.shown = shown;
        Ok(())
    }

    /// For any rules. A cell that closes before the time it is offered is held until then.
    fn sift(
        &mut self,
        workspace: &mut Workspace,
        grid: &Grid,
        arrival: &Arrival,
    ) -> Result<(), Error> {
        let [free] = workspace.planes(&grid.layout)?;
        free.copy_from_slice(&grid.open);
        let mut held: BinaryHeap<_> =
            grid.ways_out().map(|index| (grid.closing(arrival, index), index)).collect();
        held.iter().for_each(|&(_, index)| unmark(free, index));

        let deadlines = &mut self.moves[..];
        let (mut now, mut later) = (Vec::new(), Vec::new());
        let (mut time, mut walked) = (0, 0);
        loop {
            if now.is_empty() {
                let Some(&(latest, _)) = held.peek() else { return Ok(()) };
                time = latest;
            }
            while held.peek().is_some_and(|first| first.0 == time) {
                now.extend(held.pop().map(|(_, index)| index));
            }
            let offer = time - i64::from(time != FOR_EVER);
            let rank = if time == FOR_EVER { time - walked } else { time };
            walked += 1;
            for index in now.drain(..) {
                deadlines[index] = rank ^ NO_WAY;
                for next in grid.layout.around(index) {
                    if has(free, next) {
                        unmark(free, next);
                        let closing = grid.closing(arrival, next);
                        if closing < offer { held.push((closing, next)) } else { later.push(next) }
                    }
                }
            }
            std::mem::swap(&mut now, &mut later);
            time = offer;
        }
    }
}
