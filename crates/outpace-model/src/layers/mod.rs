//! Values on cells, checked, whether they come from files or from arrays.

pub(crate) mod cautions;
mod edge;
mod flood;
mod ground;
mod hazard;
mod layer;
mod precautions;
mod round_earth;
mod rounding;
mod run;

pub use cautions::data_ends;
pub use edge::take_edge;
pub use flood::Flood;
pub use ground::{Corners, Ground};
pub use hazard::{Hazard, Outside, Times};
pub use layer::{Layer, Origin};
pub use precautions::{AfterData, Precautions};
pub use rounding::{early, not_after};
pub use run::Run;
