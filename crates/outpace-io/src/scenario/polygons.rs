//! A terrain that is given as polygons, such as streets, squares or rooms. A cell is passable only if they cover
//! all of it, so that no wall is too thin to count.

use outpace_base::{Error, Fault, excerpt};
use outpace_geo::raster::Raster;
use outpace_geo::vector::{Collection, Feature, Shape};
use outpace_geo::{Crs, Grid, Placement, Point, Zone, ZoneSet, between, box_around, cross_cells};
use outpace_model::Mode;
use toml::Value;

use super::keys::TerrainKeys;
use super::rasters::memory_limits;
use super::read::{Reader, VectorKey};
use super::shapes::Lines;
use super::speeds::{check_unit, speed};

/// The ground beside an outline is looked at this share of a cell from it. Polygons that are closer than that touch.
const BESIDE: f64 = 0.005;

/// A polygon's rings, and its m/s.
type Patch = (Vec<Vec<Point>>, f32);

/// Each cell's m/s: the least of any polygon on it.
pub(super) fn rasterise(reader: &mut Reader<'_>, keys: &TerrainKeys) -> Result<Raster, Error> {
    let (document, name) = (reader.document, &keys.file);
    let Some(cell_size) =
        keys.cell_size.as_ref().filter(|size| (1e-3..=1e5).contains(size.get_ref()))
    else {
        let cure = "under [terrain], give `cell_size` in metres: at most a third of the narrowest way's width";
        return Err(document.fault(name.span(), "polygons need a size for their cells", cure));
    };
    check_unit(document, &keys.speed, Mode::Walk)?;
    let layer = reader.shapes(
        VectorKey {
            name,
            layer: keys.layer.as_ref().map(|layer| &**layer.get_ref()),
            crs: keys.crs.as_ref(),
        },
        Lines::Taken,
    )?;
    let (mut patches, crs) = patches(reader, keys, &layer)?;

    // Borders are at whole numbers of cells, so that they do not depend on the polygons.
    let step = cell_size.get_ref() / crs.as_ref().and_then(Crs::unit).unwrap_or(1.0);
    let [least, most] =
        box_around(patches.iter().flat_map(|(rings, _)| rings.iter().flatten().copied()));
    let ([left, bottom], [right, top]) =
        (least.map(|part| (part / step).floor()), most.map(|part| (part / step).ceil()));
    let size = [(top - bottom) as usize, (right - left) as usize];
    let too_fine = |error: Error| {
        document.point(
            cell_size.span(),
            error.with_cure("give a larger `cell_size`, or clip the polygons"),
        )
    };
    let cells = memory_limits().admit(size).map_err(too_fine)?;
    patches
        .iter_mut()
        .flat_map(|(rings, _)| rings.iter_mut().flatten())
        .for_each(|point| *point = [top - point[1] / step, point[0] / step - left]);

    let mut raster = Raster::new(size, vec![f32::NAN; cells]);
    paint(&mut raster, &patches, || reader.report("cutting the polygons into cells"))?;
    if !raster.values.iter().any(|&speed| speed > 0.0) {
        return Err(document.fault(
            cell_size.span(),
            "no cell lies wholly on passable polygons",
            "give a smaller `cell_size`, and check `speed`",
        ));
    }
    raster.grid = Grid::new(size);
    (raster.grid.placement, raster.grid.crs) =
        (Placement::from_affine([step, 0.0, left * step, 0.0, -step, top * step]), crs);
    Ok(raster)
}

/// In their own system if that is in metres or feet, and otherwise in UTM. It returns that system too.
fn patches(
    reader: &Reader<'_>,
    keys: &TerrainKeys,
    layer: &Collection,
) -> Result<(Vec<Patch>, Option<Crs>), Error> {
    let refuse =
        |fault, message, cure| Error::new(fault, message, cure).in_file(keys.file.get_ref());
    let sample =
        layer.features.iter().flat_map(Feature::points).next().copied().unwrap_or_default();
    let in_degrees = layer.crs.as_ref().filter(|crs| crs.unit().is_none());
    let crs = in_degrees.map(|_| Crs::utm_at(sample)).or(layer.crs.clone());
    let convert = |&xy: &Point| {
        in_degrees.zip(crs.as_ref()).map_or(Some(xy), |(from, to)| from.to_other(to, xy))
    };
    let mut patches = Vec::new();
    for feature in &layer.features {
        let speed = speed_of(reader, keys, feature)?;
        for shape in &feature.shapes {
            let Shape::Polygon(rings) = shape else {
                return Err(refuse(
                    Fault::BadValue,
                    "it holds lines or points, which are no ground",
                    "give only polygons. For lines, use [roads]",
                ));
            };
            let rings: Option<_> =
                rings.iter().map(|ring| ring.iter().map(convert).collect()).collect();
            let apart = || {
                refuse(
                    Fault::BadGeoreference,
                    "its polygons cannot be put in one zone of UTM",
                    "export them in metres",
                )
            };
            patches.push((rings.ok_or_else(apart)?, speed));
        }
    }
    Ok((patches, crs))
}

/// A class that a table does not list is blocked, as in a raster.
fn speed_of(reader: &Reader<'_>, keys: &TerrainKeys, feature: &Feature) -> Result<f32, Error> {
    let cure = "give m/s as one number, or as a table by the values of `class_field`";
    let wrong =
        || reader.document.fault(keys.speed.span(), "this is not a speed for polygons", cure);
    let given = match (keys.speed.get_ref(), &keys.class_field) {
        (Value::Table(table), Some(field)) => {
            let missing = || {
                reader.document.fault(
                    field.span(),
                    format!("a polygon has no field {:?}", excerpt(field.get_ref())),
                    "check its name",
                )
            };
            let class =
                feature.get(field.get_ref()).ok_or_else(missing)?.text().unwrap_or_default();
            let Some((_, given)) = table.iter().find(|(name, _)| name.eq_ignore_ascii_case(&class))
            else {
                return Ok(0.0);
            };
            given
        }
        (one, _) => one,
    };
    speed(given).map(|speed| speed as f32).ok_or_else(wrong)
}

/// The patches are in positions on its grid. `report` may stop the work.
fn paint(
    raster: &mut Raster,
    patches: &[Patch],
    report: impl Fn() -> Result<(), Error>,
) -> Result<(), Error> {
    let size @ [_, cols] = raster.grid.size;
    let zones: Vec<_> = patches.iter().map(|(rings, speed)| (Zone::new(rings), *speed)).collect();
    for (zone, speed) in &zones {
        report()?;
        zone.cells_inside(size, |[row, col]| {
            raster.values[row * cols + col] = speed.min(raster.values[row * cols + col])
        });
    }
    raster.values.iter_mut().filter(|speed| speed.is_nan()).for_each(|speed| *speed = 0.0);

    // Other ground comes into a cell only beside some outline.
    let zones = ZoneSet::new(zones);
    for ring in patches.iter().flat_map(|(rings, _)| rings) {
        report()?;
        for (&from, &to) in
            ring.iter().zip(ring.iter().cycle().skip(1)).filter(|(from, to)| from != to)
        {
            let length = (to[0] - from[0]).hypot(to[1] - from[1]);
            let mut cuts: Vec<_> = zones.crossings([from, to]).chain([0.0]).collect();
            cross_cells([from, to], size, |shares, _| cuts.push(shares.end));
            cuts.sort_by(f64::total_cmp);
            for piece in cuts.windows(2).filter(|piece| (piece[1] - piece[0]) * length > BESIDE) {
                let middle = between(from, to, piece[0].midpoint(piece[1]));
                for aside in [BESIDE / length, -BESIDE / length] {
                    let point = [
                        middle[0] + aside * (to[1] - from[1]),
                        middle[1] - aside * (to[0] - from[0]),
                    ];
                    if let Some([row, col]) = raster.grid.cell_at(point) {
                        let there = zones.around(point).copied().reduce(f32::min).unwrap_or(0.0);
                        raster.values[row * cols + col] =
                            there.min(raster.values[row * cols + col]);
                    }
                }
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn painted(patches: &[Patch]) -> Vec<f32> {
        let mut raster = Raster::new([8, 8], vec![f32::NAN; 64]);
        paint(&mut raster, patches, || Ok(())).unwrap();
        raster.values
    }

    #[test]
    fn tiles_that_touch_are_one_ground_and_a_thin_gap_is_a_wall() {
        let tile =
            |from: f64, to: f64| (vec![vec![[0.0, from], [0.0, to], [1.0, to], [1.0, from]]], 1.0);
        assert_eq!(painted(&[tile(0.0, 1.3), tile(1.3, 3.0)])[..4], [1.0, 1.0, 1.0, 0.0]);
        assert_eq!(painted(&[tile(0.0, 1.2), tile(1.3, 3.0)])[..4], [1.0, 0.0, 1.0, 0.0]);
    }

    #[test]
    fn no_cell_is_quicker_than_any_sample_of_its_ground() {
        let (mut rng, mut passable) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..300 {
            let mut point = || [(); 2].map(|()| 14.0 * rng.f64() - 3.0);
            let patches = [2.0, 1.0].map(|speed| (vec![vec![point(), point(), point()]], speed));
            let speeds = painted(&patches);
            let zones = ZoneSet::new(patches.map(|(rings, speed)| (Zone::new(&rings), speed)));
            for [row, col] in Grid::new([8, 8]).cells() {
                let sample = [row, col].map(|part| part as f64 + 0.02 + 0.96 * rng.f64());
                let there = zones.around(sample).copied().reduce(f32::min).unwrap_or(0.0);
                assert!(speeds[8 * row + col] <= there, "{sample:?}");
                passable += usize::from(speeds[8 * row + col] > 0.0);
            }
        }
        assert!(passable > 1000);
    }
}
