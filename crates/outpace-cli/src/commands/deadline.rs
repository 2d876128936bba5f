use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::ValueHint;
use outpace::{Cell, Search, Status, terrain};
use outpace_draw::summary::Census;
use outpace_draw::{Advice, Race};
use outpace_io::places::{Options, Places};
use outpace_io::scenario::Scenario;
use serde::Serialize;

use crate::failure::{Failure, tell};
use crate::input::{self, Input};
use crate::json::{self, Time};
use crate::output::Output;
use crate::runner::Start;
use crate::{progress, summary, terminal};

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

/// The keys before `cells` are about the start, and null without one.
#[derive(Serialize)]
struct ScenarioReport<'a> {
    status: Option<&'static str>,
    deadline: Option<Time>,
    walk: Option<Time>,
    exit: Option<&'a str>,
    pinch: Option<Cell>,
    cells: &'a BTreeMap<&'static str, usize>,
    places: Option<&'a BTreeMap<&'static str, usize>>,
    last_arrival: Option<Time>,
    exposed_cells: usize,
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

    fn on_scenario(
        &self,
        scenario: &Scenario,
        output: Option<Output<'_>>,
        report: Option<Output<'_>>,
    ) -> Result<(), Failure> {
        let (start, places) = (self.start.find(scenario)?, self.read_places(scenario)?);
        for output in output.iter().chain(&report) {
            output.spare_all(scenario)?;
            self.places.iter().try_for_each(|places| output.spare(Some(places)))?;
        }
        if output.as_ref().is_some_and(|output| output.ending == "geojson") {
            scenario.check_on_earth()?;
            if start.is_none() && places.is_none() {
                return Err(Failure::usage(
                    "there are no routes to write",
                    "give a start or --places, or write a .tif",
                ));
            }
        }

        let deadline = scenario.course().deadline()?;
        match output {
            Some(output) if output.ending == "geojson" => {
                let cells: Vec<_> =
                    places.as_ref().map_or(vec![start], |places| places.cells().collect());
                let journeys = (1..)
                    .zip(cells)
                    .filter_map(|(id, cell)| Some((id, scenario.last_journey(&deadline, cell?)?)));
                output.write(|file| Ok(scenario.write_geojson(journeys, file)?))?;
            }
            Some(output) => output.write(|file| Ok(scenario.write_geotiff(&deadline, file)?))?,
            None => {}
        }
        progress::clear();
        if let Some(count @ 1..) =
            places.as_ref().map(|places| places.reached_before_deadline(&deadline))
        {
            tell(
                "warning",
                format_args!(
                    "the hazard reaches {count} of the moved places themselves before their deadline: see the column arrival_s"
                ),
            );
        }
        match (&places, report) {
            (Some(places), Some(report)) => {
                report.write(|file| Ok(places.write_report(scenario, &deadline, file)?))?
            }
            (Some(places), None) => {
                places.write_report(scenario, &deadline, io::stdout().lock())?;
                return self.summarise(scenario, deadline, start, Some(places), &mut io::stderr());
            }
            (None, _) => {}
        }
        self.summarise(
            scenario,
            deadline,
            start,
            places.as_ref(),
            &mut BufWriter::new(io::stdout().lock()),
        )
    }

    fn read_places(&self, scenario: &Scenario) -> Result<Option<Places>, Failure> {
        let mut options = Options::default().with_snap(self.snap.unwrap_or(0.0));
        if let Some([first, second]) = &self.columns {
            options = options.with_columns(first, second);
        }
        let places =
            self.places.as_ref().map(|path| Places::load(path, scenario, &options)).transpose()?;
        places.iter().flat_map(Places::warnings).for_each(|warning| tell("warning", warning));
        Ok(places)
    }

    fn summarise(
        &self,
        scenario: &Scenario,
        deadline: terrain::Deadline,
        start: Option<Cell>,
        places: Option<&Places>,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let (cells, places) = (
            Census::of_cells(&deadline),
            places.map(|places| {
                let deadlines = places.cells().filter_map(|cell| deadline.at(cell?));
                Census::of_places(places.statuses(&deadline), deadlines)
            }),
        );
        if self.json {
            let report = ScenarioReport {
                status: start.and_then(|start| deadline.status(start)).map(Status::name),
                deadline: start.and_then(|start| deadline.at(start)).map(Time),
                walk: start.and_then(|start| deadline.walk(start)).map(Time),
                exit: start.and_then(|start| scenario.exit_name(deadline.route(start)?.end())),
                pinch: start.and_then(|start| deadline.pinch(start)),
                cells: &cells.counts,
                places: places.as_ref().map(|places| &places.counts),
                last_arrival: scenario.last_arrival().map(Time),
                exposed_cells: scenario.course().exposed_cells(),
            };
            json::write_line(out, &report)?;
            summary::cautions(scenario).for_each(|caution| tell("note", caution));
            return Ok(out.flush()?);
        }

        let screen = terminal::screen();
        if let Some(start) = start {
            write!(out, "{}", screen.wrap(&summary::start(scenario, &deadline, start)))?;
        }
        [&cells].into_iter().chain(&places).try_for_each(|census| write!(out, "{census}"))?;
        summary::cautions(scenario)
            .try_for_each(|caution| write!(out, "{}", screen.wrap(&caution)))?;
        if self.show {
            let race = Race::on_course(deadline, start, 0.0)?;
            progress::clear();
            write!(out, "{}", race.deadline_text(screen))?;
        }
        Ok(out.flush()?)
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
