//! Input that has two readings gets the earlier, or is refused. Each cure is followed.

use std::fs;

use serde_json::{Value, json};

use crate::road_files::{collection, line};
use crate::site::{Site, grid};
use crate::town::{Town, lonlat, square};

const HOME: [i32; 2] = [0, 0];
const BY_CAR: &str = "mode = 'drive'; speed = 10";
const DETOUR: [[i32; 2]; 4] = [[0, 0], [0, 300], [1000, 300], [1000, 0]];

/// Main, with these fields, and a way round that takes 160 s.
fn county(fields: Value) -> Site {
    let site = Site::new();
    site.put(
        "r",
        collection([(fields, line(&[[0, 0], [1000, 0]])), (json!({}), line(&DETOUR))]).to_string(),
    );
    site
}

#[test]
fn a_number_in_a_likely_other_unit_is_refused() {
    let street = Town::street("");
    street.site("mode = 'drive'; speed = 25").assert_fails(&["25 has no unit", "\"25 km/h\""]);
    street.site("mode = 'walk'; speed = { default = 5 }").assert_fails(&["5 has no unit"]);
    street.by_car("access_speed = 4").assert_fails(&["4 has no unit"]);
    assert_eq!(street.site("mode = 'drive'; speed = '25 km/h'").travel(HOME), Some(144));

    let site = Site::new();
    let with_margin = |margin: &str| {
        site.scenario(
            "file = 'road'; speed = 1",
            &format!("arrival = 'fire'; unit = 'min'; margin = {margin}"),
            "cell = [0, 3]",
        )
    };
    with_margin("5").assert_refused(&["no unit", "\"5 min\""]);
    assert_eq!(with_margin("'5 min'").at_corner("deadline"), 5680.0);
}

#[test]
fn numbers_that_may_be_times_of_day_need_a_step() {
    let site = Site::new();
    site.put("d_0600.asc", grid("0 0 0 0/0 0 0 0")).put("d_0700.asc", grid("0 0 1 0/0 0 0 0"));
    let timed = |keys: &str| {
        site.scenario(
            "file = 'road'; speed = 1",
            &format!("depth = 'd_*'; threshold = 0.5; {keys}"),
            "cell = [0, 3]",
        )
    };
    timed("unit = 'min'").assert_refused(&["times of day", "step = \"1 min\""]);
    assert_eq!(timed("step = '1 min'").at_corner("deadline"), 36_000.0 - 20.0);

    let ring = |time: u32| {
        (json!({"t": time}), serde_json::from_str(&square([500, 0], [510, time as i32])).unwrap())
    };
    site.put("p", collection([ring(930), ring(1000)]).to_string())
        .put("r.osm", Town::street("").xml());
    site.roads(
        "r.osm",
        &format!("{BY_CAR}; [hazard]; perimeters = 'p'; time_field = 't'; unit = 'min'"),
    )
    .assert_fails(&["times of day"]);
    assert!(
        site.roads(
            "r.osm",
            &format!("{BY_CAR}; [hazard]; perimeters = 'p'; time_field = 't'; step = '1 min'")
        )
        .deadline(HOME)
            < Some(0)
    );
}

#[test]
fn a_mark_that_may_be_between_thousands_is_refused_unless_its_column_settles_it() {
    let site = Site::new();
    let people = |rows: &str| {
        site.usual("", "").put("homes.csv", format!("row;col;n\n{rows}"));
        site.run("deadline", &["--places", "@homes.csv", "--people", "n", "--json"])
    };
    people("0;0;1.200\n0;1;3").assert_refused(&["line 2", "may be thousands"]);
    for (rows, count) in
        [("0;0;1200", 1200), ("0;0;1,200", 1200), ("0;0;1.200\n0;1;0.8", 2), ("0;0;1.2000", 1)]
    {
        assert_eq!(
            serde_json::from_str::<Value>(&people(rows).out).unwrap()["people"]["deadline"],
            count,
            "{rows}"
        );
    }
}

#[test]
fn a_unit_is_not_inherited_for_another_file() {
    let site = Site::new();
    site.scenario(
        "file = 'road'; speed = 'values'; speed_unit = 'km/h'",
        "arrival = 'fire'; unit = 'h'",
        "cell = [0, 3]",
    );
    fs::rename(site.path("s.toml"), site.path("base.toml")).unwrap();
    site.put("other", grid("1 1 1 1/1 1 1 1"));
    let extend = |keys: &str| site.put("s.toml", format!("extends = 'base.toml'\n{keys}"));
    extend("hazard.arrival = 'other'").assert_refused(&["needs its unit"]);
    extend("terrain.file = 'other'").assert_refused(&["inherit a `speed_unit`"]);
    assert_eq!(
        extend("hazard = { arrival = 'other', unit = 'h' }").at_corner("deadline").round(),
        3492.0
    );
}

#[test]
fn a_hole_in_the_data_is_not_taken_as_safe() {
    let site = Site::new();
    site.put("run1", grid("5 5 5 5/5 5 5 5"))
        .put("run2", grid("-9999 -9999 -9999 -9999/nan nan nan nan"));
    site.scenario("file = 'road'; speed = 1", "arrival = 'run*'; unit = 's'", "cell = [0, 3]")
        .assert_refused(&["run2", "no times at all"]);
    site.run("ensemble", &["--cell", "0,0", "--within", "9"])
        .assert_refused(&["run2", "no times at all"]);
    assert!(
        site.scenario("file = 'road'; speed = 1", "", "cell = [0, 3]")
            .run("deadline", &[])
            .err
            .contains("has no hazard")
    );

    site.put("fuel", grid("0 0 1 0/0 0 0 1"));
    let spread = |more: &str| {
        site.scenario(
            "file = 'road'; speed = 1",
            &format!("file = 'fuel'; speed = 0.1; sources = [{{ cell = [1, 3] }}]; {more}"),
            "cell = [0, 3]",
        )
    };
    spread("").assert_refused(&["only at a corner", "corners = \"open\""]);
    assert!(spread("corners = 'open'").at_corner("deadline") < 200_f64.sqrt() * 10.0 - 20.0);
    assert_eq!(spread("corners = 'closed'").at_corner("deadline"), f64::INFINITY);

    let walk = Town::street("").on_foot("elevation = 'hill.asc'");
    walk.put("hill.asc", grid("1 2/3 4"))
        .put("hill.prj", r#"PROJCS["UTM",AUTHORITY["EPSG","32610"]]"#);
    walk.assert_fails(&["no heights for", "cover all the roads"]);
}

#[test]
fn another_fires_perimeter_lends_no_time_and_far_roads_need_no_cells() {
    let perimeter = |time: u32, corners: [[i32; 2]; 2]| {
        (json!({"t": time}), serde_json::from_str(&square(corners[0], corners[1])).unwrap())
    };
    let ours = [perimeter(0, [[500, 300], [520, 320]]), perimeter(400, [[500, -9], [520, 320]])];
    let others = perimeter(390, [[50_000, 30_000], [50_100, 30_100]]);
    let near = Town::street("");
    for town in [near.clone().way(&[[400_000, 600_000], [400_100, 600_000]], ""), near] {
        let site = town.by_car("[hazard]; perimeters = 'p'; time_field = 't'; unit = 's'");
        site.put("p", collection(ours.clone().into_iter().chain([others.clone()])).to_string());
        assert_eq!(site.home(HOME)["status"], "too-late");
    }
    let site = Town::street("")
        .by_car("[hazard]; perimeters = 'p'; time_field = 't'; unit = 's'; cell_size = 0.01");
    site.put("p", collection(ours).to_string())
        .assert_fails(&["the limit is", "larger `cell_size`"]);
}

#[test]
fn a_direction_is_read_from_any_plain_field_and_refused_if_it_has_two_readings() {
    assert_eq!(county(json!({"ONEWAYDIR": "TF"})).roads("r", BY_CAR).travel(HOME), Some(160));
    county(json!({"ONEWAY": "Y", "ONEWAY_DIR": "TF"}))
        .roads("r", BY_CAR)
        .assert_fails(&["`direction_field`"]);
    for (value, meaning, seconds) in
        [("T", "along", 100), ("T", "against", 160), ("N/B", "closed", 160)]
    {
        let site = county(json!({"oneway": value}));
        site.roads("r", BY_CAR).assert_fails(&["directions = {"]);
        assert_eq!(
            site.roads("r", &format!("{BY_CAR}; directions = {{ '{value}' = '{meaning}' }}"))
                .travel(HOME),
            Some(seconds)
        );
    }
}

#[test]
fn a_road_with_a_speed_of_0_is_closed_and_its_homes_have_no_way_out() {
    let site = county(json!({"v": 0}));
    site.roads("r", &format!("{BY_CAR}; speed_field = 'v'; speed_unit = 'km/h'"));
    assert_eq!([site.travel([0, 100]), site.travel([500, 0])], [Some(150), None]);
}

#[test]
fn nobody_walks_across_a_river_or_a_motorway() {
    for (tags, road) in [
        ("highway=motorway", "Detour"),
        ("highway= waterway=river", "Detour"),
        ("highway= waterway=canal tunnel=yes", "Main"),
    ] {
        let town = Town::street("").way(&DETOUR, "name=Detour").way(&[[100, 30], [900, 30]], tags);
        let site = town.on_foot("");
        site.put("roads.osm", town.xml().replace(r#"<tag k="highway" v=""/>"#, ""));
        assert_eq!(site.home([500, 60])["road"], road, "{tags}");
    }
}

#[test]
fn a_street_does_not_join_the_middle_of_a_bridge() {
    for (bridge, seconds) in [("no", Some(70)), ("yes", None)] {
        let main = (json!({"bridge": bridge}), line(&[[0, 0], [500, 0], [990, 0]]));
        let others =
            [[[500, 0], [500, 200]], [[990, 0], [1000, 0]]].map(|ends| (json!({}), line(&ends)));
        let site = Site::new();
        site.put("r", collection([main].into_iter().chain(others)).to_string());
        assert_eq!(site.roads("r", BY_CAR).travel([500, 200]), seconds);
        assert_eq!(site.doubts().contains(&"split-levels".to_owned()), seconds.is_none());
    }
}

#[test]
fn a_closure_at_a_point_takes_both_sides_of_a_divided_road() {
    let town = Town::default()
        .way(&[[0, 0], [100, -10], [900, -10], [1000, 0]], "oneway=yes name=Main")
        .way(&[[1000, 0], [900, 10], [100, 10], [0, 0]], "oneway=yes name=Main")
        .way(&[[-100, 0], [0, 0]], "");
    assert_eq!(
        town.by_car(&format!("[[closures]]; lonlat = {:?}", lonlat([500, 12]))).home([-100, 0])["status"],
        "too-late"
    );
}

#[test]
fn a_dead_end_past_the_datas_edge_is_no_exit() {
    let town = Town::street("").way(&[[1000, 0], [2500, 0]], "").way(&[[0, 0], [-300, 0]], "");
    let site = town.by_car("");
    let fire = site.fire(&[([500, 300], 900.0)]);
    assert_eq!(
        site.roads("roads.osm", &format!("{BY_CAR}; {fire}; [[exits]]; edge = true")).travel(HOME),
        Some(125)
    );
}
