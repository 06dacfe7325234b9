//! The network that follows a search, against one that starts afresh.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt, SeedableRng};
use tengen_rules::Move;
use tengen_rules::gomoku::{Position, Rules, Variant};

use super::{Evaluator, Network, Opinion};
use crate::Lanes;
use crate::gomoku::board::{Board, Cell, Threat};

/// Any point near a stone that ends no game.
fn random_cell(board: &mut Board, rng: &mut impl Rng) -> Option<Cell> {
    let own = board.to_move();
    let cells = (board.candidates() - board.cells(own, Threat::Five)).into_iter();
    cells.filter(|&cell| !board.is_foul(own, cell)).choose(rng)
}

fn position(rules: Rules, moves: &[Move]) -> Position {
    let mut position = Position::empty(rules);
    moves.iter().for_each(|&played| position.put(played));
    position
}

fn every_kind_of_game() -> impl Iterator<Item = Rules> {
    let sizes = |variant| [7, 15, 22].map(|size| Rules::new(variant, size));
    Variant::ALL.into_iter().flat_map(sizes)
}

#[test]
fn moves_passes_and_undoing_leave_the_opinion_of_a_fresh_start() {
    let network = Network::embedded();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for rules in every_kind_of_game() {
        let start = Position::empty(rules);
        let mut board = Board::new(&start);
        let mut evaluator = Evaluator::new(&network, Lanes::widest(), &board, &start);
        let mut moves = Vec::new();
        for _ in 0..300 {
            match (rng.random_range(0..20), random_cell(&mut board, &mut rng)) {
                (0, _) if moves.last() != Some(&Move::Pass) => {
                    board.pass();
                    moves.push(Move::Pass);
                }
                (8.., Some(cell)) => {
                    board.play(cell);
                    moves.push(Move::Place(cell.point()));
                }
                _ if moves.pop().is_some() => board.undo(),
                _ => {}
            }
            // A search values some positions, rates the moves of fewer, and passes through the rest.
            match rng.random_range(0..3) {
                0 => assert_eq!(
                    Opinion::of(&mut evaluator, &mut board),
                    network.opinion(&position(rules, &moves)),
                    "{rules:?} {moves:?}"
                ),
                1 => _ = evaluator.value(&board),
                _ => {}
            }
        }
    }
}

#[test]
fn a_mirror_image_gets_the_same_opinion() {
    let network = Network::embedded();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for rules in every_kind_of_game() {
        let mut board = Board::new(&Position::empty(rules));
        let mut points = Vec::new();
        while points.len() < 14
            && let Some(cell) = random_cell(&mut board, &mut rng)
        {
            board.play(cell);
            points.push(cell.point());
        }
        let opinion = |image: usize| {
            let moves = points
                .iter()
                .map(|point| Move::Place(point.images(rules.size)[image]));
            let opinion = network.opinion(&position(rules, &moves.collect::<Vec<_>>()));
            let mut surprises: Vec<f32> = opinion.surprises.iter().map(|rated| rated.1).collect();
            surprises.sort_by(f32::total_cmp);
            (opinion.log_odds, surprises)
        };
        for image in 1..8 {
            assert_eq!(opinion(image), opinion(0), "{rules:?} {points:?}");
        }
    }
}
