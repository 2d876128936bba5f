//! Tests, and what a program does with them.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use outpace::Search;
use outpace_base::{Error, Phrase, message};
use outpace_io::contest::{Case, to_text};
use web_time::Instant;

use crate::board::Board;
use crate::judge::Judge;
use crate::verdict::fault;
use crate::{Ending, Run, Verdict};

/// One input file.
#[derive(Clone, PartialEq)]
pub struct Test {
    /// What it was made to find.
    pub aim: &'static str,
    pub boards: Vec<Board>,
}

impl Test {
    pub fn of(aim: &'static str, board: Board) -> Self {
        Self { aim, boards: vec![board] }
    }

    pub fn cells(&self) -> usize {
        self.boards.iter().map(|board| board.cells.len()).sum()
    }

    pub fn cases(&self, judge: &Judge) -> Result<Vec<Case>, outpace::Error> {
        self.boards.iter().map(|board| judge.case(board)).collect()
    }

    /// The input, and the engine's answer.
    pub fn texts(&self, judge: &Judge) -> Result<[String; 2], outpace::Error> {
        let (cases, mut search) = (self.cases(judge)?, Search::new());
        let answers = cases
            .iter()
            .map(|case| Ok(format!("{}\n", case.answer(&mut search, 0)?)))
            .collect::<Result<_, outpace::Error>>()?;
        Ok([to_text(&cases), answers])
    }
}

/// A test that has been run.
#[derive(Clone)]
pub struct Trial {
    pub test: Test,
    pub run: Run,
    pub verdict: Verdict,
    /// More about the verdict, or nothing.
    pub detail: Phrase,
}

impl Trial {
    pub fn judged(judge: &Judge, test: &Test, expected: &str, run: Run) -> Result<Self, Error> {
        let (verdict, detail) = match &run.ending {
            Ending::TooSlow => (
                Verdict::TimeLimit,
                message!(
                    "still-running",
                    "It was still running after {seconds} s.",
                    seconds = run.limit.as_secs_f64().to_string()
                ),
            ),
            Ending::TooLong => (
                Verdict::OutputLimit,
                message!("printed-too-much", "It printed far more than any answer."),
            ),
            Ending::Crashed(how) => {
                (Verdict::RuntimeError, message!("ended-with", "It ended with {how}.", how))
            }
            Ending::Undecided(why) => (Verdict::Undecided, why.clone()),
            Ending::Finished => {
                match fault(judge, &test.boards, &test.cases(judge)?, expected, &run.output)? {
                    Some(detail) => (Verdict::WrongAnswer, detail),
                    None => (Verdict::Accepted, Phrase::default()),
                }
            }
        };
        Ok(Self { test: test.clone(), run, verdict, detail })
    }
}

/// Time for an experiment. It counts the runs' own time, so that a busy machine finds the same.
pub struct Budget {
    time: Duration,
    spent_micros: AtomicU64,
    began: Instant,
}

impl Budget {
    /// However busy the machine, it ends after so many times as long by the clock.
    const PATIENCE: u32 = 3;

    pub fn new(time: Duration) -> Self {
        Self { time, spent_micros: AtomicU64::new(0), began: Instant::now() }
    }

    /// Returns whether that was the last of it.
    pub fn spend(&self, trial: &Trial) -> bool {
        self.spent_micros.fetch_add(trial.run.time.as_micros() as u64, Ordering::Relaxed);
        self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        Duration::from_micros(self.spent_micros.load(Ordering::Relaxed)) > self.time
            || self.began.elapsed() > Self::PATIENCE * self.time
    }
}
