//! One scenario's keys, laid over those of the one that it extends.

use toml::de::{DeTable, DeValue};

/// Each kind of map and of hazard, by the key that chooses it, with the keys that go with it. A
/// scenario that chooses another kind than its base drops them.
const KINDS: [&[&str]; 6] = [
    &["roads"],
    &["terrain"],
    &["arrival", "unit", "band", "variable", "nodata"],
    &["sources", "file", "speed", "speed_unit", "band", "variable", "nodata"],
    &[
        "depth",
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
    &["perimeters", "time_field", "unit", "origin", "layer", "cell_size"],
];

/// Keys replace keys, and lists of tables add to lists. A start is one place, and is replaced whole.
pub(super) fn merge<'a>(base: &mut DeTable<'a>, extension: DeTable<'a>) {
    drop_rivals(base, &extension);
    for (key, mut value) in extension {
        let name = key.get_ref().clone();
        match (base.remove(&*name).map(toml::Spanned::into_inner), value.get_mut()) {
            (Some(DeValue::Table(mut under)), DeValue::Table(over)) if name != "start" => {
                drop_rivals(&mut under, over);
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
}

fn drop_rivals(under: &mut DeTable<'_>, over: &DeTable<'_>) {
    let kind = |table: &DeTable<'_>| KINDS.into_iter().find(|kind| table.contains_key(kind[0]));
    if let Some((old, _)) = kind(under).zip(kind(over)).filter(|(old, new)| old != new) {
        old.iter().for_each(|key| drop(under.remove(*key)));
    }
}
