//! The hazard's front at some round times.

use outpace_geo::outline;
use outpace_model::Scenery;

use super::lines;
use super::plane::Plane;
use outpace_geo::Point;

/// A finer grid is first cut down to about so many cells a side.
const MOST_SIDE: usize = 800;
/// A line shorter than this share of the map's side is only a speck.
const LEAST_LENGTH: f64 = 0.02;

pub(super) fn trace(scenery: &Scenery<'_>, plane: &Plane, times: &[f64]) -> Vec<(f64, Vec<Point>)> {
    let [rows, cols] = scenery.grid.size;
    let block = rows.max(cols).div_ceil(MOST_SIDE);
    let size = [rows, cols].map(|cells| cells.div_ceil(block));
    let mut earliest = vec![f32::INFINITY; size[0] * size[1]];
    for ([row, col], &time) in scenery.grid.cells().zip(&scenery.arrival) {
        let of_block = &mut earliest[row / block * size[1] + col / block];
        *of_block = of_block.min(time);
    }
    // The steps of the hazard's own cells are no part of its shape.
    let step = scenery.grain.max(block as f64) * plane.cell[0].max(plane.cell[1].abs());
    let [width, height] = plane.extent();
    let at = |&time: &f64| {
        // Where the hazard stops for good, every front would run along the same edge.
        let is_behind = |[row, col]: [usize; 2]| {
            Some(earliest[row * size[1] + col])
                .filter(|arrival| arrival.is_finite())
                .map(|arrival| f64::from(arrival) <= time)
        };
        let smooth = |line: Vec<Point>| {
            let line: Vec<_> = line
                .into_iter()
                .map(|corner| plane.point(corner.map(|part| part * block as f64)))
                .collect();
            let corners = lines::corners(&line, |_| 0.85 * step);
            lines::rounded(&lines::rounded(&corners, 2.0 * step), step)
        };
        let lines = outline(size, is_behind).into_iter().map(smooth);
        lines
            .filter(|line| lines::length(line) > LEAST_LENGTH * width.max(height))
            .map(|line| (time, line))
            .collect::<Vec<_>>()
    };
    times.iter().flat_map(at).collect()
}
