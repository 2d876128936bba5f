//! Values on cells, checked, whether they come from files or from arrays.

pub(crate) mod cautions;
mod flood;
mod ground;
mod hazard;
mod layer;
mod precautions;
mod round_earth;
mod rounding;
mod run;

pub use cautions::data_ends;
pub use flood::Flood;
pub use ground::Ground;
pub use hazard::{Hazard, Outside, Times};
pub use layer::{Layer, Origin};
pub use precautions::Precautions;
pub use rounding::{early, not_after};
pub use run::Run;
