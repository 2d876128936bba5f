//! Roads with their results, as a map shows them.

use std::sync::OnceLock;

use outpace_base::Error;
use outpace_geo::raster::Raster;
use outpace_geo::{Crs, Grid, Keep, Placement, Point, Resampler, between, box_around};

use super::headings::Headings;
use super::parts::Part;
use super::spot::Footing;
use super::{RoadScenario, RoadSite, Verdict};
use crate::planning::{Landmark, Lane, Scenery, Standpoint};

/// The most cells along the longer side of the ground, and the least.
const SIDES: [f64; 2] = [1200.0, 400.0];
/// The ground reaches this share of that side beyond the roads.
const BORDER: f64 = 0.25;

impl RoadScenario {
    /// Square cells with north on top, over the roads and these points. Returns their metres too.
    fn ground(&self, more: impl Iterator<Item = Point>) -> (Grid, f64) {
        let [least, most] = box_around(self.bounds().into_iter().chain(more));
        let scale = self.surface().scale(between(least, most, 0.5));
        let extent = [0, 1].map(|axis| (most[axis] - least[axis]) * scale[axis]);
        let border = BORDER * extent[0].max(extent[1]).max(1.0);
        let longer = extent[0].max(extent[1]) + 2.0 * border;
        let metres = (self.hazard_cell() / 6.0).clamp(longer / SIDES[0], longer / SIDES[1]);
        let mut grid =
            Grid::new([1, 0].map(|axis| ((extent[axis] + 2.0 * border) / metres).ceil() as usize));
        let [left, top] = [least[0] - border / scale[0], most[1] + border / scale[1]];
        grid.placement =
            Placement::from_affine([metres / scale[0], 0.0, left, 0.0, -metres / scale[1], top]);
        grid.crs = if self.surface().is_earth() {
            Some(Crs::wgs_84())
        } else {
            self.surface().crs().cloned()
        };
        (grid, metres)
    }

    /// The metres across one of the hazard's cells.
    fn hazard_cell(&self) -> f64 {
        let sizes = self.hazard().and_then(|hazard| hazard.ground.cell_sizes.first());
        sizes.map_or(0.0, |[height, width]| height.max(*width))
    }

    fn data_edge(&self, grid: &Grid) -> Vec<Point> {
        let Some(own) = self.hazard().filter(|own| own.metres_outside > 0.0).map(|own| &own.grid)
        else {
            return Vec::new();
        };
        let [rows, cols] = own.size.map(|count| count as f64);
        let corners = [[0.0, 0.0], [0.0, cols], [rows, cols], [rows, 0.0], [0.0, 0.0]];
        let edge = corners.windows(2).flat_map(|ends| {
            (0..=16).map(|step| between(ends[0], ends[1], f64::from(step) / 16.0))
        });
        edge.filter_map(|position| grid.position_of(own.xy(position)?, own.crs.as_ref())).collect()
    }

    fn landmarks(&self, position: impl Fn(Point) -> Point) -> Vec<Landmark<'_>> {
        let mut stations = vec![Vec::new(); self.exits.len()];
        self.graph.ways_out.values().for_each(|own| stations[own.exit as usize].push(own.station));
        let mut landmarks = Vec::new();
        for (exit, mut stations) in self.exits.iter().zip(stations) {
            stations.sort_by(f64::total_cmp);
            let zones = exit.parts.iter().filter_map(|part| match part {
                Part::Inside(zone) => Some(zone.rings()),
                _ => None,
            });
            let outline: Vec<Vec<_>> =
                zones.flatten().map(|ring| ring.into_iter().map(&position).collect()).collect();
            // An area is marked once, and the hazard's edge wherever a road leaves it.
            let marked = stations.iter().take(if outline.is_empty() { usize::MAX } else { 1 });
            let points = marked.map(|&station| position(self.streets.map.point_at(station)));
            let corner = outline.iter().flatten().copied().take(stations.is_empty().into());
            landmarks.extend(points.chain(corner).map(|position| Landmark {
                name: &exit.name,
                is_shelter: exit.is_shelter,
                position,
                outline: outline.clone(),
            }));
        }
        landmarks
    }
}

/// NaN where there is no value.
fn resampled(from: &Raster, grid: &Grid, keep: Keep) -> Result<Option<Vec<f32>>, Error> {
    let moved = Resampler::new(&from.grid, grid).map(|own| own.resample(from, keep, |_| Ok(())));
    Ok(moved.transpose()?.map(|moved| moved.values))
}

impl RoadSite {
    /// `other` stands in for the hazard's own arrival.
    pub(super) fn survey(&self, other: Option<&[f32]>) -> Result<Scenery<'_>, Error> {
        let (scenario, deadline) = (&*self.scenario, self.deadline()?);
        let (streets, map) = (&scenario.streets, &scenario.streets.map);
        let (grid, metres) = scenario.ground(self.places.spots().flatten().map(|spot| spot.point));
        let placement = grid.placement;
        let position = |point| placement.map_or(point, |own| own.position(point));
        let hazard = scenario.hazard().map(|own| {
            let mut raster =
                Raster::new(own.grid.size, other.map_or_else(|| own.true_times(), <[f32]>::to_vec));
            raster.grid = own.grid.clone();
            raster
        });
        let times = hazard.as_ref().map_or(&[][..], |own| &own.values);
        let headings = Headings::new(deadline, self.spans().collect());
        let stand = |point, verdict, on: Option<(usize, f64)>| {
            let Verdict { road, arrival: lost, travel, moved, is_restricted, .. } = verdict;
            let (first, metres) =
                on.map_or((None, 0.0), |(link, station)| headings.start(link, station));
            Standpoint {
                position: position(point),
                outcome: self.outcome(verdict),
                road,
                arrival: streets.sample_at(point).in_cells().arrival(times),
                lost,
                trip: travel.map(|travel| [travel, moved + metres]),
                is_restricted,
                first,
            }
        };

        let mut lanes = Vec::new();
        for spans in headings.spans.chunk_by(|one, other| one.0 == other.0) {
            let link = spans[0].0;
            let road = streets.links.all[link].road as usize;
            let worst = deadline.worst_of(link, spans.iter().map(|own| own.1));
            for (&(_, span), worst) in spans.iter().zip(worst) {
                let verdict = Verdict {
                    deadline: worst.deadline,
                    arrival: worst.arrival,
                    road: Some(map.name(road)),
                    ..deadline.on_road(link, worst.station)
                };
                let mut worst =
                    stand(map.point_at(worst.station), verdict, Some((link, worst.station)));
                let arrivals =
                    self.pieces(lanes.len()).iter().map(|own| own.sample.in_cells().arrival(times));
                worst.arrival = arrivals.fold(worst.arrival, f64::min);
                lanes.push(Lane {
                    line: map.line(span).map(position).collect(),
                    class: &map.style(road).class,
                    is_named: map.names[map.roads[road].name as usize].is_own,
                    worst,
                    onward: [0, 1].map(|way| headings.onward(lanes.len(), way)),
                });
            }
        }
        let places = self.places.spots().map(|spot| {
            let spot = spot.ok()?;
            let on = match spot.footing {
                Footing::Joins { link, station, .. } => Some((link, station)),
                Footing::InExit(_) => None,
            };
            Some(stand(spot.point, deadline.at(spot), on))
        });

        let drawn = scenario.hazard().filter(|_| other.is_none()).map(|own| &own.drawn);
        let arrival = match (drawn.and_then(OnceLock::get), &hazard) {
            (Some((own, times)), _) if (own.size, own.placement) == (grid.size, grid.placement) => {
                times.clone()
            }
            (_, Some(raster)) => resampled(raster, &grid, Keep::Least)?,
            (_, None) => None,
        };
        if let Some(drawn) = drawn {
            drawn.get_or_init(|| (grid.clone(), arrival.clone()));
        }
        let heights =
            streets.relief.as_ref().map(|own| resampled(&own.raster, &grid, Keep::Interpolated));
        Ok(Scenery {
            cell_size: [metres; 2],
            grain: (scenario.hazard_cell() / metres).max(1.0),
            arrival: arrival.unwrap_or_else(|| vec![f32::NAN; grid.size[0] * grid.size[1]]),
            heights: heights.transpose()?.flatten(),
            data_edge: scenario.data_edge(&grid),
            precautions: scenario.hazard().map(|own| own.precautions).unwrap_or_default(),
            exits: scenario.landmarks(position),
            closings: lanes.iter().filter_map(|lane| lane.worst.outcome.closing).collect(),
            places: places.collect(),
            lanes,
            credits: &scenario.credits,
            files: &scenario.files,
            grid,
        })
    }
}
