//! Who may use a road, and who may pass a point of it.

use std::ops::Range;

use outpace_geo::vector::Feature;
use outpace_model::Mode;
use outpace_model::roads::{Access, Obstacle};

use super::classes;
use super::tags::{clauses, each_value, has, is_set, value};

/// Barriers that anyone passes.
const HARMLESS: [&str; 8] = [
    "no",
    "entrance",
    "cattle_grid",
    "toll_booth",
    "border_control",
    "height_restrictor",
    "sally_port",
    "kerb",
];
/// Those that nobody does.
const WALLS: [&str; 6] = ["wall", "city_wall", "retaining_wall", "fence", "wire_fence", "hedge"];
/// Those that no car does.
const BLOCKS: [&str; 22] = [
    "block",
    "bollard",
    "jersey_barrier",
    "guard_rail",
    "cable_barrier",
    "handrail",
    "ditch",
    "debris",
    "log",
    "planter",
    "rock",
    "boulder",
    "tyres",
    "tank_trap",
    "bus_trap",
    "sump_buster",
    "cycle_barrier",
    "motorcycle_barrier",
    "stile",
    "turnstile",
    "full-height_turnstile",
    "kissing_gate",
];
/// Each key, and its values that need more than an ordinary car.
const ROUGH: [(&str, &[&str]); 3] = [
    ("smoothness", &["very_bad", "horrible", "very_horrible"]),
    ("tracktype", &["grade4", "grade5"]),
    ("surface", &["sand", "mud", "grass", "rock", "ice", "snow", "stepping_stones", "woodchips"]),
];

/// Whose classes a road has.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Classes {
    /// Those of OpenStreetMap's own files, where one that is not known is no road.
    OpenStreetMap,
    /// Those of any other file, or of a field that the scenario names.
    Other,
}

/// The keys that say who may pass, most specific first.
pub(super) fn keys(mode: Mode) -> &'static [&'static str] {
    if mode == Mode::Drive {
        &["motorcar", "motor_vehicle", "vehicle", "access"]
    } else {
        &["foot", "access"]
    }
}

fn of_value(value: &str) -> Access {
    let one = |value| match value {
        "yes" | "permissive" | "designated" | "official" | "public" => Access::Open,
        "no" => Access::Closed,
        _ => Access::Restricted,
    };
    each_value(value).map(one).max().unwrap_or(Access::Open)
}

/// The most specific key that it has, and what that allows.
fn tagged(feature: &Feature, mode: Mode) -> Option<(&'static str, Access)> {
    keys(mode).iter().find_map(|&key| Some((key, of_value(&value(feature, key)?))))
}

/// Its rules for one direction or for certain times, each with the directions that it holds for.
fn special_rules(feature: &Feature, mode: Mode) -> impl Iterator<Item = (Range<usize>, Access)> {
    feature.fields.iter().filter_map(move |(name, field)| {
        let (_, suffixes) = name.split_once(':').filter(|(key, _)| keys(mode).contains(key))?;
        let text = field.text()?.to_lowercase();
        let (mut ways, mut access) = (0..2, of_value(&text));
        for suffix in suffixes.split(':') {
            match suffix {
                "forward" => ways = 0..1,
                "backward" => ways = 1..2,
                "conditional" => {
                    access = clauses(&text).map(of_value).max()?.min(Access::Restricted)
                }
                _ => return None,
            }
        }
        Some((ways, access))
    })
}

/// Along the line and against it, before one-way rules.
pub(super) fn of_road(feature: &Feature, class: &str, mode: Mode, whose: Classes) -> [Access; 2] {
    let unknown = if whose == Classes::OpenStreetMap && !class.is_empty() {
        Access::Closed
    } else {
        Access::Open
    };
    let by_class = |class| classes::access(class, mode).unwrap_or(unknown);
    // A scenario's own field for the class may not know a walkway from a street.
    let code = value(feature, "mtfcc").unwrap_or_default();
    let of_class = classes::each(class)
        .chain(classes::each(&code).filter(|code| !code.is_empty()))
        .map(by_class)
        .max()
        .unwrap_or(unknown);
    let is_path = || {
        classes::each(class).all(|class| {
            class != "steps"
                && classes::access(class, Mode::Walk).is_some_and(|way| way != Access::Closed)
        })
    };
    let usual = match (mode, tagged(feature, mode)) {
        (Mode::Walk, Some(("foot", by_tag))) if of_class == Access::Restricted => by_tag,
        (Mode::Drive, Some(("motorcar" | "motor_vehicle", by_tag)))
            if of_class == Access::Closed && is_path() =>
        {
            by_tag.max(Access::Restricted)
        }
        // Whoever lives on it starts there, and not on some road across the gardens.
        (_, Some(("access", Access::Closed))) => of_class.max(Access::Residents),
        (Mode::Drive, Some((_, Access::Closed))) if of_class == Access::Open => Access::Residents,
        (_, tagged) => tagged.map_or(of_class, |(_, by_tag)| by_tag.max(of_class)),
    };
    let mut access = [usual.max(by_state(feature, mode)); 2];
    for (ways, stricter) in special_rules(feature, mode) {
        access[ways].iter_mut().for_each(|access| *access = stricter.max(*access));
    }
    access
}

/// What a road's state or purpose allows, whatever the law.
fn by_state(feature: &Feature, mode: Mode) -> Access {
    let is_barred = match mode {
        Mode::Drive => {
            has(feature, "area", &["yes"]) || has(feature, "smoothness", &["impassable"])
        }
        Mode::Walk => has(feature, "motorroad", &["yes"]) && !has(feature, "foot", &["yes"]),
    };
    let is_rough = || {
        is_set(feature, "4wd_only") || ROUGH.iter().any(|(key, values)| has(feature, key, values))
    };
    if is_barred || has(feature, "impassable", &["yes"]) {
        Access::Closed
    } else if has(feature, "service", &["emergency_access", "private"])
        || ["ford", "seasonal", "winter_road", "ice_road", "disused"]
            .iter()
            .any(|key| is_set(feature, key))
        || (mode == Mode::Drive && is_rough())
    {
        Access::Restricted
    } else {
        Access::Open
    }
}

/// What a point is to those who come to it, or a wall where it meets a road.
pub(super) fn obstacle(feature: &Feature, mode: Mode) -> Option<Obstacle> {
    let tagged = tagged(feature, mode);
    let is_unsure =
        is_ford(feature) || special_rules(feature, mode).any(|(_, access)| access != Access::Open);
    if tagged == Some(("foot", Access::Open)) {
        return is_unsure.then_some(Obstacle::Gate);
    }
    let barriers = value(feature, "barrier").unwrap_or_default();
    let sinks = has(feature, "bollard", &["rising"])
        || tagged.is_some_and(|(_, access)| access != Access::Closed);
    let of_barrier = |barrier: &str| match barrier {
        _ if barrier.is_empty() || HARMLESS.contains(&barrier) => None,
        "bollard" if sinks => Some(Obstacle::Gate),
        _ if WALLS.contains(&barrier) || (mode == Mode::Drive && BLOCKS.contains(&barrier)) => {
            Some(Obstacle::Block)
        }
        _ => Some(Obstacle::Gate),
    };
    let by_rule = is_unsure || tagged.is_some_and(|(_, access)| access != Access::Open);
    let others =
        [by_rule.then_some(Obstacle::Gate), is_set(feature, "locked").then_some(Obstacle::Block)];
    each_value(&barriers).map(of_barrier).chain(others).max()?
}

pub(super) fn is_ford(feature: &Feature) -> bool {
    is_set(feature, "ford") || has(feature, "highway", &["ford"])
}
