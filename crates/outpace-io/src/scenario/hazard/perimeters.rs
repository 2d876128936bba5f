//! A hazard as polygons, each with a time.

use outpace_base::{Caution, Doubt, Error, Fault, count, distance, excerpt, reserve, suggest};
use outpace_geo::units::parse_zoned_date;
use outpace_geo::vector::{Feature, Kind, ReadOptions, Shape};
use outpace_geo::{Crs, Grid, Point, Zone, between, box_around};
use outpace_model::layers::{Layer, Origin, Times, not_after, take_edge};
use toml::Spanned;

use super::clock::{Clock, clock_cure, may_be_a_clock};
use super::fires::{fires, gap};
use super::precautions::{duration, takes_edge};
use crate::scenario::keys::HazardKeys;
use crate::scenario::rasters::Role;
use crate::scenario::read::{Reader, VectorKey};

/// A perimeter further than this from the map is not laid over it.
const FAR_METRES: f64 = 100e3;
/// In another system, a side is cut into steps of about this many cells, up to `MOST_STEPS`.
const STEP_CELLS: f64 = 4.0;
const MOST_STEPS: f64 = 256.0;

#[derive(Clone, Copy, PartialEq)]
enum TimeKind {
    Number,
    Date { is_zoned: bool },
}

pub(in crate::scenario) struct Perimeters<'a> {
    pub name: &'a Spanned<String>,
    pub crs: Option<Crs>,
    keys: &'a HazardKeys,
    /// Each one's rings, and its time in seconds, which are from 1970 if `are_dated`.
    polygons: Vec<(Vec<Vec<Point>>, f64)>,
    are_dated: bool,
}

impl<'a> Perimeters<'a> {
    pub fn read(
        reader: &mut Reader<'_>,
        name: &'a Spanned<String>,
        keys: &'a HazardKeys,
    ) -> Result<Self, Error> {
        let unit =
            keys.unit.as_ref().map(|unit| reader.parse_unit(Role::Times, unit)).transpose()?;
        let step =
            keys.step.as_ref().map(|step| duration(reader, "step", step, None)).transpose()?;
        let mut numbers = Vec::new();
        let field = keys.time_field.as_ref().map(Spanned::get_ref);
        let (mut polygons, mut first_kind, mut number) = (Vec::new(), None, 0);
        let mut options = ReadOptions::default();
        options.kinds = &[Kind::Polygon, Kind::Line];
        let key = VectorKey {
            name,
            layer: keys.layer.as_ref().map(|layer| &**layer.get_ref()),
            crs: keys.crs.as_ref(),
        };
        let about = reader.vector(key, options, &mut |feature| {
            number += 1;
            let refuse = |what: &str, cure: &str| {
                Error::new(Fault::BadValue, format!("feature {number} {what}"), cure)
            };
            let (time, kind) = time_of(&feature, field, step.or(unit))
                .map_err(|(what, cure)| refuse(&what, &cure))?;
            if *first_kind.get_or_insert(kind) != kind {
                return Err(refuse(
                    "has another kind of time than the first",
                    "give all as numbers, or all as dates: each with an offset from UTC, or none",
                ));
            }
            numbers.extend(field.and_then(|field| feature.text(field)).map(String::from));
            if feature.points().next().is_none() {
                return Err(refuse("has no shape", "draw it, or remove it"));
            }
            for shape in feature.shapes {
                match shape {
                    Shape::Polygon(rings) => polygons.push((rings, time)),
                    Shape::Line(ring) if ring.first() == ring.last() => {
                        polygons.push((vec![ring], time))
                    }
                    Shape::Point(point) => polygons.push((vec![vec![point]], time)),
                    Shape::Line(_) => {
                        return Err(refuse(
                            "is a line that does not close",
                            "give polygons, or lines that end where they start",
                        ));
                    }
                }
            }
            Ok(())
        })?;
        if let Some(unit) = unit.filter(|&unit| step.is_none() && may_be_a_clock(&numbers, unit)) {
            let message =
                format!("its times, such as {}, may be times of day or dates", numbers[0]);
            let cure = clock_cure(unit, "write them as dates, such as 2017-10-08 21:45");
            return Err(reader.document.fault(name.span(), message, cure));
        }
        let empty = || {
            Error::new(
                Fault::BadValue,
                "it has no perimeters",
                "check that it is the right file, and `layer`",
            )
            .in_file(name.get_ref())
        };
        let &sample = polygons
            .iter()
            .flat_map(|(rings, _)| rings.iter().flatten())
            .next()
            .ok_or_else(empty)?;
        let crs = reader.choose_crs(name, key.crs, about.crs, sample)?;
        Ok(Self { name, crs, keys, polygons, are_dated: first_kind != Some(TimeKind::Number) })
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
    pub fn rasterise(&self, reader: &mut Reader<'_>, grid: &Grid) -> Result<Times<'static>, Error> {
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
        let start = times.iter().copied().reduce(f64::min).filter(|_| self.are_dated);
        let clock =
            Clock::new(reader, self.keys, times, start).map_err(|error| error.in_file(name))?;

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

/// Its time in seconds, and its kind. Or else what is wrong with it, and the cure.
fn time_of(
    feature: &Feature,
    field: Option<&String>,
    unit: Option<f64>,
) -> Result<(f64, TimeKind), (String, String)> {
    let names = || feature.fields.iter().map(|(name, _)| &**name);
    let Some((field, value)) = field.and_then(|field| Some((field, feature.get(field)?))) else {
        let all: Vec<_> = names().take(20).map(excerpt).collect();
        let cure = field
            .and_then(|field| suggest(field, names()))
            .unwrap_or("name the field for it in `time_field`".to_owned());
        return Err((format!("has no time. Its fields are: {}", all.join(", ")), cure));
    };
    let text = value.text().unwrap_or_default();
    let has = format!("has {:?} in {field:?}", excerpt(&text));
    match (text.parse::<f64>().ok().filter(|&number| number >= 0.0), unit) {
        (Some(number), Some(unit)) => Ok((number * unit, TimeKind::Number)),
        // As ArcGIS writes a date in GeoJSON.
        (Some(milliseconds), None) if (1e11..1e13).contains(&milliseconds) => {
            Ok((milliseconds / 1e3, TimeKind::Date { is_zoned: true }))
        }
        (Some(_), None) => Err((
            format!("{has}, which has no unit"),
            "add unit = \"s\", \"min\" or \"h\"".to_owned(),
        )),
        (None, _) => parse_zoned_date(&text)
            .map(|(date, is_zoned)| (date, TimeKind::Date { is_zoned }))
            .ok_or_else(|| {
                (
                    format!("{has}, which is not a time"),
                    "give a number from 0, or a date such as 2017-10-08 21:45".to_owned(),
                )
            }),
    }
}
