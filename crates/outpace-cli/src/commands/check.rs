use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::ValueHint;
use outpace_draw::Race;
use outpace_io::scenario::parse_duration;
use serde::Serialize;

use super::generate::{Maps, save};
use crate::check::{Judge, Program, Trial, Verdict, diagnose, shrink};
use crate::failure::Failure;
use crate::{input, json, progress, terminal};

#[derive(clap::Args)]
#[command(after_help = input::with_rule_sets(EXAMPLES))]
pub struct Check {
    #[command(flatten)]
    maps: Maps,

    /// For each run. The default is 3 s on a small map and 15 s on a large one
    #[arg(long, value_name = "SECONDS", value_parser = time_limit)]
    time_limit: Option<Duration>,

    /// Write the failing map and its answer into this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    save: Option<PathBuf>,

    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,

    /// The command that runs your program. It runs with your own rights, in no sandbox
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

const EXAMPLES: &str = "\
Examples:
  outpace check boj-4179 -- python3 main.py
  outpace check cses-1194 --time-limit 1 --save failing -- ./a.out";

/// A longer input is saved, not printed.
const MOST_SHOWN: usize = 4000;

fn time_limit(text: &str) -> Result<Duration, &'static str> {
    let seconds = parse_duration(text).ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give seconds, from 0.001 to a day")
}

#[derive(Serialize)]
struct Report<'a> {
    verdict: &'static str,
    seed: u64,
    tried: usize,
    slowest: f64,
    time_limit: f64,
    failure: Option<Found<'a>>,
}

#[derive(Serialize)]
struct Found<'a> {
    input: &'a str,
    expected: &'a str,
    output: String,
    stderr: &'a str,
    detail: &'a str,
    cells: usize,
    fully_shrunk: bool,
    mistake: Option<&'static str>,
    diagnosis: Option<String>,
}

impl Check {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let (judge, seed, tests) = self.maps.make();
        let program = Program::new(self.command, self.time_limit)?;
        progress::start();
        let mut trials =
            program.try_until(&judge, &tests, &format!("testing with seed {seed}"), |trial| {
                trial.verdict != Verdict::Accepted
            })?;
        let slowest =
            trials.iter().map(|trial| (trial.run.time, trial.run.limit)).max().unwrap_or_default();
        let (slowest, time_limit) = (slowest.0.as_secs_f64(), slowest.1.as_secs_f64());
        let mut report =
            Report { verdict: "AC", seed, tried: trials.len(), slowest, time_limit, failure: None };
        let mut out = BufWriter::new(io::stdout());

        let Some(first) = trials.pop_if(|trial| trial.verdict != Verdict::Accepted) else {
            progress::clear();
            if self.json {
                json::write_line(&mut out, &report)?;
            } else {
                writeln!(
                    out,
                    "AC on all {} inputs tried (seed {seed}). The slowest took {slowest:.2} s, of {time_limit} s allowed.",
                    report.tried
                )?;
                writeln!(out, "That is no proof: another seed tries other maps.")?;
            }
            out.flush()?;
            return Ok(ExitCode::SUCCESS);
        };
        let (smallest, fully_shrunk) = shrink(&judge, &program, first.clone())?;
        let seen: Vec<_> = trials.iter().chain([&first, &smallest]).collect();
        let (mistake, diagnosis) = diagnose(&judge, &program, &seen, seed)?
            .map(|found| (found.name, found.sentence))
            .unzip();
        progress::clear();

        let texts = smallest.test.texts(&judge)?;
        if let Some(folder) = &self.save {
            save(folder, &format!("{}-{seed}", judge.rules), &texts)?;
        }
        let (Trial { run, detail, test, verdict }, [input, expected]) = (&smallest, &texts);
        let output = run
            .output
            .chars()
            .take(if *verdict == Verdict::OutputLimit { MOST_SHOWN } else { usize::MAX })
            .collect();
        let found = Found {
            input,
            expected,
            output,
            stderr: &run.errors,
            detail,
            cells: test.cells(),
            fully_shrunk,
            mistake,
            diagnosis,
        };
        report.verdict = verdict.names()[0];
        let written = if self.json {
            json::write_line(&mut out, &Report { failure: Some(found), ..report })
        } else {
            describe(&mut out, &judge, &smallest, &found, &report)
        };
        match written.and_then(|()| Ok(out.flush()?)) {
            // A fault was found, whether or not anyone reads about it.
            Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
                Ok(ExitCode::from(1))
            }
            other => other.map(|()| ExitCode::from(1)),
        }
    }
}

fn describe(
    out: &mut dyn Write,
    judge: &Judge,
    trial: &Trial,
    found: &Found<'_>,
    report: &Report<'_>,
) -> Result<(), Failure> {
    let ([short, long], is_small) = (trial.verdict.names(), found.input.len() <= MOST_SHOWN);
    let effort = if found.fully_shrunk { "" } else { " in the time for shrinking" };
    writeln!(
        out,
        "{short}: {long} on input {} (seed {}). The smallest that was found{effort}:\n",
        report.tried, report.seed
    )?;
    if is_small {
        writeln!(out, "{}", found.input)?;
    } else {
        let sizes: Vec<_> = trial
            .test
            .boards
            .iter()
            .take(5)
            .map(|board| format!("{}×{}", board.rows, board.cols))
            .collect();
        writeln!(out, "({} cells: too large to print. --save DIR writes it.)\n", sizes.join(", "))?;
    }
    writeln!(
        out,
        "Right answer: {}\nYour answer:  {}",
        glimpse(found.expected),
        glimpse(&found.output)
    )?;
    if !found.detail.is_empty() {
        writeln!(out, "{}", found.detail)?;
    }
    if trial.verdict == Verdict::RuntimeError && !found.stderr.trim().is_empty() {
        let lines: Vec<_> = found.stderr.trim_end().lines().collect();
        writeln!(out, "\nThe end of its standard error:")?;
        lines[lines.len().saturating_sub(10)..]
            .iter()
            .try_for_each(|line| writeln!(out, "  {}", line.replace(char::is_control, " ")))?;
    }
    if is_small {
        for case in trial.test.cases(judge)?.iter().take(5) {
            // For a longest wait, the race at the last moment is the telling one.
            let wait = case
                .grid()
                .deadline()?
                .longest_wait(case.start())
                .filter(|wait| wait.is_finite() && judge.rules.asks_longest_wait());
            write!(
                out,
                "\n{}",
                Race::on_grid(case.grid(), case.start(), wait.unwrap_or(0.0) as u32)?
                    .text(terminal::screen())
            )?;
        }
    }
    match &found.diagnosis {
        Some(sentence) => writeln!(out, "\nLikely mistake: {sentence}")?,
        None if trial.verdict == Verdict::TimeLimit => writeln!(
            out,
            "\nRuns share the cores, and are timed by the clock. For a slow language or a busy machine, raise --time-limit."
        )?,
        None if trial.verdict == Verdict::RuntimeError && report.tried == 1 => writeln!(
            out,
            "\nIt failed on the very first input: see whether the command after -- runs by itself."
        )?,
        None => writeln!(out, "\nNo known mistake fits all of this program's answers.")?,
    }
    Ok(())
}

/// The start of an output, on one line and safe to show.
fn glimpse(output: &str) -> String {
    let words: Vec<_> = output.split_whitespace().take(100).collect();
    let line = words.join(" ").replace(char::is_control, "\u{fffd}");
    match line.char_indices().nth(200) {
        _ if line.is_empty() => "(nothing)".to_owned(),
        Some((cut, _)) => format!("{}…", &line[..cut]),
        None => line,
    }
}
