//! Durations and distances under `[hazard]` and `[[closures]]`.

use outpace_base::{Caution, Doubt, Error};
use outpace_geo::units::seconds_in;
use outpace_model::layers::{AfterData, Precautions};
use toml::{Spanned, Value};

use crate::scenario::keys::{ChangeKeys, HazardKeys, Keys};
use crate::scenario::read::Reader;
use crate::scenario::units::{parse_duration, parse_moment};

/// A margin with no unit is as likely in minutes, up to this.
const MOST_MINUTES: f64 = 120.0;

/// When a closure begins.
pub(in crate::scenario) fn closing_time(
    reader: &mut Reader<'_>,
    closure: &ChangeKeys,
    keys: &Keys,
) -> Result<f64, Error> {
    let unit = keys.hazard.as_ref().and_then(|hazard| hazard.get_ref().unit.as_ref());
    closure.at.as_ref().map_or(Ok(0.0), |at| moment(reader, at, unit))
}

pub(in crate::scenario) fn precautions(
    reader: &mut Reader<'_>,
    keys: Option<&HazardKeys>,
) -> Result<Precautions, Error> {
    let Some(keys) = keys else { return Ok(Precautions::default()) };
    let unit = keys.unit.as_ref();
    check_margin(reader, keys)?;
    let mut seconds = |key, value: &Option<_>| {
        value.as_ref().map(|value| duration(reader, key, value, unit)).transpose()
    };
    let until = seconds("until", &keys.until)?;
    let margin = seconds("margin", &keys.margin)?.unwrap_or(0.0);
    let clearance = match &keys.clearance {
        Some(metres) if !(0.0..f64::INFINITY).contains(metres.get_ref()) => {
            return Err(reader.document.fault(
                metres.span(),
                "a clearance must be 0 or more",
                "give it in metres",
            ));
        }
        metres => metres.as_ref().map_or(0.0, |metres| *metres.get_ref()),
    };
    let after_data = match &keys.complete {
        Some(complete) if *complete.get_ref() => AfterData::Nothing,
        None if !is_from_simulator(reader, keys) => AfterData::AsGiven,
        _ => AfterData::Unknown,
    };
    Ok(Precautions { margin, clearance, until, takes_edge: takes_edge(reader, keys), after_data })
}

/// Whether it is read from files, which cannot say "never" as an array does.
fn is_from_simulator(reader: &Reader<'_>, keys: &HazardKeys) -> bool {
    let is_file = |name: &Value| !name.as_str().is_some_and(|name| reader.is_array(name));
    let has_file = |names: &Spanned<Value>| match names.get_ref() {
        Value::Array(names) => names.iter().any(is_file),
        name => is_file(name),
    };
    keys.perimeters.is_some() || keys.arrival.iter().chain(&keys.depth).any(has_file)
}

/// Whether what the hazard touches is lost with it. Any clearance takes that, and 0 asks for none.
pub(super) fn takes_edge(reader: &Reader<'_>, keys: &HazardKeys) -> bool {
    keys.clearance.is_none() && is_from_simulator(reader, keys)
}

/// Of all durations, only a margin is safer for being longer.
fn check_margin(reader: &Reader<'_>, keys: &HazardKeys) -> Result<(), Error> {
    let is_in_seconds =
        keys.unit.as_ref().is_some_and(|unit| seconds_in(unit.get_ref()) == Some(1.0));
    let Some(margin) = keys.margin.as_ref().filter(|_| !is_in_seconds) else { return Ok(()) };
    let text = text_of(margin);
    if text.trim().parse::<f64>().is_ok_and(|number| number > 0.0 && number <= MOST_MINUTES) {
        let cure = format!("write \"{text} min\" or \"{text} s\"");
        return Err(reader.document.fault(margin.span(), "this margin has no unit", cure));
    }
    Ok(())
}

pub(super) fn text_of(duration: &Spanned<Value>) -> String {
    match duration.get_ref() {
        Value::String(text) => text.clone(),
        Value::Integer(whole) => whole.to_string(),
        Value::Float(number) => number.to_string(),
        Value::Datetime(date) => date.to_string(),
        other => other.type_str().to_owned(),
    }
}

/// In seconds. `unit` is that of the hazard's raster, which a bare number might be taken to share.
pub(super) fn duration(
    reader: &mut Reader<'_>,
    key: &str,
    value: &Spanned<Value>,
    unit: Option<&Spanned<String>>,
) -> Result<f64, Error> {
    let text = text_of(value);
    let is_bare = text.trim().parse::<f64>().is_ok_and(|number| number > 0.0);
    if is_bare && unit.is_some_and(|unit| seconds_in(unit.get_ref()) != Some(1.0)) {
        let message = format!("`{key} = {text}` is taken as seconds, whatever `unit` says");
        let cure = format!("to be clear, write \"{text} s\" or \"{text} min\"");
        reader.cautions.push(Caution::new(Doubt::UnitAssumed, message, cure));
    }
    parse_duration(&text).map_err(|error| reader.document.point(value.span(), error))
}

/// The seconds from time 0 to a key `at`, which is a duration or a time on the hazard's clock.
pub(super) fn moment(
    reader: &mut Reader<'_>,
    at: &Spanned<Value>,
    unit: Option<&Spanned<String>>,
) -> Result<f64, Error> {
    match text_of(at) {
        text if text.contains(':') => parse_moment(&text, reader.origin)
            .map_err(|error| reader.document.point(at.span(), error)),
        _ => duration(reader, "at", at, unit),
    }
}
