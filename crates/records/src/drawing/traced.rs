//! Letters of other scripts, made by joining the dots of GNU Unifont's.

use std::fmt::Write;

use super::glyphs::CAPITAL;

/// The lowest row of a capital, in Unifont's 16.
const BASELINE_ROW: f32 = 13.0;

/// A character's width and design, in the units of `glyphs`.
pub fn glyph(c: char) -> Option<(f32, String)> {
    let dots = unifont::get_glyph(c)?;
    let is_set = |x: isize, y: isize| x >= 0 && dots.get_pixel(x as usize, y as usize);
    // Narrow capitals then match the alphabet's, and ideographs stand a little over and under it.
    let (pitch, width) = if dots.is_fullwidth() {
        (1.25, 17.0)
    } else {
        (1.55, 9.0)
    };
    let at = |x: isize, y: isize| {
        let down = CAPITAL + (y as f32 - BASELINE_ROW) * pitch;
        format!("{} {down}", (x as f32 - 0.5) * pitch)
    };
    let mut design = String::new();
    for (x, y) in (0..16).flat_map(|y| (0..16).map(move |x| (x, y))) {
        for (across, down) in [(0, 0), (1, 0), (0, 1), (1, 1), (-1, 1)] {
            let (to_x, to_y) = (x + across, y + down);
            let cuts_corner = across * down != 0 && (is_set(to_x, y) || is_set(x, to_y));
            if is_set(x, y) && is_set(to_x, to_y) && !cuts_corner {
                write!(design, "M{}L{}", at(x, y), at(to_x, to_y)).ok()?;
            }
        }
    }
    Some((width, design))
}
