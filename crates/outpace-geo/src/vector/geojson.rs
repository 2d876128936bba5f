//! GeoJSON, a feature at a time.

use std::fmt;
use std::io::{self, BufWriter, Write};

use geojson::{GeoJson, Geometry, GeometryValue, JsonObject, JsonValue, Position};
use outpace_base::{Error, Fault, excerpt};
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::{About, Feature, Shape, System, Value, Visit};
use crate::{Crs, Point};

/// Reads a collection, a feature or a geometry, or a run of them. It is in WGS 84, unless it names
/// another system in the old way, or its coordinates cannot be degrees.
pub fn read_geojson(text: &str, visit: &mut Visit<'_>) -> Result<About, Error> {
    let mut reader = Reader { visit, failure: None, crs: None, may_be_degrees: true };
    let mut json = serde_json::Deserializer::from_str(text);
    while json.end().is_err() {
        if let Err(error) = de::Deserializer::deserialize_map(&mut json, Top(&mut reader)) {
            let message = format!("this is not whole GeoJSON: {error}");
            let message: String =
                message.chars().take(300).filter(|letter| !letter.is_control()).collect();
            let damaged = || Error::new(Fault::Damaged, message, "export it again, as GeoJSON");
            return Err(reader.failure.unwrap_or_else(damaged));
        }
    }
    let crs = match reader.crs {
        Some(member) => Some(named_system(&member)?),
        None => reader.may_be_degrees.then(Crs::wgs_84),
    };
    Ok(About { crs, ..About::default() })
}

fn named_system(member: &JsonValue) -> Result<Crs, Error> {
    let properties = &member["properties"];
    let name =
        properties["name"].as_str().map_or(format!("EPSG:{}", properties["code"]), str::to_owned);
    let code = name.rsplit([':', '/']).next().unwrap_or_default();
    let is_epsg = name.to_uppercase().contains("EPSG");
    let crs = match code {
        "CRS84" | "CRS84h" | "CRS83" => Some(Crs::wgs_84()),
        _ => Crs::from_name(&format!("EPSG:{code}")).filter(|_| is_epsg),
    };
    crs.ok_or_else(|| {
        let message = format!("its system {:?} is not one that outpace knows", excerpt(&name));
        Error::new(Fault::BadGeoreference, message, "export it again, in WGS 84")
    })
}

struct Reader<'a, 'v> {
    visit: &'a mut Visit<'v>,
    /// What `visit` returned, on its way past the parser.
    failure: Option<Error>,
    crs: Option<JsonValue>,
    may_be_degrees: bool,
}

impl Reader<'_, '_> {
    fn take<E: de::Error>(&mut self, read: geojson::Feature) -> Result<(), E> {
        let fields = read.properties.into_iter().flatten();
        let fields = fields.map(|(name, value)| (name.into(), from_json(value))).collect();
        let mut feature = Feature::new(Vec::new(), fields);
        if let Some(geometry) = read.geometry {
            add_shapes(&mut feature, geometry.value)
                .ok_or(E::custom("a position needs two numbers"))?;
        }
        self.may_be_degrees &= feature.points().all(|[x, y]| x.abs() <= 360.0 && y.abs() <= 90.0);
        self.failure = (self.visit)(feature.finish()).err();
        self.failure.as_ref().map_or(Ok(()), |_| Err(E::custom("stopped")))
    }
}

/// An outermost object.
struct Top<'r, 'a, 'v>(&'r mut Reader<'a, 'v>);

impl<'de> Visitor<'de> for Top<'_, '_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let mut others = JsonObject::new();
        let mut has_features = false;
        while let Some(key) = members.next_key::<String>()? {
            match &*key {
                "features" => {
                    has_features = members.next_value_seed(List(self.0)).map(|()| true)?
                }
                "crs" => self.0.crs = members.next_value()?,
                _ => drop(others.insert(key, members.next_value()?)),
            }
        }
        // A server that sends only the first page of its features says so here.
        let notes = others.get("properties").and_then(JsonValue::as_object).unwrap_or(&others);
        if notes.get("exceededTransferLimit") == Some(&true.into()) {
            return Err(de::Error::custom("its server sent only some of the features"));
        }
        if has_features {
            return Ok(());
        }
        match serde_json::from_value(others.into()).map_err(de::Error::custom)? {
            GeoJson::Feature(feature) => self.0.take(feature),
            GeoJson::Geometry(geometry) => self.0.take(geometry.into()),
            GeoJson::FeatureCollection(_) => Ok(()),
        }
    }
}

/// A collection's features.
struct List<'r, 'a, 'v>(&'r mut Reader<'a, 'v>);

impl<'de> DeserializeSeed<'de> for List<'_, '_, '_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for List<'_, '_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of features")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut features: A) -> Result<(), A::Error> {
        while let Some(feature) = features.next_element()? {
            self.0.take(feature)?;
        }
        Ok(())
    }
}

fn add_shapes(feature: &mut Feature, geometry: GeometryValue) -> Option<()> {
    let mut flat = |positions: Vec<Position>| {
        let split =
            |position: &Position| ([position[0], position[1]], position.as_slice().get(2).copied());
        let is_whole = positions.iter().all(|position| position.len() >= 2);
        is_whole.then(|| feature.flatten(positions.iter().map(split)))
    };
    let mut each = |parts: Vec<_>| parts.into_iter().map(&mut flat).collect::<Option<Vec<_>>>();
    let shapes: Vec<_> = match geometry {
        GeometryValue::Point { coordinates } => {
            each(vec![vec![coordinates]])?.concat().into_iter().map(Shape::Point).collect()
        }
        GeometryValue::MultiPoint { coordinates } => {
            each(vec![coordinates])?.concat().into_iter().map(Shape::Point).collect()
        }
        GeometryValue::LineString { coordinates } => vec![Shape::Line(flat(coordinates)?)],
        GeometryValue::MultiLineString { coordinates } => {
            each(coordinates)?.into_iter().map(Shape::Line).collect()
        }
        GeometryValue::Polygon { coordinates } => vec![Shape::Polygon(each(coordinates)?)],
        GeometryValue::MultiPolygon { coordinates } => coordinates
            .into_iter()
            .map(|rings| each(rings).map(Shape::Polygon))
            .collect::<Option<_>>()?,
        GeometryValue::GeometryCollection { geometries } => {
            return geometries.into_iter().try_for_each(|part| add_shapes(feature, part.value));
        }
    };
    feature.shapes.extend(shapes);
    Some(())
}

fn from_json(value: JsonValue) -> Value {
    match value {
        JsonValue::Null => Value::Null,
        JsonValue::Bool(truth) => truth.into(),
        JsonValue::Number(number) => number.as_i64().map_or(number.as_f64().into(), Value::Whole),
        JsonValue::String(text) => Value::Text(text.into()),
        // As OpenStreetMap lists several values.
        JsonValue::Array(items) => {
            let texts =
                items.into_iter().filter_map(|item| Some(from_json(item).text()?.into_owned()));
            Value::Text(texts.collect::<Vec<_>>().join(";").into())
        }
        other => Value::Text(other.to_string().into()),
    }
}

/// Writes shapes with any properties as one collection, which also has the `members`. They are
/// written as they come. On the Earth, a line is cut where it crosses the date line.
pub fn write_geojson(
    features: impl Iterator<Item = (Option<Shape>, JsonObject)>,
    system: System,
    members: &JsonObject,
    out: &mut dyn Write,
) -> io::Result<()> {
    // The library's own writer breaks a collection that has members but no features.
    let mut out = BufWriter::new(out);
    write!(out, r#"{{"type":"FeatureCollection","#)?;
    members
        .iter()
        .try_for_each(|(name, value)| write!(out, "{}:{value},", JsonValue::from(&**name)))?;
    write!(out, r#""features":["#)?;
    for (number, (shape, properties)) in features.enumerate() {
        let geometry = shape.map(|shape| match shape {
            Shape::Point(point) => Geometry::new_point(point),
            Shape::Line(points)
                if system == System::Wgs84 && points.windows(2).any(crosses_date_line) =>
            {
                Geometry::new_multi_line_string(cut_at_date_line(&points))
            }
            Shape::Line(points) => Geometry::new_line_string(points),
            Shape::Polygon(rings) => Geometry::new_polygon(rings),
        });
        write!(out, "{}", if number == 0 { "\n" } else { ",\n" })?;
        serde_json::to_writer(
            &mut out,
            &geojson::Feature { geometry, properties: Some(properties), ..Default::default() },
        )?;
    }
    writeln!(out, "]}}")?;
    out.flush()
}

fn crosses_date_line(pair: &[Point]) -> bool {
    (pair[0][0] - pair[1][0]).abs() > 180.0
}

/// As RFC 7946 asks, so that no line jumps round the world.
fn cut_at_date_line(points: &[Point]) -> Vec<Vec<Point>> {
    let (mut parts, mut part) = (Vec::new(), vec![points[0]]);
    for pair in points.windows(2) {
        if crosses_date_line(pair) {
            let edge = 180_f64.copysign(pair[0][0]);
            let share = (edge - pair[0][0]) / (pair[1][0] + 2.0 * edge - pair[0][0]);
            let latitude =
                crate::between(pair[0], pair[1], if share.is_nan() { 0.0 } else { share })[1];
            part.push([edge, latitude]);
            parts.push(std::mem::replace(&mut part, vec![[-edge, latitude]]));
        }
        part.push(pair[1]);
    }
    parts.push(part);
    parts
}
