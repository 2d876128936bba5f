//! Gates that a file gives as points, which may lie a little off their road's vertices.

use outpace_geo::Point;

use super::map::{NO_JOINT, RoadMap};

/// A barrier within so many metres of a road is on it.
const ON_ROAD_METRES: f64 = 3.0;
/// One within so many of a vertex is at that.
const AT_VERTEX_METRES: f64 = 1.0;

/// Puts each on the nearest road: at a vertex that is as near, or else between two.
pub fn place_gates(map: &mut RoadMap, points: &[Point]) {
    let mut new_joints = if points.is_empty() { 0 } else { map.degrees().len() as u32 }..;

    for &point in points {
        let Some(found) = map.index.nearest(&map.points, point, ON_ROAD_METRES, |_| true) else {
            continue;
        };
        let ends = [found.station.floor(), found.station.ceil()].map(|station| station as usize);
        let is_near = |&vertex: &usize| {
            map.surface.metres(map.points[vertex], map.point_at(found.station)) <= AT_VERTEX_METRES
        };
        let vertex = ends.into_iter().find(is_near);
        let known = vertex.map(|vertex| map.joints[vertex]).filter(|&joint| joint != NO_JOINT);
        let Some(joint) = known.or_else(|| new_joints.next()) else { return };
        match vertex {
            Some(vertex) => map.joints[vertex] = joint,
            None => map.added_joints.push((found.station, joint)),
        }
        map.gates.insert(joint);
    }
}
