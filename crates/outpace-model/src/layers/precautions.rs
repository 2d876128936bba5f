use super::rounding::early;

/// How much care to take beyond the hazard's own arrival. See [`outpace::terrain::CourseBuilder`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Precautions {
    /// Be clear of each cell this many seconds before the hazard.
    pub margin: f64,
    /// A cell counts as reached once any part of it is within this many metres of one that is.
    pub clearance: f64,
    /// Cells that are not reached by this time count as reached then.
    pub until: Option<f64>,
    /// Whether what lies just past [the hazard's edge](super::take_edge) has been taken as lost.
    pub takes_edge: bool,
    /// What may come once a simulator's data ends.
    pub after_data: AfterData,
}

/// What may come once a simulator's data ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AfterData {
    /// The data says "never" outright, as an array does.
    #[default]
    AsGiven,
    /// Anything.
    Unknown,
    /// Nothing: the run covers the whole event.
    Nothing,
}

impl Precautions {
    /// How many cells with sides of so many metres the clearance reaches over.
    pub fn cells_reached(self, side: f64) -> f64 {
        if self.clearance > 0.0 {
            (self.clearance / side * (1.0 + 1e-9)).floor() + 1.0
        } else {
            0.0
        }
    }

    /// As [`Overview::horizon`](crate::Overview::horizon).
    pub(crate) fn horizon(self, last_arrival: Option<f64>) -> f64 {
        let is_open = self.after_data == AfterData::Unknown && self.until.is_none();
        last_arrival.filter(|_| is_open).map_or(f64::INFINITY, |last| last - self.margin)
    }

    /// Whether they do more than move every arrival by the margin.
    pub(crate) fn hides_arrival(self) -> bool {
        self.clearance > 0.0 || self.until.is_some()
    }

    pub(crate) fn without_margin(self, times: impl Iterator<Item = f32>) -> Vec<f32> {
        times.map(|time| (f64::from(time) + self.margin) as f32).collect()
    }

    /// Applies `until` and the margin, as a course does.
    pub(crate) fn apply_times(self, times: &mut [f32]) {
        if self.margin > 0.0 || self.until.is_some() {
            let until = self.until.unwrap_or(f64::INFINITY);
            times
                .iter_mut()
                .for_each(|time| *time = early(f64::from(*time).min(until) - self.margin));
        }
    }
}
