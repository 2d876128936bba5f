//! Where readers get their bytes.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::{Error, Fault, decode};

/// An open file.
pub trait Source: Read + Seek + Send {}

impl<T: Read + Seek + Send> Source for T {}

/// Files by their paths: on a [`Disk`], in [`Memory`], or wherever else you keep them.
pub trait Files: Sync {
    /// Opens a file at its start.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>>;

    /// Whether there is such a file.
    fn has(&self, path: &Path) -> bool;

    /// The names of the files and folders in a folder, in any order. Only patterns need it.
    fn list(&self, _folder: &Path) -> Vec<OsString> {
        Vec::new()
    }
}

impl dyn Files + '_ {
    /// All of a file. Fails, before reading much, if it has more than `limit` bytes.
    pub fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
        let read = || {
            let mut file = self.open(path)?;
            // A pipe has no length.
            let length =
                file.seek(io::SeekFrom::End(0)).and_then(|end| file.rewind().map(|()| end));
            let mut bytes = Vec::new();
            let is_too_long = self.has(path) && length.is_ok_and(|length| length > limit);
            if is_too_long || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
                let message = format!("it is longer than the limit of {} MiB", limit >> 20);
                return Err(Error::new(
                    Fault::TooLarge,
                    message,
                    "check that it is the right file, or split it",
                ));
            }
            Ok(bytes)
        };
        read().map_err(|error| error.in_file(path.display()))
    }

    /// The first side file of `path` with one of these endings in place of its own, in lower or upper
    /// case. A final `.gz` is passed over.
    pub fn beside(&self, path: &Path, endings: &[&str]) -> Option<PathBuf> {
        let is_zipped = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"));
        let bases = is_zipped.then(|| path.with_extension("")).into_iter().chain([path.to_owned()]);
        let spellings = || {
            endings.iter().flat_map(|ending| {
                [ending.to_string(), ending.to_lowercase(), ending.to_uppercase()]
            })
        };
        bases
            .flat_map(|base| spellings().map(move |ending| base.with_extension(ending)))
            .find(|file| file != path && self.has(file))
    }

    /// A text file of at most 16 MiB, such as a scenario or a `.prj`.
    pub fn read_text(&self, path: &Path) -> Result<String, Error> {
        let decoded = decode(self.read(path, 16 << 20)?);
        decoded.map(|(text, _)| text).map_err(|error| error.in_file(path.display()))
    }
}

/// The system's files.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>> {
        Ok(Box::new(File::open(path)?))
    }

    fn has(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
        entries.map(|entry| entry.file_name()).collect()
    }
}

/// Files in memory. Clones share their bytes.
#[derive(Clone, Default)]
pub struct Memory(BTreeMap<PathBuf, Arc<[u8]>>);

impl Memory {
    /// Adds a file, or replaces the one at this path.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Self {
        self.0.insert(without_dots(path.as_ref()), bytes.as_ref().into());
        self
    }
}

impl Files for Memory {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>> {
        let bytes = self.0.get(&without_dots(path)).ok_or(io::ErrorKind::NotFound)?;
        Ok(Box::new(Cursor::new(bytes.clone())))
    }

    fn has(&self, path: &Path) -> bool {
        self.0.contains_key(&without_dots(path))
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let folder = without_dots(folder);
        let names = self.0.keys().filter_map(|path| path.strip_prefix(&folder).ok()?.iter().next());
        let mut names: Vec<_> = names.map(OsString::from).collect();
        names.dedup();
        names
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            other => plain.push(other),
        }
    }
    plain
}
