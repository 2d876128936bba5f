//! Roads over a raster, against a plain search that moves a few centimetres at a time.

use fastrand::Rng;
use outpace::Status;
use outpace_geo::Point;
use outpace_model::{Extent, Place, PlaceStatus, Variation};

use crate::town::{
    CELL, CELLS, NEVER, ORIGIN, RandomTown, WALK, any_point, load, metres, towards, verdicts,
};

const STEP: f64 = 0.05;

impl RandomTown {
    fn arrival(&self, point: Point) -> f64 {
        let [col, up] = point.map(|part| ((part - ORIGIN) / CELL).floor());
        let is_inside = [col, up].iter().all(|part| (0.0..CELLS as f64).contains(part));
        if is_inside {
            self.arrivals[(CELLS - 1 - up as usize) * CELLS + col as usize]
        } else {
            NEVER
        }
    }

    /// The earliest arrival on a short step, whose middle may cut the corner of a cell.
    fn arrival_between(&self, from: Point, to: Point) -> f64 {
        (0..=8)
            .map(|eighths| self.arrival(towards(from, to, f64::from(eighths) / 8.0)))
            .fold(NEVER, f64::min)
    }

    /// Small steps along every line, each with its deadline, and whether a place may join there.
    fn plain_deadlines(&self) -> Vec<(Point, f64, bool)> {
        let mut points: Vec<_> =
            self.corners.iter().map(|&point| (point, f64::NEG_INFINITY, false)).collect();
        let mut moves = Vec::new();
        for line in &self.lines {
            for ends in line.corners.windows(2) {
                let [from, to] = [ends[0], ends[1]].map(|corner| self.corners[corner]);
                let steps = (metres(from, to) / STEP).ceil() as usize;
                let inner = points.len()..points.len() + steps - 1;
                points.extend((1..steps).map(|step| {
                    (towards(from, to, step as f64 / steps as f64), f64::NEG_INFINITY, false)
                }));
                let chain: Vec<_> = [ends[0]].into_iter().chain(inner).chain([ends[1]]).collect();
                chain.iter().for_each(|&point| points[point].2 |= !line.is_bridge);
                for way in (0..2).filter(|&way| line.is_allowed[way]) {
                    let mut pairs: Vec<_> =
                        chain.windows(2).map(|pair| [pair[way], pair[1 - way]]).collect();
                    if way == 0 {
                        pairs.reverse();
                    }
                    for [from, to] in pairs {
                        let (start, end) = (points[from].0, points[to].0);
                        let arrival = if line.is_protected {
                            NEVER
                        } else {
                            self.arrival_between(start, end)
                        };
                        moves.push((
                            from,
                            to,
                            metres(start, end) / line.speed,
                            arrival.min(line.closes),
                        ));
                    }
                }
            }
        }
        let exit = nearest(&points, self.exit);
        points[exit].1 = if self.lines[0].is_protected { NEVER } else { self.arrival(self.exit) };
        let mut is_changed = true;
        while std::mem::take(&mut is_changed) {
            for &(from, to, time, arrival) in &moves {
                let allowed = points[to].1.min(arrival) - time;
                if allowed > points[from].1 && from != exit {
                    (points[from].1, is_changed) = (allowed, true);
                }
            }
        }
        points
    }

    fn plain_deadline(&self, points: &[(Point, f64, bool)], home: Point) -> f64 {
        let (road, mut deadline, _) = points[nearest(points, home)];
        let steps = (metres(home, road) / STEP).ceil();
        for step in (0..steps as u32).rev().map(f64::from) {
            let [from, to] = [step, step + 1.0].map(|step| towards(home, road, step / steps));
            deadline = deadline.min(self.arrival_between(from, to)) - metres(from, to) / WALK;
        }
        deadline
    }
}

fn nearest(points: &[(Point, f64, bool)], to: Point) -> usize {
    let joinable = (0..points.len()).filter(|&point| points[point].2);
    joinable
        .min_by(|&one, &other| metres(points[one].0, to).total_cmp(&metres(points[other].0, to)))
        .unwrap()
}

fn is_near(one: f64, other: f64, slack: f64) -> bool {
    one == other || (one - other).abs() <= slack
}

#[test]
fn deadlines_are_those_of_small_steps() {
    let mut rng = Rng::with_seed(1);
    let (mut seen, mut earlier) = ([0; 5], 0);
    for _ in 0..60 {
        let town = RandomTown::new(&mut rng);
        let (scenario, plain) = (load(&town.files(), "s"), town.plain_deadlines());
        let homes = [(); 15].map(|()| any_point(&mut rng));
        for (home, verdict) in homes.into_iter().zip(verdicts(&scenario, &homes)) {
            seen[usize::from(Status::of(verdict.deadline).code())] += 1;
            let expected = town.plain_deadline(&plain, home);
            assert!(verdict.deadline <= expected + 0.3, "{home:?}: {verdict:?}, not {expected}");
            earlier += usize::from(!is_near(verdict.deadline, expected, 0.3));
        }
    }
    // The steps pass over a cell whose corner a line cuts by less than a centimetre.
    assert!(earlier < 9, "{earlier} of 900");
    assert!(seen[1..].iter().all(|&count| count > 20), "{seen:?}");
}

#[test]
fn the_law_holds_and_routes_and_searches_agree_with_each_verdict() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..200 {
        let town = RandomTown::new(&mut rng);
        let scenario = load(&town.files(), "s");
        for home in
            [any_point(&mut rng), any_point(&mut rng), town.corners[rng.usize(..10)], town.exit]
        {
            let start = Some(Place::Xy(home));
            let searched = scenario.clone().town(None, start).unwrap();
            let verdict = searched.outcomes().start().unwrap();
            let limit = verdict.deadline.clamp(-1e4, 1e4);
            for depart in [0.0, limit - 1e-6, limit + 1e-9] {
                let escape = scenario.escape(start, depart).unwrap();
                assert_eq!(escape.is_some(), depart < verdict.deadline);
                assert!(
                    escape.is_none_or(|escape| escape.travel() <= verdict.travel.unwrap() + 1e-6)
                );
            }
            let again = searched.vary(&Variation::default(), &[0], Extent::Places).unwrap();
            assert_eq!(again.places, [verdict.known()]);

            let Some(route) = searched.route(0) else {
                assert_eq!(verdict.status, PlaceStatus::On(Status::NoWayOut));
                continue;
            };
            assert!(is_near(route.deadline, verdict.deadline, 1e-9));
            assert!(is_near(route.travel(), verdict.travel.unwrap(), 1e-9));
            assert!(
                route.points[0] == home && metres(*route.points.last().unwrap(), town.exit) < 1e-6
            );
            let [of_route, of_place] =
                [&route.pinch, &verdict.pinch].map(|pinch| Some(pinch.as_ref()?.arrival));
            assert_eq!(of_route, of_place);
        }
    }
}
