//! The files that the command is asked to write. None may replace an input.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use outpace_base::{Error, Phrase, message};
use outpace_study::{Format, Report};
use same_file::Handle;

use crate::failure::{Failure, Severity, tell};
use crate::present::Flags;
use crate::target::Target;

pub struct Output<'a> {
    path: &'a Path,
    target: Target<'a>,
    /// Which of the allowed endings its name has.
    pub ending: &'static str,
}

impl<'a> Output<'a> {
    /// Checks the name and the folder before any work is done. Without `input`, that is standard input.
    pub fn new(
        path: &'a Path,
        endings: &[&'static str],
        input: Option<&Path>,
    ) -> Result<Self, Failure> {
        let is_its = |ending: &&str| {
            path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
        };
        let Some(ending) = endings.iter().copied().find(is_its) else {
            let message = message!(
                "unknown-kind-of-file",
                "cannot tell what kind of file {file} should be",
                file = path.display().to_string()
            );
            return Err(Failure::usage(
                message,
                message!(
                    "end-name-with",
                    "end its name with {endings}",
                    endings = format!(".{}", endings.join(" or ."))
                ),
            ));
        };
        let output = Self { path, target: Target::new(path), ending };
        if !output.target.folder().is_dir() {
            return Err(output.cannot_write(
                message!("folder-missing", "its folder does not exist"),
                message!("make-the-folder", "make the folder first"),
            ));
        }
        if path.is_dir() {
            return Err(output.cannot_write(
                message!("is-a-folder", "it is a folder"),
                message!("choose-another-name", "choose another name"),
            ));
        }
        output.spare(input)?;
        output.target.draft().map_err(|error| output.failed(&error))?;
        Ok(output)
    }

    /// The kind of report that its ending stands for, unless it is a picture.
    pub fn format(&self) -> Option<Format> {
        Some(match self.ending {
            "png" | "svg" | "html" | "htm" => return None,
            "tif" | "tiff" => Format::GeoTiff,
            "geojson" | "json" => Format::GeoJson,
            "gpkg" => Format::GeoPackage,
            _ => Format::Csv,
        })
    }

    /// Fails if writing would replace any of these inputs.
    pub fn spare_all<'b>(
        &self,
        inputs: impl IntoIterator<Item = &'b PathBuf>,
    ) -> Result<(), Failure> {
        inputs.into_iter().try_for_each(|input| self.spare(Some(input)))
    }

    fn spare(&self, input: Option<&Path>) -> Result<(), Failure> {
        // Only plain files are opened: opening a named pipe would wait, or take its data.
        let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let input = input.map_or_else(|| Handle::stdin().ok(), handle);
        let mut replaced = self.target.side_files().chain([self.path.to_owned()]);
        if input.is_some() && replaced.any(|path| handle(&path) == input) {
            return Err(self.cannot_write(
                message!("is-an-input", "it is an input"),
                message!("choose-another-name", "choose another name"),
            ));
        }
        Ok(())
    }

    pub fn write_report(&self, report: &Report, format: Format) -> Result<(), Failure> {
        let remarks =
            self.target.write_report(report, format).map_err(|error| self.failed(&error))?;
        remarks.into_iter().for_each(|remark| tell(Severity::Note, remark.say(&Flags)));
        Ok(())
    }

    pub fn write(&self, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Failure> {
        self.target.write(fill).map_err(|error| self.failed(&error))
    }

    fn failed(&self, error: &io::Error) -> Failure {
        let inner = error.get_ref().filter(|_| error.kind() == io::ErrorKind::Other);
        if let Some([why, cure]) = inner.and_then(|inner| inner.downcast_ref()).map(Error::words) {
            return self.cannot_write(why.clone(), cure.clone());
        }
        let why = inner.map_or(error.kind().to_string(), ToString::to_string);
        self.cannot_write(
            why.into(),
            message!(
                "check-free-space",
                "check the name, the folder's permissions and the free space"
            ),
        )
    }

    fn cannot_write(&self, why: Phrase, cure: Phrase) -> Failure {
        let file = self.path.display().to_string();
        Failure::usage(message!("cannot-write", "cannot write {file}: {why}", file, why), cure)
    }
}
