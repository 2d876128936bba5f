//! Late sources, protected cells, next moves and survival, against a race that is played move by move.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU16;

use fastrand::Rng;

use super::searches;
use crate::{Cell, Edge, Grid, Kind};

struct Level {
    grid: Grid,
    /// The tick at which each cell is lost.
    lost: BTreeMap<Cell, u32>,
}

impl Level {
    fn random(rng: &mut Rng, [rows, cols]: [usize; 2]) -> Self {
        let edge =
            [Edge::Closed, Edge::Closed, Edge::Closed, Edge::Exit, Edge::StepOff][rng.usize(..5)];
        let pace = NonZeroU16::new([1, 1, 1, 3][rng.usize(..4)]).unwrap();
        let mut grid = Grid::new(rows, cols).unwrap().with_edge(edge).with_pace(pace);
        let mut somewhere = |most: usize| {
            (0..rng.usize(..=most))
                .map(|_| ([rng.usize(..rows), rng.usize(..cols)], rng.u32(..12)))
                .collect::<Vec<_>>()
        };
        let protected = somewhere(1).len() * rows * cols / 10;
        for (kind, most) in [
            (Kind::Wall, rows * cols / 2),
            (Kind::Protected, protected),
            (Kind::Source, 3),
            (Kind::Exit, 1),
            (Kind::Shelter, 1),
        ] {
            somewhere(most).into_iter().for_each(|(cell, _)| grid.set(cell, kind).unwrap());
        }
        let burns = |grid: &Grid, cell| {
            matches!(grid.get(cell), Some(Kind::Open | Kind::Source | Kind::Exit))
        };
        let most = somewhere(1).len() * 4;
        let mut late = somewhere(most);
        late.retain(|&(cell, at)| {
            assert_eq!(grid.add_source(cell, at).is_ok(), burns(&grid, cell));
            burns(&grid, cell)
        });

        let mut level = Self { grid, lost: BTreeMap::new() };
        let mut front: Vec<_> =
            level.cells().filter(|&cell| level.grid.get(cell) == Some(Kind::Source)).collect();
        for tick in 0..(rows * cols) as u32 + 12 {
            front.extend(late.iter().filter(|source| source.1 == tick).map(|source| source.0));
            front.retain(|&cell| {
                !level.lost.contains_key(&cell) && level.lost.insert(cell, tick).is_none()
            });
            front = front
                .iter()
                .flat_map(|&cell| level.beside(cell))
                .filter(|&cell| burns(&level.grid, cell))
                .collect();
        }
        level
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.grid.cols();
        (0..self.grid.rows()).flat_map(move |row| (0..cols).map(move |col| [row, col]))
    }

    fn beside(&self, [row, col]: Cell) -> impl Iterator<Item = Cell> {
        [[row.wrapping_sub(1), col], [row + 1, col], [row, col.wrapping_sub(1)], [row, col + 1]]
            .into_iter()
            .filter(|&cell| self.grid.get(cell).is_some_and(|kind| kind != Kind::Wall))
    }

    fn lost_at(&self, cell: Cell) -> f64 {
        self.lost.get(&cell).map_or(f64::INFINITY, |&tick| tick.into())
    }

    fn is_safe(&self, cell: Cell, now: u32, moves: u32) -> bool {
        let pace = u32::from(self.grid.pace().get());
        self.grid.get(cell) != Some(Kind::Wall)
            && self.lost.get(&cell).is_none_or(|tick| now * pace + moves < tick * pace)
    }

    fn is_way_out(&self, cell @ [row, col]: Cell) -> bool {
        let is_on_edge =
            row == 0 || col == 0 || row == self.grid.rows() - 1 || col == self.grid.cols() - 1;
        matches!(self.grid.get(cell), Some(Kind::Exit | Kind::Shelter))
            || (is_on_edge && self.grid.edge() != Edge::Closed)
    }

    /// Every cell that a runner can get to.
    fn reach(&self, start: Cell, now: u32) -> BTreeSet<Cell> {
        let (mut seen, mut front) = (BTreeSet::new(), vec![start]);
        for moves in 0.. {
            front.retain(|&cell| self.is_safe(cell, now, moves) && seen.insert(cell));
            if front.is_empty() {
                break;
            }
            front = front.iter().flat_map(|&cell| self.beside(cell)).collect();
        }
        seen
    }

    /// Where these moves end. None of them may be unsafe.
    fn follow(&self, start: Cell, now: u32, next: impl Fn(Cell, u32) -> Option<Cell>) -> Cell {
        let mut cell = start;
        for moves in 0..=self.cells().count() as u32 {
            assert!(self.is_safe(cell, now, moves));
            let Some(onward) = next(cell, moves) else { return cell };
            assert!(self.beside(cell).any(|neighbour| neighbour == onward));
            cell = onward;
        }
        panic!("the moves from {start:?} go round in a circle");
    }
}

#[test]
fn every_runner_escapes_if_it_can_and_else_survives_longest() {
    let (mut rng, mut searches) = (Rng::with_seed(17), searches());
    let mut outcomes = [0; 3];
    for round in 0..400 {
        let size = if round % 20 == 0 { [20, 40] } else { [rng.usize(1..9), rng.usize(1..20)] };
        let (level, now) = (Level::random(&mut rng, size), rng.u32(..4));
        for search in &mut searches {
            let arrival = search.arrival(&level.grid).unwrap();
            level.cells().for_each(|cell| assert_eq!(arrival.at(cell), Some(level.lost_at(cell))));
        }
        let deadline = level.grid.deadline().unwrap();
        let survival = deadline.survival(now).unwrap();
        for start in level.cells().filter(|_| rng.usize(..size[0] * size[1]) < 30) {
            let reach = level.reach(start, now);
            let escapes = reach.iter().any(|&cell| level.is_way_out(cell));
            assert_eq!(deadline.at(start).unwrap() > now.into(), escapes);
            assert_eq!(
                searches[0].escape_time(&level.grid, start, now).is_ok_and(|time| time.is_some()),
                escapes
            );
            let longest = reach.iter().map(|&cell| level.lost_at(cell)).reduce(f64::max);
            assert_eq!(survival.until(start), if escapes { Some(f64::INFINITY) } else { longest });
            outcomes[usize::from(escapes) + usize::from(longest.is_some())] += 1;
            if escapes {
                assert!(level.is_way_out(level.follow(start, now, |cell, _| deadline.next(cell))));
                assert_eq!(survival.next(start), deadline.next(start));
            } else if longest.is_some() && level.grid.pace().get() == 1 {
                let end = level.follow(start, now, |cell, moves| {
                    deadline.survival(now + moves).unwrap().next(cell)
                });
                assert_eq!(Some(level.lost_at(end)), longest);
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 1000), "{outcomes:?}");
}
