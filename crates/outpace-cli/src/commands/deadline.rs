use outpace::{Cell, Search, Status};
use outpace_draw::{Advice, Race};
use serde::Serialize;

use crate::failure::Failure;
use crate::input::{self, Input};
use crate::json::{self, Time};
use crate::terminal;

/// Find how long the runner can wait, and where the way closes
#[derive(clap::Args)]
#[command(after_help = input::with_rule_sets(EXAMPLES))]
pub struct Deadline {
    #[command(flatten)]
    input: Input,

    /// Print every cell's deadline too
    #[arg(long, conflicts_with = "json")]
    show: bool,

    /// Print a JSON object for each case
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  outpace deadline map.txt --show
  echo '[[0,0,0,0],[0,2,2,2],[0,0,0,0]]' | outpace deadline --json";

#[derive(Serialize)]
struct Report {
    status: &'static str,
    deadline: Option<Time>,
    longest_wait: Option<Time>,
    pinch: Option<Cell>,
    rules: &'static str,
}

impl Deadline {
    pub fn run(self) -> Result<(), Failure> {
        let mut search = Search::new();
        self.input.print_each_case(|case, out| {
            let (deadline, start) = (search.deadline(case.grid())?, case.start());
            if self.json {
                let report = Report {
                    status: deadline.status(start).unwrap_or(Status::Blocked).name(),
                    deadline: deadline.at(start).map(Time),
                    longest_wait: deadline.longest_wait(start).map(Time),
                    pinch: deadline.pinch(start),
                    rules: case.rules().name(),
                };
                return json::write_line(out, &report);
            }
            write!(
                out,
                "{}",
                terminal::screen().wrap(&Advice::on_grid(deadline, start).to_string())
            )?;
            if self.show {
                write!(
                    out,
                    "{}",
                    Race::on_grid(case.grid(), start, 0)?.deadline_text(terminal::screen())
                )?;
            }
            Ok(())
        })
    }
}
