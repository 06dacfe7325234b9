//! Lays out Lianliankan boards, each with its coordinates and its last path.

use tengen_rules::lianliankan::{Corner, Tiles};

use super::tile_faces::{self, TILE};
use crate::drawing::{At, Drawing, Ink, Label, Outline};

const GAP: f32 = 4.0;
const PITCH: At = (TILE.0 + GAP, TILE.1 + GAP);
/// The cloth around the tiles, where border paths run.
const RING: f32 = 24.0;
const COORDINATES: f32 = 24.0;
const HEADING: f32 = 34.0;
const BETWEEN_BOARDS: f32 = 16.0;

const CLOTH: Ink = Ink(0x2c5545);
const PATH: Ink = Ink(0xffd23f);

/// One seat's board.
#[derive(Clone, Debug)]
pub struct TileBoard {
    pub tiles: Tiles,
    pub last_path: Vec<Corner>,
    /// Whose board it is and how many tiles it has left.
    pub heading: String,
}

fn cloth_size(board: &TileBoard) -> At {
    let shape = board.tiles.shape();
    (
        PITCH.0 * f32::from(shape.width) + 2.0 * RING,
        PITCH.1 * f32::from(shape.height) + 2.0 * RING,
    )
}

/// Each board's top left and size. Wide boards go one above the other, tall ones side by side.
fn places(boards: &[TileBoard]) -> impl Iterator<Item = (At, At)> {
    boards.iter().scan((0.0, 0.0), |next: &mut At, board| {
        let (width, height) = cloth_size(board);
        let size = (width + 2.0 * COORDINATES, height + COORDINATES + HEADING);
        let place = *next;
        if size.0 > size.1 {
            next.1 += size.1 + BETWEEN_BOARDS;
        } else {
            next.0 += size.0 + BETWEEN_BOARDS;
        }
        Some((place, size))
    })
}

pub fn size(boards: &[TileBoard]) -> At {
    places(boards).fold((0.0, 0.0), |(right, bottom), ((x, y), (width, height))| {
        (right.max(x + width), bottom.max(y + height))
    })
}

pub fn draw(drawing: &mut Drawing, boards: &[TileBoard], origin: At) {
    for (board, ((x, y), _)) in boards.iter().zip(places(boards)) {
        draw_board(
            drawing,
            board,
            (origin.0 + x + COORDINATES, origin.1 + y + COORDINATES),
        );
    }
}

fn draw_board(drawing: &mut Drawing, board: &TileBoard, (left, top): At) {
    let shape = board.tiles.shape();
    let (width, height) = cloth_size(board);
    drawing.fill(
        Outline::rectangle((left, top), (width, height), 10.0),
        CLOTH,
    );

    // The ring is narrower than a cell, so a place in it is pulled in to its middle.
    let along = |index: f32, pitch: f32, length: f32| {
        (RING + pitch * (index + 0.5)).clamp(RING / 2.0, length - RING / 2.0)
    };
    let centre = |x: f32, y: f32| {
        (
            left + along(x, PITCH.0, width),
            top + along(y, PITCH.1, height),
        )
    };

    let mut label = |text: &str, at, height| {
        drawing.label(Label {
            text,
            at,
            height,
            ink: Ink::GREY,
        })
    };
    for x in 0..shape.width {
        label(
            &x.to_string(),
            (centre(x.into(), 0.0).0, top - COORDINATES / 2.0),
            11.0,
        );
    }
    for y in 0..shape.height {
        label(
            &y.to_string(),
            (left - COORDINATES * 0.6, centre(0.0, y.into()).1),
            11.0,
        );
    }
    label(
        &board.heading,
        (left + width / 2.0, top + height + HEADING * 0.55),
        12.0,
    );

    for (cell, &kind) in shape.points().zip(board.tiles.cells()) {
        let at = centre(cell.x.into(), cell.y.into());
        match kind {
            0 => drawing.disc(at, 2.0, CLOTH.mixed(Ink::WHITE, 0.2)),
            kind => tile_faces::draw(drawing, kind, at),
        }
    }

    let place = |corner: &Corner| centre(corner.x.into(), corner.y.into());
    if let [first, .., last] = &board.last_path[..] {
        for (ink, width) in [(Ink::BLACK, 7.0), (PATH, 4.0)] {
            drawing.stroke(
                Outline::through(board.last_path.iter().map(place)),
                ink,
                width,
            );
            drawing.disc(place(first), width / 2.0 + 5.0, ink);
            drawing.disc(place(last), width / 2.0 + 5.0, ink);
        }
    }
}
