use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueHint;
use outpace_base::{Phrase, message};
use outpace_check::{Ending, Program, Report, Verdict};
use outpace_draw::Race;
use outpace_io::scenario::parse_duration;
use outpace_study::RaceReport;

use super::generate::{Maps, save};
use crate::failure::Failure;
use crate::language::{self, say};
use crate::solution::{Built, Process};
use crate::{input, progress, terminal};

#[derive(clap::Args)]
#[command(after_help = input::with_rule_sets(EXAMPLES))]
pub struct Check {
    #[command(flatten)]
    maps: Maps,

    /// Your solution, in C, C++, Java, Python, JavaScript or Rust. It runs with your own rights, in no sandbox
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath, required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,

    /// Processor time for each run. The default is 3 s on a small map and 15 s on a large one
    #[arg(long, value_name = "SECONDS", value_parser = time_limit)]
    time_limit: Option<Duration>,

    /// Write the failing map and its answer into this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    save: Option<PathBuf>,

    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,

    /// Or the command that runs it
    #[arg(last = true)]
    command: Vec<OsString>,
}

const EXAMPLES: &str = "
  outpace check boj-4179 main.cpp
  outpace check boj-3055 Main.java --lang ko
  outpace check cses-1194 --time-limit 1 --save failing -- ./a.out";

/// A longer input is saved, not printed.
const MOST_SHOWN: usize = 4000;

fn time_limit(text: &str) -> Result<Duration, &'static str> {
    let seconds = parse_duration(text).ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give seconds, from 0.001 to a day")
}

impl Check {
    pub fn run(self) -> Result<u8, Failure> {
        let rules = self.maps.rules;
        let built = self.source.as_deref().map(|path| Built::new(path, rules)).transpose()?;
        let command = built.as_ref().map_or(self.command, |built| built.command.clone());
        let process = Process::new(
            command,
            built.as_ref().map(|built| built.folder.path().to_owned()),
            self.time_limit,
        )?;
        let (suite, seed) = self.maps.make();
        let report = suite.check(&process)?;
        let sanitizer =
            built.and_then(|built| sanitize(&built, &process, &report)).unwrap_or_default();
        progress::clear();
        if let (Some(folder), Some(failure)) = (&self.save, &report.failure) {
            save(
                folder,
                &format!("{}-{seed}", self.maps.rules),
                [&failure.input, &failure.expected],
            )?;
        }

        let status = u8::from(report.failure.is_some());
        let mut out = BufWriter::new(io::stdout());
        let written = if self.json {
            writeln!(out, "{}", report.to_json(language::spoken(), &sanitizer))
                .map_err(Failure::from)
        } else {
            describe(&mut out, &report, &sanitizer)
        };
        match written.and_then(|()| Ok(out.flush()?)) {
            // A fault was found, whether or not anyone reads about it.
            Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(status),
            other => other.map(|()| status),
        }
    }
}

/// A fault of memory may as well give a wrong answer as a crash.
fn sanitize(built: &Built, process: &Process, report: &Report) -> Option<Vec<String>> {
    let failure = report
        .failure
        .as_ref()
        .filter(|failure| !failure.is_explained() && report.verdict != Verdict::TimeLimit)?;
    let run = process.with_command(built.sanitized()?).run(&failure.input);
    process.clean_up();
    let run = run.ok().filter(|run| matches!(run.ending, Ending::Crashed(_)))?;
    Some(run.cause().into_iter().map(str::to_owned).collect())
}

fn describe(out: &mut dyn Write, report: &Report, sanitizer: &[String]) -> Result<(), Failure> {
    writeln!(out, "{}", say(report.headline()))?;
    let Some(failure) = &report.failure else { return Ok(()) };
    let is_small = failure.input.len() <= MOST_SHOWN;
    if is_small {
        writeln!(out, "\n{}", failure.input)?;
    } else {
        let words = message!(
            "too-large-to-print",
            "({sizes} cells: too large to print. --save DIR writes it.)",
            sizes = failure.sizes()
        );
        writeln!(out, "\n{}\n", say(words))?;
    }
    let [expected, output] = failure.glimpses(language::spoken());
    writeln!(out, "{} {expected}", say(message!("right-answer", "Right answer:")))?;
    writeln!(out, "{}  {output}", say(message!("your-answer", "Your answer:")))?;
    if !failure.detail.is_empty() {
        writeln!(out, "{}", say(&failure.detail))?;
    }
    if report.verdict == Verdict::RuntimeError {
        quote(out, message!("stderr-says", "Its standard error says:"), &failure.run.cause())?;
    }
    quote(out, message!("sanitizers-say", "Built again with sanitizers, it says:"), sanitizer)?;
    for case in failure.cases.iter().take(5).filter(|_| is_small) {
        let race = Race::from(RaceReport::as_asked(case)?);
        write!(out, "\n{}", race.text(terminal::screen()))?;
    }

    let mut last_words = report.advice();
    if report.verdict == Verdict::TimeLimit {
        let cure = message!("raise-time-limit", "For a slow language, raise --time-limit.");
        last_words.push(Phrase::join([cure, report.judges_limit()], " "));
    }
    Ok(writeln!(out, "\n{}", say(Phrase::join(last_words, "\n")))?)
}

/// Lines that a program wrote, unless there are none.
fn quote(out: &mut dyn Write, heading: Phrase, lines: &[impl AsRef<str>]) -> io::Result<()> {
    if !lines.is_empty() {
        writeln!(out, "\n{}", say(heading))?;
    }
    let safe =
        |line: &str| line.replace(char::is_control, " ").chars().take(300).collect::<String>();
    lines.iter().try_for_each(|line| writeln!(out, "  {}", safe(line.as_ref())))
}
