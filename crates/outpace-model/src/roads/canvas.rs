//! A race on roads, laid on cells for a picture. Each cell shows the worst of the roads in it, and
//! nothing is searched on the cells.

use std::collections::HashMap;
use std::sync::Arc;

use outpace::{Cell, Error, Status};
use outpace_geo::{Point, between, cross_cells};

use super::scenario::RoadScenario;
use super::spot::Spot;
use crate::{CellFacts, Cells, Race, Runner, Step, Stretch, Trip, Verdict};

const LONGER_SIDE: f64 = 400.0;
/// Cells around the roads.
const BORDER: f64 = 8.0;

/// Square cells over the roads, with north on top.
pub(super) struct Canvas<'a> {
    scenario: &'a RoadScenario,
    /// The top left corner, and the x and y of a cell.
    corner: Point,
    cell: [f64; 2],
    pub size: [usize; 2],
}

impl<'a> Canvas<'a> {
    pub fn over(scenario: &'a RoadScenario) -> Self {
        let [least, most] = scenario.bounds();
        let scale = scenario.surface().scale(between(least, most, 0.5));
        let extent = [0, 1].map(|axis| (most[axis] - least[axis]) * scale[axis]);
        let metres = (extent[0].max(extent[1]) / LONGER_SIDE).max(1e-6);
        let cell = scale.map(|scale| metres / scale);
        Self {
            scenario,
            // Off by half a cell, so that a straight street does not run along a border.
            corner: [least[0] - (BORDER + 0.5) * cell[0], most[1] + (BORDER + 0.5) * cell[1]],
            cell,
            size: [1, 0].map(|axis| (extent[axis] / metres + 2.0 * BORDER) as usize + 2),
        }
    }

    fn position(&self, point: Point) -> Point {
        let [x, y] = self.scenario.surface().take_lonlat(point).unwrap_or(point);
        [(self.corner[1] - y) / self.cell[1], (x - self.corner[0]) / self.cell[0]]
    }

    fn clamp(&self, cell: [isize; 2]) -> Cell {
        [0, 1].map(|axis| cell[axis].clamp(0, self.size[axis] as isize - 1) as usize)
    }

    fn cell_of(&self, point: Point) -> Cell {
        self.clamp(self.position(point).map(|part| part.floor() as isize))
    }

    fn centre(&self, [row, col]: Cell) -> Point {
        [
            self.corner[0] + (col as f64 + 0.5) * self.cell[0],
            self.corner[1] - (row as f64 + 0.5) * self.cell[1],
        ]
    }

    /// Neighbouring cells, each with the time from the start.
    fn trace(&self, trip: &Trip) -> Vec<(Cell, f64)> {
        let mut cells = vec![(self.cell_of(trip.points[0]), 0.0)];
        for (ends, times) in trip.points.windows(2).zip(trip.elapsed.windows(2)) {
            let [from, to] = [ends[0], ends[1]].map(|point| self.position(point));
            let steps = (2.0 * (to[0] - from[0]).abs().max((to[1] - from[1]).abs())).ceil().min(1e6)
                as usize;
            for share in (1..=steps).map(|step| step as f64 / steps as f64) {
                let cell = self.clamp(between(from, to, share).map(|part| part.floor() as isize));
                cells.push((cell, times[0] + share * (times[1] - times[0])));
            }
        }
        cells.dedup_by_key(|step| step.0);
        cells.last_mut().into_iter().for_each(|last| last.1 = trip.travel());
        cells
    }

    /// `last_route` is the place's, safe or not.
    pub fn runner(
        &self,
        spot: &Spot,
        verdict: &Verdict,
        escape: Option<Trip>,
        last_route: Option<Trip>,
    ) -> Runner {
        Runner {
            start: self.cell_of(spot.point),
            escape: escape.map(|trip| (self.trace(&trip), trip)).map(|(path, trip)| (trip, path)),
            last_route: last_route.filter(|_| verdict.deadline > 0.0).map(|trip| self.trace(&trip)),
            pinch: verdict.pinch.as_ref().map(|pinch| self.cell_of(pinch.point)),
        }
    }

    pub fn race(&self, stretches: &[Stretch], runner: Option<Runner>) -> Race {
        let (streets, [rows, cols]) = (&self.scenario.streets, self.size);
        let ground = |index| {
            let point = self.centre([index / cols, index % cols]);
            let sample = streets.sample_at(point).closed_at(streets.closed_at(point));
            CellFacts { arrival: sample.arrival(streets.times()), ..CellFacts::BLOCKED }
        };
        let mut facts: Vec<_> = (0..rows * cols).map(ground).collect();
        for Stretch { line, worst, is_exit, .. } in stretches {
            let of_road = CellFacts {
                status: worst.known().status(),
                arrival: worst.arrival,
                deadline: worst.deadline,
                is_exit: *is_exit,
                ..CellFacts::BLOCKED
            };
            for ends in line.windows(2) {
                cross_cells(
                    [ends[0], ends[1]].map(|end| self.position(end)),
                    self.size,
                    |_, cell| {
                        let [row, col] = self.clamp(cell);
                        let known = &mut facts[row * cols + col];
                        *known = if known.status == Status::Blocked {
                            of_road
                        } else {
                            known.worst(of_road)
                        };
                    },
                );
            }
        }
        for outlet in &self.scenario.graph.outlets {
            let [row, col] = self.cell_of(streets.shown_point(outlet.station));
            facts[row * cols + col].is_exit = true;
        }

        let mut steps = HashMap::new();
        if let Some(Runner { last_route: Some(route), pinch, .. }) = &runner {
            // A later visit to a cell replaces an earlier one, so the steps never go round in a ring.
            for (next, &(cell, _)) in (1..).zip(route) {
                let next = route.get(next).map(|&(next, _)| next);
                steps.insert(cell, Step { next, own_pinch: pinch.filter(|&pinch| pinch == cell) });
            }
        }
        Race { cells: Arc::new(RoadCells { size: self.size, facts, steps }), runner }
    }
}

struct RoadCells {
    size: [usize; 2],
    facts: Vec<CellFacts>,
    /// Only along the start's route: a cell may hold roads that go different ways.
    steps: HashMap<Cell, Step>,
}

impl Cells for RoadCells {
    fn size(&self) -> [usize; 2] {
        self.size
    }

    fn facts(&self, [row, col]: Cell) -> CellFacts {
        if row < self.size[0] && col < self.size[1] {
            self.facts[row * self.size[1] + col]
        } else {
            CellFacts::BLOCKED
        }
    }

    fn steps(&self) -> Result<Box<dyn Fn(Cell) -> Step + '_>, Error> {
        Ok(Box::new(|cell| {
            self.steps.get(&cell).copied().unwrap_or(Step { next: None, own_pinch: None })
        }))
    }
}
