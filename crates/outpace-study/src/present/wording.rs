//! What a question's summary must say of itself. The printers do the rest.

use std::ops::Range;

use outpace::Status;
use outpace_base::{Phrase, message};
use outpace_geo::Point;
use outpace_model::{Overview, Town};

use super::key::Key;
use super::words::Paragraph;
use crate::findings::MarkKind;

/// So many parts of a map are read at a time.
const CHUNK: usize = 1 << 15;

/// The words and the colours of one question's summary. Unless it has colours of its own, its map shows
/// the deadlines.
pub(crate) trait Wording: Send + Sync {
    fn paragraphs(&self, overview: &Overview) -> Vec<Paragraph>;

    /// What it adds to a map of the deadlines.
    fn overlay(&self) -> Option<Overlay<'_>> {
        None
    }

    fn key(&self, town: &dyn Town) -> Key {
        deadline_key(town)
    }

    /// The class in that key of each part of the map.
    fn part_classes(&self, town: &dyn Town, key: &Key) -> Vec<u8> {
        part_deadlines(town).map(|time| key.class_of(time)).collect()
    }

    /// The class in that key of each place.
    fn place_classes(&self, town: &dyn Town, key: &Key) -> Vec<u8> {
        town.outcomes().places().iter().map(|place| key.class_of(place.deadline)).collect()
    }
}

/// A question's own layer of a map.
#[derive(Default)]
pub(crate) struct Overlay<'a> {
    /// One word for it.
    pub name: Phrase,
    /// The answer in a sentence.
    pub finding: Phrase,
    pub marks: Vec<Mark>,
    /// Lines, each with its words.
    pub lines: Vec<(Phrase, Vec<Point>)>,
    pub notes: Vec<Phrase>,
    /// What more there is to tell of each place: a heading, and words for each.
    pub details: Vec<(Phrase, Vec<Phrase>)>,
    pub scope: Scope<'a>,
}

/// What an overlay is about.
#[derive(Clone, Copy, Default)]
pub(crate) enum Scope<'a> {
    /// The scenario as it stands.
    #[default]
    Scenario,
    /// Its places alone: the roads have no result.
    Places,
    /// More than the scenario, whose own deadlines and routes would mislead.
    Beyond {
        /// An arrival to draw in place of the scenario's.
        hazard: Option<&'a [f32]>,
    },
}

/// A point with words.
#[derive(Clone, Debug)]
pub struct Mark {
    /// What it is.
    pub kind: MarkKind,
    /// Where.
    pub point: Point,
    /// A line or two.
    pub words: Vec<Phrase>,
}

/// The earliest deadline on each part of a map, or NaN for one that is blocked.
pub(super) fn part_deadlines(town: &dyn Town) -> impl Iterator<Item = f64> {
    let count = town.parts().count();
    let chunks = (0..count).step_by(CHUNK).map(move |start| start..count.min(start + CHUNK));
    chunks.flat_map(|parts: Range<usize>| {
        let band = town.band(parts);
        let parts = band.deadlines.into_iter().zip(band.codes);
        parts
            .map(|(time, code)| if code == Status::Blocked.code() { f64::NAN } else { time.into() })
    })
}

/// The same for a picture and for a GIS, whatever the places.
pub(super) fn deadline_key(town: &dyn Town) -> Key {
    let labels = [
        message!("key-no-way-out", "no way out"),
        message!("class-too-late", "too late from the start"),
        message!("key-no-deadline", "no deadline"),
    ];
    Key::of_times(message!("title-deadline", "Deadline to leave"), labels, part_deadlines(town))
}
