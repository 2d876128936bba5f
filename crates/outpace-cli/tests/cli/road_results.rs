//! Answers on roads: in words, in files and in pictures.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::run::{OUTPACE, example, outpace};
use crate::site::Site;
use crate::town::{Town, lonlat, square, xy};

/// Mill Lane leads north from the west end of Main, which burns in its middle.
fn mill_lane(arrival: f64) -> Site {
    let site = Town::street("").way(&[[0, 0], [0, 300]], "name=Mill~Lane").by_car("");
    let fire = site.fire(&[([500, 0], arrival)]);
    site.roads(
        "roads.osm",
        &format!(
            "mode = 'drive'; speed = 10; capacity = 900; {fire}; [start]; xy = {:?}",
            xy([0, 200])
        ),
    );
    let row = |name: &str, point| format!("{name},{},{}\n", lonlat(point)[0], lonlat(point)[1]);
    site.put(
        "homes.csv",
        format!(
            "zip,lon,lat\n{}{}{}=1+1,,\n",
            row("007", [0, 300]),
            row("008", [900, 12]),
            row("009", [900, 600])
        ),
    );
    site
}

#[test]
fn answers_are_in_peoples_terms() {
    let site = mill_lane(3780.0);
    let words = |command, args| site.run(command, args).out;
    assert!(words("deadline", &[]).starts_with(
        "Leave Mill Lane before 1 h 1 min: Main closes at 1 h 3 min. The last safe route takes 2 min by car, to \"out\".\nRoads:\n  450 m with no deadline\n  850 m with a deadline\n"
    ));
    assert!(words("solve", &["--depart", "10 min"]).starts_with("Out at 12 min, through \"out\", after 2 min by car. The route is 1.2 km, along Mill Lane, Main."));
    assert!(
        words("solve", &["--depart", "62 min"])
            .starts_with("No escape at 1 h 2 min. Leave Mill Lane before 1 h 1 min: Main closes")
    );
    assert!(words("solve", &[]).contains("traffic") && !words("deadline", &[]).contains("on foot"));
    assert!(
        mill_lane(60.0)
            .run("deadline", &[])
            .out
            .starts_with("Too late to leave Mill Lane, even at once: Main closes at 1 min.")
    );
}

#[test]
fn each_row_names_its_road_its_exit_and_its_pinch_points_road() {
    let site = mill_lane(100.0);
    let rows = site.run("deadline", &["--places", "@homes.csv", "--no-queues"]).out;
    let added: Vec<_> = rows.lines().map(|line| line.splitn(4, ',').last().unwrap()).collect();
    let [lon, lat] = lonlat([525, 0]);
    assert_eq!(
        added,
        [
            "status,deadline_s,travel_s,exit,road,restricted,pinch_road,pinch_lon,pinch_lat,moved_m,arrival_s",
            &format!("deadline,14.96,130.05,out,Mill Lane,false,Main,{lon:.6},{lat:.6},0.0,"),
            "no-deadline,,20.01,out,Main,false,,,,12.0,",
            "off-map,,,,,,,,,,",
            "no-coordinates,,,,,,,,,,",
        ]
    );
    assert!(rows.contains("\n'=1+1,"));
    assert!(
        !site.run("deadline", &["--places", "@homes.csv", "--snap", "601"]).out.contains("off-map")
    );
    site.put("house", square([-30, 290], [-10, 310]));
    assert!(site.run("deadline", &["--places", "@house"]).out.contains(",Mill Lane,false,Main,"));
}

#[test]
fn geojson_has_routes_pinch_points_and_cautions() {
    let site = mill_lane(100.0);
    let kinds = |command, more: &[&str]| {
        site.json(command, &[&["-o", "@out.geojson"], more].concat());
        let file: Value =
            serde_json::from_slice(&fs::read(site.path("out.geojson")).unwrap()).unwrap();
        assert_eq!(file["cautions"][0]["code"], "exposed-cells");
        file["features"]
            .as_array()
            .unwrap()
            .iter()
            .map(|feature| feature["properties"]["kind"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(kinds("solve", &[]), ["escape", "pinch-point"]);
    assert_eq!(kinds("solve", &["--depart", "30"]), [""; 0]);
    assert_eq!(
        kinds("deadline", &["--places", "@homes.csv", "--report", "@r.csv"]),
        ["last-safe-route", "pinch-point", "last-safe-route"]
    );
    let terrain = Site::new();
    terrain
        .usual("crs = 'EPSG:32610'", "")
        .json("solve", &["--cell", "0,0", "--depart", "90", "-o", "@out.geojson"]);
    let file: Value =
        serde_json::from_slice(&fs::read(terrain.path("out.geojson")).unwrap()).unwrap();
    assert_eq!(file["features"], Value::Array(Vec::new()));
}

#[test]
fn a_geotiff_of_roads_lies_on_the_hazards_grid() {
    let deadlines = &mill_lane(100.0).bands()[0];
    // Main is in row 5. Its cell from 50 m to 150 m begins 50 s from being clear of the fire.
    assert_eq!(deadlines[5 * 15 + 3].round(), 50.0);
    assert!(deadlines[5 * 15 + 10].is_nan() && deadlines[0].is_nan());
    Town::street("").by_car("").assert_refused(&["GeoTIFF", "GeoPackage"]);
}

#[test]
fn json_with_places_needs_no_report() {
    let summary = mill_lane(100.0).json("deadline", &["--places", "@homes.csv"]);
    assert_eq!([&summary["places"]["deadline"], &summary["places"]["off-map"]], [1, 1]);
}

#[test]
fn rows_that_go_to_a_file_are_not_printed_too() {
    let site = mill_lane(100.0);
    let ran = site.run("deadline", &["--places", "@homes.csv", "-o", "@rows.csv"]);
    assert!(ran.out.starts_with("If all 2 vehicles") && !ran.out.contains("zip,"), "{}", ran.out);
    assert!(fs::read_to_string(site.path("rows.csv")).unwrap().starts_with("zip,"));
}

#[test]
fn a_warning_is_said_once_to_one_who_reads_both_streams() {
    let site = mill_lane(100.0);
    for more in [&[][..], &["--json"], &["--report", &site.path("r.csv")]] {
        let log = fs::File::create(site.path("log")).unwrap();
        let mut command = Command::new(OUTPACE);
        command.args(["deadline", &site.path("s.toml"), "--places", &site.path("homes.csv")]);
        let ran = command.args(more).stderr(log.try_clone().unwrap()).stdout(log).status();
        let said = fs::read_to_string(site.path("log")).unwrap();
        assert!(ran.unwrap().success(), "{said}");
        assert_eq!(said.matches("for coordinates").count(), 1, "{said}");
    }
}

/// Main has an exit at each end, and only its middle is lost early.
fn burnt_in_the_middle() -> Site {
    let site = Town::default().way(&[[0, 0], [1000, 0]], "name=Main").by_car("");
    let late = (0..=10).map(|cell| ([100 * cell, 0], if cell == 5 { 600.0 } else { 7200.0 }));
    let fire = site.fire(&late.collect::<Vec<_>>());
    let exits = [0, 1000].map(|east| format!("[[exits]]; lonlat = {:?}", lonlat([east, 0])));
    site.roads("roads.osm", &format!("mode = 'drive'; speed = 10; {fire}; {}", exits.join("; ")));
    site
}

#[test]
fn a_map_shows_the_deadline_in_the_middle_of_a_road() {
    let site = burnt_in_the_middle();
    assert_eq!(site.deadline([500, 0]), Some(595));
    site.json("deadline", &["-o", "@map.svg"]);
    let map = fs::read_to_string(site.path("map.svg")).unwrap();
    assert!(map.contains("9 min 54 s"), "{map}");
    assert_eq!(
        site.bands()[0].iter().fold(f32::NAN, |least, &time| least.min(time)).round(),
        595.0
    );
}

#[test]
#[cfg_attr(not(has_gdal), ignore = "needs OUTPACE_TEST_GDAL")]
fn a_geopackage_has_that_deadline_and_a_capacity_that_was_not_given() {
    let site = burnt_in_the_middle();
    site.json("deadline", &["-o", "@study.gpkg"]);
    let sql = "SELECT round(min(deadline_s)), count(*) - count(capacity) FROM roads";
    assert_eq!(query(&site, sql), "595,0");
}

#[test]
#[cfg_attr(not(has_gdal), ignore = "needs OUTPACE_TEST_GDAL")]
fn a_terrains_geopackage_has_a_point_for_each_passable_cell() {
    let site = Site::new();
    site.usual("crs = 'EPSG:32610'", "").json("deadline", &["-o", "@study.gpkg"]);
    assert_eq!(
        query(&site, "SELECT status, deadline_s, walk_s FROM cells"),
        "deadline,80,30 / deadline,90,20 / deadline,100,10 / no-deadline,,0"
    );
}

/// The rows that GDAL finds in `study.gpkg`, with ` / ` between them.
pub fn query(site: &Site, sql: &str) -> String {
    let rows = site.gdal(&format!(
        "ogr2ogr -f CSV -lco STRING_QUOTING=IF_NEEDED /vsistdout/ study.gpkg -sql \"{sql}\""
    ));
    rows.lines().skip(1).collect::<Vec<_>>().join(" / ")
}

#[test]
#[cfg_attr(not(has_gdal), ignore = "needs OUTPACE_TEST_GDAL")]
fn gdal_reads_the_geopackage() {
    let site = mill_lane(65.0);
    let write = |more: &[&str]| {
        site.json(
            "deadline",
            &[
                &["-o", "@study.gpkg", "--places", "@homes.csv", "--keep", "zip", "--no-queues"],
                more,
            ]
            .concat(),
        )
    };
    let query = |sql| query(&site, sql);
    write(&[]);
    assert_eq!(
        query(
            "SELECT table_name, srs_id FROM gpkg_contents WHERE data_type = 'features' ORDER BY 1"
        ),
        "pinches,4326 / places,4326 / roads,4326"
    );
    assert_eq!(
        query(
            "SELECT road, status, round(min(deadline_s)), round(max(max(deadline_start_s, deadline_end_s))), round(sum(ST_Length(geom, 1))), capacity FROM roads GROUP BY 1, 2"
        ),
        "Main,deadline,10,65,550,900 / Main,no-deadline,,,450,900 / Mill Lane,deadline,0,10,100,900 / Mill Lane,too-late,-20,0,200,900"
    );
    assert_eq!(
        query("SELECT zip, status FROM places"),
        "007,too-late / 008,no-deadline / 009,off-map / =1+1,no-coordinates"
    );
    assert_eq!(query("SELECT road, arrival_s, places FROM pinches"), "Main,65,1");
    assert_eq!(
        query(
            "SELECT count(*) FROM roads, layer_styles WHERE f_table_name = 'roads' AND instr(styleQML, legend)"
        ),
        query("SELECT count(*) FROM roads")
    );
    assert!(site.gdal("ogrinfo -so study.gpkg roads").contains("traffic"));
    write(&["--routes"]);
    assert_eq!(query("SELECT id, round(ST_Length(geom, 1)) FROM routes"), "1,1301 / 2,112");
}

#[test]
fn the_town_gives_what_its_guide_says() {
    let (scenario, homes) = (example("valley/town.toml"), example("valley/households.csv"));
    let guide = fs::read_to_string(example("valley/README.md")).unwrap().replace('\n', " ");
    let report = outpace(&["deadline", &scenario, "--places", &homes, "--people", "people"], "");
    let escape = outpace(&["solve", &scenario], "").answer();
    for line in report.err.lines().chain(report.out.lines().take(2)).chain(escape.lines().take(1)) {
        assert!(guide.contains(line), "{line}");
    }
    let (_, pixels) =
        crate::draw::decode(&crate::draw::draw("png", &[&scenario, "--layer", "deadline"], ""));
    assert!(pixels.iter().filter(|&&pixel| pixel == crate::draw::ROUTE).count() > 1000);
}

#[test]
#[cfg_attr(not(has_browser), ignore = "needs OUTPACE_TEST_BROWSER")]
fn the_page_shows_the_race_on_roads() {
    let (mut page, _folder) = crate::page::open(&[&mill_lane(3780.0).path("s.toml")], "");
    assert!(
        page.text("facts").contains("Leave before 1 h 1 min")
            && page.colours() > 3
            && page.trouble.is_empty(),
        "{}",
        page.text("facts")
    );
}

#[cfg(unix)]
#[test]
fn the_replay_runs_on_roads() {
    let site = mill_lane(3780.0);
    let mut terminal = crate::terminal::Terminal::run(
        &[crate::run::OUTPACE, "play", &site.path("s.toml")],
        [40, 100],
    );
    terminal.wait_for("q quit");
    terminal.press("\x1b[H");
    terminal.wait_for("the race ends at 2 min");
    terminal.press("q");
    assert_eq!(terminal.finish(), 0);
}
