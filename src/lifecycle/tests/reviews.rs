//! The verdicts of a review.

use tengen_rules::{Color, Move, Point, gomoku};

use super::*;

fn assessed(best_chance: f32, played_chance: f32, runner_up_chance: Option<f32>) -> Assessment {
    Assessment {
        color: Color::Black,
        played: Move::Pass,
        played_chance,
        played_wins: played_chance == 1.0,
        best_line: vec![Move::Pass],
        best_chance,
        best_wins_in: (best_chance == 1.0).then_some(9),
        runner_up_chance,
        go: None,
    }
}

#[test]
fn a_move_is_judged_by_the_chance_that_it_loses() {
    for (best, played, runner_up, judgment) in [
        (0.6, 0.56, None, Judgment::Good),
        (0.6, 0.54, None, Judgment::Inaccuracy),
        (0.6, 0.49, None, Judgment::Mistake),
        (0.6, 0.44, None, Judgment::Blunder),
        (1.0, 0.70, None, Judgment::MissedWin),
        (1.0, 1.00, Some(0.6), Judgment::Brilliant),
        (0.5, 0.50, Some(0.1), Judgment::Brilliant),
        (0.8, 0.80, Some(0.5), Judgment::Good),
    ] {
        assert_eq!(assessed(best, played, runner_up).judgment(), judgment);
    }
}

/// The review of a game that Black resigns, from the best and played chances of its moves. White
/// makes no mistake.
fn resigned(chances: &[(f32, f32)]) -> (Review, Game) {
    let rules = Rules::Gomoku(gomoku::Rules::new(gomoku::Variant::Freestyle, 15));
    let terms = terms(Pairing::Solo, None, UndoRule::Any);
    let mut game = create(terms, rules, [ADA, ADA].map(Player::Person), 0).game;
    let mut review = Review::default();
    let mut commands = Vec::new();
    for (x, &(best, played)) in (0..).step_by(2).zip(chances) {
        let answer = Assessment {
            color: Color::White,
            ..assessed(1.0 - played, 1.0 - played, None)
        };
        review.0.extend([assessed(best, played, None), answer]);
        commands.extend([0, 1].map(|y| Act::Play(Move::Place(Point::new(x, y))).into()));
    }
    for command in commands.into_iter().chain([Command::Resign]) {
        game = game
            .decide(Actor::Person(ADA), command, Timestamp(0), 0)
            .unwrap()
            .game;
    }
    (review, game)
}

#[test]
fn accuracy_halves_for_a_move_that_loses_fifteen_points() {
    let (review, game) = resigned(&[(0.5, 0.5), (0.5, 0.35)]);
    let marks = Color::BOTH.map(|color| review.accuracy(&game, color));
    assert_eq!(
        marks.map(|(count, mark)| (count, mark.round())),
        [(2, 75.0), (2, 100.0)]
    );
}

#[test]
fn the_losing_move_is_the_costliest_since_the_loser_last_stood_well() {
    for (chances, ply) in [
        (&[(0.6, 0.45), (0.45, 0.1), (0.1, 0.0)][..], Some(3)),
        // The opponent hands the game back, and it is thrown away again.
        (&[(0.99, 0.01), (0.9, 0.02)], Some(3)),
        (&[(0.9, 0.1), (0.9, 0.55), (0.45, 0.3)], Some(5)),
        (&[(0.9, 0.1), (0.9, 0.6)], None),
    ] {
        let (review, game) = resigned(chances);
        assert_eq!(review.losing_ply(&game), ply, "{chances:?}");
    }
}
