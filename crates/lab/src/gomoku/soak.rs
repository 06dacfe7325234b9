//! Whole games under random rules and levels, with the rules judging every action.

use anyhow::{Context, Result, ensure};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
use tengen_engine::gomoku::Engine;
use tengen_engine::{Level, Limits};
use tengen_rules::gomoku::{FoulRule, Game, Opening, Position, Rules, Variant};

use super::openings::{node_limit, written};
use crate::matches::progress_bar;

#[derive(clap::Args)]
pub struct Options {
    #[arg(long, default_value_t = 1000)]
    games: usize,
    /// The most nodes for an action, at any level.
    #[arg(long, default_value_t = 3000)]
    nodes: u64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(options: Options) -> Result<()> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(options.seed);
    let mut engine = Engine::new();
    let boards = Rules::SIZES.flat_map(|size| Variant::ALL.map(|v| Rules::new(v, size)));
    let bar = progress_bar(options.games as u64, 0);
    let mut moves = 0;
    for board in boards.cycle().take(options.games) {
        let mut game = Game::new(Position::empty(with_random_options(board, &mut rng)));
        let levels = [(); 2].map(|()| Level::new(rng.random_range(1..=8)));
        while game.position().outcome().is_none() {
            let level = levels[game.awaited() as usize].context("no such level")?;
            let limits = Limits {
                seed: rng.random(),
                ..node_limit(options.nodes)
            };
            let action = engine.act(&game, level, limits);
            let verdict = game.check(&action);
            let story = |game: &Game| {
                let position = game.position();
                format!(
                    "{action:?} in {} under {:?}",
                    written(position),
                    position.rules()
                )
            };
            verdict.with_context(|| story(&game))?;
            game.apply(&action);
            ensure!(
                game.position().last_foul().is_none(),
                "a foul: {}",
                story(&game)
            );
        }
        moves += game.position().moves().len();
        bar.inc(1);
    }
    bar.finish_and_clear();
    println!("{} games, {moves} moves, all legal", options.games);
    Ok(())
}

fn with_random_options(board: Rules, rng: &mut impl Rng) -> Rules {
    loop {
        let rules = Rules {
            fouls: [FoulRule::Reject, FoulRule::Lose, FoulRule::Claim][rng.random_range(0..3)],
            opening: Opening::ALL[rng.random_range(0..Opening::ALL.len())],
            ..board
        };
        if rules.check().is_ok() {
            return rules;
        }
    }
}
