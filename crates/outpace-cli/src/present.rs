//! A report on standard output, and what goes with it on standard error.

use std::io::{self, IsTerminal, Write};

use outpace_base::Language;
use outpace_draw::{Race, Screen};
use outpace_study::{Caution, Map, Paragraph, Question, Report, Setting, Study, Terms};
use same_file::Handle;

use crate::failure::{Failure, Severity, tell};
use crate::{language, progress, terminal};

/// The command's own terms: a setting is a flag.
pub struct Flags;

impl Terms for Flags {
    fn language(&self) -> Language {
        language::spoken()
    }

    fn setting(&self, setting: Setting, value: Option<&str>) -> String {
        match (setting, value) {
            (Setting::Start, _) => "--cell, --xy or --lonlat".to_owned(),
            (Setting::Snap, None) => "--snap METRES".to_owned(),
            (_, Some(value)) => format!("--{} {value}", setting.name()),
            (_, None) => format!("--{}", setting.name()),
        }
    }
}

/// The cautions go to standard error too, unless they would only follow the JSON on the same screen.
pub fn json(report: &Report, out: &mut dyn Write) -> Result<(), Failure> {
    report.write_json(&Flags, &mut *out)?;
    if !report.shown_cautions().is_empty() && !has_one_audience() {
        tell_cautions(report);
    }
    Ok(writeln!(out)?)
}

/// The report in words, and below them its race, if there is a way to `draw` it.
pub fn words(
    report: &Report,
    draw: Option<fn(&Race, Screen) -> String>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    for paragraph in report.paragraphs() {
        match paragraph {
            Paragraph::Prose(words) => {
                write!(out, "{}", terminal::screen().wrap(&words.say(&Flags)))?
            }
            Paragraph::Lines(lines) => writeln!(out, "{}", lines.say(&Flags))?,
            Paragraph::Aside(remark) => tell(Severity::Note, remark),
            Paragraph::Caution(caution) => {
                write!(out, "{}", terminal::screen().wrap(&caution.say(&Flags)))?
            }
            _ => {}
        }
    }
    if let Some((draw, race)) = draw.zip(report.race()) {
        write!(out, "{}", draw(&race.clone().into(), terminal::screen()))?;
    }
    Ok(())
}

/// Whoever sends the words to a file must still hear a warning.
pub fn repeat_warnings(report: &Report) {
    let warnings = report.shown_cautions().iter().filter(|caution| caution.doubt().is_warning());
    warnings.filter(|_| !has_one_audience()).for_each(tell_caution);
}

/// Whether standard output and standard error are read together, so that nothing need go to both.
fn has_one_audience() -> bool {
    let is_one_file =
        matches!((Handle::stdout(), Handle::stderr()), (Ok(out), Ok(errors)) if out == errors);
    is_one_file || io::stdout().is_terminal()
}

/// For a result that is not words.
fn tell_cautions(report: &Report) {
    report.shown_cautions().iter().for_each(tell_caution);
}

fn tell_caution(caution: &Caution) {
    tell(
        if caution.doubt().is_warning() { Severity::Warning } else { Severity::Note },
        caution.say(&Flags),
    );
}

/// The race on a map, for a picture or a replay. Its cautions are told at once.
pub fn race(map: &Map, question: &Question<'_>) -> Result<Report, Failure> {
    let report = Study::new().race(map, question)?;
    progress::clear();
    tell_cautions(&report);
    Ok(report)
}
