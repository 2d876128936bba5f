//! The least speed that gets out.
//!
//! A faster runner never has an earlier deadline. So the factors on a ladder are halved for all
//! places at once: one search sends each place to the slower rungs or to the faster.

use outpace_base::{Error, Fault, Phrase, Setting};
use outpace_io::scenario::parse_speed;
use outpace_model::{Deadlines, Extent, Variation};
use serde::Serialize;

use super::population::{Population, check_someone_or_map};
use super::results;
use crate::findings::Holds::Number;
use crate::findings::{Column, Columns, Count, ExitCount, Field, Figure, Findings};
use crate::map::ScenarioMap;
use crate::question::Question;

/// From one rung to the next. Rounding to four digits may add 0.1%.
const RUNG: f64 = 1.018;
/// The ladder goes this far down and up from 1: to factors of about a millionth and a million.
const RUNGS: i32 = 768;
/// Those of Oregon's Beat the Wave maps.
const WALKING_CLASSES: [&str; 6] = ["2 ft/s", "4 ft/s", "6 ft/s", "8 ft/s", "10 ft/s", "14.7 ft/s"];
const OTHER_CLASSES: [&str; 6] = ["0.1", "0.25", "0.5", "1", "2", "4"];
/// A speed above this many m/s is a vehicle's.
const FASTEST_ON_FOOT: f64 = 4.5;

/// `speed`.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct SpeedSummary {
    /// When people leave.
    pub depart_s: Figure,
    /// Those with no deadline.
    pub no_deadline: Count,
    /// Those in each class of speed, the slowest first.
    pub classes: Vec<ClassCount>,
    /// Those that need more than the last class.
    pub faster: Count,
    /// Those that cannot get out at any speed.
    pub no_speed: Count,
    /// Those that are off the map, or blocked.
    pub unknown: Count,
    /// How many get out by each exit, at the scenario's own speed.
    pub exits: Vec<ExitCount>,
    #[serde(flatten)]
    pub start: Option<StartSpeed>,
    /// Those for whom the scenario's own speed is too slow.
    #[serde(skip)]
    pub too_slow: Count,
    /// The scenario's m/s, if that is the same everywhere.
    #[serde(skip)]
    pub one_speed: Option<f64>,
    /// Each place's least factor: 0 with no deadline, and not finite if none will do.
    #[serde(skip)]
    pub factors: Vec<f64>,
    #[serde(skip)]
    pub place_classes: Vec<SpeedClass>,
    #[serde(skip)]
    pub part_classes: Vec<SpeedClass>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct StartSpeed {
    /// Without `--places`: the least factor on the scenario's speeds that gets the start out.
    speed_factor: f64,
    /// Without `--places`: that in m/s, if the scenario has one speed.
    least_speed: Option<f64>,
}

/// Those that get out at one speed, and not at the class before.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ClassCount {
    /// That speed, in words.
    pub name: String,
    /// It, as a factor on the scenario's speeds.
    pub speed_factor: f64,
    /// It in m/s, if the scenario has one speed.
    pub least_speed: Option<f64>,
    #[serde(flatten)]
    pub count: Count,
}

/// What it takes to get out, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SpeedClass {
    Any,
    /// The speed of the class with this number.
    UpTo(u8),
    /// More than the last class, if any speed will do.
    Faster,
    Unknown,
}

impl SpeedClass {
    /// Before any class has been tried.
    fn of(deadline: f64) -> Self {
        match deadline {
            f64::INFINITY => Self::Any,
            _ if deadline.is_nan() => Self::Unknown,
            _ => Self::Faster,
        }
    }
}

pub(crate) fn ask(
    map: &ScenarioMap,
    question: &Question<'_>,
    classes: &[&str],
) -> Result<Findings<SpeedSummary>, Error> {
    check_someone_or_map(map, question)?;
    let (depart, extent, one_speed) = (
        question.depart_seconds(map.scenario.overview())?,
        question.extent(),
        map.scenario.one_speed(),
    );
    let mut classes = read_classes(classes, one_speed)?;
    let population = Population::gather(map, question)?;
    let (verdicts, crowd) = (population.verdicts(), &population.crowd);
    let at_speed = |speed_factor, rows: &[usize], extent| {
        population.town.vary(
            &Variation { speed_factor, depart, ..Variation::default() },
            rows,
            extent,
        )
    };
    let mut factors =
        least_factors(&population, depart, |factor, rows| at_speed(factor, rows, Extent::Places))?;

    // Each class gets a search of its own, so that its border is exact.
    let mut part_classes: Vec<_> =
        at_speed(1.0, &[], extent)?.parts.into_iter().map(SpeedClass::of).collect();
    let mut place_classes: Vec<_> =
        verdicts.iter().map(|place| SpeedClass::of(place.deadline)).collect();
    for (class, limit) in (0..).map(SpeedClass::UpTo).zip(&classes) {
        let found = at_speed(limit.speed_factor, &population.rows(), extent)?;
        let both = place_classes
            .iter_mut()
            .zip(found.places.iter().map(|place| place.seconds))
            .chain(part_classes.iter_mut().zip(found.parts));
        both.filter(|(_, deadline)| *deadline > depart)
            .for_each(|(known, _)| *known = class.min(*known));
        for (factor, _) in
            factors.iter_mut().zip(&place_classes).filter(|(_, known)| **known <= class)
        {
            *factor = factor.min(limit.speed_factor);
        }
    }

    let in_class =
        |class| crowd.count_where(|row| place_classes[row] == class && factors[row].is_finite());
    for (number, class) in (0..).zip(&mut classes) {
        class.count = in_class(SpeedClass::UpTo(number));
    }
    let start = factors.first().filter(|_| population.list.is_none()).map(|&factor| StartSpeed {
        speed_factor: round_up(factor),
        least_speed: one_speed.map(|speed| round_up(speed * factor)),
    });
    let speeds = Columns::<f64>::new()
        .add("speed_factor", Number, |&factor| round_up(factor))
        .add("least_speed", Number, move |&factor| one_speed.map(|speed| round_up(speed * factor)))
        .only_if(one_speed.is_some());
    let places =
        population.table(results::status_and_deadline()).beside(speeds.table_of(factors.clone()));
    let field = (extent == Extent::WholeMap).then(|| field(&classes, &part_classes));
    let summary = SpeedSummary {
        depart_s: Figure(depart),
        no_deadline: in_class(SpeedClass::Any),
        faster: in_class(SpeedClass::Faster),
        no_speed: crowd.count_where(|row| {
            place_classes[row] == SpeedClass::Faster && !factors[row].is_finite()
        }),
        unknown: crowd.count_where(|row| place_classes[row] == SpeedClass::Unknown),
        exits: population.exits(depart),
        too_slow: population.count_where(|place| place.deadline <= depart),
        classes,
        start,
        one_speed,
        factors,
        place_classes,
        part_classes,
    };
    let mut findings = population.findings(summary, places);
    findings.layers.field = field;
    Ok(findings)
}

/// Each place's lowest rung that gets out. `at_speed` searches at a factor, for some rows.
fn least_factors(
    population: &Population,
    depart: f64,
    at_speed: impl Fn(f64, &[usize]) -> Result<Deadlines, Error>,
) -> Result<Vec<f64>, Error> {
    let verdicts = population.verdicts();
    let mut factors: Vec<_> = verdicts
        .iter()
        .map(|place| if place.deadline == f64::INFINITY { 0.0 } else { f64::NAN })
        .collect();
    let pending: Vec<_> =
        (0..verdicts.len()).filter(|&row| verdicts[row].deadline.is_finite()).collect();
    // Each set of places fails on its lower rung, and gets out on its upper one, if that is on the ladder.
    let mut sets = vec![(-RUNGS - 1, RUNGS + 1, pending)];
    while let Some((fails, succeeds, rows)) = sets.pop() {
        if succeeds == fails + 1 {
            let factor = if succeeds > RUNGS { f64::INFINITY } else { RUNG.powi(succeeds) };
            rows.into_iter().for_each(|row| factors[row] = factor);
        } else if !rows.is_empty() {
            let share = f64::from(fails + RUNGS) / f64::from(2 * RUNGS);
            population.overview().monitor.report("trying other speeds", share)?;
            let middle = fails + (succeeds - fails) / 2;
            let mut deadlines = at_speed(RUNG.powi(middle), &rows)?.places.into_iter();
            let (out, caught) = rows
                .into_iter()
                .partition(|_| deadlines.next().is_some_and(|place| place.seconds > depart));
            sets.extend([(middle, succeeds, caught), (fails, middle, out)]);
        }
    }
    Ok(factors)
}

/// For each part, the speed at the end of its class, and that class's number from 1.
fn field(classes: &[ClassCount], parts: &[SpeedClass]) -> Field {
    let values = |class: &SpeedClass| match *class {
        SpeedClass::Any => (0.0, 0.0),
        SpeedClass::UpTo(number) => {
            (classes[usize::from(number)].top() as f32, f32::from(number) + 1.0)
        }
        SpeedClass::Faster => (f32::NAN, classes.len() as f32 + 1.0),
        SpeedClass::Unknown => (f32::NAN, f32::NAN),
    };
    let (speeds, numbers) = parts.iter().map(values).unzip();
    let name = if classes[0].least_speed.is_some() { "least_speed" } else { "speed_factor" };
    Field::of(vec![(Column::new(name, Number), speeds), (Column::new("class", Number), numbers)])
}

impl ClassCount {
    /// The speed that a map holds for it.
    pub fn top(&self) -> f64 {
        self.least_speed.unwrap_or(round_up(self.speed_factor))
    }
}

/// To four digits.
pub(crate) fn round_up(number: f64) -> f64 {
    let scale = 10_f64.powi(3 - number.log10().floor().clamp(-20.0, 3.0) as i32);
    (number * scale * (1.0 - 1e-12)).ceil() / scale
}

/// With nobody counted in them yet.
fn read_classes(given: &[&str], one_speed: Option<f64>) -> Result<Vec<ClassCount>, Error> {
    let is_on_foot = one_speed.is_some_and(|speed| speed <= FASTEST_ON_FOOT);
    let usual = if is_on_foot { &WALKING_CLASSES } else { &OTHER_CLASSES };
    let read = |text: &&str| {
        let (name, speed_factor) = match text.trim().parse::<f64>() {
            Ok(factor) => (format!("{factor}× the scenario's speed"), factor),
            Err(_) => (text.trim().to_owned(), parse_speed(text)? / one_speed?),
        };
        let least_speed = one_speed.map(|speed| round_up(speed * speed_factor));
        Some(ClassCount { name, speed_factor, least_speed, count: Count::default() })
    };
    let classes: Option<Vec<_>> =
        if given.is_empty() { &usual[..] } else { given }.iter().map(read).collect();
    let are_sound = |classes: &Vec<ClassCount>| {
        classes.len() <= 100
            && classes.iter().all(|class| (1e-6..=1e6).contains(&class.speed_factor))
            && classes.is_sorted_by(|one, other| one.speed_factor < other.speed_factor)
    };
    classes.filter(are_sound).ok_or_else(|| {
        let message = Phrase::from(Setting::Classes) + ": these are not up to 100 rising speeds";
        let cure = "give factors such as 0.5, 1 and 2. If the scenario has one speed, they may be speeds with a unit, such as \"4 ft/s\"";
        Error::new(Fault::BadSetting, message, cure)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ask::fixtures;

    /// The first home is 55 s from the far side of the burning cell, and the second 25 s.
    #[test]
    fn a_place_needs_the_speed_that_just_clears_its_pinch() {
        let question = Question { depart: Some("570"), ..fixtures::homes() };
        let summary = ask(&fixtures::road(""), &question, &["0.5", "1"]).unwrap().summary;
        for (found, exact) in summary.factors.iter().zip([55.0 / 30.0, 25.0 / 30.0]) {
            assert!((exact..exact * 1.02).contains(found), "{found}");
        }
        use SpeedClass::*;
        assert_eq!(summary.place_classes, [Faster, UpTo(1), Any, Unknown]);
        assert_eq!([summary.faster, summary.too_slow].map(|count| count.people.0), [2.0, 2.0]);

        let too_late = Question { depart: Some("10 min"), ..question };
        assert_eq!(ask(&fixtures::ground(""), &too_late, &[]).unwrap().summary.no_speed.places, 2);
    }
}
