//! What the site's three WebAssembly modules share. Values pass to and from JavaScript as JSON.

use outpace_base::{Error, Fault, Setting, Terms};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// The site's own terms: a setting is a control.
#[derive(Debug)]
pub struct Controls;

impl Terms for Controls {
    fn setting(&self, setting: Setting, value: Option<&str>) -> String {
        let label = match setting {
            Setting::Rules => "Problem",
            Setting::Places => "Places",
            Setting::People => "People",
            Setting::Snap => "Snap",
            Setting::Columns => "Columns",
            other => return format!("the command's --{}", other.name()),
        };
        value.map_or(format!("“{label}”"), |value| format!("“{label}” = {value}"))
    }
}

/// An error, which JavaScript catches as the JSON of a `Problem`.
#[derive(Debug)]
pub struct Problem(pub Error);

impl Problem {
    /// Something that the controls asked for, and that cannot be done.
    pub fn refusal(message: impl Into<String>, cure: &str) -> Self {
        Self(Error::new(Fault::BadSetting, message.into(), cure))
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<outpace::Error> for Problem {
    fn from(error: outpace::Error) -> Self {
        Self(error.into())
    }
}

impl From<std::io::Error> for Problem {
    fn from(error: std::io::Error) -> Self {
        Self::refusal(error.to_string(), "")
    }
}

impl From<serde_json::Error> for Problem {
    fn from(error: serde_json::Error) -> Self {
        Self::refusal(error.to_string(), "")
    }
}

impl From<outpace_draw::Error> for Problem {
    fn from(error: outpace_draw::Error) -> Self {
        Self::refusal(error.to_string(), "use the command")
    }
}

impl From<Problem> for JsValue {
    fn from(Problem(error): Problem) -> Self {
        let problem = json!({"message": error.say(&Controls), "code": error.code(), "position": error.position()});
        problem.to_string().into()
    }
}

/// A scene on its way to the viewer.
#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
pub struct SceneParts {
    /// As JSON.
    pub keys: String,
    /// Their bytes.
    pub columns: Vec<u8>,
}

impl From<outpace_draw::Scene> for SceneParts {
    fn from(scene: outpace_draw::Scene) -> Self {
        let (keys, columns) = scene.into_parts();
        Self { keys, columns }
    }
}
