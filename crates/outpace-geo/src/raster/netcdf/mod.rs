//! NetCDF 3 and 4, by the CF conventions: one variable on a regular grid, with a band for each time.

mod mapping;
mod place;
mod times;

use std::sync::Arc;

use netcdf_reader::{
    NcFile, NcMetadataMode, NcOpenOptions, NcSliceInfo, NcSliceInfoElem, NcType, NcVariable,
    RangeRequestStorage,
};
use outpace_base::{Error, Fault, Source, excerpt, reserve};

use self::times::clock;
use super::file::{Cells, Request, TakeRow};
use super::shared::Shared;
use super::{Band, RasterFile, ReadOptions};
use crate::Window;

const MOST_BANDS: u64 = 1 << 20;
/// About how many cells are decoded at a time.
const STRIP: usize = 1 << 24;

/// HDF5's numbers for the compressions that are not read.
const FILTERS: [(u16, &str); 6] = [
    (4, "szip"),
    (307, "bzip2"),
    (32_000, "LZF"),
    (32_001, "Blosc"),
    (32_004, "LZ4"),
    (32_015, "Zstandard"),
];

fn damaged(why: impl std::fmt::Display) -> Error {
    if let Some((_, filter)) = why.to_string().split_once("unsupported filter: ") {
        let known = FILTERS.iter().find(|(number, _)| filter == format!("filter id {number}"));
        let message =
            format!("this NetCDF is compressed with {}", known.map_or(filter, |known| known.1));
        return Error::new(
            Fault::Unsupported,
            message,
            "write it again with Deflate, as `nccopy -F none -d 1` does",
        );
    }
    let message = format!("this NetCDF is cut off, damaged or of a kind not supported: {why}");
    Error::new(Fault::Damaged, message, "copy it again, or export it again")
}

fn text(variable: &NcVariable, name: &str) -> Option<String> {
    let text = variable.attribute(name)?.value.as_string()?;
    Some(text.trim_matches([' ', '\0']).to_owned()).filter(|text| !text.is_empty())
}

fn numbers(variable: &NcVariable, name: &str) -> Vec<f64> {
    variable.attribute(name).and_then(|attribute| attribute.value.as_f64_vec()).unwrap_or_default()
}

/// All of a variable of coordinates, with NaN where one is missing.
fn coordinates(file: &NcFile, variable: &NcVariable) -> Result<Vec<f64>, Error> {
    let count = variable
        .dimensions
        .iter()
        .fold(1, |count: u64, dimension| count.saturating_mul(dimension.size));
    ReadOptions { bytes_a_cell: 24, ..ReadOptions::default() }
        .admit([1, count.try_into().unwrap_or(usize::MAX)])?;
    Ok(file.read_variable_unpacked_masked(&variable.name).map_err(damaged)?.into_iter().collect())
}

struct Variable {
    file: NcFile,
    name: String,
    /// For each dimension, whether it is the bands', the rows' or the columns', or has only one place.
    axes: Vec<Option<usize>>,
    rows: usize,
    /// Whether the first row is stored last, as it is when y rises.
    is_flipped: bool,
    /// What is added to a negative number, if numbers are unsigned in a signed type.
    wrap: f64,
    valid: [f64; 2],
}

pub(super) fn open(
    source: Box<dyn Source>,
    request: Request<'_, '_>,
) -> Result<RasterFile<'static>, Error> {
    let options = request.options;
    let source = Shared::new(source)?;
    let storage = RangeRequestStorage::new(source.length, move |offset, len| {
        Ok(source.bytes_at(offset, len)?)
    });
    let lenient =
        NcOpenOptions { metadata_mode: NcMetadataMode::Lossy, ..NcOpenOptions::default() };
    let file = NcFile::from_storage_with_options(Arc::new(storage), lenient).map_err(damaged)?;
    let variable = choose(&file, options.variable.as_deref())?;
    let axes = axes(&file, variable).ok_or_else(mesh)?;
    let dimension = |axis| {
        axes.iter().position(|&role| role == Some(axis)).map(|index| &variable.dimensions[index])
    };
    let [count, rows, cols] =
        [0, 1, 2].map(|axis| dimension(axis).map_or(1, |dimension| dimension.size));
    if count > MOST_BANDS || rows.max(cols) > 1 << 30 {
        let message = format!(
            "it claims {count} times of {rows} rows of {cols} cells, and the limit is {MOST_BANDS} times"
        );
        return Err(Error::new(Fault::TooLarge, message, "check the file, or thin it"));
    }
    let size = [rows as usize, cols as usize];
    let names = [1, 2].map(|axis| dimension(axis).map_or("", |dimension| &dimension.name));
    let (placement, crs, is_flipped) = match request.is_part {
        // A mosaic places its parts itself, and counts their rows as GDAL does.
        true => (None, None, place::is_flipped_by_gdal(&file, names[0])?),
        false => place::locate(&file, variable, names, size, options)?,
    };

    let wrap = wrap(variable);
    let stored = |name| {
        numbers(variable, name).into_iter().map(|number| unsigned(number, wrap)).collect::<Vec<_>>()
    };
    let valid = match stored("valid_range")[..] {
        _ if options.keeps_invalid => [f64::NEG_INFINITY, f64::INFINITY],
        [least, most] => [least, most],
        _ => [("valid_min", f64::NEG_INFINITY), ("valid_max", f64::INFINITY)]
            .map(|(name, usual)| stored(name).first().copied().unwrap_or(usual)),
    };
    let fill = stored("_FillValue")
        .first()
        .copied()
        .or(default_fill(&variable.dtype).map(|fill| unsigned(fill, wrap)));
    let usual = Band {
        name: [
            Some(variable.name.clone()),
            text(variable, "standard_name"),
            text(variable, "long_name"),
        ]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(", "),
        unit: text(variable, "units"),
        time: None,
        scale: numbers(variable, "scale_factor").first().copied().unwrap_or(1.0),
        offset: numbers(variable, "add_offset").first().copied().unwrap_or(0.0),
        nodata: fill.into_iter().chain(stored("missing_value")).collect(),
        holds_integers: !matches!(variable.dtype, NcType::Float | NcType::Double),
    };
    let mut bands = vec![usual; count as usize];
    if let Some(clock) = dimension(0).and_then(|times| clock(&file, &times.name)) {
        for (band, moment) in bands.iter_mut().zip(times::moments(&file, clock)?) {
            band.time = Some(moment);
        }
    }

    let name = variable.name.clone();
    let mut raster = RasterFile::new(
        size,
        bands,
        Variable { file, name, axes, rows: size[0], is_flipped, wrap, valid },
    );
    (raster.grid.placement, raster.grid.crs) = (placement, crs);
    Ok(raster)
}

/// How many numbers a signed type has, if the variable says in any of the usual ways that its own are unsigned.
fn wrap(variable: &NcVariable) -> f64 {
    let count = match variable.dtype {
        NcType::Byte => 256.0,
        NcType::Short => 65_536.0,
        NcType::Int => 4_294_967_296.0,
        _ => return 0.0,
    };
    let says =
        |name, word: &str| text(variable, name).is_some_and(|text| text.eq_ignore_ascii_case(word));
    let range = [numbers(variable, "valid_range"), numbers(variable, "valid_max")].concat();
    // A range such as 0 to 255, in a wider type or in the variable's own.
    let has_unsigned_range = variable.dtype == NcType::Byte
        && matches!(range[..], [0.0, most, ..] | [most] if (128.0..256.0).contains(&most) || (most < 0.0 && range.len() > 1));
    if says("_Unsigned", "true") || says("signedness", "unsigned") || has_unsigned_range {
        count
    } else {
        0.0
    }
}

fn unsigned(number: f64, wrap: f64) -> f64 {
    if number < 0.0 { number + wrap } else { number }
}

/// What the library writes where a program wrote nothing.
fn default_fill(kind: &NcType) -> Option<f64> {
    match kind {
        NcType::Float | NcType::Double => Some(9.969_209_968_386_869e36),
        NcType::Short => Some(-32_767.0),
        NcType::UShort => Some(65_535.0),
        NcType::Int => Some(-2_147_483_647.0),
        NcType::UInt => Some(4_294_967_295.0),
        NcType::Int64 => Some(i64::MIN as f64),
        NcType::UInt64 => Some(u64::MAX as f64),
        _ => None,
    }
}

fn mesh() -> Error {
    let message = "it holds an unstructured mesh, or no regular grid of rows and columns";
    Error::new(
        Fault::Unsupported,
        message,
        "have the simulator export its results on a regular grid",
    )
}

/// `None` unless it has rows and columns, and at most one more dimension of any length.
fn axes(file: &NcFile, variable: &NcVariable) -> Option<Vec<Option<usize>>> {
    let dimensions = &variable.dimensions;
    let is_time = |index: usize| {
        dimensions[index].name.to_lowercase().contains("time")
            || clock(file, &dimensions[index].name).is_some()
    };
    let mut spatial = (0..dimensions.len()).rev().filter(|&index| !is_time(index));
    let (cols, rows) = (spatial.next()?, spatial.next()?);
    let others = || (0..dimensions.len()).filter(move |&index| index != rows && index != cols);
    let mut long = others().filter(|&index| dimensions[index].size != 1);
    let bands = long.next().or(others().find(|&index| is_time(index)));
    let axis = |index| {
        [bands, Some(rows), Some(cols)].iter().position(|&dimension| dimension == Some(index))
    };
    long.next().is_none().then(|| (0..dimensions.len()).map(axis).collect())
}

fn choose<'a>(file: &'a NcFile, wanted: Option<&str>) -> Result<&'a NcVariable, Error> {
    let all = file.variables().map_err(damaged)?;
    // UGRID's mark, and the triangles of ANUGA, ADCIRC and FVCOM.
    let is_of_mesh = |variable: &NcVariable| {
        text(variable, "cf_role").as_deref() == Some("mesh_topology")
            || ["volumes", "element", "nv"].contains(&&*variable.name)
                && variable.dimensions.len() == 2
    };
    if all.iter().any(is_of_mesh) {
        return Err(mesh());
    }
    let helpers: Vec<_> = all
        .iter()
        .flat_map(|variable| {
            ["coordinates", "bounds", "corner_coordinates"].map(|name| text(variable, name))
        })
        .flatten()
        .collect();
    let is_layer = |variable: &&NcVariable| {
        !matches!(variable.dtype, NcType::Char | NcType::String)
            && axes(file, variable).is_some()
            && !helpers
                .iter()
                .flat_map(|names| names.split_whitespace())
                .any(|name| name == variable.name)
    };
    let layers: Vec<_> = all.iter().filter(is_layer).collect();
    let message = match (wanted, &layers[..]) {
        (_, []) => return Err(mesh()),
        (None, [only]) => return Ok(only),
        (None, _) => "it has more than one variable".to_owned(),
        (Some(name), _) => match layers.iter().find(|layer| layer.name == name) {
            Some(found) => return Ok(found),
            None => format!("it has no grid called {:?}", excerpt(name)),
        },
    };
    let describe = |layer: &&NcVariable| {
        format!(
            "{} ({})",
            excerpt(&layer.name),
            excerpt(&text(layer, "long_name").unwrap_or("no description".to_owned()))
        )
    };
    let names: Vec<_> = layers.iter().take(30).map(describe).collect();
    Err(Error::new(
        Fault::BadSetting,
        format!("{message}. It has: {}", names.join(", ")),
        "choose one with `variable`",
    ))
}

impl Cells for Variable {
    fn read(&self, band: usize, window: &Window, take: &mut TakeRow<'_>) -> Result<(), Error> {
        let cols = window.cols.len();
        let step = (STRIP / cols).max(1);
        for start in window.rows.clone().step_by(step) {
            let end = window.rows.end.min(start + step);
            let rows =
                if self.is_flipped { self.rows - end..self.rows - start } else { start..end };
            let ranges = [band..band + 1, rows, window.cols.clone()];
            let select = |axis: &Option<usize>| {
                let range = axis.map_or(0..1, |axis| ranges[axis].clone());
                NcSliceInfoElem::Slice { start: range.start as u64, end: range.end as u64, step: 1 }
            };
            // The decoder ends the process if it lacks memory.
            drop(reserve::<[f64; 3]>((end - start) * cols)?);
            let selection = NcSliceInfo { selections: self.axes.iter().map(select).collect() };
            let mut strip =
                self.file.read_variable_slice_as_f64(&self.name, &selection).map_err(damaged)?;
            strip.mapv_inplace(|number| {
                Some(unsigned(number, self.wrap))
                    .filter(|number| (self.valid[0]..=self.valid[1]).contains(number))
                    .unwrap_or(f64::NAN)
            });
            let numbers = strip
                .as_slice()
                .filter(|all| all.len() == (end - start) * cols)
                .ok_or_else(|| damaged("a variable has the wrong length"))?;
            if self.is_flipped {
                numbers.rchunks(cols).for_each(&mut *take)
            } else {
                numbers.chunks(cols).for_each(&mut *take)
            }
        }
        Ok(())
    }
}
