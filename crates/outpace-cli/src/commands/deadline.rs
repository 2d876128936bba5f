use outpace_draw::Race;
use outpace_study::Study;

use crate::delivery::Destinations;
use crate::failure::Failure;
use crate::input::{self, Input};
use crate::places::{Places, Traffic};

#[derive(clap::Args)]
#[command(after_help = input::with_rule_sets(EXAMPLES))]
pub struct Deadline {
    #[command(flatten)]
    input: Input,

    /// Print every cell's deadline too
    #[arg(long, conflicts_with = "json")]
    show: bool,

    #[command(flatten)]
    places: Places,

    #[command(flatten)]
    destinations: Destinations,

    /// Add the last safe route of each place to a .gpkg. A .geojson always has them
    #[arg(long, requires = "output", help_heading = "For a scenario")]
    routes: bool,

    #[command(flatten)]
    traffic: Traffic,
}

const EXAMPLES: &str = "
  outpace deadline map.txt --show
  outpace deadline roads.toml --places homes.csv --report report.csv -o study.gpkg
  outpace deadline roads.toml --places homes.csv --people people --occupancy 2
  outpace deadline terrain.toml -o deadline.tif
  echo '[[0,0,0,0],[0,2,2,2],[0,0,0,0]]' | outpace deadline --json";

impl Deadline {
    pub fn run(self) -> Result<(), Failure> {
        let mut delivery =
            self.destinations.open(self.input.path().as_slice(), Some(&self.places))?;
        delivery.show = self.show.then_some(Race::deadline_text);
        let (mut question, mut study) = (delivery.prepare(self.places.question()?), Study::new());
        question.routes = self.routes;
        self.traffic.add_to(&mut question);
        self.input.print_each_map(|map, out| {
            delivery.spare(map.files())?;
            delivery.deliver(&study.deadline(map, &question)?, out)
        })
    }
}
