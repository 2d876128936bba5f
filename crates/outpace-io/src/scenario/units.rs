//! Quantities as people write them.

use outpace_base::{Error, Fault, WallTime};
use outpace_geo::dates;
use outpace_geo::units::metres_a_second_in;

pub(super) const KM_H: f64 = 1000.0 / 3600.0;
pub(super) const MPH: f64 = 1609.344 / 3600.0;

/// The m/s in a number with its unit, such as `40 km/h`.
pub fn parse_speed(text: &str) -> Option<f64> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic)?);
    Some(number.trim().parse::<f64>().ok()? * metres_a_second_in(unit)?)
}

/// The seconds in a number of them, or in a duration such as `5 min` or `1 h 30 min`.
pub fn parse_duration(text: &str) -> Result<f64, Error> {
    let text = text.trim().to_lowercase();
    let seconds = text
        .parse()
        .ok()
        .or_else(|| humantime::parse_duration(&text).ok().map(|time| time.as_secs_f64()));
    let wrong = || {
        Error::new(
            Fault::BadSetting,
            format!("{text:?} is not a length of time"),
            "write seconds, or a duration such as \"90 s\", \"5 min\" or \"1.5 h\"",
        )
    };
    seconds.filter(|seconds| (0.0..f64::INFINITY).contains(seconds)).ok_or_else(wrong)
}

/// The seconds from time 0 to a moment: a [duration](parse_duration), or a time on the clock that shows
/// `origin` then. A time with no date is on that same day.
pub fn parse_moment(text: &str, origin: Option<WallTime>) -> Result<f64, Error> {
    let Some(time) = dates::parse(text, None).filter(|_| text.contains(':')) else {
        return parse_duration(text);
    };
    let refuse = |what: &str, cure: &str| {
        Err(Error::new(Fault::BadSetting, format!("{text:?} {what}"), cure))
    };
    let Some(origin) = origin.filter(|origin| origin.has_date || !time.has_date) else {
        return refuse(
            "is on a clock, but it is not known when time 0 is",
            "write a duration, or set `origin` under [hazard]",
        );
    };
    let time = if time.has_date { time } else { time.on_day_of(origin) };
    if !time.is_like(origin) {
        return refuse(
            &format!("cannot be counted from time 0, which is {origin}"),
            "give both an offset from UTC, or neither",
        );
    }
    match time.instant() - origin.instant() {
        ..0.0 => refuse(
            &format!("is before time 0, which is {origin}"),
            "write a duration, or for a later day its date too",
        ),
        seconds => Ok(seconds),
    }
}
