//! Hazards on other grids, as snapshots and as perimeters.

use std::fs;

use serde_json::{Value, json};

use crate::run::data;
use crate::site::{Site, assert_near, grid};
use crate::town::{Town, UTM, xy};

/// A grid whose lower left corner is this far east and north of the usual one.
fn moved(rows: &str, [east, north]: [i32; 2], cell: i32) -> String {
    let [x, y] = xy([east, north]);
    grid(rows).replace(
        "500000\nyllcorner 4400000\ncellsize 10",
        &format!("{x}\nyllcorner {y}\ncellsize {cell}"),
    )
}

/// GeoJSON of boxes in UTM, each from its south-west to its north-east corner, with a time.
pub fn perimeters(all: &[([i32; 4], Value)]) -> String {
    let feature = |([west, south, east, north], time): &([i32; 4], Value)| {
        let ring = [[west, south], [east, south], [east, north], [west, north], [west, south]]
            .map(|[x, y]| xy([*x, *y]));
        json!({"type": "Feature", "properties": {"t": time}, "geometry": {"type": "Polygon", "coordinates": [ring]}})
    };
    json!({"type": "FeatureCollection", "features": all.iter().map(feature).collect::<Vec<_>>()})
        .to_string()
}

impl Site {
    pub fn hazard(&self, keys: &str) -> &Self {
        self.scenario("file = 'road'; speed = 1", keys, "cell = [0, 3]")
    }

    /// The arrival in each cell of the road, from the report on a place in it.
    #[track_caller]
    pub fn arrivals(&self) -> String {
        let ran = self
            .put("cells.csv", "row,col\n0,0\n0,1\n0,2\n0,3")
            .run("deadline", &["--places", "@cells.csv"]);
        assert_eq!(ran.status, Some(0), "{}", ran.err);
        let column = ran.out.split([',', '\n']).position(|name| name == "arrival_s").unwrap();
        let arrival = |row: &str| {
            row.split(',')
                .nth(column)
                .unwrap()
                .parse::<f64>()
                .map_or("-".to_owned(), |time| time.to_string())
        };
        ran.out.lines().skip(1).map(arrival).collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn ground_beyond_the_data_needs_outside_only_if_the_hazard_reaches_its_edge() {
    let site = Site::new();
    site.put("fire", moved("-9999 -9999 -9999/-9999 70 -9999/-9999 -9999 -9999", [5, 0], 10));
    assert_eq!(site.usual("", "").arrivals(), "- 70 70 -");
    assert!(site.run("deadline", &[]).out.contains("2 of the 4 passable cells lie beyond"));
    site.put("fire", moved("-9999 -9999 9/-9999 70 -9999/-9999 -9999 -9999", [5, 0], 10))
        .assert_refused(&["`outside`"]);
    assert_eq!(site.usual("", "outside = 'safe'").arrivals(), "- 70 70 -");
    assert_eq!(site.usual("", "outside = 'lost'").arrivals(), "0 70 70 0");
    site.put("fire", moved("1", [40, 0], 10)).assert_refused(&["does not overlap"]);
}

#[test]
fn a_hazard_just_off_the_terrain_counts() {
    let site = Site::new();
    site.put("fire", moved("50 -9999 -9999 -9999 -9999 -9999", [-20, 10], 10));
    assert_eq!(site.usual("", "clearance = 29").arrivals(), "50 50 - -");
    // It starts beyond the terrain, and goes round a firebreak there. The finer break within is too thin.
    site.put(
        "fuel",
        moved(
            "1 1 1 1 1 1 1 1 1 1/1 1 1 1 1 1 1 1 1 1/1 1 1 1 0 0 0 0 1 1/1 1 1 1 0 0 0 0 1 0",
            [-10, 10],
            5,
        ),
    );
    let keys = format!(
        "file = 'fuel'; speed = '6 m/min'; diagonals = 'strict'; sources = [{{ xy = {:?} }}]",
        xy([-5, 15])
    );
    let times: Vec<f64> =
        site.hazard(&keys).arrivals().split(' ').map(|time| time.parse().unwrap_or(-1.0)).collect();
    [99.99, -1.0, -1.0, 541.42]
        .into_iter()
        .zip(times)
        .for_each(|(expected, found)| assert_near(found, expected));
}

#[test]
fn heights_are_interpolated_and_zones_err_toward_danger() {
    let site = Site::new();
    site.put("hill", moved("0 2 4 6", [-20, 0], 20));
    assert_near(site.usual("elevation = 'hill'", "").at_corner("walk"), 30.0 * 0.35_f64.exp());
    site.put("zone", moved("0 0 1 1 0", [-2, 10], 10));
    assert_eq!(
        site.scenario("file = 'road'; speed = 1", "", "file = 'zone'").json("deadline", &[])["exits"]
            [0]["cells"],
        2
    );
    assert_eq!(
        site.hazard("")
            .put(
                "s.toml",
                fs::read_to_string(site.path("s.toml")).unwrap()
                    + "[[closures]]\nfile = 'zone'\nat = 7"
            )
            .arrivals(),
        "- 7 7 7"
    );
}

#[test]
fn a_terrain_with_no_coordinates_must_have_its_layers_cell_size() {
    let site = Site::new();
    site.put("road", "P2 4 2 1 1 1 1 1 0 0 0 0")
        .usual("cell_size = 1", "")
        .assert_refused(&["cells of 10 by 10 m", "taken as 1 m"]);
}

#[test]
fn a_clearance_reaches_across_a_pole_and_round_the_earth() {
    let site = Site::new();
    // Cells that meet at the pole touch, and on the equator the far one is a quarter of the earth away.
    for (south, metres, expected) in [
        (89.99, 1, "9 9 9 9"),
        (89.9, 1000, "9 9 - 9"),
        (0.0, 9_000_000, "9 9 - 9"),
        (0.0, 10_100_000, "9 9 9 9"),
    ] {
        let header = format!(
            "ncols 4 nrows 1 xllcorner 0 yllcorner {south} dx 90 dy 0.01 nodata_value -1\n"
        );
        site.put("road", header.clone() + "1 1 1 1").put("fire", header + "9 -1 -1 -1");
        assert_eq!(
            site.usual("crs = 'EPSG:4326'", &format!("clearance = {metres}")).arrivals(),
            expected
        );
    }
}

fn flood() -> Site {
    let site = Site::new();
    for (name, depths) in
        [("d_5.asc", "0.9 0 0 0.3"), ("d_20.asc", "0 0.4 0.1 0.3"), ("d_100.asc", "0 0 0.9 -9999")]
    {
        site.put(name, grid(&format!("{depths}/0 0 0 0")));
    }
    site.put("d_5.asc.aux.xml", "<PAMDataset/>");
    site
}

#[test]
fn a_cell_is_lost_at_the_last_snapshot_before_it_is_too_deep() {
    let site = flood();
    for (keys, expected) in [
        ("depth = 'd_*'; unit = 's'; threshold = 0.3", "0 5 20 -"),
        ("depth = 'd_*.asc'; step = '1 min'; threshold = '1 ft'", "0 300 1200 -"),
        ("depth = 'd_*'; unit = 's'; threshold = 0.25; interpolate = true", "0 14.37 35 0"),
        ("depth = ['d_100.asc', 'd_20.asc']; times = ['2 min', 7]; threshold = 0.3", "- 0 7 -"),
        ("depth = 'd_*'; unit = 's'; threshold = 0.3; bed = 'bed'", "0 - 5 0"),
    ] {
        site.put("bed", grid("0 0.2 -0.25 -9999/0 0 0 0"));
        assert_eq!(site.hazard(keys).arrivals(), expected, "{keys}");
    }
    assert_eq!(site.json("deadline", &[])["last_arrival"], 100);
}

#[test]
fn snapshots_that_cannot_be_trusted_are_refused() {
    let site = flood();
    for (keys, phrase) in [
        ("depth = 'd_*'; unit = 's'", "need a threshold"),
        ("depth = 'd_*'; threshold = 1", "need their times"),
        ("depth = 'e_*'; unit = 's'; threshold = 1", "no file matches"),
        ("depth = 'd_*'; times = [1, 2, 3]; threshold = 1", "not a pattern"),
        ("arrival = 'fire'; unit = 's'; threshold = 1", "only for `depth`"),
    ] {
        site.hazard(keys).assert_refused(&[phrase]);
    }
    for (name, content, phrase) in [
        ("d_020.asc", grid("0 0 0 0/0 0 0 0"), "same time"),
        ("d_max.asc", grid("0 0 0 0/0 0 0 0"), "\"d_max\" has no number"),
        ("d_7.asc", moved("0 0 0 0/0 0 0 0", [10, 0], 10), "other cells"),
        ("d_7.asc", grid("0 0 0 0/0 0"), "cut off"),
    ] {
        flood()
            .put(name, content)
            .hazard("depth = 'd_*'; unit = 's'; threshold = 1")
            .assert_refused(&[phrase]);
    }
}

#[test]
fn a_cell_is_lost_at_the_last_perimeter_before_one_touches_it() {
    let site = Site::new();
    let far = [9_000_000, 0, 9_000_009, 9];
    for (times, keys, expected) in [
        ([json!(10), json!(20), json!(25), json!("30")], "unit = 'min'", "0 600 1200 -"),
        (
            ["2020-08-01 10:00", "2020/08/01 10:10:00", "2020-08-01 10:15", "2020-08-01T10:20"]
                .map(Value::from),
            "origin = 2020-08-01T09:55:00",
            "0 300 900 -",
        ),
    ] {
        let boxes = [[1, 11, 2, 12], [1, 11, 11, 12], far, [1, 19, 21, 50]];
        site.put("p", perimeters(&boxes.into_iter().zip(times).collect::<Vec<_>>()));
        assert_eq!(
            site.hazard(&format!("perimeters = 'p'; time_field = 't'; {keys}")).arrivals(),
            expected
        );
        assert!(site.run("deadline", &[]).err.contains("left out 1 polygon"));
    }
    site.hazard("perimeters = 'p'").assert_refused(&["Its fields are: t", "`time_field`"]);
    site.put("p", perimeters(&[(far, json!(1))]))
        .hazard("perimeters = 'p'; time_field = 't'")
        .assert_refused(&["no unit"]);
    site.hazard("perimeters = 'p'; time_field = 't'; unit = 'h'")
        .assert_refused(&["do not overlap"]);
}

#[test]
fn on_roads_perimeters_get_cells_of_the_scenarios_size() {
    let site = Town::street("").by_car("");
    site.put(
        "p",
        perimeters(&[([505, 300, 515, 310], json!(100)), ([505, -5, 515, 310], json!(200))]),
    );
    for (size, deadline) in [(10, 48), (100, 40)] {
        let keys = format!(
            "[hazard]; perimeters = 'p'; time_field = 't'; unit = 's'; crs = '{UTM}'; cell_size = {size}"
        );
        assert_eq!(
            site.roads("roads.osm", &format!("mode = 'drive'; speed = 10; {keys}"))
                .deadline([0, 0]),
            Some(deadline)
        );
    }
}

#[test]
#[cfg_attr(not(has_test_data), ignore = "needs OUTPACE_TEST_DATA")]
fn seaside_gives_the_same_report_from_its_depths() {
    let path = |name| data("seaside").join(name).display().to_string();
    let site = Site::new();
    let [direct, from_depths] = ["scenario.toml", "from_depths.toml"].map(|name| {
        site.put(
            "s.toml",
            format!("extends = {:?}\nhazard = {{ clearance = 0, complete = true }}", path(name)),
        );
        site.run("deadline", &["--places", &path("people.csv")]).out
    });
    assert!(direct.lines().count() == 4503 && direct == from_depths);
}

#[test]
fn a_name_whose_number_may_be_misread_is_refused() {
    for (names, unit, phrase) in [
        (["d_0,17", "d_0,33"], "h", "has a comma"),
        (["d_10min", "d_20min"], "h", "contradicts `unit`"),
        (["d_20240101_1200", "d_20240101_1230"], "min", "times of day"),
    ] {
        let site = Site::new();
        site.put(&format!("{}.asc", names[0]), grid("0 0 0 0"))
            .put(&format!("{}.asc", names[1]), grid("1 0 0 0"));
        let ran = site
            .hazard(&format!(
                "depth = 'd_*.asc'; threshold = 0.3; outside = 'safe'; unit = '{unit}'"
            ))
            .run("deadline", &[]);
        assert!(ran.status == Some(2) && ran.err.contains(phrase), "{ran:?}");
    }
}

#[test]
fn dates_with_and_without_an_offset_do_not_mix() {
    let site = Site::new();
    let all =
        [([0, 0, 5, 5], json!("2024-01-01 05:00")), ([0, 0, 15, 5], json!("2024-01-01T12:10Z"))];
    site.put("p.json", perimeters(&all))
        .hazard("perimeters = 'p.json'; time_field = 't'")
        .assert_refused(&["offset from UTC"]);
}
