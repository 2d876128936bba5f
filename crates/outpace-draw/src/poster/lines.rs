//! Lines made plainer, and the straight parts of them along which words can stand.

use outpace_geo::Point;

/// A part is straight if it strays by no more than this share of its length.
const STRAY: f64 = 0.07;

/// The middle of a straight part of a line.
#[derive(Clone, Copy)]
pub(crate) struct Anchor {
    pub point: Point,
    /// In degrees clockwise, within a quarter turn of level.
    pub angle: f64,
    pub length: f64,
}

pub(super) fn distance(from: Point, to: Point) -> f64 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}

pub(super) fn length(line: &[Point]) -> f64 {
    line.windows(2).map(|ends| distance(ends[0], ends[1])).sum()
}

/// The corners that Douglas and Peucker keep. `allowed` gives how far a part of some length may stray.
pub(super) fn corners(line: &[Point], allowed: impl Fn(f64) -> f64) -> Vec<Point> {
    let mut kept = line[..line.len().min(1)].to_vec();
    let mut parts = vec![line; usize::from(line.len() > 1)];
    while let Some(part) = parts.pop() {
        let ([x, y], to) = (part[0], part[part.len() - 1]);
        let (along, chord) = ([to[0] - x, to[1] - y], distance(part[0], to));
        let stray = |point: Point| {
            let share = ((point[0] - x) * along[0] + (point[1] - y) * along[1])
                / (chord * chord).max(f64::MIN_POSITIVE);
            distance(point, outpace_geo::between(part[0], to, share.clamp(0.0, 1.0)))
        };
        let farthest = (1..part.len() - 1)
            .map(|index| (stray(part[index]), index))
            .max_by(|one, other| one.0.total_cmp(&other.0));
        match farthest.filter(|&(strayed, _)| strayed > allowed(chord)) {
            Some((_, index)) => parts.extend([&part[index..], &part[..=index]]),
            None => kept.push(to),
        }
    }
    kept
}

/// Cuts each corner, but by no more than `most`.
pub(super) fn rounded(line: &[Point], most: f64) -> Vec<Point> {
    let inner = line.windows(2).flat_map(|ends| {
        let share = (most / distance(ends[0], ends[1])).min(0.25);
        [share, 1.0 - share].map(|share| outpace_geo::between(ends[0], ends[1], share))
    });
    line.first().copied().into_iter().chain(inner).chain(line.last().copied()).collect()
}

/// For each straight part, its middle, and then two more points of it.
pub(super) fn anchors(line: &[Point]) -> Vec<Anchor> {
    let of_part = |ends: &[Point]| {
        let slope = (ends[1][1] - ends[0][1]) / (ends[1][0] - ends[0][0]);
        let (angle, length) = (slope.atan().to_degrees(), distance(ends[0], ends[1]));
        [(0.5, 1.0), (0.25, 0.5), (0.75, 0.5)].map(|(share, part)| Anchor {
            point: outpace_geo::between(ends[0], ends[1], share),
            angle,
            length: length * part,
        })
    };
    corners(line, |chord| STRAY * chord)
        .windows(2)
        .flat_map(of_part)
        .filter(|anchor| anchor.length > 0.0)
        .collect()
}
