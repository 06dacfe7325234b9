//! Lays out a line of text from left to right, without kerning or shaping.

use unicode_normalization::char::{compose, is_combining_mark};

use super::fallback::Bitmap;
use super::font::{CAP_HEIGHT, Glyph};
use super::outline::At;

/// How a character is drawn.
#[derive(Clone, Copy)]
pub enum Letter {
    Font(Glyph),
    Fallback(Bitmap),
}

impl Letter {
    fn of(c: char) -> Letter {
        let letter = Glyph::of(c).map(Letter::Font);
        letter
            .or_else(|| Bitmap::of(c).map(Letter::Fallback))
            .unwrap_or(Letter::Font(Glyph::MISSING))
    }

    fn advance(self) -> f32 {
        match self {
            Letter::Font(glyph) => glyph.advance(),
            Letter::Fallback(bitmap) => bitmap.advance(),
        }
    }
}

/// A line of text, placed in a drawing.
pub struct TextLine {
    pub text: String,
    /// Each letter with its distance from `origin`, in font units.
    pub letters: Vec<(Letter, f32)>,
    /// The left end of the baseline.
    pub origin: At,
    /// In pixels.
    pub width: f32,
    /// Pixels to a font unit.
    pub scale: f32,
}

impl TextLine {
    /// Centres `text` on `middle`, with capitals `height` tall.
    pub fn new(text: &str, middle: At, height: f32) -> TextLine {
        let mut letters = Vec::new();
        let mut advance = 0.0;
        for letter in composed(text).into_iter().map(Letter::of) {
            letters.push((letter, advance));
            advance += letter.advance();
        }
        let scale = height / CAP_HEIGHT;
        let width = advance * scale;
        TextLine {
            text: text.to_owned(),
            letters,
            origin: (middle.0 - width / 2.0, middle.1 + height / 2.0),
            width,
            scale,
        }
    }

    /// Whether the font has every character, and none needs to be placed over another.
    pub fn is_in_font(&self) -> bool {
        let has_glyph = |c| !is_combining_mark(c) && Glyph::of(c).is_some();
        self.text.chars().all(has_glyph)
    }
}

/// The width of `text` when its capitals are `height` tall.
pub fn text_width(text: &str, height: f32) -> f32 {
    TextLine::new(text, (0.0, 0.0), height).width
}

/// Joins each combining mark to its letter. A mark is dropped if Unicode has no such joined letter.
fn composed(text: &str) -> Vec<char> {
    let mut letters = Vec::new();
    for c in text.chars() {
        if !is_combining_mark(c) {
            letters.push(c);
        } else if let Some(last) = letters.last_mut() {
            *last = compose(*last, c).unwrap_or(*last);
        }
    }
    letters
}
