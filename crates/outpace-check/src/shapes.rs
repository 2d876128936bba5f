//! Large maps: the longest routes, the widest fronts and the most cases.

use outpace_io::contest::{Limits, Style};

use crate::board::{Board, GOAL, OPEN, RUNNER, SOURCE, WALL};
use crate::generate::Maker;
use crate::judge::Judge;
use crate::simulate::{NEVER, spread};
use crate::trial::Test;

/// A kind of map that comes in any size.
#[derive(Clone, Copy)]
pub enum Shape {
    Snake {
        has_source: bool,
    },
    /// A snake with the hazard far behind the runner.
    LongWait,
    Field {
        walls: f64,
        has_many_sources: bool,
        has_source: bool,
    },
    /// All wall, but for a short way out in the last corner.
    Nook,
}

/// How far behind the runner the hazard starts.
#[derive(Clone, Copy, PartialEq)]
enum Pursuit {
    Close,
    Far,
}

const FIELD: Shape = Shape::Field { walls: 0.0, has_many_sources: false, has_source: true };

const AIMS: [(&str, Shape); 8] = [
    ("longest-route", Shape::Snake { has_source: true }),
    ("longest-wait", Shape::LongWait),
    ("widest-front", FIELD),
    ("rubble", Shape::Field { walls: 0.2, has_many_sources: false, has_source: true }),
    ("most-sources", Shape::Field { walls: 0.0, has_many_sources: true, has_source: true }),
    ("longest-free-route", Shape::Snake { has_source: false }),
    ("widest-free-front", Shape::Field { walls: 0.0, has_many_sources: false, has_source: false }),
    ("far-corner", Shape::Nook),
];

pub fn aims() -> impl Iterator<Item = &'static str> {
    AIMS.iter().map(|aim| aim.0).chain([
        "long-route",
        "long-free-route",
        "widest",
        "tallest",
        "most-cases",
    ])
}

/// The shape of the maps with an aim, or else an open field.
pub fn aimed_at(aim: &str) -> Shape {
    let aim = aim.replace("long-", "longest-");
    AIMS.iter().find(|known| known.0 == aim).map_or(FIELD, |known| known.1)
}

impl Shape {
    /// It needs at least 4 rows and columns, or as a field 3.
    pub fn make(self, maker: &mut Maker<'_>, size @ [rows, cols]: [usize; 2]) -> Board {
        let (mut board, has_source) = match self {
            Self::Snake { has_source } => (maker.snake(size, Pursuit::Close), has_source),
            Self::LongWait => (maker.snake(size, Pursuit::Far), true),
            Self::Field { walls, has_many_sources, has_source } => (
                maker.field(size, walls, if has_many_sources { rows * cols / 2 } else { 1 }),
                has_source,
            ),
            Self::Nook => {
                let mut board =
                    Board::from_fn(size, |[row, _]| if row == rows - 2 { OPEN } else { WALL });
                let end = (rows - 1) * cols - 1;
                (board.cells[end + 1 - cols], board.cells[end - 2]) = (SOURCE, RUNNER);
                board.cells[end] = if maker.judge.has_goal() { GOAL } else { OPEN };
                (board, true)
            }
        };
        board
            .cells
            .iter_mut()
            .filter(|cell| **cell == SOURCE && !has_source)
            .for_each(|cell| *cell = OPEN);
        board
    }
}

impl Maker<'_> {
    /// Those of the judge's largest size, and a few that are quicker to run and to shrink.
    pub fn full_size(&mut self) -> Vec<Test> {
        let Judge { style, limits: Limits { most_side, most_cells, most_cases, .. }, .. } =
            *self.judge;
        let size = [most_side, most_cells / most_side];
        let mut all: Vec<_> = AIMS.iter().map(|&(aim, shape)| (aim, shape, size)).collect();
        all.extend([
            ("long-route", AIMS[0].1, size.map(|side| side.min(41))),
            ("long-free-route", AIMS[5].1, size.map(|side| side.min(99))),
        ]);
        if style != Style::Paced {
            all.extend([("widest", FIELD, [3, most_side]), ("tallest", FIELD, [most_side, 3])]);
        }
        let judge = self.judge;
        let mut tests: Vec<_> = all
            .into_iter()
            .filter_map(|(aim, shape, size)| {
                Some(Test::of(aim, judge.admit(shape.make(self, size))?))
            })
            .collect();
        if most_cases > 1 {
            tests.push(Test {
                aim: "most-cases",
                boards: (0..most_cases).filter_map(|_| self.draw(12, |_| true)).collect(),
            });
        }
        tests
    }

    /// A lane along two sides for the runner, and one source as far as can be from the exit's other door.
    /// Only then does a tie in the last corner matter, and random walls seldom make that.
    pub fn with_two_doors(&mut self, mut board: Board) -> Board {
        let (last, is_by_rows) = (board.cells.len() - 1, self.rng.bool());
        for index in 0..last {
            let [row, col] = board.cell(index);
            let [up, left] = [board.rows - 1 - row, board.cols - 1 - col];
            // How far it is from the lane's first side, and from the exit: across its second side, and along that.
            let place = if is_by_rows { (col, [up, left]) } else { (row, [left, up]) };
            board.cells[index] = match place {
                (0, _) | (_, [0, _]) => OPEN,
                (_, [1, 0]) => SOURCE,
                (1, _) | (_, [1, _]) => WALL,
                _ if board.cells[index] == WALL => WALL,
                _ => OPEN,
            };
        }
        board.cells[last] = WALL;
        let arrival = spread(Style::Corners, &board, &[]);
        let reached = || (0..last).filter(|&index| arrival[index] < NEVER);
        if let [Some(door), Some(far)] = [
            reached().min_by_key(|&index| arrival[index]),
            reached().max_by_key(|&index| arrival[index]),
        ] {
            board.cells.swap(door, far);
        }
        board
    }

    /// One corridor through all the map, with the hazard just behind the runner, or far behind.
    fn snake(&self, size @ [rows, cols]: [usize; 2], pursuit: Pursuit) -> Board {
        let is_far = pursuit == Pursuit::Far;
        let last = (rows - 2) | 1;
        let last = if last < rows - 1 { last } else { last - 2 };
        let turn = |row: usize| if row % 4 == 2 { cols - 2 } else { 1 };
        let is_open = |[row, col]: [usize; 2]| {
            (1..=last).contains(&row)
                && (1..cols - 1).contains(&col)
                && (row % 2 == 1 || col == turn(row))
        };
        let mut board = Board::from_fn(size, |cell| if is_open(cell) { OPEN } else { WALL });
        let end = turn(last + 1);
        (last..rows).for_each(|row| board.cells[row * cols + end] = OPEN);
        if self.judge.style == Style::Corners {
            // The corners are fixed: a short way along the edges, or the corridor itself.
            board.cells[1] = OPEN;
            board.cells[(rows - 1) * cols + if is_far { 0 } else { end }..].fill(OPEN);
            if is_far {
                (0..rows)
                    .for_each(|row| board.cells[row * cols..][..2].copy_from_slice(&[OPEN, WALL]));
                (2..last).step_by(4).for_each(|row| board.cells[(row + 2) * cols + 2] = OPEN);
                (board.cells[(rows - 1) * cols + 1], board.cells[cols + 2]) = (OPEN, SOURCE);
            }
            return board;
        }
        board.cells[cols + 1] = SOURCE;
        board.cells[if is_far { (last - 2) * cols + cols / 2 } else { cols + 3 }] = RUNNER;
        if self.judge.has_goal() {
            board.cells[(rows - 1) * cols + end] = GOAL;
        }
        board
    }

    /// The runner is near one corner, with the sources behind or all about. The way out is in the other.
    fn field(&mut self, size @ [rows, cols]: [usize; 2], walls: f64, sources: usize) -> Board {
        let is_fence = |[row, col]: [usize; 2]| {
            !self.judge.has_goal() && (row == 0 || col == 0 || row == rows - 1 || col == cols - 1)
        };
        let is_clear = |[row, col]: [usize; 2]| row + col < 12 || row + col + 12 > rows + cols;
        let mut board = Board::from_fn(size, |cell| {
            if is_fence(cell) || (!is_clear(cell) && self.rng.f64() < walls) { WALL } else { OPEN }
        });
        for _ in 1..sources {
            board.cells[self.rng.usize(..rows * cols)] = SOURCE;
        }
        board.cells[cols + 1] = SOURCE;
        board.cells[4.min(rows - 2) * cols + 4.min(cols - 2)] = RUNNER;
        board.cells[rows * cols - 2] = if self.judge.has_goal() { GOAL } else { OPEN };
        board
    }
}
