//! Files in which one colour moves twice.

use tengen_records::{Hints, ImportError, Limit, Rules, import};
use tengen_rules::{Color, Point, Setup};

use crate::{assert_warns, game, moves, read};

#[test]
fn the_missing_pass_is_put_in() {
    for (file, expected, words) in [
        (
            "(;KM[6.5];B[aa];W[bb]\n;W[cc];B[dd])",
            "A19 B18 pass C17 D16",
            "White moves twice on line 2",
        ),
        (
            "(;KM[0];W[aa];W[bb];W[cc])",
            "A19 pass B18 pass C17",
            "2 in all",
        ),
        ("(;AB[ee];B[aa];B[bb])", "A19 pass B18", "a pass was put in"),
        (
            "(;RU[Renju];B[hh];W[aa];B[hi];B[ii])",
            "h8 a15 h7 pass i7",
            "a pass was put in",
        ),
    ] {
        let imported = read(file);
        assert_eq!(moves(&imported.records[0]), expected);
        assert_warns(&imported, words);
    }
}

#[test]
fn blacks_first_stones_in_a_row_are_a_free_handicap() {
    for handicap in ["", "HA[0]", "HA[5]"] {
        let imported = read(format!(
            "(;KM[0.5]{handicap};B[aa];B[bb];B[cc];W[dd];B[ee])"
        ));
        let record = &imported.records[0];
        assert!(matches!(record.rules, Rules::Go(rules) if rules.handicap == 3));
        assert_eq!(
            (record.setup.black.len(), moves(record).as_str()),
            (3, "D16 E15")
        );
        assert_warns(&imported, "read as a free handicap");
    }
}

#[test]
fn where_gomoku_has_no_pass_the_earlier_stones_are_a_setup() {
    let setup = Setup {
        black: vec![Point::new(7, 7)],
        white: vec![Point::new(0, 0)],
        to_move: Color::White,
    };
    for file in [
        "(;GM[4];B[hh];W[aa];W[bb];B[cc])",
        "1,B,7,7\n2,W,0,0\n3,W,1,1\n4,B,2,2",
    ] {
        let record = game(file);
        assert_eq!(
            (&record.setup, moves(&record).as_str()),
            (&setup, "b14 c13")
        );
        assert_warns(&read(file), "read as a setup");
    }
}

#[test]
fn passes_that_are_put_in_count_towards_the_limit() {
    let file = format!("(;KM[0]{})", ";W[]".repeat(1_500));
    let refusal = import(file.as_bytes(), Hints::default());
    assert!(matches!(
        refusal,
        Err(ImportError::TooLarge {
            limit: Limit::Moves,
            ..
        })
    ));
}

#[test]
fn a_repeated_move_that_is_illegal_anyway_ends_the_game_as_it_was() {
    let five = "(;GM[4];B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea];B[fa])";
    for (file, count) in [
        (five, 9),
        ("(;GM[4];B[hh];W[aa];W[aa];B[bb])", 2),
        ("(;KM[0];B[dd];W[pp];W[pp])", 2),
    ] {
        assert_eq!(game(file).moves.len(), count, "{file}");
        assert_warns(&read(file), "so the game stops before it");
    }
}
