//! The figures of docs/speed.md for real terrain. The part `peers` needs `python3`, and installs
//! its peers under `target`.

mod measure;

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use measure::{heading, medians, peak};
use outpace::terrain::{Arrival, Course, Diagonals, Terrain};

const SIDE: usize = 2000;

fn main() {
    measure::run_parts(&[("peers", peers), ("deadline", deadline), ("memory", memory)]);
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

fn peers(folder: &Path) {
    let venv = concat!(env!("CARGO_TARGET_TMPDIR"), "/peers");
    let python = format!("{venv}/bin/python");
    for command in [
        &["python3", "-m", "venv", venv][..],
        &[&python, "-m", "pip", "install", "--quiet", "scikit-image", "dijkstra3d"],
    ] {
        assert!(Command::new(command[0]).args(&command[1..]).status().unwrap().success());
    }
    let speeds: Vec<_> = speeds(SIDE, 10.0, 1).collect();
    fs::write(
        folder.join("speeds"),
        speeds.iter().flat_map(|speed| speed.to_ne_bytes()).collect::<Vec<_>>(),
    )
    .unwrap();
    let mut command = Command::new(python);
    command
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers.py"))
        .arg(folder)
        .arg(SIDE.to_string());
    let mut peer = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut jobs, mut replies) =
        (peer.stdin.take().unwrap(), BufReader::new(peer.stdout.take().unwrap()).lines());
    let mut ask = move |job: &str| {
        writeln!(jobs, "{job}").unwrap();
        assert_eq!(replies.next().unwrap().unwrap(), "done");
    };

    ask("start");
    let arrival = || terrain(&speeds, Diagonals::Free).arrival([[SIDE / 2; 2]]).unwrap();
    // Memory that has lain idle during the peers' turns is slow to touch on a virtual machine.
    let [cold, warm, skimage, dijkstra3d] = medians(7, |turn| match turn {
        0 | 1 => drop(black_box(arrival())),
        _ => ask(["skimage", "dijkstra3d"][turn - 2]),
    });
    ask("save");
    drop(ask);
    peer.wait().unwrap();
    let (theirs, found) = (fs::read(folder.join("skimage")).unwrap(), arrival());
    let pairs = found
        .by_row()
        .flatten()
        .zip(theirs.as_chunks().0.iter().map(|&bytes| f64::from_ne_bytes(bytes)));
    let worst = pairs
        .map(|(&ours, theirs)| (f64::from(ours) - theirs).abs() / theirs.max(1.0))
        .fold(0.0, f64::max);
    heading(&[
        "run",
        "arrival, ms",
        "against `MCP_Geometric`",
        "against `dijkstra3d`",
        "greatest relative difference",
    ]);
    for (run, ours) in [("first after a pause", cold), ("straight after another", warm)] {
        println!(
            "| {run} | {ours:.0} | {:.1}× | {:.1}× | {worst:.1e} |",
            skimage / ours,
            dijkstra3d / ours
        );
    }
}

fn deadline(_: &Path) {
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
