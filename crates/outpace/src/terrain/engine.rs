//! The loop that every search in seconds shares: settle cells, and offer moves to their neighbours.
//!
//! Which neighbours gain cannot be predicted, and most of a front is not in the cache. So cells go
//! through in groups and in passes, all but the last without branches: drop stale entries, find
//! the moves that may gain, and make those moves alone.

use fearless_simd::{dispatch, f64x4, prelude::*, u16x8};

use super::crew::Done;
use super::queue::{Entry, NO_BUCKET, Queue};
use super::share::Share;
use super::slope::{STEEPEST, slope_factor};
use super::strips::{SEAM, SIDES};
use super::{Diagonals, Terrain};
use crate::prefetch::prefetch;

/// A move between a settled cell and its neighbour.
pub(super) struct Step {
    /// The way to the neighbour, and its index.
    pub way: usize,
    pub next: usize,
    pub time: f64,
    /// The cells that must be safe at its middle, if any.
    pub sides: Option<[usize; 2]>,
}

/// Whose moves a pass makes, which decides what slope does to them.
#[derive(PartialEq)]
pub(super) enum Moves {
    /// They ignore slope.
    Hazard,
    /// Away from the settled cell.
    RunnerForward,
    /// Toward it.
    RunnerBackward,
}

/// A search in which each cell has a label, and a move offers its own plus the move's time. Lower is better.
pub(super) trait Pass: Sync {
    const MOVES: Moves;
    /// What each cell has beside its label.
    type Extra: Send;

    /// Whether the entry is still current, and the label that its moves start from.
    fn settle(&self, share: &mut Share<'_, Self::Extra>, entry: &Entry) -> (bool, f64);
    fn offer(&self, share: &mut Share<'_, Self::Extra>, entry: &Entry, label: f64, step: Step);

    /// Asks for any other memory that this cell will need.
    #[inline(always)]
    fn fetch(&self, _share: &Share<'_, Self::Extra>, _index: usize) {}
}

/// A move into another thread's cells: the arguments of its offer.
pub(super) struct Letter(Entry, f64, Step);

const GROUP: usize = 256;
/// How many cells ahead memory is asked for. Any sooner, and it is pushed out again before its use.
const LEAD: usize = 10;
/// The ways, as they lie in three vectors: the rows above, of and below a cell. 8 is no way.
///
/// ```text
///  ways          lanes           bits of a set
///  4  0  6  ·    0  1  2  3      0  1  2        One compare for each row gives three bits.
///  2  ·  3  ·    4  5  6  7      3  ·  5        `LANES_OF` turns the nine into a list of
///  7  1  5  ·    8  9 10 11      6  7  8        lanes, which is stored without a branch.
/// ```
const LANES: [[usize; 4]; 3] = [[4, 0, 6, 8], [2, 8, 3, 8], [7, 1, 5, 8]];
/// The places that a cell takes in a group's table of times: its lanes, and spare.
const SLOT: usize = 16;

const SETS: usize = 1 << 9;
/// For each set of cells in a square of nine, a bit each in reading order, their lanes.
static LANES_OF: [[u16; 8]; SETS] = {
    let (mut table, mut set) = ([[0; 8]; SETS], 0);
    while set < SETS {
        let (mut bit, mut count) = (0, 0);
        while bit < 9 {
            if set >> bit & 1 != 0 && bit != 4 {
                table[set][count] = bit / 3 * 4 + bit % 3;
                count += 1;
            }
            bit += 1;
        }
        set += 1;
    }
    table
};

/// Cells on their way through the passes.
// Aligned, so that no vector of `times` is stored across two cache lines.
#[repr(C, align(64))]
struct Group {
    /// The entries that are current, with their labels.
    settled: [(Entry, f64); GROUP],
    /// For each of them, the time of the move in each lane, on the flat.
    times: [f64; GROUP * SLOT],
    /// The places in `times` of the moves that may gain.
    moves: [u16; 8 * GROUP + 8],
}

/// One thread's means of settling cells.
pub(super) struct Engine<'a, T> {
    terrain: &'a Terrain,
    pass: &'a T,
    has_slope: bool,
    /// `find_moves` only filters moves, so it must underestimate each time: by the steepest
    /// helpful slope, and by rounding.
    lower_bound_factor: f64,
    /// Each lane's way, and the change of index that goes with it.
    lanes: [(usize, usize); SLOT],
    /// The length of each lane's move, for each of the spacing's rows.
    lengths: Vec<[[f64; 4]; 3]>,
    batch: Vec<Entry>,
    group: Group,
    /// For the threads to the left and to the right.
    pub letters: [Vec<Letter>; 2],
}

impl<'a, T: Pass> Engine<'a, T> {
    pub fn new(terrain: &'a Terrain, pass: &'a T) -> Self {
        let has_slope = terrain.elevation.is_some() && T::MOVES != Moves::Hazard;
        let ways = terrain.diagonals.ways();
        let by_lane = |lengths: &[f64; 8]| {
            LANES.map(|row| row.map(|way| if way < ways { lengths[way] } else { f64::INFINITY }))
        };
        Self {
            terrain,
            pass,
            has_slope,
            lower_bound_factor: (1.0 - 1e-6)
                * if has_slope { terrain.least_slope_factor() } else { 1.0 },
            lanes: std::array::from_fn(|lane| {
                let way = LANES.as_flattened().get(lane).map_or(0, |way| way % 8);
                (way, terrain.strips.step(0, way))
            }),
            lengths: terrain.spacing.lengths().iter().map(by_lane).collect(),
            batch: Vec::new(),
            group: Group {
                settled: [(Entry::new(0.0, 0, 0), 0.0); GROUP],
                times: [0.0; GROUP * SLOT],
                moves: [0; 8 * GROUP + 8],
            },
            letters: Default::default(),
        }
    }

    /// Takes whole buckets until about `cells` have settled, an exit has, or the queue is empty.
    pub fn run_alone(&mut self, share: &mut Share<'_, T::Extra>, cells: usize) -> Done {
        let mut done = Done::default();
        while done.cells < cells && share.exit.is_none() {
            if share.queue.take(NO_BUCKET, &mut self.batch) {
                done.cells += self.run_batch(share);
                done.buckets += 1;
            } else if !share.queue.open() {
                break;
            }
        }
        done
    }

    /// Takes the buckets up to this one, and returns how many cells settled.
    pub fn run_through(&mut self, share: &mut Share<'_, T::Extra>, bucket: usize) -> usize {
        let mut cells = 0;
        while share.queue.take(bucket, &mut self.batch) {
            cells += self.run_batch(share);
        }
        cells
    }

    pub fn read(&self, share: &mut Share<'_, T::Extra>, Letter(entry, label, step): Letter) {
        self.pass.offer(share, &entry, label, step);
    }

    fn run_batch(&mut self, share: &mut Share<'_, T::Extra>) -> usize {
        let Self { terrain, pass, lanes, lengths, group, letters, lower_bound_factor, .. } = self;
        let mut cells = 0;
        for entries in self.batch.chunks(GROUP) {
            let count = group.settle(*pass, share, entries);
            let found = dispatch!(terrain.level, simd => group.find_moves::<_, T>(simd, terrain, share, count, lengths, *lower_bound_factor));
            let make_moves = match (terrain.diagonals == Diagonals::Strict, self.has_slope) {
                (false, false) => Group::make_moves::<false, false, T>,
                (true, false) => Group::make_moves::<true, false, T>,
                (false, true) => Group::make_moves::<false, true, T>,
                (true, true) => Group::make_moves::<true, true, T>,
            };
            make_moves(group, terrain, pass, share, found, lanes, letters);
            cells += count;
        }
        cells
    }
}

impl Terrain {
    /// A queue whose buckets are as wide as this share of the quickest move.
    pub(super) fn new_queue(&self, share: f64) -> Queue {
        let quickest =
            2.0 * f64::from(self.least_cost) * self.spacing.shortest() * self.least_slope_factor();
        Queue::new(share * quickest)
    }

    /// A runner's moves from one cell, as the passes below make them for many.
    pub(super) fn steps_from(&self, index: usize) -> impl Iterator<Item = Step> {
        let around = self.strips.around(index);
        let lengths = &self.spacing.lengths()[self.spacing.row_of(self.strips, index)];
        let (costs, heights) = (&self.costs[..], self.elevation.as_deref());
        (0..self.diagonals.ways()).filter_map(move |way| {
            let next = around[way];
            let sides = self.diagonals.sides(way).map(|sides| sides.map(|side| around[side]));
            let mut time = (f64::from(costs[next]) + f64::from(costs[index])) * lengths[way];
            if let Some(heights) = heights {
                let slope = (f64::from(heights[next]) - f64::from(heights[index])) / lengths[way];
                time *= if slope.abs() > STEEPEST { f64::INFINITY } else { slope_factor(slope) };
            }
            let is_clear = sides.into_iter().flatten().all(|side| costs[side].is_finite());
            (time.is_finite() && is_clear).then_some(Step { way, next, time, sides })
        })
    }
}

impl Group {
    /// Keeps the entries that are current, and returns how many they are.
    #[inline(never)]
    fn settle<T: Pass>(
        &mut self,
        pass: &T,
        share: &mut Share<'_, T::Extra>,
        entries: &[Entry],
    ) -> usize {
        let mut count = 0;
        let mut upcoming = entries.get(LEAD..).unwrap_or_default().iter().map(Entry::index);
        for entry in entries {
            if let Some(index) = upcoming.next() {
                prefetch(share.labels, index - share.first);
                pass.fetch(share, index);
            }
            let (is_current, label) = pass.settle(share, entry);
            self.settled[count % GROUP] = (*entry, label);
            count += usize::from(is_current);
        }
        count
    }

    /// Returns how many moves may gain.
    #[inline(always)]
    fn find_moves<S: Simd, T: Pass>(
        &mut self,
        simd: S,
        terrain: &Terrain,
        share: &Share<'_, T::Extra>,
        count: usize,
        lengths: &[[[f64; 4]; 3]],
        lower_bound_factor: f64,
    ) -> usize {
        let (strips, stride) = (terrain.strips, terrain.strips.stride());
        // Three views of each array, a row apart and of one length, need only one bounds check.
        let len = share.labels.len() - 2 * stride;
        let labels = [0, 1, 2].map(|row| &share.labels[row * stride..][..len]);
        let costs = [0, 1, 2].map(|row| &terrain.costs[share.first + row * stride..][..len]);
        let to_corner = share.first + stride + 1;
        let mut upcoming = self.settled[..count].get(LEAD..).unwrap_or_default().iter();
        let mut found = 0;
        let mut first = u16x8::splat(simd, 0);
        for (&(entry, label), times) in
            self.settled[..count].iter().zip(self.times.as_chunks_mut::<SLOT>().0)
        {
            if let Some(corner) = upcoming.next().map(|(entry, _)| entry.index() - to_corner) {
                for row in 0..3 {
                    prefetch(labels[row], corner);
                    prefetch(labels[row], corner + 3);
                    prefetch(costs[row], corner + 1);
                }
            }
            // Every index fits in 32 bits, and saying so spares a check for overflow.
            let corner = (entry.index() - to_corner) as u32 as usize;
            let near = corner..corner + 4;
            let cost = f64::from(costs[1][near.clone()][1]);
            let lengths = &lengths[terrain.spacing.row_of(strips, entry.index())];
            // A tie must get through too, whatever way is in the low bits of the other label.
            let label =
                if T::MOVES == Moves::RunnerBackward { label - label.abs() * 1e-13 } else { label };
            let mut set = 0;
            for row in 0..3 {
                let others = &costs[row][near.clone()];
                let others = f64x4::load_array(
                    simd,
                    [others[0].into(), others[1].into(), others[2].into(), others[3].into()],
                );
                let time = (others + cost) * f64x4::load_array_ref(simd, &lengths[row]);
                time.store_slice(&mut times[4 * row..][..4]);
                let known = f64x4::from_slice(simd, &labels[row][near.clone()]);
                set += (time.mul_add(lower_bound_factor, label).simd_lt(known).to_bitmask()
                    as usize)
                    << (3 * row);
            }
            (u16x8::load_array_ref(simd, &LANES_OF[set % SETS]) + first)
                .store_slice(&mut self.moves[found % (8 * GROUP)..][..8]);
            (found, first) = (found + set.count_ones() as usize, first + SLOT as u16);
        }
        found
    }

    #[inline(never)]
    fn make_moves<const STRICT: bool, const SLOPE: bool, T: Pass>(
        &self,
        terrain: &Terrain,
        pass: &T,
        share: &mut Share<'_, T::Extra>,
        found: usize,
        lanes: &[(usize, usize); SLOT],
        letters: &mut [Vec<Letter>; 2],
    ) {
        let strips = terrain.strips;
        let costs = &terrain.costs[..];
        let heights = terrain.elevation.as_deref().unwrap_or_default();
        for place in self.moves[..found].iter().map(|&place| usize::from(place) % (GROUP * SLOT)) {
            let (entry, label) = &self.settled[place / SLOT];
            let (way, step) = lanes[place % SLOT];
            let mut time = self.times[place];
            let index = entry.index();
            let mut next = index.wrapping_add(step);
            let mut sides =
                (STRICT && way >= 4).then(|| SIDES[way % 4].map(|side| strips.step(index, side)));
            if sides.is_some_and(|sides| sides.iter().any(|&side| costs[side].is_infinite())) {
                continue;
            }
            let is_past_seam = share.label(next) == SEAM;
            if is_past_seam {
                (next, sides) = (
                    strips.past_seam(next),
                    sides.map(|sides| sides.map(|side| strips.past_seam(side))),
                );
            }
            if SLOPE {
                let rise = f64::from(heights[next]) - f64::from(heights[index]);
                let length = terrain.spacing.lengths()[terrain.spacing.row_of(strips, index)][way];
                let slope = if T::MOVES == Moves::RunnerBackward { -rise } else { rise } / length;
                if slope.abs() > STEEPEST {
                    continue;
                }
                time *= slope_factor(slope);
            }
            let step = Step { way, next, time, sides };
            if is_past_seam && !share.has(next) {
                letters[usize::from(next > index)].push(Letter(*entry, *label, step));
            } else {
                pass.offer(share, entry, *label, step);
            }
        }
    }
}
