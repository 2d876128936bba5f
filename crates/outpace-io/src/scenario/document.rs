//! A scenario's text, with that of those it extends, to which every fault in its keys points.
//!
//! The texts are taken as lying end to end, so that a key's span also tells its file.

use std::ops::Range;
use std::path::{Path, PathBuf};

use outpace_base::{Error, Fault, Files, Phrase, suggest};
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, Deserializer};

use super::extends;
use super::keys::Keys;

const MOST_FILES: usize = 16;

#[derive(Default)]
pub(super) struct Document {
    /// The scenario itself, and then each that the one before extends.
    texts: Vec<Text>,
}

struct Text {
    /// `None` if a program made it, so that only its keys mean anything to the user.
    path: Option<PathBuf>,
    content: String,
    start: usize,
}

impl Document {
    pub fn read(
        files: &dyn Files,
        path: Option<&Path>,
        text: String,
    ) -> Result<(Self, Keys), Error> {
        let mut document = Self::default();
        document.add(path.map(Path::to_owned), text);
        while let Some(name) = document.last_extends()? {
            if document.texts.len() == MOST_FILES {
                let message = format!("this extends more than {MOST_FILES} scenarios in a row");
                return Err(document.fault(
                    name.span(),
                    message,
                    "check that none of them extends itself",
                ));
            }
            let path = document.find(files, &name)?;
            let text = files.read_text(&path)?;
            document.add(Some(path), text);
        }

        let padded: Vec<_> = document.texts.iter().map(Text::padded).collect();
        let mut merged = DeTable::new();
        for text in padded.iter().rev() {
            let table = DeTable::parse(text).map_err(|error| document.explain(&error))?;
            extends::merge(&mut merged, table.into_inner()).map_err(|unit| {
                let message =
                    format!("this would inherit a `{unit}` that was given for other numbers");
                document.fault(unit.span(), message, format!("give `{unit}` here too"))
            })?;
        }
        let keys = Keys::deserialize(Deserializer::from(Spanned::new(0..0, merged)));
        let keys = keys.map_err(|error| document.explain(&error))?;
        Ok((document, keys))
    }

    fn add(&mut self, path: Option<PathBuf>, text: String) {
        let start = self.texts.last().map_or(0, |last| last.start + last.content.len() + 1);
        self.texts.push(Text { path, content: text, start });
    }

    fn last_extends(&self) -> Result<Option<Spanned<String>>, Error> {
        #[derive(Deserialize)]
        struct Extends {
            extends: Option<Spanned<String>>,
        }
        let text = self.texts.last().map(Text::padded).unwrap_or_default();
        toml::from_str(&text)
            .map(|keys: Extends| keys.extends)
            .map_err(|error| self.explain(&error))
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.texts.iter().filter_map(|text| text.path.clone())
    }

    /// The text that has this span, and where in it that starts.
    fn locate(&self, span: &Range<usize>) -> (&Text, usize) {
        let text = &self.texts[self.texts.partition_point(|text| text.start <= span.start) - 1];
        (text, span.start - text.start)
    }

    /// A fault in the key at `span`.
    pub fn fault(
        &self,
        span: Range<usize>,
        message: impl Into<Phrase>,
        cure: impl Into<Phrase>,
    ) -> Error {
        self.point(span, Error::new(Fault::BadSetting, message, cure))
    }

    /// Gives an error the place of the key at `span`, unless it names a file already.
    pub fn point(&self, span: Range<usize>, error: Error) -> Error {
        let (text, offset) = self.locate(&span);
        match &text.path {
            _ if error.file().is_some() => error,
            Some(path) => error.at(&text.content, offset).in_file(path.display()),
            None => error.in_file(
                text.line(offset)
                    .split('=')
                    .next()
                    .unwrap_or_default()
                    .trim_matches(['[', ']', ' ']),
            ),
        }
    }

    /// The path of a file that a key names.
    pub fn beside(&self, name: &Spanned<String>) -> PathBuf {
        let folder = self.locate(&name.span()).0.path.as_deref().and_then(Path::parent);
        folder.unwrap_or(Path::new("")).join(name.get_ref())
    }

    /// The path of a file that a key names. Fails, at that key, unless the file is there.
    pub fn find(&self, files: &dyn Files, name: &Spanned<String>) -> Result<PathBuf, Error> {
        let path = self.beside(name);
        if files.has(&path) {
            return Ok(path);
        }
        let (text, offset) = self.locate(&name.span());
        let cure = match text.path {
            None => "check the name and the folder",
            _ if text.content[offset..][..name.span().len()].contains('\\') => {
                "in a path, write / for \\"
            }
            _ => "paths are relative to the scenario's folder",
        };
        let message = format!("there is no file {:?}", path.display().to_string());
        Err(self.point(name.span(), Error::new(Fault::Unreadable, message, cure)))
    }

    /// The parser's error, in a scenario's terms and with a cure.
    fn explain(&self, error: &toml::de::Error) -> Error {
        let span = error.span().unwrap_or(0..0);
        let (text, offset) = self.locate(&span);
        let line = text.line(offset);
        let message = error.message();
        let quoted: Vec<_> = message.split('`').skip(1).step_by(2).collect();
        let (message, cure) = match quoted[..] {
            [found, ref known @ ..] if message.starts_with("unknown") => {
                let what = if message.starts_with("unknown field") { "key" } else { "value" };
                let cure = suggest(found, known.iter().copied());
                (
                    format!("unknown {what} `{found}`, expected one of `{}`", known.join("`, `")),
                    cure.unwrap_or_default(),
                )
            }
            [key] if message.starts_with("missing field") => {
                (format!("missing key `{key}`"), format!("add `{key}`"))
            }
            _ => {
                let cure = if line.contains('\u{a0}') {
                    "this line has a no-break space: type a plain one"
                } else if text.content.contains('\r') && !text.content.contains('\n') {
                    "save it with LF or CRLF line ends"
                } else if line.contains('\\') {
                    "in a path, write / for \\"
                } else if line.contains(['“', '”', '‘', '’']) {
                    "use straight quotes: \""
                } else {
                    "check this line against the keys and values in docs/scenarios.md"
                };
                (message.to_owned(), cure.to_owned())
            }
        };
        self.fault(span, message, cure)
    }
}

impl Text {
    /// With spaces before it, so that a parser's spans count from the first text's start.
    fn padded(&self) -> String {
        " ".repeat(self.start) + &self.content
    }

    fn line(&self, offset: usize) -> &str {
        let start =
            self.content.get(..offset).and_then(|above| above.rfind('\n')).map_or(0, |end| end + 1);
        self.content[start..].lines().next().unwrap_or_default()
    }
}
