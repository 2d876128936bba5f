//! Output files, which appear whole or not at all, and never replace an input.

use std::fs::File;
use std::path::Path;

use outpace_io::scenario::Scenario;
use same_file::Handle;

use crate::failure::Failure;

pub struct Output<'a> {
    path: &'a Path,
    /// Which of the allowed endings its name has.
    pub ending: &'static str,
}

impl<'a> Output<'a> {
    /// Checks the name before any work is done. Without `input`, that is standard input.
    pub fn new(
        path: &'a Path,
        endings: &[&'static str],
        input: Option<&Path>,
    ) -> Result<Self, Failure> {
        let is_its = |ending: &&str| {
            path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
        };
        let Some(ending) = endings.iter().copied().find(is_its) else {
            let cure = format!("end its name with .{}", endings.join(" or ."));
            return Err(Failure::usage(
                format!("cannot tell what kind of file {} should be", path.display()),
                cure,
            ));
        };
        let output = Self { path, ending };
        if !output.folder().is_dir() {
            return Err(output.cannot_write("its folder does not exist", "make the folder first"));
        }
        output.spare(input)?;
        Ok(output)
    }

    /// Fails if writing would replace any file of the scenario.
    pub fn spare_all(&self, scenario: &Scenario) -> Result<(), Failure> {
        scenario.files().iter().try_for_each(|file| self.spare(Some(file)))
    }

    /// Fails if writing would replace this input.
    pub fn spare(&self, input: Option<&Path>) -> Result<(), Failure> {
        // Only plain files are opened: opening a named pipe would wait, or take its data.
        let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let input = input.map_or_else(|| Handle::stdin().ok(), handle);
        if input.is_some() && input == handle(self.path) {
            return Err(self.cannot_write("it is an input", "choose another name"));
        }
        Ok(())
    }

    /// Has `fill` write a file beside the output, which then takes its place.
    pub fn write(
        &self,
        fill: impl FnOnce(&mut File) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let failed = |error: std::io::Error| {
            self.cannot_write(
                &error.kind().to_string(),
                "check the name, the folder's permissions and the free space",
            )
        };
        let mut builder = tempfile::Builder::new();
        // As for any new file, less the user's mask. A temporary file would be private.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut draft = builder.prefix(".outpace-").tempfile_in(self.folder()).map_err(failed)?;
        match fill(draft.as_file_mut()) {
            Err(Failure::Output(error)) => Err(failed(error)),
            Err(other) => Err(other),
            Ok(()) => draft.persist(self.path).map(drop).map_err(|error| failed(error.error)),
        }
    }

    fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    fn cannot_write(&self, why: &str, cure: &str) -> Failure {
        Failure::usage(format!("cannot write {}: {why}", self.path.display()), cure)
    }
}
