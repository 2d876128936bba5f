//! Vehicles on a forest of roads, each of which lets out so many an hour, and holds so many.
//!
//! A vehicle drives a road in its free time, and then waits at its end: for its turn, and for room on
//! the next. Whoever has waited longest for that room gets it.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::Error;
use crate::terrain::Monitor;

/// One direction of one road. Times are 0 or more, in any one unit.
#[derive(Clone, Copy, Debug)]
pub struct Lane {
    /// The number of the lane that it leads to, which is an earlier one. `None` if it ends at an exit.
    pub next: Option<usize>,
    /// The time to drive it.
    pub time: f64,
    /// The least time between two vehicles that leave it.
    pub headway: f64,
    /// How many vehicles it holds.
    pub room: usize,
    /// A vehicle must be off it before the first time, or if it has waited there, the second.
    pub closes: [f64; 2],
}

/// Vehicles that join a lane part of the way along.
#[derive(Clone, Copy, Debug)]
pub struct Party {
    /// The number of that lane.
    pub lane: usize,
    /// How many they are. With a fraction, each of the next whole number counts for less than one.
    pub vehicles: f64,
    /// When they reach the lane.
    pub ready: f64,
    /// The time from there to its end.
    pub time: f64,
    /// They must be on the lane before the first time, and off it before the second.
    pub closes: [f64; 2],
}

/// What [`simulate`] finds.
#[derive(Debug)]
pub struct Flow {
    /// For each party, the least time that any of its vehicles has to spare.
    pub spare: Vec<f64>,
    /// For each party, when its last vehicle is out.
    pub out: Vec<f64>,
    /// For each lane, its vehicles, and the time for which its own capacity held the first of them back.
    pub loads: Vec<(f64, f64)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Lane(u32),
    Party(u32),
}

/// Times are 0 or more, and so in the order of their bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Vehicle {
    at_end: u64,
    party: u32,
}

#[derive(Clone, Default)]
struct State {
    /// In the order in which they reach its end.
    vehicles: VecDeque<Vehicle>,
    /// What they count for.
    load: f64,
    last_left: Option<f64>,
    waiting: VecDeque<Source>,
    /// Whether its first vehicle is among the next lane's `waiting`.
    is_blocked: bool,
}

struct Simulation<'a> {
    lanes: &'a [Lane],
    parties: &'a [Party],
    states: Vec<State>,
    at_home: Vec<u32>,
    /// What each vehicle of a party counts for.
    sizes: Vec<f64>,
    /// The lanes whose room is still to be filled.
    freed: Vec<usize>,
    events: BinaryHeap<Reverse<(u64, Source)>>,
    flow: Flow,
}

/// Drives every party out. Fails only if `monitor` stops it.
///
/// # Panics
///
/// If a party's lane, or a lane's next, is not among `lanes`.
pub fn simulate(lanes: &[Lane], parties: &[Party], monitor: &Monitor) -> Result<Flow, Error> {
    let flow = Flow {
        spare: vec![f64::INFINITY; parties.len()],
        out: vec![0.0; parties.len()],
        loads: vec![(0.0, 0.0); lanes.len()],
    };
    let at_home = parties.iter().map(|party| party.vehicles.ceil() as u32).collect();
    let mut simulation = Simulation {
        lanes,
        parties,
        states: vec![State::default(); lanes.len()],
        at_home,
        sizes: parties.iter().map(|party| party.vehicles / party.vehicles.ceil()).collect(),
        freed: Vec::new(),
        events: BinaryHeap::new(),
        flow,
    };
    // Trees share nothing, and one at a time stays in the cache.
    let mut roots: Vec<_> = (0..lanes.len()).collect();
    (0..lanes.len())
        .for_each(|lane| roots[lane] = lanes[lane].next.map_or(lane, |next| roots[next]));
    let mut order: Vec<_> =
        (0..parties.len()).filter(|&party| parties[party].vehicles > 0.0).collect();
    order.sort_by_key(|&party| roots[parties[party].lane]);
    let (mut done, mut steps) = (0, 0_usize);
    for tree in
        order.chunk_by(|&one, &other| roots[parties[one].lane] == roots[parties[other].lane])
    {
        simulation.events.extend(
            tree.iter().map(|&party| {
                Reverse((parties[party].ready.to_bits(), Source::Party(party as u32)))
            }),
        );
        while let Some(Reverse((time, source))) = simulation.events.pop() {
            simulation.ask_to_move(source, f64::from_bits(time));
            steps += 1;
            if steps % (1 << 16) == 0 {
                monitor.report("driving everyone out", done as f64 / order.len() as f64)?;
            }
        }
        done += tree.len();
    }
    Ok(simulation.flow)
}

impl Simulation<'_> {
    /// When a lane's first vehicle may leave, if there is room ahead.
    fn due(&self, lane: usize) -> Option<f64> {
        let state = &self.states[lane];
        let first = state.vehicles.front().filter(|_| !state.is_blocked)?;
        let headway = self.lanes[lane].headway * self.sizes[first.party as usize];
        let at_end = f64::from_bits(first.at_end);
        Some(state.last_left.map_or(at_end, |last| at_end.max(last + headway)))
    }

    fn schedule(&mut self, lane: usize) {
        self.events.extend(
            self.due(lane).map(|time| Reverse((time.to_bits(), Source::Lane(lane as u32)))),
        );
    }

    fn has_room(&self, lane: usize) -> bool {
        // Fractions do not add up exactly.
        self.states[lane].load + 1e-6 < self.lanes[lane].room as f64
    }

    fn ask_to_move(&mut self, source: Source, now: f64) {
        match source {
            Source::Party(party) => {
                let lane = self.parties[party as usize].lane;
                while self.at_home[party as usize] > 0 && self.has_room(lane) {
                    self.leave_home(party as usize, now);
                }
                self.states[lane]
                    .waiting
                    .extend((self.at_home[party as usize] > 0).then_some(source));
            }
            // Another vehicle has come before the one that this was for.
            Source::Lane(lane) if self.due(lane as usize) != Some(now) => {}
            Source::Lane(lane) => {
                match self.lanes[lane as usize].next.filter(|&next| !self.has_room(next)) {
                    Some(next) => {
                        self.states[lane as usize].is_blocked = true;
                        self.states[next].waiting.push_back(source);
                    }
                    None => self.move_up(lane as usize, now),
                }
            }
        }
    }

    fn enter(&mut self, lane: usize, party: u32, at_end: f64) {
        self.states[lane].load += self.sizes[party as usize];
        let (vehicle, vehicles) =
            (Vehicle { at_end: at_end.to_bits(), party }, &mut self.states[lane].vehicles);
        let is_last = vehicles.back().is_none_or(|last| last.at_end <= vehicle.at_end);
        let place = if is_last {
            vehicles.len()
        } else {
            vehicles.partition_point(|ahead| ahead.at_end <= vehicle.at_end)
        };
        vehicles.insert(place, vehicle);
        if place == 0 {
            self.schedule(lane);
        }
    }

    fn leave_home(&mut self, party: usize, now: f64) {
        let Party { lane, time, closes, .. } = self.parties[party];
        self.at_home[party] -= 1;
        self.flow.spare[party] =
            self.flow.spare[party].min(closes[0] - now).min(closes[1] - now - time);
        self.enter(lane, party as u32, now + time);
    }

    /// Lets a lane's first vehicle go, and fills the room that it leaves, and so on back along the queue.
    fn move_up(&mut self, lane: usize, now: f64) {
        self.let_go(lane, now);
        while let Some(&lane) = self.freed.last() {
            match self.has_room(lane).then(|| self.states[lane].waiting.pop_front()).flatten() {
                Some(Source::Lane(behind)) => self.let_go(behind as usize, now),
                Some(source @ Source::Party(party)) => {
                    self.leave_home(party as usize, now);
                    if self.at_home[party as usize] > 0 {
                        self.states[lane].waiting.push_front(source);
                    }
                }
                None => _ = self.freed.pop(),
            }
        }
    }

    fn let_go(&mut self, lane: usize, now: f64) {
        let (Lane { next, closes, .. }, state) = (self.lanes[lane], &mut self.states[lane]);
        let Some(Vehicle { at_end, party }) = state.vehicles.pop_front() else { return };
        let at_end = f64::from_bits(at_end);
        let (load, spare) = (&mut self.flow.loads[lane], &mut self.flow.spare[party as usize]);
        load.0 += self.sizes[party as usize];
        state.load -= self.sizes[party as usize];
        if let Some(last) = state.last_left.replace(now).filter(|_| !state.is_blocked) {
            load.1 += now - at_end.max(last);
        }
        state.is_blocked = false;
        let is_first_lane = self.parties[party as usize].lane == lane;
        // A wait that is only rounding is none.
        match now - at_end > 1e-6 {
            true => *spare = spare.min(closes[1] - now),
            false if !is_first_lane => *spare = spare.min(closes[0] - now),
            false => {}
        }
        self.schedule(lane);
        match next {
            Some(next) => self.enter(next, party, now + self.lanes[next].time),
            None => self.flow.out[party as usize] = now,
        }
        self.freed.push(lane);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NEVER: f64 = f64::INFINITY;

    fn lane(next: Option<usize>, time: f64, headway: f64, room: usize) -> Lane {
        Lane { next, time, headway, room, closes: [NEVER; 2] }
    }

    fn party(lane: usize, vehicles: u32, ready: f64, time: f64) -> Party {
        Party { lane, vehicles: vehicles.into(), ready, time, closes: [NEVER; 2] }
    }

    fn flow(lanes: &[Lane], parties: &[Party]) -> Flow {
        simulate(lanes, parties, &Monitor::default()).unwrap()
    }

    #[test]
    fn the_narrowest_road_sets_the_pace_and_is_blamed() {
        let lanes =
            [lane(None, 10.0, 1.0, 99), lane(Some(0), 20.0, 4.0, 9), lane(Some(1), 30.0, 2.0, 99)];
        let flow = flow(&lanes, &[party(2, 100, 5.0, 30.0)]);
        assert_eq!(flow.out, [65.0 + 99.0 * 4.0]);
        assert!(
            flow.loads[0] == (100.0, 0.0)
                && flow.loads[1] == (100.0, 2.0 + 98.0 * 4.0)
                && flow.loads[2].1 < 50.0,
            "{:?}",
            flow.loads
        );
    }

    #[test]
    fn fractions_of_vehicles_add_up() {
        let lanes = [lane(None, 1.0, 6.0, 2), lane(Some(0), 1.0, 1.0, 3)];
        let parties = [Party { vehicles: 1.25, ..party(1, 0, 0.0, 1.0) }; 80];
        let flow = flow(&lanes, &parties);
        assert_eq!(flow.loads[0].0, 100.0);
        assert_eq!(flow.out.into_iter().fold(0.0, f64::max), 2.0 + (100.0 - 0.625) * 6.0);
    }

    #[test]
    fn roads_that_merge_take_turns() {
        let lanes =
            [lane(None, 1.0, 10.0, 1), lane(Some(0), 1.0, 1.0, 99), lane(Some(0), 1.0, 1.0, 99)];
        assert_eq!(
            flow(&lanes, &[party(1, 5, 0.0, 1.0), party(2, 20, 0.5, 1.0)]).out,
            [2.0 + 80.0, 2.0 + 240.0]
        );
    }

    #[test]
    fn a_full_road_keeps_vehicles_on_the_one_behind_and_at_home() {
        for (room, left_home, left_road) in [(99, 0.0, 10.0), (5, 1.0, 42.0), (2, 22.0, 72.0)] {
            let lanes = [
                lane(None, 1.0, 10.0, room),
                Lane { closes: [NEVER, 1000.0], ..lane(Some(0), 1.0, 1.0, 5.max(2 * room - 1)) },
            ];
            let at_home = Party { closes: [500.0, NEVER], ..party(1, 10, 0.0, 1.0) };
            assert_eq!(
                flow(&lanes, &[party(1, 10, 0.0, 1.0)]).spare,
                [1000.0 - left_road],
                "{room}"
            );
            assert_eq!(flow(&lanes, &[at_home]).spare, [500.0 - left_home], "{room}");
        }
    }
}
