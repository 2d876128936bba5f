//! Pixels, with the few shapes and the text that pictures need.

use ab_glyph::{Font, FontArc, GlyphId, ScaleFont, point};

use crate::shading::{PAPER, Rgb, mix};

/// In pixels from a canvas's top left corner: across, then down.
pub(super) type PixelPosition = [f32; 2];

#[derive(Clone)]
pub(super) struct Canvas {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Rgb>,
    /// A letter is taken from the first that has it.
    fonts: Vec<FontArc>,
}

impl Canvas {
    pub fn new(width: usize, height: usize, fonts: Vec<FontArc>) -> Self {
        Self { width, height, pixels: vec![PAPER; width * height], fonts }
    }

    /// Cuts it off below `height`.
    pub fn crop(&mut self, height: usize) {
        self.height = self.height.min(height);
        self.pixels.truncate(self.width * self.height);
    }

    pub fn fill(&mut self, [left, top]: [usize; 2], [width, height]: [usize; 2], colour: Rgb) {
        for row in top..top + height {
            self.pixels[row * self.width + left..][..width].fill(colour);
        }
    }

    pub fn disc(&mut self, centre: PixelPosition, radius: f32, colour: Rgb) {
        self.line([centre; 2], radius, colour);
    }

    pub fn line(&mut self, ends: [PixelPosition; 2], radius: f32, colour: Rgb) {
        cover([self.width, self.height], ends, radius, |index, share| {
            self.pixels[index] = mix(self.pixels[index], colour, share);
        });
    }

    fn glyph(&self, letter: char) -> (&FontArc, GlyphId) {
        let font =
            self.fonts.iter().find(|font| font.glyph_id(letter).0 != 0).unwrap_or(&self.fonts[0]);
        (font, font.glyph_id(letter))
    }

    pub fn text_width(&self, text: &str, size: f32) -> f32 {
        text.chars()
            .map(|letter| self.glyph(letter))
            .map(|(font, id)| font.as_scaled(size).h_advance(id))
            .sum()
    }

    /// Writes with the middle of the digits' height at `at`, and `anchor` of the width left of it.
    pub fn text(&mut self, text: &str, at: PixelPosition, anchor: f32, size: f32, colour: Rgb) {
        let (mut x, y) =
            ((at[0] - anchor * self.text_width(text, size)).round(), (at[1] + 0.32 * size).round());
        for letter in text.chars() {
            let (font, id) = self.glyph(letter);
            let advance = font.as_scaled(size).h_advance(id);
            if let Some(outline) = font.outline_glyph(id.with_scale_and_position(size, point(x, y)))
            {
                let corner = outline.px_bounds().min;
                outline.draw(|across, down, share| {
                    let (col, row) =
                        (corner.x as i64 + i64::from(across), corner.y as i64 + i64::from(down));
                    if (0..self.width as i64).contains(&col)
                        && (0..self.height as i64).contains(&row)
                    {
                        let pixel = &mut self.pixels[row as usize * self.width + col as usize];
                        *pixel = mix(*pixel, colour, share.min(1.0));
                    }
                });
            }
            x += advance;
        }
    }

    /// Breaks a sentence into lines no wider than `width`.
    pub fn wrap(&self, sentence: &str, size: f32, width: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in sentence.split(' ') {
            match lines.last_mut() {
                Some(line) if self.text_width(&format!("{line} {word}"), size) <= width => {
                    *line += &format!(" {word}")
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines
    }
}

/// Gives `paint` each pixel within `radius` of a line, with the share of it that is covered.
pub(super) fn cover(
    size: [usize; 2],
    [from, to]: [PixelPosition; 2],
    radius: f32,
    mut paint: impl FnMut(usize, f32),
) {
    let [cols, rows] = [0, 1].map(|axis| {
        let (low, high) = (from[axis].min(to[axis]) - radius, from[axis].max(to[axis]) + radius);
        (low - 0.5) as usize..size[axis].min((high + 1.0) as usize)
    });
    let along = [to[0] - from[0], to[1] - from[1]];
    let length_squared = (along[0] * along[0] + along[1] * along[1]).max(f32::MIN_POSITIVE);
    for row in rows {
        for col in cols.clone() {
            let (x, y) = (col as f32 + 0.5 - from[0], row as f32 + 0.5 - from[1]);
            let nearest = ((x * along[0] + y * along[1]) / length_squared).clamp(0.0, 1.0);
            let (x, y) = (x - nearest * along[0], y - nearest * along[1]);
            let share = (radius + 0.5 - (x * x + y * y).sqrt()).min(1.0);
            if share > 0.0 {
                paint(row * size[0] + col, share);
            }
        }
    }
}
