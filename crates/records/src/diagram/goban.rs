//! Draws a board of stones.

use tengen_rules::{Color, Point};

use super::figure::Figure;
use crate::drawing::{At, Drawing, Ink, Label, Outline};

/// From one line to the next.
const PITCH: f32 = 44.0;
const STONE: f32 = 20.5;
/// From the edge of the wood to the first line, with room for the coordinates.
const BORDER: f32 = 52.0;
const COORDINATES: f32 = 36.0;

const WOOD: Ink = Ink(0xecd29b);
const LINE: Ink = Ink(0x4a3a22);

pub fn size(figure: &Figure) -> At {
    let side = PITCH * f32::from(figure.board.size() - 1) + 2.0 * BORDER + 1.0;
    (side, side)
}

pub fn draw(drawing: &mut Drawing, figure: &Figure, origin: At) {
    drawing.fill(Outline::rectangle(origin, size(figure), 8.0), WOOD);
    // Half a pixel in, a line one pixel wide is sharp.
    let along = |from: f32, index: u8| from + BORDER + 0.5 + PITCH * f32::from(index);
    let centre = |point: Point| (along(origin.0, point.x), along(origin.1, point.y));
    grid(drawing, figure, centre);

    if let [first, .., last] = figure.winning_line[..] {
        drawing.line(centre(first), centre(last), Ink::RED, 12.0);
    }
    for &point in &figure.winning_line {
        drawing.disc(centre(point), STONE + 4.0, Ink::RED);
    }
    for &point in &figure.forbidden {
        drawing.disc(centre(point), 13.0, WOOD);
        cross(drawing, centre(point), Ink::RED);
    }
    for &point in &figure.ko {
        let (x, y) = centre(point);
        let square = Outline::rectangle((x - 9.0, y - 9.0), (18.0, 18.0), 0.0);
        drawing.fill(square.clone(), WOOD);
        drawing.stroke(square, LINE, 2.0);
    }

    let numbers = figure.numbers();
    for (point, color) in figure.board.stones() {
        let at = centre(point);
        if figure.dead.contains(&point) {
            dead_stone(drawing, at, color);
        } else {
            stone(
                drawing,
                at,
                color,
                numbers.get(&point),
                figure.last() == Some(point),
            );
        }
    }
}

fn grid(drawing: &mut Drawing, figure: &Figure, centre: impl Fn(Point) -> At) {
    let last = figure.board.size() - 1;
    let ((left, top), (right, bottom)) = (centre(Point::new(0, 0)), centre(Point::new(last, last)));
    for index in 0..=last {
        let (x, y) = centre(Point::new(index, index));
        drawing.line((x, top), (x, bottom), LINE, 1.0);
        drawing.line((left, y), (right, y), LINE, 1.0);

        let column = figure.notation.column(index).to_string();
        let row = (last + 1 - index).to_string();
        for (text, at) in [
            (&column, (x, top - COORDINATES - 1.0)),
            (&column, (x, bottom + COORDINATES)),
            (&row, (left - COORDINATES, y)),
            (&row, (right + COORDINATES, y)),
        ] {
            drawing.label(Label {
                text,
                at,
                height: 11.5,
                ink: LINE,
            });
        }
    }
    drawing.stroke(
        Outline::rectangle((left, top), (right - left, bottom - top), 0.0),
        LINE,
        2.6,
    );
    for &star in &figure.stars {
        drawing.disc(centre(star), 4.0, LINE);
    }
}

/// The stone's own ink, and the one that shows on it.
fn inks(color: Color) -> (Ink, Ink) {
    match color {
        Color::Black => (Ink::BLACK, Ink::WHITE),
        Color::White => (Ink::WHITE, Ink::BLACK),
    }
}

fn stone(drawing: &mut Drawing, at: At, color: Color, number: Option<&usize>, is_last: bool) {
    let (face, ink) = inks(color);
    drawing.disc(at, STONE, Ink::BLACK);
    if color == Color::White {
        drawing.disc(at, STONE - 1.3, face);
    }
    if is_last {
        drawing.disc(at, STONE - 2.4, Ink(0xf03528));
        drawing.disc(at, STONE - 5.2, face);
    }
    if let Some(number) = number {
        let text = &number.to_string();
        let room = if is_last { 26.0 } else { 31.0 };
        drawing.label_within(
            Label {
                text,
                at,
                height: 14.5,
                ink,
            },
            room,
        );
    }
}

fn dead_stone(drawing: &mut Drawing, at: At, color: Color) {
    let (face, ink) = inks(color);
    drawing.disc(at, STONE, Ink::BLACK.mixed(WOOD, 0.5));
    drawing.disc(at, STONE - 1.3, face.mixed(WOOD, 0.5));
    cross(drawing, at, ink);
}

fn cross(drawing: &mut Drawing, at: At, ink: Ink) {
    drawing.stroke(Outline::from_svg("M-1 -1L1 1M1 -1L-1 1", at, 7.5), ink, 3.0);
}
