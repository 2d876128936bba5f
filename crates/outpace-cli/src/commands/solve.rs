use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::ValueHint;
use outpace::{Cell, Escape, Search};
use outpace_draw::Race;
use outpace_io::scenario::Scenario;
use serde::Serialize;

use crate::failure::{Failure, tell};
use crate::input::{self, Input};
use crate::json::{self, Cells, Time};
use crate::output::Output;
use crate::runner::Runner;
use crate::{progress, summary, terminal};

#[derive(clap::Args)]
#[command(after_help = input::with_rule_sets(EXAMPLES))]
pub struct Solve {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    runner: Runner,

    /// Draw the race below the answer
    #[arg(long, conflicts_with = "json")]
    show: bool,

    /// Print a JSON object for each case, with the time and the route
    #[arg(long)]
    json: bool,

    /// For a scenario, write the route to this .geojson file
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  outpace solve map.txt --show
  outpace solve map.txt --depart 2 --json
  outpace solve scenario.toml --lonlat -105.06,39.43 --depart '20 min' -o route.geojson
  printf '3 3\\nD.*\\n...\\n.S.\\n' | outpace solve --rules boj-3055";

#[derive(Serialize)]
struct Report<'a> {
    escaped: bool,
    time: Option<Time>,
    route: Option<Cells<'a>>,
    #[serde(flatten)]
    more: More<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum More<'a> {
    Contest { rules: &'a str },
    Scenario { exit: Option<&'a str>, pinch: Option<Cell> },
}

impl<'a> Report<'a> {
    fn new(escape: Option<&'a Escape>, more: More<'a>) -> Self {
        Self {
            escaped: escape.is_some(),
            time: escape.map(Escape::time).map(Time),
            route: escape.map(Escape::route).map(Cells),
            more,
        }
    }
}

impl Solve {
    pub fn run(self) -> Result<(), Failure> {
        let output = self
            .output
            .as_ref()
            .map(|path| Output::new(path, &["geojson", "json"], self.input.path()))
            .transpose()?;
        match self.input.scenario()? {
            Some(scenario) => self.on_scenario(&scenario, output),
            None if output.is_some() => {
                Err(Failure::usage("-o writes a scenario's route", "for a contest map, use --json"))
            }
            None => self.on_contest(),
        }
    }

    fn on_scenario(&self, scenario: &Scenario, output: Option<Output<'_>>) -> Result<(), Failure> {
        let missing = || {
            Failure::usage(
                "the scenario has no start",
                "add a [start] table, or give --cell, --xy or --lonlat",
            )
        };
        let (start, depart) =
            (self.runner.start.find(scenario)?.ok_or_else(missing)?, self.runner.seconds()?);
        let (course, escape) = (scenario.course(), scenario.course().escape(start, depart)?);
        if let Some(output) = output {
            output.spare_all(scenario)?;
            scenario.check_on_earth()?;
            let journey = escape
                .as_ref()
                .map(|escape| (1, scenario.escape_journey(escape.route().clone(), depart)));
            output.write(|file| Ok(scenario.write_geojson(journey, file)?))?;
        }
        // The race can say why there is no escape.
        let needs_race = self.show || (escape.is_none() && !self.json);
        let race = needs_race
            .then(|| Race::on_course(course.deadline()?, Some(start), depart))
            .transpose()?;
        progress::clear();

        let (mut out, screen) = (BufWriter::new(io::stdout().lock()), terminal::screen());
        if self.json {
            let route = escape.as_ref().map(Escape::route);
            let more = More::Scenario {
                exit: route.and_then(|route| scenario.exit_name(route.end())),
                pinch: route.and_then(|route| course.pinch(route)),
            };
            json::write_line(&mut out, &Report::new(escape.as_ref(), more))?;
            summary::cautions(scenario).for_each(|caution| tell("note", caution));
        } else {
            let outcome = escape
                .map(|escape| summary::escape(scenario, &escape, depart))
                .or(race.as_ref().map(|race| race.outcome().to_owned()));
            for sentence in outcome.into_iter().chain(summary::cautions(scenario)) {
                write!(out, "{}", screen.wrap(&sentence))?;
            }
            if let Some(race) = race.filter(|_| self.show) {
                write!(out, "{}", race.text(screen))?;
            }
        }
        Ok(out.flush()?)
    }

    fn on_contest(&self) -> Result<(), Failure> {
        let (mut search, depart) = (Search::new(), self.runner.ticks()?);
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
            json::write_line(out, &Report::new(escape.as_ref(), More::Contest { rules: case.rules().name() }))
        })
    }
}
