//! The arguments that say what to read, and the reading.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::ValueHint;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use outpace_draw::Race;
use outpace_io::contest::{Case, Cases, Rules};
use outpace_io::scenario::Scenario;

use crate::failure::{Failure, tell};
use crate::runner::Runner;
use crate::{progress, summary};

#[derive(clap::Args)]
pub struct Input {
    /// A contest map, or a scenario if it ends in .toml. Without one, or with `-`, standard input is read
    #[arg(value_name = "INPUT", value_hint = ValueHint::FilePath)]
    path: Option<PathBuf>,

    /// The rule set. Without it, the rules are recognised from the map
    #[arg(long, value_name = "RULES", value_parser = rules_parser(), ignore_case = true, hide_possible_values = true)]
    rules: Option<Rules>,

    /// Of a file with many cases, take only this one, counted from 1
    #[arg(long, value_name = "N", value_parser = |text: &str| text.parse::<NonZeroUsize>().map_err(|_| "cases are counted from 1"))]
    case: Option<NonZeroUsize>,
}

impl Input {
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// The scenario, if the input is one.
    pub fn scenario(&self) -> Result<Option<Scenario>, Failure> {
        let Some(path) = self.path().filter(|path| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
        }) else {
            return Ok(None);
        };
        if self.rules.is_some() || self.case.is_some() {
            return Err(Failure::usage(
                "--rules and --case are for contest maps",
                "leave them out for a scenario",
            ));
        }
        let scenario = Scenario::load_monitored(path, progress::monitor())?;
        scenario.warnings().iter().for_each(|warning| tell("warning", warning));
        Ok(Some(scenario))
    }

    /// Calls `visit` with each case, and whether it is the last. By then all the input is known to
    /// be right.
    fn each_case(
        &self,
        mut visit: impl FnMut(Case, bool) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let name = self.path().unwrap_or(Path::new("standard input")).display();
        let mut cases =
            self.open().map_err(|error| outpace_io::Error::from(error).in_file(&name))?;
        while let Some(case) = cases.next() {
            if cases.is_finished() {
                cases.notes().iter().for_each(|note| tell("note", note));
            }
            visit(case.map_err(|error| error.in_file(&name))?, cases.is_finished())?;
        }
        Ok(())
    }

    /// The case that `--case` picks, or the first, and how many there are.
    fn one_case(&self) -> Result<(Case, usize), Failure> {
        let (wanted, mut found, mut count) = (self.case.map_or(1, usize::from), None, 0);
        self.each_case(|case, _| {
            count += 1;
            found = found.take().or(Some(case).filter(|_| count == wanted));
            Ok(())
        })?;
        let missing = || {
            Failure::usage(
                format!("there is no case {wanted}: the input has {count}"),
                format!("give --case a number from 1 to {count}"),
            )
        };
        Ok((found.ok_or_else(missing)?, count))
    }

    /// The one race to draw or play, named after its file.
    pub fn race(&self, scenario: Option<&Scenario>, runner: &Runner) -> Result<Race, Failure> {
        let name = self.path().and_then(Path::file_name);
        if let Some(scenario) = scenario {
            let (start, depart) = (runner.start.find(scenario)?, runner.seconds()?);
            let race = Race::on_course(scenario.course().deadline()?, start, depart)?;
            progress::clear();
            summary::cautions(scenario).for_each(|caution| tell("note", caution));
            return Ok(race.with_title(&name.unwrap_or_default().to_string_lossy()));
        }
        let (depart, (case, count)) = (runner.ticks()?, self.one_case()?);
        let mut title = name
            .map_or(case.rules().title().to_owned(), |name| name.to_string_lossy().into_owned());
        if count > 1 {
            let _ = write!(title, ", case {}", self.case.map_or(1, usize::from));
            if self.case.is_none() {
                tell(
                    "note",
                    format_args!("showing the first of {count} cases: pick another with --case"),
                );
            }
        }
        Ok(Race::on_grid(case.grid(), case.start(), depart)?.with_title(&title))
    }

    /// Lets `print` write about each case. Nothing comes out unless all the input is right.
    pub fn print_each_case(
        &self,
        mut print: impl FnMut(&Case, &mut dyn Write) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut held = Vec::new();
        let mut visit = |case: Case, is_last: bool| {
            if !is_last {
                return print(&case, &mut held);
            }
            let mut out = BufWriter::new(io::stdout().lock());
            out.write_all(&held)?;
            print(&case, &mut out)?;
            Ok(out.flush()?)
        };
        if self.case.is_some() { visit(self.one_case()?.0, true) } else { self.each_case(visit) }
    }

    fn open(&self) -> io::Result<Cases> {
        if let Some(path) = self.path() {
            return Ok(Cases::from_file(File::open(path)?, self.rules));
        }
        if io::stdin().is_terminal() {
            let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            tell(
                "note",
                format_args!(
                    "waiting for a map: paste one, then press {keys} on a new line. Or give a file's name; see --help"
                ),
            );
            return Ok(Cases::from_reader(io::stdin(), self.rules));
        }
        // As a file, a redirected map can be streamed instead of held in memory.
        #[cfg(unix)]
        if let Ok(handle) = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned() {
            return Ok(Cases::from_file(handle.into(), self.rules));
        }
        Ok(Cases::from_reader(io::stdin(), self.rules))
    }
}

pub fn rules_parser() -> impl TypedValueParser<Value = Rules> {
    let names = Rules::ALL.iter().map(|rules| PossibleValue::new(rules.name()).help(rules.title()));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Rules>())
}

/// The end of a help page: `examples`, then a table of the rule sets.
pub fn with_rule_sets(examples: &str) -> String {
    let mut help = format!("{examples}\n\nRule sets:");
    for rules in Rules::ALL {
        let _ = write!(help, "\n  {rules:14} {:22} {}", rules.title(), rules.legend());
    }
    help
}
