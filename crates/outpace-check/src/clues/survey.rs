//! Runs a program on many small maps, and finds the feature that its failures share.

use std::collections::HashSet;
use std::time::Duration;

use outpace_base::{Error, message};

use super::claims::{Claim, LEAST_FAILURES, Link, Sample};
use super::features::{ALL, Specimen};
use super::{Clue, Suspect, direction, work};
use crate::Verdict;
use crate::board::{Board, OPEN, RUNNER, SOURCE, WALL};
use crate::dice::Dice;
use crate::generate::Maker;
use crate::trial::{Budget, Test, Trial};
use crate::verdict::outcomes;

/// The maps in each round, and the time that they may take.
const MAPS: usize = 120;
const BUDGET: Duration = Duration::from_secs(10);

struct Survey<'a> {
    suspect: &'a Suspect<'a>,
    maker: Maker<'a>,
    samples: Vec<Sample>,
    drawn: HashSet<Board>,
}

fn features_of(specimen: &Specimen<'_>) -> u32 {
    (0..).zip(&ALL).map(|(bit, feature)| u32::from((feature.is_in)(specimen)) << bit).sum()
}

impl Survey<'_> {
    /// A map that differs a little from a failing one, or else any.
    fn draw(&mut self) -> Option<Board> {
        let failing: Vec<_> = self.samples.iter().filter(|sample| sample.fails).collect();
        let rng = &mut self.maker.rng;
        let Some(near) = rng.choice(&failing).filter(|_| rng.u8(..3) == 0) else {
            let side = [3, 4, 5, 6, 7, 9][rng.usize(..6)];
            return self.suspect.judge.admit(self.maker.random(side));
        };
        let mut board = near.board.clone();
        for _ in 0..rng.usize(1..4) {
            let (start, cell) = (board.start(), rng.usize(..board.cells.len()));
            match rng.u8(..6) {
                0 => board.cells.swap(start, cell),
                1 => {
                    board =
                        board.padded([0; 4].map(|_| rng.usize(..2)), [OPEN, WALL][rng.usize(..2)])
                }
                _ if board.cells[cell] != RUNNER => {
                    board.cells[cell] = [OPEN, WALL, SOURCE][rng.usize(..3)]
                }
                _ => {}
            }
        }
        self.suspect.judge.admit(board)
    }

    fn add(&mut self, trial: &Trial) {
        let (judge, fails) = (self.suspect.judge, trial.verdict == self.suspect.failure.verdict);
        if let ([board], true) =
            (&trial.test.boards[..], fails || trial.verdict == Verdict::Accepted)
        {
            let specimen = Specimen::new(judge, board);
            let given = outcomes(judge, &trial.run.output, judge.rules.failure())
                .filter(|all| all.len() == 1)
                .map(|all| all[0]);
            self.samples.push(Sample {
                board: board.clone(),
                features: features_of(&specimen),
                fails,
                answers: (specimen.answer, given),
            });
        }
    }

    /// Runs it on a round of new maps whose features are `wanted`.
    async fn try_more(&mut self, wanted: impl Fn(u32) -> bool) -> Result<(), Error> {
        let (Suspect { judge, program, failure, seen, .. }, mut tests) =
            (*self.suspect, Vec::new());
        for _ in 0..40 * MAPS {
            let board = self.draw().filter(|board| {
                wanted(features_of(&Specimen::new(judge, board)))
                    && self.drawn.insert(board.clone())
            });
            tests.extend(board.map(|board| Test::of("survey", board)));
            if tests.len() == MAPS {
                break;
            }
        }
        // A program that loops on a small map need not be waited for again and again.
        let usual = seen
            .iter()
            .filter(|trial| trial.verdict == Verdict::Accepted)
            .map(|trial| trial.run.time)
            .max();
        let limit = (5 * usual.unwrap_or_default()).max(Duration::from_millis(250));
        let is_slow = failure.verdict == Verdict::TimeLimit;
        let program = if is_slow { program.hurried(limit) } else { program };
        let budget = Budget::new(BUDGET);
        let trials = program.try_until(judge, &tests, &work(), |trial| budget.spend(trial)).await?;
        trials.iter().for_each(|trial| self.add(trial));
        Ok(())
    }

    fn apart_from(&self, told: u32) -> Vec<&Sample> {
        self.samples.iter().filter(|sample| told == 0 || !sample.has(told)).collect()
    }

    /// Takes away one feature at a time, of those that every failure has.
    async fn vary_features(&mut self) -> Result<(), Error> {
        let failing = self.samples.iter().filter(|sample| sample.fails);
        let shared = failing.fold(u32::MAX, |shared, sample| shared & sample.features);
        self.try_more(|features| (shared & !features).count_ones() == 1).await
    }

    /// The best claim that has outlasted the maps that could refute it, among those without the features `told`.
    async fn tested_claim(&mut self, told: u32) -> Result<Option<Claim>, Error> {
        for _ in 0..3 {
            let Some(claim) = Claim::best(&self.apart_from(told)) else { break };
            self.try_more(|features| {
                (told == 0 || features & told != told) && claim.is_tested_by(features)
            })
            .await?;
            if claim.holds(&self.apart_from(told)) {
                return Ok(Some(claim));
            }
        }
        Ok(None)
    }
}

/// Also returns the cells of the smallest map that failed.
pub async fn clues(suspect: &Suspect<'_>) -> Result<(Vec<Clue>, usize), Error> {
    let maker = Maker { judge: suspect.judge, rng: Dice::with_seed(suspect.seed) };
    let drawn = suspect.failure.test.boards.iter().cloned().collect();
    let mut survey = Survey { suspect, maker, samples: Vec::new(), drawn };
    survey.add(suspect.failure);
    survey.try_more(|_| true).await?;
    let (all, mut clues) = (survey.samples.len(), Vec::new());
    if survey.samples.iter().all(|sample| sample.fails)
        && all >= LEAST_FAILURES
        && suspect.seen.len() == 1
    {
        let hint = message!(
            "hint-always",
            "Perhaps it reads another form of input, or prints more than the answer, or is for another problem."
        );
        let text =
            message!("fails-always", "It fails on every map: all {all} that were tried.", all);
        return Ok((vec![Clue { kind: "always", text, hint }], 0));
    }
    survey.try_more(|_| true).await?;
    survey.vary_features().await?;

    if let Some(first) = survey.tested_claim(0).await? {
        let sentence = |how| message!("it-fails", "It fails {how}", how);
        clues = first.tell(sentence, &survey.apart_from(0));
        // What is left once one cause is set aside may have a cause of its own.
        if first.link != Link::OnlyWhen
            && let Some(second) = survey.tested_claim(first.features).await?
        {
            let sentence = |how| message!("it-also-fails", "Apart from those, it fails {how}", how);
            clues.extend(second.tell(sentence, &survey.apart_from(first.features)));
        }
    }
    let is_said = |clue: &Clue| {
        clue.kind == "invents-escape" && clues.iter().any(|told| told.kind == "no-way-out")
    };
    let is_wrong = suspect.failure.verdict == Verdict::WrongAnswer;
    clues.extend(direction::clue(&survey.samples).filter(|clue| is_wrong && !is_said(clue)));
    let failing =
        survey.samples.iter().filter(|sample| sample.fails).map(|sample| sample.board.cells.len());
    Ok((clues, failing.fold(suspect.failure.test.cells(), usize::min)))
}
