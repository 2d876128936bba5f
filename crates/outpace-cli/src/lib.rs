//! The `outpace` command, for the programs that start it: its own, and the Python package.
#![cfg(feature = "full")]

mod commands;
mod delivery;
mod failure;
mod help;
mod input;
mod language;
mod output;
mod places;
mod present;
mod progress;
mod runner;
mod solution;
mod target;
mod terminal;

use std::ffi::OsString;

use clap::{FromArgMatches, Parser};
pub use target::Target;

/// Find the way out of a town, a terrain or a maze before a spreading hazard closes it
#[derive(Parser)]
#[command(name = "outpace", bin_name = "outpace", version, arg_required_else_help = true, after_help = input::with_rule_sets(EXAMPLES))]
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

const EXAMPLES: &str = "
  outpace solve map.txt             the judge's answer
  outpace solve map.txt --show      and the race that gives it
  outpace deadline map.txt          how long the runner can wait
  outpace play map.txt              a replay in the terminal
  outpace draw map.txt -o race.gif  a picture, an animation or a page
  outpace check boj-4179 main.cpp   the smallest map on which your program is wrong
  outpace deadline town.toml --places homes.csv -o map.png
                                    each home's deadline ahead of a fire or a flood";

/// Runs it, with its own name as the first argument, and returns its exit status. It may take over the
/// process's signals and children, so the process should end then.
pub fn run(args: Vec<OsString>) -> u8 {
    language::choose(&args);
    let command = help::command(&args);
    let cli =
        Cli::from_arg_matches(&command.get_matches_from(args)).unwrap_or_else(|error| error.exit());
    outpace::set_threads(cli.threads.map_or(0, usize::from));
    cli.command.run().unwrap_or_else(failure::Failure::report)
}
