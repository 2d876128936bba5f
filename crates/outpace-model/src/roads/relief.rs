//! Heights along the roads, and what they do to a walker's time.

use outpace::terrain::slope_factor;

use outpace_geo::raster::Raster;
use outpace_geo::{Point, Surface};

use super::map::{Level, RoadMap};
use crate::Mode;

/// Any steeper slope counts as this. A metre of it takes about a year, but the time stays finite.
const STEEPEST: f64 = 5.0;

/// The heights of the ground around the roads.
pub struct Relief {
    /// In metres.
    pub(super) raster: Raster,
    /// Of each vertex, if the roads are walked.
    heights: Vec<f64>,
}

impl Relief {
    /// From heights in metres. Only a walker's time depends on them.
    pub fn new(map: &RoadMap, raster: Raster, mode: Mode) -> Self {
        let mut relief = Self { raster, heights: Vec::new() };
        if mode == Mode::Walk {
            relief.heights =
                map.points.iter().map(|&point| relief.height_at(&map.surface, point)).collect();
            (0..map.roads.len())
                .filter(|&road| map.style(road).level != Level::Ground)
                .for_each(|road| relief.level(map, road));
        }
        relief
    }

    /// A bridge or a tunnel does not follow the ground, so it rises evenly from end to end.
    fn level(&mut self, map: &RoadMap, road: usize) {
        let (first, last) = map.roads[road].vertices().into_inner();
        let slope =
            (self.heights[last] - self.heights[first]) / map.metres([first as f64, last as f64]);
        (first..last - 1).for_each(|vertex| {
            self.heights[vertex + 1] = self.heights[vertex] + slope * map.segment_metres(vertex)
        });
    }

    fn height_at(&self, surface: &Surface, point: Point) -> f64 {
        self.raster.interpolate(surface.position(point, &self.raster.grid))
    }

    /// Whether any vertex has a height.
    pub fn covers_some_of(&self, map: &RoadMap) -> bool {
        map.points.iter().any(|&point| !self.height_at(&map.surface, point).is_nan())
    }

    /// How many metres of road are walked with no height.
    pub fn metres_unknown(&self, map: &RoadMap) -> f64 {
        let segments = map.roads.iter().flat_map(|road| road.first as usize..road.last as usize);
        let is_unknown = |&vertex: &usize| {
            self.heights.get(vertex..=vertex + 1).is_some_and(|ends| (ends[0] - ends[1]).is_nan())
        };
        segments.filter(is_unknown).map(|vertex| map.segment_metres(vertex)).sum()
    }

    /// What slope multiplies the time of the segment after a vertex by, along it and against it.
    pub(super) fn factors(&self, vertex: usize, metres: f64) -> [f64; 2] {
        let rise = self.heights.get(vertex..=vertex + 1).map_or(0.0, |ends| ends[1] - ends[0]);
        [rise, -rise].map(|rise| factor(rise / metres))
    }

    /// What slope multiplies the time of a straight walk by, from one point to another.
    pub(super) fn factor_between(&self, surface: &Surface, [from, to]: [Point; 2]) -> f64 {
        factor(
            (self.height_at(surface, to) - self.height_at(surface, from))
                / surface.metres(from, to),
        )
    }
}

fn factor(slope: f64) -> f64 {
    if slope.is_finite() { slope_factor(slope.clamp(-STEEPEST, STEEPEST)) } else { 1.0 }
}
