//! Files exactly as a judge gives them, streamed through one small buffer: mapping fresh pages for
//! a whole file would take longer than the search. Anything unexpected is `None`, with no reason.

use std::io::{Read, Seek, SeekFrom};

use super::case::CaseBuilder;
use super::{Case, Rules};

const BUFFER: usize = 32 << 10;
/// The longest line of numbers.
const HEADER: usize = 24;

/// Shows `visit` each map of an input that is exactly as a judge gives it, from its current position.
///
/// For any other input it is `None`, perhaps after some maps: [`Cases`](super::Cases) reads those, or
/// says what is wrong. A program that calls only this links none of that, and so starts sooner.
pub fn visit_clean_cases(
    input: &mut (impl Read + Seek),
    rules: Option<Rules>,
    mut visit: impl FnMut(Case) -> Option<()>,
) -> Option<()> {
    let origin = input.stream_position().ok()?;
    let len = input.seek(SeekFrom::End(0)).ok()?.checked_sub(origin)?;
    let (mut clean, first) = Rules::of_lines(rules).find_map(|rules| {
        input.seek(SeekFrom::Start(origin)).ok()?;
        Clean::start(input, len, rules)
    })?;
    visit(first)?;
    while clean.cases_left > 0 {
        visit(clean.next(input)?)?;
    }
    Some(())
}

pub(super) struct Clean {
    rules: Rules,
    window: Window,
    pub cases_left: usize,
}

impl Clean {
    /// Reads the first map of `input`, which has `len` bytes. Each rule set has its own runner or
    /// header, so at most one can.
    pub fn start(input: &mut dyn Read, len: u64, rules: Rules) -> Option<(Self, Case)> {
        let size = len.min(BUFFER as u64) as usize;
        let mut window = Window { buffer: vec![0; size], start: 0, end: 0, unread: len };
        let [cases_left] = if rules.0.counted { window.numbers(input)? } else { [1] };
        let mut clean = Self { rules, window, cases_left };
        clean.next(input).map(|case| (clean, case))
    }

    pub fn next(&mut self, input: &mut dyn Read) -> Option<Case> {
        let (header, numbers) = (self.rules.0.header, self.window.numbers(input)?);
        let [rows, cols] = header.size(numbers);
        // A header is only a claim.
        if rows.checked_mul(cols)? as u64 > self.window.bytes_left() {
            return None;
        }
        let mut builder = CaseBuilder::new(self.rules, [rows, cols]).ok()?;
        for _ in 0..rows {
            builder.push_row(self.window.line(input, cols)?).ok()?;
        }
        self.cases_left -= 1;
        let case = builder.finish(header.pace(numbers)?)?;
        (self.cases_left > 0 || self.window.is_at_end(input)?).then_some(case)
    }
}

struct Window {
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    unread: u64,
}

impl Window {
    fn bytes_left(&self) -> u64 {
        self.unread + (self.end - self.start) as u64
    }

    /// The next `len` bytes, or fewer at the end of the input.
    fn peek(&mut self, input: &mut dyn Read, len: usize) -> Option<&[u8]> {
        if self.end - self.start < len {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
            if self.buffer.len() < len {
                self.buffer.try_reserve_exact(len - self.buffer.len()).ok()?;
                self.buffer.resize(len, 0);
            }
            while self.end < len {
                let got = input.read(&mut self.buffer[self.end..]).ok()?;
                if got == 0 {
                    break;
                }
                self.end += got;
                self.unread = self.unread.saturating_sub(got as u64);
            }
        }
        Some(&self.buffer[self.start..self.end.min(self.start + len)])
    }

    /// Takes a line, if it ends after `len` bytes.
    fn line(&mut self, input: &mut dyn Read, len: usize) -> Option<&[u8]> {
        let line_end = match self.peek(input, len + 2)?.get(len..)? {
            [] => 0,
            [b'\n', ..] => 1,
            [b'\r', b'\n'] => 2,
            _ => return None,
        };
        let start = self.start;
        self.start += len + line_end;
        Some(&self.buffer[start..start + len])
    }

    /// Takes a line of `N` positive numbers.
    fn numbers<const N: usize>(&mut self, input: &mut dyn Read) -> Option<[usize; N]> {
        let len = self.peek(input, HEADER)?.iter().position(|byte| b"\r\n".contains(byte))?;
        let mut words = str::from_utf8(self.line(input, len)?).ok()?.split(' ');
        let numbers =
            [(); N].map(|()| words.next().and_then(|word| word.parse().ok()).unwrap_or(0));
        (!numbers.contains(&0) && words.next().is_none()).then_some(numbers)
    }

    fn is_at_end(&mut self, input: &mut dyn Read) -> Option<bool> {
        let rest = self.peek(input, HEADER)?;
        Some(rest.len() < HEADER && rest.trim_ascii().is_empty())
    }
}
