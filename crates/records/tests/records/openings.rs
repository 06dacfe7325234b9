//! Openings of every protocol, written and read back.

use std::collections::BTreeSet;

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use tengen_records::{Format, Hints, Record, Rules, export, import};
use tengen_rules::gomoku::{
    self, Action, Alternative, FoulRule, Game, Opening, Position, Prompt, Variant,
};
use tengen_rules::{Color, Move, Point};

use crate::{game, read};

const GAMES: u64 = 1_500;

fn pick<T: Copy>(random: &mut StdRng, options: &[T]) -> T {
    *options.choose(random).unwrap()
}

fn shuffled_points(random: &mut StdRng, game: &Game) -> Vec<Point> {
    let board = game.position().board();
    let mut points: Vec<_> = board.points().filter(|&p| board.get(p).is_none()).collect();
    points.shuffle(random);
    points
}

fn any_action(random: &mut StdRng, game: &Game) -> Action {
    let points = shuffled_points(random, game);
    let offer = |count: u8| {
        let mut offered: Vec<Point> = Vec::new();
        for &point in &points {
            let is_new = !offered.iter().any(|&twin| game.are_equivalent(twin, point));
            if is_new && offered.len() < usize::from(count) {
                offered.push(point);
            }
        }
        Action::OfferFifths(offered)
    };
    match game.prompt() {
        Prompt::Play(_) => {
            let mut plays = points.iter().map(|&point| Action::Play(Move::Place(point)));
            plays.find(|play| game.check(play).is_ok()).unwrap()
        }
        Prompt::ChooseColor(Some(alternative)) if random.random() => match alternative {
            Alternative::AddStones => Action::AddStones,
            Alternative::OfferFifths(count) => offer(count),
        },
        Prompt::ChooseColor(_) => Action::ChooseColor(pick(random, &Color::BOTH)),
        Prompt::DeclareOffers { most } => Action::DeclareOffers(random.random_range(1..=most)),
        Prompt::OfferFifths { count } => offer(count),
        Prompt::KeepFifth => Action::KeepFifth(pick(random, game.offered())),
    }
}

/// A game of at most eight moves that stops at any step, and what its seats did.
fn opening(seed: u64) -> (Record, Vec<Action>) {
    let random = &mut StdRng::seed_from_u64(seed);
    let rules = gomoku::Rules {
        variant: pick(random, &Variant::ALL),
        size: pick(random, &[9, 15, 21]),
        fouls: pick(random, &[FoulRule::Reject, FoulRule::Lose, FoulRule::Claim]),
        opening: pick(random, &Opening::ALL[1..]),
    };
    let mut game = Game::new(Position::empty(rules));
    let given = pick(random, &[0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6]);
    for _ in 0..given {
        let mut moves = shuffled_points(random, &game).into_iter().map(Move::Place);
        game.apply_given(moves.find(|&m| game.check_given(m).is_ok()).unwrap());
    }
    let (mut actions, mut choices) = (Vec::new(), Vec::new());
    for _ in 0..random.random_range(0..16) {
        let ply = game.position().moves().len();
        if ply == 8 {
            break;
        }
        let action = any_action(random, &game);
        game.check(&action).unwrap();
        game.apply(&action);
        choices.extend(action.played().is_none().then(|| (ply, action.clone())));
        actions.push(action);
    }
    let record = Record {
        given,
        choices,
        ..Record::new(Rules::Gomoku(rules), game.position().moves().to_vec())
    };
    (record, actions)
}

fn rules_of(record: &Record) -> gomoku::Rules {
    match record.rules {
        Rules::Gomoku(rules) => rules,
        Rules::Go(_) => panic!("Go has no protocol"),
    }
}

#[test]
fn sgf_gives_back_every_branch_of_every_protocol() {
    let mut branches = BTreeSet::new();
    for (record, actions) in (0..GAMES).map(opening) {
        let file = export(&record, Format::Sgf).unwrap();
        let imported = read(&file);
        assert_eq!(imported.warnings, [], "{file}");
        assert_eq!(imported.records[0], record, "{file}");
        assert_eq!(imported.records[0].actions(), actions, "{file}");
        branches.extend(record.choices.iter().map(|(ply, choice)| {
            let kind = match choice {
                Action::DeclareOffers(_) => "declare".to_owned(),
                Action::OfferFifths(_) => "offer".to_owned(),
                other => format!("{other:?}"),
            };
            format!("{:?} {ply} {kind}", rules_of(&record).opening)
        }));
    }
    // Swap has 2, Swap2 5, RIF 3, Yamaguchi 4, Soosyrv-8 6 and Taraguchi-10 11.
    assert_eq!(branches.len(), 31, "{branches:?}");
}

#[test]
fn csv_gives_back_the_opening_and_the_other_formats_ignore_it() {
    let records = (0..GAMES).map(|seed| opening(seed).0);
    for record in records.filter(|record| !record.moves.is_empty()) {
        let rules = rules_of(&record);
        let hints = Hints {
            game: None,
            variant: Some(rules.variant),
            size: Some(rules.size),
            charset: None,
        };
        let table = export(&record, Format::Csv).unwrap();
        let back = import(table.as_bytes(), hints).unwrap().records.remove(0);
        assert_eq!(rules_of(&back).opening, rules.opening, "{table}");
        assert_eq!((back.given, &back.choices), (record.given, &record.choices));

        let free = Rules::Gomoku(gomoku::Rules::new(rules.variant, rules.size));
        let bare = Record::new(free, record.moves.clone());
        for format in [Format::Psq, Format::Moves] {
            assert_eq!(export(&record, format), export(&bare, format));
        }
        let bare_table = export(&bare, Format::Csv).unwrap();
        assert_eq!(table.lines().count(), bare_table.lines().count());
        for (row, bare_row) in table.lines().zip(bare_table.lines()) {
            assert!(row.starts_with(&format!("{bare_row},")), "{table}");
        }
    }
}

#[test]
fn an_opening_is_written_for_programs_and_for_people() {
    let record = game(
        "(;GM[4]SZ[15]RU[Soosõrv 8]XC[BLACK declare\n2][black,offer GH ig]
        ;B[hh];W[hg];B[hf];W[hi];B[ig])",
    );
    let sgf = export(&record, Format::Sgf).unwrap();
    assert_eq!(
        sgf.split_once("SZ[15]").unwrap().1,
        "RU[Renju, Soosyrv-8]\nXO[Soosyrv-8]XC[black, declare 2, black, offer gh ig]\n\
        ;B[hh];W[hg];B[hf]C[The other player chooses Black.];W[hi]TR[gh][ig]\
        C[Fifth moves declared: 2.\nThe other player chooses Black.\n\
        Fifth moves offered: g8, i9.];B[ig])\n"
    );
    assert_eq!(
        export(&record, Format::Csv).unwrap(),
        "move,color,x,y,protocol,given,choices\r\n1,B,7,7,Soosyrv-8,0,\r\n2,W,7,6,,,\r\n\
        3,B,7,5,,,black\r\n4,W,7,8,,,declare 2 black offer 6/7 8/6\r\n5,B,8,6,,,\r\n"
    );
}

#[test]
fn ru_does_not_name_a_renju_opening_for_another_variant() {
    let record = game("(;GM[4]RU[Standard]XO[RIF];B[hh])");
    let sgf = export(&record, Format::Sgf).unwrap();
    assert!(sgf.contains("RU[Standard]\nXO[RIF]"), "{sgf}");
}

#[test]
fn an_offer_off_the_board_is_not_written() {
    let mut record = game("(;GM[4]XO[RIF];B[hh])");
    record.choices = vec![(1, Action::OfferFifths(vec![Point::new(200, 0)]))];
    assert!(export(&record, Format::Sgf).is_err());
}
