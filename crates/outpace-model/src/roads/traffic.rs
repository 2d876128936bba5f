//! Every vehicle at once, each on its last safe route: from roads to the engine's lanes, and back.

use outpace::traffic::{Lane, Party, simulate};
use outpace_base::{Error, Fault, grouped};
use rustc_hash::{FxHashMap, FxHashSet};

use super::deadlines::{OutsetEnd, RoadDeadlines};
use super::links::DirectedLink;
use super::spot::{Footing, Spot};
use crate::passage::{NEVER, Passage};
use crate::sweep::over_points;
use crate::{Bottleneck, KnownDeadline, Traffic, Verdict};

const METRES_A_VEHICLE: f64 = 7.5;
const MOST_VEHICLES: f64 = 50e6;
/// An exit within so many metres of a junction is at it, whichever of its roads that is on.
const JUNCTION_METRES: f64 = 15.0;

/// A link, and the node that it leads to. Under a turn restriction, there may be several for one link.
type LaneKey = (DirectedLink, usize);

/// The lanes that the routes use, each after the one that it leads to.
struct Forest<'a> {
    deadlines: RoadDeadlines<'a>,
    lanes: Vec<Lane>,
    /// Each one's key, and the other way round.
    keys: Vec<LaneKey>,
    numbers: FxHashMap<LaneKey, usize>,
    /// For each, the time from the end of its last road to the exit.
    last_walks: Vec<f64>,
}

impl Forest<'_> {
    fn after(&self, (_, node): LaneKey) -> Option<LaneKey> {
        self.deadlines.first_link(node)
    }

    /// When a lane must be left, if it is the last before an exit.
    fn exit_closes(&self, key: LaneKey) -> f64 {
        self.after(key).map_or(self.deadlines.at_node(key.1), |_| NEVER)
    }

    /// The vehicles an hour that a link lets out.
    fn capacity(&self, DirectedLink { link, direction }: DirectedLink) -> f64 {
        let style = self.deadlines.scenario.streets.style(link);
        f64::from(style.lanes[direction]) * style.capacity.expect("a road for cars has a capacity")
    }

    /// Of the links that end where this one does, the one that lets out the most.
    fn widest_beside(&self, directed: DirectedLink) -> DirectedLink {
        let links = &self.deadlines.scenario.streets.links;
        let arriving = links.leaving(links.end(directed)).map(DirectedLink::reversed);
        arriving.fold(directed, |widest, other| {
            if self.capacity(other) > self.capacity(widest) { other } else { widest }
        })
    }

    fn lane(&mut self, first: LaneKey) -> usize {
        let (streets, conditions) = (&self.deadlines.scenario.streets, self.deadlines.conditions);
        let route = std::iter::successors(Some(first), |&key| self.after(key));
        let unknown: Vec<_> = route.take_while(|next| !self.numbers.contains_key(next)).collect();
        for key @ (directed @ DirectedLink { link, direction }, node) in unknown.into_iter().rev() {
            let (pieces, arrival) = (conditions.pieces(link), conditions.arrival_on(link));
            let passage: Passage<()> = conditions.whole(directed, &pieces);
            let anywhere = pieces.iter().map(|piece| arrival(piece.sample)).fold(NEVER, f64::min);
            let next = self.after(key).map(|next| self.numbers[&next]);
            let (metres, mut capacity) =
                (streets.map.metres(streets.link(link).span), self.capacity(directed));
            let mut room =
                f64::from(streets.style(link).lanes[direction]) * metres / METRES_A_VEHICLE;
            if next.is_none() && metres < JUNCTION_METRES {
                capacity = capacity.max(self.capacity(self.widest_beside(directed.reversed())));
                room = room.max(passage.time * capacity / 3600.0 + 1.0);
            }
            self.lanes.push(Lane {
                next,
                time: passage.time,
                headway: 3600.0 / capacity,
                room: (room as usize).max(1),
                closes: [passage.arrival(), anywhere].map(|time| time.min(self.exit_closes(key))),
            });
            let last_walk = || self.deadlines.nodes.travel(node).unwrap_or(0.0);
            self.last_walks.push(next.map_or_else(last_walk, |next| self.last_walks[next]));
            self.numbers.insert(key, self.keys.len());
            self.keys.push(key);
        }
        self.numbers[&first]
    }

    /// A place's first lane, and its way along that. `None` if it needs no road, or has no way out.
    fn first_lane(&self, spot: &Spot) -> Option<(LaneKey, Passage<()>)> {
        let RoadDeadlines { scenario, conditions, .. } = self.deadlines;
        let Footing::Joins { link, station, .. } = spot.footing else { return None };
        let links = &scenario.streets.links;
        // Those who join at an exit take their turn with those who come by its widest road.
        let at_exit = |arriving, node| Some(((self.widest_beside(arriving), node), Passage::EMPTY));
        match self.deadlines.outset_on::<()>((link, station), &conditions.pieces(link)).end {
            OutsetEnd::NoWayOut => None,
            OutsetEnd::Exit(_) => {
                let node = links.all[link].ends[0] as usize;
                at_exit(links.leaving(node).next()?.reversed(), node)
            }
            OutsetEnd::Node(leg) => match (leg.along, self.deadlines.first_link(leg.node)) {
                (Some((directed, _)), _) => Some(((directed, leg.node), leg.passage)),
                (None, Some(key)) => {
                    Some((key, conditions.whole(key.0, &conditions.pieces(key.0.link))))
                }
                (None, None) => at_exit(links.leaving(leg.node).next()?.reversed(), leg.node),
            },
        }
    }

    /// A place's party, and the key of the lane whose number it still lacks.
    fn party(&self, spot: &Spot, vehicles: f64) -> Option<(Party, LaneKey)> {
        let RoadDeadlines { scenario, conditions, .. } = self.deadlines;
        let (first, passage) = self.first_lane(spot)?;
        // One who must wait does so at home, and walks to the road just in time.
        let walk: Passage<()> = conditions.approach(spot.ground, &scenario.cut_walk(spot));
        let closes = [walk.arrival(), passage.arrival().min(self.exit_closes(first))];
        Some((Party { lane: 0, vehicles, ready: walk.time, time: passage.time, closes }, first))
    }

    /// Lanes that are one link in truth each get an equal share of it.
    fn share_links(&mut self) {
        let mut counts = FxHashMap::<_, usize>::default();
        self.keys.iter().for_each(|&(directed, _)| *counts.entry(directed).or_default() += 1);
        for (lane, (directed, _)) in self.lanes.iter_mut().zip(&self.keys) {
            lane.headway *= counts[directed] as f64;
            lane.room = (lane.room / counts[directed]).max(1);
        }
    }

    /// For each road that holds vehicles up, its worst point. The worst comes first.
    fn bottlenecks(&self, loads: &[(f64, f64)]) -> Vec<Bottleneck> {
        let streets = &self.deadlines.scenario.streets;
        let bottleneck = |lane: usize| {
            let ((DirectedLink { link, direction }, _), (vehicles, held)) =
                (self.keys[lane], loads[lane]);
            Bottleneck {
                road: streets.name(link).clone(),
                point: streets.shown_point(streets.link(link).span[direction.opposite()]),
                vehicles: whole(vehicles),
                capacity: (3600.0 / self.lanes[lane].headway).round(),
                held,
            }
        };
        let held = (0..loads.len()).filter(|&lane| loads[lane].1 >= 1.0);
        let (mut bottlenecks, mut seen) =
            (Vec::from_iter(held.map(bottleneck)), FxHashSet::default());
        bottlenecks.sort_by(|one, other| other.held.total_cmp(&one.held));
        bottlenecks.retain(|bottleneck| seen.insert(bottleneck.road.clone()));
        bottlenecks
    }
}

/// A sum of fractions, rounded up.
fn whole(vehicles: f64) -> usize {
    (vehicles * (1.0 - 1e-9)).ceil() as usize
}

/// Each of the three lists has an item for each place.
pub(super) fn drive_out(
    deadlines: RoadDeadlines<'_>,
    spots: &[Option<Spot>],
    alone: &[Verdict],
    vehicles: &[f64],
) -> Result<Traffic, Error> {
    if vehicles.iter().map(|count| count.ceil()).sum::<f64>() > MOST_VEHICLES {
        let message = format!("there are more than {} vehicles", grouped(MOST_VEHICLES as usize));
        return Err(Error::new(Fault::TooLarge, message, "check that it is the right column"));
    }
    let mut forest = Forest {
        deadlines,
        lanes: Vec::new(),
        keys: Vec::new(),
        numbers: FxHashMap::default(),
        last_walks: Vec::new(),
    };
    let driving = spots.iter().zip(vehicles).enumerate().filter(|(_, (_, count))| **count > 0.0);
    let mut driving: Vec<_> =
        driving.filter_map(|(row, (spot, _))| Some((row, spot.as_ref()?))).collect();
    // Ties are settled by this order, which must not be the list's.
    driving
        .sort_by_cached_key(|&(row, spot)| (spot.point.map(f64::to_bits), vehicles[row].to_bits()));

    let (mut queued, mut out) =
        (vec![KnownDeadline::UNKNOWN; vehicles.len()], vec![f64::NAN; vehicles.len()]);
    let (mut rows, mut parties) = (Vec::new(), Vec::new());
    let found = over_points(driving.iter().map(|(_, spot)| spot.point), |number, ()| {
        let (row, spot) = driving[number];
        forest.party(spot, vehicles[row])
    });
    for ((row, _), party) in driving.into_iter().zip(found) {
        (queued[row], out[row]) = (alone[row].known(), alone[row].travel.unwrap_or(f64::NAN));
        if let Some((party, first)) = party {
            rows.push(row);
            parties.push(Party { lane: forest.lane(first), ..party });
        }
    }
    forest.share_links();
    let flow = simulate(&forest.lanes, &parties, &deadlines.scenario.overview.monitor)?;
    for (party, row) in rows.into_iter().enumerate() {
        out[row] = flow.out[party] + forest.last_walks[parties[party].lane];
        let found = queued[row].in_data().min(flow.spare[party]);
        queued[row] = KnownDeadline::new(found, out[row], deadlines.conditions.horizon);
    }
    let with_route = vehicles.iter().zip(&out).filter(|(_, out)| !out.is_nan());
    Ok(Traffic {
        vehicles: whole(with_route.map(|(count, _)| count).sum()),
        deadlines: queued,
        out,
        bottlenecks: forest.bottlenecks(&flow.loads),
    })
}
