use outpace::{Cell, Route};
use outpace_base::Phrase;

use outpace_model::Trip;

/// The runner of a race, and what becomes of them.
#[derive(Clone, Debug)]
pub struct Runner {
    pub(crate) start: Cell,
    pub(crate) depart: f64,
    pub(crate) escape: Option<Path>,
    /// In a scenario, that escape on the map itself.
    pub(crate) trip: Option<Trip>,
    /// Only if it is safe at some time.
    pub(crate) last_route: Option<Path>,
    pub(crate) pinch: Option<Cell>,
    pub(crate) advice: Phrase,
    pub(crate) reason: Phrase,
}

/// Neighbouring cells, each with the time from the start.
#[derive(Clone, Debug)]
pub(crate) enum Path {
    Moves(Route),
    Cells(Vec<(Cell, f64)>),
}

impl Path {
    fn steps(&self) -> Box<dyn Iterator<Item = (Cell, f64)> + '_> {
        match self {
            Self::Moves(route) => Box::new(route.cells().zip(route.elapsed())),
            Self::Cells(cells) => Box::new(cells.iter().copied()),
        }
    }
}

impl Runner {
    /// Where they start.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The cells of their escape, each with the time at which they are on it. It is empty with no escape.
    pub fn escape(&self) -> impl Iterator<Item = (Cell, f64)> {
        self.escape.iter().flat_map(Path::steps).map(|(cell, time)| (cell, self.depart + time))
    }

    /// The cells of their last safe route. It is empty if no route is safe.
    pub fn last_route(&self) -> impl Iterator<Item = Cell> {
        self.last_route.iter().flat_map(Path::steps).map(|(cell, _)| cell)
    }

    /// The pinch point that sets their deadline.
    pub fn pinch(&self) -> Option<Cell> {
        self.pinch
    }

    /// What the race's outcome leaves unsaid: their wait, and why they lost. It may be empty.
    pub fn reason(&self) -> &Phrase {
        &self.reason
    }

    /// How long they can wait, and why, in a sentence.
    pub fn advice(&self) -> &Phrase {
        &self.advice
    }
}
