//! One grid on another, against dense samples.

use fastrand::Rng;
use outpace_geo::raster::Raster;
use outpace_geo::{Crs, Grid, Keep, Placement, Point, Resampler};

/// Each system with the metres in its unit, about.
const SYSTEMS: [(&str, f64); 5] = [
    ("EPSG:32613", 1.0),
    ("EPSG:26913", 1.0),
    ("EPSG:2232", 0.3),
    ("EPSG:4326", 1e5),
    ("EPSG:3857", 0.8),
];

/// Around one place, with cells of about this many metres, turned or flipped at will.
fn any_grid(rng: &mut Rng, metres: f64, most_cols: usize) -> Grid {
    let (name, unit) = SYSTEMS[rng.usize(..SYSTEMS.len())];
    let crs = Crs::from_name(name).unwrap();
    let mut grid = Grid::new([rng.usize(1..9), rng.usize(1..most_cols)]);
    let [height, width] = [(); 2].map(|()| {
        metres / unit
            * 3_f64.powf(2.0 * rng.f64() - 1.0)
            * if rng.u8(..4) == 0 { -1.0 } else { 1.0 }
    });
    let (sin, cos) = if rng.bool() { (0.0, 1.0) } else { (7.0 * rng.f64()).sin_cos() };
    let [a, b, d, e] = [width * cos, height * sin, width * sin, -height * cos];
    let ([x, y], [row, col]) =
        (crs.project([-105.3, 39.4]).unwrap(), grid.size.map(|count| count as f64 * rng.f64()));
    grid.placement =
        Placement::from_affine([a, b, x - a * col - b * row, d, e, y - d * col - e * row]);
    grid.crs = Some(crs);
    grid
}

fn convert(position: Point, from: &Grid, to: &Grid) -> Point {
    let xy =
        from.crs.as_ref().unwrap().to_other(to.crs.as_ref().unwrap(), from.xy(position).unwrap());
    to.placement.unwrap().position(xy.unwrap())
}

#[test]
fn the_least_is_never_late_and_comes_from_a_cell_that_overlaps() {
    let mut rng = Rng::with_seed(1);
    let (mut cells, mut exact) = (0, 0);
    for round in 0..240 {
        let metres = [1.0, 30.0, 3000.0][round % 3];
        let most_cols = if round % 20 == 0 { 300 } else { 9 };
        let (old, new) =
            (any_grid(&mut rng, metres, most_cols), any_grid(&mut rng, metres, most_cols));
        let mut raster = Raster::new(
            old.size,
            old.cells().map(|_| if rng.u8(..5) == 0 { f32::NAN } else { rng.f32() }).collect(),
        );
        raster.grid = old.clone();
        let resampler = Resampler::new(&old, &new).unwrap();
        let [least, greatest] = [Keep::Least, Keep::Greatest]
            .map(|keep| resampler.resample(&raster, keep, |_| Ok(())).unwrap());
        let (window, _) = resampler.window();
        for (index, [row, col]) in new.cells().enumerate() {
            let shares = || (0..=12).map(|step| 1e-3 + 0.998 * f64::from(step) / 12.0);
            let samples = shares().flat_map(|down| {
                shares().map(move |across| [row as f64 + down, col as f64 + across])
            });
            let (mut sampled, mut is_far_out) = (f32::NAN, false);
            for position in samples.map(|sample| convert(sample, &new, &old)) {
                is_far_out |= (0..2)
                    .any(|axis| !(-0.06..old.size[axis] as f64 + 0.06).contains(&position[axis]));
                let Some([row, col]) = old.cell_at(position) else { continue };
                let value = raster.values[row * old.size[1] + col];
                assert!(
                    value.is_nan()
                        || (least.values[index]..=greatest.values[index]).contains(&value),
                    "round {round}"
                );
                assert!(window.rows.contains(&row) && window.cols.contains(&col));
                sampled = sampled.min(value);
            }
            assert!(!is_far_out || least.uncovered[row].iter().any(|run| run.contains(&col)));
            if !least.values[index].is_nan() {
                cells += 1;
                exact += usize::from(sampled == least.values[index]);
            }
        }
    }
    // The samples miss only slivers.
    assert!(cells > 1000 && exact * 100 > cells * 93, "{exact} of {cells}");
}

#[test]
fn cells_that_only_touch_do_not_count() {
    let grid = |size, step, name| {
        let mut grid = Grid::new(size);
        grid.placement = Placement::from_affine([step, 0.0, 500_000.1, 0.0, -step, 4_400_000.1]);
        grid.crs = Crs::from_name(name);
        grid
    };
    let mut raster = Raster::new([2, 4], vec![5.0, 6.0, 1.0, 2.0, 7.0, 8.0, 3.0, 4.0]);
    raster.grid = grid([2, 4], 0.1, "EPSG:26913");
    let onto = |new: Grid, keep| {
        Resampler::new(&raster.grid, &new)
            .unwrap()
            .resample(&raster, keep, |_| Ok(()))
            .unwrap()
            .values
    };
    assert_eq!(onto(grid([1, 2], 0.2, "EPSG:32613"), Keep::Least), [5.0, 1.0]);
    assert_eq!(onto(grid([1, 6], 0.05, "EPSG:26913"), Keep::Least), [5.0, 5.0, 6.0, 6.0, 1.0, 1.0]);
    assert!((onto(grid([1, 2], 0.2, "EPSG:26913"), Keep::Interpolated)[0] - 6.5).abs() < 1e-5);
}
