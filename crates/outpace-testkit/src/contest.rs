//! Each contest's format and rules, stated again for tests.

use fastrand::Rng;

use crate::{Border, Cell, Map, random_map};

/// A contest problem.
#[derive(Clone, Copy, Debug)]
pub struct Contest {
    /// As `--rules` takes it.
    pub name: &'static str,
    /// An open cell, a wall, the runner and a source.
    symbols: [u8; 4],
    border: Border,
    /// Whether a file starts with its number of cases.
    pub counted: bool,
    /// The answer when there is no way out.
    pub failure: &'static str,
}

const FIRE: Contest = Contest {
    name: "boj-4179",
    symbols: *b".#JF",
    border: Border::StepOff,
    counted: false,
    failure: "IMPOSSIBLE",
};

/// The problems that ask for the earliest escape.
pub const ESCAPES: [Contest; 5] = [
    FIRE,
    Contest { name: "uva-11624", counted: true, ..FIRE },
    Contest { name: "boj-5427", symbols: *b".#@*", counted: true, ..FIRE },
    Contest {
        name: "boj-3055",
        symbols: *b".XS*",
        border: Border::Closed,
        failure: "KAKTUS",
        ..FIRE
    },
    Contest { name: "cses-1194", symbols: *b".#AM", border: Border::Exit, failure: "NO", ..FIRE },
];

impl Contest {
    /// A map under these rules. It needs two cells, for the runner and a goal.
    pub fn random_map(&self, rng: &mut Rng, rows: usize, cols: usize) -> Map {
        let mut map = Map {
            border: self.border,
            pace: 1,
            exit_wins_ties: false,
            ..random_map(rng, rows, cols)
        };
        for cell in map.places() {
            if cell == map.start || b"ED".contains(&map.at(cell)) {
                map.put(cell, b'.');
            }
        }
        if self.border == Border::Closed {
            let others: Vec<_> = map.places().filter(|&cell| cell != map.start).collect();
            map.put(others[rng.usize(..others.len())], b'D');
        }
        map
    }

    /// The judge's input for these maps.
    pub fn text(&self, maps: &[Map]) -> String {
        let mut text = if self.counted { format!("{}\n", maps.len()) } else { String::new() };
        for map in maps {
            let size = if self.name == "boj-5427" {
                [map.cols(), map.rows()]
            } else {
                [map.rows(), map.cols()]
            };
            text += &format!("{} {}\n{}", size[0], size[1], map.text(self.symbols));
        }
        text
    }

    /// The map of a clean file that holds one.
    pub fn parse(&self, text: &str) -> Map {
        let cells = text.lines().skip(1).map(|row| row.as_bytes().to_vec()).collect();
        let mut map = Map { cells, border: self.border, ..Map::filled(1, 1, b'.') };
        for cell in map.places() {
            let role = self.symbols.iter().position(|&symbol| symbol == map.at(cell));
            map.start = if role == Some(2) { cell } else { map.start };
            map.put(cell, role.map_or(b'D', |role| b".#.F"[role]));
        }
        map
    }

    /// Panics unless `answer` is right for the map. A route is replayed.
    pub fn judge(&self, map: &Map, depart: u32, answer: &str) {
        match map.escape_time(map.start, depart) {
            None => assert_eq!(answer, self.failure, "{map}"),
            Some(time) if self.border == Border::Exit => {
                let letters = answer
                    .strip_prefix(&format!("YES\n{}\n", time - f64::from(depart)))
                    .expect(answer);
                assert_eq!(
                    map.replay(map.start, &follow(map.start, letters), depart),
                    Ok(time),
                    "{map}"
                );
            }
            Some(time) => assert_eq!(answer, time.to_string(), "{map}"),
        }
    }
}

fn follow(start: Cell, letters: &str) -> Vec<Cell> {
    let mut route = vec![start];
    for letter in letters.chars() {
        let [row, col] = route[route.len() - 1];
        route.push(match letter {
            'U' => [row - 1, col],
            'D' => [row + 1, col],
            'L' => [row, col - 1],
            'R' => [row, col + 1],
            _ => panic!("{letter:?} is no move"),
        });
    }
    route
}

/// A LeetCode 2258 map and its text. Uniform noise almost never has a finite wait, so the one
/// source is put at the far end of a walled lane.
pub fn leetcode(rng: &mut Rng) -> (Map, String) {
    let (rows, cols) = (rng.usize(3..9), rng.usize(3..9));
    let mut map =
        Map { border: Border::Closed, exit_wins_ties: true, ..Map::filled(rows, cols, b'.') };
    map.cells[1][rng.usize(1..cols)..].fill(b'#');
    for _ in 0..rng.usize(..rows) {
        map.put(
            [rng.usize(1..rows), rng.usize(..cols)],
            if rng.u8(..6) == 0 { b'F' } else { b'#' },
        );
    }
    map.put([0, cols - 1], if rng.u8(..8) == 0 { b'.' } else { b'F' });
    map.put([rows - 1, cols - 1], b'E');
    let digits = map.text(*b"0201").replace('E', "0");
    let row =
        |row: &str| format!("[{}]", row.chars().map(String::from).collect::<Vec<_>>().join(","));
    (map, format!("[{}]", digits.lines().map(row).collect::<Vec<_>>().join(",")))
}

/// A Mecho map and its text.
pub fn mecho(rng: &mut Rng) -> (Map, String) {
    let side = rng.usize(2..10);
    let map =
        Map { pace: [1, 2, 3, 1000][rng.usize(..4)], ..ESCAPES[3].random_map(rng, side, side) };
    let text = format!("{side} {}\n{}", map.pace, map.text(*b"GTMH"));
    (map, text)
}
