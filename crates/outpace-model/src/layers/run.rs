//! One run of a hazard, on a grid that a scenario already has.

use outpace::terrain::Arrival;
use outpace_base::{Caution, Error};

use super::ground::Ground;
use super::precautions::Precautions;

/// One run of a hazard, on a [scenario's grid](crate::Overview::grid). Each list is row by row.
#[derive(Debug)]
pub struct Run {
    /// After the precautions.
    pub(crate) times: Vec<f32>,
    /// When the hazard itself reaches each cell, or NaN or infinity.
    pub arrival: Vec<f32>,
    /// When its data ends.
    pub last_arrival: Option<f64>,
    pub(crate) horizon: f64,
    /// How many cells of ground or of road it never reaches, though they touch one that it does.
    pub exposed_cells: usize,
    /// Whether it reaches the edge of the grid.
    pub(crate) reaches_edge: bool,
    /// What reading it raised.
    pub cautions: Vec<Caution>,
}

impl Run {
    /// `ways` are the numbers of the cells that people may be on.
    pub(crate) fn new(
        ground: &Ground,
        arrival: Vec<f32>,
        last_arrival: Option<f64>,
        precautions: Precautions,
        ways: impl Iterator<Item = usize>,
    ) -> Result<Self, Error> {
        let [rows, cols] = ground.grid.size;
        let mut times = if precautions.clearance > 0.0 {
            ground.cleared(Arrival::new(rows, cols, arrival.clone())?, precautions.clearance)?
        } else {
            arrival.iter().map(|&time| if time.is_nan() { f32::INFINITY } else { time }).collect()
        };
        let is_reached = |[row, col]: [usize; 2]| arrival[row * cols + col].is_finite();
        let touches_hazard = |&cell: &usize| {
            let around = |middle: usize, count| middle.saturating_sub(1)..(middle + 2).min(count);
            around(cell / cols, rows)
                .any(|row| around(cell % cols, cols).any(|col| is_reached([row, col])))
        };
        let exposed_cells = match precautions.takes_edge {
            true => 0,
            false => ways.filter(|&cell| times[cell].is_infinite()).filter(touches_hazard).count(),
        };
        precautions.apply_times(&mut times);
        Ok(Self {
            times,
            arrival,
            last_arrival,
            horizon: precautions.horizon(last_arrival),
            exposed_cells,
            reaches_edge: false,
            cautions: Vec::new(),
        })
    }

    /// Takes each cell's earlier arrival from another run, and the earlier end.
    pub fn take_earliest(&mut self, other: &Self) {
        for (ours, theirs) in [(&mut self.times, &other.times), (&mut self.arrival, &other.arrival)]
        {
            ours.iter_mut().zip(theirs).for_each(|(time, &other)| *time = time.min(other));
        }
        self.last_arrival =
            self.last_arrival.into_iter().chain(other.last_arrival).reduce(f64::min);
        self.horizon = self.horizon.min(other.horizon);
    }
}
