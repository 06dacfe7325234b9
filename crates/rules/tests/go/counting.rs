//! Area, territory and seki.

use tengen_rules::go::{DeadError, Komi, Position, Scoring};
use tengen_rules::{Color, Point};

use crate::diagram::{marked, names, play, position};

fn without_komi(diagram: &str, scoring: Scoring) -> Position {
    position(diagram, |rules| {
        rules.scoring = scoring;
        rules.komi = Komi::from_points(0.0).unwrap();
    })
}

/// Black's and White's counts by area, then by territory.
fn counts(diagram: &str) -> [[f64; 2]; 2] {
    [Scoring::Area, Scoring::Territory].map(|scoring| {
        let score = without_komi(diagram, scoring).score(&marked(diagram, "xo"));
        score.map(|score| [score.black, score.white]).unwrap()
    })
}

const INVADED: &str = "
    ..XO..
    o.XO..
    o.XO..
    ..XO..
    ..XO.x
    ..XO..";

#[test]
fn a_dead_stone_is_a_point_by_area_and_also_a_prisoner_by_territory() {
    assert_eq!(counts(INVADED), [[18.0, 18.0], [14.0, 13.0]]);
}

#[test]
fn an_invader_that_is_not_named_dead_spoils_the_territory() {
    let score = without_komi(INVADED, Scoring::Area).score(&[]).unwrap();
    assert_eq!([score.black, score.white], [7.0, 8.0]);
    assert_eq!(score.owners.get(Point::new(0, 0)), None);
}

#[test]
fn naming_one_stone_names_its_chain_once() {
    let position = position(INVADED, |_| {});
    let score = position.score(&[Point::new(0, 2); 2]).unwrap();
    assert_eq!(names(&position, &score.dead), "A5 A4");
    assert_eq!(score.owners.get(Point::new(0, 1)), Some(Color::Black));
}

#[test]
fn only_stones_can_be_dead() {
    let position = position(INVADED, |_| {});
    let (empty, outside) = (Point::new(0, 0), Point::new(6, 200));
    assert_eq!(position.score(&[empty]), Err(DeadError::NoStone(empty)));
    assert_eq!(
        position.score(&[outside]),
        Err(DeadError::OffBoard(outside))
    );
}

#[test]
fn komi_and_the_captures_of_the_game_are_counted_in() {
    let diagram = "
        O.XO..
        X.XO..
        ..XO..
        ..XO..
        ..XO..
        ..XO..";
    let mut position = position(diagram, |rules| rules.scoring = Scoring::Territory);
    play(&mut position, "B6").unwrap();
    let score = position.score(&[]).unwrap();
    assert_eq!([score.black, score.white], [10.0 + 1.0, 12.0 + 7.5]);
    assert_eq!(score.winner(), Some(Color::White));
}

#[test]
fn an_empty_board_without_komi_is_a_draw() {
    let position = without_komi(&".....\n".repeat(5), Scoring::Area);
    let score = position.score(&[]).unwrap();
    assert_eq!((score.black, score.winner()), (0.0, None));
}

#[test]
fn touching_a_neutral_point_makes_no_seki() {
    let diagram = "
        .X.O.
        XX.OO
        .X.O.
        XX.OO
        XX.OO";
    assert_eq!(counts(diagram), [[10.0, 10.0], [2.0, 2.0]]);
}

#[test]
fn the_eyes_of_a_seki_count_by_area_but_not_by_territory() {
    let diagram = "
        .X.O.OX
        XXXOOOX
        OOOXXXX
        ..OX...
        ..OX...
        ..OX...
        ..OX...";
    assert_eq!(counts(diagram), [[27.0, 21.0], [12.0, 8.0]]);
    let (position, eye) = (without_komi(diagram, Scoring::Territory), Point::new(0, 0));
    assert_eq!(position.score(&[]).unwrap().owners.get(eye), None);
    assert_eq!(position.areas(&[]).unwrap().get(eye), Some(Color::Black));
}

#[test]
fn a_big_eye_whose_vital_point_is_taken_is_one_eye() {
    let diagram = "
        .o.X.O.x.
        XXXXXOOOO
        OOOOOXXXX
        ....OX...
        ....OX...
        ....OX...
        ....OX...
        ....OX...
        ....OX...";
    assert_eq!(counts(diagram)[1], [18.0 + 1.0, 24.0 + 1.0]);
}

#[test]
fn a_false_eye_does_not_lift_a_group_out_of_seki() {
    let diagram = "
        X.X.X.O.O
        OXXXXXOOO
        OOOOOOXXX
        .....OX..
        .....OX..
        .....OX..
        .....OX..
        .....OX..
        .....OX..";
    assert_eq!(counts(diagram)[1], [12.0, 30.0]);
}
