//! Captures, suicide and ko.

use tengen_rules::go::{Illegal, Ko, Position, Rules};
use tengen_rules::{Color, Move, Point, Setup};

use crate::diagram::{names, play, position};

const KO: &str = "
    .....
    .XO..
    XO.O.
    .XO..
    .....";

/// Black adds a stone, White takes two, and Black takes one back, which restores the board.
const SENDING_TWO: &str = "
    .X.X.
    OOXX.
    .....
    .....
    .....";

const NO_WAY_IN: &str = "
    X.O.O
    OOOOO
    .....
    .....
    .....";

#[test]
fn one_stone_captures_every_chain_that_it_smothers() {
    let mut position = position(
        "OO.OX
         XXOX.
         ..X..
         .....
         .....",
        |_| {},
    );
    assert_eq!(play(&mut position, "C5").unwrap(), "A5 B5 C4 D5");
    assert_eq!(position.captured_by(Color::Black), 4);
    assert_eq!(position.captured_by(Color::White), 0);
    assert_eq!(position.board().rows()[..2], ["..X.X", "XX.X."]);
}

#[test]
fn a_chain_touched_on_two_sides_is_captured_once() {
    let mut position = position(
        "OOX..
         O.X..
         XX...
         .....
         .....",
        |_| {},
    );
    assert_eq!(play(&mut position, "B4").unwrap(), "A5 A4 B5");
    assert_eq!(position.captured_by(Color::Black), 3);
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut position = position(NO_WAY_IN, |_| {});
    let before = position.clone();
    assert_eq!(play(&mut position, "A5"), Err(Illegal::Occupied));
    assert_eq!(play(&mut position, "B5"), Err(Illegal::Suicide));
    assert_eq!(play(&mut position, "D5"), Err(Illegal::Suicide));
    let outside = Move::Place(Point::new(255, 0));
    assert_eq!(position.play(outside), Err(Illegal::OffBoard));
    assert_eq!(position, before);
}

#[test]
fn an_allowed_suicide_gives_the_opponent_prisoners() {
    let mut position = position(NO_WAY_IN, |rules| rules.allow_suicide = true);
    assert_eq!(play(&mut position, "B5").unwrap(), "A5 B5");
    assert_eq!(position.captured_by(Color::White), 2);
    assert_eq!(position.to_move(), Color::White);
}

#[test]
fn the_suicide_of_one_stone_repeats_the_board_but_not_the_situation() {
    let under = |ko| {
        let change = |rules: &mut Rules| (rules.ko, rules.allow_suicide) = (ko, true);
        play(&mut position(NO_WAY_IN, change), "D5")
    };
    assert_eq!(under(Ko::Positional), Err(Illegal::Superko));
    assert_eq!(under(Ko::Situational).unwrap(), "D5");
    assert_eq!(under(Ko::Simple).unwrap(), "D5");
}

#[test]
fn a_ko_is_retaken_only_after_a_threat_under_every_rule() {
    for ko in [Ko::Simple, Ko::Positional, Ko::Situational] {
        let mut position = position(KO, |rules| rules.ko = ko);
        assert_eq!(play(&mut position, "C3").unwrap(), "B3");
        assert_eq!(names(&position, &position.ko_points()), "B3");
        assert_eq!(play(&mut position, "B3"), Err(Illegal::Ko));
        assert_eq!(play(&mut position, "E1 E5 B3").unwrap(), "C3");
    }
}

#[test]
fn two_passes_lift_a_simple_ko_but_no_superko() {
    let under = |ko| play(&mut position(KO, |rules| rules.ko = ko), "C3 pass pass B3");
    assert_eq!(under(Ko::Simple).unwrap(), "C3");
    assert_eq!(under(Ko::Positional), Err(Illegal::Superko));
    assert_eq!(under(Ko::Situational), Err(Illegal::Superko));
}

#[test]
fn a_snapback_is_no_ko() {
    let mut position = position(
        "..OX.
         OOOX.
         XXXX.
         .....
         .....",
        |_| {},
    );
    assert_eq!(play(&mut position, "B5 A5").unwrap(), "B5");
    assert_eq!(position.ko_points(), []);
    assert_eq!(play(&mut position, "B5").unwrap(), "A5 A4 B4 C5 C4");
}

#[test]
fn sending_two_and_returning_one_is_forbidden_only_by_positional_superko() {
    let under = |ko| {
        play(
            &mut position(SENDING_TWO, |rules| rules.ko = ko),
            "A5 C5 B5",
        )
    };
    assert_eq!(under(Ko::Simple).unwrap(), "C5");
    assert_eq!(under(Ko::Situational).unwrap(), "C5");
    assert_eq!(under(Ko::Positional), Err(Illegal::Superko));
}

#[test]
fn a_cycle_that_simple_ko_allows_can_still_be_told() {
    let mut position = position(KO, |rules| rules.ko = Ko::Simple);
    play(&mut position, "C3 pass pass").unwrap();
    assert!(position.cycles(Point::new(1, 2)));
    assert!(!position.cycles(Point::new(0, 0)));
}

#[test]
fn play_resumes_after_two_passes() {
    let mut position = Position::new(Rules::new(5), &Setup::default()).unwrap();
    play(&mut position, "pass pass pass C3").unwrap();
    assert_eq!(position.board().get(Point::new(2, 2)), Some(Color::White));
    assert_eq!(position.moves().len(), 4);
}
