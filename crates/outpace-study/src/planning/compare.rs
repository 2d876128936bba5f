//! Who gains and who loses, from one scenario to another.

use std::sync::Arc;

use outpace_base::{Caution, Error, Fault, readable};
use outpace_io::places::Results;
use outpace_io::planning::{Site, Trial};

use super::Inquiry;
use super::crowd::exits_of;
use super::plan::{Plan, Summary, in_words, on_map};
use crate::chart::{self, Subject};
use crate::json::Time;
use crate::{Colouring, Key, Report};

/// Deadlines that differ by no more than this many seconds, or a millionth, are the same.
const SAME_SECONDS: f64 = 0.05;

/// Its number is that on a map.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    Stranded = -2,
    Worse = -1,
    Same = 0,
    Better = 1,
    Saved = 2,
}

impl Change {
    /// What is lost in both is the same, however late.
    fn between([before, after]: [f64; 2]) -> Option<Self> {
        Some(match (before > 0.0, after > 0.0) {
            _ if before.is_nan() || after.is_nan() => return None,
            (false, false) => Self::Same,
            (false, true) => Self::Saved,
            (true, false) => Self::Stranded,
            _ if before == after
                || (after - before).abs() <= SAME_SECONDS + 1e-6 * before.min(after) =>
            {
                Self::Same
            }
            _ if after > before => Self::Better,
            _ => Self::Worse,
        })
    }

    fn name(self) -> &'static str {
        ["stranded", "worse", "same", "better", "saved"][(self as isize + 2) as usize]
    }
}

/// NaN unless both are finite, or both lost.
fn gain([before, after]: [f64; 2]) -> f64 {
    let seconds =
        if before.is_nan() || after.is_nan() { f64::NAN } else { after.max(0.0) - before.max(0.0) };
    if seconds.is_finite() { (seconds * 100.0).round() / 100.0 + 0.0 } else { f64::NAN }
}

pub(super) fn ask(
    [first, second]: [Arc<dyn Site>; 2],
    inquiry: &Inquiry<'_>,
) -> Result<Report, Error> {
    use Change::*;

    let crowd = inquiry.crowd(&*first, first.as_roads().is_none())?;
    let (before, after) = (first.outcomes()?, second.outcomes()?);
    if before.len() != after.len() {
        return Err(super::no_places());
    }
    let map = inquiry.has_map.then(|| maps(&*first, &*second)).transpose()?;
    let pairs: Vec<_> = before
        .iter()
        .zip(&after)
        .map(|(one, other)| lost_if_absent([one.deadline, other.deadline]))
        .collect();
    let changes: Vec<_> = pairs.iter().copied().map(Change::between).collect();
    let count = |wanted: &[Option<Change>]| crowd.count_where(|row| wanted.contains(&changes[row]));

    let mut summary = Summary::default();
    let mut people = serde_json::Map::new();
    for (key, wanted) in [
        ("better", &[Some(Better), Some(Saved)][..]),
        ("worse", &[Some(Worse), Some(Stranded)]),
        ("same", &[Some(Same)]),
        ("saved", &[Some(Saved)]),
        ("stranded", &[Some(Stranded)]),
        ("unknown", &[None]),
    ] {
        summary.put(key, count(wanted).places);
        people.insert(key.to_owned(), serde_json::json!(Time(count(wanted).people)));
    }
    summary.put("people", people);
    let how_much = |change: Change| {
        let own = pairs.iter().zip(&changes).filter(|(_, own)| **own == Some(change));
        let seconds = own.map(|(&pair, _)| gain(pair).abs());
        let most = seconds.clone().filter(|own| !own.is_nan()).reduce(f64::max).map(readable);
        let when = if change == Better { "now" } else { "before" };
        match (most, seconds.filter(|own| own.is_nan()).count()) {
            (Some(most), 0) => format!(", by up to {most}"),
            (Some(most), endless) => {
                format!(": {endless} with no deadline {when}, and the rest by up to {most}")
            }
            (None, _) => format!(", and no deadline {when}"),
        }
    };
    summary.tally(
        "From the first scenario to the second",
        [
            (
                count(&[Some(Stranded)]),
                "stranded: there was time to get out, and now there is none".to_owned(),
            ),
            (count(&[Some(Worse)]), format!("with less time{}", how_much(Worse))),
            (count(&[Some(Same)]), "the same".to_owned()),
            (count(&[Some(Better)]), format!("with more time{}", how_much(Better))),
            (
                count(&[Some(Saved)]),
                "saved: there was no time to get out, and now there is".to_owned(),
            ),
            (count(&[None]), "off the map or blocked, in both".to_owned()),
        ],
    );
    summary.add("exits_a", crowd.exits("Exits in the first", exits_of(&before)));
    summary.add("exits_b", crowd.exits("Exits in the second", exits_of(&after)));

    let results = vec![
        Results::words("change", changes.iter().map(|own| own.map(Change::name))),
        Results::numbers("change_s", pairs.iter().copied().map(gain)),
        Results::words("status_a", before.iter().map(|own| Some(own.status))),
        Results::words("status_b", after.iter().map(|own| Some(own.status))),
        Results::times("deadline_s_a", before.iter().map(|own| own.deadline)),
        Results::times("deadline_s_b", after.iter().map(|own| own.deadline)),
        Results::words("exit_a", before.iter().map(|own| own.exit)),
        Results::words("exit_b", after.iter().map(|own| own.exit)),
    ];
    let told = [
        (Stranded, "stranded"),
        (Worse, "with less time"),
        (Better, "with more time"),
        (Saved, "saved"),
    ];
    let told = told
        .map(|(change, words)| (count(&[Some(change)]), words))
        .into_iter()
        .filter(|own| own.0.places > 0);
    let told: Vec<_> = told.map(|(count, words)| format!("{count} {words}")).collect();
    let finding = match &told[..] {
        [] if pairs.is_empty() => {
            "This is what changes, from the first scenario to the second.".to_owned()
        }
        [] => "No place gains or loses, from the first scenario to the second.".to_owned(),
        _ => format!("The second scenario leaves {}.", told.join(", ")),
    };
    let subject = Subject {
        name: "Change",
        finding,
        colouring: Some(colouring(map.as_deref(), &pairs)),
        notes: chart::changes(&*second)
            .map(|words| format!("In the second scenario. {words}"))
            .collect(),
        is_apart: true,
        ..Subject::default()
    };
    let mut plan = Plan::new(first.clone(), summary, results, subject);
    let (ours, theirs) = (first.cautions(), second.cautions());
    let marked = |own: &[Caution], other: &[Caution], name: &'static str| -> Vec<_> {
        own.iter()
            .map(|caution| {
                if other.contains(caution) {
                    caution.clone()
                } else {
                    caution.clone().in_file(name)
                }
            })
            .collect()
    };
    plan.cautions = marked(&ours, &theirs, "the first scenario");
    plan.cautions.extend(
        marked(&theirs, &ours, "the second scenario").into_iter().filter(|own| !ours.contains(own)),
    );
    if let Some(pairs) = map {
        let layer = |value: &dyn Fn([f64; 2]) -> f32| pairs.iter().copied().map(value).collect();
        plan.map = vec![
            (
                "change",
                layer(&|pair| Change::between(pair).map_or(f32::NAN, |own| (own as i8).into())),
            ),
            ("change_s", layer(&|pair| gain(pair) as f32)),
            ("deadline_s_a", layer(&|pair| on_map(pair[0]))),
            ("deadline_s_b", layer(&|pair| on_map(pair[1]))),
        ];
    }
    Ok(plan.into_report())
}

fn colouring(map: Option<&[[f64; 2]]>, places: &[[f64; 2]]) -> Colouring {
    let classes = [
        ("stranded", Key::HOPELESS, -2.0),
        ("lost in both", Key::LOST, f64::NAN),
        ("less time", Key::ramp(0.25), -1.0),
        ("saved", [70, 170, 140], 2.0),
        ("more time", [150, 214, 186], 1.0),
        ("the same", [232, 232, 228], 0.0),
    ];
    let class = |&pair: &[f64; 2]| match Change::between(pair) {
        None => Key::NONE,
        Some(Change::Same) if pair[0] <= 0.0 => 1,
        Some(change) => [0, 2, 5, 4, 3][(change as isize + 2) as usize],
    };
    let key = Key::new(
        "In the second scenario",
        classes.map(|(label, colour, top)| (label.to_owned(), colour, top)),
    );
    let mut colouring = Colouring::new(
        key,
        map.into_iter().flatten().map(class).collect(),
        places.iter().map(class).collect(),
    );
    if map.is_some() {
        let told = |side: usize| places.iter().map(|pair| in_words(pair[side])).collect();
        colouring.details = vec![("First deadline", told(0)), ("Second deadline", told(1))];
    }
    colouring
}

/// Both deadlines, on the first one's map.
fn maps(first: &dyn Site, second: &dyn Site) -> Result<Vec<[f64; 2]>, Error> {
    let cells = |site: &dyn Site| site.try_out(&Trial::default(), &[], true).map(|found| found.map);
    let (before, after) = match (
        first.as_roads(),
        second.as_roads(),
        first.grid().zip(second.grid()),
    ) {
        (Some(one), Some(other), _) if first.is_on_earth() == second.is_on_earth() => {
            return Ok(one.beside(other)?.into_iter().map(worst).collect());
        }
        (None, None, Some((one, other))) if one.lines_up_with(other) => {
            (cells(first)?, cells(second)?)
        }
        _ => {
            let message = "a map of the difference needs two scenarios on roads, or two terrains with the same cells";
            return Err(Error::new(Fault::Misaligned, message, "compare only their places"));
        }
    };
    Ok(before.into_iter().zip(after).map(<[f64; 2]>::from).map(lost_if_absent).collect())
}

/// What only one scenario has is lost in the other.
fn lost_if_absent(pair: [f64; 2]) -> [f64; 2] {
    if pair.iter().all(|own| own.is_nan()) {
        pair
    } else {
        pair.map(|own| own.max(f64::NEG_INFINITY))
    }
}

/// Of the pairs along a stretch of road: that with the worst change, and then the earliest second deadline.
fn worst(pairs: Vec<[f64; 2]>) -> [f64; 2] {
    let harm = |&pair: &[f64; 2]| match Change::between(pair) {
        Some(Change::Stranded) => 0,
        _ if pair[1] <= 0.0 => 1,
        Some(Change::Worse) => 2,
        _ => 3,
    };
    let pairs = pairs.into_iter().map(lost_if_absent);
    pairs
        .min_by(|one, other| harm(one).cmp(&harm(other)).then(one[1].total_cmp(&other[1])))
        .unwrap_or([f64::NAN; 2])
}
