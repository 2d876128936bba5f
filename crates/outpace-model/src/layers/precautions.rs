use super::rounding::early;

/// How much care to take beyond the hazard's own arrival. See [`outpace::terrain::CourseBuilder`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Precautions {
    /// Be clear of each cell this many seconds before the hazard.
    pub margin: f64,
    /// A cell counts as reached once any cell within this many metres is.
    pub clearance: f64,
    /// Cells that are not reached by this time count as reached then.
    pub until: Option<f64>,
}

impl Precautions {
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
