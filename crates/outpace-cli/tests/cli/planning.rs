//! The planner's questions, on a street whose answers can be worked out by hand.

use std::fs;

use serde_json::{Value, json};

use crate::run::outpace;
use crate::site::{Site, bands};
use crate::town::{Town, UTM, lonlat, whole, xy};

const HOMES: [&str; 4] = ["--places", "@homes.csv", "--people", "people"];

/// Mill Lane leads north from the west end of Main, whose middle is lost at 1,000 s. Two homes lie behind
/// that, 85 s and 65 s from being clear of it, and one beyond.
fn mill_lane(more_keys: &str) -> Site {
    let site = Town::street("").way(&[[0, 0], [0, 300]], "name=Mill~Lane").by_car("");
    let fire = site.fire(&[([500, 0], 1000.0)]);
    site.roads("roads.osm", &format!("mode = 'drive'; speed = 10; {more_keys}; {fire}"));
    let row = |point, people| format!("{},{},{people}\n", lonlat(point)[0], lonlat(point)[1]);
    let rows = [row([0, 300], 30), row([0, 100], 20), row([900, 0], 1)].concat();
    site.put("homes.csv", format!("lon,lat,people\n{rows}"));
    site
}

fn ask(site: &Site, command: &str, args: &[&str]) -> Value {
    site.json(command, &[args, &HOMES, &["--report", "@report.csv"]].concat())
}

fn column(site: &Site, name: &str) -> Vec<String> {
    let report = fs::read_to_string(site.path("report.csv")).unwrap();
    let mut rows = report.lines().map(|line| line.split(','));
    let index = rows.next().unwrap().position(|heading| heading == name).unwrap();
    rows.map(|mut row| row.nth(index).unwrap().to_owned()).collect()
}

fn numbers(site: &Site, name: &str) -> Vec<f64> {
    column(site, name).iter().map(|field| field.parse().unwrap_or(f64::INFINITY)).collect()
}

#[test]
fn a_speed_factor_slows_the_roads_and_the_way_to_them() {
    let deadlines = |keys: &str, factor: f64| {
        let site = mill_lane(keys);
        let text = fs::read_to_string(site.path("s.toml")).unwrap();
        site.put("s.toml", format!("speed_factor = {factor:?}\n{text}"));
        ask(&site, "deadline", &[]);
        numbers(&site, "deadline_s")
    };
    let [whole, halved] = [1.0, 0.5].map(|factor| deadlines("access_speed = 10", factor));
    for (whole, halved) in whole.iter().zip(&halved).take(2) {
        assert!((2.0 * (1000.0 - whole) - (1000.0 - halved)).abs() < 0.5, "{whole}, {halved}");
    }
}

#[test]
fn the_least_speed_is_rounded_up_by_at_most_2_per_cent() {
    let site = mill_lane("access_speed = 10");
    let summary = ask(&site, "speed", &["--depart", "900", "--classes", "7 m/s,9 m/s"]);
    let found = numbers(&site, "least_speed");
    for (found, least) in found.iter().zip([8.5034, 6.5026, 0.0]) {
        assert!((least..=least * 1.02).contains(found), "{found}");
    }
    assert_eq!([0, 1].map(|class| &summary["classes"][class]["people"]), [20, 30]);
    assert_eq!(
        summary["exits"],
        json!([{"name": "out", "arrival_s": null, "places": 3, "people": 51}])
    );
    ask(&site, "speed", &["--depart", "1000"]);
    assert_eq!(column(&site, "speed_factor"), ["", "", "0"]);

    let start = format!("{},{}", xy([0, 300])[0], xy([0, 300])[1]);
    let words = site.run("speed", &["--xy", &start, "--depart", "15 min"]).out;
    assert!(words.starts_with("Leaving at 15 min, it takes at least 8."), "{words}");
}

#[test]
fn a_pinch_point_has_its_road_its_time_and_its_people() {
    let summary = ask(&mill_lane(""), "pinches", &[]);
    let [pinch] = &summary["pinches"].as_array().unwrap()[..] else { panic!("{summary}") };
    let told = ["road", "arrival_s", "places", "people", "places_freed"].map(|key| &pinch[key]);
    assert_eq!(json!(told), json!(["Main", 1000, 2, 50, 2]));
    assert_eq!(summary["only_ways_out"][0]["road"], "Main");
}

#[test]
fn a_closure_strands_those_behind_it() {
    let site = mill_lane("");
    for (at, change, seconds) in [(500, "worse", -445.0), (0, "stranded", -915.0)] {
        let closure = format!("[[closures]]\nroad = 'Mill Lane'\nat = {at}");
        site.put("b.toml", format!("extends = 's.toml'\n{closure}"));
        let summary = ask(&site, "compare", &["@b.toml", "--no-queues"]);
        assert_eq!(["better", "worse", "same"].map(|key| &summary[key]), [0, 2, 1]);
        assert_eq!(column(&site, "change"), [change, change, "same"]);
        assert!((numbers(&site, "change_s")[0] - seconds).abs() < 0.1);
    }
}

#[test]
fn an_ensemble_gives_the_share_of_runs_and_names_a_bad_one() {
    let site = mill_lane("");
    for (run, arrival) in [500.0, 1000.0, 2000.0, 3000.0].into_iter().enumerate() {
        site.fire(&[([500, 0], arrival), ([500, 200], arrival - 400.0)]);
        fs::rename(site.path("fire"), site.path(&format!("run{run}.asc"))).unwrap();
    }
    let hazard = format!("[hazard]; arrival = 'run*.asc'; unit = 's'; crs = '{UTM}'");
    site.roads("roads.osm", &format!("mode = 'drive'; speed = 10; {hazard}"));
    let maps = ["--lead", "5 min", "-o", "@left.tif", "-o", "@lines.geojson"];
    ask(&site, "ensemble", &[&["--within", "920"], &maps[..]].concat());
    assert_eq!(numbers(&site, "chance_cut_off"), [0.5, 0.25, 0.0]);
    assert_eq!(numbers(&site, "worst_deadline_s")[0].round(), 415.0);
    assert_eq!(
        bands(site.path("left.tif")).last().unwrap()[3 * 15 + 7],
        314.0,
        "414.97 s less 100 s, rounded down"
    );
    assert!(fs::read_to_string(site.path("lines.geojson")).unwrap().contains("LineString"));
    assert_eq!(site.deadline([0, 300]), Some(415));

    site.put("run2.asc", "ncols 15\nnrows 11\n");
    site.run("ensemble", &[&["--within", "920"], &HOMES[..]].concat())
        .assert_refused(&["run2.asc"]);
}

#[test]
fn an_ensemble_has_the_cautions_of_every_run() {
    let site = mill_lane("");
    // The first run stays far from the roads. The second stops just short of Main.
    for (run, burnt) in [[500, -500], [500, 100]].into_iter().enumerate() {
        site.fire(&[(burnt, 3000.0 - 1000.0 * run as f64)]);
        fs::rename(site.path("fire"), site.path(&format!("run{run}.asc"))).unwrap();
    }
    let hazard =
        format!("[hazard]; arrival = 'run*.asc'; unit = 's'; complete = false; crs = '{UTM}'");
    site.roads("roads.osm", &format!("mode = 'drive'; speed = 10; {hazard}"));
    let summary = ask(&site, "ensemble", &["--within", "920"]);
    let said = |code: &str| {
        let cautions = summary["cautions"].as_array().unwrap().iter();
        let messages = cautions.filter(|caution| caution["code"] == code);
        messages.map(|caution| caution["message"].as_str().unwrap()).collect::<String>()
    };
    assert!(said("exposed-cells").contains("run1.asc"), "{summary}");
    assert!(said("data-ends").contains("ends at 33 min 20 s"), "{summary}");
}

#[test]
fn every_question_writes_every_format_on_both_kinds_of_map() {
    let terrain = Site::new();
    terrain.usual("crs = 'EPSG:32610'", "").put("homes.csv", "row,col,people\n0,0,2\n0,3,1\n");
    let questions: [(&str, &[&str]); 5] = [
        ("deadline", &[]),
        ("speed", &[]),
        ("pinches", &[]),
        ("compare", &["@s.toml"]),
        ("ensemble", &["--within", "920", "--lead", "10"]),
    ];
    let formats: [(&str, &[u8]); 6] = [
        ("@out.gpkg", b"SQLite"),
        ("@out.tif", b"II"),
        ("@out.geojson", b"{"),
        ("@out.csv", b""),
        ("@out.svg", b"<"),
        ("@out.html", b"<"),
    ];
    let outputs: Vec<_> = formats.iter().flat_map(|(name, _)| ["-o", name]).collect();
    for site in [mill_lane(""), terrain] {
        for (question, args) in questions {
            site.json(question, &[args, &HOMES, &outputs].concat());
            for (name, start) in formats {
                let path = site.path(&name[1..]);
                let written = fs::read(&path).unwrap();
                assert!(written.len() > 40 && written.starts_with(start), "{question} {name}");
                fs::remove_file(path).unwrap();
            }
        }
    }
}

#[test]
fn a_queue_lets_out_its_roads_capacity() {
    let site = mill_lane("capacity = 360");
    let queues = &ask(&site, "deadline", &["--queues", "--vehicles", "people"])["queues"];
    // The first of the 50 on Mill Lane reaches the exit after 110 s, and the rest follow every 10 s.
    assert_eq!((whole(&queues["clear_s"]), &queues["vehicles"]), (Some(601), &json!(51)));
    let [alone, queued] = ["deadline_s", "queued_deadline_s"].map(|name| numbers(&site, name));
    // The last leaves Mill Lane after 500 s, and needs 55 s more.
    assert_eq!((queued[0].min(queued[1]).round(), queued[2]), (445.0, f64::INFINITY));
    assert!(queued[0] < alone[0] && queued[1] < alone[1]);
}

#[test]
fn a_question_that_cannot_be_asked_says_what_it_needs() {
    let site = mill_lane("");
    site.run("pinches", &[]).assert_refused(&["no places", "--places"]);
    site.run("deadline", &["--queues"]).assert_refused(&["--places"]);
    site.run("speed", &["--places", "@homes.csv", "--people", "heads"]).assert_refused(&[
        "heads",
        "--people",
        "lon, lat, people",
    ]);
    site.run("speed", &[&HOMES[..], &["--classes", "2,1"]].concat()).assert_refused(&["--classes"]);

    let walk = Town::street("").on_foot("");
    walk.put("homes.csv", fs::read(site.path("homes.csv")).unwrap());
    walk.run("deadline", &[&HOMES[..], &["--queues"]].concat()).assert_refused(&["drive"]);
}

#[test]
fn no_answer_passes_over_a_place_that_is_lost() {
    let site = mill_lane("");
    site.put("b.toml", "extends = 's.toml'\nclosures = [{ road = 'Mill Lane' }]");
    let (closed, homes) = (site.path("b.toml"), site.path("homes.csv"));
    for question in [&["pinches"][..], &["deadline", "--queues"]] {
        let ran =
            outpace(&[question, &[&closed, "--places", &homes, "--people", "people"]].concat(), "");
        assert!(ran.err.contains("2 places (50 people) cannot get out"), "{}", ran.err);
        assert_eq!(ran.err.contains("a closure of the scenario's own"), question.len() == 1);
    }
    // The first home has no vehicle, and must still be left in time.
    site.put(
        "homes.csv",
        fs::read_to_string(&homes).unwrap().replace(",30\n", ",0\n").replace(",20\n", ",1\n"),
    );
    let queues = &ask(&site, "deadline", &["--queues", "--vehicles", "people"])["queues"];
    assert_eq!(whole(&queues["first_deadline_s"]), Some(915));
}

#[test]
fn a_map_of_changes_shows_the_worst_on_each_stretch() {
    let site = Town::street("").by_car("");
    let fire = site.fire(&[([0, 0], 3.0)]).replace("; ", "\n");
    site.put("b.toml", format!("extends = 's.toml'\n{fire}"));
    site.run("compare", &["@b.toml", "-o", "@map.geojson"]);
    assert_eq!(
        fs::read_to_string(site.path("map.geojson")).unwrap().matches("\"change\":-2").count(),
        1
    );
}
