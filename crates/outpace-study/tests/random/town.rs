//! Small random towns, as the files of a scenario.

use std::sync::Arc;

use fastrand::Rng;
use outpace_geo::Point;
use outpace_io::Memory;
use outpace_io::scenario::Loader;
use outpace_model::{Place, Places, Scenario, Verdict};
use serde_json::json;

pub const NEVER: f64 = f64::INFINITY;
/// The map's south-west corner has this x and y, which cannot be degrees.
pub const ORIGIN: f64 = 1000.0;
pub const CELLS: usize = 8;
pub const CELL: f64 = 10.0;
pub const WALK: f64 = 0.5;
const AS_IT_STANDS: &str = ", clearance = 0, complete = true";

#[derive(Clone)]
pub struct Line {
    pub name: usize,
    /// OpenStreetMap's, or empty.
    pub class: &'static str,
    /// Numbers of corners.
    pub corners: Vec<usize>,
    pub speed: f64,
    /// Along it, and against it.
    pub is_allowed: [bool; 2],
    pub is_bridge: bool,
    pub is_protected: bool,
    pub closes: f64,
}

#[derive(Clone)]
pub struct RandomTown {
    pub corners: Vec<Point>,
    pub lines: Vec<Line>,
    pub arrivals: Vec<f64>,
    pub exit: Point,
    pub gates: Vec<Point>,
    /// More keys for its `[hazard]`.
    pub hazard: &'static str,
}

pub fn any_point(rng: &mut Rng) -> Point {
    [(); 2].map(|()| ORIGIN - 10.0 + 100.0 * rng.f64())
}

pub fn towards(from: Point, to: Point, share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
}

pub fn metres(from: Point, to: Point) -> f64 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}

impl RandomTown {
    pub fn new(rng: &mut Rng) -> Self {
        let mut corners: Vec<_> = (0..10).map(|_| any_point(rng)).collect();
        corners[0] = [ORIGIN + 33.3; 2];
        let line = |number: usize| {
            // No two lines lie on one another, so that a place has one nearest.
            corners.push(any_point(rng));
            Line {
                name: number,
                class: "",
                corners: vec![number % 10, corners.len() - 1, rng.usize(..10)],
                speed: rng.u8(1..4).into(),
                is_allowed: [[true; 2], [true; 2], [true, false], [false, true]][rng.usize(..4)],
                is_bridge: number > 0 && rng.u8(..6) == 0,
                is_protected: rng.u8(..8) == 0,
                closes: if rng.u8(..8) == 0 { rng.u8(..).into() } else { NEVER },
            }
        };
        let mut lines: Vec<_> = (0..12).map(line).collect();
        lines
            .iter_mut()
            .filter(|line| line.corners[0] == line.corners[2])
            .for_each(|line| line.corners.truncate(2));
        let share = [0.05, 0.3][rng.usize(..2)];
        let arrivals = (0..CELLS * CELLS)
            .map(|_| if rng.f64() < share { rng.u16(1..400).into() } else { NEVER });
        let mut arrivals: Vec<_> = arrivals.collect();
        // A raster with no time at all is refused.
        arrivals[0] = 400.0;
        let exit = towards(corners[0], corners[10], 0.1 + 0.8 * rng.f64());
        Self { corners, lines, arrivals, exit, gates: Vec::new(), hazard: AS_IT_STANDS }
    }

    /// The scenario is `s`, and its arrival `a`.
    pub fn files(&self) -> Memory {
        let mut keys = format!(
            "roads = {{ file = 'r', mode = 'drive', speed_field = 'v', speed_unit = 'm/s', access_speed = {WALK} }}
            hazard = {{ arrival = 'a', unit = 's', outside = 'safe'{} }}
            [[exits]]\nxy = {:?}\n",
 self.hazard, self.exit
        );
        let mut features = Vec::new();
        for line @ Line { name, class, .. } in &self.lines {
            let oneway = i8::from(line.is_allowed[0]) - i8::from(line.is_allowed[1]);
            let points: Vec<_> = line.corners.iter().map(|&corner| self.corners[corner]).collect();
            features.push(json!({
                "type": "Feature",
                "properties": {"name": name, "highway": class, "v": line.speed, "oneway": oneway, "bridge": line.is_bridge},
                "geometry": {"type": "LineString", "coordinates": points},
            }));
            if line.is_protected {
                keys += &format!("[[protected]]\nroad = '{name}'\n");
            }
            if line.closes.is_finite() {
                keys += &format!("[[closures]]\nroad = '{name}'\nat = {}\n", line.closes);
            }
        }
        features.extend(self.gates.iter().map(|gate| {
            json!({"type": "Feature", "properties": {"barrier": "gate"}, "geometry": {"type": "Point", "coordinates": gate}})
        }));
        let roads = json!({"type": "FeatureCollection", "features": features}).to_string();
        Memory::default().with("s", keys).with("r", roads).with("a", raster(&self.arrivals))
    }
}

/// A raster of the town's cells.
pub fn raster(values: &[f64]) -> String {
    let values = values.iter().map(|&value| if value == NEVER { -1.0 } else { value }.to_string());
    let header = format!(
        "ncols {CELLS}\nnrows {CELLS}\nxllcorner {ORIGIN}\nyllcorner {ORIGIN}\ncellsize {CELL}\nnodata_value -1\n"
    );
    header + &values.collect::<Vec<_>>().join(" ")
}

pub fn load(files: &Memory, name: &str) -> Arc<dyn Scenario> {
    Loader::new(files).load(name).unwrap().scenario()
}

pub fn verdicts(scenario: &Arc<dyn Scenario>, homes: &[Point]) -> Vec<Verdict> {
    let rows = homes.iter().map(|&home| Some(Place::Xy(home))).collect();
    let town = scenario.clone().town(Some(&Places { rows, ..Places::default() }), None).unwrap();
    town.outcomes().places().to_vec()
}
