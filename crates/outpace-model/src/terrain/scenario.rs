use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use outpace::terrain::{Band, Course, Deadline};
use outpace::{Cell, Route};
use outpace_base::{Caution, Error};
use outpace_geo::{Grid, Point};

use super::exit::Exit;
use super::locate::{check_on_earth, locate};
use crate::layers::{Ground, Hazard, Precautions, Run, cautions, early};
use crate::{KnownDeadline, MapKind, Overview, Pinch, PinchOn, Place, Trip, Variation};

/// A terrain with its hazard and its exits, all checked. A [`Builder`](super::Builder) makes one.
pub struct TerrainScenario {
    pub(super) course: Course,
    pub(super) ground: Ground,
    pub(super) exits: Vec<Exit>,
    pub(super) closures: Vec<(Vec<Cell>, f64)>,
    pub(super) protected: Vec<Cell>,
    /// The hazard's own arrival, if it cannot be told from the course's.
    pub(super) unguarded: Option<Vec<f32>>,
    /// Its start, if it has one.
    pub start: Option<Cell>,
    /// Its facts.
    pub overview: Overview,
}

/// NaN if the cell is blocked.
pub(super) fn deadline_at(deadline: &Deadline, cell: Cell) -> f64 {
    deadline.at(cell).filter(|_| deadline.course().terrain().is_passable(cell)).unwrap_or(f64::NAN)
}

pub(super) fn centre(cell: Cell) -> Point {
    cell.map(|part| part as f64 + 0.5)
}

impl TerrainScenario {
    /// A scenario around a course that is already built. Its exits have no names, and its only
    /// caution can be that of thin roads.
    pub fn from_course(course: Course) -> Result<Self, Error> {
        let terrain = course.terrain();
        let ground = Ground::new([terrain.rows(), terrain.cols()], terrain.cell_size(0));
        let mut scenario = Self::bare(course, ground);
        scenario.overview.cautions.extend(cautions::thin_roads(&scenario.course)?);
        Ok(scenario)
    }

    pub(super) fn bare(course: Course, ground: Ground) -> Self {
        let overview = Overview {
            is_on_earth: check_on_earth(&ground.grid).is_ok(),
            grid: Some(ground.grid.clone()),
            exposed_cells: course.exposed_cells(),
            monitor: ground.monitor.clone(),
            ..Overview::new(MapKind::Terrain)
        };
        Self {
            course,
            ground,
            exits: Vec::new(),
            closures: Vec::new(),
            protected: Vec::new(),
            unguarded: None,
            start: None,
            overview,
        }
    }

    /// The terrain, the hazard and the exits, ready to be searched.
    pub fn course(&self) -> &Course {
        &self.course
    }

    /// Its cells, and the moves between them.
    pub fn ground(&self) -> &Ground {
        &self.ground
    }

    /// Every reason why its results may mislead. Show these with them.
    pub fn cautions(&self) -> &[Caution] {
        &self.overview.cautions
    }

    /// The passable cell at a place. If there is none, the error names the nearest.
    pub fn locate(&self, place: Place) -> Result<Cell, Error> {
        locate(place, "the place", self.grid(), self.course.terrain())
    }

    /// The name of the first exit that has this cell.
    pub fn exit_name(&self, cell: Cell) -> Option<&Arc<str>> {
        self.exits.iter().find(|exit| exit.contains(cell)).map(Exit::name)
    }

    /// Another run of its hazard, which is on its own cells. `precautions` are those still to be taken.
    pub fn run(&self, hazard: &Hazard, precautions: Precautions) -> Result<Run, Error> {
        let terrain = self.course.terrain();

        let ways = self.grid().cells().filter(|&cell| terrain.is_passable(cell));
        let ways = ways.filter(|&cell| !self.is_sheltered(cell)).map(|cell| self.index(cell));
        let arrival = hazard.arrival.values().collect();
        Run::new(&self.ground, arrival, hazard.last_arrival, precautions, ways)
    }

    fn shelters(&self) -> impl Iterator<Item = &Exit> {
        self.exits.iter().filter(|exit| exit.is_shelter())
    }

    fn is_sheltered(&self, cell: Cell) -> bool {
        self.shelters().any(|shelter| shelter.contains(cell))
    }

    /// From what a search found for a cell, and the time of its route.
    #[inline]
    pub(super) fn known(&self, cell: Cell, found: f64, walk: f64, horizon: f64) -> KnownDeadline {
        let is_sheltered = walk == 0.0 && self.is_sheltered(cell);
        KnownDeadline::new(found, walk, if is_sheltered { f64::INFINITY } else { horizon })
    }

    /// A cell's deadline, in a search of the scenario as it stands.
    pub(super) fn known_at(&self, deadline: &Deadline, cell: Cell) -> KnownDeadline {
        let (found, walk) = (deadline_at(deadline, cell), deadline.walk(cell).unwrap_or(f64::NAN));
        self.known(cell, found, walk, self.overview.horizon)
    }

    /// The same for whole rows.
    pub(super) fn band(&self, deadline: &Deadline, rows: Range<usize>) -> Band {
        let (mut band, cols) = (deadline.band(rows.clone()), self.grid().size[1]);
        if self.overview.horizon < f64::INFINITY {
            let cells = band.values.iter_mut().zip(&mut band.codes).zip(&band.walks).enumerate();
            for (index, ((value, code), &walk)) in
                cells.filter(|(_, ((value, _), _))| **value == f32::INFINITY)
            {
                let cell =
                    if walk == 0.0 { [rows.start + index / cols, index % cols] } else { [0; 2] };
                let known = self.known(cell, f64::INFINITY, walk.into(), self.overview.horizon);
                (*value, *code) = (early(known.seconds), known.status().code());
            }
        }
        band
    }

    pub(super) fn grid(&self) -> &Grid {
        &self.ground.grid
    }

    pub(super) fn find_start(&self, start: Option<Place>) -> Result<Option<Cell>, Error> {
        Ok(start.map(|place| self.locate(place)).transpose()?.or(self.start))
    }

    pub(super) fn point(&self, cell @ [row, col]: Cell) -> Point {
        let grid = self.grid();
        grid.lonlat(cell).or(grid.xy(centre(cell))).unwrap_or([col as f64, row as f64])
    }

    pub(super) fn index(&self, [row, col]: Cell) -> usize {
        row * self.grid().size[1] + col
    }

    /// A pinch point on a way, which may be protected.
    pub(super) fn pinch_at(&self, cell: Cell) -> Pinch {
        let arrival = self.course.arrival().at(cell).unwrap_or(f64::NAN);
        let takes_it = |(cells, time): &(Vec<Cell>, f64)| {
            f64::from(early(*time)) == arrival && cells.contains(&cell)
        };
        Pinch {
            point: self.point(cell),
            arrival,
            on: PinchOn::Ground,
            cell: Some(cell),
            position: centre(cell),
            part: Some(self.index(cell)),
            is_closure: self.closures.iter().any(takes_it),
        }
    }

    /// A route that must be begun before `deadline`.
    pub(super) fn trip(&self, route: &Route, deadline: f64, pinch: Option<Arc<Pinch>>) -> Trip {
        let cells: Vec<_> = route.cells().collect();
        let metres = |ends: &[Cell]| {
            let sides = self.course.terrain().cell_size(ends[0][0]);
            let [down, across] =
                [0, 1].map(|axis| ends[0][axis].abs_diff(ends[1][axis]) as f64 * sides[axis]);
            down.hypot(across)
        };
        Trip {
            points: cells.iter().map(|&cell| self.point(cell)).collect(),
            elapsed: route.elapsed().collect(),
            roads: Vec::new(),
            exit: self.exit_name(route.end()).cloned(),
            metres: cells.windows(2).map(metres).fold(0.0, |sum, metres| sum + metres),
            is_restricted: false,
            deadline,
            pinch,
            cells: Some(cells),
        }
    }

    /// An escape's route, with the time before which that very route must be begun.
    pub(super) fn escape_trip(&self, route: &Route) -> Trip {
        let closing = self.course.closing(route);
        let pinch = closing.map(|(cell, _)| Arc::new(self.pinch_at(cell)));
        self.trip(route, closing.map_or(f64::INFINITY, |(_, deadline)| deadline), pinch)
    }

    /// The arrival under a variation, row by row.
    pub(super) fn times(&self, variation: &Variation<'_>) -> Vec<f32> {
        let as_it_stands = || self.course.arrival().values().collect();
        let mut times = variation.run.map_or_else(as_it_stands, |run| run.times.clone());
        let spared = self.shelters().flat_map(Exit::cells).chain(self.protected.iter().copied());
        for index in spared.map(|cell| self.index(cell)).chain(variation.protected.iter().copied())
        {
            times[index] = f32::INFINITY;
        }
        for (cells, time) in &self.closures {
            for index in cells.iter().map(|&cell| self.index(cell)) {
                times[index] = times[index].min(early(*time));
            }
        }
        times
    }
}

impl fmt::Debug for TerrainScenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TerrainScenario").field(&self.course).finish()
    }
}
