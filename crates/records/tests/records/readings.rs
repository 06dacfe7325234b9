//! What is assumed of a file that leaves its rules open, and what becomes of illegal moves.

use tengen_records::{Game, Hints, Reason, Rules, import};
use tengen_rules::gomoku::{self, FoulRule, Variant};
use tengen_rules::{Color, go};

use crate::{assert_warns, game, moves, read};

/// Black's last move makes two open threes.
const DOUBLE_THREE: &str = "g8 a1 h8 a3 i9 a5 i10 a7 i8";

fn gomoku(variant: Variant, size: u8) -> Rules {
    Rules::Gomoku(gomoku::Rules::new(variant, size))
}

#[test]
fn each_assumption_is_a_warning_and_a_full_file_has_none() {
    let imported = read("(;GM[1];B[hh])");
    assert_eq!(imported.records[0].rules, Rules::Go(go::Rules::new(19)));
    for words in ["Go was assumed", "19 was assumed", "7.5 was assumed"] {
        assert_warns(&imported, words);
    }
    let imported = read("h8");
    assert_eq!(imported.records[0].rules, gomoku(Variant::Freestyle, 15));
    for words in [
        "Gomoku was assumed",
        "15 was assumed",
        "Freestyle was assumed",
    ] {
        assert_warns(&imported, words);
    }
    assert_eq!(read("(;GM[1]SZ[15]RU[Renju];B[hh])").warnings, []);
    assert_eq!(read("(;GM[1]SZ[19]KM[6.5];B[hh])").warnings, []);
}

#[test]
fn a_record_that_is_legal_only_under_another_reading_gets_that_one() {
    assert_eq!(game("h8 t20").rules, gomoku(Variant::Freestyle, 20));
    let overline = "a1 a9 b1 b9 c1 c9 e1 e9 f1 f9 d1 h8";
    assert_eq!(game(overline).rules, gomoku(Variant::Standard, 15));
    assert_eq!(game("h8 h9 h10 pass").rules, gomoku(Variant::Renju, 15));
    let suicide = "(;SZ[15];B[ba];W[hh];B[ab];W[aa])";
    assert_eq!(game(suicide).rules, gomoku(Variant::Freestyle, 15));
    let refilled_capture = "a2 a1 b1 h8 a1";
    assert_eq!(game(refilled_capture).rules.game(), Game::Go);
}

#[test]
fn a_superko_game_that_repeats_a_position_is_read_with_simple_ko() {
    let ko = "AB[ba][ab][bc]AW[ca][db][cc][bb];B[cb];W[];B[];W[bb]";
    let imported = read(format!("(;SZ[9]RU[Chinese]{ko})"));
    assert_eq!(imported.records[0].moves.len(), 4);
    assert_warns(&imported, "simple ko was assumed");
}

#[test]
fn hints_override_the_game_and_the_variant_but_not_the_size() {
    let hints = Hints {
        variant: Some(Variant::Caro),
        size: Some(20),
        ..Hints::default()
    };
    let imported = import(b"(;GM[0]RU[Japanese]SZ[9];B[aa])", hints).unwrap();
    assert_eq!(imported.records[0].rules, gomoku(Variant::Caro, 9));
    assert_warns(&imported, "own size, 9, was kept");
    assert_eq!(
        import(b"h8", hints).unwrap().records[0].rules,
        gomoku(Variant::Caro, 20)
    );

    let too_large = Hints {
        size: Some(200),
        ..hints
    };
    let refusal = import(b"h8", too_large).unwrap_err().to_string();
    assert!(refusal.contains("size must be from 5 to 22"), "{refusal}");
}

#[test]
fn a_record_is_kept_up_to_its_first_illegal_move() {
    for (file, kept, words) in [
        (
            "h8 t20 h8 a1",
            "h8 t20",
            "move 3, on line 1, is illegal (h8: the point is occupied)",
        ),
        ("h8 z9", "h8", "z9 is off the board"),
        ("(;GM[4];B[hh];W[hh];W[aa])", "h8", "the point is occupied"),
        (
            "(;KM[0];B[ba];W[hh];B[ab];W[aa])",
            "B19 H12 A18",
            "without a liberty",
        ),
        ("Piskvorky 15x15\n8,8,0\n0,0,0", "h8", "off the board"),
    ] {
        let imported = read(file);
        assert_eq!(moves(&imported.records[0]), kept);
        assert_warns(&imported, words);
    }
}

#[test]
fn a_foul_in_a_renju_record_loses_or_goes_unclaimed() {
    let hints = Hints {
        variant: Some(Variant::Renju),
        ..Hints::default()
    };
    for (rest, fouls, reason) in [
        ("", FoulRule::Lose, Some(Reason::Foul)),
        (" o15", FoulRule::Claim, None),
    ] {
        let list = format!("{DOUBLE_THREE}{rest}");
        let imported = import(list.as_bytes(), hints).unwrap();
        let record = &imported.records[0];
        assert_eq!(moves(record), list);
        assert!(matches!(record.rules, Rules::Gomoku(rules) if rules.fouls == fouls));
        assert_eq!(record.result.and_then(|result| result.reason), reason);
        assert_warns(&imported, "foul");
    }
}

#[test]
fn a_five_on_the_board_outranks_the_files_result() {
    let imported = read("<game bresult='0'><move>a1 a9 b1 b9 c1 c9 d1 d9 e1</move></game>");
    let result = imported.records[0].result.unwrap();
    assert_eq!(
        (result.winner, result.reason),
        (Some(Color::Black), Some(Reason::Five))
    );
    assert_warns(&imported, "contradicts the board");
}
