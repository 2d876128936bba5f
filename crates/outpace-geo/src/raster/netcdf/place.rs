//! Where a variable's cells lie, from the coordinates of their centres.

use netcdf_reader::{NcFile, NcType, NcVariable};
use outpace_base::{Error, Fault};

use super::mapping::system;
use super::{coordinates, text};
use crate::crs::not_understood;
use crate::raster::ReadOptions;
use crate::units::metres_in;
use crate::{Crs, Placement};

/// A centre may be this share of a cell from where a regular grid has it.
const TOLERANCE: f64 = 0.05;

/// Whether a variable holds x, or y.
fn axis_of(variable: &NcVariable) -> Option<usize> {
    let words = [
        Some(variable.name.clone()),
        text(variable, "axis"),
        text(variable, "standard_name"),
        text(variable, "units"),
    ];
    let names = [
        ["x", "lon", "longitude", "easting", "projection_x_coordinate", "degrees_east"],
        ["y", "lat", "latitude", "northing", "projection_y_coordinate", "degrees_north"],
    ];
    words
        .iter()
        .flatten()
        .find_map(|word| names.iter().position(|of_axis| of_axis.contains(&&*word.to_lowercase())))
}

fn is_in_degrees(variable: &NcVariable) -> bool {
    text(variable, "units")
        .map_or(variable.name.to_lowercase().starts_with('l'), |units| units.starts_with("degree"))
}

/// The placement, the system, and whether the rows are to be read backwards, so that north is on top.
pub(super) fn locate(
    file: &NcFile,
    variable: &NcVariable,
    dimensions: [&str; 2],
    size: [usize; 2],
    options: &ReadOptions,
) -> Result<(Option<Placement>, Option<Crs>, bool), Error> {
    let all = file.variables().unwrap_or_default();
    let spans = |candidate: &NcVariable| {
        let names: Vec<_> = candidate.dimensions.iter().map(|dimension| &*dimension.name).collect();
        [&dimensions[..1], &dimensions[1..], &dimensions].iter().position(|&span| span == names)
    };
    // Lists come before whole grids of coordinates, and the map's own before degrees.
    let [x, y] = [0, 1].map(|axis| {
        let fitting = all.iter().filter(|candidate| axis_of(candidate) == Some(axis));
        fitting
            .filter_map(|candidate| Some((candidate, spans(candidate)?)))
            .min_by_key(|&(candidate, spans)| (spans == 2, is_in_degrees(candidate)))
    });
    let named = [Some(variable), x.map(|x| x.0)]
        .into_iter()
        .flatten()
        .filter_map(|holder| text(holder, "grid_mapping"))
        // It may go on to name its coordinates, as in "crs: x y".
        .filter_map(|names| names.split(':').next().map(str::to_owned));
    let mapping = named
        .chain(["crs", "spatial_ref"].map(String::from))
        .find_map(|name| file.variable(&name).ok());
    let is_degrees = x.is_some_and(|x| is_in_degrees(x.0));
    let x_unit = x.and_then(|x| metres_in(&text(x.0, "units")?)).unwrap_or(1.0);
    let crs = match mapping
        .and_then(|mapping| system(mapping, x_unit))
        .filter(|crs| x.is_none() || crs.unit().is_none() == is_degrees)
    {
        None if mapping.and_then(|mapping| text(mapping, "grid_mapping_name")).is_some_and(
            |name| name != "latitude_longitude" && (!is_degrees || name.starts_with("rotated")),
        ) && !options.is_crs_given =>
        {
            return Err(not_understood());
        }
        crs => crs.or(is_degrees.then(Crs::wgs_84)),
    };
    let stated = mapping.and_then(|mapping| text(mapping, "GeoTransform")).and_then(|text| {
        let numbers: Vec<f64> =
            text.split_whitespace().map_while(|word| word.parse().ok()).collect();
        let [x, a, b, y, d, e] = numbers.try_into().ok()?;
        Placement::from_affine([a, b, x, d, e, y])
    });
    let (Some(x), Some(y)) = (x, y) else { return Ok((None, crs, false)) };

    let map_unit = crs.as_ref().and_then(Crs::unit).unwrap_or(1.0);
    let fit = |(variable, spans): (&NcVariable, usize)| {
        let unit = text(variable, "units")
            .and_then(|unit| metres_in(&unit))
            .map(|metres| metres / map_unit);
        let unit = unit.filter(|unit| (unit - 1.0).abs() > 1e-3).unwrap_or(1.0);
        let values = coordinates(file, variable)?;
        let cell = |index: usize| {
            [[index, 0], [0, index], [index / size[1], index % size[1]]][spans]
                .map(|part| part as f64)
        };
        let precision = if variable.dtype == NcType::Float { f32::EPSILON.into() } else { 0.0 };
        let known = values.iter().enumerate().filter(|(_, value)| value.is_finite());
        Ok::<_, Error>(Plane::fit(
            known.map(|(index, value)| (cell(index), value * unit)),
            precision,
        ))
    };
    let (mut across, mut up) = (fit(x)?, fit(y)?);
    // One row, or one column, does not show its own size.
    if size[0] == 1 && y.1 == 0 {
        up.steps[0] = -stated.map_or(across.steps[1].abs(), |stated| stated.steps()[0]);
    }
    if size[1] == 1 && x.1 == 1 {
        across.steps[1] = stated.map_or(up.steps[0].abs(), |stated| stated.steps()[1]);
    }
    let [down, along] = [0, 1].map(|axis| [across.steps[axis], up.steps[axis]]);
    let corner = [across, up].map(|plane| plane.first - (plane.steps[0] + plane.steps[1]) / 2.0);
    let mut placement = Placement { corner, down, across: along };
    let [height, width] = placement.steps();
    if across.misfit.max(up.misfit) > TOLERANCE * height.min(width) {
        let message = "its cells are uneven or curved, and not a regular grid";
        return Err(Error::new(
            Fault::Unsupported,
            message,
            "have the simulator export its results on a regular grid",
        ));
    }
    let is_flipped = y.1 == 0 && down[1] > 0.0;
    if is_flipped {
        placement = Placement {
            corner: placement.xy([size[0] as f64, 0.0]),
            down: [0.0, -down[1]],
            ..placement
        };
    }
    Ok((Some(placement), crs, is_flipped))
}

/// Whether GDAL reads the rows backwards: it does unless a list of their coordinates falls.
pub(super) fn is_flipped_by_gdal(file: &NcFile, rows: &str) -> Result<bool, Error> {
    let list = file.variable(rows).ok().filter(|list| list.dimensions.len() == 1);
    let values = list.map(|list| coordinates(file, list)).transpose()?.unwrap_or_default();
    let is_marked = |list| {
        rows.starts_with("lat")
            || text(list, "axis").or(text(list, "standard_name")).is_some()
            || (is_in_degrees(list) && text(list, "units").is_some())
    };
    if values.first() > values.last() && !list.is_some_and(is_marked) {
        let message = format!(
            "nothing marks {rows:?} as an axis, so GDAL may count its rows from the north or the south"
        );
        return Err(Error::new(
            Fault::Unsupported,
            message,
            "name this file itself, and not a VRT over it",
        ));
    }
    Ok(values.first() <= values.last())
}

/// A coordinate that changes evenly from row to row, and from column to column.
#[derive(Clone, Copy)]
struct Plane {
    first: f64,
    steps: [f64; 2],
    /// How far the real ones are from it at worst, beyond their own rounding.
    misfit: f64,
}

impl Plane {
    /// By least squares, as coordinates are often rounded, and some may be missing.
    fn fit(points: impl Iterator<Item = ([f64; 2], f64)> + Clone, precision: f64) -> Self {
        let count = points.clone().count() as f64;
        let triples = || points.clone().map(|([row, col], value)| [row, col, value]);
        let mean = [0, 1, 2].map(|part| triples().map(|triple| triple[part]).sum::<f64>() / count);
        let moment = |one: usize, other: usize| {
            triples()
                .map(|triple| (triple[one] - mean[one]) * (triple[other] - mean[other]))
                .sum::<f64>()
        };
        // Along a direction with no spread, any value but 0 gives a step of 0.
        let [rows, cols] = [0, 1]
            .map(|axis| Some(moment(axis, axis)).filter(|&spread| spread > 0.0).unwrap_or(1.0));
        let (both, by_row, by_col) = (moment(0, 1), moment(0, 2), moment(1, 2));
        let steps = [by_row * cols - by_col * both, by_col * rows - by_row * both]
            .map(|numerator| numerator / (rows * cols - both * both));
        let first = mean[2] - steps[0] * mean[0] - steps[1] * mean[1];
        let misfit = |[row, col, value]: [f64; 3]| {
            (first + row * steps[0] + col * steps[1] - value).abs() - precision * value.abs()
        };
        Self { first, steps, misfit: triples().map(misfit).fold(0.0, f64::max) }
    }
}
