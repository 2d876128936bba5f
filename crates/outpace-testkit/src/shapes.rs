//! Square Fire! maps for benchmarks. They differ in how wide the fronts get, which sets the speed.

use fastrand::Rng;

use crate::Map;

/// A family of maps.
#[derive(Clone, Copy)]
pub struct Shape {
    /// Its name in tables.
    pub name: &'static str,
    make: fn(usize, &mut Rng) -> Map,
}

impl Shape {
    /// The map with this side, of 40 or more. The same seed gives the same map.
    pub fn map(&self, side: usize, seed: u64) -> Map {
        (self.make)(side, &mut Rng::with_seed(seed))
    }
}

/// How many of [`ALL`] the headline figures cover. The rest guard against tuning for those alone.
pub const HEADLINE: usize = 8;

/// Every shape.
pub const ALL: [Shape; 13] = [
    Shape { name: "embers", make: embers },
    Shape { name: "hall", make: |side, rng| far_door(rubble(side, rng, 0.0)) },
    Shape { name: "maze", make: |side, rng| far_door(maze(side, rng)) },
    Shape { name: "open_field", make: open_field },
    Shape { name: "rooms", make: rooms },
    Shape { name: "rubble", make: |side, rng| far_door(rubble(side, rng, 0.3)) },
    Shape { name: "sealed", make: sealed },
    Shape { name: "snake", make: |side, _| snake(side) },
    Shape { name: "snake_upright", make: |side, _| turned(snake(side)) },
    Shape { name: "snake_both_ways", make: snake_both_ways },
    Shape { name: "maze_with_loops", make: maze_with_loops },
    Shape { name: "dense_rubble", make: |side, rng| far_door(rubble(side, rng, 0.39)) },
    Shape { name: "false_door", make: false_door },
];

fn rubble(side: usize, rng: &mut Rng, share: f64) -> Map {
    let mut map = Map::filled(side, side, b'.');
    for cell in map.places().filter(|_| rng.f64() < share) {
        map.put(cell, b'#');
    }
    map
}

fn fenced(mut map: Map) -> Map {
    let last = map.rows() - 1;
    for cell in (0..=last).flat_map(|i| [[0, i], [last, i], [i, 0], [i, last]]) {
        map.put(cell, b'#');
    }
    map
}

/// Opens the square around a cell on the diagonal, short of the edge.
fn clear(map: &mut Map, centre: usize, radius: usize) {
    let span = centre.saturating_sub(radius).max(1)..(centre + radius + 1).min(map.rows() - 1);
    for row in span.clone() {
        map.cells[row][span.clone()].fill(b'.');
    }
}

fn turned(map: Map) -> Map {
    let cells = (0..map.cols()).map(|col| map.cells.iter().map(|row| row[col]).collect()).collect();
    Map { cells, start: [map.start[1], map.start[0]], ..map }
}

/// The runner starts just ahead of the hazard, and the one door is in the opposite corner.
fn far_door(map: Map) -> Map {
    let (side, mut map) = (map.rows(), fenced(map));
    clear(&mut map, 1, side / 20 + 3);
    clear(&mut map, side - 2, side / 20 + 3);
    map.put([1, 1], b'F');
    map.put([side - 1, side - 2], b'.');
    Map { start: [side / 25 + 2; 2], ..map }
}

fn from_the_middle(mut map: Map) -> Map {
    let middle = map.rows() / 2;
    clear(&mut map, middle, 3);
    Map { start: [middle; 2], ..map }
}

fn embers(side: usize, rng: &mut Rng) -> Map {
    let mut map = rubble(side, rng, 0.1);
    for _ in 0..side {
        map.put([rng.usize(..side), rng.usize(..side)], b'F');
    }
    from_the_middle(map)
}

fn open_field(side: usize, rng: &mut Rng) -> Map {
    let mut map = Map::filled(side, side, b'.');
    map.put([rng.usize(..side / 4), rng.usize(..side / 4)], b'F');
    from_the_middle(map)
}

fn sealed(side: usize, rng: &mut Rng) -> Map {
    let mut map = fenced(rubble(side, rng, 0.1));
    clear(&mut map, 1, 3);
    map.put([1, 1], b'F');
    from_the_middle(map)
}

/// As `sealed`, but with a door that nothing can reach, so the whole map must be searched.
fn false_door(side: usize, rng: &mut Rng) -> Map {
    let mut map = sealed(side, rng);
    map.put([0, 0], b'.');
    map
}

fn rooms(side: usize, rng: &mut Rng) -> Map {
    const PITCH: usize = 16;
    let mut map = Map::filled(side, side, b'.');
    let lines = (PITCH..side - 2).step_by(PITCH);
    for cell in lines.clone().flat_map(|line| (0..side).flat_map(move |i| [[line, i], [i, line]])) {
        map.put(cell, b'#');
    }
    for line in lines {
        for room in (0..side - PITCH).step_by(PITCH) {
            for door in [[line, room + rng.usize(1..PITCH)], [room + rng.usize(1..PITCH), line]] {
                if rng.f64() < 0.8 {
                    map.put(door, b'.');
                }
            }
        }
    }
    far_door(map)
}

fn maze(side: usize, rng: &mut Rng) -> Map {
    let mut map = Map::filled(side, side, b'#');
    let mut trail = vec![[1_usize, 1]];
    map.put([1, 1], b'.');
    while let Some(&[row, col]) = trail.last() {
        let ahead = [
            [row.wrapping_sub(2), col],
            [row + 2, col],
            [row, col.wrapping_sub(2)],
            [row, col + 2],
        ];
        let fresh = |&next: &[usize; 2]| next[0].max(next[1]) < side - 1 && map.at(next) == b'#';
        match rng.choice(ahead.into_iter().filter(fresh).collect::<Vec<_>>()) {
            Some(next) => {
                map.put([(row + next[0]) / 2, (col + next[1]) / 2], b'.');
                map.put(next, b'.');
                trail.push(next);
            }
            None => trail.truncate(trail.len() - 1),
        }
    }
    map
}

fn maze_with_loops(side: usize, rng: &mut Rng) -> Map {
    let mut map = maze(side, rng);
    for cell in map.places().filter(|_| rng.f64() < 0.01) {
        map.put(cell, b'.');
    }
    far_door(map)
}

/// One corridor through the whole map, so the front is a single cell.
fn snake(side: usize) -> Map {
    let mut map = fenced(Map::filled(side, side, b'.'));
    for row in (2..side - 2).step_by(2) {
        map.cells[row].fill(b'#');
        map.put([row, if row % 4 == 2 { side - 2 } else { 1 }], b'.');
    }
    map.put([1, 1], b'F');
    map.put([side - 1, side / 2], b'.');
    Map { start: [1, 3], ..map }
}

/// Three fronts of one cell each: the hazard's, and the runner's in both directions.
fn snake_both_ways(side: usize, _: &mut Rng) -> Map {
    Map { start: [(side / 2) | 1, side / 2], ..snake(side) }
}
