use std::fmt;
use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};

use outpace_base::{Caution, Error, Fault, decode, is_blank, message};

use super::clean::Clean;
use super::lenient::{self, Lenient};
use super::{Case, Rules, array};

/// The longest input that is held in memory: the largest grid, with a space after every cell.
const MAX_BYTES: u64 = 5 << 30;
/// Once an input is this long, its opening is checked before the rest is read.
const FIRST_LOOK: u64 = 4 << 20;
const OPENING: usize = 1 << 16;

/// The maps of a contest file, read one at a time.
///
/// With `rules` as `None`, they are recognised from the text. The first item is always there, and
/// an error is the last. The last map comes only once all the file is known to be right.
pub struct Cases {
    rules: Option<Rules>,
    state: State,
    to_text: ToText,
    taken: usize,
    cautions: Vec<Caution>,
}

/// How an input that is not clean becomes text. It is a value, so that a program which is only ever
/// given text links none of the code pages: they would be a quarter of the site's first load.
type ToText = fn(Source, Option<Rules>) -> Result<String, Error>;

enum State {
    Unread(Source),
    Clean(Source, Clean),
    Lenient(Lenient),
    Failed(Error),
    Done,
}

impl Cases {
    /// Reads text that needs no decoding.
    pub fn from_text(text: impl Into<String>, rules: Option<Rules>) -> Self {
        let source = Source::Bytes(Cursor::new(text.into().into_bytes()));
        Self::with_decoder(Ok(source), rules, already_text)
    }

    /// Reads bytes that are already in memory, in any encoding.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>, rules: Option<Rules>) -> Self {
        Self::new(Ok(Source::Bytes(Cursor::new(bytes.into()))), rules)
    }

    /// Reads a stream to its end, and holds its text in memory. The limit is 5 GiB.
    pub fn from_reader(mut reader: impl Read, rules: Option<Rules>) -> Self {
        Self::new(
            read_all(&mut reader, rules).map(|bytes| Source::Bytes(Cursor::new(bytes))),
            rules,
        )
    }

    /// Reads a file from its current position. A clean one on disk is never held in memory.
    pub fn from_file(mut file: File, rules: Option<Rules>) -> Self {
        match (file.metadata(), file.stream_position()) {
            (Ok(about), Ok(origin)) if about.is_file() => Self::new(
                Ok(Source::File { file, origin, len: about.len().saturating_sub(origin) }),
                rules,
            ),
            _ => Self::from_reader(file, rules),
        }
    }

    fn new(source: Result<Source, Error>, rules: Option<Rules>) -> Self {
        Self::with_decoder(source, rules, |source, rules| Ok(decode(source.into_bytes(rules)?)?.0))
    }

    fn with_decoder(source: Result<Source, Error>, rules: Option<Rules>, to_text: ToText) -> Self {
        Self {
            rules,
            state: source.map_or_else(State::Failed, State::Unread),
            to_text,
            taken: 0,
            cautions: Vec::new(),
        }
    }

    /// Whether the last item has been taken.
    pub fn is_finished(&self) -> bool {
        matches!(self.state, State::Done)
    }

    /// What the user should be told about how the text so far was read, such as a skipped title.
    pub fn cautions(&self) -> &[Caution] {
        &self.cautions
    }

    fn advance(&mut self) -> Result<Option<Case>, Error> {
        let source = match std::mem::replace(&mut self.state, State::Done) {
            State::Done => return Ok(None),
            State::Failed(error) => return Err(error),
            State::Lenient(lenient) => return self.take_lenient(lenient).map(Some),
            State::Clean(mut source, mut clean) => match clean.next(source.reader()) {
                Some(case) => return Ok(Some(self.stay_clean(source, clean, case))),
                None => source,
            },
            State::Unread(mut source) => {
                for rules in Rules::of_lines(self.rules) {
                    let len = source.rewind()?;
                    if let Some((clean, case)) = Clean::start(source.reader(), len, rules) {
                        return Ok(Some(self.stay_clean(source, clean, case)));
                    }
                }
                source
            }
        };
        let text = (self.to_text)(source, self.rules)?;
        if text.contains("[terrain]") {
            let cure = message!(
                "name-the-scenario",
                "give a scenario by its file's name, which must end in .toml"
            );
            return Err(Error::new(
                Fault::BadMap,
                message!("scenario-not-map", "this is a scenario, not a contest map"),
                cure,
            ));
        }
        if array::is_meant(&text, self.rules) {
            return array::read(&text, &mut self.cautions).map(Some);
        }
        let mut lenient = Lenient::new(text, self.rules)?;
        for _ in 0..self.taken {
            lenient.next(&mut self.cautions)?;
        }
        self.take_lenient(lenient).map(Some)
    }

    fn stay_clean(&mut self, source: Source, clean: Clean, case: Case) -> Case {
        if clean.cases_left > 0 {
            self.state = State::Clean(source, clean);
        }
        case
    }

    fn take_lenient(&mut self, mut lenient: Lenient) -> Result<Case, Error> {
        let case = lenient.next(&mut self.cautions)?;
        if lenient.has_more() {
            self.state = State::Lenient(lenient);
        }
        Ok(case)
    }
}

impl Iterator for Cases {
    type Item = Result<Case, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let case = self.advance().transpose()?;
        self.taken += 1;
        Some(case)
    }
}

impl fmt::Debug for Cases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cases").field("taken", &self.taken).finish_non_exhaustive()
    }
}

/// Input that can be read again from its start.
enum Source {
    Bytes(Cursor<Vec<u8>>),
    File { file: File, origin: u64, len: u64 },
}

impl Source {
    fn reader(&mut self) -> &mut dyn Read {
        match self {
            Self::Bytes(bytes) => bytes,
            Self::File { file, .. } => file,
        }
    }

    /// Returns the length.
    fn rewind(&mut self) -> io::Result<u64> {
        match self {
            Self::Bytes(bytes) => bytes.rewind().map(|()| bytes.get_ref().len() as u64),
            Self::File { file, origin, len } => file.seek(SeekFrom::Start(*origin)).map(|_| *len),
        }
    }

    fn into_bytes(mut self, rules: Option<Rules>) -> Result<Vec<u8>, Error> {
        let len = self.rewind()?;
        match self {
            Self::Bytes(bytes) => Ok(bytes.into_inner()),
            Self::File { .. } if len > MAX_BYTES => Err(too_long()),
            Self::File { mut file, .. } => read_all(&mut file, rules),
        }
    }
}

fn already_text(mut source: Source, _: Option<Rules>) -> Result<String, Error> {
    source.rewind()?;
    let mut text = io::read_to_string(source.reader())?;
    text.truncate(text.trim_end_matches(is_blank).len());
    Ok(text)
}

fn read_all(reader: &mut dyn Read, rules: Option<Rules>) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    if reader.take(FIRST_LOOK).read_to_end(&mut bytes)? as u64 == FIRST_LOOK {
        // A letter that is cut in two would make the text look like another encoding.
        let cut =
            str::from_utf8(&bytes[..OPENING]).err().filter(|error| error.error_len().is_none());
        let end = cut.map_or(OPENING, |error| error.valid_up_to());
        lenient::check_opening(bytes[..end].to_vec(), rules)?;
        reader.take(MAX_BYTES + 1 - FIRST_LOOK).read_to_end(&mut bytes)?;
    }
    if bytes.len() as u64 > MAX_BYTES { Err(too_long()) } else { Ok(bytes) }
}

fn too_long() -> Error {
    Error::new(
        Fault::TooLarge,
        message!("input-too-long", "the input is longer than the limit of 5 GiB"),
        message!(
            "split-the-cases",
            "check that it is a map, or split its cases among several files"
        ),
    )
}
