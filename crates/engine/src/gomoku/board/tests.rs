//! The fast board against the rules, on random play.

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use tengen_rules::gomoku::{Outcome, Rules};

use super::*;
use crate::gomoku::{SeededRng, placing};

const VARIANTS: [Variant; 5] = [
    Variant::Freestyle,
    Variant::Standard,
    Variant::Renju,
    Variant::Caro,
    Variant::ExactCaro,
];

/// Looks at every position of games that avoid fives, so that their boards fill with threats.
fn in_random_games(games: u64, variants: &[Variant], mut look: impl FnMut(&Position, &mut Board)) {
    for (seed, &variant) in (0..games).zip(variants.iter().cycle()) {
        let mut rng = SeededRng::seed_from_u64(seed);
        let mut position = Position::empty(Rules::new(variant, rng.random_range(Rules::SIZES)));
        let mut board = Board::new(&position);
        // A crowd of one colour makes the fouls that even play seldom does.
        let white_share = rng.random_range(0.2..1.0);
        let focus = board.empty().into_iter().choose(&mut rng).unwrap().point();
        for _ in 0..70 {
            let mover = position.to_move();
            let quiet = (board.empty() - board.cells(mover, Threat::Five)).into_iter();
            let is_away = mover == Color::White && !rng.random_bool(white_share);
            let quiet = quiet.filter(|cell| (cell.point().distance(focus) > 4) == is_away);
            let Some(cell) = quiet.choose(&mut rng) else {
                break;
            };
            position.put(placing(cell));
            board.play(cell);
            look(&position, &mut board);
        }
    }
}

fn wins(position: &Position, cell: Cell) -> bool {
    let mut after = position.clone();
    after.put(placing(cell));
    matches!(after.outcome(), Some(Outcome::Five { .. }))
}

#[test]
fn fives_are_where_the_rules_have_them() {
    let mut seen = 0;
    in_random_games(120, &VARIANTS, |position, board| {
        let fives = board.empty().into_iter().filter(|&c| wins(position, c));
        let fives: CellSet = fives.collect();
        assert_eq!(board.cells(board.to_move(), Threat::Five), fives);
        assert_eq!(board.has(board.to_move(), Threat::Five), !fives.is_empty());
        seen += fives.into_iter().count();
    });
    assert!(seen > 1000, "only {seen} fives");
}

#[test]
fn fouls_are_where_the_rules_have_them() {
    let (mut real, mut apparent) = (0, 0);
    in_random_games(300, &[Variant::Renju], |position, board| {
        let mover = board.to_move();
        let cells = board.empty().into_iter();
        let fouls: CellSet = cells.filter(|&c| board.is_foul(mover, c)).collect();
        let forbidden = position.forbidden().into_iter();
        let forbidden: CellSet = forbidden.map(|(point, _)| Cell::from(point)).collect();
        assert_eq!(fouls, forbidden, "{:#?}", position.board().rows());
        real += fouls.into_iter().count();
        let legal = (board.empty() - fouls).into_iter();
        apparent += legal.filter(|&c| board.looks_foul(mover, c)).count();
    });
    assert!(real > 1000 && apparent > 50, "{real} and {apparent}");
}

#[test]
fn blocks_are_the_moves_that_leave_no_five() {
    in_random_games(80, &VARIANTS, |_, board| {
        if board.faces_five() {
            let attacker = board.to_move().other();
            let blocks = board.empty().into_iter().filter(|&cell| {
                board.play(cell);
                let is_safe = !board.has(attacker, Threat::Five);
                board.undo();
                is_safe
            });
            assert_eq!(blocks.collect::<CellSet>(), board.blocks());
        }
    });
}

#[test]
fn a_move_that_is_not_among_the_defences_loses() {
    let mut threats = [0; 4];
    in_random_games(400, &VARIANTS, |position, board| {
        // Black's threats can also be met by making them fouls, which the search does not try.
        if board.short_win().is_some() || board.has_fouls(board.to_move().other()) {
            return;
        }
        let (danger, defences) = board.moves();
        threats[danger as usize] += 1;
        let fouls = board.cells(board.to_move(), Threat::Foul);
        let others = (board.empty() - defences - fouls).into_iter();
        for cell in others.filter(|_| danger != Danger::None) {
            board.play(cell);
            let rows = || position.board().rows();
            assert!(
                board.short_win().is_some(),
                "{:?} {:#?}",
                cell.point(),
                rows()
            );
            board.undo();
        }
    });
    assert!(threats.iter().all(|&count| count > 20), "{threats:?}");
}

#[test]
fn moves_made_and_taken_back_leave_what_setting_up_gives() {
    in_random_games(24, &VARIANTS, |position, board| {
        let key = board.key();
        let trials: Vec<Cell> = board.candidates().into_iter().step_by(7).take(4).collect();
        trials.iter().for_each(|&cell| board.play(cell));
        board.pass();
        (0..=trials.len()).for_each(|_| board.undo());

        let fresh = Board::new(position);
        assert_eq!((board.key(), board.to_move()), (key, fresh.to_move()));
        assert_eq!((board.lines, board.near), (fresh.lines, fresh.near));
        for color in Color::BOTH {
            assert_eq!(board.fours(color), fresh.fours(color));
            for cell in fresh.empty() {
                assert_eq!(board.shapes(cell), fresh.shapes(cell));
                assert_eq!(board.threat(color, cell), fresh.threat(color, cell));
            }
        }
    });
}
