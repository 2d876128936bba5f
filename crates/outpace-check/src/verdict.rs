//! Judges a program's output.

use outpace_io::contest::{Case, Style};

use crate::board::Board;
use crate::judge::Judge;
use crate::simulate::Outcome;

/// What a judge would say of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Its output is right.
    Accepted,
    /// It is not.
    WrongAnswer,
    /// The program crashed.
    RuntimeError,
    /// It ran too long.
    TimeLimit,
    /// It printed too much.
    OutputLimit,
    /// It could not be run as a judge would run it.
    Undecided,
}

impl Verdict {
    /// As judges abbreviate it, and in full.
    pub fn names(self) -> [&'static str; 2] {
        match self {
            Self::Accepted => ["AC", "accepted"],
            Self::WrongAnswer => ["WA", "wrong answer"],
            Self::RuntimeError => ["RE", "runtime error"],
            Self::TimeLimit => ["TLE", "time limit exceeded"],
            Self::OutputLimit => ["OLE", "output limit exceeded"],
            Self::Undecided => ["?", "no verdict"],
        }
    }
}

/// What is wrong with the output, if anything. It may be empty, if the two answers say it all.
pub fn fault(
    judge: &Judge,
    boards: &[Board],
    cases: &[Case],
    expected: &str,
    output: &str,
) -> Result<Option<String>, outpace::Error> {
    let [wanted, found] =
        [expected, output].map(|text| text.split_whitespace().collect::<Vec<_>>());
    if judge.style == Style::Route && wanted[0] == "YES" && found.first() == Some(&"YES") {
        return route_fault(&boards[0], &cases[0], &found[1..]);
    }
    let first = wanted.iter().zip(&found).position(|(wanted, found)| wanted != found);
    Ok((wanted != found).then(|| {
        first
            .filter(|_| boards.len() > 1)
            .map(|case| format!("Case {} is the first that differs.", case + 1))
            .unwrap_or_default()
    }))
}

/// Any legal route of at most rows × columns moves is right.
fn route_fault(
    board: &Board,
    case: &Case,
    words: &[&str],
) -> Result<Option<String>, outpace::Error> {
    let (Some(length), [_] | [_, _]) =
        (words.first().and_then(|word| word.parse::<usize>().ok()), words)
    else {
        return Ok(Some(
            "After YES come the number of moves, then the moves as one word.".to_owned(),
        ));
    };
    let letters = words.get(1).copied().unwrap_or("");
    if letters.chars().count() != length || length > board.cells.len() {
        return Ok(Some(format!(
            "It says {length} moves and gives {}. The most allowed is {}.",
            letters.chars().count(),
            board.cells.len()
        )));
    }
    let (arrival, mut at) = (case.grid().arrival()?, board.start());
    for (time, letter) in (1_u32..).zip(letters.chars()) {
        let next = "UDLR".find(letter).map(|way| board.around(at)[way]);
        let what = match next {
            None => "is none of U, D, L and R".to_owned(),
            Some(None) => "leaves the map".to_owned(),
            Some(Some(next)) => {
                at = next;
                let cell = board.cell(at);
                match arrival.at(cell).filter(|&tick| tick <= time.into()) {
                    _ if board.cells[at] == crate::board::WALL => {
                        format!("goes into the wall at {cell:?}")
                    }
                    Some(tick) => {
                        format!("goes to {cell:?}, which the hazard reaches at tick {tick}")
                    }
                    None => continue,
                }
            }
        };
        return Ok(Some(format!("Move {time} ({letter:?}) {what}.")));
    }
    Ok((!board.on_edge(at))
        .then(|| format!("The route ends at {:?}, which is not on the edge.", board.cell(at))))
}

/// The answers that an output gives, if it has the right form. `failure` is the word for none.
pub fn outcomes(judge: &Judge, output: &str, failure: &str) -> Option<Vec<Outcome>> {
    let words: Vec<_> = output.split_whitespace().collect();
    match (judge.style, &words[..]) {
        (Style::Route, ["YES", moves, ..]) => Some(vec![Some(moves.parse().ok()?)]),
        (Style::Route, _) => (words == [failure]).then(|| vec![None]),
        _ => words
            .iter()
            .map(|&word| if word == failure { Some(None) } else { word.parse().ok().map(Some) })
            .collect(),
    }
}
