//! The nearest of some targets, found by counting detours instead of moves.
//!
//! A route's length is the straight distance between its ends (rows plus columns), plus two for
//! each move back toward its start. So all the cells that need no such *detour* can be flooded at
//! once, a tile at a time, then all that need one, and so on. Open ground needs a few floods where
//! it would need thousands of ticks. A maze needs as many, so this search knows when to give up.

use std::collections::VecDeque;

use fearless_simd::{Level, dispatch, prelude::*, u16x16};

use super::layout::{Layout, SIDE, indexes, load, mark, marked};

/// Past this many visits for each tile reached, ticks are cheaper.
const VISITS_A_TILE: usize = 16;

/// A search would have cost more than it saves.
pub(super) struct TooWinding;

/// Away from the tile in which a flood began, or back toward it.
#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Outward,
    Homeward,
}

/// Cells to look for. `extra` gives the moves to add to the distance of one.
pub(super) struct Targets<'a> {
    pub plane: &'a [u16],
    pub extra: &'a dyn Fn(usize) -> u64,
}

impl Targets<'_> {
    /// The least distance to a target if there were no walls, and that target.
    pub fn nearest_straight(&self, layout: &Layout, from: usize) -> Option<(u64, usize)> {
        let from = layout.cell(from);
        marked(self.plane)
            .map(|index| (straight(from, layout.cell(index)) + (self.extra)(index), index))
            .min()
    }
}

pub(super) fn straight(from: [usize; 2], to: [usize; 2]) -> u64 {
    (from[0].abs_diff(to[0]) + from[1].abs_diff(to[1])) as u64
}

/// The lists that a flood needs, kept from one search to the next.
#[derive(Default)]
pub(super) struct FloodLists {
    /// The tiles to visit, as their strip and their number within it, and whether each is listed.
    due: VecDeque<[u32; 2]>,
    listed: Vec<bool>,
    /// The tiles that gained cells at this count of detours.
    gained: Vec<[u32; 2]>,
}

pub(super) struct Flood<'a> {
    /// It must have whole tiles to a strip.
    pub layout: Layout,
    pub passable: &'a [u16],
    /// Two empty planes: the cells reached, and those reached with fewer detours than now.
    pub reached: &'a mut [u16],
    pub earlier: &'a mut [u16],
    pub lists: &'a mut FloodLists,
}

impl Flood<'_> {
    /// The distance to the nearest target and its index, if that is less than `limit`. No target
    /// may be nearer than `least`.
    pub fn nearest(
        mut self,
        level: Level,
        from: usize,
        targets: &Targets<'_>,
        [least, limit]: [u64; 2],
    ) -> Result<Option<(u64, usize)>, TooWinding> {
        self.lists.due.clear();
        self.lists.listed.clear();
        self.lists.listed.resize(self.layout.words() / SIDE, false);
        dispatch!(level, simd => self.run(simd, from, targets, [least, limit]))
    }

    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        from: usize,
        targets: &Targets<'_>,
        [least, mut limit]: [u64; 2],
    ) -> Result<Option<(u64, usize)>, TooWinding> {
        let layout = self.layout;
        let origin = layout.stored(layout.cell(from));
        let home = [origin[1] / SIDE, origin[0] / SIDE].map(|number| number as u32);
        let (mut nearest, mut credit) = (None, 4 * VISITS_A_TILE);
        self.list(home);
        for detours in 0.. {
            if self.lists.due.is_empty() || least + 2 * detours >= limit {
                break;
            }
            if 4 * detours as usize > layout.rows + layout.cols {
                return Err(TooWinding);
            }
            self.lists.gained.clear();
            while let Some(tile) = self.lists.due.pop_front() {
                let word = self.word(tile);
                self.lists.listed[word / SIDE] = false;
                let corner = [tile[1] as usize * SIDE, tile[0] as usize * SIDE];
                let closest =
                    [0, 1].map(|axis| origin[axis].clamp(corner[axis], corner[axis] + SIDE - 1));
                if straight(origin, closest) + 2 * detours >= limit {
                    continue;
                }
                credit = credit.checked_sub(1).ok_or(TooWinding)?;

                let before = load(simd, self.reached, word);
                if tile == home {
                    mark(self.reached, from);
                }
                let gain = self.fill(simd, word, Outward::new(simd, origin, corner)) ^ before;
                if gain.simd_eq(0).all_true() {
                    continue;
                }
                credit += VISITS_A_TILE * usize::from(before.simd_eq(0).all_true());
                self.lists.gained.push(tile);
                self.list_beside(tile, home, Heading::Outward);

                let hits = gain & load(simd, targets.plane, word);
                if hits.simd_ne(0).any_true() {
                    for index in
                        (word..).zip(hits.to_array()).flat_map(|(word, bits)| indexes(word, bits))
                    {
                        let moves =
                            straight(origin, layout.stored(layout.cell(index))) + 2 * detours;
                        let distance = moves + (targets.extra)(index);
                        if distance < limit {
                            (limit, nearest) = (distance, Some((distance, index)));
                        }
                    }
                }
            }
            for number in 0..self.lists.gained.len() {
                let tile = self.lists.gained[number];
                let word = self.word(tile);
                self.earlier[word..word + SIDE].copy_from_slice(&self.reached[word..word + SIDE]);
                self.list_beside(tile, home, Heading::Homeward);
                self.list(tile);
            }
        }
        Ok(nearest)
    }

    /// Adds all that a tile can gain with no further detour, and returns its reached cells.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, word: usize, outward: Outward<S>) -> u16x16<S> {
        let (stride, passable) = (self.layout.stride, load(simd, self.passable, word));
        let ways = outward.0.map(
            #[inline(always)]
            |way| way & passable,
        );
        let [down, up, right, left] = moved(simd, self.earlier, word, stride);
        let mut cells = load(simd, self.reached, word) | ((down | up | right | left) & passable);
        let mut moves = moved(simd, self.reached, word, stride);
        let zero = u16x16::splat(simd, 0);
        cells |= (moves[0] & ways[0])
            | (moves[1] & ways[1])
            | (moves[2] & ways[2])
            | (moves[3] & ways[3]);
        loop {
            moves = [zero.slide::<15>(cells), cells.slide::<1>(zero), cells << 1, cells >> 1];
            let more = cells
                | (moves[0] & ways[0])
                | (moves[1] & ways[1])
                | (moves[2] & ways[2])
                | (moves[3] & ways[3]);
            if more.simd_eq(cells).all_true() {
                break;
            }
            cells = more;
        }
        cells.store_slice(&mut self.reached[word..word + SIDE]);
        cells
    }

    #[inline(always)]
    fn word(&self, [strip, number]: [u32; 2]) -> usize {
        self.layout.first + strip as usize * self.layout.stride + number as usize * SIDE
    }

    /// Lists the tiles beside one that lie this way from it, as seen from `home`.
    #[inline(always)]
    fn list_beside(&mut self, tile: [u32; 2], home: [u32; 2], heading: Heading) {
        let farther = heading == Heading::Outward;
        for axis in 0..2 {
            let mut beside = tile;
            if (tile[axis] >= home[axis]) == farther {
                beside[axis] = tile[axis] + 1;
                self.list(beside);
            }
            if (tile[axis] <= home[axis]) == farther && tile[axis] > 0 {
                beside[axis] = tile[axis] - 1;
                self.list(beside);
            }
        }
    }

    #[inline(always)]
    fn list(&mut self, tile: [u32; 2]) {
        let word = self.word(tile);
        let on_grid = word < self.layout.end && (tile[1] as usize) < self.layout.stride / SIDE;
        if on_grid && !std::mem::replace(&mut self.lists.listed[word / SIDE], true) {
            self.lists.due.push_back(tile);
        }
    }
}

/// A plane's cells after one move down, up, right and left, as seen in one tile.
#[inline(always)]
fn moved<S: Simd>(simd: S, plane: &[u16], word: usize, stride: usize) -> [u16x16<S>; 4] {
    let (here, last) = (load(simd, plane, word), SIDE as u32 - 1);
    [
        load(simd, plane, word - 1),
        load(simd, plane, word + 1),
        (here << 1) | (load(simd, plane, word - stride) >> last),
        (here >> 1) | (load(simd, plane, word + stride) << last),
    ]
}

/// The cells of a tile that a move down, up, right and left enters on its way from the origin.
struct Outward<S: Simd>([u16x16<S>; 4]);

impl<S: Simd> Outward<S> {
    #[inline(always)]
    fn new(simd: S, origin: [usize; 2], corner: [usize; 2]) -> Self {
        // How many of the tile's rows or columns come before the origin's, and up to it.
        let count =
            |axis: usize, with: usize| (origin[axis] + with).saturating_sub(corner[axis]).min(SIDE);
        let steps: [u16; 3 * SIDE] = const {
            let mut steps = [0; 3 * SIDE];
            let mut lane = SIDE;
            while lane < 2 * SIDE {
                steps[lane] = u16::MAX;
                lane += 1;
            }
            steps
        };
        Self([
            load(simd, &steps, SIDE - count(0, 1)),
            load(simd, &steps, 2 * SIDE - count(0, 0)),
            u16x16::splat(simd, (u32::MAX << count(1, 1)) as u16),
            u16x16::splat(simd, !(u32::MAX << count(1, 0)) as u16),
        ])
    }
}
