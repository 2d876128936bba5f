//! What happens if all vehicles leave at once.

use outpace::Status;
use outpace_base::{Caution, Doubt, Error, Fault, Phrase, Setting};
use outpace_geo::vector::Shape;
use outpace_model::{Mode, PlaceStatus, RoadName};
use serde::Serialize;

use super::population::{Population, amounts, no_places};
use crate::findings::Holds::{self, Deadline, Number, Text, Whole};
use crate::findings::{Columns, Count, Figure, Location, MarkKind, Marks, Table, road_as_text};
use crate::map::ScenarioMap;
use crate::question::Question;

/// What happens if all leave at once.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Queues {
    /// How many have a route.
    pub vehicles: usize,
    /// When the last of them is out.
    pub clear_s: Figure,
    /// The earliest queued deadline that is above 0.
    pub first_deadline_s: Option<f64>,
    /// Those that are too late with queues, though in time alone.
    pub caught: Count,
    /// For each road that holds vehicles up, its worst point. The worst comes first.
    pub bottlenecks: Vec<Bottleneck>,
    /// Those that are still in time, but have an earlier deadline than alone.
    #[serde(skip)]
    pub earlier: Count,
    /// Those that cannot get out even alone.
    #[serde(skip)]
    pub lost: Count,
    /// Each place's. One with no vehicle keeps its lone deadline.
    #[serde(skip)]
    pub deadlines: Vec<f64>,
}

/// The end of a road, where vehicles wait for their turn.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Bottleneck {
    /// Its name.
    #[serde(serialize_with = "road_as_text")]
    #[cfg_attr(test, schemars(with = "String"))]
    pub road: RoadName,
    #[serde(flatten)]
    pub location: Location,
    /// How many pass it.
    pub vehicles: usize,
    /// How many it lets out in an hour.
    pub capacity: Figure,
    /// For how long that alone holds them up.
    pub queue_s: Figure,
}

pub(super) struct Queued {
    pub summary: Queues,
    /// More columns for the places.
    pub places: Table,
    pub bottlenecks: Marks,
}

fn not_by_car() -> Error {
    let cure = "use a scenario with mode = \"drive\" under [roads]";
    Error::new(Fault::BadSetting, "queues are for vehicles on roads", cure)
}

/// How many each place has. Fails unless there can be queues.
pub(super) fn vehicles(map: &ScenarioMap, question: &Question<'_>) -> Result<Vec<f64>, Error> {
    if map.scenario.overview().mode != Mode::Drive {
        return Err(not_by_car());
    }
    let no_list = || no_places().with_cure(Phrase::from("give ") + Setting::Places);
    let places = question.places.as_ref().ok_or_else(no_list)?.places.rows.len();
    Ok(amounts(question, question.vehicles, Setting::Vehicles)?
        .unwrap_or_else(|| vec![1.0; places]))
}

/// It takes the place of the one that says that traffic is not counted.
pub(super) fn caution() -> Caution {
    let message = "queues come from the roads' capacity alone: signals, crashes, other traffic and changes of route are not counted";
    Caution::new(
        Doubt::SimpleQueues,
        message,
        "set `capacity` under [roads] from counts of your own",
    )
}

pub(super) fn drive_out(population: &Population, vehicles: &[f64]) -> Result<Queued, Error> {
    let traffic = population.town.traffic(vehicles)?.ok_or_else(not_by_car)?;
    let (alone, queued, crowd) = (population.verdicts(), &traffic.deadlines, &population.crowd);
    let deadlines: Vec<_> =
        queued.iter().zip(alone).map(|(time, alone)| time.min(alone.deadline)).collect();
    let bottlenecks = traffic.bottlenecks.iter().map(|found| Bottleneck {
        road: found.road.clone(),
        location: Location::new(population.overview(), found.point),
        vehicles: found.vehicles,
        capacity: Figure(found.capacity),
        queue_s: Figure(found.held.round()),
    });
    let summary = Queues {
        vehicles: traffic.vehicles,
        clear_s: Figure(traffic.out.iter().copied().fold(0.0, f64::max).ceil()),
        first_deadline_s: deadlines
            .iter()
            .copied()
            .filter(|&time| time > 0.0 && time.is_finite())
            .reduce(f64::min),
        caught: crowd.count_where(|row| queued[row] <= 0.0 && alone[row].deadline > 0.0),
        bottlenecks: bottlenecks.collect(),
        earlier: crowd
            .count_where(|row| queued[row] > 0.0 && queued[row] < alone[row].deadline - 1.0),
        lost: population.lost(),
        deadlines,
    };

    let status = |row: usize| match queued[row] {
        _ if alone[row].deadline.is_nan() => Some(alone[row].status),
        time => (!time.is_nan()).then(|| PlaceStatus::On(Status::of(time))),
    };
    let records: Vec<_> =
        (0..alone.len()).map(|row| (status(row), queued[row], traffic.out[row])).collect();
    let places = Columns::<(Option<PlaceStatus>, f64, f64)>::new()
        .add("queued_status", Holds::Status, |(status, ..)| {
            status.map_or("no-vehicles", PlaceStatus::name)
        })
        .add("queued_deadline_s", Deadline, |&(_, deadline, _)| deadline)
        // A time that is needed is rounded up.
        .add("queued_travel_s", Number, |&(.., out)| (out * 100.0).ceil() / 100.0);
    let marks = Columns::<Bottleneck>::new()
        .shape(|bottleneck| Some(Shape::Point(bottleneck.location.point())))
        .add("kind", Text, |_| "bottleneck")
        .add("road", Text, |bottleneck| bottleneck.road.clone())
        .add("vehicles", Whole, |bottleneck| bottleneck.vehicles)
        .add("capacity", Number, |bottleneck| bottleneck.capacity.0)
        .add("queue_s", Number, |bottleneck| bottleneck.queue_s.0);
    let bottlenecks = Marks::new(MarkKind::Bottleneck, marks.table_of(summary.bottlenecks.clone()));
    Ok(Queued { summary, places: places.table_of(records), bottlenecks })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ask::fixtures;

    #[test]
    fn a_road_that_lets_out_one_car_in_ten_minutes_catches_those_who_wait() {
        let mut question = fixtures::homes();
        question.vehicles = Some("people");
        let map = fixtures::road("roads.capacity = 6");
        let population = Population::gather(&map, &question).unwrap();
        let queues = drive_out(&population, &vehicles(&map, &question).unwrap()).unwrap().summary;
        assert_eq!((queues.vehicles, queues.caught.places), (9, 3));
        assert_eq!(queues.clear_s.0, 11.0 + 8.0 * 600.0);
        assert!(vehicles(&fixtures::ground(""), &question).is_err());
    }
}
