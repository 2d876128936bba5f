//! Sparse fronts, as one first-in, first-out queue of words.
//!
//! Each entry carries its tick and side, so there is no loop over ticks: in a corridor, that loop
//! would cost more than the step itself. In a maze no branch predictor can tell which way is open,
//! so every move is written to the queue, and counts only if it claimed something.

use super::lone::walk;
use super::{Side, Watch};
use crate::ticks::layout::{Layout, SIDE};

/// Some cells of one word. As one number, a step to another word and tick is a single addition.
///
/// ```text
///  63         32 31                     17    16     15     0
/// |    word     | ticks since burst began | runner? | cells  |
///                \_____________ the stamp _________/
/// ```
#[derive(Clone, Copy, Default)]
pub(super) struct Entry(u64);

const STAMP: u32 = 16;
const ONE_TICK: u64 = 2 << STAMP;
const ONE_WORD: u64 = 1 << 32;
/// The longest burst whose stamps fit their 16 bits.
const MOST_TICKS: u64 = (1 << 15) - 2;
/// The most entries that one entry leads to.
const FAN_OUT: usize = 5;
/// The cells of a word that touch another strip.
pub(super) const SIDES: u16 = 1 | 1 << (SIDE - 1);
/// With no more entries than this, each must wait for the one before, unless it branches.
const FEW: usize = 3;
/// With more entries than this, it takes too long to find how far apart they are.
const MOST_APART: usize = 24;
/// A front that is run alone may open into a hall, where tiles would be far cheaper.
const LONGEST_APART: u64 = 256;

impl Entry {
    pub fn new(side: Side, word: usize, bits: u16) -> Self {
        Self(word as u64 * ONE_WORD + ((side as u64) << STAMP) + u64::from(bits))
    }

    pub fn word(self) -> usize {
        (self.0 >> 32) as usize
    }

    pub fn bits(self) -> u16 {
        self.0 as u16
    }

    fn age(self) -> u64 {
        u64::from(self.0 as u32) / ONE_TICK
    }

    pub fn aged(self, ticks: u64) -> Self {
        Self(self.0 + ticks * ONE_TICK)
    }

    pub fn side(self) -> Side {
        if self.0 >> STAMP & 1 == 0 { Side::Hazard } else { Side::Runner }
    }
}

/// Between bursts, the fronts are `entries[..len]`, the hazard's first.
#[derive(Default)]
pub(super) struct Queue {
    entries: Vec<Entry>,
    len: usize,
    /// How many bursts in a row have left `len` as it was. In a maze it keeps changing.
    steady: u32,
    /// For one front at a time.
    alone: Option<Box<Queue>>,
}

impl Queue {
    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn holds(&self, side: Side) -> bool {
        let fronts = &self.entries[..self.len];
        let end = if side == Side::Hazard { fronts.first() } else { fronts.last() };
        end.is_some_and(|entry| entry.side() == side)
    }

    pub fn words(&self) -> impl Iterator<Item = (Side, usize, u16)> {
        self.entries[..self.len].iter().map(|entry| (entry.side(), entry.word(), entry.bits()))
    }

    pub fn push(&mut self, side: Side, word: usize, bits: u16) {
        self.make_room(self.len + 1);
        self.entries[self.len] = Entry::new(side, word, bits);
        self.len += 1;
    }

    fn make_room(&mut self, len: usize) {
        if self.entries.len() < len {
            self.entries.resize(len, Entry::default());
        }
    }

    /// Runs for at most `ticks`, and returns how many it ran.
    pub fn run(
        &mut self,
        layout: &Layout,
        free: &mut [u16],
        (now, ticks): (u64, u64),
        least_apart: u64,
        watch: &mut impl Watch,
    ) -> u64 {
        let Some(apart) = self.ticks_apart(layout, least_apart) else {
            return self.run_together(layout, free, (now, ticks), watch);
        };
        let ticks = ticks.min(apart);
        let (mut alone, count) = (self.alone.take().unwrap_or_default(), self.len);
        for number in 0..count {
            let entry = walk(self.entries[number], free, layout.stride, (now, ticks), watch);
            alone.clear();
            alone.push(entry.side(), entry.word(), entry.bits());
            let mut age = entry.age();
            while age < ticks && alone.len > 0 {
                age += alone.run_together(layout, free, (now + age, ticks - age), watch);
            }
            alone.words().for_each(|(side, word, bits)| self.push(side, word, bits));
        }
        self.entries.copy_within(count..self.len, 0);
        self.len -= count;
        self.steady *= u32::from(self.len == count);
        self.alone = Some(alone);
        ticks
    }

    /// The ticks for which no two entries can reach the same cell, if they are few and steady, and it is `least` or more.
    fn ticks_apart(&self, layout: &Layout, least: u64) -> Option<u64> {
        if !(2..=MOST_APART).contains(&self.len) || self.steady < 2 {
            return None;
        }
        let (mut places, mut apart) = ([[0; 3]; MOST_APART], LONGEST_APART);
        for (number, entry) in self.entries[..self.len].iter().enumerate() {
            let (word, bits) = (entry.word() - layout.first, entry.bits());
            let (row, strip) = (word % layout.stride, word / layout.stride * SIDE);
            let [left, right] =
                [bits.trailing_zeros(), bits.ilog2()].map(|lane| strip + lane as usize);
            for &[other_row, other_left, other_right] in &places[..number] {
                let gap = row.abs_diff(other_row)
                    + left.saturating_sub(other_right)
                    + usize::saturating_sub(other_left, right);
                apart = apart.min(gap.saturating_sub(1) as u64 / 2);
            }
            if apart < least {
                return None;
            }
            places[number] = [row, left, right];
        }
        Some(apart)
    }

    fn run_together(
        &mut self,
        layout: &Layout,
        free: &mut [u16],
        (now, ticks): (u64, u64),
        watch: &mut impl Watch,
    ) -> u64 {
        // Enough work to pay for the review that follows, but too little for a front that
        // suddenly widens to run up a bill.
        let mut room = (8 * self.len).max(1024);
        let mut ticks = ticks.min(MOST_TICKS);
        let (mut head, began_with) = (0, self.len);
        if self.len == 1 {
            self.entries[0] = walk(self.entries[0], free, layout.stride, (now, ticks), watch);
        }
        loop {
            self.make_room(room);
            let entries = &mut self.entries[..room];
            let span = (head, self.len);
            (head, self.len) = if self.len <= FEW && self.steady >= 2 {
                grow::<true>(entries, span, free, layout.stride, (now, ticks), watch)
            } else {
                grow::<false>(entries, span, free, layout.stride, (now, ticks), watch)
            };
            self.entries.copy_within(head..self.len, 0);
            (head, self.len) = (0, self.len - head);
            if self.len == 0 || self.entries[0].age() == ticks {
                break;
            }
            // Out of room: finish this tick, and stop there.
            ticks = self.entries[0].age() + 1;
            room = room.max(2 * (self.len + FAN_OUT));
        }
        self.steady = if self.len == began_with { self.steady.saturating_add(1) } else { 0 };
        for entry in &mut self.entries[..self.len] {
            entry.0 -= ticks * ONE_TICK;
        }
        ticks
    }
}

/// Takes entries from `head` and adds what they claim at `tail`, until one is `ticks` old, or
/// entries or room run out. Returns the new head and tail.
#[inline(never)]
fn grow<const BRANCH: bool>(
    entries: &mut [Entry],
    (mut head, mut tail): (usize, usize),
    free: &mut [u16],
    stride: usize,
    (now, ticks): (u64, u64),
    watch: &mut impl Watch,
) -> (usize, usize) {
    let mut entry = entries[head];
    while head < tail && tail + FAN_OUT < entries.len() && entry.age() != ticks {
        head += 1;
        // Read before this entry's writes, or it would wait until all their places are known.
        let (following, was_queued) = (entries[head], head < tail);
        let (word, bits) = (entry.word(), entry.bits());
        watch.word(entry.side(), now + entry.age(), word, bits);

        let next = entry.0 - u64::from(bits) + ONE_TICK;
        let slots = &mut entries[tail..tail + FAN_OUT];
        let mut added = 0;
        let mut claim = |free: &mut u16, wanted: u16, next: u64| {
            let won = *free & wanted;
            if BRANCH && won == 0 {
                return;
            }
            *free ^= won;
            slots[added] = Entry(next + u64::from(won));
            added += usize::from(won != 0);
        };
        let column = &mut free[word - 1..word + 2];
        claim(&mut column[0], bits, next - ONE_WORD);
        claim(&mut column[1], bits << 1 | bits >> 1, next);
        claim(&mut column[2], bits, next + ONE_WORD);
        if bits & SIDES != 0 {
            let hop = stride as u64 * ONE_WORD;
            claim(&mut free[word - stride], bits << (SIDE - 1), next - hop);
            claim(&mut free[word + stride], bits >> (SIDE - 1), next + hop);
        }
        tail += added;
        entry = following;
        if !was_queued {
            entry = std::hint::black_box(entries[head]);
        }
    }
    (head, tail)
}
