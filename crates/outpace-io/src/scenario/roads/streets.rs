//! The lines of a file of roads that homes may stand along.

use std::path::Path;

use outpace_base::{Error, Files};
use outpace_geo::vector::{self, Collection, Kind, ReadOptions};
use outpace_model::Mode;
use outpace_model::roads::{Access, Level};

use super::dress::Dress;
use super::{classes, tags};

/// Those for cars, but for motorways, tracks, bridges and tunnels.
pub(crate) fn read_streets(files: &dyn Files, path: &Path) -> Result<Collection, Error> {
    let mut options = ReadOptions::default();
    (options.kinds, options.keep) = (&[Kind::Line], tags::is_for_roads);
    let (mut features, mut dress) = (Vec::new(), Dress::default());
    let about = vector::read(files, path, &options, &mut |mut feature| {
        dress.remove(&mut feature)?;
        let is_for_cars =
            |class| classes::access(class, Mode::Drive).is_none_or(|access| access == Access::Open);
        let is_street = match classes::usual(&feature) {
            Some(class) => !classes::is_motorway(&class) && classes::each(&class).all(is_for_cars),
            None => !tags::is_other_thing(&feature),
        };
        features.extend((is_street && tags::level(&feature) == Level::Ground).then_some(feature));
        Ok(())
    })?;
    Ok(Collection { features, crs: about.crs })
}
