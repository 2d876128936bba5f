//! From roads, a hazard, exits and closures to a network that can be searched.

use outpace::roads::{Edge, Network};
use outpace_base::{Caution, Doubt, Error, quoted, readable};
use outpace_geo::Crs;
use rustc_hash::FxHashMap;

use super::hazard::{RoadHazard, Sample};
use super::links::Links;
use super::map::RoadMap;
use super::parts::{Extent, Part};
use super::pieces::{Passage, Streets};
use super::relief::Relief;
use super::tags::{Access, Level};
use super::{Change, Mode, RoadExit, RoadScenario, broken};

/// For an edge through a gate.
const NO_LINK: u32 = u32::MAX;

pub(crate) struct Assembly {
    pub map: RoadMap,
    pub mode: Mode,
    pub access_speed: f64,
    pub xy_crs: Option<Crs>,
    pub hazard: Option<RoadHazard>,
    pub relief: Option<Relief>,
    pub exits: Vec<RoadExit>,
    pub closures: Vec<(Part, f64)>,
    pub protected: Vec<Part>,
}

pub(super) struct Graph {
    pub network: Network,
    /// For each edge, twice its link's number, plus 1 if it runs against that.
    edges: Vec<u32>,
    /// By their nodes.
    pub ways_out: FxHashMap<u32, WayOut>,
}

impl Graph {
    /// An edge's link and its way along that, unless it passes a gate.
    pub fn link_of(&self, edge: usize) -> Option<(usize, usize)> {
        let both = Some(self.edges[edge]).filter(|&both| both != NO_LINK)? as usize;
        Some((both / 2, both % 2))
    }
}

#[derive(Clone, Copy)]
pub(super) struct WayOut {
    pub exit: u32,
    /// A link that ends there, and the station.
    pub link: usize,
    pub station: f64,
    pub arrival: f64,
    pub sample: Sample,
}

impl Assembly {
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
        let ways_out = streets.mark_exits(&exits, exit_stations);
        let graph = streets.graph(ways_out)?;

        let islands = broken::islands(&streets.map, &streets.links, graph.ways_out.keys().copied());
        let gaps = broken::gaps(&streets.map);
        cautions.extend(broken::cautions(&streets.map, &islands, &gaps));
        cautions.extend(streets.early_exits(&exits));
        if mode == Mode::Drive {
            let message = "times are for a lone car: traffic and turn restrictions are not counted";
            cautions.push(Caution::new(Doubt::NoTraffic, message, ""));
        }
        let is_zone = |exit: &u32| !matches!(exits[*exit as usize].parts[..], [Part::At(_)]);
        let zone_exits = (0..exits.len() as u32).filter(is_zone).collect();
        Ok(RoadScenario {
            streets,
            graph,
            mode,
            xy_crs,
            exits,
            zone_exits,
            changes,
            islands,
            gaps,
            monitor: Default::default(),
            start: None,
            files: Vec::new(),
            speed_factor: 1.0,
            credits: Vec::new(),
            cautions,
        })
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
        let extent = if closes.is_some() { Extent::Wide } else { Extent::Narrow };
        let mut change = Change { roads: Vec::new(), metres: 0.0, closes };
        for number in part.links(&self.map, &self.links, self.hazard.as_ref(), extent) {
            let link = &mut self.links.all[number];
            match closes {
                Some(time) => link.closes = link.closes.min(time),
                None => link.is_protected = true,
            }
            change.metres += self.map.metres(link.span);
            change.roads.push(self.map.name(link.road as usize).to_owned());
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
    ) -> FxHashMap<u32, WayOut> {
        let mut ways_out = FxHashMap::<u32, WayOut>::default();
        for ((exit, own), mut stations) in (0..).zip(exits).zip(stations) {
            for part in own.parts.iter().filter(|part| !matches!(part, Part::At(_))) {
                // A tunnel only passes beneath a zone.
                let is_reached = |streets: &Self, link: usize| {
                    matches!(part, Part::Beyond)
                        || streets.map.style(streets.links.all[link].road as usize).level
                            != Level::Tunnel
                };
                stations.retain(|&station| is_reached(self, self.links.node_at(station).0));
                for number in
                    part.links(&self.map, &self.links, self.hazard.as_ref(), Extent::Narrow)
                {
                    if is_reached(self, number) {
                        let link = &mut self.links.all[number];
                        link.exit = link.exit.filter(|_| !own.is_shelter).or(Some(exit));
                        link.is_protected |= own.is_shelter;
                        stations.extend(link.span);
                    }
                }
            }
            for station in stations {
                let (link, node) = self.links.node_at(station);
                let point = self.map.point_at(station);
                let is_spared = own.is_shelter || self.links.all[link].is_protected;
                let sample = if is_spared { Sample::NEVER } else { self.sample_at(point) }
                    .closed_at(self.closed_at(point));
                let arrival = sample.arrival(self.times());
                let way_out = WayOut { exit, link, station, arrival, sample };
                let known = ways_out.entry(node).or_insert(way_out);
                *known = if arrival > known.arrival { way_out } else { *known };
            }
        }
        ways_out
    }

    fn graph(&self, ways_out: FxHashMap<u32, WayOut>) -> Result<Graph, Error> {
        let mut builder = Network::builder(self.links.nodes)?;
        let mut edges = Vec::new();
        let mut pieces = Vec::new();
        for (number, link) in (0..).zip(&self.links.all) {
            self.cut(link, link.span, &mut pieces);
            let access = self.map.style(link.road as usize).access;
            for way in (0..2).filter(|&way| access[way] != Access::Closed) {
                let Passage { time, arrival, .. } = Passage::over(&pieces, way);
                let edge = Edge::new(link.ends[way] as usize, link.ends[1 - way] as usize, time)
                    .lost_at(arrival);
                builder.add_edge(if access[way] == Access::Open {
                    edge
                } else {
                    edge.restricted()
                })?;
                edges.push(2 * number + way as u32);
            }
        }
        for nodes in &self.links.gates {
            for (&from, &to) in nodes
                .iter()
                .flat_map(|from| nodes.iter().map(move |to| (from, to)))
                .filter(|(from, to)| from != to)
            {
                builder.add_edge(Edge::new(from as usize, to as usize, 0.0).restricted())?;
                edges.push(NO_LINK);
            }
        }
        for (&node, way_out) in &ways_out {
            builder.add_exit(node as usize)?;
            builder.set_arrival(node as usize, way_out.arrival)?;
        }
        Ok(Graph { network: builder.build()?, edges, ways_out })
    }

    /// An exit counts where it joins the road, so the hazard may reach its own place unseen.
    fn early_exits(&self, exits: &[RoadExit]) -> Option<Caution> {
        let early = |exit: &RoadExit| {
            let ([Part::At(found)], Some(point), false) =
                (&exit.parts[..], exit.point, exit.is_shelter)
            else {
                return None;
            };
            let arrival = self.hazard_at(point);
            (arrival < self.hazard_at(self.map.point_at(found.station)))
                .then(|| format!("{} at {}", quoted(&exit.name), readable(arrival)))
        };
        let early: Vec<_> = exits.iter().filter_map(early).collect();
        let more =
            if early.len() > 1 { format!(", and {} more", early.len() - 1) } else { String::new() };
        let message = format!(
            "the hazard reaches an exit's own place before the road where it counts: {}{more}",
            early.first()?
        );
        Some(Caution::new(Doubt::ExitMoved, message, "draw a road to it, or leave it out"))
    }
}
