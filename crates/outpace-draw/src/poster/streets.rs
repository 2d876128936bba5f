//! Which streets to name, and where.

use std::collections::{BTreeMap, HashMap};

use outpace_model::StretchView;

use super::lines::{self, Anchor};
use super::plane::Plane;
use outpace_geo::Point;

const MOST_ANCHORS: usize = 40_000;

/// How much more a metre of this class counts than one of a side street.
fn weight(class: &str) -> f64 {
    match class {
        "motorway" | "trunk" | "primary" => 8.0,
        "secondary" => 5.0,
        "tertiary" => 3.0,
        "" | "road" | "unclassified" | "residential" => 1.0,
        _ => 0.3,
    }
}

/// Joins lines where one begins at another's end.
fn chained(stretches: &[&StretchView<'_>], plane: &Plane) -> Vec<Vec<Point>> {
    let (mut chains, mut by_end) = (Vec::<Vec<Point>>::new(), HashMap::new());
    for view in stretches {
        let bits = |point: &Point| point.map(f64::to_bits);
        let chain =
            view.line.first().and_then(|first| by_end.remove(&bits(first))).unwrap_or(chains.len());
        chains.resize(chains.len().max(chain + 1), Vec::new());
        chains[chain].extend(view.line.iter().map(|&position| plane.point(position)));
        by_end.extend(view.line.last().map(|last| (bits(last), chain)));
    }
    chains
}

pub(super) fn anchors<'a>(stretches: &[StretchView<'a>], plane: &Plane) -> Vec<(&'a str, Anchor)> {
    let mut streets = BTreeMap::<_, Vec<_>>::new();
    for view in stretches {
        if let Some(name) = view.given_name() {
            streets.entry(name).or_default().push(view);
        }
    }
    let mut ranked = Vec::new();
    for (name, stretches) in streets {
        let importance: f64 = stretches
            .iter()
            .map(|view| weight(&view.stretch.class) * lines::length(&view.line))
            .sum();
        let anchors =
            chained(&stretches, plane).into_iter().flat_map(|chain| lines::anchors(&chain));
        ranked.extend(anchors.map(|anchor| (importance, name, anchor)));
    }
    // If there are too many, the shortest go, so that every part of a large town keeps some.
    ranked.sort_by(|one, other| other.2.length.total_cmp(&one.2.length));
    ranked.truncate(MOST_ANCHORS);
    ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
    ranked.into_iter().map(|(_, name, anchor)| (name, anchor)).collect()
}
