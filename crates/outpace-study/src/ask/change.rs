//! What one place gains or loses, from one scenario to another.

use outpace_model::KnownDeadline;

use crate::findings::rounded;

/// Times that differ by no more than this many seconds, or a millionth, are the same.
const SAME_SECONDS: f64 = 0.05;
/// In a queue, a car that is a moment later may be a turn later.
const SAME_IN_QUEUE: f64 = 1.0;

/// From the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Stranded,
    /// Lost in both, but in the second its queue is slower still.
    LostByMore,
    LostInBoth,
    Worse,
    Saved,
    Better,
    Same,
    Unknown,
}

/// A change, and the seconds that it gains. They are NaN if only one of the two has a deadline.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Difference {
    pub change: Change,
    pub gain: f64,
}

impl Change {
    pub const ALL: [Self; 8] = [
        Self::Stranded,
        Self::LostByMore,
        Self::LostInBoth,
        Self::Worse,
        Self::Saved,
        Self::Better,
        Self::Same,
        Self::Unknown,
    ];

    /// Its word in a report, and its number on a map.
    pub fn name_and_number(self) -> Option<(&'static str, f32)> {
        Some(match self {
            Self::Stranded => ("stranded", -2.0),
            Self::Worse | Self::LostByMore => ("worse", -1.0),
            Self::Same | Self::LostInBoth => ("same", 0.0),
            Self::Better => ("better", 1.0),
            Self::Saved => ("saved", 2.0),
            Self::Unknown => return None,
        })
    }
}

/// What only one scenario has is lost in the other.
pub(super) fn lost_if_absent(pair: [KnownDeadline; 2]) -> [KnownDeadline; 2] {
    let is_unknown = pair.iter().all(|known| known.seconds.is_nan());
    pair.map(|known| {
        if known.seconds.is_nan() && !is_unknown {
            KnownDeadline::exact(f64::NEG_INFINITY)
        } else {
            known
        }
    })
}

impl Difference {
    /// With queues, `travels` has the time that it takes to get out in each. That decides if neither has a deadline.
    pub fn between(pair: [KnownDeadline; 2], travels: Option<[f64; 2]>) -> Self {
        let pair = lost_if_absent(pair);
        let [before, after] = pair.map(KnownDeadline::in_data);
        let are_open = before == f64::INFINITY && after == f64::INFINITY;
        let gain = match travels.filter(|[first, second]| (first - second).is_finite()) {
            _ if before.is_nan() => f64::NAN,
            _ if pair.iter().all(|known| known.is_floor) => pair[1].seconds - pair[0].seconds,
            Some([first, second]) if are_open => first - second,
            None if are_open => return Self { change: Change::Same, gain: f64::NAN },
            Some(_) if before.max(after) <= 0.0 => (after - before).min(0.0),
            _ => after.max(0.0) - before.max(0.0),
        };
        let least = if travels.is_some() { SAME_IN_QUEUE } else { SAME_SECONDS };
        let scale =
            Some(pair[0].seconds.min(pair[1].seconds).abs()).filter(|time| time.is_finite());
        let is_same = gain.abs() <= least + 1e-6 * scale.unwrap_or(0.0);
        let change = match (before > 0.0, after > 0.0) {
            _ if before.is_nan() => Change::Unknown,
            (false, false) if is_same => Change::LostInBoth,
            (false, false) => Change::LostByMore,
            (false, true) => Change::Saved,
            (true, false) => Change::Stranded,
            _ if is_same => Change::Same,
            _ if gain > 0.0 => Change::Better,
            _ => Change::Worse,
        };
        Self { change, gain: if gain.is_finite() { rounded(gain, 2) + 0.0 } else { f64::NAN } }
    }
}

#[cfg(test)]
mod tests {
    use super::Change::*;
    use super::*;

    const NEVER: f64 = f64::INFINITY;

    #[test]
    fn a_change_follows_from_who_has_time_and_how_much() {
        for (pair, change) in [
            ([-5.0, -NEVER], LostInBoth),
            ([-5.0, -900.0], LostInBoth),
            ([0.0, 1.0], Saved),
            ([NEVER, 0.0], Stranded),
            ([100.0, 100.04], Same),
            ([NEVER, NEVER], Same),
            ([100.0, NEVER], Better),
            ([100.0, 99.0], Worse),
            ([100.0, f64::NAN], Stranded),
            ([f64::NAN; 2], Unknown),
        ] {
            assert_eq!(
                Difference::between(pair.map(KnownDeadline::exact), None).change,
                change,
                "{pair:?}"
            );
        }
    }

    #[test]
    fn a_slower_queue_is_worse_even_with_no_deadline_or_no_hope() {
        let queued = |pair: [f64; 2], travels| {
            let Difference { change, gain } =
                Difference::between(pair.map(KnownDeadline::exact), Some(travels));
            (change, gain)
        };
        assert_eq!(queued([NEVER; 2], [60.0, 600.0]), (Worse, -540.0));
        assert_eq!(queued([-5.0, -900.0], [60.0, 955.0]), (LostByMore, -895.0));
        assert_eq!(queued([-900.0, -5.0], [955.0, 60.0]), (LostInBoth, 0.0));
    }

    #[test]
    fn a_way_that_is_open_at_the_end_is_never_stranded_or_lost() {
        let floor = |seconds| KnownDeadline { seconds, is_floor: true };
        assert_eq!(Difference::between([floor(10.0), floor(-50.0)], None).change, Worse);
        assert_eq!(
            Difference::between([floor(10.0), KnownDeadline::exact(50.0)], None).change,
            Worse
        );
    }
}
