use std::fmt;

use outpace_base::{Error, message};
use outpace_io::contest::Rules;

use crate::diagnose::diagnose;
use crate::generate::{self, generate};
use crate::judge::Judge;
use crate::shrink::shrink;
use crate::solution::{Execution, Solution, at_once};
use crate::trial::{Test, Trial};
use crate::{AsyncProgram, Failure, Program, Report, Verdict, clues};
use crate::{mistakes, shapes};

/// Inputs that are legal for a judge, and aimed at the usual mistakes, small ones first.
pub struct Suite {
    judge: Judge,
    seed: u64,
    tests: Vec<Test>,
}

/// One input of a suite.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Input {
    /// What it was made to find, such as `no-source`.
    pub aim: &'static str,
    /// The judge's input.
    pub text: String,
    /// A right output.
    pub answer: String,
}

impl Suite {
    /// `count` inputs. The same seed gives the same ones.
    pub fn new(rules: Rules, seed: u64, count: usize) -> Self {
        let judge = Judge::new(rules);
        Self { tests: generate(&judge, seed, count), judge, seed }
    }

    /// Whether an input may have this [`aim`](Input::aim), under any rules.
    pub fn has_aim(aim: &str) -> bool {
        let of_mistakes = Rules::ALL
            .iter()
            .flat_map(|&rules| mistakes::all(&Judge::new(rules)))
            .filter_map(mistakes::Mistake::name);
        generate::aims().chain(shapes::aims()).chain(of_mistakes).any(|known| known == aim)
    }

    /// Its inputs, with their answers. One fails only for lack of memory.
    pub fn inputs(&self) -> impl ExactSizeIterator<Item = Result<Input, Error>> {
        self.tests.iter().map(|test| {
            let [text, answer] = test.texts(&self.judge)?;
            Ok(Input { aim: test.aim, text, answer })
        })
    }

    /// Runs a program on each input until one fails, then shrinks that one and looks for the mistake.
    pub fn check(&self, program: &dyn Program) -> Result<Report, Error> {
        at_once(self.examine(Solution::new(Execution::Blocking(program))))
    }

    /// Finds a failing input, shrinks it and looks for the mistake, for a program whose runs are awaited.
    pub async fn check_async(&self, program: &dyn AsyncProgram) -> Result<Report, Error> {
        self.examine(Solution::new(Execution::Awaited(program))).await
    }

    async fn examine(&self, program: Solution<'_>) -> Result<Report, Error> {
        let Self { judge, seed, tests } = self;
        let fails = |trial: &Trial| trial.verdict != Verdict::Accepted;
        let (mut trials, work) = (
            Vec::new(),
            message!("work-testing", "testing with seed {seed}", seed = seed.to_string()),
        );
        while trials.len() < tests.len() && !trials.last().is_some_and(fails) {
            trials.extend(program.try_until(judge, &tests[trials.len()..], &work, fails).await?);
            // It may have been slowed by the runs beside it.
            if program.has_runs_side_by_side()
                && let Some(slow) = trials.pop_if(|trial| trial.verdict == Verdict::TimeLimit)
            {
                let work = message!("work-timing", "timing it again, alone");
                trials.extend(program.try_until(judge, &[slow.test], &work, fails).await?);
            }
        }
        let (slowest, time_limit) =
            trials.iter().map(|trial| (trial.run.time, trial.run.limit)).max().unwrap_or_default();
        let report = Report {
            verdict: Verdict::Accepted,
            tried: trials.len(),
            slowest,
            time_limit,
            failure: None,
            undecided: None,
            rules: judge.rules,
            seed: *seed,
        };
        let Some(first) = trials.last().filter(|trial| fails(trial)) else { return Ok(report) };
        if first.verdict == Verdict::Undecided {
            let undecided = Some(first.detail.clone());
            return Ok(Report { verdict: first.verdict, undecided, ..report });
        }

        let (smallest, is_fully_shrunk) = shrink(judge, program, first.clone()).await?;
        let seen: Vec<_> = trials.iter().chain([&smallest]).collect();
        let diagnosis = diagnose(judge, program, &seen, *seed).await?;
        let clues = match diagnosis {
            Some(_) => Vec::new(),
            None => clues::find(judge, program, &trials, &smallest, *seed).await?,
        };
        let Trial { test, run, verdict, detail } = smallest;
        let [input, expected] = test.texts(judge)?;
        let failure = Failure {
            input,
            cases: test.cases(judge)?,
            expected,
            run,
            detail,
            is_fully_shrunk,
            diagnosis,
            clues,
        };
        Ok(Report { verdict, failure: Some(failure), ..report })
    }
}

impl fmt::Debug for Suite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Suite({}, seed {}, {} inputs)", self.judge.rules, self.seed, self.tests.len())
    }
}
