use std::fmt;

use super::Terrain;
use super::engine::{Search, Step};
use super::frame::{Frame, round_early};
use super::queue::{Entry, Queue};
use crate::memory::Buffer;
use crate::{Cell, Error};

/// When the hazard reaches each cell, in seconds.
#[derive(Clone)]
pub struct Arrival {
    pub(super) frame: Frame,
    pub(super) times: Buffer<f32>,
}

impl Arrival {
    /// From a simulator's times, row by row. Infinity and NaN mean that a cell is not reached.
    ///
    /// Fails on a negative time, or a wrong number of them.
    pub fn new(
        rows: usize,
        cols: usize,
        times: impl IntoIterator<Item = f32>,
    ) -> Result<Self, Error> {
        let frame = Frame::new(rows, cols)?;
        let times = frame.collect("arrivals", times, f32::INFINITY, |cell, value| match value {
            0.0.. => Ok(value),
            _ if value.is_nan() => Ok(f32::INFINITY),
            _ => Err(Error::Value {
                what: "arrival",
                cell,
                value,
                wanted: "0 or more, or infinity for not reached",
            }),
        })?;
        Ok(Self { frame, times })
    }

    /// No hazard at all.
    pub fn never(rows: usize, cols: usize) -> Result<Self, Error> {
        let frame = Frame::new(rows, cols)?;
        Ok(Self { frame, times: frame.filled(f32::INFINITY)? })
    }

    /// When the hazard reaches `cell`, or infinity. `None` if the cell is off the grid.
    pub fn at(&self, cell: Cell) -> Option<f64> {
        Some(self.times[self.frame.checked_index(cell).ok()?].into())
    }

    /// The times, a row at a time.
    pub fn by_row(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        (0..self.frame.rows).map(|row| &self.times[self.frame.row(row)])
    }
}

impl fmt::Debug for Arrival {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Arrival({}×{})", self.frame.rows, self.frame.cols)
    }
}

impl Terrain {
    /// When a hazard that spreads over this terrain reaches each cell, if it holds `sources` at
    /// time 0. It moves as a runner does, but takes no notice of slope. Times are rounded early.
    ///
    /// Fails if a source is blocked or off the grid. To keep it out of a shelter, block that.
    pub fn arrival(&self, sources: impl IntoIterator<Item = Cell>) -> Result<Arrival, Error> {
        let mut exact = self.frame.filled(f64::INFINITY)?;
        let mut spread = Spread { times: &mut exact, queue: self.new_queue() };
        for source in sources {
            spread.reach(self.standing(source)?, 0.0);
        }
        self.run(&mut spread, "spreading the hazard")?;
        let mut times = self.frame.zeroed()?;
        times.iter_mut().zip(exact.iter()).for_each(|(time, &exact)| *time = round_early(exact));
        Ok(Arrival { frame: self.frame, times })
    }
}

struct Spread<'a> {
    times: &'a mut [f64],
    queue: Queue,
}

impl Search for Spread<'_> {
    const BACKWARD: Option<bool> = None;

    fn queue(&mut self) -> &mut Queue {
        &mut self.queue
    }

    #[inline(always)]
    fn labels(&self) -> &[f64] {
        self.times
    }

    #[inline(always)]
    fn settle(&mut self, entry: &Entry) -> (bool, f64) {
        (self.times[entry.index()] == entry.time, entry.time)
    }

    #[inline(always)]
    fn offer(&mut self, _: &Entry, now: f64, step: Step) {
        self.reach(step.next, now + step.time);
    }
}

impl Spread<'_> {
    #[inline(always)]
    fn reach(&mut self, index: usize, time: f64) {
        if time < self.times[index] {
            self.times[index] = time;
            self.queue.push(time, Entry::new(time, index, 0));
        }
    }
}
