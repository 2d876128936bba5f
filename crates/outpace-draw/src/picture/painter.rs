//! The map in a picture: its cells, the route and the markers.

use std::collections::BTreeSet;

use outpace::Cell;
use outpace_study::Runner;

use super::canvas::{Canvas, PixelPosition, cover};
use super::marker::Marker;
use crate::scale::round_up;
use crate::shading::{FAINT_INK, INK, PAPER, ROUTE, Rgb, SHADES, Shading, ink_on, mix};
use crate::view::{Patch, View};
use crate::{Layer, Race};

/// The most pixels that a map takes each way, and the least.
const MOST: usize = 1400;
const LEAST: usize = 24;
/// About how large a small map is drawn.
const SMALL: usize = 1100;
const MOST_EXITS: usize = 30;

pub(super) struct Painter<'a> {
    race: &'a Race,
    layer: Layer,
    pub view: View,
    /// The width and height of a patch.
    scale: [usize; 2],
    pub corner: [usize; 2],
    /// The time at the light end of the scale.
    pub latest: f64,
    shades: Vec<Rgb>,
    /// Exits that are too small to see, if they are few enough to mark.
    exits: Vec<Cell>,
    pub trace: Vec<(Cell, f64)>,
    /// How much of each pixel the route's border and its core cover, and the steps drawn so far.
    ink: Vec<[f32; 2]>,
    drawn: usize,
}

impl<'a> Painter<'a> {
    pub fn new(race: &'a Race, layer: Layer) -> Self {
        let side = race.report.size().into_iter().fold(1, usize::max);
        let block = side.div_ceil(MOST);
        let view =
            View::new(race, race.report.size().map(|cells| block.min(cells.div_ceil(LEAST))));
        let even = SMALL.div_ceil(side).min(MOST / side).clamp(1, 120);
        let scale = [1, 0].map(|axis| even.max(LEAST.div_ceil(view.size[axis])));
        let (latest, trace) = match layer {
            Layer::Race => (
                view.latest(|facts| facts.arrival).min(race.report.end()),
                view.trace(race.route()),
            ),
            Layer::Arrival => (view.latest(|facts| facts.arrival), Vec::new()),
            Layer::Deadline => {
                let cells = race
                    .report
                    .runner()
                    .into_iter()
                    .flat_map(Runner::last_route)
                    .map(|cell| (cell, 0.0));
                (view.latest(|facts| facts.deadline), view.trace(cells))
            }
        };
        let exits = view
            .patches
            .iter()
            .enumerate()
            .filter(|(_, patch)| patch.facts.is_exit && scale[0] < 16);
        let exits = exits
            .take(MOST_EXITS + 1)
            .map(|(index, _)| [index / view.size[1], index % view.size[1]]);
        let exits = Some(exits.collect::<Vec<_>>())
            .filter(|exits| exits.len() <= MOST_EXITS)
            .unwrap_or_default();
        let shades = Shading::scale_of(layer).shades(layer);
        Self {
            race,
            layer,
            view,
            scale,
            corner: [0, 0],
            latest,
            shades,
            exits,
            trace,
            ink: Vec::new(),
            drawn: 0,
        }
    }

    /// Its width and height.
    pub fn size(&self) -> [usize; 2] {
        [self.view.size[1] * self.scale[0], self.view.size[0] * self.scale[1]]
    }

    pub fn shadings(&self, time: f64) -> BTreeSet<Shading> {
        self.view.patches.iter().map(|patch| Shading::of(&patch.facts, self.layer, time)).collect()
    }

    pub fn markers(&self, time: f64) -> Vec<(Marker, Cell)> {
        self.exits
            .iter()
            .map(|&place| (Marker::Exit, place))
            .chain(self.runner_markers(time))
            .collect()
    }

    fn runner_markers(&self, time: f64) -> Vec<(Marker, Cell)> {
        let Some(runner) = self.race.report.runner().filter(|_| self.layer != Layer::Arrival)
        else {
            return Vec::new();
        };
        let other = if self.layer == Layer::Deadline {
            runner.pinch().map(|cell| (Marker::Pinch, self.view.place(cell)))
        } else {
            self.walked(time).checked_sub(1).map(|last| (Marker::Runner, self.trace[last].0))
        };
        [(Marker::Start, self.view.place(runner.start()))].into_iter().chain(other).collect()
    }

    /// Times must not go back.
    pub fn draw(&mut self, canvas: &mut Canvas, time: f64) {
        self.draw_cells(canvas, time);
        self.draw_route(canvas, time);
        let markers = self.markers(time);
        for &(marker, place) in &markers {
            let mut at = self.centre(place);
            if let Some([down, right]) = self
                .race
                .step_off
                .filter(|_| marker == Marker::Runner && time >= self.race.report.end())
            {
                let edge = [(0, right), (1, down)]
                    .map(|(axis, way)| at[axis] + 0.5 * f32::from(way) * self.scale[axis] as f32);
                canvas.line([at, edge], self.route_radius(), ROUTE);
                at = edge;
            }
            // A start that is its own pinch point must show around the cross.
            let is_crossed = marker == Marker::Start && markers.contains(&(Marker::Pinch, place));
            let size = if is_crossed { 2.0 } else { 1.0 };
            marker.draw(canvas, at, size * (0.15 * self.scale[0] as f32).max(7.0));
        }
    }

    /// Numbers the rows and columns, as messages name cells by them.
    pub fn draw_rulers(&self, canvas: &mut Canvas) {
        let ([left, top], [width, height]) = (self.corner, self.size());
        canvas.fill([left - 1, top - 1], [width + 2, height + 2], FAINT_INK);
        for axis in 0..2 {
            let (cells, pixels) = (self.race.report.size()[axis], self.size()[1 - axis]);
            let gap = if axis == 0 {
                24.0
            } else {
                16.0 + canvas.text_width(&(cells - 1).to_string(), 14.0)
            };
            let step = round_up(f64::from(gap) * cells as f64 / pixels as f64)
                .max(round_up(cells as f64 / 30.0));
            for number in (0..cells).step_by(step as usize) {
                let [x, y] = self.centre(self.view.place([number; 2]));
                let (at, anchor) = if axis == 0 {
                    ([left as f32 - 8.0, y], 1.0)
                } else {
                    ([x, top as f32 - 13.0], 0.5)
                };
                canvas.text(&number.to_string(), at, anchor, 14.0, FAINT_INK);
            }
        }
    }

    fn centre(&self, [row, col]: Cell) -> PixelPosition {
        [(0, col), (1, row)].map(|(axis, number)| {
            self.corner[axis] as f32 + (number as f32 + 0.5) * self.scale[axis] as f32
        })
    }

    fn walked(&self, time: f64) -> usize {
        self.trace.partition_point(|step| step.1 <= time)
    }

    /// A patch's colour, and its time if it is on the scale.
    fn colour(&self, patch: &Patch, time: f64) -> (Rgb, Option<f64>) {
        let shading = Shading::of(&patch.facts, self.layer, time);
        let value = match shading {
            Shading::Taken | Shading::Lost => Some(patch.facts.arrival),
            Shading::Deadline => Some(patch.facts.deadline),
            _ => None,
        };
        let colour = match value.filter(|_| shading != Shading::Lost) {
            Some(value) => {
                self.shades
                    [((value / self.latest * (SHADES - 1) as f64).round() as usize).min(SHADES - 1)]
            }
            None => shading.colour(self.layer, 0.0),
        };
        // Even a trace of open ground shows clearly, so that thin ways stay visible.
        let share = match patch.openness() {
            0.0 if shading == Shading::Taken => 0.55,
            f32::MIN_POSITIVE..0.7 => 0.8,
            _ => return (colour, value),
        };
        (mix(Shading::Blocked.colour(self.layer, 0.0), colour, share), value)
    }

    fn draw_cells(&self, canvas: &mut Canvas, time: f64) {
        let (side, unit) = (self.scale[0].min(self.scale[1]), self.race.report.unit());
        for (row, patches) in self.view.patches.chunks(self.view.size[1]).enumerate() {
            for (col, patch) in patches.iter().enumerate() {
                let (colour, value) = self.colour(patch, time);
                let corner =
                    [self.corner[0] + col * self.scale[0], self.corner[1] + row * self.scale[1]];
                if side < 12 {
                    canvas.fill(corner, self.scale, colour);
                    continue;
                }
                canvas.fill(corner, self.scale, mix(colour, INK, 0.14));
                canvas.fill(corner, self.scale.map(|pixels| pixels - 1), colour);
                // In the corner, where the route leaves it clear.
                let (size, text) =
                    ((side as f32 * 0.24).max(12.0), value.map(|value| unit.number(value)));
                if let Some(text) = text
                    .filter(|text| side >= 30 && canvas.text_width(text, size) < side as f32 - 4.0)
                {
                    let at = [corner[0] as f32 + 0.2 * size, corner[1] as f32 + 0.58 * size];
                    canvas.text(&text, at, 0.0, size, ink_on(colour));
                }
            }
        }
    }

    /// Whether the route would hide the map, unless it were thin and dashed.
    fn is_dense(&self) -> bool {
        let is_winding = self.trace.len() > 2 * (self.view.size[0] + self.view.size[1]);
        is_winding
            && self.scale[0] < 6
            && self.trace.len() * 12 > self.view.patches.len() * self.scale[0]
    }

    fn route_radius(&self) -> f32 {
        (0.055 * self.scale[0] as f32).max(if self.is_dense() { 0.5 } else { 1.6 })
    }

    fn draw_route(&mut self, canvas: &mut Canvas, time: f64) {
        let (is_dense, core) = (self.is_dense(), self.route_radius());
        let radii = [if is_dense { 0.0 } else { core * 1.2 + 0.9 }, core];
        self.ink.resize(canvas.pixels.len(), [0.0; 2]);
        let walked = self.walked(time);
        for step in (self.drawn.max(1)..walked).filter(|step| !is_dense || step % 61 < 14) {
            let ends = [step - 1, step].map(|step| self.centre(self.trace[step].0));
            for (part, radius) in radii.into_iter().enumerate() {
                cover([canvas.width, canvas.height], ends, radius, |index, share| {
                    self.ink[index][part] = self.ink[index][part].max(share);
                });
            }
        }
        self.drawn = walked;
        for (pixel, &[border, core]) in
            canvas.pixels.iter_mut().zip(&self.ink).filter(|(_, ink)| **ink != [0.0; 2])
        {
            *pixel = mix(mix(*pixel, PAPER, border), ROUTE, core);
        }
    }
}
