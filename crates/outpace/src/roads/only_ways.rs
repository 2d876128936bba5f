//! The edges that every way out from a node must take: its *dominators*, in the graph that leads
//! back from the exits and has a vertex for each edge too.
//!
//! The method is Semi-NCA (Georgiadis, 2005), in which vertices go by their depth-first order.

use std::fmt;

use super::{NONE, Network};
use crate::Error;
use crate::memory::filled;

/// For each node of a [`Network`], the edges whose loss alone would leave it no way out.
pub struct OnlyWays {
    /// Each node's place in the order, and each edge's.
    of_node: Vec<u32>,
    of_edge: Vec<u32>,
    /// By that place: the nearest dominator, and the nearest edge among itself and its dominators.
    dominators: Vec<u32>,
    edges: Vec<u32>,
}

impl Network {
    /// Finds them all in one pass. The hazard is left out, and so is each edge that `is_closed`.
    pub fn only_ways(&self, is_closed: impl Fn(usize) -> bool) -> Result<OnlyWays, Error> {
        let parts = &*self.0;
        let arcs = || (0..self.nodes()).flat_map(|node| parts.incoming.of(node));
        let mut of_node = filled(NONE, self.nodes())?;
        let mut of_edge = filled(NONE, arcs().map(|arc| arc.edge as usize + 1).max().unwrap_or(0))?;
        // Vertex 0 stands for all the exits. `entries` are the ways into a node that are not its parent.
        let (mut parents, mut edges, mut entries) = (vec![0], vec![NONE], Vec::new());
        let exits = (0..self.nodes()).filter(|&node| parts.is_exit[node]);
        let mut stack: Vec<_> = exits.map(|exit| (0, NONE, exit as u32)).collect();
        while let Some((mut parent, edge, node)) = stack.pop() {
            if edge != NONE {
                of_edge[edge as usize] = parents.len() as u32;
                parents.push(std::mem::replace(&mut parent, of_edge[edge as usize]));
                edges.push(edge);
            }
            if of_node[node as usize] != NONE {
                entries.push((of_node[node as usize], parent));
                continue;
            }
            let vertex = parents.len() as u32;
            of_node[node as usize] = vertex;
            parents.push(parent);
            edges.push(NONE);
            let open =
                parts.incoming.of(node as usize).iter().filter(|arc| !is_closed(arc.edge as usize));
            stack.extend(open.map(|arc| (vertex, arc.edge, arc.other)));
        }
        entries.sort_unstable();

        let dominators = dominators(parents, entries);
        for vertex in 1..edges.len() {
            if edges[vertex] == NONE {
                edges[vertex] = edges[dominators[vertex] as usize];
            }
        }
        Ok(OnlyWays { of_node, of_edge, dominators, edges })
    }
}

fn dominators(parents: Vec<u32>, mut entries: Vec<(u32, u32)>) -> Vec<u32> {
    // A vertex's semidominator is the earliest from which a path leads to it through later ones alone.
    let mut semis = parents.clone();
    // A forest of the vertices that are done, with the least semidominator on each shortened path.
    let (mut ancestors, mut least) = (parents.clone(), parents.clone());
    let mut path = Vec::new();
    while let Some((vertex, entry)) = entries.pop() {
        let mut top = entry;
        while top > vertex && ancestors[top as usize] > vertex {
            path.push(top as usize);
            top = ancestors[top as usize];
        }
        while let Some(below) = path.pop() {
            let above = ancestors[below] as usize;
            (least[below], ancestors[below]) = (least[below].min(least[above]), ancestors[above]);
        }
        let found = if entry > vertex { least[entry as usize] } else { entry };
        semis[vertex as usize] = found.min(semis[vertex as usize]);
        least[vertex as usize] = semis[vertex as usize];
    }

    let mut dominators = parents;
    for vertex in 1..dominators.len() {
        while dominators[vertex] > semis[vertex] {
            dominators[vertex] = dominators[dominators[vertex] as usize];
        }
    }
    dominators
}

impl OnlyWays {
    /// The first edge that must be taken by one who may start from any of these nodes. `None` if there
    /// is none, or no way out.
    pub fn first(&self, nodes: impl IntoIterator<Item = usize>) -> Option<usize> {
        let vertices = nodes.into_iter().filter_map(|node| self.of_node.get(node).copied());
        let shared = vertices.filter(|&vertex| vertex != NONE).reduce(|mut one, mut other| {
            while one != other {
                (one, other) = (one.min(other), self.dominators[one.max(other) as usize]);
            }
            one
        });
        self.edge_at(shared?)
    }

    /// Whether a node has any way out.
    pub fn has_way_out(&self, node: usize) -> bool {
        self.of_node.get(node).is_some_and(|&vertex| vertex != NONE)
    }

    /// The next edge that must be taken after this one.
    pub fn after(&self, edge: usize) -> Option<usize> {
        self.edge_at(*self.dominators.get(*self.of_edge.get(edge)? as usize)?)
    }

    fn edge_at(&self, vertex: u32) -> Option<usize> {
        Some(self.edges[vertex as usize]).filter(|&edge| edge != NONE).map(|edge| edge as usize)
    }
}

impl fmt::Debug for OnlyWays {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "OnlyWays({} nodes)", self.of_node.len())
    }
}
