use crate::shown;

/// Two names that are this much alike differ by a slip of the hand.
const ALIKE: f64 = 0.85;

fn nearest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<(f64, String)> {
    let typed = typed.to_lowercase();
    let scored = known.map(|name| (strsim::jaro_winkler(&typed, &name.to_lowercase()), name));
    let (likeness, name) = scored.max_by(|one, other| one.0.total_cmp(&other.0))?;
    Some((likeness, format!("the nearest is `{}`", shown(name))))
}

/// Names the known name that is most like one that was typed.
pub fn suggest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    nearest(typed, known).map(|(_, words)| words)
}

/// Names the known name that a typed one is a misspelling of, if there is one.
pub fn correct<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    nearest(typed, known).filter(|&(likeness, _)| likeness >= ALIKE).map(|(_, words)| words)
}
