//! Lists of homes in CSV, and the report that gives each its deadline.

mod columns;
mod table;

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use outpace::terrain::Deadline;
use outpace::{Cell, Status};

use crate::Error;
use crate::error::count;
use crate::scenario::{Place, Scenario};
use table::Table;

const ADDED: [&str; 10] = [
    "status",
    "deadline_s",
    "walk_s",
    "exit",
    "pinch_row",
    "pinch_col",
    "pinch_lon",
    "pinch_lat",
    "moved_m",
    "arrival_s",
];

/// How to read a list of places.
#[derive(Clone, Debug, Default)]
pub struct Options {
    columns: Option<[String; 2]>,
    snap: f64,
}

impl Options {
    /// Names the columns of longitude and latitude, or of x and y, instead of recognising them.
    #[must_use]
    pub fn with_columns(self, first: &str, second: &str) -> Self {
        Self { columns: Some([first.to_owned(), second.to_owned()]), ..self }
    }

    /// Moves a place that is not on a passable cell to the nearest that is, within this many metres.
    #[must_use]
    pub fn with_snap(self, snap: f64) -> Self {
        Self { snap, ..self }
    }
}

/// The rows of a CSV file, each found on a scenario's map.
pub struct Places {
    table: Table,
    spots: Vec<Spot>,
    /// When the hazard reaches each place itself, wherever it was moved to.
    arrivals: Vec<f64>,
    warnings: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Spot {
    /// The cell, and the metres that the place was moved to get there.
    On(Cell, f64),
    OffMap,
    NoCoordinates,
}

impl Places {
    /// Reads a file as spreadsheets save it, of at most 1 GiB.
    pub fn load(
        path: impl AsRef<Path>,
        scenario: &Scenario,
        options: &Options,
    ) -> Result<Self, Error> {
        let path = path.as_ref();
        Table::read(path, options.columns.as_ref())
            .and_then(|table| Self::find(table, scenario, options.snap))
            .map_err(|error| error.in_file(path.display()))
    }

    fn find(mut table: Table, scenario: &Scenario, snap: f64) -> Result<Self, Error> {
        let (map, terrain) = (&scenario.map, scenario.course().terrain());
        let places: Vec<_> = (0..table.rows.len()).map(|row| table.place(row)).collect();
        let is_on = |place: Place| {
            map.position(place).is_ok_and(|position| map.cell_at(position).is_some())
        };
        let given = || places.iter().flatten().copied();
        if let Some(first) = given().next().filter(|_| !given().any(is_on)) {
            map.position(first)?;
            if given().any(|place| is_on(place.swapped())) {
                return Err(Error::new(
                    format!("no row is on the map: its {} seem swapped", first.parts()),
                    "swap the two columns' names",
                ));
            }
            if matches!(first, Place::Xy(xy) if is_on(Place::LonLat(xy))) {
                return Err(Error::new(
                    "no row is on the map: its x and y seem to be longitude and latitude",
                    "call the two columns lon and lat",
                ));
            }
        }

        let spot = |place: &Option<Place>| {
            let Some(place) = *place else { return Ok(Spot::NoCoordinates) };
            let position = map.position(place)?;
            let cell = map.cell_at(position);
            let must_move = snap > 0.0 && !cell.is_some_and(|cell| terrain.is_passable(cell));
            let moved = must_move.then(|| map.nearest_passable(position, snap, terrain)).flatten();
            Ok(moved
                .or(cell.map(|cell| (cell, 0.0)))
                .map_or(Spot::OffMap, |(cell, metres)| Spot::On(cell, metres)))
        };
        let spots = places.iter().map(spot).collect::<Result<Vec<_>, Error>>()?;
        let arrival = |place: &Option<Place>| {
            scenario.course().arrival().at(map.cell_at(map.position((*place)?).ok()?)?)
        };
        let arrivals = places.iter().map(|place| arrival(place).unwrap_or(f64::INFINITY)).collect();
        let mut warnings = std::mem::take(&mut table.notes);
        if let Some(first) = places.iter().position(Option::is_none) {
            let rows = count(places.len() - given().count(), "row");
            warnings.push(format!(
                "no numbers for coordinates in {rows}, first on line {}",
                table.line(first)
            ));
        }
        Ok(Self { table, spots, arrivals, warnings })
    }

    /// What was skipped or not understood. Show these to the user.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Each row's cell, if it is on the map.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Option<Cell>> {
        self.spots.iter().map(|spot| if let Spot::On(cell, _) = spot { Some(*cell) } else { None })
    }

    /// Each row's status: its cell's, or `off-map`, or `no-coordinates`.
    pub fn statuses(&self, deadline: &Deadline) -> impl ExactSizeIterator<Item = &'static str> {
        self.spots.iter().map(|spot| match spot {
            Spot::On(cell, _) => deadline.status(*cell).map_or("off-map", Status::name),
            Spot::OffMap => "off-map",
            Spot::NoCoordinates => "no-coordinates",
        })
    }

    /// How many places the hazard reaches before the deadline of the cell that they were moved to.
    pub fn reached_before_deadline(&self, deadline: &Deadline) -> usize {
        self.cells()
            .zip(&self.arrivals)
            .filter(|&(cell, &arrival)| cell.and_then(|cell| deadline.at(cell)) > Some(arrival))
            .count()
    }

    /// Writes each row with its results, in the input's own dialect of CSV.
    pub fn write_report(
        &self,
        scenario: &Scenario,
        deadline: &Deadline,
        out: impl Write,
    ) -> io::Result<()> {
        let number = |value: Option<f64>, places: usize| {
            value.map(|value| self.table.spell(value, places)).unwrap_or_default()
        };
        let results = self.spots.iter().zip(self.statuses(deadline)).zip(&self.arrivals).map(
            |((&spot, status), &arrival)| {
                let (cell, moved) = if let Spot::On(cell, moved) = spot {
                    (Some(cell), Some(moved))
                } else {
                    (None, None)
                };
                let early = |time: Option<f64>| {
                    number(
                        time.filter(|time| time.is_finite())
                            .map(|time| (time * 100.0).floor() / 100.0),
                        2,
                    )
                };
                let exit = cell.and_then(|cell| scenario.exit_name(deadline.route(cell)?.end()));
                let pinch = cell.and_then(|cell| deadline.pinch(cell));
                let [row, col] =
                    [0, 1].map(|axis| number(pinch.map(|pinch| pinch[axis] as f64), 0));
                let [lon, lat] = [0, 1].map(|axis| {
                    number(
                        pinch.and_then(|pinch| scenario.lonlat(pinch)).map(|point| point[axis]),
                        6,
                    )
                });
                let walk = number(cell.and_then(|cell| deadline.walk(cell)), 2);
                [
                    status.to_owned(),
                    early(cell.and_then(|cell| deadline.at(cell))),
                    walk,
                    exit.unwrap_or("").to_owned(),
                    row,
                    col,
                    lon,
                    lat,
                    number(moved, 1),
                    early(Some(arrival)),
                ]
            },
        );
        self.table.write(ADDED, results, out)
    }
}

impl fmt::Debug for Places {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Places({} rows)", self.spots.len())
    }
}
