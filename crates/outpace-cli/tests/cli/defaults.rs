//! What the model assumes when a scenario says nothing, and the key that takes each input as it stands.

use std::fs;

use serde_json::{Value, json};

use crate::run::{example, outpace};
use crate::site::{Site, assert_near, grid};
use crate::town::{Town, lonlat, square, whole, xy};

const HOME: [i32; 2] = [0, 0];

fn burning(town: &Town, arrivals: &[([i32; 2], f64)], keys: &str) -> Site {
    let site = town.by_car("");
    let fire = site.fire(arrivals);
    site.roads(
        "roads.osm",
        &format!("mode = 'drive'; speed = 10; access_speed = 1; {fire}; {keys}"),
    );
    site
}

/// Writes `homes.csv`, with the people at each.
fn settle<'a>(site: &'a Site, homes: &[([i32; 2], u32)]) -> &'a Site {
    let row = |&(point, people): &([i32; 2], u32)| {
        format!("{},{},{people}\n", lonlat(point)[0], lonlat(point)[1])
    };
    site.put("homes.csv", format!("lon,lat,people\n{}", homes.iter().map(row).collect::<String>()))
}

fn with_people(site: &Site, command: &str, more: &[&str]) -> Value {
    site.json(command, &[more, &["--places", "@homes.csv", "--people", "people"]].concat())
}

#[test]
fn a_road_is_lost_with_the_fire_beside_it_unless_it_is_protected() {
    let beside = [([500, 100], 200.0)];
    assert_eq!(burning(&Town::street(""), &beside, "").home(HOME)["status"], "no-deadline");
    assert_eq!(burning(&Town::street(""), &beside, "").by_default().deadline(HOME), Some(135));
    let protected = burning(&Town::street(""), &beside, "[[protected]]; road = 'Main'");
    assert_eq!(protected.by_default().home(HOME)["status"], "open-at-end");
}

#[test]
fn beside_deep_water_a_dry_cell_is_dry_and_a_masked_one_is_not() {
    for (road, deadline) in [("0", f64::INFINITY), ("-9999", 570.0)] {
        let site = Site::new();
        site.put("d_10.asc", grid("0 0 0 0/0 0 0 0"))
            .put("d_20.asc", grid(&format!("0 0 0 {road}/0 0 2 2")));
        site.scenario(
            "file = 'road'; speed = 1",
            "depth = 'd_*'; unit = 'min'; threshold = 1; complete=true",
            "cell = [0, 3]",
        );
        let keys = fs::read_to_string(site.path("s.toml")).unwrap().replace("clearance = 0", "");
        assert_eq!(
            site.put("s.toml", keys.replace("complete = true", "")).at_corner("deadline"),
            deadline
        );
    }
}

#[test]
fn a_way_that_is_open_when_the_data_ends_has_a_floor_in_every_output() {
    let site = burning(&Town::street(""), &[([500, 300], 700.0)], "margin = '1 min'");
    let home = site.by_default().home(HOME);
    assert_eq!((&home["status"], whole(&home["deadline_s"])), (&json!("open-at-end"), Some(540)));
    assert_eq!([&home["roads"]["open-at-end"], &home["roads"]["no-deadline"]], [1000, 0]);
    let start = format!("{},{}", xy(HOME)[0], xy(HOME)[1]);
    for (depart, is_past) in [("539", false), ("541", true)] {
        assert_eq!(site.json("solve", &["--xy", &start, "--depart", depart])["past_data"], is_past);
    }
    let odds = with_people(settle(&site, &[(HOME, 1)]), "ensemble", &["--within", "10 min"]);
    assert_eq!([&odds["cut_off"]["always"]["places"], &odds["past_data"]["places"]], [1, 1]);
    assert_eq!(with_people(&site, "speed", &["--depart", "700"])["no_speed"]["places"], 1);
    site.json("deadline", &["--xy", &start, "-o", "@map.svg", "-o", "@routes.geojson"]);
    let [map, routes] =
        ["map.svg", "routes.geojson"].map(|name| fs::read_to_string(site.path(name)).unwrap());
    assert!(
        map.contains("open when the data ends")
            && !map.contains("no deadline")
            && routes.contains("open-at-end")
    );

    let terrain = Site::new();
    terrain
        .put("road", grid("1 1 1 1/0 0 0 0/0 0 0 0"))
        .put("fire", grid("inf inf inf inf/inf inf inf inf/100 inf inf inf"));
    let bands = terrain.usual("", "").by_default().bands();
    assert_eq!([&bands[0][..4], &bands[1][..4]], [[70.0, 80.0, 90.0, 100.0], [5.0; 4]]);
}

#[test]
fn a_hazard_spreads_at_any_angle_unless_it_is_given_diagonals() {
    let site = Site::new();
    site.put("field", grid("1 1 1/1 1 1"));
    let arrival = |more: &str| {
        let hazard = format!("sources = [{{ cell = [1, 2] }}]; file = 'field'; speed = 1; {more}");
        site.scenario("file = 'field'; speed = 1", &hazard, "cell = [0, 0]").at_corner("deadline")
    };
    assert!((0.97 * 500_f64.sqrt()..=500_f64.sqrt()).contains(&arrival("")));
    assert_near(arrival("diagonals = 'strict'"), 10.0 + 200_f64.sqrt());
}

#[test]
fn the_way_from_the_road_to_an_exit_is_walked_and_can_be_cut_off() {
    let exit = format!("[[exits]]; xy = {:?}; shelter = true", xy([1000, 200]));
    let home = burning(&Town::street(""), &[([1000, 100], 400.0)], &exit).home(HOME);
    assert_eq!([whole(&home["travel_s"]), whole(&home["deadline_s"])], [Some(300), Some(150)]);
    assert_eq!(home["pinch_road"], "the way to the exit");
}

#[test]
fn cars_obey_turn_restrictions_unless_they_are_excepted_or_there_is_contraflow() {
    // From the north, the short way turns left. The long way goes straight on.
    let town = Town::default()
        .way(&[[500, 200], [500, 0]], "")
        .way(&[[500, 0], [1000, 0]], "")
        .way(&[[500, 0], [500, -100], [1000, -100], [1000, 0]], "");
    for (to, tags, seconds) in [
        (2, "restriction=no_left_turn", 90),
        (3, "restriction=only_straight_on", 90),
        (2, "restriction=no_left_turn except=bicycle;psv", 90),
        (2, "restriction:conditional=no_left_turn~@~(07:00-09:00)", 90),
        (2, "restriction=no_left_turn except=psv;motorcar", 70),
        (2, "restriction:hgv=no_left_turn", 70),
        (2, "restriction=only_left_turn", 70),
    ] {
        let town = town.clone().turn(1, [500, 0], to, tags);
        assert_eq!(town.by_car("").travel([500, 200]), Some(seconds), "{tags}");
        assert_eq!(town.by_car("contraflow = true").travel([500, 200]), Some(70));
        assert_eq!(town.on_foot("").travel([500, 200]), Some(700));
    }
}

#[test]
fn by_car_a_list_is_answered_with_its_queues() {
    let site = burning(&Town::street(""), &[([900, 0], 600.0)], "");
    let queues = &with_people(settle(&site, &[(HOME, 600)]), "deadline", &[])["queues"];
    assert_eq!(
        [&queues["vehicles"], &queues["places"]["too-late"], &queues["people"]["too-late"]],
        [400, 1, 600]
    );
    assert_eq!(
        with_people(&site, "deadline", &["--occupancy", "60"])["queues"]["places"]["deadline"],
        1
    );
    assert_eq!(with_people(&site, "deadline", &["--no-queues"])["queues"], Value::Null);
    let headline = "If all 400 vehicles leave at once, 1 place (600 people) cannot get out.";
    let homes = ["--places", "@homes.csv", "--people", "people", "-o", "@map.svg"];
    assert!(site.run("deadline", &homes).err.starts_with(headline));
    for command in ["deadline", "draw"] {
        site.run(command, &homes);
        assert!(fs::read_to_string(site.path("map.svg")).unwrap().contains(headline), "{command}");
    }
}

#[test]
fn vehicles_that_join_at_an_exit_queue_and_a_junction_has_its_widest_road() {
    let town = Town::default()
        .way(&[[1000, 9], [1000, 0]], "")
        .way(&[[0, 0], [1000, 0]], "highway=primary");
    for home in [[1000, 0], [1010, -10]] {
        let queues = &with_people(
            settle(&town.by_car(""), &[(home, 900)]),
            "deadline",
            &["--vehicles", "people"],
        )["queues"];
        assert!((3590..3620).contains(&whole(&queues["clear_s"]).unwrap()), "{queues}");
    }
}

#[test]
fn a_longer_queue_is_worse_even_with_no_deadline() {
    let town = Town::street("").way(&[[0, 0], [0, 300], [1000, 300], [1000, 0]], "name=Lane");
    let site = town.by_car("");
    settle(&site, &[([0, 100], 300)]).put("b.toml", "extends = 's.toml'\nroads.capacity = 100");
    assert_eq!(with_people(&site, "compare", &["@b.toml"])["worse"], 1);
    assert_eq!(with_people(&site, "compare", &["@b.toml", "--no-queues"])["same"], 1);
}

#[test]
fn an_exit_that_is_lost_later_is_told_with_its_time_and_its_people() {
    let site = burning(&Town::street(""), &[([1000, 0], 900.0)], "");
    let summary = with_people(settle(&site, &[(HOME, 3)]), "deadline", &["-o", "@map.svg"]);
    assert_eq!(
        summary["by_exit"],
        json!([{"name": "out", "arrival_s": 900, "places": 1, "people": 3}])
    );
    assert!(
        site.run("deadline", &["--places", "@homes.csv"])
            .err
            .contains("\"out\" for 1 place but lost at 15 min")
    );
    assert!(fs::read_to_string(site.path("map.svg")).unwrap().contains("lost at 15 min"));

    fs::rename(site.path("fire"), site.path("fire0")).unwrap();
    site.fire(&[([1000, 0], 700.0)]);
    site.put(
        "s.toml",
        fs::read_to_string(site.path("s.toml")).unwrap().replace("'fire'", "['fire0', 'fire']"),
    );
    assert_eq!(with_people(&site, "ensemble", &["--within", "1"])["exits"][0]["arrival_s"], 700);
}

#[test]
fn a_shelter_behind_a_gate_leaves_its_neighbours_their_gate() {
    let (site, homes) = (Site::new(), example("valley/households.csv"));
    let list = fs::read_to_string(&homes).unwrap();
    let on_heights: Vec<_> = list.lines().filter(|row| row.contains("Pine Heights")).collect();
    let mut better = 0;
    for row in on_heights {
        let point = row.split(',').collect::<Vec<_>>()[1..3].join(", ");
        let town = example("valley/town.toml");
        site.put(
            "b.toml",
            format!("extends = {town:?}\nexits = [{{ lonlat = [{point}], shelter = true }}]"),
        );
        let ran = outpace(
            &["compare", &town, &site.path("b.toml"), "--places", &homes, "--no-queues", "--json"],
            "",
        );
        let changes: Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!(changes["worse"], 0, "{row}");
        better += changes["better"].as_u64().unwrap();
    }
    assert!(better > 0);
}

#[test]
fn a_polygon_is_lost_with_its_first_ground_and_one_of_many_parts_is_one_place() {
    let site = burning(&Town::street(""), &[([100, 200], 300.0)], "");
    let rings = |corners: [[i32; 2]; 2]| {
        serde_json::from_str::<Value>(&square(corners[0], corners[1])).unwrap()["coordinates"]
            .take()
    };
    let parts = [[[800, 10], [820, 20]], [[80, 10], [120, 190]]].map(rings);
    site.put("campus", json!({"type": "MultiPolygon", "coordinates": parts}).to_string());
    let places = &site.json("deadline", &["--places", "@campus"])["places"];
    assert_eq!([&places["deadline"], &places["no-deadline"]], [1, 0]);
    assert!(site.run("deadline", &["--places", "@campus"]).out.contains(",deadline,300.00,"));
}
