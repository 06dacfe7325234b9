//! Rules, komi, handicap and setup.

use tengen_rules::go::{Komi, Position, Rules, RulesError, Scoring, SetupError};
use tengen_rules::{Color, Point, Setup};

use crate::diagram::names;

fn with_handicap(size: u8, handicap: u8) -> Rules {
    Rules {
        handicap,
        ..Rules::new(size)
    }
}

#[test]
fn handicap_stones_go_on_the_fixed_points_and_white_moves() {
    for (size, handicap, expected) in [
        (19, 2, "Q16 D4"),
        (19, 3, "D16 Q16 D4"),
        (19, 5, "D16 Q16 K10 D4 Q4"),
        (19, 6, "D16 Q16 D10 Q10 D4 Q4"),
        (19, 8, "D16 K16 Q16 D10 Q10 D4 K4 Q4"),
        (13, 7, "D10 K10 D7 G7 K7 D4 K4"),
        (12, 4, "C10 K10 C3 K3"),
        (9, 9, "C7 E7 G7 C5 E5 G5 C3 E3 G3"),
    ] {
        let position = Position::new(with_handicap(size, handicap), &Setup::default()).unwrap();
        let stones: Vec<Point> = position.board().stones().map(|(at, _)| at).collect();
        assert_eq!(names(&position, &stones), expected);
        assert_eq!(position.to_move(), Color::White);
    }
}

#[test]
fn setup_stones_replace_the_fixed_handicap() {
    let setup = Setup {
        black: vec![Point::new(0, 0)],
        ..Setup::default()
    };
    let position = Position::new(with_handicap(9, 4), &setup).unwrap();
    assert_eq!(position.board().stones().count(), 1);
    assert_eq!(position.to_move(), Color::Black);
}

#[test]
fn a_setup_chain_needs_a_liberty() {
    let corner = Point::new(0, 0);
    let setup = Setup {
        black: vec![corner],
        white: vec![Point::new(1, 0), Point::new(0, 1)],
        ..Setup::default()
    };
    let refusal = Position::new(Rules::new(9), &setup);
    assert_eq!(refusal, Err(SetupError::NoLiberty(corner)));
}

#[test]
fn size_and_handicap_must_fit_each_other() {
    for (size, handicap, expected) in [
        (5, 0, Ok(())),
        (7, 4, Ok(())),
        (4, 0, Err(RulesError::Size)),
        (20, 0, Err(RulesError::Size)),
        (6, 2, Err(RulesError::NoRoomForHandicap)),
        (7, 5, Err(RulesError::Handicap(4))),
        (10, 5, Err(RulesError::Handicap(4))),
        (19, 1, Err(RulesError::Handicap(9))),
        (19, 10, Err(RulesError::Handicap(9))),
    ] {
        assert_eq!(with_handicap(size, handicap).check(), expected);
    }
}

#[test]
fn komi_is_a_bounded_number_of_half_points() {
    assert_eq!(Komi::usual(Scoring::Area, 0).points(), 7.5);
    assert_eq!(Komi::usual(Scoring::Territory, 0).points(), 6.5);
    assert_eq!(Komi::usual(Scoring::Area, 2).points(), 0.5);
    assert_eq!(Komi::from_points(-3.5).map(Komi::points), Some(-3.5));
    for points in [0.25, 361.5, f64::NAN, f64::NEG_INFINITY] {
        assert_eq!(Komi::from_points(points), None);
    }
}

#[test]
fn the_stored_form_of_the_rules_stays_readable() {
    let stored = r#"{"size":9,"scoring":"area","ko":"positional","komi":7.5,"handicap":0,"allow_suicide":false}"#;
    assert_eq!(serde_json::to_string(&Rules::new(9)).unwrap(), stored);
    assert_eq!(serde_json::from_str(stored).ok(), Some(Rules::new(9)));
}
