//! One scenario's keys, laid over those of the one that it extends.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// Each kind of map and of hazard, by the key that chooses it, with the keys that go with it. A
/// scenario that chooses another kind than its base drops them.
const KINDS: [&[&str]; 6] = [
    &["roads"],
    &["terrain"],
    &["arrival", "complete", "unit", "origin", "band", "variable", "nodata"],
    &[
        "sources",
        "origin",
        "corners",
        "diagonals",
        "file",
        "speed",
        "speed_unit",
        "band",
        "variable",
        "nodata",
    ],
    &[
        "depth",
        "complete",
        "threshold",
        "bed",
        "unit",
        "step",
        "times",
        "interpolate",
        "origin",
        "band",
        "variable",
        "nodata",
    ],
    &["perimeters", "complete", "step", "time_field", "unit", "origin", "layer", "cell_size"],
];

/// The keys that choose a hazard's times, and those that hold for these times alone. Without a unit, a file
/// must name its own.
const TIMES: [&[&str]; 2] =
    [&["arrival", "depth", "perimeters", "time_field"], &["unit", "step", "times", "complete"]];

/// Units that have a default, so that they cannot just be dropped, each after a key that chooses its numbers.
const UNITS: [[&str; 2]; 3] =
    [["file", "speed_unit"], ["speed_field", "speed_unit"], ["elevation", "elevation_unit"]];

/// Keys replace keys, and lists of tables add to lists. A start is one place, and is replaced whole.
/// Fails with the name of a unit that would be inherited for other numbers, and where those are chosen.
pub(super) fn merge<'a>(
    base: &mut DeTable<'a>,
    extension: DeTable<'a>,
) -> Result<(), Spanned<&'static str>> {
    drop_rivals(base, &extension);
    for (key, mut value) in extension {
        let name = key.get_ref().clone();
        match (base.remove(&*name).map(Spanned::into_inner), value.get_mut()) {
            (Some(DeValue::Table(mut under)), DeValue::Table(over)) if name != "start" => {
                drop_rivals(&mut under, over);
                drop_units(&mut under, over)?;
                for (key, value) in std::mem::take(over) {
                    under.remove(&**key.get_ref());
                    under.insert(key, value);
                }
                *over = under;
            }
            (Some(DeValue::Array(mut under)), DeValue::Array(over)) => {
                over.iter().for_each(|table| under.push(table.clone()));
                *over = under;
            }
            _ => {}
        }
        if name != "extends" {
            base.insert(key, value);
        }
    }
    Ok(())
}

fn drop_units(under: &mut DeTable<'_>, over: &DeTable<'_>) -> Result<(), Spanned<&'static str>> {
    let changed = |under: &DeTable<'_>, key: &str| {
        let (old, new) = (under.get(key)?.get_ref().as_str(), over.get(key)?);
        (old.is_none() || old != new.get_ref().as_str()).then(|| new.span())
    };
    if TIMES[0].iter().any(|key| changed(under, key).is_some()) {
        // No other unit gives earlier times than seconds do.
        let is_seconds = under.get("unit").is_some_and(|unit| unit.get_ref().as_str() == Some("s"));
        let dropped = TIMES[1].iter().filter(|&&key| key != "unit" || !is_seconds);
        dropped.for_each(|key| drop(under.remove(*key)));
    }
    let mut inherited = UNITS
        .into_iter()
        .filter(|[_, unit]| under.contains_key(*unit) && !over.contains_key(*unit));
    inherited
        .find_map(|[key, unit]| Some(Spanned::new(changed(under, key)?, unit)))
        .map_or(Ok(()), Err)
}

fn drop_rivals(under: &mut DeTable<'_>, over: &DeTable<'_>) {
    let kind = |table: &DeTable<'_>| KINDS.into_iter().find(|kind| table.contains_key(kind[0]));
    if let Some((old, _)) = kind(under).zip(kind(over)).filter(|(old, new)| old != new) {
        old.iter().for_each(|key| drop(under.remove(*key)));
    }
}
