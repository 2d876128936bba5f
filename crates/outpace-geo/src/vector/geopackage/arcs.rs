//! Circular arcs as straight lines.

use std::f64::consts::TAU;

use crate::Point;

/// An arc has a vertex at least this often, as in GDAL. It then strays by under a thousandth of its radius.
const STEP: f64 = TAU / 90.0;

/// Each arc has three points, and starts where the last one ends. All of those stay vertices, as roads
/// may meet there.
pub(super) fn straighten(points: &[Point]) -> Vec<Point> {
    let mut line = Vec::from_iter(points.first().copied());
    for arc in points.windows(3).step_by(2) {
        let circle = circle(arc[0], arc[1], arc[2]);
        for half in arc.windows(2) {
            line.extend(
                circle
                    .into_iter()
                    .flat_map(|(centre, turn)| inner_points(centre, turn, half[0], half[1])),
            );
            line.push(half[1]);
        }
    }
    line
}

/// Its centre, and 1 if it turns left or else -1. `None` if the three lie on a line.
fn circle(start: Point, middle: Point, end: Point) -> Option<(Point, f64)> {
    if start == end {
        return Some((crate::between(start, middle, 0.5), 1.0));
    }
    let [one, other] = [middle, end].map(|point| [point[0] - start[0], point[1] - start[1]]);
    let [near, far] = [one, other].map(|[x, y]| x * x + y * y);
    let cross = 2.0 * (one[0] * other[1] - one[1] * other[0]);
    let centre = [
        start[0] + (other[1] * near - one[1] * far) / cross,
        start[1] + (one[0] * far - other[0] * near) / cross,
    ];
    (cross.abs() > 1e-9 * near.max(far)).then_some((centre, cross.signum()))
}

fn inner_points(centre: Point, turn: f64, from: Point, to: Point) -> impl Iterator<Item = Point> {
    let angle = |point: Point| (point[1] - centre[1]).atan2(point[0] - centre[0]);
    let (first, radius) = (angle(from), (from[0] - centre[0]).hypot(from[1] - centre[1]));
    let sweep = (turn * (angle(to) - first)).rem_euclid(TAU);
    let steps = (sweep / STEP).ceil();
    (1..steps as u32).map(move |step| {
        let (sin, cos) = (first + turn * sweep * f64::from(step) / steps).sin_cos();
        [centre[0] + radius * cos, centre[1] + radius * sin]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_as_long_as_its_arc_whichever_way_that_turns() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let (first, sweep, share) =
                (TAU * rng.f64(), 12.0 * (rng.f64() - 0.5), 0.1 + 0.8 * rng.f64());
            let at = |share: f64| {
                [5e5 + 80.0 * (first + share * sweep).cos(), 80.0 * (first + share * sweep).sin()]
            };
            let line = straighten(&[at(0.0), at(share), at(1.0)]);
            let length: f64 = line
                .windows(2)
                .map(|ends| (ends[0][0] - ends[1][0]).hypot(ends[0][1] - ends[1][1]))
                .sum();
            assert!((length / (80.0 * sweep.abs()) - 1.0).abs() < 1e-3, "{first} {sweep}");
        }
        assert_eq!(straighten(&[[0.0; 2], [1.0; 2], [3.0; 2]]).len(), 3);
    }
}
