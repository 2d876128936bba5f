//! The program under test, however it is run.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use outpace_base::Error;

use crate::judge::Judge;
use crate::trial::{Test, Trial};
use crate::{AsyncProgram, Program};

#[derive(Clone, Copy)]
pub enum Way<'a> {
    Blocking(&'a dyn Program),
    Awaited(&'a dyn AsyncProgram),
}

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    way: Way<'a>,
    limit: Duration,
}

impl<'a> Subject<'a> {
    pub fn new(way: Way<'a>) -> Self {
        Self { way, limit: Duration::MAX }
    }

    /// The same program, with less time for each run.
    pub fn hurried(self, limit: Duration) -> Self {
        Self { limit, ..self }
    }

    pub fn has_runs_side_by_side(self) -> bool {
        matches!(self.way, Way::Blocking(program) if program.runs_at_once() > 1)
    }

    /// Runs tests until one `is_last`. Returns the trials in order, up to that one.
    pub async fn try_until(
        self,
        judge: &Judge,
        tests: &[Test],
        work: &str,
        is_last: impl Fn(&Trial) -> bool + Sync,
    ) -> Result<Vec<Trial>, Error> {
        let program = match self.way {
            Way::Blocking(program) => {
                return try_side_by_side(program, self.limit, judge, tests, work, is_last);
            }
            Way::Awaited(program) => program,
        };
        let mut trials = Vec::new();
        while trials.len() < tests.len() && !trials.last().is_some_and(&is_last) {
            program.hear_progress(work, trials.len() as f64 / tests.len() as f64);
            let test = &tests[trials.len()];
            let [input, expected] = test.texts(judge)?;
            let run = program.run_within(&input, self.limit).await?;
            trials.push(Trial::judged(judge, test, &expected, run)?);
        }
        Ok(trials)
    }
}

fn try_side_by_side(
    program: &dyn Program,
    limit: Duration,
    judge: &Judge,
    tests: &[Test],
    work: &str,
    is_last: impl Fn(&Trial) -> bool + Sync,
) -> Result<Vec<Trial>, Error> {
    let try_one = |test: &Test| {
        let [input, expected] = test.texts(judge)?;
        Trial::judged(judge, test, &expected, program.run_within(&input, limit)?)
    };
    let next = AtomicUsize::new(0);
    let end = AtomicUsize::new(tests.len());
    let trials = Mutex::new(Vec::new());
    let worker = || loop {
        let number = next.fetch_add(1, Ordering::Relaxed);
        if number >= end.load(Ordering::Relaxed) {
            break;
        }
        program.hear_progress(work, number as f64 / tests.len() as f64);
        let trial = try_one(&tests[number]);
        if trial.as_ref().map_or(true, &is_last) {
            end.fetch_min(number + 1, Ordering::Relaxed);
        }
        if let Ok(mut trials) = trials.lock() {
            trials.push((number, trial));
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..program.runs_at_once().min(tests.len()) {
            scope.spawn(worker);
        }
        worker();
    });
    program.clean_up();
    let mut trials = trials.into_inner().unwrap_or_default();
    trials.sort_by_key(|(number, _)| *number);
    trials.into_iter().take(end.into_inner()).map(|(_, trial)| trial).collect()
}

/// The result of work on a [`Way::Blocking`] program, which has nothing to wait for.
pub fn at_once<T>(work: impl Future<Output = T>) -> T {
    use std::task::{Context, Poll, Waker};

    match std::pin::pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("only an awaited program is ever pending"),
    }
}
