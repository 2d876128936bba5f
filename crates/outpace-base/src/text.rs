//! Bytes to text, as people really save it.

use std::borrow::Cow;
use std::io::{BufRead, BufReader};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{Error, Fault, Phrase, message};

/// How a text was saved, so that an answer to it can be saved alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    encoding: &'static Encoding,
    has_mark: bool,
}

impl Default for Dialect {
    fn default() -> Self {
        Self { encoding: UTF_8, has_mark: false }
    }
}

impl Dialect {
    /// The text in the same code page. If that lacks a letter, or for UTF-16, it is UTF-8 with a
    /// byte order mark, which spreadsheets know.
    pub fn encode(self, text: &str) -> Cow<'_, [u8]> {
        let (bytes, used, lacks_a_letter) = self.encoding.encode(text);
        if self.has_mark || lacks_a_letter || used != self.encoding {
            ["\u{feff}", text].concat().into_bytes().into()
        } else {
            bytes
        }
    }
}

/// Decodes UTF-8, UTF-16 with a byte order mark, or an older code page, and drops final blanks and
/// Ctrl-Z. Fails on binary data, and on bytes that are no letter of the encoding.
pub fn decode(bytes: Vec<u8>) -> Result<(String, Dialect), Error> {
    let has_mark = Encoding::for_bom(&bytes).is_some();
    // UTF-8 may fill much of memory, and so is not copied.
    let (mut text, encoding) = match String::from_utf8(bytes) {
        Ok(text) => (text, UTF_8),
        Err(other) => transcode(other.as_bytes())?,
    };
    if encoding == UTF_8 && has_mark {
        text.remove(0);
    }
    text.truncate(text.trim_end_matches(|letter| letter == '\x1a' || is_blank(letter)).len());

    if let Some(offset) = text.bytes().position(|byte| matches!(byte, 0..=8 | 0x0E..=0x19)) {
        let byte = format!("{:#04x}", text.as_bytes()[offset]);
        let message = message!(
            "binary-data",
            "this is binary data, or UTF-16 with no byte order mark: it has the byte {byte}",
            byte,
        );
        return Err(Error::new(Fault::Unsupported, message, save_as_text()).at(&text, offset));
    }
    Ok((text, Dialect { encoding, has_mark }))
}

/// Decodes what is not valid UTF-8, by its byte order mark or else by its likeliest code page.
fn transcode(bytes: &[u8]) -> Result<(String, &'static Encoding), Error> {
    let guess = || {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Deny)
    };
    let encoding = Encoding::for_bom(bytes).map_or_else(guess, |(marked, _)| marked);
    let (text, is_damaged) = encoding.decode_with_bom_removal(bytes);
    if is_damaged {
        let message = message!(
            "damaged-text",
            "this text is in {encoding}, but some of its bytes are not",
            encoding = encoding.name(),
        );
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        return Err(Error::new(Fault::Damaged, message, save_as_text()).at(&text, offset));
    }
    Ok((text.into_owned(), encoding))
}

fn save_as_text() -> Phrase {
    message!("save-as-text", "save it as plain text, in UTF-8")
}

/// For a text too long to hold: a byte order mark is followed, and other bytes pass as they are.
pub fn decode_stream(bytes: impl BufRead) -> impl BufRead {
    BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes))
}

/// White space, and the invisible characters that web pages leave behind.
pub fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}
