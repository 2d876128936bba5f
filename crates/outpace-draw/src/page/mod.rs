//! The race as one web page that needs nothing else.
//!
//! The page decides nothing. Its data are the engine's results, deflated, in this order:
//!
//! 1. for each cell, a byte: its status code, plus 8 for an exit;
//! 2. for each cell, a byte: the way to its next cell, plus 16 times the way to its own pinch point;
//! 3. the arrivals, the deadlines, the times of reach and the times along the escape;
//! 4. for each cell of the escape, the way to it.
//!
//! A way is 0 for none, or `1 + 3 × (rows down + 1) + (columns right + 1)`. A time is a LEB128
//! number: 0 for none, or 1 + its zigzag difference from the time before, in steps of `resolution`.

use base64::Engine;
use outpace::Cell;
use serde_json::{Value, json};

use crate::fields::Facts;
use crate::look::{INK, Look, ROUTE};
use crate::{Error, Layer, Race};

/// Browsers' canvases are sure to hold this many pixels.
const MOST_CELLS: usize = 1 << 24;

impl Race {
    /// An HTML file with a time slider, layers, zoom, and each cell's facts and last safe route.
    /// It opens on `layer`. Fails for a map of more than 2²⁴ cells.
    pub fn html(&self, layer: Layer) -> Result<String, Error> {
        let [rows, cols] = self.fields.size();
        if rows * cols > MOST_CELLS {
            return Err(Error::TooLarge { cells: rows * cols, limit: MOST_CELLS });
        }
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(&self.pack()?, 6);
        let data = json!({
            "title": self.title,
            "outcome": self.outcome(),
            "rows": rows,
            "cols": cols,
            "unit": self.fields.unit().name(),
            "resolution": self.fields.resolution(),
            "end": self.end,
            "step": self.step(),
            "start": self.runner.as_ref().map(|runner| runner.start),
            "stepOff": self.step_off(),
            "routeCells": self.route().count(),
            "layer": format!("{layer:?}"),
            "layers": {"Race": key(Layer::Race), "Arrival": key(Layer::Arrival), "Deadline": key(Layer::Deadline)},
            "routeColour": ROUTE,
            "ink": INK,
            "packed": base64::engine::general_purpose::STANDARD.encode(packed),
        });
        // With no `<`, nothing in a title can end the script element or start a comment.
        let data = data.to_string().replace('<', "\\u003c");
        Ok(format!(
            include_str!("page.html"),
            style = include_str!("page.css"),
            script = concat!(
                include_str!("data.js"),
                include_str!("paint.js"),
                include_str!("controls.js")
            ),
            data = data,
        ))
    }

    fn pack(&self) -> Result<Vec<u8>, Error> {
        let (fields, steps) = (&self.fields, self.fields.steps()?);
        let facts = || fields.cells().map(|cell| fields.facts(cell));
        let mut out: Vec<_> =
            facts().map(|facts| facts.status.code() + 8 * u8::from(facts.is_exit)).collect();
        out.extend(fields.cells().map(|cell| {
            let [next, pinch] = steps(cell).map(|other| other.map_or(0, |other| way(cell, other)));
            next + 16 * pinch
        }));
        let kinds: [fn(Facts) -> f64; 3] =
            [|facts| facts.arrival, |facts| facts.deadline, |facts| facts.reached];
        for kind in kinds {
            pack_times(&mut out, facts().map(kind), fields.resolution());
        }
        pack_times(&mut out, self.route().map(|step| step.1), fields.resolution());
        let mut before = None;
        out.extend(self.route().map(|(cell, _)| way(before.replace(cell).unwrap_or(cell), cell)));
        Ok(out)
    }
}

fn way(from: Cell, to: Cell) -> u8 {
    (1 + 3 * (to[0] + 1 - from[0]) + (to[1] + 1 - from[1])) as u8
}

fn pack_times(out: &mut Vec<u8>, times: impl Iterator<Item = f64>, resolution: f64) {
    let mut before = 0;
    for time in times {
        let mut code = 0;
        if time.is_finite() {
            // Rounded down, so that no deadline is shown late. The slack keeps exact times exact.
            let steps = (time * resolution + 0.01).floor().clamp(-1e15, 1e15) as i64;
            let change = steps - std::mem::replace(&mut before, steps);
            code = 1 + ((change << 1) ^ (change >> 63)) as u64;
        }
        while code >= 128 {
            out.push(code as u8 | 128);
            code >>= 7;
        }
        out.push(code as u8);
    }
}

/// A layer's colours and their meanings.
fn key(layer: Layer) -> Value {
    let looks = Look::PLAIN.map(|look| {
        (
            format!("{look:?}"),
            json!({"colour": look.colour(layer, 0.0), "label": look.label(layer)}),
        )
    });
    json!({"looks": serde_json::Map::from_iter(looks), "shades": Look::scale_of(layer).shades(layer)})
}
