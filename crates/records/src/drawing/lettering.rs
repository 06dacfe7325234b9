//! Sets a line of text in the alphabet of `glyphs`, with `traced` letters where that has none.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::glyphs::{CAPITAL, DOTLESS_I, MISSING, SMALL_TOP, accent, glyph};
use super::outline::{At, Outline};
use super::traced;

/// Between letters, in the units of their designs.
const SPACING: f32 = 3.3;
/// From a letter's top to the middle of its accent.
const ACCENT_RISE: f32 = 3.4;

/// A letter's width and design, and the design and height of its accent.
type Letter = (f32, Cow<'static, str>, Option<(&'static str, f32)>);

fn letters(text: &str) -> impl Iterator<Item = Letter> {
    text.chars().filter(|&c| !is_combining_mark(c)).map(|c| {
        let mut parts = std::iter::once(c).nfd();
        let base = parts.next().unwrap_or(c);
        let top = if base.is_uppercase() || "bdfhklt".contains(base) {
            0.0
        } else {
            SMALL_TOP
        };
        let accent = parts
            .find_map(accent)
            .map(|design| (design, top - ACCENT_RISE));
        match glyph(base) {
            Some(_) if base == 'i' && accent.is_some() => (DOTLESS_I.0, DOTLESS_I.1.into(), accent),
            Some((width, design)) => (width, design.into(), accent),
            None => match traced::glyph(c) {
                Some((width, design)) => (width, design.into(), None),
                None => (MISSING.0, MISSING.1.into(), None),
            },
        }
    })
}

/// Whether the alphabet has every character just as it is.
pub fn covers(text: &str) -> bool {
    let is_plain = |c| !is_combining_mark(c);
    text.chars().all(is_plain)
        && text
            .nfd()
            .all(|c| glyph(c).is_some() || accent(c).is_some())
}

/// The width of `text` when its capitals are `height` tall.
pub fn text_width(text: &str, height: f32) -> f32 {
    let advance: f32 = letters(text).map(|(width, ..)| width + SPACING).sum();
    (advance - SPACING).max(0.0) * height / CAPITAL
}

/// The width of the pen for capitals of that height.
pub fn pen(height: f32) -> f32 {
    height * 0.125
}

/// The pen for text that the alphabet does not cover, whose strokes may lie close together.
pub fn fine_pen(height: f32) -> f32 {
    height * 0.095
}

pub fn outline(text: &str, middle: At, height: f32) -> Outline {
    let scale = height / CAPITAL;
    let mut left = middle.0 - text_width(text, height) / 2.0;
    let top = middle.1 - height / 2.0;
    let mut outline = Outline::default();
    for (width, design, accent) in letters(text) {
        outline = outline.with(&design, (left, top), scale);
        if let Some((design, y)) = accent {
            outline = outline.with(design, (left + scale * width / 2.0, top + scale * y), scale);
        }
        left += scale * (width + SPACING);
    }
    outline
}
