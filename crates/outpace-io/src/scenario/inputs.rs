//! What a scenario's names are looked up in.

use std::collections::BTreeMap;
use std::sync::Arc;

use outpace::terrain::Monitor;
use outpace_base::Files;
use outpace_geo::raster::Raster;
use outpace_geo::vector::Collection;

/// The files, the layers in memory that stand in for some of them, and who is told of progress.
#[derive(Clone)]
pub(super) struct Inputs<'a> {
    pub files: &'a dyn Files,
    pub monitor: Monitor,
    pub rasters: BTreeMap<String, Arc<Raster>>,
    pub collections: BTreeMap<String, Arc<Collection>>,
}

impl<'a> Inputs<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self {
            files,
            monitor: Monitor::default(),
            rasters: BTreeMap::new(),
            collections: BTreeMap::new(),
        }
    }
}
