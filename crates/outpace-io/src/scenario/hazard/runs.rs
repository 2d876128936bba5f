//! A simulator's files as runs, and the earliest of them.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use outpace_base::{Caution, Doubt, Error};
use outpace_model::layers::Times;
use toml::Spanned;

use super::clock::given_origin;
use super::perimeters::Perimeters;
use super::snapshots::{Snapshots, is_series};
use crate::scenario::keys::HazardKeys;
use crate::scenario::read::Reader;

/// The files of one run.
pub(in crate::scenario) type RunFiles = Vec<Spanned<String>>;

/// What the question takes for granted.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::scenario) enum Expected {
    /// Folders or files are runs only if their times overlap. If not, they are parts of one.
    AnyNumber,
    /// They are runs in any case.
    Many,
}

/// Empty for a hazard that spreads.
pub(in crate::scenario) fn list_runs(
    reader: &Reader<'_>,
    keys: &HazardKeys,
    expected: Expected,
) -> Result<Vec<RunFiles>, Error> {
    if let Some(run) = reader.run {
        return Ok(vec![run.to_vec()]);
    }
    let Some(key) = [&keys.arrival, &keys.depth, &keys.perimeters].into_iter().flatten().next()
    else {
        return Ok(Vec::new());
    };
    let names = reader.expand(key)?;
    let singly =
        |names: &[Spanned<String>]| names.iter().map(|name| vec![name.clone()]).collect::<Vec<_>>();
    if keys.arrival.is_some() {
        return Ok(singly(&names));
    }
    // What is only looked at raises no caution.
    let scout = || Reader::new(reader.inputs, reader.document, None);
    let are_runs = |parts: &[RunFiles], expected| {
        parts.len() > 1 && (expected == Expected::Many || overlap(&mut scout(), keys, parts))
    };
    let by_file = |names: RunFiles, expected| {
        let may_be_runs = names.len() > 1
            && (keys.perimeters.is_some() || is_series(&mut scout(), keys, &names[0]));
        Some(singly(&names))
            .filter(|files| may_be_runs && are_runs(files, expected))
            .unwrap_or(vec![names])
    };
    let mut folders = BTreeMap::<_, RunFiles>::new();
    names.iter().for_each(|name| {
        folders.entry(Path::new(name.get_ref()).parent()).or_default().push(name.clone())
    });
    let folders: Vec<_> = folders.into_values().collect();
    Ok(match are_runs(&folders, expected) {
        true => {
            folders.into_iter().flat_map(|folder| by_file(folder, Expected::AnyNumber)).collect()
        }
        false => by_file(names, expected),
    })
}

/// Whether the times of the first part overlap another's. A fault in one is told when it is read.
fn overlap(scout: &mut Reader<'_>, keys: &HazardKeys, parts: &[RunFiles]) -> bool {
    let mut spans = parts.iter().map_while(|files| match keys.perimeters {
        Some(_) => Perimeters::read(scout, files, keys).ok().map(|run| run.span()),
        None => Snapshots::open(scout, files, keys).ok().map(|(_, run)| run.span()),
    });
    let Some([first, last]) = spans.next() else { return false };
    spans.any(|[start, end]| start == first || (start < last && first < end))
}

/// Each cell's earliest arrival in any run.
pub(super) fn earliest<Run>(
    reader: &mut Reader<'_>,
    keys: &HazardKeys,
    runs: &[Run],
    read: impl Fn(&mut Reader<'_>, &Run) -> Result<Times<'static>, Error>,
) -> Result<Times<'static>, Error> {
    let earlier_cautions = reader.cautions.len();
    let mut earliest = read(reader, &runs[0])?;
    if runs.len() > 1 {
        earliest = earliest.into_seconds();
        for run in &runs[1..] {
            let run = read(reader, run)?.into_seconds();
            let pairs = earliest.layer.values.to_mut().iter_mut().zip(run.layer.values.iter());
            pairs.for_each(|(so_far, &time)| *so_far = so_far.min(time));
            earliest.last = earliest.last.into_iter().chain(run.last).reduce(f32::min);
            earliest.reaches_edge |= run.reaches_edge;
        }
        let (of_runs, mut seen) = (reader.cautions.split_off(earlier_cautions), HashSet::new());
        reader.cautions.extend(of_runs.into_iter().filter(|caution| seen.insert(caution.doubt())));
        let message = format!(
            "each cell has its earliest arrival in {} runs, so a route is safe in all of them",
            runs.len()
        );
        reader.doubt(Caution::new(Doubt::ManyRuns, message, ""));
    }
    if runs.len() > 1 || reader.run.is_some() {
        // Each run may count from a date of its own.
        reader.origin = given_origin(keys);
    }
    Ok(earliest)
}
