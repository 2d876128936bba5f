//! What a cell shows, and in which colour.
//!
//! The hazard is orange and the runner blue, a pair that every common kind of colour blindness
//! keeps apart. Scales run from dark to light, so they read in grey too.

use outpace::Status;
use outpace_base::{Phrase, message};
pub(crate) use outpace_study::Rgb;
use outpace_study::{CellFacts, Key};

use crate::Layer;

pub(crate) const PAPER: Rgb = [255, 255, 255];
pub(crate) const INK: Rgb = [26, 30, 38];
pub(crate) const FAINT_INK: Rgb = [96, 103, 116];
pub(crate) const ROUTE: Rgb = Key::ROUTE;
/// The steps of a scale: few enough for a GIF's palette, too many to see as bands.
pub(crate) const SHADES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shading {
    Blocked,
    Overrun,
    Open,
    Exit,
    Reached,
    Lost,
    NoWayOut,
    TooLate,
    OpenAtEnd,
    NoDeadline,
    /// These two are scales.
    Taken,
    Deadline,
}

impl Shading {
    pub const PLAIN: [Self; 10] = [
        Self::Blocked,
        Self::Overrun,
        Self::Open,
        Self::Exit,
        Self::Reached,
        Self::Lost,
        Self::NoWayOut,
        Self::TooLate,
        Self::OpenAtEnd,
        Self::NoDeadline,
    ];

    /// `time` matters only in the race.
    pub fn of(facts: &CellFacts, layer: Layer, time: f64) -> Self {
        if layer == Layer::Deadline {
            return match facts.status {
                Status::NoWayOut => Self::NoWayOut,
                Status::TooLate => Self::TooLate,
                Status::Deadline => Self::Deadline,
                Status::OpenAtEnd => Self::OpenAtEnd,
                Status::NoDeadline => Self::NoDeadline,
                _ if facts.arrival.is_finite() => Self::Overrun,
                _ => Self::Blocked,
            };
        }
        let time = if layer == Layer::Race { time } else { f64::MAX };
        match (facts.arrival <= time, layer == Layer::Race && facts.reached <= time) {
            (true, true) => Self::Lost,
            (true, false) => Self::Taken,
            (false, true) => Self::Reached,
            _ if facts.status == Status::Blocked => Self::Blocked,
            _ if facts.is_exit && layer == Layer::Race => Self::Exit,
            _ => Self::Open,
        }
    }

    pub fn label(self, layer: Layer) -> Phrase {
        match self {
            Self::Blocked => message!("key-blocked", "blocked"),
            Self::Overrun => message!("key-overrun", "blocked, and reached by the hazard"),
            Self::Open if layer == Layer::Arrival => message!("key-never-reached", "never reached"),
            Self::Open => message!("key-open", "open"),
            Self::Exit => message!("key-exit", "exit"),
            Self::Reached => message!("key-within-reach", "within reach"),
            Self::Lost => message!("key-reach-lost", "within reach, then lost"),
            Self::NoWayOut => message!("key-no-way-out", "no way out"),
            Self::TooLate => message!("key-too-late", "too late"),
            Self::OpenAtEnd => message!("key-open-at-end", "open when the data ends"),
            Self::NoDeadline => message!("key-no-deadline", "no deadline"),
            Self::Taken => message!("key-hazard", "hazard"),
            Self::Deadline => message!("key-deadline", "deadline"),
        }
    }

    /// `share` is the place on a scale, from 0 to 1.
    pub fn colour(self, layer: Layer, share: f64) -> Rgb {
        match self {
            // Deadlines use the dark colours, so there the walls step back.
            Self::Blocked if layer == Layer::Deadline => [178, 183, 192],
            Self::Overrun => [186, 176, 204],
            Self::Blocked => [62, 69, 82],
            Self::Open => [243, 243, 239],
            Self::NoWayOut => Key::HOPELESS,
            Self::Exit => [96, 214, 190],
            Self::Reached => [170, 212, 245],
            Self::Lost => [128, 138, 214],
            Self::TooLate => Key::LOST,
            Self::OpenAtEnd => Key::OPEN,
            Self::NoDeadline => Key::CLEAR,
            Self::Taken => {
                colorous::YELLOW_ORANGE_BROWN.eval_continuous(0.88 - 0.6 * share).into_array()
            }
            Self::Deadline => Key::ramp(share),
        }
    }

    pub fn scale_of(layer: Layer) -> Self {
        if layer == Layer::Deadline { Self::Deadline } else { Self::Taken }
    }

    pub fn scale_label(layer: Layer) -> Phrase {
        if layer == Layer::Deadline {
            message!("key-leave-before", "leave before")
        } else {
            message!("key-hazard-arrives", "hazard arrives")
        }
    }

    /// Every colour of a layer, the worst first, as [`CellFacts::worst`] has it.
    pub fn palette(layer: Layer) -> Vec<(Self, Rgb)> {
        use Shading::*;
        let order: &[_] = match layer {
            Layer::Deadline => {
                &[TooLate, Deadline, OpenAtEnd, NoDeadline, NoWayOut, Overrun, Blocked]
            }
            _ => &[Lost, Taken, Reached, Exit, Open, Blocked],
        };
        let colours = |shading: Self| {
            if shading == Self::scale_of(layer) {
                shading.shades(layer)
            } else {
                vec![shading.colour(layer, 0.0)]
            }
        };
        order
            .iter()
            .copied()
            .flat_map(|shading| colours(shading).into_iter().map(move |colour| (shading, colour)))
            .collect()
    }

    pub fn shades(self, layer: Layer) -> Vec<Rgb> {
        (0..SHADES).map(|shade| self.colour(layer, shade as f64 / (SHADES - 1) as f64)).collect()
    }
}

/// `under`, with `share` of `over` laid on it.
pub(crate) fn mix(under: Rgb, over: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|i| {
        (f32::from(under[i]) + (f32::from(over[i]) - f32::from(under[i])) * share + 0.5) as u8
    })
}

/// The colour for writing on `ground`.
pub(crate) fn ink_on([red, green, blue]: Rgb) -> Rgb {
    if 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1300 { INK } else { PAPER }
}
