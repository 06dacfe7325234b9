//! PSQ, RIF XML, move lists and CSV.

use tengen_records::{Game, Hints, ImportError, Limit, MOST_BYTES, Rules, import};
use tengen_rules::Color;
use tengen_rules::gomoku::{self, Variant};

use crate::{assert_refused, assert_warns, game, moves, names, read};

fn gomoku(variant: Variant, size: u8) -> Rules {
    Rules::Gomoku(gomoku::Rules::new(variant, size))
}

#[test]
fn psq_gives_names_and_a_rule_but_no_winner() {
    let record =
        game("Piskvorky 20x20, 11:11, 0\n1,1,0\n20,2,15\nann.zip\nbo.zip\n-1\n2,Standard1");
    assert_eq!(moves(&record), "a20 t19");
    assert_eq!(names(&record), [Some("ann.zip"), Some("bo.zip")]);
    assert_eq!(record.rules, gomoku(Variant::Standard, 20));
    assert_eq!(record.result, None);
}

#[test]
fn psq_says_which_player_began() {
    let record = game("Piskvorky 15x15, 0:0, 1\n8,8,0\nann\nbo\n0");
    assert_eq!(names(&record), [Some("bo"), Some("ann")]);
}

#[test]
fn psq_marks_people_so_that_piskvork_does_not_run_them() {
    let record = game("Piskvorky 15x15, 0:0, 0\n8,8,0\nhomo-1\nhomo-Bo, 2\n0");
    assert_eq!(names(&record), [None, Some("Bo, 2")]);
}

#[test]
fn a_note_with_a_few_letters_and_numbers_is_no_game_unless_the_caller_says_so() {
    let hints = Hints {
        game: Some(Game::Gomoku),
        ..Hints::default()
    };
    for (note, line) in [
        ("B12\nD3\nK2", 1),
        ("To buy:\nD3\nQ10\nB6", 2),
        ("Paper\nA4, A3", 2),
    ] {
        assert_refused(note, Some(line), "give `game`");
        assert!(import(note.as_bytes(), hints).is_ok());
    }
    assert_eq!(game("Q16\nD4\nC3\nR3\nC16").moves.len(), 5);
    assert_eq!(moves(&game("My game\nh8\na1\nh9\na2")), "h8 a1 h9 a2");
}

#[test]
fn a_garbled_psq_is_refused_on_its_line() {
    assert_refused("Piskvorky 15x20, 0:0, 0\n", Some(1), "not a square");
    for (rest, line, words) in [
        ("8,8,0\n9,x,0\n", 3, "is not a move"),
        ("8,8,0\n9 9 0\n", 3, "is not a move"),
        ("8,8,0\noops\n9,9,0\n", 4, "ended the moves"),
        ("8,8,0\nann\nbo\ncy\n", 5, "follows the players' names"),
    ] {
        assert_refused(
            format!("Piskvorky 15x15, 0:0, 0\n{rest}"),
            Some(line),
            words,
        );
    }
}

#[test]
fn a_rif_database_gives_players_dates_rules_and_results() {
    let records = read(
        r#"<?xml version="1.0"?><database>
        <rules><rule id="1" name="RIF"/><rule id="2" name="Gomoku Swap2"/></rules>
        <tournaments><tournament id="1" start="2020-05-01"/></tournaments>
        <games>
          <game tournament="1" rule="1" black="2" white="1" bresult="0"><move>h8 h9</move></game>
          <game rule="2" black="9" bresult="0.5"><move><![CDATA[a1]]></move><info>b2</info></game>
        </games>
        <players><player id="1" name="Ann" surname="O&apos;Day"/><player id="2" name="Bo"/></players>
        </database>"#,
    )
    .records;
    assert_eq!(
        records.iter().map(moves).collect::<Vec<_>>(),
        ["h8 h9", "a1"]
    );
    assert_eq!(names(&records[0]), [Some("Bo"), Some("Ann O'Day")]);
    assert_eq!(names(&records[1]), [None, None]);
    assert_eq!(records[0].date.as_deref(), Some("2020-05-01"));
    assert_eq!(records[0].rules, gomoku(Variant::Renju, 15));
    assert_eq!(records[1].rules, gomoku(Variant::Standard, 15));
    let winners = records
        .iter()
        .map(|record| record.result.map(|result| result.winner));
    assert!(winners.eq([Some(Some(Color::White)), Some(None)]));
}

#[test]
fn a_garbled_rif_is_refused_on_its_line() {
    assert_refused(
        "<game>\n<move>h8\nh?</move></game>",
        Some(3),
        "is not a move",
    );
    assert_refused("<game>\n<move>h8</game>", Some(2), "malformed");
    assert_refused("<game>\n<move>h8 h9", Some(2), "ends inside");
    assert_refused("\n<game bresult='2'/>", Some(2), "bresult");
    assert_refused("<?xml version='1.0'?><html/>", None, "no game");
    let entity =
        "<?xml version='1.0'?><!DOCTYPE game [<!ENTITY m 'h8'>]><game><move>&m;</move></game>";
    assert_refused(entity, Some(1), "is not a move");
}

#[test]
fn a_move_list_takes_any_separator_and_move_numbers() {
    for list in [
        "h8i9j10",
        "H8, I9,J10,,",
        "\"h8\";\"i9\";\"j10\"",
        "sep=,\n# Exported\nh8\ti9\tj10",
        "1. h8 i9\n2. j10",
        "1.h8 2.i9 3.j10",
        "h8\ni9\nj10",
    ] {
        assert_eq!(moves(&game(list)), "h8 i9 j10", "{list:?}");
    }
}

#[test]
fn each_line_of_a_move_list_is_a_game() {
    let imported = read("Openings\nh8i9\n\na1b2h8a1\n");
    assert_eq!(
        imported.records.iter().map(moves).collect::<Vec<_>>(),
        ["h8 i9", "a1 b2 h8"]
    );
    assert_warns(&imported, "line 1: \"Openings\" was skipped");
    assert_warns(
        &imported,
        "game 2: move 4, on line 4, is illegal (a1: the point is occupied)",
    );
}

#[test]
fn a_garbled_move_list_is_refused_on_its_line() {
    assert_refused("h8 i9\nh8 oops", Some(2), "\"oops\" is not a move");
    assert_refused("hh8 i9 j10\nh8 i9", Some(1), "\"hh8\" is not a move");
    assert_refused("h8,,j10", Some(1), "a move is missing");
    assert_refused("1. h8 3. j10", Some(1), "jumps from 1 to 3");
    assert_refused("\nDear Ann,\nno game today", Some(2), "does not begin SGF");
}

#[test]
fn a_table_reads_the_same_however_a_spreadsheet_saves_it() {
    for table in [
        "1,B,7,7\n2,W,8,6",
        "0,black,7,7\n1,white,8,6",
        "B,7,7\nW,8,6",
        "1,B,h8\n2,W,i9",
        ",1,B,7,7,\n,,,,\n,2,W,8,6,",
        "sep=;\nGame one;;;\n\nMove;Colour;X;Y\n1;b;7,0;7\n2;w;8;6\n;;;",
        "# Exported\n\"y\"\t\"x\"\t\"Remarks\"\n7\t7\t\"two\nlines\"\n6\t8\t",
        "Step, Player, Row, Col\n1E+00, \"B\", 7.0, 7\n2, \"W\", 6, 8",
        "手数,颜色,列,行\n1,黑,7,7\n2,白,8,6",
    ] {
        assert_eq!(moves(&game(table)), "h8 i9", "{table:?}");
    }
}

#[test]
fn a_table_that_counts_from_one_again_holds_another_game() {
    let records = read("1,B,7,7\n2,W,8,6\n1,B,0,0").records;
    assert_eq!(
        records.iter().map(moves).collect::<Vec<_>>(),
        ["h8 i9", "a15"]
    );
}

#[test]
fn a_garbled_table_is_refused_on_its_line() {
    for (row, words) in [
        ("3,W,8,6", "expected move 2, but found move 3"),
        (
            "#REF!,W,8,6",
            "the move's number, in column 1, is \"#REF!\"",
        ),
        ("2,red,8,6", "the colour"),
        ("2,W,8.5,6", "x, in column 3"),
        ("2,W,-1,6", "x, in column 3"),
        ("2,W,8", "y, in column 4, is empty"),
        ("2,W,8,6,\"oops\n3,B,1,1\n", "never closed"),
    ] {
        assert_refused(format!("1,B,7,7\n\n{row}"), Some(3), words);
    }
    assert_refused("one,B,7,7\n2,W,8,6", Some(1), "the move's number");
    assert_refused("2,B,7,7", Some(1), "expected move 1");
    assert_refused("move,color,x,y\n", None, "no moves");
}

#[test]
fn what_is_too_large_is_refused_with_the_limits_name() {
    for (file, expected) in [
        (" ".repeat(MOST_BYTES + 1), Limit::Bytes),
        ("h8i9\n".repeat(201), Limit::Games),
        ("(;B[aa])".repeat(201), Limit::Games),
        ("h8".repeat(2001), Limit::Moves),
        (format!("({})", ";B[];W[]".repeat(1001)), Limit::Moves),
        ("(;".repeat(400_000), Limit::Nesting),
        ("(".repeat(400_000) + ";B[aa]", Limit::Nesting),
        ("<database>".repeat(100_000), Limit::Nesting),
        (
            format!("(;AB{})", "[aa:zz]".repeat(100_000)),
            Limit::SetupStones,
        ),
    ] {
        let refusal = import(file.as_bytes(), Hints::default());
        assert!(
            matches!(refusal, Err(ImportError::TooLarge { limit, .. }) if limit == expected),
            "{expected:?}: {refusal:?}"
        );
    }
}
