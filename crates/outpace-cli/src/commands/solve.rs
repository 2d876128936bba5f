use outpace::{Escape, Search};
use serde::Serialize;

use crate::failure::Failure;
use crate::input::{self, Input};
use crate::json::{self, Cells, Time};

/// Find the earliest escape, and print it as the judge expects
#[derive(clap::Args)]
#[command(after_help = input::with_rule_sets(EXAMPLES))]
pub struct Solve {
    #[command(flatten)]
    input: Input,

    /// Wait this many ticks before leaving. Printed times include the wait
    #[arg(long, value_name = "TIME", default_value = "0", value_parser = input::ticks, allow_negative_numbers = true)]
    depart: u32,

    /// Print a JSON object for each case, with the time and the route
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  outpace solve map.txt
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
        let mut search = Search::new();
        self.input.print_each_case(|case, out| {
            if !self.json {
                return Ok(writeln!(out, "{}", case.answer(&mut search, self.depart)?)?);
            }
            let escape = search.escape(case.grid(), case.start(), self.depart)?;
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
