//! How many threads large jobs use.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;

static FOR_ALL: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static FOR_THIS_THREAD: Cell<usize> = const { Cell::new(0) };
}

/// Sets the most threads that a large job may use, for the whole process. 0, the default, is one
/// for each core. Results are the same on any number. Small jobs and [`Grid`](crate::Grid)s start none.
pub fn set_threads(count: usize) {
    FOR_ALL.store(count, Ordering::Relaxed);
}

/// As [`set_threads`], for the jobs that `work` does on this thread. A program that runs many
/// searches side by side should give each of them 1.
///
/// ```
/// assert_eq!(outpace::with_threads(1, outpace::threads), 1);
/// ```
pub fn with_threads<T>(count: usize, work: impl FnOnce() -> T) -> T {
    struct Restore(usize);
    impl Drop for Restore {
        fn drop(&mut self) {
            FOR_THIS_THREAD.set(self.0);
        }
    }
    let _restore = Restore(FOR_THIS_THREAD.replace(count));
    work()
}

/// The most threads that a large job would use now. In WebAssembly it is always 1.
pub fn threads() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    match (FOR_THIS_THREAD.get(), FOR_ALL.load(Ordering::Relaxed)) {
        _ if cfg!(target_family = "wasm") => 1,
        (0, 0) => *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from)),
        (0, count) | (count, _) => count,
    }
}

/// Fewer cells are done before a thread has started.
const CELLS_A_THREAD: usize = 1 << 18;

/// The threads that are worth using for a pass over so many cells.
#[doc(hidden)]
pub fn threads_for(cells: usize) -> usize {
    if cells < 2 * CELLS_A_THREAD { 1 } else { threads().min(cells / CELLS_A_THREAD) }
}

/// Does `work` on each part, on up to `count` threads, and returns the results in order.
#[doc(hidden)]
pub fn in_parallel<Part, Done: Send>(
    count: usize,
    parts: impl Iterator<Item = Part> + Send,
    work: impl Fn(Part) -> Done + Sync,
) -> Vec<Done> {
    in_parallel_beside(|| (), count, parts, work)
}

/// As `in_parallel`, but this thread is given each result in turn, while the others work on. Few
/// results are held at a time, and the first error ends it.
#[doc(hidden)]
pub fn in_pipeline<Part, Done: Send, Failure>(
    count: usize,
    mut parts: impl Iterator<Item = Part> + Send,
    work: impl Fn(Part) -> Done + Sync,
    mut take: impl FnMut(Done) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let (mut ready, mut taken) = (Vec::new(), Ok(()));
    loop {
        let hand_over = || taken = ready.drain(..).try_for_each(&mut take);
        let batch = parts.by_ref().take(if count > 1 { 8 * count } else { 1 });
        ready = in_parallel_beside(hand_over, count, batch, &work);
        if ready.is_empty() || taken.is_err() {
            return taken;
        }
    }
}

/// This thread does `first` before it joins in.
fn in_parallel_beside<Part, Done: Send>(
    first: impl FnOnce(),
    count: usize,
    parts: impl Iterator<Item = Part> + Send,
    work: impl Fn(Part) -> Done + Sync,
) -> Vec<Done> {
    if count <= 1 {
        first();
        return parts.map(work).collect();
    }
    let parts = Mutex::new(parts.enumerate());
    let next = || parts.lock().unwrap_or_else(PoisonError::into_inner).next();
    let take_turns = || -> Vec<_> {
        with_threads(1, || std::iter::from_fn(next).map(|(at, part)| (at, work(part))).collect())
    };
    let mut done = thread::scope(|scope| {
        // The others do the share of a thread that cannot be started.
        let helpers: Vec<_> = (1..count)
            .flat_map(|_| thread::Builder::new().spawn_scoped(scope, take_turns))
            .collect();
        first();
        let mut done = take_turns();
        for helper in helpers {
            done.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        done
    });
    done.sort_unstable_by_key(|own| own.0);
    done.into_iter().map(|own| own.1).collect()
}

/// Parts of about a huge page, so that no two threads wait for the same one.
pub(crate) const PART: usize = 1 << 19;

/// Does `work` on each part of a long array, which it is given with its first index.
pub(crate) fn over_parts<T: Send, Done: Send>(
    values: &mut [T],
    work: impl Fn(usize, &mut [T]) -> Done + Sync,
) -> Vec<Done> {
    let count = threads_for(values.len());
    in_parallel(count, (0..).step_by(PART).zip(values.chunks_mut(PART)), |(first, part)| {
        work(first, part)
    })
}
