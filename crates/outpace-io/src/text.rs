//! Text as people really save it: in any of the usual encodings, with any line ends.

use crate::Error;

/// Decodes UTF-8 or UTF-16, and drops a final Ctrl-Z. Bytes of an older code page become U+FFFD,
/// which harms no title, except for the no-break space that they nearly all have at 0xA0.
pub(crate) fn decode(bytes: Vec<u8>) -> Result<String, Error> {
    // With no byte order mark, UTF-16 shows in the zero half of each ASCII character.
    let opening = bytes[..bytes.len().min(256)].as_chunks::<2>().0;
    let is_mostly_ascii = |low: usize| {
        let count = opening
            .iter()
            .filter(|unit| unit[1 - low] == 0 && (9..0x7F).contains(&unit[low]))
            .count();
        count > 1 && 2 * count > opening.len()
    };
    let mut text = if bytes.starts_with(&[0xFF, 0xFE]) || is_mostly_ascii(0) {
        from_utf16(&bytes, u16::from_le_bytes)
    } else if bytes.starts_with(&[0xFE, 0xFF]) || is_mostly_ascii(1) {
        from_utf16(&bytes, u16::from_be_bytes)
    } else {
        String::from_utf8(bytes).unwrap_or_else(|error| from_code_page(error.as_bytes()))
    };
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    text.truncate(text.trim_end_matches(|letter| letter == '\x1a' || is_blank(letter)).len());
    match text.bytes().position(|byte| matches!(byte, 0..=8 | 0x0E..=0x19)) {
        Some(offset) => {
            let message = format!(
                "this is binary data, not text: it has the byte {:#04x}",
                text.as_bytes()[offset]
            );
            Err(Line::around(&text, offset)
                .point(Error::new(message, "save it as plain text, in UTF-8 or UTF-16"), offset))
        }
        None => Ok(text),
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd) = bytes.as_chunks();
    let letters = char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok);
    // A tool that knows nothing of UTF-16 may have added one last byte.
    let last = odd.iter().map(|&byte| byte.is_ascii_control().then_some('\n'));
    letters.chain(last).map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn from_code_page(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        let letter = |&byte| if byte == 0xA0 { '\u{a0}' } else { char::REPLACEMENT_CHARACTER };
        text.extend(chunk.invalid().iter().map(letter));
    }
    text
}

/// White space, and the invisible characters that web pages leave behind.
pub(crate) fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// One line, without its line end.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub text: &'a str,
    /// From 1.
    pub number: usize,
    /// Where it starts in the whole text.
    pub start: usize,
}

impl<'a> Line<'a> {
    /// The line that holds the byte at `offset`.
    pub fn around(text: &'a str, offset: usize) -> Self {
        let mut lines = Lines::new(text);
        loop {
            let line = lines.next_even_blank();
            if lines.mark.offset > offset || lines.rest().is_empty() {
                return line;
            }
        }
    }

    /// The characters that are not blank, each with its offset in the whole text.
    pub fn letters(self) -> impl Iterator<Item = (usize, char)> + 'a {
        let letters = self.text.char_indices().filter(|&(_, letter)| !is_blank(letter));
        letters.map(move |(offset, letter)| (self.start + offset, letter))
    }

    /// The offset of the first character that is not blank.
    pub fn begin(self) -> usize {
        self.letters().next().map_or(self.start, |(offset, _)| offset)
    }

    /// The offset just past the last character that is not blank.
    pub fn end(self) -> usize {
        self.start + self.text.trim_end_matches(is_blank).len()
    }

    /// Makes `error` point at an offset of the whole text that lies on this line.
    pub fn point(self, error: Error, offset: usize) -> Error {
        error.at(self.number, self.text, (offset - self.start).min(self.text.len()))
    }
}

/// A place between lines, from which reading can go on later.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mark {
    offset: usize,
    lines_read: usize,
}

/// The lines that are not blank. They end with LF, CRLF or CR.
#[derive(Clone)]
pub(crate) struct Lines<'a> {
    text: &'a str,
    pub mark: Mark,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::from(text, Mark::default())
    }

    pub fn from(text: &'a str, mark: Mark) -> Self {
        Self { text, mark }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.mark.offset..]
    }

    pub fn peek(&self) -> Option<Line<'a>> {
        self.clone().next()
    }

    /// Makes `error` point at the end of the text.
    pub fn point_at_end(&self, error: Error) -> Error {
        Line::around(self.text, self.text.len()).point(error, self.text.len())
    }

    fn next_even_blank(&mut self) -> Line<'a> {
        let (rest, start) = (self.rest(), self.mark.offset);
        let len = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let line_end = if rest[len..].starts_with("\r\n") { 2 } else { 1 };
        self.mark = Mark {
            offset: start + rest.len().min(len + line_end),
            lines_read: self.mark.lines_read + 1,
        };
        Line { text: &rest[..len], number: self.mark.lines_read, start }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        while !self.rest().is_empty() {
            let line = self.next_even_blank();
            if line.letters().next().is_some() {
                return Some(line);
            }
        }
        None
    }
}
