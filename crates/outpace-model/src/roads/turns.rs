//! Turn restrictions.
//!
//! Each rule forbids some *paths* of links. A car that has begun such a path is not at a junction's
//! own node, but at a copy of it that remembers the way so far, and lacks the forbidden way on.
//!
//! ```text
//!  from ---> copy ---> entry ---> allowed
//!                       ^
//!  other --> junction --+-------> forbidden
//! ```
//!
//! An *entry* lets the junction and its copies share one edge for each link that leaves them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::links::{DirectedLink, Direction, Links};
use super::map::RoadMap;

/// A turn that cars may not make, or the only one that they may. Roads go by their numbers.
pub struct TurnRule {
    /// Whether every other turn is forbidden, and not this one.
    pub is_only: bool,
    /// The roads that they come by.
    pub from: Vec<usize>,
    /// What lies between.
    pub via: Via,
    /// The roads that they leave by.
    pub to: Vec<usize>,
}

/// The middle of a [`TurnRule`].
pub enum Via {
    /// One joint.
    Joint(u32),
    /// These roads, each from end to end.
    Roads(Vec<usize>),
}

type Path = Vec<DirectedLink>;

/// What an edge that the turns add stands for.
#[derive(Clone, Copy)]
pub(super) enum Added {
    Road(DirectedLink),
    Gate,
    Turn,
}

/// The nodes and edges that rules add to those of the links.
#[derive(Default)]
pub(super) struct Turns {
    /// The node that each added one stands for. Their numbers follow those of the links' nodes.
    pub originals: Vec<usize>,
    /// Those of them that are copies, and not entries.
    pub copies: Vec<usize>,
    pub edges: Vec<([usize; 2], Added)>,
    /// Where a link starts or ends, if not at its own node.
    pub starts: FxHashMap<DirectedLink, usize>,
    pub ends: FxHashMap<DirectedLink, usize>,
}

struct Junctions<'a> {
    map: &'a RoadMap,
    links: &'a Links,
    /// For a node at a gate, all the nodes there.
    gates: FxHashMap<usize, &'a [u32]>,
}

impl Junctions<'_> {
    fn joint_at_end(&self, DirectedLink { link, direction }: DirectedLink) -> Option<u32> {
        let station = self.links.all[link].span[direction.opposite()];
        (station.fract() == 0.0).then(|| self.map.joints[station as usize])
    }

    /// The links of some roads that lead to a joint.
    fn arriving(&self, roads: &[usize], joint: u32) -> Vec<DirectedLink> {
        let links = roads.iter().flat_map(|&road| self.links.of_road(road));
        let both = links
            .flat_map(|link| Direction::BOTH.map(|direction| DirectedLink { link, direction }));
        both.filter(|&directed| self.joint_at_end(directed) == Some(joint)).collect()
    }

    fn past_gate(&self, node: usize) -> impl Iterator<Item = usize> {
        let all = self.gates.get(&node).copied().unwrap_or_default();
        all.iter().map(|&other| other as usize).filter(move |&other| other != node)
    }

    /// All that can follow a link, through any gate.
    fn after(&self, directed: DirectedLink) -> impl Iterator<Item = DirectedLink> {
        let end = self.links.end(directed);
        self.past_gate(end).chain([end]).flat_map(|node| self.links.leaving(node))
    }

    fn whole(&self, road: usize, direction: Direction) -> Path {
        let mut path: Path =
            self.links.of_road(road).map(|link| DirectedLink { link, direction }).collect();
        if direction == Direction::Against {
            path.reverse();
        }
        path
    }

    /// The joints at a road's two ends.
    fn ends(&self, road: usize) -> [u32; 2] {
        let road = &self.map.roads[road];
        [road.first, road.last].map(|vertex| self.map.joints[vertex as usize])
    }

    /// The way from a joint along all of some roads, whatever their order, and the joint at its end.
    fn chain(&self, mut joint: u32, roads: &[usize]) -> Option<(Path, u32)> {
        let (mut left, mut path) = (roads.to_vec(), Path::new());
        while !left.is_empty() {
            let road = left.remove(left.iter().position(|&road| self.ends(road).contains(&joint))?);
            let direction = Direction::BOTH[usize::from(self.ends(road)[0] != joint)];
            path.extend(self.whole(road, direction));
            joint = self.ends(road)[direction.opposite()];
        }
        Some((path, joint))
    }

    /// Each way to come to a rule's last junction, with the links on from there that it speaks of.
    fn approaches(&self, rule: &TurnRule) -> Vec<(Path, Path)> {
        let (firsts, between) = match &rule.via {
            Via::Joint(joint) => (vec![*joint], &[][..]),
            Via::Roads(roads) => {
                (roads.iter().flat_map(|&road| self.ends(road)).collect(), &roads[..])
            }
        };
        let mut approaches = Vec::new();
        for first in firsts {
            let Some((middle, last)) = self.chain(first, between) else { continue };
            for from in self.arriving(&rule.from, first) {
                let mut onward: Path =
                    self.arriving(&rule.to, last).into_iter().map(DirectedLink::reversed).collect();
                if middle.is_empty() && rule.from == rule.to {
                    onward.retain(|&to| to == from.reversed());
                }
                approaches.push(([&[from], &middle[..]].concat(), onward));
            }
        }
        approaches
    }

    fn forbidden(&self) -> FxHashSet<Path> {
        let mut forbidden = FxHashSet::default();
        for rule in &self.map.turn_rules {
            for (path, onward) in self.approaches(rule) {
                for done in 1..=path.len() {
                    let meant = path.get(done..=done).unwrap_or(&onward);
                    for next in self.after(path[done - 1]) {
                        let is_forbidden = match rule.is_only {
                            true => !meant.contains(&next),
                            false => done == path.len() && meant.contains(&next),
                        };
                        forbidden.extend(is_forbidden.then(|| [&path[..done], &[next]].concat()));
                        self.forbid_turning_round(next, &mut forbidden);
                    }
                }
            }
        }
        forbidden
    }

    /// Nobody evades a rule by turning round before the next junction or dead end. A link may end
    /// anywhere, as at the border of a closure.
    fn forbid_turning_round(&self, mut directed: DirectedLink, forbidden: &mut FxHashSet<Path>) {
        let mut seen = FxHashSet::default();
        while let Some(next) = self.links.only_next(directed).filter(|_| seen.insert(directed)) {
            forbidden.insert(vec![directed, directed.reversed()]);
            directed = next;
        }
    }
}

/// Finds the copies, from each link that begins a forbidden path.
struct Copier<'a> {
    nodes: usize,
    turns: Turns,
    /// The paths that a forbidden one begins with.
    beginnings: FxHashSet<&'a [DirectedLink]>,
    numbers: FxHashMap<(&'a [DirectedLink], usize), usize>,
    pending: Vec<(&'a [DirectedLink], usize)>,
}

impl<'a> Copier<'a> {
    /// As much of a path's end as must be remembered.
    fn memory(&self, path: &[DirectedLink]) -> &'a [DirectedLink] {
        let known = (0..path.len()).find_map(|start| self.beginnings.get(&path[start..]));
        known.copied().unwrap_or_default()
    }

    fn add_node(&mut self, original: usize) -> usize {
        self.turns.originals.push(original);
        self.nodes + self.turns.originals.len() - 1
    }

    fn copy(&mut self, memory: &'a [DirectedLink], node: usize) -> usize {
        if !self.numbers.contains_key(&(memory, node)) {
            let copy = self.add_node(node);
            self.numbers.insert((memory, node), copy);
            self.turns.copies.push(copy);
            self.pending.push((memory, node));
        }
        self.numbers[&(memory, node)]
    }

    fn entry(&mut self, directed: DirectedLink, node: usize) -> usize {
        if !self.turns.starts.contains_key(&directed) {
            let entry = self.add_node(node);
            self.turns.starts.insert(directed, entry);
            self.turns.edges.push(([node, entry], Added::Turn));
        }
        self.turns.starts[&directed]
    }
}

impl Turns {
    pub fn new(map: &RoadMap, links: &Links) -> Self {
        if map.turn_rules.is_empty() {
            return Self::default();
        }
        let gates =
            links.gates.iter().flat_map(|all| all.iter().map(|&node| (node as usize, &all[..])));
        let junctions = Junctions { map, links, gates: gates.collect() };
        let forbidden = junctions.forbidden();
        let beginnings = forbidden.iter().flat_map(|path| (1..path.len()).map(|len| &path[..len]));
        let mut copier = Copier {
            nodes: links.nodes,
            turns: Self::default(),
            beginnings: beginnings.collect(),
            numbers: FxHashMap::default(),
            pending: Vec::new(),
        };
        for path in &forbidden {
            let copy = copier.copy(&path[..1], links.end(path[0]));
            copier.turns.ends.insert(path[0], copy);
        }
        while let Some((memory, node)) = copier.pending.pop() {
            let from = copier.copy(memory, node);
            for other in junctions.past_gate(node) {
                let to = copier.copy(memory, other);
                copier.turns.edges.push(([from, to], Added::Gate));
            }
            for next in links.leaving(node) {
                let path = [memory, &[next]].concat();
                if (0..path.len()).any(|start| forbidden.contains(&path[start..])) {
                    continue;
                }
                let (to, added) = match copier.memory(&path) {
                    [] | [_] => (copier.entry(next, node), Added::Turn),
                    longer => (copier.copy(longer, links.end(next)), Added::Road(next)),
                };
                copier.turns.edges.push(([from, to], added));
            }
        }
        copier.turns
    }
}
