//! The questions, on a contest map.

use outpace::{Cell, Deadline, Edge, Escape, Grid, Kind, Reach, Route, Search, Status};
use outpace_base::{Caution, Error, Fault, Setting, message};
use outpace_io::contest::{Case, Rules};
use outpace_model::{CellFacts, Cells, Step};

use crate::map::Contest;
use crate::question::{Detail, Question};

/// What one question found on a contest map.
pub(crate) struct ContestFindings {
    pub rules: Rules,
    pub answer: Answer,
    pub race: Option<GridRace>,
    pub cautions: Vec<Caution>,
}

pub(crate) enum Answer {
    /// What the judge expects, and whether a time to depart was given that cannot change that.
    Judged {
        output: String,
        ignores_depart: bool,
    },
    Escape(Option<Escape>),
    Wait(Wait),
    /// The race alone.
    Race,
}

/// How long a runner can wait on one cell, and why.
#[derive(Clone, Debug)]
pub(crate) struct Wait {
    pub status: Status,
    pub deadline: f64,
    /// In whole ticks.
    pub longest: Option<f64>,
    /// The pinch point, and the hazard's arrival there.
    pub pinch: Option<(Cell, f64)>,
}

impl Wait {
    /// A cell that is off the grid counts as blocked.
    fn at(deadline: &Deadline, cell: Cell) -> Result<Self, outpace::Error> {
        Ok(Self {
            status: deadline.status(cell).unwrap_or(Status::Blocked),
            deadline: deadline.at(cell).unwrap_or(f64::NEG_INFINITY),
            longest: deadline.longest_wait(cell),
            pinch: deadline
                .pinch(cell)?
                .and_then(|pinch| Some((pinch, deadline.arrival().at(pinch)?))),
        })
    }
}

/// Returns the tick at which the runner leaves.
fn check(question: &Question<'_>) -> Result<u32, Error> {
    let only_for_scenarios =
        |setting: Setting| message!("only-for-scenarios", "{setting} is for scenarios", setting);
    let (message, cure) = match question {
        Question { start: Some(_), .. } => (
            only_for_scenarios(Setting::Start),
            message!("move-the-symbol", "in a contest map, move the runner's symbol"),
        ),
        Question { places: Some(_), .. } => (
            only_for_scenarios(Setting::Places),
            message!("one-runner", "a contest map has one runner"),
        ),
        Question { has_chart: true, .. } => (
            "a map is for a scenario".into(),
            "draw a contest map's race instead: `outpace draw` does".into(),
        ),
        _ => match question.formats.first() {
            Some(format) => (
                format!("{format} cannot be written for a contest map").into(),
                "that is for scenarios: ask for JSON, or for a picture".into(),
            ),
            None => return question.depart_ticks(),
        },
    };
    Err(Error::new(Fault::BadSetting, message, cure))
}

impl Contest {
    fn findings(&self, answer: Answer, race: Option<GridRace>) -> ContestFindings {
        ContestFindings { rules: self.case.rules(), answer, race, cautions: self.cautions.clone() }
    }
}

pub(crate) fn escape(
    map: &Contest,
    question: &Question<'_>,
    search: &mut Search,
) -> Result<ContestFindings, Error> {
    let (depart, case) = (check(question)?, &map.case);
    if question.detail == Detail::Json {
        return Ok(
            map.findings(Answer::Escape(search.escape(case.grid(), case.start(), depart)?), None)
        );
    }
    let answer = Answer::Judged {
        output: case.answer(search, depart)?.to_string(),
        ignores_depart: depart > 0 && case.rules().asks_longest_wait(),
    };
    let race = (question.detail == Detail::Race).then(|| GridRace::of_case(case, depart));
    Ok(map.findings(answer, race.transpose()?))
}

pub(crate) fn deadline(
    map: &Contest,
    question: &Question<'_>,
    search: &mut Search,
) -> Result<ContestFindings, Error> {
    let (depart, case) = (check(question)?, &map.case);
    if question.detail == Detail::Race {
        let race = GridRace::of_case(case, depart)?;
        return Ok(map.findings(Answer::Wait(race.wait.clone()), Some(race)));
    }
    Ok(map.findings(Answer::Wait(Wait::at(search.deadline(case.grid())?, case.start())?), None))
}

pub(crate) fn race(map: &Contest, question: &Question<'_>) -> Result<ContestFindings, Error> {
    Ok(map.findings(Answer::Race, Some(GridRace::of_case(&map.case, check(question)?)?)))
}

/// One race in whole ticks, decided.
pub(crate) struct GridRace {
    pub cells: GridCells,
    pub start: Cell,
    pub depart: u32,
    pub escape: Option<Escape>,
    /// Only if it is safe at some time.
    pub last_route: Option<Route>,
    pub wait: Wait,
    pub rules: Option<Rules>,
}

impl GridRace {
    pub fn run(grid: &Grid, start: Cell, depart: u32) -> Result<Self, outpace::Error> {
        let escape = grid.escape(start, depart)?;
        let reach = escape.is_none().then(|| grid.reach(start, depart)).transpose()?;
        let deadline = grid.deadline()?;
        let wait = Wait::at(&deadline, start)?;
        let last_route = deadline.route(start)?.filter(|_| wait.deadline > 0.0);
        Ok(Self {
            cells: GridCells { deadline, reach },
            start,
            depart,
            escape,
            last_route,
            wait,
            rules: None,
        })
    }

    pub fn of_case(case: &Case, depart: u32) -> Result<Self, outpace::Error> {
        Ok(Self { rules: Some(case.rules()), ..Self::run(case.grid(), case.start(), depart)? })
    }
}

pub(crate) struct GridCells {
    pub deadline: Deadline,
    /// All that a runner who finds no way out can reach.
    reach: Option<Reach>,
}

impl Cells for GridCells {
    fn size(&self) -> [usize; 2] {
        [self.deadline.grid().rows(), self.deadline.grid().cols()]
    }

    fn facts(&self, cell @ [row, col]: Cell) -> CellFacts {
        let (grid, [rows, cols]) = (self.deadline.grid(), self.size());
        let on_edge = row == 0 || col == 0 || row == rows - 1 || col == cols - 1;
        CellFacts {
            status: self.deadline.status(cell).unwrap_or(Status::Blocked),
            arrival: self.deadline.arrival().at(cell).unwrap_or(f64::INFINITY),
            deadline: self.deadline.at(cell).unwrap_or(f64::NEG_INFINITY),
            reached: self.reach.as_ref().and_then(|reach| reach.at(cell)).unwrap_or(f64::INFINITY),
            is_exit: match grid.get(cell) {
                Some(Kind::Exit | Kind::Shelter) => true,
                Some(Kind::Wall) | None => false,
                _ => on_edge && grid.edge() != Edge::Closed,
            },
        }
    }

    fn steps(&self) -> Result<Box<dyn Fn(Cell) -> Step + '_>, outpace::Error> {
        let routes = self.deadline.routes()?;
        Ok(Box::new(move |cell| Step {
            next: routes.next(cell),
            own_pinch: routes.own_pinch(cell),
        }))
    }
}
