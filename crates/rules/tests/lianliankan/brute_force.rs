//! The plain path search, cell by cell, that the real one is tested and timed against.

use tengen_rules::lianliankan::{Pair, Tiles};

type Cell = (i32, i32);

/// The turns and the length of the best path, found by walking every path there is.
pub fn best_cost(tiles: &Tiles, pair: Pair) -> Option<(usize, usize)> {
    let [from, goal] = [pair.first, pair.second].map(|cell| (cell.x.into(), cell.y.into()));
    let mut best = None;
    for heading in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
        walk(tiles, from, heading, goal, (0, 0), &mut best);
    }
    best
}

/// Whether a path may cross `cell`.
pub fn is_open(tiles: &Tiles, (x, y): Cell) -> bool {
    let shape = tiles.shape();
    let (width, height) = (i32::from(shape.width), i32::from(shape.height));
    if (0..width).contains(&x) && (0..height).contains(&y) {
        return tiles.cells()[(y * width + x) as usize] == 0;
    }
    shape.border_paths && (-1..=width).contains(&x) && (-1..=height).contains(&y)
}

fn walk(
    tiles: &Tiles,
    mut cell: Cell,
    (dx, dy): Cell,
    goal: Cell,
    (turns, mut length): (usize, usize),
    best: &mut Option<(usize, usize)>,
) {
    loop {
        cell = (cell.0 + dx, cell.1 + dy);
        length += 1;
        if cell == goal && best.is_none_or(|best| (turns, length) < best) {
            *best = Some((turns, length));
        }
        if !is_open(tiles, cell) {
            return;
        }
        if turns < 2 {
            walk(tiles, cell, (dy, dx), goal, (turns + 1, length), best);
            walk(tiles, cell, (-dy, -dx), goal, (turns + 1, length), best);
        }
    }
}
