use outpace_base::{Phrase, grouped, message};
use outpace_model::{Mode, Overview, Town, Verdict};

use super::{census, queues};
use crate::ask::deadline::DeadlineSummary;
use crate::present::key::Key;
use crate::present::wording::{Overlay, Wording, deadline_key};
use crate::present::words::{self, Medium, Paragraph};

/// The start's advice, with its route if that is of any use.
fn advice_with_route(start: &Verdict, mode: Mode) -> Phrase {
    let route = start.travel.filter(|_| start.deadline > 0.0).map(|seconds| {
        let (travel, exit) = (words::travel(seconds, mode), words::exit_name(start.exit.as_ref()));
        message!("last-route", "The last safe route takes {travel}, to {exit}.", travel, exit)
    });
    let restricted = (route.is_some() && start.is_restricted).then(words::needs_restricted);
    Phrase::join(
        [words::advice(start, Medium::Text)].into_iter().chain(route).chain(restricted),
        " ",
    )
}

impl Wording for DeadlineSummary {
    fn paragraphs(&self, overview: &Overview) -> Vec<Paragraph> {
        let first = self.first.as_ref().map(|(row, place)| {
            let first = message!(
                "first-deadline",
                "Place {row} has the first deadline.",
                row = grouped(row + 1)
            );
            first + " " + words::advice(place, Medium::Text)
        });
        let restricted = (self.restricted_places > 0).then(|| {
            let places = words::places(self.restricted_places);
            message!(
                "restricted-places",
                "A gate, a track or a private road is needed by {places}.",
                places
            )
        });
        let of_places = [
            self.start
                .as_ref()
                .map(|start| Paragraph::Prose(advice_with_route(start, overview.mode))),
            self.places
                .as_ref()
                .and_then(|places| census::of_places(message!("heading-places", "Places"), places)),
            first.map(Paragraph::Prose),
            self.people
                .as_ref()
                .and_then(|people| census::of_places(message!("heading-people", "People"), people)),
            self.by_exit
                .as_ref()
                .and_then(|exits| words::exits(message!("ways-out", "Ways out"), exits)),
            restricted.map(Paragraph::Prose),
        ];
        let of_map = [
            self.cells.as_ref().and_then(census::cells),
            self.roads.as_ref().and_then(census::roads),
        ];
        let paragraphs =
            of_places.into_iter().flatten().chain(self.queues.iter().flat_map(queues::paragraphs));
        paragraphs
            .chain(of_map.into_iter().flatten())
            .chain(words::about_the_map(overview))
            .collect()
    }

    fn overlay(&self) -> Option<Overlay<'_>> {
        self.queues.as_ref().map(queues::overlay)
    }

    fn key(&self, town: &dyn Town) -> Key {
        let title = self.queues.as_ref().map(|_| message!("title-queues", "Deadline, with queues"));
        let key = deadline_key(town);
        Key { title: title.unwrap_or(key.title), ..key }
    }

    fn place_classes(&self, town: &dyn Town, key: &Key) -> Vec<u8> {
        match &self.queues {
            Some(queues) => queues.deadlines.iter().map(|&time| key.class_of(time)).collect(),
            None => {
                town.outcomes().places().iter().map(|place| key.class_of(place.deadline)).collect()
            }
        }
    }
}
