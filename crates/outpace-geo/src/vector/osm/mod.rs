//! OpenStreetMap, in two passes: the ways that are wanted, and then only their nodes. So memory
//! grows with what is kept, and not with the file.

mod numbers;
#[cfg(feature = "osm-pbf")]
mod pbf;
mod restriction;
mod xml;

use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use outpace_base::{Caution, Doubt, Error, Fault, Files, count};

use self::numbers::NodeNumbers;
use self::restriction::Member;
pub use self::restriction::Restriction;
use super::{About, Feature, Kind, ReadOptions, Shape, Value, Visit};
use crate::{Crs, Point};

/// The keys and values of a node or a way.
pub type Tags<'a> = &'a [(&'a str, &'a str)];

/// The most nodes that the kept ways may have between them.
const MAX_NODES: usize = 200_000_000;
const MISSING: Point = [f64::NAN; 2];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Encoding {
    Pbf,
    Xml,
    ZippedXml,
}

enum Element<'a> {
    Node {
        id: i64,
        lonlat: Point,
        tags: Tags<'a>,
    },
    /// Some files give the nodes' places with the way.
    Way {
        id: i64,
        nodes: &'a [i64],
        lonlats: &'a [Point],
        tags: Tags<'a>,
    },
    Relation {
        members: &'a [Member],
        tags: Tags<'a>,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    WaysAndRelations,
    Nodes,
}

type Sink<'a> = dyn FnMut(Element<'_>) -> Result<(), Error> + 'a;

/// A file that can be gone through more than once.
trait Elements {
    fn scan(&mut self, pass: Pass, sink: &mut Sink<'_>) -> Result<(), Error>;
}

pub(super) fn read(
    files: &dyn Files,
    path: &Path,
    encoding: Encoding,
    options: &ReadOptions<'_>,
    visit: &mut Visit<'_>,
) -> Result<About, Error> {
    let mut file: Box<dyn Elements> = match encoding {
        #[cfg(feature = "osm-pbf")]
        Encoding::Pbf => Box::new(pbf::Pbf::new(files.open(path)?)),
        #[cfg(not(feature = "osm-pbf"))]
        Encoding::Pbf => return Err(super::not_built("PBF", "osm-pbf")),
        _ => Box::new(xml::Xml::new(files.open(path)?, encoding == Encoding::ZippedXml)),
    };
    let wants_polygons = options.kinds.contains(&Kind::Polygon);
    let mut kept = Kept::default();
    let (mut unread_areas, mut restrictions) = (0, Vec::new());
    file.scan(Pass::WaysAndRelations, &mut |element| match element {
        Element::Way { id, nodes, lonlats, tags } if (options.keep)(Kind::Line, tags) => {
            kept.add_way(id, nodes, lonlats, tags)
        }
        Element::Relation { tags, .. }
            if wants_polygons && tags.contains(&("type", "multipolygon")) =>
        {
            unread_areas += usize::from((options.keep)(Kind::Polygon, tags));
            Ok(())
        }
        Element::Relation { members, tags } => {
            restrictions.extend(Restriction::of(members, tags));
            Ok(())
        }
        _ => Ok(()),
    })?;
    let with_node = |(mut restriction, node): (Restriction, Option<i64>)| {
        restriction.feature.nodes.extend(node.and_then(|node| kept.numbers.get(node)));
        restriction
    };
    let restrictions = restrictions.into_iter().map(with_node).collect();
    let mut has_tagged_nodes = false;
    file.scan(Pass::Nodes, &mut |element| {
        let Element::Node { id, lonlat, tags } = element else { return Ok(()) };
        let number = kept.numbers.get(id);
        number.inspect(|&number| kept.lonlats[number as usize] = lonlat);
        has_tagged_nodes |= !tags.is_empty();
        if tags.is_empty() || !(options.keep)(Kind::Point, tags) {
            return Ok(());
        }
        let fields = tags.iter().map(|&(key, value)| (key.into(), value.into())).collect();
        visit(Feature {
            nodes: Vec::from_iter(number),
            ..Feature::new(vec![Shape::Point(lonlat)], fields)
        })
    })?;

    kept.numbers = NodeNumbers::default();
    let ring = if wants_polygons { Kind::Polygon } else { Kind::Line };
    let mut cut_ways = 0;
    for way in &kept.ways {
        let (feature, is_cut) = kept.feature(way, ring);
        cut_ways += usize::from(is_cut);
        visit(feature)?;
    }
    let mut about = About {
        crs: Some(Crs::wgs_84()),
        is_osm: true,
        has_tagged_nodes,
        restrictions,
        ..About::default()
    };
    if cut_ways > 0 {
        let message = format!(
            "it lacks nodes of {}, which end where those are missing",
            count(cut_ways, "way")
        );
        let cure = "if they matter, use a wider extract";
        about.cautions.push(Caution::new(Doubt::ClippedWays, message, cure));
    }
    if unread_areas > 0 {
        let message = format!("left out {} drawn as relations", count(unread_areas, "area"));
        about.cautions.push(Caution::new(Doubt::UnreadShapes, message, "export them as GeoJSON"));
    }
    Ok(about)
}

#[derive(Default)]
struct Kept {
    ways: Vec<OsmWay>,
    /// The ways' nodes and tags, end to end. Nodes are numbered as they are first met.
    nodes: Vec<u32>,
    tags: Vec<[Arc<str>; 2]>,
    numbers: NodeNumbers,
    lonlats: Vec<Point>,
    words: HashSet<Arc<str>, rustc_hash::FxBuildHasher>,
    last_id: Option<i64>,
}

/// One of OpenStreetMap's ways, as its share of the nodes and tags that are kept.
struct OsmWay {
    id: i64,
    nodes: Range<usize>,
    tags: Range<usize>,
}

impl Kept {
    fn add_way(
        &mut self,
        id: i64,
        nodes: &[i64],
        lonlats: &[Point],
        tags: Tags<'_>,
    ) -> Result<(), Error> {
        if self.last_id.replace(id) == Some(id) {
            return Err(has_history());
        }
        if self.nodes.len() + nodes.len() > MAX_NODES {
            let message = "the ways that are needed have more than 200 million nodes";
            return Err(Error::new(Fault::TooLarge, message, "clip it, as osmium extract does"));
        }
        let (first_node, first_tag) = (self.nodes.len(), self.tags.len());
        for (place, &node) in nodes.iter().enumerate() {
            let number = self.numbers.get_or_add(node, self.lonlats.len() as u32);
            if number as usize == self.lonlats.len() {
                self.lonlats.push(lonlats.get(place).copied().unwrap_or(MISSING));
            }
            self.nodes.push(number);
        }
        for &(key, value) in tags {
            let tag = [self.word(key), self.word(value)];
            self.tags.push(tag);
        }
        self.ways.push(OsmWay {
            id,
            nodes: first_node..self.nodes.len(),
            tags: first_tag..self.tags.len(),
        });
        Ok(())
    }

    /// One copy of each key and value serves all ways.
    fn word(&mut self, text: &str) -> Arc<str> {
        self.words.get(text).cloned().unwrap_or_else(|| {
            let word = Arc::<str>::from(text);
            self.words.insert(word.clone());
            word
        })
    }

    /// A part for each run of nodes that are there, and whether any is not. A way that is whole
    /// and closed becomes a shape of the kind `ring`.
    fn feature(&self, way: &OsmWay, ring: Kind) -> (Feature, bool) {
        let lonlat = |&node: &u32| self.lonlats[node as usize];
        let is_missing = |node: &u32| lonlat(node)[0].is_nan();
        let nodes = &self.nodes[way.nodes.clone()];
        let is_cut = nodes.iter().any(is_missing);
        let is_polygon =
            ring == Kind::Polygon && !is_cut && nodes.len() > 3 && nodes.first() == nodes.last();
        let tags = self.tags[way.tags.clone()].iter().cloned();
        let mut feature =
            Feature::new(Vec::new(), tags.map(|[key, value]| (key, Value::Text(value))).collect());
        for run in nodes.split(is_missing).filter(|run| run.len() > 1) {
            let points = run.iter().map(lonlat).collect();
            feature.shapes.push(if is_polygon {
                Shape::Polygon(vec![points])
            } else {
                Shape::Line(points)
            });
            feature.nodes.extend(run);
        }
        (Feature { way: Some(way.id), ..feature }, is_cut)
    }
}

/// Roads that are gone would count as open.
fn has_history() -> Error {
    let message = "it holds OpenStreetMap's changes or history, and not the map at one time";
    Error::new(
        Fault::Unsupported,
        message,
        "use a plain extract, or make one with osmium time-filter",
    )
}
