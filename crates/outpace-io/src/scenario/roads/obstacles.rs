//! The gates, blocks and walls of a file, until its roads are known.

use outpace_geo::Point;
use outpace_geo::vector::Feature;
use outpace_model::Mode;
use outpace_model::roads::{Obstacle, RoadMap, place_obstacles};
use rustc_hash::FxHashSet;

use super::access;

#[derive(Default)]
pub(super) struct Obstacles {
    /// Each with whether it is a thing that stands on the road, and not only a rule.
    points: Vec<(Vertex, Obstacle, bool)>,
    /// Each vertex of a wall or a fence.
    walls: Vec<(Vertex, Obstacle)>,
    /// Points that say themselves what a wall has there, such as a gate or a gap.
    openings: Vec<Vertex>,
    /// Whether some point has a field that a gate would be in.
    pub may_have_gates: bool,
}

/// A point in the file's coordinates, and its node if the file has nodes.
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub xy: Point,
    pub node: Option<u32>,
}

/// Obstacles at joints, and those at other points, in the file's coordinates.
pub(super) struct Found(Vec<(u32, Obstacle)>, Vec<(Point, Obstacle)>);

fn vertices(feature: &Feature) -> impl Iterator<Item = Vertex> {
    feature
        .points()
        .enumerate()
        .map(|(index, &xy)| Vertex { xy, node: feature.nodes.get(index).copied() })
}

impl Obstacles {
    pub fn add_points(&mut self, feature: &Feature, mode: Mode) {
        self.may_have_gates |= feature.get("barrier").is_some();
        let is_barrier = feature.text("barrier").is_some();
        if is_barrier || feature.text("entrance").is_some() {
            self.openings.extend(vertices(feature));
        }
        if let Some(obstacle) = access::obstacle(feature, mode) {
            let is_thing = is_barrier || access::is_ford(feature);
            self.points.extend(vertices(feature).map(|vertex| (vertex, obstacle, is_thing)));
        }
    }

    pub fn add_wall(&mut self, feature: &Feature, mode: Mode) {
        if let Some(obstacle) = access::obstacle(feature, mode) {
            self.walls.extend(vertices(feature).map(|vertex| (vertex, obstacle)));
        }
    }

    /// A wall passes under or over the `portals`, where bridges and tunnels end.
    pub fn find(
        self,
        joint_of: impl Fn(Vertex) -> Option<u32>,
        portals: impl Iterator<Item = u32>,
    ) -> Found {
        let open: FxHashSet<_> =
            self.openings.into_iter().filter_map(&joint_of).chain(portals).collect();
        let of_wall = |(vertex, obstacle)| {
            Some((joint_of(vertex).filter(|joint| !open.contains(joint))?, obstacle))
        };
        let mut found = Found(self.walls.into_iter().filter_map(of_wall).collect(), Vec::new());
        for (vertex, obstacle, is_thing) in self.points {
            match joint_of(vertex) {
                Some(joint) => found.0.push((joint, obstacle)),
                None => found.1.extend(is_thing.then_some((vertex.xy, obstacle))),
            }
        }
        found
    }
}

impl Found {
    pub fn put_on(self, map: &mut RoadMap) {
        let on_surface = |(xy, obstacle)| Some((map.surface.take(xy, None)?, obstacle));
        let at_points: Vec<_> = self.1.into_iter().filter_map(on_surface).collect();
        place_obstacles(map, &self.0, &at_points);
    }
}
