//! Findings as a GeoTIFF.

use std::io::{self, BufWriter, Seek, Write};
use std::ops::Range;

use outpace_geo::raster::write_geotiff;
use outpace_geo::{Grid, Point, cross_cells, raster_style};
use outpace_model::{Overview, Parts, Stretch, Town};

use super::key::Key;
use crate::findings::{Field, Holds};

/// For QGIS, of the band `legend`.
pub(super) fn style(field: &Field, key: &Key) -> String {
    raster_style(field.bands.len() + 1, &key.swatches())
}

/// On the scenario's grid, with a band for each of the field's, and then one for the `classes` of the
/// map's parts. What is not finite has no value.
pub(super) fn write(
    town: &dyn Town,
    classes: &[u8],
    (field, grid): (&Field, &Grid),
    out: impl Write + Seek,
) -> io::Result<()> {
    let of_roads = match town.parts() {
        Parts::Cells(_) => None,
        Parts::Stretches(stretches) => {
            Some(burn(stretches, classes, field, (town.overview(), grid)))
        }
    };
    let (bands, cols) = (field.bands.len(), grid.size[1]);
    let read = |rows: Range<usize>| {
        let cells = rows.start * cols..rows.end * cols;
        let (of_field, classes) = match &of_roads {
            Some((burnt, worst)) => {
                (burnt[cells.start * bands..cells.end * bands].to_vec(), &worst[..])
            }
            None => ((field.read)(cells.clone()), classes),
        };
        let mut values = Vec::with_capacity(cells.len() * (bands + 2));
        for (cell, of_cell) in cells.zip(of_field.chunks(bands)) {
            values.extend_from_slice(of_cell);
            values.push(if classes[cell] == Key::NONE { f32::NAN } else { classes[cell].into() });
            values.extend(field.on_grid.as_ref().map(|(_, last_band)| last_band[cell]));
        }
        values
            .iter_mut()
            .for_each(|value| *value = if value.is_finite() { *value } else { f32::NAN });
        values
    };
    let names = field.bands.iter().map(|column| &*column.name).chain(["legend"]);
    let names: Vec<_> =
        names.chain(field.on_grid.as_ref().map(|(column, _)| &*column.name)).collect();
    let report =
        |share| town.overview().monitor.report("writing the map", share).map_err(io::Error::other);
    write_geotiff(BufWriter::new(out), grid, &names, read, report)
}

/// Each cell takes the values of the stretch in it that has the worst class, but the earliest of each deadline.
/// Its class is returned too.
fn burn(
    stretches: &[Stretch],
    classes: &[u8],
    field: &Field,
    (overview, grid): (&Overview, &Grid),
) -> (Vec<f32>, Vec<u8>) {
    let position = |point: Point| match overview.is_on_earth {
        true => grid.position_of_lonlat(point),
        false => grid.placement.map(|placement| placement.position(point)),
    };
    let (bands, cells) = (field.bands.len(), grid.size[0] * grid.size[1]);
    let (mut burnt, mut worst) = (vec![f32::NAN; cells * bands], vec![u8::MAX; cells]);
    let values = (field.read)(0..stretches.len());
    for ((stretch, &class), values) in stretches.iter().zip(classes).zip(values.chunks(bands)) {
        let mut burn_cell = |cell: usize| {
            let is_worse = class < worst[cell];
            worst[cell] = worst[cell].min(class);
            for ((known, &value), band) in
                burnt[cell * bands..].iter_mut().zip(values).zip(&field.bands)
            {
                match band.holds {
                    Holds::Deadline => *known = known.min(value),
                    _ if is_worse => *known = value,
                    _ => {}
                }
            }
        };
        let line: Vec<_> = stretch.line.iter().copied().filter_map(position).collect();
        for ends in line.windows(2) {
            cross_cells([ends[0], ends[1]], grid.size, |_, cell| {
                if let Some([row, col]) = grid.cell_at(cell.map(|part| part as f64)) {
                    burn_cell(row * grid.size[1] + col);
                }
            });
        }
    }
    (burnt, worst)
}
