//! The lines above the rows: titles, the number of cases, and each map's size.

use outpace::MAX_CELLS;
use outpace_base::{Caution, Doubt, Error, Fault, Noun, Phrase, excerpt, is_blank, message};

use super::Rules;
use super::lines::{Line, Lines};

/// The most lines that can be titles.
pub(super) const MAX_TITLES: usize = 10;

/// A line that holds numbers and nothing else.
#[derive(Clone, Copy)]
pub(super) struct Numbers<'a>(pub Line<'a>);

impl<'a> Numbers<'a> {
    pub fn of(line: Line<'a>) -> Option<Self> {
        let is_number = |word: &str| {
            let digits = word.strip_prefix(['-', '+', '−']).unwrap_or(word);
            !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
        };
        let numbers = Self(line);
        (numbers.words().all(|(_, word)| is_number(word)) && numbers.len() > 0).then_some(numbers)
    }

    /// Each word, with its offset in the whole text.
    fn words(self) -> impl Iterator<Item = (usize, &'a str)> {
        let is_gap = |letter| letter == ',' || is_blank(letter);
        let pieces =
            self.0.text.split_inclusive(is_gap).scan(self.0.start, move |offset, piece| {
                *offset += piece.len();
                Some((*offset - piece.len(), piece.trim_end_matches(is_gap)))
            });
        pieces.filter(|(_, word)| !word.is_empty())
    }

    pub fn len(self) -> usize {
        self.words().count()
    }

    /// The `N` values, which `what` has the words for. Each must be from 1 to `MAX_CELLS`.
    fn values<const N: usize>(self, what: impl Fn() -> Phrase) -> Result<[usize; N], Error> {
        if self.len() != N {
            let error = Error::new(
                Fault::BadMap,
                message!(
                    "wrong-count-of-numbers",
                    "expected {numbers}, but this line has {found}",
                    numbers = Noun::Number.count(N),
                    found = self.len()
                ),
                message!("line-should-give", "it should give {what}", what = what()),
            );
            return Err(self
                .0
                .point(error, self.words().nth(N).map_or(self.0.end(), |(offset, _)| offset)));
        }
        let mut values = [0; N];
        for (value, (offset, word)) in values.iter_mut().zip(self.words()) {
            let fault = match word.parse() {
                _ if word.starts_with(['-', '−']) => {
                    message!("number-negative", "{number} is negative", number = excerpt(word))
                }
                Ok(0) => {
                    message!("number-too-small", "{number} is too small", number = excerpt(word))
                }
                Ok(number @ ..=MAX_CELLS) => {
                    *value = number;
                    continue;
                }
                _ => message!("number-too-large", "{number} is too large", number = excerpt(word)),
            };
            let cure = message!(
                "line-gives",
                "this line gives {what}: at least 1, for at most {most} cells",
                what = what(),
                most = MAX_CELLS
            );
            return Err(self.0.point(Error::new(Fault::BadMap, fault, cure), offset));
        }
        Ok(values)
    }

    pub fn case_count(self) -> Result<usize, Error> {
        self.values(|| message!("header-case-count", "the number of cases")).map(|[cases]| cases)
    }

    /// The two numbers above a map.
    pub fn header(self, rules: Rules) -> Result<[usize; 2], Error> {
        let numbers = self.values(|| rules.0.header.meaning())?;
        let size @ [rows, cols] = rules.0.header.size(numbers);
        if rows.saturating_mul(cols) > MAX_CELLS {
            return Err(self.0.point(too_large(size), self.0.begin()));
        }
        if rules.0.header.pace(numbers).is_none() {
            let error = Error::new(
                Fault::BadMap,
                message!("too-many-steps", "too many steps in a tick"),
                message!("limit-is", "the limit is {most}", most = usize::from(u16::MAX)),
            );
            return Err(self
                .0
                .point(error, self.words().last().map_or(self.0.begin(), |(offset, _)| offset)));
        }
        Ok(numbers)
    }
}

pub(super) fn too_large([rows, cols]: [usize; 2]) -> Error {
    let (rows, cols) = (Noun::Row.count(rows), Noun::Column.count(cols));
    Error::new(
        Fault::TooLarge,
        message!("map-too-large", "a map of {rows} by {cols} is too large", rows, cols),
        message!("limit-is-cells", "the limit is {most} cells", most = MAX_CELLS),
    )
}

/// Whether a line could be a row under the given rules, or under any.
fn is_row(line: Line<'_>, given: Option<Rules>) -> bool {
    let fits = |rules: Rules| line.letters().all(|(_, letter)| rules.symbol(letter).is_some());
    Rules::of_lines(given).any(fits)
}

/// Moves past any titles, and returns a note about them. Without a header below, there are none.
pub(super) fn skip_titles(lines: &mut Lines<'_>, given: Option<Rules>) -> Option<Caution> {
    let is_title = |line: Line<'_>| Numbers::of(line).is_none() && !is_row(line, given);
    let titles = lines.clone().take(MAX_TITLES).take_while(|&line| is_title(line)).count();
    Numbers::of(lines.clone().nth(titles)?)?;
    Some(title_note(titles, lines.nth(titles.checked_sub(1)?)?))
}

pub(super) fn title_note(titles: usize, last: Line<'_>) -> Caution {
    let (line, text) = (last.number, excerpt(last.text.trim_matches(is_blank)));
    let message = match titles {
        1 => message!("skipped-title", "skipped line {line} as a title: \"{text}\"", line, text),
        _ => message!(
            "skipped-titles",
            "skipped {titles} title lines, up to line {line}: \"{text}\"",
            titles,
            line,
            text
        ),
    };
    Caution::new(Doubt::SkippedTitles, message, "")
}
