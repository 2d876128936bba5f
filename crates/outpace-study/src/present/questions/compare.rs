use outpace_base::{Phrase, duration, message};
use outpace_model::{Overview, Town};

use crate::ask::compare::Change::{self, *};
use crate::ask::compare::{Comparison, gain};
use crate::present::key::{Class, Key};
use crate::present::wording::{Overlay, Scope, Wording};
use crate::present::words::{self, Paragraph};

fn less_time(count: Phrase) -> Phrase {
    message!("with-less-time", "{count} with less time", count)
}

fn more_time(count: Phrase) -> Phrase {
    message!("with-more-time", "{count} with more time", count)
}

/// The key has a class for each change, in their order, but for the last.
fn class(change: Change) -> u8 {
    if change == Unknown { Key::NONE } else { change as u8 }
}

impl Comparison {
    /// Adds to the words for those with less time, or with more, by how much.
    fn by_how_much(&self, change: Change, who: Phrase) -> Phrase {
        let pairs = self.pairs.iter().filter(|&&pair| Change::between(pair) == change);
        let seconds = pairs.map(|&pair| gain(pair).abs());
        let most =
            seconds.clone().filter(|seconds| !seconds.is_nan()).reduce(f64::max).map(duration);
        let endless = match change {
            Better => message!("no-deadline-now", "no deadline now"),
            _ => message!("no-deadline-before", "no deadline before"),
        };
        match (most, seconds.filter(|seconds| seconds.is_nan()).count()) {
            (Some(most), 0) => message!("by-up-to", "{who}, by up to {most}", who, most),
            (Some(most), number) => {
                message!(
                    "some-by-up-to",
                    "{who}: {number} with {endless}, and the rest by up to {most}",
                    who,
                    number,
                    endless,
                    most
                )
            }
            (None, _) => message!("and-endless", "{who}, and {endless}", who, endless),
        }
    }
}

impl Wording for Comparison {
    fn paragraphs(&self, _: &Overview) -> Vec<Paragraph> {
        let tally = words::tally(
            message!("heading-compare", "From the first scenario to the second"),
            [
                (self.count(&[Stranded]), &|count| {
                    message!(
                        "stranded-line",
                        "{count} stranded: there was time to get out, and now there is none",
                        count
                    )
                }),
                (self.count(&[Worse]), &|count| self.by_how_much(Worse, less_time(count))),
                (self.count(&[Same, LostInBoth]), &|count| {
                    message!("same-line", "{count} the same", count)
                }),
                (self.count(&[Better]), &|count| self.by_how_much(Better, more_time(count))),
                (self.count(&[Saved]), &|count| {
                    message!(
                        "saved-line",
                        "{count} saved: there was no time to get out, and now there is",
                        count
                    )
                }),
                (self.count(&[Unknown]), &|count| {
                    message!("unknown-line", "{count} off the map or blocked, in both", count)
                }),
            ],
        );
        let first = words::exits(message!("exits-first", "Exits in the first"), &self.exits_a);
        let second = words::exits(message!("exits-second", "Exits in the second"), &self.exits_b);
        [tally, first, second].into_iter().flatten().collect()
    }

    fn overlay(&self) -> Option<Overlay<'_>> {
        let changes = [
            words::if_any(self.count(&[Stranded]), |count| {
                message!("stranded", "{count} stranded", count)
            }),
            words::if_any(self.count(&[Worse]), less_time),
            words::if_any(self.count(&[Better]), more_time),
            words::if_any(self.count(&[Saved]), |count| message!("saved", "{count} saved", count)),
        ];
        let finding = match Phrase::join(changes.into_iter().flatten(), ", ") {
            _ if self.pairs.is_empty() => {
                message!(
                    "changes-shown",
                    "This is what changes, from the first scenario to the second."
                )
            }
            none if none.is_empty() => {
                message!(
                    "nobody-changes",
                    "No place gains or loses, from the first scenario to the second."
                )
            }
            changes => message!("second-leaves", "The second scenario leaves {changes}.", changes),
        };
        let notes = words::changes_and_speed(&self.second)
            .map(|change| message!("in-second-note", "In the second scenario. {change}", change));
        let told =
            |side: usize| self.pairs.iter().map(|pair| words::deadline(pair[side])).collect();
        Some(Overlay {
            name: message!("layer-change", "Change"),
            finding,
            notes: notes.collect(),
            details: vec![
                (message!("detail-first", "First deadline"), told(0)),
                (message!("detail-second", "Second deadline"), told(1)),
            ],
            scope: Scope::Beyond { hazard: None },
            ..Overlay::default()
        })
    }

    fn key(&self, _: &dyn Town) -> Key {
        let classes = vec![
            Class::new(message!("class-stranded", "stranded"), Key::HOPELESS, -2.0),
            Class::new(message!("class-lost-in-both", "lost in both"), Key::LOST, f64::NAN),
            Class::new(message!("class-less-time", "less time"), Key::ramp(0.25), -1.0),
            Class::new(message!("class-saved", "saved"), [70, 170, 140], 2.0),
            Class::new(message!("class-more-time", "more time"), [150, 214, 186], 1.0),
            Class::new(message!("class-same", "the same"), [232, 232, 228], 0.0),
        ];
        Key { title: message!("title-compare", "In the second scenario"), classes }
    }

    fn part_classes(&self, _: &dyn Town, _: &Key) -> Vec<u8> {
        self.parts.iter().copied().map(class).collect()
    }

    fn place_classes(&self, _: &dyn Town, _: &Key) -> Vec<u8> {
        self.pairs.iter().copied().map(Change::between).map(class).collect()
    }
}
