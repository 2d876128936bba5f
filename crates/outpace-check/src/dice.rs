//! Random numbers that are the same for a seed on every platform, a browser's 32 bits too.

use std::ops::RangeBounds;

pub struct Dice(fastrand::Rng);

impl Dice {
    pub fn with_seed(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn usize(&mut self, range: impl RangeBounds<usize>) -> usize {
        let bounds =
            [range.start_bound(), range.end_bound()].map(|bound| bound.map(|&at| at as u64));
        self.0.u64((bounds[0], bounds[1])) as usize
    }

    pub fn u8(&mut self, range: impl RangeBounds<u8>) -> u8 {
        self.0.u8(range)
    }

    pub fn bool(&mut self) -> bool {
        self.0.bool()
    }

    pub fn f64(&mut self) -> f64 {
        self.0.f64()
    }

    pub fn choice<T: Copy>(&mut self, all: &[T]) -> Option<T> {
        (!all.is_empty()).then(|| all[self.usize(..all.len())])
    }

    pub fn shuffle<T>(&mut self, all: &mut [T]) {
        (1..all.len()).for_each(|last| all.swap(last, self.usize(..=last)));
    }
}
