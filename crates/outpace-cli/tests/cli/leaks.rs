//! What is written loses nothing of the user's, and passes on nothing that they did not choose.

use std::fs;

use crate::road_results::query;
use crate::site::{Site, grid};

/// The list's last row raises a caution, which names its file.
fn with_notes() -> Site {
    let site = Site::new();
    site.usual("crs = 'EPSG:32610'", "")
        .put("homes.csv", "medical,name,row,col\nneeds-oxygen,Mill-house,0,0\nx,y,,\n");
    site
}

fn holds(site: &Site, file: &str, text: &str) -> bool {
    String::from_utf8_lossy(&fs::read(site.path(file)).unwrap()).contains(text)
}

#[test]
fn what_is_passed_on_has_no_folder_and_only_the_chosen_columns() {
    let site = with_notes();
    let files = ["map.html", "map.svg", "map.gpkg", "map.geojson"];
    let outputs = files.map(|file| ["-o".to_owned(), format!("@{file}")]).concat();
    let args: Vec<_> =
        outputs.iter().map(String::as_str).chain(["--places", "@homes.csv"]).collect();
    assert!(site.run("speed", &args).err.contains("--keep, and so not: medical, name"));
    for (file, text) in files.iter().flat_map(|file| {
        [&site.path(""), "needs-oxygen", "Mill-house"].map(|text| (file, text.to_owned()))
    }) {
        assert!(!holds(&site, file, &text), "{file} has {text}");
    }
    site.run("speed", &[&args[..], &["--label", "name"]].concat());
    assert!(holds(&site, "map.html", "Mill-house") && !holds(&site, "map.gpkg", "needs-oxygen"));
    assert!(!site.run("speed", &[&args[..], &["--keep", "*"]].concat()).err.contains("--keep"));
    assert!(
        holds(&site, "map.geojson", "needs-oxygen") && !holds(&site, "map.html", "needs-oxygen")
    );
    site.run("speed", &args);
    assert!(!holds(&site, "map.gpkg", "needs-oxygen"), "the old layer is still in the file");
    site.run("speed", &[&args[..], &["--keep", "nome"]].concat())
        .assert_refused(&["no column called", "--keep"]);
}

#[test]
#[cfg_attr(not(has_gdal), ignore = "needs OUTPACE_TEST_GDAL")]
fn only_outpaces_own_layers_of_a_geopackage_are_replaced() {
    let site = with_notes();
    site.put("survey.csv", "WKT,n\nPOINT (1 2),7\n")
        .gdal("ogr2ogr -a_srs EPSG:32610 -nln my_survey study.gpkg survey.csv");
    site.json("deadline", &["--cell", "0,0", "--routes", "-o", "@study.gpkg"]);
    site.gdal("ogrinfo study.gpkg -sql \"SELECT CreateSpatialIndex('cells', 'geom')\"");
    site.json("deadline", &["-o", "@study.gpkg"]);
    let layers = "SELECT table_name FROM gpkg_contents WHERE data_type = 'features' ORDER BY 1";
    assert_eq!(query(&site, layers), "cells / my_survey / pinches");
    assert_eq!(query(&site, "SELECT n, ST_X(geom) FROM my_survey"), "7,1");

    site.gdal("ogr2ogr -update -nln places study.gpkg survey.csv");
    let before = fs::read(site.path("study.gpkg")).unwrap();
    site.run("deadline", &["--places", "@homes.csv", "-o", "@study.gpkg"])
        .assert_refused(&["`places` that outpace did not write"]);
    site.put("study.gpkg-wal", "edits")
        .run("deadline", &["-o", "@study.gpkg"])
        .assert_refused(&["close it in the GIS"]);
    assert!(fs::read(site.path("study.gpkg")).unwrap() == before);
}

#[test]
fn a_cell_with_no_way_out_has_the_worst_colour_in_qgis() {
    let site = Site::new();
    let bands = site.put("road", grid("1 0 1 1/0 0 0 0")).usual("", "").bands();
    assert!(bands[3][0] == 0.0 && bands[3][1].is_nan());
    assert!(
        holds(&site, "out.qml", r#"band="4""#)
            && holds(
                &site,
                "out.qml",
                r##"value="0" color="#100c16" alpha="255" label="no way out""##
            )
    );
}
