//! Several threads on one search.
//!
//! Each owns some strips that lie side by side, with the entries for their cells. All take the same
//! bucket, and then meet. A move into a neighbour's strip goes as a *letter*, which is read after the
//! meeting: it can only lead to a later bucket.
//!
//! ```text
//!  | strip | strip | strip || strip | strip |
//!  |<----- thread 0 ------>||<- thread 1 -->|      The border follows the front, from shift to shift
//! ```
//!
//! Every pass breaks its ties by the way, not by which offer came first. So neither the order in a
//! bucket nor the number of threads changes a result.
//!
//! These threads are not a `rayon` pool's. They run in lock step, so each needs a thread to itself
//! for a whole shift. A pool may run two tasks one after the other, and the first would then wait
//! at its meeting for ever.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::Terrain;
use super::engine::{Engine, Letter, Pass};
use super::queue::{NO_BUCKET, Queue};
use super::share::Share;
use crate::Error;

/// When threads are worth their meetings. It alters only the speed, so tests try extremes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Staffing {
    /// The cells that a terrain must have, for any threads to be started.
    pub least_cells: usize,
    /// The cells that a bucket must hold for each thread.
    pub least_in_bucket: usize,
    /// The cells that a shift settles, at the least.
    pub least_shift: usize,
    /// And for each entry in the queue, to pay for sharing that out.
    pub cells_an_entry: usize,
}

impl Default for Staffing {
    fn default() -> Self {
        Self { least_cells: 1 << 19, least_in_bucket: 64, least_shift: 1 << 16, cells_an_entry: 24 }
    }
}

/// Progress is reported between shifts, so none is much longer than this many cells.
const LONGEST_SHIFT: usize = 1 << 22;

impl Terrain {
    /// The most threads that its searches use.
    pub(super) fn threads(&self) -> usize {
        if self.passable < self.staffing.least_cells { 1 } else { crate::threads() }
    }

    /// Runs until the queue is empty, on up to `threads` threads.
    pub(super) fn run<T: Pass>(
        &self,
        pass: &T,
        whole: &mut Share<'_, T::Extra>,
        threads: usize,
        work: &'static str,
    ) -> Result<(), Error> {
        let Staffing { least_in_bucket, least_shift, cells_an_entry, .. } = self.staffing;
        let mut engine = Engine::new(self, pass);
        let mut tally = self.monitor.tally(work, self.passable);
        let (mut in_bucket, mut shifts_alone, mut setbacks) = (0, 0_u32, 0);
        while whole.exit.is_none() && whole.queue.open() {
            let wanted = threads.min(in_bucket / least_in_bucket);
            let borders =
                if shifts_alone == 0 { self.borders(&whole.queue, wanted) } else { Vec::new() };
            let done = if borders.is_empty() {
                shifts_alone = shifts_alone.saturating_sub(1);
                engine.run_alone(whole, least_shift)
            } else {
                let cells =
                    (cells_an_entry * whole.queue.near_len()).clamp(least_shift, LONGEST_SHIFT);
                let (done, has_stalled) = self.shift(pass, whole, &borders, cells);
                // On a busy machine, a thread may be missing from every meeting.
                setbacks = if has_stalled { (setbacks + 1).min(8) } else { 0 };
                shifts_alone = (1 << (2 * setbacks)) - 1;
                done
            };
            in_bucket = done.cells / done.buckets.max(1);
            tally.count(done.cells)?;
        }
        Ok(())
    }

    /// The first index of each thread's strips but the first's, such that all have about as many entries.
    fn borders(&self, queue: &Queue, threads: usize) -> Vec<usize> {
        if threads < 2 {
            return Vec::new();
        }
        let strip_len = self.strips.strip_len();
        let step = queue.near_len().div_ceil(512).max(1);
        let mut sample: Vec<_> =
            queue.near().step_by(step).map(|entry| entry.index() / strip_len).collect();
        sample.sort_unstable();
        let before = |strip: usize| sample.partition_point(|&sampled| sampled < strip);
        let nearest = |wanted: usize| {
            [sample[wanted], sample[wanted] + 1]
                .into_iter()
                .min_by_key(|&strip| before(strip).abs_diff(wanted))
        };
        let mut strips: Vec<_> =
            (1..threads).filter_map(|thread| nearest(sample.len() * thread / threads)).collect();
        strips.dedup();
        let least = sample.len() / (3 * threads);
        strips.retain(|&strip| (least + 1..sample.len() - least).contains(&before(strip)));
        strips.into_iter().map(|strip| strip * strip_len).collect()
    }

    /// Settles about `cells`, or the rest of the queue's window. Also returns whether threads were too slow to meet.
    fn shift<T: Pass>(
        &self,
        pass: &T,
        whole: &mut Share<'_, T::Extra>,
        borders: &[usize],
        cells: usize,
    ) -> (Done, bool) {
        let first = whole.queue.first_bucket();
        let mut shares = whole.split(borders);
        let meeting = Meeting {
            seats: shares.iter().map(|_| Seat::default()).collect(),
            is_off: false.into(),
        };
        let take_part = |seat: usize, share: &mut Share<'_, T::Extra>| {
            meeting.attend(seat, &mut Engine::new(self, pass), share, first, cells)
        };
        let ended = std::thread::scope(|scope| {
            let (first_share, others) = shares.split_at_mut(1);
            let take_part = &take_part;
            let start = |(seat, share)| {
                std::thread::Builder::new().spawn_scoped(scope, move || take_part(seat, share))
            };
            if (1..).zip(others).map(start).any(|started| started.is_err()) {
                meeting.is_off.store(true, Ordering::Relaxed);
            }
            take_part(0, &mut first_share[0])
        });
        let leftovers: Vec<_> =
            shares.into_iter().map(|share| (share.queue, share.later)).collect();
        for (queue, later) in leftovers {
            whole.queue.absorb(queue);
            whole.later.extend(later);
        }
        ended
    }
}

/// How much a shift did.
#[derive(Clone, Copy, Default)]
pub(super) struct Done {
    pub cells: usize,
    pub buckets: usize,
}

struct Meeting {
    seats: Vec<Seat>,
    /// A thread has not started, or has panicked.
    is_off: AtomicBool,
}

/// What one thread tells the others. There are two reports, as it may be a round ahead of them.
#[derive(Default)]
#[repr(align(128))]
struct Seat {
    rounds: AtomicUsize,
    reports: [Report; 2],
    /// For each report, to the left and to the right.
    letters: [[Mutex<Vec<Letter>>; 2]; 2],
}

#[derive(Default)]
struct Report {
    next_bucket: AtomicUsize,
    cells: AtomicUsize,
    has_letters: [AtomicBool; 2],
    has_stalled: AtomicBool,
}

struct CallOffOnPanic<'a>(&'a AtomicBool);

impl Drop for CallOffOnPanic<'_> {
    fn drop(&mut self) {
        self.0.fetch_or(std::thread::panicking(), Ordering::Relaxed);
    }
}

impl Meeting {
    /// One thread's part in a shift. All draw the same conclusions from the same reports.
    fn attend<T: Pass>(
        &self,
        seat: usize,
        engine: &mut Engine<'_, T>,
        share: &mut Share<'_, T::Extra>,
        mut bucket: usize,
        most_cells: usize,
    ) -> (Done, bool) {
        const RELAXED: Ordering = Ordering::Relaxed;
        let _guard = CallOffOnPanic(&self.is_off);
        let this_seat = &self.seats[seat];
        let mut waited = Duration::ZERO;
        // Nothing is touched until all are there.
        if !self.meet(seat, 1, &mut waited) {
            return (Done::default(), true);
        }
        let (began, mut waited, mut cells) = (Instant::now(), Duration::ZERO, 0);
        for round in 2.. {
            cells += engine.run_through(share, bucket);
            let report = &this_seat.reports[round % 2];
            let mut next_bucket = share.queue.first_bucket();
            for (side, letters) in engine.letters.iter_mut().enumerate() {
                report.has_letters[side].store(!letters.is_empty(), RELAXED);
                if !letters.is_empty() {
                    next_bucket = next_bucket.min(bucket + 1);
                    this_seat.letters[round % 2][side]
                        .lock()
                        .unwrap_or_else(PoisonError::into_inner)
                        .append(letters);
                }
            }
            report.next_bucket.store(next_bucket, RELAXED);
            report.cells.store(cells, RELAXED);
            let is_stalling = waited > Duration::from_millis(3) && 2 * waited > began.elapsed();
            report.has_stalled.store(is_stalling, RELAXED);
            if !self.meet(seat, round, &mut waited) {
                break;
            }

            for (neighbour, side) in [(seat.wrapping_sub(1), 1), (seat + 1, 0)] {
                let sender = self.seats.get(neighbour);
                if let Some(sender) = sender
                    .filter(|sender| sender.reports[round % 2].has_letters[side].load(RELAXED))
                {
                    let mut letters = sender.letters[round % 2][side]
                        .lock()
                        .unwrap_or_else(PoisonError::into_inner);
                    letters.drain(..).for_each(|letter| engine.read(share, letter));
                }
            }
            let reports = || self.seats.iter().map(|seat| &seat.reports[round % 2]);
            let done = Done {
                cells: reports().map(|report| report.cells.load(RELAXED)).sum(),
                buckets: round - 1,
            };
            let has_stalled = reports().any(|report| report.has_stalled.load(RELAXED));
            bucket = reports()
                .map(|report| report.next_bucket.load(RELAXED))
                .fold(NO_BUCKET, usize::min);
            if bucket >= NO_BUCKET || done.cells >= most_cells || has_stalled {
                return (done, has_stalled);
            }
        }
        (Done::default(), true)
    }

    /// Waits until all have ended this round, and adds a long wait to `waited`. Returns false if they never will.
    fn meet(&self, seat: usize, round: usize, waited: &mut Duration) -> bool {
        const SPINS: usize = 2000;
        self.seats[seat].rounds.store(round, Ordering::Release);
        let have_come =
            || self.seats.iter().all(|seat| seat.rounds.load(Ordering::Acquire) >= round);
        for _ in 0..SPINS {
            if have_come() {
                return true;
            }
            std::hint::spin_loop();
        }
        let began = Instant::now();
        while !have_come() {
            if self.is_off.load(Ordering::Relaxed) {
                return false;
            }
            std::thread::yield_now();
        }
        *waited += began.elapsed();
        true
    }
}
