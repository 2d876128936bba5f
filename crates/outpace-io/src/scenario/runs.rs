//! A scenario whose hazard names many runs, to be read one at a time.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use outpace_base::{Error, Fault};
use outpace_model::Scenario;
use outpace_model::layers::{Precautions, Run};
use outpace_model::terrain::TerrainScenario;
use toml::Spanned;

use super::align::Alignment;
use super::document::Document;
use super::hazard::{
    Expected, HazardData, RunFiles, list_runs, on_terrain, precautions, run_on_roads,
};
use super::inputs::Inputs;
use super::keys::{HazardKeys, Keys};
use super::loader::{Loaded, Loader, build};
use super::read::Reader;

/// A scenario, and the runs of its hazard. Threads may share it.
pub struct Runs<'a> {
    inputs: Inputs<'a>,
    document: Document,
    keys: Keys,
    runs: Vec<RunFiles>,
    first: Loaded,
}

impl<'a> Loader<'a> {
    /// Reads a scenario file, but not yet its runs.
    pub fn load_runs(&self, path: impl AsRef<Path>) -> Result<Runs<'a>, Error> {
        let path = path.as_ref();
        self.open_runs(Some(path), self.inputs.files.read_text(path)?)
            .map_err(|error| error.in_file(path.display()))
    }

    /// Reads TOML that a program has made, but not yet its runs.
    pub fn load_runs_text(&self, keys: &str) -> Result<Runs<'a>, Error> {
        self.open_runs(None, keys.to_owned())
    }

    fn open_runs(&self, path: Option<&Path>, text: String) -> Result<Runs<'a>, Error> {
        let (document, keys) = Document::read(self.inputs.files, path, text)?;
        let reader = Reader::new(&self.inputs, &document, None);
        let runs = keys
            .hazard
            .as_ref()
            .map(|table| list_runs(&reader, table.get_ref(), Expected::Many))
            .transpose()?
            .unwrap_or_default();
        let Some(first) = runs.first() else {
            let cure = "give `arrival`, `depth` or `perimeters` under [hazard] as a pattern or a list, such as \"runs/*.tif\"";
            return Err(Error::new(Fault::BadSetting, "it has no runs", cure));
        };
        let first = build(Reader::new(&self.inputs, &document, Some(first)), &keys)?;
        Ok(Runs { inputs: self.inputs.clone(), document, keys, runs, first })
    }
}

/// That of its one file, or else of their folder.
fn name_of(run: &RunFiles) -> &str {
    let name = run[0].get_ref();
    let folder = Path::new(name)
        .parent()
        .and_then(Path::to_str)
        .filter(|folder| run.len() > 1 && !folder.is_empty());
    folder.unwrap_or(name)
}

impl Runs<'_> {
    /// The scenario, as it stands under the first run alone.
    pub fn scenario(&self) -> Arc<dyn Scenario> {
        self.first.scenario()
    }

    /// The name of each run.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.runs.iter().map(name_of)
    }

    /// Every file that is read.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = self.scenario().overview().sources.files.clone();
        files.extend(self.runs[1..].iter().flatten().map(|name| self.document.beside(name)));
        files
    }

    /// Reads the run with this number. An error names it.
    pub fn read(&self, number: usize) -> Result<Run, Error> {
        let files = &self.runs[number];
        let mut reader = Reader::new(&self.inputs, &self.document, Some(files));
        let table = self.keys.hazard.as_ref().expect("it has runs");
        let run = match &self.first {
            Loaded::Roads(scenario) => run_on_roads(&mut reader, table.get_ref(), files, scenario),
            Loaded::Terrain(scenario) => read_for_terrain(&mut reader, table, scenario),
        };
        let mut run = run.map_err(|error| error.in_file(name_of(files)))?;
        run.cautions = reader.cautions;
        Ok(run)
    }
}

fn read_for_terrain<'a>(
    reader: &mut Reader<'a>,
    table: &'a Spanned<HazardKeys>,
    scenario: &TerrainScenario,
) -> Result<Run, Error> {
    let alignment = Alignment { ground: scenario.ground().clone() };
    let given = precautions(reader, Some(table.get_ref()))?;
    let mut lay_over = |precautions: &mut Precautions| {
        let (hazard_data, terrain) =
            (HazardData::open(reader, table)?, scenario.course().terrain());
        on_terrain(reader, hazard_data, table.get_ref(), (&alignment, terrain), [], precautions)
    };
    let mut remaining = given;
    let mut run = scenario.run(&lay_over(&mut remaining)?, remaining)?;
    if remaining.clearance != given.clearance {
        run.arrival = lay_over(&mut Precautions::default())?.arrival.values().collect();
    }
    Ok(run)
}

impl fmt::Debug for Runs<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Runs({})", self.runs.len())
    }
}
