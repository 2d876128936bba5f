//! The `outpace` command, for the programs that start it: its own, and the Python package.

mod commands;
mod failure;
mod homes;
mod input;
mod language;
mod output;
mod pictures;
mod present;
mod progress;
mod runner;
mod solution;
mod terminal;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser};

/// Find the way out of a grid before a spreading hazard closes it
#[derive(Parser)]
#[command(name = "outpace", version, arg_required_else_help = true, after_help = input::with_rule_sets(EXAMPLES))]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,

    /// The language of what is said of contest maps: en or ko. The default is the locale's
    #[arg(long, global = true, hide_possible_values = true, display_order = 900)]
    lang: Option<language::LanguageName>,

    /// The most threads to use. The default is one for each core. Results are the same on any number
    #[arg(long, global = true, value_name = "N", display_order = 901, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

const EXAMPLES: &str = "\
Examples:
  outpace solve map.txt             the judge's answer
  outpace solve map.txt --show      and the race that gives it
  outpace deadline map.txt          how long the runner can wait
  outpace play map.txt              a replay in the terminal
  outpace draw map.txt -o race.gif  a picture, an animation or a page
  outpace check boj-4179 main.cpp   the smallest map on which your program is wrong
  outpace deadline scenario.toml -o deadline.tif
                                    every cell's deadline on real terrain";

/// Runs it, with its own name as the first argument, and returns its exit status. It may take over the
/// process's signals and children, so the process should end then.
pub fn run(args: Vec<OsString>) -> u8 {
    language::choose(&args);
    let wants_help = args.len() == 1
        || args.iter().any(|arg| ["-h", "--help", "help"].iter().any(|own| arg == own));
    let command = if wants_help { language::with_help(Cli::command()) } else { Cli::command() };
    let cli =
        Cli::from_arg_matches(&command.get_matches_from(args)).unwrap_or_else(|error| error.exit());
    outpace::set_threads(cli.threads.map_or(0, usize::from));
    cli.command.run().unwrap_or_else(failure::Failure::report)
}
