//! Small files as people really hold them, each of a kind that is easily misread. Places are GDAL's.

use serde_json::Value;

use crate::run::{Ran, outpace};
use crate::site::Site;

fn path(name: &str) -> String {
    format!("{}/tests/cases/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn run(command: &str, name: &str, more: &[&str]) -> Ran {
    outpace(&[&[command, &path(&format!("{name}.toml"))], more].concat(), "")
}

#[track_caller]
fn json(command: &str, name: &str) -> Value {
    let ran = run(command, name, &["--json"]);
    serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{name}: {}", ran.err))
}

/// The geometry of the escape.
fn route(name: &str) -> Value {
    let file = Site::new();
    let ran = run("solve", name, &["-o", &file.path("r.geojson")]);
    let text =
        std::fs::read(file.path("r.geojson")).unwrap_or_else(|_| panic!("{name}: {}", ran.err));
    serde_json::from_slice::<Value>(&text).unwrap()["features"][0]["geometry"].take()
}

#[test]
fn times_are_right_and_raise_no_doubt() {
    let escapes = [
        ("world-file-names", "a b c d", 90.0),
        ("aux-xml-overrides", "s srs", 90.0),
        ("aux-xml-overrides", "feet", 27.43),
        ("small-refusals", "geoclaw", 120.0),
        ("small-refusals", "fraction", 137.42),
        ("prj-datum", "s vn crs tif", 90.0),
        ("prj-refusals", "old old-crs vert", 90.0),
        ("epsg-table", "9473 9473-mixed", 90.0),
        ("custom-projection", "cea", 155.5),
        ("vertical-crs-feet", "asc dem dem10", 128.4),
        ("nodata-text", "s", 90.0),
    ];
    let deadlines = [
        ("multiband-arrival", "band", 60.0),
        ("vrt-netcdf-bil", "bil nc vrt", 810.0),
        ("small-refusals", "null", 510.0),
        ("small-refusals", "southup", 540.0),
        ("spread-rate-unit", "s", 292.0),
    ];
    let all = escapes
        .iter()
        .map(|case| ("solve", "time", case))
        .chain(deadlines.iter().map(|case| ("deadline", "deadline", case)));
    let mut wrong = Vec::new();
    for (command, key, (folder, names, seconds)) in all {
        for name in names.split(' ').map(|name| format!("{folder}/{name}")) {
            let ran = run(command, &name, &["--json"]);
            let found = serde_json::from_str::<Value>(&ran.out)
                .ok()
                .and_then(|answer| answer[key].as_f64());
            if !found.is_some_and(|found| (found / seconds - 1.0).abs() < 3e-3)
                || ran
                    .err
                    .lines()
                    .any(|line| line.starts_with("warning") && !line.contains("has no hazard"))
            {
                wrong.push(format!("{name}: {found:?} {}", ran.err));
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn what_is_lost_is_not_called_safe() {
    for (name, status) in [
        ("plan-with-world-file/s", "no-way-out"),
        ("external-msk/s", "no-way-out"),
        ("nodata-key-after-scale/s", "too-late"),
        ("nodata-key-after-scale/b", "no-way-out"),
        ("finer-hazard/s", "too-late"),
        ("ros-nav2-unknown-open/s", "no-way-out"),
        ("ros-scale-alpha-open/s", "no-way-out"),
        ("prj-datum/mixed", "too-late"),
    ] {
        assert_eq!(json("deadline", name)["status"], status, "{name}");
    }
}

#[test]
fn refusals_and_cautions_name_the_cause() {
    for (name, phrases) in [
        ("flammap-unit-in-sidecar/s", ["Minutes", "`unit`"]),
        ("lerc-big-endian/s", ["a.tif", "big-endian LERC"]),
        ("multiband-arrival/s", ["1 \"Flame Length\" (ft), 2 \"Arrival Time\"", "`band`"]),
        ("ros-scale-alpha-open/raw", ["raw.yaml", "blocks every cell"]),
        ("unlisted-fuel-class/s", ["165 (1 cell)", "give each a speed"]),
        ("undeclared-nodata-speed/s", ["a runner's speed", "nodata = 255"]),
        ("small-refusals/nan", ["m.yaml", "yaw"]),
    ] {
        run("deadline", name, &[]).assert_refused(&phrases);
    }
    let cautions = json("deadline", "south-up/s")["cautions"].take();
    let is_it = |caution: &Value| {
        caution["code"] == "resampled" && caution["message"].as_str().unwrap().contains("least")
    };
    assert!(cautions.as_array().unwrap().iter().any(is_it), "{cautions}");
}

#[test]
fn maps_lie_where_gdal_puts_them() {
    for (name, expected) in [
        ("prj-datum/s", [23.728_538_2, 37.994_800_8]),
        ("prj-datum/vn", [105.839_247_7, 21.022_590_3]),
        ("geotiff-datum-keys/towgs84", [23.728_538_2, 37.994_800_8]),
        ("geotiff-datum-keys/paris", [2.336_709_9, 48.850_211_8]),
        ("epsg-table/5513", [14.464_159_5, 50.073_086_2]),
    ] {
        let first = route(name)["coordinates"][0].take();
        assert!(
            (0..2).all(|axis| (first[axis].as_f64().unwrap() - expected[axis]).abs() < 2e-5),
            "{name}: {first}"
        );
    }
    let longitude = |name| route(name)["coordinates"][0][0].as_f64().unwrap();
    assert!((longitude("aux-xml-overrides/srs") + 111.0).abs() < 0.01);
    assert!((longitude("prj-refusals/old") + 105.0).abs() < 0.01);
    assert_eq!(longitude("geojson-longitudes/east"), -104.9995);
}

#[test]
fn the_date_line_cuts_lines_but_not_maps() {
    for name in
        ["geojson-longitudes/fiji", "antimeridian/s", "antimeridian/merc", "antimeridian/utm"]
    {
        let parts: Vec<Vec<[f64; 2]>> =
            serde_json::from_value(route(name)["coordinates"].take()).unwrap();
        assert_eq!(
            (parts.len(), parts[0].last().unwrap()[0], parts[1][0][0]),
            (2, 180.0, -180.0),
            "{name}"
        );
    }
    assert_eq!(json("solve", "antimeridian/merc")["route"][3], serde_json::json!([0, 3]));
}

#[test]
fn degrees_are_found_under_other_names_and_in_other_spellings() {
    for (name, rows) in [("xy", 1), ("jp", 1), ("sjis", 1), ("dms", 2)] {
        let report = Site::new();
        let places = path(&format!("csv-lonlat-other-names/{name}.csv"));
        let ran = run(
            "deadline",
            "csv-lonlat-other-names/s",
            &["--places", &places, "--report", &report.path("r.csv")],
        );
        let text =
            std::fs::read(report.path("r.csv")).unwrap_or_else(|_| panic!("{name}: {}", ran.err));
        assert_eq!(
            String::from_utf8_lossy(&text).matches(",deadline,540.00,").count(),
            rows,
            "{name}"
        );
    }
}
