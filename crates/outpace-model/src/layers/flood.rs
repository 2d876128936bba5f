use outpace_base::{Error, Fault};

use super::rounding::not_after;

/// Makes an arrival from snapshots of a depth, one at a time.
///
/// A cell is lost once its value is above the threshold, and stays lost. Its arrival is the time of
/// the last snapshot before that, or 0 if there is none.
///
/// ```
/// use outpace_model::layers::Flood;
///
/// let mut flood = Flood::new(0.5, false);
/// flood.add(60.0, &[0.9, 0.0, 0.0])?;
/// flood.add(120.0, &[0.0, 0.6, 0.5])?;
/// assert_eq!(flood.into_arrival(), [0.0, 60.0, f32::INFINITY]);
/// # Ok::<(), outpace_base::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Flood {
    threshold: f32,
    arrival: Vec<f32>,
    last_time: Option<f64>,
    /// Kept only to interpolate.
    last_depths: Option<Vec<f32>>,
}

impl Flood {
    /// With `interpolate`, the arrival is where a straight line between two snapshots crosses the
    /// threshold. That may be later than the truth.
    pub fn new(threshold: f32, interpolate: bool) -> Self {
        Self {
            threshold,
            arrival: Vec::new(),
            last_time: None,
            last_depths: interpolate.then(Vec::new),
        }
    }

    /// Adds the next snapshot, in which NaN is dry. Fails unless it is later than the last, and as large.
    pub fn add(&mut self, seconds: f64, depths: &[f32]) -> Result<(), Error> {
        if !seconds.is_finite() || self.last_time.is_some_and(|last| seconds <= last) {
            let message = format!("the snapshot at {seconds} s is not after the one before it");
            return Err(Error::new(
                Fault::BadValue,
                message,
                "give them in the order of their times, each once",
            ));
        }
        if self.last_time.is_none() {
            self.arrival = vec![f32::INFINITY; depths.len()];
        } else if depths.len() != self.arrival.len() {
            return Err(Error::new(
                Fault::Misaligned,
                "the snapshots differ in size",
                "give all on one grid",
            ));
        }
        let before = self.last_time.replace(seconds).unwrap_or(0.0);
        let (threshold, earliest) = (self.threshold, not_after(before));
        let last_depths = self.last_depths.as_deref().unwrap_or_default();
        for (cell, (arrival, &depth)) in self.arrival.iter_mut().zip(depths).enumerate() {
            if depth > threshold && *arrival == f32::INFINITY {
                let share = |last: f32| {
                    (f64::from(threshold) - f64::from(last)) / (f64::from(depth) - f64::from(last))
                };
                // A negative depth may be a mark for "dry", from which the water would seem to rise slowly.
                let last = last_depths
                    .get(cell)
                    .filter(|last| !last.is_nan())
                    .map(|last| last.max(threshold.min(0.0)));
                *arrival = last
                    .map_or(earliest, |last| not_after(before + share(last) * (seconds - before)));
            }
        }
        if let Some(last) = &mut self.last_depths {
            depths.clone_into(last);
        }
        Ok(())
    }

    /// In seconds, with infinity where it never comes.
    pub fn into_arrival(self) -> Vec<f32> {
        self.arrival
    }
}
