//! Dense fronts, as planes that are stepped 16×16 cells at a time.
//!
//! Stepping a tile takes fewer instructions than working out which tiles to step. So the list of
//! tiles is planned once for a burst of ticks, and holds all that the front can reach in that time.

use std::ops::Range;

use fearless_simd::{prelude::*, u16x16};

use super::{Side, Watch};
use crate::Error;
use crate::memory::reset;
use crate::ticks::layout::{Layout, SIDE};

/// The ticks that one plan lasts. A front crosses at most one side of a strip in that time.
pub(super) const BURST: usize = SIDE / 2;
const SIDES: [Side; 2] = [Side::Hazard, Side::Runner];

#[derive(Default)]
struct Front {
    plane: Vec<u16>,
    /// Every tile in which `plane` is not zero, and after a plan those that it may reach.
    tiles: Vec<u32>,
}

#[derive(Default)]
pub(super) struct Tiles {
    fronts: [Front; 2],
    /// A tick's results wait here, so that no tile sees its neighbour's next state.
    grown: Vec<[u16; SIDE]>,
    list: TileList,
}

impl Tiles {
    pub fn reset(&mut self, layout: &Layout) -> Result<(), Error> {
        self.drain(|_, _, _| {});
        for front in &mut self.fronts {
            if front.plane.len() < layout.words() {
                reset(&mut front.plane, layout.words())?;
            }
        }
        reset(&mut self.list.listed, layout.words() / SIDE)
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
            self.list.add_reach(layout, word, word, bits);
        }
        self.list.finish().drain(..).len()
    }

    /// Lists the tiles for the next burst. Returns how many words of the fronts hold cells.
    #[inline(always)]
    pub fn plan<S: Simd>(&mut self, simd: S, layout: &Layout) -> usize {
        let mut words = 0;
        for front in &mut self.fronts {
            for &tile in &front.tiles {
                let first = tile as usize * SIDE;
                let bits = load(simd, &front.plane, first);
                let rows = bits.simd_ne(0).to_bitmask() as u16;
                if rows != 0 {
                    words += rows.count_ones() as usize;
                    let (top, bottom) = (rows.trailing_zeros() as usize, rows.ilog2() as usize);
                    let cols = bits.as_slice().iter().fold(0, |all, word| all | word);
                    self.list.add_reach(layout, first + top, first + bottom, cols);
                }
            }
            front.tiles.clear();
            std::mem::swap(&mut front.tiles, self.list.finish());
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
        if self.grown.len() < self.visits() {
            self.grown.resize(self.visits(), [0; SIDE]);
        }
        let [hazard, runner] = &mut self.fronts;
        for tick in ticks {
            hazard.step(
                simd,
                layout.stride,
                free,
                &mut self.grown,
                #[inline(always)]
                |word, bits| {
                    watch.tile(Side::Hazard, tick, word, bits);
                },
            );
            runner.step(
                simd,
                layout.stride,
                free,
                &mut self.grown,
                #[inline(always)]
                |word, bits| {
                    watch.tile(Side::Runner, tick, word, bits);
                },
            );
        }
    }
}

impl Front {
    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        stride: usize,
        free: &mut [u16],
        grown: &mut [[u16; SIDE]],
        mut show: impl FnMut(usize, u16x16<S>),
    ) {
        let plane = self.plane.as_mut_slice();
        for (&tile, grown) in self.tiles.iter().zip(grown.iter_mut()) {
            let word = tile as usize * SIDE;
            // One bounds check here lets the compiler hoist those of the five loads.
            let near = &plane[word - stride..][..2 * stride + SIDE];
            let here = load(simd, near, stride);
            show(word, here);
            let vertical = load(simd, near, stride - 1) | load(simd, near, stride + 1);
            let from_left = (here << 1) | (load(simd, near, 0) >> (SIDE as u32 - 1));
            let from_right = (here >> 1) | (load(simd, near, 2 * stride) << (SIDE as u32 - 1));
            let free = &mut free[word..word + SIDE];
            let unclaimed = u16x16::from_slice(simd, free);
            let won = (vertical | from_left | from_right) & unclaimed;
            (unclaimed ^ won).store_slice(free);
            won.store_slice(grown);
        }
        for (&tile, grown) in self.tiles.iter().zip(grown.iter()) {
            plane.as_chunks_mut().0[tile as usize] = *grown;
        }
    }
}

#[inline(always)]
pub(in crate::ticks) fn load<S: Simd>(simd: S, plane: &[u16], word: usize) -> u16x16<S> {
    u16x16::from_slice(simd, &plane[word..word + SIDE])
}

/// Collects tiles, each once.
#[derive(Default)]
struct TileList {
    tiles: Vec<u32>,
    listed: Vec<bool>,
}

impl TileList {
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
