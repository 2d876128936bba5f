//! The earliest way out of a scenario.

use std::sync::Arc;

use outpace::Cell;
use outpace_base::Error;
use outpace_geo::Point;
use outpace_model::{Extent, Overview, RoadName, Trip, Verdict};
use serde::Serialize;

use super::facts::{MapFacts, PinchFacts};
use super::population::Population;
use super::{results, routes};
use crate::findings::{Columns, Figure, Findings, Layers};
use crate::map::ScenarioMap;
use crate::question::{Detail, Format, Question};

/// `solve`, of a scenario. The keys about the route are `null` with no escape.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct EscapeSummary {
    /// Whether there is a way out.
    escaped: bool,
    /// When the runner is out.
    time: Figure,
    /// Whether that is after the hazard's data ends, so that the route is not known to be safe.
    pub past_data: Option<bool>,
    /// The route, start first: `[row, col]` on a terrain, and on roads `[lon, lat]`, or else `[x, y]`.
    route: Option<Path>,
    /// The time that it takes.
    travel_s: Figure,
    /// Its length.
    length_m: Option<f64>,
    /// Its exit.
    exit: Option<Arc<str>>,
    /// The names of its roads, in order.
    roads: Option<Vec<Arc<str>>>,
    /// Whether it needs a track, a private road or a gate.
    restricted: Option<bool>,
    #[serde(flatten)]
    pinch: PinchFacts,
    #[serde(flatten)]
    map: MapFacts,
    #[serde(skip)]
    pub depart: f64,
    #[serde(skip)]
    pub trip: Option<Trip>,
    /// The start's, if every deadline was found. It says why there is no escape.
    #[serde(skip)]
    pub start: Option<Verdict>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "Vec<Point>", inline))]
#[serde(untagged)]
enum Path {
    Cells(Vec<Cell>),
    Points(Vec<Point>),
}

impl EscapeSummary {
    fn new(overview: &Overview, depart: f64, trip: Option<Trip>, start: Option<Verdict>) -> Self {
        let found = trip.as_ref();
        let path = |trip: &Trip| {
            trip.cells.clone().map_or_else(|| Path::Points(trip.points.clone()), Path::Cells)
        };
        Self {
            escaped: found.is_some(),
            time: Figure::or_null(found.map(|trip| depart + trip.travel())),
            past_data: found.map(|trip| overview.is_past_data(trip, depart)),
            route: found.map(path),
            travel_s: Figure::or_null(found.map(Trip::travel)),
            length_m: found.map(|trip| trip.metres),
            exit: found.and_then(|trip| trip.exit.clone()),
            roads: found.map(|trip| trip.roads.iter().map(RoadName::text).collect()),
            restricted: found.map(|trip| trip.is_restricted),
            pinch: PinchFacts::new(overview, found.and_then(|trip| trip.pinch.as_deref())),
            map: MapFacts::new(overview, None),
            depart,
            trip,
            start,
        }
    }
}

pub(crate) fn ask(
    map: &ScenarioMap,
    question: &Question<'_>,
) -> Result<Findings<EscapeSummary>, Error> {
    let (overview, depart) =
        (map.scenario.overview(), question.depart_seconds(map.scenario.overview())?);
    question.formats.iter().try_for_each(|format| format.check(overview))?;
    let mut trip = map.scenario.escape(question.start, depart)?;

    // An escape is far quicker than every deadline, so those are found only for what needs them.
    let has_race = question.detail == Detail::Race || question.has_chart;
    let needs_deadlines = has_race
        || (trip.is_none() && question.detail == Detail::Words)
        || question.formats.iter().any(|&format| format != Format::GeoJson);
    let population = needs_deadlines.then(|| Population::gather(map, question)).transpose()?;
    let race = population
        .as_ref()
        .filter(|_| has_race)
        .map(|found| found.town.race(depart))
        .transpose()?;
    if let Some(runner) = race.as_ref().and_then(|race| race.runner.as_ref()) {
        // Of equally quick routes, the one that is drawn is the one that is told.
        trip = runner.escape.as_ref().map(|(trip, _)| trip.clone());
    }

    let mut marks = vec![routes::escape(overview, trip.clone(), depart)];
    if question.extent() == Extent::WholeMap {
        marks.push(routes::counted_pinches(trip.iter().filter_map(|trip| trip.pinch.as_ref())));
    }
    let start = population.as_ref().and_then(|found| found.town.outcomes().start().cloned());
    let summary = EscapeSummary::new(overview, depart, trip, start);
    let mut findings = match population {
        Some(population) => {
            population.findings(summary, population.table(results::place_columns(overview)))
        }
        None => Findings {
            summary,
            layers: Layers::new(map.scenario.clone(), Columns::<()>::new().table_of([])),
            cautions: overview.cautions.clone(),
            race: None,
        },
    };
    findings.layers.field = findings.layers.town.as_ref().map(results::deadline_field);
    findings.layers.marks = marks;
    findings.race = race.zip(Some(depart));
    Ok(findings)
}

#[cfg(test)]
mod tests {
    use outpace_model::Place;

    use super::*;
    use crate::ask::fixtures::{self, assert_near};

    #[test]
    fn every_deadline_is_found_only_to_say_why_there_is_no_escape() {
        for map in [fixtures::road(""), fixtures::ground("")] {
            let leaving_at = |depart| {
                let start = Some(Place::Xy(fixtures::FIRST_HOME));
                ask(&map, &Question { start, depart: Some(depart), ..Question::default() }).unwrap()
            };
            let (in_time, too_late) = (leaving_at("100"), leaving_at("10 min"));
            assert_near(in_time.summary.time.0, 190.0);
            assert!(in_time.layers.town.is_none());
            assert!(!too_late.summary.escaped && too_late.summary.start.unwrap().deadline < 600.0);
        }
    }
}
