//! Signs that layers are not what their user takes them for, and the limits of those that are.
//!
//! No cure here may lead to a wrong "safe". So none advises `free` diagonals, which let a runner
//! through a thin wall, a gate or a front.

use outpace::terrain::Course;
use outpace_base::{Caution, Doubt, Error, Noun, Phrase, count, duration, grouped, message};

use super::layer::{Layer, Origin};
use super::precautions::{AfterData, Precautions};

const YEAR: f32 = 366.0 * 24.0 * 3600.0;

/// Returns the last time in a simulator's layer, which is in units of `unit` seconds.
pub(super) fn check_arrival(
    times: &Layer<'_>,
    cols: usize,
    unit: f32,
    cautions: &mut Vec<Caution>,
) -> Result<Option<f32>, Error> {
    let is_odd = |time: f32| (time < 0.0) | (time.is_finite() & (time * unit > YEAR));
    let what =
        "an arrival, which is from 0 to a year and counts from the hazard's start, not from a date";
    times.doubt(cols, is_odd, what, cautions)?;

    // Positive floats are in the order of their bits, which compare in vectors.
    let bits =
        times.values().map(|time| if time.is_finite() { time.abs().to_bits() + 1 } else { 0 });
    let last = bits.max().and_then(|most| most.checked_sub(1)).map(f32::from_bits);
    // An array of infinities is meant, but nothing at all is more likely the wrong data.
    if last.is_none() && times.origin == Origin::Array && times.values().all(f32::is_nan) {
        let message = "it holds no times at all, so the hazard reaches nothing";
        cautions.push(Caution::new(Doubt::NoHazard, message, "").in_file(&times.name));
    } else if times.values().filter(|&time| time == 0.0).count() * 2 > times.values.len() {
        let message = "most of it is 0, which is lost from the start";
        let cure = format!(
            "if 0 means \"not reached\", and nowhere \"reached at once\", {}",
            times.mark_as_missing(0.0)
        );
        cautions.push(Caution::new(Doubt::MostlyZero, message, cure).in_file(&times.name));
    }
    Ok(last)
}

pub(super) fn no_sources() -> Caution {
    Caution::new(Doubt::NoHazard, "there are none, so the hazard reaches nothing", "")
        .in_file("sources")
}

pub(super) fn stops_at_corner(layer: &str) -> Caution {
    let message =
        "the hazard stops where its ground is joined only at a corner, and a real one may not";
    Caution::new(
        Doubt::StopsAtCorner,
        message,
        "thicken that ground, so that its cells share a side",
    )
    .in_file(layer)
}

/// If more than a tenth of the passable cells are cut off only at corners.
pub(crate) fn thin_roads(course: &Course) -> Result<Option<Caution>, Error> {
    let cut_off = course.cells_cut_off_at_corners()?;
    Ok((cut_off * 10 > course.terrain().passable_cells()).then(|| {
        let message = format!(
            "{} with no way out would have one through corners, as when roads are drawn one cell thin",
            count(cut_off, "cell")
        );
        let cure = "if a way is truly open there, draw it so that its cells share a side";
        Caution::new(Doubt::ThinRoads, message, cure)
    }))
}

/// That nothing is known after `last_arrival`, and what is then assumed, unless nothing comes then.
pub fn data_ends(
    last_arrival: Option<f64>,
    precautions: Precautions,
    origin: Origin,
) -> Option<Caution> {
    let time = duration(last_arrival.filter(|_| precautions.after_data != AfterData::Nothing)?);
    let (message, cure) = match precautions.until.map(duration) {
        None if precautions.after_data == AfterData::Unknown => (
            message!(
                "data-ends-open",
                "the hazard's data ends at {time}, and nothing is known after that",
                time
            ),
            message!(
                "data-ends-complete",
                "if the run covers the whole event, set `complete = true` under [hazard]"
            ),
        ),
        Some(until) => (
            message!(
                "data-ends-until",
                "the hazard's data ends at {time}, and it is taken to spread no further. Outside shelters, all that is left counts as lost at {until}",
                time,
                until
            ),
            Phrase::default(),
        ),
        None => (
            message!(
                "data-ends",
                "the hazard's data ends at {time}: \"safe\" holds only until then",
                time
            ),
            message!(
                "data-ends-cure",
                "to count all that is left as lost then, {set}",
                set = origin.set("until")
            ),
        ),
    };
    Some(Caution::new(Doubt::DataEnds, message, cure))
}

pub(crate) fn exposed_ground(cells: usize, origin: Origin) -> Option<Caution> {
    let message = match cells {
        0 => return None,
        1 => message!(
            "exposed-cell",
            "1 passable cell is never reached, but touches one that is, and may only look safe"
        ),
        _ => message!(
            "exposed-cells",
            "{cells} passable cells are never reached, but touch one that is, and may only look safe",
            cells = grouped(cells)
        ),
    };
    Some(exposed(message, origin))
}

pub(crate) fn exposed_roads(cells: usize, origin: Origin) -> Option<Caution> {
    let message = message!(
        "exposed-roads",
        "roads cross {cells} that the hazard touches but never reaches, and may only look safe there",
        cells = Noun::Cell.count(cells)
    );
    (cells > 0).then(|| exposed(message, origin))
}

fn exposed(message: Phrase, origin: Origin) -> Caution {
    let cure = message!(
        "exposed-cure",
        "to keep a distance from the hazard, {set}",
        set = origin.set("clearance")
    );
    Caution::new(Doubt::ExposedCells, message, cure)
}
