//! The engine for networks, against a runner who moves in small steps.

use fastrand::Rng;
use outpace::roads::{Edge, Network, Pinch};
use outpace::{Error, Status};

const NEVER: f64 = f64::INFINITY;
/// By then the hazard has taken all that it will.
const LATE: i32 = 60;

#[derive(Clone, Copy, Debug)]
struct Road {
    from: usize,
    to: usize,
    time: i32,
    arrival: f64,
    is_restricted: bool,
}

#[derive(Debug)]
struct Town {
    roads: Vec<Road>,
    arrivals: Vec<f64>,
    exits: Vec<usize>,
    public: Option<usize>,
}

impl Town {
    fn random(rng: &mut Rng) -> Self {
        let nodes = rng.usize(1..12);
        let hazard = [0, 2, 6][rng.usize(..3)];
        let arrival =
            |rng: &mut Rng| if rng.u8(..8) < hazard { rng.i32(-3..LATE).into() } else { NEVER };
        let gates = rng.u8(..3);
        let road = |rng: &mut Rng| Road {
            from: rng.usize(..nodes),
            to: rng.usize(..nodes),
            time: rng.i32(0..8),
            arrival: arrival(rng),
            is_restricted: rng.u8(..6) < gates,
        };
        Self {
            roads: (0..rng.usize(..4 * nodes)).map(|_| road(rng)).collect(),
            arrivals: (0..nodes).map(|_| arrival(rng).max(arrival(rng))).collect(),
            exits: (0..rng.usize(..3)).map(|_| rng.usize(..nodes)).collect(),
            public: rng.bool().then(|| rng.usize(..nodes)),
        }
    }

    fn network(&self) -> Network {
        let mut builder = Network::builder(self.arrivals.len()).unwrap();
        for road in &self.roads {
            let edge = Edge::new(road.from, road.to, road.time.into()).lost_at(road.arrival);
            builder.add_edge(if road.is_restricted { edge.restricted() } else { edge }).unwrap();
        }
        (0..)
            .zip(&self.arrivals)
            .for_each(|(node, &time)| builder.set_arrival(node, time).unwrap());
        self.exits.iter().for_each(|&exit| builder.add_exit(exit).unwrap());
        self.public.inspect(|&node| builder.add_public(node).unwrap());
        builder.build().unwrap()
    }

    /// Every node that some of the roads lead to from this one.
    fn beyond(&self, node: usize, takes: fn(&Road) -> bool) -> Vec<usize> {
        let mut found = vec![node];
        for _ in &self.arrivals {
            let onward = self.roads.iter().filter(|road| takes(road) && found.contains(&road.from));
            found.extend(
                onward.map(|road| road.to).filter(|to| !found.contains(to)).collect::<Vec<_>>(),
            );
        }
        found
    }

    fn has_open_way(&self, node: usize) -> bool {
        self.beyond(node, |road| !road.is_restricted).iter().any(|node| self.exits.contains(node))
    }

    fn may_take_restricted(&self, node: usize) -> bool {
        let (open, any) =
            (self.beyond(node, |road| !road.is_restricted), self.beyond(node, |_| true));
        match self.public.filter(|public| any.contains(public)) {
            Some(public) => !open.contains(&public),
            None => self.exits.iter().any(|exit| any.contains(exit) && !open.contains(exit)),
        }
    }

    /// Follows everyone who could be anywhere, a unit of time at a go. They may wait, on a node or
    /// part of the way along a road.
    fn earliest_escape(&self, start: usize, depart: i32) -> Option<f64> {
        let is_open: Vec<_> =
            (0..self.arrivals.len()).map(|node| self.has_open_way(node)).collect();
        let is_free: Vec<_> =
            (0..is_open.len()).map(|node| self.may_take_restricted(node)).collect();
        let may_take =
            |road: &Road| is_free[road.from] || (!road.is_restricted && is_open[road.to]);
        let mut on_node: Vec<_> = (0..is_open.len()).map(|node| node == start).collect();
        let mut along = vec![None; self.roads.len()];
        for now in (depart..depart + 100).map(f64::from) {
            (0..on_node.len()).for_each(|node| on_node[node] &= now < self.arrivals[node]);
            for _ in &self.arrivals {
                for (road, along) in self.roads.iter().zip(&mut along) {
                    let enters = on_node[road.from] && may_take(road);
                    *along = along.or(enters.then_some(0)).filter(|_| now < road.arrival);
                    on_node[road.to] |= *along >= Some(road.time) && now < self.arrivals[road.to];
                }
            }
            if self.exits.iter().any(|&exit| on_node[exit]) {
                return Some(now);
            }
            along.iter_mut().flatten().for_each(|along| *along += 1);
        }
        None
    }
}

fn towns(seed: u64) -> impl Iterator<Item = Town> {
    let mut rng = Rng::with_seed(seed);
    (0..1500).map(move |_| Town::random(&mut rng))
}

#[test]
fn an_escape_is_the_earliest_and_exists_exactly_before_the_deadline() {
    let mut seen = [0; 5];
    for town in towns(1) {
        let network = town.network();
        let deadline = network.deadline().unwrap();
        for node in 0..network.nodes() {
            let limit = deadline.at(node).unwrap();
            seen[usize::from(deadline.status(node).unwrap().code())] += 1;
            let near = limit.clamp(-100.0, LATE.into()) as i32;
            for depart in [0, near - 1, near] {
                let expected = town.earliest_escape(node, depart);
                let escape = network.escape(node, depart.into()).unwrap();
                assert_eq!(
                    escape.as_ref().map(|escape| escape.time()),
                    expected,
                    "{town:?} from {node}"
                );
                assert_eq!(expected.is_some(), f64::from(depart) < limit, "{town:?} from {node}");
                let edges = escape.iter().flat_map(|escape| escape.route().edges());
                let time = depart + edges.map(|&edge| town.roads[edge].time).sum::<i32>();
                assert!(expected.is_none_or(|expected| expected == time.into()));
            }
        }
    }
    assert!(seen[1..].iter().all(|&count| count > 100), "{seen:?}");
}

#[test]
fn the_last_safe_route_allows_the_deadline_and_closes_at_its_pinch_point() {
    for town in towns(2) {
        let network = town.network();
        let deadline = network.deadline().unwrap();
        for node in 0..town.arrivals.len() {
            let Some(route) = deadline.route(node) else {
                assert_eq!(deadline.status(node), Some(Status::NoWayOut));
                continue;
            };
            let mut limits = vec![(town.arrivals[node], Pinch::Node(node))];
            let mut elapsed = 0.0;
            for (&edge, ends) in route.edges().iter().zip(route.nodes().windows(2)) {
                let road = town.roads[edge];
                assert_eq!([road.from, road.to], ends);
                elapsed += f64::from(road.time);
                limits.push((road.arrival - elapsed, Pinch::Edge(edge)));
                limits.push((town.arrivals[road.to] - elapsed, Pinch::Node(road.to)));
            }
            let (limit, pinch) =
                limits.into_iter().min_by(|one, other| one.0.total_cmp(&other.0)).unwrap();
            assert_eq!(
                (deadline.at(node), deadline.pinch(node)),
                (Some(limit), limit.is_finite().then_some(pinch))
            );
            assert_eq!(
                (deadline.travel(node), deadline.exit(node)),
                (Some(elapsed), Some(route.end()))
            );
            assert!(town.exits.contains(&route.end()));
            let is_restricted = route.edges().iter().any(|&edge| town.roads[edge].is_restricted);
            assert_eq!(network.needs_restricted(node), !town.has_open_way(node));
            assert!(is_restricted || town.has_open_way(node));
        }
    }
}

#[test]
fn a_new_exit_makes_no_deadline_earlier() {
    for mut town in towns(9) {
        let before = town.network().deadline().unwrap();
        town.exits.push(town.roads.len() % town.arrivals.len());
        let after = town.network().deadline().unwrap();
        assert!((0..town.arrivals.len()).all(|node| after.at(node) >= before.at(node)), "{town:?}");
    }
}

#[test]
fn with_no_hazard_the_last_safe_route_is_the_quickest() {
    for mut town in towns(3) {
        town.arrivals.fill(NEVER);
        town.roads.iter_mut().for_each(|road| road.arrival = NEVER);
        let deadline = town.network().deadline().unwrap();
        (0..town.arrivals.len())
            .for_each(|node| assert_eq!(deadline.travel(node), town.earliest_escape(node, 0)));
    }
}

#[test]
fn bad_nodes_and_times_are_errors() {
    let mut builder = Network::builder(2).unwrap();
    assert!(matches!(
        builder.add_edge(Edge::new(0, 2, 1.0)),
        Err(Error::NoSuchNode { node: 2, .. })
    ));
    for edge in [-1.0, f64::NAN, NEVER].map(|time| Edge::new(0, 1, time)) {
        assert!(matches!(builder.add_edge(edge), Err(Error::Setting { .. })));
    }
    assert!(builder.set_arrival(0, f64::NAN).is_err() && builder.add_exit(2).is_err());
    let network = builder.build().unwrap();
    assert!(network.escape(2, 0.0).is_err() && network.escape(0, NEVER).is_err());
    assert_eq!(network.deadline().unwrap().at(2), None);
}

#[test]
fn large_networks_of_any_spread_of_times_agree_with_plain_relaxation() {
    let mut rng = Rng::with_seed(7);
    for round in 0..40 {
        let nodes = if round == 0 { 25_000 } else { 600 };
        let (decades, offset) = ([0.3, 2.0, 12.0][round % 3], [0.0, -1e4, 1e15][round / 3 % 3]);
        let mut builder = Network::builder(nodes).unwrap();
        let mut edge = |_| {
            let time = if rng.u8(..50) == 0 { 0.0 } else { 10_f64.powf(decades * rng.f64()) };
            let arrival = if rng.u8(..3) == 0 { offset + 300.0 * rng.f64() } else { NEVER };
            (rng.usize(1..nodes), rng.usize(..nodes), time, arrival)
        };
        let edges: Vec<_> = (0..4 * nodes).map(&mut edge).collect();
        let mut expected = vec![f64::NEG_INFINITY; nodes];
        expected[0] = NEVER;
        let mut is_changed = true;
        while std::mem::take(&mut is_changed) {
            for &(from, to, time, arrival) in &edges {
                let allowed = expected[to].min(arrival) - time;
                is_changed |= allowed > expected[from];
                expected[from] = allowed.max(expected[from]);
            }
        }
        for &(from, to, time, arrival) in &edges {
            builder.add_edge(Edge::new(from, to, time).lost_at(arrival)).unwrap();
        }
        builder.add_exit(0).unwrap();
        let deadline = builder.build().unwrap().deadline().unwrap();
        assert!((0..nodes).all(|node| deadline.at(node) == Some(expected[node])), "round {round}");
    }
}

#[test]
fn the_only_ways_out_are_the_edges_whose_loss_strands_a_node() {
    let (mut rng, mut found) = (Rng::with_seed(3), 0);
    for _ in 0..3000 {
        let town = Town::random(&mut rng);
        let (network, closed) = (town.network(), rng.usize(..20));
        let ways = network.only_ways(|edge| edge == closed).unwrap();
        let without = |lost: usize| {
            let arrival = |edge| if edge == lost || edge == closed { 0.0 } else { NEVER };
            network.retimed(|edge| [1.0, arrival(edge)], |_| NEVER).unwrap().deadline().unwrap()
        };
        let each: Vec<_> = (0..town.roads.len()).map(without).collect();
        let starts = [(); 2].map(|()| rng.usize(..town.arrivals.len()));
        let gets_out = |deadline: &outpace::roads::Deadline| {
            starts.iter().any(|&node| deadline.at(node) == Some(NEVER))
        };
        let mut listed: Vec<_> =
            std::iter::successors(ways.first(starts), |&edge| ways.after(edge)).collect();
        listed.sort_unstable();
        let stranding =
            (0..each.len()).filter(|&edge| gets_out(&without(closed)) && !gets_out(&each[edge]));
        assert_eq!(listed, stranding.collect::<Vec<_>>(), "{town:?} {starts:?} {closed}");
        found += listed.len();
    }
    assert!(found > 300);
}
