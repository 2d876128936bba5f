//! Where many last safe routes end and close, without walking their shared parts again.

use std::collections::HashMap;

use outpace::Cell;
use outpace::terrain::Deadline;

/// Results are remembered on every row and column that is a multiple of this, which no route can
/// stay off for long.
const LATTICE: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct RouteEnds {
    pub exit: Cell,
    pub pinch: Option<Cell>,
}

pub(super) struct Tracer<'a> {
    deadline: &'a Deadline,
    known: HashMap<Cell, RouteEnds>,
}

impl<'a> Tracer<'a> {
    pub fn new(deadline: &'a Deadline) -> Self {
        Self { deadline, known: HashMap::new() }
    }

    /// `None` if the cell has no route.
    pub fn trace(&mut self, start: Cell) -> Option<RouteEnds> {
        self.deadline.walk(start)?;
        let is_remembered = |cell: &Cell| cell.iter().any(|part| part % LATTICE == 0);
        let mut walked = Vec::new();
        let mut cell = start;
        let mut ends = loop {
            if let Some(&ends) =
                Some(&cell).filter(|cell| is_remembered(cell)).and_then(|cell| self.known.get(cell))
            {
                break ends;
            }
            walked.push(cell);
            match self.deadline.next(cell) {
                Some(next) => cell = next,
                None => break RouteEnds { exit: cell, pinch: None },
            }
        };
        for &cell in walked.iter().rev() {
            ends.pinch = self.deadline.own_pinch(cell).or(ends.pinch);
            if is_remembered(&cell) {
                self.known.insert(cell, ends);
            }
        }
        Some(ends)
    }
}

#[cfg(test)]
mod tests {
    use outpace::terrain::{Arrival, Course, Terrain};
    use outpace_testkit::land::Land;

    #[test]
    fn it_agrees_with_each_whole_route() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..20 {
            let land = Land::random(&mut rng, 40, 50);
            let builder = Course::builder(Terrain::new(40, 50, land.speed.clone()).unwrap());
            let arrival = Arrival::new(40, 50, land.arrival.clone()).unwrap();
            let deadline = builder
                .exits(land.exits.clone())
                .unwrap()
                .build(arrival)
                .unwrap()
                .deadline()
                .unwrap();
            let mut tracer = super::Tracer::new(&deadline);
            for cell in land.places() {
                let found = tracer.trace(cell).map(|ends| (ends.exit, ends.pinch));
                assert_eq!(
                    found,
                    deadline.route(cell).map(|route| (route.end(), deadline.pinch(cell)))
                );
            }
        }
    }
}
