//! A face for each of the 240 kinds of tile: an emblem, a colour, and a light or a dark ground.
//!
//! Each also bears its number, for those who cannot tell the colours apart.

use crate::drawing::{At, Drawing, Ink, Label, Outline};

/// A tile's width and height.
pub const TILE: At = (42.0, 52.0);
/// How much of a tile's side shows below its face.
const THICKNESS: f32 = 3.0;

/// Each fits a square from -10 to 10.
const EMBLEMS: [&str; 12] = [
    // Disc, triangle, heart, square.
    "M9 0Q9 3.7 6.4 6.4Q3.7 9 0 9Q-3.7 9 -6.4 6.4Q-9 3.7 -9 0Q-9 -3.7 -6.4 -6.4Q-3.7 -9 0 -9Q3.7 -9 6.4 -6.4Q9 -3.7 9 0",
    "M0 -9.5L10 8L-10 8",
    "M0 9.5Q-10 2 -10 -3.5Q-10 -8.6 -5 -8.6Q-1.6 -8.6 0 -5Q1.6 -8.6 5 -8.6Q10 -8.6 10 -3.5Q10 2 0 9.5",
    "M-8 -8L8 -8L8 8L-8 8",
    // Star, moon, cross, diamond.
    "M0 -10L2.8 -3.3L10.2 -2.8L4.6 2L6.3 9.2L0 5.3L-6.3 9.2L-4.6 2L-10.2 -2.8L-2.8 -3.3",
    "M3 -9.5Q-8.5 -9.5 -8.5 0Q-8.5 9.5 1.5 9.5Q6 9.5 9 5.5Q-1.5 6.5 -1.5 -2Q-1.5 -7 3 -9.5",
    "M-3 -9.5L3 -9.5L3 -3L9.5 -3L9.5 3L3 3L3 9.5L-3 9.5L-3 3L-9.5 3L-9.5 -3L-3 -3",
    "M0 -10.5L8 0L0 10.5L-8 0",
    // Drop, hourglass, bolt, bars.
    "M0 -10.5Q7.2 -1.5 7.2 3Q7.2 10 0 10Q-7.2 10 -7.2 3Q-7.2 -1.5 0 -10.5",
    "M-8 -9L8 -9L1.5 0L8 9L-8 9L-1.5 0",
    "M4 -10.5L-7.5 2L-1 2L-4 10.5L7.5 -2.5L1 -2.5",
    "M-9 -8.5L9 -8.5L9 -4.5L-9 -4.5M-9 -2L9 -2L9 2L-9 2M-9 4.5L9 4.5L9 8.5L-9 8.5",
];

const COLORS: [u32; 10] = [
    0xd62828, 0x1d5fd1, 0xe87a00, 0x1a9641, 0x8031b8, 0x24242a, 0xe0459c, 0x0a9aa8, 0x8a5426,
    0xa39400,
];

/// The emblem, the colour, and whether the ground is dark. Kinds that share an emblem step
/// through the colours, and every second one is reversed.
fn face(kind: u8) -> (usize, usize, bool) {
    let index = usize::from(kind - 1);
    let (round, emblem) = (index / EMBLEMS.len(), index % EMBLEMS.len());
    let is_dark = round % 2 == 1;
    let color = emblem + 3 * (round / 2) + usize::from(is_dark);
    (emblem, color % COLORS.len(), is_dark)
}

/// `kind` must not be 0.
pub fn draw(drawing: &mut Drawing, kind: u8, (x, y): At) {
    let (emblem, color, is_dark) = face(kind);
    let color = Ink(COLORS[color]);
    let (ground, ink) = match is_dark {
        true => (color, Ink::WHITE),
        false => (Ink::PAPER.mixed(color, 0.07), color),
    };
    let corner = (x - TILE.0 / 2.0, y - TILE.1 / 2.0);
    drawing.fill(
        Outline::rectangle(corner, TILE, 6.0),
        ground.mixed(Ink::BLACK, 0.35),
    );
    drawing.fill(
        Outline::rectangle(corner, (TILE.0, TILE.1 - THICKNESS), 6.0),
        ground,
    );
    drawing.fill(Outline::from_svg(EMBLEMS[emblem], (x, y - 7.0), 1.35), ink);
    drawing.label(Label {
        text: &kind.to_string(),
        at: (x, y + 15.0),
        height: 9.0,
        ink: if is_dark { Ink::WHITE } else { Ink::BLACK },
    });
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    #[test]
    fn no_two_kinds_share_a_face() {
        assert_eq!(
            (1..=240).map(super::face).collect::<HashSet<_>>().len(),
            240
        );
    }
}
