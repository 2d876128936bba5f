//! The time of each step along a dimension.

use netcdf_reader::{NcFile, NcVariable};
use outpace_base::{Error, Fault, excerpt};

use super::{coordinates, text};
use crate::dates::parse_reference;
use crate::raster::Moment;
use crate::units::{seconds_in, split_time_unit};

/// The variable that gives the times along a dimension.
pub(super) fn clock<'a>(file: &'a NcFile, dimension: &str) -> Option<&'a NcVariable> {
    let is_clock = |variable: &&NcVariable| {
        matches!(&variable.dimensions[..], [only] if only.name == dimension)
            && text(variable, "units").is_some_and(|units| {
                seconds_in(&units).is_some()
                    && (variable.name == dimension || split_time_unit(&units).1.is_some())
            })
    };
    file.variable(dimension)
        .ok()
        .filter(is_clock)
        .or_else(|| file.variables().ok()?.iter().find(is_clock))
}

pub(super) fn moments(file: &NcFile, clock: &NcVariable) -> Result<Vec<Moment>, Error> {
    let units = text(clock, "units").unwrap_or_default();
    // Models also write "since start" and "since 0", which are no dates.
    let date = split_time_unit(&units)
        .1
        .filter(|date| date.contains(|digit| ('1'..='9').contains(&digit)));
    let unread = || {
        let message = format!("its times are in {:?}, whose date cannot be read", excerpt(&units));
        Error::new(Fault::BadValue, message, "write it as 2017-10-08 21:45:00 -07:00")
    };
    let since = date.map(|date| parse_reference(&date).ok_or_else(unread)).transpose()?;
    let has_odd_calendar = text(clock, "calendar").is_some_and(|name| {
        !["standard", "gregorian", "proleptic_gregorian"].contains(&&*name.to_lowercase())
    });
    let unit = seconds_in(&units).unwrap_or(f64::NAN);
    let moment = |time| Moment { seconds: time * unit, unit, since, has_odd_calendar };
    Ok(coordinates(file, clock)?.into_iter().map(moment).collect())
}
