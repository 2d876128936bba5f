//! What each judge would give a program. A map that it would not must never fail one.

use std::num::NonZeroU16;

use outpace::{GridBuilder, Kind};
use outpace_io::contest::{Case, Rules};

use super::board::{Board, GOAL, OPEN, RUNNER, SOURCE, WALL};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Out by a step off the edge.
    StepOff,
    /// Out on an edge cell, and the route is the answer.
    Route,
    /// Out in a shelter.
    Shelter,
    /// The longest wait, from corner to corner.
    Corners,
    /// The longest wait, for a runner with a pace.
    Paced,
}

#[derive(Clone, Copy)]
pub struct Judge {
    pub rules: Rules,
    pub style: Style,
    pub most_side: usize,
    pub most_cells: usize,
    pub most_cases: usize,
}

pub const MOST_PACE: u16 = 1000;

impl Judge {
    pub fn new(rules: Rules) -> Self {
        let (style, most_side, most_cases) = match rules {
            _ if rules == Rules::BOJ_3055 => (Style::Shelter, 50, 1),
            _ if rules == Rules::CSES_1194 => (Style::Route, 1000, 1),
            _ if rules == Rules::LEETCODE_2258 => (Style::Corners, 300, 1),
            _ if rules == Rules::IOI_MECHO => (Style::Paced, 800, 1),
            _ if rules == Rules::BOJ_4179 => (Style::StepOff, 1000, 1),
            _ => (Style::StepOff, 1000, 100),
        };
        let most_cells = if style == Style::Corners { 20_000 } else { most_side * most_side };
        Self { rules, style, most_side, most_cells, most_cases }
    }

    pub fn has_goal(&self) -> bool {
        !matches!(self.style, Style::StepOff | Style::Route)
    }

    /// Puts the runner and the goal where the rules fix them, and returns the board if it is legal.
    pub fn admit(&self, mut board: Board) -> Option<Board> {
        let least_side = if self.style == Style::Corners { 2 } else { 1 };
        let sides = least_side..=self.most_side;
        if !sides.contains(&board.rows)
            || !sides.contains(&board.cols)
            || board.cells.len() > self.most_cells
        {
            return None;
        }
        if self.style == Style::Corners {
            board
                .cells
                .iter_mut()
                .filter(|cell| [RUNNER, GOAL].contains(cell))
                .for_each(|cell| *cell = OPEN);
            (board.cells[0], board.cells[board.rows * board.cols - 1]) = (RUNNER, GOAL);
        }
        let fits_style = match self.style {
            Style::Paced => {
                board.rows == board.cols
                    && (1..=MOST_PACE).contains(&board.pace)
                    && board.leads_to(GOAL)
                    && board.leads_to(SOURCE)
            }
            _ => board.pace == 1,
        };
        (fits_style
            && board.find(RUNNER).count() == 1
            && board.find(GOAL).count() == usize::from(self.has_goal()))
        .then_some(board)
    }

    /// A legal board, for the engine.
    pub fn case(&self, board: &Board) -> Result<Case, outpace::Error> {
        let goal = if self.style == Style::Corners { Kind::Exit } else { Kind::Shelter };
        let mut builder = GridBuilder::new(board.rows, board.cols, [OPEN, WALL, SOURCE])?;
        for row in board.cells.chunks(board.cols) {
            builder
                .push_row(row, |_, symbol| Some(if symbol == GOAL { goal } else { Kind::Open }))?;
        }
        let grid =
            builder.finish()?.with_pace(NonZeroU16::new(board.pace).unwrap_or(NonZeroU16::MIN));
        Ok(Case::new(self.rules, grid, board.cell(board.start())))
    }
}
