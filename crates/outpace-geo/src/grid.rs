use std::fmt;
use std::ops::Range;

use outpace_base::{Caution, Doubt, Error, Fault};

use crate::{Crs, Placement, Point, metres_between};

const REPROJECT: &str = "reproject it to a local system such as UTM, with gdalwarp -t_srs";

/// The cells of a raster: how many there are, and where they lie.
///
/// A *position* on it is `[row, col]` with fractions, where `[0.5, 0.5]` is the centre of the first cell.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grid {
    /// The rows and the columns.
    pub size: [usize; 2],
    /// Where it lies in its coordinate system, if that is known.
    pub placement: Option<Placement>,
    /// That system, if it is known.
    pub crs: Option<Crs>,
}

/// A block of a grid's cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    /// Its rows.
    pub rows: Range<usize>,
    /// Its columns.
    pub cols: Range<usize>,
}

impl Window {
    /// All of a grid of this size.
    pub fn whole([rows, cols]: [usize; 2]) -> Self {
        Self { rows: 0..rows, cols: 0..cols }
    }

    /// How many rows and columns it has.
    pub fn size(&self) -> [usize; 2] {
        [self.rows.len(), self.cols.len()]
    }
}

impl Grid {
    /// A grid with no coordinates.
    pub fn new(size: [usize; 2]) -> Self {
        Self { size, placement: None, crs: None }
    }

    /// The grid of `size` cells like these, from the one at `first`, which may lie beyond them.
    pub fn part(&self, first: [isize; 2], size: [usize; 2]) -> Self {
        let moved = |whole: Placement| Placement {
            corner: whole.xy(first.map(|part| part as f64)),
            ..whole
        };
        Self { size, placement: self.placement.map(moved), crs: self.crs.clone() }
    }

    /// The grid of the cells in a window of it.
    pub fn window(&self, window: &Window) -> Self {
        self.part([window.rows.start as isize, window.cols.start as isize], window.size())
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let [rows, cols] = self.size;
        (0..rows).flat_map(move |row| (0..cols).map(move |col| [row, col]))
    }

    /// The cells on its edge, some twice.
    pub fn edge(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let [rows, cols] = self.size;
        let sides = (0..rows).flat_map(move |row| [[row, 0], [row, cols - 1]]);
        sides.chain((0..cols).flat_map(move |col| [[0, col], [rows - 1, col]]))
    }

    /// The cell that holds a position.
    pub fn cell_at(&self, position: [f64; 2]) -> Option<[usize; 2]> {
        let is_inside = (0..2).all(|axis| (0.0..self.size[axis] as f64).contains(&position[axis]));
        is_inside.then(|| position.map(|part| part as usize))
    }

    /// A position in the grid's own coordinates.
    pub fn xy(&self, position: [f64; 2]) -> Option<[f64; 2]> {
        Some(self.placement?.xy(position))
    }

    /// The WGS 84 longitude and latitude of a cell's centre.
    pub fn lonlat(&self, cell: [usize; 2]) -> Option<[f64; 2]> {
        let [lon, lat] =
            self.crs.as_ref()?.to_lonlat(self.xy(cell.map(|part| part as f64 + 0.5))?)?;
        Some([if lon.abs() > 180.0 { lon - 360.0 * (lon / 360.0).round() } else { lon }, lat])
    }

    /// The position of a longitude and latitude, if the grid's system can hold it.
    pub fn position_of_lonlat(&self, lonlat @ [lon, lat]: [f64; 2]) -> Option<[f64; 2]> {
        let crs = self.crs.as_ref()?;
        let [mut x, y] = crs.project(lonlat).filter(|_| lon.abs() <= 360.0 && lat.abs() <= 90.0)?;
        if let Some(turn) = crs.turn() {
            // A grid may run past the date line, as one from 0 to 360 degrees does.
            x += turn * ((self.xy(self.middle())?[0] - x) / turn).round();
        }
        Some(self.placement?.position([x, y]))
    }

    /// The position of a point of the system `crs`, or with none, of its own.
    pub fn position_of(&self, xy: Point, crs: Option<&Crs>) -> Option<Point> {
        match crs.zip(self.crs.as_ref()) {
            Some((from, to))
                if from.is_understood() && (!from.is_same(to) || to.turn().is_some()) =>
            {
                self.position_of_lonlat(from.to_lonlat(xy)?)
            }
            Some((from, to)) if !from.is_same(to) => None,
            _ => Some(self.placement?.position(xy)),
        }
    }

    /// The position of its middle.
    pub fn middle(&self) -> Point {
        self.size.map(|count| count as f64 / 2.0)
    }

    /// Whether another grid has the same cells, to a twentieth of one, as far as both say where
    /// theirs are.
    pub fn lines_up_with(&self, other: &Self) -> bool {
        let convert = |xy| match (&other.crs, &self.crs) {
            (Some(from), Some(to)) => from.to_other(to, xy),
            _ => Some(xy),
        };
        let placements = self.placement.zip(other.placement);
        self.size == other.size
            && placements.is_none_or(|(ours, theirs)| ours.matches(&theirs, self.size, convert))
    }

    /// The cells' true height and width in metres: one pair, or a pair for each row. `None` with no
    /// placement. A projection that distorts them adds a caution.
    pub fn cell_sizes(&self, cautions: &mut Vec<Caution>) -> Result<Option<Vec<[f64; 2]>>, Error> {
        let refuse = |message: String| Err(Error::new(Fault::BadGeoreference, message, REPROJECT));
        let Some(placement) = self.placement else { return Ok(None) };
        if placement.is_sheared() {
            return refuse("its cells are sheared, not rectangles".to_owned());
        }
        let Some(crs) = &self.crs else { return Ok(Some(vec![placement.steps()])) };
        if crs.is_in_other_angles() {
            return refuse(format!("{crs} has angles that are not degrees"));
        }
        if let Some(unit) = crs.unit().filter(|_| !crs.is_cylindrical()) {
            let nominal = placement.steps().map(|step| step * unit);
            let real = self.measure_row(self.size[0] / 2).unwrap_or(nominal);
            let distortion =
                (0..2).map(|axis| (real[axis] / nominal[axis] - 1.0).abs()).fold(0.0, f64::max);
            if distortion > 0.02 {
                let share = 100.0 * distortion;
                let message =
                    format!("{crs} distorts lengths here by {share:.0}%, and times with them");
                cautions.push(Caution::new(Doubt::Distorted, message, REPROJECT));
            } else if !crs.is_understood() {
                let message =
                    format!("outpace cannot compute {crs}, and so takes its lengths as they stand");
                cautions.push(Caution::new(Doubt::Distorted, message, REPROJECT));
            }
            return Ok(Some(vec![nominal]));
        }
        if !placement.is_upright() {
            return refuse(format!("a rotated grid in {crs} has no one cell size for each row"));
        }
        let sizes: Option<_> = (0..self.size[0]).map(|row| self.measure_row(row)).collect();
        sizes.map(Some).ok_or_else(|| {
            let message = format!("its coordinates are not on the earth in {crs}");
            Error::new(Fault::BadGeoreference, message, "check its coordinate system")
        })
    }

    /// The true height and width of the cell in the middle of a row.
    fn measure_row(&self, row: usize) -> Option<[f64; 2]> {
        let crs = self.crs.as_ref()?;
        let (row, col) = (row as f64 + 0.5, self.size[1] as f64 / 2.0);
        let lonlat = |position| {
            let xy = self.xy(position)?;
            if crs.unit().is_none() { Some(xy) } else { crs.to_lonlat(xy) }
        };
        lonlat([row, col]).filter(|[_, latitude]| latitude.abs() < 90.0)?;
        // Over a short way, the shortest path keeps to the row, and stops short of a pole.
        const SHARE: f64 = 0.125;
        let length = |[down, right]: [f64; 2]| {
            let from = lonlat([row - down, col - right])?;
            let to = lonlat([row + down, col + right])?;
            Some(metres_between(from, to) / SHARE).filter(|metres| metres.is_finite())
        };
        Some([length([SHARE / 2.0, 0.0])?, length([0.0, SHARE / 2.0])?])
    }
}

/// Its size, its extent and its system.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} rows by {} columns", self.size[0], self.size[1])?;
        if let Some([left, bottom, right, top]) =
            self.placement.map(|placement| placement.extent(self.size))
        {
            write!(f, ", x {left} to {right}, y {bottom} to {top}")?;
        }
        self.crs.iter().try_for_each(|crs| write!(f, ", in {crs}"))
    }
}
