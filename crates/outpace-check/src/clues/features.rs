//! What a small map may have, and what a program that fails on just such maps has usually got wrong.

use outpace_base::{Phrase, message};
use outpace_io::contest::Style;

use crate::board::{Board, SOURCE, WALL};
use crate::judge::Judge;
use crate::mistakes::Mistake::{self, *};
use crate::mistakes::{AtExit, LastCell};
use crate::simulate::{NEVER, Outcome, predict, spread};

pub struct Specimen<'a> {
    judge: &'a Judge,
    board: &'a Board,
    pub answer: Outcome,
}

pub struct Feature {
    pub kind: &'static str,
    /// What follows "when".
    pub when: fn() -> Phrase,
    pub hint: fn() -> Phrase,
    pub is_in: fn(&Specimen<'_>) -> bool,
}

impl<'a> Specimen<'a> {
    pub fn new(judge: &'a Judge, board: &'a Board) -> Self {
        Self { judge, board, answer: predict(judge, board, &[]) }
    }

    fn sources(&self) -> usize {
        self.board.find(SOURCE).count()
    }

    /// Whether a mistake would change the answer.
    fn turns_on(&self, mistake: Mistake) -> bool {
        predict(self.judge, self.board, &[mistake]) != self.answer
    }

    /// The cells that the runner could walk to, with no hazard.
    fn region(&self) -> Vec<usize> {
        let (board, mut cells) = (self.board, vec![self.board.start()]);
        let mut seen = vec![false; board.cells.len()];
        seen[cells[0]] = true;
        for number in 0.. {
            let Some(&cell) = cells.get(number) else { break };
            let open =
                board.around(cell).into_iter().flatten().filter(|&next| board.cells[next] != WALL);
            cells.extend(open.filter(|&next| !std::mem::replace(&mut seen[next], true)));
        }
        cells
    }

    /// For each of those, how many ways lead on.
    fn ways(&self) -> impl Iterator<Item = usize> {
        let ways = |cell| {
            self.board
                .around(cell)
                .into_iter()
                .flatten()
                .filter(|&next| self.board.cells[next] != WALL)
                .count()
        };
        self.region().into_iter().map(ways)
    }
}

/// Of two that fit alike, the earlier is told.
pub const ALL: [Feature; 16] = [
    Feature {
        kind: "no-source",
        when: || message!("when-no-source", "there is no source"),
        hint: || {
            message!(
                "hint-no-source",
                "Perhaps it takes for granted that there is a source, and uses a variable that was never set, or an empty queue."
            )
        },
        is_in: |map| map.sources() == 0,
    },
    Feature {
        kind: "many-sources",
        when: || message!("when-many-sources", "there are several sources"),
        hint: || {
            message!(
                "hint-many-sources",
                "Perhaps the sources do not all start in one queue at time 0, or only some of them spread in each tick."
            )
        },
        is_in: |map| map.sources() > 1,
    },
    Feature {
        kind: "runner-on-edge",
        when: || message!("when-runner-on-edge", "the runner starts on the edge"),
        hint: || {
            message!(
                "hint-runner-on-edge",
                "Perhaps the start itself is never tested as a way out, or a neighbour is read before the bounds are checked."
            )
        },
        is_in: |map| !map.judge.has_goal() && map.board.on_edge(map.board.start()),
    },
    Feature {
        kind: "runner-inside",
        when: || message!("when-runner-inside", "the runner must move to get out"),
        hint: || {
            message!(
                "hint-runner-inside",
                "Perhaps the fault is in how the runner moves, or in how its moves are counted."
            )
        },
        is_in: |map| !map.judge.has_goal() && !map.board.on_edge(map.board.start()),
    },
    Feature {
        kind: "not-square",
        when: || message!("when-not-square", "the map is not square"),
        hint: || {
            message!(
                "hint-not-square",
                "Perhaps rows and columns are mixed up, in a loop, a test of the bounds, or an array's size."
            )
        },
        is_in: |map| map.board.rows != map.board.cols,
    },
    Feature {
        kind: "thin-map",
        when: || message!("when-thin-map", "the map is one cell wide or high"),
        hint: || {
            message!(
                "hint-thin-map",
                "Perhaps a neighbour is read before the bounds are checked, or the two edges are taken to differ."
            )
        },
        is_in: |map| map.board.rows.min(map.board.cols) == 1,
    },
    Feature {
        kind: "tie",
        when: || message!("when-tie", "a tie with the hazard decides the answer"),
        hint: || {
            message!(
                "hint-tie",
                "Perhaps `<=` stands for `<`, or the runner moves before the hazard does in each tick."
            )
        },
        is_in: |map| {
            map.turns_on(RunnerWinsTies)
                || (map.judge.style == Style::Corners && map.turns_on(ExitLosesTies))
        },
    },
    Feature {
        kind: "close-call",
        when: || {
            message!("when-close-call", "the runner is just one tick ahead of the hazard somewhere")
        },
        hint: || {
            message!(
                "hint-close-call",
                "Perhaps the hazard is a tick early, or the runner is lost on a cell that it has already left."
            )
        },
        is_in: |map| map.turns_on(HazardEarly) || map.turns_on(TakenBeforeMoving(LastCell::Taken)),
    },
    Feature {
        kind: "unreached-cells",
        when: || message!("when-unreached-cells", "the hazard never reaches the runner's ground"),
        hint: || {
            message!(
                "hint-unreached-cells",
                "Perhaps \"never reached\" has the same value as a time, such as 0 or -1, or a loop waits for the hazard for ever."
            )
        },
        is_in: |map| spread(map.judge.style, map.board, &[])[map.board.start()] == NEVER,
    },
    Feature {
        kind: "no-way-out",
        when: || message!("when-no-way-out", "there is no escape"),
        hint: || {
            message!(
                "hint-no-way-out",
                "Perhaps the word for failure is misspelt or never printed, or the runner gets through something that should stop it."
            )
        },
        is_in: |map| map.answer.is_none(),
    },
    Feature {
        kind: "several-exits",
        when: || message!("when-several-exits", "the runner can reach ways out at different times"),
        hint: || {
            message!(
                "hint-several-exits",
                "Perhaps a later way out overwrites the first, or the search is not breadth first."
            )
        },
        is_in: |map| !map.judge.has_goal() && map.turns_on(LastExitCounts(AtExit::GoesOn)),
    },
    Feature {
        kind: "several-routes",
        when: || message!("when-several-routes", "the runner has more than one route to some cell"),
        hint: || {
            message!(
                "hint-several-routes",
                "Perhaps the search goes depth first, or a cell is marked too late, or unmarked again."
            )
        },
        is_in: |map| map.ways().sum::<usize>() / 2 >= map.ways().count(),
    },
    Feature {
        kind: "forks",
        when: || message!("when-forks", "the runner has a choice of ways"),
        hint: || {
            message!(
                "hint-forks",
                "Perhaps time is counted for each cell that is queued or taken, and not for each tick, or the search goes depth first."
            )
        },
        is_in: |map| {
            map.ways().enumerate().any(|(number, ways)| ways > if number == 0 { 1 } else { 2 })
        },
    },
    Feature {
        kind: "hazard-matters",
        when: || message!("when-hazard-matters", "the hazard changes the answer"),
        hint: || {
            message!(
                "hint-hazard-matters",
                "Perhaps the hazard spreads too little or too late, or the runner's move is not checked against it."
            )
        },
        is_in: |map| {
            let cells = map
                .board
                .cells
                .iter()
                .map(|&cell| if cell == SOURCE { crate::board::OPEN } else { cell });
            predict(map.judge, &Board { cells: cells.collect(), ..map.board.clone() }, &[])
                != map.answer
        },
    },
    Feature {
        kind: "some-source",
        when: || message!("when-some-source", "there is a source"),
        hint: || {
            message!(
                "hint-some-source",
                "Perhaps the fault is in how the hazard spreads, or in how its times are used."
            )
        },
        is_in: |map| map.sources() > 0,
    },
    Feature {
        kind: "has-escape",
        when: || message!("when-has-escape", "there is an escape"),
        hint: || {
            message!(
                "hint-has-escape",
                "Perhaps the time is counted wrongly, or some way out is not seen."
            )
        },
        is_in: |map| map.answer.is_some(),
    },
];
