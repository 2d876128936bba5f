//! A report as a map shows it. Every class and every word is decided here, and nothing is drawn.

mod deadlines;
mod key;
mod notes;
mod race;

use outpace::Cell;
use outpace_base::{Caution, Error, grouped};
use outpace_geo::Point;
use outpace_io::planning::{Outcome, Scenery, Site, Standpoint};

pub(crate) use deadlines::{deadline_colouring, deadline_key};
pub use key::{Key, Rgb, round_seconds};
pub(crate) use notes::changes;
pub(crate) use race::Drawn;
pub use race::Way;

use crate::RaceReport;

/// The map of a report on a scenario. Its points are positions on the scenery's grid.
#[derive(Debug)]
#[non_exhaustive]
pub struct Chart<'a> {
    /// The ground, the roads and the places.
    pub scenery: Scenery<'a>,
    /// The name of each place, if it has one.
    pub names: Vec<Option<&'a str>>,
    /// Ways to colour it. The first answers the question.
    pub themes: Vec<Theme>,
    /// Whether the scenery's own deadlines and routes hold. They do not for many runs, or two scenarios.
    pub has_routes: bool,
    /// What becomes of the start, if there are no places.
    pub start: Option<Standpoint<'a>>,
    /// The runner, if there is one.
    pub way: Option<Way>,
    /// When the race is over, if it is one.
    pub end: Option<f64>,
    /// What is known of each of a terrain's cells.
    pub cells: Option<RaceReport>,
    /// What must be read with it, a sentence or two each.
    pub notes: Vec<String>,
    /// Whose data it shows.
    pub credit: String,
    site: Shown<'a>,
}

struct Shown<'a>(&'a dyn Site);

/// One answer, in colours and marks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Theme {
    /// One word for it, such as `Deadline`.
    pub name: &'static str,
    /// The answer in a sentence.
    pub finding: String,
    /// The class of everything.
    pub colouring: Colouring,
    /// Points to look at, the most telling first.
    pub marks: Vec<Mark>,
    /// Trigger lines, each with its words.
    pub lines: Vec<(String, Vec<Point>)>,
}

/// A class for everything on a map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Colouring {
    /// The classes.
    pub key: Key,
    /// For each cell of a terrain, or each stretch of road. Empty if they have none.
    pub map: Vec<u8>,
    /// For each place.
    pub places: Vec<u8>,
    /// What more there is to tell of each place, in words: a heading, and a value for each.
    pub details: Vec<(&'static str, Vec<String>)>,
}

/// A point with words.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mark {
    /// What it is.
    pub kind: MarkKind,
    /// Where.
    pub point: Point,
    /// A line or two.
    pub words: Vec<String>,
}

/// What a [`Mark`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "they are the model's own words")]
pub enum MarkKind {
    Pinch,
    OnlyWayOut,
    Bottleneck,
}

/// What a planning question adds to a map. Its points are the site's own, not yet positions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Subject {
    pub name: &'static str,
    pub finding: String,
    /// With none, it is coloured by its deadlines.
    pub colouring: Option<Colouring>,
    pub marks: Vec<Mark>,
    pub lines: Vec<(String, Vec<Point>)>,
    pub notes: Vec<String>,
    /// Whether it is about more than the site as it stands, and another arrival to draw then.
    pub is_apart: bool,
    pub hazard: Option<Vec<f32>>,
}

/// All that a chart is made from.
pub(crate) struct Sitting<'a> {
    pub site: &'a dyn Site,
    /// Otherwise the site's one place is its start.
    pub has_places: bool,
    pub subject: Option<&'a Subject>,
    pub way: Option<Way>,
}

impl Colouring {
    pub(crate) fn new(key: Key, map: Vec<u8>, places: Vec<u8>) -> Self {
        Self { key, map, places, details: Vec::new() }
    }
}

impl Theme {
    fn new(name: &'static str, finding: String, colouring: Colouring) -> Self {
        Self { name, finding, colouring, marks: Vec::new(), lines: Vec::new() }
    }
}

impl<'a> Chart<'a> {
    pub(crate) fn new(sitting: Sitting<'a>, cautions: &[Caution]) -> Result<Self, Error> {
        let Sitting { site, has_places, subject, way } = sitting;
        let mut scenery = site.scenery(subject.and_then(|own| own.hazard.as_deref()))?;
        let start = (!has_places).then(|| scenery.places.pop()).flatten().flatten();
        let cells = match site.as_terrain() {
            Some(terrain) => Some(RaceReport::on_course(terrain.deadline()?.clone(), None, 0.0)?),
            None => None,
        };
        let mut chart = Self {
            names: site.rows().names(),
            themes: Vec::new(),
            has_routes: subject.is_none_or(|own| !own.is_apart),
            start,
            way: None,
            end: None,
            cells,
            notes: notes::notes(site, &scenery, subject, cautions),
            credit: notes::credit(&scenery),
            site: Shown(site),
            scenery,
        };
        // On a terrain, a way is in positions already.
        chart.way = way.map(|way| {
            if chart.cells.is_some() { way } else { way.moved(|point| chart.position(point)) }
        });
        if chart.has_routes {
            chart.themes =
                vec![deadlines::deadline_theme(&chart)?, deadlines::arrival_theme(&chart)];
        }
        if let Some(subject) = subject.cloned() {
            let Subject { name, finding, colouring, mut marks, mut lines, .. } = subject;
            let points = marks
                .iter_mut()
                .map(|own| &mut own.point)
                .chain(lines.iter_mut().flat_map(|own| &mut own.1));
            points.for_each(|point| *point = chart.position(*point));
            let colouring = colouring.unwrap_or_else(|| chart.themes[0].colouring.clone());
            chart.themes.insert(0, Theme { name, finding, colouring, marks, lines });
        }
        // A headline must not pass for an all-clear of places that it knows nothing of.
        let unknown =
            chart.themes[0].colouring.places.iter().filter(|&&class| class == Key::NONE).count();
        if unknown > 0 {
            chart.themes[0].finding += &format!(
                " No result for {} of the places: off the map, or blocked.",
                grouped(unknown)
            );
        }
        Ok(chart)
    }

    /// Of one of the site's points.
    fn position(&self, point @ [x, y]: Point) -> Point {
        let grid = &self.scenery.grid;
        let found = match self.is_on_earth() {
            true => grid.position_of_lonlat(point),
            false => grid.placement.map(|placement| placement.position(point)),
        };
        found.unwrap_or([y + 0.5, x + 0.5])
    }

    /// Whether its grid has longitudes and latitudes.
    pub fn is_on_earth(&self) -> bool {
        self.site.0.is_on_earth()
    }

    /// The position of a standpoint's pinch point.
    pub fn pinch_of(&self, outcome: &Outcome<'_>) -> Option<Point> {
        outcome.closing.map(|closing| self.position(closing.point))
    }

    /// On a terrain, the seconds of a cell's last safe route.
    pub fn walk(&self, cell: Cell) -> Option<f64> {
        self.site.0.as_terrain()?.deadline().ok()?.walk(cell)
    }

    /// Likewise the name of the exit that a cell is in.
    pub fn exit_name(&self, cell: Cell) -> Option<&'a str> {
        self.site.0.as_terrain()?.exit_name(cell)
    }

    /// Likewise the height and the width of the cells in a row, in metres.
    pub fn cell_size(&self, row: usize) -> Option<[f64; 2]> {
        Some(self.site.0.as_terrain()?.deadline().ok()?.course().terrain().cell_size(row))
    }
}

impl std::fmt::Debug for Shown<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Site")
    }
}
