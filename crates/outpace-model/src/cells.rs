//! A race on square cells, as text, a replay or an animation shows it.

use std::sync::Arc;

use outpace::{Cell, Error, Status};

use crate::Trip;

/// What is known of one cell of a race. Times that never come are infinity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellFacts {
    /// What its deadline comes to.
    pub status: Status,
    /// When the hazard reaches it.
    pub arrival: f64,
    /// Its deadline: minus infinity if blocked or with no way out.
    pub deadline: f64,
    /// When the runner can first be there. It is known only for a race that is lost.
    pub reached: f64,
    /// Whether it is a way out.
    pub is_exit: bool,
}

impl CellFacts {
    /// Those of a blocked cell that the hazard never reaches.
    pub const BLOCKED: Self = Self {
        status: Status::Blocked,
        arrival: f64::INFINITY,
        deadline: f64::NEG_INFINITY,
        reached: f64::INFINITY,
        is_exit: false,
    };

    /// The worst of two cells, so that showing them as one hides no danger.
    #[must_use]
    pub fn worst(self, other: Self) -> Self {
        // A sealed pocket is not worth hiding a deadline for.
        let urgency = |facts: &Self| match facts.status {
            Status::Blocked => (3, 0.0),
            Status::NoWayOut => (2, 0.0),
            Status::OpenAtEnd | Status::NoDeadline => (1, facts.deadline),
            _ => (0, facts.deadline),
        };
        let Self { status, deadline, .. } =
            if urgency(&other) < urgency(&self) { other } else { self };
        Self {
            status,
            deadline,
            arrival: self.arrival.min(other.arrival),
            reached: self.reached.min(other.reached),
            is_exit: self.is_exit | other.is_exit,
        }
    }
}

/// The first step of a cell's last safe route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The next cell. `None` at an exit, or with no route.
    pub next: Option<Cell>,
    /// The cell's pinch point, unless it only inherits that from the next.
    pub own_pinch: Option<Cell>,
}

/// What a search found for each cell, in the same terms for every engine.
pub trait Cells: Send + Sync {
    /// The rows and columns.
    fn size(&self) -> [usize; 2];

    /// A cell that is off the grid counts as blocked.
    fn facts(&self, cell: Cell) -> CellFacts;

    /// Every cell's last safe route, as a step from each. Fails only for lack of memory.
    fn steps(&self) -> Result<Box<dyn Fn(Cell) -> Step + '_>, Error>;
}

/// A town's race.
pub struct Race {
    /// A terrain's cells, or cells that are laid over the roads.
    pub cells: Arc<dyn Cells>,
    /// The runner, if there is a start.
    pub runner: Option<Runner>,
}

/// One who leaves the start at some time. Each path has neighbouring cells, with the seconds to each.
#[derive(Clone, Debug)]
pub struct Runner {
    /// Where they start.
    pub start: Cell,
    /// Their earliest escape, and its path.
    pub escape: Option<(Trip, Vec<(Cell, f64)>)>,
    /// The path of their last safe route, if that is safe at some time.
    pub last_route: Option<Vec<(Cell, f64)>>,
    /// The pinch point that sets their deadline.
    pub pinch: Option<Cell>,
}
