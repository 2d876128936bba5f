//! A scenario's results in words.

use outpace::terrain::Deadline;
use outpace::{Cell, Escape, Status};
use outpace_draw::{Advice, readable, summary};
use outpace_io::scenario::Scenario;

fn exit(scenario: &Scenario, cell: Cell) -> String {
    format!("{:?} at {cell:?}", scenario.exit_name(cell).unwrap_or(""))
}

pub fn escape(scenario: &Scenario, escape: &Escape, depart: f64) -> String {
    let (course, route) = (scenario.course(), escape.route());
    let mut words = format!(
        "Out at {}, through {}, after {} on foot.",
        readable(escape.time()),
        exit(scenario, route.end()),
        readable(escape.time() - depart)
    );
    if let Some((pinch, arrival)) =
        course.pinch(route).and_then(|pinch| Some((pinch, course.arrival().at(pinch)?)))
    {
        words += &format!(
            " This route closes at {pinch:?}, which the hazard reaches at {}.",
            readable(arrival)
        );
    }
    words
}

pub fn start(scenario: &Scenario, deadline: &Deadline, start: Cell) -> String {
    let mut words = Advice::on_course(deadline, start).to_string();
    if let (Some(route), Some(walk), Some(Status::Deadline | Status::NoDeadline)) =
        (deadline.route(start), deadline.walk(start), deadline.status(start))
    {
        words += &format!(
            " The last safe route takes {} on foot, to {}.",
            readable(walk),
            exit(scenario, route.end())
        );
    }
    words
}

/// Why a "safe" may not be one.
pub fn cautions(scenario: &Scenario) -> impl Iterator<Item = String> {
    let (course, last_arrival) = (scenario.course(), scenario.last_arrival());
    summary::cautions(course, last_arrival, scenario.until(), "under [hazard]").into_iter()
}
