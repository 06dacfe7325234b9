//! Moves and opening choices.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tengen_engine::gomoku::Engine;
use tengen_engine::{Level, Limits};
use tengen_rules::Color::{Black, White};
use tengen_rules::gomoku::{Action, FoulRule, Game, Opening, Position, Prompt, Rules, Variant};
use tengen_rules::{Move, Point};

use crate::{Diagram, diagram, level, nodes};

/// What each level plays.
fn moves_in(position: &Position) -> Vec<Move> {
    let (mut engine, game) = (Engine::new(), Game::new(position.clone()));
    let played = |number| {
        engine
            .act(&game, level(number), nodes(2000))
            .played()
            .unwrap()
    };
    (1..=8).map(played).collect()
}

#[track_caller]
fn every_level_plays_a_marked_point(Diagram { position, marked }: Diagram) {
    let moves = moves_in(&position);
    assert!(moves.iter().all(|m| marked.contains(m)), "{moves:?}");
}

/// Plays to the end, with the rules judging each action.
fn play_out(engine: &mut Engine, rules: Rules, levels: [Level; 2], limits: Limits) -> Game {
    let mut game = Game::new(Position::empty(rules));
    for turn in 0.. {
        if game.position().outcome().is_some() {
            break;
        }
        let seed = 1000 * limits.seed + turn;
        let level = levels[game.awaited() as usize];
        let action = engine.act(&game, level, Limits { seed, ..limits });
        assert_eq!(game.check(&action), Ok(()), "{rules:?} {action:?}");
        game.apply(&action);
        assert_eq!(game.position().last_foul(), None, "{rules:?}");
    }
    game
}

#[test]
fn the_first_stone_is_the_centre() {
    let empty = Position::empty(Rules::new(Variant::Freestyle, 20));
    assert_eq!(moves_in(&empty), [Move::Place(Point::new(10, 10)); 8]);
}

#[test]
fn a_five_comes_before_a_block() {
    every_level_plays_a_marked_point(diagram(Variant::Freestyle, 15, Black, "XX*XX .OOOO."));
}

#[test]
fn a_four_is_blocked() {
    every_level_plays_a_marked_point(diagram(Variant::Renju, 15, White, "XXX*X . .OOO."));
}

#[test]
fn six_is_no_win_under_the_standard_rule() {
    every_level_plays_a_marked_point(diagram(Variant::Standard, 15, Black, "XXX.XX . OOOO*"));
}

#[test]
fn caro_closes_the_far_end_to_stop_a_four() {
    every_level_plays_a_marked_point(diagram(Variant::Caro, 15, White, "OXXXX**"));
}

#[test]
fn black_does_not_block_with_a_foul() {
    let rows = "XXX*XX ...O ...O ...O ...O ...X";
    let Diagram { position, marked } = diagram(Variant::Renju, 15, Black, rows);
    for played in moves_in(&position) {
        assert!(!marked.contains(&played) && position.check(played).is_ok());
    }
}

#[test]
fn black_passes_when_only_fouls_are_left() {
    let rows = "XXX.XX OOXXOO XXOOXX OOXXOO XXOOXX OOXXOO";
    let position = diagram(Variant::Renju, 6, Black, rows).position;
    assert_eq!(moves_in(&position), [Move::Pass; 8]);
    let analysis = Engine::new().analyze(&position, 3, nodes(100));
    assert_eq!(analysis.candidates[0].played, Move::Pass);
}

#[test]
fn every_opening_is_played_out_legally_under_every_variant() {
    let mut engine = Engine::new();
    let mut seed = 0;
    for opening in Opening::ALL {
        for variant in Variant::ALL {
            for size in [5, 7, 9, 15, 22] {
                seed += 1;
                let fouls = [FoulRule::Reject, FoulRule::Lose, FoulRule::Claim][seed % 3];
                let rules = Rules {
                    variant,
                    size,
                    fouls,
                    opening,
                };
                let levels = [seed % 8, seed / 8 % 8].map(|number| level(1 + number as u8));
                let seed = seed as u64;
                if rules.check().is_ok() {
                    play_out(&mut engine, rules, levels, Limits { seed, ..nodes(150) });
                }
            }
        }
    }
}

#[test]
fn a_search_that_is_stopped_or_out_of_time_still_answers() {
    let stopped = Limits {
        stop: &AtomicBool::new(true),
        ..nodes(u64::MAX)
    };
    let hurried = Limits {
        time: Some(Duration::ZERO),
        ..nodes(u64::MAX)
    };
    for (limits, opening) in [(stopped, Opening::Yamaguchi), (hurried, Opening::Swap2)] {
        let rules = Rules {
            opening,
            ..Rules::new(Variant::Renju, 15)
        };
        play_out(&mut Engine::new(), rules, [Level::STRONGEST; 2], limits);
    }
}

#[test]
fn games_differ_with_the_seed_and_repeat_with_it() {
    let mut engine = Engine::new();
    let rules = Rules::new(Variant::Freestyle, 15);
    for number in [1, 4, 8] {
        let mut game = |seed| {
            let limits = Limits { seed, ..nodes(300) };
            let game = play_out(&mut engine, rules, [level(number); 2], limits);
            game.position().moves().to_vec()
        };
        let games: Vec<_> = (0..8).map(&mut game).collect();
        assert_eq!(game(3), games[3]);
        assert!(
            games.iter().collect::<HashSet<_>>().len() >= 6,
            "level {number}"
        );
    }
}

fn opened(opening: Opening, actions: &[Action]) -> Game {
    let mut game = Game::new(Position::empty(Rules {
        opening,
        ..Rules::new(Variant::Renju, 15)
    }));
    actions.iter().for_each(|action| game.apply(action));
    game
}

fn stone(x: u8, y: u8) -> Action {
    Action::Play(Move::Place(Point::new(x, y)))
}

#[test]
fn the_better_colour_is_chosen() {
    let choice = |stones| Engine::new().act(&opened(Opening::Swap2, stones), level(6), nodes(9000));
    let black_leads = [stone(7, 7), stone(0, 0), stone(8, 8)];
    let white_leads = [stone(0, 0), stone(7, 7), stone(14, 14)];
    assert_eq!(choice(&black_leads), Action::ChooseColor(Black));
    assert_eq!(choice(&white_leads), Action::ChooseColor(White));
}

#[test]
fn the_worst_fifth_is_kept() {
    let (good, bad) = (Point::new(8, 7), Point::new(0, 14));
    let mut game = opened(Opening::Rif, &[stone(7, 7), stone(7, 6), stone(8, 6)]);
    game.apply(&Action::ChooseColor(White));
    game.apply(&stone(6, 8));
    game.apply(&Action::OfferFifths(vec![good, bad]));
    let action = Engine::new().act(&game, level(6), nodes(9000));
    assert_eq!(action, Action::KeepFifth(bad));
}

#[test]
fn a_proposed_opening_is_roughly_even() {
    let mut engine = Engine::new();
    for seed in 0..4 {
        let mut game = opened(Opening::Swap, &[]);
        while matches!(game.prompt(), Prompt::Play(_)) {
            let limits = Limits {
                seed,
                ..nodes(40_000)
            };
            game.apply(&engine.act(&game, level(7), limits));
        }
        let analysis = engine.analyze(game.position(), 1, nodes(5000));
        let chance = analysis.candidates[0].win_probability;
        assert!((0.35..0.65).contains(&chance), "{chance}");
    }
}
