//! What a road is called.

use std::ops::Deref;
use std::sync::Arc;

use outpace_base::{Phrase, message, shown};

/// A road's name from its file, or a stand-in such as "an unnamed track". It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoadName(Arc<Spelling>);

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Spelling {
    text: Arc<str>,
    /// The class that a stand-in is made from.
    class: Option<String>,
}

impl RoadName {
    /// The name that is given, or else a stand-in made from the road's class.
    pub fn new(given: Option<String>, class: &str) -> Self {
        Self(Arc::new(match given {
            Some(name) => Spelling { text: name.into(), class: None },
            None => {
                Spelling { text: stand_in(class).to_string().into(), class: Some(class.to_owned()) }
            }
        }))
    }

    /// Whether it is from the file, and no stand-in.
    pub fn is_given(&self) -> bool {
        self.0.class.is_none()
    }

    /// As a table holds it.
    pub fn text(&self) -> Arc<str> {
        self.0.text.clone()
    }

    /// As a sentence says it, in any language.
    pub fn phrase(&self) -> Phrase {
        self.0.class.as_deref().map_or_else(|| shown(self).into(), stand_in)
    }
}

impl Deref for RoadName {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0.text
    }
}

fn stand_in(class: &str) -> Phrase {
    match class {
        "" | "road" => message!("unnamed-road", "an unnamed road"),
        "steps" => message!("unnamed-steps", "unnamed steps"),
        "track" | "path" | "footway" | "cycleway" | "bridleway" | "motorway" => {
            message!("unnamed-way", "an unnamed {class}", class)
        }
        _ => {
            let class = shown(&class.replace('_', " "));
            message!("unnamed-road-of-class", "an unnamed {class} road", class)
        }
    }
}
