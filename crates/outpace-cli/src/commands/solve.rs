use outpace::{Escape, Search};
use outpace_draw::Race;
use serde::Serialize;

use crate::failure::{Failure, tell};
use crate::input::{self, Departure, Input};
use crate::json::{self, Cells, Time};
use crate::terminal;

/// Find the earliest escape, and print it as the judge expects
#[derive(clap::Args)]
#[command(after_help = input::with_rule_sets(EXAMPLES))]
pub struct Solve {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    departure: Departure,

    /// Draw the race below the answer
    #[arg(long, conflicts_with = "json")]
    show: bool,

    /// Print a JSON object for each case, with the time and the route
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  outpace solve map.txt --show
  outpace solve map.txt --depart 2 --json
  printf '3 3\\nD.*\\n...\\n.S.\\n' | outpace solve --rules boj-3055";

#[derive(Serialize)]
struct Report<'a> {
    escaped: bool,
    time: Option<Time>,
    route: Option<Cells<'a>>,
    rules: &'a str,
}

impl Solve {
    pub fn run(self) -> Result<(), Failure> {
        let (mut search, depart) = (Search::new(), self.departure.depart);
        self.input.print_each_case(|case, out| {
            if !self.json {
                if depart > 0 && case.rules().asks_longest_wait() {
                    tell("note", "--depart does not change a longest wait: it sets the race of --show and --json");
                }
                writeln!(out, "{}", case.answer(&mut search, depart)?)?;
                if self.show {
                    let race = Race::on_grid(case.grid(), case.start(), depart)?;
                    write!(out, "{}", race.text(terminal::screen()))?;
                }
                return Ok(());
            }
            let escape = search.escape(case.grid(), case.start(), depart)?;
            let report = Report {
                escaped: escape.is_some(),
                time: escape.as_ref().map(Escape::time).map(Time),
                route: escape.as_ref().map(Escape::route).map(Cells),
                rules: case.rules().name(),
            };
            json::write_line(out, &report)
        })
    }
}
