//! Places among a terrain's cells, and what becomes of each.

use std::collections::HashMap;
use std::sync::Arc;

use outpace::terrain::Deadline;
use outpace::{Cell, Status};
use outpace_base::Error;
use outpace_geo::{Point, Zone, cross_cells};

use super::locate::position;
use super::nearest::Nearest;
use super::scenario::{TerrainScenario, centre, deadline_at};
use super::trace::Tracer;
use crate::passage::Passage;
use crate::place::{Given, Parted};
use crate::{KnownDeadline, Pinch, Place, PlaceStatus, Places, Verdict};

/// In m/s. Nobody gets to passable ground faster than this, or than they go on it.
const WALKING_SPEED: f64 = 1.2;

/// A place that is on the map.
#[derive(Clone)]
pub(super) struct Spot {
    /// The cell that its route starts from, and the metres that it was moved to get there.
    pub cell: Cell,
    pub moved: f64,
    /// The cell that it lies in, unless that is off the map.
    pub home: Option<Cell>,
    /// The cells under it, which take no time, and then those of its walk, each with its seconds.
    approach: Vec<(Cell, f64)>,
}

impl Spot {
    pub fn on(cell: Cell) -> Self {
        Self { cell, moved: 0.0, home: Some(cell), approach: Vec::new() }
    }

    /// The cell in which a map shows it.
    pub fn shown_cell(&self) -> Cell {
        self.home.unwrap_or(self.cell)
    }

    /// From the place to its cell, with every time multiplied by `pace`.
    pub fn approach(&self, pace: f64, arrival: impl Fn(Cell) -> f64) -> Passage<Cell> {
        self.approach
            .iter()
            .map(|&(cell, time)| Passage::past(cell, pace * time, arrival(cell)))
            .collect()
    }

    /// As the scenario stands.
    pub fn usual_approach(&self, scenario: &TerrainScenario) -> Passage<Cell> {
        self.approach(1.0, |cell| scenario.course.arrival().at(cell).unwrap_or(f64::INFINITY))
    }

    /// Its deadline, given its approach, and its cell's deadline and time on foot.
    pub fn known(
        &self,
        scenario: &TerrainScenario,
        approach: Passage<Cell>,
        [onward, walk]: [f64; 2],
        horizon: f64,
    ) -> KnownDeadline {
        let found = if onward.is_nan() { onward } else { approach.allows(onward) };
        scenario.known(self.cell, found, approach.time + walk, horizon)
    }

    /// In a search of the scenario as it stands.
    pub fn deadline(&self, scenario: &TerrainScenario, deadline: &Deadline) -> KnownDeadline {
        let onward =
            [deadline_at(deadline, self.cell), deadline.walk(self.cell).unwrap_or(f64::NAN)];
        self.known(scenario, self.usual_approach(scenario), onward, scenario.overview.horizon)
    }
}

/// The straight walk of so many metres from a position to a cell's centre. Off the map, the nearest cell counts.
fn walk(scenario: &TerrainScenario, from: Point, (to, metres): (Cell, f64)) -> Vec<(Cell, f64)> {
    let (size, mut pieces) = (scenario.grid().size, Vec::new());
    let speed = scenario
        .course
        .terrain()
        .speed(to)
        .min(WALKING_SPEED * scenario.overview.sources.speed_factor);
    let mut done = 0.0;
    cross_cells([from, centre(to)], size, |shares, cell| {
        let cell = [0, 1].map(|axis| cell[axis].clamp(0, size[axis] as isize - 1) as usize);
        // A piece along a border comes once for each side, and takes its time only once.
        pieces
            .push((cell, (shares.end - std::mem::replace(&mut done, shares.end)) * metres / speed));
    });
    pieces
}

pub(super) fn find(
    scenario: &TerrainScenario,
    places: &Places,
) -> Result<Parted<Spot, PlaceStatus>, Error> {
    let (grid, terrain) = (scenario.grid(), scenario.course().terrain());
    let (nearest, snap) = (Nearest::new(terrain), places.snap.unwrap_or(0.0));
    let find = |place: Option<Place>, given: Given<'_>| {
        let Some(place) = place else { return Ok(Err(PlaceStatus::NoCoordinates)) };
        let outlines = given
            .outlines(|place| Ok(Some(position(grid, place)?).filter(|at| !at[0].is_nan())))?;
        let position = position(grid, place)?;
        let home = grid.cell_at(position);
        let must_move = snap > 0.0 && !home.is_some_and(|cell| terrain.is_passable(cell));
        let moved = must_move.then(|| nearest.find(position, snap)).flatten();
        let Some((cell, metres)) = moved.or(home.map(|cell| (cell, 0.0))) else {
            return Ok(Err(PlaceStatus::OffMap));
        };
        let mut approach = Vec::new();
        for rings in outlines {
            Zone::new(&rings).cells_touched(grid.size, |cell| approach.push((cell, 0.0)));
        }
        approach.dedup();
        approach.extend(moved.into_iter().flat_map(|moved| walk(scenario, position, moved)));
        Ok(Ok(Spot { cell, moved: metres, home, approach }))
    };
    places.find_each(&|place| Ok(grid.cell_at(position(grid, place)?).is_some()), find)
}

/// Gives verdicts, and does the work that they share once.
pub(super) struct Judge<'a> {
    scenario: &'a TerrainScenario,
    deadline: &'a Deadline,
    tracer: Tracer<'a>,
    pinches: HashMap<Cell, Arc<Pinch>>,
}

impl<'a> Judge<'a> {
    pub fn new(scenario: &'a TerrainScenario, deadline: &'a Deadline) -> Self {
        Self { scenario, deadline, tracer: Tracer::new(deadline), pinches: HashMap::new() }
    }

    pub fn verdict(&mut self, spot: &Spot) -> Verdict {
        let Self { scenario, deadline, .. } = *self;
        let under =
            spot.approach.iter().take_while(|(_, time)| *time == 0.0).map(|&(cell, _)| cell);
        let arrivals =
            under.chain(spot.home).filter_map(|cell| scenario.course().arrival().at(cell));
        let arrival = arrivals.fold(f64::INFINITY, f64::min);
        let on_map = Verdict {
            point: Some(scenario.point(spot.shown_cell())),
            moved: spot.moved,
            arrival,
            ..Verdict::bare(PlaceStatus::On(Status::Blocked))
        };
        let Some(of_cell) = Some(deadline_at(deadline, spot.cell)).filter(|time| !time.is_nan())
        else {
            return on_map;
        };
        let (approach, known) = (spot.usual_approach(scenario), spot.deadline(scenario, deadline));
        let pinch = match approach.pinch(of_cell) {
            Some(cell) => Some(Arc::new(Pinch { part: None, ..scenario.pinch_at(cell) })),
            None => self.pinch_of(spot.cell),
        };
        let exit = self.tracer.trace(spot.cell).and_then(|ends| scenario.exit_name(ends.exit));
        Verdict {
            status: PlaceStatus::On(known.status()),
            deadline: known.seconds,
            travel: deadline.walk(spot.cell).map(|walk| approach.time + walk),
            exit: exit.cloned(),
            pinch,
            ..on_map
        }
    }

    pub fn pinch_of(&mut self, cell: Cell) -> Option<Arc<Pinch>> {
        let pinch = self.tracer.trace(cell)?.pinch?;
        Some(
            self.pinches
                .entry(pinch)
                .or_insert_with(|| self.scenario.pinch_at(pinch).into())
                .clone(),
        )
    }
}
