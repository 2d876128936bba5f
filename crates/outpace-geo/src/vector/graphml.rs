//! GraphML, as OSMnx saves a network: its nodes are points, and its edges lines that meet only at those.

use std::sync::Arc;

use outpace_base::{Error, Fault, excerpt};
use roxmltree::Node;
use rustc_hash::FxHashMap;
use wkt::Wkt;

use super::{About, Feature, Kind, ReadOptions, Shape, Visit, damaged, join_twins};
use crate::xml::{self, child, children, text_of};
use crate::{Crs, Point};

/// The name of each field by its key's id, and any default by what it is for.
struct Keys<'a> {
    names: FxHashMap<&'a str, Arc<str>>,
    defaults: Vec<(&'a str, Arc<str>, &'a str)>,
}

/// Each node's number and its point, by its id.
type Nodes<'a> = FxHashMap<&'a str, (u32, Point)>;

impl<'a> Keys<'a> {
    fn new(root: Node<'a, '_>) -> Self {
        let mut keys = Self { names: FxHashMap::default(), defaults: Vec::new() };
        for key in children(root, "key") {
            let Some((id, name)) = key.attribute("id").zip(key.attribute("attr.name")) else {
                continue;
            };
            keys.names.insert(id, name.into());
            keys.defaults.extend(
                text_of(key, "default")
                    .map(|value| (key.attribute("for").unwrap_or("all"), name.into(), value)),
            );
        }
        keys
    }

    /// With no shape yet.
    fn feature(&self, element: Node<'_, '_>) -> Feature {
        let field = |data: Node<'_, '_>| {
            Some((self.names.get(data.attribute("key")?)?.clone(), data.text()?.into()))
        };
        let mut feature =
            Feature::new(Vec::new(), children(element, "data").filter_map(field).collect());
        for (owner, name, value) in &self.defaults {
            if (*owner == "all" || element.has_tag_name(*owner)) && feature.get(name).is_none() {
                feature.fields.push((name.clone(), (*value).into()));
            }
        }
        feature
    }
}

fn broken(element: Node<'_, '_>, what: &str) -> Error {
    let line = element.document().text_pos_at(element.range().start).row;
    damaged("GraphML", format!("the {} on line {line} {what}", element.tag_name().name()))
}

pub(super) fn read(
    text: &str,
    options: &ReadOptions<'_>,
    visit: &mut Visit<'_>,
) -> Result<About, Error> {
    let document = xml::parse(text).map_err(|why| damaged("GraphML", why))?;
    let keys = Keys::new(document.root_element());
    let graph = child(document.root_element(), "graph")
        .ok_or_else(|| damaged("GraphML", "it has no graph"))?;
    let (mut nodes, mut features) = (Nodes::default(), Vec::new());
    for (number, element) in (0..).zip(children(graph, "node")) {
        let node = keys.feature(element);
        let [Some(x), Some(y)] = ["x", "y"].map(|axis| node.text(axis)?.parse().ok()) else {
            return Err(
                broken(element, "has no x and y").with_cure("save it with OSMnx's save_graphml")
            );
        };
        nodes.insert(element.attribute("id").unwrap_or_default(), (number, [x, y]));
        features.push(Feature { shapes: vec![Shape::Point([x, y])], nodes: vec![number], ..node });
    }
    let mut bends = features.len() as u32..;
    let is_directed = graph.attribute("edgedefault") != Some("undirected");
    if options.kinds.contains(&Kind::Line) {
        for element in children(graph, "edge") {
            let mut edge = keys.feature(element);
            // With no direction of its own, it has those of its way.
            let ends = [["from", "source"], ["to", "target"]].map(|[field, attribute]| {
                let of_way = edge.text(field).filter(|_| !is_directed);
                nodes.get(of_way.as_deref().or(element.attribute(attribute))?).copied()
            });
            let [Some(start), Some(end)] = ends else {
                return Err(broken(element, "joins a node that is not there"));
            };
            let points = line(&edge, [start.1, end.1])
                .ok_or_else(|| broken(element, "has a geometry that is no line"))?;
            edge.nodes = [start.0]
                .into_iter()
                .chain(bends.by_ref().take(points.len() - 2))
                .chain([end.0])
                .collect();
            edge.shapes.push(Shape::Line(points));
            edge.fields.retain(|(name, _)| &**name != "geometry");
            features.push(edge);
        }
    }
    let name = keys.feature(graph).text("crs").map(String::from);
    let crs = name.as_deref().and_then(system);
    if let Some(name) = name.filter(|_| crs.is_none() && !options.is_crs_given) {
        let message = format!("its system {:?} is not one that outpace knows", excerpt(&name));
        return Err(Error::new(
            Fault::BadGeoreference,
            message,
            "give its `crs` as an EPSG code, or save it unprojected",
        ));
    }
    if is_directed { join_twins(features) } else { features }.into_iter().try_for_each(visit)?;
    Ok(About { crs, ..About::default() })
}

/// Its points from its first node to its second, whichever way its geometry runs.
fn line(edge: &Feature, [start, end]: [Point; 2]) -> Option<Vec<Point>> {
    let Some(text) = edge.text("geometry") else { return Some(vec![start, end]) };
    // The parser recurses into collections.
    let Wkt::LineString(line) =
        text.starts_with("LINESTRING").then(|| text.parse::<Wkt<f64>>().ok())??
    else {
        return None;
    };
    let mut points: Vec<_> = line.coords().iter().map(|point| [point.x, point.y]).collect();
    let gap = |point: &Point| (point[0] - start[0]).hypot(point[1] - start[1]);
    if gap(points.get(1..)?.last()?) < gap(&points[0]) {
        points.reverse();
    }
    let last = points.len() - 1;
    (points[0], points[last]) = (start, end);
    Some(points)
}

/// Releases of OSMnx have written `epsg:4326`, `{'init': 'epsg:4326'}`, and for UTM the terms of PROJ.
fn system(name: &str) -> Option<Crs> {
    let lower = name.to_lowercase();
    let number_after = |mark: &str| {
        lower
            .split_once(mark)?
            .1
            .split(|letter: char| !letter.is_ascii_digit())
            .next()?
            .parse::<u32>()
            .ok()
    };
    let is_utm =
        lower.contains("+proj=utm") && lower.contains("wgs84") && lower.contains("+units=m");
    let zone = number_after("+zone=").filter(|&zone| is_utm && zone <= 60);
    let code = number_after("epsg:")
        .or(zone.map(|zone| zone + if lower.contains("+south") { 32_700 } else { 32_600 }));
    Crs::parse(name).or_else(|| Crs::from_name(&format!("EPSG:{}", code?)))
}
