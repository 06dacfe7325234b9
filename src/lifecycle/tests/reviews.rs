//! The verdicts of a review.

use tengen_rules::{Color, Move};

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

#[test]
fn accuracy_halves_for_a_move_that_loses_fifteen_points() {
    let review = Review(vec![assessed(0.5, 0.5, None), assessed(0.5, 0.35, None)]);
    assert_eq!(
        (
            review.accuracy(Color::Black).round(),
            review.accuracy(Color::White)
        ),
        (75.0, 100.0)
    );
}
