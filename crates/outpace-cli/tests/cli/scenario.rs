use std::fs;

use serde_json::{Value, json};

use crate::draw::{ROUTE, decode, draw};
use crate::run::{example, outpace};
use crate::site::{Site, assert_near, grid};

#[test]
fn the_map_has_the_deadline_the_status_and_the_walk() {
    let site = Site::new();
    let bands = site
        .put("road", grid("1 1 1 1/0 0 0 0/1 0 0 0"))
        .put("fire", grid("inf nan 15 -9999/inf inf inf inf/inf inf inf inf"))
        .usual("", "")
        .bands();
    let expected = "[[-5.0, 5.0, 15.0, NaN], [2.0, 3.0, 3.0, 4.0], [30.0, 20.0, 10.0, 0.0]]";
    assert_eq!(format!("{:?}", [0, 1, 2].map(|band| &bands[band][..4])), expected);
    assert_eq!(
        format!("{:?}", [0, 1, 2].map(|band| &bands[band][7..9])),
        "[[NaN, NaN], [0.0, 1.0], [NaN, NaN]]"
    );
}

#[test]
fn each_key_of_the_hazard_moves_the_deadline_as_it_should() {
    let site = Site::new();
    for (keys, deadline) in [
        ("", 80.0),
        ("margin = '0.5 min'", 50.0),
        ("margin = 7", 73.0),
        ("until = '1 min 10 s'", 40.0),
        ("clearance = 9.9", 70.0),
        ("clearance = 0", 80.0),
    ] {
        assert_eq!(site.usual("", keys).at_corner("deadline"), deadline, "{keys}");
    }
    for (unit, deadline) in [("min", 5980.0), ("h", 359_980.0)] {
        assert_eq!(
            site.scenario(
                "file = 'road'; speed = 1",
                &format!("arrival = 'fire'; unit = '{unit}'"),
                "cell = [0, 3]"
            )
            .at_corner("deadline"),
            deadline
        );
    }
}

#[test]
fn speeds_slope_and_diagonals_set_the_walk() {
    let site = Site::new();
    site.put("road", grid("1 2 0/4 1 1")).put("hill", grid("0 1 -9999/0 1 1"));
    for (keys, walk) in [
        ("speed = 2", 5.0 + 50_f64.sqrt()),
        ("speed = 2; diagonals = 'none'", 15.0),
        ("speed = 'values'; diagonals = 'none'", 22.5),
        ("speed = { 1 = 1, 2 = 0.5 }", 40.0),
        ("speed = { 1 = 1 }; diagonals = 'free'", 10.0 + 200_f64.sqrt()),
        ("speed = 1; diagonals = 'none'; elevation = 'hill'", 20.0 + 10.0 * 0.35_f64.exp()),
    ] {
        assert_near(
            site.scenario(&format!("file = 'road'; {keys}"), "", "cell = [1, 2]").at_corner("walk"),
            walk,
        );
    }
}

#[test]
fn a_hazard_can_spread_but_not_into_or_through_a_shelter() {
    let site = Site::new();
    site.put("zone", grid("0 0 7 0/0 0 7 0")).put("fuel", grid("1 1 1 1/1 1 1 1"));
    let deadline = |fuel: &str, exit| {
        let hazard = format!(
            "sources = [{{ xy = [500035, 4400015] }}]; file = '{fuel}'; speed = 0.1; diagonals = 'strict'"
        );
        site.scenario("file = 'road'; speed = 1", &hazard, exit).at_corner("deadline")
    };
    assert_near(deadline("road", "file = 'zone'"), 80.0);
    assert_eq!(deadline("road", "file = 'zone'; shelter = true"), f64::INFINITY);
    assert_near(deadline("fuel", "cell = [0, 2]; shelter = true"), 390.0);
    assert_near(deadline("road", "edge = true"), 300.0);
}

#[test]
fn a_source_may_start_late() {
    let site = Site::new();
    let deadline = |spot: &str| {
        let hazard = format!(
            "sources = [{{ cell = [0, 0], at = '1 h' }}, {spot}]; file = 'road'; speed = 0.1"
        );
        site.scenario("file = 'road'; speed = 1", &hazard, "cell = [0, 3]").at_corner("deadline")
    };
    assert_near(deadline("{ cell = [0, 2], at = '10 min' }"), 600.0 - 20.0);
    assert_near(deadline("{ cell = [0, 2], at = 7200 }"), 3600.0);
    site.scenario(
        "file = 'road'; speed = 1",
        "sources = [{ cell = [0, 0], at = -5 }]; file = 'road'; speed = 1",
        "cell = [0, 3]",
    );
    assert!(site.run("deadline", &[]).err.contains("s.toml, line"));
}

#[test]
fn a_large_map_is_the_same_file_on_any_number_of_threads() {
    let (site, mut rng) = (Site::new(), fastrand::Rng::with_seed(1));
    let rows: Vec<_> = (0..750)
        .map(|_| (0..750).map(|_| ["1 ", "1 ", "2 "][rng.usize(..3)]).collect::<String>())
        .collect();
    site.put("field", grid(&rows.join("/")));
    let hazard = "sources = [{ cell = [300, 200] }]; file = 'field'; speed = 0.4";
    let written = |terrain: &str, threads: &str| {
        site.scenario(terrain, hazard, "cell = [400, 400]");
        let said = site.json("deadline", &["-o", "@out.tif", "--threads", threads]);
        (said, fs::read(site.path("out.tif")).unwrap())
    };
    let first = written("file = 'field'; speed = 'values'", "1");
    assert!(first == written("file = 'field'; speed = 'values'", "3"));
    // The file that was written is now read, a strip to a thread.
    site.put("again.tif", first.1);
    let [alone, shared] = ["1", "3"]
        .map(|threads| written("file = 'again.tif'; band = 2; speed = 'values'", threads));
    assert!(alone == shared);
}

#[test]
fn an_escape_comes_in_words_json_and_geojson() {
    let site = Site::new();
    site.usual("crs = 'EPSG:32613'", "complete = false");
    let expected = json!({"escaped": true, "time": 90, "route": [[0, 0], [0, 1], [0, 2], [0, 3]], "exit": "gate", "pinch": [0, 2]});
    let found =
        site.json("solve", &["--xy", "500001,4400019", "--depart", "1 min", "-o", "@r.geojson"]);
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&found[key], value));
    let routes: Value = serde_json::from_slice(&fs::read(site.path("r.geojson")).unwrap()).unwrap();
    let [line, pinch] = [0, 1].map(|number| &routes["features"][number]);
    assert_eq!(
        (&line["properties"]["times_s"], &line["properties"]["exit"]),
        (&json!([60.0, 70.0, 80.0, 90.0]), &json!("gate"))
    );
    assert_eq!(pinch["geometry"]["coordinates"], line["geometry"]["coordinates"][2]);

    let start = line["geometry"]["coordinates"][0].to_string();
    let words = site.run("solve", &["--lonlat", &start]).answer();
    assert!(
        words.starts_with("Out at 30 s, through \"gate\", after 30 s on foot")
            && words.contains("data ends at 1 min 40 s"),
        "{words}"
    );
    assert!(
        site.run("solve", &["--cell", "0,0", "--depart", "80", "--show"])
            .answer()
            .starts_with("No escape at 1 min 20 s. Leave this place before 1 min 20 s")
    );
    site.run("solve", &[]).assert_refused(&["no start", "--cell"]);
    site.run("solve", &["--cell", "0,0", "--depart", "soon"])
        .assert_refused(&["--depart", "5 min"]);
    site.usual("", "")
        .run("solve", &["--cell", "0,0", "-o", "@r.geojson"])
        .assert_refused(&["no longitudes and latitudes", "crs"]);
}

#[test]
fn a_misplaced_start_or_exit_is_explained() {
    let site = Site::new();
    site.usual("crs = 'EPSG:32613'", "");
    site.run("solve", &["--cell", "1,1"]).assert_refused(&[
        "blocked cell [1, 1]",
        "nearest passable cell is [0, 1]",
        "10.0 m",
    ]);
    site.run("solve", &["--cell", "0,9"]).assert_refused(&["off the map", "[0, 3]"]);
    site.run("solve", &["--lonlat", "39.75004,-104.9999"])
        .assert_refused(&["longitude and latitude seem swapped"]);
    site.scenario("file = 'road'; speed = 1", "", "name = 'gate'; cell = [1, 0]")
        .assert_refused(&["line 4", "\"gate\"", "[0, 0]"]);
}

#[test]
fn mistakes_in_the_scenario_name_their_line_and_cure() {
    let site = Site::new();
    site.usual("diagonal = 'free'", "").assert_refused(&[
        "s.toml, line 4, column 1",
        "unknown key",
        "nearest is `diagonals`",
    ]);
    site.usual("", "clearence = 4").assert_refused(&["nearest is `clearance`"]);
    site.usual("diagonals = 'Free'", "").assert_refused(&["nearest is `free`"]);
    site.usual("", "margin = '5 moons'").assert_refused(&["not a length of time"]);
    site.usual("", "clearance = -1").assert_refused(&["0 or more"]);
    site.usual("", "speed = 1").assert_refused(&["either read or spread"]);
    site.usual("crs = 'UTM'", "").assert_refused(&["EPSG code"]);
    site.usual("cell_size = 30", "").assert_refused(&["10 by 10 m"]);
    site.usual("elevation = \"data\\top.tif\"", "").assert_refused(&["no file", "write /"]);
    site.scenario("file = 'road'; speed = -1", "", "edge = true")
        .assert_refused(&["line 3", "not a speed"]);
    site.scenario("file = 'road'; speed = { 9 = 1 }", "", "edge = true")
        .assert_refused(&["blocks every cell"]);
    site.scenario("file = 'road'; speed = 1", "arrival = 'fire'", "edge = true")
        .assert_refused(&["needs its unit", "FARSITE"]);
    site.scenario("file = 'road'; speed = 1", "", "cell = [0, 1, 2]")
        .assert_refused(&["expected 2 numbers"]);
    site.scenario("file = 'road'; speed = 1", "", "cell = [0, 1]; edge = true")
        .assert_refused(&["exactly one"]);
    site.scenario("file = 'road'; speed = 1", "", "").assert_refused(&["no exits"]);
}

#[test]
fn values_that_would_give_a_wrong_safe_are_refused() {
    let site = Site::new();
    for marker in ["-1", "-3.4028235e38", "1e30", "-inf"] {
        site.put("fire", grid(&format!("5 5 5 5/5 {marker} 5 5")));
        site.usual("", "").assert_refused(&[
            "fire",
            "cell [1, 1]",
            &format!("`nodata = {marker}` under [hazard]"),
        ]);
        assert_eq!(site.usual("", &format!("nodata = {marker}")).at_corner("deadline"), -25.0);
    }
    site.put("fire", grid("5 5 5 5/5 1e999 5 5")).usual("", "").assert_refused(&["cell [1, 1]"]);
    site.put("road", grid("1 1 -2 1/0 0 0 0"))
        .scenario("file = 'road'; speed = 'values'", "", "edge = true")
        .assert_refused(&["cell [0, 2] holds -2"]);
    site.put("road", grid("1 1 -32768 1/0 0 0 0"))
        .usual("", "")
        .assert_refused(&["under [terrain]"]);
    let site = Site::new();
    site.put("hill", grid("1 -9999 1 1/1 1 1 1"))
        .usual("elevation = 'hill'", "")
        .assert_refused(&["hill", "elevation at cell [0, 1]"]);
}

#[test]
fn a_cell_size_that_was_rounded_still_lines_up() {
    let site = Site::new();
    let fire = fs::read_to_string(site.path("fire")).unwrap();
    site.put("fire", fire.replace("cellsize 10", "cellsize 100.793609")).usual("", "");
    assert_near(
        site.put("road", grid("1 1 1 1/0 0 0 0").replace("cellsize 10", "cellsize 100.793608575"))
            .at_corner("walk"),
        302.3808,
    );
}

#[test]
fn degrees_feet_and_web_mercator_have_their_true_size() {
    let site = Site::new();
    let walk = |crs: &str, corner: [f64; 2], step: f64, exit: &str| {
        site.put(
            "road",
            format!(
                "ncols 2 nrows 2 xllcorner {} yllcorner {} cellsize {step}\n1 1\n1 1",
                corner[0], corner[1]
            ),
        );
        site.scenario(&format!("file = 'road'; speed = 1; crs = 'EPSG:{crs}'"), "", exit)
            .at_corner("walk")
    };
    assert_near(walk("2232", [3e6, 1.6e6], 100.0, "cell = [0, 1]"), 30.48006);
    // At 60°, a degree of longitude is 55,800 m, and one of latitude 111,412 m.
    assert_near(
        walk("3857", [0.0, 8_399_737.89 - 150.0], 100.0, "cell = [0, 1]"),
        100.0 / 111_319.49 * 55_800.0,
    );
    assert_near(walk("4326", [10.0, 59.9985], 0.001, "cell = [0, 1]"), 55.800);
    assert_near(walk("4326", [10.0, 59.999], 0.001, "cell = [1, 0]"), 111.412);
    site.scenario("file = 'road'; speed = 1", "", "edge = true")
        .assert_refused(&["look like degrees", "EPSG:4326"]);
}

#[test]
fn what_would_be_misread_in_silence_is_not() {
    let site = Site::new();
    site.put("fire.aux.xml", "<PAMDataset><Metadata/><Scale>0.1</Scale></PAMDataset>")
        .usual("", "")
        .assert_refused(&["scale or offset", "fire.aux.xml"]);
    site.put("fire.aux.xml", "<NoDataValue le_hex_equiv=\"0\">1e2</NoDataValue>")
        .assert_refused(&["nodata value"]);
    site.put("fire.aux.xml", "<Metadata><!-- <Scale>2</Scale> --></Metadata>")
        .put("road", "P2 4 2 1 1 1 1 1 0 0 0 0")
        .assert_refused(&["how large its cells are", "`cell_size`"]);
    assert_eq!(site.usual("cell_size = 10", "").at_corner("deadline"), 80.0);
    site.put("road.wld", "10 0 0 -10 0").assert_refused(&["placement", "road.wld"]);

    let site = Site::new();
    site.put("road", "ncols 2 nrows 1 xllcorner 2 yllcorner 50 cellsize 0.25 1 1");
    assert!(
        site.scenario("file = 'road'; speed = 1", "", "edge = true")
            .run("deadline", &[])
            .err
            .contains("look like degrees")
    );
    site.scenario("file = 'road'; speed = 1; crs = 'EPSG:4807'", "", "edge = true")
        .assert_refused(&["not degrees"]);
    site.put("road", grid("1 0/0 1")).scenario(
        "file = 'road'; speed = 1",
        "sources = [{ cell = [0, 0] }]; file = 'road'; speed = 1",
        "edge = true",
    );
    assert!(site.run("deadline", &[]).err.contains("joined only at a corner"));
}

#[test]
fn doubts_are_spoken() {
    let site = Site::new();
    site.put("fire", grid("inf inf inf inf/inf inf inf 9"));
    let words = site.usual("", "complete = false").run("deadline", &[]).answer();
    assert!(
        words.contains("nothing is known after that")
            && words.contains("2 passable cells are never reached")
            && words.contains("`clearance`"),
        "{words}"
    );
    assert!(
        !site.usual("", "clearance = 15").run("deadline", &[]).answer().contains("passable cell")
    );
    site.put("road", grid("1 0 1 1/0 1 0 0"));
    assert!(
        site.usual("", "")
            .run("deadline", &[])
            .err
            .contains("2 cells with no way out would have one through corners")
    );
    assert_eq!(site.usual("diagonals = 'free'", "").run("deadline", &[]).err, "");
}

#[test]
fn a_tie_loses_whatever_the_decimals() {
    let site = Site::new();
    site.put("road", grid("1 1 1 1"));
    for (speed, arrival, unit, depart) in [
        ("1.2", "25", "s", "0"),
        ("1", "30.1", "s", "0.1"),
        ("'5 m/s'", "0.1", "min", "0"),
        ("0.3", "100", "s", "0"),
    ] {
        let hazard = format!("arrival = 'fire'; unit = '{unit}'");
        site.put("fire", grid(&format!("inf inf inf {arrival}")));
        site.scenario(&format!("file = 'road'; speed = {speed}"), &hazard, "cell = [0, 3]");
        assert_eq!(
            site.json("solve", &["--cell", "0,0", "--depart", depart])["escaped"],
            false,
            "{speed}"
        );
        assert!(site.at_corner("deadline") <= depart.parse().unwrap());
    }
}

#[test]
fn beside_a_cliff_the_status_is_the_same_everywhere() {
    let site = Site::new();
    site.put("hill", grid("0 300 300 300/0 0 0 0")).put("homes.csv", "row,col\n0,0");
    assert_eq!(site.usual("elevation = 'hill'", "").bands()[1][0], 1.0);
    let found = site.json("deadline", &["--cell", "0,0"]);
    assert_eq!(
        [&found["status"], &found["cells"]["no-way-out"]],
        [&json!("no-way-out"), &json!(1)]
    );
    assert!(site.run("deadline", &["--places", "@homes.csv"]).out.contains("0,0,no-way-out,,,"));
}

#[test]
fn no_file_of_a_scenario_is_replaced() {
    let site = Site::new();
    site.put("road.tif", grid("1 1")).scenario("file = 'road.tif'; speed = 1", "", "edge = true");
    site.run("deadline", &["-o", "@road.tif"]).assert_refused(&["it is an input"]);
    site.put("homes.csv", "row,col\n0,0")
        .run("deadline", &["--places", "@homes.csv", "--report", "@homes.csv"])
        .assert_refused(&["it is an input"]);
}

#[test]
fn the_worked_example_gives_what_its_guide_says() {
    let scenario = example("valley/scenario.toml");
    let guide = fs::read_to_string(example("valley/on-foot.md")).unwrap().replace('\n', " ");
    for command in ["deadline", "solve"] {
        outpace(&[command, &scenario], "")
            .answer()
            .lines()
            .for_each(|line| assert!(guide.contains(line), "{line}"));
    }
    let report = outpace(
        &["deadline", &scenario, "--places", &example("valley/homes.csv"), "--snap", "50"],
        "",
    )
    .out;
    assert!(
        report.lines().count() == 7 && report.lines().all(|line| guide.contains(line)),
        "{report}"
    );
    let (_, pixels) = decode(&draw("png", &[&scenario, "--layer", "deadline"], ""));
    assert!(pixels.iter().filter(|&&pixel| pixel == ROUTE).count() > 1000);
}

#[test]
#[cfg_attr(not(has_browser), ignore = "needs OUTPACE_TEST_BROWSER")]
fn the_page_speaks_in_minutes() {
    let (mut page, _folder) = crate::page::open(&[&example("valley/scenario.toml")], "");
    assert!(
        page.text("facts").contains("Leave before 35 min 13 s Pinch point -121.81784, 39.75132 closes at 55 min Trip 41 min 21 s"),
        "{}",
        page.text("facts")
    );
    ["Home", ".", "1", "3"].into_iter().for_each(|key| page.press(key));
    assert!(
        page.text("clock") == "10 s" && page.colours() > 3 && page.trouble.is_empty(),
        "{:?}",
        page.trouble
    );
}

#[cfg(unix)]
#[test]
fn the_replay_steps_in_seconds() {
    let mut terminal = crate::terminal::Terminal::run(
        &[crate::run::OUTPACE, "play", &example("valley/scenario.toml")],
        [40, 100],
    );
    terminal.wait_for("q quit");
    terminal.press("\x1b[H\x1b[C");
    terminal.wait_for("At 10 s; the race ends at 41 min 20 s.");
    terminal.press("q");
    assert_eq!(terminal.finish(), 0);
}
