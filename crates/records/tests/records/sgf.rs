//! SGF as programs really write it.

use tengen_records::{Game, Rules};
use tengen_rules::go::{self, HandicapBonus, Ko, Scoring};
use tengen_rules::{Color, Point, Setup};

use crate::{assert_warns, game, moves, names, read};

#[track_caller]
fn go_rules(file: &str) -> go::Rules {
    match game(file).rules {
        Rules::Go(rules) => rules,
        other => panic!("{other:?} is not Go"),
    }
}

#[test]
fn the_main_line_is_found_in_every_dialect() {
    for file in [
        "(;SZ[9];B[ab];W[cd];B[])",
        "Saved (today):\n(SZ[9]B[ab]W[cd]B[tt];) bye",
        "(;SZ[9](;B[ab](;W[cd](;B[]))(;W[ee]))(;B[ff]))",
        "(;SiZe[9];Black[ab];White[cd];Black[tt])",
        "(;sz [9:9] ;b[ab]c[\\];W[ee\\]\\\\];w[cd]C[)(];b[pass])",
    ] {
        assert_eq!(moves(&game(file)), "A8 C6 pass", "{file}");
    }
}

#[test]
fn the_longest_game_may_nest_every_move() {
    let file = format!("(;SZ[9]{}{}", "(;B[](;W[]".repeat(1000), ")".repeat(2001));
    assert_eq!(game(file).moves.len(), 2000);
}

#[test]
fn a_collection_gives_each_game() {
    let records = read("(;GM[4]PB[Ann];B[hh])\n\n(;GM[1]PW[Bo];B[aa])").records;
    assert_eq!(records.iter().map(moves).collect::<Vec<_>>(), ["h8", "A19"]);
    assert_eq!(names(&records[1]), [None, Some("Bo")]);
}

#[test]
fn tt_is_a_point_on_a_board_that_has_it() {
    assert_eq!(moves(&game("(;GM[4]SZ[20];B[tt])")), "t1");
}

#[test]
fn setup_stones_are_kept_until_the_first_move() {
    let imported = read("(;SZ[9]AB[aa:bb];AE[ab]AW[bb];W[ee]\n;AB[ff];B[gg])");
    let setup = Setup {
        black: vec![Point::new(0, 0), Point::new(1, 0)],
        white: vec![Point::new(1, 1)],
        to_move: Color::White,
    };
    assert_eq!(imported.records[0].setup, setup);
    assert_eq!(moves(&imported.records[0]), "E5");
    assert_warns(
        &imported,
        "on line 2, so the game stops there, after move 1",
    );
}

#[test]
fn a_handicap_is_set_up_played_or_implied() {
    for file in [
        "(;HA[2]AB[pd][dp];W[aa])",
        "(;HA[2];B[dp];B[pd];W[aa])",
        "(;HA[2];W[aa])",
    ] {
        assert_eq!(go_rules(file).handicap, 2);
        assert_eq!(game(file).setup, Setup::default());
        assert_eq!(moves(&game(file)), "A19");
    }
    assert_eq!(game("(;HA[2]AB[cc][dd];W[aa])").setup.black.len(), 2);
    assert_eq!(go_rules("(;HA[1];B[aa])").handicap, 0);
    assert_eq!(go_rules("(;HA[2];B[aa];W[bb])").handicap, 0);
}

#[test]
fn komi_is_read_in_points_hundredths_and_stones() {
    for (property, points) in [
        ("KM[6.50]", 6.5),
        ("KM[5,5]", 5.5),
        ("KM[-3]", -3.0),
        ("KM[650]", 6.5),
        ("KM[325]", 6.5),
        ("KM[2.75]", 5.5),
        ("KM[150.0]", 150.0),
        ("KO[黒6目半]", 6.5),
    ] {
        assert_eq!(go_rules(&format!("(;{property})")).komi.points(), points);
    }
    assert_warns(&read("(;KM[325])"), "was read as 6.5");
    assert_warns(&read("(;KM[NaN])"), "the komi \"NaN\" was not understood");
}

#[test]
fn a_ruleset_is_known_by_its_name() {
    for (name, expected) in [
        ("Japanese", (Scoring::Territory, Ko::Simple, false)),
        ("chinese", (Scoring::Area, Ko::Positional, false)),
        ("AGA", (Scoring::Area, Ko::Situational, false)),
        ("NZ", (Scoring::Area, Ko::Situational, true)),
        ("Tromp-Taylor", (Scoring::Area, Ko::Positional, true)),
    ] {
        let rules = go_rules(&format!("(;RU[{name}])"));
        assert_eq!((rules.scoring, rules.ko, rules.allow_suicide), expected);
    }
    assert_warns(&read("(;RU[Tibetan])"), "\"Tibetan\" are unknown");
}

#[test]
fn katago_and_east_asian_rules_are_known_too() {
    for (name, expected) in [
        (
            "koSIMPLEscoreTERRITORYtaxSEKIsui0",
            (Scoring::Territory, Ko::Simple, false),
        ),
        (
            "koSITUATIONALscoreAREAtaxNONEsui1button1",
            (Scoring::Area, Ko::Situational, true),
        ),
        (
            "koPOSITIONALscoreTERRITORYtaxNONEsui1",
            (Scoring::Territory, Ko::Positional, true),
        ),
        ("Korean", (Scoring::Territory, Ko::Simple, false)),
        ("日本ルール", (Scoring::Territory, Ko::Simple, false)),
        ("中国规则", (Scoring::Area, Ko::Positional, false)),
    ] {
        let file = format!("(;SZ[19]KM[7]RU[{name}])");
        let rules = go_rules(&file);
        assert_eq!((rules.scoring, rules.ko, rules.allow_suicide), expected);
        assert_eq!(read(file).warnings, []);
    }
}

#[test]
fn the_ruleset_gives_a_handicap_its_bonus() {
    for (name, bonus) in [
        ("Chinese", HandicapBonus::N),
        ("AGA", HandicapBonus::NMinusOne),
        ("Japanese", HandicapBonus::None),
        ("NZ", HandicapBonus::None),
        ("koSIMPLEscoreAREAtaxNONEsui0whbN", HandicapBonus::N),
        (
            "koSITUATIONALscoreAREAtaxNONEsui0whbN-1",
            HandicapBonus::NMinusOne,
        ),
        ("koPOSITIONALscoreAREAtaxNONEsui1", HandicapBonus::None),
    ] {
        assert_eq!(
            go_rules(&format!("(;HA[2]RU[{name}];W[aa])")).handicap_bonus,
            bonus,
            "{name}"
        );
    }
}

#[test]
fn a_handicap_beyond_the_fixed_points_warns_that_it_has_no_bonus() {
    assert_warns(
        &read("(;RU[Chinese]HA[10]AB[aa:aj];W[pp])"),
        "White has no bonus",
    );
}

#[test]
fn a_centre_opening_on_fifteen_lines_without_komi_is_gomoku() {
    for (rest, kind) in [
        (";B[hh];W[ig]", Game::Gomoku),
        ("KM[0];B[hh];W[ig]", Game::Gomoku),
        ("AB[hh][ii]AW[ig];W[gg]", Game::Gomoku),
        ("KM[6.5];B[hh];W[ig]", Game::Go),
        ("RU[Japanese];B[hh];W[ig]", Game::Go),
        (";B[dd];W[ll]", Game::Go),
        // A captured stone's point is played again.
        (";B[hh];W[aa];B[ab];W[ll];B[ba];W[kk];B[aa]", Game::Go),
    ] {
        assert_eq!(
            game(format!("(;GM[1]SZ[15]{rest})")).rules.game(),
            kind,
            "{rest}"
        );
    }
}
