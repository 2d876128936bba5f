//! Where a grid lies on the earth, and how large its cells truly are.

mod crs;
mod keys;
mod placement;

pub(crate) use crs::Crs;
pub(crate) use keys::metres_in;
pub(crate) use placement::Placement;
