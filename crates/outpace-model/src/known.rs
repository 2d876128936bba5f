//! Deadlines, as far as the hazard is known.

use outpace::Status;

/// A deadline, or for a way that is still open when the hazard's data ends, a floor under it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KnownDeadline {
    /// Infinity with no deadline, minus infinity with no way out, and NaN if blocked or off the map.
    pub seconds: f64,
    /// Whether it is only the last start that gets out before the data ends.
    pub is_floor: bool,
}

impl KnownDeadline {
    /// Of what is blocked, or off the map.
    pub const UNKNOWN: Self = Self::exact(f64::NAN);

    /// One that does not depend on where the data ends.
    pub const fn exact(seconds: f64) -> Self {
        Self { seconds, is_floor: false }
    }

    /// From what a search found, its route's time, and the [horizon](crate::Overview::horizon).
    #[inline]
    pub fn new(found: f64, travel: f64, horizon: f64) -> Self {
        let is_floor = found == f64::INFINITY && horizon < f64::INFINITY;
        Self { seconds: if is_floor { horizon - travel } else { found }, is_floor }
    }

    /// What the search found: infinity in place of a floor.
    pub fn in_data(self) -> f64 {
        if self.is_floor { f64::INFINITY } else { self.seconds }
    }

    /// What it comes to, unless it is NaN.
    pub fn status(self) -> Status {
        if self.is_floor { Status::OpenAtEnd } else { Status::of(self.seconds) }
    }

    /// The earlier time. It is a floor only if the hazard closes neither. NaN counts for nothing.
    #[must_use]
    pub fn min(self, other: Self) -> Self {
        let is_closed = self.in_data().min(other.in_data()) < f64::INFINITY;
        Self {
            seconds: self.seconds.min(other.seconds),
            is_floor: (self.is_floor || other.is_floor) && !is_closed,
        }
    }
}
