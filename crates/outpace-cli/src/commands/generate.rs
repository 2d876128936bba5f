use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::ValueHint;
use outpace_io::contest::Rules;

use crate::check::{Judge, Test, suite};
use crate::failure::Failure;
use crate::input;
use crate::output::Output;

#[derive(clap::Args)]
#[command(after_help = input::with_rule_sets("Example:\n  outpace gen boj-4179 -o test && oj test -c 'python3 main.py'"))]
pub struct Generate {
    #[command(flatten)]
    maps: Maps,

    /// The folder for each NAME.in and NAME.out
    #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    output: PathBuf,
}

// The arguments that say which maps to make.
#[derive(clap::Args)]
pub struct Maps {
    /// The rule set
    #[arg(value_parser = input::rules_parser(), ignore_case = true, hide_possible_values = true)]
    rules: Rules,

    /// The same seed gives the same maps. Without it, one is picked and printed
    #[arg(long)]
    seed: Option<u64>,

    /// How many input files to make
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    cases: u32,
}

impl Maps {
    /// The judge, the seed and the tests.
    pub fn make(&self) -> (Judge, u64, Vec<Test>) {
        let (judge, seed) =
            (Judge::new(self.rules), self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000)));
        (judge, seed, suite(&judge, seed, self.cases as usize))
    }
}

/// Writes an input and its answer into a folder, which is made if need be.
pub fn save(folder: &Path, name: &str, texts: &[String; 2]) -> Result<(), Failure> {
    let cannot = |error: io::Error| {
        Failure::usage(
            format!("cannot make the folder {}: {}", folder.display(), error.kind()),
            "choose another",
        )
    };
    std::fs::create_dir_all(folder).map_err(cannot)?;
    for (ending, text) in ["in", "out"].into_iter().zip(texts) {
        Output::new(&folder.join(format!("{name}.{ending}")), &[ending], None)?
            .write(|file| Ok(file.write_all(text.as_bytes())?))?;
    }
    Ok(())
}

impl Generate {
    pub fn run(self) -> Result<(), Failure> {
        let (judge, seed, tests) = self.maps.make();
        let digits = tests.len().to_string().len();
        for (number, test) in (1..).zip(&tests) {
            save(&self.output, &format!("{number:0digits$}-{}", test.aim), &test.texts(&judge)?)?;
        }
        Ok(writeln!(
            io::stdout(),
            "Wrote {} inputs with their answers to {} (seed {seed}).",
            tests.len(),
            self.output.display()
        )?)
    }
}
