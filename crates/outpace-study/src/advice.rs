use std::fmt;

use outpace::{Cell, Deadline, Error, Status, terrain};
use outpace_base::{count, readable};

use crate::Unit;

/// How long a runner can wait on one cell, and why. It prints as a sentence.
#[derive(Clone, Debug)]
pub(crate) struct Advice {
    unit: Unit,
    pub status: Status,
    pub deadline: f64,
    /// The pinch point, and the hazard's arrival there.
    pub pinch: Option<(Cell, f64)>,
    names_cells: bool,
}

impl Advice {
    /// A cell that is off the grid counts as blocked.
    pub fn on_grid(deadline: &Deadline, cell: Cell) -> Result<Self, Error> {
        let pinch =
            deadline.pinch(cell)?.and_then(|pinch| Some((pinch, deadline.arrival().at(pinch)?)));
        Ok(Self::new(Unit::Ticks, deadline.status(cell).zip(deadline.at(cell)), pinch))
    }

    pub fn on_course(deadline: &terrain::Deadline, cell: Cell) -> Self {
        let pinch = deadline
            .pinch(cell)
            .and_then(|pinch| Some((pinch, deadline.course().arrival().at(pinch)?)));
        Self::new(Unit::Seconds, deadline.status(cell).zip(deadline.at(cell)), pinch)
    }

    fn new(unit: Unit, found: Option<(Status, f64)>, pinch: Option<(Cell, f64)>) -> Self {
        let (status, deadline) = found.unwrap_or((Status::Blocked, f64::NEG_INFINITY));
        Self { unit, status, deadline, pinch, names_cells: true }
    }

    /// For a map that shows no rows and columns.
    pub fn without_cells(self) -> Self {
        Self { names_cells: false, ..self }
    }

    fn closing(&self) -> Option<String> {
        let (cell, arrival) = self.pinch.map(|(cell, time)| (cell, self.unit.moment(time)))?;
        Some(match self.names_cells {
            true => format!("the way closes at {cell:?}, which the hazard reaches at {arrival}"),
            false => format!("the way closes at {arrival}"),
        })
    }

    /// Of a runner who leaves at `depart`: their wait, and if they lose, why.
    pub fn reason(&self, depart: f64, escapes: bool) -> String {
        let waits = format!("The runner waits until {}", self.unit.moment(depart));
        let Some(closing) = self.closing().filter(|_| !escapes) else {
            return if depart > 0.0 { waits + "." } else { String::new() };
        };
        let late = match self.status {
            Status::Deadline => {
                format!("{waits}, but had to leave before {}", self.unit.moment(self.deadline))
            }
            _ if depart > 0.0 => format!("{waits}, but is too late even at once"),
            _ => "The runner is too late even at once".to_owned(),
        };
        let tie = if (depart - self.deadline).abs() < 1e-3 {
            " A tie with the hazard loses."
        } else {
            ""
        };
        format!("{late}: {closing}.{tie}")
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wait = (self.deadline.ceil() - 1.0) as usize;
        match self.status {
            Status::NoDeadline if self.unit == Unit::Seconds => {
                f.write_str("No deadline: a way out stays open, as far as the hazard is known")?
            }
            Status::Deadline if self.unit == Unit::Seconds => {
                write!(f, "The runner must leave before {}", readable(self.deadline))?
            }
            Status::NoDeadline => f.write_str("No deadline: a way out stays open for ever")?,
            Status::Deadline if wait == 0 => {
                f.write_str("The runner can wait 0 ticks, so must leave at once")?
            }
            Status::Deadline => write!(f, "The runner can wait {}", count(wait, "tick"))?,
            Status::TooLate => f.write_str("Too late, even leaving at once")?,
            Status::NoWayOut => f.write_str("No way out, even without the hazard")?,
            _ => f.write_str("This cell is blocked")?,
        }
        if let Some(closing) = self.closing() {
            write!(f, "; {closing}")?;
        }
        f.write_str(".")
    }
}
