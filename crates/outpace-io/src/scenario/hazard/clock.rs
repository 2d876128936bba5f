//! From the dates of snapshots or perimeters to the hazard's clock, and the caution that tells of it.

use outpace_base::{Caution, Doubt, Error, Fault, WallTime, count, readable};
use outpace_geo::dates;

use super::precautions::text_of;
use crate::scenario::keys::HazardKeys;
use crate::scenario::read::Reader;
use crate::scenario::units::parse_duration;

const YEAR: f64 = 366.0 * 24.0 * 3600.0;

/// Numbers that start later than so many times their own span hardly count from 0.
const LATEST_START: u64 = 3;

/// The times at which the hazard is known.
#[derive(Clone)]
pub(super) struct Clock {
    /// What the files' own seconds are at time 0. For dates, those are [instants](WallTime::instant).
    pub zero: f64,
    /// Each once, in order, in seconds after that.
    pub times: Vec<f64>,
    /// What a clock shows at time 0, if the files have dates or times of day.
    date: Option<WallTime>,
}

/// What the files' own times are.
#[derive(Clone, Copy)]
pub(super) enum Count {
    /// Numbers of so many seconds each.
    Numbers(f64),
    /// Dates or times of day. This one is time 0, unless the scenario gives another.
    Dates(WallTime),
}

/// The scenario's `origin`, if that is on a clock.
pub(super) fn given_origin(keys: &HazardKeys) -> Option<WallTime> {
    let text = text_of(keys.origin.as_ref()?);
    dates::parse(&text, None).filter(|_| text.parse::<f64>().is_err())
}

/// Fails unless `origin` is on a clock, or a count where there are times to count.
pub(super) fn check_origin(reader: &Reader<'_>, keys: &HazardKeys) -> Result<(), Error> {
    let Some(origin) = keys.origin.as_ref().filter(|_| given_origin(keys).is_none()) else {
        return Ok(());
    };
    if (keys.depth.is_some() || keys.perimeters.is_some())
        && parse_duration(&text_of(origin)).is_ok()
    {
        return Ok(());
    }
    Err(reader.document.fault(origin.span(), "this is not a date", DATE_CURE))
}

const DATE_CURE: &str = "write one such as \"2017-10-08 21:45\", or a time of day";

/// What the files' own seconds are at time 0, and what a clock then shows if they have dates.
fn zero(
    reader: &Reader<'_>,
    keys: &HazardKeys,
    count: Count,
) -> Result<(f64, Option<WallTime>), Error> {
    let refuse = |message: &str, cure| {
        Err(reader.document.fault(
            keys.origin.as_ref().map_or(0..0, |key| key.span()),
            message,
            cure,
        ))
    };
    match (count, given_origin(keys), keys.origin.as_ref().map(text_of)) {
        (Count::Numbers(unit), None, Some(text)) => Ok((
            text.parse().map_or_else(|_| parse_duration(&text), |number: f64| Ok(number * unit))?,
            None,
        )),
        (Count::Numbers(_), ..) => Ok((0.0, None)),
        (Count::Dates(start), _, None) => Ok((start.instant(), Some(start))),
        (Count::Dates(_), None, Some(_)) => {
            refuse("this is not a date, as the hazard's times are", DATE_CURE)
        }
        (Count::Dates(start), Some(origin), _) => {
            let alike =
                if origin.has_date && start.has_date { origin } else { origin.on_day_of(start) };
            if !alike.is_like(start) {
                let message = format!(
                    "only one of this and the hazard's times, such as {start}, has an offset from UTC"
                );
                return refuse(
                    &message,
                    "give both one, as in \"2017-10-08 21:45 -07:00\", or neither",
                );
            }
            Ok((alike.instant(), Some(if origin.has_date { origin } else { alike })))
        }
    }
}

impl Clock {
    /// It tells the reader what a clock shows at time 0, if the files say.
    pub fn new(
        reader: &mut Reader<'_>,
        keys: &HazardKeys,
        mut times: Vec<f64>,
        count: Count,
    ) -> Result<Self, Error> {
        let (zero, date) = zero(reader, keys, count)?;
        reader.origin = date.or(reader.origin);
        times.iter_mut().for_each(|time| *time -= zero);
        times.sort_by(f64::total_cmp);
        times.dedup();
        let clock = Self { zero, times, date };
        if !(0.0..=YEAR).contains(&clock.last()) || !clock.times.iter().all(|time| time.is_finite())
        {
            let message =
                format!("its last time is {} s, but must be from 0 to a year", clock.last());
            let cure = "check the times and their unit. They count from the hazard's start, or from `origin`";
            return Err(Error::new(Fault::BadValue, message, cure));
        }
        Ok(clock)
    }

    pub fn last(&self) -> f64 {
        self.times.last().copied().unwrap_or(f64::NAN)
    }

    /// `what` is one of the things that it times, and `rule` says what a cell's arrival is.
    pub fn caution(&self, what: &str, rule: &str) -> Caution {
        let (all, first, last) =
            (count(self.times.len(), what), readable(self.times[0]), readable(self.last()));
        let mut message = format!("the hazard is known from {all}, from {first} to {last}: {rule}");
        let Some(date) = self.date else { return Caution::new(Doubt::Snapshots, message, "") };
        message += &format!(". Time 0 is {date}");
        Caution::new(
            Doubt::Snapshots,
            message,
            "to count from another date, set `origin` under [hazard]",
        )
    }
}

/// Whether numbers of `unit` seconds are as likely times of day or dates, and would then give earlier times.
/// They count from `zero` seconds.
fn may_be_a_clock(numbers: &[String], unit: f64, zero: f64) -> bool {
    let Ok(values) = numbers.iter().map(|text| text.parse()).collect::<Result<Vec<u64>, _>>()
    else {
        return false;
    };
    let Some((&first, &last)) = values.iter().min().zip(values.iter().max()) else { return false };
    let has_seconds = numbers.iter().any(|text| text.len() > 4);
    let time_of_day = |&number: &u64| {
        let number = if has_seconds { number } else { 100 * number };
        let [hours, minutes, seconds] = [number / 10_000, number / 100 % 100, number % 100];
        (hours <= 24 && minutes < 60 && seconds < 60)
            .then_some(3600 * hours + 60 * minutes + seconds)
    };
    let is_padded =
        numbers.iter().any(|text| text.starts_with('0') && [4, 6].contains(&text.len()));
    let is_after_dawn = first >= if has_seconds { 50_000 } else { 500 };
    let is_clock =
        (is_padded || is_after_dawn) && values.iter().all(|value| time_of_day(value).is_some());
    let span = last - first;
    let on_clock =
        time_of_day(&last).zip(time_of_day(&first)).map_or(0, |(last, first)| last - first);
    let lead = first.saturating_sub((zero / unit) as u64);
    let is_later = lead > span || span as f64 * unit > on_clock as f64;
    span > 0 && ((is_clock && is_later) || (is_after_dawn && lead / LATEST_START > span))
}

/// Fails if numbers of `unit` seconds [may be a clock's](may_be_a_clock). They are `what`, and `otherwise` is
/// the cure if they are.
pub(super) fn doubt_numbers(
    reader: &Reader<'_>,
    keys: &HazardKeys,
    numbers: &[String],
    unit: f64,
    [what, otherwise]: [&str; 2],
) -> Result<(), Error> {
    if !may_be_a_clock(numbers, unit, zero(reader, keys, Count::Numbers(unit))?.0) {
        return Ok(());
    }
    let cure = format!(
        "if they are plain numbers, write step = \"{}\" in place of `unit`, and give any but 0 that they count from as `origin`. If not, {otherwise}",
        readable(unit)
    );
    Err(Error::new(
        Fault::BadSetting,
        format!("{what}, such as {}, may be times of day or dates", numbers[0]),
        cure,
    ))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_numbers_that_a_clock_would_make_earlier_are_doubted() {
        for (numbers, unit, is_doubted) in [
            ("0600 0630 0700", 60.0, true),
            ("600 700", 1.0, true),
            ("0000 0100 0200", 60.0, true),
            ("093000 100000", 1.0, true),
            ("20181108 20181109", 1.0, true),
            ("0000 0100 0200", 1.0, false),
            ("0600 1200 1800", 1.0, false),
            ("0030 0060 0090", 60.0, false),
            ("0 100 200", 60.0, false),
            ("10 11 12", 3600.0, false),
            ("0600", 60.0, false),
        ] {
            let texts: Vec<_> = numbers.split(' ').map(str::to_owned).collect();
            assert_eq!(super::may_be_a_clock(&texts, unit, 0.0), is_doubted, "{numbers}");
        }
    }
}
