//! Where a runner who goes forward may be, and when.

use super::engine::Step;

/// Its times count from the departure.
pub(super) struct Clock<'a> {
    pub depart: f64,
    pub arrival: &'a [f32],
}

impl Clock<'_> {
    #[inline(always)]
    pub fn is_open(&self, index: usize, elapsed: f64) -> bool {
        self.depart + elapsed < self.arrival[index].into()
    }

    /// Whether a move that begins `now` is safe at its end, and on both sides at its middle.
    #[inline(always)]
    pub fn allows(&self, now: f64, step: &Step) -> bool {
        let are_open = |sides: [usize; 2]| {
            sides.into_iter().all(|side| self.is_open(side, now + step.time / 2.0))
        };
        self.is_open(step.next, now + step.time) && step.sides.is_none_or(are_open)
    }
}
