use std::io::{self, Write};
use std::sync::Arc;

use outpace::{Cell, Escape};
use outpace_base::{Error, readable};
use outpace_io::scenario::Scenario;
use serde::Serialize;

use super::{ExitJson, exits_json, find_start, list_exits, name_exit};
use crate::json::{self, CautionJson, EscapeJson};
use crate::question::no_start;
use crate::report::{Findings, Output, not_asked_for};
use crate::{Detail, Format, Paragraph, Question, RaceReport, Report};

pub(super) fn ask(scenario: Arc<Scenario>, question: &Question<'_>) -> Result<Report, Error> {
    let start = find_start(&scenario, question)?.ok_or_else(no_start)?;
    let depart = question.depart_seconds()?;
    match question.format {
        Some(Format::GeoJson) => scenario.check_on_earth()?,
        Some(format) => return Err(format.refuse("an escape", "write GeoJSON")),
        None => {}
    }

    let course = scenario.course();
    // A race shows all that is within reach, and its route must be the one that is told.
    let reach =
        (question.detail == Detail::Race).then(|| course.reach(start, depart)).transpose()?;
    let escape = match &reach {
        Some(reach) => reach.escape(),
        None => course.escape(start, depart)?,
    };
    // The race can say why there is no escape.
    let needs_race =
        question.detail == Detail::Race || (escape.is_none() && question.detail == Detail::Words);
    let race = if needs_race {
        let reach = reach.map_or_else(|| course.reach(start, depart), Ok)?;
        Some(RaceReport::after_search(course.deadline()?, start, depart, reach))
    } else {
        None
    };
    let loss = race.as_ref().map_or("No escape.", RaceReport::outcome).to_owned();
    let findings = Found { scenario: scenario.clone(), depart, escape, loss };
    Ok(Report::new(findings, scenario.cautions(), race.filter(|_| question.detail == Detail::Race)))
}

struct Found {
    scenario: Arc<Scenario>,
    depart: f64,
    escape: Option<Escape>,
    /// What to say if there is no escape.
    loss: String,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    escape: EscapeJson<'a>,
    exit: Option<&'a str>,
    pinch: Option<Cell>,
    exits: Vec<ExitJson<'a>>,
    cautions: &'a [CautionJson],
}

impl Found {
    fn describe(&self, escape: &Escape) -> String {
        let course = self.scenario.course();
        let mut words = format!(
            "Out at {}, through {}, after {} on foot.",
            readable(escape.time()),
            name_exit(&self.scenario, escape.route().end()),
            readable(escape.time() - self.depart)
        );
        let pinch = course.pinch(escape.route());
        if let Some((pinch, arrival)) =
            pinch.and_then(|pinch| Some((pinch, course.arrival().at(pinch)?)))
        {
            words += &format!(
                " This route closes at {pinch:?}, which the hazard reaches at {}.",
                readable(arrival)
            );
        }
        words
    }
}

impl Findings for Found {
    fn paragraphs(&self) -> Vec<Paragraph> {
        let outcome =
            self.escape.as_ref().map_or_else(|| self.loss.clone(), |escape| self.describe(escape));
        [Paragraph::Prose(outcome.into())].into_iter().chain(list_exits(&self.scenario)).collect()
    }

    fn write_json(&self, cautions: &[CautionJson], out: &mut dyn Write) -> io::Result<()> {
        let route = self.escape.as_ref().map(Escape::route);
        let object = Json {
            escape: EscapeJson::new(self.escape.as_ref()),
            exit: route.and_then(|route| self.scenario.exit_name(route.end())),
            pinch: route.and_then(|route| self.scenario.course().pinch(route)),
            exits: exits_json(&self.scenario),
            cautions,
        };
        json::write(out, &object)
    }

    fn write(&self, format: Format, out: &mut dyn Output) -> io::Result<()> {
        if format != Format::GeoJson {
            return Err(not_asked_for(format));
        }
        let journey = |escape: &Escape| {
            (1, self.scenario.escape_journey(escape.route().clone(), self.depart))
        };
        self.scenario.write_geojson(self.escape.as_ref().map(journey), out)
    }
}
