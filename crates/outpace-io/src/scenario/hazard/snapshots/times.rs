//! Which bands of which files are snapshots, and the time of each.

use std::path::Path;

use outpace_base::{Error, WallTime, excerpt};
use outpace_geo::dates;
use outpace_geo::raster::{Band, Moment};
use outpace_geo::units::seconds_in;
use toml::Spanned;

use crate::scenario::hazard::clock::{Clock, Count, doubt_numbers, given_origin};
use crate::scenario::hazard::precautions::{duration, text_of};
use crate::scenario::hazard::stamps;
use crate::scenario::keys::HazardKeys;
use crate::scenario::rasters::{RasterKey, Role};
use crate::scenario::read::Reader;

pub(super) struct Snapshot {
    /// The number of its file.
    pub file: usize,
    pub band: usize,
    pub seconds: f64,
}

/// A band that its file gives a time.
struct TimedBand {
    /// The number of its file.
    file: usize,
    band: usize,
    moment: Moment,
}

/// What the snapshots are, and so what their labels name.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// The bands of one file.
    Bands,
    /// One band of each file.
    Files,
}

/// What the last number in a label is.
#[derive(Clone, Copy, PartialEq)]
enum Numbering {
    /// A count of steps, which is whole.
    Steps,
    /// A time, which may have a fraction.
    Time,
}

/// In the order of their times. `bands` are those of the first file, which `key` names.
pub(super) fn list(
    reader: &mut Reader<'_>,
    keys: &HazardKeys,
    key: RasterKey<'_>,
    names: &[Spanned<String>],
    bands: &[Band],
) -> Result<(Vec<Snapshot>, Clock), Error> {
    let document = reader.document;
    let refuse = |message: String, cure: &str| document.fault(key.name.span(), message, cure);
    let unit = keys.unit.as_ref().map(|unit| reader.parse_unit(Role::Times, unit)).transpose()?;
    let count;
    let mut snapshots = if bands[0].time.is_some() {
        let timed = timed_bands(reader, key, names)?;
        if keys.step.is_some()
            || keys.times.is_some()
            || keys.band.is_some()
            || unit.is_some_and(|unit| unit != timed[0].moment.unit)
        {
            let message = format!(
                "this has times of its own, in units of {} s, which the scenario contradicts",
                timed[0].moment.unit
            );
            return Err(refuse(message, "remove `unit`, `step`, `times` and `band`"));
        }
        let first = timed[0].moment;
        if timed.iter().any(|TimedBand { moment, .. }| {
            moment.has_odd_calendar && (moment.since != first.since || keys.origin.is_some())
        }) {
            let message =
                "its calendar is not the usual one, so the time between two dates is not known"
                    .to_owned();
            return Err(refuse(
                message,
                "give files whose times all count from one date, and no `origin`",
            ));
        }
        count = dated_start(&timed).map_or(Count::Numbers(first.unit), Count::Dates);
        timed
            .into_iter()
            .map(|TimedBand { file, band, moment }| Snapshot {
                file,
                band,
                seconds: moment.since.map_or(0.0, WallTime::instant) + moment.seconds,
            })
            .collect()
    } else if names.len() == 1 && bands.len() > 1 && keys.band.is_none() {
        let labels: Vec<_> = bands.iter().map(|band| &*band.name).collect();
        let times;
        (times, count) = given_times(reader, keys, key, unit, &labels, Layout::Bands)?;
        times
            .into_iter()
            .enumerate()
            .map(|(band, seconds)| Snapshot { file: 0, band, seconds })
            .collect()
    } else {
        let band = reader.choose_band(key, bands)?;
        let labels: Vec<_> = names.iter().map(|name| stem(name.get_ref())).collect();
        let times;
        (times, count) = given_times(reader, keys, key, unit, &labels, Layout::Files)?;
        times
            .into_iter()
            .enumerate()
            .map(|(file, seconds)| Snapshot { file, band, seconds })
            .collect::<Vec<_>>()
    };
    snapshots.sort_by(|one, other| one.seconds.total_cmp(&other.seconds));
    if let Some([one, other]) = snapshots.windows(2).find(|pair| pair[0].seconds == pair[1].seconds)
    {
        let [one, other] = [one, other].map(|snapshot| {
            format!("{} (band {})", names[snapshot.file].get_ref(), snapshot.band + 1)
        });
        return Err(refuse(
            format!("{one} and {other} have the same time"),
            "name the snapshots of one run only, or list them, and give their `times`",
        ));
    }
    let clock = Clock::new(
        reader,
        keys,
        snapshots.iter().map(|snapshot| snapshot.seconds).collect(),
        count,
    )
    .map_err(|error| document.point(key.name.span(), error))?;
    snapshots.iter_mut().for_each(|snapshot| snapshot.seconds -= clock.zero);
    Ok((snapshots, clock))
}

/// Each band of each file, with the time that the file gives it.
fn timed_bands(
    reader: &mut Reader<'_>,
    key: RasterKey<'_>,
    names: &[Spanned<String>],
) -> Result<Vec<TimedBand>, Error> {
    let mut all: Vec<TimedBand> = Vec::new();
    for (file, name) in names.iter().enumerate() {
        for (band, about) in reader.open_file(RasterKey { name, ..key })?.bands.iter().enumerate() {
            let wrong = || {
                reader.document.fault(
                    name.span(),
                    format!("the time of {} (band {}) cannot be read", name.get_ref(), band + 1),
                    "the run may be cut off: export it again",
                )
            };
            let moment =
                about.time.filter(|moment| moment.seconds.is_finite()).ok_or_else(wrong)?;
            let kind = |moment: Moment| moment.since.map(|since| since.offset.is_some());
            if all.first().is_some_and(|first| kind(first.moment) != kind(moment)) {
                let message = format!(
                    "the times of {} are of another kind than the first file's",
                    name.get_ref()
                );
                return Err(reader.document.fault(
                    name.span(),
                    message,
                    "have all count from dates: each with an offset from UTC, or none",
                ));
            }
            all.push(TimedBand { file, band, moment });
        }
    }
    Ok(all)
}

/// Time 0 is the first snapshot, as a file's own date may be years before. But if that date is at most
/// a step earlier, it is the run's start.
fn dated_start(timed: &[TimedBand]) -> Option<WallTime> {
    let each = timed
        .iter()
        .map(|TimedBand { moment, .. }| Some((moment.since?.plus(moment.seconds), moment.seconds)));
    let mut dates: Vec<_> = each.collect::<Option<_>>()?;
    dates.sort_by(|one, other| one.0.instant().total_cmp(&other.0.instant()));
    let (first, lead) = dates[0];
    let step = dates.get(1).map_or(0.0, |second| second.0.instant() - first.instant());
    Some(if (0.0..=1.001 * step).contains(&lead) { first.plus(-lead) } else { first })
}

/// From `times`, or from the date or the last number in each label. With `step`, bands are counted from 0.
fn given_times(
    reader: &mut Reader<'_>,
    keys: &HazardKeys,
    key: RasterKey<'_>,
    unit: Option<f64>,
    labels: &[&str],
    layout: Layout,
) -> Result<(Vec<f64>, Count), Error> {
    let document = reader.document;
    let refuse = |message: String, cure: &str| document.fault(key.name.span(), message, cure);
    let of_dates = |texts: &[String]| {
        stamps::read(texts, None, given_origin(keys)).map_err(|(index, what, cure)| {
            refuse(format!("{:?} {what}", excerpt(&texts[index])), cure)
        })
    };
    let (step, numbering) = match (&keys.times, &keys.step, unit) {
        (Some(times), None, _) => {
            let is_pattern = layout == Layout::Files
                && labels.len()
                    != keys
                        .depth
                        .as_ref()
                        .and_then(|depth| depth.get_ref().as_array())
                        .map_or(1, Vec::len);
            if times.get_ref().len() != labels.len() || is_pattern {
                let message = format!(
                    "this must have a time for each of the {} snapshots, and those must be listed, not a pattern",
                    labels.len()
                );
                return Err(document.fault(
                    times.span(),
                    message,
                    "give both as lists, in the same order",
                ));
            }
            let texts: Vec<_> = times.get_ref().iter().map(text_of).collect();
            if texts.iter().any(|text| text.contains([':', '/'])) {
                return of_dates(&texts);
            }
            let seconds = |time: &Spanned<toml::Value>| {
                let is_bare = !time.get_ref().is_str();
                Ok(duration(reader, "times", time, None)? * unit.filter(|_| is_bare).unwrap_or(1.0))
            };
            return Ok((
                times.get_ref().iter().map(seconds).collect::<Result<_, Error>>()?,
                Count::Numbers(unit.unwrap_or(1.0)),
            ));
        }
        (None, Some(step), None) => (duration(reader, "step", step, None)?, Numbering::Steps),
        (None, None, Some(unit)) => (unit, Numbering::Time),
        (None, None, None) if labels.iter().any(|label| dates::find_in(label).is_some()) => {
            let undated = |label: &str| {
                refuse(
                    format!("the snapshot {:?} has no date in its name", excerpt(label)),
                    "leave it out of the pattern",
                )
            };
            let spell = |label: &&str| {
                dates::find_in(label).map(|date| date.to_string()).ok_or_else(|| undated(label))
            };
            return of_dates(&labels.iter().map(spell).collect::<Result<Vec<_>, _>>()?);
        }
        _ => {
            let cure = "give one of: `unit`, for the last number in each name; `step`, such as \"1 h\", if that number is a count; or a list of `times`";
            return Err(refuse("the snapshots need their times, given one way".to_owned(), cure));
        }
    };
    if layout == Layout::Bands && numbering == Numbering::Steps {
        return Ok((
            (0..labels.len()).map(|band| band as f64 * step).collect(),
            Count::Numbers(step),
        ));
    }
    let number = |label: &&'_ str| {
        let missing = || {
            refuse(
                format!("the snapshot {:?} has no number in its name", excerpt(label)),
                "leave it out, or list the snapshots and give their `times`. For bands, give `step`",
            )
        };
        let number = last_number(label, numbering).ok_or_else(missing)?;
        let (before, after) = label.rsplit_once(number).unwrap_or_default();
        if before
            .strip_suffix(',')
            .is_some_and(|start| start.ends_with(|letter: char| letter.is_ascii_digit()))
        {
            let message = format!("the number in {:?} has a comma", excerpt(label));
            return Err(refuse(
                message,
                "write it with a point, or list the snapshots and give their `times`",
            ));
        }
        if unit
            .zip(seconds_in(after.trim_matches([' ', '_', '-', '(', ')'])))
            .is_some_and(|(unit, named)| unit != named)
        {
            return Err(refuse(
                format!("the name {:?} contradicts `unit`", excerpt(label)),
                "set `unit` to the name's own",
            ));
        }
        Ok(number.to_owned())
    };
    let numbers = labels.iter().map(number).collect::<Result<Vec<_>, _>>()?;
    if numbering == Numbering::Time {
        let words =
            ["the numbers in the snapshots' names", "list the snapshots and give their `times`"];
        doubt_numbers(reader, keys, &numbers, step, words)
            .map_err(|error| document.point(key.name.span(), error))?;
    }
    Ok((
        numbers.iter().map(|number| number.parse().unwrap_or(f64::NAN) * step).collect(),
        Count::Numbers(step),
    ))
}

/// A file's name without its folder, or endings such as `.tt3.gz`.
fn stem(name: &str) -> &str {
    let mut name = Path::new(name).file_name().and_then(|name| name.to_str()).unwrap_or(name);
    while let Some((rest, _)) = name.rsplit_once('.').filter(|(_, ending)| {
        ending.len() <= 4
            && ending.starts_with(char::is_alphabetic)
            && ending.matches(char::is_numeric).count() <= 1
    }) {
        name = rest;
    }
    name
}

fn last_number(label: &str, numbering: Numbering) -> Option<&str> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let label = &label[..=label.rfind(is_digit)?];
    let before = label.trim_end_matches(is_digit);
    let whole_part = before
        .strip_suffix('.')
        .filter(|start| numbering == Numbering::Time && start.ends_with(is_digit));
    Some(&label[whole_part.map_or(before, |start| start.trim_end_matches(is_digit)).len()..])
}
