//! What must be read with a map.

use std::path::PathBuf;

use outpace_base::{Caution, PlainTerms, distance, readable, shown};
use outpace_io::planning::{Scenery, Site};

use super::Subject;
use crate::roads::words;

/// More files than this are only counted.
const MOST_FILES: usize = 5;
const SIDE_FILES: [&str; 6] = ["prj", "shx", "dbf", "cpg", "xml", "hdr"];

pub(super) fn notes(
    site: &dyn Site,
    scenery: &Scenery<'_>,
    subject: Option<&Subject>,
    cautions: &[Caution],
) -> Vec<String> {
    let mut notes =
        vec!["For planning, not live guidance. Times count from the hazard's time 0.".to_owned()];
    let precautions = scenery.precautions;
    let kept = [
        (precautions.margin > 0.0).then(|| format!("a margin of {}", readable(precautions.margin))),
        (precautions.clearance > 0.0)
            .then(|| format!("a clearance of {} from the hazard", distance(precautions.clearance))),
    ];
    let kept: Vec<_> = kept.into_iter().flatten().collect();
    notes.extend((!kept.is_empty()).then(|| {
        format!(
            "Deadlines and closing times include {}. The hazard's contours do not.",
            kept.join(" and ")
        )
    }));
    notes.extend(precautions.until.map(|time| {
        format!("All that the hazard has not reached by {} counts as reached then.", readable(time))
    }));
    notes.extend(changes(site));
    notes.extend(subject.into_iter().flat_map(|own| own.notes.clone()));
    // A cure is for whoever made the map, not for its reader.
    notes.extend(cautions.iter().map(|caution| caution.without_cure().say(&PlainTerms)));
    notes
}

/// What a scenario closes and protects, and what it makes of the speeds.
pub(crate) fn changes(site: &dyn Site) -> impl Iterator<Item = String> {
    let factor = Some(site.speed_factor()).filter(|&own| own != 1.0);
    let of_roads = site.as_roads().into_iter().flat_map(|roads| words::changes(roads.scenario()));
    of_roads.chain(factor.map(|own| format!("Every speed is multiplied by {own}.")))
}

pub(super) fn credit(scenery: &Scenery<'_>) -> String {
    let is_side_file = |path: &&PathBuf| {
        path.extension()
            .is_some_and(|own| SIDE_FILES.iter().any(|side| own.eq_ignore_ascii_case(side)))
    };
    let names: Vec<_> = scenery
        .files
        .iter()
        .filter(|path| !is_side_file(path))
        .filter_map(|path| Some(shown(&path.file_name()?.to_string_lossy())))
        .collect();
    let mut listed = names[..names.len().min(MOST_FILES)].join(", ");
    if names.len() > MOST_FILES {
        listed += &format!(" and {} more", names.len() - MOST_FILES);
    }
    let made = if names.is_empty() {
        "Made with outpace".to_owned()
    } else {
        format!("Made with outpace from {listed}")
    };
    let parts: Vec<_> =
        scenery.credits.iter().map(|own| own.trim_end_matches('.')).chain([&*made]).collect();
    parts.join(". ") + "."
}
