//! A whole course's deadlines in words, as the command and the Python package give them.

use std::collections::BTreeMap;
use std::fmt;

use outpace::Status;
use outpace::terrain::{Course, Deadline};

use crate::readable;

/// How many cells or places have each status.
pub struct Census {
    noun: &'static str,
    /// By the status's name.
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
    /// Of every cell.
    pub fn of_cells(deadline: &Deadline) -> Self {
        let mut counts = [0; Status::ALL.len()];
        deadline.statuses().for_each(|status| counts[usize::from(status.code())] += 1);
        let counts = Status::ALL.iter().map(|status| status.name()).zip(counts).collect();
        Self { noun: "Cells", counts, range: range(deadline.values().map(f64::from)) }
    }

    /// Of places, from the name of each one's status and the deadlines of those on the map.
    pub fn of_places(
        statuses: impl Iterator<Item = &'static str>,
        deadlines: impl Iterator<Item = f64>,
    ) -> Self {
        let mut counts = BTreeMap::from(LABELS.map(|(name, _)| (name, 0)));
        statuses.for_each(|name| *counts.entry(name).or_default() += 1);
        Self { noun: "Places", counts, range: range(deadlines) }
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

/// Why a "safe" may not be one. `last_arrival` is the end of a simulator's data, and `place`
/// says where the user gives settings.
pub fn cautions(
    course: &Course,
    last_arrival: Option<f64>,
    until: Option<f64>,
    place: &str,
) -> Vec<String> {
    let end = match (last_arrival.map(readable), until.map(readable)) {
        (Some(last), None) => Some(format!(
            "The hazard's data ends at {last}: \"safe\" holds only until then. To count all that is left as lost then, set `until` {place}."
        )),
        (Some(last), Some(until)) => Some(format!(
            "The hazard's data ends at {last}, and it is taken to spread no further. Outside shelters, all that is left counts as lost at {until}."
        )),
        (None, _) => None,
    };
    let exposed = Some(course.exposed_cells()).filter(|&count| count > 0).map(|count| {
        let cells = if count == 1 { "cell is never reached, but touches" } else { "cells are never reached, but touch" };
        format!("{} passable {cells} one that is. Roads do not burn in a simulation, so they may only look safe: set `clearance` {place}.", grouped(count))
    });
    end.into_iter().chain(exposed).collect()
}
