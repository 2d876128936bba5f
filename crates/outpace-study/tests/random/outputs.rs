//! No output is later than the deadline of a place put at that spot, on any kind of map.

use std::io::Cursor;
use std::sync::Arc;

use fastrand::Rng;
use outpace_geo::Point;
use outpace_geo::raster::{Raster, ReadOptions};
use outpace_geo::vector::Shape;
use outpace_io::Memory;
use outpace_io::scenario::Loader;
use outpace_model::Scenario;
use outpace_study::{Ensemble, Format, Map, Question, Report, Row, Study, Value};

use crate::town::{
    CELL, CELLS, NEVER, ORIGIN, RandomTown, load, metres, raster, towards, verdicts,
};

/// A random town's roads, and a terrain under the same hazard. Each has the scenario `s`, the scenario
/// `other` under a second run of the hazard, and `both`, which has the two runs.
fn maps(rng: &mut Rng) -> [Memory; 2] {
    let mut town = RandomTown::new(rng);
    // A place cannot be put on a bridge.
    town.lines.iter_mut().for_each(|line| line.is_bridge = false);
    let roads = town
        .files()
        .with("b", raster(&RandomTown::new(rng).arrivals))
        .with("other", "extends = 's'\nhazard.arrival = 'b'")
        .with("both", "extends = 's'\nhazard.arrival = ['a', 'b']");
    let ground: Vec<_> =
        (0..CELLS * CELLS).map(|cell| f64::from(cell == 0 || rng.u8(..5) > 0)).collect();
    let keys = "terrain = { file = 'g', speed = 0.3 }\nhazard = { arrival = 'a', unit = 's' }\nexits = [{ cell = [0, 0] }]";
    [roads.clone().with("g", raster(&ground)).with("s", keys), roads]
}

fn question() -> Question<'static> {
    let mut question = Question::default();
    (question.has_chart, question.formats) = (true, vec![Format::GeoTiff]);
    question
}

/// Points all over a part of the map.
fn points_on(row: &Row) -> Vec<Point> {
    match row.shape.as_ref().unwrap() {
        Shape::Line(line) => {
            // A line is rounded, so a point at its very end could join the next.
            let long = line.windows(2).filter(|ends| metres(ends[0], ends[1]) > 0.1);
            long.flat_map(|ends| {
                [0.01, 0.3, 0.5, 0.7, 0.99].map(|share| towards(ends[0], ends[1], share))
            })
            .collect()
        }
        shape => Vec::from_iter(shape.centre()),
    }
}

/// For each point of each part of a report's map: the part's number, its value in a column, and the
/// deadline of a place there.
fn samples(
    report: &Report,
    column: &str,
    scenario: &Arc<dyn Scenario>,
) -> Vec<(usize, Point, f64, f64)> {
    let layer = report.layer("roads").or(report.layer("cells")).unwrap();
    let index = layer.columns.iter().position(|known| known.name == column).unwrap();
    let spots = layer.rows.enumerate().flat_map(|(part, row)| {
        let Value::Number(value) = row.values[index] else { panic!("{row:?}") };
        points_on(&row).into_iter().map(move |point| (part, point, value))
    });
    let spots: Vec<_> = spots.collect();
    let verdicts =
        verdicts(scenario, &spots.iter().map(|&(_, point, _)| point).collect::<Vec<_>>());
    spots
        .into_iter()
        .zip(verdicts)
        .map(|((part, point, value), place)| (part, point, value, place.deadline))
        .collect()
}

/// A planner's map has 0 for what is lost, and nothing for no deadline.
#[track_caller]
fn assert_not_later(shown: f64, deadline: f64) {
    let shown = if shown.is_nan() { NEVER } else { shown };
    assert!(shown <= deadline.max(0.0) + 1e-3, "{shown} is shown where the deadline is {deadline}");
}

#[test]
fn no_layer_raster_or_picture_of_deadlines_is_later_than_a_place_there() {
    let (mut rng, mut exact) = (Rng::with_seed(3), [0, 0]);
    for files in (0..40).flat_map(|_| maps(&mut rng)) {
        let scenario = load(&files, "s");
        let map = Map::from(scenario.clone());
        let report = Study::new().race(&map, &question()).unwrap();
        let mut tiff = Cursor::new(Vec::new());
        report.write(Format::GeoTiff, &mut tiff).unwrap();
        let tiff = Memory::default().with("t", tiff.into_inner());
        let tiff = Raster::read(&tiff, "t".as_ref(), &ReadOptions::default()).unwrap();
        let chart = report.chart(Default::default()).unwrap();

        let samples = samples(&report, "deadline_s", &scenario);
        for &(part, [x, y], shown, deadline) in &samples {
            assert!(shown <= deadline + 1e-3, "{shown} is shown where the deadline is {deadline}");
            if let Some(view) = chart.scenery.stretches.get(part) {
                assert!(view.worst.verdict.deadline <= deadline + 1e-3);
            }
            let position = [(ORIGIN - y) / CELL + CELLS as f64, (x - ORIGIN) / CELL];
            if let Some([row, col]) = tiff.grid.cell_at(position).filter(|_| deadline.is_finite()) {
                // Only what has no way out has no value there.
                let value = f64::from(tiff.values[row * CELLS + col]);
                assert!(
                    value <= deadline + 1e-3
                        || (value.is_nan() && !chart.scenery.stretches.is_empty())
                );
            }
        }
        // To show 0 everywhere would be safe too, so the earliest sample must be near what is shown.
        for of_part in
            samples.chunk_by(|one, other| one.0 == other.0).filter(|part| part[0].2.is_finite())
        {
            let earliest = of_part.iter().map(|sample| sample.3).fold(NEVER, f64::min);
            exact[usize::from(earliest - of_part[0].2 < 5.0)] += 1;
        }
    }
    assert!(exact[1] > 500 && exact[1] > 10 * exact[0], "{exact:?}");
}

#[test]
fn no_map_of_a_planners_question_is_later_than_a_place_there() {
    let mut rng = Rng::with_seed(4);
    for files in (0..25).flat_map(|_| maps(&mut rng)) {
        let scenarios = ["s", "other"].map(|name| load(&files, name));
        let [first, second] = scenarios.clone().map(Map::from);
        let compared = Study::new().compare([&first, &second], &question()).unwrap();
        let runs = Loader::new(&files).load_runs("both").unwrap();
        let odds = Study::new().ensemble(&runs, &question(), &Ensemble::new("100")).unwrap();
        for (scenario, column) in scenarios.iter().zip(["deadline_s_a", "deadline_s_b"]) {
            let both = samples(&compared, column, scenario).into_iter().chain(samples(
                &odds,
                "worst_deadline_s",
                scenario,
            ));
            both.for_each(|(.., shown, deadline)| assert_not_later(shown, deadline));
        }
        // Where the scenario's own speed is said to get out, it does.
        let speeds = Study::new().speed(&first, &question(), &["1"]).unwrap();
        for (.., class, deadline) in samples(&speeds, "class", &scenarios[0]) {
            assert!(class > 1.0 || deadline > -1e-3, "{class}, {deadline}");
        }
    }
}
