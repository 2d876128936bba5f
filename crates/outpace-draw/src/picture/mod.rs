//! Pictures: a heading, the map and its legend.

mod animation;
mod canvas;
mod legend;
mod marker;
mod painter;

use canvas::Canvas;
use painter::Painter;

use crate::fonts::Fonts;
use crate::shading::{FAINT_INK, INK, Rgb};
use crate::{Error, Layer, Race};

const MARGIN: usize = 28;
const CAPTION: f32 = 19.0;
const CAPTION_LINE: usize = 25;

impl Race {
    /// Whether the built-in font, or one of the system's, has each letter of the title.
    pub fn title_can_be_drawn(&self) -> bool {
        Fonts::for_text(&self.title).has_every_letter
    }

    /// A PNG file of the race at its end, or of a field, with a legend. A map is scaled up or down
    /// to at most 1400 pixels a side.
    pub fn png(&self, layer: Layer) -> Result<Vec<u8>, Error> {
        let canvas = Picture::new(self, layer, &[self.report.end()]).frame(self.report.end());
        encode(canvas.width, &canvas.pixels)
    }
}

/// A PNG file of rows of pixels.
pub(crate) fn encode(width: usize, pixels: &[Rgb]) -> Result<Vec<u8>, Error> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(png::ColorType::Rgb);
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(pixels.as_flattened())?;
        writer.finish()
    });
    written.map_err(|error| Error::Encoding(error.to_string()))?;
    Ok(file)
}

struct Picture<'a> {
    race: &'a Race,
    layer: Layer,
    map: Painter<'a>,
    /// All that is the same in every frame.
    backdrop: Canvas,
    caption_top: usize,
}

impl<'a> Picture<'a> {
    /// The legend covers what shows at `times`.
    fn new(race: &'a Race, layer: Layer, times: &[f64]) -> Self {
        let mut map = Painter::new(race, layer);
        let (ruler, [map_width, map_height]) =
            (9 * (race.report.size()[0] - 1).to_string().len() + 8, map.size());
        let width = (ruler + map_width + 2 * MARGIN + 8).max(700);
        let mut canvas =
            Canvas::new(width, map_height + 600, Fonts::for_text(&race.title).outlines());

        let mut top = MARGIN - 6;
        if !race.title.is_empty() {
            let space = (width - 2 * MARGIN) as f32;
            let mut title: String = race.title.chars().take(200).collect();
            while canvas.text_width(&title, 28.0) > space {
                title = title.chars().take(title.chars().count() - 2).chain(['…']).collect();
            }
            canvas.text(&title, [MARGIN as f32, top as f32 + 14.0], 0.0, 28.0, INK);
            top += 38;
        }
        let caption_top = top;
        top += CAPTION_LINE * caption(&canvas, race, layer, race.report.end()).len() + 34;
        map.corner = [(width + ruler - map_width) / 2, top];
        map.draw_rulers(&mut canvas);
        let bottom =
            legend::draw(&mut canvas, race, &map, layer, times, [MARGIN, top + map_height + 24]);
        canvas.crop(bottom + 12);
        Self { race, layer, map, backdrop: canvas, caption_top }
    }

    /// Times must not go back.
    fn frame(&mut self, time: f64) -> Canvas {
        let mut canvas = self.backdrop.clone();
        for (number, line) in caption(&canvas, self.race, self.layer, time).iter().enumerate() {
            let level = self.caption_top + number * CAPTION_LINE + 12;
            canvas.text(line, [MARGIN as f32, level as f32], 0.0, CAPTION, FAINT_INK);
        }
        self.map.draw(&mut canvas, time);
        canvas
    }
}

fn caption(canvas: &Canvas, race: &Race, layer: Layer, time: f64) -> Vec<String> {
    let sentence = if layer == Layer::Race { race.caption(time) } else { race.finding(layer) };
    canvas.wrap(&sentence.to_string(), CAPTION, (canvas.width - 2 * MARGIN) as f32)
}
