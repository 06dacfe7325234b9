//! The `rule`, `swap` and `alt` attributes of RIF XML.

use tengen_records::{Format, Import, export};

use crate::{assert_warns, moves, read};

const MOVES: &str = "h8 h9 h10 h7 i9 a1";

fn rif(rule: &str, attributes: &str, moves: &str) -> Import {
    read(format!(
        "<database><rules><rule id='7' name='{rule}'/></rules>
        <game rule='7' {attributes}><move>{moves}</move></game></database>"
    ))
}

#[test]
fn swaps_and_alternatives_become_choices() {
    let nine = "alt='a1,a2,a3,a4,a5,a6,a7,a8,a9'";
    let ten = "XC[black, black, white, offer ao an am al ak aj ai ah ag ig]";
    for (rule, attributes, expected) in [
        ("Classic", "swap='' alt=''", "XO[Classic]\n"),
        ("Gomoku - Swap2", "swap='R'", "XO[Swap2]XC[black]"),
        ("RIF", "swap='-' alt='g8'", "XC[white, offer gh ig]"),
        ("RIF", "swap='r' alt='I9 G8'", "XC[black, offer ig gh]"),
        (
            "Yamaguchi",
            "swap='R' alt='g8,g7'",
            "XC[declare 3, black, offer gh gi ig]",
        ),
        (
            "Soosyrv-8",
            "swap='-R' alt='g8'",
            "XC[white, declare 2, white, offer gh ig]",
        ),
        (
            "Taraguchi-10",
            "swap='R--R-' alt='7'",
            "XC[black, black, white, white, white]",
        ),
        ("Taraguchi-10", &format!("swap='R--' {nine}"), ten),
        ("Taraguchi-10", &format!("swap='R----' {nine}"), ten),
    ] {
        let imported = rif(rule, attributes, MOVES);
        assert_eq!(imported.warnings, [], "{rule} {attributes}");
        let sgf = export(&imported.records[0], Format::Sgf).unwrap();
        assert!(sgf.contains(expected), "{sgf}");
    }
}

#[test]
fn a_game_may_stop_in_its_opening() {
    let imported = rif("RIF", "swap='R' alt=''", "h8 h9 h10 h7");
    assert_eq!(imported.warnings, []);
    assert_eq!(imported.records[0].choices.len(), 1);
}

#[test]
fn an_empty_alt_is_an_offer_of_one() {
    let imported = rif("Soosyrv-8", "swap='--' alt=''", MOVES);
    assert_eq!(imported.records[0].choices.len(), 4);
    assert_warns(&imported, "a single fifth move was assumed");
}

#[test]
fn attributes_that_do_not_fit_leave_the_moves_free() {
    for (rule, attributes, cause) in [
        ("Sakata", "swap='R'", "no protocol for the rule \"Sakata\""),
        ("Swap", "swap='R'", "no protocol for the rule \"Swap\""),
        ("", "alt='g8'", "does not name its rule"),
        ("RIF", "alt='g8'", "no `swap`"),
        ("RIF", "swap='R'", "no `alt`"),
        ("RIF", "swap='R' alt=''", "offer exactly 2"),
        ("RIF", "swap='?' alt='g8'", "not R or -"),
        ("RIF", "swap='RR' alt='g8'", "too many marks"),
        ("RIF", "swap='R' alt='z99'", "not a list of points"),
        ("RIF", "swap='R' alt='g9'", "mirror images"),
        ("Soosyrv-8", "swap='R' alt='g8'", "lacks a choice of colour"),
        ("Gomoku Swap2", "swap='R' alt='g8'", "comes to no offer"),
        ("Gomoku Pro", "", "move 3 does not fit"),
    ] {
        let imported = rif(rule, attributes, MOVES);
        let record = &imported.records[0];
        assert_eq!(moves(record), MOVES);
        assert!(!export(record, Format::Sgf).unwrap().contains("XO"));
        assert_warns(&imported, cause);
    }
}
