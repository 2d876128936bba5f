//! A scenario's results, as files for a GIS.

use std::io::{self, BufWriter, Seek, Write};

use outpace::terrain::Deadline;
use outpace::{Cell, Route};
use serde_json::{Value, json};

use super::Scenario;
use crate::Error;
use crate::raster::geotiff;

/// A route, and when it is walked.
#[derive(Clone, Debug)]
pub struct Journey {
    route: Route,
    /// Its properties in GeoJSON, and the time at its first cell, if that is finite.
    about: Value,
    depart: Option<f64>,
    pinch: Option<Cell>,
}

impl Scenario {
    /// An escape's route, begun at `depart`.
    pub fn escape_journey(&self, route: Route, depart: f64) -> Journey {
        let about = json!({"kind": "escape", "depart_s": depart});
        Journey { pinch: self.course.pinch(&route), route, about, depart: Some(depart) }
    }

    /// A cell's last safe route, begun at its deadline. `None` if it has no way out.
    pub fn last_journey(&self, deadline: &Deadline, cell: Cell) -> Option<Journey> {
        let depart = deadline.at(cell).filter(|time| time.is_finite());
        let about = json!({"kind": "last-safe-route", "status": deadline.status(cell)?.name(), "deadline_s": depart});
        Some(Journey { route: deadline.route(cell)?, about, depart, pinch: deadline.pinch(cell) })
    }

    /// Fails unless the map has longitudes and latitudes, which GeoJSON needs.
    #[doc(hidden)]
    pub fn check_on_earth(&self) -> Result<(), Error> {
        self.map.on_earth().map(drop)
    }

    /// Writes a GeoJSON collection in WGS 84: for each journey a line, and a point at its pinch point.
    /// Each has the journey's `id`, which is given with it.
    pub fn write_geojson(
        &self,
        journeys: impl IntoIterator<Item = (usize, Journey)>,
        out: impl Write,
    ) -> io::Result<()> {
        let round = |value: f64, scale: f64| (value * scale).round() / scale;
        let lonlat = |cell| {
            self.lonlat(cell)
                .map(|point| point.map(|part| round(part, 1e7)))
                .ok_or_else(|| io::Error::other("the map has no longitudes and latitudes"))
        };
        let (mut out, mut gap) = (BufWriter::new(out), "");
        write!(out, "{{\"type\":\"FeatureCollection\",\"features\":[")?;
        for (id, Journey { route, mut about, depart, pinch }) in journeys {
            // A line needs two points, even for a runner who starts on an exit.
            let twice = if route.moves() == 0 { 2 } else { 1 };
            let points = route.cells().map(lonlat).collect::<io::Result<Vec<_>>>()?.repeat(twice);
            let times: Vec<_> =
                route.elapsed().map(|time| round(depart.unwrap_or(0.0) + time, 1e3)).collect();
            let closes = pinch.and_then(|pinch| self.course.arrival().at(pinch));
            let walk = route.elapsed().last().map(|time| round(time, 1e3));
            let facts = [
                ("id", json!(id)),
                ("exit", json!(self.exit_name(route.end()))),
                ("walk_s", json!(walk)),
                ("times_s", json!(times.repeat(twice))),
                ("pinch", json!(pinch.map(lonlat).transpose()?)),
            ];
            facts.into_iter().for_each(|(key, value)| about[key] = value);

            let mut features = vec![(json!({"type": "LineString", "coordinates": points}), about)];
            if let Some(pinch) = pinch {
                let about =
                    json!({"kind": "pinch-point", "id": id, "cell": pinch, "arrival_s": closes});
                features.push((json!({"type": "Point", "coordinates": lonlat(pinch)?}), about));
            }
            for (geometry, properties) in features {
                write!(
                    out,
                    "{}\n{}",
                    std::mem::replace(&mut gap, ","),
                    json!({"type": "Feature", "geometry": geometry, "properties": properties})
                )?;
            }
        }
        writeln!(out, "\n]}}")?;
        out.flush()
    }

    /// Writes a float32 GeoTIFF on the terrain's grid. Band 1 is the deadline in seconds, or NaN
    /// unless that is finite. Band 2 is the status code. Band 3 is the seconds on foot along the last
    /// safe route, or NaN if there is none. `deadline` must be of this scenario's course.
    pub fn write_geotiff(&self, deadline: &Deadline, out: impl Write + Seek) -> io::Result<()> {
        let cells = deadline.values().zip(deadline.statuses()).zip(self.map.cells()).map(
            |((time, status), cell)| {
                [
                    if time.is_finite() { time } else { f32::NAN },
                    status.code().into(),
                    deadline.walk(cell).map_or(f32::NAN, |walk| walk as f32),
                ]
            },
        );
        let grid = (self.map.size, self.map.placement.as_ref(), self.map.crs.as_ref());
        let report =
            |share| self.monitor.report("writing the map", share).map_err(io::Error::other);
        geotiff::write(BufWriter::new(out), grid, ["deadline_s", "status", "walk_s"], cells, report)
    }
}
