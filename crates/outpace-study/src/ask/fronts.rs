//! Pinch points in neighbouring cells, as one.

use std::collections::{BTreeMap, HashMap};

use outpace_model::Pinch;

use super::population::Crowd;
use crate::findings::Count;

pub(crate) struct Front<'a> {
    /// The one with the most people.
    pub chief: &'a Pinch,
    /// When the first of them closes.
    pub closes: f64,
    /// What to protect, to be rid of them. Places that are their own pinch points have nothing.
    pub parts: Vec<usize>,
    /// The places whose deadlines they set.
    pub rows: Vec<usize>,
    pub count: Count,
}

/// From each place's pinch point. Most people come first, and then most places.
pub(crate) fn fronts<'a>(
    pinches: impl Iterator<Item = Option<&'a Pinch>>,
    crowd: &Crowd,
) -> Vec<Front<'a>> {
    let mut closures = HashMap::new();
    let mut cells = BTreeMap::<_, Vec<_>>::new();
    for (row, pinch) in pinches.enumerate().filter_map(|(row, pinch)| Some((row, pinch?))) {
        // A closure is one front, however long its road.
        let position = match pinch.on.name().filter(|_| pinch.is_closure) {
            Some(road) => {
                *closures.entry((road, pinch.arrival.to_bits())).or_insert(pinch.position)
            }
            None => pinch.position,
        };
        // A place that is its own pinch point is no part of a road's front.
        let cell = (pinch.part.is_some(), position.map(|part| part.floor() as i64));
        cells.entry(cell).or_default().push((row, pinch));
    }

    let mut fronts = Vec::new();
    while let Some(first) = cells.pop_first() {
        let (mut open, mut members) = (vec![first], Vec::new());
        while let Some(((is_on_way, [row, col]), in_cell)) = open.pop() {
            let around = (row - 1..=row + 1)
                .flat_map(|row| (col - 1..=col + 1).map(move |col| (is_on_way, [row, col])));
            open.extend(around.filter_map(|cell| cells.remove_entry(&cell)));
            members.extend(in_cell);
        }
        fronts.extend(Front::of(&members, crowd));
    }
    fronts.sort_by(|one, other| {
        let [one, other] = [one.count, other.count];
        other.people.0.total_cmp(&one.people.0).then(other.places.cmp(&one.places))
    });
    fronts
}

impl<'a> Front<'a> {
    /// Of some places' rows, each with its pinch point.
    fn of(members: &[(usize, &'a Pinch)], crowd: &Crowd) -> Option<Self> {
        let (rows, pinches): (Vec<_>, Vec<_>) = members.iter().copied().unzip();
        let mut people = HashMap::<_, f64>::new();
        for (row, pinch) in members {
            *people.entry(pinch.point.map(f64::to_bits)).or_default() += crowd.people[*row];
        }
        let weight = |pinch: &Pinch| people[&pinch.point.map(f64::to_bits)];
        let mut parts: Vec<_> = pinches.iter().filter_map(|pinch| pinch.part).collect();
        parts.sort_unstable();
        parts.dedup();
        Some(Self {
            chief: pinches.iter().max_by(|one, other| weight(one).total_cmp(&weight(other)))?,
            closes: pinches.iter().map(|pinch| pinch.arrival).fold(f64::INFINITY, f64::min),
            parts,
            count: crowd.count(rows.iter().copied()),
            rows,
        })
    }
}
