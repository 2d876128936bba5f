//! A scenario's race, which is asked for only to be drawn.

use outpace_base::Error;
use outpace_model::{Trip, Verdict};
use serde::Serialize;

use super::population::Population;
use super::queues::{self, Queues};
use super::results;
use crate::findings::Findings;
use crate::map::ScenarioMap;
use crate::question::Question;

#[derive(Debug, Serialize)]
pub(crate) struct RaceSummary {
    #[serde(skip)]
    pub depart: f64,
    /// The start's verdict and the escape from it, if there is a start.
    #[serde(skip)]
    pub runner: Option<(Verdict, Option<Trip>)>,
    #[serde(skip)]
    pub queues: Option<Queues>,
}

pub(crate) fn ask(
    map: &ScenarioMap,
    question: &Question<'_>,
) -> Result<Findings<RaceSummary>, Error> {
    let depart = question.depart_seconds(map.scenario.overview())?;
    let vehicles = queues::vehicles(map, question)?;
    let population = Population::gather(map, question)?;
    let queues = vehicles.map(|vehicles| queues::drive_out(&population, &vehicles)).transpose()?;
    let race = population.town.race(depart)?;
    let escape = race.runner.as_ref().and_then(|runner| Some(runner.escape.as_ref()?.0.clone()));
    let runner = population.town.outcomes().start().map(|start| (start.clone(), escape));
    let places = population.table(results::place_columns(population.overview()));
    let mut findings = population.findings(RaceSummary { depart, runner, queues }, places);
    if findings.summary.queues.is_some() {
        queues::amend(&mut findings.cautions);
    }
    findings.layers.field = Some(results::deadline_field(&population.town));
    Ok(Findings { race: Some((race, depart)), ..findings })
}
