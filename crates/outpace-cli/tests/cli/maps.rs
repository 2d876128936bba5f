//! A scenario's map, as a picture and in a GIS.

use std::fs;

use crate::draw::{decode, draw};
use crate::run::{example, outpace};
use crate::site::{Site, grid};
use crate::town::Town;

const NO_WAY_OUT: [u8; 3] = [16, 12, 22];
const TOO_LATE: [u8; 3] = [76, 10, 72];

/// The words of an SVG file, which must be well formed.
fn words(svg: &[u8]) -> Vec<String> {
    let document = roxmltree::Document::parse(str::from_utf8(svg).unwrap()).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap_or_default().to_owned()).collect()
}

#[track_caller]
fn assert_says(svg: &[u8], phrases: &[&str]) {
    let all = words(svg).join("\n");
    phrases.iter().for_each(|phrase| assert!(all.contains(phrase), "{phrase:?} is not in:\n{all}"));
}

/// The least and the greatest x and y of a colour in a PNG's frame, left of the legend.
fn box_of(png: &[u8], colour: [u8; 3]) -> Option<[usize; 4]> {
    let (width, pixels) = decode(png);
    let alike = (0..pixels.len()).filter(|&at| pixels[at] == colour && at % width < 1870);
    alike.map(|at| [at % width, at / width, at % width, at / width]).reduce(|one, other| {
        [one[0].min(other[0]), one[1].min(other[1]), one[2].max(other[2]), one[3].max(other[3])]
    })
}

#[test]
fn the_towns_map_says_all_that_its_reader_needs() {
    let args = [
        &example("valley/town.toml"),
        "--places",
        &example("valley/households.csv"),
        "--title",
        "Millbrook",
    ];
    assert_says(
        &draw("svg", &args, ""),
        &[
            "Millbrook",
            "If all 240 vehicles leave at once, the last is out after 16 min 35 s. All must leave before 33 min 33 s.",
            "Valley Road\nhas a queue for 15 min 41 s",
            "the highway",
            "\nSouth Road\n",
            "\n1 h 30 min\n",
            "139\nup to 1 h",
            "46\nopen when the data ends",
            "500 m\nN\n",
            "121.820°W",
            "39.750°N",
            "For planning, not live guidance",
            "a margin of 5 min and a clearance of 45 m",
            "data ends at 2 h",
            "traffic",
        ],
    );
    assert_says(
        &draw("svg", &[&args[..3], &["--no-queues"]].concat(), ""),
        &[
            "Evacuation study\nOf 240 places, 172 have a deadline: the first must be left before 34 min 35 s.",
            "Valley Road closes at 54 min",
            "lone car",
        ],
    );
}

#[test]
fn each_question_has_its_map() {
    let site = Site::new();
    let [town, fires, bridge, homes] =
        ["town.toml", "fires.toml", "bridge_out.toml", "households.csv"]
            .map(|name| example(&format!("valley/{name}")));
    let valley = example("valley/scenario.toml");
    for (question, phrase) in [
        (&["speed", &town, "--depart", "50 min"][..], "too slow for 12 places"),
        (&["speed", &valley], "Least speed"),
        (&["pinches", &town], "Mill Lane: the only way out"),
        (&["compare", &town, &bridge, "--no-queues"], "146 places with less time"),
        (&["ensemble", &fires, "--within", "1 h", "--lead", "15 min"], "15 min left"),
        (&["deadline", &town, "--queues"], "has a queue for"),
        (&["deadline", &valley], "No result for 181 of the places"),
    ] {
        for ending in ["svg", "html"] {
            let map = site.path(&format!("map.{ending}"));
            let ran = outpace(&[question, &["--places", &homes, "-o", &map]].concat(), "");
            assert_eq!(ran.status, Some(0), "{}", ran.err);
            assert!(fs::read_to_string(map).unwrap().contains(phrase), "{phrase} in {ending}");
        }
    }
}

#[test]
fn names_stay_text_and_openstreetmap_gets_its_credit() {
    let site =
        Town::street("").way(&[[0, 0], [0, 700]], "name=&lt;b&gt;중앙로&amp;本町").by_car("");
    site.put("t.toml", "extends = 's.toml'\ncredit = 'Fire by the <County>'");
    let svg = draw("svg", &[&site.path("t.toml"), "--title", "]]></text>\u{1}"], "");
    assert_says(
        &svg,
        &["<b>중앙로&本町", "]]></text>", "© OpenStreetMap contributors", "Fire by the <County>."],
    );
}

#[test]
#[cfg_attr(not(has_browser), ignore = "needs a Korean font, which comes with OUTPACE_TEST_BROWSER")]
fn korean_is_drawn_from_the_systems_fonts() {
    let valley = example("valley/scenario.toml");
    for (input, map) in [(&*valley, ""), ("-", "1 2\nJF\n")] {
        // With no font for them, both would be the same boxes.
        let [one, other] =
            ["대피", "산불"].map(|title| draw("png", &[input, "--title", title], map));
        assert!(one != other);
    }
}

#[test]
fn cells_keep_their_shape_and_north_is_up_whatever_the_order_of_rows() {
    let site = Site::new();
    site.put("t.pgm", "P2 3 3 1  1 0 0  0 0 0  1 1 1");
    site.put("s.toml", "terrain = { file = 't.pgm', speed = 1 }\nexits = [{ cell = [2, 2] }]");
    for (row_step, is_above) in [(-10, true), (10, false)] {
        site.put("t.wld", format!("30\n0\n0\n{row_step}\n0\n0\n"));
        let png = draw("png", &[&site.path("s.toml")], "");
        let [left, top, right, bottom] = box_of(&png, NO_WAY_OUT).unwrap();
        assert!(((right - left) as f64 / (bottom - top) as f64 - 3.0).abs() < 0.1);
        assert_eq!(top < box_of(&png, [204, 238, 204]).unwrap()[1], is_above);
    }
}

#[test]
fn one_lost_cell_among_millions_is_seen() {
    let (site, row) = (Site::new(), |value: &str| format!("{value} ").repeat(2000));
    let mut arrival = vec![row("9e4"); 1200];
    arrival[601].replace_range(4 * 777..4 * 778, "0   ");
    site.put("t.asc", grid(&vec![row("1"); 1200].join("/"))).put("h.asc", grid(&arrival.join("/")));
    site.put("s.toml", "terrain = { file = 't.asc', speed = 1 }\nhazard = { arrival = 'h.asc', unit = 's' }\nexits = [{ cell = [0, 0] }]");
    assert!(
        box_of(&draw("png", &[&site.path("s.toml"), "--layer", "arrival"], ""), TOO_LATE).is_some()
    );
}

#[test]
fn a_geotiff_gets_a_style_unless_it_has_someones_own() {
    let site = Site::new();
    let write =
        || outpace(&["deadline", &example("valley/scenario.toml"), "-o", &site.path("d.tif")], "");
    for _ in 0..2 {
        assert_eq!(write().err, "");
        let style = fs::read_to_string(site.path("d.qml")).unwrap();
        assert!(roxmltree::Document::parse(&style).is_ok());
        assert!(
            style.contains(r##"value="2" color="#a50f2d" alpha="255" label="up to 30 min""##)
                && style.contains(r#"band="4""#)
        );
    }
    site.put("d.qml", "<qgis/>");
    assert!(write().err.contains("keeps its style"));
    assert_eq!(fs::read_to_string(site.path("d.qml")).unwrap(), "<qgis/>");
}

#[test]
fn a_contest_map_has_no_such_map() {
    let site = Site::new();
    outpace(&["draw", "-o", &site.path("a.svg")], "1 2\nJF\n").assert_refused(&["scenario"]);
    outpace(&["deadline", "-o", &site.path("a.png")], "1 2\nJF\n")
        .assert_refused(&["outpace draw"]);
}
