//! What a question is asked of.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use outpace::terrain::Monitor;
use outpace_base::{Caution, Error, Fault, Files};
use outpace_io::contest::Case;
use outpace_io::scenario::Loader;
use outpace_model::{Scenario, Town};

/// A contest map or a scenario. Clones share their memory.
#[derive(Clone)]
pub struct Map(pub(crate) Contents);

#[derive(Clone)]
pub(crate) enum Contents {
    Contest(Arc<Contest>),
    Scenario(ScenarioMap),
}

pub(crate) struct Contest {
    pub case: Case,
    pub cautions: Vec<Caution>,
}

#[derive(Clone)]
pub(crate) struct ScenarioMap {
    pub scenario: Arc<dyn Scenario>,
    /// Its deadlines, if they have been found already.
    pub searched: Option<Arc<dyn Town>>,
}

impl Map {
    /// Reads a scenario. All work on it reports to `monitor`.
    pub fn load(files: &dyn Files, path: &Path, monitor: Monitor) -> Result<Self, Error> {
        Ok(Loader::new(files).with_monitor(monitor).load(path)?.scenario().into())
    }

    /// A contest map, with the cautions that reading it raised.
    pub fn contest(case: Case, cautions: &[Caution]) -> Self {
        Self(Contents::Contest(Arc::new(Contest { case, cautions: cautions.to_vec() })))
    }

    /// The rows and columns that its [`RaceReport`](crate::RaceReport) has.
    pub fn race_size(&self) -> [usize; 2] {
        match &self.0 {
            Contents::Contest(contest) => [contest.case.grid().rows(), contest.case.grid().cols()],
            Contents::Scenario(map) => map.scenario.race_size(),
        }
    }

    /// The files of a scenario.
    pub fn files(&self) -> &[PathBuf] {
        self.scenario().map_or(&[], |map| &map.scenario.overview().sources.files)
    }

    pub(crate) fn scenario(&self) -> Result<&ScenarioMap, Error> {
        let Contents::Scenario(map) = &self.0 else {
            let message = "this question is not for a contest map";
            return Err(Error::new(Fault::BadSetting, message, "give a scenario"));
        };
        Ok(map)
    }
}

impl From<Case> for Map {
    fn from(case: Case) -> Self {
        Self::contest(case, &[])
    }
}

impl From<Arc<dyn Scenario>> for Map {
    fn from(scenario: Arc<dyn Scenario>) -> Self {
        Self(Contents::Scenario(ScenarioMap { scenario, searched: None }))
    }
}

/// A town's scenario. Its deadlines are not searched for again, but its places are each question's own.
impl From<Arc<dyn Town>> for Map {
    fn from(town: Arc<dyn Town>) -> Self {
        Self(Contents::Scenario(ScenarioMap { scenario: town.scenario(), searched: Some(town) }))
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map").field("files", &self.files()).finish_non_exhaustive()
    }
}
