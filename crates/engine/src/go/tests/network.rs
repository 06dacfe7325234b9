//! What the network is shown, and that it answers alike however it is run.

use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use tengen_rules::Setup;
use tengen_rules::go::{Ko, Position, Rules, Scoring};

use super::tactics::{LADDER, at, board};
use crate::Lanes;
use crate::go::board::Board;
use crate::go::network::{Evaluator, Inputs, Network, Sided};
use crate::go::search::to_move;
use crate::go::snapshot::Snapshot;
use crate::go::vertex::{PASS, Vertex, vertices};

/// Calls `visit` with each position of a random game.
fn random_game(size: u8, moves: usize, mut visit: impl FnMut(&Position, &Board)) {
    let mut rng = SmallRng::seed_from_u64(size.into());
    let rules = Rules {
        ko: Ko::Simple,
        ..Rules::new(size)
    };
    let mut position = Position::new(rules, &Setup::default()).unwrap();
    for _ in 0..moves {
        let board = Board::new(&Snapshot::of(&position));
        visit(&position, &board);
        let mut open: Vec<Vertex> = board.empty_points().chain([PASS]).collect();
        open.retain(|&at| position.check(to_move(at)).is_ok());
        position.put(to_move(*open.choose(&mut rng).unwrap()));
    }
}

#[test]
fn the_moves_that_the_network_ranks_are_the_legal_ones() {
    for size in [5, 6, 9, 19] {
        random_game(size, 600, |position, board| {
            let inputs = Inputs::of(board, Scoring::Area);
            for at in vertices(size) {
                assert_eq!(inputs.is_legal(at), position.check(to_move(at)).is_ok());
            }
        });
    }
}

#[test]
fn a_ladder_is_shown_on_its_prey_and_its_first_move_unless_it_is_broken() {
    for (stone, works) in [(".", true), ("O", false)] {
        let board = board(&LADDER.replace('?', stone));
        let inputs = Inputs::of(&board, Scoring::Area);
        assert_eq!(
            inputs.holds(at(&board, "C7"), Sided::Laddered, false),
            works
        );
        assert_eq!(inputs.holds(at(&board, "D7"), Sided::Captures, true), works);
        assert!(!inputs.holds(at(&board, "C6"), Sided::Captures, true));
    }
}

#[test]
fn chains_are_one_group_across_a_diagonal_or_a_bamboo_joint_but_not_a_jump_or_a_cut() {
    let board = board(
        ".........
         .X...XX..
         ..X......
         .....XX..
         .........
         .O.O..XO.
         ......OX.
         .........
         .........",
    );
    let groups = Inputs::of(&board, Scoring::Area).groups;
    let joined = |one, other| groups.numbers[at(&board, one)] == groups.numbers[at(&board, other)];
    assert!(joined("B8", "C7") && joined("F8", "G6") && joined("A1", "J9"));
    assert!(!joined("B4", "D4") && !joined("G4", "H3") && !joined("B8", "A8"));
    assert_eq!(groups.count, 9);
}

#[test]
fn every_instruction_set_gives_the_same_bits_whatever_was_judged_before() {
    let mut used = Evaluator::new(Network::embedded(), Lanes::widest());
    for size in [19, 5, 9, 8] {
        random_game(size, 61, |position, board| {
            let ply = position.moves().len();
            if ply % 30 == 0 {
                let expected = used.opinion(board, Scoring::Territory, ply % 8);
                for lanes in Lanes::all() {
                    let mut fresh = Evaluator::new(Network::embedded(), lanes);
                    assert_eq!(fresh.opinion(board, Scoring::Territory, ply % 8), expected);
                }
            }
        });
    }
}

#[test]
fn under_each_symmetry_the_answer_is_about_the_board_as_it_stands() {
    let board = board(
        "...XO....
         ...XO....
         .O.XO....
         ...XO....
         XXXXO....
         OOOO@....
         .........
         .........
         .........",
    );
    let mut evaluator = Evaluator::new(Network::embedded(), Lanes::widest());
    for symmetry in 0..8 {
        let opinion = evaluator.opinion(&board, Scoring::Area, symmetry);
        let owner = |name| opinion.ownership[at(&board, name)];
        assert!(owner("C8") > 0.3 && owner("F5") < -0.3 && owner("C3") < -0.3);
        assert!(opinion.lead < -10.0, "{}", opinion.lead);
    }
}
