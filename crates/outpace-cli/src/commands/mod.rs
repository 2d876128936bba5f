mod check;
mod completions;
mod deadline;
mod draw;
mod generate;
mod play;
mod solve;

use std::process::ExitCode;

use crate::failure::Failure;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Deadline(deadline::Deadline),
    Draw(draw::Draw),
    Play(play::Play),
    Check(check::Check),
    Gen(generate::Generate),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self) -> Result<ExitCode, Failure> {
        match self {
            Self::Solve(command) => command.run()?,
            Self::Deadline(command) => command.run()?,
            Self::Draw(command) => command.run()?,
            Self::Play(command) => command.run()?,
            Self::Check(command) => return command.run(),
            Self::Gen(command) => command.run()?,
            Self::Completions(command) => command.run()?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
