//! The deadline pass beside SciPy, and a made region of streets and homes at two sizes.

mod measure;
mod region;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use outpace::roads::{Edge, Network};

const OUTPACE: &str = env!("CARGO_BIN_EXE_outpace");

fn main() {
    measure::run_parts(&[("pass", pass), ("region", region)]);
}

/// Searches once for each line of its input, back from the last node.
const SCIPY: &str = "
import sys, numpy, scipy.sparse
start, end, time = numpy.fromfile(sys.argv[1]).reshape(-1, 3).T
graph = scipy.sparse.csr_array((time.copy(), (end.astype('i'), start.astype('i'))))
print(flush=True)
while sys.stdin.readline():
    scipy.sparse.csgraph.dijkstra(graph, indices=graph.shape[0] - 1, return_predecessors=True)
    print(flush=True)
";

/// A grid of two-way streets of uneven speeds, with a hazard that spreads from one corner.
fn pass(folder: &Path) {
    measure::heading(&["junctions", "ms", "against SciPy"]);
    for side in [100, 300, 1000] {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut network, mut bytes) = (Network::builder(side * side).unwrap(), Vec::new());
        for (node, step) in (0..side * side).flat_map(|node| [(node, 1), (node, side)]) {
            let time = 100.0 / (5.0 + 20.0 * random.f64());
            let arrival = 60.0 * ((node / side) as f64).hypot((node % side) as f64);
            let is_inside = node + step < side * side && (step > 1 || (node + 1) % side > 0);
            for [from, to] in
                [[node, node + step], [node + step, node]].into_iter().filter(|_| is_inside)
            {
                network.add_edge(Edge::new(from, to, time).lost_at(arrival)).unwrap();
                bytes.extend([from as f64, to as f64, time].map(f64::to_ne_bytes).concat());
            }
        }
        network.add_exit(side * side - 1).unwrap();
        let network = network.build().unwrap();
        fs::write(folder.join("edges"), bytes).unwrap();
        let mut python = Command::new("python3");
        python
            .args(["-c", SCIPY])
            .arg(folder.join("edges"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut python = python.spawn().unwrap();
        let mut asks = python.stdin.take().unwrap();
        let mut answers = BufReader::new(python.stdout.take().unwrap()).lines();
        answers.next().expect("python3 has SciPy").unwrap();
        let [ours, theirs] = measure::medians(11, |turn| match turn {
            0 => drop(network.deadline().unwrap()),
            _ => drop((writeln!(asks), answers.next().unwrap())),
        });
        drop(asks);
        python.wait().unwrap();
        println!("| {} | {ours:.2} | {:.1}× |", side * side, theirs / ours);
    }
}

fn region(folder: &Path) {
    let sizes = [(223, 100_000), (707, 1_000_000)];
    let regions = sizes.map(|(blocks, homes)| {
        let folder = folder.join(blocks.to_string());
        let segments = region::write(&folder, blocks, homes, 1).unwrap();
        let path = |name| folder.join(name).display().to_string();
        (segments, [path("s.toml"), path("homes.csv"), path("report.csv")])
    });
    let commands = regions.each_ref().map(|(_, [scenario, homes, report])| {
        [OUTPACE, "deadline", scenario, "--no-queues", "--places", homes, "--report", report]
    });
    let input = Path::new(commands[0][2]);
    let times: [f64; 2] =
        measure::medians(3, |number| drop(measure::output(&commands[number], input)));
    measure::heading(&["segments", "places", "s", "against the first", "peak MB"]);
    for number in 0..2 {
        let (segments, homes) = (regions[number].0, sizes[number].1);
        let (seconds, ratio) = (times[number] / 1e3, times[number] / times[0]);
        let peak = measure::peak(&commands[number], input) / 1e6;
        println!("| {segments} | {homes} | {seconds:.2} | {ratio:.1}× | {peak:.0} |");
    }
}
