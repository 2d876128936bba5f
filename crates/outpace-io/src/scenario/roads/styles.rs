//! How people travel, as a scenario says it, and what that makes of each road.

use std::collections::{BTreeMap, BTreeSet};

use outpace_base::{Caution, Doubt, Error, Fault, count, excerpt, suggest};
use outpace_geo::vector::Feature;
use outpace_model::Mode;
use outpace_model::roads::{Access, Style};

use super::speed;
use super::tags::{self, Classes, Direction};
use crate::scenario::units::KM_H;

/// A number for each class of road.
#[derive(Default)]
pub(super) struct ByClass {
    /// By the class's name, in lower case.
    pub table: BTreeMap<String, f64>,
    pub default: Option<f64>,
}

impl ByClass {
    /// Of several classes, the least.
    fn of(&self, class: &str) -> Option<f64> {
        let one = |class| self.table.get(class).copied().or(self.default);
        class.split(';').try_fold(f64::INFINITY, |least, class| Some(least.min(one(class)?)))
    }
}

/// The names of the fields that a scenario gives. The others are OpenStreetMap's.
#[derive(Clone, Copy, Default)]
pub(super) struct Fields<'a> {
    pub class: Option<&'a str>,
    pub speed: Option<&'a str>,
    pub direction: Option<&'a str>,
    pub name: Option<&'a str>,
}

pub(super) struct Travel<'a> {
    pub mode: Mode,
    pub contraflow: bool,
    pub speed: ByClass,
    pub capacity: ByClass,
    pub fields: Fields<'a>,
    /// The m/s in a bare number of the field for speed.
    pub speed_unit: Option<f64>,
}

/// What was met on the way through a file, to be told at its end.
#[derive(Default)]
pub(super) struct Notes {
    classes: BTreeSet<String>,
    has_directions: bool,
    pub has_esri_directions: bool,
    unread_directions: Unread,
    unread_speeds: Unread,
}

#[derive(Default)]
struct Unread {
    roads: usize,
    example: String,
}

impl Unread {
    fn add(&mut self, value: &str) {
        self.roads += 1;
        if self.example.is_empty() {
            self.example = excerpt(value);
        }
    }
}

impl Travel<'_> {
    pub(super) fn name_of(&self, feature: &Feature) -> Option<String> {
        let named = match self.fields.name {
            Some(field) => feature.text(field),
            None => feature.text("name").or_else(|| feature.text("ref")),
        };
        named.map(String::from)
    }

    /// `None` if it cannot be used at all. Its direction is returned too.
    pub(super) fn style_of(
        &self,
        feature: &Feature,
        notes: &mut Notes,
    ) -> Result<Option<(Style, Direction)>, Error> {
        let field = |given: Option<&str>, usual: [&str; 2]| match given {
            Some(field) => tags::value(feature, field),
            None => usual.iter().find_map(|field| tags::value(feature, field)),
        };
        let class = field(self.fields.class, ["highway", "fclass"]).unwrap_or_default();
        if class.is_empty() && self.fields.class.is_none() && tags::is_other_thing(feature) {
            return Ok(None);
        }
        if !notes.classes.contains(&*class) {
            notes.classes.extend(class.split(';').map(str::to_owned));
        }
        let has_nodes = !feature.nodes.is_empty();
        let classes = if has_nodes && self.fields.class.is_none() {
            Classes::OpenStreetMap
        } else {
            Classes::Other
        };
        let mut access = tags::access(feature, &class, self.mode, classes);
        if access == [Access::Closed; 2] {
            return Ok(None);
        }

        let for_cars = ["oneway:motorcar", "oneway:motor_vehicle", "oneway:vehicle"]
            .iter()
            .find_map(|key| tags::value(feature, key));
        let given = for_cars.or_else(|| field(self.fields.direction, ["oneway", "one_way"]));
        let signed = tags::direction(feature, &class, given.as_deref());
        let lanes = tags::lanes(feature, signed);
        let mut direction = Direction::Both;
        if self.mode == Mode::Drive && !self.contraflow {
            direction = signed;
            notes.has_directions |= given.is_some() || has_nodes;
            notes.has_esri_directions |= matches!(given.as_deref(), Some("ft" | "tf"));
            if direction == Direction::Unread {
                notes.unread_directions.add(&given.unwrap_or_default());
            }
        }
        match direction {
            Direction::Along => access[1] = Access::Closed,
            Direction::Against => access[0] = Access::Closed,
            Direction::Varies | Direction::Unread => {
                access = access.map(|way| way.max(Access::Restricted))
            }
            Direction::Both | Direction::LetterN => {}
        }

        let speeds = self.speeds_of(feature, &class, notes)?;
        let usual_capacity = (self.mode == Mode::Drive).then(|| speed::usual_capacity(&class));
        let style = Style {
            is_motorway: tags::is_motorway(&class),
            capacity: self.capacity.of(&class).or(usual_capacity),
            class: class.into(),
            level: tags::level(feature),
            lanes,
            access,
            speeds,
        };
        Ok((speeds[0] > 0.0 && access != [Access::Closed; 2]).then_some((style, direction)))
    }

    /// Along the line and against it: from its own field, or the scenario, or OpenStreetMap's tags.
    fn speeds_of(
        &self,
        feature: &Feature,
        class: &str,
        notes: &mut Notes,
    ) -> Result<[f64; 2], Error> {
        let in_field = self.fields.speed.and_then(|field| tags::value(feature, field));
        if let Some(text) = &in_field {
            let is_bare = text.parse::<f64>().is_ok();
            if is_bare && self.speed_unit.is_none() {
                let message = format!("its speeds, such as {}, have no unit", excerpt(text));
                return Err(Error::new(
                    Fault::BadSetting,
                    message,
                    "give `speed_unit`: \"km/h\", \"mph\" or \"m/s\"",
                ));
            }
            match speed::of_limit(text, self.speed_unit.unwrap_or(KM_H)) {
                Some(speed) => return Ok([speed; 2]),
                None => notes.unread_speeds.add(text),
            }
        }
        if let Some(speed) = self.speed.of(class) {
            return Ok([speed; 2]);
        }
        if feature.text("highway").is_none() && feature.text("fclass").is_none() {
            let what = match (&in_field, class) {
                (Some(text), _) => {
                    format!("a road's speed is {:?}, which cannot be used", excerpt(text))
                }
                (None, "") => "a road has no speed".to_owned(),
                (None, _) => format!("roads of the class {:?} have no speed", excerpt(class)),
            };
            let cure = "give `speed`, such as \"40 km/h\". A table by class may have a `default`, and needs `class_field`";
            return Err(Error::new(Fault::BadSetting, what, cure));
        }
        let usual = speed::of_class(class, self.mode);
        let mut unread = None;
        let speeds = ["maxspeed:forward", "maxspeed:backward"].map(|key| {
            let limit = [key, "maxspeed"].iter().find_map(|key| tags::value(feature, key));
            // Some extracts write 0 for none.
            let limit = limit
                .filter(|limit| self.mode == Mode::Drive && in_field.is_none() && limit != "0");
            let speed = limit.as_ref().and_then(|limit| speed::of_limit(limit, KM_H));
            unread = unread.take().or(limit.filter(|_| speed.is_none()));
            speed.unwrap_or(usual)
        });
        unread.inspect(|limit| notes.unread_speeds.add(limit));
        Ok(speeds)
    }

    pub(super) fn cautions(&self, notes: &Notes) -> Vec<Caution> {
        let mut cautions = Vec::new();
        if self.mode == Mode::Drive && !self.contraflow && !notes.has_directions {
            let message = "no field says which roads are one-way, so they are taken as two-way";
            cautions.push(Caution::new(
                Doubt::UnreadDirections,
                message,
                "if one does, name it in `direction_field`",
            ));
        }
        if let Unread { roads: roads @ 1.., example } = &notes.unread_directions {
            let message = format!(
                "the direction of {} is not understood, such as {example:?}, so they count as restricted both ways",
                count(*roads, "road")
            );
            cautions.push(Caution::new(Doubt::UnreadDirections, message, "write yes, -1 or no"));
        }
        if let Unread { roads: roads @ 1.., example } = &notes.unread_speeds {
            let message = format!(
                "the speed of {} is not understood, such as {example:?}, so that of the class is used",
                count(*roads, "road")
            );
            cautions.push(Caution::new(Doubt::UnreadSpeeds, message, ""));
        }
        let tables = [("speed", &self.speed), ("capacity", &self.capacity)];
        for (key, class) in
            tables.iter().flat_map(|(key, rule)| rule.table.keys().map(move |class| (key, class)))
        {
            if !notes.classes.contains(class) && !tags::is_known_class(class) {
                let message =
                    format!("`{key}` names the class {:?}, which no road has", excerpt(class));
                let known =
                    notes.classes.iter().map(String::as_str).filter(|class| !class.is_empty());
                let cure = suggest(class, known)
                    .unwrap_or("name the field for it in `class_field`".to_owned());
                cautions.push(Caution::new(Doubt::UnusedClass, message, cure));
            }
        }
        cautions
    }
}
