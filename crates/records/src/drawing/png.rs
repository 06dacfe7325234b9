//! A drawing as PNG.

use std::collections::BTreeMap;

use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform,
};

use super::canvas::{Drawing, Mark};
use super::fallback;
use super::font::Glyph;
use super::ink::Ink;
use super::layout::{Letter, TextLine};
use super::outline::{Outline, Step};

impl Drawing {
    pub fn png(&self) -> Vec<u8> {
        let mut pixmap = Pixmap::new(self.width, self.height).expect("a drawing has an area");
        pixmap.fill(color(Ink::PAPER));
        let mut glyphs = BTreeMap::new();
        for mark in &self.marks {
            match mark {
                Mark::Fill(outline, ink) => fill(&mut pixmap, path(outline), *ink),
                Mark::Stroke(outline, ink, width) => stroke(&mut pixmap, outline, *ink, *width),
                Mark::Disc((x, y), radius, ink) => {
                    fill(&mut pixmap, PathBuilder::from_circle(*x, *y, *radius), *ink);
                }
                Mark::Text(line, ink) => text(&mut pixmap, line, *ink, &mut glyphs),
            }
        }
        self.encode(&pixmap)
            .expect("the pixels fit the header, and memory takes any write")
    }

    fn encode(&self, pixmap: &Pixmap) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        // The paper is opaque, so the premultiplied pixels are plain ones too.
        encoder.set_color(png::ColorType::Rgba);
        encoder.add_itxt_chunk("Title".to_owned(), self.title.clone())?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixmap.data())?;
        writer.finish()?;
        Ok(file)
    }
}

/// `glyphs` caches the outlines that have been read from the font.
fn text(pixmap: &mut Pixmap, line: &TextLine, ink: Ink, glyphs: &mut BTreeMap<Glyph, Outline>) {
    let (mut filled, mut stroked) = (Outline::default(), Outline::default());
    for &(letter, offset) in &line.letters {
        let origin = (line.origin.0 + offset * line.scale, line.origin.1);
        match letter {
            Letter::Font(glyph) => {
                let outline = glyphs.entry(glyph).or_insert_with(|| glyph.outline());
                filled.0.extend(outline.placed(origin, line.scale).0);
            }
            Letter::Fallback(bitmap) => {
                stroked
                    .0
                    .extend(bitmap.outline().placed(origin, line.scale).0);
            }
        }
    }
    fill(pixmap, path(&filled), ink);
    stroke(pixmap, &stroked, ink, fallback::STROKE_WIDTH * line.scale);
}

fn fill(pixmap: &mut Pixmap, path: Option<Path>, ink: Ink) {
    if let Some(path) = path {
        pixmap.fill_path(
            &path,
            &paint(ink),
            FillRule::Winding,
            Transform::identity(),
            None,
        );
    }
}

fn stroke(pixmap: &mut Pixmap, outline: &Outline, ink: Ink, width: f32) {
    let pen = Stroke {
        width,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    fill(
        pixmap,
        path(outline).and_then(|path| path.stroke(&pen, 1.0)),
        ink,
    );
}

/// `None` for an outline with nothing in it.
fn path(outline: &Outline) -> Option<Path> {
    let mut path = PathBuilder::new();
    for &step in &outline.0 {
        match step {
            Step::Move((x, y)) => path.move_to(x, y),
            Step::Line((x, y)) => path.line_to(x, y),
            Step::Curve((via_x, via_y), (x, y)) => path.quad_to(via_x, via_y, x, y),
        }
    }
    path.finish()
}

fn paint(ink: Ink) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(color(ink));
    paint
}

fn color(ink: Ink) -> Color {
    let [red, green, blue] = ink.channels();
    Color::from_rgba8(red, green, blue, u8::MAX)
}
