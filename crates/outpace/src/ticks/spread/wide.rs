//! Dense fronts, as planes that are stepped 16×16 cells at a time.
//!
//! Stepping a tile takes fewer instructions than working out which tiles to step. So the list of
//! tiles is planned once for a burst of ticks, and holds all that the front can reach in that time.

use std::ops::Range;

use fearless_simd::{prelude::*, u16x16};

use super::{Side, Watch};
use crate::ticks::layout::{Layout, SIDE, load};

/// The ticks that one plan lasts. A front crosses at most one side of a strip in that time.
pub(super) const BURST: usize = SIDE / 2;
const SIDES: [Side; 2] = [Side::Hazard, Side::Runner];

/// The lists that tiles need, kept from one search to the next.
#[derive(Default)]
pub(super) struct TileLists {
    fronts: [Vec<u32>; 2],
    planned: TileSet,
}

struct Front<'a> {
    plane: &'a mut [u16],
    /// A tick is written here, so that no tile sees its neighbour's next state. Empty between bursts.
    next: &'a mut [u16],
    /// Every tile in which `plane` is not zero, and after a plan those that it may reach.
    tiles: &'a mut Vec<u32>,
}

pub(super) struct Tiles<'a> {
    fronts: [Front<'a>; 2],
    planned: &'a mut TileSet,
}

impl<'a> Tiles<'a> {
    /// The planes must be empty.
    pub fn new(layout: &Layout, planes: [&'a mut [u16]; 4], lists: &'a mut TileLists) -> Self {
        let TileLists { fronts: [hazard, runner], planned } = lists;
        planned.listed.resize(layout.words() / SIDE, false);
        let front = |plane, next, tiles: &'a mut Vec<u32>| {
            tiles.clear();
            Front { plane, next, tiles }
        };
        let [first, second, third, fourth] = planes;
        Self { fronts: [front(first, second, hazard), front(third, fourth, runner)], planned }
    }

    pub fn is_empty(&self) -> bool {
        self.visits() == 0
    }

    pub fn holds(&self, side: Side) -> bool {
        !self.fronts[side as usize].tiles.is_empty()
    }

    /// The tiles that a tick visits.
    pub fn visits(&self) -> usize {
        self.fronts.iter().map(|front| front.tiles.len()).sum()
    }

    /// Adds cells to a front, which then needs a plan.
    pub fn put_word(&mut self, side: Side, word: usize, bits: u16) {
        let front = &mut self.fronts[side as usize];
        front.plane[word] |= bits;
        front.tiles.push((word / SIDE) as u32);
    }

    /// As `put_word`, for a whole tile that was empty.
    pub fn put_tile(&mut self, side: Side, tile: usize, words: &[u16; SIDE]) {
        let front = &mut self.fronts[side as usize];
        front.plane[tile * SIDE..][..SIDE].copy_from_slice(words);
        front.tiles.push(tile as u32);
    }

    /// Empties the fronts, the hazard's first, and hands over each word that held cells.
    pub fn drain(&mut self, mut take: impl FnMut(Side, usize, u16)) {
        for (front, side) in self.fronts.iter_mut().zip(SIDES) {
            for tile in front.tiles.drain(..) {
                let first = tile as usize * SIDE;
                for (word, bits) in (first..).zip(&mut front.plane[first..first + SIDE]) {
                    if *bits != 0 {
                        take(side, word, std::mem::take(bits));
                    }
                }
            }
        }
    }

    /// About how many tiles a tick would visit, if these words were the fronts.
    pub fn count_visits(
        &mut self,
        layout: &Layout,
        words: impl Iterator<Item = (Side, usize, u16)>,
    ) -> usize {
        for (_, word, bits) in words {
            self.planned.add_reach(layout, word, word, bits);
        }
        self.planned.finish().drain(..).len()
    }

    /// Lists the tiles for the next burst. Returns how many words of the fronts hold cells.
    #[inline(always)]
    pub fn plan<S: Simd>(&mut self, simd: S, layout: &Layout, free: &[u16]) -> usize {
        let mut words = 0;
        for front in &mut self.fronts {
            for &tile in front.tiles.iter() {
                let first = tile as usize * SIDE;
                let bits = load(simd, front.plane, first);
                let rows = bits.simd_ne(0).to_bitmask() as u16;
                if rows != 0 {
                    words += rows.count_ones() as usize;
                    let (top, bottom) = (rows.trailing_zeros() as usize, rows.ilog2() as usize);
                    let cols = bits.as_slice().iter().fold(0, |all, word| all | word);
                    self.planned.add_reach(layout, first + top, first + bottom, cols);
                }
            }
            front.tiles.clear();
            for tile in self.planned.finish().drain(..) {
                let first = tile as usize * SIDE;
                if (load(simd, free, first) | load(simd, front.plane, first)).simd_ne(0).any_true()
                {
                    front.tiles.push(tile);
                }
            }
        }
        words
    }

    /// Runs the ticks of one burst, after which the fronts need a plan.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        layout: &Layout,
        free: &mut [u16],
        ticks: Range<u64>,
        watch: &mut impl Watch,
    ) {
        let [hazard, runner] = &mut self.fronts;
        for tick in ticks.clone() {
            hazard.step(
                simd,
                layout,
                free,
                #[inline(always)]
                |word, bits| watch.tile(Side::Hazard, tick, word, bits),
            );
            runner.step(
                simd,
                layout,
                free,
                #[inline(always)]
                |word, bits| watch.tile(Side::Runner, tick, word, bits),
            );
        }
        for front in self.fronts.iter_mut().filter(|front| !front.tiles.is_empty()) {
            watch.burst(simd, ticks.start, front.tiles);
            for &tile in front.tiles.iter() {
                front.next.as_chunks_mut().0[tile as usize] = [0; SIDE];
            }
        }
    }
}

impl Front<'_> {
    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        layout: &Layout,
        free: &mut [u16],
        mut show: impl FnMut(usize, u16x16<S>),
    ) {
        let Layout { first, end, stride, .. } = *layout;
        // Seven views of one length, so that one bounds check serves them all.
        let count = (end - first) / SIDE;
        let view = |from: usize| &self.plane[from..].as_chunks::<SIDE>().0[..count];
        let (centre, above, below) = (view(first), view(first - 1), view(first + 1));
        let (left, right) = (view(first - stride), view(first + stride));
        let free = &mut free[first..].as_chunks_mut::<SIDE>().0[..count];
        let next = &mut self.next[first..].as_chunks_mut::<SIDE>().0[..count];
        for &tile in self.tiles.iter() {
            let at = tile as usize - first / SIDE;
            let here = u16x16::load_array_ref(simd, &centre[at]);
            show(tile as usize * SIDE, here);
            let vertical =
                u16x16::load_array_ref(simd, &above[at]) | u16x16::load_array_ref(simd, &below[at]);
            let from_left =
                (here << 1) | (u16x16::load_array_ref(simd, &left[at]) >> (SIDE as u32 - 1));
            let from_right =
                (here >> 1) | (u16x16::load_array_ref(simd, &right[at]) << (SIDE as u32 - 1));
            let unclaimed = u16x16::load_array_ref(simd, &free[at]);
            let won = (vertical | from_left | from_right) & unclaimed;
            (unclaimed ^ won).store_array(&mut free[at]);
            won.store_array(&mut next[at]);
        }
        std::mem::swap(&mut self.plane, &mut self.next);
    }
}

/// Collects tiles, each once.
#[derive(Default)]
struct TileSet {
    tiles: Vec<u32>,
    listed: Vec<bool>,
}

impl TileSet {
    /// Adds the tiles within a burst of cells that lie in the words `top..=bottom` and columns `cols`.
    #[inline(always)]
    fn add_reach(&mut self, layout: &Layout, top: usize, bottom: usize, cols: u16) {
        self.add_words(layout, top - BURST, bottom + BURST);
        // The moves that it takes to leave the strip cannot also go up or down.
        if let Some(left) = (BURST - 1).checked_sub(cols.trailing_zeros() as usize) {
            self.add_words(layout, top - layout.stride - left, bottom - layout.stride + left);
        }
        if let Some(left) = (BURST - 1).checked_sub(cols.leading_zeros() as usize) {
            self.add_words(layout, top + layout.stride - left, bottom + layout.stride + left);
        }
    }

    #[inline(always)]
    fn add_words(&mut self, layout: &Layout, top: usize, bottom: usize) {
        for tile in top.max(layout.first) / SIDE..bottom.min(layout.end - 1) / SIDE + 1 {
            if !std::mem::replace(&mut self.listed[tile], true) {
                self.tiles.push(tile as u32);
            }
        }
    }

    /// The tiles, which the caller must take away.
    fn finish(&mut self) -> &mut Vec<u32> {
        for &tile in &self.tiles {
            self.listed[tile as usize] = false;
        }
        &mut self.tiles
    }
}
