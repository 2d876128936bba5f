use super::Crs;
use crate::Error;

/// Layers may be out of line by this share of a cell.
const TOLERANCE: f64 = 0.05;

/// Where a grid lies in its coordinate system. A *position* is `[row, col]` with fractions, where
/// `[0.5, 0.5]` is the centre of the first cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    /// The x and y of the grid's first corner, and their change for a row and for a column.
    pub corner: [f64; 2],
    pub down: [f64; 2],
    pub across: [f64; 2],
}

impl Placement {
    /// From the corner below the last row's first cell, turned anticlockwise about it by `angle`.
    pub fn from_lower_left(
        [x, y]: [f64; 2],
        [height, width]: [f64; 2],
        rows: usize,
        angle: f64,
    ) -> Self {
        let (sin, cos) = angle.sin_cos();
        let down = [height * sin, -height * cos];
        Self {
            corner: [x - rows as f64 * down[0], y - rows as f64 * down[1]],
            down,
            across: [width * cos, width * sin],
        }
    }

    pub fn is_sound(&self) -> bool {
        self.area().is_normal() && self.corner.iter().all(|part| part.is_finite())
    }

    pub fn is_upright(&self) -> bool {
        self.down[0] == 0.0 && self.across[1] == 0.0
    }

    /// A cell's height and width in the system's units.
    pub fn steps(&self) -> [f64; 2] {
        [self.down, self.across].map(|[x, y]| (x * x + y * y).sqrt())
    }

    fn area(&self) -> f64 {
        self.across[0] * self.down[1] - self.across[1] * self.down[0]
    }

    pub fn xy(&self, [row, col]: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.corner[axis] + row * self.down[axis] + col * self.across[axis])
    }

    pub fn position(&self, xy: [f64; 2]) -> [f64; 2] {
        let [x, y] = [0, 1].map(|axis| xy[axis] - self.corner[axis]);
        [
            (self.across[0] * y - self.across[1] * x) / self.area(),
            (self.down[1] * x - self.down[0] * y) / self.area(),
        ]
    }

    /// The least x and y, then the greatest.
    pub fn extent(&self, size: [usize; 2]) -> [f64; 4] {
        let [xs, ys] = [0, 1].map(|axis| corners(size).map(|corner| self.xy(corner)[axis]));
        let (least, most) = (
            |all: [f64; 4]| all.into_iter().fold(f64::MAX, f64::min),
            |all: [f64; 4]| all.into_iter().fold(f64::MIN, f64::max),
        );
        [least(xs), least(ys), most(xs), most(ys)]
    }

    /// Whether another grid of the same size has the same cells. `convert` takes its points into
    /// this one's system.
    pub fn matches(
        &self,
        other: &Self,
        size: [usize; 2],
        convert: impl Fn([f64; 2]) -> Option<[f64; 2]>,
    ) -> bool {
        let agrees = corners(size).map(|corner| {
            let found = convert(other.xy(corner)).map(|xy| self.position(xy));
            found.is_some_and(|found| {
                (0..2).all(|axis| (found[axis] - corner[axis]).abs() <= TOLERANCE)
            })
        });
        // Headers are often rounded to six places, which adds up over a grid of degrees.
        let slack = 5.1e-7_f64.min(0.005 * self.steps()[0]);
        let is_rounded = [(self.down, other.down), (self.across, other.across)]
            .iter()
            .all(|(ours, theirs)| (0..2).all(|axis| (ours[axis] - theirs[axis]).abs() <= slack));
        agrees == [true; 4] || (is_rounded && agrees.contains(&true))
    }

    /// The cells' true height and width in metres: one pair, or a pair for each row.
    pub fn cell_sizes(
        &self,
        crs: Option<&Crs>,
        [rows, cols]: [usize; 2],
        notes: &mut Vec<String>,
    ) -> Result<Vec<[f64; 2]>, Error> {
        let (steps, cure) =
            (self.steps(), "reproject it to a local system such as UTM, with gdalwarp -t_srs");
        if self.area().abs() < 0.999_999 * steps[0] * steps[1] {
            return Err(Error::new("its cells are sheared, not rectangles", cure));
        }
        let Some(crs) = crs else { return Ok(vec![steps]) };
        if crs.is_in_other_angles() {
            return Err(Error::new(format!("{} has angles that are not degrees", crs.name), cure));
        }
        let nominal = steps.map(|step| step * crs.unit.unwrap_or(f64::NAN));
        let measure = |row: usize| {
            let lonlat = |position| {
                if crs.unit.is_none() {
                    Some(self.xy(position))
                } else {
                    crs.to_lonlat(self.xy(position))
                }
            };
            let (row, col) = (row as f64 + 0.5, cols as f64 / 2.0);
            let length = |[down, right]: [f64; 2]| {
                metres_between(
                    lonlat([row - down, col - right])?,
                    lonlat([row + down, col + right])?,
                )
            };
            Some([length([0.5, 0.0])?, length([0.0, 0.5])?])
        };
        if !crs.is_cylindrical() {
            let distortion = measure(rows / 2).map_or(0.0, |real| {
                (0..2).map(|axis| (real[axis] / nominal[axis] - 1.0).abs()).fold(0.0, f64::max)
            });
            if distortion > 0.02 {
                notes.push(format!(
                    "{} distorts lengths here by {:.0}%, and times with them: {cure}",
                    crs.name,
                    100.0 * distortion
                ));
            }
            return Ok(vec![nominal]);
        }
        if !self.is_upright() {
            return Err(Error::new(
                format!("a rotated grid in {} has no one cell size for each row", crs.name),
                cure,
            ));
        }
        let off_earth = || {
            Error::new(
                format!("its coordinates are not on the earth in {}", crs.name),
                "check its coordinate system",
            )
        };
        (0..rows).map(measure).collect::<Option<_>>().ok_or_else(off_earth)
    }
}

fn corners([rows, cols]: [usize; 2]) -> [[f64; 2]; 4] {
    [[0, 0], [0, cols], [rows, 0], [rows, cols]].map(|corner| corner.map(|part| part as f64))
}

/// The distance between two nearby points, from the curvature of the WGS 84 ellipsoid between them.
fn metres_between(from: [f64; 2], to: [f64; 2]) -> Option<f64> {
    const RADIUS: f64 = 6_378_137.0;
    const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_141_3;
    let latitude = Some((from[1] + to[1]) / 2.0).filter(|latitude| latitude.abs() < 90.0)?;
    let (sin, cos) = latitude.to_radians().sin_cos();
    let squash = 1.0 - ECCENTRICITY_SQUARED * sin * sin;
    let east =
        ((to[0] - from[0] + 540.0) % 360.0 - 180.0).to_radians() * RADIUS * cos / squash.sqrt();
    let north = (to[1] - from[1]).to_radians() * RADIUS * (1.0 - ECCENTRICITY_SQUARED)
        / (squash * squash.sqrt());
    Some((east * east + north * north).sqrt())
}
