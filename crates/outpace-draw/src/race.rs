use std::fmt;

use outpace::{Cell, Escape, Grid, Status, terrain};

use crate::fields::{CourseFields, Fields, GridFields};
use crate::words::{Advice, Unit, plural};

/// One race, decided and ready to be shown.
pub struct Race {
    pub(crate) title: String,
    pub(crate) fields: Box<dyn Fields>,
    pub(crate) runner: Option<Runner>,
    /// When the race is over: the runner is out, or all that it could reach is lost.
    pub(crate) end: f64,
    outcome: String,
}

pub(crate) struct Runner {
    pub start: Cell,
    pub depart: f64,
    pub escape: Option<Escape>,
    pub advice: Advice,
}

impl Race {
    /// The race of a runner who leaves `start` at the tick `depart`. Fails as [`Grid::escape`] does.
    pub fn on_grid(grid: &Grid, start: Cell, depart: u32) -> Result<Self, outpace::Error> {
        let escape = grid.escape(start, depart)?;
        let reach = escape.is_none().then(|| grid.reach(start, depart)).transpose()?;
        let deadline = grid.deadline()?;
        let advice = Advice::on_grid(&deadline, start);
        let runner = Runner { start, depart: depart.into(), escape, advice };
        Ok(Self::new(Box::new(GridFields { deadline, reach }), Some(runner)))
    }

    /// The race on a course whose deadlines are known. With a `start`, a runner leaves it at `depart`
    /// seconds. Fails as [`Course::escape`](terrain::Course::escape) does.
    pub fn on_course(
        deadline: terrain::Deadline,
        start: Option<Cell>,
        depart: f64,
    ) -> Result<Self, outpace::Error> {
        let (course, mut runner, mut reach) = (deadline.course(), None, None);
        if let Some(start) = start {
            let escape = course.escape(start, depart)?;
            reach = escape.is_none().then(|| course.reach(start, depart)).transpose()?;
            runner =
                Some(Runner { start, depart, escape, advice: Advice::on_course(&deadline, start) });
        }
        Ok(Self::new(Box::new(CourseFields { deadline, reach }), runner))
    }

    fn new(fields: Box<dyn Fields>, runner: Option<Runner>) -> Self {
        let (end, outcome) = match &runner {
            Some(Runner { escape: Some(escape), .. }) => {
                let when = fields.unit().moment(escape.time());
                (escape.time(), format!("Out at {when}, through {:?}.", escape.route().end()))
            }
            Some(runner) => explain_loss(&*fields, runner),
            None => {
                let arrivals = fields.cells().map(|cell| fields.facts(cell).arrival);
                match arrivals
                    .filter(|time| time.is_finite())
                    .reduce(f64::max)
                    .map(|end| end.max(0.0))
                {
                    Some(end) => (
                        end,
                        format!(
                            "The hazard reaches its last cell at {}.",
                            fields.unit().moment(end)
                        ),
                    ),
                    None => (0.0, "There is no hazard.".to_owned()),
                }
            }
        };
        Self { title: String::new(), fields, runner, end, outcome }
    }

    /// Sets the heading of pictures and pages. It is always shown as plain text.
    #[must_use]
    pub fn with_title(self, title: &str) -> Self {
        Self { title: title.replace(char::is_control, " "), ..self }
    }

    /// How the race ends, in a sentence.
    pub fn outcome(&self) -> &str {
        &self.outcome
    }

    /// How things stand at `time`.
    pub(crate) fn caption(&self, time: f64) -> String {
        let moment = |time| self.fields.unit().moment(time);
        if time < self.end {
            format!("At {}; the race ends at {}.", moment(time), moment(self.end))
        } else {
            self.outcome.clone()
        }
    }

    /// The cells of the escape, each with the time at which the runner is on it.
    pub(crate) fn route(&self) -> impl Iterator<Item = (Cell, f64)> {
        self.runner.iter().flat_map(|runner| {
            let routes = runner.escape.iter().map(Escape::route);
            routes.flat_map(|route| {
                route.cells().zip(route.elapsed().map(|time| runner.depart + time))
            })
        })
    }

    /// If the escape's last move leaves the grid, its rows down and columns right.
    pub(crate) fn step_off(&self) -> Option<[i8; 2]> {
        let runner = self.runner.as_ref()?;
        let route = runner.escape.as_ref()?.route();
        let ([row, col], [rows, _]) = (route.end(), self.fields.size());
        // Half of the shortest move, which rounding cannot reach.
        let is_late =
            self.end - (runner.depart + route.elapsed().last()?) > 0.5 / self.fields.resolution();
        is_late.then_some(match (row, col) {
            _ if row == rows - 1 => [1, 0],
            (0, _) => [-1, 0],
            (_, 0) => [0, -1],
            _ => [0, 1],
        })
    }

    /// The time that one step of a replay takes.
    pub(crate) fn step(&self) -> f64 {
        match self.fields.unit() {
            Unit::Ticks => 1.0,
            unit => unit.round_step(self.end / 300.0),
        }
    }

    /// At most `most` + 1 evenly spaced times from 0 to the end, as round as the unit allows.
    pub(crate) fn moments(&self, most: usize) -> Vec<f64> {
        let step = self.fields.unit().round_step(self.end / most as f64);
        (0..(self.end / step).ceil() as usize)
            .map(|number| number as f64 * step)
            .chain([self.end])
            .collect()
    }
}

/// When a lost race is over, and why it is lost.
fn explain_loss(fields: &dyn Fields, runner: &Runner) -> (f64, String) {
    let (unit, at_start) = (fields.unit(), fields.facts(runner.start));
    let (mut cells, mut spared, mut end) = (0, 0, 0.0_f64);
    for facts in
        fields.cells().map(|cell| fields.facts(cell)).filter(|facts| facts.reached.is_finite())
    {
        cells += 1;
        spared += usize::from(facts.arrival.is_infinite());
        end = end.max(if facts.arrival.is_finite() { facts.arrival } else { facts.reached });
    }
    if cells == 0 {
        let end = at_start.arrival.max(0.0);
        return (
            end,
            format!(
                "No escape: the hazard takes the start at {}, before the runner has left.",
                unit.moment(end)
            ),
        );
    }
    let reach = format!("the runner can reach {}", plural(cells, "cell"));
    let why = if at_start.status == Status::NoWayOut { "No way out" } else { "No escape" };
    let fate = match (spared, cells) {
        (0, 1) => format!("it is lost at {}", unit.moment(end)),
        (0, _) => format!("the last is lost at {}", unit.moment(end)),
        _ if spared == cells => "the hazard never comes there".to_owned(),
        _ => format!("the hazard never comes to {spared} of them"),
    };
    (end, format!("{why}: {reach}, and {fate}."))
}

impl fmt::Debug for Race {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Race")
            .field("title", &self.title)
            .field("outcome", &self.outcome)
            .finish_non_exhaustive()
    }
}
