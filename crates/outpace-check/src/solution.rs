//! The program under test, however it is run.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use outpace::in_parallel;
use outpace_base::{Error, Phrase};

use crate::judge::Judge;
use crate::trial::{Test, Trial};
use crate::{AsyncProgram, Program};

/// How a program's runs are made.
#[derive(Clone, Copy)]
pub enum Execution<'a> {
    Blocking(&'a dyn Program),
    Awaited(&'a dyn AsyncProgram),
}

/// The program under test, with the most time that a run of it gets.
#[derive(Clone, Copy)]
pub struct Solution<'a> {
    execution: Execution<'a>,
    limit: Duration,
}

impl<'a> Solution<'a> {
    pub fn new(execution: Execution<'a>) -> Self {
        Self { execution, limit: Duration::MAX }
    }

    /// The same program, with less time for each run.
    pub fn hurried(self, limit: Duration) -> Self {
        Self { limit, ..self }
    }

    pub fn has_runs_side_by_side(self) -> bool {
        matches!(self.execution, Execution::Blocking(program) if program.runs_at_once() > 1)
    }

    /// Runs tests until one `is_last`. Returns the trials in order, up to that one.
    pub async fn try_until(
        self,
        judge: &Judge,
        tests: &[Test],
        work: &Phrase,
        is_last: impl Fn(&Trial) -> bool + Sync,
    ) -> Result<Vec<Trial>, Error> {
        let program = match self.execution {
            Execution::Blocking(program) => {
                return try_side_by_side(program, self.limit, judge, tests, work, is_last);
            }
            Execution::Awaited(program) => program,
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
    work: &Phrase,
    is_last: impl Fn(&Trial) -> bool + Sync,
) -> Result<Vec<Trial>, Error> {
    let end = AtomicUsize::new(tests.len());
    let wanted = (0..).zip(tests).take_while(|numbered| numbered.0 < end.load(Ordering::Relaxed));
    let try_one = |test: &Test| {
        let [input, expected] = test.texts(judge)?;
        Trial::judged(judge, test, &expected, program.run_within(&input, limit)?)
    };
    let trials = in_parallel(program.runs_at_once().min(tests.len()), wanted, |(number, test)| {
        program.hear_progress(work, number as f64 / tests.len() as f64);
        let trial = try_one(test);
        if trial.as_ref().map_or(true, &is_last) {
            end.fetch_min(number + 1, Ordering::Relaxed);
        }
        trial
    });
    program.clean_up();
    trials.into_iter().take(end.into_inner()).collect()
}

/// The result of work on an [`Execution::Blocking`] program, which has nothing to wait for.
pub fn at_once<T>(work: impl Future<Output = T>) -> T {
    use std::task::{Context, Poll, Waker};

    match std::pin::pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("only an awaited program is ever pending"),
    }
}
