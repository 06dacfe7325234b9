//! Lianliankan's rules, on diagrams and on seeded random boards.

mod brute_force;
mod hints;
mod layouts;
mod paths;

use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use tengen_rules::lianliankan::{Pair, Shape, Tiles};

/// One size under each of the four combinations of options.
fn shapes(width: u8, height: u8, kinds: u16) -> [Shape; 4] {
    [(false, false), (false, true), (true, false), (true, true)].map(|(gravity, border_paths)| {
        Shape {
            width,
            height,
            kinds,
            gravity,
            border_paths,
        }
    })
}

/// A board from rows of digits, with `.` for an empty cell.
fn diagram(rows: &[&str], gravity: bool, border_paths: bool) -> Tiles {
    let shape = Shape {
        width: rows[0].len() as u8,
        height: rows.len() as u8,
        kinds: 4,
        gravity,
        border_paths,
    };
    let kind = |mark: char| mark.to_digit(10).unwrap_or(0) as u8;
    Tiles::new(shape, rows.concat().chars().map(kind).collect())
}

fn pair(first: [u8; 2], second: [u8; 2]) -> Pair {
    Pair::from([first.into(), second.into()])
}

/// A legal match, as a player who ignores the hints might make it.
fn any_match(tiles: &Tiles, random: &mut StdRng) -> Option<Pair> {
    let mut cells: Vec<_> = tiles.standing().map(|(cell, _)| cell).collect();
    cells.shuffle(random);
    let pairs_from = |&first| cells.iter().map(move |&second| Pair { first, second });
    let mut pairs = cells.iter().flat_map(pairs_from);
    pairs.find(|&pair| tiles.path(pair).is_ok())
}
