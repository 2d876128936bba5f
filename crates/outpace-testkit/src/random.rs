use fastrand::Rng;

use crate::{Border, Map};

/// A map under any mix of rules, with from no walls to many, and from no source to many.
///
/// Most are fenced, with a few doors, because with an open edge nearly every race is short.
pub fn random_map(rng: &mut Rng, rows: usize, cols: usize) -> Map {
    let mut map = Map::filled(rows, cols, b'.');
    let walls = [0.0, 0.1, 0.25, 0.35][rng.usize(..4)];
    let fenced = rows.min(cols) > 2 && rng.u8(..3) > 0;
    for cell in map.places() {
        let fence = fenced && map.beside(cell).count() < 4 && rng.usize(..rows + cols) > 1;
        if fence || rng.f64() < walls {
            map.put(cell, b'#');
        }
    }
    map.border = [Border::Closed, Border::Exit, Border::StepOff][rng.usize(..3)];
    map.pace = [1, 1, 1, 1, 1, 2, 3, 1000][rng.usize(..8)];
    map.exit_wins_ties = rng.u8(..6) == 0;
    let sources = [0, 1, 1, 2, 5, rows * cols / 50, rows * cols / 4][rng.usize(..7)];
    for (symbol, count) in [(b'F', sources), (b'E', rng.usize(..3)), (b'D', rng.usize(..3))] {
        for _ in 0..count {
            map.put([rng.usize(..rows), rng.usize(..cols)], symbol);
        }
    }
    map.start = [rng.usize(..rows), rng.usize(..cols)];
    if map.at(map.start) == b'#' {
        map.put(map.start, b'.');
    }
    map
}
