//! The reader for files that are not exactly as a judge gives them. This part follows a file's
//! outline: titles, the number of cases, and one map after another.

use outpace_base::{Caution, Doubt, Error, Fault, Noun, Setting, decode, message};

use super::detect::detect;
use super::header::{Numbers, skip_titles};
use super::lines::{Line, Lines, Mark};
use super::rows::MapText;
use super::rules::Header;
use super::{Case, Rules, array};

pub(super) struct Lenient {
    text: String,
    mark: Mark,
    rules: Rules,
    /// Whether the rules were recognised, not given.
    guessed: bool,
    title_note: Option<Caution>,
    /// The number of cases that the file claims, and the offset of that claim.
    claim: Option<(usize, usize)>,
    cases_read: usize,
}

impl Lenient {
    pub fn new(text: String, given: Option<Rules>) -> Result<Self, Error> {
        let mut lines = Lines::new(&text);
        let title_note = skip_titles(&mut lines, given);
        let Some(first) = lines.peek() else {
            return Err(Error::new(
                Fault::BadMap,
                message!("input-empty", "the input is empty"),
                message!(
                    "give-a-map",
                    "give a map: its size, such as `4 4`, then a line for each row"
                ),
            )
            .with_fault(Fault::IncompleteMap));
        };
        let lone_number = Numbers::of(first).filter(|numbers| numbers.len() == 1);
        let second = lines.clone().nth(1).and_then(Numbers::of);
        let rules = given.map_or_else(|| detect(lines.clone(), lone_number), Ok)?;

        let claim = match lone_number {
            Some(number) if second.is_some_and(|size| size.len() > 1) && !rules.0.counted => {
                let twin = Rules::ALL
                    .iter()
                    .find(|other| other.0.counted && other.0.runner == rules.0.runner);
                let message = message!(
                    "no-count-in-rules",
                    "{rules} has one map in a file, and no number of cases",
                    rules = rules.name()
                );
                let mut cure = message!(
                    "remove-the-count",
                    "remove this line and give each map a file of its own"
                );
                if let Some(twin) = twin {
                    cure = message!(
                        "or-use-rules",
                        "{cure}, or use {setting}",
                        cure,
                        setting = Setting::Rules.with(twin)
                    );
                }
                return Err(first.point(Error::new(Fault::BadMap, message, cure), number.0.begin()));
            }
            Some(number) if rules.0.counted => {
                lines.next();
                Some((number.case_count()?, first.begin()))
            }
            _ => None,
        };
        let mark = lines.mark;
        Ok(Self { text, mark, rules, guessed: given.is_none(), title_note, claim, cases_read: 0 })
    }

    pub fn has_more(&self) -> bool {
        self.cases_read < self.claim.map_or(1, |(cases, _)| cases)
    }

    pub fn next(&mut self, cautions: &mut Vec<Caution>) -> Result<Case, Error> {
        cautions.extend(self.title_note.take());
        let rules = self.rules;
        let mut lines = Lines::from(&self.text, self.mark);
        let Some(first) = lines.peek() else {
            return Err(self.wrong_count(self.cases_read));
        };
        let header = Numbers::of(first);
        if header.is_some() {
            lines.next();
        } else if self.claim.is_some()
            || rules.0.header == Header::SidePace
            || first.letters().next().is_some_and(|(_, letter)| letter.is_ascii_digit())
        {
            let cure = message!(
                "map-starts-with",
                "a map starts with two whole numbers: {what}",
                what = rules.0.header.meaning()
            );
            return Err(first.point(
                Error::new(
                    Fault::BadMap,
                    message!("size-expected", "expected the size of a map"),
                    cure,
                ),
                first.begin(),
            ));
        }

        let map = MapText { rules, guessed: self.guessed, header, rows: lines };
        let (case, mut rest) = map.read()?;
        self.mark = rest.mark;
        self.cases_read += 1;
        if !self.has_more()
            && let Some(line) = rest.next()
        {
            let more = rest.filter(|&line| Numbers::of(line).is_some()).count();
            return Err(self.surplus(line, self.cases_read + 1 + more));
        }

        let size = [case.grid().rows(), case.grid().cols()];
        if header.is_none() {
            let message = message!(
                "no-header",
                "no header: read a map of {rows} by {cols}",
                rows = Noun::Row.count(size[0]),
                cols = Noun::Column.count(size[1])
            );
            cautions.push(Caution::new(Doubt::NoHeader, message, ""));
        } else if rules.0.counted && self.claim.is_none() {
            cautions.push(Caution::new(
                Doubt::NoHeader,
                message!(
                    "no-case-count",
                    "no number of cases: read one map of {rules}",
                    rules = rules.name()
                ),
                "",
            ));
        }
        Ok(case)
    }

    fn wrong_count(&self, found: usize) -> Error {
        let (cases, offset) = self.claim.unwrap_or_default();
        let message = message!(
            "wrong-case-count",
            "this says {cases}, but the file has {found}",
            cases = Noun::Case.count(cases),
            found
        );
        let cure = match found {
            0 => message!("add-the-maps", "add the maps below it"),
            _ => message!(
                "write-the-count",
                "write {found} here, or check that the file is whole",
                found
            ),
        };
        Line::around(&self.text, offset).point(
            Error::new(Fault::BadMap, message, cure).with_fault(Fault::IncompleteMap),
            offset,
        )
    }

    /// `line` is numbers, after the last map. With it there would be `found` maps.
    fn surplus(&self, line: Line<'_>, found: usize) -> Error {
        let error = if Numbers::of(line).is_none_or(|numbers| numbers.len() != 2) {
            Error::new(
                Fault::BadMap,
                message!("more-after-last-map", "there is more after the last map"),
                message!(
                    "remove-the-answer",
                    "remove it: a pasted answer does not belong in the input"
                ),
            )
        } else if self.claim.is_some() {
            return self.wrong_count(found);
        } else if Rules::ALL
            .iter()
            .any(|other| other.0.counted && other.0.runner == self.rules.0.runner)
        {
            Error::new(
                Fault::BadMap,
                message!(
                    "second-map-uncounted",
                    "a second map starts here, but the file gives no number of cases"
                ),
                message!("put-the-count", "put a line with {found} above the first map", found),
            )
        } else {
            Error::new(
                Fault::BadMap,
                message!(
                    "second-map-in-rules",
                    "a second map starts here, but {rules} has one in a file",
                    rules = self.rules.name()
                ),
                message!("one-file-each", "give each map a file of its own"),
            )
        };
        line.point(error.with_fault(Fault::IncompleteMap), line.begin())
    }
}

/// Refuses a long input by its first bytes, if nothing that follows could make it right.
pub(super) fn check_opening(bytes: Vec<u8>, given: Option<Rules>) -> Result<(), Error> {
    let (text, _) = decode(bytes)?;
    if array::is_meant(&text, given) {
        return Ok(());
    }
    // The last line may be cut short.
    let whole_lines = &text[..text.rfind(['\n', '\r']).unwrap_or(0)];
    let mut faults = Vec::new();
    // What follows may yet decide the rules, so every rule set must find a fault of its own.
    for rules in Rules::of_lines(given) {
        match first_fault(whole_lines, Some(rules)) {
            Some(fault) if fault.fault() != Fault::IncompleteMap => faults.push(fault),
            _ => return Ok(()),
        }
    }
    let likeliest =
        first_fault(whole_lines, given).filter(|fault| fault.fault() != Fault::IncompleteMap);
    likeliest.or(faults.pop()).map_or(Ok(()), Err)
}

fn first_fault(text: &str, given: Option<Rules>) -> Option<Error> {
    let read_all = |mut lenient: Lenient| {
        while lenient.has_more() {
            lenient.next(&mut Vec::new())?;
        }
        Ok(())
    };
    Lenient::new(text.into(), given).and_then(read_all).err()
}
