//! Fours and open threes.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tengen_rules::gomoku::{Position, Rules, ThreatKind, Variant};
use tengen_rules::{Color, Move, Point, Setup};

/// The rows stand in the middle of a 15×15 board, from its left edge.
fn position(variant: Variant, rows: &[&str]) -> Position {
    let stones = |mark| {
        let rows = (5..).zip(rows);
        rows.flat_map(|(y, row)| {
            (row.match_indices(mark)).map(move |(x, _)| Point::new(x as u8, y))
        })
        .collect()
    };
    let setup = Setup {
        black: stones('X'),
        white: stones('O'),
        to_move: Color::Black,
    };
    Position::new(Rules::new(variant, 15), &setup).unwrap()
}

/// The threats along the first row. In their diagrams `*` is an answer.
#[track_caller]
fn check(variant: Variant, rows: &[&str], expected: &[(ThreatKind, &str)]) {
    let mut threats = position(variant, rows).threats();
    threats.retain(|threat| threat.stones.iter().all(|stone| stone.y == 5));
    let drawn = threats.iter().map(|threat| {
        let mark = |x| match Point::new(x as u8, 5) {
            point if threat.answers.contains(&point) => '*',
            point if threat.stones.contains(&point) => ['X', 'O'][threat.color as usize],
            _ => '.',
        };
        (threat.kind, (0..rows[0].len()).map(mark).collect())
    });
    let expected = expected.iter().map(|&(kind, row)| (kind, row.to_owned()));
    assert_eq!(drawn.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
}

use ThreatKind::{Four, OpenFour, OpenThree};
use Variant::{Caro, Freestyle, Renju, Standard};

#[test]
fn a_three_is_answered_wherever_no_open_four_remains() {
    check(Freestyle, &["..XXX.."], &[(OpenThree, ".*XXX*.")]);
    check(Freestyle, &["O.XXX.."], &[(OpenThree, ".*XXX**")]);
    check(Freestyle, &[".OOO..."], &[(OpenThree, "*OOO**.")]);
    check(Freestyle, &[".X.XX.."], &[(OpenThree, "*X*XX*.")]);
    for closed in ["OXXX...", "XXX....", "O.XXX.O", ".X.X.X.", ".XOXX.."] {
        check(Freestyle, &[closed], &[]);
    }
}

#[test]
fn a_four_has_one_answer_and_an_open_four_none() {
    check(Freestyle, &["OXXXX.."], &[(Four, ".XXXX*.")]);
    check(Freestyle, &["..XXX.X."], &[(Four, "..XXX*X.")]);
    check(Freestyle, &[".XXXX.."], &[(OpenFour, ".XXXX..")]);
    check(Freestyle, &["X.XXXX."], &[(OpenFour, "..XXXX.")]);
    let both = [(Four, "X*XXX.."), (Four, "..XXX*X")];
    check(Freestyle, &["X.XXX.X"], &both);
}

#[test]
fn what_would_be_an_overline_threatens_only_where_that_wins() {
    check(Freestyle, &["OXXX.XX."], &[(Four, ".XXX*X..")]);
    check(Standard, &["OXXX.XX."], &[]);
    check(Standard, &["X.XXXX."], &[(Four, "..XXXX*")]);
    check(Renju, &["X..XXX..X"], &[]);
    check(Renju, &["O..OOO..O"], &[(OpenThree, "..*OOO*..")]);
}

#[test]
fn in_caro_a_block_beyond_the_five_answers_too() {
    check(Caro, &["OXXXX.."], &[(Four, ".XXXX**")]);
    check(Caro, &[".XXXX.O"], &[(Four, "*XXXX..")]);
    check(Caro, &["OXXXX.O"], &[]);
}

#[test]
fn a_foul_neither_makes_a_three_real_nor_answers_a_four() {
    let column = "....X..";
    let false_three = ["O.XX.X.", column, column, column];
    check(Renju, &false_three, &[]);
    check(Freestyle, &false_three, &[(OpenThree, ".*XX*X*")]);
    let trap = ["XOOOO...", "....XX..", "...X.X.."];
    check(Renju, &trap, &[(Four, ".OOOO...")]);
    check(Standard, &trap, &[(Four, ".OOOO*..")]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(300)
    })]

    #[test]
    fn a_colour_has_a_four_just_when_it_can_win_at_once(
        variant in prop::sample::select(&Variant::ALL[..]),
        points in prop::collection::vec((0..7_u8, 0..7_u8), 0..50),
    ) {
        let mut position = Position::empty(Rules::new(variant, 7));
        for (x, y) in points {
            let _ = position.play(Move::Place(Point::new(x, y)));
            let (color, threats) = (position.to_move(), position.threats());
            let wins = |point| {
                let mut next = position.clone();
                next.play(Move::Place(point)).is_ok()
                    && next.outcome().and_then(|outcome| outcome.winner()) == Some(color)
            };
            let mut own = threats.iter().filter(|threat| threat.color == color);
            let has_four = own.any(|threat| threat.kind != OpenThree);
            prop_assert_eq!(has_four, position.board().points().any(wins));

            for threat in threats.iter().filter(|threat| threat.color != color) {
                for &answer in &threat.answers {
                    let mut next = position.clone();
                    prop_assert_eq!(next.play(Move::Place(answer)), Ok(()));
                    prop_assert!(next.threats().iter().all(|left| left.stones != threat.stones));
                }
            }
        }
    }
}
