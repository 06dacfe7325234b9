//! Vector pictures that come out the same as SVG and as PNG, with no font from anywhere.

mod glyphs;
mod lettering;
mod outline;
mod png;
mod svg;
mod traced;

pub use lettering::text_width;
pub use outline::Outline;

/// Pixels from the top left.
pub type At = (f32, f32);

/// Red, green and blue, as in `0xff8000`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink(pub u32);

impl Ink {
    pub const BLACK: Ink = Ink(0x1b1b1d);
    pub const WHITE: Ink = Ink(0xffffff);
    pub const PAPER: Ink = Ink(0xfbf8f1);
    pub const GREY: Ink = Ink(0x5f5a52);
    pub const RED: Ink = Ink(0xc81e1e);

    fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// This ink with a `share`, from 0 to 1, of `other`.
    pub fn mixed(self, other: Ink, share: f32) -> Ink {
        let channels = self.channels().into_iter().zip(other.channels());
        let mix = |(a, b)| (f32::from(a) * (1.0 - share) + f32::from(b) * share) as u32;
        Ink(channels.map(mix).fold(0, |ink, channel| ink << 8 | channel))
    }
}

/// One line of text, by its middle and the height of its capitals.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub text: &'a str,
    pub at: At,
    pub height: f32,
    pub ink: Ink,
}

enum Mark {
    Fill(Outline, Ink),
    /// With round ends and corners.
    Stroke(Outline, Ink, f32),
    /// Kept whole, rather than as an outline, to keep SVG short.
    Disc(At, f32, Ink),
    /// Text with letters that the alphabet lacks, which SVG leaves to its viewer.
    Foreign(String, At, f32, Ink),
}

/// Marks on paper, each over those before it.
pub struct Drawing {
    width: u32,
    height: u32,
    /// One printable line, for those who cannot see the picture.
    title: String,
    marks: Vec<Mark>,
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

    pub fn label(
        &mut self,
        Label {
            text,
            at,
            height,
            ink,
        }: Label,
    ) {
        if lettering::covers(text) {
            self.stroke(
                lettering::outline(text, at, height),
                ink,
                lettering::pen(height),
            );
        } else {
            self.marks
                .push(Mark::Foreign(text.to_owned(), at, height, ink));
        }
    }

    /// A label, made smaller if it would be wider than `room`.
    pub fn label_within(&mut self, label: Label, room: f32) {
        let height = label.height.min(room / text_width(label.text, 1.0));
        self.label(Label { height, ..label });
    }
}
