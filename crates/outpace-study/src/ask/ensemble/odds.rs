//! From each place's deadline in each run to its odds.

use outpace_model::KnownDeadline;

use crate::findings::{Columns, Holds, Table};

/// Each is the deadline that this share of the runs do not beat.
pub(super) const PERCENTILES: [(&str, f64); 3] =
    [("deadline_p10_s", 0.1), ("deadline_p50_s", 0.5), ("deadline_p90_s", 0.9)];

/// A place that is off the map has NaN in all.
#[derive(Clone, Copy)]
struct Odds {
    chance: f64,
    worst: KnownDeadline,
    percentiles: [f64; PERCENTILES.len()],
}

/// From, for each run, each place's deadline or floor. `is_open` says of each place whether no run closes its way.
pub(crate) fn odds(runs: &[impl AsRef<[f32]>], is_open: &[bool], within: f64) -> Table {
    let of_place = |row: usize| {
        let mut deadlines: Vec<_> = runs.iter().map(|run| f64::from(run.as_ref()[row])).collect();
        deadlines.sort_by(f64::total_cmp);
        let (worst, count) = (deadlines[0], deadlines.len() as f64);
        let cut_off = deadlines.partition_point(|&time| time <= within);
        Odds {
            chance: if worst.is_nan() { f64::NAN } else { cut_off as f64 / count },
            worst: KnownDeadline { seconds: worst, is_floor: is_open[row] && worst.is_finite() },
            percentiles: PERCENTILES
                .map(|(_, share)| deadlines[(share * count).ceil() as usize - 1]),
        }
    };
    let status = |odds: &Odds| {
        if odds.worst.seconds.is_nan() { "unknown" } else { odds.worst.status().name() }
    };
    let mut columns = Columns::<Odds>::new()
        .add("chance_cut_off", Holds::Number, |odds| odds.chance)
        .add("worst_status", Holds::Status, status)
        .add("worst_deadline_s", Holds::Deadline, |odds| odds.worst.seconds);
    for (index, (name, _)) in PERCENTILES.into_iter().enumerate() {
        columns = columns.add(name, Holds::Deadline, move |odds| odds.percentiles[index]);
    }
    let places = runs.first().map_or(0, |run| run.as_ref().len());
    columns.table_of((0..places).map(of_place).collect::<Vec<_>>())
}
