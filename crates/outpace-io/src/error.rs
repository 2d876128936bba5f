use std::{fmt, io};

use unicode_width::UnicodeWidthStr;

/// Input that cannot be used. It prints as what is wrong, where, and what would be right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    message: String,
    cure: String,
    file: Option<String>,
    place: Option<Place>,
    may_be_cut_short: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    line: usize,
    column: usize,
    /// The line as shown, before the column and from it on.
    before: String,
    after: String,
}

/// The most characters shown on each side of the column.
const CONTEXT: usize = 36;

impl Error {
    pub(crate) fn new(message: impl Into<String>, cure: impl Into<String>) -> Self {
        Self(Box::new(Details {
            message: message.into(),
            cure: cure.into(),
            file: None,
            place: None,
            may_be_cut_short: false,
        }))
    }

    /// Points at the byte `offset` of `text`, which is line number `line`.
    pub(crate) fn at(mut self, line: usize, text: &str, offset: usize) -> Self {
        let (before, after) = text.split_at(offset);
        let column = before.chars().count() + 1;
        let skipped = (column - 1).saturating_sub(CONTEXT);
        let dots = if skipped > 0 { "…" } else { "" };
        let before = dots.chars().chain(before.chars().skip(skipped).map(printable)).collect();
        self.0.place = Some(Place { line, column, before, after: excerpt(after) });
        self
    }

    /// Marks a fault that more input could mend.
    pub(crate) fn unless_more_follows(mut self) -> Self {
        self.0.may_be_cut_short = true;
        self
    }

    pub(crate) fn may_be_cut_short(&self) -> bool {
        self.0.may_be_cut_short
    }

    /// Names the file in the message, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, name: impl fmt::Display) -> Self {
        self.0.file.get_or_insert_with(|| name.to_string());
        self
    }

    /// The line and the column, in characters, both from 1. `None` if the fault has no one place.
    pub fn position(&self) -> Option<[usize; 2]> {
        self.0.place.as_ref().map(|place| [place.line, place.column])
    }
}

/// The start of someone's text, made safe to show in a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    let dots = text.chars().nth(CONTEXT).map(|_| '…');
    text.chars().take(CONTEXT).map(printable).chain(dots).collect()
}

fn printable(letter: char) -> char {
    match letter {
        _ if letter.is_whitespace() => ' ',
        // The ranges are the marks that reorder a line.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
        _ => letter,
    }
}

/// A number and its noun: "1 row", "2 rows".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { message, cure, file, place, .. } = &*self.0;
        if let Some(file) = file {
            write!(f, "{file}{}", if place.is_some() { ", " } else { ": " })?;
        }
        if let Some(Place { line, column, before, after }) = place {
            let (gutter, indent) = (line.ilog10() as usize + 1, before.width());
            writeln!(f, "line {line}, column {column}: {message}")?;
            writeln!(f, " {line} | {before}{after}")?;
            write!(f, " {:gutter$} | {:indent$}^", "", "")?;
        } else {
            f.write_str(message)?;
        }
        if cure.is_empty() { Ok(()) } else { write!(f, "\nhelp: {cure}") }
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let cure = match error.kind() {
            io::ErrorKind::UnexpectedEof
            | io::ErrorKind::InvalidInput
            | io::ErrorKind::InvalidData => "it is cut off or damaged: copy it again",
            io::ErrorKind::NotFound => "check the name and the folder",
            io::ErrorKind::IsADirectory => "name a file inside it",
            io::ErrorKind::PermissionDenied => "check the file's permissions",
            _ => "",
        };
        Self::new(format!("cannot read it: {error}"), cure)
    }
}

impl From<outpace::Error> for Error {
    fn from(error: outpace::Error) -> Self {
        Self::new(error.to_string(), "")
    }
}
