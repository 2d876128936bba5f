//! Which way one may drive on each road, and whether the file says so beyond doubt.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use outpace_base::{Caution, Doubt, Error, Fault, count, excerpt};
use outpace_geo::vector::Feature;

use super::tags::{self, Direction};
use crate::scenario::keys::DirectionKey;

/// A field with one of these names, without its marks, may be for one-way rules or for anything else.
const VAGUE_NAMES: [&str; 9] = [
    "dir",
    "direction",
    "dirtravel",
    "traveldir",
    "travdir",
    "trafdir",
    "trafficdir",
    "flow",
    "flowdir",
];

/// With one of these in its name, a field's rule is not for all cars.
const OTHER_USERS: [&str; 8] = [":", "bic", "cycl", "bus", "psv", "foot", "moped", "cond"];

const TABLE_CURE: &str =
    "under [roads], say what each value means: along, against, both or closed, as in";

/// Reads each road's direction, and keeps what must be told at the file's end.
pub(super) struct Directions<'a> {
    /// The scenario's. An empty one says that there is none.
    field: Option<&'a str>,
    meanings: &'a BTreeMap<String, DirectionKey>,
    has_values: bool,
    has_letter_t: bool,
    /// Whether something shows that `T` is "to", and not "true".
    is_from_and_to: bool,
    pub is_esri: bool,
    /// Of OpenStreetMap's roads: how many have a value that is not understood, and the first of those.
    unread: Option<(usize, String)>,
}

fn plain(name: &str) -> String {
    name.chars()
        .filter(char::is_ascii_alphanumeric)
        .map(|letter| letter.to_ascii_lowercase())
        .collect()
}

fn is_named_one_way(name: &str) -> bool {
    name.contains(['w', 'W'])
        && plain(name).contains("oneway")
        && !OTHER_USERS.iter().any(|word| name.to_lowercase().contains(word))
}

impl<'a> Directions<'a> {
    pub fn new(field: Option<&'a str>, meanings: &'a BTreeMap<String, DirectionKey>) -> Self {
        Self {
            field,
            meanings,
            has_values: false,
            has_letter_t: false,
            is_from_and_to: false,
            is_esri: false,
            unread: None,
        }
    }

    fn value<'f>(&self, feature: &'f Feature) -> Option<Cow<'f, str>> {
        let for_cars = ["oneway:motorcar", "oneway:motor_vehicle", "oneway:vehicle"];
        for_cars.iter().find_map(|key| tags::value(feature, key)).or_else(|| match self.field {
            Some(field) => tags::value(feature, field),
            None if feature.way.is_some() || feature.get("oneway").is_some() => {
                tags::value(feature, "oneway")
            }
            None => tags::value(
                feature,
                &feature.fields.iter().find(|field| is_named_one_way(&field.0))?.0,
            ),
        })
    }

    /// How a road is signed.
    pub fn read(&mut self, feature: &Feature, class: &str) -> Direction {
        let value = self.value(feature);
        self.has_values |= value.is_some() || !feature.nodes.is_empty();
        match value.as_deref().and_then(|value| self.meanings.get(value)) {
            Some(DirectionKey::Along) => return Direction::Along,
            Some(DirectionKey::Against) => return Direction::Against,
            Some(DirectionKey::Both) => return Direction::Both,
            Some(DirectionKey::Closed) => return Direction::Neither,
            None => {}
        }
        self.is_esri |= matches!(value.as_deref(), Some("ft" | "tf"));
        self.has_letter_t |= value.as_deref() == Some("t");
        self.is_from_and_to |=
            self.is_esri || value.as_deref() == Some("b") || feature.get("fclass").is_some();
        tags::direction(feature, class, value.as_deref())
    }

    /// Notes a road whose direction is not understood. That is a fault, unless strangers wrote it.
    pub fn doubt(&mut self, feature: &Feature) -> Result<(), Error> {
        let value = excerpt(&self.value(feature).unwrap_or_default());
        if feature.text("highway").is_none() || feature.text("oneway").is_none() {
            let cure = format!("{TABLE_CURE} directions = {{ {value:?} = \"along\" }}");
            return Err(Error::new(
                Fault::BadSetting,
                format!("the direction {value:?} is not understood"),
                cure,
            ));
        }
        self.unread.get_or_insert((0, value)).0 += 1;
        Ok(())
    }

    /// Fails if the file, which has these fields, can be read in two ways.
    pub fn finish(
        &self,
        fields: &BTreeSet<Arc<str>>,
        is_osm: bool,
    ) -> Result<Option<Caution>, Error> {
        if self.has_letter_t && !self.is_from_and_to {
            let message =
                "the direction T may mean \"true\", along the line, or \"to\", against it";
            let cure = format!("{TABLE_CURE} directions = {{ T = \"along\", F = \"both\" }}");
            return Err(Error::new(Fault::BadSetting, message, cure));
        }
        let named: Vec<_> = fields.iter().filter(|name| is_named_one_way(name)).collect();
        let vague = fields
            .iter()
            .find(|name| VAGUE_NAMES.contains(&&*plain(name)))
            .filter(|_| !self.has_values);
        if let Some(name) =
            named.get(1).copied().or(vague).filter(|_| self.field.is_none() && !is_osm)
        {
            let message = format!("its field {:?} may say which roads are one-way", excerpt(name));
            let cure = "name the field that does in `direction_field`, or write direction_field = \"\" if none does";
            return Err(Error::new(Fault::BadSetting, message, cure));
        }
        let (message, cure) = match &self.unread {
            Some((roads, example)) => (
                format!(
                    "the direction of {} is not understood, such as {example:?}, so they count as restricted both ways",
                    count(*roads, "road")
                ),
                "say what it means in `directions`",
            ),
            None if self.has_values || self.field == Some("") => return Ok(None),
            None => (
                "no field says which roads are one-way, so they are taken as two-way".to_owned(),
                "if one does, name it in `direction_field`",
            ),
        };
        Ok(Some(Caution::new(Doubt::UnreadDirections, message, cure)))
    }
}
