//! The files that a name with wildcards, or a list of names, stands for.

use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use outpace_base::{Error, Fault};
use toml::{Spanned, Value};

use super::read::Reader;

const MOST_FILES: usize = 100_000;
const SIDE_ENDINGS: [&str; 11] =
    ["aux", "db", "hdr", "msk", "ovr", "prj", "stx", "tfw", "tifw", "wld", "xml"];

impl Reader<'_> {
    /// Each name as if the key had given it alone. Those of a pattern are sorted as text.
    pub fn expand(&self, key: &Spanned<Value>) -> Result<Vec<Spanned<String>>, Error> {
        let wrong = |message: String| {
            self.document.fault(
                key.span(),
                message,
                "give a file, a pattern such as \"depth/*.asc\", or a list of files",
            )
        };
        let given =
            key.get_ref().as_array().map_or(std::slice::from_ref(key.get_ref()), Vec::as_slice);
        let spanned = |name: String| Spanned::new(key.span(), name);
        let mut names = Vec::new();
        for name in given {
            let name = spanned(
                name.as_str()
                    .ok_or_else(|| wrong("this is not the name of a file".to_owned()))?
                    .to_owned(),
            );
            if !name.get_ref().contains(['*', '?', '['])
                || self.inputs.files.has(&self.document.beside(&name))
            {
                names.push(name);
                continue;
            }
            let folder = self.document.beside(&spanned(String::new()));
            let found = self
                .matches(&folder, name.get_ref())
                .map_err(|error| wrong(format!("this is no pattern: {}", error.msg)))?;
            if found.is_empty() {
                let message = format!(
                    "no file matches {:?}",
                    self.document.beside(&name).display().to_string()
                );
                return Err(self.document.point(
                    key.span(),
                    Error::new(
                        Fault::Unreadable,
                        message,
                        "paths are relative to the scenario's folder",
                    ),
                ));
            }
            names.extend(found.iter().map(|path| spanned(path.to_string_lossy().into_owned())));
        }
        if !(1..=MOST_FILES).contains(&names.len()) {
            return Err(wrong(format!(
                "this names {} files, and must name from 1 to {MOST_FILES}",
                names.len()
            )));
        }
        Ok(names)
    }

    fn matches(&self, folder: &Path, pattern: &str) -> Result<Vec<PathBuf>, glob::PatternError> {
        let files = self.inputs.files;
        let options = MatchOptions {
            case_sensitive: false,
            require_literal_separator: true,
            require_literal_leading_dot: true,
        };
        let mut found = vec![PathBuf::new()];
        for part in Path::new(pattern) {
            let text = part.to_string_lossy();
            if !text.contains(['*', '?', '[']) {
                found.iter_mut().for_each(|path| path.push(part));
                continue;
            }
            let wanted = Pattern::new(&text)?;
            let inside = |path: PathBuf| {
                let names = files.list(&folder.join(&path)).into_iter();
                names
                    .filter(|name| wanted.matches_with(&name.to_string_lossy(), options))
                    .map(move |name| path.join(name))
            };
            found = found.into_iter().flat_map(inside).collect();
        }
        let is_side_file = |path: &Path| {
            path.extension().is_some_and(|ending| {
                SIDE_ENDINGS.iter().any(|side| ending.eq_ignore_ascii_case(side))
            })
        };
        found.retain(|path| !is_side_file(path) && files.has(&folder.join(path)));
        found.sort();
        Ok(found)
    }
}
