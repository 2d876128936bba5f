//! Other people's maps and simulations.

use std::fs;

use outpace::terrain::{Arrival, Course};
use outpace_io::Disk;
use outpace_io::scenario::{Loaded, Loader};

use crate::run::{data, outpace};
use crate::site::{Site, bands};

#[test]
#[cfg_attr(not(has_test_data), ignore = "needs OUTPACE_TEST_DATA")]
fn roxborough_matches_its_expected_map() {
    let (site, path) = (Site::new(), |name| data("roxborough").join(name).display().to_string());
    let (scenario, homes, map) =
        (site.path("s.toml"), path("households.csv"), site.path("out.tif"));
    site.put(
        "s.toml",
        format!(
            "extends = {:?}\nhazard = {{ clearance = 0, complete = true }}",
            path("scenario.toml")
        ),
    );
    let args = [
        "deadline",
        &scenario,
        "-o",
        &map,
        "--places",
        &homes,
        "--columns",
        "AccessLon,AccessLat",
        "--report",
        &site.path("out.csv"),
    ];
    let words = outpace(&args, "").answer();
    for phrase in [
        "151,177 blocked",
        "1,626 with no way out",
        "2,267 with a deadline",
        "12,600 with no deadline",
        "145 passable",
        " 4 with a deadline",
    ] {
        assert!(words.contains(phrase), "{words}");
    }
    let (found, expected) = (bands(&map), bands(path("expected_deadline.tif")));
    assert_eq!(found[1], expected[1]);
    for (found, expected) in found[0].iter().zip(&expected[0]) {
        assert!(
            (found.is_nan() && expected.is_nan()) || (found - expected).abs() <= 0.01,
            "{found} {expected}"
        );
    }
    assert_eq!(fs::read_to_string(site.path("out.csv")).unwrap().matches(",deadline,").count(), 4);
}

fn reproduces_every_length(map: &str) {
    let (site, file) = (Site::new(), data("maps").join(map));
    let text = fs::read_to_string(file.with_extension("map.scen")).unwrap();
    let problems: Vec<Vec<f64>> = text
        .lines()
        .skip(1)
        .map(|line| line.split('\t').skip(4).map(|word| word.parse().unwrap()).collect())
        .collect();
    let problems: Vec<_> = problems.into_iter().filter(|numbers| !numbers.is_empty()).collect();
    assert!(problems.len() > 800);
    site.scenario(
        &format!("file = {file:?}; speed = 1"),
        "",
        &format!("cell = [{}, {}]", problems[0][1], problems[0][0]),
    );
    let Ok(Loaded::Terrain(scenario)) = Loader::new(&Disk).load(site.path("s.toml")) else {
        panic!("it has a terrain")
    };
    let terrain = scenario.course().terrain().clone();
    let calm = Arrival::never(terrain.rows(), terrain.cols()).unwrap();
    for numbers in problems {
        let [start, goal] =
            [0, 2].map(|first| [numbers[first + 1] as usize, numbers[first] as usize]);
        let course =
            Course::builder(terrain.clone()).exits([goal]).unwrap().build(calm.clone()).unwrap();
        let length = course.escape(start, 0.0).unwrap().unwrap().time();
        // The published lengths have six digits.
        assert!((length - numbers[4]).abs() <= 6e-6 * length, "{numbers:?}: {length}");
    }
}

#[test]
#[cfg_attr(not(has_test_data), ignore = "needs OUTPACE_TEST_DATA")]
fn moving_ai_rooms() {
    reproduces_every_length("32room_000.map");
}

#[test]
#[cfg_attr(not(has_test_data), ignore = "needs OUTPACE_TEST_DATA")]
fn moving_ai_caves() {
    reproduces_every_length("den520d.map");
}

#[test]
#[cfg_attr(not(has_test_data), ignore = "needs OUTPACE_TEST_DATA")]
fn an_office_floor_has_as_many_open_cells_as_free_pixels() {
    let (site, yaml) = (Site::new(), data("maps/willow-2010-02-18-0.10.yaml"));
    let picture = fs::read(yaml.with_extension("pgm")).unwrap();
    let is_free: Vec<_> =
        picture[picture.len() - 566 * 608..].iter().map(|&grey| grey > 205).collect();
    let first = is_free.iter().position(|&is_free| is_free).unwrap();
    site.scenario(
        &format!("file = {yaml:?}; speed = 1"),
        "",
        &format!("cell = [{}, {}]", first / 566, first % 566),
    );
    assert!(site.bands()[1].iter().map(|&code| code > 0.0).eq(is_free));
}
