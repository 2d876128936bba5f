//! A hazard as times of arrival, from one run of a simulator or from many.

use outpace_base::{Caution, Doubt, Error, Fault};
use outpace_geo::{Grid, Window};
use outpace_model::layers::{Origin, Times, take_edge};
use toml::Spanned;

use super::precautions::takes_edge;
use crate::scenario::keys::HazardKeys;
use crate::scenario::rasters::{OpenBand, RasterKey, Role};
use crate::scenario::read::Reader;

pub(super) struct Arrivals<'a> {
    keys: &'a HazardKeys,
    names: Vec<Spanned<String>>,
}

impl<'a> Arrivals<'a> {
    /// Returns the first one's name and grid too.
    pub fn open(
        reader: &mut Reader<'_>,
        names: Vec<Spanned<String>>,
        keys: &'a HazardKeys,
    ) -> Result<(Spanned<String>, Grid, Self), Error> {
        let grid = open_run(reader, keys, &names[0])?.file.grid;
        Ok((names[0].clone(), grid, Self { keys, names }))
    }

    /// Each cell's earliest arrival in any run, in a window of `grid`, which is theirs.
    pub fn read(
        &self,
        reader: &mut Reader<'_>,
        grid: &Grid,
        window: &Window,
    ) -> Result<Times<'static>, Error> {
        let earlier_cautions = reader.cautions.len();
        let mut earliest = read_run(reader, self.keys, &self.names[0], grid, window)?;
        if self.names.len() == 1 {
            return Ok(earliest);
        }
        earliest = earliest.into_seconds();
        for name in &self.names[1..] {
            let run = read_run(reader, self.keys, name, grid, window)?.into_seconds();
            let pairs = earliest.layer.values.to_mut().iter_mut().zip(run.layer.values.iter());
            pairs.for_each(|(so_far, &time)| *so_far = so_far.min(time));
            earliest.last = earliest.last.into_iter().chain(run.last).reduce(f32::min);
            earliest.reaches_edge |= run.reaches_edge;
        }
        let of_runs = reader.cautions.split_off(earlier_cautions);
        reader.cautions.extend(first_of_each_kind(of_runs));
        let message = format!(
            "each cell has its earliest arrival in {} runs, so a route is safe in all of them",
            self.names.len()
        );
        reader.doubt(Caution::new(Doubt::ManyRuns, message, ""));
        Ok(earliest)
    }
}

fn first_of_each_kind(mut cautions: Vec<Caution>) -> Vec<Caution> {
    let mut seen = std::collections::HashSet::new();
    cautions.retain(|caution| seen.insert(caution.doubt()));
    cautions
}

fn open_run<'r: 'k, 'k>(
    reader: &mut Reader<'r>,
    keys: &'k HazardKeys,
    name: &'k Spanned<String>,
) -> Result<OpenBand<'k>, Error> {
    let opened = reader.open(RasterKey {
        unit: keys.unit.as_ref(),
        ..RasterKey::of_hazard(keys, name, Role::Times)
    })?;
    if opened.unit.is_none() {
        let cure = "add unit = \"s\", \"min\" or \"h\". ELMFIRE writes s, and FlamMap and its FARSITE min. FARSITE 4's .toa, elmfire_post and LISFLOOD-FP write h";
        return Err(reader.document.fault(name.span(), "an arrival raster needs its unit", cure));
    }
    Ok(opened)
}

/// One run, which must be on `grid`.
pub(in crate::scenario) fn read_run(
    reader: &mut Reader<'_>,
    keys: &HazardKeys,
    name: &Spanned<String>,
    grid: &Grid,
    window: &Window,
) -> Result<Times<'static>, Error> {
    let opened = open_run(reader, keys, name)?;
    if !grid.lines_up_with(&opened.file.grid) {
        let message = format!(
            "{} has other cells than the first run\n  this one:  {}\n  the first: {grid}",
            name.get_ref(),
            opened.file.grid
        );
        return Err(reader.document.point(
            name.span(),
            Error::new(Fault::Misaligned, message, "give all runs on one grid"),
        ));
    }
    let read = |window: &Window, cautions: &mut Vec<Caution>| {
        Times::check(
            opened.read(window)?.1,
            window.size()[1],
            opened.unit.unwrap_or(1.0) as f32,
            cautions,
        )
    };
    let mut times = read(window, &mut reader.cautions)?;
    if times.last.is_none() && window.size() != grid.size {
        times.last = read(&opened.whole(), &mut Vec::new())?.last;
    }
    if times.last.is_none() && times.layer.origin != Origin::Array {
        let message = "it holds no times at all, as if its run had failed";
        return Err(Error::new(Fault::BadValue, message, "run it again, or leave it out")
            .in_file(name.get_ref()));
    }
    if takes_edge(reader, keys) {
        take_edge(times.layer.values.to_mut(), window.size()[1], |_| true);
    }
    Ok(times)
}
