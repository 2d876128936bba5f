//! The textbook's two breadth-first searches, with a record of each step. The engine works otherwise.

use std::collections::{HashMap, VecDeque};

use outpace::{Cell, Edge, Kind};
use outpace_base::message;
use outpace_io::contest::Case;
use outpace_web::Problem;
use serde::Serialize;

use crate::edit::{cells, size};

/// On a larger map, the cells would be too small for their numbers.
const MOST_SIDE: usize = 30;

#[derive(Serialize)]
pub struct Lesson {
    /// Row by row: `open`, `wall`, `source`, `runner` or `goal`.
    kinds: Vec<Vec<&'static str>>,
    hazard: Search,
    runner: Search,
    /// When the runner is out. The last step of their search is then on the way out.
    escape: Option<u32>,
}

#[derive(Serialize)]
struct Search {
    first: Vec<Cell>,
    steps: Vec<Step>,
}

/// A cell is taken from the queue, and each of its neighbours is looked at.
#[derive(Serialize)]
struct Step {
    cell: Cell,
    time: u32,
    looks: Vec<(Cell, Look)>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Look {
    Added,
    Wall,
    Seen,
    Shelter,
    Tie,
    Late,
}

impl Lesson {
    pub fn of(case: &Case) -> Result<Self, Problem> {
        let (grid, [rows, cols]) = (case.grid(), size(case));
        if case.rules().asks_longest_wait() {
            let message = message!(
                "lesson-not-on-waits",
                "the lesson is about the earliest escape, and this problem asks for the longest wait"
            );
            return Err(Problem::refusal(
                message,
                message!("pick-a-lesson", "pick one of the lesson's maps"),
            ));
        }
        if rows.max(cols) > MOST_SIDE {
            let message = message!(
                "lesson-too-large",
                "the lesson takes at most {most} cells a side",
                most = MOST_SIDE
            );
            return Err(Problem::refusal(
                message,
                message!("pick-a-lesson", "pick one of the lesson's maps"),
            ));
        }
        let is_shelter = |cell| grid.get(cell) == Some(Kind::Shelter);
        let is_way_out = |cell @ [row, col]: Cell| match grid.edge() {
            Edge::Closed => is_shelter(cell),
            _ => row == 0 || col == 0 || row == rows - 1 || col == cols - 1,
        };

        let sources = cells([rows, cols]).filter(|&cell| grid.get(cell) == Some(Kind::Source));
        let spreads = |cell, _| if is_shelter(cell) { Look::Shelter } else { Look::Added };
        let hazard = search(case, sources.collect(), spreads, |_| false);
        let arrivals: HashMap<_, _> =
            hazard.steps.iter().map(|step| (step.cell, step.time)).collect();
        let enters = |cell, time| match arrivals.get(&cell) {
            Some(&arrival) if arrival == time => Look::Tie,
            Some(&arrival) if arrival < time => Look::Late,
            _ => Look::Added,
        };
        let runner = search(case, vec![case.start()], enters, is_way_out);
        let last = runner.steps.last().filter(|step| is_way_out(step.cell));
        let escape = last.map(|step| step.time + u32::from(grid.edge() == Edge::StepOff));

        let kind = |cell| match grid.get(cell) {
            _ if cell == case.start() => "runner",
            Some(Kind::Wall) => "wall",
            Some(Kind::Source) => "source",
            Some(Kind::Shelter) => "goal",
            _ => "open",
        };
        let kinds = (0..rows).map(|row| (0..cols).map(|col| kind([row, col])).collect()).collect();
        Ok(Self { kinds, hazard, runner, escape })
    }
}

/// `look` judges a cell that is neither a wall nor seen, for a time.
fn search(
    case: &Case,
    first: Vec<Cell>,
    look: impl Fn(Cell, u32) -> Look,
    is_last: impl Fn(Cell) -> bool,
) -> Search {
    let mut times: HashMap<_, _> = first.iter().map(|&cell| (cell, 0)).collect();
    let (mut queue, mut steps) = (VecDeque::from(first.clone()), Vec::new());
    while let Some(cell @ [row, col]) = queue.pop_front() {
        let mut step = Step { cell, time: times[&cell], looks: Vec::new() };
        if is_last(cell) {
            steps.push(step);
            break;
        }
        for next in
            [[row.wrapping_sub(1), col], [row + 1, col], [row, col.wrapping_sub(1)], [row, col + 1]]
        {
            let found = match case.grid().get(next) {
                None => continue,
                Some(Kind::Wall) => Look::Wall,
                Some(_) if times.contains_key(&next) => Look::Seen,
                Some(_) => look(next, step.time + 1),
            };
            if found == Look::Added {
                times.insert(next, step.time + 1);
                queue.push_back(next);
            }
            step.looks.push((next, found));
        }
        steps.push(step);
    }
    Search { first, steps }
}

#[cfg(test)]
mod tests {
    use outpace_check::Suite;
    use outpace_io::contest::{Cases, Rules};

    use super::*;

    #[test]
    fn it_finds_what_the_engine_finds() {
        for rules in [Rules::BOJ_4179, Rules::BOJ_3055, Rules::CSES_1194] {
            for input in Suite::new(rules, 1, 200).inputs().take(150) {
                let text = input.unwrap().text;
                let case = Cases::from_bytes(text.clone(), None).next().unwrap().unwrap();
                let (lesson, grid) = (Lesson::of(&case).unwrap(), case.grid());
                let escape = grid.escape(case.start(), 0).unwrap().map(|escape| escape.time());
                assert_eq!(lesson.escape.map(f64::from), escape, "{text}");
                let arrival = grid.arrival().unwrap();
                for cell in cells(size(&case)) {
                    let step = lesson.hazard.steps.iter().find(|step| step.cell == cell);
                    let reached = arrival.at(cell).filter(|time| time.is_finite());
                    assert_eq!(step.map(|step| step.time.into()), reached, "{text}");
                }
            }
        }
    }
}
