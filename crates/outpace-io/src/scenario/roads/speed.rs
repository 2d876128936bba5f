//! A road's speed from OpenStreetMap, and the speed and the capacity of each class.

use outpace_geo::vector::Feature;
use outpace_model::Mode;

use super::{classes, tags};
use crate::scenario::units::{KM_H, MPH, parse_speed};

pub(super) const WALKING_SPEED: f64 = 1.2;

/// In m/s. These are slow: they stand in where nothing is known.
pub(super) fn of_class(class: &str, mode: Mode) -> f64 {
    let one = |class: &str| match (mode, class) {
        (Mode::Walk, "steps") => WALKING_SPEED / 2.0,
        (Mode::Walk, _) => WALKING_SPEED,
        (_, "motorway") => 90.0 * KM_H,
        (_, "trunk") => 70.0 * KM_H,
        (_, "primary" | "secondary") => 50.0 * KM_H,
        (_, "tertiary" | "motorway_link" | "trunk_link") => 40.0 * KM_H,
        (_, "unclassified" | "primary_link" | "secondary_link" | "tertiary_link") => 30.0 * KM_H,
        (_, "residential" | "road") => 25.0 * KM_H,
        (_, "service") => 15.0 * KM_H,
        _ => 10.0 * KM_H,
    };
    classes::each(class).map(one).fold(f64::INFINITY, f64::min)
}

/// The vehicles an hour in a lane, where the scenario does not say.
pub(super) fn usual_capacity(class: &str) -> f64 {
    let one = |class| match class {
        "motorway" => 1500.0,
        "trunk" | "motorway_link" => 1200.0,
        "primary" | "secondary" | "tertiary" | "trunk_link" | "primary_link" | "secondary_link"
        | "tertiary_link" => 900.0,
        _ => 600.0,
    };
    classes::each(class).map(one).fold(f64::INFINITY, f64::min)
}

/// A `maxspeed` in lower case, in m/s. Of several, it is the least. A bare number is in `unit`.
pub(super) fn of_limit(text: &str, unit: f64) -> Option<f64> {
    let one = |text: &str| {
        let speed = match (text.parse::<f64>(), text.split_once(':')) {
            (Ok(number), _) => number * unit,
            (_, Some((country, kind))) => implied(country, kind)?,
            _ if text == "walk" => 5.0 * KM_H,
            _ => parse_speed(text)?,
        };
        (0.01..=100.0).contains(&speed).then_some(speed)
    };
    text.split([';', '|']).try_fold(f64::INFINITY, |least, text| Some(least.min(one(text.trim())?)))
}

/// The speeds along a road and against it, but no more than any limit that it has at certain times.
pub(super) fn at_any_time(feature: &Feature, speeds: [f64; 2]) -> [f64; 2] {
    let keys = ["maxspeed:forward:conditional", "maxspeed:backward:conditional"];
    [0, 1].map(|way| {
        let texts = [keys[way], "maxspeed:conditional"].map(|key| tags::value(feature, key));
        let limits = texts.iter().flatten().flat_map(|text| tags::clauses(text));
        limits.filter_map(|limit| of_limit(limit, KM_H)).fold(speeds[way], f64::min)
    })
}

/// A limit that is named for its country's law, such as `de:urban` or `fr:zone30`.
fn implied(country: &str, kind: &str) -> Option<f64> {
    if let Some(number) = kind.strip_prefix("zone") {
        let unit = if ["gb", "uk", "us"].contains(&country) { MPH } else { KM_H };
        return Some(number.trim_start_matches(':').parse::<f64>().ok()? * unit);
    }
    Some(match (kind, country) {
        ("living_street" | "walk", _) => 5.0 * KM_H,
        (
            "urban",
            "at" | "ch" | "cz" | "de" | "dk" | "fi" | "fr" | "hu" | "it" | "no" | "pl" | "pt"
            | "ro" | "se" | "sk" | "ua",
        ) => 50.0 * KM_H,
        ("urban", "by" | "ru") => 60.0 * KM_H,
        ("rural", "ch" | "dk" | "fi" | "fr" | "no") => 80.0 * KM_H,
        ("rural", "by" | "cz" | "es" | "hu" | "it" | "pl" | "pt" | "ro" | "ru" | "sk" | "ua") => {
            90.0 * KM_H
        }
        ("rural", "at" | "de") => 100.0 * KM_H,
        ("nsl_single", "gb" | "uk") => 60.0 * MPH,
        ("nsl_dual" | "motorway", "gb" | "uk") => 70.0 * MPH,
        _ => return None,
    })
}
