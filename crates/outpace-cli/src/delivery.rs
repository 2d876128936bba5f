//! Where a report goes: to files, and to standard output.

use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use clap::ValueHint;
use outpace_base::Language;
use outpace_draw::{Layer, Poster, Race, Screen};
use outpace_study::{Detail, Format, Question, Report};

use crate::failure::{Failure, Severity, tell};
use crate::output::Output;
use crate::places::Places;
use crate::{present, progress};

const MAP_ENDINGS: &[&str] =
    &["png", "svg", "html", "htm", "gpkg", "tif", "tiff", "geojson", "json", "csv"];

// The arguments that every question has for its results. A doc comment would become its command's help.
#[derive(clap::Args)]
pub struct Destinations {
    /// Print the answer as JSON: an object a line, one for each case
    #[arg(long)]
    json: bool,

    /// Write a map as .png, .svg or .html, for a GIS as .gpkg, .tif or .geojson, or the places as .csv. It may be given more than once
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "For a scenario")]
    output: Vec<PathBuf>,

    /// A picture's heading, instead of "Evacuation study"
    #[arg(long, value_name = "TEXT", requires = "output", help_heading = "For a scenario")]
    title: Option<String>,
}

/// Those, checked before any work is done.
pub struct Delivery<'a> {
    outputs: Vec<Output<'a>>,
    title: Option<&'a str>,
    printed: Printed,
    /// What a picture shows, if not the answer to the question.
    pub layer: Option<Layer>,
    /// With `--show`, how to draw the race below the words.
    pub show: Option<fn(&Race, Screen) -> String>,
}

/// What goes to standard output.
#[derive(Clone, Copy, PartialEq)]
enum Printed {
    Words,
    Json,
    /// The places with their results. The words then go to standard error.
    Rows,
}

impl Destinations {
    /// `inputs` are the files that the question is asked of. With none, that is standard input.
    pub fn open<'a>(
        &'a self,
        inputs: &[&Path],
        places: Option<&'a Places>,
    ) -> Result<Delivery<'a>, Failure> {
        let (input, report) =
            (inputs.first().copied(), places.and_then(|places| places.report.as_ref()));
        let list = places.and_then(|places| places.file.places.as_ref());
        let maps = self.output.iter().map(|path| Output::new(path, MAP_ENDINGS, input));
        let rows = report.map(|path| Output::new(path, &["csv", "tsv", "txt"], input));
        let outputs = maps.chain(rows).collect::<Result<Vec<_>, _>>()?;
        let has_report = outputs.iter().any(|output| output.format() == Some(Format::Csv));
        let delivery = Delivery {
            outputs,
            title: self.title.as_deref(),
            printed: match list {
                _ if self.json => Printed::Json,
                Some(_) if !has_report => Printed::Rows,
                _ => Printed::Words,
            },
            layer: None,
            show: None,
        };
        delivery.spare(places.into_iter().flat_map(|places| places.file.paths())).map(|()| delivery)
    }
}

impl Delivery<'_> {
    /// Has a question find all that will be delivered.
    pub fn prepare<'q>(&self, mut question: Question<'q>) -> Question<'q> {
        question.formats = self.outputs.iter().filter_map(Output::format).collect();
        question.has_chart = question.formats.len() < self.outputs.len();
        question.detail = match self.printed {
            Printed::Json => Detail::Json,
            _ if self.show.is_some() => Detail::Race,
            _ => Detail::Words,
        };
        question
    }

    /// Fails if an output would replace one of these inputs.
    pub fn spare<'b>(
        &self,
        inputs: impl IntoIterator<Item = &'b PathBuf> + Clone,
    ) -> Result<(), Failure> {
        self.outputs.iter().try_for_each(|output| output.spare_all(inputs.clone()))
    }

    /// Writes the files, and prints the rest to `out`, which stands for standard output.
    pub fn deliver(&self, report: &Report, out: &mut dyn Write) -> Result<(), Failure> {
        for output in &self.outputs {
            match output.format() {
                Some(format) => output.write_report(report, format)?,
                None => write_map(output, report, self.title, self.layer)?,
            }
        }
        progress::clear();
        match self.printed {
            Printed::Json => present::json(report, out),
            Printed::Words => {
                present::repeat_warnings(report);
                present::words(report, self.show, out)
            }
            Printed::Rows => {
                let mut rows = Cursor::new(Vec::new());
                report.write(Format::Csv, &mut rows)?;
                out.write_all(rows.get_ref()).and_then(|()| out.flush())?;
                present::words(report, self.show, &mut io::stderr())
            }
        }
    }
}

/// With no `layer`, it shows the answer to the report's question.
pub fn write_map(
    output: &Output<'_>,
    report: &Report,
    title: Option<&str>,
    layer: Option<Layer>,
) -> Result<(), Failure> {
    let poster =
        title.into_iter().fold(Poster::new(report.chart(Language::English)?), Poster::with_title);
    let poster = layer.into_iter().fold(poster, Poster::with_layer);
    let (bytes, has_every_letter) = match output.ending {
        "png" => poster.png()?,
        "svg" => (poster.svg()?.into_bytes(), true),
        _ => (poster.html()?.into_bytes(), true),
    };
    if !has_every_letter {
        tell_of_missing_letters();
    }
    output.write(|file| file.write_all(&bytes))
}

pub fn tell_of_missing_letters() {
    tell(
        Severity::Note,
        "no font on this system has some letters of the picture: install one, such as Noto Sans CJK, or draw an .html",
    );
}
