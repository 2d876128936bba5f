//! A raster of arrivals, as roads meet it.

use std::ops::Range;
use std::sync::OnceLock;

use outpace_base::{Caution, Doubt, Error, Fault, distance};
use outpace_geo::{Grid, Point, Window, cross_cells};

use super::map::RoadMap;
use crate::layers::{
    Ground, Hazard, Origin, Outside, Precautions, Run, Times, cautions, data_ends,
};

/// How far around the roads a large hazard is read, beside its clearance.
pub const SURROUND_METRES: f64 = 2000.0;

/// Where the roads lie on a grid.
pub struct Overlay {
    /// Of each vertex.
    positions: Vec<Point>,
    /// The numbers of the cells that they cross, in order.
    cells: Vec<usize>,
    /// The length of road on the grid.
    pub metres_inside: f64,
    metres_outside: f64,
}

impl Overlay {
    /// Follows each road across the cells of `grid`.
    pub fn new(map: &RoadMap, grid: &Grid) -> Self {
        let positions: Vec<_> =
            map.points.iter().map(|&point| map.surface.position(point, grid)).collect();
        let mut has_road = vec![false; grid.size[0] * grid.size[1]];
        let (mut metres_inside, mut metres_outside) = (0.0, 0.0);
        for vertex in map.roads.iter().flat_map(|road| road.first as usize..road.last as usize) {
            let metres = map.segment_metres(vertex);
            cross_cells([positions[vertex], positions[vertex + 1]], grid.size, |shares, cell| {
                let cell = grid.cell_at(cell.map(|part| part as f64));
                cell.inspect(|[row, col]| has_road[row * grid.size[1] + col] = true);
                *if cell.is_some() { &mut metres_inside } else { &mut metres_outside } +=
                    metres * (shares.end - shares.start);
            });
        }
        let cells = (0..has_road.len()).filter(|&cell| has_road[cell]).collect();
        Self { positions, cells, metres_inside, metres_outside }
    }
}

/// A hazard on its own grid, with the precautions applied and the roads laid over it.
pub struct RoadHazard {
    /// The cells that its times are on.
    pub grid: Grid,
    positions: Vec<Point>,
    road_cells: Vec<usize>,
    pub(super) exposed_cells: usize,
    /// Row by row, after the precautions.
    pub(super) times: Vec<f32>,
    pub(super) ground: Ground,
    /// The grid of its file, and the part of that which was read.
    pub read_from: Option<(Grid, Window)>,
    pub(super) precautions: Precautions,
    /// The arrival before them, if it cannot be told from `times`.
    unguarded: Option<Vec<f32>>,
    is_outside_given: bool,
    /// The arrival beyond the grid, and the error for going there if nothing says what that is.
    outside: f64,
    unknown_outside: Option<Error>,
    /// How many cells beyond the grid the clearance reaches. They share the nearest cell's arrival.
    spill: usize,
    pub(super) last_arrival: Option<f64>,
    pub(super) horizon: f64,
    pub(super) metres_outside: f64,
    /// Its arrival on the grid of the first map that was drawn. Each "what if" draws that again.
    pub(super) drawn: OnceLock<(Grid, Option<Vec<f32>>)>,
}

impl RoadHazard {
    /// `overlay` and `hazard` must be on the grid of `ground`. Fails if the hazard reaches the edge of
    /// that, roads lie beyond, and `outside` does not say what becomes of them.
    pub fn new(
        overlay: Overlay,
        ground: &Ground,
        hazard: Hazard,
        precautions: Precautions,
        outside: Option<Outside>,
        cautions: &mut Vec<Caution>,
    ) -> Result<Self, Error> {
        let Overlay { positions, cells, metres_inside, metres_outside } = overlay;
        let Hazard { arrival, last_arrival, reaches_edge, origin } = hazard;
        let Precautions { margin, until, .. } = precautions;
        let run = Run::new(
            ground,
            arrival.values().collect(),
            last_arrival,
            precautions,
            cells.iter().copied(),
        )?;
        let unknown_outside = (reaches_edge && outside.is_none())
            .then(|| Outside::missing(origin, "some roads or places"));
        if metres_outside > 0.0 {
            unknown_outside.clone().map_or(Ok(()), Err)?;
        }

        cautions.extend(data_ends(last_arrival, precautions, origin));
        cautions.extend(cautions::exposed_roads(run.exposed_cells, origin));
        if metres_outside > 0.0 {
            let what = format!(
                "{} of the {} of road",
                distance(metres_outside),
                distance(metres_inside + metres_outside)
            );
            cautions.push(Outside::caution(outside, until, &what));
        }
        let least_side =
            ground.cell_sizes.as_flattened().iter().copied().fold(f64::INFINITY, f64::min);
        Ok(Self {
            grid: ground.grid.clone(),
            positions,
            road_cells: cells,
            exposed_cells: run.exposed_cells,
            times: run.times,
            read_from: None,
            ground: ground.clone(),
            precautions,
            unguarded: precautions.hides_arrival().then_some(run.arrival),
            is_outside_given: outside.is_some(),
            outside: if outside == Some(Outside::Lost) {
                0.0
            } else {
                until.unwrap_or(f64::INFINITY)
            } - margin,
            unknown_outside,
            spill: precautions.cells_reached(least_side).min(1e6) as usize,
            last_arrival,
            horizon: run.horizon,
            metres_outside,
            drawn: OnceLock::new(),
        })
    }

    /// Says that its grid holds all of the hazard that is near the roads, so that the rest is never reached.
    pub fn whole(self, cautions: &mut Vec<Caution>) -> Self {
        cautions.retain(|caution| caution.doubt() != Doubt::OutsideData);
        Self { metres_outside: 0.0, ..self }
    }

    /// Says that its grid holds only the hazard near the roads, so that nothing is known beyond.
    pub fn cropped(self) -> Self {
        let message = format!(
            "a place is over {} from the box around the roads, where the hazard was not read",
            distance(SURROUND_METRES)
        );
        Self {
            unknown_outside: Some(Error::new(
                Fault::Misplaced,
                message,
                "leave it out, or give the roads that serve it",
            )),
            ..self
        }
    }

    /// Row by row, when the hazard itself comes.
    pub(super) fn true_times(&self) -> Vec<f32> {
        self.unguarded
            .clone()
            .unwrap_or_else(|| self.precautions.without_margin(self.times.iter().copied()))
    }

    pub(super) fn position_at(&self, vertex: usize, share: f64) -> Point {
        outpace_geo::between(self.positions[vertex], self.positions[vertex + 1], share)
    }

    /// The grid's own edge is not beyond it.
    pub(super) fn is_beyond(&self, position: Point) -> bool {
        !(0..2).all(|axis| (0.0..=self.grid.size[axis] as f64).contains(&position[axis]))
    }

    /// Fails if nothing is known of the hazard at a position.
    pub fn check_known(&self, position: Point) -> Result<(), Error> {
        self.unknown_outside.clone().filter(|_| self.is_beyond(position)).map_or(Ok(()), Err)
    }

    pub(super) fn sample_at(&self, position: Point) -> Sample {
        let cell = [0, 1].map(|axis| {
            let size = self.grid.size[axis] as f64;
            (if position[axis] == size { size - 1.0 } else { position[axis].floor() }) as isize
        });
        self.sample_in(cell)
    }

    pub(super) fn sample_in(&self, cell: [isize; 2]) -> Sample {
        let nearest = [0, 1].map(|axis| cell[axis].clamp(0, self.grid.size[axis] as isize - 1));
        let beyond = cell[0].abs_diff(nearest[0]).max(cell[1].abs_diff(nearest[1]));
        let index = (nearest[0] as usize * self.grid.size[1] + nearest[1] as usize) as u32;
        Sample {
            cells: [if beyond <= self.spill { index } else { NO_CELL }, NO_CELL],
            limit: if beyond > 0 { self.outside } else { f64::INFINITY },
        }
    }

    /// Visits the pieces of the line between two positions, as shares of the way.
    pub(super) fn cross(&self, ends: [Point; 2], mut visit: impl FnMut(Range<f64>, Sample)) {
        let spill = self.spill;
        let ends = ends.map(|position| position.map(|part| part + spill as f64));
        // A piece along a border comes for each side in turn.
        let mut held = None::<(Range<f64>, Sample)>;
        cross_cells(ends, self.grid.size.map(|size| size + 2 * spill), |shares, cell| {
            let sample = self.sample_in(cell.map(|part| part - spill as isize));
            match &mut held {
                Some((same, first)) if *same == shares && first.cells[1] == NO_CELL => {
                    (first.cells[1], first.limit) =
                        (sample.cells[0], first.limit.min(sample.limit));
                }
                _ => held
                    .replace((shares, sample))
                    .into_iter()
                    .for_each(|(shares, sample)| visit(shares, sample)),
            }
        });
        held.into_iter().for_each(|(shares, sample)| visit(shares, sample));
    }

    /// Another run's times on the same grid, with the same precautions.
    pub fn run(&self, times: Times<'_>) -> Result<Run, Error> {
        let Times { layer, last, reaches_edge, .. } = times.into_seconds();
        let (arrival, ways) = (layer.values.into_owned(), self.road_cells.iter().copied());
        let run = Run::new(&self.ground, arrival, last.map(f64::from), self.precautions, ways)?;
        Ok(Run { reaches_edge, ..run })
    }

    /// The error for what lies beyond the grid, if nothing says what a run does there.
    pub(super) fn unknown_beyond(&self, run: &Run) -> Option<Error> {
        (run.reaches_edge && !self.is_outside_given)
            .then(|| Outside::missing(Origin::Keys, "some roads or places"))
    }
}

const NO_CELL: u32 = u32::MAX;

/// Where a piece of road or a point looks up its arrival, in any run.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Sample {
    /// The numbers of up to two cells.
    cells: [u32; 2],
    /// It is lost by then, whatever they say.
    pub limit: f64,
}

impl Sample {
    pub const NEVER: Self = Self { cells: [NO_CELL; 2], limit: f64::INFINITY };

    /// Without what closures and the edge of the data add.
    pub fn in_cells(self) -> Self {
        Self { limit: f64::INFINITY, ..self }
    }

    pub fn closed_at(self, time: f64) -> Self {
        Self { limit: self.limit.min(time), ..self }
    }

    /// `times` are row by row, and may be NaN for never.
    #[inline]
    pub fn arrival(self, times: &[f32]) -> f64 {
        let earlier = |so_far: f64, cell: u32| {
            times
                .get(cell as usize)
                .map(|&time| f64::from(time))
                .filter(|&time| time < so_far)
                .unwrap_or(so_far)
        };
        self.cells.into_iter().fold(self.limit, earlier)
    }
}
