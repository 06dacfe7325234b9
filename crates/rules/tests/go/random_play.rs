//! What must hold all through any game.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tengen_rules::go::{Illegal, Ko, Position, Rules};
use tengen_rules::{Color, Move, Point, Setup};

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(19),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A move on 5×5, or a pass for the sixth column.
fn attempt((x, y): (u8, u8)) -> Move {
    Move::from((x < 5).then_some(Point::new(x, y)))
}

/// Moves on 5×5, where long games repeat themselves; one in six is a pass.
fn attempts() -> impl Strategy<Value = Vec<Move>> {
    prop::collection::vec((0..6u8, 0..5u8).prop_map(attempt), 500)
}

fn start(ko: Ko, allow_suicide: bool) -> Position {
    let rules = Rules {
        ko,
        allow_suicide,
        ..Rules::new(5)
    };
    Position::new(rules, &Setup::default()).unwrap()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn every_stone_played_is_on_the_board_or_a_prisoner(moves in attempts(), suicide: bool) {
        let mut position = start(Ko::Simple, suicide);
        let mut played = [0, 0];
        for attempt in moves {
            let mover = position.to_move();
            if position.play(attempt).is_ok() && attempt != Move::Pass {
                played[mover as usize] += 1;
            }
        }
        let [black, white] = Color::BOTH.map(|color| {
            let stones = position.board().stones().filter(|&(_, stone)| stone == color);
            stones.map(|(point, _)| point).collect::<Vec<_>>()
        });
        prop_assert_eq!(black.len() as u32 + position.captured_by(Color::White), played[0]);
        prop_assert_eq!(white.len() as u32 + position.captured_by(Color::Black), played[1]);
        let standing = Setup { black, white, ..Setup::default() };
        prop_assert!(Position::new(position.rules(), &standing).is_ok(), "a chain has no liberty");
    }

    #[test]
    fn superko_refuses_exactly_the_moves_that_repeat(moves in attempts(), positional: bool) {
        let ko = if positional { Ko::Positional } else { Ko::Situational };
        let mut position = start(ko, true);
        let mut seen = vec![(position.board().clone(), position.to_move())];
        for attempt in moves {
            let verdict = position.check(attempt);
            if verdict == Err(Illegal::Occupied) {
                continue;
            }
            let mut next = position.clone();
            next.put(attempt);
            let repeats = seen.iter().any(|(board, to_move)| {
                board == next.board() && (positional || *to_move == next.to_move())
            });
            prop_assert_eq!(verdict.is_err(), repeats && attempt != Move::Pass);
            if verdict.is_ok() {
                seen.push((next.board().clone(), next.to_move()));
                position = next;
            }
        }
    }
}

#[test]
fn ko_points_are_what_checking_every_point_finds() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(19);
    for ko in [Ko::Simple, Ko::Positional, Ko::Situational] {
        for suicide in [false, true] {
            let mut position = start(ko, suicide);
            let mut found = 0;
            for _ in 0..10_000 {
                if position.moves().len() == 200 {
                    position = start(ko, suicide);
                }
                let (x, y) = (rng.random_range(0..6), rng.random_range(0..5));
                if position.play(attempt((x, y))).is_err() {
                    continue;
                }
                let repeats = |&point: &Point| {
                    let verdict = position.check(Move::Place(point));
                    matches!(verdict, Err(Illegal::Ko | Illegal::Superko))
                };
                let expected: Vec<Point> = position.board().points().filter(repeats).collect();
                assert_eq!(position.ko_points(), expected, "{position:?}");
                found += expected.len();
            }
            assert!(found >= 10, "only {found} ko points arose under {ko:?}");
        }
    }
}
