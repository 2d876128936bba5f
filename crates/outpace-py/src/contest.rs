use outpace::{Cell, Search, Status};
use outpace_draw::Race;
use outpace_io::contest::{self, Cases, Rules};
use outpace_study::RaceReport;
use pyo3::prelude::*;

use crate::detached::{check_signals, detached};
use crate::export::{self, Grid, Tuple, Walk};
use crate::terms::{Said, blame, raise, say};

/// A map, and the judge's answer.
type Answered = (Case, String);

/// Each map of a contest's input, and cautions on how they were read.
#[pyfunction]
pub fn read_cases(
    py: Python<'_>,
    text: &[u8],
    rules: Option<&str>,
    depart: u32,
) -> PyResult<(Vec<Answered>, Vec<Said>)> {
    let rules = rules.map(str::parse::<Rules>).transpose();
    let rules = rules.map_err(blame("rules"))?;
    detached(py, || {
        let (mut cases, mut search) = (Cases::from_bytes(text, rules), Search::new());
        let answered = cases.by_ref().take_while(|_| check_signals().is_continue()).map(|case| {
            let case = case.map_err(blame("text"))?;
            let answer = case.answer(&mut search, depart).map_err(raise)?;
            Ok((Case(case), answer.to_string()))
        });
        Ok((answered.collect::<PyResult<_>>()?, say(cases.cautions())))
    })
}

/// One contest map.
#[pyclass(frozen, module = "outpace._engine")]
pub struct Case(contest::Case);

#[pymethods]
impl Case {
    fn rules(&self) -> &'static str {
        self.0.rules().name()
    }

    fn start(&self) -> Tuple {
        self.0.start().into()
    }

    fn text(&self) -> String {
        contest::to_text(std::slice::from_ref(&self.0))
    }

    /// The route, and when the runner is out.
    fn escape<'py>(&self, py: Python<'py>, depart: u32) -> PyResult<Option<(Walk<'py>, f64)>> {
        let escape = detached(py, || self.0.grid().escape(self.0.start(), depart).map_err(raise))?;
        escape.map(|escape| Ok((export::walk(py, escape.route())?, escape.time()))).transpose()
    }

    fn deadline(&self, py: Python<'_>) -> PyResult<TickDeadline> {
        detached(py, || self.0.grid().deadline().map(TickDeadline).map_err(raise))
    }

    fn png(&self, py: Python<'_>, layer: &str, depart: u32) -> PyResult<Vec<u8>> {
        detached(py, || {
            let race = Race::from(
                RaceReport::on_grid(self.0.grid(), self.0.start(), depart).map_err(raise)?,
            );
            export::png(&race.with_title(self.0.rules().title()), layer)
        })
    }
}

/// Every cell's deadline on a contest map.
#[pyclass(frozen, module = "outpace._engine")]
pub struct TickDeadline(outpace::Deadline);

impl TickDeadline {
    fn field<'py>(
        &self,
        py: Python<'py>,
        at: impl Fn(Cell) -> Option<f64> + Send,
    ) -> PyResult<Grid<'py, f64>> {
        let shape = [self.0.grid().rows(), self.0.grid().cols()];
        export::collect(py, shape, export::cells(shape).filter_map(at))
    }
}

#[pymethods]
impl TickDeadline {
    fn arrival<'py>(&self, py: Python<'py>) -> PyResult<Grid<'py, f64>> {
        self.field(py, |cell| self.0.arrival().at(cell))
    }

    fn deadlines<'py>(&self, py: Python<'py>) -> PyResult<Grid<'py, f64>> {
        self.field(py, |cell| self.0.at(cell))
    }

    fn status(&self, cell: Cell) -> u8 {
        self.0.status(cell).unwrap_or(Status::Blocked).code()
    }

    fn longest_wait(&self, cell: Cell) -> Option<f64> {
        self.0.longest_wait(cell)
    }
}
