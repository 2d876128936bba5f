//! A scenario's results in words.

use std::collections::BTreeMap;
use std::fmt;

use outpace::terrain::Deadline;
use outpace::{Cell, Escape, Status};
use outpace_draw::{Advice, readable};
use outpace_io::places::Places;
use outpace_io::scenario::Scenario;

/// How many cells or places have each status.
pub struct Census {
    noun: &'static str,
    pub counts: BTreeMap<&'static str, usize>,
    /// The earliest and the latest deadline.
    range: Option<[f64; 2]>,
}

const LABELS: [(&str, &str); 7] = [
    ("no-deadline", "with no deadline"),
    ("deadline", "with a deadline"),
    ("too-late", "too late from the start"),
    ("no-way-out", "with no way out, even without the hazard"),
    ("blocked", "blocked"),
    ("off-map", "off the map"),
    ("no-coordinates", "with no coordinates"),
];

impl Census {
    pub fn of_cells(deadline: &Deadline) -> Self {
        let mut counts = [0; Status::ALL.len()];
        deadline.statuses().for_each(|status| counts[usize::from(status.code())] += 1);
        let counts = Status::ALL.iter().map(|status| status.name()).zip(counts).collect();
        Self { noun: "Cells", counts, range: range(deadline.values().map(f64::from)) }
    }

    pub fn of_places(places: &Places, deadline: &Deadline) -> Self {
        let mut counts = BTreeMap::from(LABELS.map(|(name, _)| (name, 0)));
        places.statuses(deadline).for_each(|name| *counts.entry(name).or_default() += 1);
        Self {
            noun: "Places",
            counts,
            range: range(places.cells().filter_map(|cell| deadline.at(cell?))),
        }
    }
}

fn range(deadlines: impl Iterator<Item = f64>) -> Option<[f64; 2]> {
    let real = deadlines.filter(|&time| time > 0.0 && time.is_finite());
    real.map(|time| [time; 2]).reduce(|one, other| [one[0].min(other[0]), one[1].max(other[1])])
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}:", self.noun)?;
        let width = self.counts.values().map(|&count| grouped(count).len()).max().unwrap_or(0);
        for (name, label) in LABELS {
            let Some(&count @ 1..) = self.counts.get(name) else { continue };
            let more = match (name, self.range.map(|range| range.map(readable))) {
                ("deadline", Some([first, last])) if first == last => format!(", at {first}"),
                ("deadline", Some([first, last])) => format!(", from {first} to {last}"),
                ("blocked", _) if self.noun == "Places" => {
                    ": --snap METRES moves them to passable ground".to_owned()
                }
                _ => String::new(),
            };
            writeln!(f, "  {:>width$} {label}{more}", grouped(count))?;
        }
        Ok(())
    }
}

/// With commas between thousands.
fn grouped(count: usize) -> String {
    if count < 1000 {
        count.to_string()
    } else {
        format!("{},{:03}", grouped(count / 1000), count % 1000)
    }
}

fn exit(scenario: &Scenario, cell: Cell) -> String {
    format!("{:?} at {cell:?}", scenario.exit_name(cell).unwrap_or(""))
}

pub fn escape(scenario: &Scenario, escape: &Escape, depart: f64) -> String {
    let (course, route) = (scenario.course(), escape.route());
    let mut words = format!(
        "Out at {}, through {}, after {} on foot.",
        readable(escape.time()),
        exit(scenario, route.end()),
        readable(escape.time() - depart)
    );
    if let Some((pinch, arrival)) =
        course.pinch(route).and_then(|pinch| Some((pinch, course.arrival().at(pinch)?)))
    {
        words += &format!(
            " This route closes at {pinch:?}, which the hazard reaches at {}.",
            readable(arrival)
        );
    }
    words
}

pub fn start(scenario: &Scenario, deadline: &Deadline, start: Cell) -> String {
    let mut words = Advice::on_course(deadline, start).to_string();
    if let (Some(route), Some(walk), Some(Status::Deadline | Status::NoDeadline)) =
        (deadline.route(start), deadline.walk(start), deadline.status(start))
    {
        words += &format!(
            " The last safe route takes {} on foot, to {}.",
            readable(walk),
            exit(scenario, route.end())
        );
    }
    words
}

/// Why a "safe" may not be one.
pub fn cautions(scenario: &Scenario) -> impl Iterator<Item = String> {
    let end = match (scenario.last_arrival().map(readable), scenario.until().map(readable)) {
        (Some(last), None) => Some(format!(
            "The hazard's data ends at {last}: \"no deadline\" holds only until then. To count all that is left as lost then, set `until` under [hazard]."
        )),
        (Some(last), Some(until)) => Some(format!(
            "The hazard's data ends at {last}, and it is taken to spread no further. Outside shelters, all that is left counts as lost at {until}."
        )),
        (None, _) => None,
    };
    let exposed = Some(scenario.course().exposed_cells()).filter(|&count| count > 0).map(|count| {
        let cells = if count == 1 { "cell is never reached, but touches" } else { "cells are never reached, but touch" };
        format!("{} passable {cells} one that is. Roads do not burn in a simulation, so they may only look safe: set `clearance` under [hazard].", grouped(count))
    });
    end.into_iter().chain(exposed)
}
