use std::fmt;

use outpace::Cell;
use outpace_base::{Phrase, message};
use outpace_study::{RaceReport, Runner, Unit};

use crate::Layer;
use crate::scale::round_step;

/// One race, decided and ready to be shown.
pub struct Race {
    pub(crate) title: String,
    pub(crate) report: RaceReport,
    /// If the escape's last move leaves the grid, its rows down and columns right.
    pub(crate) step_off: Option<[i8; 2]>,
}

impl From<RaceReport> for Race {
    fn from(report: RaceReport) -> Self {
        Self { title: String::new(), step_off: step_off(&report), report }
    }
}

impl Race {
    /// Sets the heading of pictures and pages. It is always shown as plain text.
    #[must_use]
    pub fn with_title(self, title: &str) -> Self {
        Self { title: title.replace(char::is_control, " "), ..self }
    }

    /// How the race ends, in a sentence.
    pub fn outcome(&self) -> &Phrase {
        self.report.outcome()
    }

    /// How things stand at `time`.
    pub(crate) fn caption(&self, time: f64) -> Phrase {
        let moment = |time| self.report.unit().moment(time);
        if time < self.report.end() {
            message!(
                "race-under-way",
                "At {now}; the race ends at {end}.",
                now = moment(time),
                end = moment(self.report.end())
            )
        } else {
            self.finding(Layer::Race)
        }
    }

    /// What a layer comes to, in a sentence or two.
    pub(crate) fn finding(&self, layer: Layer) -> Phrase {
        match (layer, self.report.runner()) {
            (Layer::Race, runner) => {
                let reason = runner.map(Runner::reason);
                Phrase::join([self.outcome()].into_iter().chain(reason).cloned(), " ")
            }
            (Layer::Arrival, _) => message!("about-arrival", "When the hazard reaches each cell."),
            (Layer::Deadline, Some(runner)) => runner.advice().clone(),
            (Layer::Deadline, None) => {
                message!("about-deadlines", "The time before which each cell must be left.")
            }
        }
    }

    /// The cells of the escape, each with the time at which the runner is on it.
    pub(crate) fn route(&self) -> impl Iterator<Item = (Cell, f64)> {
        self.report.runner().into_iter().flat_map(Runner::escape)
    }

    /// The time that one step of a replay takes.
    pub(crate) fn step(&self) -> f64 {
        match self.report.unit() {
            Unit::Ticks => 1.0,
            unit => round_step(unit, self.report.end() / 300.0),
        }
    }

    /// At most `most` + 1 evenly spaced times from 0 to the end, as round as the unit allows.
    pub(crate) fn moments(&self, most: usize) -> Vec<f64> {
        let step = round_step(self.report.unit(), self.report.end() / most as f64);
        (0..(self.report.end() / step).ceil() as usize)
            .map(|number| number as f64 * step)
            .chain([self.report.end()])
            .collect()
    }
}

fn step_off(report: &RaceReport) -> Option<[i8; 2]> {
    let ([row, col], time) = report.runner()?.escape().last()?;
    let [rows, _] = report.size();
    // Half of the shortest move, which rounding cannot reach.
    let is_late = report.end() - time > 0.5 / report.resolution();
    is_late.then_some(match (row, col) {
        _ if row == rows - 1 => [1, 0],
        (0, _) => [-1, 0],
        (_, 0) => [0, -1],
        _ => [0, 1],
    })
}

impl fmt::Debug for Race {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Race")
            .field("title", &self.title)
            .field("outcome", &self.outcome().to_string())
            .finish_non_exhaustive()
    }
}
