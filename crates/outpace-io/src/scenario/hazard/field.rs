//! From the values that were read to the model's hazard: as they are, or by spreading over them.

use outpace::Cell;
use outpace_base::Error;
use outpace_model::Place;
use outpace_model::layers::{Ground, Hazard, Layer, Times};
use outpace_model::terrain::locate;
use toml::Spanned;

use super::precautions::moment;
use crate::scenario::keys::{HazardKeys, SourceKeys};
use crate::scenario::read::Reader;

/// The hazard's values on some grid.
pub(super) enum Field<'a> {
    Times(Times<'static>),
    Fuel(Layer<'static>, &'a [Spanned<SourceKeys>]),
}

impl Field<'_> {
    pub fn layer(&mut self) -> &mut Layer<'static> {
        match self {
            Self::Times(Times { layer, .. }) | Self::Fuel(layer, _) => layer,
        }
    }

    /// `first` is the cell of `ground` that the scenario calls `[0, 0]`.
    pub fn into_hazard(
        self,
        reader: &mut Reader<'_>,
        keys: &HazardKeys,
        ground: &Ground,
        first: Cell,
        shelters: impl IntoIterator<Item = Cell>,
    ) -> Result<Hazard, Error> {
        let (document, what) = (reader.document, "the hazard's source");
        let moved = |cell: Cell| [0, 1].map(|axis| cell[axis].saturating_add(first[axis]));
        match self {
            Self::Times(times) => Hazard::from_times(ground, times),
            Self::Fuel(speeds, sources) => {
                let find = |source: &Spanned<SourceKeys>, fuel: &_| {
                    let place =
                        match source.get_ref().place_keys().place(document, source.span(), what)? {
                            Place::Cell(cell) => Place::Cell(moved(cell)),
                            other => other,
                        };
                    locate(place, what, &ground.grid, fuel)
                        .map_err(|error| document.point(source.span(), error))
                };
                let starts = sources.iter().map(|source| match &source.get_ref().at {
                    Some(at) => moment(reader, at, None),
                    None => Ok(0.0),
                });
                let starts = starts.collect::<Result<Vec<_>, _>>()?;
                let find_all = |fuel: &_| {
                    sources
                        .iter()
                        .zip(starts)
                        .map(|(source, at)| Ok((find(source, fuel)?, at)))
                        .collect()
                };
                let mut ground = ground.clone();
                ground.corners = keys.corners.as_ref().map(|key| *key.get_ref());
                ground.diagonals =
                    keys.diagonals.as_ref().map(|key| (*key.get_ref()).into()).or(ground.diagonals);
                Hazard::spread(
                    &ground,
                    speeds,
                    shelters.into_iter().map(moved),
                    find_all,
                    &mut reader.cautions,
                )
            }
        }
    }
}
