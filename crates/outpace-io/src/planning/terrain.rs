use std::sync::{Arc, OnceLock};

use outpace::Cell;
use outpace::terrain::{Arrival, Deadline, Monitor};
use outpace_base::{Caution, Error};
use outpace_geo::{Grid, Point, box_around, outline};

use super::{
    Closing, Deadlines, Landmark, Outcome, Rows, Scenery, Site, Standpoint, Trial, same_speed,
};
use crate::builder::{Exit, early};
use crate::places::Places;
use crate::places::trace::Tracer;
use crate::scenario::{Run, Scenario};

/// About so many cells stand for all, where pinch points are ranked with no places.
const SAMPLES: usize = 4000;

/// The cell that a place starts from, and the one that it lies in. Or else its status.
type Footing = Result<(Cell, Option<Cell>), &'static str>;

/// A [`Site`] on a terrain.
#[derive(Debug)]
pub struct TerrainSite {
    scenario: Arc<Scenario>,
    places: Places,
    footings: Vec<Footing>,
    deadline: OnceLock<Result<Deadline, Error>>,
}

impl TerrainSite {
    pub(super) fn new(scenario: Arc<Scenario>, places: Places) -> Self {
        Self { scenario, footings: places.footings().collect(), places, deadline: OnceLock::new() }
    }

    /// Its places.
    pub fn places(&self) -> &Places {
        &self.places
    }

    /// The deadlines as the scenario stands. They are found once.
    pub fn deadline(&self) -> Result<&Deadline, Error> {
        self.deadline
            .get_or_init(|| Ok(self.scenario.course().deadline()?))
            .as_ref()
            .map_err(Error::clone)
    }

    fn point(&self, cell: Cell) -> Point {
        let grid = &self.scenario.grid;
        grid.lonlat(cell).or(grid.xy(centre(cell))).unwrap_or([cell[1] as f64, cell[0] as f64])
    }

    fn index(&self, [row, col]: Cell) -> usize {
        row * self.scenario.grid.size[1] + col
    }

    fn closing(&self, pinch: Cell, is_on_way: bool) -> Closing<'_> {
        let arrival = self.scenario.course().arrival().at(pinch).unwrap_or(f64::NAN);
        let takes_it = |(cells, time): &(Vec<Cell>, f64)| {
            f64::from(early(*time)) == arrival && cells.contains(&pinch)
        };
        Closing {
            is_closure: self.scenario.closures.iter().any(takes_it),
            point: self.point(pinch),
            position: centre(pinch),
            arrival,
            road: None,
            part: is_on_way.then(|| self.index(pinch)),
        }
    }

    /// The name of the first exit that has this cell.
    pub fn exit_name(&self, cell: Cell) -> Option<&str> {
        self.scenario.exit_name(cell)
    }

    /// The arrival that a trial has, row by row.
    fn times(&self, trial: &Trial<'_>) -> Vec<f32> {
        let scenario = &*self.scenario;
        let mut times = trial.run.map_or_else(
            || scenario.course().arrival().values().collect(),
            |run| run.times.clone(),
        );
        let shelters =
            scenario.exits.iter().filter(|exit| exit.is_shelter()).flat_map(|exit| exit.cells());
        let spared =
            shelters.chain(scenario.protected.iter().copied()).map(|cell| self.index(cell));
        spared
            .chain(trial.protected.iter().copied())
            .for_each(|index| times[index] = f32::INFINITY);
        for (cells, time) in &scenario.closures {
            cells
                .iter()
                .map(|&cell| self.index(cell))
                .for_each(|index| times[index] = times[index].min(early(*time)));
        }
        times
    }
}

impl Site for TerrainSite {
    fn rows(&self) -> Rows<'_> {
        let point = |&(cell, own): &(Cell, Option<Cell>)| self.point(own.unwrap_or(cell));
        Rows::new(
            &self.places.table,
            self.footings.iter().map(|own| own.as_ref().ok().map(point)).collect(),
        )
    }

    fn cautions(&self) -> Vec<Caution> {
        [self.scenario.cautions(), self.places.cautions()].concat()
    }

    fn is_on_earth(&self) -> bool {
        self.scenario.check_on_earth().is_ok()
    }

    fn one_speed(&self) -> Option<f64> {
        same_speed(
            self.scenario
                .course()
                .terrain()
                .costs()
                .filter(|cost| cost.is_finite())
                .map(f64::recip),
        )
    }

    fn speed_factor(&self) -> f64 {
        self.scenario.speed_factor
    }

    fn outcomes(&self) -> Result<Vec<Outcome<'_>>, Error> {
        let deadline = self.deadline()?;
        let mut tracer = Tracer::new(deadline);
        let each = self
            .footings
            .iter()
            .zip(self.places.statuses(deadline))
            .zip(self.places.deadlines(deadline));
        let outcome = |((footing, status), time): ((&Footing, _), Option<f64>)| {
            let (Ok((cell, own)), Some(time), false) = (*footing, time, status == "blocked") else {
                return Outcome::absent(status);
            };
            let (ends, is_own) = (tracer.trace(cell), deadline.at(cell) > Some(time));
            let pinch = if is_own { own } else { ends.and_then(|ends| ends.pinch) };
            let closing = pinch.map(|pinch| self.closing(pinch, !is_own));
            Outcome {
                status,
                deadline: time,
                exit: ends.and_then(|ends| self.scenario.exit_name(ends.exit)),
                closing,
            }
        };
        Ok(each.map(outcome).collect())
    }

    /// A runner who is twice as fast is one who meets a hazard that is half as fast.
    fn try_out(
        &self,
        trial: &Trial<'_>,
        rows: &[usize],
        has_map: bool,
    ) -> Result<Deadlines, Error> {
        let (course, grid) = (self.scenario.course(), &self.scenario.grid);
        let factor = trial.speed_factor.min(1e15);
        let pivot = if factor == 1.0 { 0.0 } else { trial.depart };
        let times = self.times(trial);
        let slowed = times.iter().map(|&time| early((f64::from(time) - pivot) * factor));
        let deadline = course
            .with_arrival(Arrival::new_signed(grid.size[0], grid.size[1], slowed)?)?
            .deadline()?;
        let at = |cell| {
            deadline
                .at(cell)
                .filter(|_| course.terrain().is_passable(cell))
                .map(|time| pivot + time / factor)
        };
        let of_place = |row: usize| {
            let (cell, own) = self.footings[row].ok()?;
            Some(at(cell)?.min(own.map_or(f32::NAN, |own| times[self.index(own)]).into()))
        };
        let map = grid
            .cells()
            .take(if has_map { usize::MAX } else { 0 })
            .map(|cell| at(cell).unwrap_or(f64::NAN));
        Ok(Deadlines {
            places: rows.iter().map(|&row| of_place(row).unwrap_or(f64::NAN)).collect(),
            map: map.collect(),
        })
    }

    fn exits_in(&self, run: &Run) -> Result<Vec<Option<&str>>, Error> {
        let ([rows, cols], times) =
            (self.scenario.grid.size, self.times(&Trial { run: Some(run), ..Trial::default() }));
        let deadline = self
            .scenario
            .course()
            .with_arrival(Arrival::new_signed(rows, cols, times)?)?
            .deadline()?;
        let mut tracer = Tracer::new(&deadline);
        let mut exit = |cell| {
            self.scenario
                .exit_name(tracer.trace(cell).filter(|_| deadline.at(cell) > Some(0.0))?.exit)
        };
        Ok(self.footings.iter().map(|own| exit(own.ok()?.0)).collect())
    }

    fn scenery(&self, hazard: Option<&[f32]>) -> Result<Scenery<'_>, Error> {
        let (scenario, deadline) = (&*self.scenario, self.deadline()?);
        let (course, terrain) = (scenario.course(), scenario.course().terrain());
        let own = hazard.or(scenario.unguarded.as_deref()).map(<[f32]>::to_vec);
        let arrival =
            own.unwrap_or_else(|| scenario.precautions.without_margin(course.arrival().values()));
        let stand = |(footing, outcome): (&Footing, _)| {
            let (cell, own) = footing.ok()?;
            let own = own.unwrap_or(cell);
            Some(Standpoint {
                position: centre(own),
                outcome,
                road: None,
                arrival: arrival[self.index(own)].into(),
                lost: course.arrival().at(own)?,
                trip: None,
                is_restricted: false,
                first: Some(self.index(cell)),
            })
        };
        let mut tracer = Tracer::new(deadline);
        let passable = scenario.grid.cells().filter(|&cell| terrain.is_passable(cell));
        let pinches = passable
            .step_by(terrain.passable_cells() / SAMPLES + 1)
            .filter_map(|cell| tracer.trace(cell)?.pinch);
        Ok(Scenery {
            grid: scenario.grid.clone(),
            cell_size: terrain.cell_size(terrain.rows() / 2),
            grain: 1.0,
            heights: terrain.heights().map(Iterator::collect),
            data_edge: Vec::new(),
            precautions: scenario.precautions,
            exits: scenario.exits.iter().filter_map(landmark).collect(),
            lanes: Vec::new(),
            places: self.footings.iter().zip(self.outcomes()?).map(stand).collect(),
            closings: pinches.map(|pinch| self.closing(pinch, true)).collect(),
            credits: &scenario.credits,
            files: &scenario.files,
            arrival,
        })
    }

    fn as_terrain(&self) -> Option<&TerrainSite> {
        Some(self)
    }

    fn grid(&self) -> Option<&Grid> {
        Some(&self.scenario.grid)
    }

    fn monitor(&self) -> &Monitor {
        &self.scenario.monitor
    }
}

fn centre(cell: Cell) -> Point {
    cell.map(|part| part as f64 + 0.5)
}

fn landmark(exit: &Exit) -> Option<Landmark<'_>> {
    let position = centre(exit.cells().nth(exit.cell_count() / 2)?);
    // Within the box around it, with a cell to spare on each side.
    let [least, most] = box_around(exit.cells().map(|cell| cell.map(|part| part as f64)));
    let size = [0, 1].map(|axis| (most[axis] - least[axis]) as usize + 3);
    let is_inside = |own: Cell| {
        let [row, col] = [0, 1].map(|axis| (own[axis] + least[axis] as usize).checked_sub(1));
        Some(row.zip(col).is_some_and(|cell| exit.contains(cell.into())))
    };
    let mut lines = if exit.cell_count() > 1 { outline(size, is_inside) } else { Vec::new() };
    lines
        .iter_mut()
        .flatten()
        .for_each(|own| *own = [0, 1].map(|axis| own[axis] + least[axis] - 1.0));
    Some(Landmark { name: exit.name(), is_shelter: exit.is_shelter(), position, outline: lines })
}
