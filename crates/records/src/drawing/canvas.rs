//! A drawing as a list of shapes and labels, before it is given a file format.

use super::ink::Ink;
use super::layout::{TextLine, text_width};
use super::outline::{At, Outline};

/// One line of text, by its middle and the height of its capitals.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub text: &'a str,
    pub at: At,
    pub height: f32,
    pub ink: Ink,
}

pub(super) enum Mark {
    Fill(Outline, Ink),
    /// With round ends and corners.
    Stroke(Outline, Ink, f32),
    /// Kept whole, rather than as an outline, to keep SVG short.
    Disc(At, f32, Ink),
    Text(TextLine, Ink),
}

/// Marks on paper, each over those before it.
pub struct Drawing {
    pub(super) width: u32,
    pub(super) height: u32,
    /// One printable line, for those who cannot see the picture.
    pub(super) title: String,
    pub(super) marks: Vec<Mark>,
}

impl Drawing {
    pub fn new(width: f32, height: f32, title: &str) -> Drawing {
        Drawing {
            width: width.ceil().max(1.0) as u32,
            height: height.ceil().max(1.0) as u32,
            title: title.to_owned(),
            marks: Vec::new(),
        }
    }

    pub fn fill(&mut self, outline: Outline, ink: Ink) {
        self.marks.push(Mark::Fill(outline, ink));
    }

    pub fn stroke(&mut self, outline: Outline, ink: Ink, width: f32) {
        self.marks.push(Mark::Stroke(outline, ink, width));
    }

    pub fn line(&mut self, from: At, to: At, ink: Ink, width: f32) {
        self.stroke(Outline::through([from, to]), ink, width);
    }

    pub fn disc(&mut self, centre: At, radius: f32, ink: Ink) {
        self.marks.push(Mark::Disc(centre, radius, ink));
    }

    pub fn label(&mut self, label: Label) {
        let line = TextLine::new(label.text, label.at, label.height);
        self.marks.push(Mark::Text(line, label.ink));
    }

    /// A label, made smaller if it would be wider than `room`.
    pub fn label_within(&mut self, label: Label, room: f32) {
        let height = label.height.min(room / text_width(label.text, 1.0));
        self.label(Label { height, ..label });
    }
}
