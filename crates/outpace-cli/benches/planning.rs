//! The planner's questions, each beside the least work that it needs.

mod measure;
mod region;

use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use outpace_geo::raster::{Raster, ReadOptions, write_geotiff};
use outpace_io::Disk;

const OUTPACE: &str = env!("CARGO_BIN_EXE_outpace");

fn main() {
    measure::run_parts(&[("questions", questions), ("ensemble", ensemble), ("vehicles", vehicles)]);
}

fn roxborough(name: &str) -> String {
    let data = std::env::var_os("OUTPACE_TEST_DATA").expect("OUTPACE_TEST_DATA is not set");
    PathBuf::from(data).join("roxborough").join(name).display().to_string()
}

/// Writes a scenario that changes Roxborough's, and returns its path.
fn extend(folder: &Path, name: &str, keys: &str) -> String {
    let path = folder.join(name);
    fs::write(&path, format!("extends = '{}'\n{keys}", roxborough("driving.toml"))).unwrap();
    path.display().to_string()
}

/// The command that asks a question for every household, file to report.
fn with_households<T>(folder: &Path, question: &[&str], run: fn(&[&str], &Path) -> T) -> T {
    let (homes, report) = (roxborough("households_all.csv"), folder.join("report.csv"));
    let rest = ["--places", &homes, "--columns", "OriginLon,OriginLat", "--report"];
    run(&[&[OUTPACE], question, &rest, &[report.to_str().unwrap()]].concat(), homes.as_ref())
}

/// Roxborough's fire, sooner or later by a factor of its own in each run.
fn write_runs(folder: &Path, ending: &str, runs: usize) -> Vec<PathBuf> {
    let source = roxborough("arrival_min.asc");
    let fire = Raster::read(&Disk, source.as_ref(), &ReadOptions::default()).unwrap();
    let write = |run| {
        let path = folder.join(format!("{run:04}.{ending}"));
        let times = |rows: std::ops::Range<usize>| {
            let times = &fire.values[rows.start * fire.grid.size[1]..rows.end * fire.grid.size[1]];
            times.iter().map(|time| time * (0.3 + run as f32 / runs as f32)).collect()
        };
        let out = BufWriter::new(File::create(&path).unwrap());
        match ending {
            "asc" => drop(fs::copy(&source, &path).unwrap()),
            _ => write_geotiff(out, &fire.grid, &["arrival"], times, |_| Ok(())).unwrap(),
        }
        path
    };
    (0..runs).map(write).collect()
}

fn questions(folder: &Path) {
    let base = roxborough("driving.toml");
    let closed = extend(folder, "b.toml", "closures = [{ lonlat = [-105.08206, 39.46228] }]");
    write_runs(folder, "tif", 40);
    let runs = extend(folder, "runs.toml", "hazard = { arrival = '*.tif', unit = 'min' }");
    let all: [&[&str]; 6] = [
        &["deadline", &base, "--no-queues"],
        &["speed", &base, "--depart", "4 h"],
        &["pinches", &base],
        &["compare", &base, &closed],
        &["ensemble", &runs, "--within", "4 h"],
        &["deadline", &base],
    ];
    let times: [f64; 6] =
        measure::medians(9, |turn| drop(with_households(folder, all[turn], measure::output)));
    measure::heading(&["question", "ms", "against the first"]);
    let names =
        ["deadline --no-queues", "speed", "pinches", "compare", "ensemble, 40 runs", "deadline"];
    for (name, time) in names.iter().zip(times) {
        println!("| {name} | {time:.0} | {:.1}× |", time / times[0]);
    }
}

/// The rasters alone are read on one core.
fn ensemble(folder: &Path) {
    measure::heading(&["1,000 runs as", "s", "against reading them", "peak MB", "with 100 runs"]);
    for ending in ["asc", "tif"] {
        let files = write_runs(folder, ending, 1000);
        let [all, tenth] = [("all.toml", "*"), ("tenth.toml", "*0")].map(|(name, pattern)| {
            extend(
                folder,
                name,
                &format!("hazard = {{ arrival = '{pattern}.{ending}', unit = 'min' }}"),
            )
        });
        let question = |scenario| ["ensemble", scenario, "--within", "4 h"];
        let read =
            |file: &PathBuf| drop(Raster::read(&Disk, file, &ReadOptions::default()).unwrap());
        let [ours, reading] = measure::medians(3, |turn| match turn {
            0 => drop(with_households(folder, &question(&all), measure::output)),
            _ => files.iter().for_each(read),
        });
        let [most, least] = [&all, &tenth]
            .map(|runs| with_households(folder, &question(runs), measure::peak) / 1e6);
        println!(
            "| `.{ending}` | {:.1} | {:.2}× | {most:.0} | {least:.0} |",
            ours / 1e3,
            ours / reading
        );
    }
}

/// A vehicle for each home. The larger town has ten times the streets, and ten times the exits.
fn vehicles(folder: &Path) {
    let sizes = [(100, 100_000, 10), (316, 1_000_000, 100)];
    let towns = sizes.map(|(blocks, homes, exits)| {
        let folder = folder.join(blocks.to_string());
        region::write(&folder, blocks, homes, exits).unwrap();
        ["s.toml", "homes.csv", "report.csv"].map(|name| folder.join(name).display().to_string())
    });
    let times: [f64; 4] = measure::medians(3, |turn| {
        let ([scenario, homes, report], queues) =
            (&towns[turn / 2], ["--queues", "--no-queues"][turn % 2]);
        let command =
            [OUTPACE, "deadline", scenario, queues, "--places", homes, "--report", report];
        measure::output(&command, scenario.as_ref());
    });
    measure::heading(&["vehicles", "s", "against `--no-queues`", "against the first"]);
    for ((_, vehicles, _), pair) in sizes.iter().zip(times.chunks(2)) {
        let [seconds, against_alone, against_first] =
            [1e3, pair[1], times[0]].map(|unit| pair[0] / unit);
        println!("| {vehicles} | {seconds:.2} | {against_alone:.1}× | {against_first:.1}× |");
    }
}
