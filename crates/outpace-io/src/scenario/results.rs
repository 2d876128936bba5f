//! A scenario's results, as files for a GIS.

use std::io::{self, BufWriter, Seek, Write};

use outpace::terrain::Deadline;
use outpace::{Cell, Route, Status};
use outpace_base::Error;
use outpace_geo::raster::write_geotiff;
use outpace_geo::vector::{Shape, write_collection};
use serde_json::{Value, json};

use super::Scenario;
use super::place::check_on_earth;

/// A route, and when it is walked.
#[derive(Clone, Debug)]
pub struct Journey {
    route: Route,
    /// The properties in GeoJSON that go with its kind.
    about: Value,
    /// The time at its first cell, if that is finite.
    depart: Option<f64>,
    pinch: Option<Cell>,
}

impl Journey {
    /// A last safe route that must be begun before `deadline`.
    pub(crate) fn last(route: Route, deadline: f64, pinch: Option<Cell>) -> Self {
        let depart = deadline.is_finite().then_some(deadline);
        let about = json!({"kind": "last-safe-route", "status": Status::of(deadline).name(), "deadline_s": depart});
        Self { route, about, depart, pinch }
    }
}

impl Scenario {
    /// An escape's route, begun at `depart`.
    pub fn escape_journey(&self, route: Route, depart: f64) -> Journey {
        let about = json!({"kind": "escape", "depart_s": depart});
        Journey { pinch: self.course.pinch(&route), route, about, depart: Some(depart) }
    }

    /// A cell's last safe route, begun at its deadline. `None` if it has no way out.
    pub fn last_journey(&self, deadline: &Deadline, cell: Cell) -> Option<Journey> {
        Some(Journey::last(deadline.route(cell)?, deadline.at(cell)?, deadline.pinch(cell)))
    }

    /// Fails unless the map has longitudes and latitudes, which GeoJSON needs.
    pub fn check_on_earth(&self) -> Result<(), Error> {
        check_on_earth(&self.grid)
    }

    /// Writes a GeoJSON collection in WGS 84: for each journey a line, and a point at its pinch point.
    /// Each has the journey's `id`, which is given with it. The collection has the `cautions`.
    pub fn write_geojson(
        &self,
        journeys: impl IntoIterator<Item = (usize, Journey)>,
        mut out: impl Write,
    ) -> io::Result<()> {
        let cautions = self
            .cautions
            .iter()
            .map(|caution| json!({"code": caution.code(), "message": caution.to_string()}));
        let members = [("cautions".to_owned(), cautions.collect())].into_iter().collect();
        let features =
            journeys.into_iter().flat_map(|(id, journey)| match self.features(id, journey) {
                Ok(features) => features
                    .into_iter()
                    .map(|(shape, about)| Ok((Some(shape), serde_json::from_value(about)?)))
                    .collect(),
                Err(error) => vec![Err(error)],
            });
        write_collection(features, true, &members, &mut out)
    }

    fn features(&self, id: usize, journey: Journey) -> io::Result<Vec<(Shape, Value)>> {
        let Journey { route, mut about, depart, pinch } = journey;
        let round = |value: f64, scale: f64| (value * scale).round() / scale;
        let lonlat = |cell| {
            let point = self.lonlat(cell).map(|point| point.map(|part| round(part, 1e7)));
            point.ok_or_else(|| io::Error::other("the map has no longitudes and latitudes"))
        };
        // A line needs two points, even for a runner who starts on an exit.
        let twice = if route.moves() == 0 { 2 } else { 1 };
        let points = route.cells().map(lonlat).collect::<io::Result<Vec<_>>>()?.repeat(twice);
        let times: Vec<_> =
            route.elapsed().map(|time| round(depart.unwrap_or(0.0) + time, 1e3)).collect();
        about["id"] = json!(id);
        about["exit"] = json!(self.exit_name(route.end()));
        about["walk_s"] = json!(route.elapsed().last().map(|time| round(time, 1e3)));
        about["times_s"] = json!(times.repeat(twice));
        about["pinch"] = json!(pinch.map(lonlat).transpose()?);

        let mut features = vec![(Shape::Line(points), about)];
        if let Some(pinch) = pinch {
            let closes = self.course.arrival().at(pinch);
            let about =
                json!({"kind": "pinch-point", "id": id, "cell": pinch, "arrival_s": closes});
            features.push((Shape::Point(lonlat(pinch)?), about));
        }
        Ok(features)
    }

    /// Writes a float32 GeoTIFF on the terrain's grid. Band 1 is the deadline in seconds, or NaN
    /// unless that is finite. Band 2 is the status code. Band 3 is the seconds on foot along the last
    /// safe route, or NaN if there is none. `deadline` must be of this scenario's course.
    pub fn write_geotiff(&self, deadline: &Deadline, out: impl Write + Seek) -> io::Result<()> {
        let cells = |rows| {
            let band = deadline.band(rows);
            let cells = band.values.into_iter().zip(band.codes).zip(band.walks);
            let bands = |((time, code), walk): ((f32, u8), f32)| {
                [if time.is_finite() { time } else { f32::NAN }, code.into(), walk]
            };
            cells.map(bands).collect::<Vec<_>>().into_flattened()
        };
        let report =
            |share| self.monitor.report("writing the map", share).map_err(io::Error::other);
        write_geotiff(
            BufWriter::new(out),
            &self.grid,
            &["deadline_s", "status", "walk_s"],
            cells,
            report,
        )
    }
}
