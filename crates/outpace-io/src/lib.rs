//! Files to [`outpace`]'s model. It only reads: it searches, draws and reports nothing.
//!
//! ```
//! use outpace_io::contest::Cases;
//!
//! for case in Cases::from_bytes("4 4\n####\n#JF#\n#..#\n#..#\n", None) {
//!     let case = case?;
//!     let escape = case.grid().escape(case.start(), 0)?.expect("there is a way out");
//!     assert_eq!(escape.time(), 3.0);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod contest;
pub mod places;
pub mod scenario;

pub use outpace_base::{Caution, Disk, Doubt, Error, Fault, Files, Language, Memory};

/// Arrays to a scenario, with the checks and the cautions that files get. Start at
/// [`Builder`](builder::Builder).
pub mod builder {
    pub use outpace_model::layers::{Flood, Ground, Layer, Precautions};
    pub use outpace_model::terrain::{Builder, Exit, TerrainScenario};
}

/// Whether a file is taken for a scenario, and not for a contest map.
pub fn is_scenario(path: &std::path::Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}
