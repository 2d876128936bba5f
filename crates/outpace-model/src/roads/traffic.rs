//! Every vehicle at once, each on its last safe route: from roads to the engine's lanes, and back.

use outpace::traffic::{Lane, Party, simulate};
use outpace_base::{Error, Fault, grouped};
use rustc_hash::{FxHashMap, FxHashSet};

use super::deadlines::{OutsetEnd, RoadDeadlines};
use super::links::DirectedLink;
use super::passage::NEVER;
use super::spot::Spot;
use crate::{Bottleneck, Traffic, Verdict};

const METRES_A_VEHICLE: f64 = 7.5;
const MOST_VEHICLES: f64 = 50e6;

/// The lanes that the routes use, each after the one that it leads to.
struct Forest<'a> {
    deadlines: RoadDeadlines<'a>,
    lanes: Vec<Lane>,
    /// Each one's link, and the other way round.
    links: Vec<DirectedLink>,
    numbers: FxHashMap<DirectedLink, usize>,
}

impl Forest<'_> {
    fn after(&self, directed: DirectedLink) -> Option<DirectedLink> {
        self.deadlines.first_link(self.deadlines.scenario.streets.links.end(directed))
    }

    /// When the exit at a link's end is lost, if it ends at one.
    fn exit_closes(&self, directed: DirectedLink) -> f64 {
        let end = self.deadlines.scenario.streets.links.end(directed);
        self.after(directed).map_or(self.deadlines.at_node(end), |_| NEVER)
    }

    fn lane(&mut self, first: DirectedLink) -> usize {
        let (streets, conditions) = (&self.deadlines.scenario.streets, self.deadlines.conditions);
        let route = std::iter::successors(Some(first), |&directed| self.after(directed));
        let unknown: Vec<_> = route.take_while(|next| !self.numbers.contains_key(next)).collect();
        for directed @ DirectedLink { link, direction } in unknown.into_iter().rev() {
            let (style, pieces) = (streets.style(link), conditions.pieces(link));
            let (passage, arrival) =
                (conditions.whole(directed, &pieces), conditions.arrival_on(link));
            let anywhere = pieces.iter().map(|piece| arrival(piece.sample)).fold(NEVER, f64::min);
            let lanes = f64::from(style.lanes[direction]);
            let room = lanes * streets.map.metres(streets.link(link).span) / METRES_A_VEHICLE;
            self.lanes.push(Lane {
                next: self.after(directed).map(|next| self.numbers[&next]),
                time: passage.time,
                headway: 3600.0 / (lanes * style.capacity.expect("a road for cars has a capacity")),
                room: (room as usize).max(1),
                closes: [passage.arrival(), anywhere]
                    .map(|time| time.min(self.exit_closes(directed))),
            });
            self.numbers.insert(directed, self.links.len());
            self.links.push(directed);
        }
        self.numbers[&first]
    }

    /// `None` if it needs no road, or has no way out.
    fn party(&mut self, spot: &Spot, vehicles: u32) -> Option<Party> {
        let RoadDeadlines { scenario, conditions, .. } = self.deadlines;
        let OutsetEnd::Node(leg) = self.deadlines.outset(spot, &[]).end else { return None };
        let (first, passage) = match leg.along {
            Some((directed, _)) => (directed, leg.passage),
            None => {
                let first = self.deadlines.first_link(leg.node)?;
                (first, conditions.whole(first, &conditions.pieces(first.link)))
            }
        };
        // One who must wait does so at home, and walks to the road just in time.
        let walk = conditions.approach(spot.ground, &scenario.cut_walk(spot));
        let closes = [walk.arrival(), passage.arrival().min(self.exit_closes(first))];
        Some(Party {
            lane: self.lane(first),
            vehicles,
            ready: walk.time,
            time: passage.time,
            closes,
        })
    }

    /// For each road that holds vehicles up, its worst point. The worst comes first.
    fn bottlenecks(&self, loads: &[(usize, f64)]) -> Vec<Bottleneck> {
        let streets = &self.deadlines.scenario.streets;
        let bottleneck = |lane: usize| {
            let (DirectedLink { link, direction }, (vehicles, held)) =
                (self.links[lane], loads[lane]);
            Bottleneck {
                road: streets.name(link).clone(),
                point: streets.shown_point(streets.link(link).span[direction.opposite()]),
                vehicles,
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
    let mut forest =
        Forest { deadlines, lanes: Vec::new(), links: Vec::new(), numbers: FxHashMap::default() };
    let (mut queued, mut out) = (vec![f64::NAN; vehicles.len()], vec![f64::NAN; vehicles.len()]);
    let (mut rows, mut parties) = (Vec::new(), Vec::new());
    for (row, (spot, &count)) in spots.iter().zip(vehicles).enumerate() {
        let (Some(spot), true) = (spot, count > 0.0) else { continue };
        (queued[row], out[row]) = (alone[row].deadline, alone[row].travel.unwrap_or(f64::NAN));
        if let Some(party) = forest.party(spot, count.ceil() as u32) {
            rows.push(row);
            parties.push(party);
        }
    }
    let flow = simulate(&forest.lanes, &parties, &deadlines.scenario.overview.monitor)?;
    for (party, row) in rows.into_iter().enumerate() {
        (queued[row], out[row]) = (queued[row].min(flow.spare[party]), flow.out[party]);
    }
    let driving = vehicles.iter().zip(&out).filter(|(_, out)| !out.is_nan());
    Ok(Traffic {
        vehicles: driving.map(|(count, _)| count.ceil() as usize).sum(),
        deadlines: queued,
        out,
        bottlenecks: forest.bottlenecks(&flow.loads),
    })
}
