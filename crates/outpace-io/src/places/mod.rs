//! Lists of homes, in CSV or a vector file.

mod columns;
mod fields;
mod list;
mod numbers;
mod table;

pub use list::{Options, PlaceList};
pub use numbers::is_number;
pub use table::{Style, Table};
