//! Wins by fours and by threats, checked against the rules.

use tengen_engine::gomoku::{Engine, Threats, Verdict};
use tengen_rules::Color::{Black, White};
use tengen_rules::Move;
use tengen_rules::gomoku::{Position, Variant};

use crate::{Diagram, after, diagram, nodes, positions_from_play};

fn verdict(position: &Position, threats: Threats) -> Verdict {
    Engine::new()
        .solve(position, threats, nodes(100_000))
        .verdict
}

fn legal_moves(position: &Position) -> Vec<Move> {
    let moves = position.board().points().map(Move::Place);
    moves.filter(|&m| position.check(m).is_ok()).collect()
}

/// Whether the side to move has a five to play.
fn can_win(position: &Position) -> bool {
    let board = position.board();
    let mut empty = board.points().filter(|&point| board.get(point).is_none());
    empty.any(|point| {
        let mut next = position.clone();
        next.put(Move::Place(point));
        next.outcome().and_then(|end| end.winner()) == Some(position.to_move())
    })
}

#[test]
fn a_five_stands_alone() {
    let Diagram { position, marked } = diagram(Variant::Freestyle, 15, White, "OO*OO XXXX.");
    assert_eq!(verdict(&position, Threats::Fours), Verdict::Win(marked));
}

#[test]
fn white_wins_by_forcing_black_onto_a_foul() {
    for foul in ["XXX.XX", ".XX.... ..X.X .X...X"] {
        let rows = format!("...X ...O ...O ...O ...* {foul}");
        let Diagram { position, marked } = diagram(Variant::Renju, 15, White, &rows);
        assert_eq!(verdict(&position, Threats::Fours), Verdict::Win(marked));
        let position = diagram(Variant::Standard, 15, White, &rows).position;
        assert_eq!(verdict(&position, Threats::Fours), Verdict::NoWin);
    }
}

#[test]
fn a_double_three_wins_by_threats_but_not_by_fours() {
    let rows = ". . . ....XX ...X ...X";
    let position = diagram(Variant::Freestyle, 15, Black, rows).position;
    assert_eq!(verdict(&position, Threats::Fours), Verdict::NoWin);
    assert!(matches!(
        verdict(&position, Threats::Threes),
        Verdict::Win(_)
    ));
}

#[test]
fn no_win_is_said_only_when_proved() {
    let position = diagram(Variant::Freestyle, 15, Black, ". . . ...XX ...OO").position;
    assert_eq!(verdict(&position, Threats::Threes), Verdict::NoWin);
    let hurried = Engine::new().solve(&position, Threats::Threes, nodes(20));
    assert_eq!(hurried.verdict, Verdict::Unknown);
}

#[test]
fn a_line_of_fours_ends_on_one_that_nothing_stops() {
    let mut engine = Engine::new();
    let mut long_lines = 0;
    for variant in Variant::ALL {
        for position in positions_from_play(variant, 8) {
            let solution = engine.solve(&position, Threats::Fours, nodes(10_000));
            let Verdict::Win(line) = solution.verdict else {
                continue;
            };
            long_lines += u32::from(line.len() > 1);
            let end = after(&position, &line);
            assert_eq!(line.len() % 2, 1);
            for defence in legal_moves(&end).into_iter().filter(|_| line.len() > 1) {
                let next = after(&end, &[defence]);
                assert!(next.outcome().is_none() && can_win(&next), "{line:?}");
            }
        }
    }
    assert!(long_lines > 10, "only {long_lines} long lines");
}

#[test]
fn a_win_by_threats_survives_every_defence_on_the_board() {
    let mut engine = Engine::new();
    let mut solve =
        |position: &Position, threats, most| engine.solve(position, threats, nodes(most)).verdict;
    for variant in Variant::ALL {
        let mut proofs = 0;
        for position in positions_from_play(variant, 10) {
            let Verdict::Win(line) = solve(&position, Threats::Threes, 2000) else {
                continue;
            };
            after(&position, &line);
            if solve(&position, Threats::Fours, 2000) != Verdict::NoWin {
                continue;
            }
            proofs += 1;
            let attacked = after(&position, &line[..1]);
            for defence in legal_moves(&attacked) {
                let next = solve(&after(&attacked, &[defence]), Threats::Threes, 1_000_000);
                assert!(matches!(next, Verdict::Win(_)), "{line:?} {defence:?}");
            }
        }
        assert!(proofs > 2, "only {proofs} proofs under {variant:?}");
    }
}
