//! Roads, cut into links between nodes.

use std::ops::{Index, IndexMut, Range};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::map::{NO_JOINT, Obstacle, RoadMap};

/// A place looks along its whole link, so no link has more segments than this.
const MOST_SEGMENTS: usize = 128;
const NO_NODE: u32 = u32::MAX;

/// A part of one road. The hazard may take it cell by cell, but all else holds for the whole of it.
#[derive(Clone, Copy)]
pub(super) struct Link {
    /// Its first and last station, and the nodes there.
    pub span: [f64; 2],
    pub ends: [u32; 2],
    pub road: u32,
    /// When a closure takes it.
    pub closes: f64,
    pub is_protected: bool,
    /// The exit that it lies in.
    pub exit: Option<u32>,
}

/// A way to go on a line. It indexes the pairs that hold something for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Direction {
    Along,
    Against,
}

/// A link in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct DirectedLink {
    pub link: usize,
    pub direction: Direction,
}

impl Direction {
    pub const BOTH: [Self; 2] = [Self::Along, Self::Against];

    pub fn opposite(self) -> Self {
        [Self::Against, Self::Along][self]
    }
}

impl<T> Index<Direction> for [T; 2] {
    type Output = T;

    fn index(&self, direction: Direction) -> &T {
        &self[direction as usize]
    }
}

impl<T> IndexMut<Direction> for [T; 2] {
    fn index_mut(&mut self, direction: Direction) -> &mut T {
        &mut self[direction as usize]
    }
}

impl DirectedLink {
    /// Both parts in four bytes, for a list of every edge.
    pub fn number(self) -> u32 {
        2 * self.link as u32 + self.direction as u32
    }

    pub fn reversed(self) -> Self {
        Self { direction: self.direction.opposite(), ..self }
    }

    pub fn numbered(number: u32) -> Self {
        Self { link: number as usize / 2, direction: Direction::BOTH[number as usize % 2] }
    }
}

pub(super) struct Links {
    /// In the order of their stations.
    pub all: Vec<Link>,
    pub nodes: usize,
    /// Each link at an obstacle has a node of its own there. These are those of each gate.
    pub gates: Vec<Vec<u32>>,
    /// The first link of each road, and the number of links.
    firsts: Vec<u32>,
    /// The number of each directed link after the node that it leaves, in order, once that is needed.
    by_node: OnceLock<Vec<[u32; 2]>>,
}

/// Where on its road a link ends.
#[derive(Clone, Copy, PartialEq)]
enum Cut {
    /// Another link follows it.
    Within,
    AtEnd,
}

impl Links {
    /// Cuts the roads where they meet, at their obstacles, and at `stations`.
    pub fn new(map: &RoadMap, stations: Vec<f64>) -> Self {
        let degrees = map.degrees();
        let mut cuts: Vec<_> = stations
            .into_iter()
            .map(|station| (station, NO_JOINT))
            .chain(map.added_joints.iter().copied())
            .collect();
        cuts.sort_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
        cuts.dedup_by_key(|cut| cut.0);
        let mut cuts = cuts.into_iter().peekable();

        let mut nodes = Nodes {
            map,
            of_joint: vec![NO_NODE; degrees.len()],
            count: 0,
            gates: FxHashMap::default(),
        };
        let mut all = Vec::new();
        let mut firsts = Vec::new();
        for (number, road) in (0..).zip(&map.roads) {
            firsts.push(all.len() as u32);
            let mut start = (f64::from(road.first), nodes.at(map.joints[road.first as usize]));
            let mut end_at = |station: f64, joint: u32, cut: Cut| {
                let end = nodes.at(joint);
                all.push(Link {
                    span: [start.0, station],
                    ends: [start.1, end],
                    road: number,
                    closes: f64::INFINITY,
                    is_protected: false,
                    exit: None,
                });
                let is_new_node = cut == Cut::Within && map.obstacles.contains_key(&joint);
                start = (station, if is_new_node { nodes.at(joint) } else { end });
            };
            let mut uncut = 0;
            for vertex in road.vertices().skip(1) {
                let mut is_asked = false;
                while let Some((station, joint)) = cuts.next_if(|cut| cut.0 <= vertex as f64) {
                    is_asked = station == vertex as f64;
                    if !is_asked && station > (vertex - 1) as f64 {
                        end_at(station, joint, Cut::Within);
                    }
                }
                let joint = map.joints[vertex];
                let is_junction = degrees.get(joint as usize).is_some_and(|&degree| degree != 2);
                let is_last = vertex == road.last as usize;
                uncut += 1;
                if is_asked
                    || is_junction
                    || is_last
                    || uncut == MOST_SEGMENTS
                    || map.obstacles.contains_key(&joint)
                {
                    end_at(vertex as f64, joint, if is_last { Cut::AtEnd } else { Cut::Within });
                    uncut = 0;
                }
            }
        }
        firsts.push(all.len() as u32);
        Self {
            all,
            nodes: nodes.count as usize,
            gates: nodes
                .gates
                .into_iter()
                .filter(|(joint, _)| map.obstacles[joint] == Obstacle::Gate)
                .map(|(_, nodes)| nodes)
                .collect(),
            firsts,
            by_node: OnceLock::new(),
        }
    }

    /// The node that a link leads to.
    pub fn end(&self, directed: DirectedLink) -> usize {
        self.all[directed.link].ends[directed.direction.opposite()] as usize
    }

    /// The links that leave a node, whether or not anyone may go that way.
    pub fn leaving(&self, node: usize) -> impl Iterator<Item = DirectedLink> {
        let by_node = self.by_node.get_or_init(|| {
            let starts = self.all.iter().flat_map(|link| link.ends);
            let mut by_node: Vec<_> = starts.zip(0..).map(<[u32; 2]>::from).collect();
            by_node.sort_unstable();
            by_node
        });
        let here = by_node[by_node.partition_point(|&[start, _]| (start as usize) < node)..].iter();
        here.take_while(move |&&[start, _]| start as usize == node)
            .map(|&[_, number]| DirectedLink::numbered(number))
    }

    /// The link that follows on from this one, if no road branches off between them.
    pub fn only_next(&self, directed: DirectedLink) -> Option<DirectedLink> {
        let mut onward =
            self.leaving(self.end(directed)).filter(|&next| next != directed.reversed());
        onward.next().filter(|_| onward.next().is_none())
    }

    /// The numbers of a road's links.
    pub fn of_road(&self, road: usize) -> Range<usize> {
        self.firsts[road] as usize..self.firsts[road + 1] as usize
    }

    /// The first link of a road that has a station.
    pub fn on_road(&self, road: usize, station: f64) -> usize {
        let links = self.of_road(road);
        links.start + self.all[links].partition_point(|link| link.span[1] < station)
    }

    /// The links that have some of the segment after a vertex.
    pub fn on_segment(&self, vertex: usize) -> Range<usize> {
        let first = self.all.partition_point(|link| link.span[1] <= vertex as f64);
        first
            ..first
                + self.all[first..]
                    .iter()
                    .take_while(|link| link.span[0] < (vertex + 1) as f64)
                    .count()
    }

    /// A link with an end at this station, where a cut was made, and the node there.
    pub fn node_at(&self, station: f64) -> (usize, u32) {
        let number = self.all.partition_point(|link| link.span[1] < station);
        let link = &self.all[number];
        (number, link.ends[usize::from(link.span[0] != station)])
    }
}

struct Nodes<'a> {
    map: &'a RoadMap,
    of_joint: Vec<u32>,
    count: u32,
    gates: FxHashMap<u32, Vec<u32>>,
}

impl Nodes<'_> {
    fn at(&mut self, joint: u32) -> u32 {
        let is_gate = self.map.obstacles.contains_key(&joint);
        match self.of_joint.get_mut(joint as usize) {
            _ if is_gate => self.gates.entry(joint).or_default().push(self.count),
            Some(node) if *node != NO_NODE => return *node,
            Some(node) => *node = self.count,
            None => {}
        }
        self.count += 1;
        self.count - 1
    }
}
