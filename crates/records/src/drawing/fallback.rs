//! Characters that Noto Sans lacks, drawn by joining the pixels of GNU Unifont's bitmaps.

use super::font::CAP_HEIGHT;
use super::outline::{Outline, Step};

/// The width of the pen, in font units. It is fine because an ideograph's strokes lie close.
pub const STROKE_WIDTH: f32 = 0.095 * CAP_HEIGHT;

/// The lowest row of a capital, of Unifont's 16.
const BASELINE_ROW: f32 = 13.0;

/// One of Unifont's glyphs.
#[derive(Clone, Copy)]
pub struct Bitmap(&'static unifont::Glyph);

impl Bitmap {
    pub fn of(c: char) -> Option<Bitmap> {
        unifont::get_glyph(c).map(Bitmap)
    }

    /// The distance to the start of the next glyph, in font units.
    pub fn advance(self) -> f32 {
        self.0.get_width() as f32 * self.pixel_size()
    }

    /// The lines to stroke, in font units from the left end of the baseline, with y downwards.
    pub fn outline(self) -> Outline {
        let is_set = |x: isize, y: isize| x >= 0 && self.0.get_pixel(x as usize, y as usize);
        let size = self.pixel_size();
        let at = |x: isize, y: isize| ((x as f32 + 0.5) * size, (y as f32 - BASELINE_ROW) * size);
        let mut steps = Vec::new();
        for (x, y) in (0..16).flat_map(|y| (0..16).map(move |x| (x, y))) {
            for (across, down) in [(0, 0), (1, 0), (0, 1), (1, 1), (-1, 1)] {
                let (to_x, to_y) = (x + across, y + down);
                let cuts_corner = across * down != 0 && (is_set(to_x, y) || is_set(x, to_y));
                if is_set(x, y) && is_set(to_x, to_y) && !cuts_corner {
                    steps.extend([Step::Move(at(x, y)), Step::Line(at(to_x, to_y))]);
                }
            }
        }
        Outline(steps)
    }

    /// At these sizes, narrow capitals match Noto's and ideographs are a little taller.
    fn pixel_size(self) -> f32 {
        CAP_HEIGHT * if self.0.is_fullwidth() { 0.09 } else { 0.11 }
    }
}
