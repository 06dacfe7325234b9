//! Shapes, deals and shuffles.

use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::json;
use tengen_rules::lianliankan::{Corner, Layout, Shape, ShapeError, Tiles};

use crate::{any_match, diagram, pair, shapes};

fn assert_clears(shape: Shape, layout: &Layout) {
    let mut tiles = Tiles::new(shape, layout.tiles.clone());
    for &pair in &layout.order {
        assert!(tiles.path(pair).is_ok(), "{pair:?} on {tiles:?}");
        tiles.remove(pair);
    }
    assert_eq!(tiles.left(), 0, "{shape:?}");
}

fn sorted(cells: &[u8]) -> Vec<u8> {
    let mut cells = cells.to_vec();
    cells.sort_unstable();
    cells
}

#[test]
fn a_shape_that_cannot_work_is_refused_with_the_reason() {
    for (width, height, kinds, verdict) in [
        (4, 2, 1, Ok(())),
        (30, 16, 240, Ok(())),
        (3, 2, 1, Err(ShapeError::Width)),
        (31, 2, 1, Err(ShapeError::Width)),
        (4, 1, 1, Err(ShapeError::Height)),
        (4, 17, 1, Err(ShapeError::Height)),
        (5, 3, 1, Err(ShapeError::OddCells)),
        (4, 2, 0, Err(ShapeError::Kinds { most: 4 })),
        (4, 2, 5, Err(ShapeError::Kinds { most: 4 })),
    ] {
        assert_eq!(shapes(width, height, kinds)[0].check(), verdict);
    }
}

#[test]
fn a_deal_of_every_size_is_full_and_clears() {
    let sizes = Shape::WIDTHS.flat_map(|width| Shape::HEIGHTS.map(move |height| (width, height)));
    for (seed, (width, height)) in sizes.enumerate() {
        let area = u16::from(width) * u16::from(height);
        if area % 2 == 1 {
            continue;
        }
        let kinds = [1, Shape::usual_kinds(width, height), area / 2][seed % 7 % 3];
        for shape in shapes(width, height, kinds) {
            assert_eq!(shape.check(), Ok(()));
            let layout = Layout::deal(shape, seed as u64);
            let mut dealt = sorted(&layout.tiles);
            dealt.dedup();
            assert_eq!(dealt, (1..=kinds as u8).collect::<Vec<_>>());
            assert_clears(shape, &layout);
        }
    }
}

#[test]
fn a_deal_depends_on_its_seed_alone() {
    let shape = shapes(14, 8, 28)[3];
    assert_eq!(Layout::deal(shape, 1), Layout::deal(shape, 1));
    assert_ne!(Layout::deal(shape, 1), Layout::deal(shape, 2));
}

#[test]
fn a_shuffle_at_any_point_keeps_the_tiles_and_clears() {
    let mut random = StdRng::seed_from_u64(3);
    for (width, height, kinds) in [(4, 2, 4), (5, 4, 3), (30, 2, 30), (4, 16, 16), (14, 8, 56)] {
        for shape in shapes(width, height, kinds) {
            let mut tiles = Tiles::new(shape, Layout::deal(shape, 4).tiles);
            while tiles.left() > 0 {
                let layout = tiles.shuffle(tiles.left() as u64);
                assert_eq!(sorted(&layout.tiles), sorted(tiles.cells()));
                assert_clears(shape, &layout);
                match any_match(&tiles, &mut random) {
                    Some(pair) => tiles.remove(pair),
                    None => tiles = Tiles::new(shape, layout.tiles),
                }
            }
        }
    }
}

#[test]
fn a_shuffle_undoes_the_crossed_square() {
    let tiles = diagram(&["12..", "21.."], false, false);
    assert!(!tiles.has_pair());
    for seed in 0..20 {
        assert_clears(tiles.shape(), &tiles.shuffle(seed));
    }
}

#[test]
fn equal_tiles_are_neighbours_at_most_twice_as_often_as_by_chance() {
    for (width, height, deals) in [
        (4, 2, 200),
        (6, 4, 200),
        (30, 2, 60),
        (14, 8, 40),
        (30, 16, 8),
    ] {
        let (row, area) = (usize::from(width), usize::from(width) * usize::from(height));
        let across = (0..area).filter(|i| (i + 1) % row != 0).map(|i| (i, i + 1));
        let sides: Vec<_> = across.chain((row..area).map(|i| (i - row, i))).collect();
        for kinds in [2, Shape::usual_kinds(width, height), area as u16 / 2] {
            for shape in shapes(width, height, kinds) {
                let (mut seen, mut by_chance) = (0, 0.0);
                for seed in 0..deals {
                    let tiles = Layout::deal(shape, seed).tiles;
                    seen += sides.iter().filter(|&&(a, b)| tiles[a] == tiles[b]).count();
                    let runs = sorted(&tiles);
                    let runs = runs.chunk_by(|a, b| a == b);
                    let equal: usize = runs.map(|run| run.len() * (run.len() - 1)).sum();
                    by_chance += (sides.len() * equal) as f64 / (area * (area - 1)) as f64;
                }
                let ratio = seen as f64 / by_chance;
                assert!(ratio <= 2.0, "{ratio:.2} times for {shape:?}");
            }
        }
    }
}

#[test]
fn the_stored_encodings_do_not_change() {
    let layout = Layout {
        tiles: vec![1, 1, 0],
        order: vec![pair([0, 0], [1, 0])],
    };
    let value = (shapes(4, 2, 3)[1], layout, Corner { x: -1, y: 2 });
    let stored = json!([
        {"width": 4, "height": 2, "kinds": 3, "gravity": false, "border_paths": true},
        {"tiles": [1, 1, 0], "order": [[[0, 0], [1, 0]]]},
        [-1, 2],
    ]);
    assert_eq!(json!(value), stored);
    assert_eq!(serde_json::from_value(stored).ok(), Some(value));
}
