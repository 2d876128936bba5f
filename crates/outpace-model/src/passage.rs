//! The law of deadlines along a line. Every deadline, route, map and queue on roads comes from this, and
//! every walk to a road or to passable ground.

pub(crate) const NEVER: f64 = f64::INFINITY;

/// Some way from one point to another, in one direction: a piece of road, a link, a walk, a route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Passage<Point> {
    pub time: f64,
    /// It must be begun before this, whatever lies beyond it.
    deadline: f64,
    /// The first point of it that sets that.
    tightest: Option<Point>,
}

impl<Point: Copy> Passage<Point> {
    pub const EMPTY: Self = Self { time: 0.0, deadline: NEVER, tightest: None };

    /// The law: the deadline at its start, given that at its end.
    #[inline]
    pub fn allows(self, onward: f64) -> f64 {
        let in_time = onward - self.time;
        if in_time < self.deadline { in_time } else { self.deadline }
    }

    /// A piece about a point, which takes `time`, and must be left behind before its `arrival`.
    #[inline]
    pub fn past(point: Point, time: f64, arrival: f64) -> Self {
        let deadline = Self { time, ..Self::EMPTY }.allows(arrival);
        Self { time, deadline, tightest: (arrival < NEVER).then_some(point) }
    }

    /// This, and then `next`.
    #[inline]
    pub fn then(self, next: Self) -> Self {
        let deadline = self.allows(next.deadline);
        let tightest = if deadline < self.deadline { next.tightest } else { self.tightest };
        Self { time: self.time + next.time, deadline, tightest }
    }

    /// The time before which its end must be reached. With that and its time, it is one edge.
    #[inline]
    pub fn arrival(self) -> f64 {
        self.deadline + self.time
    }

    /// With its tightest point in full. Long rows of pieces are joined sooner with less than that.
    #[inline]
    pub fn located<Full>(self, locate: impl FnOnce(Point) -> Full) -> Passage<Full> {
        Passage { time: self.time, deadline: self.deadline, tightest: self.tightest.map(locate) }
    }

    /// The point of it that sets its deadline, unless what lies onward does.
    pub fn pinch(self, onward: f64) -> Option<Point> {
        self.tightest.filter(|_| self.allows(onward) == self.deadline)
    }
}

impl<Point: Copy> FromIterator<Self> for Passage<Point> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Self>>(passages: I) -> Self {
        passages.into_iter().fold(Self::EMPTY, Self::then)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn piece(time: f64, arrival: f64, share: f64) -> Passage<f64> {
        Passage::past(share, time, arrival)
    }

    #[test]
    fn pieces_in_a_row_allow_what_each_allows_in_turn() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let mut any_time = || if rng.bool() { NEVER } else { f64::from(rng.u8(..)) };
            let pieces: Vec<_> = (1..6).map(|time| (f64::from(time), any_time())).collect();
            let onward = any_time();
            let plain = pieces.iter().rfold(onward, |next, (time, lost)| next.min(*lost) - time);
            let whole: Passage<_> =
                pieces.iter().map(|&(time, lost)| piece(time, lost, 0.0)).collect();
            assert_eq!(whole.allows(onward), plain);
        }
    }

    #[test]
    fn the_first_of_equally_tight_points_is_the_pinch() {
        let whole = piece(10.0, 50.0, 0.1).then(piece(10.0, 60.0, 0.2));

        assert_eq!(
            [NEVER, 60.0, 59.0].map(|onward| whole.pinch(onward)),
            [Some(0.1), Some(0.1), None]
        );
    }
}
