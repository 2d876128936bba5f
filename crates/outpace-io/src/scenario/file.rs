//! The scenario file, as it is written.

use std::ops::Range;

use serde::Deserialize;
use toml::{Spanned, Value};

use crate::Error;
use crate::text::Line;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    pub terrain: TerrainKeys,
    pub hazard: Option<Spanned<HazardKeys>>,
    #[serde(default)]
    pub exits: Vec<Spanned<ExitKeys>>,
    pub start: Option<Spanned<PlaceKeys>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TerrainKeys {
    pub file: Spanned<String>,
    pub speed: Spanned<Value>,
    pub diagonals: Option<DiagonalsKey>,
    pub elevation: Option<Spanned<String>>,
    pub crs: Option<Spanned<String>>,
    pub cell_size: Option<Spanned<f64>>,
    pub nodata: Option<f64>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum DiagonalsKey {
    None,
    Strict,
    Free,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct HazardKeys {
    pub arrival: Option<Spanned<String>>,
    pub unit: Option<Spanned<UnitKey>>,
    pub until: Option<Spanned<Value>>,
    pub margin: Option<Spanned<Value>>,
    pub clearance: Option<Spanned<f64>>,
    pub nodata: Option<f64>,
    pub sources: Option<Spanned<Vec<Spanned<PlaceKeys>>>>,
    pub file: Option<Spanned<String>>,
    pub speed: Option<Spanned<Value>>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum UnitKey {
    S = 1,
    Min = 60,
    H = 3600,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PlaceKeys {
    pub lonlat: Option<Pair<f64>>,
    pub xy: Option<Pair<f64>>,
    pub cell: Option<Pair<usize>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ExitKeys {
    pub name: Option<String>,
    pub lonlat: Option<Pair<f64>>,
    pub xy: Option<Pair<f64>>,
    pub cell: Option<Pair<usize>>,
    pub file: Option<Spanned<String>>,
    #[serde(default)]
    pub edge: bool,
    #[serde(default)]
    pub shelter: bool,
}

/// Exactly two numbers: a plain array would let more pass unseen.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<T>")]
pub(super) struct Pair<T>(pub [T; 2]);

impl<T> TryFrom<Vec<T>> for Pair<T> {
    type Error = String;

    fn try_from(numbers: Vec<T>) -> Result<Self, String> {
        numbers
            .try_into()
            .map(Self)
            .map_err(|numbers: Vec<T>| format!("expected 2 numbers, but found {}", numbers.len()))
    }
}

pub(super) fn parse(text: &str) -> Result<File, Error> {
    toml::from_str(text).map_err(|error| {
        let message = error.message().replace("field", "key").replace("variant", "value");
        let line = Line::around(text, error.span().map_or(0, |span| span.start));
        let cure = match message.split('`').skip(1).step_by(2).collect::<Vec<_>>()[..] {
            [found, ref known @ ..] if message.starts_with("unknown") => {
                let likeness = |known: &str| strsim::jaro_winkler(&found.to_lowercase(), known);
                let nearest =
                    known.iter().max_by(|one, other| likeness(one).total_cmp(&likeness(other)));
                nearest.map(|nearest| format!("the nearest is `{nearest}`")).unwrap_or_default()
            }
            [key] if message.starts_with("missing key") => format!("add `{key}`"),
            _ if line.text.contains('\u{a0}') => {
                "this line has a no-break space: type a plain one".to_owned()
            }
            _ if text.contains('\r') && !text.contains('\n') => {
                "save it with LF or CRLF line ends".to_owned()
            }
            _ if line.text.contains('\\') => "in a path, write / for \\".to_owned(),
            _ if line.text.contains(['“', '”', '‘', '’']) => {
                "use straight quotes: \"".to_owned()
            }
            _ => "check this line against the keys and values in docs/scenarios.md".to_owned(),
        };
        point(text, error.span().unwrap_or(0..0), Error::new(message, cure))
    })
}

pub(super) fn point(text: &str, span: Range<usize>, error: Error) -> Error {
    let offset = (0..=span.start.min(text.len()))
        .rfind(|&offset| text.is_char_boundary(offset))
        .unwrap_or(0);
    Line::around(text, offset).point(error, offset)
}

/// The seconds in a number of them, or in a duration such as `5 min` or `1 h 30 min`.
pub fn parse_duration(text: &str) -> Result<f64, Error> {
    let text = text.trim().to_lowercase();
    let seconds = text
        .parse()
        .ok()
        .or_else(|| humantime::parse_duration(&text).ok().map(|time| time.as_secs_f64()));
    let wrong = || {
        Error::new(
            format!("{text:?} is not a length of time"),
            "write seconds, or a duration such as \"90 s\", \"5 min\" or \"1.5 h\"",
        )
    };
    seconds.filter(|seconds| (0.0..f64::INFINITY).contains(seconds)).ok_or_else(wrong)
}
