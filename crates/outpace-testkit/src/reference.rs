//! The race played out one tick at a time, as the problem statements tell it.

use std::collections::BTreeSet;

use crate::{Border, Cell, Map};

/// The hazard as it stands at one tick.
struct Hazard<'a> {
    map: &'a Map,
    tick: u64,
    holds: Vec<Vec<bool>>,
    newest: BTreeSet<Cell>,
}

impl<'a> Hazard<'a> {
    fn new(map: &'a Map) -> Self {
        let holds = map.cells.iter().map(|row| row.iter().map(|&cell| cell == b'F').collect());
        let newest = map.places().filter(|&cell| map.at(cell) == b'F').collect();
        Self { map, tick: 0, holds: holds.collect(), newest }
    }

    fn advance_to(&mut self, tick: u64) {
        while self.tick < tick && !self.newest.is_empty() {
            let touched = self.newest.iter().flat_map(|&cell| self.map.beside(cell));
            let takes = |&[row, col]: &Cell| {
                !self.holds[row][col] && !b"#D".contains(&self.map.at([row, col]))
            };
            self.newest = touched.filter(takes).collect();
            for &[row, col] in &self.newest {
                self.holds[row][col] = true;
            }
            self.tick += 1;
        }
    }

    /// Whether the runner may be on `cell` at a time counted in moves. Times must not go back.
    fn allows(&mut self, cell: Cell, time: u64) -> bool {
        let pace = u64::from(self.map.pace);
        self.advance_to(time / pace);
        let tie = time.is_multiple_of(pace) && self.newest.contains(&cell);
        let tie_won = tie && self.map.exit_wins_ties && self.map.moves_to_leave(cell).is_some();
        self.map.at(cell) != b'#' && (!self.holds[cell[0]][cell[1]] || tie_won)
    }
}

impl Map {
    /// For a way out, the moves that it still takes to be out.
    pub fn moves_to_leave(&self, cell: Cell) -> Option<u64> {
        let on_edge = self.beside(cell).count() < 4;
        match (self.at(cell), self.border) {
            (b'#', _) => None,
            (b'E' | b'D', _) => Some(0),
            (_, Border::Exit) if on_edge => Some(0),
            (_, Border::StepOff) if on_edge => Some(1),
            _ => None,
        }
    }

    /// The tick at which the hazard reaches each cell.
    pub fn arrival(&self) -> Vec<Vec<f64>> {
        let mut arrival = vec![vec![f64::INFINITY; self.cols()]; self.rows()];
        let mut hazard = Hazard::new(self);
        while !hazard.newest.is_empty() {
            for &[row, col] in &hazard.newest {
                arrival[row][col] = hazard.tick as f64;
            }
            hazard.advance_to(hazard.tick + 1);
        }
        arrival
    }

    /// The earliest time at which a runner who leaves `start` at `depart` is out.
    pub fn escape_time(&self, start: Cell, depart: u32) -> Option<f64> {
        let mut hazard = Hazard::new(self);
        let mut time = u64::from(depart) * u64::from(self.pace);
        let (mut places, mut seen) = (vec![start], BTreeSet::new());
        loop {
            places.retain(|&cell| hazard.allows(cell, time) && seen.insert(cell));
            if let Some(last) = places.iter().filter_map(|&cell| self.moves_to_leave(cell)).min() {
                return Some((time + last) as f64 / f64::from(self.pace));
            }
            if places.is_empty() {
                return None;
            }
            places = places.iter().flat_map(|&cell| self.beside(cell)).collect();
            time += 1;
        }
    }

    /// The first time, counted in moves, at which the runner may not be on each cell.
    pub fn closing(&self) -> Vec<Vec<f64>> {
        let mut closing = self.arrival();
        for [row, col] in self.places() {
            let tie = self.exit_wins_ties && self.moves_to_leave([row, col]).is_some();
            closing[row][col] = closing[row][col] * f64::from(self.pace) + f64::from(u8::from(tie));
        }
        closing
    }

    /// Each cell's deadline, counted in moves: its equation, applied until nothing changes.
    pub fn deadline_in_moves(&self) -> Vec<Vec<f64>> {
        let closing = self.closing();
        let mut deadline = vec![vec![f64::NEG_INFINITY; self.cols()]; self.rows()];
        loop {
            let before = deadline.clone();
            for [row, col] in self.places().filter(|&cell| self.at(cell) != b'#') {
                let out = self.moves_to_leave([row, col]).map(|_| f64::INFINITY);
                let moves = self.beside([row, col]).map(|[row, col]| deadline[row][col] - 1.0);
                deadline[row][col] =
                    moves.chain(out).fold(f64::NEG_INFINITY, f64::max).min(closing[row][col]);
            }
            if deadline == before {
                return deadline;
            }
        }
    }

    /// The most whole ticks that the runner can wait, tried one by one.
    pub fn longest_wait(&self) -> Option<f64> {
        if self.escape_time(self.start, u32::MAX).is_some() {
            return Some(f64::INFINITY);
        }
        (0..)
            .take_while(|&depart| self.escape_time(self.start, depart).is_some())
            .last()
            .map(f64::from)
    }

    /// Walks `route` while the hazard spreads. Returns when the runner is out, or the broken rule.
    pub fn replay(&self, start: Cell, route: &[Cell], depart: u32) -> Result<f64, String> {
        if route.first() != Some(&start) {
            return Err(format!("the route does not begin at {start:?}"));
        }
        if let Some(jump) =
            route.windows(2).find(|pair| self.beside(pair[0]).all(|cell| cell != pair[1]))
        {
            return Err(format!("{jump:?} is no move"));
        }
        let mut hazard = Hazard::new(self);
        let began = u64::from(depart) * u64::from(self.pace);
        if let Some((time, cell)) =
            (began..).zip(route).find(|&(time, &cell)| !hazard.allows(cell, time))
        {
            return Err(format!("{cell:?} is closed at move {time}"));
        }
        let last =
            self.moves_to_leave(route[route.len() - 1]).ok_or("the route ends at no exit")?;
        Ok((began + route.len() as u64 - 1 + last) as f64 / f64::from(self.pace))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_replay_refuses_each_kind_of_illegal_route() {
        let cells = ["#.###", "#...F", "#.#.#"].map(|row| row.as_bytes().to_vec()).to_vec();
        let map = Map { cells, ..Map::filled(1, 1, b'.') };
        let replay = |route: &[Cell], depart| map.replay([1, 2], route, depart);
        assert_eq!(replay(&[[1, 2], [1, 1], [0, 1]], 1), Ok(4.0));
        assert!(replay(&[[1, 2], [1, 1], [0, 1]], 2).is_err(), "a tie at the start");
        assert!(replay(&[[1, 2], [1, 3], [2, 3]], 0).is_err(), "a tie on the way");
        assert!(replay(&[[1, 2], [0, 2]], 0).is_err(), "a wall");
        assert!(replay(&[[1, 2], [0, 1]], 0).is_err(), "a diagonal");
        assert!(replay(&[[1, 2], [1, 1]], 0).is_err(), "no exit");
        assert!(replay(&[[1, 1], [0, 1]], 0).is_err(), "another start");
    }
}
