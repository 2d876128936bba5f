use outpace_base::{Phrase, message, moment};
use outpace_model::{Overview, Town};

use crate::ask::speed::{SpeedClass, SpeedSummary, round_up};
use crate::present::key::{Class, Key};
use crate::present::wording::{Overlay, Wording};
use crate::present::words::{self, Paragraph};

impl SpeedSummary {
    /// A factor as a speed, or as a share of the scenario's.
    fn speed(&self, factor: f64) -> Phrase {
        match self.one_speed {
            Some(speed) => format!("{} m/s", round_up(speed * factor)).into(),
            None => message!(
                "times-speed",
                "{factor}× the scenario's speed",
                factor = round_up(factor).to_string()
            ),
        }
    }

    fn need(&self, factor: f64) -> Phrase {
        match factor {
            0.0 => message!("any-speed", "any speed gets out"),
            _ if !factor.is_finite() => message!("no-speed", "no speed gets out"),
            _ => message!(
                "takes-speed",
                "it takes at least {speed} to get out",
                speed = self.speed(factor)
            ),
        }
    }

    fn finding(&self) -> Phrase {
        let fastest = || self.need(self.factors.iter().copied().fold(0.0, f64::max));
        let finding = match self.factors[..] {
            [factor] if self.start.is_some() => self.need(factor),
            [] => message!("least-speed-shown", "this is the least speed that gets out"),
            _ => words::if_any(self.too_slow, |count| {
                message!(
                    "finding-too-slow",
                    "the scenario's own speed is too slow for {count}",
                    count
                )
            })
            .unwrap_or_else(|| {
                message!(
                    "from-every-place",
                    "{need} from every place that has a result",
                    need = fastest()
                )
            }),
        };
        message!(
            "leaving-at",
            "Leaving at {time}, {finding}.",
            time = moment(self.depart_s.0),
            finding
        )
    }

    /// The number of each class in the key, which begins with the worst.
    fn numbers(&self, classes: &[SpeedClass]) -> Vec<u8> {
        let count = self.classes.len() as u8;
        let number = |class: &SpeedClass| match *class {
            SpeedClass::Faster => 0,
            SpeedClass::UpTo(slower) => count - slower,
            SpeedClass::Any => count + 1,
            SpeedClass::Unknown => Key::NONE,
        };
        classes.iter().map(number).collect()
    }
}

impl Wording for SpeedSummary {
    fn paragraphs(&self, _: &Overview) -> Vec<Paragraph> {
        let exits = words::exits(
            message!("exits-at-own-speed", "Exits, at the scenario's own speed"),
            &self.exits,
        );
        if self.start.is_some() {
            return [Paragraph::Prose(self.finding())].into_iter().chain(exits).collect();
        }
        let any = words::if_any(self.no_deadline, |count| {
            message!("speed-any", "{count} with no deadline", count)
        });
        let classes = self.classes.iter().map(|class| {
            words::if_any(class.count, |count| {
                message!("speed-up-to", "{count} need up to {speed}", count, speed = &*class.name)
            })
        });
        let beyond = [
            words::if_any(self.faster, |count| {
                message!("speed-more", "{count} need more than that", count)
            }),
            words::if_any(self.no_speed, |count| {
                message!("speed-none", "{count} cannot get out at any speed", count)
            }),
            words::if_any(self.unknown, words::off_the_map),
        ];
        let heading = message!(
            "heading-speed",
            "Leaving at {time}, the least speed that gets out",
            time = moment(self.depart_s.0)
        );
        let too_slow = words::if_any(self.too_slow, |count| {
            message!(
                "own-speed-too-slow",
                "The scenario's own speed is too slow for {count}.",
                count
            )
        });
        let tally = words::list(heading, [any].into_iter().chain(classes).chain(beyond).flatten());
        [tally, too_slow.map(Paragraph::Prose), exits].into_iter().flatten().collect()
    }

    fn overlay(&self) -> Option<Overlay<'_>> {
        let needed = |&factor: &f64| match factor {
            0.0 => message!("detail-any", "any"),
            _ if !factor.is_finite() => message!("detail-none", "none will do"),
            _ => self.speed(factor),
        };
        Some(Overlay {
            name: message!("layer-speed", "Speed"),
            finding: self.finding(),
            details: vec![(
                message!("detail-speed", "Least speed"),
                self.factors.iter().map(needed).collect(),
            )],
            ..Overlay::default()
        })
    }

    fn key(&self, _: &dyn Town) -> Key {
        let steps = (self.classes.len() - 1).max(1) as f64;
        let between = (0..).zip(self.classes.iter().rev()).map(|(rank, class)| {
            let label = message!("up-to", "up to {limit}", limit = &*class.name);
            Class::plain(label, Key::ramp(f64::from(rank) / steps))
        });
        let worst =
            Class::plain(message!("class-no-speed", "more, or no speed will do"), Key::HOPELESS);
        let best = Class::plain(message!("key-no-deadline", "no deadline"), Key::CLEAR);
        let classes = [worst].into_iter().chain(between).chain([best]).collect();
        Key { title: message!("title-speed", "Least speed that gets out"), classes }
    }

    fn part_classes(&self, _: &dyn Town, _: &Key) -> Vec<u8> {
        self.numbers(&self.part_classes)
    }

    fn place_classes(&self, _: &dyn Town, _: &Key) -> Vec<u8> {
        self.numbers(&self.place_classes)
    }
}
