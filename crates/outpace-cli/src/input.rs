//! The arguments that say what to read, and the reading.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::ValueHint;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use outpace_base::message;
use outpace_io::contest::{Cases, Rules};
use outpace_io::{Disk, is_scenario};
use outpace_study::Map;

use crate::failure::{Failure, Severity, tell};
use crate::language::say;
use crate::{help, progress};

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

    pub fn is_scenario(&self) -> bool {
        self.path().is_some_and(is_scenario)
    }

    /// Calls `visit` with each map, and whether it is the last. By then all the input is known to be right.
    fn each_map(
        &self,
        mut visit: impl FnMut(Map, Option<Rules>, bool) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if let Some(path) = self.path().filter(|path| is_scenario(path)) {
            if self.rules.is_some() || self.case.is_some() {
                return Err(Failure::usage(
                    "--rules and --case are for contest maps",
                    "leave them out for a scenario",
                ));
            }
            return visit(Map::load(&Disk, path, progress::monitor())?, None, true);
        }

        let name = || match self.path() {
            Some(path) => path.display().to_string(),
            None => say(message!("standard-input", "standard input")),
        };
        let mut cases =
            self.open().map_err(|error| outpace_io::Error::from(error).in_file(name()))?;
        while let Some(case) = cases.next() {
            if cases.is_finished() {
                cases.cautions().iter().for_each(|note| tell(Severity::Note, note.message()));
            }
            let case = case.map_err(|error| error.in_file(name()))?;
            let rules = case.rules();
            visit(Map::contest(case, cases.cautions()), Some(rules), cases.is_finished())?;
        }
        Ok(())
    }

    /// The map that `--case` picks, or else the first, with a heading that names it.
    pub fn one_map(&self) -> Result<(Map, String), Failure> {
        let wanted = self.case.map_or(1, usize::from);
        let mut found = None;
        let mut count = 0;
        self.each_map(|map, rules, _| {
            count += 1;
            found = found.take().or((count == wanted).then_some((map, rules)));
            Ok(())
        })?;
        let Some((map, rules)) = found else {
            let message = message!(
                "no-such-case",
                "there is no case {wanted}: the input has {count}",
                wanted,
                count
            );
            return Err(Failure::usage(
                message,
                message!("give-a-case", "give --case a number from 1 to {count}", count),
            ));
        };
        let name = self.path().and_then(Path::file_name).map(|name| name.to_string_lossy());
        let mut title = name.unwrap_or(rules.map_or("", Rules::title).into()).into_owned();
        if count > 1 {
            let _ = write!(title, ", case {wanted}");
            if self.case.is_none() {
                tell(
                    Severity::Note,
                    message!(
                        "showing-first-case",
                        "showing the first of {count} cases: pick another with --case",
                        count
                    ),
                );
            }
        }
        Ok((map, title))
    }

    /// Lets `print` write about each map. Nothing comes out unless all the input is right.
    pub fn print_each_map(
        &self,
        mut print: impl FnMut(&Map, &mut dyn Write) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut held = Vec::new();
        let mut visit = |map: Map, _, is_last: bool| {
            if !is_last {
                return print(&map, &mut held);
            }
            let mut out = BufWriter::new(io::stdout().lock());
            out.write_all(&held)?;
            print(&map, &mut out)?;
            Ok(out.flush()?)
        };
        if self.case.is_some() {
            visit(self.one_map()?.0, None, true)
        } else {
            self.each_map(visit)
        }
    }

    fn open(&self) -> io::Result<Cases> {
        if let Some(path) = self.path() {
            return Ok(Cases::from_file(File::open(path)?, self.rules));
        }
        if io::stdin().is_terminal() {
            let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            tell(
                Severity::Note,
                message!(
                    "waiting-for-map",
                    "waiting for a map: paste one, then press {keys} on a new line. Or give a file's name; see --help",
                    keys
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
    let mut page =
        help::examples(examples) + "\n\n" + &help::say(message!("rule-sets-heading", "Rule sets:"));
    for rules in Rules::ALL {
        let _ = write!(page, "\n  {rules:14} {:22} {}", rules.title(), help::say(rules.legend()));
    }
    page
}
