//! A priority queue for searches whose keys only grow.
//!
//! Keys fall into buckets as wide as the quickest move. Nothing in a bucket can improve anything
//! else in it, so it needs no order. Only a window of buckets exists: keys beyond it wait in a heap,
//! and the window jumps to them. So neither a leap in time nor a wide range of speeds costs more
//! than a heap would.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::prefetch::prefetch;

const BUCKETS: usize = 64 * 64;
/// It comes after every bucket.
pub(super) const NO_BUCKET: usize = BUCKETS;
/// How many widths past the origin a key can be, and still round to a bucket.
const WINDOW: f64 = (BUCKETS - 1) as f64;

/// A cell, with a time and a way whose meaning is the search's own.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub time: f64,
    /// `index << 8 | way`: as one word, an entry is made in registers.
    place: u64,
}

impl Entry {
    #[inline(always)]
    pub fn new(time: f64, index: usize, way: u8) -> Self {
        Self { time, place: (index as u64) << 8 | u64::from(way) }
    }

    #[inline(always)]
    pub fn index(&self) -> usize {
        (self.place >> 8) as usize
    }

    #[inline(always)]
    pub fn way(&self) -> u8 {
        self.place as u8
    }
}

pub(super) struct Queue {
    per_width: f64,
    /// The key at which the window begins, and the bucket last taken, twice over.
    origin: f64,
    current: usize,
    floor: f64,
    buckets: Box<[Vec<Entry>; BUCKETS]>,
    /// A bit for each bucket that holds anything.
    in_use: [u64; BUCKETS / 64],
    /// Emptied buckets' memory, so that only those in use hold any.
    spare: Vec<Vec<Entry>>,
    far: BinaryHeap<Keyed>,
}

impl Queue {
    pub fn new(quickest_move: f64) -> Self {
        Self {
            // A little narrower, to allow for rounding.
            per_width: 1.001 / quickest_move,
            origin: f64::NEG_INFINITY,
            current: 0,
            floor: 0.0,
            buckets: Box::new([const { Vec::new() }; BUCKETS]),
            in_use: [0; BUCKETS / 64],
            spare: Vec::new(),
            far: BinaryHeap::new(),
        }
    }

    /// `key` must be finite.
    #[inline(always)]
    pub fn push(&mut self, key: f64, entry: Entry) {
        // Rounding can leave a key a hair before the bucket last taken.
        let place = (key - self.origin) * self.per_width;
        let place = if place < self.floor { self.floor } else { place };
        if place >= WINDOW {
            return self.push_far(key, entry.time, entry.place);
        }
        // Adding 2⁵² leaves the nearest whole number in the low bits, faster than a checked cast.
        let number = (place + (1_u64 << 52) as f64).to_bits() as usize % BUCKETS;
        let bucket = &mut self.buckets[number];
        if bucket.len() < bucket.capacity() {
            prefetch(bucket, bucket.len() + 6);
            bucket.push(entry);
        } else {
            self.push_to_full(number, entry.time, entry.place);
        }
    }

    #[cold]
    fn push_to_full(&mut self, number: usize, time: f64, place: u64) {
        let bucket = &mut self.buckets[number];
        if bucket.is_empty() {
            *bucket = self.spare.pop().unwrap_or_default();
            self.in_use[number / 64] |= 1 << (number % 64);
        }
        bucket.push(Entry { time, place });
    }

    #[inline(never)]
    fn push_far(&mut self, key: f64, time: f64, place: u64) {
        self.far.push(Keyed(key, Entry { time, place }));
    }

    /// The first that holds anything, or `NO_BUCKET` if the window is empty.
    #[inline]
    pub fn first_bucket(&self) -> usize {
        let word = (self.current / 64..BUCKETS / 64).find(|&word| self.in_use[word] != 0);
        word.map_or(NO_BUCKET, |word| word * 64 + self.in_use[word].trailing_zeros() as usize)
    }

    /// Moves an empty window on to the least key. Returns whether there is any.
    pub fn open(&mut self) -> bool {
        if self.first_bucket() != NO_BUCKET {
            return true;
        }
        let Some(&Keyed(least, _)) = self.far.peek() else { return false };
        (self.origin, self.current, self.floor) = (least, 0, 0.0);
        while self.far.peek().is_some_and(|far| (far.0 - least) * self.per_width < WINDOW) {
            if let Some(Keyed(key, entry)) = self.far.pop() {
                self.push(key, entry);
            }
        }
        true
    }

    /// Replaces `batch` with the first bucket, unless that comes after `last`. Returns whether it did.
    pub fn take(&mut self, last: usize, batch: &mut Vec<Entry>) -> bool {
        let first = self.first_bucket();
        if first > last.min(BUCKETS - 1) {
            return false;
        }
        (self.current, self.floor) = (first, first as f64);
        self.in_use[first / 64] &= !(1 << (first % 64));
        let mut emptied = std::mem::replace(batch, std::mem::take(&mut self.buckets[first]));
        emptied.clear();
        self.spare.push(emptied);
        true
    }

    /// The numbers of the buckets that hold anything.
    fn used(&self) -> impl Iterator<Item = usize> + use<> {
        let words = self.in_use.into_iter().enumerate().filter(|&(_, bits)| bits != 0);
        words.flat_map(|(word, bits)| {
            (0..64).filter(move |bit| bits >> bit & 1 != 0).map(move |bit| word * 64 + bit)
        })
    }

    /// The entries in the window.
    pub fn near(&self) -> impl Iterator<Item = &Entry> {
        self.used().flat_map(|number| &self.buckets[number])
    }

    pub fn near_len(&self) -> usize {
        self.used().map(|number| self.buckets[number].len()).sum()
    }

    /// Moves the window's entries from this index on into a queue with the same window.
    pub fn split_off(&mut self, index: usize) -> Self {
        let mut other = Self {
            per_width: self.per_width,
            origin: self.origin,
            current: self.current,
            floor: self.floor,
            ..Self::new(1.0)
        };
        for number in self.used() {
            let bucket = &mut self.buckets[number];
            let theirs: Vec<_> = bucket.extract_if(.., |entry| entry.index() >= index).collect();
            if bucket.is_empty() {
                self.in_use[number / 64] &= !(1 << (number % 64));
                self.spare.push(std::mem::take(bucket));
            }
            if !theirs.is_empty() {
                other.in_use[number / 64] |= 1 << (number % 64);
                other.buckets[number] = theirs;
            }
        }
        other
    }

    /// Takes in all of a queue with the same window.
    pub fn absorb(&mut self, mut other: Self) {
        for number in other.used() {
            self.in_use[number / 64] |= 1 << (number % 64);
            self.buckets[number].append(&mut other.buckets[number]);
        }
        self.current = self.current.min(other.current);
        self.floor = self.current as f64;
        self.far.append(&mut other.far);
    }
}

/// An entry in a heap: the least key is the greatest.
pub(super) struct Keyed(pub f64, pub Entry);

impl Ord for Keyed {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.total_cmp(&self.0)
    }
}

impl PartialOrd for Keyed {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Keyed {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Keyed {}
