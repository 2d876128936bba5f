//! Where a network may be broken: lines that stop just short of another, and roads with no exit.

use outpace_base::{Caution, Doubt, count, distance, quoted};
use outpace_geo::Nearest;
use rustc_hash::FxHashMap;

use super::links::Links;
use super::map::{NO_JOINT, Road, RoadMap};
use super::reach::Groups;
use crate::{Gap, Island};

/// An end that is this close to another line is reported.
const GAP_METRES: f64 = 5.0;

struct LooseEnd {
    road: usize,
    vertex: usize,
    near: Nearest,
}

fn loose_ends(map: &RoadMap, limit: f64) -> Vec<LooseEnd> {
    let degrees = map.degrees();
    let mut ends = Vec::new();
    for (number, road) in map.roads.iter().enumerate() {
        for (vertex, step) in [(road.first as usize, 1), (road.last as usize, -1)] {
            let joint = map.joints[vertex];
            if degrees[joint as usize] != 1 || map.clipped_ends.contains(&joint) {
                continue;
            }
            // A short stub is near the roads that it already meets.
            let inward =
                std::iter::successors(Some(vertex), |vertex| vertex.checked_add_signed(step));
            let is_close = |inner: &usize| {
                road.vertices().contains(inner)
                    && map.surface.metres(map.points[vertex], map.points[*inner]) <= 3.0 * limit
            };
            let met: Vec<_> = inward
                .take_while(is_close)
                .map(|inner| map.joints[inner])
                .filter(|&joint| joint != NO_JOINT)
                .collect();
            let is_other = |found: &Nearest| {
                let other = map.roads[found.line].vertices();
                let around = (found.station as usize).saturating_sub(8).max(*other.start())
                    ..=(found.station as usize + 8).min(*other.end());
                // A street may well end beneath a bridge, or beside a motorway.
                let is_at_end = [*other.start(), *other.end()].iter().any(|&end| {
                    map.surface.metres(map.points[end], map.point_at(found.station)) <= limit
                });
                let is_alike = map.can_be_joined(found.line)
                    || is_at_end
                    || (map.style(found.line).is_motorway && map.style(number).is_motorway);
                found.line != number
                    && is_alike
                    && !map.joints[around].iter().any(|joint| met.contains(joint))
            };
            let near = map.index.nearest(&map.points, map.points[vertex], limit, is_other);
            ends.extend(near.map(|near| LooseEnd { road: number, vertex, near }));
        }
    }
    // Two ends that face each other are one gap.
    let targets: FxHashMap<_, _> = ends.iter().map(|end| (end.vertex, end.near.station)).collect();
    ends.retain(|end| {
        let other = end.near.station as usize;
        other > end.vertex
            || end.near.station.fract() > 0.0
            || targets.get(&other) != Some(&(end.vertex as f64))
    });
    ends
}

pub(super) fn gaps(map: &RoadMap) -> Vec<Gap> {
    let gap = |end: LooseEnd| Gap {
        point: map.surface.shown(map.points[end.vertex]),
        metres: end.near.metres,
        roads: [end.road, end.near.line].map(|road| map.name(road).clone()),
    };
    let mut gaps: Vec<_> = loose_ends(map, GAP_METRES).into_iter().map(gap).collect();
    gaps.sort_by(|one, other| one.metres.total_cmp(&other.metres));
    gaps
}

/// Extends each loose end to a line within `limit` metres, as more of the same road.
pub fn join_gaps(map: &mut RoadMap, limit: f64) -> Option<Caution> {
    let ends = loose_ends(map, limit);
    let widest = ends.iter().max_by(|one, other| one.near.metres.total_cmp(&other.near.metres))?;
    let message = format!(
        "`join` closed {}. The widest, of {}, is to {}",
        count(ends.len(), "gap"),
        distance(widest.near.metres),
        map.describe(widest.near)
    );
    let mut next_joint = map.degrees().len() as u32;
    let mut added = FxHashMap::default();
    for LooseEnd { road, vertex, near } in ends {
        let at_vertex = (near.station.fract() == 0.0).then(|| map.joints[near.station as usize]);
        let joint = at_vertex.filter(|&joint| joint != NO_JOINT).unwrap_or_else(|| {
            next_joint += 1;
            *added.entry(near.station.to_bits()).or_insert(next_joint - 1)
        });
        if at_vertex.is_some() {
            map.joints[near.station as usize] = joint;
        }
        let mut ends =
            [(map.points[vertex], map.joints[vertex]), (map.point_at(near.station), joint)];
        if vertex == map.roads[road].first as usize {
            ends.reverse();
        }
        let first = map.points.len() as u32;
        map.roads.push(Road { first, last: first + 1, ..map.roads[road] });
        map.points.extend(ends.map(|end| end.0));
        map.joints.extend(ends.map(|end| end.1));
    }
    let added = added.into_iter().map(|(station, joint)| (f64::from_bits(station), joint));
    map.added_joints.extend(added.filter(|(station, _)| station.fract() > 0.0));
    map.index_again();
    Some(Caution::new(Doubt::JoinedGaps, message, "check that no fence, wall or drop is in them"))
}

/// The longest first.
pub(super) fn islands(
    map: &RoadMap,
    links: &Links,
    exit_nodes: impl Iterator<Item = u32>,
) -> Vec<Island> {
    // Node 0 stands for all exits.
    let at_gates =
        links.gates.iter().flat_map(|nodes| nodes.windows(2).map(|pair| [pair[0], pair[1]]));
    let pairs = links
        .all
        .iter()
        .map(|link| link.ends)
        .chain(at_gates)
        .map(|pair| pair.map(|node| node + 1));
    let mut groups =
        Groups::new(links.nodes + 1, pairs.chain(exit_nodes.map(|node| [0, node + 1])));
    let mut islands = std::collections::BTreeMap::new();
    for link in &links.all {
        let island @ 1.. = groups.of(link.ends[0] + 1) else { continue };
        let new = || Island {
            point: map.surface.shown(map.point_at(link.span[0])),
            metres: 0.0,
            road: map.name(link.road as usize).clone(),
        };
        islands.entry(island).or_insert_with(new).metres += map.metres(link.span);
    }
    let mut islands: Vec<_> = islands.into_values().collect();
    islands.sort_by(|one, other| other.metres.total_cmp(&one.metres));
    islands
}

pub(super) fn cautions(
    map: &RoadMap,
    islands: &[Island],
    gaps: &[Gap],
) -> impl Iterator<Item = Caution> + use<> {
    let of_islands = islands.first().map(|largest| {
        let message = format!(
            "{} of road, on {}, meet no exit. The largest has {} at {}",
            distance(islands.iter().map(|island| island.metres).sum()),
            count(islands.len(), "island"),
            quoted(&largest.road),
            map.spell(largest.point)
        );
        Caution::new(Doubt::Islands, message, "")
    });
    let of_gaps = gaps.first().map(|least| {
        let message = format!(
            "a line ends within {GAP_METRES} m of another without meeting it, in {}. The closest is {} at {}, {} from {}",
            count(gaps.len(), "place"),
            quoted(&least.roads[0]),
            map.spell(least.point),
            distance(least.metres),
            quoted(&least.roads[1]),
        );
        Caution::new(Doubt::Gaps, message, "if they truly meet, mend the file, or set `join` to a distance in metres")
    });
    of_islands.into_iter().chain(of_gaps)
}
