//! What a change to a scenario can do to a lone runner's deadline, on roads and on a terrain.

use fastrand::Rng;
use outpace_geo::Point;
use outpace_io::Memory;
use outpace_io::scenario::Loader;
use outpace_model::Verdict;
use serde_json::json;

use crate::town::{
    CELL, CELLS, NEVER, ORIGIN, RandomTown, any_point, load, raster, towards, verdicts,
};

const HAZARDS: [&str; 3] =
    ["", ", clearance = 0, complete = true", ", clearance = 12, margin = '9 s'"];

/// A scenario `s`, with its arrivals and a way to choose a point that an exit or a change may have.
struct Sample {
    files: Memory,
    arrivals: Vec<f64>,
    points: Vec<Point>,
    has_clearance: bool,
}

fn gated_town(rng: &mut Rng) -> RandomTown {
    let mut town = RandomTown::new(rng);
    let classes = [["primary", "residential", "track"], ["residential", "residential", "track"]]
        [rng.usize(..2)];
    town.lines.iter_mut().for_each(|line| line.class = classes[rng.usize(..3)]);
    town.gates = (0..rng.usize(..4)).map(|_| point_on_road(&town, rng)).collect();
    town.hazard = HAZARDS[rng.usize(..3)];
    town
}

fn point_on_road(town: &RandomTown, rng: &mut Rng) -> Point {
    let line =
        rng.choice(town.lines.iter().filter(|line| !line.is_bridge).collect::<Vec<_>>()).unwrap();
    towards(
        town.corners[line.corners[0]],
        town.corners[line.corners[1]],
        [0.0, rng.f64(), 1.0][rng.usize(..3)],
    )
}

fn roads(rng: &mut Rng) -> Sample {
    let town = gated_town(rng);
    let points = (0..4).map(|_| point_on_road(&town, rng)).collect();
    Sample {
        files: town.files(),
        has_clearance: !town.hazard.is_empty(),
        arrivals: town.arrivals,
        points,
    }
}

fn terrain(rng: &mut Rng) -> Sample {
    let arrivals = RandomTown::new(rng).arrivals;
    let mut speeds: Vec<_> =
        (0..CELLS * CELLS).map(|_| [0.0, 0.5, 1.0, 2.0][rng.usize(..4)]).collect();
    let mut passable = || {
        let [row, col] = [rng.usize(..CELLS), rng.usize(..CELLS)];
        speeds[row * CELLS + col] = 1.0;
        [col, CELLS - 1 - row].map(|cells| ORIGIN + CELL * (cells as f64 + 0.5))
    };
    let (exit, points) = (passable(), (0..4).map(|_| passable()).collect());
    let hazard = HAZARDS[rng.usize(..3)];
    let keys = format!(
        "terrain = {{ file = 't', speed = 'values' }}\nhazard = {{ arrival = 'a', unit = 's'{hazard} }}\nexits = [{{ xy = {exit:?} }}]"
    );
    let files =
        Memory::default().with("s", keys).with("t", raster(&speeds)).with("a", raster(&arrivals));
    Sample { files, arrivals, points, has_clearance: !hazard.is_empty() }
}

fn square([x, y]: Point) -> String {
    let ring = [[-9.0, -9.0], [9.0, -9.0], [9.0, 9.0], [-9.0, 9.0], [-9.0, -9.0]]
        .map(|[across, up]| [x + across, y + up]);
    json!({"type": "Feature", "properties": {}, "geometry": {"type": "Polygon", "coordinates": [ring]}}).to_string()
}

/// Whether a change may only help, and the files with it as the scenario `changed`.
fn changes(sample: &Sample, rng: &mut Rng) -> Vec<(bool, String, Memory)> {
    let [point, area] = [(); 2].map(|()| *rng.choice(&sample.points).unwrap());
    let mut earlier = sample.arrivals.clone();
    for _ in 0..8 {
        let time = &mut earlier[rng.usize(..CELLS * CELLS)];
        // At the hazard's edge, a cell that is reached late is lost later than one that is never reached.
        if *time < NEVER || sample.has_clearance {
            *time = time.min(rng.u8(1..).into());
        }
    }
    let files = sample.files.clone().with("area", square(area)).with("earlier", raster(&earlier));
    let mut all = vec![
        (true, "speed_factor = 1.7".to_owned()),
        (false, "hazard.arrival = 'earlier'".to_owned()),
    ];
    for part in [format!("xy = {point:?}"), "file = 'area'".to_owned()] {
        all.extend([
            (true, format!("[[exits]]\n{part}")),
            (true, format!("[[exits]]\n{part}\nshelter = true")),
            (true, format!("[[protected]]\n{part}")),
            (false, format!("[[closures]]\n{part}\nat = {}", rng.u8(..))),
        ]);
    }
    let with_files = |(helps, keys): (bool, String)| {
        (helps, keys.clone(), files.clone().with("changed", format!("extends = 's'\n{keys}")))
    };
    all.into_iter().map(with_files).collect()
}

fn in_data(verdicts: Vec<Verdict>) -> impl Iterator<Item = f64> {
    verdicts.into_iter().map(|verdict| verdict.known().in_data())
}

fn is_before(one: f64, other: f64) -> bool {
    one < other - 1e-3
}

#[test]
fn help_never_makes_a_deadline_earlier_and_harm_never_makes_one_later() {
    for (kind, make) in [("roads", roads as fn(&mut Rng) -> Sample), ("terrain", terrain)] {
        let mut moved = [0; 10];
        for seed in 0..150 {
            let rng = &mut Rng::with_seed(seed);
            let sample = make(rng);
            let homes: Vec<_> =
                (0..30).map(|_| any_point(rng)).chain(sample.points.clone()).collect();
            let Ok(base) = Loader::new(&sample.files).load("s") else { continue };
            let before: Vec<_> = in_data(verdicts(&base.scenario(), &homes)).collect();
            for (number, (helps, keys, files)) in changes(&sample, rng).into_iter().enumerate() {
                let after = in_data(verdicts(&load(&files, "changed"), &homes));
                for ((&before, after), home) in before.iter().zip(after).zip(&homes) {
                    let [worse, better] = if helps { [before, after] } else { [after, before] };
                    assert!(
                        !is_before(better, worse),
                        "{kind} {seed}, {home:?}, from {before} to {after} with {keys}"
                    );
                    moved[number] += usize::from(is_before(worse, better));
                }
            }
        }
        assert!(moved.iter().all(|&homes| homes > 20), "{kind}: {moved:?}");
    }
}

#[test]
fn the_order_of_the_features_changes_nothing() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let mut town = gated_town(rng);
        let homes: Vec<_> = (0..30).map(|_| any_point(rng)).chain(town.corners.clone()).collect();
        let before = verdicts(&load(&town.files(), "s"), &homes);
        rng.shuffle(&mut town.lines);
        rng.shuffle(&mut town.gates);
        for ((before, after), home) in
            before.iter().zip(verdicts(&load(&town.files(), "s"), &homes)).zip(&homes)
        {
            let [one, other] = [before.deadline, after.deadline].map(|time| time.clamp(-1e9, 1e9));
            assert!(
                before.status == after.status && (one - other).abs() < 1e-6,
                "{seed}, {home:?}: {before:?}, {after:?}"
            );
        }
    }
}

#[test]
fn a_floor_is_the_datas_end_less_the_route_and_only_where_the_way_never_closes() {
    let mut floors = 0;
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let sample = [roads, terrain][seed as usize % 2](rng);
        let homes = [(); 20].map(|()| any_point(rng));
        let [open, complete] = [false, true].map(|is_complete| {
            let keys =
                format!("extends = 's'\nhazard = {{ complete = {is_complete}, margin = '9 s' }}");
            verdicts(&load(&sample.files.clone().with("changed", keys), "changed"), &homes)
        });
        for (open, complete) in
            open.iter().zip(complete).filter(|(open, _)| !open.deadline.is_nan())
        {
            assert_eq!(open.known().is_floor, complete.deadline == NEVER);
            let floor = complete
                .travel
                .filter(|_| open.known().is_floor)
                .map(|travel| 400.0 - 9.0 - travel);
            assert_eq!(open.deadline, floor.unwrap_or(complete.deadline));
            floors += usize::from(floor.is_some());
        }
    }
    assert!(floors > 50, "{floors}");
}
