//! The parts of a network that an exit, a closure or a protection stands for.

use std::collections::BTreeSet;
use std::sync::Arc;

use outpace_base::{Error, Fault, excerpt, suggest};
use outpace_geo::{Nearest, Point, Zone, cross_cells};

use super::hazard::RoadHazard;
use super::links::{DirectedLink, Direction, Links};
use super::map::{RoadMap, Signage};

/// A road this many metres from a zone's outline runs along it.
const OUTLINE_METRES: f64 = 0.02;

/// Some of the roads, as a scenario picks them out.
pub enum Part {
    /// A point of a road. A closure or a protection takes the road there, between its junctions.
    At(Nearest),
    /// The links that have these points.
    Along(Vec<Nearest>),
    /// The roads with these numbers of names.
    Named(BTreeSet<u32>),
    /// All that lies in a polygon.
    Inside(Zone),
    /// All that lies beyond the hazard's data.
    Beyond,
}

/// A named point or area at which people are out.
pub struct RoadExit {
    /// Its name.
    pub name: Arc<str>,
    /// Whether the hazard never takes it.
    pub is_shelter: bool,
    /// Where it was given, if it is a point.
    pub point: Option<Point>,
    /// The roads that it has, or the point of a road from which it is walked to.
    pub part: Part,
}

/// Which way to err where a part's extent is in doubt.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Leaning {
    Wide,
    Narrow,
}

impl Part {
    /// The roads with this name or route number, whatever its case and spacing. Fails if there are none.
    pub fn named(map: &RoadMap, wanted: &str) -> Result<Self, Error> {
        let plain =
            |name: &str| name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        let sought = plain(wanted);
        let given = || (0..).zip(&map.names).filter(|(_, signs)| signs.name.is_given());
        let fitting = given().filter(|(_, Signage { name, numbers })| {
            let numbers = numbers.split(';').filter(|number| !number.is_empty());
            name.split(';').chain([&**name]).chain(numbers).any(|one| plain(one) == sought)
        });
        let numbers: BTreeSet<_> = fitting.map(|(number, _)| number).collect();
        if numbers.is_empty() {
            let cure = suggest(wanted, given().map(|(_, signs)| &*signs.name));
            let cure =
                cure.unwrap_or("no road has a name: give `name_field`, or a place".to_owned());
            return Err(Error::new(
                Fault::Misplaced,
                format!("no road is called {:?}", excerpt(wanted)),
                cure,
            ));
        }
        Ok(Self::Named(numbers))
    }

    /// Its polygon with a value, if it has one.
    pub(super) fn zone<T>(&self, value: T) -> Option<(Zone, T)> {
        if let Self::Inside(zone) = self { Some((zone.clone(), value)) } else { None }
    }

    /// The stations at which roads cross or touch its outline.
    pub(super) fn borders(&self, map: &RoadMap, hazard: Option<&RoadHazard>) -> Vec<f64> {
        match (self, hazard) {
            (Self::Inside(zone), _) => {
                let crossings = |vertex: usize| {
                    zone.crossings([map.points[vertex], map.points[vertex + 1]])
                        .map(move |share| vertex as f64 + share)
                };
                segments_near(map, zone).flat_map(crossings).collect()
            }
            (Self::Beyond, Some(hazard)) => edge_crossings(map, hazard),
            _ => Vec::new(),
        }
    }

    /// Whether it has any road at all.
    pub fn has_roads(&self, map: &RoadMap, hazard: Option<&RoadHazard>) -> bool {
        match self {
            Self::Inside(zone) => segments_near(map, zone)
                .any(|vertex| zone.touches([map.points[vertex], map.points[vertex + 1]])),
            Self::Beyond => {
                hazard.is_some_and(|hazard| hazard.metres_outside > 0.0)
                    || !self.borders(map, hazard).is_empty()
            }
            Self::Along(spots) => !spots.is_empty(),
            Self::At(_) | Self::Named(_) => true,
        }
    }

    /// The numbers of its links, once the roads have been cut at its [borders](Self::borders).
    pub(super) fn links(
        &self,
        map: &RoadMap,
        links: &Links,
        hazard: Option<&RoadHazard>,
        leaning: Leaning,
    ) -> Vec<usize> {
        let middle = |number: usize| {
            let (vertex, shares) = RoadMap::segments(links.all[number].span)
                .max_by(|one, other| {
                    (one.1.end - one.1.start).total_cmp(&(other.1.end - other.1.start))
                })
                .unwrap_or_default();
            (vertex, shares.start.midpoint(shares.end))
        };
        match self {
            Self::At(found) => between_junctions(map, links, found, leaning),
            Self::Along(spots) => {
                let taken: BTreeSet<_> =
                    spots.iter().map(|found| links.on_road(found.line, found.station)).collect();
                taken.into_iter().collect()
            }
            Self::Named(names) => {
                let roads =
                    (0..map.roads.len()).filter(|&road| names.contains(&map.roads[road].name));
                roads.flat_map(|road| links.of_road(road)).collect()
            }
            Self::Inside(zone) => {
                let near: BTreeSet<_> =
                    segments_near(map, zone).flat_map(|vertex| links.on_segment(vertex)).collect();
                let is_inside = |&number: &usize| {
                    let (vertex, share) = middle(number);
                    let mut around =
                        points_around(map, map.point_at(vertex as f64 + share)).into_iter();
                    if leaning == Leaning::Wide {
                        around.any(|point| zone.contains(point))
                    } else {
                        around.all(|point| zone.contains(point))
                    }
                };
                near.into_iter().filter(is_inside).collect()
            }
            Self::Beyond => {
                let is_beyond = |(vertex, share)| {
                    hazard.is_some_and(|hazard| hazard.is_beyond(hazard.position_at(vertex, share)))
                };
                (0..links.all.len()).filter(|&number| is_beyond(middle(number))).collect()
            }
        }
    }
}

fn segments_near<'a>(map: &'a RoadMap, zone: &Zone) -> impl Iterator<Item = usize> + use<'a> {
    zone.bounds().into_iter().flat_map(|bounds| map.index.segments_near(bounds))
}

fn points_around(map: &RoadMap, [x, y]: Point) -> [Point; 4] {
    let [across, up] = map.surface.scale([x, y]).map(|metres| OUTLINE_METRES / metres);
    [[x - across, y], [x + across, y], [x, y - up], [x, y + up]]
}

/// Where roads pass the edge of the hazard's grid, or end on it.
fn edge_crossings(map: &RoadMap, hazard: &RoadHazard) -> Vec<f64> {
    let size = hazard.grid.size.map(|size| size as f64);
    let mut stations = Vec::new();
    for road in &map.roads {
        for vertex in road.first as usize..road.last as usize {
            // As a grid of one cell, it has no borders but its edge.
            let ends = [0.0, 1.0].map(|share| {
                [0, 1].map(|axis| hazard.position_at(vertex, share)[axis] / size[axis])
            });
            let is_on_edge = |end: &Point| {
                end.iter().all(|part| (0.0..=1.0).contains(part))
                    && end.iter().any(|part| part.fract() == 0.0)
            };
            stations.extend(
                (0..2).filter(|&end| is_on_edge(&ends[end])).map(|end| (vertex + end) as f64),
            );
            cross_cells(ends, [1, 1], |shares, cell| {
                let inner = [shares.start, shares.end]
                    .into_iter()
                    .filter(|share| cell == [0, 0] && share.fract() > 0.0);
                stations.extend(inner.map(|share| vertex as f64 + share));
            });
        }
    }
    stations
}

/// The link at a point, and those that follow on from it with no road branching off.
fn between_junctions(
    map: &RoadMap,
    links: &Links,
    found: &Nearest,
    leaning: Leaning,
) -> Vec<usize> {
    let first = links.on_road(found.line, found.station);
    let link = &links.all[first];
    let node = (0..2)
        .find(|&end| link.span[end] == found.station && leaning == Leaning::Wide)
        .map(|end| link.ends[end]);
    let mut stack: Vec<_> = match node {
        Some(node) => links.leaving(node as usize).map(|directed| directed.link).collect(),
        None => vec![first],
    };
    let is_alike = |road: usize| {
        leaning == Leaning::Wide
            || (map.name(road) == map.name(found.line)
                && map.style(road).level == map.style(found.line).level)
    };
    let mut taken = BTreeSet::new();
    while let Some(number) = stack.pop() {
        if is_alike(links.all[number].road as usize) && taken.insert(number) {
            let onward = |direction| links.only_next(DirectedLink { link: number, direction });
            stack.extend(Direction::BOTH.into_iter().filter_map(onward).map(|next| next.link));
        }
    }
    taken.into_iter().collect()
}
