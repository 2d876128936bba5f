//! The marks that the map and its legend share.

use super::canvas::{Canvas, PixelPosition};
use crate::Layer;
use crate::shading::{INK, PAPER, ROUTE, Shading};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Marker {
    Start,
    Runner,
    Pinch,
    Exit,
}

impl Marker {
    pub fn draw(self, canvas: &mut Canvas, at @ [x, y]: PixelPosition, radius: f32) {
        if self == Self::Pinch {
            for (thickness, colour) in [(0.42, PAPER), (0.22, INK)] {
                for slant in [-0.8 * radius, 0.8 * radius] {
                    canvas.line(
                        [[x - 0.8 * radius, y - slant], [x + 0.8 * radius, y + slant]],
                        thickness * radius,
                        colour,
                    );
                }
            }
            return;
        }
        canvas.disc(at, radius * 1.22, PAPER);
        if self == Self::Exit {
            canvas.disc(at, radius, INK);
            return canvas.disc(at, radius * 0.72, Shading::Exit.colour(Layer::Race, 0.0));
        }
        canvas.disc(at, radius, ROUTE);
        if self == Self::Start {
            canvas.disc(at, radius * 0.55, PAPER);
        }
    }
}
