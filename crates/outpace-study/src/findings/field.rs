//! Numbers for each part of a map: each cell of a terrain, or each stretch of road.

use std::ops::Range;
use std::sync::Arc;

use outpace_model::Stretch;

use super::table::{Column, Value};

/// A column that only a stretch of road has.
pub(crate) type StretchColumn = (Column, fn(&Stretch) -> Value);

pub(crate) struct Field {
    pub bands: Vec<Column>,
    /// The values of some parts, each with all its bands. NaN is none.
    pub read: Arc<dyn Fn(Range<usize>) -> Vec<f32> + Send + Sync>,
    pub stretch_columns: &'static [StretchColumn],
    /// One more band, for each cell of the scenario's grid.
    pub on_grid: Option<(Column, Vec<f32>)>,
}

impl Field {
    /// Of bands that are at hand.
    pub fn of(bands: Vec<(Column, Vec<f32>)>) -> Self {
        let (bands, values): (_, Vec<_>) = bands.into_iter().unzip();
        let read = move |parts: Range<usize>| {
            parts.flat_map(|part| values.iter().map(move |band: &Vec<f32>| band[part])).collect()
        };
        Self { bands, read: Arc::new(read), stretch_columns: &[], on_grid: None }
    }

    /// A deadline as a planner's map holds it: rounded toward early, 0 if it is lost, and NaN if it never is.
    pub fn deadline(time: f64) -> f32 {
        if time.is_nan() || time == f64::INFINITY {
            return f32::NAN;
        }
        outpace_model::layers::early((time.max(0.0) * 10.0).floor() / 10.0)
    }
}
