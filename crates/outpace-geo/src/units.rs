//! Units, as files name them.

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
    Some(match &*split_time_unit(name).0 {
        "ns" | "nanosecond" | "nanoseconds" => 1e-9,
        "us" | "microsecond" | "microseconds" => 1e-6,
        "ms" | "msec" | "msecs" | "millisec" | "millisecs" | "millisecond" | "milliseconds" => 1e-3,
        "s" | "sec" | "secs" | "second" | "seconds" => 1.0,
        "min" | "mins" | "minute" | "minutes" => 60.0,
        "h" | "hr" | "hrs" | "hour" | "hours" => 3600.0,
        "d" | "day" | "days" => 86_400.0,
        "week" | "weeks" => 604_800.0,
        _ => return None,
    })
}

/// A unit of time in lower case, and what it counts from, by any of the words that UDUNITS has for that.
pub(crate) fn split_time_unit(name: &str) -> (String, Option<String>) {
    let name = name.to_lowercase().replace('@', " since ");
    let words: Vec<_> = name.split_whitespace().collect();
    match words.iter().position(|word| ["since", "after", "from", "ref"].contains(word)) {
        Some(link) => (words[..link].join(" "), Some(words[link + 1..].join(" "))),
        None => (words.join(" "), None),
    }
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
}
