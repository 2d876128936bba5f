//! The runner's search, forward through cells that are still safe.

use std::fmt;

use super::course::Parts;
use super::frame::{Frame, SIDES, WAYS};
use super::ground::{around, flat_times, slope_factor, ways_where};
use super::queue::{Entry, Queue};
use super::{Course, Diagonals};
use crate::memory::Buffer;
use crate::route::Move;
use crate::{Cell, Error, Escape, Route};

/// Where a runner can get to on a [`Course`], and when. See [`Course::reach`].
#[derive(Clone)]
pub struct Reach {
    frame: Frame,
    depart: f64,
    /// By index, 1 + the way that led there, or `START`, or 0; and if so, the time since leaving.
    ways: Buffer<u8>,
    elapsed: Buffer<f64>,
    exit: Option<usize>,
}

const START: u8 = 9;

impl Reach {
    /// The earliest time at which the runner can be on `cell`, or infinity. `None` off the grid.
    pub fn at(&self, cell: Cell) -> Option<f64> {
        Some(self.depart + self.elapsed[self.frame.checked_index(cell).ok()?])
    }

    fn escape(&self) -> Option<Escape> {
        let (exit, frame) = (self.exit?, self.frame);
        let (mut index, mut moves, mut elapsed) = (exit, Vec::new(), vec![self.elapsed[exit]]);
        while self.ways[index] != START {
            let way = usize::from(self.ways[index] - 1);
            index = frame.beside(index, way ^ 1);
            moves.push(Move::new(WAYS[way]));
            elapsed.push(self.elapsed[index]);
        }
        moves.reverse();
        elapsed.reverse();
        Some(Escape {
            time: self.depart + self.elapsed[exit],
            route: Route::timed(frame.cell(index), frame.cell(exit), moves, elapsed),
        })
    }
}

impl fmt::Debug for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Reach({}×{})", self.frame.rows, self.frame.cols)
    }
}

impl Course {
    /// The earliest way out for a runner who leaves `start` at `depart` seconds, or `None` if there
    /// is none. Fails if `start` is blocked or off the grid, or `depart` is negative or not finite.
    pub fn escape(&self, start: Cell, depart: f64) -> Result<Option<Escape>, Error> {
        Ok(self.reach(start, depart)?.escape())
    }

    /// Where that runner can get to. Without an escape, that is every cell within reach. With one,
    /// only the times before it are final. Fails as [`escape`](Self::escape) does.
    pub fn reach(&self, start: Cell, depart: f64) -> Result<Reach, Error> {
        let Parts { terrain, arrival, exits, .. } = &*self.0;
        let (frame, start) = (terrain.frame, terrain.standing(start)?);
        if !(0.0..f64::INFINITY).contains(&depart) {
            return Err(Error::Setting {
                what: "depart",
                value: depart,
                wanted: "a number, 0 or more",
            });
        }
        let mut reach = Reach {
            frame,
            depart,
            ways: frame.filled(0)?,
            elapsed: frame.filled(f64::INFINITY)?,
            exit: None,
        };
        let (ways, elapsed, arrival, costs) =
            (&mut reach.ways[..], &mut reach.elapsed[..], &arrival.times[..], &terrain.costs[..]);
        let (mut queue, mut batch) = (Queue::new(terrain.quickest_move()), Vec::new());
        if depart < arrival[start].into() {
            (ways[start], elapsed[start]) = (START, 0.0);
            queue.push(0.0, Entry { time: 0.0, index: start as u32, way: 0 });
        }

        let mut tally = terrain.monitor.tally("finding the escape", terrain.passable);
        // An exit is final when its bucket is, so the bucket is finished first.
        while reach.exit.is_none() && queue.take(&mut batch) {
            for entry in &batch {
                let index = entry.index as usize;
                let (known, now) = around(elapsed, frame.stride(), index);
                if now < entry.time {
                    continue;
                }
                tally.count()?;
                if exits.has(index) {
                    reach.exit = reach.exit.filter(|&best| elapsed[best] <= now).or(Some(index));
                    continue;
                }
                let lengths = terrain.spacing.lengths(frame, index);
                let mut moves =
                    flat_times(costs, frame.stride(), index, lengths, terrain.diagonals);
                if let Some(elevation) = &terrain.elevation {
                    let (heights, here) = around(elevation, frame.stride(), index);
                    // A cell that is already settled is not worth an exponential.
                    for way in ways_where(|way| now < known[way]) {
                        moves[way] *= slope_factor(
                            (f64::from(heights[way]) - f64::from(here)) / lengths[way],
                        );
                    }
                }
                for way in ways_where(|way| now + moves[way] < known[way]) {
                    let (next, time) = (frame.beside(index, way), now + moves[way]);
                    let is_open_at =
                        |index: usize, time: f64| depart + time < arrival[index].into();
                    let sides = self.sides(index, way);
                    if is_open_at(next, time)
                        && sides
                            .into_iter()
                            .flatten()
                            .all(|side| is_open_at(side, now + moves[way] / 2.0))
                    {
                        (ways[next], elapsed[next]) = (way as u8 + 1, time);
                        queue.push(time, Entry { time, index: next as u32, way: 0 });
                    }
                }
            }
        }
        Ok(reach)
    }

    /// The pinch point of a route on this course: the first cell, on it or beside a `strict`
    /// diagonal of it, with the least arrival minus time to get there. `None` if it never closes.
    pub fn pinch(&self, route: &Route) -> Option<Cell> {
        let (frame, mut before, mut tightest) =
            (self.0.terrain.frame, None::<(usize, f64)>, (f64::INFINITY, None));
        let mut pass = |index: usize, elapsed: f64| {
            let spare = f64::from(self.0.arrival.times[index]) - elapsed;
            // Ties are common, and rounding must not break them.
            if spare + 1e-9 * elapsed < tightest.0 {
                tightest = (spare, Some(frame.cell(index)));
            }
        };
        for (cell, elapsed) in route.cells().zip(route.elapsed()) {
            let index = frame.checked_index(cell).ok()?;
            if let Some((from, then)) = before.replace((index, elapsed)) {
                let way = (0..8).find(|&way| frame.beside(from, way) == index)?;
                self.sides(from, way)
                    .into_iter()
                    .flatten()
                    .for_each(|side| pass(side, (then + elapsed) / 2.0));
            }
            pass(index, elapsed);
        }
        tightest.1
    }

    /// The two cells that must be safe at the middle of a move, if it has any.
    #[inline(always)]
    pub(super) fn sides(&self, index: usize, way: usize) -> Option<[usize; 2]> {
        let terrain = &self.0.terrain;
        (way >= 4 && terrain.diagonals == Diagonals::Strict)
            .then(|| SIDES[way - 4].map(|side| terrain.frame.beside(index, side)))
    }
}
