use outpace_draw::{Layer, Race};
use outpace_study::Study;

use crate::delivery::Destinations;
use crate::failure::Failure;
use crate::input::{self, Input};
use crate::runner::Runner;

#[derive(clap::Args)]
#[command(after_help = input::with_rule_sets(EXAMPLES))]
pub struct Solve {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    runner: Runner,

    /// Draw the race below the answer
    #[arg(long, conflicts_with = "json")]
    show: bool,

    #[command(flatten)]
    destinations: Destinations,
}

const EXAMPLES: &str = "
  outpace solve map.txt --show
  outpace solve map.txt --depart 2 --json
  outpace solve scenario.toml --lonlat -105.06,39.43 --depart '20 min' -o route.geojson
  printf '3 3\\nD.*\\n...\\n.S.\\n' | outpace solve --rules boj-3055";

impl Solve {
    pub fn run(self) -> Result<(), Failure> {
        let mut delivery = self.destinations.open(self.input.path().as_slice(), None)?;
        delivery.layer = Some(Layer::Race);
        delivery.show = self.show.then_some(Race::text);
        let (question, mut study) = (delivery.prepare(self.runner.question()), Study::new());
        self.input.print_each_map(|map, out| {
            delivery.spare(map.files())?;
            delivery.deliver(&study.escape(map, &question)?, out)
        })
    }
}
