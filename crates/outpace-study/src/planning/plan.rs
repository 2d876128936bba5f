//! What any planning question finds, and the files that it makes.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use outpace::Status;
use outpace_base::{Caution, Error, Fault, PlainTerms, readable};
use outpace_geo::raster::write_geotiff;
use outpace_geo::vector::{Column, Kind, Row, Sheet, write_geojson, write_geopackage};
use outpace_io::places::Results;
use outpace_io::planning::Site;
use serde_json::json;

use super::crowd::Count;
use crate::chart::{Sitting, Subject, deadline_colouring};
use crate::json::{self, CautionJson};
use crate::report::{Findings, Output, no_chart, not_asked_for};
use crate::{Chart, Colouring, Format, Key, Paragraph, Report};

/// Findings in words, and as keys of a JSON object.
#[derive(Default)]
pub(crate) struct Summary {
    pub paragraphs: Vec<Paragraph>,
    pub json: serde_json::Map<String, serde_json::Value>,
}

impl Summary {
    pub fn say(&mut self, words: String) {
        self.paragraphs.push(Paragraph::Prose(words.into()));
    }

    pub fn say_all(&mut self, sentences: impl IntoIterator<Item = String>) {
        sentences.into_iter().for_each(|words| self.say(words));
    }

    /// A heading and its lines, unless there are none.
    pub fn list(&mut self, heading: &str, lines: impl IntoIterator<Item = String>) {
        let lines: String = lines.into_iter().map(|line| format!("\n  {line}")).collect();
        self.paragraphs.extend(
            (!lines.is_empty()).then(|| Paragraph::Lines(format!("{heading}:{lines}").into())),
        );
    }

    /// Likewise for those counts that are not 0, each with the words that follow it.
    pub(super) fn tally<T: AsRef<str>>(
        &mut self,
        heading: &str,
        counts: impl IntoIterator<Item = (Count, T)>,
    ) {
        let counts = counts.into_iter().filter(|(count, _)| count.places > 0);
        self.list(heading, counts.map(|(count, words)| format!("{count} {}", words.as_ref())));
    }

    pub fn put(&mut self, key: &str, value: impl serde::Serialize) {
        self.json.insert(key.to_owned(), json!(value));
    }

    pub fn add(&mut self, key: &str, (paragraph, value): (Option<Paragraph>, serde_json::Value)) {
        self.paragraphs.extend(paragraph);
        self.put(key, value);
    }
}

/// Shapes that a question finds, such as pinch points.
pub(super) struct Shapes {
    pub name: &'static str,
    pub kind: Kind,
    pub columns: &'static [(&'static str, Column)],
    pub rows: Vec<Row>,
    /// QGIS's name for a point's shape.
    pub symbol: &'static str,
}

pub(super) struct Plan {
    pub site: Arc<dyn Site>,
    pub summary: Summary,
    pub cautions: Vec<Caution>,
    /// For each place.
    pub results: Vec<Results>,
    /// For each cell of a terrain or stretch of road, with NaN for none.
    pub map: Vec<(&'static str, Vec<f32>)>,
    /// Likewise for each cell of the hazard.
    pub time_left: Option<Vec<f32>>,
    pub shapes: Vec<Shapes>,
    /// Of an ensemble: for each run, each place's deadline.
    pub runs: Vec<Vec<f32>>,
    pub subject: Subject,
}

impl Plan {
    pub fn new(
        site: Arc<dyn Site>,
        summary: Summary,
        results: Vec<Results>,
        subject: Subject,
    ) -> Self {
        Self {
            cautions: site.cautions(),
            site,
            summary,
            results,
            map: Vec::new(),
            time_left: None,
            shapes: Vec::new(),
            runs: Vec::new(),
            subject,
        }
    }

    pub fn into_report(self) -> Report {
        let cautions = self.cautions.clone();
        Report::new(self, &cautions, None)
    }

    fn bands(&self) -> Vec<(&str, &[f32])> {
        let of_cells = self
            .map
            .iter()
            .filter(|_| self.site.as_roads().is_none())
            .map(|(name, values)| (*name, &values[..]));
        of_cells.chain(self.time_left.as_deref().map(|values| ("time_left_s", values))).collect()
    }
}

pub(super) fn check_format(site: &dyn Site, format: Format, has_raster: bool) -> Result<(), Error> {
    match format {
        Format::GeoTiff if !has_raster => {
            Err(format.refuse("this question on this map", "write a GeoPackage"))
        }
        Format::GeoJson if !site.is_on_earth() => {
            let message = "the map has no longitudes and latitudes, which GeoJSON needs";
            Err(Error::new(
                Fault::BadGeoreference,
                message,
                "give it a `crs`, or write a GeoPackage",
            ))
        }
        _ => Ok(()),
    }
}

impl Findings for Plan {
    fn paragraphs(&self) -> Vec<Paragraph> {
        self.summary.paragraphs.clone()
    }

    fn write_json(&self, cautions: &[CautionJson], out: &mut dyn Write) -> io::Result<()> {
        let mut object = self.summary.json.clone();
        object.insert("cautions".to_owned(), json!(cautions));
        json::write(out, &object)
    }

    fn write(&self, format: Format, out: &mut dyn Output) -> io::Result<()> {
        let (site, bands) = (&*self.site, self.bands());
        check_format(site, format, !bands.is_empty()).map_err(io::Error::other)?;
        match (format, site.grid()) {
            (Format::Csv, _) => site.rows().write_report(&self.results, out),
            (Format::GeoTiff, Some(grid)) => {
                let names: Vec<_> = bands.iter().map(|band| band.0).collect();
                let cells = |rows: std::ops::Range<usize>| {
                    let cells = rows.start * grid.size[1]..rows.end * grid.size[1];
                    cells.flat_map(|cell| bands.iter().map(move |band| band.1[cell])).collect()
                };
                write_geotiff(BufWriter::new(out), grid, &names, cells, |share| {
                    site.monitor().report("writing the map", share).map_err(io::Error::other)
                })
            }
            (Format::GeoTiff, None) => Err(not_asked_for(format)),
            (Format::GeoJson | Format::GeoPackage, _) => {
                // By its shortest digits, so that 0.1 stays that.
                let plain = |value: &f32| value.to_string().parse().unwrap_or(f64::NAN);
                let roads = site.as_roads().filter(|_| !self.map.is_empty());
                let of_roads: Vec<_> = self
                    .map
                    .iter()
                    .filter(|_| roads.is_some())
                    .map(|(name, values)| Results::numbers(name, values.iter().map(plain)))
                    .collect();
                let mut sheets = Vec::new();
                if format == Format::GeoPackage || self.shapes.is_empty() {
                    let own =
                        self.subject.colouring.clone().map_or_else(|| deadline_colouring(site), Ok);
                    let Colouring { key, map, places, .. } = own.map_err(io::Error::other)?;
                    sheets.extend(
                        roads.map(|roads| roads.sheet(&of_roads).with_classes(&key.classes, map)),
                    );
                    sheets
                        .push(site.rows().sheet(&self.results).with_classes(&key.classes, places));
                }
                sheets.extend(self.shapes.iter().map(|own| {
                    Sheet::new(
                        own.name,
                        own.kind,
                        own.columns.iter().copied(),
                        own.rows.iter().cloned(),
                    )
                    .with_symbol(own.symbol, Key::HOPELESS)
                }));
                write_sheets(site.is_on_earth(), sheets, &self.cautions, format, out)
            }
        }
    }

    fn chart(&self, cautions: &[Caution]) -> Result<Chart<'_>, Error> {
        if self.subject.colouring.is_some() && self.map.is_empty() {
            return Err(no_chart());
        }
        Chart::new(
            Sitting {
                site: &*self.site,
                has_places: true,
                subject: Some(&self.subject),
                way: None,
            },
            cautions,
        )
    }

    fn raster_key(&self) -> Option<Key> {
        match self.bands().first()? {
            ("time_left_s", times) => {
                let seconds = times.iter().map(|&time| time.into());
                Some(Key::of_times("Time left", ["", "none", ""], seconds, times.len()))
            }
            _ => Some(self.subject.colouring.as_ref()?.key.clone()),
        }
    }

    fn places(&self) -> Option<(Sheet<'_>, bool)> {
        Some((self.site.rows().sheet(&self.results), self.site.is_on_earth()))
    }

    fn run_deadlines(&self) -> &[Vec<f32>] {
        &self.runs
    }
}

/// The cautions go into the file too.
pub(crate) fn write_sheets(
    is_on_earth: bool,
    sheets: Vec<Sheet<'_>>,
    cautions: &[Caution],
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    match format {
        Format::GeoPackage => {
            let words: Vec<_> = cautions.iter().map(Caution::to_string).collect();
            write_geopackage(sheets, is_on_earth, &words.join("\n"), out)
        }
        Format::GeoJson => {
            let cautions: Vec<_> =
                cautions.iter().map(|caution| CautionJson::new(caution, &PlainTerms)).collect();
            write_geojson(
                sheets,
                is_on_earth,
                &[("cautions".to_owned(), json!(cautions))].into_iter().collect(),
                out,
            )
        }
        _ => Err(not_asked_for(format)),
    }
}

/// A point for JSON, under the key that says what it is.
pub(super) fn located(
    site: &dyn Site,
    point: [f64; 2],
    mut object: serde_json::Value,
) -> serde_json::Value {
    object[if site.is_on_earth() { "lonlat" } else { "xy" }] =
        json!(point.map(|part| (part * 1e7).round() / 1e7));
    object
}

/// Likewise for words.
pub(super) fn spell(site: &dyn Site, [x, y]: [f64; 2]) -> String {
    if site.is_on_earth() { format!("{x:.5}, {y:.5}") } else { format!("{x:.1}, {y:.1}") }
}

/// A time as a map holds it: rounded toward early, 0 if it is lost, and NaN if it never is.
pub(super) fn on_map(time: f64) -> f32 {
    if time.is_nan() || time == f64::INFINITY {
        f32::NAN
    } else {
        ((time.max(0.0) * 10.0).floor() / 10.0) as f32
    }
}

/// A deadline as a page tells it.
pub(super) fn in_words(deadline: f64) -> String {
    match Status::of(deadline) {
        _ if deadline.is_nan() => String::new(),
        Status::Deadline => readable(deadline),
        status => status.name().replace('-', " "),
    }
}
