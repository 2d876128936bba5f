//! Which perimeters are of one fire. The times of one say nothing of where another was.

use outpace_geo::{Point, box_around};

/// Perimeters whose boxes come within so many metres are of one fire: embers seldom fly further.
const SPOTTING_METRES: f64 = 5000.0;

/// Some perimeters, and the box around them.
pub(super) struct Fire {
    pub bounds: [Point; 2],
    pub perimeters: Vec<usize>,
}

/// How far apart two boxes are along either axis. It is 0 or less if they touch.
pub(super) fn gap(one: [Point; 2], other: [Point; 2]) -> f64 {
    let along = |axis: usize| (one[0][axis] - other[1][axis]).max(other[0][axis] - one[1][axis]);
    along(0).max(along(1))
}

/// From the box around each perimeter, in metres.
pub(super) fn fires(boxes: impl Iterator<Item = [Point; 2]>) -> Vec<Fire> {
    let mut fires = Vec::<Fire>::new();
    for (number, bounds) in boxes.enumerate() {
        let mut fire = Fire { bounds, perimeters: vec![number] };
        while let Some(near) =
            fires.iter().position(|other| gap(fire.bounds, other.bounds) <= SPOTTING_METRES)
        {
            let mut other = fires.swap_remove(near);
            other.bounds = box_around([fire.bounds, other.bounds].concat());
            other.perimeters.append(&mut fire.perimeters);
            fire = other;
        }
        fires.push(fire);
    }
    fires
}
