//! The loop that every search in seconds shares: settle cells, and offer moves to their neighbours.
//!
//! Which neighbours gain cannot be predicted, and most of a front is not in the cache. So cells go
//! through in groups and in passes, all but the last without branches: drop stale entries, find
//! the moves that may gain, and make those moves alone.

use fearless_simd::{dispatch, f64x4, prelude::*, u16x8};

use super::frame::{SEAM, SIDES};
use super::prefetch::prefetch;
use super::queue::{Entry, Queue};
use super::slope::slope_factor;
use super::{Diagonals, Terrain};
use crate::Error;

/// A move between a settled cell and its neighbour.
pub(super) struct Step {
    /// The way to the neighbour, and its index.
    pub way: usize,
    pub next: usize,
    pub time: f64,
    /// The cells that must be safe at its middle, if any.
    pub sides: Option<[usize; 2]>,
}

/// A search in which each cell has a label, and a move offers its own plus the move's time. Lower is better.
pub(super) trait Search {
    /// Whether moves lead toward the settled cell, not away from it. `None` ignores slope.
    const BACKWARD: Option<bool>;

    fn queue(&mut self) -> &mut Queue;
    fn labels(&self) -> &[f64];
    /// Whether the entry is still current, and the label that its moves start from.
    fn settle(&mut self, entry: &Entry) -> (bool, f64);
    fn offer(&mut self, entry: &Entry, label: f64, step: Step);

    /// Asks for any other memory that this cell will need.
    #[inline(always)]
    fn fetch(&self, _index: usize) {}

    /// Asked between buckets.
    fn is_done(&self) -> bool {
        false
    }
}

const GROUP: usize = 256;
/// How many cells ahead memory is asked for. Any sooner, and it is pushed out again before its use.
const LEAD: usize = 10;
/// The ways, as they lie in the rows above, of and below a cell. 8 is no way.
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

impl Terrain {
    /// Runs until the search's queue is empty, or it is done.
    pub(super) fn run<T: Search>(&self, search: &mut T, work: &'static str) -> Result<(), Error> {
        let has_slope = self.elevation.is_some() && T::BACKWARD.is_some();
        // No move may look slower than it is, nor a tie like a loss.
        let hope = (1.0 - 1e-6) * if has_slope { self.least_slope_factor() } else { 1.0 };
        let ways = if self.diagonals == Diagonals::None { 4 } else { 8 };
        let by_lane = |lengths: &[f64; 8]| {
            LANES.map(|row| row.map(|way| if way < ways { lengths[way] } else { f64::INFINITY }))
        };
        let lengths: Vec<_> = self.spacing.lengths().iter().map(by_lane).collect();
        let lanes = std::array::from_fn(|lane| {
            let way = LANES.as_flattened().get(lane).map_or(0, |way| way % 8);
            (way, self.frame.step(0, way))
        });

        let (mut batch, mut tally) = (Vec::new(), self.monitor.tally(work, self.passable));
        let mut group = Group {
            settled: [(Entry::new(0.0, 0, 0), 0.0); GROUP],
            times: [0.0; GROUP * SLOT],
            moves: [0; 8 * GROUP + 8],
        };
        while !search.is_done() && search.queue().take(&mut batch) {
            for entries in batch.chunks(GROUP) {
                let count = group.settle(search, entries);
                tally.count(count)?;
                let found = dispatch!(self.level, simd => group.find_moves(simd, self, search, count, &lengths, hope));
                match (self.diagonals == Diagonals::Strict, has_slope) {
                    (false, false) => {
                        group.make_moves::<false, false, T>(self, search, found, &lanes)
                    }
                    (true, false) => {
                        group.make_moves::<true, false, T>(self, search, found, &lanes)
                    }
                    (false, true) => {
                        group.make_moves::<false, true, T>(self, search, found, &lanes)
                    }
                    (true, true) => group.make_moves::<true, true, T>(self, search, found, &lanes),
                }
            }
        }
        Ok(())
    }

    /// A queue whose buckets are as wide as the quickest move.
    pub(super) fn new_queue(&self) -> Queue {
        Queue::new(
            2.0 * f64::from(self.least_cost) * self.spacing.shortest() * self.least_slope_factor(),
        )
    }
}

impl Group {
    /// Keeps the entries that are current, and returns how many they are.
    #[inline(never)]
    fn settle(&mut self, search: &mut impl Search, entries: &[Entry]) -> usize {
        let mut count = 0;
        let mut upcoming = entries.get(LEAD..).unwrap_or_default().iter().map(Entry::index);
        for entry in entries {
            if let Some(index) = upcoming.next() {
                prefetch(search.labels(), index);
                search.fetch(index);
            }
            let (is_current, label) = search.settle(entry);
            self.settled[count % GROUP] = (*entry, label);
            count += usize::from(is_current);
        }
        count
    }

    /// Returns how many moves may gain.
    #[inline(always)]
    fn find_moves<S: Simd>(
        &mut self,
        simd: S,
        terrain: &Terrain,
        search: &impl Search,
        count: usize,
        lengths: &[[[f64; 4]; 3]],
        hope: f64,
    ) -> usize {
        let (frame, stride) = (terrain.frame, terrain.frame.stride());
        // Three views of each array, a row apart and of one length, need only one bounds check.
        let len = search.labels().len() - 2 * stride;
        let labels = [0, 1, 2].map(|row| &search.labels()[row * stride..][..len]);
        let costs = [0, 1, 2].map(|row| &terrain.costs[row * stride..][..len]);
        let (mut upcoming, mut found) =
            (self.settled[..count].get(LEAD..).unwrap_or_default().iter(), 0);
        let mut first = u16x8::splat(simd, 0);
        for (&(entry, label), times) in
            self.settled[..count].iter().zip(self.times.as_chunks_mut::<SLOT>().0)
        {
            if let Some(index) = upcoming.next().map(|(entry, _)| entry.index()) {
                for row in 0..3 {
                    prefetch(labels[row], index - stride - 1);
                    prefetch(labels[row], index - stride + 2);
                    prefetch(costs[row], index - stride);
                }
            }
            // Every index fits in 32 bits, and saying so spares a check for overflow.
            let corner = (entry.index() - stride - 1) as u32 as usize;
            let near = corner..corner + 4;
            let own = f64::from(costs[1][near.clone()][1]);
            let lengths = &lengths[terrain.spacing.row_of(frame, entry.index())];
            let mut set = 0;
            for row in 0..3 {
                let others = &costs[row][near.clone()];
                let others = f64x4::load_array(
                    simd,
                    [others[0].into(), others[1].into(), others[2].into(), others[3].into()],
                );
                let time = (others + own) * f64x4::load_array_ref(simd, &lengths[row]);
                time.store_slice(&mut times[4 * row..][..4]);
                let known = f64x4::from_slice(simd, &labels[row][near.clone()]);
                set +=
                    (time.mul_add(hope, label).simd_lt(known).to_bitmask() as usize) << (3 * row);
            }
            (u16x8::load_array_ref(simd, &LANES_OF[set % SETS]) + first)
                .store_slice(&mut self.moves[found % (8 * GROUP)..][..8]);
            (found, first) = (found + set.count_ones() as usize, first + SLOT as u16);
        }
        found
    }

    /// `lanes` gives each lane's way, and the change of index that goes with it.
    #[inline(never)]
    fn make_moves<const STRICT: bool, const SLOPE: bool, T: Search>(
        &self,
        terrain: &Terrain,
        search: &mut T,
        found: usize,
        lanes: &[(usize, usize); SLOT],
    ) {
        let (frame, costs, heights) =
            (terrain.frame, &terrain.costs[..], terrain.elevation.as_deref().unwrap_or_default());
        for place in self.moves[..found].iter().map(|&place| usize::from(place) % (GROUP * SLOT)) {
            let ((entry, label), (way, step), mut time) =
                (&self.settled[place / SLOT], lanes[place % SLOT], self.times[place]);
            let (index, mut next) = (entry.index(), entry.index().wrapping_add(step));
            let mut sides =
                (STRICT && way >= 4).then(|| SIDES[way % 4].map(|side| frame.step(index, side)));
            if sides.is_some_and(|sides| sides.iter().any(|&side| costs[side].is_infinite())) {
                continue;
            }
            if search.labels()[next] == SEAM {
                (next, sides) = (
                    frame.past_seam(next),
                    sides.map(|sides| sides.map(|side| frame.past_seam(side))),
                );
            }
            if SLOPE {
                let (rise, length) = (
                    f64::from(heights[next]) - f64::from(heights[index]),
                    terrain.spacing.lengths()[terrain.spacing.row_of(frame, index)][way],
                );
                time *= slope_factor(if T::BACKWARD == Some(true) { -rise } else { rise } / length);
            }
            search.offer(entry, *label, Step { way, next, time, sides });
        }
    }
}

#[cfg(test)]
mod tests {
    use outpace_testkit::land::Land;

    use crate::terrain::Terrain;

    #[test]
    fn every_back_end_matches_the_reference() {
        let mut rng = fastrand::Rng::with_seed(1);
        for level in crate::ticks::tests::levels().repeat(50) {
            let land = Land {
                elevation: None,
                diagonals: "strict",
                arrival: vec![f32::INFINITY; 120],
                ..Land::random(&mut rng, 10, 12)
            };
            let terrain = Terrain::new(10, 12, land.speed.clone())
                .unwrap()
                .with_row_sizes(land.sizes.clone())
                .unwrap();
            let arrival = Terrain { level, ..terrain }.arrival(land.exits.clone()).unwrap();
            for (found, expected) in
                arrival.values().map(f64::from).zip(land.reach(&land.exits, 0.0))
            {
                assert!(found == expected || (found / expected - 1.0).abs() < 1e-6, "{level:?}");
            }
        }
    }
}
