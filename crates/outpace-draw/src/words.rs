//! Times and verdicts as people read them.

use std::fmt;

use outpace::{Cell, Deadline, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Ticks,
}

impl Unit {
    /// A time on a scale whose unit is given elsewhere.
    pub fn number(self, time: f64) -> String {
        // Five places tell apart the moves of the fastest runner.
        let places = format!("{time:.5}");
        places.trim_end_matches('0').trim_end_matches('.').to_owned()
    }

    /// A point in time: "tick 3".
    pub fn moment(self, time: f64) -> String {
        format!("tick {}", self.number(time))
    }

    pub fn name(self) -> &'static str {
        "ticks"
    }

    /// The least round step of time that is `least` or more.
    pub fn round_step(self, least: f64) -> f64 {
        round_up(least)
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that is `least` or more.
pub(crate) fn round_up(least: f64) -> f64 {
    let tens = std::iter::successors(Some(1.0), |ten| Some(ten * 10.0));
    tens.flat_map(|ten| [ten, 2.0 * ten, 5.0 * ten]).find(|&step| step >= least).unwrap_or(least)
}

pub(crate) fn plural(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// How long a runner can wait on one cell, and why. It prints as a sentence.
#[derive(Clone, Debug)]
pub struct Advice {
    unit: Unit,
    status: Status,
    deadline: f64,
    /// The pinch point, and the hazard's arrival there.
    pub(crate) pinch: Option<(Cell, f64)>,
}

impl Advice {
    /// The advice for `cell`. One that is off the grid counts as blocked.
    pub fn on_grid(deadline: &Deadline, cell: Cell) -> Self {
        Self {
            unit: Unit::Ticks,
            status: deadline.status(cell).unwrap_or(Status::Blocked),
            deadline: deadline.at(cell).unwrap_or(f64::NEG_INFINITY),
            pinch: deadline
                .pinch(cell)
                .and_then(|pinch| Some((pinch, deadline.arrival().at(pinch)?))),
        }
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wait = (self.deadline.ceil() - 1.0) as usize;
        match self.status {
            Status::NoDeadline => f.write_str("No deadline: a way out stays open for ever")?,
            Status::Deadline if wait == 0 => {
                f.write_str("The runner can wait 0 ticks, so must leave at once")?
            }
            Status::Deadline => write!(f, "The runner can wait {}", plural(wait, "tick"))?,
            Status::TooLate => f.write_str("Too late, even leaving at once")?,
            Status::NoWayOut => f.write_str("No way out, even without the hazard")?,
            _ => f.write_str("This cell is blocked")?,
        }
        if let Some((cell, arrival)) = self.pinch {
            write!(
                f,
                "; the way closes at {cell:?}, which the hazard reaches at {}",
                self.unit.moment(arrival)
            )?;
        }
        f.write_str(".")
    }
}
