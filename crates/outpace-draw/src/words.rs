//! Times and verdicts as people read them.

use std::fmt;

use outpace::{Cell, Deadline, Status, terrain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Ticks,
    Seconds,
}

impl Unit {
    /// A time in as few characters as will do.
    pub fn number(self, time: f64) -> String {
        if self == Self::Seconds {
            return readable(time).replace(" min", "m").replace(' ', "");
        }
        // Five places tell apart the moves of the fastest runner.
        let places = format!("{time:.5}");
        places.trim_end_matches('0').trim_end_matches('.').to_owned()
    }

    /// A point in time: "tick 3", or "5 min".
    pub fn moment(self, time: f64) -> String {
        match self {
            Self::Ticks => format!("tick {}", self.number(time)),
            Self::Seconds => readable(time),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ticks => "ticks",
            Self::Seconds => "h, min, s",
        }
    }

    /// The least round step of time that is `least` or more.
    pub fn round_step(self, least: f64) -> f64 {
        if self == Self::Ticks {
            return round_up(least);
        }
        let on_a_clock = [1.0, 60.0]
            .into_iter()
            .flat_map(|unit| [1.0, 2.0, 5.0, 10.0, 15.0, 30.0].map(|count| count * unit));
        [0.1, 0.2, 0.5]
            .into_iter()
            .chain(on_a_clock)
            .find(|&step| step >= least)
            .unwrap_or_else(|| 3600.0 * round_up(least / 3600.0))
    }
}

/// Seconds as people say them, in at most two units and rounded toward early: `1 h 23 min`.
pub fn readable(seconds: f64) -> String {
    if seconds < 0.0 {
        return format!("-{}", readable(-seconds));
    }
    // The slack keeps a round time round, though it has been through `f32`.
    let tenths = (seconds * 10.0 * (1.0 + 1e-7)).floor();
    let both = |whole: f64, large, small| match ((whole / 60.0).floor(), whole % 60.0) {
        (many, 0.0) => format!("{many} {large}"),
        (many, rest) => format!("{many} {large} {rest} {small}"),
    };
    match tenths {
        ..600.0 => format!("{} s", tenths / 10.0),
        ..36_000.0 => both((tenths / 10.0).floor(), "min", "s"),
        ..3.2e10 => both((tenths / 600.0).floor(), "h", "min"),
        _ => "over 100 years".to_owned(),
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
    /// As [`on_grid`](Self::on_grid), for a course.
    pub fn on_course(deadline: &terrain::Deadline, cell: Cell) -> Self {
        Self {
            unit: Unit::Seconds,
            status: deadline.status(cell).unwrap_or(Status::Blocked),
            deadline: deadline.at(cell).unwrap_or(f64::NEG_INFINITY),
            pinch: deadline
                .pinch(cell)
                .and_then(|pinch| Some((pinch, deadline.course().arrival().at(pinch)?))),
        }
    }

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
            Status::NoDeadline if self.unit == Unit::Seconds => {
                f.write_str("No deadline: a way out stays open as long as the hazard's data lasts")?
            }
            Status::Deadline if self.unit == Unit::Seconds => {
                write!(f, "The runner must leave before {}", readable(self.deadline))?
            }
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

#[cfg(test)]
mod tests {
    #[test]
    fn times_are_short_and_never_late() {
        let times = [0.0, 59.99, 60.0, 1083.196, 3599.9, 3600.0, 45_623.7, -90.0, f64::INFINITY]
            .map(super::readable);
        assert_eq!(
            times,
            [
                "0 s",
                "59.9 s",
                "1 min",
                "18 min 3 s",
                "59 min 59 s",
                "1 h",
                "12 h 40 min",
                "-1 min 30 s",
                "over 100 years"
            ]
        );
    }
}
