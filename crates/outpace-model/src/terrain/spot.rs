//! Places among a terrain's cells, and what becomes of each.

use std::collections::HashMap;
use std::sync::Arc;

use outpace::terrain::Deadline;
use outpace::{Cell, Status};
use outpace_base::{Caution, Doubt, Error};

use super::locate::position;
use super::nearest::Nearest;
use super::scenario::TerrainScenario;
use super::trace::Tracer;
use crate::{Pinch, Place, PlaceStatus, Places, Verdict};

/// A place that is on the map.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    /// The cell that its route starts from, and the metres that it was moved to get there.
    pub cell: Cell,
    moved: f64,
    /// The cell that it lies in, unless that is off the map.
    pub home: Option<Cell>,
}

impl Spot {
    pub fn on(cell: Cell) -> Self {
        Self { cell, moved: 0.0, home: Some(cell) }
    }

    /// The cell in which a map shows it.
    pub fn shown_cell(self) -> Cell {
        self.home.unwrap_or(self.cell)
    }
}

pub(super) fn find(
    scenario: &TerrainScenario,
    places: &Places,
) -> Result<Vec<Result<Spot, PlaceStatus>>, Error> {
    let (grid, terrain) = (scenario.grid(), scenario.course().terrain());
    let (nearest, snap) = (Nearest::new(terrain), places.snap.unwrap_or(0.0));
    let find = |place: Option<Place>| {
        let Some(place) = place else { return Ok(Err(PlaceStatus::NoCoordinates)) };
        let position = position(grid, place)?;
        let home = grid.cell_at(position);
        let must_move = snap > 0.0 && !home.is_some_and(|cell| terrain.is_passable(cell));
        let moved = must_move.then(|| nearest.find(position, snap)).flatten();
        let moved = moved.map(|(cell, moved)| Spot { cell, moved, home });
        Ok(moved.or(home.map(Spot::on)).ok_or(PlaceStatus::OffMap))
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

    /// A place has its cell's deadline, but never one after the hazard reaches the place itself.
    pub fn verdict(&mut self, spot: Spot) -> Verdict {
        let Self { scenario, deadline, .. } = *self;
        let arrival = spot.home.and_then(|home| scenario.course().arrival().at(home));
        let arrival = arrival.unwrap_or(f64::INFINITY);
        let on_map = Verdict {
            point: Some(scenario.point(spot.shown_cell())),
            moved: spot.moved,
            arrival,
            ..Verdict::bare(PlaceStatus::On(Status::Blocked))
        };
        let is_passable = scenario.course().terrain().is_passable(spot.cell);
        let Some(of_cell) = deadline.at(spot.cell).filter(|_| is_passable) else { return on_map };
        let pinch = match spot.home.filter(|_| arrival < of_cell) {
            Some(home) => Some(Arc::new(Pinch { part: None, ..scenario.pinch_at(home) })),
            None => self.pinch_of(spot.cell),
        };
        let exit = self.tracer.trace(spot.cell).and_then(|ends| scenario.exit_name(ends.exit));
        Verdict {
            status: PlaceStatus::On(Status::of(of_cell.min(arrival))),
            deadline: of_cell.min(arrival),
            travel: deadline.walk(spot.cell),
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

/// If the hazard reaches any of the places that were moved before their cell's deadline.
pub(super) fn moved_places_reached(places: usize) -> Option<Caution> {
    let message = format!(
        "the hazard reaches {places} of the moved places themselves before their way out closes, \
         and that is their deadline. The time to get to passable ground is not counted"
    );
    (places > 0).then(|| Caution::new(Doubt::MovedPlaceReached, message, ""))
}
