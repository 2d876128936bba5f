//! The two themes that every map has: when each spot must be left, and when it is lost.

use outpace::Status;
use outpace_base::{Error, distance, grouped, readable};
use outpace_io::planning::{Site, Standpoint};

use super::{Chart, Colouring, Key, Theme};
use crate::CellFacts;
use crate::planning::{Crowd, pinch_marks};

/// So many pinch points are marked.
const CHIEF: usize = 3;
const TITLE: &str = "Deadline to leave";

/// For each cell of a terrain or stretch of road: its earliest deadline, and its share of the whole.
fn visit_map(
    site: &dyn Site,
    visit: impl FnOnce(&mut dyn Iterator<Item = (f64, f64)>),
) -> Result<(), Error> {
    if let Some(roads) = site.as_roads() {
        let stretches = roads.deadline()?.stretches();
        visit(&mut stretches.map(|own| (own.earliest_deadline(), own.metres)));
    } else if let Some(terrain) = site.as_terrain() {
        let deadline = terrain.deadline()?;
        let bands = deadline.bands().map(|rows| deadline.band(rows));
        let cells = bands.flat_map(|band| band.values.into_iter().zip(band.codes));
        let cells = cells.filter(|own| own.1 != Status::Blocked.code());
        visit(&mut cells.map(|own| (own.0.into(), 1.0)));
    }
    Ok(())
}

/// The same for a picture and for a GIS, whatever the places.
pub(crate) fn deadline_key(site: &dyn Site) -> Result<Key, Error> {
    let words = ["no way out", "too late from the start", "no deadline"];
    if let Some(terrain) = site.as_terrain() {
        let deadline = terrain.deadline()?;
        let count = deadline.course().terrain().passable_cells();
        return Ok(Key::of_times(TITLE, words, deadline.values().map(f64::from), count));
    }
    let stretches = site
        .as_roads()
        .map(|roads| roads.deadline())
        .transpose()?
        .into_iter()
        .flat_map(|own| own.stretches());
    Ok(Key::of_times(TITLE, words, stretches.map(|own| own.earliest_deadline()), 0))
}

/// Of its places alone.
pub(crate) fn deadline_colouring(site: &dyn Site) -> Result<Colouring, Error> {
    let key = deadline_key(site)?;
    let places = site.outcomes()?.iter().map(|own| key.class_of(own.deadline)).collect();
    Ok(Colouring::new(key, Vec::new(), places))
}

impl Chart<'_> {
    /// A time for each cell or stretch, with NaN for one that is blocked.
    pub(super) fn times<'s>(
        &'s self,
        of_cell: fn(CellFacts) -> f64,
        of_point: fn(&Standpoint<'_>) -> f64,
    ) -> impl Iterator<Item = f64> + 's {
        let cells = self.cells.iter().flat_map(|race| race.cells().map(|cell| race.facts(cell)));
        let cells = cells
            .map(move |own| if own.status == Status::Blocked { f64::NAN } else { of_cell(own) });
        cells.chain(self.scenery.lanes.iter().map(move |lane| of_point(&lane.worst)))
    }

    pub(super) fn colour_by(
        &self,
        key: Key,
        of_cell: fn(CellFacts) -> f64,
        of_point: fn(&Standpoint<'_>) -> f64,
    ) -> Colouring {
        let map = self.times(of_cell, of_point).map(|time| key.class_of(time)).collect();
        let places = self
            .scenery
            .places
            .iter()
            .map(|own| own.as_ref().map_or(Key::NONE, |own| key.class_of(of_point(own))));
        let places = places.collect();
        Colouring::new(key, map, places)
    }
}

/// "Of 240 places, 5 have no way out, and 163 must be left in time: the first before 37 min."
fn sum_up(
    deadlines: &mut dyn Iterator<Item = (f64, f64)>,
    whole: fn(f64) -> String,
    part: fn(f64) -> String,
) -> String {
    let (mut amounts, mut first) = ([0.0; Status::ALL.len()], f64::INFINITY);
    for (time, amount) in deadlines.filter(|own| !own.0.is_nan()) {
        amounts[usize::from(Status::of(time).code())] += amount;
        first = if time > 0.0 { first.min(time) } else { first };
    }
    let say = |status: Status, words: [&str; 2]| {
        let amount = amounts[usize::from(status.code())];
        (amount > 0.0).then(|| format!("{} {}", part(amount), words[usize::from(amount != 1.0)]))
    };
    let mut parts: Vec<_> = [
        say(Status::NoWayOut, ["has no way out", "have no way out"]),
        say(Status::TooLate, ["is cut off from the start", "are cut off from the start"]),
        say(Status::Deadline, ["has a deadline", "have a deadline"])
            .map(|words| format!("{words}: the first must be left before {}", readable(first))),
    ]
    .into_iter()
    .flatten()
    .collect();
    let last =
        parts.pop().unwrap_or("none has a deadline, as far as the hazard is known".to_owned());
    let others = if parts.is_empty() { String::new() } else { parts.join(", ") + ", and " };
    format!("Of {}, {others}{last}.", whole(amounts.iter().sum()))
}

fn counted(amount: f64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(amount as usize), if amount == 1.0 { "" } else { "s" })
}

pub(super) fn deadline_theme(chart: &Chart<'_>) -> Result<Theme, Error> {
    let (site, places) = (chart.site.0, &chart.scenery.places);
    let colouring =
        chart.colour_by(deadline_key(site)?, |cell| cell.deadline, |own| own.outcome.deadline);
    let number = |amount: f64| grouped(amount as usize);
    let mut finding = chart.way.as_ref().map(|way| way.advice.clone()).unwrap_or_default();
    if !places.is_empty() {
        let mut deadlines = places.iter().flatten().map(|own| (own.outcome.deadline, 1.0));
        finding = sum_up(&mut deadlines, |all| counted(all, "place"), number);
    } else if finding.is_empty() {
        visit_map(site, |all| {
            finding = match chart.cells {
                Some(_) => sum_up(all, |all| counted(all, "passable cell"), number),
                None => sum_up(all, |all| distance(all) + " of road", distance),
            }
        })?;
    }

    let closings: Vec<_> = match places.is_empty() {
        true => chart.scenery.closings.iter().copied().map(Some).collect(),
        false => places.iter().map(|own| own.as_ref()?.outcome.closing).collect(),
    };
    let mut marks = pinch_marks(&closings, &Crowd::even(closings.len()), CHIEF, !places.is_empty());
    marks.iter_mut().for_each(|mark| mark.point = chart.position(mark.point));
    if let Some(own) =
        chart.way.as_ref().and_then(|way| way.pinch.clone()).filter(|_| places.is_empty())
    {
        marks.retain(|other| other.words != own.words);
        marks.insert(0, own);
    }
    Ok(Theme { marks, ..Theme::new("Deadline", finding, colouring) })
}

pub(super) fn arrival_theme(chart: &Chart<'_>) -> Theme {
    let times = || chart.times(|cell| cell.arrival, |own| own.lost);
    let key = Key::of_times(
        "Lost at",
        ["", "from the start", "never, as far as is known"],
        times(),
        times().count(),
    );
    let what = if chart.cells.is_some() { "passable ground" } else { "road" };
    let finding = match times().fold(f64::INFINITY, f64::min) {
        f64::INFINITY => format!("No {what} is lost, as far as the hazard is known."),
        ..=0.0 => format!("Some {what} is lost from the start."),
        first => format!("The first {what} is lost at {}.", readable(first)),
    };
    Theme::new("Arrival", finding, chart.colour_by(key, |cell| cell.arrival, |own| own.lost))
}
