//! Searching many runs at once.

use std::sync::Mutex;

use outpace_base::{Caution, Error};
use outpace_io::scenario::Runs;
use outpace_model::layers::{Run, early};
use outpace_model::{Extent, KnownDeadline, Variation};

use super::atlas::Atlas;
use crate::ask::population::Population;

/// What one run comes to.
pub(super) struct Outcome {
    /// Each place's.
    pub deadlines: Vec<f32>,
    /// Whether each of those is only a floor.
    pub is_floor: Vec<bool>,
    /// Those of reading it, and those that it raises on the map.
    pub cautions: Vec<Caution>,
    pub exposed_cells: usize,
    /// The time from the hazard's start to the first deadline.
    pub warning: f64,
}

impl Outcome {
    pub fn of_place(&self, row: usize) -> KnownDeadline {
        KnownDeadline { seconds: self.deadlines[row].into(), is_floor: self.is_floor[row] }
    }
}

/// What all the runs come to.
pub(super) struct Searched {
    /// In the order that they were asked for.
    pub outcomes: Vec<Outcome>,
    /// Each cell's earliest arrival in any.
    pub earliest: Run,
    pub atlas: Atlas,
}

/// On every core, with a run in memory for each. There is at least one of `numbers`.
pub(super) fn search_all(
    runs: &Runs<'_>,
    numbers: &[usize],
    population: &Population,
    within: f64,
    extent: Extent,
) -> Result<Searched, Error> {
    let (everyone, names) = (population.rows(), runs.names().collect::<Vec<_>>());
    let so_far = Mutex::new((None::<Run>, Atlas::default()));
    let search = |&number: &usize| {
        let mut run = runs.read(number)?;
        let variation = Variation { run: Some(&run), ..Variation::default() };
        let found = population.town.vary(&variation, &everyone, extent);
        let found = found.map_err(|error| error.in_file(names[number]))?;
        // A place that never had a way out sets no trigger.
        let with_way_out = found
            .places
            .iter()
            .map(|place| place.in_data())
            .filter(|&time| time > f64::NEG_INFINITY);
        let first = with_way_out.fold(f64::INFINITY, f64::min);
        let outcome = Outcome {
            deadlines: found.places.iter().map(|place| early(place.seconds)).collect(),
            is_floor: found.places.iter().map(|place| place.is_floor).collect(),
            cautions: run.cautions.drain(..).chain(found.cautions).collect(),
            exposed_cells: run.exposed_cells,
            warning: match extent {
                Extent::WholeMap => {
                    first - f64::from(run.arrival.iter().copied().fold(f32::INFINITY, f32::min))
                }
                Extent::Places => f64::NAN,
            },
        };
        let (earliest, atlas) = &mut *so_far.lock().expect("no thread has panicked");
        if extent == Extent::WholeMap {
            atlas.add(&found.parts, within, &run.arrival, first);
        }
        match earliest {
            Some(earliest) => earliest.take_earliest(&run),
            None => *earliest = Some(run),
        }
        Ok(outcome)
    };
    // Progress is reported from this thread, as Python hears Ctrl-C on no other.
    let mut outcomes = Vec::new();
    let take = |outcome: Result<Outcome, Error>| {
        outcomes.push(outcome?);
        let share = outcomes.len() as f64 / numbers.len() as f64;
        Ok::<_, Error>(population.overview().monitor.report("searching the runs", share)?)
    };
    outpace::in_pipeline(outpace::threads().min(numbers.len()), numbers.iter(), search, take)?;
    let (earliest, atlas) = so_far.into_inner().expect("no thread has panicked");
    Ok(Searched { outcomes, earliest: earliest.expect("there is a run"), atlas })
}
