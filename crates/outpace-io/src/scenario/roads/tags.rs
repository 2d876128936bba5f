//! Who may use a road, and which way: OpenStreetMap's tags, and their like in other files.

use std::borrow::Cow;

use outpace_geo::vector::{Feature, Kind, Tags};
use outpace_model::Mode;
use outpace_model::roads::{Access, Level};

const WIDE_WATERS: [&str; 2] = ["river", "canal"];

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

/// Whose classes a road has.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Classes {
    /// Those of OpenStreetMap's own files.
    OpenStreetMap,
    /// Those of any other file, or of a field that the scenario names.
    Other,
}

/// Which of an extract's nodes and ways can matter to a road network.
pub(super) fn is_for_roads(kind: Kind, tags: Tags<'_>) -> bool {
    let of_nodes = ["barrier", "access", "vehicle", "motor_vehicle", "motorcar", "foot"];
    let is_wanted = |&(key, value): &(&str, &str)| match kind {
        Kind::Point => of_nodes.contains(&key),
        _ => key == "highway" || (key == "waterway" && WIDE_WATERS.contains(&value)),
    };
    tags.iter().any(is_wanted)
}

/// Whether a line of this class cannot be walked across.
pub(super) fn is_barrier(feature: &Feature, class: &str) -> bool {
    let is_water = || value(feature, "waterway").is_some_and(|kind| WIDE_WATERS.contains(&&*kind));
    (class == "motorway" || (class.is_empty() && is_water())) && level(feature) == Level::Ground
}

pub(super) fn is_through(class: &str) -> bool {
    const CLASSES: [&str; 5] = ["motorway", "trunk", "primary", "secondary", "tertiary"];
    each_value(class).all(|class| CLASSES.contains(&class.trim_end_matches("_link")))
}

/// A tag's value in lower case. Merged ways may have several, with `;` between.
pub(super) fn value<'a>(feature: &'a Feature, key: &str) -> Option<Cow<'a, str>> {
    let text = feature.text(key)?;
    Some(if text.contains(char::is_uppercase) { text.to_lowercase().into() } else { text })
}

fn each_value(value: &str) -> impl Iterator<Item = &str> {
    value.split(';').map(str::trim)
}

fn is_set(feature: &Feature, key: &str) -> bool {
    value(feature, key)
        .is_some_and(|value| !["no", "n", "f", "false", "0", "nan"].contains(&&*value))
}

/// Makes fields of the tags that GDAL packs into one, as `"oneway"=>"yes","lanes"=>"2"`.
pub(super) fn unpack_other_tags(feature: &mut Feature) {
    let Some(packed) = feature.text("other_tags").map(Cow::into_owned) else { return };
    let tags = packed.trim_matches('"').split("\",\"").filter_map(|tag| tag.split_once("\"=>\""));
    feature.fields.extend(tags.map(|(key, value)| (key.into(), value.into())));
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

pub(super) fn is_motorway(class: &str) -> bool {
    each_value(class).any(|class| class.starts_with("motorway"))
}

pub(super) fn level(feature: &Feature) -> Level {
    match (is_set(feature, "tunnel"), is_set(feature, "bridge")) {
        (true, _) => Level::Tunnel,
        (false, true) => Level::Bridge,
        (false, false) => Level::Ground,
    }
}

/// What a class allows, if it is one of OpenStreetMap's.
fn class_access(class: &str, mode: Mode) -> Option<Access> {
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
        track if track.starts_with("track") => [Restricted, Restricted],
        _ => return None,
    };
    Some(if mode == Mode::Drive { by_car } else { on_foot })
}

pub(super) fn is_known_class(class: &str) -> bool {
    class_access(class, Mode::Walk).is_some()
}

fn tag_access(value: &str) -> Access {
    let one = |value| match value {
        "yes" | "permissive" | "designated" | "official" | "public" => Access::Open,
        "no" => Access::Closed,
        _ => Access::Restricted,
    };
    each_value(value).map(one).max().unwrap_or(Access::Open)
}

/// The keys that say who may pass, most specific first.
fn access_keys(mode: Mode) -> &'static [&'static str] {
    if mode == Mode::Drive {
        &["motorcar", "motor_vehicle", "vehicle", "access"]
    } else {
        &["foot", "access"]
    }
}

/// Along the line and against it, before one-way rules. In OpenStreetMap's own files, a class that is
/// not known is no road.
pub(super) fn access(feature: &Feature, class: &str, mode: Mode, classes: Classes) -> [Access; 2] {
    let keys = access_keys(mode);
    let unknown = if classes == Classes::OpenStreetMap && !class.is_empty() {
        Access::Closed
    } else {
        Access::Open
    };
    let of_class = each_value(class)
        .map(|class| class_access(class, mode).unwrap_or(unknown))
        .max()
        .unwrap_or(unknown);
    let is_path = each_value(class).all(|class| {
        class_access(class, Mode::Walk).is_some_and(|access| access != Access::Closed)
    });
    let tagged = keys.iter().find_map(|&key| Some((key, tag_access(&value(feature, key)?))));
    let usual = match (mode, tagged) {
        (Mode::Walk, Some(("foot", by_tag))) if of_class == Access::Restricted => by_tag,
        (Mode::Drive, Some(("motorcar" | "motor_vehicle", by_tag)))
            if of_class == Access::Closed && is_path && class != "steps" =>
        {
            by_tag.max(Access::Restricted)
        }
        (_, tagged) => tagged.map_or(of_class, |(_, by_tag)| by_tag.max(of_class)),
    };
    let mut access = [usual.max(hindrance(feature, mode)); 2];
    for (name, field) in &feature.fields {
        let Some(((key, suffix), text)) = name.split_once(':').zip(field.text()) else { continue };
        let (ways, stricter) = match suffix {
            _ if !keys.contains(&key) => continue,
            "forward" => (0..1, tag_access(&text)),
            "backward" => (1..2, tag_access(&text)),
            "conditional" => (
                0..2,
                tag_access(text.split('@').next().unwrap_or_default()).min(Access::Restricted),
            ),
            _ => continue,
        };
        access[ways].iter_mut().for_each(|access| *access = stricter.max(*access));
    }
    access
}

/// What a road's state or purpose allows, whatever the law.
fn hindrance(feature: &Feature, mode: Mode) -> Access {
    let is = |key, wanted: &str| {
        value(feature, key).is_some_and(|value| each_value(&value).any(|part| part == wanted))
    };
    let is_barred = match mode {
        Mode::Drive => is("area", "yes") || is("smoothness", "impassable"),
        Mode::Walk => is("motorroad", "yes") && !is("foot", "yes"),
    };
    if is_barred || is("impassable", "yes") {
        Access::Closed
    } else if is("service", "emergency_access")
        || is("service", "private")
        || ["seasonal", "winter_road", "ice_road", "disused"].iter().any(|key| is_set(feature, key))
        || (mode == Mode::Drive && is_set(feature, "4wd_only"))
    {
        Access::Restricted
    } else {
        Access::Open
    }
}

/// Whether a node is a gate, a bollard or the like, or may not be passed by all.
pub(super) fn is_gate(feature: &Feature, mode: Mode) -> bool {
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
    let tagged =
        access_keys(mode).iter().find_map(|&key| Some((key, tag_access(&value(feature, key)?))));
    match tagged {
        Some(("foot", Access::Open)) => false,
        Some((_, Access::Restricted | Access::Closed)) => true,
        _ => value(feature, "barrier").is_some_and(|barrier| !HARMLESS.contains(&&*barrier)),
    }
}

/// `given` is the value of the field for it, in lower case.
pub(super) fn direction(feature: &Feature, class: &str, given: Option<&str>) -> Direction {
    let is_roundabout = || {
        value(feature, "junction").is_some_and(|kind| {
            each_value(&kind).any(|kind| ["roundabout", "circular"].contains(&kind))
        })
    };
    match given {
        Some("yes" | "y" | "true" | "1" | "f" | "ft" | "forward" | "oneway" | "one-way") => {
            Direction::Along
        }
        Some("-1" | "reverse" | "t" | "tf" | "backward") => Direction::Against,
        Some("reversible") => Direction::Varies,
        _ if feature.text("oneway:conditional").is_some() => Direction::Varies,
        Some("no" | "false" | "0" | "b" | "both" | "two-way" | "twoway" | "alternating") => {
            Direction::Both
        }
        Some("n") => Direction::LetterN,
        Some(_) => Direction::Unread,
        None if is_motorway(class) || is_roundabout() => Direction::Along,
        None => Direction::Both,
    }
}

/// Along the line and against it. `lanes` counts both ways, and one that is left over is for turning.
pub(super) fn lanes(feature: &Feature, direction: Direction) -> [u8; 2] {
    let is_one_way = matches!(direction, Direction::Along | Direction::Against);
    let count = |key: &str| {
        each_value(&value(feature, key)?)
            .map(|part| part.parse::<f32>().ok().map(|lanes| lanes as u8))
            .min()?
    };
    let shared = count("lanes").map(|all| if is_one_way { all } else { all / 2 });
    ["lanes:forward", "lanes:backward"].map(|key| count(key).or(shared).unwrap_or(1).clamp(1, 12))
}
