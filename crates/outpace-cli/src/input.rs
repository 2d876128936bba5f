//! The arguments that say what to read, and the reading.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::ValueHint;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use outpace_io::contest::{Case, Cases, Rules};

use crate::failure::{Failure, tell};

#[derive(clap::Args)]
pub struct Input {
    /// A contest map. Without one, or with `-`, standard input is read
    #[arg(value_name = "INPUT", value_hint = ValueHint::FilePath)]
    path: Option<PathBuf>,

    /// The rule set. Without it, the rules are recognised from the map
    #[arg(long, value_name = "RULES", value_parser = rules_parser(), ignore_case = true, hide_possible_values = true)]
    rules: Option<Rules>,
}

impl Input {
    fn path(&self) -> Option<&Path> {
        self.path.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// Calls `visit` with each case, and whether it is the last. By then all the input is known to
    /// be right.
    pub fn each_case(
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

    /// Lets `print` write about each case. Nothing comes out unless all the input is right.
    pub fn print_each_case(
        &self,
        mut print: impl FnMut(&Case, &mut dyn Write) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut held = Vec::new();
        self.each_case(|case, is_last| {
            if !is_last {
                return print(&case, &mut held);
            }
            let mut out = BufWriter::new(io::stdout().lock());
            out.write_all(&held)?;
            print(&case, &mut out)?;
            Ok(out.flush()?)
        })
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

fn rules_parser() -> impl TypedValueParser<Value = Rules> {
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

/// Parses a number of whole ticks.
pub fn ticks(text: &str) -> Result<u32, String> {
    text.trim()
        .parse()
        .map_err(|_| format!("a contest map takes whole ticks, from 0 to {}", u32::MAX))
}
