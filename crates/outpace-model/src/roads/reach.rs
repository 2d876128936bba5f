//! Which roads hang together: the main network, and the roads that truly leave the hazard's data.

use std::collections::BTreeMap;

use super::map::Access;
use super::streets::Streets;

/// A road that goes on for so many metres beyond the data is no mere dead end.
const ONWARD_METRES: f64 = 1000.0;

/// Sets of nodes, each known by the least of them.
pub(super) struct Groups(Vec<u32>);

impl Groups {
    /// Of so many nodes, with each of some pairs in one set.
    pub fn new(nodes: usize, pairs: impl IntoIterator<Item = [u32; 2]>) -> Self {
        let mut groups = Self((0..nodes as u32).collect());
        for pair in pairs {
            let [one, other] = pair.map(|node| groups.of(node));
            groups.0[one.max(other) as usize] = one.min(other);
        }
        groups
    }

    pub fn of(&mut self, mut node: u32) -> u32 {
        let parents = &mut self.0;
        while parents[node as usize] != node {
            parents[node as usize] = parents[parents[node as usize] as usize];
            node = parents[node as usize];
        }
        node
    }
}

/// The open roads that hang together, and have the greatest length of through road.
#[derive(Default)]
pub(super) struct MainRoads {
    /// For each node: whether it is on one of those through roads, and whether on any of the roads.
    /// Both are empty if there is no through road, or nothing is restricted.
    pub is_public: Vec<bool>,
    pub is_joined: Vec<bool>,
}

impl Streets {
    /// For each node, whether anyone but a road's own residents can come to it. No edge leads from such a node onto
    /// their roads, so those can be left, but not entered.
    pub fn shared_nodes(&self) -> Vec<bool> {
        let mut is_shared = vec![false; self.links.nodes];
        for link in (0..self.links.all.len())
            .filter(|&link| !self.style(link).access.contains(&Access::Residents))
        {
            self.link(link).ends.iter().for_each(|&node| is_shared[node as usize] = true);
        }
        for nodes in &self.links.gates {
            let is_any = nodes.iter().any(|&node| is_shared[node as usize]);
            nodes.iter().for_each(|&node| is_shared[node as usize] = is_any);
        }
        is_shared
    }

    pub fn main_roads(&self) -> MainRoads {
        let has_restricted = |style: &super::Style| {
            [Access::Restricted, Access::Residents].iter().any(|way| style.access.contains(way))
        };
        if self.links.gates.is_empty() && !self.map.styles.iter().any(has_restricted) {
            return MainRoads::default();
        }
        let open = || {
            (0..self.links.all.len())
                .filter(|&link| self.style(link).access.contains(&Access::Open))
        };
        let through =
            || open().filter(|&link| self.style(link).is_through).map(|link| self.link(link));
        let mut groups = Groups::new(self.links.nodes, open().map(|link| self.link(link).ends));
        let mut metres = BTreeMap::<_, f64>::new();
        for link in through() {
            *metres.entry(groups.of(link.ends[0])).or_default() += self.map.metres(link.span);
        }
        let Some(most) = metres.values().copied().reduce(f64::max) else {
            return MainRoads::default();
        };
        // Rounding must not choose between equals.
        metres.retain(|_, metres| *metres > most - 1.0);
        let is_joined: Vec<_> = (0..self.links.nodes as u32)
            .map(|node| metres.contains_key(&groups.of(node)))
            .collect();
        let mut is_public = vec![false; is_joined.len()];
        for node in through().flat_map(|link| link.ends) {
            is_public[node as usize] = is_joined[node as usize];
        }
        MainRoads { is_public, is_joined }
    }

    /// Of the links beyond the hazard's data, and the stations where roads pass its edge or end on it:
    /// those of roads that lead on. A dead end is kept only if it is the one road that leaves.
    pub fn roads_that_go_on(
        &self,
        mut links: Vec<usize>,
        mut stations: Vec<f64>,
    ) -> (Vec<usize>, Vec<f64>) {
        let mut groups =
            Groups::new(self.links.nodes, links.iter().map(|&link| self.link(link).ends));
        let mut onward = BTreeMap::<_, f64>::new();
        for &number in &links {
            let link = self.link(number);
            let is_cut_off = link.span.iter().any(|&station| {
                station.fract() == 0.0
                    && self.map.clipped_ends.contains(&self.map.joints[station as usize])
            });
            let goes_on = is_cut_off || self.style(number).is_through;
            *onward.entry(groups.of(link.ends[0])).or_default() +=
                if goes_on { ONWARD_METRES } else { self.map.metres(link.span) };
        }
        let mut group_at = |station: f64| groups.of(self.links.node_at(station).1);
        // One that ends right on the edge was cut there.
        for &station in &stations {
            onward.entry(group_at(station)).or_insert(ONWARD_METRES);
        }
        if onward.len() > 1 {
            onward.retain(|_, metres| *metres >= ONWARD_METRES);
        }
        stations.retain(|&station| onward.contains_key(&group_at(station)));
        links.retain(|&link| onward.contains_key(&groups.of(self.link(link).ends[0])));
        (links, stations)
    }
}
