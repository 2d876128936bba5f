//! A hazard as snapshots of a depth, or of a water level over a bed.

mod times;
mod unwritten;

use outpace_base::{Caution, Doubt, Error, Fault, count, excerpt, reserve};
use outpace_geo::raster::RasterFile;
use outpace_geo::units::metres_in;
use outpace_geo::{Grid, Keep, Window};
use outpace_model::layers::{Flood, Layer, Origin, Times, not_after, take_edge};
use toml::Spanned;

use self::times::Snapshot;
use super::clock::Clock;
use super::precautions::takes_edge;
use crate::scenario::align::{resample, window_for};
use crate::scenario::keys::HazardKeys;
use crate::scenario::rasters::{RasterKey, Role};
use crate::scenario::read::Reader;

/// In the name of a band, these mean that it is measured from a datum, not from the ground.
const LEVEL_WORDS: [&str; 4] = ["water level", "surface height", "surface elevation", "stage"];

pub(super) struct Snapshots<'a> {
    keys: &'a HazardKeys,
    names: &'a [Spanned<String>],
    snapshots: Vec<Snapshot>,
    clock: Clock,
    /// The metres in the files' own unit, if they say, and the threshold in that unit.
    unit: Option<f64>,
    threshold: f32,
}

impl<'a> Snapshots<'a> {
    /// One run, from its files. Returns their grid too.
    pub fn open(
        reader: &mut Reader<'_>,
        names: &'a [Spanned<String>],
        keys: &'a HazardKeys,
    ) -> Result<(Grid, Self), Error> {
        let depth = &names[0];
        let key = RasterKey::of_hazard(keys, &names[0], Role::Depths);
        let first = reader.open_file(key)?;
        let (snapshots, clock) = times::list(reader, keys, key, names, &first.bands)?;
        let band = &first.bands[snapshots
            .iter()
            .find(|snapshot| snapshot.file == 0)
            .map_or(0, |snapshot| snapshot.band)];
        let label = band.name.to_lowercase().replace('_', " ");
        if keys.bed.is_none()
            && !label.contains("depth")
            && LEVEL_WORDS.iter().any(|word| label.contains(word))
        {
            let message = format!(
                "this holds a water level, not a depth: it is called {:?}",
                excerpt(&band.name)
            );
            return Err(reader.document.fault(
                depth.span(),
                message,
                "give the `bed` to subtract: a raster, or another variable of this file",
            ));
        }
        let unit = band.unit.as_deref().and_then(metres_in);
        let threshold = threshold(reader, depth, keys, unit)?;
        Ok((first.grid, Self { keys, names, snapshots, clock, unit, threshold }))
    }

    /// Its first time and its last, as its files count them.
    pub fn span(&self) -> [f64; 2] {
        [self.clock.times[0], self.clock.last()].map(|time| self.clock.zero + time)
    }

    /// The arrival in a window of `grid`, which is theirs.
    pub fn read(
        &self,
        reader: &mut Reader<'_>,
        grid: &Grid,
        window: &Window,
    ) -> Result<Times<'static>, Error> {
        let interpolates = self.keys.interpolate.as_ref().is_some_and(|key| *key.get_ref());
        let bed = self
            .keys
            .bed
            .as_ref()
            .map(|name| self.read_bed(reader, name, &grid.window(window)))
            .transpose()?;
        let [rows, cols] = window.size();
        let (mut file_number, mut file) = (0, self.open_file(reader, 0, grid)?);
        let parts = if self.names.len() == 1 { file.parts(window) } else { vec![window.clone()] };
        let (mut arrival, mut is_masked) = (Vec::new(), Vec::new());
        // Only if some part of a snapshot is empty need the whole of each be looked at.
        let mut are_written = None::<Vec<bool>>;
        for part in parts {
            let rows_of_part = || {
                part.rows.clone().map(|row| {
                    (row - window.rows.start) * cols + part.cols.start - window.cols.start
                })
            };
            let mut flood = Flood::new(self.threshold, interpolates);
            let mut lacks_data = Vec::new();
            for (number, snapshot) in self.snapshots.iter().enumerate() {
                reader
                    .inputs
                    .monitor
                    .report("reading the snapshots", number as f64 / self.snapshots.len() as f64)?;
                if snapshot.file != file_number {
                    (file_number, file) =
                        (snapshot.file, self.open_file(reader, snapshot.file, grid)?);
                }
                let mut depths = file.read(snapshot.band, &part)?.values;
                if are_written.is_none() && depths.iter().all(|depth| depth.is_nan()) {
                    are_written = Some(self.which_are_written(reader, grid)?);
                }
                if are_written.as_ref().is_some_and(|are_written| !are_written[number]) {
                    continue;
                }
                if let Some(bed) = &bed {
                    let heights = rows_of_part().flat_map(|start| &bed[start..][..part.cols.len()]);
                    // Water over a bed that is not known may be of any depth.
                    depths.iter_mut().zip(heights).for_each(|(level, bed)| {
                        *level -= if bed.is_nan() { f32::NEG_INFINITY } else { *bed }
                    });
                }
                flood.add(snapshot.seconds, &depths)?;
                lacks_data.resize(depths.len(), false);
                lacks_data
                    .iter_mut()
                    .zip(&depths)
                    .for_each(|(lacks, depth)| *lacks |= depth.is_nan());
            }
            if arrival.is_empty() {
                arrival = reserve(rows * cols)?;
                arrival.resize(rows * cols, f32::INFINITY);
                is_masked.resize(rows * cols, false);
            }
            let of_part = flood.into_arrival();
            let width = part.cols.len();
            for (start, row) in rows_of_part().zip((0..).step_by(width)) {
                arrival[start..][..width].copy_from_slice(&of_part[row..][..width]);
                is_masked[start..][..width].copy_from_slice(&lacks_data[row..][..width]);
            }
        }
        let name = self.names[0].get_ref();
        let rule = if interpolates {
            "a cell is lost where a straight line between two of them crosses the threshold, which may be later than the truth"
        } else {
            "a cell is lost at the last one before it is above the threshold"
        };
        let mut clock = self.clock.clone();
        let mut are_written = are_written.into_iter().flatten();
        clock.times.retain(|_| are_written.next().unwrap_or(true));
        if let empty @ 1.. = self.clock.times.len() - clock.times.len() {
            let message = format!(
                "left out {} with no data at all, as never written",
                count(empty, "snapshot")
            );
            reader.doubt(Caution::new(Doubt::Snapshots, message, "").in_file(name));
        }
        reader.doubt(clock.caution("snapshot", rule));
        if !arrival.iter().any(|time| time.is_finite()) {
            let message = "no snapshot is above the threshold, so the hazard reaches nothing";
            reader.doubt(
                Caution::new(
                    Doubt::NoHazard,
                    message,
                    "check `threshold` against the files' values",
                )
                .in_file(name),
            );
        } else if 2 * arrival.iter().filter(|&&time| time == 0.0).count() > arrival.len() {
            let cure = "if that is not the sea, and the values are water levels, give a `bed`";
            reader.doubt(
                Caution::new(Doubt::MostlyZero, "most of its ground is lost from the start", cure)
                    .in_file(name),
            );
        }
        let layer = Layer::owning(name, arrival, Origin::Keys);
        let mut times = Times::in_seconds(layer, cols, Some(not_after(clock.last())));
        if takes_edge(reader, self.keys) {
            take_edge(times.layer.values.to_mut(), cols, |cell| is_masked[cell]);
        }
        Ok(times)
    }

    /// Fails if none was. An array is taken as it stands.
    fn which_are_written(&self, reader: &mut Reader<'_>, grid: &Grid) -> Result<Vec<bool>, Error> {
        let name = self.names[0].get_ref();
        if reader.is_array(name) {
            return Ok(vec![true; self.snapshots.len()]);
        }
        let mut open = (0, self.open_file(reader, 0, grid)?);
        let are_written = unwritten::which_are_written(self.snapshots.len(), |number, test| {
            let Snapshot { file, band, .. } = self.snapshots[number];
            if file != open.0 {
                open = (file, self.open_file(reader, file, grid)?);
            }
            unwritten::has_any(&open.1, band, test)
        })?;
        let message = "its snapshots are all empty, as if its run had failed";
        Some(are_written).filter(|all| all.contains(&true)).ok_or_else(|| {
            Error::new(Fault::BadValue, message, "run it again, or leave it out").in_file(name)
        })
    }

    /// Fails unless it is like the first.
    fn open_file<'r>(
        &self,
        reader: &mut Reader<'r>,
        number: usize,
        grid: &Grid,
    ) -> Result<RasterFile<'r>, Error> {
        let name = &self.names[number];
        let file = reader.open_file(RasterKey::of_hazard(self.keys, name, Role::Depths))?;
        let is_alike = |snapshot: &Snapshot| {
            file.bands
                .get(snapshot.band)
                .is_some_and(|band| band.unit.as_deref().and_then(metres_in) == self.unit)
        };
        if !grid.lines_up_with(&file.grid)
            || !self.snapshots.iter().filter(|snapshot| snapshot.file == number).all(is_alike)
        {
            let message = format!(
                "{} has other cells, bands or units than {}\n  this one:  {}\n  the first: {grid}",
                name.get_ref(),
                self.names[0].get_ref(),
                file.grid
            );
            return Err(reader.document.point(
                name.span(),
                Error::new(Fault::Misaligned, message, "name the snapshots of one run only"),
            ));
        }
        Ok(file)
    }

    /// Its heights on `grid`, in the snapshots' unit. On other cells, the lowest counts.
    fn read_bed(
        &self,
        reader: &mut Reader<'_>,
        name: &Spanned<String>,
        grid: &Grid,
    ) -> Result<Vec<f32>, Error> {
        let is_variable = !reader.inputs.files.has(&reader.document.beside(name))
            && !reader.is_array(name.get_ref())
            && self.keys.variable.is_some();
        let key = RasterKey {
            variable: is_variable.then_some(name.get_ref()),
            crs: self.keys.crs.as_ref().filter(|_| is_variable),
            ..RasterKey::new(
                if is_variable { &self.names[0] } else { name },
                Role::Heights,
                "hazard",
                self.keys.nodata,
            )
        };
        let file = reader.open_file(key).map_err(|error| match error.fault() {
            Fault::BadSetting if is_variable => {
                error.with_cure("give one of those as `bed`, or a file")
            }
            _ => error,
        })?;
        let window = window_for(&file.grid, grid);
        let mut bed = file.read(0, &window)?;
        // A bed that moves with time counts at its lowest.
        for band in (1..file.bands.len()).filter(|&band| file.bands[band].time.is_some()) {
            let later = file.read(band, &window)?.values;
            bed.values
                .iter_mut()
                .zip(later)
                .for_each(|(lowest, later)| *lowest = lowest.min(later));
        }
        let mut layer =
            Layer::owning(name.get_ref(), std::mem::take(&mut bed.values), Origin::File("hazard"));
        layer.refuse_odd_heights(bed.grid.size[1])?;
        match (bed.band.unit.as_deref().and_then(metres_in), self.unit) {
            (Some(bed_unit), Some(level_unit)) => layer.scale(Some(bed_unit / level_unit)),
            (Some(unit), None) | (None, Some(unit)) if unit != 1.0 => {
                let message = "only one of the bed and the water level names its unit, and both are taken to be in that";
                reader.doubt(Caution::new(Doubt::UnitAssumed, message, "").in_file(name.get_ref()));
            }
            _ => {}
        }
        bed.values = layer.values.into_owned();
        if grid.lines_up_with(&bed.grid) {
            Ok(bed.values)
        } else {
            Ok(resample(reader, name, &bed, grid, Keep::Least)?.values)
        }
    }
}

/// Whether one file holds many snapshots.
pub(super) fn is_series(
    reader: &mut Reader<'_>,
    keys: &HazardKeys,
    name: &Spanned<String>,
) -> bool {
    let file = reader.open_file(RasterKey::of_hazard(keys, name, Role::Depths));
    keys.band.is_none() && file.is_ok_and(|file| file.bands.len() > 1)
}

/// In the files' own unit, which is this many metres if they say.
fn threshold(
    reader: &mut Reader<'_>,
    depth: &Spanned<String>,
    keys: &HazardKeys,
    unit: Option<f64>,
) -> Result<f32, Error> {
    let document = reader.document;
    let cure = "give the value above which a cell is lost, such as threshold = 0.3, or a length such as \"1 ft\"";
    let given = keys
        .threshold
        .as_ref()
        .ok_or_else(|| document.fault(depth.span(), "snapshots need a threshold", cure))?;
    let with_unit = |text: &str| {
        let (number, name) = text.split_at(text.find(char::is_alphabetic)?);
        Some(number.trim().parse::<f64>().ok()? * metres_in(name)? / unit.unwrap_or(1.0))
    };
    let value = given.get_ref();
    let bare = value.as_float().or(value.as_integer().map(|whole| whole as f64));
    if bare.is_some() && unit.is_some_and(|unit| unit != 1.0) {
        let message = "`threshold` is taken to be in the snapshots' own unit, which is not metres";
        reader.doubt(Caution::new(
            Doubt::UnitAssumed,
            message,
            "to be clear, write it with a unit, such as \"0.3 m\"",
        ));
    }
    let number = bare.or_else(|| with_unit(value.as_str()?)).map(|number| number as f32);
    number
        .filter(|number| number.is_finite())
        .ok_or_else(|| document.fault(given.span(), "this is not a threshold", cure))
}
