use outpace_base::{Phrase, duration, message, readable};

/// What a map's times are counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// On a contest map.
    Ticks,
    /// In a scenario.
    Seconds,
}

impl Unit {
    /// A time in as few characters as will do.
    pub fn number(self, time: f64) -> String {
        if self == Self::Seconds {
            return readable(time).replace(" min", "m").replace(' ', "");
        }
        // Five places tell apart the moves of the fastest runner.
        let places = format!("{time:.5}");
        places.trim_end_matches('0').trim_end_matches('.').to_owned()
    }

    /// A point in time: "tick 3", or "5 min".
    pub fn moment(self, time: f64) -> Phrase {
        match self {
            Self::Ticks => message!("at-tick", "tick {number}", number = self.number(time)),
            Self::Seconds => duration(time),
        }
    }

    /// What a [`number`](Self::number) is in, for a legend.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ticks => "ticks",
            Self::Seconds => "h, min, s",
        }
    }
}
