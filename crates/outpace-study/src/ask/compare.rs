//! Who gains and who loses, from one scenario to another.

use outpace_base::{Caution, Error};
use outpace_model::{Extent, Overview, Verdict};
use serde::Serialize;

use super::population::{Population, check_someone_or_map, has_someone, no_places};
use crate::findings::Holds::{Deadline, Number, Status, Text};
use crate::findings::{Column, Columns, Count, ExitCount, Field, Figure, Findings, Table, rounded};
use crate::map::ScenarioMap;
use crate::question::Question;

/// Deadlines that differ by no more than this many seconds, or a millionth, are the same.
const SAME_SECONDS: f64 = 0.05;

/// `compare`. Its first keys are numbers of places.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Comparison {
    #[serde(flatten)]
    places: Changes,
    /// The same keys, in people.
    people: Changes,
    /// How many get out by each exit, in the first scenario.
    pub exits_a: Vec<ExitCount>,
    /// How many do in the second.
    pub exits_b: Vec<ExitCount>,
    /// For each change, in their order, those that have it.
    #[serde(skip)]
    counts: [Count; Change::ALL.len()],
    /// Each place's two deadlines.
    #[serde(skip)]
    pub pairs: Vec<[f64; 2]>,
    /// The worst change on each part of the map.
    #[serde(skip)]
    pub parts: Vec<Change>,
    #[serde(skip)]
    pub second: Overview,
}

/// How many gain or lose.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Changes {
    /// Those with more time, with those that are saved.
    better: Figure,
    /// Those with less, with those that are stranded.
    worse: Figure,
    /// Those with the same, or lost in both.
    same: Figure,
    /// Those that only the second scenario leaves time to get out.
    saved: Figure,
    /// Those that only the first does.
    stranded: Figure,
    /// Those that are off the map or blocked in both.
    unknown: Figure,
}

/// From the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Stranded,
    LostInBoth,
    Worse,
    Saved,
    Better,
    Same,
    Unknown,
}

impl Change {
    pub const ALL: [Self; 7] = [
        Self::Stranded,
        Self::LostInBoth,
        Self::Worse,
        Self::Saved,
        Self::Better,
        Self::Same,
        Self::Unknown,
    ];

    pub fn between([before, after]: [f64; 2]) -> Self {
        let is_same =
            before == after || (after - before).abs() <= SAME_SECONDS + 1e-6 * before.min(after);
        match (before > 0.0, after > 0.0) {
            _ if before.is_nan() || after.is_nan() => Self::Unknown,
            (false, false) => Self::LostInBoth,
            (false, true) => Self::Saved,
            (true, false) => Self::Stranded,
            _ if is_same => Self::Same,
            _ if after > before => Self::Better,
            _ => Self::Worse,
        }
    }

    /// Its word in a report, and its number on a map. What is lost in both is the same, however late.
    pub fn name_and_number(self) -> Option<(&'static str, f32)> {
        Some(match self {
            Self::Stranded => ("stranded", -2.0),
            Self::Worse => ("worse", -1.0),
            Self::Same | Self::LostInBoth => ("same", 0.0),
            Self::Better => ("better", 1.0),
            Self::Saved => ("saved", 2.0),
            Self::Unknown => return None,
        })
    }
}

impl Comparison {
    /// Those that have any of these changes.
    pub fn count(&self, changes: &[Change]) -> Count {
        sum(&self.counts, changes)
    }
}

fn sum(counts: &[Count], changes: &[Change]) -> Count {
    let counts = changes.iter().map(|&change| counts[change as usize]);
    counts.reduce(|sum, count| sum + count).unwrap_or_default()
}

/// NaN unless both are finite, or both lost.
pub(crate) fn gain([before, after]: [f64; 2]) -> f64 {
    let seconds = after.max(0.0) - before.max(0.0);
    if seconds.is_finite() && !before.is_nan() && !after.is_nan() {
        rounded(seconds, 2) + 0.0
    } else {
        f64::NAN
    }
}

/// What only one scenario has is lost in the other.
fn lost_if_absent(pair: [f64; 2]) -> [f64; 2] {
    if pair.iter().all(|time| time.is_nan()) {
        pair
    } else {
        pair.map(|time| time.max(f64::NEG_INFINITY))
    }
}

pub(crate) fn ask(
    maps: [&ScenarioMap; 2],
    question: &Question<'_>,
) -> Result<Findings<Comparison>, Error> {
    use Change::*;
    check_someone_or_map(maps[0], question)?;
    if has_someone(maps[0], question) != has_someone(maps[1], question) {
        return Err(no_places());
    }
    let (first, second) =
        (Population::gather(maps[0], question)?, Population::gather(maps[1], question)?);
    let verdicts = first.verdicts().iter().zip(second.verdicts());
    let pairs: Vec<_> =
        verdicts.map(|(before, after)| lost_if_absent([before.deadline, after.deadline])).collect();
    let counts = Change::ALL
        .map(|change| first.crowd.count_where(|row| Change::between(pairs[row]) == change));
    let changes = |amount: fn(Count) -> f64| {
        let of = |changes: &[Change]| Figure(amount(sum(&counts, changes)));
        Changes {
            better: of(&[Better, Saved]),
            worse: of(&[Worse, Stranded]),
            same: of(&[Same, LostInBoth]),
            saved: of(&[Saved]),
            stranded: of(&[Stranded]),
            unknown: of(&[Unknown]),
        }
    };
    let has_map = question.extent() == Extent::WholeMap;
    let (parts, field) = has_map.then(|| compare_maps(&first, &second)).transpose()?.unzip();
    let summary = Comparison {
        places: changes(|count| count.places as f64),
        people: changes(|count| count.people.0),
        exits_a: first.exits(0.0),
        exits_b: second.exits(0.0),
        counts,
        pairs,
        parts: parts.unwrap_or_default(),
        second: second.overview().clone(),
    };
    let mut findings = first.findings(summary, places(&first, &second));
    findings.layers.field = field;
    findings.cautions = attributed(&findings.cautions, &second.cautions());
    Ok(findings)
}

fn places(first: &Population, second: &Population) -> Table {
    let deadlines =
        |[before, after]: &[Verdict; 2]| lost_if_absent([before.deadline, after.deadline]);
    let columns = Columns::<[Verdict; 2]>::new()
        .add("change", Text, move |pair| {
            Change::between(deadlines(pair)).name_and_number().map(|(name, _)| name)
        })
        .add("change_s", Number, move |pair| gain(deadlines(pair)))
        .add("status_a", Status, |[before, _]| before.status)
        .add("status_b", Status, |[_, after]| after.status)
        .add("deadline_s_a", Deadline, |[before, _]| before.deadline)
        .add("deadline_s_b", Deadline, |[_, after]| after.deadline)
        .add("exit_a", Text, |[before, _]| before.exit.clone())
        .add("exit_b", Text, |[_, after]| after.exit.clone());
    let towns = [first.town.clone(), second.town.clone()];
    let record =
        move |row: usize| Some(towns.each_ref().map(|town| town.outcomes().places()[row].clone()));
    first.table(Columns::new()).beside(columns.table(first.verdicts().len(), record))
}

/// On the first one's map. A part has the worst change on it, and the earliest of each deadline.
fn compare_maps(first: &Population, second: &Population) -> Result<(Vec<Change>, Field), Error> {
    let harm = |pair: [f64; 2]| (Change::between(pair) as u8).min(Change::Saved as u8);
    let (mut changes, mut bands) = (Vec::new(), [const { Vec::new() }; 4]);
    first.town.beside(&*second.town, &mut |pairs| {
        let earliest = lost_if_absent(pairs[0]);
        let worst = pairs.iter().copied().map(lost_if_absent);
        let worst = worst
            .min_by(|&one, &other| harm(one).cmp(&harm(other)).then(one[1].total_cmp(&other[1])));
        let worst = worst.unwrap_or(earliest);
        let number =
            Change::between(worst).name_and_number().map_or(f32::NAN, |(_, number)| number);
        let values = [
            number,
            gain(worst) as f32,
            Field::deadline(earliest[0]),
            Field::deadline(earliest[1].min(worst[1])),
        ];
        bands.iter_mut().zip(values).for_each(|(band, value)| band.push(value));
        changes.push(Change::between(worst));
    })?;
    let columns = [
        ("change", Number),
        ("change_s", Number),
        ("deadline_s_a", Deadline),
        ("deadline_s_b", Deadline),
    ];
    let columns = columns.map(|(name, holds)| Column::new(name, holds));
    Ok((changes, Field::of(columns.into_iter().zip(bands).collect())))
}

/// Those that only one scenario has say which.
fn attributed(first: &[Caution], second: &[Caution]) -> Vec<Caution> {
    let of_first = first.iter().map(|caution| match second.contains(caution) {
        true => caution.clone(),
        false => caution.clone().in_file("the first scenario"),
    });
    let of_second = second.iter().filter(|caution| !first.contains(caution));
    of_first
        .chain(of_second.map(|caution| caution.clone().in_file("the second scenario")))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::Change::*;
    use super::*;
    use crate::ask::fixtures;

    #[test]
    fn a_change_follows_from_who_has_time_and_how_much() {
        let never = f64::INFINITY;
        for (pair, change) in [
            ([-5.0, -never], LostInBoth),
            ([0.0, 1.0], Saved),
            ([never, 0.0], Stranded),
            ([100.0, 100.04], Same),
            ([never, never], Same),
            ([100.0, never], Better),
            ([100.0, 99.0], Worse),
            ([100.0, f64::NAN], Stranded),
            ([f64::NAN; 2], Unknown),
        ] {
            assert_eq!(Change::between(lost_if_absent(pair)), change, "{pair:?}");
        }
    }

    #[test]
    fn a_map_is_the_same_as_itself_and_a_closure_strands_those_behind_it() {
        let question = Question { has_chart: true, ..fixtures::homes() };
        for (make, stranded) in [(fixtures::road as fn(&str) -> _, 3), (fixtures::ground, 1)] {
            let (open, closed) = (make(""), make("closures = [{ xy = [1250, 1050] }]"));
            let same = ask([&open, &open], &question).unwrap().summary;
            assert!(!same.parts.is_empty() && same.parts.iter().all(|&change| change == Same));
            let worse = ask([&open, &closed], &question).unwrap().summary;
            assert_eq!(
                [Stranded, Unknown].map(|change| worse.count(&[change]).places),
                [stranded, 1]
            );
            assert_eq!(worse.parts[0], Stranded);
        }
    }
}
