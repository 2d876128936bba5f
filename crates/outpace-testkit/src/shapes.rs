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
pub const ALL: [Shape; 18] = [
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
    Shape { name: "spiral", make: |side, _| spiral(side) },
    Shape { name: "zigzag", make: |side, _| zigzag(side) },
    Shape { name: "labyrinth", make: labyrinth },
    Shape { name: "labyrinth_both_ways", make: labyrinth_both_ways },
    Shape { name: "eight_snakes", make: |side, _| eight_snakes(side) },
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

/// One corridor that winds outward from the middle.
fn spiral(side: usize) -> Map {
    let mut map = Map::filled(side, side, b'#');
    let (mut cell, mut way, mut trail) = ([1_usize, 1], [0, 1], Vec::new());
    let ahead = |cell: [usize; 2], way: [isize; 2], steps: isize| {
        [0, 1].map(|axis| cell[axis].wrapping_add_signed(way[axis] * steps))
    };
    loop {
        map.put(cell, b'.');
        trail.push(cell);
        let is_clear =
            |way: &[isize; 2]| {
                ahead(cell, *way, 1).iter().all(|part| (1..side - 1).contains(part))
                    && map.at(ahead(cell, *way, 2)) == b'#'
                    && trail.iter().rev().nth(2).is_none_or(|&back| {
                        back != ahead(ahead(cell, *way, 1), [way[1], -way[0]], 1)
                    })
            };
        let Some(next) = [way, [way[1], -way[0]]].into_iter().find(is_clear) else { break };
        (cell, way) = (ahead(cell, next, 1), next);
    }
    map.put(cell, b'F');
    map.put([0, 1], b'.');
    Map { start: trail[trail.len() - 3], ..map }
}

/// As `snake`, but each row is a square wave, which turns at every second move.
fn zigzag(side: usize) -> Map {
    let mut map = Map::filled(side, side, b'#');
    let (last, bands) = ((side - 3) / 4 * 4 - 1, (side - 1) / 4);
    for (band, col) in (0..bands).flat_map(|band| (1..=last).map(move |col| (band, col))) {
        let rows = [2..3, 0..3, 0..1, 0..3][col % 4].clone();
        rows.for_each(|row| map.put([4 * band + 1 + row, col], b'.'));
    }
    for band in 0..bands {
        let rows = if band + 1 < bands { 4 * band + 4..4 * band + 5 } else { 4 * band + 4..side };
        rows.for_each(|row| map.put([row, if band % 2 == 0 { last } else { 1 }], b'.'));
    }
    map.put([3, 1], b'F');
    Map { start: [1, 1], ..map }
}

/// One corridor that turns at random: the way around the passages of a maze of half the size.
fn labyrinth(side: usize, rng: &mut Rng) -> Map {
    let (half, mut map) = (maze(side / 2, rng), Map::filled(side, side, b'#'));
    let passages: Vec<_> = half
        .places()
        .filter(|&cell| half.at(cell) == b'.')
        .map(|cell| cell.map(|part| 2 * part))
        .collect();
    for &[row, col] in &passages {
        (row - 1..=row + 1).for_each(|row| map.cells[row][col - 1..=col + 1].fill(b'.'));
    }
    for &[row, col] in &passages {
        for [down, right] in [[0, 0], [0, 1], [1, 0]] {
            if half.at([row / 2 + down, col / 2 + right]) == b'.' {
                map.put([row + down, col + right], b'#');
            }
        }
    }
    map.put([2, 1], b'#');
    map.put([1, 1], b'F');
    map.put([3, 0], b'.');
    Map { start: [1, 3], ..map }
}

fn labyrinth_both_ways(side: usize, rng: &mut Rng) -> Map {
    Map { start: [side / 8 * 4 + 1; 2], ..labyrinth(side, rng) }
}

/// Eight corridors that lead off one passage. Only the last has a door.
fn eight_snakes(side: usize) -> Map {
    let mut map = Map::filled(side, side, b'#');
    let rows = (side - 2) / 16;
    (1..side - 1).for_each(|row| map.put([row, 1], b'.'));
    for number in 0..8 * rows {
        let (row, turn) = (2 * number + 1, number % rows);
        map.cells[row][if turn == 0 { 2 } else { 3 }..side - 1].fill(b'.');
        let col = if turn % 2 == 0 { side - 2 } else { 3 };
        let link = if number + 1 == 8 * rows {
            row + 1..side
        } else {
            row + 1..row + 1 + usize::from(turn + 1 < rows)
        };
        link.for_each(|row| map.put([row, col], b'.'));
    }
    map.put([1, 1], b'F');
    Map { start: [3, 1], ..map }
}
