//! `speed`, `pinches`, `compare` and `ensemble`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::ValueHint;
use outpace_io::Disk;
use outpace_io::scenario::Loader;
use outpace_study::{Map, Question, Report, Study};

use crate::delivery::{Delivery, Destinations};
use crate::failure::Failure;
use crate::places::{Places, Traffic};
use crate::progress;
use outpace_io::is_scenario;

#[derive(clap::Args)]
struct Asking {
    #[command(flatten)]
    places: Places,

    #[command(flatten)]
    destinations: Destinations,
}

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  outpace speed town.toml --depart \"10 min\" --places homes.csv --report speeds.csv -o speeds.gpkg"
)]
pub struct Speed {
    /// A scenario's .toml file
    #[arg(value_hint = ValueHint::FilePath)]
    scenario: PathBuf,

    /// When people leave: seconds, or a duration such as "10 min"
    #[arg(long, value_name = "TIME", default_value = "0", allow_negative_numbers = true)]
    depart: String,

    /// Where the classes end: speeds such as "1 m/s,2 m/s", or factors such as 0.5,1,2. On foot the
    /// default is 2, 4, 6, 8, 10 and 14.7 ft/s
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    classes: Vec<String>,

    #[command(flatten)]
    asking: Asking,
}

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  outpace pinches town.toml --places homes.csv --people people --report ranks.csv -o pinches.gpkg"
)]
pub struct Pinches {
    /// A scenario's .toml file
    #[arg(value_hint = ValueHint::FilePath)]
    scenario: PathBuf,

    #[command(flatten)]
    asking: Asking,
}

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  outpace compare town.toml bridge_out.toml --places homes.csv --report changes.csv -o changes.gpkg"
)]
pub struct Compare {
    /// The scenario before the change
    #[arg(value_name = "A", value_hint = ValueHint::FilePath)]
    first: PathBuf,

    /// The scenario after it
    #[arg(value_name = "B", value_hint = ValueHint::FilePath)]
    second: PathBuf,

    #[command(flatten)]
    traffic: Traffic,

    #[command(flatten)]
    asking: Asking,
}

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  outpace ensemble fires.toml --within \"1 h\" --places homes.csv --report odds.csv --lead \"30 min\" -o triggers.geojson"
)]
pub struct Ensemble {
    /// A scenario whose `arrival` is a pattern or a list
    #[arg(value_hint = ValueHint::FilePath)]
    scenario: PathBuf,

    /// A place is cut off in a run if it must be left by then: seconds, or a duration such as "1 h"
    #[arg(long, value_name = "TIME", allow_negative_numbers = true)]
    within: String,

    /// Draw a trigger line that leaves this long before the first deadline, for each duration
    #[arg(long, value_name = "LIST", value_delimiter = ',', requires = "output")]
    lead: Vec<String>,

    #[command(flatten)]
    asking: Asking,
}

impl Asking {
    fn run<'a>(
        &'a self,
        scenarios: &[&Path],
        ask: impl FnOnce(Question<'a>, &Delivery<'_>) -> Result<Report, Failure>,
    ) -> Result<(), Failure> {
        let delivery = self.destinations.open(scenarios, Some(&self.places))?;
        let report = ask(delivery.prepare(self.places.question()?), &delivery)?;
        let mut out = BufWriter::new(io::stdout().lock());
        delivery.deliver(&report, &mut out)?;
        Ok(out.flush()?)
    }
}

fn check_is_scenario(path: &Path) -> Result<&Path, Failure> {
    let message = || format!("{} is not a scenario, and this question needs one", path.display());
    is_scenario(path).then_some(path).ok_or_else(|| Failure::usage(message(), "give a .toml file"))
}

fn load(path: &Path, delivery: &Delivery<'_>) -> Result<Map, Failure> {
    let map = Map::load(&Disk, check_is_scenario(path)?, progress::monitor())?;
    delivery.spare(map.files()).map(|()| map)
}

fn texts(all: &[String]) -> Vec<&str> {
    all.iter().map(String::as_str).collect()
}

impl Speed {
    pub fn run(self) -> Result<(), Failure> {
        self.asking.run(&[&self.scenario], |mut question, delivery| {
            question.depart = Some(&self.depart);
            Ok(Study::new().speed(
                &load(&self.scenario, delivery)?,
                &question,
                &texts(&self.classes),
            )?)
        })
    }
}

impl Pinches {
    pub fn run(self) -> Result<(), Failure> {
        self.asking.run(&[&self.scenario], |question, delivery| {
            Ok(Study::new().pinches(&load(&self.scenario, delivery)?, &question)?)
        })
    }
}

impl Compare {
    pub fn run(self) -> Result<(), Failure> {
        self.asking.run(&[&self.first, &self.second], |mut question, delivery| {
            self.traffic.add_to(&mut question);
            let maps = [load(&self.first, delivery)?, load(&self.second, delivery)?];
            Ok(Study::new().compare(maps.each_ref(), &question)?)
        })
    }
}

impl Ensemble {
    pub fn run(self) -> Result<(), Failure> {
        self.asking.run(&[&self.scenario], |question, delivery| {
            let loader = Loader::new(&Disk).with_monitor(progress::monitor());
            let runs = loader.load_runs(check_is_scenario(&self.scenario)?)?;
            delivery.spare(&runs.files())?;
            let mut ensemble = outpace_study::Ensemble::new(&self.within);
            ensemble.leads = texts(&self.lead);
            Ok(Study::new().ensemble(&runs, &question, &ensemble)?)
        })
    }
}
