//! The fast paths against the plain reference, with the private settings that force each of them.

use outpace_testkit::land::Land;

use super::crew::Staffing;
use super::{Arrival, Course, Diagonals, Terrain};

#[track_caller]
fn assert_near(found: f64, expected: f64, scale: f64) {
    assert!(
        found == expected || (found - expected).abs() <= 1e-6 * scale,
        "{found} is not {expected}"
    );
}

fn terrain_of(land: &Land) -> Terrain {
    let diagonals = match land.diagonals {
        "none" => Diagonals::None,
        "strict" => Diagonals::Strict,
        _ => Diagonals::Free,
    };
    let flat =
        Terrain::new(land.rows, land.cols, land.speed.clone()).unwrap().with_diagonals(diagonals);
    let mut terrain = flat.with_row_sizes(land.sizes.clone()).unwrap();
    if let Some(heights) = land.elevation.clone() {
        terrain = terrain.with_elevation(heights).unwrap();
    }
    terrain
}

#[test]
fn every_back_end_matches_the_reference_on_slopes_seams_and_deadlines() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut slopes_across_seams = 0;
    for round in 0..60 {
        let (rows, cols) = if round % 2 == 0 { (10, 12) } else { (4, 130 + 2 * round) };
        let land = Land::random(&mut rng, rows, cols);
        slopes_across_seams += usize::from(land.elevation.is_some() && cols > 122);
        let terrain = terrain_of(&land);
        let calm =
            Land { arrival: vec![f32::INFINITY; rows * cols], elevation: None, ..land.clone() };
        let arrivals = calm.reach(&land.exits, 0.0);
        let deadlines = land.deadline();
        let start = land.places().find(|&cell| terrain.is_passable(cell)).unwrap();
        let escape_time = land.escape_time(start, 0.000123);

        for level in crate::ticks::tests::levels() {
            let mut terrain = terrain.clone();
            terrain.level = level;
            let spread = terrain.arrival(land.exits.clone()).unwrap();
            let arrival = Arrival::new(rows, cols, land.arrival.clone()).unwrap();
            let course =
                Course::builder(terrain).exits(land.exits.clone()).unwrap().build(arrival).unwrap();
            let deadline = course.deadline().unwrap();
            for (index, cell) in land.places().enumerate() {
                assert_near(spread.at(cell).unwrap(), arrivals[index], arrivals[index].min(1e30));
                assert_near(
                    deadline.at(cell).unwrap(),
                    deadlines[index],
                    deadline.walk(cell).unwrap_or(0.0),
                );
            }
            let escape = course.escape(start, 0.000123).unwrap();
            assert_near(
                escape.map_or(f64::INFINITY, |escape| escape.time()),
                escape_time,
                escape_time.min(1e9),
            );
        }
    }
    assert!(slopes_across_seams >= 5);
}

fn course_on(land: &Land) -> Course {
    let arrival = Arrival::new(land.rows, land.cols, land.arrival.clone()).unwrap();
    let mut terrain = terrain_of(land);
    terrain.staffing =
        Staffing { least_cells: 0, least_in_bucket: 1, least_shift: 200, cells_an_entry: 0 };
    Course::builder(terrain).exits(land.exits.clone()).unwrap().build(arrival).unwrap()
}

/// Even ground is where routes tie.
fn land_of_any_kind(rng: &mut fastrand::Rng, rows: usize, cols: usize) -> Land {
    let mut land = Land::random(rng, rows, cols);
    if rng.bool() {
        let (share, speed) = (0.3 * rng.f32() * f32::from(rng.bool()), [1.0, 1.2][rng.usize(..2)]);
        land.speed =
            (0..rows * cols).map(|_| if rng.f32() < share { 0.0 } else { speed }).collect();
        let indexes: Vec<_> = land.exits.iter().map(|&exit| land.index(exit)).collect();
        indexes.into_iter().for_each(|index| land.speed[index] = speed);
        land.elevation = None;
    }
    match rng.u8(..3) {
        0 => land.arrival.fill(f32::INFINITY),
        1 => land.arrival.iter_mut().for_each(|time| *time += 1e5),
        _ => {}
    }
    land
}

#[test]
fn any_number_of_threads_gives_the_same_bits_and_routes() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..40 {
        let [rows, cols] = [rng.usize(1..24), rng.usize(130..700)];
        let mut land = land_of_any_kind(&mut rng, rows, cols);
        let passable: Vec<_> =
            land.places().filter(|&cell| land.speed[land.index(cell)] > 0.0).collect();
        land.exits.extend((0..6).flat_map(|_| rng.choice(&passable)));
        let course = course_on(&land);
        let results = |threads| {
            let search = || {
                (course.terrain().arrival(land.exits.clone()).unwrap(), course.deadline().unwrap())
            };
            let (arrival, deadline) = crate::with_threads(threads, search);
            let all = |cell| {
                (
                    arrival.at(cell),
                    deadline.at(cell),
                    deadline.walk(cell),
                    deadline.next(cell),
                    deadline.own_pinch(cell),
                )
            };
            land.places().map(all).collect::<Vec<_>>()
        };
        let alone = results(1);
        assert!(results(2) == alone && results(3) == alone);
    }
}

#[test]
fn an_aimed_escape_is_the_earliest_wherever_its_dash_stops() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut escapes = 0;
    for round in 0..300 {
        let [rows, cols] =
            if round % 10 == 0 { [6, 260] } else { [rng.usize(1..20), rng.usize(2..20)] };
        let land = land_of_any_kind(&mut rng, rows, cols);
        let course = course_on(&land);
        let passable: Vec<_> =
            land.places().filter(|&cell| course.terrain().is_passable(cell)).collect();
        let start = *rng.choice(&passable).unwrap();
        let expected = land.escape_time(start, 0.000123);
        for budget in [0, 3, 40, usize::MAX] {
            let escape = course.escape_after(start, 0.000123, budget).unwrap();
            assert_near(
                escape.as_ref().map_or(f64::INFINITY, |escape| escape.time()),
                expected,
                expected.min(1e9),
            );
            if let Some(escape) = escape {
                let (walk, latest) = land.replay(&escape.route().cells().collect::<Vec<_>>());
                assert_near(0.000123 + walk, expected, expected);
                assert!(latest > 0.000123);
                escapes += 1;
            }
        }
    }
    assert!(escapes > 400, "{escapes}");
}

#[test]
fn each_source_starts_at_its_own_time() {
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..60 {
        let land = Land::random(&mut rng, 9, 14);
        let calm = Land { arrival: vec![f32::INFINITY; 9 * 14], elevation: None, ..land };
        let sources: Vec<_> =
            calm.exits.iter().map(|&cell| (cell, f64::from(rng.u8(..)))).collect();
        let arrival = terrain_of(&calm).timed_arrival(sources.clone()).unwrap();
        let each: Vec<_> =
            sources.iter().map(|&(cell, at)| (calm.reach(&[cell], 0.0), at)).collect();
        for (index, cell) in calm.places().enumerate() {
            let expected =
                each.iter().map(|(times, at)| at + times[index]).fold(f64::INFINITY, f64::min);
            assert_near(arrival.at(cell).unwrap(), expected, expected.min(1e30));
            assert!(arrival.at(cell).unwrap() <= expected * (1.0 + 1e-12));
        }
        let first = sources.iter().min_by(|one, other| one.1.total_cmp(&other.1)).unwrap();
        assert_eq!(arrival.at(first.0), Some(first.1));
    }
}
