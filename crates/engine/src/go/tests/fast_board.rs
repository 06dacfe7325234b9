//! The fast board and the playouts, against the rules on random play.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use tengen_rules::go::{Ko, Position, Rules};
use tengen_rules::{Move, Setup};

use crate::go::board::Board;
use crate::go::playout::Playout;
use crate::go::search::to_move;
use crate::go::snapshot::Snapshot;
use crate::go::vertex::{Cell, PASS, Vertex, neighbours, point, vertices};

fn empty(size: u8) -> Position {
    let rules = Rules {
        ko: Ko::Simple,
        ..Rules::new(size)
    };
    Position::new(rules, &Setup::default()).unwrap()
}

/// The stones and liberties of a chain, found the slow way.
fn flood(board: &Board, stone: Vertex) -> [BTreeSet<Vertex>; 2] {
    let (mut stones, mut liberties) = (BTreeSet::from([stone]), BTreeSet::new());
    let mut pending = vec![stone];
    while let Some(at) = pending.pop() {
        for next in neighbours(at) {
            if board.cells[next] == Cell::Empty {
                liberties.insert(next);
            } else if board.cells[next] == board.cells[stone] && stones.insert(next) {
                pending.push(next);
            }
        }
    }
    [stones, liberties]
}

fn assert_agrees(board: &Board, position: &Position) {
    let rebuilt = Board::new(&Snapshot::of(position));
    assert_eq!((board.ko, board.to_move), (rebuilt.ko, rebuilt.to_move));
    for at in vertices(board.size) {
        let stone = position.board().get(point(at));
        assert_eq!(board.cells[at], stone.map_or(Cell::Empty, Cell::from));
        if stone.is_some() {
            let [stones, liberties] = flood(board, at);
            assert_eq!(board.liberty_count(at), liberties.len());
            assert_eq!(board.liberties(at).collect::<BTreeSet<_>>(), liberties);
            assert_eq!(board.stones(at).collect::<BTreeSet<_>>(), stones);
        } else {
            assert_eq!(board.patterns[at], rebuilt.patterns[at]);
            let liberties = board.liberties_after::<3>(at).len();
            assert_eq!(board.gives_liberties::<3>(at), liberties == 3);
            let is_legal = position.check(to_move(at)).is_ok();
            assert_eq!(liberties > 0 && at != board.ko, is_legal);
        }
    }
}

#[test]
fn chains_patterns_and_legality_follow_the_rules_through_any_moves() {
    let mut rng = SmallRng::seed_from_u64(1);
    for size in [5, 5, 5, 6, 7, 9, 9, 19] {
        let mut position = empty(size);
        let mut board = Board::new(&Snapshot::of(&position));
        for _ in 0..600 {
            let mut moves: Vec<Vertex> = board.empty_points().chain([PASS]).collect();
            moves.retain(|&at| position.check(to_move(at)).is_ok());
            let at = *moves.choose(&mut rng).unwrap();
            position.put(to_move(at));
            board.play(at);
            assert_agrees(&board, &position);
        }
    }
}

#[test]
fn playouts_are_legal_and_end_in_a_board_that_the_rules_count_alike() {
    let mut rng = SmallRng::seed_from_u64(2);
    let mut counted_alike = 0;
    for size in Rules::SIZES.cycle().take(150) {
        let mut position = empty(size);
        let mut playout = Playout::new(Board::new(&Snapshot::of(&position)));
        let mut moves = Vec::new();
        playout.finish(&mut rng, |at| moves.push(at));
        for &at in &moves {
            position.play(to_move(at)).unwrap();
        }
        let count = position.score(&[]).unwrap();
        let lead: f64 = vertices(size).map(|at| f64::from(playout.owner(at))).sum();
        let has_ended = position.moves().ends_with(&[Move::Pass; 2]);
        counted_alike += usize::from(has_ended && count.black - count.white == lead - 7.5);
    }
    // A few end in a cycle of kos, or in a seki with a wide gap.
    assert!(counted_alike >= 140, "{counted_alike} of 150");
}

#[test]
fn odds_kept_up_move_by_move_draw_the_same_playout_as_fresh_ones() {
    let mut rng = SmallRng::seed_from_u64(3);
    for _ in 0..100 {
        let mut kept_up = Playout::new(Board::new(&Snapshot::of(&empty(9))));
        let mut moves = Vec::new();
        kept_up.clone().finish(&mut rng, |at| moves.push(at));
        for &at in &moves[..moves.len() * 3 / 4] {
            kept_up.play(at);
        }
        let fresh = Playout::new(kept_up.board().clone());
        let [one, other] = [kept_up, fresh].map(|mut playout| {
            let mut rest = Vec::new();
            playout.finish(&mut rng.clone(), |at| rest.push(at));
            rest
        });
        assert_eq!(one, other);
    }
}
