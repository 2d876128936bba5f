//! How a race ends, in words.

use outpace::{Cell, Status};
use outpace_base::{Noun, Phrase, message};

use outpace_model::{CellFacts, Cells};

use crate::present::unit::Unit;

fn each_cell(cells: &dyn Cells) -> impl Iterator<Item = CellFacts> {
    let [rows, cols] = cells.size();
    (0..rows).flat_map(move |row| (0..cols).map(move |col| cells.facts([row, col])))
}

/// With no runner: when it is over, and how.
pub(super) fn of_hazard(cells: &dyn Cells) -> (f64, Phrase) {
    match each_cell(cells)
        .map(|facts| facts.arrival.max(0.0))
        .filter(|time| time.is_finite())
        .reduce(f64::max)
    {
        Some(end) => {
            let time = Unit::Seconds.moment(end);
            (end, message!("race-last-cell", "The hazard reaches its last cell at {time}.", time))
        }
        None => (0.0, message!("race-no-hazard", "There is no hazard.")),
    }
}

/// All that a runner who does not get out can reach.
pub(super) struct Trap {
    pub cells: usize,
    /// How many of those the hazard never takes.
    spared: usize,
    /// When the last is lost, or else reached.
    pub end: f64,
}

impl Trap {
    pub fn of(cells: &dyn Cells) -> Self {
        let mut trap = Self { cells: 0, spared: 0, end: 0.0 };
        for facts in each_cell(cells).filter(|facts| facts.reached.is_finite()) {
            trap.cells += 1;
            trap.spared += usize::from(facts.arrival.is_infinite());
            trap.end =
                trap.end.max(if facts.arrival.is_finite() { facts.arrival } else { facts.reached });
        }
        trap
    }
}

/// On a contest map, when the race of one who does not get out from `start` is over, and how.
pub(super) fn explain_loss(grid: &dyn Cells, start: Cell) -> (f64, Phrase) {
    let moment = |time| Unit::Ticks.moment(time);
    let (Trap { cells, spared, end }, at_start) = (Trap::of(grid), grid.facts(start));
    if cells == 0 {
        let end = at_start.arrival.max(0.0);
        let words = message!(
            "race-start-taken",
            "No escape: the hazard takes the start at {time}, before the runner has left.",
            time = moment(end)
        );
        return (end, words);
    }
    let fate = match (spared, cells) {
        (0, 1) => message!("fate-one-lost", "it is lost at {time}", time = moment(end)),
        (0, _) => message!("fate-all-lost", "the last is lost at {time}", time = moment(end)),
        _ if spared == cells => message!("fate-all-spared", "the hazard never comes there"),
        _ => message!("fate-some-spared", "the hazard never comes to {spared} of them", spared),
    };
    let cells = Noun::Cell.count(cells);
    let words = match at_start.status {
        Status::NoWayOut => message!(
            "race-no-way-out",
            "No way out: the runner can reach {cells}, and {fate}.",
            cells,
            fate
        ),
        _ => message!(
            "race-no-escape",
            "No escape: the runner can reach {cells}, and {fate}.",
            cells,
            fate
        ),
    };
    (end, words)
}
