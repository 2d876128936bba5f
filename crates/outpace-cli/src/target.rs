//! Files that appear whole or not at all, for the command and for the Python package.
//!
//! A draft has no name until it is whole, so nothing is left behind however the process ends.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use outpace_base::{Disk, Error, Fault, Files, Phrase, message};
use outpace_study::{Format, Report, STYLE_MARK};

/// A GIS keeps its overviews, statistics and masks of a picture in files with these added to its name.
const SIDE_FILES: [&str; 3] = [".ovr", ".aux.xml", ".msk"];
/// SQLite would apply what is left in these to the new file.
const JOURNALS: [&str; 3] = ["-wal", "-shm", "-journal"];

/// A file that is to be written.
#[derive(Debug)]
pub struct Target<'a> {
    path: &'a Path,
    /// The file that is replaced: `path`, or where that leads if it is a link.
    target: PathBuf,
}

impl<'a> Target<'a> {
    /// Touches nothing yet.
    pub fn new(path: &'a Path) -> Self {
        Self { path, target: follow_links(path) }
    }

    /// Writes a report, and any style that goes with it. Returns what its user must be told.
    pub fn write_report(&self, report: &Report, format: Format) -> io::Result<Vec<Phrase>> {
        let has_content =
            fs::metadata(&self.target).is_ok_and(|old| old.is_file() && old.len() > 0);
        let old = has_content.then_some((&Disk as &dyn Files, &*self.target));
        self.write(|file| report.write_over(format, old, file))?;
        let mut remarks = report.omissions(format);
        let is_styled = format == Format::GeoTiff && self.target.is_file();
        if let Some(style) = is_styled.then(|| report.raster_style()).flatten() {
            remarks.extend(self.write_style(&style)?);
        }
        Ok(remarks)
    }

    /// A GeoTIFF cannot hold a style, and QGIS looks for one beside it. Someone's own is left alone.
    fn write_style(&self, style: &str) -> io::Result<Option<Phrase>> {
        let path = self.path.with_extension("qml");
        if path.exists() && !fs::read(&path).is_ok_and(|old| old.starts_with(STYLE_MARK.as_bytes()))
        {
            return Ok(Some(
                format!("{} keeps its style: remove it to get outpace's", path.display()).into(),
            ));
        }
        Target::new(&path).write(|file| file.write_all(style.as_bytes())).map(|()| None)
    }

    /// Has `fill` write a draft, which then takes the file's place. Other hard links keep the old file.
    pub fn write(&self, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
        let mut draft = self.draft()?;
        fill(&mut draft)?;
        // They would show the old results in place of the new.
        self.side_files().filter(|file| file.is_file()).try_for_each(fs::remove_file)?;
        self.replace_with(draft)
    }

    pub(crate) fn draft(&self) -> io::Result<File> {
        match fs::metadata(&self.target) {
            // The folder of a device, such as /dev/stdout, takes no files.
            Ok(old) if !old.is_file() => tempfile::tempfile(),
            Ok(old) if old.permissions().readonly() => {
                let cure = message!("choose-another-name", "choose another name");
                Err(io::Error::other(Error::new(
                    Fault::BadSetting,
                    message!("is-read-only", "it is read-only"),
                    cure,
                )))
            }
            _ => tempfile::tempfile_in(self.folder()),
        }
    }

    fn replace_with(&self, mut draft: File) -> io::Result<()> {
        let old = fs::metadata(&self.target).ok();
        draft.rewind()?;
        // A pipe or a device would be lost if a new file took its place.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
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

    pub(crate) fn side_files(&self) -> impl Iterator<Item = PathBuf> {
        let ending = self.path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let endings = match &*ending {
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

    pub(crate) fn folder(&self) -> &Path {
        self.target
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."))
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
