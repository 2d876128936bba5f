//! Quantities as people write them.

use outpace_base::{Error, Fault};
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
