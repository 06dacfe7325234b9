//! Unconditional life and the exact reading, against plain play on random boards.

use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tengen_rules::go::{Ko, Rules};
use tengen_rules::{Move, Setup};

use super::*;
use crate::go::vertex::vertex;

/// The positions late in games that a playout plays.
fn late_positions(games: u64) -> impl Iterator<Item = (Position, SmallRng)> {
    (0..games).map(|seed| {
        let mut rng = SmallRng::seed_from_u64(seed);
        let rules = Rules {
            ko: Ko::Simple,
            ..Rules::new(rng.random_range(5..10))
        };
        let mut position = Position::new(rules, &Setup::default()).unwrap();
        let mut moves = Vec::new();
        Playout::new(Board::new(&Snapshot::of(&position))).finish(&mut rng, |at| moves.push(at));
        moves.truncate(moves.len() * rng.random_range(6..10) / 10);
        for at in moves {
            position.play(crate::go::search::to_move(at)).unwrap();
        }
        (position, rng)
    })
}

fn layout_of(position: &Position) -> Layout {
    Layout::new(&Board::new(&Snapshot::of(position)), &Ownership::unknown())
}

#[test]
fn stones_that_live_unconditionally_survive_any_moves_of_the_opponent() {
    let mut seen = 0;
    for (mut position, mut rng) in late_positions(150) {
        let (layout, owner) = (layout_of(&position), position.to_move());
        let alive = layout.secure_area(owner) & layout.stones(owner);
        let points: Vec<Point> = position.board().points().collect();
        for _ in 0..600 {
            if position.to_move() == owner {
                position.put(Move::Pass);
            }
            let captured = position.play(Move::Place(*points.choose(&mut rng).unwrap()));
            let captured = captured.unwrap_or_default().into_iter().map(vertex);
            assert!(
                !meet(set_of(captured), alive),
                "{:#?}",
                position.board().rows()
            );
        }
        seen += alive.count_ones();
    }
    assert!(seen > 500, "only {seen} stones");
}

#[test]
fn a_fight_captures_and_forbids_as_the_rules_do() {
    let mut captures = 0;
    for (mut position, mut rng) in late_positions(200) {
        let mut layout = layout_of(&position);
        layout.walls = Points::default();
        let Some(window) = Window::around(layout.grid.points, &layout) else {
            continue;
        };
        let mut fight =
            Fight::new(&window, layout.grid.points, &layout, None).moved_by(position.to_move());
        fight = fight.after_pass().after_pass();
        position.put(Move::Pass);
        position.put(Move::Pass);
        for _ in 0..60 {
            let empty: Vec<usize> = indices(fight.empty(window.grid)).collect();
            let index = *empty.choose(&mut rng).unwrap();
            let after = fight.after_stone(window.grid, index);
            let captured = position.play(Move::Place(point(window.vertex(index))));
            assert_eq!(after.is_some(), captured.is_ok());
            fight = after.unwrap_or(fight);
            // The fight settles a large capture, where the rules play on.
            if captured.as_ref().is_ok_and(|stones| stones.len() >= 7) {
                break;
            }
            captures += captured.map_or(0, |stones| stones.len());
            for color in Color::BOTH {
                assert_eq!(
                    fight.side(color).stones,
                    window.local(layout_of(&position).stones(color))
                );
            }
        }
    }
    assert!(captures > 200, "only {captures} captures");
}
