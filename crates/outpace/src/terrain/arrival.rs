use std::fmt;

use super::Terrain;
use super::frame::{Frame, round_early};
use super::ground::{around, flat_times, ways_where};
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
        let (frame, mut queue) = (self.frame, Queue::new(self.quickest_move()));
        let mut exact = frame.filled(f64::INFINITY)?;
        let (times, costs) = (&mut exact[..], &self.costs[..]);
        for source in sources {
            let index = self.standing(source)?;
            if std::mem::replace(&mut times[index], 0.0) != 0.0 {
                queue.push(0.0, Entry { time: 0.0, index: index as u32, way: 0 });
            }
        }

        let (mut batch, mut tally) =
            (Vec::new(), self.monitor.tally("spreading the hazard", self.passable));
        let steps: [usize; 8] = std::array::from_fn(|way| frame.beside(0, way));
        while queue.take(&mut batch) {
            for entry in &batch {
                let index = entry.index as usize;
                let (known, now) = around(times, frame.stride(), index);
                if now < entry.time {
                    continue;
                }
                tally.count()?;
                let moves = flat_times(
                    costs,
                    frame.stride(),
                    index,
                    self.spacing.lengths(frame, index),
                    self.diagonals,
                );
                for way in ways_where(|way| now + moves[way] < known[way]) {
                    let (next, time) = (index.wrapping_add(steps[way]), now + moves[way]);
                    times[next] = time;
                    queue.push(time, Entry { time, index: next as u32, way: 0 });
                }
            }
        }

        let mut rounded = Buffer::default();
        rounded.reset(frame.len())?;
        rounded.iter_mut().zip(times).for_each(|(rounded, time)| *rounded = round_early(*time));
        Ok(Arrival { frame, times: rounded })
    }
}
