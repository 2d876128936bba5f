//! The built-in font, and the system's for the letters that it lacks.

use std::collections::BTreeSet;

use ab_glyph::{Font, FontArc, FontRef, FontVec};
use fontdb::{Database, FaceInfo, Source, Style};

pub(crate) const FAMILY: &str = "DejaVu Sans";

pub(crate) fn built_in() -> FontRef<'static> {
    FontRef::try_from_slice(dejavu::sans::regular()).expect("the built-in font is whole")
}

/// The width of a text at a size of 1. A letter that the font lacks counts as square.
pub(crate) fn width(font: &FontRef<'_>, text: &str) -> f64 {
    let em = font.units_per_em().unwrap_or(1.0);
    let of = |letter| match font.glyph_id(letter) {
        id if id.0 == 0 => 1.0,
        id => f64::from(font.h_advance_unscaled(id) / em),
    };
    text.chars().map(of).sum()
}

/// The fonts that a text needs.
pub(crate) struct Fonts {
    /// The built-in one, and then as few of the system's as will do.
    pub database: Database,
    pub has_every_letter: bool,
}

impl Fonts {
    pub fn for_text(text: &str) -> Self {
        let mut database = Database::new();
        database.load_font_source(Source::Binary(std::sync::Arc::new(dejavu::sans::regular())));
        let dejavu = built_in();
        let mut missing: BTreeSet<_> = text
            .chars()
            .filter(|&letter| !letter.is_whitespace() && dejavu.glyph_id(letter).0 == 0)
            .collect();
        let mut system = Database::new();
        if !missing.is_empty() {
            system.load_system_fonts();
        }
        let mut faces: Vec<_> = system.faces().collect();
        faces.sort_by_key(|face| unlikeness(face));
        for face in faces {
            let before = missing.len();
            if before == 0 {
                break;
            }
            system.with_face_data(face.id, |bytes, index| {
                let font = FontRef::try_from_slice_and_index(bytes, index);
                missing.retain(|&letter| {
                    !font.as_ref().is_ok_and(|font| font.glyph_id(letter).0 != 0)
                });
            });
            if missing.len() < before {
                database.push_face_info(face.clone());
            }
        }
        Self { database, has_every_letter: missing.is_empty() }
    }

    /// In the same order.
    pub fn outlines(&self) -> Vec<FontArc> {
        let load = |face: &FaceInfo| {
            let read =
                |bytes: &[u8], index| FontVec::try_from_vec_and_index(bytes.to_vec(), index).ok();
            self.database.with_face_data(face.id, read)?.map(FontArc::new)
        };
        [FontArc::new(built_in())]
            .into_iter()
            .chain(self.database.faces().skip(1).filter_map(load))
            .collect()
    }
}

/// Upright, regular and without serifs comes first.
fn unlikeness(face: &FaceInfo) -> impl Ord + use<> {
    let name = face.post_script_name.clone();
    let is_plain = ["Sans", "Gothic"].iter().any(|word| name.contains(word));
    (face.style != Style::Normal, face.weight.0.abs_diff(400), !is_plain, face.monospaced, name)
}
