//! The frame of a map: what it holds, its coordinates, its scale and its north.

use outpace_base::distance;

use super::plane::Plane;
use super::svg::{Svg, Type, path};
use crate::shading::{FAINT_INK, INK, PAPER};
use outpace_geo::Point;

const SMALL: Type = Type::new(10.5, FAINT_INK);
/// Ticks are sought between so many points of an edge.
const STEPS: u32 = 300;

pub(super) struct Frame {
    /// On the sheet.
    pub corner: Point,
    pub size: Point,
    /// The point of the plane at that corner, and the metres in a unit of the sheet.
    pub origin: Point,
    pub metres: f64,
}

/// The greatest of 1, 2 or 5 times a power of ten that is no more than `most`.
fn round_down(most: f64) -> f64 {
    let ten = 10_f64.powf(most.log10().floor());
    [5.0 * ten, 2.0 * ten].into_iter().find(|&step| step <= most).unwrap_or(ten)
}

impl Frame {
    /// As high as suits `focus`, within `heights`.
    pub fn around([least, most]: [Point; 2], corner: Point, width: f64, heights: [f64; 2]) -> Self {
        let extent = [0, 1].map(|axis| most[axis] - least[axis]);
        let size = [width, (width * extent[1] / extent[0]).clamp(heights[0], heights[1]).round()];
        let metres = (extent[0] / size[0]).max(extent[1] / size[1]);
        let origin =
            [0, 1].map(|axis| least[axis].midpoint(most[axis]) - metres * size[axis] / 2.0);
        Self { corner, size, origin, metres }
    }

    pub fn place(&self, point: Point) -> Point {
        [0, 1].map(|axis| self.corner[axis] + (point[axis] - self.origin[axis]) / self.metres)
    }

    /// Whether any of the box around some points of the sheet is in it.
    pub fn may_show(&self, line: &[Point]) -> bool {
        let [least, most] = outpace_geo::box_around(line.iter().copied());
        (0..2).all(|axis| {
            most[axis] >= self.corner[axis] && least[axis] <= self.corner[axis] + self.size[axis]
        })
    }

    fn point(&self, shares: Point) -> Point {
        [0, 1].map(|axis| self.origin[axis] + shares[axis] * self.size[axis] * self.metres)
    }

    /// Its border, with coordinates along the bottom and the left.
    pub fn draw(&self, svg: &mut Svg, plane: &Plane) {
        svg.rectangle(self.corner, self.size, None, INK);
        for is_left in [false, true] {
            let shares = |step: u32| {
                let share = f64::from(step) / f64::from(STEPS);
                if is_left { [0.0, share] } else { [share, 1.0] }
            };
            let along: Vec<_> =
                (0..=STEPS).map(|step| plane.coordinates(self.point(shares(step)))).collect();
            let is_turned = plane
                .north(self.point([0.5; 2]))
                .is_some_and(|angle| (45.0..135.0).contains(&angle.abs()));
            let axis = usize::from(is_left != is_turned);
            let step = round_down(
                (along[STEPS as usize][axis] - along[0][axis]).abs() * 200.0
                    / self.size[usize::from(is_left)],
            );
            for (number, pair) in (0..).zip(along.windows(2)).filter(|_| step.is_normal()) {
                let [from, to] = [pair[0][axis], pair[1][axis]].map(|value| (value / step).floor());
                // Words by a corner would stick out.
                if from == to || (from + to).is_nan() || !(12..STEPS - 12).contains(&number) {
                    continue;
                }
                let value = from.max(to) * step;
                let share = (value - pair[0][axis]) / (pair[1][axis] - pair[0][axis]);
                let [x, y] = self.place(self.point(outpace_geo::between(
                    shares(number),
                    shares(number + 1),
                    share,
                )));
                let (tip, at, angle) = if is_left {
                    ([x - 4.0, y], [x - 12.0, y], -90.0)
                } else {
                    ([x, y + 4.0], [x, y + 12.0], 0.0)
                };
                svg.stroke(&path([[[x, y], tip]]), INK, 0.8);
                svg.words(
                    &spell(plane, value, step, axis),
                    at,
                    Type { anchor: "middle", angle, ..SMALL },
                );
            }
        }
    }

    /// A scale bar and a north arrow, in a box 44 units high.
    pub fn draw_compass(&self, svg: &mut Svg, plane: &Plane, [x, y]: Point, width: f64) {
        let metres = round_down((width - 64.0) * self.metres);
        let half = metres / self.metres / 2.0;
        svg.rectangle([x, y + 32.0], [half, 5.0], Some(INK), INK);
        svg.rectangle([x + half, y + 32.0], [half, 5.0], Some(PAPER), INK);
        svg.words("0", [x, y + 22.0], Type::new(12.0, INK));
        svg.words(
            &distance(metres).replace(".0 ", " "),
            [x + 2.0 * half, y + 22.0],
            Type { anchor: "end", ..Type::new(12.0, INK) },
        );
        if let Some(angle) = plane.north(self.point([0.5; 2])) {
            svg.add(format!(r#"<g transform="translate({:.1} {:.1}) rotate({angle:.1})"><path d="M0-8L7 18L0 12L-7 18Z"/>"#, x + width - 22.0, y + 22.0));
            svg.words("N", [0.0, -17.0], Type { anchor: "middle", ..Type::new(13.0, INK) });
            svg.add("</g>");
        }
    }
}

fn spell(plane: &Plane, value: f64, step: f64, axis: usize) -> String {
    let decimals = (-step.log10()).ceil().max(0.0) as usize;
    if !plane.is_on_earth {
        return format!("{:.decimals$}{}", value + 0.0, if plane.is_placed() { "" } else { " m" });
    }
    let value = value - 360.0 * (value / 360.0).round();
    format!(
        "{:.decimals$}°{}",
        value.abs(),
        [["E", "W"], ["N", "S"]][axis][usize::from(value < 0.0)]
    )
}
