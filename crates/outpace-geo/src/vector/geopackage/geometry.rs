//! A GeoPackage's geometries. The library reads straight lines, and not what holds curves.

use geo_traits::{
    CoordTrait, Dimensions, GeometryTrait, GeometryType, LineStringTrait, MultiLineStringTrait,
    MultiPointTrait, MultiPolygonTrait, PointTrait, PolygonTrait,
};
use wkb::reader::Wkb;

use super::arcs::straighten;
use crate::Point;
use crate::vector::{Feature, Shape};

// The codes of well-known binary. Heights and measures add thousands to each.
const LINE: u32 = 2;
const COLLECTION: u32 = 7;
const CIRCULAR_STRING: u32 = 8;
const COMPOUND_CURVE: u32 = 9;
const CURVE_POLYGON: u32 = 10;
const MULTI_SURFACE: u32 = 12;
const MOST_DEPTH: u8 = 16;

/// Fails with the reason.
pub(super) fn add_blob(feature: &mut Feature, blob: &[u8]) -> Result<(), String> {
    const IS_EMPTY: u8 = 1 << 4;
    let [b'G', b'P', _version, flags, ..] = *blob else {
        return Err("a geometry has no header".to_owned());
    };
    if flags & IS_EMPTY != 0 {
        return Ok(());
    }
    // Bits 1 to 3 say how many numbers of an envelope follow the header's eight bytes.
    let numbers = [0, 4, 6, 6, 8].get(usize::from(flags >> 1 & 7));
    let bytes = numbers.and_then(|numbers| blob.get(8 + 8 * numbers..));
    add_geometry(feature, bytes.unwrap_or_default(), 0).map(drop)
}

/// Returns how many of the bytes it takes.
fn add_geometry(feature: &mut Feature, bytes: &[u8], depth: u8) -> Result<usize, String> {
    let cut_off = || "a geometry is cut off, or nested too deep".to_owned();
    let header: &[u8; 9] =
        bytes.first_chunk().filter(|_| depth < MOST_DEPTH).ok_or_else(cut_off)?;
    let is_big_endian = header[0] == 0;
    let [code, count] = [1, 5].map(|at| {
        let number = u32::from_le_bytes([0, 1, 2, 3].map(|byte| header[at + byte]));
        if is_big_endian { number.swap_bytes() } else { number }
    });
    let (first, kind) = (feature.shapes.len(), code % 1000);
    // Larger codes are those of PostGIS, which has flags in place of thousands.
    if code >= 4000 || !(COLLECTION..=MULTI_SURFACE).contains(&kind) {
        return add_straight(feature, bytes);
    }
    if kind == CIRCULAR_STRING {
        // It is stored as a line is.
        let length = (count as usize)
            .saturating_mul([16, 24, 24, 32][code as usize / 1000])
            .saturating_add(header.len());
        let mut as_line = bytes.get(..length).ok_or_else(cut_off)?.to_vec();
        let code = code - kind + LINE;
        as_line[1..5].copy_from_slice(&if is_big_endian {
            code.to_be_bytes()
        } else {
            code.to_le_bytes()
        });
        add_straight(feature, &as_line)?;
        let points = take_lines(feature, first).concat();
        if points.len() % 2 == 0 && !points.is_empty() {
            return Err("an arc lacks a point".to_owned());
        }
        feature.shapes.push(Shape::Line(straighten(&points)));
        return Ok(length);
    }
    let mut taken = header.len();
    for _ in 0..count {
        taken += add_geometry(feature, bytes.get(taken..).unwrap_or_default(), depth + 1)?;
    }
    let whole = match kind {
        COMPOUND_CURVE => {
            let mut points = take_lines(feature, first).concat();
            points.dedup();
            Shape::Line(points)
        }
        CURVE_POLYGON => Shape::Polygon(take_lines(feature, first)),
        _ => return Ok(taken),
    };
    feature.shapes.push(whole);
    Ok(taken)
}

/// The points of each shape from `first` on, which the feature no longer has.
fn take_lines(feature: &mut Feature, first: usize) -> Vec<Vec<Point>> {
    feature.shapes.drain(first..).map(|shape| shape.points().copied().collect()).collect()
}

/// Returns how many of the bytes it takes.
fn add_straight(feature: &mut Feature, bytes: &[u8]) -> Result<usize, String> {
    let geometry = Wkb::try_new(bytes).map_err(|error| error.to_string())?;
    match geometry.as_type() {
        GeometryType::Point(point) => add_point(feature, point),
        GeometryType::LineString(line) => add_line(feature, line),
        GeometryType::Polygon(polygon) => add_polygon(feature, polygon),
        GeometryType::MultiPoint(all) => all.points().for_each(|point| add_point(feature, &point)),
        GeometryType::MultiLineString(all) => {
            all.line_strings().for_each(|line| add_line(feature, line))
        }
        GeometryType::MultiPolygon(all) => {
            all.polygons().for_each(|polygon| add_polygon(feature, polygon))
        }
        _ => return Err("a geometry is of no kind that a GeoPackage has".to_owned()),
    }
    Ok(geometry.buf().len())
}

fn add_point(feature: &mut Feature, point: &impl PointTrait<T = f64>) {
    feature.shapes.extend(point.coord().map(|point| Shape::Point([point.x(), point.y()])));
}

fn add_line(feature: &mut Feature, line: &impl LineStringTrait<T = f64>) {
    let points = flatten(feature, line);
    feature.shapes.push(Shape::Line(points));
}

fn add_polygon(feature: &mut Feature, polygon: &impl PolygonTrait<T = f64>) {
    let rings = polygon.exterior().into_iter().chain(polygon.interiors());
    let rings = rings.map(|ring| flatten(feature, &ring)).collect();
    feature.shapes.push(Shape::Polygon(rings));
}

fn flatten(feature: &mut Feature, line: &impl LineStringTrait<T = f64>) -> Vec<Point> {
    let has_heights = matches!(line.dim(), Dimensions::Xyz | Dimensions::Xyzm);
    feature.flatten(
        line.coords().map(|point| ([point.x(), point.y()], point.nth(2).filter(|_| has_heights))),
    )
}
