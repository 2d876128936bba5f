//! The fast paths against the plain reference, on every vector back end and in every form of front.

mod deadline;
mod game;

use std::num::NonZeroU16;

use fastrand::Rng;
use fearless_simd::Level;
use outpace_testkit::{Border, Map, random_map, shapes};

use super::shortcut::{Proof, settle};
use super::workspace::Tuning;
use crate::{Edge, Error, Grid, GridBuilder, Kind, Search};

pub(crate) fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best, Level::fallback()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        levels.extend(best.as_avx2().map(Level::Avx2));
        levels.extend(best.as_sse4_2().map(Level::Sse4_2));
        levels.extend(best.as_sse2().map(Level::Sse2));
    }
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

/// The usual tuning, then: always narrow, always wide, and changing after every burst.
fn tunings() -> [Tuning; 4] {
    let tuning = |widen_below, narrow_above| Tuning {
        least_side: usize::MAX,
        least_words: 1,
        widen_below,
        narrow_above,
        least_apart: 1,
    };
    [Tuning::default(), tuning(0, 0), tuning(9999, 9999), tuning(9999, 0)]
}

/// They are reused from map to map, so stale memory would show.
fn searches() -> Vec<Search> {
    let pairs = levels().into_iter().flat_map(|level| tunings().map(|tuning| (level, tuning)));
    let search = |(level, tuning)| {
        let mut search = Search::new();
        (search.workspace.level, search.workspace.tuning) = (level, tuning);
        search
    };
    pairs.map(search).collect()
}

fn kind(symbol: u8) -> Kind {
    match symbol {
        b'.' => Kind::Open,
        b'#' => Kind::Wall,
        b'F' => Kind::Source,
        b'E' => Kind::Exit,
        _ => Kind::Shelter,
    }
}

fn build(map: &Map, level: Level) -> Grid {
    let mut builder = GridBuilder::new(map.rows(), map.cols(), *b".#F").unwrap();
    builder.level = level;
    for row in &map.cells {
        builder.push_row(row, |_, symbol| Some(kind(symbol))).unwrap();
    }
    let edge = match map.border {
        Border::Closed => Edge::Closed,
        Border::Exit => Edge::Exit,
        Border::StepOff => Edge::StepOff,
    };
    let grid = builder.finish().unwrap().with_edge(edge).with_ties_won_at_exits(map.exit_wins_ties);
    grid.with_pace(NonZeroU16::new(map.pace).unwrap())
}

/// Returns whether the runner escapes.
fn check(map: &Map, depart: u32, searches: &mut [Search]) -> bool {
    let (arrival, time) = (map.arrival(), map.escape_time(map.start, depart));
    let mut routes = Vec::new();
    for search in searches {
        let grid = build(map, search.workspace.level);
        let context = (search.workspace.level, search.workspace.tuning, depart);
        assert_eq!(search.escape_time(&grid, map.start, depart), Ok(time), "{context:?}\n{map}");
        let escape = search.escape(&grid, map.start, depart).unwrap();
        assert_eq!(escape.as_ref().map(|escape| escape.time()), time, "{context:?}\n{map}");
        routes.extend(escape.map(|escape| escape.route().cells().collect::<Vec<_>>()));
        let field = search.arrival(&grid).unwrap();
        for [row, col] in map.places() {
            assert_eq!(
                field.at([row, col]),
                Some(arrival[row][col]),
                "{row} {col} {context:?}\n{map}"
            );
        }
    }
    routes.sort();
    routes.dedup();
    for route in routes {
        assert_eq!(map.replay(map.start, &route, depart).map(Some), Ok(time), "{route:?}\n{map}");
    }
    time.is_some()
}

fn check_random(seed: u64, sizes: impl Iterator<Item = [usize; 2]>) {
    let (mut rng, mut searches) = (Rng::with_seed(seed), searches());
    let mut outcomes = [0; 2];
    for [rows, cols] in sizes {
        let map = random_map(&mut rng, rows, cols);
        let depart = [0, 0, 1, rng.u32(..20), u32::MAX][rng.usize(..5)];
        outcomes[usize::from(check(&map, depart, &mut searches))] += 1;
    }
    assert!(
        outcomes[0].min(outcomes[1]) * 8 > outcomes[0] + outcomes[1],
        "one-sided maps: {outcomes:?}"
    );
}

#[test]
fn small_maps_match_the_reference() {
    check_random(1, (0..6400).map(|n| [1 + n % 8, 1 + n / 8 % 8]));
}

#[test]
fn sizes_around_word_and_tile_edges_match_the_reference() {
    let sides = [1, 2, 7, 8, 9, 14, 15, 16, 17, 30, 31, 32, 33, 47, 48, 49, 63, 64, 65];
    check_random(
        2,
        sides
            .into_iter()
            .flat_map(|rows| sides.repeat(2).into_iter().map(move |cols| [rows, cols])),
    );
}

#[test]
fn long_thin_maps_match_the_reference() {
    let sizes = [
        [1, 1100],
        [3, 1030],
        [1024, 2],
        [1025, 1],
        [1025, 3],
        [1040, 17],
        [255, 20],
        [256, 33],
        [271, 16],
    ];
    check_random(3, sizes.repeat(5).into_iter().chain([[1025, 63], [1025, 64]]));
}

#[test]
fn the_benchmark_shapes_match_the_reference() {
    let mut searches = searches();
    for shape in shapes::ALL {
        for (side, depart) in [(61, 1), (100, 0)] {
            check(&shape.map(side, 7), depart, &mut searches);
        }
    }
}

#[test]
fn shortcuts_often_settle_a_race_and_never_wrongly() {
    let mut rng = Rng::with_seed(5);
    let (mut searches, mut verdicts) =
        (levels().into_iter().map(|_| Search::new()).collect::<Vec<_>>(), [0; 3]);
    for round in 0..2500 {
        let [rows, cols] = if round % 250 == 0 {
            [1030, rng.usize(32..64)]
        } else {
            [rng.usize(32..82), rng.usize(3..82)]
        };
        let map = Map { pace: 1, exit_wins_ties: false, ..random_map(&mut rng, rows, cols) };
        if map.at(map.start) == b'D' {
            continue;
        }
        // Leaving just in time, or just too late, is where a bound would be off by one.
        let arrival = map.arrival()[map.start[0]][map.start[1]].min(200.0) as u32;
        let last = (0..arrival)
            .collect::<Vec<_>>()
            .partition_point(|&depart| map.escape_time(map.start, depart).is_some())
            as u32;
        for depart in [0, last.saturating_sub(1), last] {
            let truth = map
                .escape_time(map.start, depart)
                .map_or(Proof::Lost, |time| Proof::Out(time as u64 - u64::from(depart)));
            for (search, level) in searches.iter_mut().zip(levels()) {
                (search.workspace.level, search.workspace.tuning.least_side) = (level, 1);
                let grid = build(&map, level);
                let proof =
                    settle(&mut search.workspace, &grid, grid.layout.index(map.start), depart)
                        .unwrap();
                assert!(
                    proof == truth || proof == Proof::Unknown,
                    "{proof:?} {level:?} {depart}\n{map}"
                );
                verdicts[usize::from(proof == truth) + usize::from(proof == Proof::Lost)] += 1;
            }
        }
    }
    assert!(verdicts[1].min(verdicts[2]) * 2 > verdicts[0], "unknown, out, lost: {verdicts:?}");
}

#[test]
fn a_corridor_longer_than_any_burst_keeps_its_time() {
    let mut grid = Grid::new(1, 200_000).unwrap();
    grid.set([0, 0], Kind::Source).unwrap();
    grid.set([0, 199_999], Kind::Exit).unwrap();
    assert_eq!(grid.arrival().unwrap().at([0, 199_999]), Some(199_999.0));
    let escape = grid.escape([0, 70_000], 69_999).unwrap().unwrap();
    assert_eq!((escape.time(), escape.route().moves()), (199_998.0, 129_999));
    assert_eq!(grid.escape([0, 70_000], 70_000), Ok(None));
}

#[test]
fn a_grid_set_cell_by_cell_equals_one_built_from_rows() {
    let mut rng = Rng::with_seed(4);
    for [rows, cols] in [[1, 1], [5, 16], [17, 33], [40, 70], [1030, 5]] {
        let mut grid = Grid::new(rows, cols).unwrap();
        assert_eq!(
            grid.open.iter().map(|word| word.count_ones() as usize).sum::<usize>(),
            rows * cols
        );
        for _ in 0..3 {
            let map = random_map(&mut rng, rows, cols);
            let built = build(&map, Level::new());
            for cell in map.places() {
                grid.set(cell, kind(map.at(cell))).unwrap();
                assert_eq!([grid.get(cell), built.get(cell)], [Some(kind(map.at(cell))); 2]);
            }
            assert_eq!((&grid.open, &grid.sources), (&built.open, &built.sources));
        }
    }
}

#[test]
fn bad_sizes_and_cells_are_errors() {
    for [rows, cols] in [[0, 3], [3, 0], [1 << 15, (1 << 15) + 1], [usize::MAX, usize::MAX]] {
        assert_eq!(Grid::new(rows, cols).unwrap_err(), Error::Size { rows, cols });
    }
    let mut grid = Grid::new(2, 3).unwrap();
    grid.set([1, 1], Kind::Wall).unwrap();
    let off = Error::OffGrid { cell: [2, 0], rows: 2, cols: 3 };
    assert_eq!(grid.set([2, 0], Kind::Exit), Err(off.clone()));
    assert_eq!(grid.escape([2, 0], 0), Err(off));
    assert_eq!(grid.escape([1, 1], 0), Err(Error::Blocked { cell: [1, 1] }));
    assert_eq!((grid.get([0, 3]), grid.arrival().unwrap().at([0, 3])), (None, None));
}

#[test]
fn a_refused_row_leaves_no_trace() {
    assert!(GridBuilder::new(1, 3, *b"..F").is_err());
    let mut builder = GridBuilder::new(1, 3, *b".#F").unwrap();
    let exit = |_, symbol| (symbol == b'E').then_some(Kind::Exit);
    assert_eq!(builder.push_row(b"FE?", exit), Err(Error::Symbol { cell: [0, 2], byte: b'?' }));
    assert!(builder.push_row(b"..", exit).is_err());
    builder.push_row(b"...", exit).unwrap();
    assert!(builder.push_row(b"...", exit).is_err());
    let grid = builder.finish().unwrap();
    assert_eq!([grid.get([0, 0]), grid.get([0, 1])], [Some(Kind::Open); 2]);
    assert!(GridBuilder::new(1, 3, *b".#F").unwrap().finish().is_err());
}
