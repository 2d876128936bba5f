//! The key below a map.

use std::collections::BTreeSet;

use super::canvas::Canvas;
use super::marker::Marker;
use super::painter::Painter;
use crate::scale::round_step;
use crate::shading::{FAINT_INK, INK, ROUTE, SHADES, Shading};
use crate::{Layer, Race};

const SIZE: f32 = 17.0;
const LINE: usize = 30;

enum Key {
    Swatch(Shading),
    Marker(Marker),
    Route,
}

/// Explains all that the map shows at these times, from `corner` down. Returns where it ends.
pub(super) fn draw(
    canvas: &mut Canvas,
    race: &Race,
    map: &Painter<'_>,
    layer: Layer,
    times: &[f64],
    [left, mut top]: [usize; 2],
) -> usize {
    let shadings: BTreeSet<_> = times.iter().flat_map(|&time| map.shadings(time)).collect();
    let swatches = Shading::PLAIN
        .into_iter()
        .filter(|shading| shadings.contains(shading))
        .map(|shading| (Key::Swatch(shading), shading.label(layer).to_string()));
    let markers: BTreeSet<_> =
        map.markers(f64::MAX).into_iter().map(|(marker, _)| marker).collect();
    let swatches = swatches.filter(|(key, _)| {
        !(matches!(key, Key::Swatch(Shading::Exit)) && markers.contains(&Marker::Exit))
    });
    let markers = markers.iter().map(|&marker| {
        (
            Key::Marker(marker),
            ["start", "runner", "pinch point", "exit"][marker as usize].to_owned(),
        )
    });
    let route = if layer == Layer::Deadline { "last safe route" } else { "route" };
    let route = (Key::Route, route.to_owned());

    let mut x = left;
    for (key, label) in markers.chain((map.trace.len() > 1).then_some(route)).chain(swatches) {
        let width = 28 + canvas.text_width(&label, SIZE) as usize;
        if x + width > canvas.width - 20 {
            (x, top) = (left, top + LINE);
        }
        let centre @ [middle, level] = [x as f32 + 10.0, top as f32 + 10.0];
        match key {
            Key::Swatch(shading) => {
                canvas.fill([x, top], [20, 20], FAINT_INK);
                canvas.fill([x + 1, top + 1], [18, 18], shading.colour(layer, 0.0));
            }
            Key::Marker(marker) => marker.draw(canvas, centre, 8.0),
            Key::Route => canvas.line([[middle - 8.0, level], [middle + 8.0, level]], 2.2, ROUTE),
        }
        canvas.text(&label, [middle + 18.0, level], 0.0, SIZE, INK);
        x += width + 22;
    }
    top += LINE + 6;
    if shadings.contains(&Shading::scale_of(layer)) {
        draw_scale(canvas, race, layer, map.latest, [left, top]);
        top += 48;
    }
    if let Some(note) = map.view.scale_note("dot".into()) {
        canvas.text(&note.to_string(), [left as f32, top as f32 + 8.0], 0.0, 14.0, FAINT_INK);
        top += 24;
    }
    top
}

fn draw_scale(
    canvas: &mut Canvas,
    race: &Race,
    layer: Layer,
    latest: f64,
    [left, top]: [usize; 2],
) {
    const SHADE_WIDTH: usize = 6;
    let unit = race.report.unit();
    let label = format!("{} ({})", Shading::scale_label(layer), unit.name());
    canvas.text(&label, [left as f32, top as f32 + 9.0], 0.0, SIZE, INK);
    let left = left + 16 + canvas.text_width(&label, SIZE) as usize;
    let shades = Shading::scale_of(layer).shades(layer);
    for (shade, &colour) in shades.iter().enumerate() {
        canvas.fill(
            [left + shade * SHADE_WIDTH, top],
            [SHADE_WIDTH, 18],
            if latest > 0.0 { colour } else { shades[0] },
        );
    }
    let step = round_step(unit, latest / 5.0);
    for time in (0..=(latest / step) as usize).map(|number| number as f64 * step) {
        let x = left + (time / latest * (SHADES * SHADE_WIDTH - 1) as f64) as usize;
        canvas.fill([x, top + 18], [1, 4], FAINT_INK);
        canvas.text(&unit.number(time), [x as f32, top as f32 + 32.0], 0.5, 14.0, FAINT_INK);
    }
}
