//! Each theme of a scenario's map, as a layer of its page.

use outpace_study::{Key, Theme};
use serde_json::{Value, json};

use super::of_poster::Packer;
use crate::Layer;
use crate::marks::{PLAIN, Pen};
use crate::poster::Entry;
use crate::poster::ground::BARE;
use crate::shading::Shading;

impl Packer<'_, '_> {
    pub fn layer(&mut self, theme: &Theme) -> Value {
        let (poster, chart, colouring) = (self.poster, &self.poster.chart, &theme.colouring);
        // Links and the viewer know a layer by its English name.
        let (name, is_race) = (theme.name.to_string(), poster.race_end(theme).is_some());
        // In a race, the hazard on blocked ground is worse than ground that is still open.
        let (first, last) =
            colouring.key.classes.split_at(if is_race { 1 } else { colouring.key.classes.len() });
        let within_reach = Shading::Reached.colour(Layer::Race, 0.0);
        let mut palette: Vec<_> =
            first.iter().map(|class| class.colour).chain(poster.ground.tints()).collect();
        let [reached, open] = [palette.len(), palette.len() + 1].map(|shade| shade as u8);
        palette.extend(
            [within_reach]
                .into_iter()
                .chain(last.iter().map(|class| class.colour))
                .chain([PLAIN, BARE]),
        );
        let [plain, bare] = [palette.len() - 2, palette.len() - 1].map(|shade| shade as u8);

        let of_cells = chart.cells.as_ref().map_or(&[][..], |_| &colouring.parts);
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
            paint("road", &colouring.parts, chart.scenery.stretches.len()),
            paint("place", &colouring.places, chart.places.len()),
        );

        let [mut classes, mut others] = poster.legend(theme);
        let is_lost = is_race
            && chart.cells.is_some()
            && chart.runner.as_ref().is_some_and(|runner| runner.escape.is_empty());
        classes.extend(is_lost.then(|| {
            Entry::swatch(&Shading::Reached.label(Layer::Race), within_reach, chart.language)
        }));
        others.retain(|entry| entry.label != chart.say(&(Pen::LAST_ROUTE.label)()));
        others.extend(chart.has_routes.then(|| Entry::pen(Pen::PICKED, chart.language)));
        let signs = poster
            .signs(theme)
            .into_iter()
            .map(|sign| json!({"symbol": sign.symbol, "point": sign.point, "words": sign.words}));
        let details = theme.details.iter().map(|(heading, values)| {
            (chart.say(heading), values.iter().map(|value| chart.say(value)).collect::<Vec<_>>())
        });
        json!({
            "name": name,
            "label": chart.say(&theme.name),
            "finding": chart.say(&theme.finding),
            "title": chart.say(&colouring.key.title),
            "classes": if is_race { Vec::new() } else { colouring.key.classes.iter().map(|class| chart.say(&class.label)).collect() },
            "palette": palette,
            "cells": cells,
            "roads": roads,
            "places": places,
            "legend": [classes, others],
            "signs": signs.collect::<Vec<_>>(),
            "lines": poster.triggers(theme).iter().map(|(_, line)| self.line(Pen::TRIGGER, line, None)).collect::<Vec<_>>(),
            "details": details.collect::<Vec<_>>(),
        })
    }
}
