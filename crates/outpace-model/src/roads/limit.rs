//! The points of a way on roads that must be passed in time.

use crate::passage::Passage;

/// A point that must be passed in time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Limit {
    pub at: Location,
    pub arrival: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Location {
    Place,
    /// So much of the way from the place to its road.
    Walk {
        share: f64,
    },
    Road {
        link: usize,
        station: f64,
    },
    /// So much of the way from the road to the exit, of the outlet with this number.
    LastWalk {
        outlet: usize,
        share: f64,
    },
}

/// What a passage keeps of its tightest point: a [`Limit`], or nothing, which is twice as quick.
pub(crate) trait Kept: Copy {
    fn of(limit: Limit) -> Self;
}

impl Kept for Limit {
    #[inline]
    fn of(limit: Limit) -> Self {
        limit
    }
}

impl Kept for () {
    #[inline]
    fn of(_: Limit) {}
}

impl<Point: Kept> Passage<Point> {
    #[inline]
    pub(super) fn piece(time: f64, arrival: f64, at: Location) -> Self {
        Self::past(Point::of(Limit { at, arrival }), time, arrival)
    }
}
