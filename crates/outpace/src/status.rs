use std::fmt;

/// What a cell's deadline comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It cannot be stood on.
    Blocked = 0,
    /// No route leads to an exit, even without the hazard.
    NoWayOut = 1,
    /// Every route is lost even to a runner who leaves at time 0.
    TooLate = 2,
    /// The runner must leave before some time.
    Deadline = 3,
    /// Some route stays open for ever.
    NoDeadline = 4,
    /// Some route is still open when the hazard's data ends. Only a scenario says so, never a search.
    OpenAtEnd = 5,
}

impl Status {
    /// Every status, in the order of their codes.
    pub const ALL: &[Self] = &[
        Self::Blocked,
        Self::NoWayOut,
        Self::TooLate,
        Self::Deadline,
        Self::NoDeadline,
        Self::OpenAtEnd,
    ];

    /// The status that goes with the deadline of a place that can be stood on.
    pub fn of(deadline: f64) -> Self {
        match deadline {
            f64::NEG_INFINITY => Self::NoWayOut,
            f64::INFINITY => Self::NoDeadline,
            ..=0.0 => Self::TooLate,
            _ => Self::Deadline,
        }
    }

    /// Its number in rasters, from 0 to 5.
    pub fn code(self) -> u8 {
        self as u8
    }

    /// Its name in JSON and CSV, such as `no-way-out`.
    pub fn name(self) -> &'static str {
        ["blocked", "no-way-out", "too-late", "deadline", "no-deadline", "open-at-end"]
            [self as usize]
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
