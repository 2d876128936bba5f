use std::fmt;

use super::Terrain;
use super::engine::{Moves, Pass, Step};
use super::queue::Entry;
use super::share::Share;
use super::strips::Strips;
use crate::memory::{Buffer, zeroed};
use crate::threads::{PART, in_parallel, over_parts, threads_for};
use crate::{Cell, Error};

/// When the hazard reaches each cell, in seconds.
#[derive(Clone)]
pub struct Arrival {
    pub(super) strips: Strips,
    pub(super) times: Buffer<f32>,
}

/// The least time that is allowed, and how to say so.
type Floor = (f32, &'static str);
const UNSIGNED: Floor = (0.0, "0 or more, or infinity for not reached");
const SIGNED: Floor = (f32::MIN, "above minus infinity");

impl Arrival {
    /// From a simulator's times, row by row. Infinity and NaN mean that a cell is not reached.
    ///
    /// Fails on a negative time, or a wrong number of them.
    pub fn new(
        rows: usize,
        cols: usize,
        times: impl IntoIterator<Item = f32>,
    ) -> Result<Self, Error> {
        let strips = Strips::new(rows, cols)?;
        Self::checked(strips, strips.collect("arrivals", times, f32::INFINITY)?, UNSIGNED)
    }

    /// As [`new`](Self::new), from a slice. It is quicker, as threads can share the copying.
    pub fn from_slice(rows: usize, cols: usize, times: &[f32]) -> Result<Self, Error> {
        let strips = Strips::new(rows, cols)?;
        Self::checked(strips, strips.gather("arrivals", times, f32::INFINITY)?, UNSIGNED)
    }

    /// As [`new`](Self::new), but a time may be negative, as in [`Course::arrival`](super::Course::arrival)
    /// after a margin. So nothing catches a mark for missing data, such as -9999.
    pub fn new_signed(
        rows: usize,
        cols: usize,
        times: impl IntoIterator<Item = f32>,
    ) -> Result<Self, Error> {
        let strips = Strips::new(rows, cols)?;
        Self::checked(strips, strips.collect("arrivals", times, f32::INFINITY)?, SIGNED)
    }

    fn checked(
        strips: Strips,
        mut times: Buffer<f32>,
        (least, wanted): Floor,
    ) -> Result<Self, Error> {
        strips.check(&times, ["arrival", wanted], |_, time| time < least)?;
        over_parts(&mut times, |_, part| {
            for time in part {
                *time = if time.is_nan() { f32::INFINITY } else { *time };
            }
        });
        Ok(Self { strips, times })
    }

    /// No hazard at all.
    pub fn never(rows: usize, cols: usize) -> Result<Self, Error> {
        let strips = Strips::new(rows, cols)?;
        Ok(Self { strips, times: strips.filled(f32::INFINITY)? })
    }

    /// When the hazard reaches `cell`, or infinity. `None` if the cell is off the grid.
    pub fn at(&self, cell: Cell) -> Option<f64> {
        Some(self.times[self.strips.checked_index(cell).ok()?].into())
    }

    /// Every time, row by row.
    pub fn values(&self) -> impl Iterator<Item = f32> {
        let times = &self.times[..];
        self.strips.indexes().map(|index| times[index])
    }
}

impl fmt::Debug for Arrival {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Arrival({}×{})", self.strips.rows, self.strips.cols)
    }
}

impl Terrain {
    /// When a hazard that spreads over this terrain reaches each cell, if it holds `sources` at
    /// time 0. It takes no notice of slope, and passes no wall, however thin. Times are rounded early.
    ///
    /// It spreads at any angle: on even ground it is never later than the straight line, and at most 3%
    /// earlier. If the terrain was [given its diagonals](Self::with_diagonals), it moves as a runner does.
    ///
    /// Fails if a source is blocked or off the grid. To keep it out of a shelter, see
    /// [`with_blocked`](Self::with_blocked).
    pub fn arrival(&self, sources: impl IntoIterator<Item = Cell>) -> Result<Arrival, Error> {
        self.timed_arrival(sources.into_iter().map(|cell| (cell, 0.0)))
    }

    /// As [`arrival`](Self::arrival), where each source starts at its own time, as a spot fire does.
    /// Also fails if a time is negative or not finite.
    ///
    /// ```
    /// let fuel = outpace::terrain::Terrain::new(1, 9, [1.0; 9])?;
    /// let arrival = fuel.timed_arrival([([0, 0], 0.0), ([0, 8], 2.5)])?;
    /// assert_eq!(arrival.at([0, 8]), Some(2.5));
    /// assert!((Some(4.4)..=Some(4.5)).contains(&arrival.at([0, 6])));
    /// # Ok::<(), outpace::Error>(())
    /// ```
    pub fn timed_arrival(
        &self,
        sources: impl IntoIterator<Item = (Cell, f64)>,
    ) -> Result<Arrival, Error> {
        let sources = self.check_sources(sources)?;
        if !self.spreads_by_moves {
            let mut times = zeroed(self.rows() * self.cols())?;
            self.spread_at_any_angle(&sources, &mut times)?;
            return Arrival::from_slice(self.rows(), self.cols(), &times);
        }
        let exact = self.spread_by_moves(&sources)?;
        let mut times = self.strips.zeroed()?;
        over_parts(&mut times, |first, part| narrow(&exact[first..], self.hazard_factor(), part));
        Ok(Arrival { strips: self.strips, times })
    }

    /// As [`timed_arrival`](Self::timed_arrival), into the caller's memory and row by row. Returns what
    /// [`stops_at_a_corner`](Self::stops_at_a_corner) would. Also fails unless `times` has room
    /// for exactly its cells.
    pub fn write_timed_arrival(
        self,
        sources: impl IntoIterator<Item = (Cell, f64)>,
        times: &mut [f32],
    ) -> Result<bool, Error> {
        let strips = self.strips;
        let expected = strips.rows * strips.cols;
        if times.len() != expected {
            return Err(Error::Count { what: "arrivals", expected, found: times.len() });
        }
        let sources = self.check_sources(sources)?;
        if !self.spreads_by_moves {
            self.spread_at_any_angle(&sources, times)?;
            return Ok(self.has_corners()
                && self.stops_at_a_corner(&Arrival::from_slice(strips.rows, strips.cols, times)?));
        }
        let exact = self.spread_by_moves(&sources)?;
        let factor = self.hazard_factor();
        let stops_at_a_corner = self.spares_a_corner(&exact);
        drop(self);
        let rows = PART.div_ceil(strips.cols);
        let bands = (0..).step_by(rows).zip(times.chunks_mut(rows * strips.cols));
        in_parallel(threads_for(expected), bands, |(first, mut rest)| {
            for run in (first..strips.rows.min(first + rows)).flat_map(|row| strips.runs(row)) {
                let of_run = rest.split_off_mut(..run.len()).unwrap_or_default();
                narrow(&exact[run], factor, of_run);
            }
        });
        Ok(stops_at_a_corner)
    }

    /// Whether some ground is spared from this terrain's `arrival` only because
    /// it is joined at a corner.
    /// It is false for an arrival of another size.
    pub fn stops_at_a_corner(&self, arrival: &Arrival) -> bool {
        arrival.strips == self.strips && self.spares_a_corner(&arrival.times)
    }

    fn spares_a_corner(&self, times: &[impl Into<f64> + Copy]) -> bool {
        let (strips, costs) = (self.strips, &self.costs[..]);
        let is_reached = |index: usize| times[index].into().is_finite();
        self.has_corners()
            && (strips.indexes().filter(|&index| !is_reached(index) && costs[index].is_finite()))
                .any(|index| strips.around(index)[4..].iter().any(|&next| is_reached(next)))
    }

    fn check_sources(
        &self,
        sources: impl IntoIterator<Item = (Cell, f64)>,
    ) -> Result<Vec<(Cell, f64)>, Error> {
        let check = |(source, at): (Cell, f64)| {
            if !(0.0..=1e30).contains(&at) {
                let wanted = "from 0 to 1e30";
                return Err(Error::Setting { what: "a source's time", value: at, wanted });
            }
            self.standing(source).map(|_| (source, at + 0.0))
        };
        sources.into_iter().map(check).collect()
    }

    fn spread_by_moves(&self, sources: &[(Cell, f64)]) -> Result<Buffer<f64>, Error> {
        let mut times = self.strips.labels()?;
        let mut share = Share::whole(&mut times, &mut [], self.new_queue(1.0));
        for &(source, at) in sources {
            // Only the moves' times are rounded, so only they are to be taken back by the factor.
            let raised = at / self.hazard_factor();
            let label = if raised * self.hazard_factor() < at { raised.next_up() } else { raised };
            Spread::reach(&mut share, self.strips.index(source), label);
        }
        self.run(&Spread, &mut share, self.threads(), "spreading the hazard")?;
        Ok(times)
    }
}

/// As `round_early`, for times that are never negative. This form compiles to vector code.
fn narrow(exact: &[f64], factor: f64, times: &mut [f32]) {
    for (time, exact) in times.iter_mut().zip(exact) {
        let near = (exact * factor) as f32;
        *time = f32::from_bits(near.to_bits() - u32::from(f64::from(near) > exact * factor));
    }
}

struct Spread;

impl Pass for Spread {
    const MOVES: Moves = Moves::Hazard;
    type Extra = ();

    #[inline(always)]
    fn settle(&self, share: &mut Share<'_, ()>, entry: &Entry) -> (bool, f64) {
        (share.label(entry.index()) == entry.time, entry.time)
    }

    #[inline(always)]
    fn offer(&self, share: &mut Share<'_, ()>, _: &Entry, now: f64, step: Step) {
        Self::reach(share, step.next, now + step.time);
    }
}

impl Spread {
    #[inline(always)]
    fn reach(share: &mut Share<'_, ()>, index: usize, time: f64) {
        if time < share.label(index) {
            share.set_label(index, time);
            share.queue.push(time, Entry::new(time, index, 0));
        }
    }
}
