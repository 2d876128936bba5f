use std::io::Write;
use std::path::PathBuf;

use clap::{ValueEnum, ValueHint};
use outpace_draw::{Layer, Race, check_page_size};

use crate::failure::Failure;
use crate::input::Input;
use crate::output::Output;
use crate::places::{PlaceFile, Traffic};
use crate::runner::Runner;
use crate::{delivery, help, present};

#[derive(clap::Args)]
#[command(after_help = help::examples(EXAMPLES))]
pub struct Draw {
    #[command(flatten)]
    input: Input,

    /// The file to write: .png, .gif or .html, or for a scenario .svg
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: PathBuf,

    /// What a picture shows, or a page opens on. The default is the race, or for a scenario with no
    /// --depart the deadline
    #[arg(long)]
    layer: Option<LayerName>,

    #[command(flatten)]
    runner: Runner,

    #[command(flatten)]
    places: PlaceFile,

    /// The layer that holds the places, in a file with several
    #[arg(long, value_name = "NAME", requires = "places", help_heading = "For a scenario")]
    places_layer: Option<String>,

    #[command(flatten)]
    traffic: Traffic,

    /// The heading
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

const EXAMPLES: &str = "
  outpace draw map.txt -o race.gif
  outpace draw map.txt -o deadline.png --layer deadline
  outpace draw cases.txt --case 2 -o race.html
  outpace draw town.toml --places homes.csv --title Millbrook -o map.png";

#[derive(Clone, Copy, ValueEnum)]
enum LayerName {
    Race,
    Arrival,
    Deadline,
}

impl Draw {
    pub fn run(self) -> Result<(), Failure> {
        let layer = self.layer.map(|name| match name {
            LayerName::Race => Layer::Race,
            LayerName::Arrival => Layer::Arrival,
            LayerName::Deadline => Layer::Deadline,
        });
        let output =
            Output::new(&self.output, &["png", "gif", "svg", "html", "htm"], self.input.path())?;
        let mut question = self.runner.question();
        self.places.add_to(&mut question, self.places_layer.as_deref(), &[])?;
        self.traffic.add_to(&mut question);
        output.spare_all(self.places.paths())?;
        let has_map = self.input.is_scenario() && output.ending != "gif";
        if output.ending == "gif" && layer.is_some_and(|layer| layer != Layer::Race) {
            return Err(Failure::usage(
                "a .gif always shows the race",
                "leave out --layer, or draw a .png or .html",
            ));
        }
        if !has_map && (output.ending == "svg" || question.places.is_some()) {
            return Err(Failure::usage(
                "an .svg and --places are for a scenario's map",
                "draw a scenario as .png, .svg or .html",
            ));
        }
        let (map, name) = self.input.one_map()?;
        output.spare_all(map.files())?;
        if output.ending.starts_with("htm") {
            check_page_size(map.race_size())?;
        }
        let (report, title) = (present::race(&map, &question)?, self.title.as_deref());
        if has_map {
            let has_runner = report.race().is_some_and(|race| race.runner().is_some());
            let usual =
                if has_runner && question.depart.is_some() { Layer::Race } else { Layer::Deadline };
            return delivery::write_map(&output, &report, title, Some(layer.unwrap_or(usual)));
        }
        let race = Race::from(report.race().expect("a race was asked for").clone())
            .with_title(title.unwrap_or(&name));
        let bytes = match output.ending {
            "png" => race.png(layer.unwrap_or_default())?,
            "gif" => race.gif()?,
            _ => race.html(layer.unwrap_or_default())?.into_bytes(),
        };
        if !output.ending.starts_with("htm") && !race.title_can_be_drawn() {
            delivery::tell_of_missing_letters();
        }
        output.write(|file| file.write_all(&bytes))
    }
}
