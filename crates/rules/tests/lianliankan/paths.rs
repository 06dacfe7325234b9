//! Which pairs match, by which path, and what is left afterwards.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tengen_rules::lianliankan::{Corner, Mismatch, Pair, Tiles};

use crate::{any_match, brute_force, diagram, pair, shapes};

fn corners<const N: usize>(corners: [[i8; 2]; N]) -> Result<Vec<Corner>, Mismatch> {
    Ok(corners.map(Corner::from).to_vec())
}

#[test]
fn a_path_lists_its_ends_and_its_turns() {
    let tiles = diagram(&["1..1", "2.3.", "3..2"], false, false);
    assert_eq!(tiles.path(pair([3, 0], [0, 0])), corners([[3, 0], [0, 0]]));
    assert_eq!(
        tiles.path(pair([2, 1], [0, 2])),
        corners([[2, 1], [2, 2], [0, 2]])
    );
    assert_eq!(
        tiles.path(pair([0, 1], [3, 2])),
        corners([[0, 1], [1, 1], [1, 2], [3, 2]])
    );
}

#[test]
fn a_path_leaves_the_board_only_with_border_paths() {
    let (rows, ends) = (["1221", "3443"], pair([0, 0], [3, 0]));
    assert_eq!(
        diagram(&rows, false, true).path(ends),
        corners([[0, 0], [0, -1], [3, -1], [3, 0]])
    );
    assert_eq!(
        diagram(&rows, false, false).path(ends),
        Err(Mismatch::NoPath)
    );
}

#[test]
fn a_refusal_says_why() {
    let tiles = diagram(&["12..", "21.."], false, true);
    for (second, why) in [
        ([4, 0], Mismatch::OffBoard),
        ([255, 255], Mismatch::OffBoard),
        ([0, 0], Mismatch::SameCell),
        ([2, 0], Mismatch::Empty),
        ([1, 0], Mismatch::TilesDiffer),
        ([1, 1], Mismatch::NoPath),
    ] {
        assert_eq!(tiles.path(pair([0, 0], second)), Err(why));
    }
}

#[test]
fn tiles_fall_only_with_gravity() {
    for (gravity, after) in [
        (false, ["2334", ".224", ".233"]),
        (true, [".334", ".224", "2233"]),
    ] {
        let mut tiles = diagram(&["2334", "1224", "1233"], gravity, true);
        tiles.remove(pair([0, 1], [0, 2]));
        assert_eq!(tiles, diagram(&after, gravity, true));
    }
}

/// Walks a path, checks each cell on it, and gives its turns and its length.
fn walked_cost(tiles: &Tiles, ends: Pair, path: &[Corner]) -> (usize, usize) {
    let mut cell = (i32::from(ends.first.x), i32::from(ends.first.y));
    assert_eq!(cell, (path[0].x.into(), path[0].y.into()));
    let mut length = 0;
    for corner in &path[1..] {
        let to = (i32::from(corner.x), i32::from(corner.y));
        assert!((to.0 == cell.0) != (to.1 == cell.1), "{path:?} is crooked");
        while cell != to {
            assert!(length == 0 || brute_force::is_open(tiles, cell));
            cell.0 += (to.0 - cell.0).signum();
            cell.1 += (to.1 - cell.1).signum();
            length += 1;
        }
    }
    assert_eq!(cell, (ends.second.x.into(), ends.second.y.into()));
    (path.len() - 2, length)
}

#[test]
fn the_search_agrees_with_brute_force() {
    let mut random = StdRng::seed_from_u64(1);
    let mut by_turns = [0; 3];
    for _ in 0..400 {
        let (width, height) = (random.random_range(4..=30), random.random_range(2..=16));
        let shape = shapes(width, height, 1)[random.random_range(0..4)];
        let crowding = random.random_range(0.05..0.9);
        let cells = shape
            .points()
            .map(|_| u8::from(random.random_bool(crowding)));
        let tiles = Tiles::new(shape, cells.collect());
        let cells: Vec<_> = tiles.standing().map(|(cell, _)| cell).collect();
        for &first in cells.iter().take(60) {
            let second = cells[random.random_range(0..cells.len())];
            if first == second {
                continue;
            }
            let ends = Pair { first, second };
            let path = tiles.path(ends).ok();
            let cost = path.map(|path| walked_cost(&tiles, ends, &path));
            assert_eq!(
                cost,
                brute_force::best_cost(&tiles, ends),
                "{ends:?} on {tiles:?}"
            );
            if let Some((turns, _)) = cost {
                by_turns[turns] += 1;
            }
        }
    }
    assert!(by_turns.iter().all(|&count| count > 300), "{by_turns:?}");
}

#[test]
fn a_board_has_a_pair_exactly_when_some_path_exists() {
    let mut random = StdRng::seed_from_u64(2);
    let mut dead_ends = 0;
    for shape in shapes(6, 4, 12).repeat(200) {
        let cells = shape.points().map(|_| random.random_range(0..=12));
        let tiles = Tiles::new(shape, cells.collect());
        assert_eq!(tiles.has_pair(), any_match(&tiles, &mut random).is_some());
        dead_ends += usize::from(!tiles.has_pair());
    }
    assert!(dead_ends > 0);
}
