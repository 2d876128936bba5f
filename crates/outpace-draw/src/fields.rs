//! What an engine found for each cell, in the same terms for every engine.

use outpace::{Cell, Deadline, Edge, Error, Kind, Reach, Route, Status, terrain};

use crate::words::Unit;

/// Times that never come are infinity.
#[derive(Clone, Copy)]
pub(crate) struct Facts {
    pub status: Status,
    pub arrival: f64,
    pub deadline: f64,
    /// When the runner can first be there. It is known only for a race that is lost.
    pub reached: f64,
    pub is_exit: bool,
}

/// The next cell of a cell's last safe route, and its pinch point unless that is inherited.
pub(crate) type Step = [Option<Cell>; 2];

pub(crate) trait Fields: Send + Sync {
    fn size(&self) -> [usize; 2];
    fn unit(&self) -> Unit;
    /// How many of the smallest steps of time that are worth showing make one unit.
    fn resolution(&self) -> f64;
    /// `cell` must be on the grid.
    fn facts(&self, cell: Cell) -> Facts;
    fn last_route(&self, cell: Cell) -> Option<Route>;
    fn steps(&self) -> Result<Box<dyn Fn(Cell) -> Step + '_>, Error>;

    fn cells(&self) -> Box<dyn Iterator<Item = Cell>> {
        let [rows, cols] = self.size();
        Box::new((0..rows).flat_map(move |row| (0..cols).map(move |col| [row, col])))
    }
}

pub(crate) struct GridFields {
    pub deadline: Deadline,
    pub reach: Option<Reach>,
}

impl Fields for GridFields {
    fn size(&self) -> [usize; 2] {
        [self.deadline.grid().rows(), self.deadline.grid().cols()]
    }

    fn unit(&self) -> Unit {
        Unit::Ticks
    }

    fn resolution(&self) -> f64 {
        self.deadline.grid().pace().get().into()
    }

    fn facts(&self, cell @ [row, col]: Cell) -> Facts {
        let (grid, [rows, cols]) = (self.deadline.grid(), self.size());
        let on_edge = row == 0 || col == 0 || row == rows - 1 || col == cols - 1;
        Facts {
            status: self.deadline.status(cell).unwrap_or(Status::Blocked),
            arrival: self.deadline.arrival().at(cell).unwrap_or(f64::INFINITY),
            deadline: self.deadline.at(cell).unwrap_or(f64::NEG_INFINITY),
            reached: self.reach.as_ref().and_then(|reach| reach.at(cell)).unwrap_or(f64::INFINITY),
            is_exit: match grid.get(cell) {
                Some(Kind::Exit | Kind::Shelter) => true,
                Some(Kind::Wall) => false,
                _ => on_edge && grid.edge() != Edge::Closed,
            },
        }
    }

    fn last_route(&self, cell: Cell) -> Option<Route> {
        self.deadline.route(cell)
    }

    fn steps(&self) -> Result<Box<dyn Fn(Cell) -> Step + '_>, Error> {
        let routes = self.deadline.routes()?;
        Ok(Box::new(move |cell| [routes.next(cell), routes.own_pinch(cell)]))
    }
}

pub(crate) struct CourseFields {
    pub deadline: terrain::Deadline,
    pub reach: Option<terrain::Reach>,
}

impl Fields for CourseFields {
    fn size(&self) -> [usize; 2] {
        let terrain = self.deadline.course().terrain();
        [terrain.rows(), terrain.cols()]
    }

    fn unit(&self) -> Unit {
        Unit::Seconds
    }

    fn resolution(&self) -> f64 {
        10.0
    }

    fn facts(&self, cell: Cell) -> Facts {
        Facts {
            status: self.deadline.status(cell).unwrap_or(Status::Blocked),
            arrival: self.deadline.course().arrival().at(cell).unwrap_or(f64::INFINITY),
            deadline: self.deadline.at(cell).unwrap_or(f64::NEG_INFINITY),
            reached: self.reach.as_ref().and_then(|reach| reach.at(cell)).unwrap_or(f64::INFINITY),
            is_exit: self.deadline.course().is_exit(cell),
        }
    }

    fn last_route(&self, cell: Cell) -> Option<Route> {
        self.deadline.route(cell)
    }

    fn steps(&self) -> Result<Box<dyn Fn(Cell) -> Step + '_>, Error> {
        Ok(Box::new(|cell| [self.deadline.next(cell), self.deadline.own_pinch(cell)]))
    }
}
