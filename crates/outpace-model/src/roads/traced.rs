//! What a line that is drawn as a closure takes: the roads that it follows, and the spots where it crosses others.

use outpace_geo::{Nearest, Point, Zone, between};

use rustc_hash::FxHashSet;

use super::map::{RoadMap, are_parallel};
use super::parts::Part;

/// A line follows a road that runs its way within so many metres.
const BESIDE_METRES: f64 = 12.0;
/// It is looked at in steps of so many metres, or in `MOST_STEPS` of a very long side.
const STEP_METRES: f64 = 4.0;
const MOST_STEPS: f64 = 10_000.0;
/// Where it crosses a road, it takes so many metres to either side.
const HALF_WIDTH: f64 = 0.5;

/// The roads that it follows are closed up to their next junctions or ends, and so is the other side of a divided road.
pub fn closed_by_line(map: &RoadMap, line: &[Point]) -> Vec<Part> {
    let cut = |side: &[Point]| {
        let (from, to) = (side[0], side[1]);
        let count = (map.surface.metres(from, to) / STEP_METRES).ceil().min(MOST_STEPS);
        (0..count as u32)
            .map(move |step| [step, step + 1].map(|end| between(from, to, f64::from(end) / count)))
    };
    let steps: Vec<[Point; 2]> = line.windows(2).flat_map(cut).collect();
    let followed: Vec<_> = steps.iter().map(|&step| road_beside(map, step)).collect();

    // One that follows a road up to a junction leaves the other roads there open. A short one may be a barricade.
    let near_end = (BESIDE_METRES / STEP_METRES) as usize;
    let is_long = steps.len() > 4 * near_end;
    let [start, end] =
        [followed.get(..=near_end), followed.get(steps.len().saturating_sub(near_end + 1)..)].map(
            |last| {
                if is_long && last.is_some_and(|last| last.iter().any(Option::is_some)) {
                    near_end
                } else {
                    0
                }
            },
        );
    let band = Part::Inside(band(map, &steps[start..steps.len() - end]));

    let crossed: Vec<_> = band
        .borders(map, None)
        .into_iter()
        .filter_map(|station| map.nearest(map.point_at(station), HALF_WIDTH))
        .collect();
    let mut spots: Vec<_> = followed.iter().flatten().copied().collect();
    let roads: FxHashSet<_> = spots.iter().map(|found| found.line).collect();
    let only_follows =
        spots.len() == steps.len() && crossed.iter().all(|found| roads.contains(&found.line));
    let other_sides: Vec<_> =
        spots.iter().chain(&crossed).filter_map(|&found| map.other_side(found)).collect();
    spots.extend(other_sides);
    [Part::Along(spots)]
        .into_iter()
        .chain((!only_follows).then_some(band))
        .filter(|part| part.has_roads(map, None))
        .collect()
}

fn road_beside(map: &RoadMap, step: [Point; 2]) -> Option<Nearest> {
    // The nearest point of a road that has ended is a vertex.
    let is_beside = |found: &Nearest| {
        found.station.fract() > 0.0 && are_parallel(map.heading_at(found), map.heading(step))
    };
    map.index.nearest(&map.points, between(step[0], step[1], 0.5), BESIDE_METRES, is_beside)
}

/// A narrow polygon: out on the left of the steps, and back on their right.
fn band(map: &RoadMap, steps: &[[Point; 2]]) -> Zone {
    let side = |metres: f64| {
        steps.iter().flat_map(move |&step| {
            let ((sin, cos), scale) = (map.heading(step).sin_cos(), map.surface.scale(step[0]));
            step.map(|[x, y]| [x - metres * sin / scale[0], y + metres * cos / scale[1]])
        })
    };
    Zone::new(&[side(HALF_WIDTH).chain(side(-HALF_WIDTH).rev()).collect()])
}
