//! A drawing as SVG.

use std::collections::BTreeSet;

use quick_xml::escape::escape;

use super::canvas::{Drawing, Mark};
use super::font::{EM, Glyph};
use super::ink::Ink;
use super::layout::{Letter, TextLine};
use super::outline::{At, Outline, Step};

impl Drawing {
    pub fn svg(&self) -> String {
        let Drawing { width, height, .. } = self;
        let mut lines = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" fill="none" stroke-linecap="round" stroke-linejoin="round">"#
            ),
            format!("<title>{}</title>", escape(&self.title)),
            glyph_definitions(&self.marks),
            format!(
                r#"<rect width="{width}" height="{height}" fill="{}"/>"#,
                hex(Ink::PAPER)
            ),
        ];
        lines.extend(self.marks.iter().map(element));
        lines.join("\n") + "\n</svg>\n"
    }
}

fn element(mark: &Mark) -> String {
    match mark {
        Mark::Fill(outline, ink) => {
            format!(r#"<path d="{}" fill="{}"/>"#, path(outline), hex(*ink))
        }
        Mark::Stroke(outline, ink, width) => format!(
            r#"<path d="{}" stroke="{}" stroke-width="{}"/>"#,
            path(outline),
            hex(*ink),
            short(*width)
        ),
        Mark::Disc((x, y), radius, ink) => format!(
            r#"<circle cx="{}" cy="{}" r="{}" fill="{}"/>"#,
            short(*x),
            short(*y),
            short(*radius),
            hex(*ink)
        ),
        Mark::Text(line, ink) if line.is_in_font() => glyph_references(line, *ink),
        // The viewer's fonts draw and shape other scripts better than the fallback does.
        Mark::Text(line, ink) => format!(
            r#"<text x="{}" y="{}" font-size="{}" fill="{}" font-family="sans-serif" text-anchor="middle">{}</text>"#,
            short(line.origin.0 + line.width / 2.0),
            short(line.origin.1),
            short(EM * line.scale),
            hex(*ink),
            escape(&line.text)
        ),
    }
}

/// Defines each glyph once, which keeps a board with hundreds of move numbers short.
fn glyph_definitions(marks: &[Mark]) -> String {
    let mut used = BTreeSet::new();
    for mark in marks {
        if let Mark::Text(line, _) = mark
            && line.is_in_font()
        {
            used.extend(glyphs(line).map(|(glyph, _)| glyph));
        }
    }
    let define = |glyph: Glyph| {
        let (id, path) = (glyph.id(), path(&glyph.outline()));
        format!(r#"<path id="noto{id}" d="{path}"/>"#)
    };
    format!(
        "<defs>{}</defs>",
        String::from_iter(used.into_iter().map(define))
    )
}

fn glyph_references(line: &TextLine, ink: Ink) -> String {
    let refer =
        |(glyph, x): (Glyph, f32)| format!(r##"<use href="#noto{}" x="{x}"/>"##, glyph.id());
    format!(
        r#"<g transform="translate({} {}) scale({:.6})" fill="{}">{}</g>"#,
        short(line.origin.0),
        short(line.origin.1),
        line.scale,
        hex(ink),
        String::from_iter(glyphs(line).map(refer))
    )
}

fn glyphs(line: &TextLine) -> impl Iterator<Item = (Glyph, f32)> {
    line.letters.iter().filter_map(|&(letter, x)| match letter {
        Letter::Font(glyph) => Some((glyph, x)),
        Letter::Fallback(_) => None,
    })
}

fn path(outline: &Outline) -> String {
    let pair = |(x, y): At| format!("{} {}", short(x), short(y));
    let step = |step: &Step| match *step {
        Step::Move(to) => format!("M{}", pair(to)),
        Step::Line(to) => format!("L{}", pair(to)),
        Step::Curve(control, to) => format!("Q{} {}", pair(control), pair(to)),
    };
    outline.0.iter().map(step).collect()
}

/// A tenth of a pixel is as fine as anyone sees.
fn short(length: f32) -> f32 {
    (length * 10.0).round() / 10.0
}

fn hex(ink: Ink) -> String {
    format!("#{:06x}", ink.0)
}
