//! A flawed opening costs a file its protocol, and nothing else.

use crate::{assert_warns, game, read};

const MOVES: &str = ";B[hh];W[hg];B[hf];W[hi];B[ig];W[aa]";

#[test]
fn a_flawed_opening_in_sgf_is_read_as_free_with_its_cause() {
    let free = game(format!("(;GM[4]SZ[15]RU[Renju]{MOVES})"));
    for (properties, cause) in [
        ("XO[Sakata]", "the protocol \"Sakata\" is unknown"),
        ("XO[Soosyrv-5]", "is unknown"),
        ("XO[Swap]RU[Renju, RIF]", "names both Swap and RIF"),
        ("XC[white]", "choices, but no protocol"),
        ("RU[Yamaguchi]", "lacks the number of fifth moves"),
        ("XO[RIF]", "lacks a choice of colour after move 3"),
        ("XO[RIF]XC[white]", "lacks an offer of fifth moves"),
        ("XO[RIF]XC[green]", "\"green\" is no choice"),
        ("XO[RIF]XC[add]", "waiting for a choice of colour"),
        ("XO[RIF]XC[white offer]", "offer exactly 2"),
        ("XO[RIF]XC[white offer ig zz]", "off the board"),
        ("XO[RIF]XC[white offer ig hh]", "occupied"),
        ("XO[RIF]XC[white offer ig gg]", "mirror images"),
        ("XO[RIF]XC[white offer aa ab]", "move 5 does not fit"),
        ("XO[RIF]XC[white offer ig gh black]", "more choices"),
        ("XO[Yamaguchi]XC[declare 999]", "needs a number"),
        ("XO[Yamaguchi]XC[declare 0]", "from 1 to 20"),
        ("XO[Pro]", "outside the central 5×5"),
        ("XO[Pro]XG[3]", "outside the central 5×5"),
        ("XO[Swap]XG[7]", "7 moves are given, but the game has 6"),
        ("XO[Swap]XG[-1]", "not a number of given moves"),
        ("XO[Swap]XG[4]XC[black]", "more choices"),
    ] {
        let imported = read(format!("(;GM[4]SZ[15]RU[Renju]{properties}{MOVES})"));
        assert_eq!(imported.records[0], free, "{properties}");
        assert_warns(&imported, "opening was read as FREE");
        assert_warns(&imported, cause);
    }
}

#[test]
fn a_protocol_needs_its_board_and_an_empty_start() {
    for (rest, cause) in [
        ("SZ[14];B[hh]", "size must be odd"),
        ("AB[aa];B[hh]", "needs an empty board"),
        (";W[hh]", "with Black to move"),
    ] {
        let imported = read(format!("(;GM[4]XO[RIF]{rest})"));
        assert_eq!(imported.records, [game(format!("(;GM[4]{rest})"))]);
        assert_warns(&imported, cause);
    }
}

#[test]
fn go_takes_no_notice_of_a_protocol() {
    let go = |more| read(format!("(;SZ[9]KM[7]{more};B[aa])"));
    assert_eq!(go("XO[RIF]XC[?]"), go(""));
}

#[test]
fn each_game_of_a_table_has_its_own_opening() {
    let imported = read(
        "move,x,y,protocol,given,choices\n1,7,7,Taraguchi-10,0.0,black\n1,7,7,RIF,,offer 7/x\n1,7,7",
    );
    let counts = imported.records.iter().map(|record| record.choices.len());
    assert!(counts.eq([1, 0, 0]));
    assert_warns(
        &imported,
        "game 2: the RIF opening was read as FREE: \"7/x\"",
    );
}

#[test]
fn a_table_that_has_lost_its_protocol_column_says_so() {
    assert_warns(&read("x,y,choices\n7,7,black"), "choices, but no protocol");
}
