//! One small town for the questions' tests, as a road and as ground.
//!
//! Ten cells of 100 m lie in a row, and people go 10 m/s to the exit at the east end.
//!
//! ```text
//! cell     0  1  2  3  4  5  6  7  8  9
//!          A        B     *        C  exit      * is lost at 600 s
//! people   2        3              4            and a fourth home, of 1, is far off
//! ```

use std::sync::Arc;

use outpace_io::Memory;
use outpace_io::places::{Options, PlaceList};

use crate::map::{Map, ScenarioMap};
use crate::question::Question;

pub(crate) const FIRST_HOME: [f64; 2] = [1050.0, 1050.0];
pub(crate) const ROAD: &str = "roads.file = 'r.json'\nroads.mode = 'drive'\nroads.speed = 10";
pub(crate) const GROUND: &str = "terrain = { file = 'ground.asc', speed = 10 }";

/// A raster of the ten cells, in which -1 is no data.
pub(crate) fn raster(values: &str) -> String {
    format!(
        "ncols 10\nnrows 1\nxllcorner 1000\nyllcorner 1000\ncellsize 100\nnodata_value -1\n{values}"
    )
}

/// With `s.toml`, which has these keys too.
pub(crate) fn files(keys: &str) -> Memory {
    let road = r#"{"type": "Feature", "properties": {"name": "Long Road", "oneway": "no"},
        "geometry": {"type": "LineString", "coordinates": [[1000, 1050], [2000, 1050]]}}"#;
    let hazard = "hazard = { arrival = 'fire*.asc', unit = 's', outside = 'safe', clearance = 0, complete = true }";
    Memory::default()
        .with(
            "s.toml",
            format!("{keys}\n{hazard}\nexits = [{{ name = 'east', xy = [1950, 1050] }}]"),
        )
        .with("r.json", road)
        .with("ground.asc", raster("1 1 1 1 1 1 1 1 1 1"))
        .with("fire1.asc", raster("-1 -1 -1 -1 -1 600 -1 -1 -1 -1"))
}

fn load(keys: String) -> ScenarioMap {
    let map = Map::load(&files(&keys), "s.toml".as_ref(), Default::default()).unwrap();
    map.scenario().unwrap().clone()
}

pub(crate) fn road(keys: &str) -> ScenarioMap {
    load(format!("{ROAD}\n{keys}"))
}

pub(crate) fn ground(keys: &str) -> ScenarioMap {
    load(format!("{GROUND}\n{keys}"))
}

pub(crate) fn homes() -> Question<'static> {
    let rows = "x,y,people\n1050,1050,2\n1350,1050,3\n1850,1050,4\n9000,9000,1";
    let files = Memory::default().with("homes.csv", rows);
    let list = PlaceList::load(&files, "homes.csv".as_ref(), &Options::default()).unwrap();
    Question { places: Some(Arc::new(list)), people: Some("people"), ..Question::default() }
}

#[track_caller]
pub(crate) fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-3, "{found}, not {expected}");
}
