mod scenario;

use std::path::PathBuf;

use clap::ValueHint;
use outpace::{Cell, Search, Status};
use outpace_draw::{Advice, Race};
use serde::Serialize;

use crate::failure::Failure;
use crate::input::{self, Input};
use crate::json::{self, Time};
use crate::output::Output;
use crate::runner::Start;
use crate::terminal;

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

    #[command(flatten)]
    start: Start,

    /// Write a .tif of every cell's deadline, or a .geojson of the last safe routes from the start
    /// or the places
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "For a scenario")]
    output: Option<PathBuf>,

    /// A CSV of homes. Each row gets its status, deadline, time on foot, exit and pinch point
    #[arg(long, value_name = "CSV", value_hint = ValueHint::FilePath, help_heading = "For a scenario")]
    places: Option<PathBuf>,

    /// Write those rows to this file, instead of standard output
    #[arg(long, value_name = "CSV", requires = "places", value_hint = ValueHint::FilePath, help_heading = "For a scenario")]
    report: Option<PathBuf>,

    /// The two columns that hold the place, if they are not lon,lat or x,y
    #[arg(long, value_name = "LON,LAT", requires = "places", value_parser = two_names, help_heading = "For a scenario")]
    columns: Option<[String; 2]>,

    /// Move a place that is not on a passable cell to the nearest that is, this far at most
    #[arg(long, value_name = "METRES", requires = "places", value_parser = metres, help_heading = "For a scenario")]
    snap: Option<f64>,
}

const EXAMPLES: &str = "\
Examples:
  outpace deadline map.txt --show
  outpace deadline scenario.toml -o deadline.tif
  outpace deadline scenario.toml --places homes.csv --report report.csv --snap 50
  echo '[[0,0,0,0],[0,2,2,2],[0,0,0,0]]' | outpace deadline --json";

fn two_names(text: &str) -> Result<[String; 2], &'static str> {
    let names: Vec<_> = text.split(',').map(|name| name.trim().to_owned()).collect();
    names.try_into().map_err(|_| "give two names, with a comma between them")
}

fn metres(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|metres| (0.0..f64::INFINITY).contains(metres))
        .ok_or("give metres, 0 or more")
}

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
        let endings = ["tif", "tiff", "geojson"];
        let output = self
            .output
            .as_ref()
            .map(|path| Output::new(path, &endings, self.input.path()))
            .transpose()?;
        let report = self
            .report
            .as_ref()
            .map(|path| Output::new(path, &["csv", "tsv", "txt"], self.input.path()))
            .transpose()?;
        if self.places.is_some() && report.is_none() && (self.json || self.show) {
            return Err(Failure::usage(
                "the places' rows would mix with --json or --show",
                "send them to a file with --report",
            ));
        }
        match self.input.scenario()? {
            Some(scenario) => self.on_scenario(&scenario, output, report),
            None if output.is_some() || self.places.is_some() => Err(Failure::usage(
                "-o and --places are for scenarios",
                "for a contest map, use --show, --json or `outpace draw`",
            )),
            None => self.on_contest(),
        }
    }

    fn on_contest(&self) -> Result<(), Failure> {
        self.start.refuse()?;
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
