use crate::shown;

/// Names the known name that is most like one that was typed.
pub fn suggest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    let typed = typed.to_lowercase();
    let scored = known.map(|name| (strsim::jaro_winkler(&typed, &name.to_lowercase()), name));
    let (_, nearest) = scored.max_by(|one, other| one.0.total_cmp(&other.0))?;
    Some(format!("the nearest is `{}`", shown(nearest)))
}
