//! From the dates of snapshots or perimeters to the hazard's clock, and the caution that tells of it.

use outpace_base::{Caution, Doubt, Error, Fault, count, readable};
use outpace_geo::units::{parse_date, spell_date};
use toml::Value;

use crate::scenario::keys::HazardKeys;
use crate::scenario::read::Reader;

const YEAR: f64 = 366.0 * 24.0 * 3600.0;

/// Numbers that start later than so many times their own span hardly count from 0.
const LATEST_START: u64 = 3;

/// The times at which the hazard is known.
pub(super) struct Clock {
    /// In seconds from 1970, if they are dates, and otherwise 0.
    pub zero: f64,
    /// Each once, in order, in seconds after that.
    pub times: Vec<f64>,
    is_dated: bool,
}

impl Clock {
    /// `start` is for dates: the one that is time 0, unless the scenario gives another.
    pub fn new(
        reader: &Reader<'_>,
        keys: &HazardKeys,
        mut times: Vec<f64>,
        start: Option<f64>,
    ) -> Result<Self, Error> {
        let zero = match (&keys.origin, start) {
            (Some(origin), None) => {
                return Err(reader.document.fault(
                    origin.span(),
                    "this is only for a hazard whose times are dates",
                    "remove it",
                ));
            }
            (Some(origin), Some(_)) => {
                let text = match origin.get_ref() {
                    Value::Datetime(date) => date.to_string(),
                    other => other.as_str().unwrap_or_default().to_owned(),
                };
                parse_date(&text).ok_or_else(|| {
                    reader.document.fault(
                        origin.span(),
                        "this is not a date",
                        "write one such as \"2017-10-08 21:45\"",
                    )
                })?
            }
            (None, start) => start.unwrap_or(0.0),
        };
        times.iter_mut().for_each(|time| *time -= zero);
        times.sort_by(f64::total_cmp);
        times.dedup();
        let clock = Self { zero, times, is_dated: start.is_some() };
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
        if !self.is_dated {
            return Caution::new(Doubt::Snapshots, message, "");
        }
        message += &format!(". Time 0 is {}", spell_date(self.zero));
        Caution::new(
            Doubt::Snapshots,
            message,
            "to count from another date, set `origin` under [hazard]",
        )
    }
}

/// Whether numbers of `unit` seconds are as likely times of day or dates, and would then give earlier times.
pub(super) fn may_be_a_clock(numbers: &[String], unit: f64) -> bool {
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
    let is_later = first > span || span as f64 * unit > on_clock as f64;
    span > 0 && ((is_clock && is_later) || (is_after_dawn && first / LATEST_START > span))
}

/// The cure for numbers that [may be a clock's](may_be_a_clock). `otherwise` is for if they are.
pub(super) fn clock_cure(unit: f64, otherwise: &str) -> String {
    format!(
        "if they are plain numbers, write step = \"{}\" in place of `unit`. If not, {otherwise}",
        readable(unit)
    )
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
            assert_eq!(super::may_be_a_clock(&texts, unit), is_doubted, "{numbers}");
        }
    }
}
