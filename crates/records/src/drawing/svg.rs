//! A drawing as SVG.

use quick_xml::escape::escape;

use super::canvas::{Drawing, Mark};
use super::ink::Ink;
use super::outline::{At, Outline, Step};

/// How much of a typical font's size its capitals take.
const CAPITAL_SHARE: f32 = 0.72;

impl Drawing {
    pub fn svg(&self) -> String {
        let Drawing { width, height, .. } = self;
        let mut lines = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" fill="none" stroke-linecap="round" stroke-linejoin="round">"#
            ),
            format!("<title>{}</title>", escape(&self.title)),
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
        Mark::Foreign(text, (x, y), height, ink) => format!(
            r#"<text x="{}" y="{}" font-size="{}" fill="{}" font-family="sans-serif" text-anchor="middle">{}</text>"#,
            short(*x),
            short(y + height / 2.0),
            short(height / CAPITAL_SHARE),
            hex(*ink),
            escape(text)
        ),
    }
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
