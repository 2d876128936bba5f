//! Searching many runs at once.

use std::sync::Mutex;

use outpace_base::{Caution, Error};
use outpace_io::planning::Trial;
use outpace_io::scenario::{Run, Runs};

use super::atlas::Atlas;

/// What the runs have come to so far.
#[derive(Default)]
pub(super) struct Tally {
    /// With the run's place in the order.
    pub deadlines: Vec<(usize, Vec<f32>)>,
    pub cautions: Vec<(usize, Caution)>,
    pub failure: Option<(usize, Error)>,
    pub earliest: Option<Run>,
    pub atlas: Atlas,
    /// For each run, the time from the hazard's start to the first deadline.
    pub warnings: Vec<f64>,
}

/// On every core, with a run in memory for each. `within` is given if maps are wanted.
pub(super) fn search_all(runs: &Runs<'_>, numbers: &[usize], within: Option<f64>) -> Tally {
    let site = &**runs.site();
    let everyone: Vec<_> = (0..site.rows().count()).collect();
    let tally = Mutex::new(Tally::default());
    let locked = || tally.lock().expect("no thread has panicked");
    let search = |index: usize| {
        let mut run = runs.read(numbers[index], within.is_some())?;
        let found = site.try_out(
            &Trial { run: Some(&run), ..Trial::default() },
            &everyone,
            within.is_some(),
        )?;
        let early = |&time: &f64| {
            if f64::from(time as f32) > time { (time as f32).next_down() } else { time as f32 }
        };
        let deadlines = found.places.iter().map(early).collect();
        // A place that never had a way out sets no trigger.
        let first = found
            .places
            .iter()
            .copied()
            .filter(|&time| time > f64::NEG_INFINITY)
            .fold(f64::INFINITY, f64::min);
        let mut tally = locked();
        tally.deadlines.push((index, deadlines));
        tally.cautions.extend(run.cautions.drain(..).map(|caution| (index, caution)));
        if let Some(within) = within {
            tally.atlas.add(&found.map, within, &run.arrival, first);
            tally
                .warnings
                .push(first - f64::from(run.arrival.iter().copied().fold(f32::INFINITY, f32::min)));
        }
        match &mut tally.earliest {
            Some(earliest) => earliest.take_earliest(&run),
            none => *none = Some(run),
        }
        Ok(())
    };
    // Progress is reported from this thread, as Python hears Ctrl-C on no other.
    let mut index = 0;
    let take = |searched: Result<(), Error>| {
        searched.map_err(|error| (index, error))?;
        index += 1;
        let share = index as f64 / numbers.len() as f64;
        site.monitor().report("searching the runs", share).map_err(|error| (index, error.into()))
    };
    let threads = outpace::threads().min(numbers.len());
    let ended = outpace::in_pipeline(threads, 0..numbers.len(), search, take);
    locked().failure = ended.err();
    tally.into_inner().expect("no thread has panicked")
}
