//! Perimeters and snapshots in many files: as parts of one run, or as many runs.

use std::fs;

use serde_json::json;

use crate::hazards::perimeters;
use crate::site::{Site, grid};
use crate::town::{Town, UTM, lonlat};

const DRY: &str = "0 0 0 0/0 0 0 0";
const WET: &str = "0 0 1 0/0 0 0 0";
const EMPTY: &str = "-9999 -9999 -9999 -9999/-9999 -9999 -9999 -9999";

fn snapshots(files: &[(&str, &str)]) -> Site {
    let site = Site::new();
    for (name, rows) in files {
        fs::create_dir_all(site.path(name.split('/').next().unwrap())).unwrap();
        site.put(name, grid(rows));
    }
    site.hazard("depth = '?/d_*'; unit = 's'; threshold = 0.5");
    site
}

#[test]
fn folders_of_snapshots_are_runs_if_their_times_overlap() {
    let runs = snapshots(&[
        ("a/d_0", DRY),
        ("a/d_90", DRY),
        ("a/d_99", WET),
        ("b/d_0", DRY),
        ("b/d_50", DRY),
        ("b/d_95", WET),
    ]);
    assert_eq!(runs.arrivals(), "- - 50 -");
    runs.json("ensemble", &["--cell", "0,0", "--within", "50", "-o", "@r.csv"]);
    assert!(fs::read_to_string(runs.path("r.csv")).unwrap().contains("the start,0.5"));
    assert_eq!(
        snapshots(&[("a/d_0", DRY), ("a/d_40", DRY), ("b/d_70", WET)]).arrivals(),
        "- - 40 -"
    );
}

#[test]
fn files_of_perimeters_are_runs_if_their_times_overlap() {
    let site = Town::street("").by_car(&format!(
        "[hazard]; perimeters = 'p?'; time_field = 't'; unit = 's'; crs = '{UTM}'; cell_size = 10"
    ));
    let (far, near) = ([505, 300, 506, 310], [505, -5, 506, 310]);
    site.put("p1", perimeters(&[(far, json!(400))])).put("p2", perimeters(&[(near, json!(450))]));
    assert_eq!(site.deadline([0, 0]), Some(349));
    site.put("p1", perimeters(&[(far, json!(400)), (near, json!(450))]))
        .put("p2", perimeters(&[(far, json!(200)), (near, json!(480))]));
    assert_eq!(site.deadline([0, 0]), Some(149));
    let [lon, lat] = lonlat([0, 0]);
    site.json(
        "ensemble",
        &["--lonlat", &format!("{lon},{lat}"), "--within", "200", "-o", "@r.csv"],
    );
    assert!(fs::read_to_string(site.path("r.csv")).unwrap().contains("the start,0.5"));
}

#[test]
fn a_snapshot_with_no_data_is_not_dry_ground() {
    let gap = snapshots(&[("a/d_10", DRY), ("a/d_20", EMPTY), ("a/d_30", WET), ("a/d_40", EMPTY)]);
    assert_eq!(
        (&*gap.arrivals(), &gap.json("deadline", &[])["last_arrival"]),
        ("- - 10 -", &json!(30))
    );
    assert_eq!(snapshots(&[("a/d_10", EMPTY), ("a/d_30", WET)]).arrivals(), "- - 0 -");
    // Here no data is how dry ground is written.
    assert_eq!(
        snapshots(&[("a/d_10", EMPTY), ("a/d_30", &WET.replace('0', "-9999"))]).arrivals(),
        "- - 10 -"
    );
    snapshots(&[("a/d_10", EMPTY), ("a/d_30", EMPTY)]).assert_refused(&["all empty"]);
}
