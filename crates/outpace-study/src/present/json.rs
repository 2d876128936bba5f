//! A summary as JSON, with its cautions.

use std::io::{self, Write};

use outpace_base::{Caution, Terms};
use serde::Serialize;

use super::wording::Wording;

/// A reason why an answer may mislead.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Caution"))]
pub(crate) struct CautionJson {
    /// Its [code](cautions.md), which never changes.
    code: &'static str,
    /// Its words, which may.
    message: String,
    /// The file that it is about.
    file: Option<String>,
}

pub(super) fn cautions(cautions: &[Caution], terms: &dyn Terms) -> Vec<CautionJson> {
    let spell = |caution: &Caution| CautionJson {
        code: caution.code(),
        message: caution.say(terms),
        file: caution.file().map(str::to_owned),
    };
    cautions.iter().map(spell).collect()
}

#[derive(Serialize)]
struct Answer<'a, Summary> {
    #[serde(flatten)]
    summary: &'a Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    cautions: Option<Vec<CautionJson>>,
}

pub(super) fn write(
    summary: &impl Serialize,
    cautions: Option<Vec<CautionJson>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    Ok(serde_json::to_writer(out, &Answer { summary, cautions })?)
}

/// Any question's summary, whatever its type.
pub(crate) trait Summary: Wording {
    fn write_json(&self, cautions: Vec<CautionJson>, out: &mut dyn Write) -> io::Result<()>;
}

impl<T: Wording + Serialize> Summary for T {
    fn write_json(&self, cautions: Vec<CautionJson>, out: &mut dyn Write) -> io::Result<()> {
        write(self, Some(cautions), out)
    }
}
