//! Several lines, their probabilities, and forced ends.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use tengen_engine::Lanes;
use tengen_engine::Limits;
use tengen_engine::gomoku::network::{Network, Weights, weights::WeightsError};
use tengen_engine::gomoku::{Build, Engine, Forced};
use tengen_rules::Color::{Black, White};
use tengen_rules::gomoku::{Position, Rules, Variant};

use crate::{Diagram, after, diagram, nodes, positions_from_play};

#[test]
fn lines_are_legal_distinct_and_best_first() {
    let mut engine = Engine::new();
    for variant in Variant::ALL {
        for position in positions_from_play(variant, 6) {
            let candidates = engine.analyze(&position, 3, nodes(700)).candidates;
            let moves: HashSet<_> = candidates.iter().map(|c| c.played).collect();
            assert!(moves.len() == candidates.len() && (1..=3).contains(&moves.len()));
            assert!(candidates.is_sorted_by(|a, b| a.win_probability >= b.win_probability));
            for candidate in candidates {
                assert_eq!(candidate.line[0], candidate.played);
                after(&position, &candidate.line);
            }
        }
    }
}

#[test]
fn a_forced_end_is_borne_out_by_play() {
    let mut engine = Engine::new();
    let mut claims = 0;
    for variant in Variant::ALL {
        for mut position in positions_from_play(variant, 8) {
            let best = engine
                .analyze(&position, 1, nodes(300))
                .candidates
                .remove(0);
            let winner = match best.forced {
                Some(Forced::WinIn(_)) => position.to_move(),
                Some(Forced::LossIn(_)) => position.to_move().other(),
                None => continue,
            };
            claims += 1;
            while let Some(best) = engine.choose(&position, nodes(20_000)) {
                position.play(best.played).unwrap();
            }
            assert_eq!(position.outcome().unwrap().winner(), Some(winner));
        }
    }
    assert!(claims > 100, "only {claims} claims");
}

#[test]
fn a_forced_end_counts_plies_to_the_five() {
    let rows = ". . ..*XXX*";
    let Diagram { position, marked } = diagram(Variant::Freestyle, 15, Black, rows);
    let best = Engine::new()
        .analyze(&position, 1, nodes(5000))
        .candidates
        .remove(0);
    assert!(marked.contains(&best.played));
    assert_eq!((best.forced, best.line.len()), (Some(Forced::WinIn(3)), 3));
    assert_eq!(best.win_probability, 1.0);

    let lost = after(&position, &[best.played]);
    let best = Engine::new()
        .analyze(&lost, 1, nodes(5000))
        .candidates
        .remove(0);
    assert_eq!(best.forced, Some(Forced::LossIn(2)));
    assert!(best.win_probability < 1e-6);
}

#[test]
fn a_forced_move_has_a_real_value_even_when_stopped_at_once() {
    let rows = "OXXXX* . . . . . ......O.O .......OO";
    let Diagram { position, marked } = diagram(Variant::Freestyle, 15, White, rows);
    let stop = &AtomicBool::new(true);
    let analysis = Engine::new().analyze(
        &position,
        2,
        Limits {
            stop,
            ..nodes(1000)
        },
    );
    assert_eq!(analysis.candidates.len(), 1);
    assert_eq!(analysis.candidates[0].played, marked[0]);
    assert!(analysis.candidates[0].win_probability > 0.6);
}

#[test]
fn a_finished_position_has_no_candidates() {
    let position = diagram(Variant::Standard, 9, White, "XXXXX").position;
    assert_eq!(
        Engine::new().analyze(&position, 1, nodes(100)).candidates,
        []
    );
}

#[test]
fn a_node_limit_is_kept() {
    let position = Position::empty(Rules::new(Variant::Renju, 15));
    let searched = Engine::new().analyze(&position, 2, nodes(5000)).nodes;
    assert!((5000..5100).contains(&searched), "{searched}");
}

#[test]
fn neither_earlier_searches_nor_vector_instructions_change_an_answer() {
    let mut veteran = Engine::new();
    for variant in Variant::ALL {
        for position in positions_from_play(variant, 1).iter().step_by(3) {
            let mut fresh = Engine::from_build(Build {
                lanes: Lanes::PORTABLE,
                ..Build::default()
            });
            let expected = fresh.analyze(position, 2, nodes(2000));
            assert_eq!(veteran.analyze(position, 2, nodes(2000)), expected);
        }
    }
}

#[test]
fn damaged_weights_are_refused() {
    let network = Network::embedded();
    let mut bytes = network.weights().to_bytes();
    assert_eq!(Weights::from_bytes(&bytes).as_ref(), Ok(network.weights()));
    assert_eq!(Weights::from_bytes(&bytes[1..]), Err(WeightsError::Magic));
    assert_eq!(Weights::from_bytes(&bytes[..100]), Err(WeightsError::Size));
    bytes[100] ^= 1;
    assert_eq!(Weights::from_bytes(&bytes), Err(WeightsError::Checksum));
}
