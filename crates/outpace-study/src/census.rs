use std::collections::BTreeMap;

use outpace::terrain::Deadline;
use outpace::{Status, in_parallel, threads_for};
use outpace_base::{Phrase, Setting, distance, grouped, readable};
use serde::{Serialize, Serializer};

use crate::Paragraph;

/// How many cells or places have each status, or how many metres of road.
pub(crate) struct Census {
    noun: &'static str,
    /// By the status's name.
    amounts: BTreeMap<&'static str, f64>,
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
    /// Of `Places`, `People` or `Roads`, with none counted yet.
    pub fn new(noun: &'static str) -> Self {
        let names = LABELS.iter().take(if noun == "Roads" { 4 } else { LABELS.len() });
        Self { noun, amounts: names.map(|&(name, _)| (name, 0.0)).collect(), range: None }
    }

    pub fn add(&mut self, status: &'static str, amount: f64, deadlines: &[f64]) {
        *self.amounts.entry(status).or_default() += amount;
        self.range = range(self.range.iter().flatten().chain(deadlines).copied());
    }

    /// Of every cell.
    pub fn of_cells(deadline: &Deadline) -> Self {
        let count = |rows| {
            let band = deadline.band(rows);
            let count = |status: &Status| {
                band.codes.iter().map(|&code| u32::from(code == status.code())).sum()
            };
            // Positive floats are in the order of their bits, which compare in vectors.
            let real = || {
                band.values
                    .iter()
                    .map(|time| time.to_bits())
                    .map(|bits| if bits < f32::INFINITY.to_bits() { bits } else { 0 })
            };
            let earliest = real()
                .fold(u32::MAX, |least, bits| least.min(bits.wrapping_sub(1)))
                .wrapping_add(1);
            let span =
                [earliest, real().fold(0, u32::max)].map(|bits| f64::from(f32::from_bits(bits)));
            (Status::ALL.iter().map(count).collect::<Vec<u32>>(), span)
        };
        let mut census = Self { noun: "Cells", amounts: BTreeMap::new(), range: None };
        let terrain = deadline.course().terrain();
        for (counts, span) in
            in_parallel(threads_for(terrain.rows() * terrain.cols()), deadline.bands(), count)
        {
            for (status, count) in Status::ALL.iter().zip(counts) {
                census.add(status.name(), count.into(), &span);
            }
        }
        census
    }

    /// Of places, from the name of each one's status and the deadlines of those on the map.
    pub fn of_places(
        statuses: impl Iterator<Item = &'static str>,
        deadlines: impl Iterator<Item = f64>,
    ) -> Self {
        let mut census = Self::new("Places");
        statuses.for_each(|status| census.add(status, 1.0, &[]));
        Self { range: range(deadlines), ..census }
    }

    pub fn paragraph(&self) -> Paragraph {
        let spell = |amount: f64| {
            if self.noun == "Roads" { distance(amount) } else { grouped(amount.round() as usize) }
        };
        let shown = self.amounts.values().filter(|&&amount| amount > 0.0);
        let width = shown.map(|&amount| spell(amount).len()).max().unwrap_or(0);
        let mut lines = Phrase::from(format!("{}:", self.noun));
        for (name, label) in LABELS {
            let Some(&amount) = self.amounts.get(name).filter(|&&amount| amount > 0.0) else {
                continue;
            };
            let more = match (name, self.range.map(|range| range.map(readable))) {
                ("deadline", Some([first, last])) if first == last => {
                    format!(", at {first}").into()
                }
                ("deadline", Some([first, last])) => format!(", from {first} to {last}").into(),
                ("blocked", _) if self.noun == "Places" => {
                    Phrase::from(": ") + Setting::Snap + " moves them to passable ground"
                }
                _ => Phrase::default(),
            };
            lines = lines + format!("\n  {:>width$} {label}", spell(amount)) + more;
        }
        Paragraph::Lines(lines)
    }
}

fn range(deadlines: impl Iterator<Item = f64>) -> Option<[f64; 2]> {
    let real = deadlines.filter(|&time| time > 0.0 && time.is_finite());
    real.map(|time| [time; 2]).reduce(|one, other| [one[0].min(other[0]), one[1].max(other[1])])
}

/// In JSON, it is the counts, or the whole metres, by status.
impl Serialize for Census {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .collect_map(self.amounts.iter().map(|(name, amount)| (name, amount.round() as u64)))
    }
}
