//! From OpenStreetMap's ids of nodes to small numbers.

use rustc_hash::FxHashMap;

/// Nodes that were drawn together have ids in a row, and a file lists them so. Sharing an entry, they
/// cost one fetch from memory between them.
const GROUP: i64 = 4;
const NONE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct NodeNumbers(FxHashMap<i64, [u32; GROUP as usize]>);

impl NodeNumbers {
    pub fn get(&self, id: i64) -> Option<u32> {
        let group = self.0.get(&id.div_euclid(GROUP))?;
        Some(group[id.rem_euclid(GROUP) as usize]).filter(|&number| number != NONE)
    }

    /// Its number, which is `next` if it had none.
    pub fn get_or_add(&mut self, id: i64, next: u32) -> u32 {
        let group = self.0.entry(id.div_euclid(GROUP)).or_insert([NONE; GROUP as usize]);
        let number = &mut group[id.rem_euclid(GROUP) as usize];
        if *number == NONE {
            *number = next;
        }
        *number
    }
}
