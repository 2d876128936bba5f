//! The colour of the ground: a terrain's classes, the hazard's tints, and the light on the hills.

use outpace_base::WallTime;
use outpace_model::Scenery;
use outpace_study::{Chart, Key, Rgb, round_seconds};

use super::Poster;
use super::plane::Plane;
use crate::marks::{CASING, HAZARD_INK, PLAIN};
use crate::shading::mix;
use outpace_geo::Point;

pub(crate) const BARE: Rgb = [246, 245, 241];
const MOST_CONTOURS: f64 = 6.0;
/// The light on level ground. It goes from 0 to twice this.
pub(crate) const LEVEL: u8 = 32;
/// By how much of itself the least light darkens a colour.
pub(crate) const DEEPEST_SHADOW: f32 = 0.16;
const SAMPLES: usize = 150_000;
/// If the hazard reaches fewer stretches than this, its contours are chosen by all its cells.
const FEW_ROADS: usize = 30;

pub(crate) struct Ground {
    /// Those of the contours, between which the tints lie.
    pub times: Vec<f64>,
}

impl Ground {
    /// The contours are to show when the hazard comes to the ways, if it does.
    pub fn new(chart: &Chart<'_>) -> Self {
        let scenery = &chart.scenery;
        let finite = |times: &mut dyn Iterator<Item = f64>| {
            times.filter(|time| time.is_finite()).collect::<Vec<_>>()
        };
        let stride = scenery.arrival.len() / SAMPLES + 1;
        let mut times = finite(&mut scenery.stretches.iter().map(|view| view.worst.hazard_arrival));
        if times.len() < FEW_ROADS {
            times = finite(&mut scenery.arrival.iter().step_by(stride).map(|&time| time.into()));
        }
        times.sort_by(f64::total_cmp);
        let Some(&last) = times.last() else { return Self { times } };
        let [early, late] = [times.len() / 50, times.len() * 49 / 50].map(|rank| times[rank]);
        let step = round_seconds(((late - early) / MOST_CONTOURS).max(late / 60.0));
        // They are round on the scenario's clock, if it has one.
        let start = chart.overview.origin.map_or(0.0, WallTime::time_of_day);
        let first = ((start + early) / step).floor().max((start / step).floor() + 1.0);
        let all =
            (0..=MOST_CONTOURS as u8).map(|number| (first + f64::from(number)) * step - start);
        Self { times: all.filter(|&time| time < last).collect() }
    }

    /// The earliest first.
    pub fn tints(&self) -> impl Iterator<Item = Rgb> + use<> {
        let last = self.times.len();
        (0..=last)
            .map(move |band| mix(BARE, HAZARD_INK, 0.3 - 0.18 * band as f32 / last.max(1) as f32))
    }

    /// The number of an arrival's tint, if it ever comes.
    pub fn band(&self, arrival: f32) -> Option<usize> {
        arrival.is_finite().then(|| self.times.partition_point(|&time| time < arrival.into()))
    }
}

/// The light from the top left on each `block`-th cell, with slopes made as steep as shows them best.
pub(crate) fn lights(scenery: &Scenery<'_>, plane: &Plane, block: [usize; 2]) -> Option<Vec<u8>> {
    let (heights, [rows, cols]) = (scenery.heights.as_ref()?, scenery.grid.size);
    let slope = |[row, col]: [usize; 2]| {
        let [up, down] = [row.saturating_sub(block[0]), (row + block[0]).min(rows - 1)];
        let [left, right] = [col.saturating_sub(block[1]), (col + block[1]).min(cols - 1)];
        let across = f64::from(heights[row * cols + right] - heights[row * cols + left])
            / ((right - left).max(1) as f64 * plane.cell[0]);
        let along = f64::from(heights[down * cols + col] - heights[up * cols + col])
            / ((down - up).max(1) as f64 * plane.cell[1]);
        Some((across + along) as f32).filter(|slope| slope.is_finite()).unwrap_or(0.0)
    };
    let cells = (0..rows)
        .step_by(block[0])
        .flat_map(|row| (0..cols).step_by(block[1]).map(move |col| [row, col]));
    let slopes: Vec<_> = cells.map(slope).collect();
    let usual = (slopes.iter().map(|&slope| f64::from(slope.abs())).sum::<f64>()
        / slopes.len() as f64)
        .max(0.02) as f32;
    Some(
        slopes
            .into_iter()
            .map(|slope| (f32::from(LEVEL) * (1.0 + (slope / usual / 3.0).tanh())).round() as u8)
            .collect(),
    )
}

/// Blocks of cells, each with the worst of them, so that scaling down hides no danger.
struct Dots {
    block: [usize; 2],
    size: [usize; 2],
    classes: Vec<u8>,
    arrivals: Vec<f32>,
    lights: Option<Vec<u8>>,
}

impl Dots {
    fn new(poster: &Poster<'_>, block: [usize; 2]) -> Self {
        let scenery = &poster.chart.scenery;
        let size = [0, 1].map(|axis| scenery.grid.size[axis].div_ceil(block[axis]));
        let (mut classes, mut arrivals) =
            (vec![Key::NONE; size[0] * size[1]], vec![f32::INFINITY; size[0] * size[1]]);
        let of_cells =
            poster.chart.cells.as_ref().map_or(&[][..], |_| &poster.theme().colouring.parts);
        for (index, [row, col]) in scenery.grid.cells().enumerate() {
            let dot = row / block[0] * size[1] + col / block[1];
            classes[dot] = classes[dot].min(of_cells.get(index).copied().unwrap_or(Key::NONE));
            arrivals[dot] = arrivals[dot].min(scenery.arrival[index]);
        }
        Self { block, size, classes, arrivals, lights: lights(scenery, &poster.plane, block) }
    }

    /// Between the middles of the dots, from -1 to 1.
    fn light(&self, position: Point) -> f32 {
        let Some(lights) = &self.lights else { return 0.0 };
        let [row, col] = [0, 1].map(|axis| {
            (position[axis] / self.block[axis] as f64 - 0.5)
                .clamp(0.0, self.size[axis] as f64 - 1.0)
        });
        let at = |row: f64, col: f64| f64::from(lights[row as usize * self.size[1] + col as usize]);
        let along =
            |row| at(row, col.floor()) * (1.0 - col.fract()) + at(row, col.ceil()) * col.fract();
        (along(row.floor()) * (1.0 - row.fract()) + along(row.ceil()) * row.fract()) as f32
            / f32::from(LEVEL)
            - 1.0
    }
}

/// `size` pixels across and down, from `corner`, with `metres` in each. Each says whether it has a class.
pub(super) fn paint(
    poster: &Poster<'_>,
    corner: Point,
    metres: f64,
    [width, height]: [usize; 2],
) -> Vec<(Rgb, bool)> {
    let (grid, key) = (&poster.chart.scenery.grid, &poster.theme().colouring.key);
    let dots = Dots::new(
        poster,
        [1, 0].map(|axis| (metres / poster.plane.cell[axis].abs()).ceil() as usize),
    );
    let (tints, until) = (
        poster.ground.tints().collect::<Vec<_>>(),
        poster.race_end(poster.theme()).unwrap_or(f64::INFINITY),
    );
    let position = |x: usize, y: usize| {
        poster.plane.position([
            corner[0] + (x as f64 + 0.5) * metres,
            corner[1] + (y as f64 + 0.5) * metres,
        ])
    };
    let dot_at = |x, y| {
        grid.cell_at(position(x, y))
            .map(|[row, col]| row / dots.block[0] * dots.size[1] + col / dots.block[1])
    };
    let colour = |pixel: usize| {
        let (x, y) = (pixel % width, pixel / width);
        let Some(dot) = dot_at(x, y) else { return PLAIN };
        let lit = |colour: Rgb, share: f32| {
            let light = 1.0 + share * DEEPEST_SHADOW * dots.light(position(x, y));
            colour.map(|part| (f32::from(part) * light).round() as u8)
        };
        if let Some(class) = key.classes.get(usize::from(dots.classes[dot])) {
            return lit(class.colour, 0.5);
        }
        // An edge keeps a thin way with a light colour in sight.
        let around = [[x + 1, y], [x.saturating_sub(1), y], [x, y + 1], [x, y.saturating_sub(1)]];
        if around
            .into_iter()
            .filter_map(|[x, y]| dot_at(x, y))
            .any(|dot| dots.classes[dot] != Key::NONE)
        {
            return mix(CASING, BARE, 0.3);
        }
        let band = poster
            .ground
            .band(dots.arrivals[dot])
            .filter(|_| f64::from(dots.arrivals[dot]) <= until);
        lit(band.map_or(BARE, |band| tints[band]), 1.0)
    };
    let has_class = |pixel| {
        dot_at(pixel % width, pixel / width).is_some_and(|dot| dots.classes[dot] != Key::NONE)
    };
    (0..width * height).map(|pixel| (colour(pixel), has_class(pixel))).collect()
}
