//! Dates and times of day, as a clock on the wall shows them.

use std::fmt;

use chrono::{DateTime, NaiveDateTime};

use crate::{Phrase, message};

const DAY: f64 = 86_400.0;

/// A time of day, perhaps with its date and its offset from UTC. It prints as `2018-11-08 06:25:00`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WallTime {
    /// What the clock shows, in seconds from the start of 1970, or with no date from midnight.
    pub seconds: f64,
    /// Whether its date is known.
    pub has_date: bool,
    /// How many seconds the clock is ahead of UTC, if that is known.
    pub offset: Option<i32>,
}

impl WallTime {
    /// Seconds that can be compared with those of any time that [is like it](Self::is_like).
    pub fn instant(self) -> f64 {
        self.seconds - f64::from(self.offset.unwrap_or(0))
    }

    /// Whether the time between the two is known: each has a date and an offset if the other does.
    pub fn is_like(self, other: Self) -> bool {
        (self.has_date, self.offset.is_some()) == (other.has_date, other.offset.is_some())
    }

    /// The same clock, so many seconds later.
    #[must_use]
    pub fn plus(self, seconds: f64) -> Self {
        Self { seconds: self.seconds + seconds, ..self }
    }

    /// The seconds since its midnight.
    pub fn time_of_day(self) -> f64 {
        self.seconds.rem_euclid(DAY)
    }

    /// Its time of day, on the day of another.
    #[must_use]
    pub fn on_day_of(self, other: Self) -> Self {
        Self {
            seconds: other.seconds - other.time_of_day() + self.time_of_day(),
            has_date: other.has_date,
            ..self
        }
    }

    /// What the clock shows so many seconds later, rounded toward early: `09:00`. Within the first hour it has
    /// its seconds, and on another day that day.
    pub fn say_after(self, seconds: f64) -> Phrase {
        // This slack, which is within the engine's accuracy, keeps a round time round.
        let later = self.plus(seconds + (5e-7 * seconds.abs()).min(0.5));
        let has_seconds = seconds < 3600.0 && later.seconds.rem_euclid(60.0) >= 1.0;
        let zone = if self.offset == Some(0) { " UTC" } else { "" };
        let time =
            later.naive().format(if has_seconds { "%H:%M:%S" } else { "%H:%M" }).to_string() + zone;
        let days = (later.seconds / DAY).floor() - (self.seconds / DAY).floor();
        match self.has_date {
            _ if days == 0.0 => time.into(),
            true => message!(
                "on-date",
                "{time} on {date}",
                time,
                date = later.naive().date().to_string()
            ),
            false => {
                message!("on-day", "{time} on day {day}", time, day = (days + 1.0).to_string())
            }
        }
    }

    fn naive(self) -> NaiveDateTime {
        DateTime::from_timestamp(self.seconds.floor() as i64, 0).unwrap_or_default().naive_utc()
    }
}

impl fmt::Display for WallTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.has_date, (self.seconds / DAY).floor()) {
            (true, _) => write!(f, "{}", self.naive())?,
            (false, 0.0) => write!(f, "{}", self.naive().time())?,
            (false, days) => write!(f, "day {} {}", days + 1.0, self.naive().time())?,
        }
        let Some(offset) = self.offset else { return Ok(()) };
        let (sign, minutes) = (if offset < 0 { '-' } else { '+' }, offset.abs() / 60);
        write!(f, "{sign}{:02}:{:02}", minutes / 60, minutes % 60)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_never_late_and_names_another_day() {
        let morning = WallTime { seconds: 6.0 * 3600.0, has_date: false, offset: None };
        let dated = WallTime { has_date: true, offset: Some(0), ..morning };
        for (origin, seconds, words) in [
            (morning, 59.9, "06:00:59"),
            (morning, 10_799.999, "09:00"),
            (morning, 10_799.0, "08:59"),
            (morning, DAY, "06:00 on day 2"),
            (dated, 18.0 * 3600.0, "00:00 UTC on 1970-01-02"),
        ] {
            assert_eq!(origin.say_after(seconds).to_string(), words);
        }
        assert_eq!(
            WallTime { offset: Some(-12_600), ..dated }.to_string(),
            "1970-01-01 06:00:00-03:30"
        );
    }
}
