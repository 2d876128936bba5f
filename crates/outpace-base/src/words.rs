//! Numbers, times and other people's text, as a message shows them.

use crate::{Phrase, message};

/// The most characters that are shown of a line, on each side of a fault.
pub(crate) const CONTEXT: usize = 36;

/// The start of someone's text, made safe to show in a terminal.
pub fn excerpt(text: &str) -> String {
    let dots = text.chars().nth(CONTEXT).map(|_| '…');
    text.chars().take(CONTEXT).map(printable).chain(dots).collect()
}

/// A name from someone's file, made safe to show in a terminal, and cut short if it is very long.
pub fn shown(name: &str) -> String {
    let dots = name.chars().nth(2 * CONTEXT).map(|_| '…');
    name.chars().take(2 * CONTEXT).map(printable).chain(dots).collect()
}

/// A name from someone's file in quotes, as safe and as short as [`shown`] makes it.
pub fn quoted(name: &str) -> String {
    format!("\"{}\"", shown(name))
}

pub(crate) fn printable(letter: char) -> char {
    match letter {
        _ if letter.is_whitespace() => ' ',
        // The ranges are the marks that reorder a line.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
        _ => letter,
    }
}

/// Something that a message counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Noun {
    /// A unit of time on a contest map.
    Tick,
    /// A square of a map.
    Cell,
    /// A line of cells, across.
    Row,
    /// A line of cells, down.
    Column,
    /// One map of a contest file.
    Case,
    /// A number in a header.
    Number,
}

impl Noun {
    /// So many of it, in any language: "1 row", "2 rows".
    pub fn count(self, number: usize) -> Phrase {
        match (self, number) {
            (Self::Tick, 1) => message!("one-tick", "1 tick"),
            (Self::Tick, _) => message!("tick-count", "{number} ticks", number),
            (Self::Cell, 1) => message!("one-cell", "1 cell"),
            (Self::Cell, _) => message!("cell-count", "{number} cells", number),
            (Self::Row, 1) => message!("one-row", "1 row"),
            (Self::Row, _) => message!("row-count", "{number} rows", number),
            (Self::Column, 1) => message!("one-column", "1 column"),
            (Self::Column, _) => message!("column-count", "{number} columns", number),
            (Self::Case, 1) => message!("one-case", "1 case"),
            (Self::Case, _) => message!("case-count", "{number} cases", number),
            (Self::Number, 1) => message!("one-number", "1 number"),
            (Self::Number, _) => message!("number-count", "{number} numbers", number),
        }
    }
}

/// A number and its noun, in English: "1 row", "2 rows".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A number with commas between its thousands.
pub fn grouped(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// Metres as people say them: `0.4 m`, `250 m`, `12.3 km`.
pub fn distance(metres: f64) -> String {
    match metres {
        ..9.95 => format!("{:.1} m", metres + 0.0),
        ..999.5 => format!("{metres:.0} m"),
        ..99_950.0 => format!("{:.1} km", metres / 1000.0),
        _ => format!("{} km", grouped((metres / 1000.0).round() as usize)),
    }
}

/// Seconds as people say them, in at most two units and rounded toward early: `1 h 23 min`.
pub fn duration(seconds: f64) -> Phrase {
    type InUnit = fn(f64) -> Phrase;

    let in_seconds = |number: f64| message!("seconds", "{number} s", number = number.to_string());
    let in_minutes = |number: f64| message!("minutes", "{number} min", number = number.to_string());
    let in_hours = |number: f64| message!("hours", "{number} h", number = number.to_string());
    // This slack, which is within the engine's accuracy, keeps a round time round.
    let tenths = (10.0 * (seconds + 5e-7 * seconds.abs().min(1e10))).floor();
    let (step, [large, small]): (f64, [InUnit; 2]) = match tenths.abs() {
        ..600.0 => return in_seconds(tenths / 10.0 + 0.0),
        ..36_000.0 => (10.0, [in_minutes, in_seconds]),
        ..3.2e10 => (600.0, [in_hours, in_minutes]),
        _ if seconds < 0.0 => return message!("ages-ago", "over 100 years ago"),
        _ => return message!("ages", "over 100 years"),
    };
    let steps = (tenths / step).floor();
    match large((steps / 60.0).trunc()) {
        whole if steps % 60.0 == 0.0 => whole,
        whole => whole + " " + small(steps.abs() % 60.0),
    }
}

/// A [`duration`] in English.
pub fn readable(seconds: f64) -> String {
    duration(seconds).to_string()
}

#[cfg(test)]
mod tests {
    #[test]
    fn times_are_short_and_never_late() {
        for (seconds, words) in [
            (0.0, "0 s"),
            (59.99, "59.9 s"),
            (60.0, "1 min"),
            (1083.196, "18 min 3 s"),
            (3599.9, "59 min 59 s"),
            (3600.0, "1 h"),
            (45_623.7, "12 h 40 min"),
            (f64::INFINITY, "over 100 years"),
            (-0.01, "-0.1 s"),
            (-90.0, "-1 min 30 s"),
            (-90.5, "-1 min 31 s"),
            (-3601.0, "-1 h 1 min"),
        ] {
            assert_eq!(super::readable(seconds), words);
        }
    }
}
