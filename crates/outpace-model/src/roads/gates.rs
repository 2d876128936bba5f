//! Gates and blocks: at the roads' joints, or as points that may lie a little off their vertices.

use outpace_geo::Point;

use super::map::{NO_JOINT, Obstacle, RoadMap};

/// A barrier within so many metres of a road is on it.
const ON_ROAD_METRES: f64 = 3.0;
/// One within so many of a vertex is at that.
const AT_VERTEX_METRES: f64 = 1.0;

/// Puts some at their joints. Each of the others goes on the nearest road: at a vertex that is as near, or else
/// between two.
pub fn place_obstacles(
    map: &mut RoadMap,
    at_joints: &[(u32, Obstacle)],
    at_points: &[(Point, Obstacle)],
) {
    let joints =
        if at_joints.is_empty() && at_points.is_empty() { 0 } else { map.degrees().len() as u32 };
    let add = |map: &mut RoadMap, joint, obstacle: Obstacle| {
        let worst = map.obstacles.entry(joint).or_insert(obstacle);
        *worst = obstacle.max(*worst);
    };
    // Later numbers are of no road, and are free for new joints.
    at_joints
        .iter()
        .filter(|&&(joint, _)| joint < joints)
        .for_each(|&(joint, obstacle)| add(map, joint, obstacle));
    let mut new_joints = joints..;
    for &(point, obstacle) in at_points {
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
        add(map, joint, obstacle);
    }
}
