//! A scenario's exits: single places, zones from a raster, or the whole edge.

use outpace::Cell;
use outpace::terrain::Terrain;
use toml::Spanned;

use super::Map;
use super::file::{ExitKeys, File, PlaceKeys};
use super::layers::{Loader, is_marker};
use crate::Error;

pub(super) struct Exit {
    pub name: String,
    pub is_shelter: bool,
    /// Its passable cells.
    pub extent: Extent,
}

pub(super) enum Extent {
    One(Cell),
    /// The columns in a row, and a bit for each cell.
    Many(usize, Vec<u64>),
}

impl Extent {
    fn of(map: &Map, has: impl Fn(Cell) -> bool) -> Self {
        let mut bits = vec![0; (map.size[0] * map.size[1]).div_ceil(64)];
        for (index, _) in map.cells().enumerate().filter(|&(_, cell)| has(cell)) {
            bits[index / 64] |= 1 << (index % 64);
        }
        Self::Many(map.size[1], bits)
    }

    pub fn contains(&self, cell @ [row, col]: Cell) -> bool {
        match self {
            Self::One(own) => *own == cell,
            Self::Many(cols, bits) => {
                let index = row.saturating_mul(*cols).saturating_add(col);
                col < *cols
                    && bits.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 != 0)
            }
        }
    }

    pub fn cells(&self) -> Box<dyn Iterator<Item = Cell> + '_> {
        match self {
            Self::One(cell) => Box::new(std::iter::once(*cell)),
            Self::Many(cols, bits) => {
                let indexes = (0..bits.len())
                    .filter(|&word| bits[word] != 0)
                    .flat_map(|word| word * 64..word * 64 + 64);
                Box::new(
                    indexes
                        .map(move |index| [index / cols, index % cols])
                        .filter(|&cell| self.contains(cell)),
                )
            }
        }
    }
}

impl Loader<'_> {
    pub fn exits(&mut self, file: &File, map: &Map, terrain: &Terrain) -> Result<Vec<Exit>, Error> {
        if file.exits.is_empty() {
            return Err(Error::new(
                "it has no exits",
                "add an [[exits]] table with a place, a file or edge = true",
            ));
        }
        let exit = |(number, keys): (usize, &Spanned<ExitKeys>)| {
            let name = keys.get_ref().name.clone().unwrap_or(format!("exit {}", number + 1));
            let extent = self.extent(
                keys,
                &format!("the exit {name:?}"),
                file.terrain.nodata,
                map,
                terrain,
            )?;
            Ok(Exit { name, is_shelter: keys.get_ref().shelter, extent })
        };
        file.exits.iter().enumerate().map(exit).collect()
    }

    fn extent(
        &mut self,
        keys: &Spanned<ExitKeys>,
        what: &str,
        nodata: Option<f64>,
        map: &Map,
        terrain: &Terrain,
    ) -> Result<Extent, Error> {
        let (span, &ExitKeys { lonlat, xy, cell, ref file, edge, .. }) =
            (keys.span(), keys.get_ref());
        let ([rows, cols], is_place) =
            (map.size, lonlat.is_some() || xy.is_some() || cell.is_some());
        let extent = match (is_place, file, edge) {
            (true, None, false) => Extent::One(self.locate(
                &PlaceKeys { lonlat, xy, cell },
                span.clone(),
                what,
                map,
                terrain,
            )?),
            (false, Some(name), false) => {
                let layer = self.layer(name, nodata, map, "near")?;
                layer.check(is_marker, "part of an exit", "terrain")?;
                Extent::of(map, |[row, col]| {
                    layer.raster.values[row * cols + col].abs() > 0.0
                        && terrain.is_passable([row, col])
                })
            }
            (false, None, true) => Extent::of(map, |[row, col]| {
                (row == 0 || col == 0 || row == rows - 1 || col == cols - 1)
                    && terrain.is_passable([row, col])
            }),
            _ => {
                return Err(self.fault(
                    span,
                    format!("{what} must be exactly one thing"),
                    "give one of lonlat, xy, cell, file and edge = true",
                ));
            }
        };
        if extent.cells().next().is_none() {
            return Err(self.fault(
                span,
                format!("{what} has no passable cell"),
                "make it overlap ground that can be walked",
            ));
        }
        Ok(extent)
    }
}
