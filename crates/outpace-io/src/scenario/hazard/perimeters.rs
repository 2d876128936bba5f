//! A hazard as polygons, each with a time.

use outpace_base::{Caution, Doubt, Error, Fault, count, distance, excerpt, reserve, suggest};
use outpace_geo::vector::{Feature, Kind, ReadOptions, Shape};
use outpace_geo::{Crs, Grid, Point, Zone, between, box_around};
use outpace_model::layers::{Layer, Origin, Times, not_after, take_edge};
use toml::Spanned;

use super::clock::{Clock, Count, doubt_numbers, given_origin};
use super::fires::{fires, gap};
use super::precautions::{duration, takes_edge};
use super::runs::earliest;
use super::stamps;
use crate::scenario::keys::HazardKeys;
use crate::scenario::rasters::Role;
use crate::scenario::read::{Reader, VectorKey};

/// A perimeter further than this from the map is not laid over it.
const FAR_METRES: f64 = 100e3;
/// In another system, a side is cut into steps of about this many cells, up to `MOST_STEPS`.
const STEP_CELLS: f64 = 4.0;
const MOST_STEPS: f64 = 256.0;
/// Where a placemark has its time.
const KML_FIELDS: [&str; 2] = ["timestamp", "begin"];

pub(in crate::scenario) struct Perimeters<'a> {
    /// Of its file, or of the first.
    pub name: Spanned<String>,
    pub crs: Option<Crs>,
    keys: &'a HazardKeys,
    /// Each one's rings, and its time in seconds.
    polygons: Vec<(Vec<Vec<Point>>, f64)>,
    count: Count,
}

impl<'a> Perimeters<'a> {
    /// One run, from its files.
    pub fn read(
        reader: &mut Reader<'_>,
        names: &[Spanned<String>],
        keys: &'a HazardKeys,
    ) -> Result<Self, Error> {
        let unit =
            keys.unit.as_ref().map(|unit| reader.parse_unit(Role::Times, unit)).transpose()?;
        let step =
            keys.step.as_ref().map(|step| duration(reader, "step", step, None)).transpose()?;
        let field = keys.time_field.as_ref().map(|field| &**field.get_ref());
        let mut options = ReadOptions::default();
        options.kinds = &[Kind::Polygon, Kind::Line];
        // For each feature, its time as text, and its file with its number in that.
        let (mut texts, mut sources) = (Vec::new(), Vec::new());
        let (mut polygons, mut crs) = (Vec::new(), None);
        for name in names {
            let key = VectorKey {
                name,
                layer: keys.layer.as_ref().map(|layer| &**layer.get_ref()),
                crs: keys.crs.as_ref(),
            };
            let (first_text, first) = (texts.len(), polygons.len());
            let about = reader.vector(key, options, &mut |feature| {
                let number = texts.len() - first_text + 1;
                let refuse = |(what, cure)| {
                    Error::new(Fault::BadValue, format!("feature {number} {what}"), cure)
                };
                sources.push((name, number));
                texts.push(time_of(&feature, field).map_err(refuse)?);
                add_rings(feature, texts.len() - 1, &mut polygons).map_err(refuse)
            })?;
            let refuse =
                |fault, message, cure| Error::new(fault, message, cure).in_file(name.get_ref());
            let mut points = polygons[first..]
                .iter_mut()
                .flat_map(|(rings, _)| rings.iter_mut().flatten())
                .peekable();
            let empty = || {
                refuse(
                    Fault::BadValue,
                    "it has no perimeters",
                    "check that it is the right file, and `layer`",
                )
            };
            let own =
                reader.choose_crs(name, key.crs, about.crs, **points.peek().ok_or_else(empty)?)?;
            if let Some((from, to)) = own.as_ref().zip(crs.as_ref()) {
                let apart = || {
                    refuse(
                        Fault::BadGeoreference,
                        "it cannot be put in the first file's system",
                        "export all in one",
                    )
                };
                points.try_for_each(|xy| {
                    from.to_other(to, *xy).map(|moved| *xy = moved).ok_or_else(apart)
                })?;
            }
            crs = crs.or(own);
        }
        let (times, count) = stamps::read(&texts, step.or(unit), given_origin(keys)).map_err(
            |(index, what, cure)| {
                let ((name, number), text) = (sources[index], excerpt(&texts[index]));
                let field = field.map(|field| format!(" in {field:?}")).unwrap_or_default();
                Error::new(
                    Fault::BadValue,
                    format!("feature {number} has {text:?}{field}, which {what}"),
                    cure,
                )
                .in_file(name.get_ref())
            },
        )?;
        if let (Some(unit), None) = (unit, step) {
            doubt_numbers(
                reader,
                keys,
                &texts,
                unit,
                ["its times", "write them as 21:45, or as 2017-10-08 21:45"],
            )
            .map_err(|error| reader.document.point(names[0].span(), error))?;
        }
        let polygons = polygons.into_iter().map(|(rings, index)| (rings, times[index])).collect();
        Ok(Self { name: names[0].clone(), crs, keys, polygons, count })
    }

    /// Its first time and its last, as its files count them.
    pub fn span(&self) -> [f64; 2] {
        box_around(self.polygons.iter().map(|&(_, time)| [time; 2])).map(|corner| corner[0])
    }

    /// The box around those that come within `reach` of another, or with none of those, around all.
    /// Boxes are in the system `crs`.
    pub fn bounds_near(
        &self,
        other: [Point; 2],
        crs: Option<&Crs>,
        reach: f64,
    ) -> Option<[Point; 2]> {
        let convert = |&xy: &Point| {
            self.crs.as_ref().zip(crs).map_or(Some(xy), |(from, to)| from.to_other(to, xy))
        };
        let boxes = self
            .polygons
            .iter()
            .map(|(rings, _)| box_around(rings.iter().flatten().filter_map(convert)));
        let around = |reach: f64| {
            let near = boxes.clone().filter(|&bounds| gap(bounds, other) <= reach);
            Some(box_around(near.flatten())).filter(|[least, _]| least[0].is_finite())
        };
        around(reach).or_else(|| around(FAR_METRES))
    }

    /// A cell is taken by the first perimeter that touches it.
    fn rasterise(&self, reader: &mut Reader<'_>, grid: &Grid) -> Result<Times<'static>, Error> {
        let (name, document) = (self.name.get_ref(), reader.document);
        let refuse = |fault, message: String, cure| {
            document.point(self.name.span(), Error::new(fault, message, cure))
        };
        let Some(sizes) = grid.cell_sizes(&mut Vec::new())? else {
            return Err(refuse(
                Fault::BadGeoreference,
                "the terrain has no coordinates, so these cannot be laid over it".to_owned(),
                "give a georeferenced terrain",
            ));
        };
        let mut near = Vec::new();
        for (rings, time) in &self.polygons {
            reader.report("laying the perimeters over the map")?;
            let [least, most] = box_around(
                rings.iter().flatten().filter_map(|&xy| grid.position_of(xy, self.crs.as_ref())),
            );
            let is_near = |axis: usize| {
                (least[axis] - grid.size[axis] as f64).max(-most[axis]) * sizes[0][axis]
                    < FAR_METRES
            };
            if is_near(0) && is_near(1) {
                let rings: Option<Vec<_>> =
                    rings.iter().map(|ring| self.ring_on(ring, grid)).collect();
                let apart = || {
                    refuse(
                        Fault::BadGeoreference,
                        "a perimeter goes beyond what the map's system can hold".to_owned(),
                        "clip it, or remove it",
                    )
                };
                near.push((Zone::new(&rings.ok_or_else(apart)?), *time));
            }
        }
        if near.is_empty() {
            let message = format!(
                "these do not overlap the map, and none is within {} of it\n  the map: {grid}",
                distance(FAR_METRES)
            );
            return Err(refuse(
                Fault::Misaligned,
                message,
                "check both, and give each its `crs` if its file names none",
            ));
        }
        let in_metres = |position: Point| [0, 1].map(|axis| position[axis] * sizes[0][axis]);
        let mut fires =
            fires(near.iter().map(|(zone, _)| zone.bounds().unwrap_or_default().map(in_metres)));
        let map = [[0.0; 2], in_metres(grid.size.map(|count| count as f64))];
        let nearest = fires.iter().map(|fire| gap(fire.bounds, map)).fold(f64::INFINITY, f64::min);
        fires.retain(|fire| gap(fire.bounds, map) <= nearest.max(0.0));
        let times: Vec<_> =
            fires.iter().flat_map(|fire| &fire.perimeters).map(|&number| near[number].1).collect();
        if let far @ 1.. = self.polygons.len() - times.len() {
            let message =
                format!("left out {} of fires that do not reach the map", count(far, "polygon"));
            reader.doubt(Caution::new(Doubt::UnreadShapes, message, "").in_file(name));
        }
        let count = match self.count {
            Count::Dates(first) => Count::Dates(
                first.plus(times.iter().copied().fold(f64::INFINITY, f64::min) - first.instant()),
            ),
            numbers => numbers,
        };
        let clock =
            Clock::new(reader, self.keys, times, count).map_err(|error| error.in_file(name))?;

        let [rows, cols] = grid.size;
        let (mut values, mut last) = (reserve(rows * cols)?, clock.last());
        values.resize(rows * cols, f32::INFINITY);
        for fire in &mut fires {
            fire.perimeters.sort_by(|&one, &other| near[one].1.total_cmp(&near[other].1));
            let mut before = 0.0;
            for at_once in fire.perimeters.chunk_by(|&one, &other| near[one].1 == near[other].1) {
                let arrival =
                    not_after(std::mem::replace(&mut before, near[at_once[0]].1 - clock.zero));
                for &number in at_once {
                    reader.report("laying the perimeters over the map")?;
                    near[number].0.cells_touched(grid.size, |[row, col]| {
                        values[row * cols + col] = arrival.min(values[row * cols + col])
                    });
                }
            }
            last = last.min(before);
        }
        if !values.iter().any(|time| time.is_finite()) {
            reader.doubt(
                Caution::new(
                    Doubt::NoHazard,
                    "none of its perimeters touches the map, so the hazard reaches nothing",
                    "",
                )
                .in_file(name),
            );
        }
        let rule = format!(
            "a cell of {} is lost at the last one before it is touched",
            distance(sizes[0][1])
        );
        reader.doubt(clock.caution("perimeter time", &rule));
        let mut times = Times::in_seconds(
            Layer::owning(name, values, Origin::Keys),
            cols,
            Some(not_after(last)),
        );
        if takes_edge(reader, self.keys) {
            take_edge(times.layer.values.to_mut(), cols, |_| true);
        }
        Ok(times)
    }

    /// A ring as positions on a grid. A side is straight only in its own system.
    fn ring_on(&self, ring: &[Point], grid: &Grid) -> Option<Vec<Point>> {
        let position = |xy| grid.position_of(xy, self.crs.as_ref());
        let is_bent =
            self.crs.as_ref().zip(grid.crs.as_ref()).is_some_and(|(from, to)| !from.is_same(to));
        let corners: Vec<_> = ring.iter().map(|&xy| position(xy)).collect::<Option<_>>()?;
        let mut placed = Vec::new();
        for (index, &from) in corners.iter().enumerate() {
            let next = (index + 1) % ring.len();
            let cells = (corners[next][0] - from[0]).abs() + (corners[next][1] - from[1]).abs();
            // Degrees may jump at the date line.
            let jumps = self.crs.as_ref().is_some_and(|crs| crs.unit().is_none())
                && (ring[index][0] - ring[next][0]).abs() > 180.0;
            let steps =
                if is_bent && !jumps { (cells / STEP_CELLS).ceil().min(MOST_STEPS) } else { 1.0 };
            placed.push(from);
            for step in 1..steps as u32 {
                placed.push(position(between(ring[index], ring[next], f64::from(step) / steps))?);
            }
        }
        Some(placed)
    }
}

/// Each cell's earliest arrival in any of the runs.
pub(super) fn rasterise(
    reader: &mut Reader<'_>,
    runs: &[Perimeters<'_>],
    grid: &Grid,
) -> Result<Times<'static>, Error> {
    earliest(reader, runs[0].keys, runs, |reader, run| run.rasterise(reader, grid))
}

/// Adds a feature's rings to those of `polygons`, each with `value`. Or says what is wrong with it, and the cure.
fn add_rings<T: Copy>(
    feature: Feature,
    value: T,
    polygons: &mut Vec<(Vec<Vec<Point>>, T)>,
) -> Result<(), (String, String)> {
    let refuse = |what: &str, cure: &str| Err((what.to_owned(), cure.to_owned()));
    if feature.points().next().is_none() {
        return refuse("has no shape", "draw it, or remove it");
    }
    for shape in feature.shapes {
        match shape {
            Shape::Polygon(rings) => polygons.push((rings, value)),
            Shape::Line(ring) if ring.first() == ring.last() => polygons.push((vec![ring], value)),
            Shape::Point(point) => polygons.push((vec![vec![point]], value)),
            Shape::Line(_) => {
                return refuse(
                    "is a line that does not close",
                    "give polygons, or lines that end where they start",
                );
            }
        }
    }
    Ok(())
}

/// Its time as text. Or else what is wrong with it, and the cure.
fn time_of(feature: &Feature, field: Option<&str>) -> Result<String, (String, String)> {
    let value = field.map_or_else(
        || KML_FIELDS.iter().find_map(|field| feature.get(field)),
        |field| feature.get(field),
    );
    value.map(|value| value.text().unwrap_or_default().into_owned()).ok_or_else(|| {
        let names = || feature.fields.iter().map(|(name, _)| &**name);
        let all: Vec<_> = names().take(20).map(excerpt).collect();
        let cure = field
            .and_then(|field| suggest(field, names()))
            .unwrap_or("name the field for it in `time_field`".to_owned());
        (format!("has no time. Its fields are: {}", all.join(", ")), cure)
    })
}
