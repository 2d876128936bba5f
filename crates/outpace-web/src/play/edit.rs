//! Changes to a contest map. Each leaves a map that its rules can read: with a runner, and a goal if they have one.

use std::num::NonZeroU16;

use outpace::{Cell, Grid, Kind};
use outpace_base::message;
use outpace_io::contest::{Case, Rules, Style};
use outpace_web::Problem;
use serde::Deserialize;

const MOST_SIDE: usize = 2000;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    Open,
    Wall,
    Source,
    Runner,
    Goal,
}

pub fn size(case: &Case) -> [usize; 2] {
    [case.grid().rows(), case.grid().cols()]
}

pub fn cells([rows, cols]: [usize; 2]) -> impl DoubleEndedIterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| [row, col]))
}

fn is_goal(grid: &Grid, cell: Cell) -> bool {
    matches!(grid.get(cell), Some(Kind::Exit | Kind::Shelter))
}

/// Nothing is drawn over the runner or a goal. Those two are moved, to the stroke's last cell.
pub fn painted(case: &Case, tool: Tool, stroke: &[Cell]) -> Result<Case, Problem> {
    let (mut grid, mut start, style) = (case.grid().clone(), case.start(), case.rules().style());
    let is_free = |&cell: &Cell| {
        cell != case.start() && case.grid().get(cell).is_some() && !is_goal(case.grid(), cell)
    };
    let mut free = stroke.iter().copied().filter(is_free);
    match tool {
        Tool::Open => free.try_for_each(|cell| grid.set(cell, Kind::Open))?,
        Tool::Wall => free.try_for_each(|cell| grid.set(cell, Kind::Wall))?,
        Tool::Source => free.try_for_each(|cell| grid.set(cell, Kind::Source))?,
        Tool::Runner if style != Style::Corners => {
            start = free.next_back().unwrap_or(start);
            grid.set(start, Kind::Open)?;
        }
        Tool::Goal if matches!(style, Style::Shelter | Style::Paced) => {
            if let Some(goal) = free.next_back() {
                let mut old = cells(size(case)).filter(|&cell| is_goal(case.grid(), cell));
                old.try_for_each(|cell| grid.set(cell, Kind::Open))?;
                grid.set(goal, Kind::Shelter)?;
            }
        }
        Tool::Runner | Tool::Goal => {}
    }
    Ok(Case::new(case.rules(), grid, start))
}

/// As much of a map as fits these rules and this size. New cells are open.
pub fn rebuilt(case: &Case, rules: Rules, [rows, cols]: [usize; 2]) -> Result<Case, Problem> {
    if ![rows, cols].iter().all(|side| (1..=MOST_SIDE).contains(side)) {
        let message = message!(
            "side-out-of-range",
            "a side must have from 1 to {most} cells",
            most = MOST_SIDE
        );
        return Err(Problem::refusal(
            message,
            message!("command-for-larger", "use the command for a larger map"),
        ));
    }
    let style = rules.style();
    let goal = match style {
        Style::Corners => Some(Kind::Exit),
        Style::Shelter | Style::Paced => Some(Kind::Shelter),
        _ => None,
    };
    // The runner and the goal need a cell each.
    let cols = if goal.is_some() && rows == 1 { cols.max(2) } else { cols };
    let [rows, cols] = if style == Style::Paced { [rows.max(cols); 2] } else { [rows, cols] };
    let within = |[row, col]: Cell| [row.min(rows - 1), col.min(cols - 1)];

    let mut grid = Grid::new(rows, cols)?;
    for cell in cells([rows, cols]) {
        if let Some(kind @ (Kind::Wall | Kind::Source)) = case.grid().get(cell) {
            grid.set(cell, kind)?;
        }
    }
    let start = if style == Style::Corners { [0, 0] } else { within(case.start()) };
    grid.set(start, Kind::Open)?;
    if let Some(kind) = goal {
        let old = cells(size(case)).filter(|&cell| is_goal(case.grid(), cell)).map(within);
        let mut goals: Vec<_> =
            old.filter(|&cell| style != Style::Corners && cell != start).collect();
        if goals.is_empty() {
            let others = || cells([rows, cols]).rev().filter(|&cell| cell != start);
            let is_open =
                |&cell: &Cell| style == Style::Corners || grid.get(cell) == Some(Kind::Open);
            goals.extend(others().find(is_open).or(others().next()));
        }
        goals.into_iter().try_for_each(|cell| grid.set(cell, kind))?;
    }
    let pace = if style == Style::Paced { case.grid().pace() } else { NonZeroU16::MIN };
    Ok(Case::new(rules, grid.with_pace(pace), start))
}

#[cfg(test)]
mod tests {
    use outpace::Search;
    use outpace_io::contest::{Cases, to_text};

    use super::*;

    #[test]
    fn every_edit_leaves_a_map_whose_text_has_the_same_answer() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut case = Cases::from_bytes("2 2\nJ.\n.F\n", None).next().unwrap().unwrap();
        let tools = [Tool::Open, Tool::Wall, Tool::Source, Tool::Runner, Tool::Goal];
        for _ in 0..5000 {
            case = if rng.u8(..4) == 0 {
                rebuilt(&case, *rng.choice(Rules::ALL).unwrap(), [rng.usize(1..6), rng.usize(1..6)])
            } else {
                let stroke = [0; 3].map(|_| [rng.usize(..6), rng.usize(..6)]);
                painted(&case, rng.choice(tools).unwrap(), &stroke)
            }
            .unwrap();
            let text = to_text(std::slice::from_ref(&case));
            let read = Cases::from_bytes(text.clone(), None).next().unwrap();
            let read = read.unwrap_or_else(|error| panic!("{text}{error}"));
            let answer = |case: &Case| case.answer(&mut Search::new(), 0).unwrap();
            assert_eq!((read.rules(), answer(&read)), (case.rules(), answer(&case)), "{text}");
        }
    }
}
