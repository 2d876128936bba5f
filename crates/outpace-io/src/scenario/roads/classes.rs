//! What a road's class says of it: OpenStreetMap's classes, and those that stand for them.

use std::borrow::Cow;

use outpace_geo::vector::Feature;
use outpace_model::Mode;
use outpace_model::roads::Access;

use super::tags::{each_value, value};

/// The fields that hold such a class: OpenStreetMap's, Geofabrik's and TIGER's.
pub(super) const FIELDS: [&str; 3] = ["highway", "fclass", "mtfcc"];

/// The codes of the US Census Bureau's TIGER/Line, each with its like in OpenStreetMap.
const TIGER: [(&str, &str); 14] = [
    ("s1100", "motorway"),
    ("s1200", "secondary"),
    ("s1400", "residential"),
    ("s1500", "track"),
    ("s1630", "motorway_link"),
    ("s1640", "unclassified"),
    ("s1710", "footway"),
    ("s1720", "steps"),
    ("s1730", "service"),
    ("s1740", "track"),
    ("s1750", "track"),
    ("s1780", "service"),
    ("s1820", "cycleway"),
    ("s1830", "bridleway"),
];

/// The class in the first of the usual fields that has one.
pub(super) fn usual(feature: &Feature) -> Option<Cow<'_, str>> {
    FIELDS.iter().find_map(|field| value(feature, field))
}

/// Each of a road's classes, by OpenStreetMap's name for it.
pub(super) fn each(classes: &str) -> impl Iterator<Item = &str> {
    each_value(classes).map(|class| match class.as_bytes() {
        // TIGER's other codes are for streams, rails, power lines, borders and winter trails.
        [b's' | b'h' | b'r' | b'l' | b'p' | b'c' | b'k', digits @ ..]
            if digits.len() == 4 && digits.iter().all(u8::is_ascii_digit) =>
        {
            TIGER.iter().find(|(code, _)| *code == class).map_or("no", |(_, like)| like)
        }
        _ => class,
    })
}

/// What one of OpenStreetMap's classes allows.
pub(super) fn access(class: &str, mode: Mode) -> Option<Access> {
    use Access::*;
    let [by_car, on_foot] = match class.trim_end_matches("_link") {
        "motorway" => [Open, Closed],
        "trunk" | "primary" | "secondary" | "tertiary" | "unclassified" | "residential"
        | "living_street" | "service" | "road" => [Open, Open],
        "footway" | "path" | "steps" | "pedestrian" | "corridor" | "crossing" => [Closed, Open],
        "cycleway" | "bridleway" | "platform" | "elevator" => [Closed, Restricted],
        "busway" => [Restricted, Closed],
        "construction" | "proposed" | "planned" | "abandoned" | "disused" | "razed" | "raceway"
        | "bus_guideway" | "escape" | "via_ferrata" | "rest_area" | "services" | "no" => {
            [Closed, Closed]
        }
        track if track.starts_with("track") || track == "ford" => [Restricted, Restricted],
        _ => return None,
    };
    Some(if mode == Mode::Drive { by_car } else { on_foot })
}

pub(super) fn is_known(class: &str) -> bool {
    each(class).all(|class| access(class, Mode::Walk).is_some())
}

pub(super) fn is_motorway(class: &str) -> bool {
    each(class).any(|class| class.starts_with("motorway"))
}

pub(super) fn is_through(class: &str) -> bool {
    const CLASSES: [&str; 5] = ["motorway", "trunk", "primary", "secondary", "tertiary"];
    each(class).all(|class| CLASSES.contains(&class.trim_end_matches("_link")))
}
