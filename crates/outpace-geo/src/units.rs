//! Units and dates, as files name them.

use chrono::{DateTime, NaiveDate, NaiveDateTime};

/// What a unit measures, and how much of that it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Unit {
    /// A time.
    Seconds(f64),
    /// A length.
    Metres(f64),
    /// A speed.
    MetresASecond(f64),
}

impl Unit {
    /// From a name such as `Minutes`, `US survey foot`, `m s-1` or `chains per hour`.
    pub fn parse(name: &str) -> Option<Self> {
        let of_time = || seconds_in(name).map(Self::Seconds);
        let of_speed = || metres_a_second_in(name).map(Self::MetresASecond);
        metres_in(name).map(Self::Metres).or_else(of_time).or_else(of_speed)
    }
}

/// The seconds in a unit of time. Any `since` and a date after it are passed over.
pub fn seconds_in(name: &str) -> Option<f64> {
    Some(match name.to_lowercase().split(" since ").next()?.trim() {
        "ms" | "millisecond" | "milliseconds" => 1e-3,
        "s" | "sec" | "secs" | "second" | "seconds" => 1.0,
        "min" | "mins" | "minute" | "minutes" => 60.0,
        "h" | "hr" | "hrs" | "hour" | "hours" => 3600.0,
        "d" | "day" | "days" => 86_400.0,
        _ => return None,
    })
}

/// The metres in a unit of length.
pub fn metres_in(name: &str) -> Option<f64> {
    Some(match &*name.trim().to_lowercase().replace("meter", "metre") {
        "mm" | "millimetre" | "millimetres" => 1e-3,
        "cm" | "centimetre" | "centimetres" => 0.01,
        "dm" | "decimetre" | "decimetres" => 0.1,
        "m" | "metre" | "metres" => 1.0,
        "km" | "kilometre" | "kilometres" => 1000.0,
        "in" | "inch" | "inches" => 0.0254,
        "ch" | "chain" | "chains" => 66.0 * 0.3048,
        "mi" | "mile" | "miles" => 1609.344,
        // Feet have many names, which differ by two parts in a million.
        name if name
            .split([' ', '_', '-'])
            .any(|word| ["ft", "ftus", "foot", "feet"].contains(&word))
            && !name.contains(['/', '1'])
            && !name.contains(" per ") =>
        {
            0.3048
        }
        _ => return None,
    })
}

/// The m/s in a unit of speed.
pub fn metres_a_second_in(name: &str) -> Option<f64> {
    let name = name.trim().to_lowercase();
    let (length, time) = match &*name {
        "kmh" | "kph" => ("km", "h"),
        "mph" => ("mi", "h"),
        "fps" => ("ft", "s"),
        "fpm" => ("ft", "min"),
        "knots" | "kn" | "kt" => return Some(1852.0 / 3600.0),
        name => {
            ["/", " per ", " an ", " a "].iter().find_map(|mark| name.split_once(mark)).or_else(
                || name.strip_suffix("-1")?.trim_end_matches(['^', '*']).split_once([' ', '.']),
            )?
        }
    };
    Some(metres_in(length)? / seconds_in(time)?)
}

/// The seconds from 1970 to a date, year first, with any time and offset from UTC.
pub fn parse_date(text: &str) -> Option<f64> {
    parse_zoned_date(text).map(|(seconds, _)| seconds)
}

/// The seconds that [`parse_date`] gives for a text, and whether the text says how far it is from UTC.
pub fn parse_zoned_date(text: &str) -> Option<(f64, bool)> {
    let is_utc = text.trim().ends_with("UTC");
    let text = text.trim().trim_end_matches("UTC").replace('/', "-").replace('T', " ");
    let seconds = |time: NaiveDateTime| time.and_utc().timestamp_millis() as f64 / 1e3;
    let with_time = ["%Y-%m-%d %H:%M:%S%.f", "%Y-%m-%d %H:%M"].iter().find_map(|format| {
        let zoned =
            || DateTime::parse_from_str(&with_plain_offset(text.trim()), &format!("{format} %#z"));
        let plain = NaiveDateTime::parse_from_str(text.trim(), format).map(|time| (time, is_utc));
        plain.or_else(|_| zoned().map(|time| (time.naive_utc(), true))).ok()
    });
    let midnight = || {
        Some((
            NaiveDate::parse_from_str(text.trim(), "%Y-%m-%d").ok()?.and_hms_opt(0, 0, 0)?,
            is_utc,
        ))
    };
    // "10/08/17" could be any of three dates.
    let starts_with_year = text.find('-') == Some(4);
    with_time
        .or_else(midnight)
        .filter(|_| starts_with_year)
        .map(|(time, is_zoned)| (seconds(time), is_zoned))
}

/// CF writes an offset as `-6:00`, `+1` or `0:00`, and chrono wants a sign and two digits.
fn with_plain_offset(text: &str) -> String {
    let [date, time, offset] = text.split_whitespace().collect::<Vec<_>>()[..] else {
        return text.to_owned();
    };
    let (sign, digits) =
        offset.strip_prefix('-').map_or(('+', offset.trim_start_matches('+')), |rest| ('-', rest));
    let zero =
        if digits.split(':').next().is_some_and(|hours| hours.len() % 2 == 1) { "0" } else { "" };
    if offset == "Z" { text.to_owned() } else { format!("{date} {time} {sign}{zero}{digits}") }
}

/// The opposite of [`parse_date`].
pub fn spell_date(seconds: f64) -> String {
    DateTime::from_timestamp(seconds as i64, 0).unwrap_or_default().naive_utc().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_are_known_by_their_usual_names() {
        for name in ["ft/min", "Feet per Minute", "ft min-1", "ft.min^-1", "fpm"] {
            assert_eq!(Unit::parse(name), Some(Unit::MetresASecond(0.3048 / 60.0)), "{name}");
        }
        assert_eq!(metres_a_second_in("chains an hour"), Some(66.0 * 0.3048 / 3600.0));
        assert_eq!(Unit::parse("US survey foot"), Some(Unit::Metres(0.3048)));
        assert_eq!(Unit::parse("Hours since 2020-1-1"), Some(Unit::Seconds(3600.0)));
        assert_eq!(Unit::parse("BTU/ft/s"), None);
    }

    #[test]
    fn dates_have_their_year_first() {
        for text in [
            "1970-1-2",
            "1970/01/02 00:00:00.0",
            "1970-01-02T00:00Z",
            "1970-01-01 17:00:00-07",
            "1970-01-02 0:0:0 UTC",
            "1970-01-01 18:00:00 -6:00",
            "1970-1-2 1:00 +1",
            "1970-1-2 0:00 0:00",
            "1970-1-2 5:30 +530",
        ] {
            assert_eq!(parse_date(text), Some(86_400.0), "{text}");
        }
        assert_eq!(["10/08/17", "10/08/2017 21:00", "90"].map(parse_date), [None; 3]);
    }
}
