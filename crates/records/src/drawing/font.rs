//! The glyphs of Noto Sans, which is embedded in the binary.

use std::sync::LazyLock;

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::outline::{Outline, Step};

/// The height of a capital letter, in font units.
pub const CAP_HEIGHT: f32 = 1462.0;
/// The font size, in font units.
pub const EM: f32 = 2048.0;

static FONT: LazyLock<FontRef> =
    LazyLock::new(|| FontRef::new(ttf_noto_sans::REGULAR).expect("the embedded font is valid"));

/// One of the font's glyphs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Glyph(GlyphId);

impl Glyph {
    /// The box that stands for a character that cannot be drawn.
    pub const MISSING: Glyph = Glyph(GlyphId::NOTDEF);

    pub fn of(c: char) -> Option<Glyph> {
        FONT.charmap().map(c).map(Glyph)
    }

    pub fn id(self) -> u32 {
        self.0.to_u32()
    }

    /// The distance to the start of the next glyph, in font units.
    pub fn advance(self) -> f32 {
        let metrics = FONT.glyph_metrics(Size::unscaled(), LocationRef::default());
        metrics.advance_width(self.0).unwrap_or_default()
    }

    /// The shape to fill, in font units from the left end of the baseline, with y downwards.
    pub fn outline(self) -> Outline {
        let mut pen = Pen(Vec::new());
        let glyph = FONT.outline_glyphs().get(self.0);
        match glyph.map(|glyph| glyph.draw(Size::unscaled(), &mut pen)) {
            Some(Ok(_)) => Outline(pen.0),
            _ => Outline::default(),
        }
    }
}

struct Pen(Vec<Step>);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.push(Step::Move((x, -y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.push(Step::Line((x, -y)));
    }

    fn quad_to(&mut self, via_x: f32, via_y: f32, x: f32, y: f32) {
        self.0.push(Step::Curve((via_x, -via_y), (x, -y)));
    }

    /// Never called, because a TrueType font has no cubic curves.
    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, x: f32, y: f32) {
        self.line_to(x, y);
    }

    /// Filling an outline closes it.
    fn close(&mut self) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_constants_are_the_fonts_own() {
        let metrics = FONT.metrics(Size::unscaled(), LocationRef::default());
        assert_eq!(metrics.cap_height, Some(CAP_HEIGHT));
        assert_eq!(f32::from(metrics.units_per_em), EM);
    }

    #[test]
    fn ascii_accented_letters_and_the_missing_box_have_outlines() {
        for c in ('!'..='~').chain("×·–—’àéîñōüåřễ".chars()) {
            assert!(
                Glyph::of(c).is_some_and(|glyph| !glyph.outline().0.is_empty()),
                "{c}"
            );
        }
        assert!(!Glyph::MISSING.outline().0.is_empty());
    }
}
