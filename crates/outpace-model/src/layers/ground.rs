use outpace::Cell;
use outpace::terrain::{Arrival, Course, CourseBuilder, Diagonals, Monitor, Terrain};
use outpace_base::{Caution, Error};
use outpace_geo::Grid;
use serde::Deserialize;

use super::layer::{Layer, Origin};
use super::precautions::Precautions;
use super::{cautions, round_earth};

/// What all the layers of a scenario share: their cells, and the moves between them.
#[derive(Clone, Debug)]
pub struct Ground {
    /// Its rows and columns, and where they lie.
    pub grid: Grid,
    /// The height and width in metres: one pair, or a pair for each row.
    pub cell_sizes: Vec<[f64; 2]>,
    /// With none, a runner's are strict, and a hazard spreads at any angle.
    pub diagonals: Option<Diagonals>,
    /// What such a hazard does at corners, if that has been said.
    pub corners: Option<Corners>,
    pub(crate) monitor: Monitor,
}

/// Whether a hazard passes between two blocked cells that touch at a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Corners {
    /// It does.
    Open,
    /// They are a wall.
    Closed,
}

impl Ground {
    /// This many rows and columns, of cells of this height and width in metres.
    pub fn new(size: [usize; 2], cell_size: [f64; 2]) -> Self {
        Self::on_grid(Grid::new(size), vec![cell_size])
    }

    /// On a grid whose cells have these [sizes](Self::cell_sizes).
    pub fn on_grid(grid: Grid, cell_sizes: Vec<[f64; 2]>) -> Self {
        Self { grid, cell_sizes, diagonals: None, corners: None, monitor: Monitor::default() }
    }

    /// The same, on more or fewer of its cells.
    pub fn part(&self, first: [isize; 2], size: [usize; 2]) -> Result<Self, Error> {
        let grid = self.grid.part(first, size);
        let row_sizes =
            if self.cell_sizes.len() > 1 { grid.cell_sizes(&mut Vec::new())? } else { None };
        Ok(Self {
            grid,
            cell_sizes: row_sizes.unwrap_or_else(|| self.cell_sizes.clone()),
            ..self.clone()
        })
    }

    /// Starts a course on `terrain`, and returns the arrival to build it with.
    pub(crate) fn course(
        &self,
        terrain: Terrain,
        arrival: Arrival,
        precautions: Precautions,
    ) -> Result<(CourseBuilder, Arrival), Error> {
        let Precautions { margin, clearance, until, .. } = precautions;
        let builder = Course::builder(terrain).margin(margin).until(until.unwrap_or(f64::INFINITY));
        Ok(match round_earth::widen(&self.grid, &self.monitor, &arrival, clearance)? {
            Some(widened) => (builder, widened),
            None => (builder.clearance(clearance), arrival),
        })
    }

    /// An arrival after a clearance alone, row by row.
    pub fn cleared(&self, arrival: Arrival, clearance: f64) -> Result<Vec<f32>, Error> {
        let everywhere = self.passable_where(vec![1.0; self.grid.size[0] * self.grid.size[1]])?;
        let (builder, arrival) =
            self.course(everywhere, arrival, Precautions { clearance, ..Precautions::default() })?;
        Ok(builder.build(arrival)?.arrival().values().collect())
    }

    /// Has all work on this ground report to `monitor`.
    #[must_use]
    pub fn with_monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Writes when a hazard that spreads at `speeds`, from `sources` at their times and around `shelters`, reaches
    /// each cell. Returns the cautions that go with those times.
    pub fn spread_into(
        &self,
        speeds: Layer<'_>,
        sources: impl IntoIterator<Item = (Cell, f64)>,
        shelters: impl IntoIterator<Item = Cell>,
        times: &mut [f32],
    ) -> Result<Vec<Caution>, Error> {
        let name = speeds.name.clone();
        let mut cautions = Vec::new();
        let fuel = self
            .terrain(speeds, &mut cautions)?
            .with_blocked(shelters)
            .map_err(blame("shelters"))?;
        let mut sources = sources.into_iter().peekable();
        cautions.extend(sources.peek().is_none().then(cautions::no_sources));
        if fuel.write_timed_arrival(sources, times).map_err(blame("sources"))? {
            cautions.push(cautions::stops_at_corner(&name));
        }
        Ok(cautions)
    }

    /// A terrain that is passable where `mask` is 1, and nowhere else.
    fn passable_where(&self, mask: Vec<f32>) -> Result<Terrain, Error> {
        self.terrain(Layer::owning("", mask, Origin::Keys), &mut Vec::new())
    }

    pub(crate) fn terrain(
        &self,
        speeds: Layer<'_>,
        cautions: &mut Vec<Caution>,
    ) -> Result<Terrain, Error> {
        speeds.check_speeds(self.grid.size[1], cautions)?;
        let [rows, cols] = self.grid.size;
        let plain =
            Terrain::from_slice(rows, cols, &speeds.values).map_err(|error| speeds.blame(error))?;
        let sized = match self.cell_sizes[..] {
            [[height, width]] => plain.with_cell_size(height, width),
            _ => plain.with_row_sizes(self.cell_sizes.clone()),
        };
        let mut terrain = sized.map_err(blame("cell_size"))?.with_monitor(self.monitor.clone());
        if self.corners == Some(Corners::Open) {
            terrain = terrain.with_open_corners();
        }
        Ok(self.diagonals.into_iter().fold(terrain, Terrain::with_diagonals))
    }
}

fn blame(name: &'static str) -> impl Fn(outpace::Error) -> Error {
    move |error| Error::from(error).in_file(name)
}
