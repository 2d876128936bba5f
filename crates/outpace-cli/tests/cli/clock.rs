//! Hazards with dates, and answers on the clock.

use std::fs;

use serde_json::json;

use crate::hazards::perimeters;
use crate::site::{Site, grid};
use crate::town::{Town, UTM, lonlat};

/// A street that is lost at the second of three times, and must be left 51 s before it.
fn dated(times: [&str; 3], keys: &str) -> Site {
    let site = Town::street("").by_car(&format!(
        "[hazard]; perimeters = 'p'; time_field = 't'; crs = '{UTM}'; cell_size = 10; {keys}"
    ));
    let boxes = [[505, 300, 506, 310], [505, 200, 506, 310], [505, -5, 506, 310]];
    site.put(
        "p",
        perimeters(&boxes.into_iter().zip(times.map(|time| json!(time))).collect::<Vec<_>>()),
    );
    site
}

fn at_home(site: &Site, command: &str, args: &[&str]) -> crate::run::Ran {
    let [lon, lat] = lonlat([0, 0]);
    site.run(command, &[&["--lonlat", &format!("{lon},{lat}")], args].concat())
}

#[test]
fn words_maps_and_tables_tell_the_time_of_day() {
    let site = dated(["11/8/2018 6:25 AM", "11/8/2018 9:01 AM", "11/8/2018 1:00 PM"], "");
    let said =
        at_home(&site, "deadline", &["-o", "@a.svg", "-o", "@a.csv", "-o", "@a.geojson"]).out;
    assert!(said.starts_with("Leave Main before 09:00: Main closes at 09:01."), "{said}");
    let read = |name| fs::read_to_string(site.path(name)).unwrap();
    assert!(read("a.svg").contains("before 09:00") && read("a.svg").contains("starts at 06:25"));
    assert!(read("a.csv").contains("deadline_s,deadline_at,"));
    assert!(["a.csv", "a.geojson"].iter().all(|name| read(name).contains("2018-11-08 09:00:08")));
    let home = site.home([0, 0]);
    assert_eq!(
        [&home["origin"], &home["deadline_at"]],
        ["2018-11-08 06:25:00", "2018-11-08 09:00:08"]
    );
    assert!(at_home(&site, "solve", &["--depart", "08:30"]).out.starts_with("Out at 08:31"));
    at_home(&site, "solve", &["--depart", "06:00"]).assert_refused(&["before time 0"]);
}

#[test]
fn origin_puts_any_hazard_on_the_clock_and_closures_may_follow_it() {
    let site = Site::new();
    site.usual("", "origin = '23:59'");
    let said = site.run("deadline", &["--cell", "0,0"]).out;
    assert!(said.starts_with("Leave this place before 00:00:20 on day 2"), "{said}");
    let closed = dated(["06:00", "09:00", "10:00"], "[[closures]]; road = 'Main'; at = 07:00:00");
    assert_eq!(closed.deadline([0, 0]), Some(3500));
    Town::street("")
        .by_car("[[closures]]; road = 'Main'; at = '07:00'")
        .assert_fails(&["`origin`"]);
}

#[test]
fn a_time_with_no_offset_is_never_mixed_with_one_that_has() {
    let zoned = ["2018-11-08T14:00Z", "2018-11-08 07:00 PST", "2018-11-08T16:00Z"];
    assert_eq!(dated(zoned, "").home([0, 0])["deadline_at"], "2018-11-08 14:59:08+00:00");
    assert!(at_home(&dated(zoned, ""), "deadline", &[]).out.contains("before 14:59:08 UTC"));
    assert_eq!(
        dated(zoned, "origin = '2018-11-08 05:00 -08:00'").home([0, 0])["deadline_at"],
        "2018-11-08 06:59:08-08:00"
    );
    dated(zoned, "origin = '2018-11-08 05:00'").assert_fails(&["offset from UTC"]);
    dated(["06:00", "07:00", "08:00"], "origin = '05:00Z'").assert_fails(&["offset from UTC"]);
    dated([zoned[0], "2018-11-08 15:00", zoned[2]], "")
        .assert_fails(&["feature 2", "offset from UTC"]);
    at_home(&dated(zoned, ""), "solve", &["--depart", "14:30"])
        .assert_refused(&["offset from UTC"]);
}

#[test]
fn snapshots_may_be_named_by_date_or_counted_from_an_offset() {
    for (names, keys) in [
        (["d (31DEC2019 23 30 00)", "d (31DEC2019 24 00 00)", "d (01JAN2020 00 30 00)"], ""),
        (["d_20191231_2330", "d_20200101_0000", "d_20200101_0030"], ""),
        (["d_864000", "d_865800", "d_867600"], "; unit = 's'; origin = 864000"),
        (["d_7001", "d_7002", "d_7003"], "; step = '30 min'; origin = 7001"),
    ] {
        let site = Site::new();
        for (name, depths) in names.iter().zip(["1 0 0 0", "1 1 0 0", "1 1 1 0"]) {
            site.put(name, grid(&format!("{depths}/0 0 0 0")));
        }
        assert_eq!(
            site.hazard(&format!("depth = 'd*'; threshold = 0.5{keys}")).arrivals(),
            "0 0 1800 -",
            "{names:?}"
        );
    }
}
