//! The scene of a scenario's map.

use std::collections::{BTreeMap, HashMap};

use outpace::Status;
use outpace_base::{distance, readable, shown};
use outpace_io::planning::Standpoint;
use outpace_study::{Key, Theme, round_seconds};
use serde_json::{Value, json};

use super::{Columns, Scene, check_page_size, pack_cells};
use crate::marks::{HAZARD_INK, PLAIN, Pen};
use crate::poster::ground::{BARE, lights};
use crate::poster::plane::Point;
use crate::poster::{Anchor, Entry};
use crate::shading::{INK, Shading};
use crate::{Error, Layer, Poster};

/// Coordinates are given at so many points a side, and the page finds those between them.
const MESH: usize = 33;
/// Times are in tenths of a second.
const TENTHS: f64 = 10.0;

struct Packer<'p, 'a> {
    poster: &'p Poster<'a>,
    columns: Columns,
    /// The steps in a metre.
    scale: f64,
    /// Each name, and its number.
    names: HashMap<String, usize>,
}

impl Poster<'_> {
    /// An HTML file that works offline, with every layer, and the facts of each road and place. Fails
    /// for a terrain of more than 2²⁴ cells.
    pub fn html(&self) -> Result<String, Error> {
        self.scene().map(Scene::into_page)
    }

    /// What that page shows, for a site that has the viewer already.
    #[doc(hidden)]
    pub fn scene(&self) -> Result<Scene, Error> {
        let (chart, scenery, plane) = (&self.chart, &self.chart.scenery, &self.plane);
        let ([rows, cols], [width, height]) = (scenery.grid.size, plane.extent());
        check_page_size([rows, cols])?;
        let scale = 10_f64.powf((1e5 / width.max(height)).log10().ceil());
        let mut packer =
            Packer { poster: self, columns: Columns::default(), scale, names: HashMap::new() };
        packer.ground()?;
        packer.roads();
        packer.standpoints("place", scenery.places.iter().map(Option::as_ref));
        packer.standpoints("start", chart.start.iter().map(Some));
        packer.urgency();
        packer.labels();
        let escape = chart.way.as_ref().map_or(&[][..], |way| &way.escape);
        packer.columns.points("escape", scale, escape.iter().map(|step| plane.point(step.0)));
        packer.columns.numbers("escape.time", TENTHS, escape.iter().map(|step| step.1));

        let layers: Vec<_> = chart.themes.iter().map(|theme| packer.layer(theme)).collect();
        let contours =
            self.contours.iter().map(|(time, line)| packer.line(Pen::CONTOUR, line, Some(*time)));
        let lines: Vec<_> = contours
            .chain(self.under_lines().iter().map(|(pen, line)| packer.line(*pen, line, None)))
            .collect();
        let share = |step: usize| step as f64 / (MESH - 1) as f64;
        let mesh = (0..MESH * MESH).map(|node| {
            plane.coordinates([share(node % MESH) * width, share(node / MESH) * height])
        });
        let precautions = scenery.precautions;
        let kept = [
            ("Margin", precautions.margin, readable as fn(f64) -> String),
            ("Clearance", precautions.clearance, distance),
        ];
        let names: BTreeMap<_, _> =
            packer.names.iter().map(|(name, number)| (number, name)).collect();
        let place_names = (1..)
            .zip(&chart.names)
            .take(scenery.places.len())
            .map(|(row, own): (usize, _)| own.map_or(format!("Place {row}"), shown));
        let scene = json!({
            "title": self.title,
            "isTicks": false,
            "end": chart.end,
            "step": round_seconds(chart.end.unwrap_or(0.0) / 300.0),
            "grid": {"rows": rows, "cols": cols, "width": plane.cell[0], "height": plane.cell[1], "top": plane.top},
            "focus": plane.focus(chart),
            "layers": layers,
            "layer": self.shown,
            "land": {
                "notes": chart.notes,
                "credit": chart.credit,
                "hasRoutes": chart.has_routes,
                "precautions": kept.into_iter().filter(|own| own.1 > 0.0).map(|(label, amount, spell)| (label, spell(amount))).collect::<Vec<_>>(),
                "north": plane.north([width / 2.0, height / 2.0]),
                "mesh": plane.is_placed().then(|| json!({"side": MESH, "isLonLat": plane.is_on_earth, "points": mesh.collect::<Vec<_>>()})),
                "names": names.into_values().collect::<Vec<_>>(),
                "placeNames": place_names.collect::<Vec<_>>(),
                "lines": lines,
                "inks": [INK, HAZARD_INK],
            },
        });
        Ok(Scene::new(scene, packer.columns))
    }
}

impl Packer<'_, '_> {
    fn name(&mut self, name: &str) -> usize {
        let next = self.names.len();
        *self.names.entry(shown(name)).or_insert(next)
    }

    fn names<'n>(&mut self, column: String, names: impl Iterator<Item = Option<&'n str>>) {
        let numbers: Vec<_> = names.map(|name| Some(self.name(name?))).collect();
        self.columns.indexes(column, numbers);
    }

    fn line(&self, pen: Pen, line: &[Point], time: Option<f64>) -> Value {
        let points: Vec<_> = line
            .iter()
            .map(|point| point.map(|part| (part * self.scale).round() / self.scale))
            .collect();
        json!({"pen": pen, "points": points, "time": time})
    }

    fn ground(&mut self) -> Result<(), Error> {
        let (chart, scenery) = (&self.poster.chart, &self.poster.chart.scenery);
        self.columns.numbers(
            "cell.arrival",
            TENTHS,
            scenery.arrival.iter().map(|&time| time.into()),
        );
        self.columns
            .bytes("cell.light", lights(scenery, &self.poster.plane, [1, 1]).unwrap_or_default());
        let Some(cells) = &chart.cells else { return Ok(()) };
        pack_cells(cells, &mut self.columns)?;
        // In whole seconds, which pack far better, and rounded up.
        self.columns.numbers(
            "cell.travel",
            1.0,
            cells.cells().map(|cell| chart.walk(cell).map_or(f64::NAN, f64::ceil)),
        );
        let exit = |cell| cells.facts(cell).is_exit.then(|| chart.exit_name(cell)).flatten();
        self.names("cell.exit".to_owned(), cells.cells().map(exit));
        self.columns.numbers(
            "row.width",
            1e3,
            (0..cells.size()[0]).map(|row| chart.cell_size(row).map_or(f64::NAN, |size| size[1])),
        );
        Ok(())
    }

    fn roads(&mut self) {
        let (lanes, plane) = (&self.poster.chart.scenery.lanes, &self.poster.plane);
        self.columns.points(
            "line",
            self.scale,
            lanes.iter().flat_map(|lane| &lane.line).map(|&own| plane.point(own)),
        );
        let ends = lanes.iter().scan(0, |end, lane| {
            *end += lane.line.len();
            Some(Some(*end))
        });
        self.columns.indexes("road.end", ends);
        self.columns.indexes("road.onward", lanes.iter().flat_map(|lane| lane.onward));
        self.standpoints("road", lanes.iter().map(|lane| Some(&lane.worst)));
    }

    fn standpoints<'s, 't: 's>(
        &mut self,
        set: &str,
        all: impl Iterator<Item = Option<&'s Standpoint<'t>>>,
    ) {
        let (all, chart, plane): (Vec<_>, _, _) =
            (all.collect(), &self.poster.chart, &self.poster.plane);
        let point =
            |position: Option<Point>| position.map_or([f64::NAN; 2], |own| plane.point(own));
        self.columns.points(
            set,
            self.scale,
            all.iter().map(|own| point(own.map(|own| own.position))),
        );
        self.columns.points(
            &format!("{set}.pinch"),
            self.scale,
            all.iter().map(|own| point(own.and_then(|own| chart.pinch_of(&own.outcome)))),
        );
        let mut numbers = |name: &str, scale, value: fn(&Standpoint<'_>) -> Option<f64>| {
            self.columns.numbers(
                format!("{set}.{name}"),
                scale,
                all.iter().map(|own| own.and_then(value).unwrap_or(f64::NAN)),
            );
        };
        numbers("deadline", TENTHS, |own| Some(own.outcome.deadline));
        numbers("arrival", TENTHS, |own| Some(own.arrival));
        numbers("lost", TENTHS, |own| Some(own.lost));
        numbers("closes", TENTHS, |own| Some(own.outcome.closing?.arrival));
        numbers("travel", 1.0, |own| Some(own.trip?[0].ceil()));
        numbers("metres", 1.0, |own| Some(own.trip?[1].round()));
        numbers("first", 1.0, |own| Some(own.first? as f64));
        let status = |own: &Standpoint<'_>| {
            if own.outcome.deadline.is_nan() {
                Status::Blocked
            } else {
                Status::of(own.outcome.deadline)
            }
        };
        self.columns.bytes(
            format!("{set}.status"),
            all.iter().map(|own| own.map_or(Status::Blocked, status).code()),
        );
        self.columns.bytes(
            format!("{set}.isRestricted"),
            all.iter().map(|own| own.is_some_and(|own| own.is_restricted).into()),
        );
        self.names(format!("{set}.road"), all.iter().map(|&own| own?.road));
        self.names(format!("{set}.exit"), all.iter().map(|&own| own?.outcome.exit));
        self.names(format!("{set}.pinchRoad"), all.iter().map(|&own| own?.outcome.closing?.road));
    }

    /// The places, and the worst stretch of each named street, the most urgent first.
    fn urgency(&mut self) {
        let (scenery, colouring) =
            (&self.poster.chart.scenery, &self.poster.chart.themes[0].colouring);
        let sorted = |classes: &[u8], all: &mut dyn Iterator<Item = (usize, &Standpoint<'_>)>| {
            let mut all: Vec<_> = all
                .map(|(number, own)| (classes.get(number).copied(), own.outcome.deadline, number))
                .collect();
            all.sort_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
            all.into_iter().map(|own| own.2).collect::<Vec<_>>()
        };
        let places = sorted(
            &colouring.places,
            &mut scenery
                .places
                .iter()
                .enumerate()
                .filter_map(|(row, own)| Some((row, own.as_ref()?))),
        );
        let mut streets = sorted(
            &colouring.map,
            &mut scenery
                .lanes
                .iter()
                .enumerate()
                .filter(|own| own.1.is_named)
                .map(|(number, lane)| (number, &lane.worst)),
        );
        let mut seen = std::collections::HashSet::new();
        streets.retain(|&lane| seen.insert(scenery.lanes[lane].worst.road));
        self.columns.indexes("place.order", places.into_iter().map(Some));
        self.columns.indexes("road.order", streets.into_iter().map(Some));
    }

    fn labels(&mut self) {
        let poster = self.poster;
        let triggers = poster.triggers(&poster.chart.themes[0]);
        let of_triggers =
            Poster::line_anchors(triggers.iter().map(|own| (&*own.0, &own.1[..]))).into_iter();
        let streets = of_triggers
            .chain(poster.street_anchors())
            .map(|(name, anchor)| (name.to_owned(), f64::NAN, anchor));
        let contours = Poster::line_anchors(poster.contours.iter().map(|own| (own.0, &own.1[..])))
            .into_iter()
            .take(3000);
        let all: Vec<(String, f64, Anchor)> =
            streets.chain(contours.map(|(time, anchor)| (readable(time), time, anchor))).collect();
        self.names("label.name".to_owned(), all.iter().map(|own| Some(&*own.0)));
        self.columns.numbers("label.time", TENTHS, all.iter().map(|own| own.1));
        self.columns.points("label", self.scale, all.iter().map(|own| own.2.point));
        self.columns.numbers("label.angle", 1.0, all.iter().map(|own| own.2.angle));
        self.columns.numbers("label.length", self.scale, all.iter().map(|own| own.2.length));
    }

    fn layer(&mut self, theme: &Theme) -> Value {
        let (poster, chart, colouring) = (self.poster, &self.poster.chart, &theme.colouring);
        let (name, is_race) = (theme.name, poster.race_end(theme).is_some());
        // In a race, the hazard on blocked ground is worse than ground that is still open.
        let (first, last) =
            colouring.key.classes.split_at(if is_race { 1 } else { colouring.key.classes.len() });
        let within_reach = Shading::Reached.colour(Layer::Race, 0.0);
        let mut palette: Vec<_> =
            first.iter().map(|own| own.1).chain(poster.ground.tints()).collect();
        let [reached, open] = [palette.len(), palette.len() + 1].map(|shade| shade as u8);
        palette.extend(
            [within_reach].into_iter().chain(last.iter().map(|own| own.1)).chain([PLAIN, BARE]),
        );
        let [plain, bare] = [palette.len() - 2, palette.len() - 1].map(|shade| shade as u8);

        let of_cells = chart.cells.as_ref().map_or(&[][..], |_| &colouring.map);
        let class = |cell: usize| of_cells.get(cell).copied().filter(|&class| class != Key::NONE);
        let tint = |cell: usize| {
            poster
                .ground
                .band(chart.scenery.arrival[cell])
                .map_or(bare, |band| (first.len() + band) as u8)
        };
        let mut of_ground = |part: &str, shade: &dyn Fn(usize) -> u8| {
            self.columns
                .bytes(format!("{name}.{part}"), (0..chart.scenery.arrival.len()).map(shade))
        };
        let mut cells = json!({"shades": of_ground("cells", &|cell| match is_race {
            true => class(cell).map_or(bare, |_| open),
            false => class(cell).unwrap_or_else(|| tint(cell)),
        })});
        let mut changes = Vec::new();
        if is_race {
            changes.push(json!({"times": "cell.arrival", "shades": of_ground("tints", &|cell| class(cell).map_or(tint(cell), |_| bare))}));
        }
        if is_race && chart.cells.is_some() {
            changes.push(
                json!({"times": "cell.reached", "shades": of_ground("reached", &|_| reached)}),
            );
            changes.push(json!({"times": "cell.lost", "shades": of_ground("lost", &|cell| class(cell).map_or(bare, |_| 0))}));
        }
        cells["changes"] = json!(changes);
        let mut paint = |set: &str, classes: &[u8], count: usize| {
            let shade = |number| {
                classes
                    .get(number)
                    .filter(|&&class| class != Key::NONE)
                    .map_or(plain, |&class| if is_race { open } else { class })
            };
            let lost = is_race.then(|| json!({"times": format!("{set}.lost"), "shades": self.columns.bytes(format!("{name}.{set}.lost"), vec![0; count])}));
            json!({"shades": self.columns.bytes(format!("{name}.{set}"), (0..count).map(shade)), "changes": Vec::from_iter(lost)})
        };
        let (roads, places) = (
            paint("road", &colouring.map, chart.scenery.lanes.len()),
            paint("place", &colouring.places, chart.scenery.places.len()),
        );

        let [mut classes, mut others] = poster.legend(theme);
        let is_lost = is_race
            && chart.cells.is_some()
            && chart.way.as_ref().is_some_and(|way| way.escape.is_empty());
        classes.extend(
            is_lost.then(|| Entry::swatch(Shading::Reached.label(Layer::Race), within_reach)),
        );
        others.retain(|entry| entry.pen != Some(Pen::LAST_ROUTE));
        others.extend(chart.has_routes.then(|| Entry::pen(Pen::PICKED)));
        let signs = poster
            .signs(theme)
            .into_iter()
            .map(|own| json!({"symbol": own.symbol, "point": own.point, "words": own.words}));
        json!({
            "name": name,
            "finding": theme.finding,
            "title": colouring.key.title,
            "classes": if is_race { Vec::new() } else { colouring.key.classes.iter().map(|own| &own.0).collect() },
            "palette": palette,
            "cells": cells,
            "roads": roads,
            "places": places,
            "legend": [classes, others],
            "signs": signs.collect::<Vec<_>>(),
            "lines": poster.triggers(theme).iter().map(|own| self.line(Pen::TRIGGER, &own.1, None)).collect::<Vec<_>>(),
            "details": colouring.details,
        })
    }
}
