//! A map's SVG, rendered.

use resvg::{tiny_skia, usvg};

use crate::fonts::Fonts;
use crate::{Error, Poster, picture};

/// The pixels of a PNG file for each unit of the SVG.
const PNG_SCALE: f32 = 2.0;

impl Poster<'_> {
    /// A PNG file of the same as [`svg`](Self::svg), 2,400 pixels wide, and whether some font had each of its letters.
    pub fn png(&self) -> Result<(Vec<u8>, bool), Error> {
        let svg = self.svg()?;
        let Fonts { database, has_every_letter } = Fonts::for_text(&svg);
        let font = &usvg::FontdbResolver::new(|| database);
        let resolvers = usvg::Resolvers { font, ..usvg::Resolvers::default() };
        let tree = usvg::Tree::from_str(&svg, &usvg::Options::default(), &resolvers)
            .map_err(|error| Error::Encoding(error.to_string()))?;
        let [width, height] =
            [tree.size().width(), tree.size().height()].map(|side| (side * PNG_SCALE) as u32);
        let mut pixmap = tiny_skia::Pixmap::new(width, height)
            .ok_or(Error::Encoding("it has no size".to_owned()))?;
        resvg::render(
            &tree,
            tiny_skia::Transform::from_scale(PNG_SCALE, PNG_SCALE),
            &mut pixmap.as_mut(),
        );
        let pixels: Vec<_> = pixmap
            .pixels()
            .iter()
            .map(|pixel| [pixel.red(), pixel.green(), pixel.blue()])
            .collect();
        Ok((picture::encode(width as usize, &pixels)?, has_every_letter))
    }
}
