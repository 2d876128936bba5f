//! Files as other tools write them, which need no library to make.

use std::fs;

use serde_json::{Value, json};

use crate::road_files::collection;
use crate::site::Site;
use crate::town::{Town, UTM, lonlat, xy};

fn ring(convert: fn([i32; 2]) -> [f64; 2], [left, bottom, right, top]: [i32; 4]) -> [[f64; 2]; 5] {
    [[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]].map(convert)
}

fn polygon(corners: [i32; 4]) -> Value {
    json!({"type": "Polygon", "coordinates": [ring(lonlat, corners)]})
}

#[test]
fn a_placemark_has_its_own_time_or_its_folders() {
    let shape = |corners| {
        let points = ring(lonlat, corners).map(|[lon, lat]| format!("{lon}, {lat},0")).join("\n");
        format!(
            "<MultiGeometry><Polygon><outerBoundaryIs><LinearRing><coordinates>{points}</coordinates></LinearRing></outerBoundaryIs></Polygon></MultiGeometry>"
        )
    };
    let folder = |time: &str, corners| {
        format!(
            "<Folder><name>{time}</name><TimeSpan><begin>2020-08-01T{time}:00Z</begin></TimeSpan><Placemark><description><![CDATA[<b>]]></description>{}</Placemark></Folder>",
            shape(corners)
        )
    };
    let folders = [
        folder("12:00", [505, 300, 506, 310]),
        folder("12:10", [505, 200, 506, 310]),
        folder("13:00", [505, -5, 506, 310]),
    ];
    let kml = format!(
        "<kml xmlns=\"http://www.opengis.net/kml/2.2\"><Document>{}</Document></kml>",
        folders.concat()
    );
    let site = Town::street("").by_car("[hazard]; perimeters = 'p'; cell_size = 10");
    assert_eq!(site.put("p", &kml).deadline([0, 0]), Some(549));
    site.put("p", &kml[..kml.len() - 20]).assert_fails(&["KML is cut off"]);
    site.put("p", kml.replace("<Document>", "<Document><NetworkLink/>"))
        .assert_fails(&["links to other files"]);
    site.put("p", format!("<kml>{}", "<Folder>".repeat(100_000))).assert_fails(&["nested"]);
}

#[test]
fn a_rare_compression_is_named_and_never_called_damage() {
    let site = Site::new();
    for (opening, name) in [
        (&b"BZh91AY"[..], "bzip2"),
        (b"\x28\xb5\x2f\xfd\0", "Zstandard"),
        (b"\x04\x22\x4d\x18\0", "LZ4"),
    ] {
        site.put("packed", opening)
            .roads("packed", "mode = 'drive'")
            .assert_fails(&[name, "unpack it"]);
        site.hazard("arrival = 'packed'; unit = 's'").assert_refused(&[name]);
        site.usual("", "").run("deadline", &["--places", "@packed"]).assert_refused(&[name]);
    }
}

#[test]
fn polygons_are_a_terrain_in_which_no_wall_is_too_thin() {
    let site = Site::new();
    let streets = |gap: f64| {
        let mut east = ring(xy, [50, 0, 100, 10]);
        east.iter_mut().for_each(|point| point[0] += gap);
        let parts = [("street", ring(xy, [0, 0, 50, 10])), ("Sand", east)];
        collection(parts.map(|(kind, ring)| {
            (json!({"kind": kind}), json!({"type": "Polygon", "coordinates": [ring]}))
        }))
        .to_string()
    };
    let terrain = format!(
        "file = 't'; crs = '{UTM}'; speed = {{ street = 2, sand = 1 }}; class_field = 'kind'"
    );
    let (exit, [x, y]) = (format!("xy = {:?}", xy([95, 5])), xy([5, 5]));
    let walk = |site: &Site| {
        site.json("deadline", &["--xy", &format!("{x},{y}")])["travel_s"].as_f64().map(f64::round)
    };
    site.put("t", streets(0.0)).scenario(&terrain, "", &exit).assert_refused(&["`cell_size`"]);
    site.scenario(&format!("{terrain}; cell_size = 2"), "", &exit);
    assert_eq!((walk(&site), walk(site.put("t", streets(0.1)))), (Some(68.0), None));
}

#[test]
fn a_blank_count_is_not_nobody() {
    let site = Town::street("").by_car("");
    let [lon, lat] = lonlat([0, 0]);
    site.put("h.csv", format!("lon,lat,n\n{lon},{lat},2\n{lon},{lat}, \n{lon},{lat},3\n"));
    let answer = site.json("deadline", &["--places", "@h.csv", "--vehicles", "n"]);
    assert_eq!(answer["queues"]["vehicles"], 8);
    assert!(answer["cautions"].to_string().contains("blank in 1 row, first on line 3"));
}

#[test]
fn the_count_of_a_polygon_is_spread_along_its_streets_or_over_its_buildings() {
    let site = Town::street("").way(&[[0, 0], [0, 900]], "highway=footway").by_car("");
    let blocks =
        [(300, [-50, 0, 1000, 900]), (60, [-50, -900, 500, 0]), (9, [600, -400, 700, -300])];
    site.put(
        "b.json",
        collection(blocks.map(|(people, corners)| (json!({"n": people}), polygon(corners))))
            .to_string(),
    );
    site.put(
        "houses",
        collection(
            [[100, 20, 110, 30], [300, 20, 310, 30], [100, -30, 110, -20]]
                .map(|corners| (json!({}), polygon(corners))),
        )
        .to_string(),
    );
    for (option, file, places) in
        [("--spread-along", "@roads.osm", 20 + 10 + 1), ("--spread-over", "@houses", 2 + 1 + 1)]
    {
        let answer = site.json(
            "deadline",
            &["--places", "@b.json", option, file, "--people", "n", "--report", "@r.csv"],
        );
        let counts = [
            &answer["places"]["no-deadline"],
            &answer["people"]["no-deadline"],
            &answer["queues"]["vehicles"],
        ];
        assert_eq!(counts, [places, 369, 246], "{option}");
        assert!(answer["cautions"].to_string().contains("lies in 1 polygon"));
        site.run("deadline", &["--places", "@b.json", option, file]).assert_refused(&["--people"]);
    }
    assert!(
        fs::read_to_string(site.path("r.csv")).unwrap().lines().nth(1).unwrap().contains(",0.5,")
    );
}
