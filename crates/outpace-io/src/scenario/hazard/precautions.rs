//! Durations and distances under `[hazard]` and `[[closures]]`.

use outpace_base::{Caution, Doubt, Error};
use outpace_geo::units::seconds_in;
use outpace_model::layers::Precautions;
use toml::{Spanned, Value};

use crate::scenario::keys::{ChangeKeys, HazardKeys, Keys};
use crate::scenario::read::Reader;
use crate::scenario::units::parse_duration;

/// When a closure begins.
pub(in crate::scenario) fn closing_time(
    reader: &mut Reader<'_>,
    closure: &ChangeKeys,
    keys: &Keys,
) -> Result<f64, Error> {
    let unit = keys.hazard.as_ref().and_then(|hazard| hazard.get_ref().unit.as_ref());
    closure.at.as_ref().map_or(Ok(0.0), |at| duration(reader, "at", at, unit))
}

pub(in crate::scenario) fn precautions(
    reader: &mut Reader<'_>,
    keys: Option<&HazardKeys>,
) -> Result<Precautions, Error> {
    let Some(keys) = keys else { return Ok(Precautions::default()) };
    let unit = keys.unit.as_ref();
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
    Ok(Precautions { margin, clearance, until })
}

/// In seconds. `unit` is that of the hazard's raster, which a bare number might be taken to share.
pub(super) fn duration(
    reader: &mut Reader<'_>,
    key: &str,
    value: &Spanned<Value>,
    unit: Option<&Spanned<String>>,
) -> Result<f64, Error> {
    let text = match value.get_ref() {
        Value::String(text) => text.clone(),
        Value::Integer(whole) => whole.to_string(),
        Value::Float(number) => number.to_string(),
        other => other.type_str().to_owned(),
    };
    let is_bare = text.trim().parse::<f64>().is_ok_and(|number| number > 0.0);
    if is_bare && unit.is_some_and(|unit| seconds_in(unit.get_ref()) != Some(1.0)) {
        let message = format!("`{key} = {text}` is taken as seconds, whatever `unit` says");
        let cure = format!("to be clear, write \"{text} s\" or \"{text} min\"");
        reader.cautions.push(Caution::new(Doubt::UnitAssumed, message, cure));
    }
    parse_duration(&text).map_err(|error| reader.document.point(value.span(), error))
}
