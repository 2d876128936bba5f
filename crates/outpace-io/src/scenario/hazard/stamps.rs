//! The times of perimeters or snapshots, as their files spell them: numbers, dates or times of day.

use outpace_base::WallTime;
use outpace_geo::dates::{self, Order};

use super::clock::Count;

/// Times of day that lie further apart than this may as well run past midnight.
const HALF_A_DAY: f64 = 43_200.0;

/// The number of a text, what is wrong with it, and the cure.
pub(super) type Unread = (usize, &'static str, &'static str);

#[derive(Clone, Copy)]
enum Stamp {
    Seconds(f64),
    Wall(WallTime),
}

/// Each in seconds, and what they count. Of `11/8/2018` and its like, the reading is taken that puts them, and the
/// scenario's `origin`, closest together: no other brings the hazard sooner.
pub(super) fn read(
    texts: &[String],
    unit: Option<f64>,
    origin: Option<WallTime>,
) -> Result<(Vec<f64>, Count), Unread> {
    let in_order = |order| {
        let each = texts.iter().enumerate().map(|(number, text)| {
            stamp(text, unit, order).map_err(|(what, cure)| (number, what, cure))
        });
        each.collect::<Result<Vec<_>, _>>()
    };
    let origin = origin.filter(|origin| origin.has_date).map(Stamp::Wall);
    let stamps = match [Order::MonthFirst, Order::DayFirst].map(in_order) {
        [Ok(one), Ok(other)]
            if span(other.iter().chain(&origin)) < span(one.iter().chain(&origin)) =>
        {
            other
        }
        [Ok(stamps), _] | [_, Ok(stamps)] => stamps,
        [Err(one), Err(other)] => return Err(one.max(other)),
    };
    if let Some(number) = stamps.iter().position(|stamp| !stamp.is_like(stamps[0])) {
        let cure = "give all as numbers, or all as dates: each with an offset from UTC, or none";
        return Err((number, "is another kind of time than the first", cure));
    }
    let count = match stamps.iter().min_by(|one, other| one.seconds().total_cmp(&other.seconds())) {
        Some(Stamp::Wall(first)) if !first.has_date && span(stamps.iter()) > HALF_A_DAY => {
            return Err((
                0,
                "is one of times of day that may run past midnight",
                "give each its date too",
            ));
        }
        Some(&Stamp::Wall(first)) => Count::Dates(first),
        _ => Count::Numbers(unit.unwrap_or(1.0)),
    };
    Ok((stamps.into_iter().map(Stamp::seconds).collect(), count))
}

fn stamp(
    text: &str,
    unit: Option<f64>,
    order: Order,
) -> Result<Stamp, (&'static str, &'static str)> {
    let date = dates::parse(text, Some(order)).map(Stamp::Wall);
    match (text.parse::<f64>().ok().filter(|&number| number >= 0.0), unit) {
        (Some(number), Some(unit)) => Ok(Stamp::Seconds(number * unit)),
        (Some(number), None) => {
            // As ArcGIS writes a date in GeoJSON.
            let in_milliseconds =
                Stamp::Wall(WallTime { seconds: number / 1e3, has_date: true, offset: Some(0) });
            let packed = date.filter(|_| text.starts_with("19") || text.starts_with("20"));
            packed
                .or((1e11..1e13).contains(&number).then_some(in_milliseconds))
                .ok_or(("has no unit", "add unit = \"s\", \"min\" or \"h\""))
        }
        (None, _) => date.ok_or((
            "is not a time",
            "give a number from 0, a time of day such as 21:45, or a date such as 2017-10-08 21:45",
        )),
    }
}

fn span<'a>(stamps: impl Iterator<Item = &'a Stamp> + Clone) -> f64 {
    let seconds = stamps.map(|stamp| stamp.seconds());
    seconds.clone().fold(f64::MIN, f64::max) - seconds.fold(f64::MAX, f64::min)
}

impl Stamp {
    fn seconds(self) -> f64 {
        match self {
            Self::Seconds(seconds) => seconds,
            Self::Wall(time) => time.instant(),
        }
    }

    fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::Seconds(_), Self::Seconds(_)) => true,
            (Self::Wall(one), Self::Wall(other)) => one.is_like(other),
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    fn hours(texts: &str) -> Option<f64> {
        let texts: Vec<_> = texts.split('|').map(str::to_owned).collect();
        super::read(&texts, None, None).ok().map(|(times, _)| (times[1] - times[0]) / 3600.0)
    }

    #[test]
    fn dates_with_two_readings_get_the_closer_and_unlike_ones_none() {
        for texts in [
            "11/8/2018|11/9/2018",
            "8/11/2018|9/11/2018",
            "30/11/2018|1/12/2018",
            "201811080000|201811090000",
        ] {
            assert_eq!(hours(texts), Some(24.0), "{texts}");
        }
        assert_eq!(hours("11:30 AM|2:00 PM"), Some(2.5));
        for texts in [
            "23:00|01:00",
            "2018-11-08 09:00|2018-11-08 10:00Z",
            "2018-11-08 09:00|10:00",
            "13/1/2018|1/13/2018",
        ] {
            assert_eq!(hours(texts), None, "{texts}");
        }
    }
}
