//! Coordinate systems, rasters and vectors, as outpace reads and writes them. It knows nothing of races.
//!
//! ```
//! use outpace_base::Memory;
//! use outpace_geo::raster::{Raster, ReadOptions};
//!
//! let text = "ncols 2\nnrows 1\nxllcorner 100\nyllcorner 0\ncellsize 30\n7 9\n";
//! let files = Memory::default().with("heights.asc", text);
//! let raster = Raster::read(&files, "heights.asc".as_ref(), &ReadOptions::default())?;
//! assert_eq!(raster.values, [7.0, 9.0]);
//! assert_eq!(raster.grid.xy([0.5, 1.5]), Some([145.0, 15.0]));
//! # Ok::<(), outpace_base::Error>(())
//! ```

mod crossing;
mod crs;
pub mod dates;
mod grid;
mod line_index;
mod outline;
mod placement;
pub mod raster;
mod resample;
mod style;
mod surface;
pub mod units;
pub mod vector;
mod xml;
mod zone;

pub use crossing::cross_cells;
pub use crs::{Crs, metres_between};
pub use grid::{Grid, Window};
pub use line_index::{LineIndex, Nearest};
pub use outline::outline;
pub use placement::Placement;
pub use resample::{Keep, Resampled, Resampler};
pub use style::{STYLE_MARK, Swatch, raster_style};
pub use surface::{Surface, between};
pub use zone::{Zone, ZoneSet, box_around};

/// An x and a y, a longitude and a latitude, or a [position](Grid).
pub type Point = [f64; 2];
