//! `deadline` on a scenario: its files, its places and its summary.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use outpace::{Cell, Status, terrain};
use outpace_draw::Race;
use outpace_draw::summary::Census;
use outpace_io::places::{Options, Places};
use outpace_io::scenario::Scenario;
use serde::Serialize;

use super::Deadline;
use crate::failure::{Failure, tell};
use crate::json::{self, Time};
use crate::output::Output;
use crate::{progress, summary, terminal};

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

impl Deadline {
    pub(super) fn on_scenario(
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
}
