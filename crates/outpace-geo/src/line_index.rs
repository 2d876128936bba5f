//! The point of a set of lines that is nearest to another.

use std::ops::Range;

use static_aabb2d_index::{Control, StaticAABB2DIndex};

use crate::zone::index_boxes;
use crate::{Point, Surface, between, box_around};

/// A box holds up to this many segments.
const RUN: usize = 8;
/// A point this many metres from a vertex is the vertex.
const SLACK: f64 = 1e-3;

/// Lines whose vertices are ranges of one list of points, which each method must be given.
///
/// A *station* is a place on them: a vertex's index, plus a share of the way to the next.
#[derive(Debug)]
pub struct LineIndex {
    surface: Surface,
    /// Each box's line, and its first and last vertex.
    runs: Vec<[u32; 3]>,
    index: StaticAABB2DIndex<f64>,
    /// What the boxes' x and y are multiplied by, to be about in metres.
    scale: [f64; 2],
}

/// A point on one of the lines.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Nearest {
    /// The line's number, from 0.
    pub line: usize,
    /// Where on it.
    pub station: f64,
    /// How far it is from the point that was asked about.
    pub metres: f64,
}

impl Nearest {
    /// A point that is right on a line.
    pub fn on(line: usize, station: f64) -> Self {
        Self { line, station, metres: 0.0 }
    }
}

impl LineIndex {
    /// There may be up to 2³² points, and each line needs two.
    pub fn new(
        surface: Surface,
        points: &[Point],
        lines: impl Iterator<Item = Range<usize>>,
    ) -> Self {
        let runs_of = |(line, vertices): (usize, Range<usize>)| {
            let last = vertices.end - 1;
            (vertices.start..last)
                .step_by(RUN)
                .map(move |first| [line, first, last.min(first + RUN)].map(|part| part as u32))
        };
        let runs: Vec<_> = lines.enumerate().flat_map(runs_of).collect();
        let scale = surface.scale(points.get(points.len() / 2).copied().unwrap_or_default());
        let boxes = runs.iter().map(|&[_, first, last]| {
            box_around(points[first as usize..=last as usize].iter().copied())
                .map(|corner| scaled(corner, scale))
        });
        Self { surface, index: index_boxes(boxes), runs, scale }
    }

    /// The nearest point within `limit` metres, of those that are nearest on their own segment and
    /// that `accept` takes. Equals go by their segments' coordinates, and so not by the lines' order.
    pub fn nearest(
        &self,
        points: &[Point],
        to: Point,
        limit: f64,
        accept: impl Fn(&Nearest) -> bool,
    ) -> Option<Nearest> {
        let scale = self.surface.scale(to);
        let least_ratio = (scale[0] / self.scale[0]).min(scale[1] / self.scale[1]);
        let (mut best, mut best_rank) = (None::<Nearest>, Default::default());
        let [x, y] = scaled(to, self.scale);
        let _ = self.index.visit_neighbors(x, y, &mut |run: usize, squared: f64| {
            if squared.sqrt() * least_ratio > best.map_or(limit, |best| best.metres) + SLACK {
                return Control::Break(());
            }
            let [line, first, last] = self.runs[run].map(|part| part as usize);
            for vertex in first..last {
                let ends = [vertex, vertex + 1]
                    .map(|end| scaled([0, 1].map(|axis| points[end][axis] - to[axis]), scale));
                let (share, metres) = nearest_to_origin(ends);
                let found = Nearest { line, station: vertex as f64 + share, metres };
                let rank = (metres, [points[vertex], points[vertex + 1]], found.station);
                let is_better = best.is_none() || rank < best_rank;
                if is_better && metres <= limit && accept(&found) {
                    (best, best_rank) = (Some(found), rank);
                }
            }
            Control::Continue
        });
        best
    }

    /// Whether a straight way passes from one side of some line to the other. Its own ends may be on one.
    pub fn crosses(&self, points: &[Point], way: [Point; 2]) -> bool {
        let side = |[from, to]: [Point; 2], point: Point| {
            (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0])
        };
        self.segments_near(box_around(way)).any(|vertex| {
            let segment = [points[vertex], points[vertex + 1]];
            let [start, end] = way.map(|point| side(segment, point));
            let is_between = (1e-6..1.0 - 1e-6).contains(&(start / (start - end)));
            is_between && side(way, segment[0]) * side(way, segment[1]) <= 0.0
        })
    }

    /// The first vertex of each segment that may touch a box, in no order.
    pub fn segments_near(&self, bounds: [Point; 2]) -> impl Iterator<Item = usize> {
        let [least, most] = bounds.map(|corner| scaled(corner, self.scale));
        let runs =
            self.index.query_iter(least[0] - 1.0, least[1] - 1.0, most[0] + 1.0, most[1] + 1.0);
        runs.flat_map(|run| self.runs[run][1] as usize..self.runs[run][2] as usize)
    }
}

fn scaled(point: Point, scale: [f64; 2]) -> Point {
    [point[0] * scale[0], point[1] * scale[1]]
}

/// The share of the way along a segment, and the distance there.
fn nearest_to_origin([from, to]: [Point; 2]) -> (f64, f64) {
    let way = [to[0] - from[0], to[1] - from[1]];
    let length = (way[0] * way[0] + way[1] * way[1]).sqrt();
    let share = match -(from[0] * way[0] + from[1] * way[1]) / length {
        along if along > length - SLACK => 1.0,
        along if along > SLACK => along / length,
        _ => 0.0,
    };
    let [x, y] = between(from, to, share);
    (share, (x * x + y * y).sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_sample_of_any_line_is_nearer() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..30 {
            let middle = [10.0, 150.0 * rng.f64() - 75.0];
            let surface = Surface::around(middle, Some(crate::Crs::wgs_84())).unwrap();
            let mut point = || middle.map(|part| part + 0.02 * rng.f64());
            let points: Vec<_> = (0..60).map(|_| point()).collect();
            let index = LineIndex::new(surface.clone(), &points, [0..2, 2..30, 30..60].into_iter());
            let at = |station: f64| {
                between(points[station as usize], points[station.ceil() as usize], station.fract())
            };
            for to in [(); 10].map(|()| point()) {
                let found = index.nearest(&points, to, 1e6, |found| found.line != 1).unwrap();
                assert!(
                    (surface.metres(to, at(found.station)) - found.metres).abs()
                        < 0.001 * found.metres + 1e-6
                );
                let stations = (0..=100).chain(3000..=5900).map(|step| f64::from(step) / 100.0);
                assert!(
                    stations
                        .map(|station| surface.metres(to, at(station)))
                        .all(|metres| metres > 0.999 * found.metres)
                );
                assert_eq!(
                    index.nearest(&points, to, 0.99 * found.metres, |found| found.line != 1),
                    None
                );
            }
        }
    }
}
