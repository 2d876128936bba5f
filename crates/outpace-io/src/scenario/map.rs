//! Between places on the earth and cells of the terrain.

use std::fmt;

use outpace::Cell;
use outpace::terrain::Terrain;

use crate::Error;
use crate::geo::{Crs, Placement};

/// A place on a scenario's map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Place {
    /// `[row, col]`, from 0.
    Cell(Cell),
    /// `[x, y]` in the map's own coordinates.
    Xy([f64; 2]),
    /// `[longitude, latitude]` in WGS 84.
    LonLat([f64; 2]),
}

impl Place {
    pub(crate) fn swapped(self) -> Self {
        match self {
            Self::Cell([row, col]) => Self::Cell([col, row]),
            Self::Xy([x, y]) => Self::Xy([y, x]),
            Self::LonLat([lon, lat]) => Self::LonLat([lat, lon]),
        }
    }

    pub(crate) fn parts(self) -> &'static str {
        match self {
            Self::Cell(_) => "row and column",
            Self::Xy(_) => "x and y",
            Self::LonLat(_) => "longitude and latitude",
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => write!(f, "cell = {cell:?}"),
            Self::Xy(xy) => write!(f, "xy = {xy:?}"),
            Self::LonLat(lonlat) => write!(f, "lonlat = {lonlat:?}"),
        }
    }
}

/// The terrain's grid, on which every other layer must lie.
pub(crate) struct Map {
    pub size: [usize; 2],
    pub placement: Option<Placement>,
    pub crs: Option<Crs>,
}

impl Map {
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let [rows, cols] = self.size;
        (0..rows).flat_map(move |row| (0..cols).map(move |col| [row, col]))
    }

    pub fn lonlat(&self, cell: Cell) -> Option<[f64; 2]> {
        self.crs.as_ref()?.to_lonlat(self.placement?.xy(cell.map(|part| part as f64 + 0.5)))
    }

    /// Fails unless longitudes and latitudes can be used.
    pub fn on_earth(&self) -> Result<(&Crs, Placement), Error> {
        let known = self
            .crs
            .as_ref()
            .zip(self.placement)
            .filter(|_| self.lonlat(self.size.map(|count| count / 2)).is_some());
        known.ok_or_else(|| match &self.crs {
            Some(crs) if self.placement.is_some() => {
                Error::new(format!("outpace cannot convert between {} and longitude and latitude", crs.name), "reproject the rasters to UTM with gdalwarp, or use xy")
            }
            _ => Error::new("the map has no coordinate system, so it has no longitudes and latitudes", "give a georeferenced terrain, with crs = \"EPSG:…\" under [terrain] if its file names none"),
        })
    }

    /// A place as a row and column with fractions. It is NaN if the map's system cannot hold it.
    pub fn position(&self, place: Place) -> Result<[f64; 2], Error> {
        Ok(match place {
            Place::Cell(cell) => cell.map(|part| part as f64 + 0.5),
            Place::Xy(xy) => self
                .placement
                .ok_or_else(|| {
                    Error::new(
                        "the map has no coordinates",
                        "give the place as a cell: its row and column",
                    )
                })?
                .position(xy),
            Place::LonLat(lonlat @ [lon, lat]) => {
                let (crs, placement) = self.on_earth()?;
                let Some([x, y]) =
                    crs.project(lonlat).filter(|_| lon.abs() <= 360.0 && lat.abs() <= 90.0)
                else {
                    return Ok([f64::NAN; 2]);
                };
                // A grid of degrees may run from 0 to 360.
                let middle = placement.xy(self.size.map(|count| count as f64 / 2.0))[0];
                placement.position([
                    if crs.unit.is_none() { x + 360.0 * ((middle - x) / 360.0).round() } else { x },
                    y,
                ])
            }
        })
    }

    pub fn cell_at(&self, position: [f64; 2]) -> Option<Cell> {
        (0..2)
            .all(|axis| (0.0..self.size[axis] as f64).contains(&position[axis]))
            .then(|| position.map(|part| part as usize))
    }

    /// The passable cell at a place, which is `what`.
    pub fn locate(&self, place: Place, what: &str, terrain: &Terrain) -> Result<Cell, Error> {
        let position = self.position(place)?;
        let cell = self.cell_at(position);
        if let Some(cell) = cell.filter(|&cell| terrain.is_passable(cell)) {
            return Ok(cell);
        }
        let fault = cell.map_or(
            format!("is off the map of {} rows and {} columns", self.size[0], self.size[1]),
            |cell| format!("is on the blocked cell {cell:?}"),
        );
        let nearest =
            self.nearest_passable(position, f64::INFINITY, terrain).map(|(cell, metres)| {
                let lonlat = self
                    .lonlat(cell)
                    .map(|[lon, lat]| format!(" (lonlat = [{lon:.6}, {lat:.6}])"))
                    .unwrap_or_default();
                format!("the nearest passable cell is {cell:?}{lonlat}, {metres:.1} m away")
            });
        let cure = if cell.is_none() && self.cell_at(self.position(place.swapped())?).is_some() {
            format!("its {} seem swapped: {} is on the map", place.parts(), place.swapped())
        } else {
            nearest.unwrap_or("check its coordinates".to_owned())
        };
        Err(Error::new(format!("{what}, at {place}, {fault}"), cure))
    }

    /// The passable cell whose centre is nearest, within `limit` metres, and how far that is.
    pub fn nearest_passable(
        &self,
        position: [f64; 2],
        limit: f64,
        terrain: &Terrain,
    ) -> Option<(Cell, f64)> {
        let steps = terrain.cell_size(position[0] as usize);
        let distance = |cell: Cell| {
            (0..2)
                .map(|axis| ((cell[axis] as f64 + 0.5 - position[axis]) * steps[axis]).powi(2))
                .sum::<f64>()
                .sqrt()
        };
        // Windows that double, so that the work follows the distance.
        let mut radius = steps[0].max(steps[1]);
        while position.iter().all(|part| part.abs() < 1e15) {
            let [rows, cols] = [0, 1].map(|axis| {
                let reach = radius / steps[axis];
                (position[axis] - reach) as usize
                    ..self.size[axis].min((position[axis] + reach + 1.0) as usize)
            });
            let is_whole_map = [rows.len(), cols.len()] == self.size;
            let cells = rows
                .flat_map(|row| cols.clone().map(move |col| [row, col]))
                .filter(|&cell| terrain.is_passable(cell));
            let best = cells
                .map(|cell| (cell, distance(cell)))
                .min_by(|one, other| one.1.total_cmp(&other.1));
            if is_whole_map || radius >= limit || best.is_some_and(|best| best.1 <= radius) {
                return best.filter(|best| best.1 <= limit);
            }
            radius *= 2.0;
        }
        None
    }
}
