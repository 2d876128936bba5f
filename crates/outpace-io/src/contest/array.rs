//! LeetCode's form of a map: a JSON array of rows, as it is pasted from the site.

use std::iter::Peekable;
use std::str::CharIndices;

use outpace::{GridBuilder, Kind};
use outpace_base::{Caution, Error, Fault, Noun, Phrase, excerpt, is_blank, message};

use super::header::{MAX_TITLES, title_note};
use super::lines::{Line, Lines};
use super::{Case, Rules};

const RULES: Rules = Rules::LEETCODE_2258;

fn example() -> Phrase {
    message!("array-example", "a map looks like {example}", example = "[[0,2,0],[0,0,0]]")
}

/// Whether the text is to be read as an array.
pub(super) fn is_meant(text: &str, given: Option<Rules>) -> bool {
    given.map_or_else(|| opening(text).is_some(), |given| given == RULES)
}

/// The offset of a `[[` that only titles and `Input: grid =` come before.
fn opening(text: &str) -> Option<usize> {
    Lines::new(text).take(MAX_TITLES + 1).find_map(|line| {
        let (label, _) = line.text.split_once('[')?;
        let words: String = label.chars().filter(|&letter| !is_blank(letter)).collect();
        let is_label = ["", "grid=", "input:", "input:grid="]
            .iter()
            .any(|known| words.eq_ignore_ascii_case(known));
        let offset = line.start + label.len();
        (is_label && text[offset + 1..].trim_start_matches(is_blank).starts_with('['))
            .then_some(offset)
    })
}

pub(super) fn read(text: &str, cautions: &mut Vec<Caution>) -> Result<Case, Error> {
    let Some(begin) = opening(text) else {
        let first = Lines::new(text).next().ok_or_else(|| {
            Error::new(Fault::BadMap, message!("input-empty", "the input is empty"), example())
        })?;
        return Err(first.point(
            Error::new(
                Fault::BadMap,
                message!("array-expected", "expected an array of rows"),
                example(),
            ),
            first.begin(),
        ));
    };
    let titles: Vec<_> = Lines::new(text).take_while(|line| line.end() <= begin).collect();
    cautions.extend(titles.last().map(|&last| title_note(titles.len(), last)));

    let mut scanner = Scanner { text, begin, letters: text[begin..].char_indices().peekable() };
    let (mut cells, mut cols, mut corners) = (Vec::new(), 0, [None; 2]);
    scanner.list(|scanner| {
        let before = cells.len();
        let end = scanner.list(|scanner| {
            let (offset, symbol) = scanner.take(&['0', '1', '2'], || {
                message!("array-symbols", "0 (open), 1 (source) or 2 (wall)")
            })?;
            corners = [corners[0].or(Some((offset, symbol))), Some((offset, symbol))];
            cells.push(symbol as u8);
            Ok(())
        })?;
        cols = if before == 0 { cells.len() } else { cols };
        let found = cells.len() - before;
        if found != cols {
            let message = message!(
                "array-row-length",
                "this row has {found}, but the first has {cols}",
                found = Noun::Cell.count(found),
                cols
            );
            return Err(scanner.point(
                Error::new(
                    Fault::BadMap,
                    message,
                    message!("make-rows-alike", "make every row as long as the first"),
                ),
                end,
            ));
        }
        Ok(())
    })?;
    scanner.skip(';');
    if let Some((offset, _)) = scanner.peek() {
        let error = Error::new(
            Fault::BadMap,
            message!("more-after-map", "there is more after the map"),
            message!("remove-after-map", "remove it: a file holds one map, and no answer"),
        );
        return Err(scanner.point(error, offset));
    }
    let faults: [fn(char) -> Phrase; 2] = [
        |symbol| {
            message!(
                "array-start-taken",
                "the runner starts here, but this cell is {symbol}",
                symbol
            )
        },
        |symbol| {
            message!("array-exit-taken", "the exit is here, but this cell is {symbol}", symbol)
        },
    ];
    for ((offset, symbol), fault) in corners.into_iter().flatten().zip(faults) {
        if symbol != '0' {
            return Err(scanner.point(
                Error::new(Fault::BadMap, fault(symbol), message!("write-zero", "write 0")),
                offset,
            ));
        }
    }

    let rows = cells.len() / cols;
    let mut builder = GridBuilder::new(rows, cols, [RULES.0.open, RULES.0.wall, RULES.0.source])?;
    cells.chunks(cols).try_for_each(|row| builder.push_row(row, |_, _| None))?;
    let mut grid = builder.finish()?;
    grid.set([rows - 1, cols - 1], Kind::Exit)?;
    Ok(Case::new(RULES, grid, [0, 0]))
}

/// Offsets that it returns are in the whole text.
struct Scanner<'a> {
    text: &'a str,
    begin: usize,
    letters: Peekable<CharIndices<'a>>,
}

impl Scanner<'_> {
    fn peek(&mut self) -> Option<(usize, char)> {
        while self.letters.next_if(|&(_, letter)| is_blank(letter)).is_some() {}
        self.letters.peek().map(|&(offset, letter)| (self.begin + offset, letter))
    }

    fn skip(&mut self, wanted: char) -> Option<usize> {
        let (offset, _) = self.peek().filter(|&(_, letter)| letter == wanted)?;
        self.letters.next().map(|_| offset)
    }

    /// `expected` gives the words for what is `wanted`.
    fn take(&mut self, wanted: &[char], expected: fn() -> Phrase) -> Result<(usize, char), Error> {
        let (found, offset) = match self.peek() {
            Some(next) if wanted.contains(&next.1) => {
                self.letters.next();
                return Ok(next);
            }
            Some((offset, letter)) => {
                (format!("`{}`", excerpt(&letter.to_string())).into(), offset)
            }
            None => (message!("end-of-input", "the end of the input"), self.text.len()),
        };
        let message = message!(
            "expected-but-found",
            "expected {expected}, but found {found}",
            expected = expected(),
            found
        );
        Err(self.point(Error::new(Fault::BadMap, message, example()), offset))
    }

    /// Reads `[item, item]`, with or without a last comma. Returns the offset of the `]`.
    fn list(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<(), Error>,
    ) -> Result<usize, Error> {
        self.take(&['['], || "`[`".into())?;
        loop {
            item(self)?;
            let (offset, letter) =
                self.take(&[',', ']'], || message!("comma-or-bracket", "`,` or `]`"))?;
            if let Some(end) = if letter == ']' { Some(offset) } else { self.skip(']') } {
                return Ok(end);
            }
        }
    }

    fn point(&self, error: Error, offset: usize) -> Error {
        Line::around(self.text, offset).point(error, offset)
    }
}
