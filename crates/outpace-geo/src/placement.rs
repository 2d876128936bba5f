/// Layers may be out of line by this share of a cell.
const TOLERANCE: f64 = 0.05;

/// Where a grid lies in its coordinate system: the map from [positions](crate::Grid) to x and y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The x and y of the grid's first corner, and their change for a row and for a column.
    pub(crate) corner: [f64; 2],
    pub(crate) down: [f64; 2],
    pub(crate) across: [f64; 2],
}

impl Placement {
    /// From the corner below the last row's first cell, turned anticlockwise about it by `angle`.
    pub(crate) fn from_lower_left(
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

    /// From `[a, b, c, d, e, f]`, where `x = a·col + b·row + c` and `y = d·col + e·row + f`. `None` if
    /// its cells have no area.
    pub fn from_affine([a, b, c, d, e, f]: [f64; 6]) -> Option<Self> {
        Some(Self { corner: [c, f], down: [b, e], across: [a, d] }).filter(Self::is_sound)
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.area().is_normal() && self.corner.iter().all(|part| part.is_finite())
    }

    pub(crate) fn is_sheared(&self) -> bool {
        let [height, width] = self.steps();
        self.area().abs() < 0.999_999 * height * width
    }

    /// Whether its rows and columns run along the axes.
    pub(crate) fn is_upright(&self) -> bool {
        self.down[0] == 0.0 && self.across[1] == 0.0
    }

    /// A cell's height and width in the system's units.
    pub fn steps(&self) -> [f64; 2] {
        [self.down, self.across].map(|[x, y]| (x * x + y * y).sqrt())
    }

    fn area(&self) -> f64 {
        self.across[0] * self.down[1] - self.across[1] * self.down[0]
    }

    /// The x and y of a position.
    pub fn xy(&self, [row, col]: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.corner[axis] + row * self.down[axis] + col * self.across[axis])
    }

    /// The position of an x and y.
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
        let least = |all: [f64; 4]| all.into_iter().fold(f64::MAX, f64::min);
        let most = |all: [f64; 4]| all.into_iter().fold(f64::MIN, f64::max);
        [least(xs), least(ys), most(xs), most(ys)]
    }

    /// Whether another grid of the same size has the same cells. `convert` takes its points into
    /// this one's system.
    pub(crate) fn matches(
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
}

fn corners([rows, cols]: [usize; 2]) -> [[f64; 2]; 4] {
    [[0, 0], [0, cols], [rows, 0], [rows, cols]].map(|corner| corner.map(|part| part as f64))
}
