//! A scenario's hazard: read from a simulator's raster, or spread from its sources.

use outpace::terrain::{Arrival, Terrain};
use toml::{Spanned, Value};

use super::Map;
use super::exits::Exit;
use super::file::{HazardKeys, UnitKey, parse_duration, point};
use super::layers::Loader;
use crate::Error;
use crate::doubts::{HOLDS_NO_TIMES, STOPS_AT_A_CORNER, is_odd_arrival, last_arrival};

pub(super) struct Hazard {
    pub arrival: Arrival,
    /// Only for a simulator's.
    pub last_arrival: Option<f64>,
    pub until: Option<f64>,
    pub margin: f64,
    pub clearance: f64,
}

impl Loader<'_> {
    pub fn hazard(
        &mut self,
        keys: Option<&Spanned<HazardKeys>>,
        map: &Map,
        terrain: &Terrain,
        exits: &[Exit],
    ) -> Result<Hazard, Error> {
        let Some((span, keys)) = keys.map(|keys| (keys.span(), keys.get_ref())) else {
            return Ok(Hazard {
                arrival: Arrival::never(map.size[0], map.size[1])?,
                last_arrival: None,
                until: None,
                margin: 0.0,
                clearance: 0.0,
            });
        };
        let unit = keys.unit.as_ref().map(|unit| *unit.get_ref());
        let [until, margin] =
            [("until", &keys.until), ("margin", &keys.margin)].map(|(key, value)| {
                value.as_ref().map(|value| self.duration(key, value, unit)).transpose()
            });
        let (until, margin) = (until?, margin?.unwrap_or(0.0));
        if let Some(wrong) = keys
            .clearance
            .as_ref()
            .filter(|metres| !(0.0..f64::INFINITY).contains(metres.get_ref()))
        {
            return Err(self.fault(
                wrong.span(),
                "a clearance must be 0 or more",
                "give it in metres",
            ));
        }

        let (arrival, last_arrival) = match (
            &keys.arrival,
            unit,
            &keys.sources,
            &keys.file,
            &keys.speed,
        ) {
            (Some(name), Some(unit), None, None, None) => self
                .simulated(name, unit, keys.nodata, map)
                .map(|(arrival, last)| (arrival, Some(last)))?,
            (Some(name), None, None, None, None) => {
                return Err(self.fault(name.span(), "an arrival raster needs its unit", "add unit = \"s\", \"min\" or \"h\": ELMFIRE writes s, FARSITE and FlamMap min, LISFLOOD-FP h"));
            }
            (None, None, Some(sources), Some(name), Some(speed))
                if !sources.get_ref().is_empty() =>
            {
                let layer = self.layer(name, keys.nodata, map, "near")?;
                let speeds = self.speeds(layer, speed, "hazard")?;
                let shelters = exits
                    .iter()
                    .filter(|exit| exit.is_shelter)
                    .flat_map(|exit| exit.extent.cells());
                let fuel = terrain.with_other_speeds(speeds)?.with_blocked(shelters)?;
                let locate = |source: &Spanned<_>| {
                    self.locate(source.get_ref(), source.span(), "the hazard's source", map, &fuel)
                };
                let arrival = fuel.arrival(
                    sources.get_ref().iter().map(locate).collect::<Result<Vec<_>, _>>()?,
                )?;
                if fuel.stops_at_a_corner(&arrival) {
                    self.warnings.push(format!("{}: {STOPS_AT_A_CORNER}", name.get_ref()));
                }
                (arrival, None)
            }
            _ => {
                let cure = "give `arrival` and `unit` for a simulator's raster. Or give `sources`, `speed` and `file`, even if that is the terrain's: fire does not keep to roads";
                return Err(self.fault(span, "the hazard must be either read or spread", cure));
            }
        };
        Ok(Hazard {
            arrival,
            last_arrival,
            until,
            margin,
            clearance: keys.clearance.as_ref().map_or(0.0, |metres| *metres.get_ref()),
        })
    }

    fn duration(
        &mut self,
        key: &str,
        value: &Spanned<Value>,
        unit: Option<UnitKey>,
    ) -> Result<f64, Error> {
        let text = match value.get_ref() {
            Value::String(text) => text.clone(),
            Value::Integer(whole) => whole.to_string(),
            Value::Float(number) => number.to_string(),
            other => other.type_str().to_owned(),
        };
        if text.trim().parse::<f64>().is_ok_and(|number| number > 0.0)
            && unit.is_some_and(|unit| unit != UnitKey::S)
        {
            self.warnings.push(format!("{key} = {text} is taken as seconds, whatever `unit` says: to be clear, write \"{text} s\" or \"{text} min\""));
        }
        parse_duration(&text).map_err(|error| point(self.text, value.span(), error))
    }

    /// The arrival in seconds, and the last time in it.
    fn simulated(
        &mut self,
        name: &Spanned<String>,
        unit: UnitKey,
        nodata: Option<f64>,
        map: &Map,
    ) -> Result<(Arrival, f64), Error> {
        let (layer, unit) = (self.layer(name, nodata, map, "min")?, f32::from(unit as u16));
        self.refuse_plan(&layer, "times")?;
        if let Some(own) = layer.raster.time_unit.filter(|&own| own != unit) {
            let message =
                format!("this file says that its unit is {own} s, but `unit` says {unit} s");
            return Err(self.fault(
                name.span(),
                message,
                "mend `unit`, or the file's unit with gdal_edit -units",
            ));
        }
        layer.check(
            |time| time < 0.0 || (time.is_finite() && is_odd_arrival((time * unit).min(f32::MAX))),
            "an arrival, as that is from 0 to a year",
            "hazard",
        )?;
        let times = layer.raster.values;
        let last = last_arrival(&times);
        if last.is_none() {
            self.warnings.push(format!("{} {HOLDS_NO_TIMES}", name.get_ref()));
        } else if times.iter().filter(|&&time| time == 0.0).count() * 2 > times.len() {
            self.warnings.push(format!("most of {} is 0, which is lost from the start. If 0 means \"not reached\", add nodata = 0 under [hazard]", name.get_ref()));
        }
        Ok((
            Arrival::new(map.size[0], map.size[1], times.into_iter().map(|time| time * unit))?,
            f64::from(last.unwrap_or(0.0) * unit),
        ))
    }
}
