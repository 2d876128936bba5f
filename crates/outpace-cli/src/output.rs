//! Output files, which appear whole or not at all, and never replace an input.
//!
//! A draft has no name until it is whole, so nothing is left behind however the process ends.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use outpace_base::{Phrase, message};
use outpace_study::{Format, Report, STYLE_MARK};
use same_file::Handle;

use crate::failure::{Failure, Severity, tell};

/// A GIS keeps its overviews, statistics and masks of a picture in files with these added to its name.
const SIDE_FILES: [&str; 3] = [".ovr", ".aux.xml", ".msk"];
/// SQLite would apply what is left in these to the new file.
const JOURNALS: [&str; 3] = ["-wal", "-shm", "-journal"];

pub struct Output<'a> {
    path: &'a Path,
    /// The file that is replaced: `path`, or where that leads if it is a link.
    target: PathBuf,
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
        let output = Self { path, target: follow_links(path), ending };
        if !output.folder().is_dir() {
            return Err(output.cannot_write(
                message!("folder-missing", "its folder does not exist"),
                message!("make-the-folder", "make the folder first"),
            ));
        }
        if output.target.is_dir() {
            return Err(output.cannot_write(
                message!("is-a-folder", "it is a folder"),
                message!("choose-another-name", "choose another name"),
            ));
        }
        output.spare(input)?;
        output.draft().map_err(|error| output.failed(&error))?;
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
        let mut replaced = self.side_files().chain([self.target.clone()]);
        if input.is_some() && replaced.any(|path| handle(&path) == input) {
            return Err(self.cannot_write(
                message!("is-an-input", "it is an input"),
                message!("choose-another-name", "choose another name"),
            ));
        }
        Ok(())
    }

    pub fn write_report(&self, report: &Report, format: Format) -> Result<(), Failure> {
        self.write(|file| report.write(format, file))?;
        report.omission(format).into_iter().for_each(|remark| tell(Severity::Note, remark));
        let is_styled = format == Format::GeoTiff && self.target.is_file();
        is_styled
            .then(|| report.raster_style())
            .flatten()
            .map_or(Ok(()), |style| self.write_style(&style))
    }

    /// A GeoTIFF cannot hold a style, and QGIS looks for one beside it. Someone's own is left alone.
    fn write_style(&self, style: &str) -> Result<(), Failure> {
        let path = self.path.with_extension("qml");
        if path.exists() && !fs::read(&path).is_ok_and(|old| old.starts_with(STYLE_MARK.as_bytes()))
        {
            tell(
                Severity::Note,
                format!("{} keeps its style: remove it to get outpace's", path.display()),
            );
            return Ok(());
        }
        Output::new(&path, &["qml"], Some(self.path))?
            .write(|file| file.write_all(style.as_bytes()))
    }

    /// Has `fill` write a draft, which then takes the output's place.
    pub fn write(&self, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Failure> {
        let write = || {
            let mut draft = self.draft()?;
            fill(&mut draft)?;
            // They would show the old results in place of the new.
            self.side_files().filter(|file| file.is_file()).try_for_each(fs::remove_file)?;
            self.replace_with(draft)
        };
        write().map_err(|error| self.failed(&error))
    }

    fn draft(&self) -> io::Result<File> {
        match fs::metadata(&self.target) {
            // The folder of a device, such as /dev/stdout, takes no files.
            Ok(old) if !old.is_file() => tempfile::tempfile(),
            _ => tempfile::tempfile_in(self.folder()),
        }
    }

    fn replace_with(&self, mut draft: File) -> io::Result<()> {
        let old = fs::metadata(&self.target).ok();
        draft.rewind()?;
        if old.as_ref().is_some_and(must_stay_the_same_file) {
            return io::copy(&mut draft, &mut File::create(&self.target)?).map(drop);
        }
        let mut builder = tempfile::Builder::new();
        builder.prefix(".outpace-");
        // As for any new file, less the user's mask. A temporary file would be private.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut named = builder.tempfile_in(self.folder())?;
        let access = old.map_or_else(|| named.as_file().metadata(), Ok)?;

        #[cfg(target_os = "linux")]
        if let Ok(linked) = copy_access(&access, &draft)
            .and_then(|()| builder.make_in(self.folder(), |path| link(&draft, path)))
        {
            return linked.persist(&self.target).map_err(|error| error.error);
        }
        copy_access(&access, named.as_file())?;
        io::copy(&mut draft, named.as_file_mut())?;
        named.persist(&self.target).map(drop).map_err(|error| error.error)
    }

    fn side_files(&self) -> impl Iterator<Item = PathBuf> {
        let endings = match self.ending {
            "tif" | "tiff" | "png" | "gif" => &SIDE_FILES[..],
            "gpkg" => &JOURNALS,
            _ => &[],
        };
        [self.path, &self.target].into_iter().flat_map(move |path| {
            endings.iter().map(|ending| {
                let mut name = path.as_os_str().to_owned();
                name.push(ending);
                name.into()
            })
        })
    }

    fn folder(&self) -> &Path {
        self.target
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."))
    }

    fn failed(&self, error: &io::Error) -> Failure {
        let why = error.get_ref().filter(|_| error.kind() == io::ErrorKind::Other);
        let why = why.map_or(error.kind().to_string(), ToString::to_string);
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

/// Where a link leads, even if nothing is there yet.
fn follow_links(path: &Path) -> PathBuf {
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return path.to_owned();
    }
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(40).last().unwrap_or_default()
}

/// A pipe or a device, or a file with several names, would be lost if a new file took its place.
fn must_stay_the_same_file(old: &Metadata) -> bool {
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::nlink(old) > 1 {
        return true;
    }
    !old.is_file()
}

fn copy_access(from: &Metadata, to: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only some users may give a file away.
        let _ = fchown(to, Some(from.uid()), Some(from.gid()))
            .or_else(|_| fchown(to, None, Some(from.gid())));
    }
    // Some file systems have no permissions to set.
    if to.metadata()?.permissions() == from.permissions() {
        Ok(())
    } else {
        to.set_permissions(from.permissions())
    }
}

/// Gives a draft a name, without copying it.
#[cfg(target_os = "linux")]
fn link(draft: &File, path: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    let handle = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(draft));
    Ok(linkat(CWD, handle, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
}
