//! The deadlines of places and of the whole map, as the columns that reports have.

use std::ops::Range;
use std::sync::Arc;

use outpace_model::{MapKind, Overview, Pinch, Town, Verdict};

use crate::findings::Holds::{Deadline, Rounded, Status, Text, Time, Truth, Whole};
use crate::findings::{Column, Columns, Field, StretchColumn, travel_column};

/// The two that most questions' reports begin with.
pub(super) fn status_and_deadline() -> Columns<Verdict> {
    Columns::<Verdict>::new().add("status", Status, |place| place.status).add(
        "deadline_s",
        Deadline,
        |place| place.deadline,
    )
}

/// The report of `deadline`.
pub(super) fn place_columns(overview: &Overview) -> Columns<Verdict> {
    fn of_pinch<T>(get: impl Fn(&Pinch) -> Option<T>) -> impl Fn(&Verdict) -> Option<T> {
        move |place| get(place.pinch.as_ref()?)
    }
    let (has_roads, is_on_earth) = (overview.kind == MapKind::Roads, overview.is_on_earth);
    // With no coordinate system, roads name a pinch point by x and y, and a terrain by its cell alone.
    let [x, y] =
        if has_roads && !is_on_earth { ["pinch_x", "pinch_y"] } else { ["pinch_lon", "pinch_lat"] };
    let coordinate = |axis: usize| {
        of_pinch(move |pinch| (has_roads || is_on_earth).then_some(pinch.point[axis]))
    };
    status_and_deadline()
        .add(travel_column(overview.kind), Rounded(2), |place| place.travel)
        .add("exit", Text, |place| place.exit.clone())
        .add("road", Text, |place| place.road.clone())
        .only_if(has_roads)
        .add("restricted", Truth, |place| place.exit.as_ref().map(|_| place.is_restricted))
        .only_if(has_roads)
        .add("pinch_road", Text, of_pinch(|pinch| pinch.on.name()))
        .only_if(has_roads)
        .add("pinch_row", Whole, of_pinch(|pinch| Some(pinch.cell?[0])))
        .only_if(!has_roads)
        .add("pinch_col", Whole, of_pinch(|pinch| Some(pinch.cell?[1])))
        .only_if(!has_roads)
        .add(x, Rounded(6), coordinate(0))
        .add(y, Rounded(6), coordinate(1))
        .add("moved_m", Rounded(1), |place| place.moved)
        .add("arrival_s", Time, |place| place.arrival)
}

const STRETCH_COLUMNS: &[StretchColumn] = &[
    (Column::new("deadline_start_s", Deadline), |stretch| stretch.end_deadlines[0].into()),
    (Column::new("deadline_end_s", Deadline), |stretch| stretch.end_deadlines[1].into()),
    (Column::new("arrival_s", Time), |stretch| stretch.worst.arrival.into()),
    (Column::new("restricted", Truth), |stretch| stretch.worst.is_restricted.into()),
];

/// The earliest deadline on each part of the map. It reads the town's own, and copies nothing.
pub(super) fn deadline_field(town: &Arc<dyn Town>) -> Field {
    let bands = vec![
        Column::new("deadline_s", Deadline),
        Column::new("status", Status),
        Column::new(travel_column(town.overview().kind), Rounded(2)),
    ];
    let town = town.clone();
    let read = move |parts: Range<usize>| {
        let band = town.band(parts);
        let parts = band.deadlines.into_iter().zip(band.codes).zip(band.travels);
        let values = parts.map(|((deadline, code), travel)| [deadline, code.into(), travel]);
        values.collect::<Vec<_>>().into_flattened()
    };
    Field { bands, read: Arc::new(read), stretch_columns: STRETCH_COLUMNS, on_grid: None }
}
