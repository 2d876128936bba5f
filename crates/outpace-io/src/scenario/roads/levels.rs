//! Lines of a file with no nodes that share a vertex, though one passes over the other.

use outpace_model::roads::{Level, Road, Style};
use rustc_hash::{FxHashMap, FxHashSet};

/// Roads whose heights at a shared vertex differ by more than this do not meet.
const MOST_HEIGHT_STEP: f64 = 3.0;

/// Gives new joints, from `next_joint` on, to the vertices that are on another level than the rest of theirs.
/// `heights` has those that are known, each after its vertex. Returns a vertex of each new joint.
pub(super) fn part(
    joints: &mut [u32],
    next_joint: u32,
    (roads, styles): (&[Road], &[Style]),
    mut heights: Vec<(usize, f64)>,
) -> Vec<usize> {
    let mut parted = Vec::new();
    let mut new_joint = |vertex| {
        parted.push(vertex);
        next_joint + parted.len() as u32 - 1
    };

    heights
        .sort_by(|one, other| joints[one.0].cmp(&joints[other.0]).then(one.1.total_cmp(&other.1)));
    let mut below = None::<(u32, f64, u32)>;
    for (vertex, height) in heights {
        let shared = joints[vertex];
        joints[vertex] = match below.filter(|&(joint, ..)| joint == shared) {
            Some((_, lower, _)) if height - lower > MOST_HEIGHT_STEP => new_joint(vertex),
            Some((.., level)) => level,
            None => shared,
        };
        below = Some((shared, height, joints[vertex]));
    }

    let is_on_ground = |road: &&Road| styles[road.style as usize].level == Level::Ground;
    let inner = |road: &Road| road.first as usize + 1..road.last as usize;
    let off_ground: Vec<_> =
        roads.iter().filter(|road| !is_on_ground(road)).flat_map(inner).collect();
    let in_spans: FxHashSet<_> = off_ground.iter().map(|&vertex| joints[vertex]).collect();
    let on_ground =
        roads.iter().filter(is_on_ground).flat_map(Road::vertices).map(|vertex| joints[vertex]);
    let mut shared: FxHashMap<_, _> =
        on_ground.filter(|joint| in_spans.contains(joint)).map(|joint| (joint, None)).collect();
    for vertex in off_ground {
        if let Some(joint) = shared.get_mut(&joints[vertex]) {
            joints[vertex] = *joint.get_or_insert_with(|| new_joint(vertex));
        }
    }
    parted
}
