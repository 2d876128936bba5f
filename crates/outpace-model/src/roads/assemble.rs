//! From roads, a hazard, exits and closures to a network that can be searched.

use outpace::roads::{Edge, Network};
use outpace_base::{Caution, Doubt, Error, message};
use outpace_geo::Crs;
use rustc_hash::FxHashMap;

use super::broken;
use super::conditions::Conditions;
use super::hazard::{RoadHazard, Sample};
use super::links::{DirectedLink, Direction, Links};
use super::map::{Access, Level, RoadMap};
use super::parts::{Leaning, Part, RoadExit};
use super::relief::Relief;
use super::scenario::{Graph, Outlet, RoadScenario, THROUGH_GATE};
use super::streets::Streets;
use crate::{Change, ExitFacts, MapKind, Mode, Overview};

/// All that a scenario on roads is made of.
pub struct Assembly {
    /// The roads.
    pub map: RoadMap,
    /// How people travel.
    pub mode: Mode,
    /// The m/s from a place to its road.
    pub access_speed: f64,
    /// The system of a plain x and y.
    pub xy_crs: Option<Crs>,
    /// The hazard, if there is one.
    pub hazard: Option<RoadHazard>,
    /// The heights, if they are known.
    pub relief: Option<Relief>,
    /// The exits.
    pub exits: Vec<RoadExit>,
    /// Each closure, with its time.
    pub closures: Vec<(Part, f64)>,
    /// What the hazard never takes.
    pub protected: Vec<Part>,
}

impl Assembly {
    /// The scenario has these `cautions`, and then those that its network raises.
    pub fn build(self, mut cautions: Vec<Caution>) -> Result<RoadScenario, Error> {
        let Self { map, mode, access_speed, xy_crs, hazard, relief, exits, closures, protected } =
            self;
        let exit_stations: Vec<_> =
            exits.iter().map(|exit| exit.stations(&map, hazard.as_ref())).collect();
        let changed = closures.iter().map(|(part, _)| part).chain(&protected);
        let cuts = changed
            .flat_map(|part| part.borders(&map, hazard.as_ref()))
            .chain(exit_stations.concat());
        let links = Links::new(&map, cuts.collect());
        let mut streets =
            Streets { map, links, hazard, relief, closed_zones: Vec::new(), access_speed };

        let mut changes: Vec<_> =
            protected.into_iter().map(|part| streets.change(part, None)).collect();
        changes.extend(closures.into_iter().map(|(part, time)| streets.change(part, Some(time))));
        let outlets = streets.mark_exits(&exits, exit_stations);
        let graph = streets.graph(outlets)?;

        let islands = broken::islands(&streets.map, &streets.links, graph.outlets.keys().copied());
        let gaps = broken::gaps(&streets.map);
        cautions.extend(broken::cautions(&streets.map, &islands, &gaps));
        let facts = |exit: &RoadExit| ExitFacts {
            name: exit.name.clone(),
            is_shelter: exit.is_shelter,
            cells: None,
        };
        let hazard = streets.hazard.as_ref();
        let overview = Overview {
            mode,
            is_on_earth: streets.map.surface.is_earth(),
            grid: hazard.map(|hazard| hazard.grid.clone()),
            exits: exits.iter().map(facts).collect(),
            precautions: hazard.map(|hazard| hazard.precautions).unwrap_or_default(),
            last_arrival: hazard.and_then(|hazard| hazard.last_arrival),
            exposed_cells: hazard.map_or(0, |hazard| hazard.exposed_cells),
            changes,
            islands,
            gaps,
            metres_outside: hazard.map_or(0.0, |hazard| hazard.metres_outside),
            ..Overview::new(MapKind::Roads)
        };

        let is_zone = |exit: &u32| !matches!(exits[*exit as usize].parts[..], [Part::At(_)]);
        let zone_exits = (0..exits.len() as u32).filter(is_zone).collect();
        let mut scenario =
            RoadScenario { streets, graph, xy_crs, exits, zone_exits, start: None, overview };
        cautions.extend(scenario.early_exits(scenario.streets.times()));
        if mode == Mode::Drive {
            let message = message!(
                "no-traffic",
                "times are for a lone car: traffic and turn restrictions are not counted"
            );
            cautions.push(Caution::new(Doubt::NoTraffic, message, ""));
        }
        scenario.overview.cautions = cautions;
        Ok(scenario)
    }
}

impl RoadExit {
    fn stations(&self, map: &RoadMap, hazard: Option<&RoadHazard>) -> Vec<f64> {
        let of_part = |part: &Part| {
            if let Part::At(found) = part { vec![found.station] } else { part.borders(map, hazard) }
        };
        self.parts.iter().flat_map(of_part).collect()
    }
}

impl Streets {
    /// Closes a part at a time, or with none protects it.
    fn change(&mut self, part: Part, closes: Option<f64>) -> Change {
        let leaning = if closes.is_some() { Leaning::Wide } else { Leaning::Narrow };
        let mut change = Change { roads: Vec::new(), metres: 0.0, closes };
        for number in part.links(&self.map, &self.links, self.hazard.as_ref(), leaning) {
            let link = &mut self.links.all[number];
            match closes {
                Some(time) => link.closes = link.closes.min(time),
                None => link.is_protected = true,
            }
            change.metres += self.map.metres(link.span);
            change.roads.push(self.map.name(link.road as usize).clone());
        }
        change.roads.sort();
        change.roads.dedup();
        if let (Part::Inside(zone), Some(time)) = (part, closes) {
            self.closed_zones.push((zone, time));
        }
        change
    }

    /// Where exits overlap, a node belongs to the one that lasts longest, and then to the first.
    fn mark_exits(
        &mut self,
        exits: &[RoadExit],
        stations: Vec<Vec<f64>>,
    ) -> FxHashMap<u32, Outlet> {
        let mut outlets = FxHashMap::<u32, Outlet>::default();
        for ((exit, given), mut stations) in (0..).zip(exits).zip(stations) {
            for part in given.parts.iter().filter(|part| !matches!(part, Part::At(_))) {
                // A tunnel only passes beneath a zone.
                let is_reached = |streets: &Self, link: usize| {
                    matches!(part, Part::Beyond)
                        || streets.map.style(streets.links.all[link].road as usize).level
                            != Level::Tunnel
                };
                stations.retain(|&station| is_reached(self, self.links.node_at(station).0));
                for number in
                    part.links(&self.map, &self.links, self.hazard.as_ref(), Leaning::Narrow)
                {
                    if is_reached(self, number) {
                        let link = &mut self.links.all[number];
                        link.exit = link.exit.filter(|_| !given.is_shelter).or(Some(exit));
                        link.is_protected |= given.is_shelter;
                        stations.extend(link.span);
                    }
                }
            }
            for station in stations {
                let (link, node) = self.links.node_at(station);
                let point = self.map.point_at(station);
                let sample = if given.is_shelter { Sample::NEVER } else { self.sample_at(point) };
                let outlet = Outlet { exit, link, station, sample, closes: self.closed_at(point) };
                let lasts = |outlet: Outlet| outlet.passage(&Conditions::of(self)).arrival();
                let known = outlets.entry(node).or_insert(outlet);
                *known = if lasts(outlet) > lasts(*known) { outlet } else { *known };
            }
        }
        outlets
    }

    fn graph(&self, outlets: FxHashMap<u32, Outlet>) -> Result<Graph, Error> {
        let mut builder = Network::builder(self.links.nodes)?;
        let (conditions, mut edges) = (Conditions::of(self), Vec::new());
        for link in 0..self.links.all.len() {
            let (pieces, access) = (self.cut(link), self.style(link).access);
            for direction in
                Direction::BOTH.into_iter().filter(|&way| access[way] != Access::Closed)
            {
                let directed = DirectedLink { link, direction };
                let passage = conditions.whole(directed, &pieces);
                let start = self.link(link).ends[direction] as usize;
                let edge = Edge::new(start, self.links.end(directed), passage.time);
                let edge = edge.lost_at(passage.arrival());
                builder.add_edge(if access[direction] == Access::Open {
                    edge
                } else {
                    edge.restricted()
                })?;
                edges.push(directed.number());
            }
        }
        for nodes in &self.links.gates {
            for (&from, &to) in nodes
                .iter()
                .flat_map(|from| nodes.iter().map(move |to| (from, to)))
                .filter(|(from, to)| from != to)
            {
                builder.add_edge(Edge::new(from as usize, to as usize, 0.0).restricted())?;
                edges.push(THROUGH_GATE);
            }
        }
        for (&node, outlet) in &outlets {
            builder.add_exit(node as usize)?;
            builder.set_arrival(node as usize, outlet.passage(&conditions).arrival())?;
        }
        Ok(Graph { network: builder.build()?, edges, outlets })
    }
}
