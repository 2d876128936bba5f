//! The cells of a search that one thread may change. At first, that is all of them.

use super::queue::{Entry, Queue};

pub(super) struct Share<'a, Extra> {
    /// The index of the first of its labels.
    pub first: usize,
    pub labels: &'a mut [f64],
    /// One beside each label, or none at all.
    pub extras: &'a mut [Extra],
    pub queue: Queue,
    /// Entries for the search that follows this one, with their keys.
    pub later: Vec<(f64, Entry)>,
    /// The earliest that has settled, if the search ends there. It is final once its whole bucket has.
    pub exit: Option<Entry>,
}

impl<'a, Extra> Share<'a, Extra> {
    pub fn whole(labels: &'a mut [f64], extras: &'a mut [Extra], queue: Queue) -> Self {
        Self { first: 0, labels, extras, queue, later: Vec::new(), exit: None }
    }

    #[inline(always)]
    pub fn has(&self, index: usize) -> bool {
        index.wrapping_sub(self.first) < self.labels.len()
    }

    #[inline(always)]
    pub fn label(&self, index: usize) -> f64 {
        self.labels[index - self.first]
    }

    #[inline(always)]
    pub fn set_label(&mut self, index: usize, label: f64) {
        self.labels[index - self.first] = label;
    }

    #[inline(always)]
    pub fn extra(&mut self, index: usize) -> &mut Extra {
        &mut self.extras[index - self.first]
    }

    /// Lends out its cells, cut at these indexes, and hands over the entries in its queue's window.
    pub fn split(&mut self, borders: &[usize]) -> Vec<Share<'_, Extra>> {
        let (mut labels, mut extras) = (&mut *self.labels, &mut *self.extras);
        let mut shares = Vec::new();
        for &first in borders.iter().rev().chain(&[0]) {
            let lent_labels = labels.split_off_mut(first..).unwrap_or_default();
            let lent_extras = extras.split_off_mut(first..).unwrap_or_default();
            shares.push(Share {
                first,
                ..Share::whole(lent_labels, lent_extras, self.queue.split_off(first))
            });
        }
        shares.reverse();
        shares
    }
}
