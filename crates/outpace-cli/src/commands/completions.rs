use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use crate::failure::Failure;
use crate::{Cli, help};

#[derive(clap::Args)]
#[command(after_help = help::examples("\n  source <(outpace completions bash)"))]
pub struct Completions {
    /// The shell to write the script for
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<(), Failure> {
        // `generate` would panic on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "outpace", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}
