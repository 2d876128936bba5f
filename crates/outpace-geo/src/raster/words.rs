//! A text as one word at a time, so that memory does not follow the length of a line.

use std::io::BufRead;

use outpace_base::{Error, Fault, Phrase, excerpt};

/// A longer word comes in parts.
const LONGEST_WORD: usize = 400;
/// More blanks in a row than this are no raster's, and a small gzip can hold billions.
const LONGEST_GAP: usize = 16 << 20;

pub(super) struct Words<'a> {
    input: &'a mut dyn BufRead,
    /// Empty at the end.
    word: Vec<u8>,
    /// The line and column of the word, and of the next byte.
    place: [usize; 2],
    next: [usize; 2],
    was_return: bool,
}

impl<'a> Words<'a> {
    pub fn new(input: &'a mut dyn BufRead) -> Self {
        Self { input, word: Vec::new(), place: [1, 1], next: [1, 1], was_return: false }
    }

    /// Returns whether there is another word.
    pub fn advance(&mut self) -> Result<bool, Error> {
        self.word.clear();
        let mut skipped = 0;
        while skipped < LONGEST_GAP {
            let buffer = self.input.fill_buf()?;
            let mut used = 0;
            for &byte in buffer {
                // The last two are a no-break space, in UTF-8 or a code page.
                let is_gap = matches!(byte, b'\t'..=b'\r' | b' ' | 0x1A | 0xC2 | 0xA0);
                if (is_gap && !self.word.is_empty()) || self.word.len() > LONGEST_WORD {
                    break;
                }
                if !is_gap {
                    self.place = if self.word.is_empty() { self.next } else { self.place };
                    self.word.push(byte);
                }
                self.next = match byte {
                    b'\n' if self.was_return => self.next,
                    b'\n' | b'\r' => [self.next[0] + 1, 1],
                    _ => [self.next[0], self.next[1] + 1],
                };
                self.was_return = byte == b'\r';
                used += 1;
            }
            let is_done = used < buffer.len() || buffer.is_empty();
            self.input.consume(used);
            if is_done {
                return Ok(!self.word.is_empty());
            }
            skipped += used;
        }
        let message = format!("after line {} come more than 16 MiB of blanks", self.place[0]);
        Err(Error::new(Fault::Damaged, message, "export it again"))
    }

    /// Takes up to `most` numbers that follow on the same line, for as long as they are plain. Returns
    /// how many. This is several times as fast as a word at a time.
    pub fn take_plain(&mut self, most: usize, mut take: impl FnMut(f64)) -> Result<usize, Error> {
        let buffer = self.input.fill_buf()?;
        let (mut used, mut count) = (0, 0);
        while count < most
            && let Some((number, length)) = plain_number(&buffer[used..])
        {
            take(number);
            (used, count) = (used + length, count + 1);
        }
        self.input.consume(used);
        self.next[1] += used;
        Ok(count)
    }

    pub fn word(&self) -> &[u8] {
        &self.word
    }

    pub fn line(&self) -> usize {
        self.place[0]
    }

    pub fn number(&self) -> Option<f64> {
        parse_number(str::from_utf8(&self.word).ok().filter(|text| text.len() <= LONGEST_WORD)?)
    }

    /// Says that the word `what`.
    pub fn fault(&self, what: &str, cure: impl Into<Phrase>) -> Error {
        self.fault_at(0, what, cure)
    }

    /// Says that the part of the word from its byte `offset` on `what`, and gives that part's column.
    pub fn fault_at(&self, offset: usize, what: &str, cure: impl Into<Phrase>) -> Error {
        let [line, column] = self.place;
        let word = excerpt(&String::from_utf8_lossy(&self.word[offset..]));
        Error::new(
            Fault::Damaged,
            format!("line {line}, column {}: `{word}` {what}", column + offset),
            cure,
        )
    }
}

/// After spaces, a decimal of up to 15 digits that a blank ends, and the bytes up to that. Its digits
/// and its power of ten are both exact, so one division rounds it rightly.
#[inline]
fn plain_number(bytes: &[u8]) -> Option<(f64, usize)> {
    const POWERS: [f64; 16] =
        [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
    let mut at = bytes.iter().position(|&byte| byte != b' ').filter(|&spaces| spaces > 0)?;
    let is_negative = bytes[at] == b'-';
    at += usize::from(is_negative);
    let mut whole = 0_u64;
    let mut digits = |at: &mut usize| {
        let start = *at;
        while let Some(digit @ 0..=9) = bytes.get(*at).map(|byte| byte.wrapping_sub(b'0')) {
            whole = whole.wrapping_mul(10).wrapping_add(digit.into());
            *at += 1;
        }
        *at - start
    };
    let before = digits(&mut at);
    at += usize::from(*bytes.get(at)? == b'.');
    let after = digits(&mut at);
    let is_plain =
        (1..=15).contains(&(before + after)) && matches!(bytes.get(at)?, b' ' | b'\r' | b'\n');
    let size = whole as i64 as f64 / POWERS.get(after)?;
    is_plain.then_some((if is_negative { -size } else { size }, at))
}

/// With a decimal point or comma, and as Fortran, GRASS or Microsoft's C may write it.
pub(super) fn parse_number(text: &str) -> Option<f64> {
    let unusual =
        || match &*text.trim_start_matches(['-', '+']).trim_end_matches('0').to_lowercase() {
            "null" | "na" | "*" | "1.#qnan" | "1.#snan" | "1.#ind" | "nan(ind)" | "nan(snan)" => {
                Some(f64::NAN)
            }
            "1.#inf" => Some(if text.starts_with('-') { f64::NEG_INFINITY } else { f64::INFINITY }),
            _ => None,
        };
    // Only the word itself may mean infinity, not a number that overflows.
    let is_digits = text.ends_with(|last: char| last.is_ascii_digit());
    let usual = text.parse().or_else(|_| text.replace(',', ".").replace(['D', 'd'], "e").parse());
    usual
        .map(|value: f64| if is_digits { value.clamp(f64::MIN, f64::MAX) } else { value })
        .ok()
        .or_else(unusual)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_number_is_read_as_the_standard_library_reads_it() {
        let (mut rng, mut plain) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..100_000 {
            let word: String = (0..rng.usize(1..20))
                .map(|_| char::from(rng.choice(*b"0123456789012345678900.-e").unwrap()))
                .collect();
            if let Some((number, length)) = plain_number(format!("  {word} 1").as_bytes()) {
                assert_eq!(
                    (word.parse().map(f64::to_bits), word.len() + 2),
                    (Ok(number.to_bits()), length),
                    "{word}"
                );
                plain += 1;
            }
            assert_eq!(plain_number(format!(" {word}").as_bytes()), None, "it may go on");
        }
        assert!(plain > 20_000);
    }
}
