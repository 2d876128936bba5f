//! The values of OpenStreetMap's tags, and what they say of a road's level and direction.

use std::borrow::Cow;

use outpace_geo::vector::{Feature, Kind, Tags};
use outpace_model::roads::Level;

const WIDE_WATERS: [&str; 2] = ["river", "canal"];
/// A rule for vehicles of over so many tonnes is not for a car.
const HEAVIEST_CAR: f64 = 3.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Direction {
    Both,
    /// Only along the line.
    Along,
    /// Only against the line.
    Against,
    /// It changes with the hour.
    Varies,
    /// `N`: no travel at all beside Esri's `FT` and `TF`, and elsewhere "not one-way".
    LetterN,
    Neither,
    Unread,
}

/// Which of an extract's nodes and ways can matter to a road network.
pub(super) fn is_for_roads(kind: Kind, tags: Tags<'_>) -> bool {
    let of_nodes = [
        "barrier",
        "entrance",
        "ford",
        "locked",
        "access",
        "vehicle",
        "motor_vehicle",
        "motorcar",
        "foot",
    ];
    let is_wanted = |&(key, value): &(&str, &str)| match kind {
        Kind::Point => of_nodes.contains(&key.split(':').next().unwrap_or(key)) || value == "ford",
        _ => {
            key == "highway"
                || key == "barrier"
                || (key == "waterway" && WIDE_WATERS.contains(&value))
        }
    };
    tags.iter().any(is_wanted)
}

/// Whether a line of this class cannot be walked across.
pub(super) fn stops_a_walk(feature: &Feature, class: &str) -> bool {
    let is_water = || class.is_empty() && has(feature, "waterway", &WIDE_WATERS);
    (super::classes::each(class).any(|class| class == "motorway") || is_water())
        && level(feature) == Level::Ground
}

/// A tag's value in lower case. Merged ways may have several, with `;` between.
pub(super) fn value<'a>(feature: &'a Feature, key: &str) -> Option<Cow<'a, str>> {
    let text = feature.text(key)?;
    Some(if text.contains(char::is_uppercase) { text.to_lowercase().into() } else { text })
}

pub(super) fn each_value(value: &str) -> impl Iterator<Item = &str> {
    value.split(';').map(str::trim)
}

/// Whether any of a tag's values is one of these.
pub(super) fn has(feature: &Feature, key: &str, wanted: &[&str]) -> bool {
    value(feature, key).is_some_and(|value| each_value(&value).any(|part| wanted.contains(&part)))
}

pub(super) fn is_set(feature: &Feature, key: &str) -> bool {
    value(feature, key).is_some_and(|value| {
        each_value(&value).any(|part| !["no", "n", "f", "false", "0", "nan"].contains(&part))
    })
}

/// The value of each clause of a conditional tag that may hold for a car, as in `yes @ (6:00-20:00); no @ (wet)`.
pub(super) fn clauses(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    // A condition's own semicolons are in brackets.
    let ends_clause = move |letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ';' && depth <= 0
    };
    let is_for_lorries = |condition: &str| {
        let condition = condition.replace([' ', '(', ')'], "");
        let tonnes = condition
            .strip_prefix("weight>")
            .map(|rest| rest.trim_matches(['=', 't']).parse::<f64>());
        tonnes.is_some_and(|tonnes| tonnes.is_ok_and(|tonnes| tonnes >= HEAVIEST_CAR))
    };
    let parts =
        text.split(ends_clause).map(|clause| clause.split_once('@').unwrap_or((clause, "")));
    parts
        .filter(move |(value, condition)| !value.trim().is_empty() && !is_for_lorries(condition))
        .map(|(value, _)| value.trim())
}

/// Whether a line with no class is something else from OpenStreetMap, such as a stream or a fence.
pub(super) fn is_other_thing(feature: &Feature) -> bool {
    const KEYS: [&str; 11] = [
        "osm_id",
        "@id",
        "waterway",
        "railway",
        "aerialway",
        "barrier",
        "power",
        "natural",
        "boundary",
        "man_made",
        "route",
    ];
    KEYS.iter().any(|key| feature.text(key).is_some())
}

pub(super) fn level(feature: &Feature) -> Level {
    match (is_set(feature, "tunnel"), is_set(feature, "bridge")) {
        (true, _) => Level::Tunnel,
        (false, true) => Level::Bridge,
        (false, false) => Level::Ground,
    }
}

fn one_direction(value: &str) -> Direction {
    match value {
        "yes" | "y" | "true" | "1" | "f" | "ft" | "forward" | "oneway" | "one-way" => {
            Direction::Along
        }
        "-1" | "reverse" | "t" | "tf" | "backward" => Direction::Against,
        "reversible" => Direction::Varies,
        "no" | "false" | "0" | "b" | "both" | "two-way" | "twoway" | "alternating" => {
            Direction::Both
        }
        "n" => Direction::LetterN,
        _ => Direction::Unread,
    }
}

/// The rule that holds wherever, or whenever, either does.
fn stricter(one: Direction, other: Direction) -> Direction {
    match (one, other) {
        (Direction::Both, rule) | (rule, Direction::Both) => rule,
        (Direction::Unread, _) | (_, Direction::Unread) => Direction::Unread,
        _ if one == other => one,
        _ => Direction::Varies,
    }
}

/// `given` is the value of the field for it, in lower case.
pub(super) fn direction(feature: &Feature, class: &str, given: Option<&str>) -> Direction {
    // TIGER's lines run either way, so only OpenStreetMap's own name for a motorway says which.
    let is_implied = || {
        each_value(class).any(|class| class.starts_with("motorway"))
            || has(feature, "junction", &["roundabout", "circular"])
    };
    let usual = given.and_then(|given| each_value(given).map(one_direction).reduce(stricter));
    let usual =
        usual.unwrap_or_else(|| if is_implied() { Direction::Along } else { Direction::Both });
    let users = ["", "motorcar:", "motor_vehicle:", "vehicle:"];
    let is_conditional = |name: &str| {
        name.strip_prefix("oneway:")
            .and_then(|rest| rest.strip_suffix("conditional"))
            .is_some_and(|user| users.contains(&user))
    };
    let texts = feature
        .fields
        .iter()
        .filter(|(name, _)| is_conditional(name))
        .filter_map(|(_, field)| field.text());
    let tightens = |text: Cow<'_, str>| {
        clauses(&text.to_lowercase()).any(|clause| stricter(usual, one_direction(clause)) != usual)
    };
    if texts.into_iter().any(tightens) { Direction::Varies } else { usual }
}
