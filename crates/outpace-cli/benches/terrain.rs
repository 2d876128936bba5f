//! The figures of docs/speed.md for real terrain.

mod measure;

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::time::Instant;

use measure::{heading, medians, peak};
use outpace::terrain::{Arrival, Course, Diagonals, Terrain};

const SIDE: usize = 2000;

fn main() {
    measure::run_parts(&[("deadline", deadline), ("memory", memory)]);
}

/// Smooth random speeds from 1 to `range`, row by row.
fn speeds(side: usize, range: f32, seed: u64) -> impl Iterator<Item = f32> {
    const PITCH: usize = 50;
    let (knots, mut rng) = (side / PITCH + 2, fastrand::Rng::with_seed(seed));
    let heights: Vec<_> = (0..knots * knots).map(|_| rng.f32()).collect();
    (0..side * side).map(move |index| {
        let [(row, down), (col, across)] =
            [index / side, index % side].map(|at| (at / PITCH, (at % PITCH) as f32 / PITCH as f32));
        let along = |row: usize| {
            heights[row * knots + col] * (1.0 - across) + heights[row * knots + col + 1] * across
        };
        range.powf(along(row) * (1.0 - down) + along(row + 1) * down)
    })
}

fn terrain(speeds: &[f32], diagonals: Diagonals) -> Terrain {
    Terrain::new(SIDE, SIDE, speeds.iter().copied()).unwrap().with_diagonals(diagonals)
}

fn deadline(_: &Path) {
    outpace::set_threads(1);
    heading(&["speeds within", "diagonals", "hazard", "arrival, ms", "deadline against arrival"]);
    let cases = [
        (10.0, Diagonals::Free, 0.0),
        (10.0, Diagonals::Free, 0.3),
        (10.0, Diagonals::Free, 1e-6),
        (10.0, Diagonals::Strict, 0.3),
        (1e6, Diagonals::Free, 0.3),
    ];
    for (range, diagonals, pace) in cases {
        let ground = terrain(&speeds(SIDE, range, 1).collect::<Vec<_>>(), diagonals);
        let fuel =
            ground.with_other_speeds(speeds(SIDE, range, 2).map(|speed| speed * pace)).unwrap();
        let hazard =
            if pace > 0.0 { fuel.arrival([[SIDE / 4; 2]]) } else { Arrival::never(SIDE, SIDE) };
        let course = Course::builder(ground.clone())
            .exits([[SIDE / 2; 2]])
            .unwrap()
            .build(hazard.unwrap())
            .unwrap();
        let [arrival, deadline] = medians(if range > 10.0 { 3 } else { 7 }, |turn| match turn {
            0 => drop(black_box(ground.arrival([[SIDE / 2; 2]]))),
            _ => drop(black_box(course.deadline())),
        });
        let hazard = if pace > 0.0 { format!("{pace}× as fast") } else { "none".to_owned() };
        println!(
            "| {range}× | {diagonals:?} | {hazard} | {arrival:.0} | {:.2}× |",
            deadline / arrival
        );
    }
}

fn memory(folder: &Path) {
    const SIDE: usize = 10_000;
    let mut file = BufWriter::new(File::create(folder.join("speeds.asc")).unwrap());
    writeln!(file, "ncols {SIDE}\nnrows {SIDE}\nxllcorner 0\nyllcorner 0\ncellsize 1").unwrap();
    speeds(SIDE, 10.0, 1).for_each(|speed| writeln!(file, "{speed:.2}").unwrap());
    file.flush().unwrap();
    heading(&["hazard", "peak bytes a cell", "seconds"]);
    let spread = "sources = [{ cell = [0, 0] }], file = 'speeds.asc', speed = 0.5";
    for (name, hazard) in
        [("from a raster", "arrival = 'speeds.asc', unit = 'h'"), ("spread", spread)]
    {
        let (scenario, output) = (folder.join("scenario.toml"), folder.join("deadline.tif"));
        let terrain = "file = 'speeds.asc', speed = 'values', diagonals = 'free'";
        fs::write(&scenario, format!("terrain = {{ {terrain} }}\nhazard = {{ {hazard} }}\nexits = [{{ cell = [5000, 5000] }}]")).unwrap();
        let began = Instant::now();
        let bytes = peak(
            &[
                env!("CARGO_BIN_EXE_outpace"),
                "deadline",
                scenario.to_str().unwrap(),
                "-o",
                output.to_str().unwrap(),
            ],
            &scenario,
        );
        println!(
            "| {name} | {:.1} | {:.0} |",
            bytes / (SIDE * SIDE) as f64,
            began.elapsed().as_secs_f64()
        );
    }
}
