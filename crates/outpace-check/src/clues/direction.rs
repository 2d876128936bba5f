//! Whether a program's wrong answers all err the same way.

use outpace_base::{Phrase, message};

use super::Clue;
use super::claims::{LEAST_FAILURES, Sample};
use crate::simulate::Outcome;

/// One way in which answers can be wrong.
struct Bias {
    kind: &'static str,
    /// What was seen, of so many wrong answers.
    text: fn(usize) -> Phrase,
    hint: fn() -> Phrase,
    /// From the right answer, and the program's.
    fits: fn(Outcome, Outcome) -> bool,
}

const BIASES: [Bias; 4] = [
    Bias {
        kind: "misses-escape",
        text: |count| {
            message!(
                "each-misses-escape",
                "Each of its {count} wrong answers says that there is no escape.",
                count
            )
        },
        hint: || {
            message!(
                "hint-misses-escape",
                "Perhaps the hazard takes too much, or the runner is barred from cells that are safe."
            )
        },
        fits: |_, given| given.is_none(),
    },
    Bias {
        kind: "invents-escape",
        text: |count| {
            message!(
                "each-invents-escape",
                "Each of its {count} wrong answers finds an escape that is not there.",
                count
            )
        },
        hint: || {
            message!(
                "hint-invents-escape",
                "Perhaps the runner enters cells that the hazard has taken, or the hazard stops short."
            )
        },
        fits: |right, _| right.is_none(),
    },
    Bias {
        kind: "answer-too-large",
        text: |count| {
            message!(
                "each-answer-too-large",
                "Each of its {count} wrong answers is too large a number.",
                count
            )
        },
        hint: || {
            message!(
                "hint-answer-too-large",
                "Perhaps the search is not breadth first, or time is counted for more than the moves."
            )
        },
        fits: |right, given| right.is_some() && given > right,
    },
    Bias {
        kind: "answer-too-small",
        text: |count| {
            message!(
                "each-answer-too-small",
                "Each of its {count} wrong answers is too small a number.",
                count
            )
        },
        hint: || {
            message!(
                "hint-answer-too-small",
                "Perhaps a move is not counted, or the runner takes a way that is closed."
            )
        },
        fits: |right, given| given.is_some() && given < right,
    },
];

pub fn clue(samples: &[Sample]) -> Option<Clue> {
    let wrong: Vec<_> = samples
        .iter()
        .filter(|sample| sample.fails)
        .map(|sample| Some((sample.answers.0, sample.answers.1?)))
        .collect::<Option<_>>()?;
    let is_its = |bias: &&Bias| {
        wrong.iter().all(|&(right, given)| right != given && (bias.fits)(right, given))
    };
    let bias = BIASES.iter().find(is_its).filter(|_| wrong.len() >= 2 * LEAST_FAILURES)?;
    Some(Clue { kind: bias.kind, text: (bias.text)(wrong.len()), hint: (bias.hint)() })
}
