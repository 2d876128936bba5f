//! The arguments that say where and when the runner sets off.

use std::str::FromStr;

use outpace::Cell;
use outpace_io::scenario::{Place, Scenario, parse_duration};

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Runner {
    /// Wait this long before leaving: whole ticks on a contest map, or in a scenario seconds or a
    /// duration such as "5 min". Printed times include the wait
    #[arg(long, value_name = "TIME", default_value = "0", allow_negative_numbers = true)]
    depart: String,

    #[command(flatten)]
    pub start: Start,
}

impl Runner {
    /// For a contest map.
    pub fn ticks(&self) -> Result<u32, Failure> {
        self.start.refuse()?;
        let wrong = |_| {
            Failure::usage(
                format!("cannot depart at {:?}", self.depart),
                format!("a contest map takes whole ticks, from 0 to {}", u32::MAX),
            )
        };
        self.depart.trim().parse().map_err(wrong)
    }

    /// For a scenario.
    pub fn seconds(&self) -> Result<f64, Failure> {
        Ok(parse_duration(&self.depart).map_err(|error| error.in_file("--depart"))?)
    }
}

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Start {
    /// Start on this cell, instead of the scenario's own start
    #[arg(long, value_name = "ROW,COL", value_parser = pair::<usize>, allow_hyphen_values = true, help_heading = "For a scenario")]
    cell: Option<Cell>,

    /// Start at this place, in the map's coordinates
    #[arg(long, value_name = "X,Y", value_parser = pair::<f64>, allow_hyphen_values = true, help_heading = "For a scenario")]
    xy: Option<[f64; 2]>,

    /// Start at this longitude and latitude
    #[arg(long, value_name = "LON,LAT", value_parser = pair::<f64>, allow_hyphen_values = true, help_heading = "For a scenario")]
    lonlat: Option<[f64; 2]>,
}

fn pair<T: FromStr>(text: &str) -> Result<[T; 2], &'static str> {
    let numbers =
        text.trim_matches(['[', ']', '(', ')']).split(',').map(|part| part.trim().parse().ok());
    let numbers = numbers.collect::<Option<Vec<T>>>().and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or("give two numbers with a comma between them. A cell's are whole, from 0")
}

impl Start {
    fn place(&self) -> Option<Place> {
        self.cell.map(Place::Cell).or(self.xy.map(Place::Xy)).or(self.lonlat.map(Place::LonLat))
    }

    /// The start that is given here, or else the scenario's.
    pub fn find(&self, scenario: &Scenario) -> Result<Option<Cell>, Failure> {
        Ok(self.place().map(|place| scenario.locate(place)).transpose()?.or(scenario.start()))
    }

    /// Fails if one is given: a contest map has its own.
    pub fn refuse(&self) -> Result<(), Failure> {
        match self.place() {
            Some(_) => Err(Failure::usage(
                "--cell, --xy and --lonlat are for scenarios",
                "in a contest map, move the runner's symbol",
            )),
            None => Ok(()),
        }
    }
}
