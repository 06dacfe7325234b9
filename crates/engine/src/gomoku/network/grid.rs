//! The board with a margin, so that the cells around a cell lie at fixed distances from it.

use tengen_rules::Point;

/// How far the network looks from a cell, beyond what its shapes tell.
const MARGIN: usize = 3;
/// So wide that a step between two far points is never taken for one between two near ones.
const STRIDE: usize = 27;

/// The place of the first point, and the most by which the places around a place differ from it.
pub const AROUND: usize = MARGIN * STRIDE + MARGIN;
pub const PLACES: usize = places(22);

/// The places that a board of this size uses.
pub const fn places(size: u8) -> usize {
    place(Point::new(size - 1, size - 1)) + AROUND + 1
}

pub const fn place(point: Point) -> usize {
    AROUND + point.y as usize * STRIDE + point.x as usize
}

/// How far across and how far down a step of this many places goes, the short way round.
pub fn extent(places: usize) -> [u8; 2] {
    let down = (places + STRIDE / 2) / STRIDE;
    [places.abs_diff(down * STRIDE) as u8, down as u8]
}

/// A step's index in the slice that reaches [`AROUND`] places to each side of its start.
const fn step(dx: isize, dy: isize) -> usize {
    (AROUND as isize + dy * STRIDE as isize + dx) as usize
}

const fn line(dx: isize, dy: isize) -> [usize; 2 * MARGIN] {
    [
        step(-3 * dx, -3 * dy),
        step(-2 * dx, -2 * dy),
        step(-dx, -dy),
        step(dx, dy),
        step(2 * dx, 2 * dy),
        step(3 * dx, 3 * dy),
    ]
}

const fn leaps(long: isize, short: isize) -> [usize; 8] {
    [
        step(-short, -long),
        step(short, -long),
        step(-long, -short),
        step(long, -short),
        step(-long, short),
        step(long, short),
        step(-short, long),
        step(short, long),
    ]
}

/// The steps along each line, in the board's order of directions.
pub const LINES: [[usize; 2 * MARGIN]; 4] = [line(1, 0), line(0, 1), line(1, 1), line(1, -1)];

/// The steps within the margin that follow no line, in sets of mirror images.
pub const LEAPS: [[usize; 8]; 3] = [leaps(2, 1), leaps(3, 1), leaps(3, 2)];

/// What [`LINES`] and [`LEAPS`] index.
pub type Surroundings<T> = [T; 2 * AROUND + 1];

#[inline(always)]
pub fn around<T>(grid: &[T], place: usize) -> &Surroundings<T> {
    let surroundings = grid[place - AROUND..].first_chunk();
    surroundings.expect("every point has a margin")
}

#[inline(always)]
pub fn around_mut<T>(grid: &mut [T], place: usize) -> &mut Surroundings<T> {
    let surroundings = grid[place - AROUND..].first_chunk_mut();
    surroundings.expect("every point has a margin")
}
