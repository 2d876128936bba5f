//! From arrays to the engine's terrain and course.

use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use outpace::Cell;
use outpace::terrain::{self, Arrival, Diagonals, Terrain};
use outpace_draw::summary;
use outpace_io::doubts;
use pyo3::prelude::*;

use crate::deadline::Deadline;
use crate::detached::{detached, monitor};
use crate::export::{self, Grid, Tuple, Walk};
use crate::fault::{MASK_IT, blame, of_search, plain};

/// Values in C order.
type Layer<'py> = PyReadonlyArray2<'py, f32>;
/// Cells, as their places in a layer.
type Indexes<'py> = PyReadonlyArray1<'py, usize>;

/// The arguments that make a terrain, as Python gives them.
#[derive(FromPyObject)]
pub struct GroundArguments<'py> {
    speed: Layer<'py>,
    cell_size: [f64; 2],
    diagonals: String,
}

/// The same, for use without the GIL.
struct Ground<'a> {
    shape: [usize; 2],
    speeds: &'a [f32],
    cell_size: [f64; 2],
    diagonals: Diagonals,
}

impl<'a> Ground<'a> {
    fn new(arguments: &'a GroundArguments<'_>) -> PyResult<Self> {
        let GroundArguments { speed, cell_size, diagonals } = arguments;
        Ok(Self {
            shape: [speed.shape()[0], speed.shape()[1]],
            speeds: speed.as_slice()?,
            cell_size: *cell_size,
            diagonals: match diagonals.as_str() {
                "none" => Diagonals::None,
                "free" => Diagonals::Free,
                _ => Diagonals::Strict,
            },
        })
    }

    fn terrain(&self) -> PyResult<Terrain> {
        let ([rows, cols], [height, width]) = (self.shape, self.cell_size);
        let plain =
            Terrain::new(rows, cols, self.speeds.iter().copied()).map_err(blame("speed"))?;
        let sized = plain.with_cell_size(height, width).map_err(blame("cell_size"))?;
        Ok(sized.with_diagonals(self.diagonals).with_monitor(monitor()))
    }

    fn cells(&self, indexes: &[usize]) -> impl Iterator<Item = Cell> {
        indexes.iter().map(|index| [index / self.shape[1], index % self.shape[1]])
    }

    /// The first of `values` that looks like missing data, in words.
    fn oddity(&self, name: &str, values: &[f32], is_odd: impl Fn(f32) -> bool) -> Option<String> {
        // A test of a whole row has no branches, and so is several times as fast.
        let has_odd = |row: &&[f32]| row.iter().fold(false, |any, &value| any | is_odd(value));
        let (row, values) =
            values.chunks(self.shape[1]).enumerate().find(|(_, row)| has_odd(row))?;
        let (col, value) = values.iter().enumerate().find(|&(_, &value)| is_odd(value))?;
        Some(format!(
            "{name}: cell ({row}, {col}) holds {value:?}, which is hard to believe{MASK_IT}"
        ))
    }

    fn odd_speed(&self) -> Option<String> {
        self.oddity("speed", self.speeds, doubts::is_odd_speed)
    }

    fn odd_arrival(&self, times: &[f32], last: Option<f32>) -> Option<String> {
        match last {
            Some(last) if doubts::is_odd_arrival(last) => {
                let odd = self.oddity("arrival", times, doubts::is_odd_arrival)?;
                Some(odd + ". Count seconds from the hazard's start, not from a date")
            }
            // Infinity everywhere is meant, but nothing at all is more likely a wrong file.
            None if times.iter().all(|time| time.is_nan()) => {
                Some(format!("arrival {}", doubts::HOLDS_NO_TIMES))
            }
            _ => None,
        }
    }
}

/// The hazard's arrival, and warnings.
#[pyfunction]
pub fn arrival_time<'py>(
    py: Python<'py>,
    ground: GroundArguments<'py>,
    sources: Indexes<'py>,
    shelters: Indexes<'py>,
) -> PyResult<(Grid<'py, f32>, Vec<String>)> {
    let (ground, sources, shelters) =
        (Ground::new(&ground)?, sources.as_slice()?, shelters.as_slice()?);
    export::filled(py, ground.shape, |times| {
        let fuel =
            ground.terrain()?.with_blocked(ground.cells(shelters)).map_err(blame("shelters"))?;
        let stops = fuel.write_arrival(ground.cells(sources), times).map_err(blame("sources"))?;
        // Whoever asks for no diagonals means it.
        let corner = (stops && ground.diagonals == Diagonals::Strict)
            .then(|| doubts::STOPS_AT_A_CORNER.to_owned());
        Ok(ground.odd_speed().into_iter().chain(corner).collect())
    })
}

/// A terrain with its hazard and its exits.
#[pyclass(frozen, module = "outpace._engine")]
pub struct Course(pub terrain::Course);

pub fn shape(course: &terrain::Course) -> [usize; 2] {
    [course.terrain().rows(), course.terrain().cols()]
}

#[pymethods]
impl Course {
    /// The course, warnings, and cautions.
    #[staticmethod]
    fn build(
        py: Python<'_>,
        ground: GroundArguments<'_>,
        layers: [Option<Layer<'_>>; 2],
        goals: [Indexes<'_>; 2],
        caution: [f64; 3],
    ) -> PyResult<(Self, Vec<String>, Vec<String>)> {
        let (ground, [margin, clearance, until]) = (Ground::new(&ground)?, caution);
        let [times, heights] = layers.each_ref().map(|layer| layer.as_ref().map(Layer::as_slice));
        let (times, heights) = (times.transpose()?, heights.transpose()?);
        let (exits, shelters) = (goals[0].as_slice()?, goals[1].as_slice()?);
        detached(py, || {
            let (mut terrain, [rows, cols]) = (ground.terrain()?, ground.shape);
            if let Some(heights) = heights {
                if let Some(odd) = ground.oddity("elevation", heights, doubts::is_odd_height) {
                    return Err(plain(odd));
                }
                terrain =
                    terrain.with_elevation(heights.iter().copied()).map_err(blame("elevation"))?;
            }
            let arrival = match times {
                Some(times) => Arrival::new(rows, cols, times.iter().copied()),
                None => Arrival::never(rows, cols),
            };
            let builder = terrain::Course::builder(terrain).margin(margin).clearance(clearance);
            let builder =
                builder.until(until).exits(ground.cells(exits)).map_err(blame("exits"))?;
            let builder = builder.shelters(ground.cells(shelters)).map_err(blame("shelters"))?;
            let course = builder.build(arrival.map_err(blame("arrival"))?).map_err(of_search)?;
            let last = times.and_then(doubts::last_arrival);
            let odd_arrival = times.and_then(|times| ground.odd_arrival(times, last));
            let until = Some(until).filter(|until| until.is_finite());
            let cautions = summary::cautions(&course, last.map(f64::from), until, "in the call");
            Ok((
                Self(course),
                ground.odd_speed().into_iter().chain(odd_arrival).collect(),
                cautions,
            ))
        })
    }

    #[staticmethod]
    fn from_bytes(data: &[u8]) -> PyResult<Self> {
        let course = terrain::Course::from_bytes(data, monitor());
        course.map(Self).ok_or_else(|| plain("this plan is damaged, or does not fit in memory"))
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    fn shape(&self) -> Tuple {
        shape(&self.0).into()
    }

    fn arrival<'py>(&self, py: Python<'py>) -> PyResult<Grid<'py, f32>> {
        export::collect(py, shape(&self.0), self.0.arrival().values())
    }

    fn thin_roads(&self, py: Python<'_>) -> PyResult<Option<String>> {
        detached(py, || doubts::thin_roads(&self.0).map_err(of_search))
    }

    /// The route, and its pinch point.
    fn escape<'py>(
        &self,
        py: Python<'py>,
        start: Cell,
        depart: f64,
    ) -> PyResult<Option<(Walk<'py>, Option<Tuple>)>> {
        let escape = detached(py, || self.0.escape(start, depart).map_err(blame("start")))?;
        let route = escape.map(outpace::Escape::into_route);
        route
            .map(|route| Ok((export::walk(py, &route)?, self.0.pinch(&route).map(Tuple::from))))
            .transpose()
    }

    fn deadline(&self, py: Python<'_>) -> PyResult<Deadline> {
        detached(py, || self.0.deadline().map(Deadline).map_err(of_search))
    }
}
