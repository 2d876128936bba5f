//! Each trap that a raster of roads falls into, and each key that changes a road.

use crate::site::Site;
use crate::town::{Town, lonlat, square, whole, xy};

const HOME: [i32; 2] = [0, 0];
/// A way round from (0, 0) to the exit, of 1,600 m.
const DETOUR: [[i32; 2]; 4] = [[0, 0], [0, 300], [1000, 300], [1000, 0]];

pub fn with_detour(tags: &str) -> Town {
    Town::street(tags).way(&DETOUR, "name=Detour")
}

/// By car, with fire in some cells, and more keys after those of the hazard.
fn burning(town: &Town, arrivals: &[([i32; 2], f64)], keys: &str) -> Site {
    let site = town.by_car("");
    site.roads(
        "roads.osm",
        &format!("mode = 'drive'; speed = 10; access_speed = 1; {}; {keys}", site.fire(arrivals)),
    );
    site
}

#[test]
fn an_overpass_does_not_meet_the_road_beneath() {
    let site = Town::street("").way(&[[300, -200], [300, 200]], "name=Over").by_car("");
    assert_eq!(site.home([300, 200])["status"], "no-way-out");
    let islands = &site.home(HOME)["islands"];
    assert_eq!((whole(&islands[0]["length_m"]), &islands[0]["road"]), (Some(400), &"Over".into()));
    assert_eq!(
        Town::street("").way(&[[500, 0], [500, 200]], "").by_car("").travel([500, 200]),
        Some(70)
    );
}

#[test]
fn one_way_holds_in_each_spelling_unless_there_is_contraflow() {
    let against = |tags| Town::default().way(&[[1000, 0], [0, 0]], tags).way(&DETOUR, "");
    let along = [
        "oneway=yes",
        "oneway=true",
        "oneway=1",
        "junction=roundabout",
        "junction=circular",
        "highway=motorway",
        "highway=motorway_link",
    ];
    for tags in along {
        assert_eq!(with_detour(tags).by_car("").travel(HOME), Some(100), "{tags}");
        assert_eq!(against(tags).by_car("").travel(HOME), Some(160), "{tags}");
        assert_eq!(against(tags).by_car("contraflow = true").travel(HOME), Some(100), "{tags}");
    }
    for tags in ["oneway=-1", "oneway=reverse", "motor_vehicle:forward=no"] {
        assert_eq!(with_detour(tags).by_car("").travel(HOME), Some(160), "{tags}");
        assert_eq!(against(tags).by_car("").travel(HOME), Some(100), "{tags}");
    }
    assert_eq!(against("highway=motorway oneway=no").by_car("").travel(HOME), Some(100));
    assert_eq!(against("oneway=yes").on_foot("").travel(HOME), Some(1000));
    assert_eq!(with_detour("oneway=reversible").by_car("").travel(HOME), Some(160));
    let unread = with_detour("oneway=north").by_car("");
    assert_eq!(
        (unread.travel(HOME), unread.doubts()),
        (Some(160), vec!["unread-directions".to_owned()])
    );
}

#[test]
fn a_roundabout_is_driven_the_long_way_round() {
    let ring = [[100, 0], [200, 0], [200, 100], [100, 100], [100, 0]];
    let town = Town::default().way(&[[200, 0], [1000, 0]], "").way(&[[200, 100], [200, 200]], "");
    assert_eq!(
        town.clone().way(&ring, "junction=roundabout").by_car("").travel([200, 200]),
        Some(120)
    );
    assert_eq!(town.way(&ring, "").by_car("").travel([200, 200]), Some(100));
}

#[test]
fn residents_leave_by_their_own_gate_and_nobody_else_does() {
    for barrier in ["barrier=gate", "barrier=bollard bollard=rising", "barrier=lift_gate"] {
        let alone = Town::street("").node([500, 0], barrier).by_car("");
        assert_eq!(
            (&alone.home(HOME)["restricted"], alone.travel(HOME)),
            (&true.into(), Some(100))
        );
        assert_eq!(alone.home([600, 0])["restricted"], false);
        assert_eq!(with_detour("").node([500, 0], barrier).by_car("").travel([400, 0]), Some(200));
    }
    assert_eq!(
        with_detour("").node([500, 0], "barrier=cattle_grid").by_car("").travel(HOME),
        Some(100)
    );
    assert_eq!(
        with_detour("").node([500, 0], "barrier=gate foot=yes").on_foot("").travel(HOME),
        Some(1000)
    );
}

#[test]
fn a_private_short_cut_is_no_way_out_even_when_the_open_road_is_lost() {
    for tags in [
        "access=private",
        "highway=track",
        "motor_vehicle=destination",
        "highway=service service=emergency_access",
    ] {
        let site = burning(&with_detour(tags), &[([500, 300], 50.0)], "");
        assert_eq!(site.home([0, 100])["status"], "too-late", "{tags}");
        assert_eq!(site.travel([300, 0]), Some(70), "{tags}");
    }
}

#[test]
fn a_footway_counts_on_foot_and_a_motorway_by_car() {
    for class in ["footway", "path", "steps"] {
        let town = with_detour(&format!("highway={class}"));
        assert_eq!(
            (town.by_car("").travel(HOME), town.on_foot("").travel(HOME)),
            (Some(160), Some(1000))
        );
    }
    assert_eq!(with_detour("highway=motorway").on_foot("").travel(HOME), Some(1601));
    assert_eq!(with_detour("highway=construction").on_foot("").travel(HOME), Some(1601));
}

#[test]
fn a_home_never_joins_a_motorway_a_bridge_or_a_tunnel() {
    for tags in ["highway=motorway", "bridge=yes", "bridge=viaduct", "tunnel=yes"] {
        let home = with_detour(tags).by_car("").home([500, 10]);
        assert_eq!(
            (&home["road"], whole(&home["moved_m"])),
            (&"Detour".into(), Some(290)),
            "{tags}"
        );
    }
    assert_eq!(with_detour("bridge=no").by_car("").home([500, 10])["road"], "Main");
}

#[test]
fn a_home_in_the_middle_of_a_block_may_go_either_way_that_the_road_allows() {
    let fire = [([700, 0], 100.0)];
    let site = burning(&with_detour(""), &fire, "");
    assert_eq!((site.travel([600, 0]), site.deadline([600, 0])), (Some(220), None));
    assert_eq!((site.travel([800, 0]), site.deadline([800, 0])), (Some(20), None));
    assert_eq!(burning(&with_detour("oneway=yes"), &fire, "").deadline([600, 0]), Some(85));
}

#[test]
fn fire_between_a_home_and_its_road_sets_its_deadline() {
    let site = burning(&Town::street(""), &[([500, 100], 1000.0), ([200, 200], 70.0)], "");
    let home = site.home([500, 200]);
    assert_eq!(
        (whole(&home["deadline_s"]), &home["pinch_road"]),
        (Some(850), &"the way to the road".into())
    );
    assert_eq!((whole(&home["travel_s"]), whole(&home["arrival_s"])), (Some(250), None));
    assert_eq!(site.deadline([200, 200]), Some(20));
}

#[test]
fn a_bridge_is_lost_with_its_cell_unless_it_is_protected() {
    let town = Town::default()
        .way(&[[0, 0], [440, 0]], "name=Main")
        .way(&[[440, 0], [560, 0]], "name=Main bridge=yes")
        .way(&[[560, 0], [1000, 0]], "name=Main");
    let fire = [([500, 0], 100.0), ([800, 0], 300.0)];
    assert_eq!(burning(&town, &fire, "").deadline(HOME), Some(45));
    // Only the bridge is protected, though no junction ends it.
    assert_eq!(
        burning(&town, &fire, &format!("[[protected]]; lonlat = {:?}", lonlat([500, 5])))
            .deadline(HOME),
        Some(215)
    );
    assert_eq!(burning(&town, &fire, "[[protected]]; road = 'main'").deadline(HOME), None);
    let site = burning(&town, &fire, "[[protected]]; file = 'zone'");
    assert_eq!(site.put("zone", square([400, -9], [540, 9])).deadline(HOME), Some(45));
    assert_eq!(site.put("zone", square([400, -9], [551, 9])).deadline(HOME), Some(215));
    assert_eq!(
        burning(
            &town,
            &fire,
            "[[protected]]; road = 'Main'; [[closures]]; road = 'Main'; at = 500"
        )
        .deadline(HOME),
        Some(400)
    );
}

#[test]
fn a_closure_takes_a_road_between_its_junctions_or_by_its_name_or_in_an_area() {
    let town = Town::street("").way(&[[500, 0], [500, 200]], "name=Side~Street");
    let site =
        town.by_car(&format!("[[closures]]; lonlat = {:?}; at = '2 min'", lonlat([100, 20])));
    assert_eq!(
        (site.deadline(HOME), site.deadline([400, 0]), site.deadline([500, 200])),
        (Some(70), Some(110), None)
    );
    assert!(site.run("deadline", &[]).out.contains("Closed: 500 m of Main at 2 min."));
    assert_eq!(town.by_car("[[closures]]; road = 'Main'").home([500, 200])["status"], "too-late");
    let site = town.by_car("[[closures]]; file = 'zone'; at = 100");
    assert_eq!(site.put("zone", square([600, -50], [700, 150])).deadline(HOME), Some(30));
    assert_eq!((site.deadline([800, 0]), site.deadline([690, 60])), (None, Some(49)));

    site.put("zone", square([600, 50], [700, 150])).assert_fails(&[
        "touches a road",
        "\"Main\"",
        "50 m away",
    ]);
    town.by_car("[[closures]]; road = 'side stret'")
        .assert_fails(&["no road is called", "`Side Street`"]);
    town.by_car(&format!("[[closures]]; lonlat = {:?}", lonlat([500, 800]))).assert_fails(&[
        "over 500 m",
        "\"Side Street\"",
        "600 m away",
    ]);
    town.by_car("[[protected]]; road = 'Main'; at = 5").assert_fails(&["has no time"]);
}

#[test]
fn an_exit_is_a_point_an_area_or_the_edge_of_the_data() {
    let town = Town::street("").way(&[[1000, 0], [2000, 0]], "");
    let exit = |keys: &str| burning(&town, &[([300, 0], 100.0)], &format!("[[exits]]; {keys}"));
    assert_eq!(exit(&format!("xy = {:?}", xy([700, 400]))).travel(HOME), Some(470));
    assert_eq!(
        (exit("edge = true").travel(HOME), exit("edge = true").travel([1500, 100])),
        (Some(125), Some(0))
    );
    assert_eq!(exit(&format!("xy = {:?}", xy([300, 0]))).deadline(HOME), Some(70));

    let site = exit("file = 'zone'");
    site.put("zone", square([280, -50], [600, 50]));
    assert_eq!(
        (site.travel(HOME), site.deadline(HOME), site.deadline([300, 40])),
        (Some(28), Some(72), Some(100))
    );
    assert_eq!((site.travel([500, 110]), &site.home(HOME)["exit"]), (Some(110), &"zone 1".into()));
    let shelter = exit("file = 'zone'; shelter = true");
    shelter.put("zone", square([200, -50], [600, 50]));
    assert_eq!((shelter.deadline(HOME), shelter.deadline([300, 40])), (None, None));

    exit(&format!("xy = {:?}", xy([700, 600]))).assert_fails(&[
        "over 500 m",
        "\"Main\"",
        "600 m away",
    ]);
    let [lon, lat] = lonlat([1000, 0]);
    exit(&format!("lonlat = [{lat}, {lon}]")).assert_fails(&["seem swapped"]);
    burning(&Town::street(""), &[([0, 200], 9.0)], "[[exits]]; edge = true")
        .assert_fails(&["none does"]);
    with_detour("highway=motorway")
        .by_car(&format!("[[exits]]; lonlat = {:?}", lonlat([500, 0])))
        .assert_fails(&["is on \"Main\"", "move it to \"Detour\""]);
}

#[test]
fn margin_clearance_until_and_outside_apply_to_roads() {
    let street = Town::street("");
    let beside = [([500, 100], 200.0)];
    assert_eq!(burning(&street, &beside, "").deadline(HOME), None);
    assert_eq!(burning(&street, &beside, "clearance = 50").deadline(HOME), Some(135));
    assert_eq!(
        burning(&street, &beside, "clearance = 50; margin = '1 min'").deadline(HOME),
        Some(75)
    );
    assert_eq!(burning(&street, &beside, "until = 500").deadline(HOME), Some(400));

    let beyond = street.way(&[[0, 0], [0, 700]], "");
    let at_edge = [([500, 500], 200.0)];
    assert_eq!(burning(&beyond, &beside, "").doubts(), ["outside-data"]);
    burning(&beyond, &at_edge, "").assert_fails(&["edge of its data", "`outside`"]);
    assert_eq!(burning(&beyond, &at_edge, "outside = 'safe'").deadline([0, 700]), None);
    assert_eq!(burning(&beyond, &at_edge, "outside = 'lost'").home([0, 700])["status"], "too-late");
    // The hazard stops a cell short of the edge, but its clearance passes it.
    let outer = beyond.way(&[[0, 560], [300, 560]], "").way(&[[0, 0], [0, 560]], "");
    assert!(
        burning(&outer, &[([200, 400], 200.0)], "clearance = 200").deadline([300, 560]).is_some()
    );
}

#[test]
fn a_hazard_may_spread_over_a_raster_of_its_own() {
    let site = Town::street("").by_car("");
    let fuel: Vec<_> = (1..=4).map(|up| ([500, 100 * up - 100], 1.0)).collect();
    let keys = site.fire(&fuel).replace(
        "arrival = 'fire'; unit = 's'",
        &format!("file = 'fire'; speed = 0.5; sources = [{{ xy = {:?} }}]", xy([500, 300])),
    );
    assert_eq!(
        site.roads("roads.osm", &format!("mode = 'drive'; speed = 10; {keys}")).deadline(HOME),
        Some(529)
    );
}

#[test]
fn speeds_come_from_the_scenario_or_the_limit_or_the_class() {
    let travel = |tags: &str, keys: &str| {
        Town::street(tags).site(&format!("mode = 'drive'; {keys}")).travel(HOME).unwrap()
    };
    for (tags, seconds) in [
        ("maxspeed=36", 100),
        ("maxspeed=25~mph", 90),
        ("maxspeed=36;72", 100),
        ("maxspeed=DE:urban", 72),
        ("maxspeed=FR:zone30", 120),
        ("maxspeed=walk", 720),
        ("maxspeed=90 maxspeed:forward=36", 100),
        ("maxspeed=signals", 144),
        ("highway=primary", 72),
    ] {
        assert_eq!(travel(tags, ""), seconds, "{tags}");
    }
    assert_eq!(travel("maxspeed=90", "speed = '36 km/h'"), 100);
    assert_eq!(travel("maxspeed=90", "speed = { residential = '10 mph', default = 1 }"), 224);
    assert_eq!(travel("maxspeed=90", "speed = { primary = 1 }"), 40);
    assert_eq!(Town::street("maxspeed=signals").site("mode = 'drive'").doubts(), ["unread-speeds"]);
    Town::street("")
        .site("mode = 'drive'; speed = { residental = 1 }")
        .assert_fails(&["`residential`"]);
    Town::street("")
        .site("mode = 'drive'; speed = '40 kmp'")
        .assert_fails(&["not a speed", "40 km/h"]);
    Town::street("").site("speed = 1").assert_fails(&["missing key `mode`"]);
}

#[test]
fn slope_slows_a_walker_but_not_on_a_bridge_or_in_a_car() {
    let [x, y] = xy([-50, -50]);
    let ridge = format!(
        "ncols 11\nnrows 1\nxllcorner {x}\nyllcorner {y}\ncellsize 100\n0 20 40 60 80 100 80 60 40 20 0"
    );
    let travel = |site: Site| {
        site.put("ridge.asc", &ridge)
            .put("ridge.prj", r#"PROJCS["UTM",AUTHORITY["EPSG","32610"]]"#);
        f64::from(site.travel(HOME).unwrap())
    };
    let expected = 500.0 * ((3.5_f64 * 0.2).exp() + (3.5_f64 * 0.1).exp());
    assert!(
        (travel(Town::street("").on_foot("elevation = 'ridge.asc'")) / expected - 1.0).abs() < 0.05
    );
    assert_eq!(travel(Town::street("").by_car("elevation = 'ridge.asc'")), 100.0);
    let tunnel =
        Town::street("tunnel=yes").way(&[[-5, 0], [0, 0]], "").way(&[[1000, 0], [1005, 0]], "");
    assert_eq!(travel(tunnel.on_foot("elevation = 'ridge.asc'")), 1000.0);
}

#[test]
fn gaps_are_reported_and_joined_only_on_request() {
    let town = Town::street("")
        .way(&[[300, 3], [300, 200]], "name=Short")
        .way(&[[500, 0], [500, 2]], "name=Stub");
    let site = town.by_car("");
    let gaps = &site.home(HOME)["gaps"];
    assert_eq!(
        (gaps.as_array().unwrap().len(), whole(&gaps[0]["gap_m"]), &gaps[0]["roads"][0]),
        (1, Some(3), &"Short".into())
    );
    assert_eq!(
        (site.travel([300, 200]), site.doubts()),
        (None, vec!["islands".to_owned(), "gaps".to_owned()])
    );
    assert_eq!(town.by_car("join = 2").travel([300, 200]), None);
    let joined = town.by_car("join = 4");
    assert_eq!(
        (joined.travel([300, 200]), joined.doubts()),
        (Some(90), vec!["joined-gaps".to_owned()])
    );
    // Nor does a street climb onto the bridge that it ends beneath.
    let beneath = Town::street("bridge=yes")
        .way(&[[300, 3], [300, 200]], "")
        .way(&[[1000, 0], [1000, 9]], "");
    assert_eq!(beneath.by_car("join = 4").travel([300, 200]), None);
}

#[test]
fn a_way_is_cut_where_an_extract_lacks_a_node() {
    let site = Town::default()
        .way(&[[0, 0], [498, 0], [499, 0], [500, 0], [1000, 0]], "")
        .without([499, 0])
        .by_car("join = 50");
    assert_eq!((site.travel(HOME), site.travel([600, 0])), (None, Some(40)));
    assert_eq!(site.doubts(), ["clipped-ways", "islands"]);
}

#[test]
fn a_scenario_extends_another() {
    let site = burning(&with_detour(""), &[([500, 300], 500.0)], "[[closures]]; road = 'Main'");
    std::fs::create_dir(site.path("base")).unwrap();
    for name in ["s.toml", "roads.osm", "fire"] {
        std::fs::rename(site.path(name), site.path(&format!("base/{name}"))).unwrap();
    }
    let extend = |keys: &str| {
        site.put("s.toml", format!("extends = 'base/s.toml'\n{}", keys.replace("; ", "\n")))
    };
    assert_eq!(extend("").deadline(HOME), Some(415));
    assert_eq!(extend("[roads]; speed = 5; [hazard]; margin = 30").deadline(HOME), Some(300));
    assert_eq!(extend(&format!("[[exits]]; xy = {:?}", xy([0, 200]))).travel(HOME), Some(20));
    assert_eq!(extend("[[closures]]; road = 'Detour'; at = 200").deadline(HOME), Some(40));
    extend("[roads]; file = 'roads.osm'").assert_fails(&["line 3", "there is no file"]);
    site.put("base/s.toml", "\n\nterrain = { speeed = 1 }");
    extend("").assert_fails(&["s.toml, line 3", "base", "`speed`"]);
    site.put("base/s.toml", "extends = '../s.toml'").assert_fails(&["extends itself"]);
}

#[test]
fn a_terrain_takes_closures_protection_and_vector_exits() {
    let site = Site::new();
    let with = |more: &str| {
        let keys = "terrain = { file = 'road', speed = 1, crs = 'EPSG:32610' }\nhazard = { arrival = 'fire', unit = 's', clearance = 0, complete = true }\n";
        site.put("s.toml", format!("{keys}{}\n[[exits]]\ncell = [0, 3]", more.replace("; ", "\n")))
            .at_corner("deadline")
    };
    site.put("zone", square([12, 11], [22, 19]));
    assert_eq!(with(""), 80.0);
    assert_eq!(with("[[closures]]; cell = [0, 1]; at = 50"), 40.0);
    assert_eq!(with("[[protected]]; cell = [0, 2]"), f64::INFINITY);
    // The polygon touches the third cell, but holds only the second one's centre.
    assert_eq!(with("[[closures]]; file = 'zone'; at = 50"), 30.0);
    assert_eq!(with("[[protected]]; file = 'zone'"), 80.0);
    assert_eq!(with("[[exits]]; file = 'zone'"), f64::INFINITY);
    assert_eq!(site.at_corner("walk"), 10.0);
}

#[test]
fn rules_for_cars_alone_and_on_bare_nodes_hold() {
    for tags in
        ["oneway:motorcar=-1", "oneway=no oneway:motor_vehicle=-1", "disused=yes", "4wd_only=yes"]
    {
        assert_eq!(with_detour(tags).by_car("").travel([0, 100]), Some(150), "{tags}");
    }
    for tags in ["access=no", "motor_vehicle=private"] {
        assert_eq!(
            with_detour("").node([500, 0], tags).by_car("").travel([400, 0]),
            Some(200),
            "{tags}"
        );
    }
}

#[test]
fn a_closure_by_route_number_takes_its_named_parts_too() {
    let town = Town::default()
        .way(&[[0, 0], [500, 0]], "ref=CO~1")
        .way(&[[500, 0], [1000, 0]], "ref=US~2;CO~1 name=Main");
    assert_eq!(town.by_car("[[closures]]; road = 'CO 1'; at = 300").deadline(HOME), Some(200));
}
