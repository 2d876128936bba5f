use fastrand::Rng;
use fearless_simd::Level;
use outpace_testkit::{Cell, Map, random_map};

use super::{build, searches};
use crate::{Deadline, Search, Status};

fn maps(seed: u64, count: usize) -> impl Iterator<Item = Map> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(move |round| {
        let most = if round % 20 == 0 { 40 } else { 9 };
        let [rows, cols] =
            if round == 1 { [1030, 3] } else { [rng.usize(1..most), rng.usize(1..most)] };
        random_map(&mut rng, rows, cols)
    })
}

fn solve(map: &Map) -> Deadline {
    build(map, Level::new()).deadline().unwrap()
}

#[test]
fn an_escape_exists_exactly_before_the_deadline() {
    let (mut search, mut seen) = (Search::new(), [0; 5]);
    for map in maps(1, 1500) {
        let grid = build(&map, Level::new());
        let deadline = search.deadline(&grid).unwrap();
        let mut calm = map.clone();
        map.places().filter(|&cell| map.at(cell) == b'F').for_each(|cell| calm.put(cell, b'.'));
        for cell in map.places().step_by(1 + map.rows() * map.cols() / 60) {
            let (time, status) = (deadline.at(cell).unwrap(), deadline.status(cell).unwrap());
            seen[usize::from(status.code())] += 1;
            assert_eq!(status == Status::Blocked, map.at(cell) == b'#');
            assert_eq!(
                time == f64::NEG_INFINITY,
                calm.escape_time(cell, 0).is_none(),
                "{cell:?}\n{map}"
            );
            let wait = deadline.longest_wait(cell).unwrap_or(0.0) as u32;
            for depart in [0, wait / 2, wait, wait.saturating_add(1)] {
                let escapes = map.escape_time(cell, depart).is_some();
                assert_eq!(escapes, f64::from(depart) < time, "{cell:?} {depart} {time}\n{map}");
            }
            if let Some(wait) = deadline.longest_wait(cell) {
                let route: Vec<_> = deadline.route(cell).unwrap().unwrap().cells().collect();
                assert!(map.replay(cell, &route, wait as u32).is_ok(), "{route:?}\n{map}");
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 1000), "{seen:?}");
}

#[test]
fn fields_routes_and_pinch_points_meet_their_definitions() {
    for map in maps(2, 1500) {
        let (deadline, closing, expected) = (solve(&map), map.closing(), map.deadline_in_moves());
        let routes = deadline.routes().unwrap();
        let at = |[row, col]: Cell| expected[row][col];
        let walk = |cell| {
            let route = deadline.route(cell).unwrap().unwrap();
            route.moves() as u64 + map.moves_to_leave(route.end()).unwrap()
        };
        for cell in map.places() {
            assert_eq!(deadline.at(cell), Some(at(cell) / f64::from(map.pace)), "{cell:?}\n{map}");
            let Some(route) = deadline.route(cell).unwrap() else {
                assert_eq!(
                    (at(cell), deadline.pinch(cell).unwrap(), routes.next(cell)),
                    (f64::NEG_INFINITY, None, None)
                );
                continue;
            };
            assert_eq!(routes.next(cell), route.cells().nth(1));
            assert_eq!(routes.next(cell).is_none(), map.moves_to_leave(cell).is_some());
            if let Some(next) = routes.next(cell) {
                assert!(map.beside(cell).all(|other| at(other) <= at(next)), "{cell:?}\n{map}");
                let equals = map.beside(cell).filter(|&other| at(other) == at(next));
                assert_eq!(equals.map(walk).min(), Some(walk(next)), "{cell:?}\n{map}");
            }
            let spare = |(moves, [row, col]): &(usize, Cell)| closing[*row][*col] - *moves as f64;
            let tightest = route.cells().enumerate().min_by(|a, b| spare(a).total_cmp(&spare(b)));
            let pinch = tightest.filter(|_| at(cell).is_finite()).map(|(_, cell)| cell);
            assert_eq!(deadline.pinch(cell).unwrap(), pinch, "{cell:?}\n{map}");
            assert_eq!(routes.own_pinch(cell), pinch.filter(|&pinch| pinch == cell));
        }
    }
}

#[test]
fn every_back_end_and_form_of_front_gives_the_same_field() {
    let (mut rng, mut searches) = (Rng::with_seed(6), searches());
    for _ in 0..150 {
        let (rows, cols) = (rng.usize(10..70), rng.usize(10..70));
        let map = Map { pace: 1, exit_wins_ties: false, ..random_map(&mut rng, rows, cols) };
        let (grid, expected) = (build(&map, Level::new()), map.deadline_in_moves());
        for search in &mut searches {
            let deadline = search.deadline(&grid).unwrap();
            assert!(
                map.places().all(|[row, col]| deadline.at([row, col]) == Some(expected[row][col])),
                "{map}"
            );
        }
    }
}

#[test]
fn one_more_source_never_raises_a_deadline() {
    let mut lowered = 0;
    for mut map in maps(3, 1500).filter(|map| map.at(map.start) == b'.') {
        let before = solve(&map);
        map.put(map.start, b'F');
        let after = solve(&map);
        assert!(map.places().all(|cell| after.at(cell) <= before.at(cell)), "{map}");
        lowered += usize::from(map.places().any(|cell| after.at(cell) < before.at(cell)));
    }
    assert!(lowered > 500);
}

#[test]
fn turning_or_mirroring_changes_no_time_or_status() {
    for map in maps(4, 600) {
        let (deadline, last) = (solve(&map), map.cols() - 1);
        let mirrored = Map {
            cells: map.cells.iter().map(|row| row.iter().rev().copied().collect()).collect(),
            ..map.clone()
        };
        let turned = Map {
            cells: (0..=last)
                .map(|col| mirrored.cells.iter().map(|row| row[col]).collect())
                .collect(),
            ..map.clone()
        };
        let (mirrored, turned) = (solve(&mirrored), solve(&turned));
        let facts = |deadline: &Deadline, cell| {
            (deadline.at(cell), deadline.status(cell), deadline.arrival().at(cell))
        };
        for [row, col] in map.places() {
            assert_eq!(facts(&deadline, [row, col]), facts(&mirrored, [row, last - col]), "{map}");
            assert_eq!(facts(&deadline, [row, col]), facts(&turned, [last - col, row]), "{map}");
        }
    }
}

#[test]
fn without_an_escape_the_reach_is_every_cell_that_could_have_been_an_exit() {
    let maps = maps(5, 600).filter(|map| map.rows() < 9 && !map.exit_wins_ties);
    for map in maps.filter(|map| map.escape_time(map.start, 1).is_none()) {
        let reach = build(&map, Level::new()).reach(map.start, 1).unwrap();
        for cell in map.places().filter(|&cell| map.at(cell) == b'.') {
            let mut probe = map.clone();
            probe.put(cell, b'E');
            assert_eq!(
                reach.at(cell),
                Some(probe.escape_time(map.start, 1).unwrap_or(f64::INFINITY)),
                "{map}"
            );
        }
    }
}
