//! A race as a picture needs it: the same facts for each cell, whatever the engine.

mod fields;
mod outcome;
mod runner;

use std::fmt;
use std::sync::Arc;

use outpace::{Cell, Error, Grid, terrain};
use outpace_io::contest::{Case, Rules};

pub(crate) use fields::Fields;
pub use fields::{CellFacts, Step};
use fields::{CourseFields, GridFields};
pub(crate) use runner::Path;
pub use runner::Runner;

use crate::Unit;
use crate::advice::Advice;

/// One race, decided.
#[derive(Clone)]
pub struct RaceReport {
    fields: Arc<dyn Fields>,
    runner: Option<Runner>,
    end: f64,
    outcome: String,
    rules: Option<Rules>,
}

impl RaceReport {
    /// The race of a runner who leaves `start` at the tick `depart`. Fails as [`Grid::escape`] does.
    pub fn on_grid(grid: &Grid, start: Cell, depart: u32) -> Result<Self, Error> {
        let escape = grid.escape(start, depart)?;
        let reach = escape.is_none().then(|| grid.reach(start, depart)).transpose()?;
        let deadline = grid.deadline()?;
        let advice = Advice::on_grid(&deadline, start)?;
        let runner =
            Runner::over_cells(start, depart.into(), escape, deadline.route(start)?, &advice);
        Ok(Self::new(Box::new(GridFields { deadline, reach }), Some(runner)))
    }

    /// Likewise on a contest map, which keeps its rules.
    pub fn of_case(case: &Case, depart: u32) -> Result<Self, Error> {
        Ok(Self { rules: Some(case.rules()), ..Self::on_grid(case.grid(), case.start(), depart)? })
    }

    /// The race that a case's problem asks about. For a longest wait, the runner leaves at the last moment.
    #[doc(hidden)]
    pub fn as_asked(case: &Case) -> Result<Self, Error> {
        let mut wait = None;
        if case.rules().asks_longest_wait() {
            wait = case.grid().deadline()?.longest_wait(case.start());
        }
        Self::of_case(case, wait.filter(|wait| wait.is_finite()).unwrap_or(0.0) as u32)
    }

    /// Those of its contest map, if it is on one.
    pub fn rules(&self) -> Option<Rules> {
        self.rules
    }

    /// The race on a course whose deadlines are known. With a `start`, a runner leaves it at `depart`
    /// seconds. Fails as [`Course::escape`](terrain::Course::escape) does.
    pub fn on_course(
        deadline: terrain::Deadline,
        start: Option<Cell>,
        depart: f64,
    ) -> Result<Self, Error> {
        let Some(start) = start else {
            return Ok(Self::new(Box::new(CourseFields { deadline, reach: None }), None));
        };
        let reach = deadline.course().reach(start, depart)?;
        Ok(Self::after_search(deadline, start, depart, reach))
    }

    /// Likewise, where the runner's search has been made.
    pub(crate) fn after_search(
        deadline: terrain::Deadline,
        start: Cell,
        depart: f64,
        reach: terrain::Reach,
    ) -> Self {
        let escape = reach.escape();
        let reach = escape.is_none().then_some(reach);
        let advice = Advice::on_course(&deadline, start);
        let runner = Runner::over_cells(start, depart, escape, deadline.route(start), &advice);
        Self::new(Box::new(CourseFields { deadline, reach }), Some(runner))
    }

    fn new(fields: Box<dyn Fields>, runner: Option<Runner>) -> Self {
        let mut race = Self::told(fields, runner, 0.0, String::new());
        (race.end, race.outcome) = outcome::of(&race);
        race
    }

    /// One whose end is known, with the words for it.
    pub(crate) fn told(
        fields: Box<dyn Fields>,
        runner: Option<Runner>,
        end: f64,
        outcome: String,
    ) -> Self {
        Self { fields: fields.into(), runner, end, outcome, rules: None }
    }

    /// Its rows and columns.
    pub fn size(&self) -> [usize; 2] {
        self.fields.size()
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let [rows, cols] = self.size();
        (0..rows).flat_map(move |row| (0..cols).map(move |col| [row, col]))
    }

    /// What is known of a cell. One that is off the grid counts as blocked.
    pub fn facts(&self, cell: Cell) -> CellFacts {
        self.fields.facts(cell)
    }

    /// Every cell's last safe route, as a step from each. Fails only for lack of memory.
    pub fn steps(&self) -> Result<impl Fn(Cell) -> Step, Error> {
        self.fields.steps()
    }

    /// The unit of its times.
    pub fn unit(&self) -> Unit {
        self.fields.unit()
    }

    /// How many of the smallest steps of time that are worth showing make one unit.
    pub fn resolution(&self) -> f64 {
        self.fields.resolution()
    }

    /// The runner, if there is one.
    pub fn runner(&self) -> Option<&Runner> {
        self.runner.as_ref()
    }

    /// When the race is over: the runner is out, or all that they could reach is lost.
    pub fn end(&self) -> f64 {
        self.end
    }

    /// How it ends, in a sentence.
    pub fn outcome(&self) -> &str {
        &self.outcome
    }
}

impl fmt::Debug for RaceReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RaceReport").field("outcome", &self.outcome).finish_non_exhaustive()
    }
}
