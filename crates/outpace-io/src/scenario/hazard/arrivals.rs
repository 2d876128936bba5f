//! A hazard as times of arrival, from one run of a simulator.

use outpace_base::{Caution, Error, Fault};
use outpace_geo::{Grid, Window};
use outpace_model::layers::{Origin, Times, take_edge};
use toml::Spanned;

use super::precautions::takes_edge;
use crate::scenario::keys::HazardKeys;
use crate::scenario::rasters::{OpenBand, RasterKey, Role};
use crate::scenario::read::Reader;

pub(super) fn open_arrival<'r: 'k, 'k>(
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
pub(super) fn read_arrival(
    reader: &mut Reader<'_>,
    keys: &HazardKeys,
    name: &Spanned<String>,
    grid: &Grid,
    window: &Window,
) -> Result<Times<'static>, Error> {
    let opened = open_arrival(reader, keys, name)?;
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
