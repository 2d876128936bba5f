//! A hazard that spreads at any angle, against geometry and against a plain search.

use fastrand::Rng;
use outpace::terrain::Terrain;

fn cells(rows: usize, cols: usize) -> impl Iterator<Item = [usize; 2]> + Clone {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| [row, col]))
}

fn metres(from: [usize; 2], to: [usize; 2], [height, width]: [f64; 2]) -> f64 {
    (from[0].abs_diff(to[0]) as f64 * height).hypot(from[1].abs_diff(to[1]) as f64 * width)
}

#[test]
fn on_even_ground_it_is_never_later_than_the_straight_line_and_at_most_3_percent_earlier() {
    let mut rng = Rng::with_seed(1);
    for round in 0..60 {
        let (rows, cols, speed) = (rng.usize(1..70), rng.usize(1..140), 0.01 + 3.0 * rng.f32());
        let size =
            [30.0, if round % 3 == 0 { 30.0 } else { 30.0 * 4_f64.powf(2.0 * rng.f64() - 1.0) }];
        let ground = Terrain::new(rows, cols, vec![speed; rows * cols]).unwrap();
        let (source, at) = ([rng.usize(..rows), rng.usize(..cols)], f64::from(rng.u8(..2)) * 64.0);
        let arrival =
            ground.with_cell_size(size[0], size[1]).unwrap().timed_arrival([(source, at)]);
        for (cell, time) in cells(rows, cols).zip(arrival.unwrap().values()) {
            let straight = metres(source, cell, size) / f64::from(speed);
            let time = f64::from(time) - at;
            assert!((0.97 * straight..=straight).contains(&time), "{size:?} {cell:?}: {time}");
        }
    }
}

#[test]
fn across_two_speeds_it_bends_as_snell_says() {
    let (side, border, source) = (120, 60, [20, 15]);
    for [near, far] in [[1.0, 3.0], [2.0, 0.5]] {
        let speeds = cells(side, side).map(|[row, _]| if row < border { near } else { far } as f32);
        let arrival = Terrain::new(side, side, speeds).unwrap().arrival([source]).unwrap();
        for cell @ [row, col] in cells(side, side).filter(|cell| cell[0] >= border).step_by(7) {
            // Snell's crossing is the quickest of all.
            let line = border as f64 - 0.5;
            let by_way_of = |x: f64| {
                (line - source[0] as f64).hypot(x - source[1] as f64) / near
                    + (row as f64 - line).hypot(col as f64 - x) / far
            };
            let crossings = (0..20 * side).map(|step| by_way_of(step as f64 / 20.0));
            let share = arrival.at(cell).unwrap() / crossings.fold(f64::INFINITY, f64::min);
            assert!((0.97..1.005).contains(&share), "{cell:?}: {share}");
        }
    }
}

#[test]
fn it_passes_no_thin_wall_at_any_slant_unless_corners_are_open() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..100 {
        let (slant, width) = (2.0 * rng.f64() - 1.0, 4_f64.powf(2.0 * rng.f64() - 1.0));
        let wall = |col: usize| (20.0 + slant * (col as f64 - 15.0)).round() as usize;
        let speeds = cells(40, 30).map(|[row, col]| f32::from(row != wall(col)));
        let ground = Terrain::new(40, 30, speeds).unwrap().with_cell_size(1.0, width).unwrap();
        let arrival = ground.arrival([[0, 0]]).unwrap();
        for cell @ [row, col] in cells(40, 30) {
            assert_eq!(arrival.at(cell).unwrap().is_finite(), row < wall(col), "{slant} {cell:?}");
        }
        let has_corners = wall(0) != wall(29);
        assert_eq!(ground.stops_at_a_corner(&arrival), has_corners);
        let beyond = ground.with_open_corners().arrival([[0, 0]]).unwrap().at([39, 0]).unwrap();
        assert_eq!(beyond.is_finite(), has_corners);
    }
}

#[test]
fn it_agrees_with_plain_relaxation_of_the_sixteen_moves() {
    let mut rng = Rng::with_seed(3);
    let factor = (0.5_f64.atan() / 2.0).cos();
    for _ in 0..60 {
        let (rows, cols) = (rng.usize(1..12), rng.usize(1..12));
        let mut speeds: Vec<_> =
            cells(rows, cols).map(|_| [0.0, 1e-3, 0.7, 1.0, 9.0][rng.usize(..5)]).collect();
        speeds[0] = 1.0;
        let cost = |[row, col]: [usize; 2]| 1.0 / f64::from(speeds[row * cols + col]);
        let crossing = |from: [usize; 2], to: [usize; 2]| {
            let [down, across] = [0, 1].map(|axis| from[axis].abs_diff(to[axis]));
            let is_shut = [down, across] == [1, 1]
                && cost([from[0], to[1]]).min(cost([to[0], from[1]])).is_infinite();
            let sample = |eighth: f64| {
                let along = |axis: usize| (to[axis] as f64 - from[axis] as f64) * eighth / 8.0;
                cost([0, 1].map(|axis| (from[axis] as f64 + along(axis)).round() as usize))
            };
            let mean = [1.0, 3.0, 5.0, 7.0].map(sample).iter().sum::<f64>() / 4.0;
            let is_move = [1, 2, 5].contains(&(down * down + across * across)) && !is_shut;
            if is_move { factor * mean * metres(from, to, [1.0; 2]) } else { f64::INFINITY }
        };
        let mut times = vec![f64::INFINITY; rows * cols];
        times[0] = 0.0;
        let mut before = Vec::new();
        while before != times {
            before.clone_from(&times);
            for (time, to) in times.iter_mut().zip(cells(rows, cols)) {
                let offers = before.iter().zip(cells(rows, cols));
                *time = offers.fold(*time, |least, (at, from)| least.min(at + crossing(from, to)));
            }
        }
        let arrival = Terrain::new(rows, cols, speeds.clone()).unwrap().arrival([[0, 0]]).unwrap();
        for (found, plain) in arrival.values().zip(times) {
            assert!((plain * (1.0 - 1e-5)..=plain).contains(&found.into()), "{found}, not {plain}");
        }
    }
}
