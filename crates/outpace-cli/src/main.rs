//! The `outpace` command.

mod commands;
mod failure;
mod input;
mod json;

use std::process::ExitCode;

use clap::Parser;

/// Find the way out of a grid before a spreading hazard closes it
#[derive(Parser)]
#[command(name = "outpace", version, arg_required_else_help = true, after_help = input::with_rule_sets(EXAMPLES))]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

const EXAMPLES: &str = "\
Examples:
  outpace solve map.txt           the judge's answer
  outpace solve --json < map.txt  the time and the route";

fn main() -> ExitCode {
    Cli::parse().command.run().unwrap_or_else(failure::Failure::report)
}
