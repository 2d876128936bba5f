//! OpenStreetMap's tags as other tools write them: in lists, packed into one field, or under shortened names.
//! All become plain tags, so that one table serves every format.

use std::sync::Arc;

use outpace_base::{Error, Fault, excerpt};
use outpace_geo::vector::{Feature, Value};
use outpace_model::Mode;
use rustc_hash::FxHashMap;

use super::access;

/// The fields that GDAL and osm2pgsql pack tags into.
const PACKED: [&str; 3] = ["other_tags", "all_tags", "tags"];
/// A Shapefile cuts a field's name to so many letters.
const CUT_LENGTH: usize = 10;
/// The tags with a colon or a long name, but for those that say who may pass, and speeds.
const LONG_TAGS: [&str; 17] = [
    "lanes:forward",
    "lanes:backward",
    "lanes:both_ways",
    "lanes:bus",
    "lanes:psv",
    "lanes:bus:forward",
    "lanes:bus:backward",
    "lanes:psv:forward",
    "lanes:psv:backward",
    "lanes:conditional",
    "bus:lanes",
    "psv:lanes",
    "oneway:conditional",
    "oneway:vehicle",
    "oneway:motor_vehicle",
    "oneway:motorcar",
    "winter_road",
];

/// Remembers which tags each field's name may stand for.
#[derive(Default)]
pub(super) struct Dress(FxHashMap<Arc<str>, Vec<String>>);

impl Dress {
    /// Adds the tags that a feature has in other dress. Where two disagree it has both, and the worse counts.
    pub fn remove(&mut self, feature: &mut Feature) -> Result<(), Error> {
        let mut found = Vec::new();
        for (name, value) in &mut feature.fields {
            if let Value::Text(text) = value {
                if PACKED.iter().any(|packed| name.eq_ignore_ascii_case(packed)) {
                    found.extend(unpack(name, text.trim())?);
                } else if let Some(items) = list(text) {
                    *value = Value::Text(
                        items
                            .join(if name.eq_ignore_ascii_case("name") { "; " } else { ";" })
                            .into(),
                    );
                }
            }
            if !self.0.contains_key(name) {
                self.0.insert(name.clone(), tags_called(name));
            }
            if let (tags @ [_, ..], Some(text)) = (&self.0[name][..], value.text()) {
                // Only its value tells `motor_vehi` from the same letters of a conditional tag.
                let tag =
                    tags.iter().find(|tag| tag.ends_with(":conditional") == text.contains('@'));
                found.extend(tag.or(tags.first()).map(|tag| (tag.clone(), text.into_owned())));
            }
        }
        for (key, value) in found {
            match feature.text(&key) {
                Some(own) if own == value || key == "name" => {}
                Some(own) => feature.set(&key, format!("{own};{value}").as_str().into()),
                None => feature.set(&key, value.as_str().into()),
            }
        }
        Ok(())
    }
}

/// The tags that a field with this name may hold, the shortest first. None if it is a tag's own name.
fn tags_called(name: &str) -> Vec<String> {
    let keys = access::keys(Mode::Drive).iter().chain(&["foot", "maxspeed"]);
    let suffixes = [
        "",
        ":forward",
        ":backward",
        ":conditional",
        ":forward:conditional",
        ":backward:conditional",
    ];
    let mut tags: Vec<_> = keys
        .flat_map(|key| suffixes.map(|suffix| format!("{key}{suffix}")))
        .chain(LONG_TAGS.map(String::from))
        .collect();
    let plain = |name: &str| name.to_lowercase().replace([':', '.'], "_");
    let is_own = tags.iter().any(|tag| tag == name);
    let whole = plain(name);
    // Names that would be the same once cut end in a number instead, as in `motor_ve_1`.
    let start =
        whole.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end_matches('_');
    // What is left of `oneway:motorcycle` must not lift a one-way rule.
    let is_cut =
        name.len() == CUT_LENGTH && start.len() >= CUT_LENGTH - 3 && !start.starts_with("oneway_m");
    tags.retain(|tag| {
        !is_own && (plain(tag) == whole || (is_cut && plain(tag).starts_with(start)))
    });
    tags.sort_by_key(String::len);
    tags
}

/// The items of Python's `['footway', 'steps']`, or of GDAL's `(2:footway,steps)`, in order. It may be cut off.
fn list(text: &str) -> Option<Vec<&str>> {
    let of_gdal = || {
        text.strip_prefix('(')?.split_once(':').filter(|(count, _)| count.parse::<u16>().is_ok())
    };
    let mut items = match text.strip_prefix('[') {
        Some(rest) if rest.starts_with(['\'', '"']) || rest.starts_with("nan, '") => {
            quoted_items(rest)
        }
        Some(rest) if rest.contains(',') => {
            rest.trim_end_matches(']').split(',').map(str::trim).collect()
        }
        _ => of_gdal()?.1.trim_end_matches(')').split(',').collect(),
    };
    items.retain(|item| !["nan", "None", ""].contains(item));
    items.sort_unstable();
    Some(items)
}

fn quoted_items(mut rest: &str) -> Vec<&str> {
    let mut items = Vec::new();
    while let Some(start) = rest.find(['\'', '"']) {
        let (mark, inside) = rest[start..].split_at(1);
        let (item, after) = inside.split_once(mark).unwrap_or((inside, ""));
        items.push(item);
        rest = after;
    }
    items
}

/// The tags in a field of JSON, or of PostgreSQL's hstore: `"oneway"=>"yes", "lanes"=>"2"`.
fn unpack(field: &str, text: &str) -> Result<Vec<(String, String)>, Error> {
    let tags = match text {
        _ if text.starts_with('{') => {
            serde_json::from_str::<serde_json::Map<_, _>>(text).ok().map(|tags| {
                let given = tags.into_iter().filter(|(_, value)| !value.is_null());
                given
                    .map(|(key, value)| {
                        (key, value.as_str().map_or_else(|| value.to_string(), str::to_owned))
                    })
                    .collect()
            })
        }
        _ if text.contains("=>") => hstore(text),
        _ => Some(Vec::new()),
    };
    tags.ok_or_else(|| {
        let message = format!(
            "a road's {field} is cut off or damaged, so it may lack a rule: {}",
            excerpt(text)
        );
        Error::new(
            Fault::BadValue,
            message,
            "a Shapefile cuts long text: give a GeoPackage, or the extract itself",
        )
    })
}

fn hstore(mut rest: &str) -> Option<Vec<(String, String)>> {
    let mut tags = Vec::new();
    while !rest.is_empty() {
        let (key, after_key) = hstore_word(rest)?;
        let (value, after) = hstore_word(after_key.strip_prefix("=>")?.trim_start())?;
        tags.extend((value != "NULL").then_some((key, value)));
        rest = if after.is_empty() {
            after
        } else {
            Some(after.strip_prefix(',')?.trim_start()).filter(|next| !next.is_empty())?
        };
    }
    Some(tags)
}

/// The word that a text starts with, which may be quoted, and the rest.
fn hstore_word(text: &str) -> Option<(String, &str)> {
    let Some(quoted) = text.strip_prefix('"') else {
        let (word, rest) = text.split_at(text.find(['=', ',', ' ']).unwrap_or(text.len()));
        return (!word.is_empty()).then(|| (word.to_owned(), rest.trim_start()));
    };
    let (mut word, mut letters) = (String::new(), quoted.chars());
    loop {
        match letters.next()? {
            '"' => return Some((word, letters.as_str().trim_start())),
            '\\' => word.push(letters.next()?),
            letter => word.push(letter),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn undressed(name: &str, value: &str) -> Result<Feature, Error> {
        let mut feature = Feature::new(
            Vec::new(),
            vec![("lanes".into(), "3".into()), (name.into(), value.into())],
        );
        Dress::default().remove(&mut feature).map(|()| feature)
    }

    #[test]
    fn each_dress_gives_the_plain_tag() {
        for [name, value, tag, expected] in [
            ["highway", "['steps', 'footway']", "highway", "footway;steps"],
            ["highway", "(2:steps,footway)", "highway", "footway;steps"],
            ["name", r#"["O'Hare Way", 'Elm, North']"#, "name", "Elm, North; O'Hare Way"],
            ["oneway", "[True, False]", "oneway", "False;True"],
            ["name", "[unnamed]", "name", "[unnamed]"],
            ["other_tags", r#""note"=>"a \",\" b", "access" => "no""#, "access", "no"],
            ["ALL_TAGS", r#"{"lanes": 1}"#, "lanes", "3;1"],
            ["tags", "ford=>yes,ref=>NULL", "ford", "yes"],
            ["MOTOR_VEHI", "no", "motor_vehicle", "no"],
            ["motor_ve_1", "no @ (night)", "motor_vehicle:conditional", "no @ (night)"],
            ["lanes_back", "1", "lanes:backward", "1"],
            ["access_conditional", "no @ wet", "access:conditional", "no @ wet"],
        ] {
            assert_eq!(
                undressed(name, value).unwrap().text(tag).as_deref(),
                Some(expected),
                "{name}"
            );
        }
        assert_eq!(undressed("oneway_mot", "no").unwrap().fields.len(), 2);
    }

    #[test]
    fn packed_tags_that_are_cut_off_are_refused() {
        for text in [r#""lanes"=>"2","acc"#, r#""lanes"=>"2","#, r#""lanes"=>"#, r#"{"lanes": "#] {
            assert!(undressed("other_tags", text).is_err(), "{text}");
        }
    }
}
