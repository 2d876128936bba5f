//! How much has each status, as a small table.

use outpace_base::{Phrase, Setting, distance, grouped, message, moment};

use crate::findings::{MapCensus, PlaceCensus};
use crate::present::words::{Paragraph, list};

fn whole(amount: f64) -> String {
    grouped(amount.round() as usize)
}

fn rows(census: &MapCensus) -> Vec<(f64, Phrase)> {
    let with_deadline = match census.range.map(|range| range.map(moment)) {
        Some([first, last]) if first == last => {
            message!("census-deadline-at", "with a deadline, at {first}", first)
        }
        Some([first, last]) => {
            message!("census-deadlines", "with a deadline, from {first} to {last}", first, last)
        }
        None => message!("census-deadline", "with a deadline"),
    };
    vec![
        (census.no_deadline.0, message!("census-no-deadline", "with no deadline")),
        (
            census.open_at_end.0,
            message!("census-open-at-end", "with a way still open when the data ends"),
        ),
        (census.deadline.0, with_deadline),
        (census.too_late.0, message!("class-too-late", "too late from the start")),
        (
            census.no_way_out.0,
            message!("census-no-way-out", "with no way out, even without the hazard"),
        ),
        (census.blocked.0, message!("status-blocked", "blocked")),
    ]
}

fn table(
    heading: Phrase,
    mut rows: Vec<(f64, Phrase)>,
    spell: fn(f64) -> String,
) -> Option<Paragraph> {
    rows.retain(|(amount, _)| *amount > 0.0);
    let width = rows.iter().map(|(amount, _)| spell(*amount).len()).max()?;
    list(
        heading,
        rows.into_iter()
            .map(|(amount, label)| Phrase::from(format!("{:>width$} ", spell(amount))) + label),
    )
}

pub(super) fn cells(census: &MapCensus) -> Option<Paragraph> {
    table(message!("heading-cells", "Cells"), rows(census), whole)
}

pub(super) fn roads(census: &MapCensus) -> Option<Paragraph> {
    table(message!("heading-roads", "Roads"), rows(census), distance)
}

pub(super) fn of_places(heading: Phrase, census: &PlaceCensus) -> Option<Paragraph> {
    let mut rows = rows(&census.on_map);
    rows.pop();
    let blocked = message!(
        "census-blocked",
        "blocked: {snap} moves them to passable ground",
        snap = Setting::Snap
    );
    rows.extend([
        (census.on_map.blocked.0, blocked),
        (census.off_map.0, message!("census-off-map", "off the map")),
        (census.no_coordinates.0, message!("census-no-coordinates", "with no coordinates")),
    ]);
    table(heading, rows, whole)
}
