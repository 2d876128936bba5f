//! How long one can wait: at the start, at each place, and everywhere.

use std::sync::Arc;

use outpace::Status;
use outpace_base::{Error, Fault, Phrase, Setting};
use outpace_model::{MapKind, PlaceStatus, RoadName, Verdict};
use serde::Serialize;

use super::facts::{MapFacts, PinchFacts};
use super::population::{Population, has_someone};
use super::queues::{self, Queues};
use super::{results, routes};
use crate::findings::{ExitCount, Figure, Findings, MapCensus, PlaceCensus, on_clock};
use crate::map::ScenarioMap;
use crate::question::{Detail, Format, Question};

/// `deadline`, of a scenario. The keys up to `arrival_s` are about the start, and `null` without one.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct DeadlineSummary {
    #[serde(flatten)]
    start_facts: StartFacts,
    /// On a terrain, how many cells have each status.
    pub cells: Option<MapCensus>,
    /// On roads, how many metres have each status.
    pub roads: Option<MapCensus>,
    /// With `--places`, how many have each status, each on its own.
    pub places: Option<PlaceCensus>,
    /// With `--people`, how many have each status, each on their own.
    pub people: Option<PlaceCensus>,
    /// With `--places`, how many get out by each exit, with any queues, most people first.
    pub by_exit: Option<Vec<ExitCount>>,
    /// With `--places` by car, what happens if all leave at once.
    pub queues: Option<Queues>,
    #[serde(flatten)]
    map: MapFacts,
    #[serde(skip)]
    pub start: Option<Verdict>,
    /// The listed place with the earliest deadline, and its row.
    #[serde(skip)]
    pub first: Option<(usize, Verdict)>,
    /// How many listed places get out only by a restricted road.
    #[serde(skip)]
    pub restricted_places: usize,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct StartFacts {
    /// Its [status](model.md#deadlines).
    status: Option<&'static str>,
    /// Its deadline, if that is finite.
    deadline_s: Figure,
    /// The same, under the key that a contest map has.
    deadline: Figure,
    /// The same on the clock, if there is an `origin`.
    deadline_at: Option<String>,
    /// The time that its last safe route takes.
    travel_s: Figure,
    /// The same.
    walk: Figure,
    /// That route's exit.
    exit: Option<Arc<str>>,
    /// The road that it joins.
    road: Option<Arc<str>>,
    /// Whether its route needs a track, a private road or a gate.
    restricted: Option<bool>,
    #[serde(flatten)]
    pinch: PinchFacts,
    /// How far it is from its road.
    moved_m: Option<f64>,
    /// When the place itself is lost.
    arrival_s: Figure,
}

impl StartFacts {
    fn new(population: &Population) -> Self {
        let start = population.town.outcomes().start();
        let figure = |get: fn(&Verdict) -> Option<f64>| Figure::or_null(start.and_then(get));
        let (deadline, travel) =
            (figure(|start| Some(start.deadline)), figure(|start| start.travel));
        Self {
            status: start.map(|start| start.status.name()),
            deadline_s: deadline,
            deadline,
            deadline_at: on_clock(population.overview().origin, deadline.0),
            travel_s: travel,
            walk: travel,
            exit: start.and_then(|start| start.exit.clone()),
            road: start.and_then(|start| start.road.as_ref().map(RoadName::text)),
            restricted: start.and_then(|start| start.exit.as_ref().map(|_| start.is_restricted)),
            pinch: PinchFacts::new(
                population.overview(),
                start.and_then(|start| start.pinch.as_deref()),
            ),
            moved_m: start.map(|start| start.moved),
            arrival_s: figure(|start| Some(start.arrival)),
        }
    }
}

pub(crate) fn ask(
    map: &ScenarioMap,
    question: &Question<'_>,
) -> Result<Findings<DeadlineSummary>, Error> {
    let has_routes = question.routes || question.formats.contains(&Format::GeoJson);
    if has_routes && !has_someone(map, question) {
        let cure = Phrase::from("give a start or ")
            + Setting::Places
            + ", or write a map of the deadlines";
        return Err(Error::new(Fault::BadSetting, "there are no routes to write", cure));
    }
    let vehicles = queues::vehicles(map, question)?;
    let population = Population::gather(map, question)?;
    let (town, verdicts) = (&population.town, population.verdicts());

    let places = population.table(results::place_columns(population.overview()));
    let queues = vehicles.map(|vehicles| queues::drive_out(&population, &vehicles)).transpose()?;
    let mut findings = population.findings(summarise(&population, queues), places);
    let layers = &mut findings.layers;
    layers.field = Some(results::deadline_field(town));
    layers.marks.extend(has_routes.then(|| routes::last_safe(town)));
    if question.has_marks() {
        layers.marks.push(match verdicts {
            [] => routes::pinches_of_map(&**town),
            _ => routes::counted_pinches(verdicts.iter().filter_map(|place| place.pinch.as_ref())),
        });
    }
    if let Some(queues) = &findings.summary.queues {
        queues.add_to(layers);
        queues::amend(&mut findings.cautions);
    }
    findings.race =
        (question.detail == Detail::Race).then(|| town.race(0.0)).transpose()?.zip(Some(0.0));
    Ok(findings)
}

fn summarise(population: &Population, queues: Option<Queues>) -> DeadlineSummary {
    let overview = population.overview();
    let listed = population.list.as_ref().map(|_| population.verdicts());
    let by_exit = listed.map(|_| {
        queues.as_ref().map_or_else(|| population.exits(0.0), |queues| queues.exits.clone())
    });
    let (places, people) = listed
        .map(|places| population.census(places.iter().map(|place| (place.status, place.deadline))))
        .unzip();
    let in_time =
        || listed.into_iter().flatten().enumerate().filter(|(_, place)| place.deadline > 0.0);
    let first = in_time()
        .filter(|(_, place)| place.status == PlaceStatus::On(Status::Deadline))
        .min_by(|(_, one), (_, other)| one.deadline.total_cmp(&other.deadline));
    let census = Some(MapCensus::from(population.town.amounts()));
    let (cells, roads) =
        if overview.kind == MapKind::Terrain { (census, None) } else { (None, census) };
    DeadlineSummary {
        start_facts: StartFacts::new(population),
        cells,
        roads,
        places,
        people: people.flatten(),
        map: MapFacts::new(overview, by_exit.as_deref()),
        by_exit,
        queues,
        start: population.town.outcomes().start().cloned(),
        first: first.map(|(row, place)| (row, place.clone())),
        restricted_places: in_time().filter(|(_, place)| place.is_restricted).count(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ask::fixtures::{self, assert_near};
    use crate::findings::Value;

    #[test]
    fn both_kinds_of_map_count_their_places_and_people_alike() {
        for (map, deadline) in [(fixtures::road(""), 545.0), (fixtures::ground(""), 550.0)] {
            let findings = ask(&map, &fixtures::homes()).unwrap();
            let summary = &findings.summary;
            let (places, people) =
                (summary.places.as_ref().unwrap(), summary.people.as_ref().unwrap());
            let counts = [places.on_map.deadline.0, places.on_map.no_deadline.0, places.off_map.0];
            assert_eq!((counts, people.on_map.deadline.0), ([2.0, 1.0, 1.0], 5.0));
            assert_eq!(summary.by_exit.as_ref().unwrap()[0].count.people.0, 9.0);
            let (row, first) = summary.first.as_ref().unwrap();
            assert_eq!(*row, 0);
            assert_near(first.deadline, deadline);
            let statuses = ["deadline", "deadline", "no-deadline", "off-map"].map(Value::Word);
            assert_eq!(findings.layers.places.column("status"), statuses);
        }
    }
}
