//! A scenario whose `arrival` names many runs, to be read one at a time.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use outpace_base::{Error, Fault};
use outpace_model::Scenario;
use outpace_model::layers::{Precautions, Run};
use outpace_model::roads::RoadScenario;
use outpace_model::terrain::TerrainScenario;
use toml::Spanned;

use super::align::Alignment;
use super::document::Document;
use super::hazard::{HazardData, on_terrain, precautions, read_run};
use super::inputs::Inputs;
use super::keys::{HazardKeys, Keys};
use super::loader::{Loaded, Loader, build};
use super::read::Reader;

/// A scenario, and the runs of its hazard. Threads may share it.
pub struct Runs<'a> {
    inputs: Inputs<'a>,
    document: Document,
    keys: Keys,
    names: Vec<Spanned<String>>,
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
        let Some(arrival) = keys.hazard.as_ref().and_then(|table| table.get_ref().arrival.as_ref())
        else {
            let cure =
                "give `arrival` under [hazard] as a pattern or a list, such as \"runs/*.tif\"";
            return Err(Error::new(Fault::BadSetting, "it has no runs", cure));
        };
        let names = Reader::new(&self.inputs, &document, None).expand(arrival)?;
        let first = build(Reader::new(&self.inputs, &document, Some(&names[0])), &keys)?;
        Ok(Runs { inputs: self.inputs.clone(), document, keys, names, first })
    }
}

impl Runs<'_> {
    /// The scenario, as it stands under the first run alone.
    pub fn scenario(&self) -> Arc<dyn Scenario> {
        self.first.scenario()
    }

    /// The name of each run.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.names.iter().map(|name| &**name.get_ref())
    }

    /// Every file that is read.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = self.scenario().overview().sources.files.clone();
        files.extend(self.names[1..].iter().map(|name| self.document.beside(name)));
        files
    }

    /// Reads the run with this number. An error names it.
    pub fn read(&self, number: usize) -> Result<Run, Error> {
        let name = &self.names[number];
        let mut reader = Reader::new(&self.inputs, &self.document, Some(name));
        let table = self.keys.hazard.as_ref().expect("it has runs");
        let run = match &self.first {
            Loaded::Roads(scenario) => read_for_roads(&mut reader, table, name, scenario),
            Loaded::Terrain(scenario) => read_for_terrain(&mut reader, table, scenario),
        };
        let mut run = run.map_err(|error| error.in_file(name.get_ref()))?;
        run.cautions = reader.cautions;
        Ok(run)
    }
}

fn read_for_roads(
    reader: &mut Reader<'_>,
    table: &Spanned<HazardKeys>,
    name: &Spanned<String>,
    scenario: &RoadScenario,
) -> Result<Run, Error> {
    let hazard = scenario.hazard().expect("it has runs");
    let (grid, window) = hazard.read_from.as_ref().expect("they are rasters");
    hazard.run(read_run(reader, table.get_ref(), name, grid, window)?)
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
        write!(f, "Runs({})", self.names.len())
    }
}
