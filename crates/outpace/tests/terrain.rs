//! The engine in seconds, against a plain reference and against the tick engine.

use std::ops::ControlFlow;

use fastrand::Rng;
use outpace::terrain::{Arrival, Course, CourseBuilder, Diagonals, Monitor, Terrain};
use outpace::{Error, Grid, Kind, Status};
use outpace_testkit::land::Land;
use outpace_testkit::random_map;

const NEVER: f32 = f32::INFINITY;

fn lands(seed: u64, count: usize) -> impl Iterator<Item = Land> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(move |round| {
        let most = if round % 16 == 0 { 30 } else { 9 };
        let (rows, cols) = match round % 16 {
            // Wide enough to be stored in several strips.
            1 if round % 32 == 1 => (rng.usize(1..6), rng.usize(121..260)),
            _ => (rng.usize(1..most), rng.usize(1..most)),
        };
        Land::random(&mut rng, rows, cols)
    })
}

fn terrain(land: &Land) -> Terrain {
    let diagonals = match land.diagonals {
        "none" => Diagonals::None,
        "strict" => Diagonals::Strict,
        _ => Diagonals::Free,
    };
    let flat =
        Terrain::new(land.rows, land.cols, land.speed.clone()).unwrap().with_diagonals(diagonals);
    let flat = flat.with_row_sizes(land.sizes.clone()).unwrap();
    land.elevation.clone().map_or(flat.clone(), |heights| flat.with_elevation(heights).unwrap())
}

fn course(land: &Land, caution: impl Fn(CourseBuilder) -> CourseBuilder) -> Course {
    let builder = Course::builder(terrain(land)).exits(land.exits.clone()).unwrap();
    caution(builder)
        .build(Arrival::new(land.rows, land.cols, land.arrival.clone()).unwrap())
        .unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, scale: f64) {
    assert!(
        found == expected || (found - expected).abs() <= 1e-6 * scale,
        "{found} is not {expected}"
    );
}

#[test]
fn arrival_matches_the_reference() {
    for land in lands(1, 1500) {
        let calm = Land { arrival: vec![NEVER; land.speed.len()], elevation: None, ..land.clone() };
        let arrival = terrain(&land).arrival(land.exits.clone()).unwrap();
        for (cell, expected) in land.places().zip(calm.reach(&land.exits, 0.0)) {
            assert_near(arrival.at(cell).unwrap(), expected, expected.min(1e30));
        }
    }
}

#[test]
fn deadlines_routes_and_pinch_points_match_the_reference() {
    let mut seen = [0; 5];
    for land in lands(2, 1500) {
        let course = course(&land, |builder| builder);
        let deadline = course.deadline().unwrap();
        assert!(deadline.statuses().eq(land.places().map(|cell| deadline.status(cell).unwrap())));
        for ((cell, expected), rounded) in land.places().zip(land.deadline()).zip(deadline.values())
        {
            let found = deadline.at(cell).unwrap();
            seen[usize::from(deadline.status(cell).unwrap().code())] += 1;
            assert!(
                f64::from(rounded) <= found
                    && (f64::from(rounded.next_up()) > found || rounded == NEVER)
            );
            let Some(route) = deadline.route(cell) else {
                assert_eq!([found, expected], [f64::NEG_INFINITY; 2]);
                continue;
            };
            let (walk, latest) = land.replay(&route.cells().collect::<Vec<_>>());
            assert_near(found, expected, walk);
            assert_near(found, latest, walk);
            assert_near(deadline.walk(cell).unwrap(), walk, walk);
            assert_eq!(deadline.pinch(cell).is_some(), found.is_finite());
            assert_eq!(course.pinch(&route).is_some(), found.is_finite());
            // The pinch point is what sets the deadline: bring it forward, and the route's deadline follows.
            for pinch in deadline.pinch(cell).into_iter().chain(course.pinch(&route)) {
                let mut sooner = land.clone();
                sooner.arrival[land.index(pinch)] -= 1.0;
                assert_near(
                    sooner.replay(&route.cells().collect::<Vec<_>>()).1,
                    found - 1.0,
                    walk + 1.0,
                );
            }
            if found == f64::INFINITY {
                assert_near(walk, land.escape_time(cell, 1.1e7) - 1.1e7, walk + 1.0);
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 1000), "{seen:?}");
}

#[test]
fn an_escape_is_the_earliest_and_exists_just_before_the_deadline() {
    for land in lands(3, 1000) {
        let course = course(&land, |builder| builder);
        let deadline = course.deadline().unwrap();
        for start in land
            .places()
            .filter(|&cell| course.terrain().is_passable(cell))
            .step_by(1 + land.speed.len() / 8)
        {
            let (last, slack) =
                (deadline.at(start).unwrap(), 1e-6 * (1.0 + deadline.walk(start).unwrap_or(0.0)));
            for depart in [0.000123, last * 0.4321, last - slack, last + slack]
                .into_iter()
                .filter(|time| (1e-9..1e9).contains(time))
            {
                let (escape, expected) =
                    (course.escape(start, depart).unwrap(), land.escape_time(start, depart));
                assert_eq!(escape.is_some(), depart < last, "{land:?}");
                assert_near(
                    escape.as_ref().map_or(f64::INFINITY, |escape| escape.time()),
                    expected,
                    (expected - depart).min(1e9) + 0.01,
                );
                if let Some(escape) = escape {
                    let (walk, latest) = land.replay(&escape.route().cells().collect::<Vec<_>>());
                    assert!(depart < latest);
                    assert_near(escape.route().elapsed().last().unwrap(), walk, walk);
                }
            }
        }
    }
}

#[test]
fn both_engines_agree_where_both_apply() {
    let mut rng = Rng::with_seed(4);
    for round in 0..800 {
        let map = random_map(&mut rng, 1 + round % 20, 1 + round % 23);
        let (rows, cols, mut grid) =
            (map.rows(), map.cols(), Grid::new(map.rows(), map.cols()).unwrap());
        let all = |symbol| map.places().filter(|&cell| map.at(cell) == symbol).collect::<Vec<_>>();
        for (symbol, kind) in
            [(b'#', Kind::Wall), (b'F', Kind::Source), (b'E', Kind::Exit), (b'D', Kind::Shelter)]
        {
            all(symbol).into_iter().for_each(|cell| grid.set(cell, kind).unwrap());
        }
        let without = |blocked: &[u8]| {
            let speeds = map.places().map(|cell| f32::from(!blocked.contains(&map.at(cell))));
            Terrain::new(rows, cols, speeds).unwrap().with_diagonals(Diagonals::None)
        };
        let builder =
            Course::builder(without(b"#")).exits(all(b'E')).unwrap().shelters(all(b'D')).unwrap();
        let course = builder.build(without(b"#D").arrival(all(b'F')).unwrap()).unwrap();
        let (ticks, seconds) = (grid.deadline().unwrap(), course.deadline().unwrap());
        for cell in map.places() {
            assert_eq!(ticks.arrival().at(cell), course.arrival().at(cell), "{map}");
            assert_eq!(
                (ticks.at(cell), ticks.status(cell)),
                (seconds.at(cell), seconds.status(cell)),
                "{map}"
            );
            assert_eq!(
                ticks.route(cell).unwrap().map(|route| route.moves() as f64),
                seconds.walk(cell),
                "{map}"
            );
        }
        let time = |escape: Option<outpace::Escape>| escape.map(|escape| escape.time());
        assert_eq!(
            time(grid.escape(map.start, 1).unwrap()),
            time(course.escape(map.start, 1.0).unwrap())
        );
    }
}

#[test]
fn caution_follows_its_formula() {
    let mut rng = Rng::with_seed(5);
    for land in lands(5, 600) {
        let (clearance, until) =
            ([0.0, 10.0, 25.0, 70.0, 1e6][rng.usize(..5)], [f64::INFINITY, 300.0][rng.usize(..2)]);
        let course = course(&land, |builder| {
            builder.clearance(clearance).until(until).margin(7.0).shelters([land.exits[0]]).unwrap()
        });
        for cell in land.places() {
            let is_near = |other: &[usize; 2]| {
                let rows = cell[0].min(other[0]) + 1..cell[0].max(other[0]);
                let down: f64 = rows.map(|row| land.sizes[row][0]).sum();
                let across = cell[1].abs_diff(other[1]).saturating_sub(1) as f64
                    * (land.sizes[cell[0]][1] + land.sizes[other[0]][1])
                    / 2.0;
                *other == cell || (clearance > 0.0 && down.hypot(across) <= clearance + 1e-9)
            };
            let earliest =
                land.places().filter(is_near).map(|other| land.closes(other)).fold(until, f64::min);
            assert_eq!(
                course.arrival().at(cell),
                Some(if cell == land.exits[0] { f64::INFINITY } else { earliest - 7.0 })
            );
        }
    }
}

#[test]
fn rounding_does_not_build_up_over_a_long_route() {
    let (cells, end) = (20_001, 15.0 * 3600.0);
    let road = Terrain::new(1, cells, vec![1.3; cells]).unwrap().with_cell_size(0.7, 0.7).unwrap();
    let walk = 20_000.0 * 0.7 / f64::from(1.3_f32);
    assert_near(
        road.clone()
            .with_diagonals(Diagonals::Strict)
            .arrival([[0, 0]])
            .unwrap()
            .at([0, 20_000])
            .unwrap(),
        walk,
        walk / 2.0,
    );
    let course = Course::builder(road)
        .exits([[0, 0]])
        .unwrap()
        .until(end)
        .build(Arrival::never(1, cells).unwrap());
    let deadline = course.unwrap().deadline().unwrap();
    assert_near(deadline.at([0, 20_000]).unwrap(), end - walk, walk / 2.0);
    assert_near(deadline.walk([0, 20_000]).unwrap(), walk, walk / 2.0);
}

#[test]
fn extreme_speeds_and_times_end_with_sound_routes() {
    let mut rng = Rng::with_seed(6);
    for mut land in lands(6, 300) {
        land.speed
            .iter_mut()
            .filter(|speed| **speed > 0.0)
            .for_each(|speed| *speed = [1e-44, 1e-20, 1.0, 1e9][rng.usize(..4)]);
        land.arrival.iter_mut().for_each(|time| *time *= [1.0, 1e30][rng.usize(..2)]);
        let deadline = course(&land, |builder| builder).deadline().unwrap();
        assert!(deadline.statuses().eq(land.places().map(|cell| deadline.status(cell).unwrap())));
        assert!(land.places().filter_map(|cell| deadline.walk(cell)).all(f64::is_finite));
        for (cell, expected) in land.places().zip(land.deadline()) {
            assert_eq!(
                deadline.route(cell).is_some_and(|route| land.exits.contains(&route.end())),
                expected > f64::NEG_INFINITY
            );
        }
    }
}

#[test]
fn a_strict_diagonal_cannot_slip_through_a_front() {
    let pass = |diagonals| {
        let builder =
            Course::builder(Terrain::new(2, 2, [1.0; 4]).unwrap().with_diagonals(diagonals))
                .exits([[1, 1]]);
        builder.unwrap().build(Arrival::new(2, 2, [NEVER, 0.0, 0.0, NEVER]).unwrap()).unwrap()
    };
    assert_eq!(pass(Diagonals::Strict).deadline().unwrap().status([0, 0]), Some(Status::TooLate));
    assert_eq!(pass(Diagonals::Free).deadline().unwrap().status([0, 0]), Some(Status::NoDeadline));
    assert_eq!(pass(Diagonals::Free).exposed_cells(), 2);
}

#[test]
fn bad_values_are_named_and_a_search_can_be_stopped() {
    let message = |error: Error| error.to_string();
    assert!(
        message(Terrain::new(1, 2, [1.0, -3.0]).unwrap_err())
            .contains("speed at cell [0, 1] is -3")
    );
    assert!(message(Terrain::new(1, 2, [1.0; 3]).unwrap_err()).contains("expected 2, but found 3"));
    assert!(message(Arrival::new(1, 1, [-9999.0]).unwrap_err()).contains("[0, 0] is -9999"));
    let road = Terrain::new(1, 2, [1.0, 0.0]).unwrap();
    assert!(road.clone().with_elevation([1.0, f32::NAN]).is_ok());
    assert!(
        message(road.clone().with_elevation([f32::NAN, 1.0]).unwrap_err())
            .contains("elevation at cell [0, 0]")
    );
    assert!(road.clone().with_cell_size(0.0, 1.0).is_err() && road.arrival([[0, 1]]).is_err());
    assert!(Course::builder(road).margin(f64::NAN).build(Arrival::never(1, 2).unwrap()).is_err());

    let field = Terrain::new(300, 300, vec![1.0; 90_000])
        .unwrap()
        .with_monitor(Monitor::new(|_, _| ControlFlow::Break(())));
    assert_eq!(field.arrival([[0, 0]]).unwrap_err(), Error::Interrupted);
}

#[test]
fn arrival_is_the_same_in_the_callers_memory_and_with_cells_blocked_later() {
    let mut corners = 0;
    for land in lands(11, 300) {
        let blocked = land.places().zip(&land.speed).filter(|(_, speed)| **speed == 0.0);
        let speed = land.speed.iter().map(|&speed| if speed == 0.0 { 1.0 } else { speed });
        let open = Land { speed: speed.collect(), elevation: None, ..land.clone() };
        let later = terrain(&open).with_blocked(blocked.map(|(cell, _)| cell)).unwrap();
        let mut times = vec![0.0; land.speed.len()];
        let sources = land.exits.iter().map(|&cell| (cell, 0.0));
        let stops = later.write_timed_arrival(sources, &mut times).unwrap();

        let (ground, arrival) =
            (terrain(&land), terrain(&land).arrival(land.exits.clone()).unwrap());
        assert!(arrival.values().eq(times));
        let is_reached = |cell| arrival.at(cell).is_some_and(f64::is_finite);
        let free =
            terrain(&land).with_diagonals(Diagonals::Free).arrival(land.exits.clone()).unwrap();
        let is_spared =
            land.places().any(|cell| free.at(cell).unwrap().is_finite() && !is_reached(cell));
        assert_eq!([stops, ground.stops_at_a_corner(&arrival)], [is_spared; 2]);
        corners += usize::from(stops);
    }
    assert!(corners > 5);
}

#[test]
fn a_course_can_be_made_again_from_its_parts() {
    for land in lands(12, 300) {
        let course = course(&land, |builder| builder.margin(2.0));
        let old = course.terrain();
        let sizes = (0..land.rows).map(|row| old.cell_size(row)).collect();
        let plain = Terrain::from_costs(land.rows, land.cols, old.costs()).unwrap();
        let mut terrain = plain.with_diagonals(old.diagonals()).with_row_sizes(sizes).unwrap();
        if let Some(heights) = old.heights() {
            terrain = terrain.with_elevation(heights).unwrap();
        }
        let arrival = Arrival::new_signed(land.rows, land.cols, course.arrival().values()).unwrap();
        let again =
            Course::builder(terrain).exits(land.exits.clone()).unwrap().build(arrival).unwrap();
        let [before, after] = [course, again].map(|course| course.deadline().unwrap());
        for cell in land.places() {
            assert_eq!((after.at(cell), after.route(cell)), (before.at(cell), before.route(cell)));
        }
    }
}

#[test]
fn a_cliff_is_no_way_out_up_or_down() {
    for (height, status) in [
        (4.9, Status::NoDeadline),
        (5.1, Status::NoWayOut),
        (-300.0, Status::NoWayOut),
        (3e38, Status::NoWayOut),
    ] {
        let hill = Terrain::new(1, 2, [1.0; 2]).unwrap().with_elevation([0.0, height]).unwrap();
        let course = Course::builder(hill)
            .exits([[0, 1]])
            .unwrap()
            .build(Arrival::never(1, 2).unwrap())
            .unwrap();
        assert_eq!(course.deadline().unwrap().status([0, 0]), Some(status));
        assert_eq!(course.escape([0, 0], 0.0).unwrap().is_some(), status == Status::NoDeadline);
    }
}

#[test]
fn a_tie_loses_at_any_decimal_speed_and_cell_size() {
    for (tenths_a_second, tenths_a_cell) in
        (1..=60).flat_map(|speed| [1, 7, 33, 300].map(|size| (speed, size)))
    {
        // The walk takes a whole number of seconds, which is when the hazard comes.
        let (moves, seconds) = (tenths_a_second, tenths_a_cell as f32);
        let size = f64::from(seconds) / 10.0;
        let road =
            Terrain::new(1, moves + 1, vec![tenths_a_second as f32 / 10.0; moves + 1]).unwrap();
        let road = road.with_cell_size(size, size).unwrap();
        assert!(road.arrival([[0, 0]]).unwrap().at([0, moves]).unwrap() <= seconds.into());
        let arrival = Arrival::new(1, moves + 1, vec![seconds; moves + 1]).unwrap();
        let course = Course::builder(road).exits([[0, moves]]).unwrap().build(arrival).unwrap();
        assert_eq!(course.escape([0, 0], 0.0).unwrap(), None, "{tenths_a_second} {size}");
        assert_eq!(course.deadline().unwrap().status([0, 0]), Some(Status::TooLate));
    }
}

#[test]
fn a_wide_clearance_gives_the_earliest_time_in_each_disc() {
    let mut rng = Rng::with_seed(13);
    for round in 0..24 {
        let (rows, cols) = (rng.usize(66..110), rng.usize(1..110));
        let mut land = Land::random(&mut rng, rows, cols);
        if round % 2 == 0 {
            let [down, across] = [rng.f32() - 0.5, rng.f32() - 0.5];
            land.arrival = land
                .places()
                .map(|[row, col]| 200.0 + down * row as f32 + across * col as f32)
                .collect();
        }
        let clearance = land.sizes[rows / 2][0] * [33.0, 41.5, 70.0][round % 3];
        let course = course(&land, |builder| builder.clearance(clearance));
        let tops: Vec<f64> =
            (0..=rows).map(|end| (0..end).map(|row| land.sizes[row][0]).sum()).collect();
        for cell in land.places().step_by(7) {
            let is_near = |other: &[usize; 2]| {
                let width = (land.sizes[cell[0]][1] + land.sizes[other[0]][1]) / 2.0;
                let across = cell[1].abs_diff(other[1]).saturating_sub(1) as f64 * width;
                (tops[cell[0].max(other[0])] - tops[cell[0].min(other[0]) + 1]).max(0.0).powi(2)
                    + across.powi(2)
                    <= (clearance + 1e-7).powi(2)
            };
            let earliest = land
                .places()
                .filter(is_near)
                .map(|other| land.closes(other))
                .fold(f64::INFINITY, f64::min);
            assert_eq!(course.arrival().at(cell), Some(earliest), "round {round}, {cell:?}");
        }
    }
}

#[test]
fn cells_cut_off_at_corners_are_those_that_free_diagonals_would_add() {
    let mut found = 0;
    for land in lands(14, 1500) {
        let joined = |diagonals| {
            let calm = Land { arrival: vec![NEVER; land.speed.len()], diagonals, ..land.clone() };
            calm.reach(&land.exits, 0.0).iter().filter(|time| time.is_finite()).count()
        };
        let expected = joined("free") - joined(land.diagonals);
        assert_eq!(course(&land, |builder| builder).cells_cut_off_at_corners(), Ok(expected));
        found += usize::from(expected > 0);
    }
    assert!(found > 100);
}
