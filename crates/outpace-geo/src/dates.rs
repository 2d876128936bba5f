//! Dates and times of day, as files and their names spell them.

use chrono::NaiveDate;
use outpace_base::WallTime;

/// How to read a date that ends with its year, such as `11/8/2018`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// As in the United States.
    MonthFirst,
    /// As in most other places.
    DayFirst,
}

/// The hours that each is ahead of UTC.
const ZONES: [(&str, i32); 12] = [
    ("z", 0),
    ("ut", 0),
    ("utc", 0),
    ("gmt", 0),
    ("edt", -4),
    ("est", -5),
    ("cdt", -5),
    ("cst", -6),
    ("mdt", -6),
    ("mst", -7),
    ("pdt", -7),
    ("pst", -8),
];
/// Those of chrono, for a date that has only one reading.
const FORMATS: [&str; 9] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%Y_%m_%d",
    "%d%b%Y",
    "%d-%b-%Y",
    "%d %B %Y",
    "%B %d, %Y",
    "%B %d %Y",
];

/// A date with any time and offset, or a time of day with a colon. With no `order`, a date of numbers that
/// ends with its year is not read.
pub fn parse(text: &str, order: Option<Order>) -> Option<WallTime> {
    let text = text.trim().to_lowercase();
    match split_date(&text, order) {
        Some((date, rest)) => on_date(date, rest),
        None if text.get(..3).is_some_and(|start| start.contains(':')) => time_of_day(&text),
        None => None,
    }
}

/// What a NetCDF's times count from. UDUNITS takes short years there, and a year or a month alone.
#[cfg(feature = "netcdf")]
pub(crate) fn parse_reference(text: &str) -> Option<WallTime> {
    let (date, rest) = text.split_at(text.find([' ', 't', '_']).unwrap_or(text.len()));
    let whole = match date.split('-').collect::<Vec<_>>()[..] {
        [year] if year.len() <= 4 && year.parse::<u16>().is_ok() => format!("{year:0>4}-1-1"),
        [year, month] => format!("{year:0>4}-{month}-1"),
        [year, month, day] => format!("{year:0>4}-{month}-{day}"),
        _ => date.to_owned(),
    };
    parse(&(whole + rest), None).filter(|time| time.has_date)
}

/// The first date in a name, with any time after it, as in `Depth (01JAN2020 00 30 00)` or `h_20200101_0030`.
pub fn find_in(name: &str) -> Option<WallTime> {
    let name = name.to_lowercase();
    let is_digit = |letter: char| letter.is_ascii_digit();
    let starts =
        name.match_indices(is_digit).filter(|&(start, _)| !name[..start].ends_with(is_digit));
    let (date, rest) =
        starts.into_iter().find_map(|(start, _)| split_date(&name[start..], None))?;
    let (time, after) = rest.split_at(
        rest.find(|letter| !is_digit(letter) && !" _-.:t".contains(letter)).unwrap_or(rest.len()),
    );
    let time = time.trim_matches(|letter| !is_digit(letter)).replace(['_', '-', '.', ' '], ":");
    let zone = if after.starts_with("utc")
        || after.split(|letter: char| !letter.is_alphabetic()).next() == Some("z")
    {
        "z"
    } else {
        ""
    };
    on_date(date, &(time + zone))
}

/// The date that a text starts with, and the rest.
fn split_date(text: &str, order: Option<Order>) -> Option<(NaiveDate, &str)> {
    let numeric: &[&str] = match order {
        Some(Order::MonthFirst) => &["%m/%d/%Y", "%m-%d-%Y"],
        Some(Order::DayFirst) => &["%d/%m/%Y", "%d-%m-%Y", "%d.%m.%Y"],
        None => &[],
    };
    let is_packed = text.bytes().take_while(u8::is_ascii_digit).count() >= 8;
    let formats = FORMATS.iter().chain(numeric).chain(is_packed.then_some(&"%Y%m%d"));
    formats.into_iter().find_map(|format| {
        let (date, rest) = NaiveDate::parse_and_remainder(text, format).ok()?;
        // "10/08/17" could be any of three dates, so a year has four digits.
        let (spelt, year) = (&text[..text.len() - rest.len()], date.format("%Y").to_string());
        let has_year = if format.starts_with("%Y") {
            spelt.starts_with(&year)
        } else {
            spelt.ends_with(&year)
        };
        (has_year && year.len() == 4).then_some((date, rest))
    })
}

fn on_date(date: NaiveDate, time: &str) -> Option<WallTime> {
    let time = time_of_day(time.trim_start_matches([' ', 't', '_', ',']))?;
    let midnight = date.and_hms_opt(0, 0, 0)?.and_utc().timestamp();
    Some(WallTime { has_date: true, ..time.plus(midnight as f64) })
}

/// Such as `6:25`, `0625`, `6:25:00.5 pm pst` or `06:25-08:00`. Nothing is midnight, and 24:00 the next.
fn time_of_day(text: &str) -> Option<WallTime> {
    let end = text.find(|letter: char| !letter.is_ascii_digit() && !":.".contains(letter));
    let (digits, rest) = text.split_at(end.unwrap_or(text.len()));
    let (mut seconds, mut rest) =
        (if digits.is_empty() { 0.0 } else { sexagesimal(digits)? }, rest.trim());
    for (half, start) in [("am", 0.0), ("a.m.", 0.0), ("pm", 43_200.0), ("p.m.", 43_200.0)] {
        if let Some(zone) = rest.strip_prefix(half).filter(|_| seconds < 13.0 * 3600.0) {
            (seconds, rest) = (start + seconds % 43_200.0, zone.trim());
        }
    }
    let offset = if rest.is_empty() { None } else { Some(offset(rest)?) };
    (seconds <= 86_400.0).then_some(WallTime { seconds, has_date: false, offset })
}

/// The seconds in hours with any minutes and seconds, which may be packed, as in `530`.
fn sexagesimal(digits: &str) -> Option<f64> {
    let whole = digits.find('.').unwrap_or(digits.len());
    let parts = match whole {
        _ if !digits.is_ascii() => return None,
        3 | 4 if !digits.contains(':') => vec![&digits[..whole - 2], &digits[whole - 2..]],
        5 | 6 if !digits.contains(':') => {
            vec![&digits[..whole - 4], &digits[whole - 4..whole - 2], &digits[whole - 2..]]
        }
        _ => digits.split(':').collect(),
    };
    let number =
        |text: &str| text.parse::<f64>().ok().filter(|number| (0.0..60.0).contains(number));
    let is_sound = parts.len() == 3 || (parts.len() < 3 && !digits.contains('.'));
    let each = parts.iter().zip([3600.0, 60.0, 1.0]).map(|(part, unit)| Some(number(part)? * unit));
    each.sum::<Option<f64>>().filter(|_| is_sound)
}

/// Such as `pst`, `-6:00`, `utc+1`, or in CF `0:00`.
fn offset(text: &str) -> Option<i32> {
    let (name, number) =
        text.split_at(text.find(|letter: char| !letter.is_alphabetic()).unwrap_or(text.len()));
    let named = ZONES.iter().find(|zone| zone.0 == name).map(|zone| 3600 * zone.1);
    if number.is_empty() {
        return named;
    }
    let (sign, digits) = number
        .trim()
        .strip_prefix('-')
        .map_or((1, number.trim().trim_start_matches('+')), |rest| (-1, rest));
    let seconds = sexagesimal(digits).filter(|&seconds| seconds <= 14.0 * 3600.0)?;
    (name.is_empty() || named == Some(0)).then_some(sign * seconds as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_instant_has_many_spellings() {
        let plain = "1970-1-2|1970/01/02 00:00:00.0|1970-01-02 00|1970-01-02_00:00:00|19700102T000000|01JAN1970 2400|\
            Jan 2, 1970 12:00 AM|2 January 1970|1/2/1970 12:00:00 am";
        let zoned = "1970-01-02T00:00Z|1970-01-01 17:00:00-07|1970-01-02 0:0:0 UTC|1970-01-01 18:00:00 -6:00|\
            1970-1-2 1:00 +1|1970-1-2 0:00 0:00|1970-1-2 5:30 +530|1970-01-02 00:00:00 GMT|1/1/1970 4:00 PM PST|1970-01-02 UTC";
        for (texts, is_zoned) in [(plain, false), (zoned, true)] {
            for text in texts.split('|') {
                let found = parse(text, Some(Order::MonthFirst))
                    .map(|time| (time.instant(), time.offset.is_some()));
                assert_eq!(found, Some((86_400.0, is_zoned)), "{text}");
            }
        }
        assert_eq!(parse("2.1.1970", Some(Order::DayFirst)).unwrap().instant(), 86_400.0);
        assert_eq!(parse("2:30 PM", None).unwrap().to_string(), "14:30:00");
    }

    #[test]
    fn what_has_two_readings_or_none_is_not_read() {
        for text in [
            "10/08/17",
            "10/08/2017 21:00",
            "90",
            "1400",
            "25:00",
            "13:00 PM",
            "2020-01-01 00:61",
            "2020-01-01 noon",
        ] {
            assert_eq!(parse(text, None), None, "{text}");
        }
        assert_eq!(parse("10/08/17", Some(Order::MonthFirst)), None);
    }

    #[test]
    fn names_hold_dates_among_other_words() {
        for name in [
            "Depth (01JAN2020 00 30 00)",
            "Depth (01JAN2020 00 30 00).Terrain.dem2",
            "run2_h_20200101_0030",
            "202001010030_depth",
            "wse_2020-01-01T00-30-00_test",
        ] {
            assert_eq!(find_in(name).unwrap().to_string(), "2020-01-01 00:30:00", "{name}");
        }
        assert_eq!([find_in("Depth (Max)"), find_in("depth_0600")], [None; 2]);
    }
}
