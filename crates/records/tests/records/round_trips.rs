//! Exports, and that importing one gives the game back.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tengen_records::{Ending, Format, Hints, Reason, Record, Rules, export, import};
use tengen_rules::go::{self, HandicapBonus, Ko, Komi, Scoring};
use tengen_rules::gomoku::{self, FoulRule, Outcome, Variant};
use tengen_rules::{Color, Move, Point, Setup};

use crate::{game, moves};

const GAMES: u64 = 300;

fn pick<T: Copy>(random: &mut StdRng, options: &[T]) -> T {
    *options.choose(random).unwrap()
}

/// Pieces of every format's syntax, run together.
fn awkward_name(random: &mut StdRng) -> Option<String> {
    let pieces = [
        "Ann",
        "]",
        "\\",
        "(;B[aa])",
        "1,2,3",
        "-1",
        "?",
        "\"",
        "=1+1",
        "<game>",
        "棋",
        "```",
        "Piskvorky 9x9",
        ",",
        ";",
        "7",
        "0,Caro",
        "CA[GBK]",
    ];
    let name: String = (0..random.random_range(0..4))
        .map(|_| pick(random, &pieces))
        .collect();
    Some(name).filter(|name| !name.is_empty())
}

fn any_move(random: &mut StdRng, size: u8) -> Move {
    let point = Point::new(random.random_range(0..size), random.random_range(0..size));
    random.random_bool(0.98).then_some(point).into()
}

fn any_setup(random: &mut StdRng, size: u8) -> Setup {
    if random.random_bool(0.7) {
        return Setup::default();
    }
    let mut stones = |y| {
        (0..random.random_range(0..3))
            .map(|x| Point::new(x, y))
            .collect()
    };
    Setup {
        black: stones(size - 1),
        white: stones(0),
        to_move: pick(random, &Color::BOTH),
    }
}

fn gomoku_game(random: &mut StdRng) -> Record {
    let rules = gomoku::Rules {
        fouls: pick(random, &[FoulRule::Reject, FoulRule::Lose, FoulRule::Claim]),
        ..gomoku::Rules::new(
            pick(random, &Variant::ALL),
            random.random_range(gomoku::Rules::SIZES),
        )
    };
    let setup = any_setup(random, rules.size);
    let mut position = gomoku::Position::new(rules, &setup).unwrap();
    for _ in 0..random.random_range(0..200) {
        position.play(any_move(random, rules.size)).ok();
    }
    let result = position.outcome().map(|outcome| Ending {
        winner: outcome.winner(),
        reason: Some(match outcome {
            Outcome::Five { .. } => Reason::Five,
            Outcome::Foul(_) => Reason::Foul,
            Outcome::BoardFull => Reason::BoardFull,
            Outcome::Passes => Reason::Passes,
        }),
        margin: None,
    });
    Record {
        setup,
        result,
        ..Record::new(Rules::Gomoku(rules), position.moves().to_vec())
    }
}

fn go_game(random: &mut StdRng) -> Record {
    let size = random.random_range(go::Rules::SIZES);
    let handicap = pick(random, &[0, 0, go::most_handicap(size)]);
    let bonuses = [
        HandicapBonus::None,
        HandicapBonus::N,
        HandicapBonus::NMinusOne,
    ];
    let rules = go::Rules {
        size,
        scoring: pick(random, &[Scoring::Area, Scoring::Territory]),
        ko: pick(random, &[Ko::Simple, Ko::Positional, Ko::Situational]),
        komi: Komi::from_points(f64::from(random.random_range(-722..=722)) / 2.0).unwrap(),
        handicap,
        allow_suicide: random.random(),
        handicap_bonus: pick(random, &bonuses[..if handicap == 0 { 1 } else { 3 }]),
    };
    let setup =
        Some(any_setup(random, size)).filter(|setup| rules.handicap == 0 || setup.has_stones());
    let setup = setup.unwrap_or_default();
    let mut position = go::Position::new(rules, &setup).unwrap();
    for _ in 0..random.random_range(0..200) {
        position.play(any_move(random, size)).ok();
    }
    let result = random.random_bool(0.5).then(|| Ending {
        winner: Some(pick(random, &Color::BOTH)),
        reason: Some(Reason::Score),
        margin: Some(f64::from(random.random_range(1..700)) / 2.0),
    });
    Record {
        setup,
        result,
        ..Record::new(Rules::Go(rules), position.moves().to_vec())
    }
}

fn games() -> impl Iterator<Item = Record> {
    (0..GAMES).map(|seed| {
        let random = &mut StdRng::seed_from_u64(seed);
        let record = if seed % 3 == 0 {
            go_game(random)
        } else {
            gomoku_game(random)
        };
        let (winner, reason) = pick(
            random,
            &[
                (Some(Color::Black), Some(Reason::Resignation)),
                (Some(Color::White), Some(Reason::Timeout)),
                (Some(Color::White), None),
                (None, None),
            ],
        );
        let agreed = Ending {
            winner,
            reason,
            margin: None,
        };
        Record {
            black_name: awkward_name(random),
            white_name: awkward_name(random),
            date: awkward_name(random),
            result: record.result.or(random.random_bool(0.8).then_some(agreed)),
            ..record
        }
    })
}

#[test]
fn sgf_gives_everything_back_with_no_warning() {
    for record in games() {
        let comments = vec![
            (0, "a]\n;B[aa\\".to_owned()),
            (1, "b".to_owned()),
            (1, ")".to_owned()),
        ];
        let file = export(
            &Record {
                comments,
                ..record.clone()
            },
            Format::Sgf,
        )
        .unwrap();
        let imported = import(file.as_bytes(), Hints::default()).unwrap();
        assert_eq!(imported.records, [record], "{file}");
        assert_eq!(imported.warnings, [], "{file}");
    }
}

#[test]
fn psq_gives_back_the_moves_the_names_the_size_and_the_variant() {
    let files = games().filter_map(|record| Some((export(&record, Format::Psq).ok()?, record)));
    let checked = files.map(|(file, record)| {
        let back = game(&file);
        let held = |record: Record| {
            let Rules::Gomoku(rules) = record.rules else {
                panic!("PSQ holds only Gomoku");
            };
            (
                rules.variant,
                rules.size,
                record.moves,
                record.black_name,
                record.white_name,
            )
        };
        assert_eq!(held(back), held(record), "{file}");
    });
    assert!(checked.count() > 100);
}

#[test]
fn move_lists_and_tables_give_back_the_moves() {
    // Neither format can say that suicide is allowed, or be told from an empty file without a move.
    let is_plain = |record: &Record| {
        !record.moves.is_empty() && !matches!(record.rules, Rules::Go(rules) if rules.allow_suicide)
    };
    for format in [Format::Moves, Format::Csv] {
        let files = games()
            .filter(is_plain)
            .filter_map(|record| Some((export(&record, format).ok()?, record)));
        let checked = files.map(|(file, record)| {
            let hints = Hints {
                game: Some(record.rules.game()),
                size: Some(record.rules.size()),
                variant: match record.rules {
                    Rules::Gomoku(rules) => Some(rules.variant),
                    Rules::Go(_) => None,
                },
                charset: None,
            };
            let back = import(file.as_bytes(), hints).unwrap().records.remove(0);
            assert_eq!(
                (back.moves, back.setup),
                (record.moves, record.setup),
                "{file}"
            );
        });
        assert!(checked.count() > 100);
    }
}

#[test]
fn each_format_is_written_as_other_programs_expect() {
    let record = Record {
        black_name: Some("=A]\\".to_owned()),
        comments: vec![(1, "Good.".to_owned()), (1, "Best: h8\0".to_owned())],
        ..game("h8 i9")
    };
    let version = env!("CARGO_PKG_VERSION");
    let root = format!("(;GM[4]FF[4]CA[UTF-8]AP[Tengen:{version}]SZ[15]RU[Freestyle]");
    for (format, expected) in [
        (
            Format::Sgf,
            &*format!("{root}\nPB[=A\\]\\\\]\n;B[hh]C[Good.\nBest: h8 ];W[ig])\n"),
        ),
        (
            Format::Psq,
            "Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\n9,7,0\r\nhomo-=A]\\\r\nhomo-2\r\n-1\r\n0,Freestyle\r\n",
        ),
        (Format::Moves, "h8 i9\n"),
        (Format::Csv, "move,color,x,y\r\n1,B,7,7\r\n2,W,8,6\r\n"),
    ] {
        assert_eq!(export(&record, format).unwrap(), expected);
    }
}

#[test]
fn a_format_that_cannot_hold_a_game_says_so() {
    for (file, format, words) in [
        (
            "(;KM[0];B[aa])",
            Format::Psq,
            "PSQ cannot hold a game of Go",
        ),
        ("h8 h9 h10 pass", Format::Psq, "PSQ cannot hold a pass"),
        (
            "(;HA[2];W[aa])",
            Format::Csv,
            "CSV cannot hold setup or handicap stones",
        ),
        (
            "(;GM[4];W[aa])",
            Format::Moves,
            "a move list cannot hold a game that White opens",
        ),
    ] {
        let refusal = export(&game(file), format).unwrap_err().to_string();
        assert!(refusal.starts_with(words), "{refusal}");
    }
}

#[test]
fn a_record_with_a_stone_off_its_board_is_not_written() {
    let mut record = game("h8");
    assert_eq!(moves(&record), "h8");
    record.moves.push(Move::Place(Point::new(200, 0)));
    let refusal = export(&record, Format::Sgf).unwrap_err().to_string();
    assert!(refusal.contains("off the board"), "{refusal}");
}
