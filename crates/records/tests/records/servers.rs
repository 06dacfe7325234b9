//! GIB, NGF, UGF and PlayOK's text.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tengen_records::{Format, Hints, Reason, Record, Rules, export, import};
use tengen_rules::go::Scoring;
use tengen_rules::gomoku::{Action, Opening};
use tengen_rules::{Color, Point};

use crate::{assert_refused, assert_warns, game, moves, names, read};

const GIB: &str = r"\HS
\[GAMEWHITENAME=Bo (3D)\]
\[GAMEBLACKNAME=Ann Lee(1K)\]
\[GAMEINFOMAIN=GBKIND:3,GRLT:1,ZIPSU:25,DUM:0,GONGJE:65\]
\[GAMEINFOSUB=GNAME:Free,GDATE:2021- 7- 9-20-01-05\]
\HE
\GS
2 1 0
4 0 &4
INI 0 1 0 &4
STO 0 2 1 16 2
STO 0 3 2 3 15
SKI 0 4
STO 0 5 2 0 0
\GE
";

const NGF: &str = "Friendly game
19
Bo          3D*
Ann Lee     1K
example.org
0
0
6
20210709 [20:01]
5
White wins by 2.5!
4
PMABBRDDR
PMACWEQQE
PMADBAAAA
PMAEWBBBB
";

const UGF: &str = "[Header]
Date=2021/07/09,20:01:05,,
Rule=JPN
Size=19
Hdcp=0,6.50
Winner=W,2.50
CoordinateType=IGS
PlayerB=Ann Lee,1k,,
PlayerW=Bo,3d,,
[Data]
QQ,B1,1,0
DD,W1,2,7
YA,B1,3,0
AS,W1,4,0
[Figure]
AA,B1,0,0
";

const PLAYOK: &str = r#"[Event "?"]
[Date "2021.07.09"]
[Black "ann"]
[White "bo"]
[GameType "61,15"]

1. h8 h9 2. i8 "#;

#[test]
fn each_go_server_gives_the_same_game_as_sgf() {
    let sgf = "(;SZ[19]RU[Japanese]KM[6.5]PB[Ann Lee]PW[Bo]DT[2021-07-09]RE[W+2.5];B[qc];W[dp];B[];W[aa])";
    for file in [GIB, NGF, UGF] {
        for saved in [
            file.to_owned(),
            file.replace('\n', " \r\n\r\n"),
            format!("My game\n{file}"),
        ] {
            let imported = read(&saved);
            assert_eq!(
                (imported.records, imported.warnings),
                (vec![game(sgf)], vec![]),
                "{saved}"
            );
        }
    }
}

#[test]
fn joined_files_give_each_game_or_a_refusal() {
    for file in [GIB, UGF] {
        assert_eq!(read(file.repeat(2)).records, [game(file), game(file)]);
    }
    assert_refused(NGF.repeat(2), Some(29), "expected move 5, but found move 1");
}

#[test]
fn a_handicap_lies_on_the_fixed_points_or_is_listed() {
    let gib = GIB
        .replace("INI 0 1 0", "INI 0 1 3")
        .replace("STO 0 2 1 16 2\n", "")
        .replace("3 15", "4 4");
    let ngf = "Game\n19\nBo 3D\nAnn 1K\nsite\n3\n0\n0\n20210709\n5\n?\n1\nPMABWFFFF";
    let ugf = "[Header]\nHdcp=3,0.50\n[Data]\nDD,B1,0,0\nPD,B1,0,0\nDP,B1,0,0\nEE,W1,1,0";
    for file in [&gib, ngf, ugf] {
        let record = game(file);
        assert!(
            matches!(record.rules, Rules::Go(rules) if rules.handicap == 3 && rules.scoring == Scoring::Territory)
        );
        assert_eq!(
            (record.setup.black.len(), record.moves[0].point()),
            (0, Some(Point::new(4, 4)))
        );
    }
}

#[test]
fn the_older_ngf_has_its_result_after_the_moves() {
    let header = "GICup\nGI甲 初段\nGI乙 五段\nGI\nGI\nGI2006-1-2\nGI19\nGI0\nGI0\nGI6\nGI1";
    let record = game(format!("{header}\nPMABBRDDR\nGI1\nIDB[1] 黑中盘胜[EndTxt]"));
    assert_eq!(
        (names(&record), record.date.as_deref()),
        ([Some("乙"), Some("甲")], Some("2006-01-02"))
    );
    let result = record.result.unwrap();
    assert_eq!(
        (result.winner, result.reason),
        (Some(Color::Black), Some(Reason::Resignation))
    );
}

#[test]
fn a_file_that_is_cut_short_or_garbled_says_so() {
    assert_warns(&read(GIB.replace("\\GE", "")), "may be cut short");
    assert_warns(&read(NGF.replace("PMAEWBBBB", "")), "may be cut short");
    assert_refused(GIB.replace("3 15", "3"), Some(12), "is not a move");
    assert_refused(NGF.replace("PMACW", "PMAC?"), Some(14), "is not a move");
    assert_refused("PMABBRDDR", Some(1), "header is missing");
    assert_refused(UGF.replace("DD,W1", "D4,W1"), Some(12), "is not a move");
    assert_refused(
        format!("{}Nf3", PLAYOK.replace("61,15", "20")),
        Some(5),
        "another game",
    );
}

#[test]
fn playok_names_the_seats_and_its_swap2_gives_them_their_colours() {
    use Action::{AddStones, ChooseColor};
    use Color::{Black, White};
    for (rest, choices, opener) in [
        ("white 3. -- i9", vec![ChooseColor(White)], Black),
        ("black 3.\ni9", vec![ChooseColor(Black)], White),
        (
            "i9 3. j10 white 4. a1",
            vec![AddStones, ChooseColor(White)],
            White,
        ),
        (
            "i9 3. j10 black 4. -- a1",
            vec![AddStones, ChooseColor(Black)],
            Black,
        ),
    ] {
        let record = game(format!("{PLAYOK}{rest} 1-0"));
        assert!(matches!(record.rules, Rules::Gomoku(rules) if rules.opening == Opening::Swap2));
        assert!(moves(&record).starts_with("h8 h9 i8 i9"));
        assert!(record.choices.iter().map(|(_, choice)| choice).eq(&choices));
        assert_eq!(names(&record)[opener as usize], Some("ann"));
        assert_eq!(record.result.unwrap().winner, Some(opener));
    }
    assert_eq!(moves(&game("1. h8 h9 2. i8 white 3. -- i9")), "h8 h9 i8 i9");
}

#[test]
fn a_damaged_file_is_refused_or_gives_games_that_survive_an_export() {
    let playok = format!("{PLAYOK}white 3. -- i9 0-1");
    let sgf = "(;GM[1]SZ[9]HA[2]KM[375]RE[黑胜1又1/4子]PB[A[1d]];B[aa];B[bb]C[x\\];W[cc](;W[dd])(;B[ee]))";
    let mut random = StdRng::seed_from_u64(1);
    let mut kept = 0;
    for file in [GIB, NGF, UGF, &playok, sgf].repeat(600) {
        let mut chars: Vec<char> = file.chars().collect();
        for _ in 0..random.random_range(1..5) {
            let (at, other) = (
                random.random_range(0..chars.len()),
                *chars.choose(&mut random).unwrap(),
            );
            match random.random_range(0..3) {
                0 => chars[at] = other,
                1 => chars.insert(at, other),
                _ => drop(chars.remove(at)),
            }
        }
        let file: String = chars.into_iter().collect();
        let records: Vec<Record> =
            import(file.as_bytes(), Hints::default()).map_or(Vec::new(), |found| found.records);
        for record in records {
            assert_eq!(
                game(export(&record, Format::Sgf).unwrap()),
                record,
                "{file}"
            );
            kept += 1;
        }
    }
    assert!(kept > 1_500, "only {kept} games");
}
