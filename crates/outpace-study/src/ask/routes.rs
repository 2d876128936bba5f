//! Routes and their pinch points, as marks.

use std::collections::BTreeMap;
use std::sync::Arc;

use outpace_geo::vector::Shape;
use outpace_model::{KnownDeadline, Overview, Pinch, PlaceStatus, Town, Trip};

use crate::findings::Holds::{self, Deadline, List, Number, Rounded, Text, Time, Truth, Whole};
use crate::findings::{Columns, MarkKind, Marks, rounded, travel_column};

#[derive(Clone)]
struct Route {
    /// Its place's row, from 1.
    id: usize,
    trip: Trip,
    deadline: KnownDeadline,
    /// Of an escape. A last safe route is timed from its deadline.
    depart: Option<f64>,
}

impl Route {
    fn new(overview: &Overview, id: usize, trip: Trip, depart: Option<f64>) -> Self {
        Self { id, deadline: overview.deadline_of(&trip), trip, depart }
    }

    /// A line needs two points, even for a runner who starts on an exit.
    fn at_least_twice<T: Clone>(&self, values: Vec<T>) -> Vec<T> {
        if self.trip.points.len() == 1 { [values.clone(), values].concat() } else { values }
    }

    fn times(&self) -> Vec<f64> {
        let start = self.depart.or(Some(self.deadline.seconds).filter(|time| time.is_finite()));
        let times = self.trip.elapsed.iter().map(|time| rounded(start.unwrap_or(0.0) + time, 3));
        self.at_least_twice(times.collect())
    }
}

fn route_columns(overview: &Overview) -> Columns<Route> {
    Columns::<Route>::new()
        .shape(|route| Some(Shape::Line(route.at_least_twice(route.trip.points.clone()))))
        .add("kind", Text, |route| route.depart.map_or("last-safe-route", |_| "escape"))
        .add("id", Whole, |route| route.id)
        .add("status", Holds::Status, |route| PlaceStatus::On(route.deadline.status()))
        .add("deadline_s", Deadline, |route| route.deadline.seconds)
        .add("depart_s", Number, |route| route.depart)
        .add(travel_column(overview.kind), Rounded(3), |route| route.trip.travel())
        .add("length_m", Rounded(1), |route| route.trip.metres)
        .add("exit", Text, |route| route.trip.exit.clone())
        .add("restricted", Truth, |route| route.trip.is_restricted)
        .add("pinch_road", Text, |route| route.trip.pinch.as_ref()?.on.name())
        .add("pinch", List, |route| {
            Some(route.trip.pinch.as_ref()?.point.map(|part| rounded(part, 7)).to_vec())
        })
        .add("times_s", List, Route::times)
}

/// Of a pinch point, with a number that the last column is to hold.
fn pinch_columns() -> Columns<(Arc<Pinch>, Option<usize>)> {
    Columns::<(Arc<Pinch>, _)>::new()
        .shape(|(pinch, _)| Some(Shape::Point(pinch.point)))
        .add("kind", Text, |_| "pinch-point")
        .add("road", Text, |(pinch, _)| pinch.on.name())
        .add("cell", List, |(pinch, _)| pinch.cell)
        .add("arrival_s", Time, |(pinch, _)| pinch.arrival)
}

pub(super) fn escape(overview: &Overview, trip: Option<Trip>, depart: f64) -> Marks {
    let pinch = trip.as_ref().and_then(|trip| Some((trip.pinch.clone()?, Some(1))));
    let route = Vec::from_iter(trip.map(|trip| Route::new(overview, 1, trip, Some(depart))));
    Marks {
        pinches: Some(
            pinch_columns().add("id", Whole, |&(_, id)| id).table_of(Vec::from_iter(pinch)),
        ),
        ..Marks::new(MarkKind::Route, route_columns(overview).table_of(route))
    }
}

/// The last safe route of each place that has a way out.
pub(super) fn last_safe(town: &Arc<dyn Town>) -> Marks {
    let (places, [of_routes, of_pinches]) =
        (town.outcomes().places().len(), [town.clone(), town.clone()]);
    let route =
        move |row| Some(Route::new(of_routes.overview(), row + 1, of_routes.route(row)?, None));
    let pinch =
        move |row: usize| Some((of_pinches.outcomes().places()[row].pinch.clone()?, Some(row + 1)));
    Marks {
        pinches: Some(pinch_columns().add("id", Whole, |&(_, id)| id).table(places, pinch)),
        ..Marks::new(MarkKind::Route, route_columns(town.overview()).table(places, route))
    }
}

/// Each of some places' pinch points once, with how many places it sets, most first.
pub(super) fn counted_pinches<'a>(of_places: impl Iterator<Item = &'a Arc<Pinch>>) -> Marks {
    let mut counts = BTreeMap::new();
    for pinch in of_places {
        counts.entry(pinch.point.map(f64::to_bits)).or_insert((pinch, 0)).1 += 1;
    }
    let mut counts: Vec<_> =
        counts.into_values().map(|(pinch, places)| (pinch.clone(), Some(places))).collect();
    counts.sort_by_key(|&(_, places)| std::cmp::Reverse(places));
    pinch_marks(counts)
}

/// With no places: the pinch points of the map itself.
pub(super) fn pinches_of_map(town: &dyn Town) -> Marks {
    pinch_marks(town.pinches().into_iter().map(|pinch| (pinch, None)).collect())
}

fn pinch_marks(pinches: Vec<(Arc<Pinch>, Option<usize>)>) -> Marks {
    let columns = pinch_columns().add("places", Whole, |&(_, places)| places);
    Marks::new(MarkKind::Pinch, columns.table_of(pinches))
}
