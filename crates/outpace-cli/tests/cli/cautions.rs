//! A caution travels with its result.

use serde_json::{Value, json};

use crate::run::outpace;
use crate::site::{Site, grid};

pub fn codes(result: &Value) -> Vec<&str> {
    result["cautions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|caution| caution["code"].as_str().unwrap())
        .collect()
}

#[test]
fn each_one_is_in_the_summary_and_the_json_of_every_question() {
    let site = Site::new();
    site.put("fire", grid("0 0 9 inf/0 0 0 0")).usual("crs = 'EPSG:32613'", "complete = false");
    for command in ["solve", "deadline"] {
        let result = site.json(command, &["--cell", "0,2", "-o", "@out.geojson"]);
        assert_eq!(codes(&result), ["mostly-zero", "data-ends", "exposed-cells"]);
        assert_eq!(result["cautions"][0]["file"], "fire");
        let routes =
            serde_json::from_slice(&std::fs::read(site.path("out.geojson")).unwrap()).unwrap();
        assert_eq!(codes(&routes), codes(&result));
        let ran = site.run(command, &["--cell", "0,2"]);
        for caution in result["cautions"].as_array().unwrap() {
            assert!(ran.out.contains(caution["message"].as_str().unwrap()), "{}", ran.out);
        }
        assert!(ran.err.starts_with("warning: fire: most of it is 0") && !ran.out.contains("burn"));
    }
    let titled = outpace(&["solve", "--json"], "Input\n1 1\nJ\n").out;
    assert_eq!(codes(&serde_json::from_str(&titled).unwrap()), ["skipped-titles"]);
}

#[test]
fn none_advises_diagonals_that_slip_through_a_wall() {
    let site = Site::new();
    site.put("road", grid("1 0/0 1"));
    for diagonals in ["strict", "none"] {
        let hazard = "sources = [{ cell = [0, 0] }]; file = 'road'; speed = 1";
        site.scenario(
            &format!("file = 'road'; speed = 1; diagonals = '{diagonals}'"),
            hazard,
            "cell = [0, 0]",
        );
        let result = site.json("deadline", &[]);
        assert_eq!(codes(&result), ["stops-at-corner", "thin-roads", "exposed-cells"]);
        assert!(!result["cautions"].to_string().contains("free"));
    }
}

#[test]
fn each_exit_says_how_many_cells_it_has() {
    let site = Site::new();
    site.put("road", grid("0 1 0/1 1 1/0 1 0")).scenario(
        "file = 'road'; speed = 1",
        "",
        "edge = true",
    );
    assert!(site.run("deadline", &[]).out.contains("\"exit 1\" has 4 cells"));
    assert_eq!(
        site.json("solve", &["--cell", "1,1"])["exits"],
        json!([{"name": "exit 1", "shelter": false, "arrival_s": null, "cells": 4, "places": null}])
    );
}

#[test]
fn the_manual_lists_every_code() {
    let page =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/cautions.md"))
            .unwrap();
    for doubt in outpace_io::Doubt::ALL {
        assert!(page.contains(&format!("`{}`", doubt.code())), "{doubt:?}");
    }
}
