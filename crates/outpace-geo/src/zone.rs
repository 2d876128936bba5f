//! What lies inside a polygon, and where a line crosses its outline.

use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};

use crate::{Point, between, cross_cells};

/// A polygon with its sides indexed. A point is inside if an odd number of its rings are around it.
#[derive(Clone, Debug)]
pub struct Zone {
    sides: Vec<[Point; 2]>,
    index: StaticAABB2DIndex<f64>,
}

/// An index of boxes, each given by its least and its greatest corner.
pub(crate) fn index_boxes(
    boxes: impl ExactSizeIterator<Item = [Point; 2]>,
) -> StaticAABB2DIndex<f64> {
    let mut builder = StaticAABB2DIndexBuilder::new(boxes.len());
    for [least, most] in boxes {
        builder.add(least[0], least[1], most[0], most[1]);
    }
    builder.build().expect("it has as many boxes as it was told, and they are of floats")
}

/// The least and the greatest corner of the box around some points.
pub fn box_around(points: impl IntoIterator<Item = Point>) -> [Point; 2] {
    points.into_iter().fold([[f64::INFINITY; 2], [f64::NEG_INFINITY; 2]], |[least, most], point| {
        [
            [0, 1].map(|axis| least[axis].min(point[axis])),
            [0, 1].map(|axis| most[axis].max(point[axis])),
        ]
    })
}

impl Zone {
    /// From rings, which need not repeat their first point.
    pub fn new(rings: &[Vec<Point>]) -> Self {
        let sides_of = |ring: &Vec<Point>| -> Vec<_> {
            ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]).collect()
        };
        let sides: Vec<_> = rings.iter().flat_map(sides_of).collect();
        Self { index: index_boxes(sides.iter().map(|&side| box_around(side))), sides }
    }

    /// The points of its outline.
    pub fn outline(&self) -> impl Iterator<Item = Point> {
        self.sides.iter().map(|side| side[0])
    }

    /// Its rings, each with its first point again at its end.
    pub fn rings(&self) -> Vec<Vec<Point>> {
        let rings = self.sides.chunk_by(|one, next| one[1] == next[0]);
        rings
            .map(|sides| {
                [sides[0][0]].into_iter().chain(sides.iter().map(|side| side[1])).collect()
            })
            .collect()
    }

    /// The box around it, unless it has no points.
    pub fn bounds(&self) -> Option<[Point; 2]> {
        self.index
            .bounds()
            .map(|bounds| [[bounds.min_x, bounds.min_y], [bounds.max_x, bounds.max_y]])
    }

    /// Whether a point is inside. One on the outline may go either way.
    pub fn contains(&self, [x, y]: Point) -> bool {
        self.may_touch([[x, y]; 2]) && self.passes(x, y).filter(|&pass| pass > y).count() % 2 == 1
    }

    fn may_touch(&self, [least, most]: [Point; 2]) -> bool {
        self.bounds().is_some_and(|bounds| {
            (0..2).all(|axis| bounds[0][axis] <= most[axis] && least[axis] <= bounds[1][axis])
        })
    }

    /// Where the outline passes the line of this x, at least for each pass from `least_y` on.
    fn passes(&self, x: f64, least_y: f64) -> impl Iterator<Item = f64> {
        let sides = self.index.query_iter(x, least_y, x, f64::MAX).map(|side| self.sides[side]);
        sides
            .filter(move |[from, to]| (from[0] > x) != (to[0] > x))
            .map(move |[from, to]| between(from, to, (x - from[0]) / (to[0] - from[0]))[1])
    }

    /// The shares of the way along a line at which it crosses or touches the outline, in no order.
    pub fn crossings(&self, [from, to]: [Point; 2]) -> impl Iterator<Item = f64> {
        let [least, most] = box_around([from, to]);
        let minus = |one: Point, other: Point| [one[0] - other[0], one[1] - other[1]];
        let cross = |one: Point, other: Point| one[0] * other[1] - one[1] * other[0];
        self.index.query_iter(least[0], least[1], most[0], most[1]).filter_map(move |side| {
            let [start, end] = self.sides[side];
            let (way, along, gap) = (minus(to, from), minus(end, start), minus(start, from));
            let [share, on_side] = [along, way].map(|other| cross(gap, other) / cross(way, along));
            let is_within = |share| (-1e-9..=1.0 + 1e-9).contains(&share);
            (is_within(share) && is_within(on_side)).then(|| share.clamp(0.0, 1.0))
        })
    }

    /// Whether any of a line is inside it, or on its outline.
    pub fn touches(&self, line: [Point; 2]) -> bool {
        self.may_touch(box_around(line))
            && (self.contains(line[0]) || self.crossings(line).next().is_some())
    }

    /// For a zone of positions on a grid of this size, visits each cell whose centre is inside.
    pub fn cells_inside(&self, [rows, cols]: [usize; 2], mut visit: impl FnMut([usize; 2])) {
        let Some([least, most]) = self.bounds() else { return };
        let first_centre_from = |part: f64, size: usize| ((part - 0.5).ceil() as usize).min(size);
        for row in first_centre_from(least[0], rows)..first_centre_from(most[0], rows) {
            let mut passes: Vec<_> = self.passes(row as f64 + 0.5, f64::MIN).collect();
            passes.sort_by(f64::total_cmp);
            for [enters, leaves] in passes.as_chunks().0 {
                (first_centre_from(*enters, cols)..first_centre_from(*leaves, cols))
                    .for_each(|col| visit([row, col]));
            }
        }
    }

    /// For a zone of positions on a grid of this size, visits each cell that it touches at all,
    /// some more than once.
    pub fn cells_touched(&self, size: [usize; 2], mut visit: impl FnMut([usize; 2])) {
        self.cells_inside(size, &mut visit);
        for &side in &self.sides {
            cross_cells(side, size, |_, cell| {
                if (0..2).all(|axis| (0..size[axis] as isize).contains(&cell[axis])) {
                    visit(cell.map(|part| part as usize));
                }
            });
        }
    }
}

/// Many zones, each with a value, of which only those nearby are ever looked at.
#[derive(Debug)]
pub struct ZoneSet<T> {
    zones: Vec<(Zone, T)>,
    index: StaticAABB2DIndex<f64>,
}

impl<T> ZoneSet<T> {
    /// Indexes them.
    pub fn new(zones: impl IntoIterator<Item = (Zone, T)>) -> Self {
        let with_bounds = |(zone, value): (Zone, T)| Some((zone.bounds()?, (zone, value)));
        let (boxes, zones): (Vec<_>, _) = zones.into_iter().filter_map(with_bounds).unzip();
        Self { index: index_boxes(boxes.into_iter()), zones }
    }

    fn near(&self, [least, most]: [Point; 2]) -> impl Iterator<Item = &(Zone, T)> {
        let query = || self.index.query_iter(least[0], least[1], most[0], most[1]);
        (!self.zones.is_empty()).then(query).into_iter().flatten().map(|zone| &self.zones[zone])
    }

    /// The values of those that [contain](Zone::contains) a point, in no order.
    pub fn around(&self, point: Point) -> impl Iterator<Item = &T> {
        self.near([point; 2]).filter(move |(zone, _)| zone.contains(point)).map(|(_, value)| value)
    }

    /// The shares of the way along a line at which it [crosses](Zone::crossings) any of them, in no order.
    pub fn crossings(&self, line: [Point; 2]) -> impl Iterator<Item = f64> {
        self.near(box_around(line)).flat_map(move |(zone, _)| zone.crossings(line))
    }

    /// The values of those that a line [touches](Zone::touches), in no order.
    pub fn touching(&self, line: [Point; 2]) -> impl Iterator<Item = &T> {
        self.near(box_around(line))
            .filter(move |(zone, _)| zone.touches(line))
            .map(|(_, value)| value)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// By the angle that the outline turns through, as seen from the point.
    fn is_around(ring: &[Point], [x, y]: Point) -> bool {
        let turn = |(from, to): (&Point, &Point)| {
            let ([a, b], [c, d]) = ([from[0] - x, from[1] - y], [to[0] - x, to[1] - y]);
            (a * d - b * c).atan2(a * c + b * d)
        };
        let angle: f64 = ring.iter().zip(ring.iter().cycle().skip(1)).map(turn).sum();
        (angle / std::f64::consts::TAU).round() as i32 % 2 != 0
    }

    #[test]
    fn cells_and_crossings_agree_with_dense_samples() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let mut point = || [(); 2].map(|()| 12.0 * rng.f64() - 2.0);
            let ring: Vec<_> = (0..7).map(|_| point()).collect();
            let line = [point(), point()];
            let zone = Zone::new(std::slice::from_ref(&ring));
            let (mut inside, mut touched) = (BTreeSet::new(), BTreeSet::new());
            zone.cells_inside([8, 8], |cell| assert!(inside.insert(cell)));
            zone.cells_touched([8, 8], |cell| _ = touched.insert(cell));
            for cell in crate::Grid::new([8, 8]).cells() {
                let at = |shift: [f64; 2]| [cell[0] as f64 + shift[0], cell[1] as f64 + shift[1]];
                assert_eq!(inside.contains(&cell), is_around(&ring, at([0.5, 0.5])));
                let sample = at([rng.f64(), rng.f64()]);
                assert_eq!(zone.contains(sample), is_around(&ring, sample));
                assert!(touched.contains(&cell) || !zone.contains(sample));
            }
            let changes_side = zone.contains(line[0]) != zone.contains(line[1]);
            assert_eq!(zone.crossings(line).count() % 2 == 1, changes_side);
        }
    }
}
