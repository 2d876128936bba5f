//! Words on a map, placed so that none covers another, and few cover what they are about.

use std::collections::HashMap;

use outpace_study::Rgb;

use super::lines::{Anchor, distance};
use super::svg::{Svg, Type, path};
use crate::marks::CASING;
use crate::shading::{INK, PAPER};
use outpace_geo::Point;

/// The side of a square whose use is noted.
const SQUARE: f64 = 4.0;
const TAKEN: u8 = u8::MAX;
const CALLOUT: f64 = 12.5;
/// The same words stand no closer than this.
const REPEAT: f64 = 420.0;

/// A rectangle about its middle, turned by some degrees.
#[derive(Clone, Copy)]
struct Slab {
    middle: Point,
    size: Point,
    angle: f64,
}

impl Slab {
    fn points(self) -> impl Iterator<Item = Point> {
        let steps = self.size.map(|side| (1.5 * side / SQUARE).ceil() as u32);
        let (sin, cos) = self.angle.to_radians().sin_cos();
        (0..=steps[0]).flat_map(move |across| (0..=steps[1]).map(move |down| [across, down])).map(
            move |step| {
                let [x, y] = [0, 1].map(|axis| {
                    (f64::from(step[axis]) / f64::from(steps[axis].max(1)) - 0.5) * self.size[axis]
                });
                [self.middle[0] + x * cos - y * sin, self.middle[1] + x * sin + y * cos]
            },
        )
    }
}

/// What each part of the map's frame holds: how bad it is to cover it.
pub(super) struct Labels {
    corner: Point,
    squares: [usize; 2],
    costs: Vec<u8>,
    placed: HashMap<String, Vec<Point>>,
}

impl Labels {
    pub fn new(corner: Point, size: Point) -> Self {
        let squares = size.map(|side| (side / SQUARE) as usize);
        Self { corner, squares, costs: vec![0; squares[0] * squares[1]], placed: HashMap::new() }
    }

    fn square(&self, point: Point) -> Option<usize> {
        let [x, y] = [0, 1].map(|axis| (point[axis] - self.corner[axis]) / SQUARE);
        (x >= 0.0 && y >= 0.0 && (x as usize) < self.squares[0] && (y as usize) < self.squares[1])
            .then(|| y as usize * self.squares[0] + x as usize)
    }

    pub fn has(&self, point: Point) -> bool {
        self.square(point).is_some()
    }

    /// Words should keep off a point, the more so for a greater `cost`.
    pub fn spare(&mut self, point: Point, cost: u8) {
        if let Some(square) = self.square(point) {
            self.costs[square] = self.costs[square].max(cost);
        }
    }

    /// They must keep off a symbol.
    pub fn reserve(&mut self, middle: Point) {
        self.take(Slab { middle, size: [20.0; 2], angle: 0.0 });
    }

    fn take(&mut self, slab: Slab) {
        slab.points().for_each(|point| self.spare(point, TAKEN));
    }

    /// `None` if it does not fit.
    fn cost(&self, slab: Slab) -> Option<f64> {
        slab.points()
            .map(|point| {
                Some(self.costs[self.square(point)?]).filter(|&cost| cost != TAKEN).map(f64::from)
            })
            .sum()
    }

    /// A box of words, with a line to its symbol. It is left out if there is no room.
    pub fn callout(&mut self, svg: &mut Svg, at: Point, words: &[String]) {
        let width = words.iter().map(|line| svg.width(line, CALLOUT)).fold(0.0, f64::max);
        let size = [width + 10.0, 15.5 * words.len() as f64 + 5.0];
        let choices = [15.0, 30.0, 55.0, 90.0, 140.0]
            .into_iter()
            .flat_map(|gap| (0..16).map(move |way| (gap, f64::from(way) * 22.5)));
        let choices = choices.filter_map(|(gap, degrees): (f64, f64)| {
            let (sin, cos) = degrees.to_radians().sin_cos();
            let near = [at[0] + gap * cos, at[1] + gap * sin];
            let beyond = [cos, sin].map(|part| (1.5 * part).clamp(-1.0, 1.0) / 2.0);
            let slab = Slab {
                middle: [0, 1].map(|axis| near[axis] + beyond[axis] * size[axis]),
                size,
                angle: 0.0,
            };
            let leader = Slab {
                middle: outpace_geo::between(at, near, 0.5 + 7.5 / gap),
                size: [gap - 15.0, 0.0],
                angle: degrees,
            };
            Some((
                self.cost(slab)? + self.cost(leader).map_or(400.0, |_| 0.0) + 1.2 * gap,
                near,
                slab,
                leader,
            ))
        });
        let Some((_, near, slab, leader)) = choices.min_by(|one, other| one.0.total_cmp(&other.0))
        else {
            return;
        };
        [slab, leader].into_iter().for_each(|taken| self.take(taken));
        let corner = [0, 1].map(|axis| slab.middle[axis] - size[axis] / 2.0);
        svg.stroke(
            &path([[outpace_geo::between(at, near, 8.0 / distance(at, near)), near]]),
            INK,
            1.0,
        );
        svg.rectangle(corner, size, Some(PAPER), CASING);
        for (number, line) in (0..).zip(words) {
            svg.words(
                line,
                [corner[0] + 5.0, corner[1] + 10.0 + 15.5 * f64::from(number)],
                Type::new(CALLOUT, INK),
            );
        }
    }

    /// Words along a line, or `aside` from it. Returns whether there was room.
    pub fn along(
        &mut self,
        svg: &mut Svg,
        words: &str,
        anchor: Anchor,
        size: f64,
        colour: Rgb,
        aside: f64,
    ) -> bool {
        let width = svg.width(words, size);
        let is_near = |others: &Vec<Point>| {
            others.iter().any(|&other| distance(other, anchor.point) < REPEAT)
        };
        if anchor.length < 0.55 * width || self.placed.get(words).is_some_and(is_near) {
            return false;
        }
        let (sin, cos) = anchor.angle.to_radians().sin_cos();
        let sides = [aside, -aside].map(|aside| Slab {
            middle: [anchor.point[0] + aside * sin, anchor.point[1] - aside * cos],
            size: [width + 6.0, size],
            angle: anchor.angle,
        });
        let sides = sides.into_iter().filter_map(|slab| Some((self.cost(slab)?, slab)));
        // A name is not worth hiding a row of homes for.
        let Some((_, slab)) = sides
            .filter(|&(cost, _)| cost < 2.8 * width)
            .min_by(|one, other| one.0.total_cmp(&other.0))
        else {
            return false;
        };
        self.take(Slab { size: slab.size.map(|side| side + 4.0), ..slab });
        self.placed.entry(words.to_owned()).or_default().push(anchor.point);
        svg.words(
            words,
            slab.middle,
            Type {
                anchor: "middle",
                angle: anchor.angle,
                has_halo: true,
                ..Type::new(size, colour)
            },
        );
        true
    }
}
