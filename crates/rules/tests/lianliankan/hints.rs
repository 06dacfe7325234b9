//! Hints, on the layout's own order and off it.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tengen_rules::lianliankan::{Layout, Tiles};

use crate::{any_match, diagram, shapes};

/// Follows the hints to their end, and tells whether the first promised to clear the board.
fn follow(mut tiles: Tiles, layout: &Layout) -> bool {
    let at_first = tiles.hint(layout).is_some_and(|hint| hint.keeps_clearable);
    let mut promised = false;
    while let Some(hint) = tiles.hint(layout) {
        assert!(hint.keeps_clearable || !promised, "a promise was withdrawn");
        promised = hint.keeps_clearable;
        assert!(tiles.path(hint.pair).is_ok());
        tiles.remove(hint.pair);
    }
    assert!(!tiles.has_pair());
    assert!(tiles.left() == 0 || !promised, "a promise was broken");
    at_first
}

#[test]
fn hints_clear_every_deal_and_every_shuffle() {
    for (width, height, kinds) in [(4, 2, 4), (6, 4, 1), (14, 8, 56), (30, 16, 36)] {
        for shape in shapes(width, height, kinds) {
            let deal = Layout::deal(shape, 5);
            let mut tiles = Tiles::new(shape, deal.tiles.clone());
            assert!(follow(tiles.clone(), &deal));

            tiles.remove(deal.order[0]);
            let shuffle = tiles.shuffle(6);
            assert!(follow(Tiles::new(shape, shuffle.tiles.clone()), &shuffle));
        }
    }
}

#[test]
fn after_other_matches_hints_mostly_find_a_way_and_keep_their_word() {
    let mut random = StdRng::seed_from_u64(7);
    for shape in shapes(10, 6, 15) {
        let promises = (0..25).filter(|&seed| {
            let layout = Layout::deal(shape, seed);
            let mut tiles = Tiles::new(shape, layout.tiles.clone());
            for _ in 0..random.random_range(1..20) {
                if let Some(pair) = any_match(&tiles, &mut random) {
                    tiles.remove(pair);
                }
            }
            follow(tiles, &layout)
        });
        let promises = promises.count();
        assert!(promises >= 15, "{promises} of 25 for {shape:?}");
    }
}

#[test]
fn a_lost_board_gets_a_hint_without_a_promise() {
    let mut tiles = diagram(&["1233", "21.."], false, false);
    let layout = tiles.shuffle(0);
    let hint = tiles.hint(&layout).expect("the threes match");
    assert!(!hint.keeps_clearable);
    tiles.remove(hint.pair);
    assert_eq!(tiles.hint(&layout), None);
}
