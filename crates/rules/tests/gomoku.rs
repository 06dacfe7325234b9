//! The rules of Gomoku and Renju, as diagrams. `*` marks the point that Black plays.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tengen_rules::gomoku::{
    Action, Foul, Game, Illegal, NamedOpening, Opening, Outcome, Position, Prompt, Rules, Variant,
};
use tengen_rules::{Color, Move, Notation, Point, Seat, Setup};

/// The diagram in the top left corner of a 15×15 board.
fn diagram(variant: Variant, rows: &str) -> (Position, Point) {
    let cells = rows.split_whitespace().zip(0..).flat_map(|(row, y)| {
        row.chars()
            .zip(0..)
            .map(move |(mark, x)| (mark, Point::new(x, y)))
    });
    let marked = |wanted| {
        cells
            .clone()
            .filter(|&(mark, _)| mark == wanted)
            .map(|(_, point)| point)
            .collect::<Vec<_>>()
    };
    let setup = Setup {
        black: marked('X'),
        white: marked('O'),
        to_move: Color::Black,
    };
    (
        Position::new(Rules::new(variant, 15), &setup).unwrap(),
        marked('*')[0],
    )
}

fn foul(rows: &str) -> Option<Foul> {
    let (position, point) = diagram(Variant::Renju, rows);
    position.foul_at(point)
}

fn wins(variant: Variant, rows: &str) -> bool {
    let (mut position, point) = diagram(variant, rows);
    position.put(Move::Place(point));
    matches!(position.outcome(), Some(Outcome::Five { .. }))
}

#[test]
fn each_variant_has_its_own_winning_rows() {
    for (row, freestyle_standard_renju_caro) in [
        (".XX*XX.", [true, true, true, true]),
        (".XX*XXX.", [true, false, false, true]),
        ("OXX*XXO", [true, true, true, false]),
        ("OXX*XXXO", [true, false, false, true]),
        ("XX*XXO", [true, true, true, true]),
        (".X*XX.X", [false; 4]),
    ] {
        assert_eq!(
            Variant::ALL.map(|variant| wins(variant, row)),
            freestyle_standard_renju_caro,
            "{row}"
        );
    }
}

#[test]
fn two_fours_can_share_a_line_and_a_straight_four_counts_once() {
    for row in ["X.X*X.X", "XX.*X.XX", "XXX.*.XXX"] {
        assert_eq!(foul(row), Some(Foul::DoubleFour), "{row}");
    }
    assert_eq!(foul(".XX*X."), None);
    assert_eq!(foul("XX.X*X.X"), None);
    assert_eq!(foul("XX*XXX"), Some(Foul::Overline));
}

#[test]
fn two_open_threes_are_a_foul_and_a_hemmed_in_three_is_none() {
    let with_row = |row: &str| foul(&format!("....... ....... ...X... ...X... {row}"));
    assert_eq!(with_row("..X*X.."), Some(Foul::DoubleThree));
    assert_eq!(with_row(".X.*X.."), Some(Foul::DoubleThree));
    assert_eq!(with_row(".OX*X.."), None);
    assert_eq!(with_row("O.X*X.O"), None);
    assert_eq!(with_row("X.X*X.."), None);
}

#[test]
fn five_outranks_a_double_three_and_an_overline() {
    assert_eq!(
        foul(
            "..........
             ....X.....
             ....X.....
             ....X.X...
             ....XX....
             ..XX*XXX..
             ...X......"
        ),
        None
    );
}

#[test]
fn a_three_is_not_real_if_its_straight_four_would_be_a_foul_or_a_five() {
    // The row becomes a straight four only in its gap, which also lies on the column of `c`.
    let with_column = |stones: usize| {
        let rows = "..c......
                    ..c......
                    ..c......
                    .X.*X....
                    ..cX.....
                    ..cX.....";
        foul(&rows.replacen('c', "X", stones))
    };
    assert_eq!(with_column(0), Some(Foul::DoubleThree));
    assert_eq!(with_column(4), None);
    assert_eq!(with_column(5), None);
}

fn game(opening: Opening) -> Game {
    Game::new(Position::empty(Rules {
        opening,
        ..Rules::new(Variant::Renju, 15)
    }))
}

fn stone(name: &str) -> Action {
    Action::Play(Notation::gomoku(15).parse_move(name).unwrap())
}

#[test]
fn each_opening_asks_the_right_seat_for_the_right_thing() {
    // Everybody chooses Black. A digit is the seat; then a stone, choice, declaration, offer or keep.
    for (opening, script) in [
        (Opening::Classic, "1s 2s 1s 2s"),
        (Opening::Swap, "1s 1s 1s 2c 1s"),
        (Opening::Rif, "1s 1s 1s 2c 1s 2o 1k 1s"),
        (Opening::Yamaguchi, "1s 1s 1s 1d 2c 1s 2o 1k 1s"),
        (Opening::Soosyrv8, "1s 1s 1s 2c 1s 1d 2c 2o 1k 1s"),
        (Opening::Taraguchi10, "1s 2c 1s 2c 2s 1c 2s 1c 1s 2c 1s"),
    ] {
        let (mut game, mut stones) = (
            game(opening),
            ["h8", "h9", "j10", "g7", "k5", "a1"].into_iter(),
        );
        for step in script.split(' ') {
            let (letter, action) = match game.prompt() {
                Prompt::Play(_) => ('s', stone(stones.next().unwrap())),
                Prompt::ChooseColor(_) => ('c', Action::ChooseColor(Color::Black)),
                Prompt::DeclareOffers { .. } => ('d', Action::DeclareOffers(3)),
                Prompt::OfferFifths { count } => (
                    'o',
                    Action::OfferFifths((0..count).map(|x| Point::new(x, 0)).collect()),
                ),
                Prompt::KeepFifth => ('k', Action::KeepFifth(Point::new(1, 0))),
            };
            assert_eq!(
                format!("{}{letter}", game.awaited().number()),
                step,
                "{opening:?}"
            );
            game.check(&action).unwrap();
            game.apply(&action);
        }
        assert!(!game.in_opening());
    }
}

#[test]
fn the_third_stone_of_pro_and_long_pro_keeps_its_distance() {
    for (opening, too_near, far_enough) in
        [(Opening::Pro, "j10", "k8"), (Opening::LongPro, "k11", "l8")]
    {
        let mut game = game(opening);
        for name in ["h8", "h9"] {
            game.apply(&stone(name));
        }
        assert!(matches!(
            game.check(&stone(too_near)),
            Err(Illegal::OutsideRegion(_))
        ));
        assert_eq!(
            (game.check(&stone(far_enough)), game.awaited()),
            (Ok(()), Seat::One)
        );
    }
}

#[test]
fn every_classic_start_has_one_of_twenty_six_names() {
    let empty = Position::empty(Rules::new(Variant::Renju, 15));
    let centre = empty.board().centre();
    let near = |reach| {
        empty
            .board()
            .points()
            .filter(move |&point| (1..=reach).contains(&point.distance(centre)))
    };
    let mut codes = std::collections::BTreeSet::new();
    for (second, third) in near(1)
        .flat_map(|second| near(2).map(move |third| (second, third)))
        .filter(|(a, b)| a != b)
    {
        let mut position = empty.clone();
        for point in [centre, second, third] {
            position.put(Move::Place(point));
        }
        codes.insert(NamedOpening::of(&position).unwrap().code);
    }
    assert_eq!(codes.len(), 26);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn fouls_turn_with_the_board(cells in prop::collection::vec(0..10_u8, 81), symmetry in 1..8_usize) {
        let fouls = |symmetry: usize| {
            let marked = |marks: std::ops::Range<u8>| {
                let points = (0..81).filter(|&index| marks.contains(&cells[usize::from(index)]));
                points.map(|index| Point::new(index % 9, index / 9).images(9)[symmetry]).collect()
            };
            let setup = Setup { black: marked(0..3), white: marked(3..4), to_move: Color::Black };
            Position::new(Rules::new(Variant::Renju, 9), &setup).unwrap().forbidden()
        };
        let mut turned: Vec<_> = fouls(0).into_iter().map(|(point, foul)| (point.images(9)[symmetry], foul)).collect();
        turned.sort_by_key(|(point, _)| (point.y, point.x));
        prop_assert_eq!(turned, fouls(symmetry));
    }

    #[test]
    fn a_point_reads_back_from_its_name_and_no_text_panics(size in 5..=19_u8, x in 0..19_u8, y in 0..19_u8, text in ".{0,6}|[a-z]?-?[0-9]{1,22}(,[0-9]+)?") {
        let point = Point::new(x % size, y % size);
        for notation in [Notation::gomoku(size), Notation::go(size)] {
            prop_assert_eq!(notation.point(&notation.name(point).to_uppercase()), Ok(point));
            prop_assert!(notation.point(&text).ok().is_none_or(|point| point.x < size && point.y < size));
        }
    }
}
