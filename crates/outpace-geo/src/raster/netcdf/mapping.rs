//! The coordinate system in a variable that is a CF grid mapping.

use netcdf_reader::NcVariable;

use super::{numbers, text};
use crate::Crs;

/// By a code or well-known text, or else by CF's own attributes. `unit` is the metres in the file's x.
pub(super) fn system(mapping: &NcVariable, unit: f64) -> Option<Crs> {
    let names =
        ["crs_wkt", "spatial_ref", "esri_pe_string", "epsg_code", "EPSG_code", "epsg", "EPSG"];
    let named = names.iter().find_map(|name| {
        let written = text(mapping, name).or(numbers(mapping, name).first().map(f64::to_string))?;
        Crs::parse(&written).or_else(|| Crs::from_name(&format!("EPSG:{written}")))
    });
    named.or_else(|| Crs::from_wkt(&as_wkt(mapping, unit)?).filter(Crs::is_understood))
}

fn number(mapping: &NcVariable, names: &[&str]) -> Option<f64> {
    names.iter().find_map(|name| numbers(mapping, name).first().copied())
}

fn as_wkt(mapping: &NcVariable, unit: f64) -> Option<String> {
    let (method, mut parameters) = projection(mapping)?;
    parameters.extend(
        ["false_easting", "false_northing"]
            .map(|name| (name, unit * number(mapping, &[name]).unwrap_or(0.0))),
    );
    let parameters: String =
        parameters.iter().map(|(name, value)| format!(r#"PARAMETER["{name}",{value}],"#)).collect();
    Some(format!(
        r#"PROJCS["unknown",{},PROJECTION["{method}"],{parameters}UNIT["metre",1]]"#,
        earth(mapping)?
    ))
}

/// Its method and its parameters, by their names in well-known text. See appendix F of the CF conventions.
fn projection(mapping: &NcVariable) -> Option<(&'static str, Vec<(&'static str, f64)>)> {
    let longitudes = [
        "longitude_of_central_meridian",
        "longitude_of_projection_origin",
        "straight_vertical_longitude_from_pole",
    ];
    let lon = number(mapping, &longitudes)?;
    let lat = number(mapping, &["latitude_of_projection_origin"]);
    let scale =
        number(mapping, &["scale_factor_at_central_meridian", "scale_factor_at_projection_origin"]);
    let parallels = numbers(mapping, "standard_parallel");
    let (first, last) = (parallels.first().copied(), parallels.last().copied());
    let at_origin = |lat: f64, scale: f64| {
        vec![("latitude_of_origin", lat), ("central_meridian", lon), ("scale_factor", scale)]
    };
    let at_centre = |lat: f64| vec![("latitude_of_center", lat), ("longitude_of_center", lon)];
    let cone = || Some(vec![("standard_parallel_1", first?), ("standard_parallel_2", last?)]);
    Some(match &*text(mapping, "grid_mapping_name")?.to_lowercase() {
        "transverse_mercator" => ("Transverse_Mercator", at_origin(lat?, scale?)),
        "stereographic" => ("Stereographic", at_origin(lat?, scale?)),
        "polar_stereographic" if scale.is_none() => {
            ("Polar_Stereographic", vec![("latitude_of_origin", first?), ("central_meridian", lon)])
        }
        "polar_stereographic" => ("Polar_Stereographic", at_origin(lat?, scale?)),
        "mercator" if scale.is_none() => {
            ("Mercator_2SP", vec![("standard_parallel_1", first?), ("central_meridian", lon)])
        }
        "mercator" => ("Mercator_1SP", at_origin(0.0, scale?)),
        "lambert_conformal_conic" => {
            let origin = vec![("latitude_of_origin", lat.or(first)?), ("central_meridian", lon)];
            ("Lambert_Conformal_Conic_2SP", [origin, cone()?].concat())
        }
        "albers_conical_equal_area" => {
            ("Albers_Conic_Equal_Area", [at_centre(lat?), cone()?].concat())
        }
        "lambert_azimuthal_equal_area" => ("Lambert_Azimuthal_Equal_Area", at_centre(lat?)),
        "azimuthal_equidistant" => ("Azimuthal_Equidistant", at_centre(lat?)),
        _ => return None,
    })
}

/// With no figure, it is WGS 84, as GDAL takes it. `None` if longitudes count from elsewhere than Greenwich.
fn earth(mapping: &NcVariable) -> Option<String> {
    let (radius, inverse_flattening) = match number(mapping, &["semi_major_axis", "earth_radius"]) {
        Some(major) => {
            let minor = number(mapping, &["semi_minor_axis"]).filter(|&minor| minor < major);
            (
                major,
                number(mapping, &["inverse_flattening"])
                    .or(minor.map(|minor| major / (major - minor)))
                    .unwrap_or(0.0),
            )
        }
        None => (6_378_137.0, 298.257_223_563),
    };
    let datum = text(mapping, "horizontal_datum_name")
        .unwrap_or("unknown".to_owned())
        .replace(['"', '[', ']'], "");
    let shift: Vec<_> = numbers(mapping, "towgs84").iter().map(f64::to_string).collect();
    let shift =
        if shift.is_empty() { String::new() } else { format!(",TOWGS84[{}]", shift.join(",")) };
    number(mapping, &["longitude_of_prime_meridian"]).is_none_or(|meridian| meridian == 0.0).then(|| format!(
        r#"GEOGCS["unknown",DATUM["{datum}",SPHEROID["unknown",{radius},{inverse_flattening}]{shift}],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]]"#
    ))
}
