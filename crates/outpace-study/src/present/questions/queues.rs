//! What a deadline's report adds for vehicles that all leave at once.

use outpace_base::{Phrase, duration, grouped, message};

use crate::ask::queues::{Bottleneck, Queues};
use crate::findings::MarkKind;
use crate::present::wording::{Mark, Overlay, Scope};
use crate::present::words::{self, Paragraph};

const MOST_BOTTLENECKS: usize = 5;
const MARKED_BOTTLENECKS: usize = 3;

/// How long it takes, with no full stop.
fn clearing(queues: &Queues) -> Phrase {
    // A time that is needed is rounded up.
    let clear = queues.clear_s.0;
    let time = duration(if clear < 3600.0 { clear } else { (clear / 60.0).ceil() * 60.0 });
    let number = grouped(queues.vehicles);
    match (queues.vehicles, queues.lost.places) {
        (0, _) => message!("no-vehicle", "No vehicle has a way out"),
        (1, 0) => message!("one-vehicle-out", "The one vehicle is out after {time}", time),
        (_, 0) => message!(
            "vehicles-out",
            "If all {number} vehicles leave at once, the last is out after {time}",
            number,
            time
        ),
        (1, _) => message!(
            "one-vehicle-clear",
            "If no road were lost, it would take {time} to clear 1 vehicle",
            time
        ),
        _ => message!(
            "vehicles-clear",
            "If no road were lost, it would take {time} to clear {number} vehicles",
            time,
            number
        ),
    }
}

pub(super) fn paragraphs(queues: &Queues) -> impl Iterator<Item = Paragraph> {
    let tally = words::tally(
        message!("with-queues", "With queues"),
        [
            (queues.caught, &|count| {
                message!(
                    "queues-catch",
                    "{count} too late from the start, though in time alone",
                    count
                )
            }),
            (queues.earlier, &|count| {
                message!("queues-hasten", "{count} with an earlier deadline than alone", count)
            }),
        ],
    );
    let first = queues.first_deadline_s.map(duration).map(|time| {
        match queues.caught.places + queues.lost.places {
            0 => message!("all-must-leave", "All must leave before {time}.", time),
            _ => message!(
                "others-must-leave",
                "For the others to get out, all must leave before {time}.",
                time
            ),
        }
    });
    let describe = |worst: &Bottleneck| {
        message!(
            "bottleneck",
            "{road}, near {point}: {vehicles} vehicles at {capacity} an hour, with a queue for {time}",
            road = worst.road.phrase(),
            point = words::coordinates(worst.location),
            vehicles = grouped(worst.vehicles),
            capacity = grouped(worst.capacity.0 as usize),
            time = duration(worst.queue_s.0)
        )
    };
    let bottlenecks = queues.bottlenecks.iter().take(MOST_BOTTLENECKS).map(describe);
    let paragraphs = [
        words::lost(queues.lost).map(Paragraph::Prose),
        Some(Paragraph::Prose(clearing(queues) + ".")),
        tally,
        first.map(Paragraph::Prose),
        words::list(message!("heading-bottlenecks", "Bottlenecks"), bottlenecks),
    ];
    paragraphs.into_iter().flatten()
}

pub(super) fn overlay(queues: &Queues) -> Overlay<'_> {
    let clearing = clearing(queues);
    let finding = match (words::lost(queues.lost), queues.first_deadline_s) {
        (Some(lost), _) => lost + " " + clearing + ".",
        _ if queues.caught.places > 0 => {
            let count = words::counted(queues.caught);
            message!(
                "queues-too-slow",
                "{clearing}, and the queues are too slow for {count}.",
                clearing,
                count
            )
        }
        (None, Some(first)) => {
            message!(
                "clear-and-leave",
                "{clearing}, and all must leave before {time}.",
                clearing,
                time = duration(first)
            )
        }
        (None, None) => clearing + ".",
    };
    let mark = |worst: &Bottleneck| Mark {
        kind: MarkKind::Bottleneck,
        point: worst.location.point(),
        words: vec![
            words::heading(&worst.road),
            message!("has-queue", "has a queue for {time}", time = duration(worst.queue_s.0)),
        ],
    };
    let deadlines = queues.deadlines.iter().copied().map(words::deadline).collect();
    Overlay {
        name: message!("layer-queues", "Queues"),
        finding,
        marks: queues.bottlenecks.iter().take(MARKED_BOTTLENECKS).map(mark).collect(),
        details: vec![(message!("detail-queues", "With queues, all leave before"), deadlines)],
        scope: Scope::Places,
        ..Overlay::default()
    }
}
