//! Games of the engine against itself, kept whole for the trainer.

use std::path::PathBuf;

use anyhow::Result;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tengen_engine::gomoku::{Engine, Forced, Tuning};
use tengen_rules::gomoku::{Position, Rules, Variant};
use tengen_rules::{Color, Point};

use super::BuildOptions;
use super::openings::{self, Balance, node_limit};
use crate::matches::{Journal, progress_bar};

/// A game that lasts this long is called a draw: the rest would cost much and teach little.
const MOST_MOVES: usize = 130;
/// So is one of at least this many moves whose last few were all judged even.
const FEWEST_MOVES_TO_DRAW: usize = 60;
const EVEN_MOVES: usize = 10;

/// Games that are played side by side, and then written in order.
const GAMES_AT_ONCE: usize = 500;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// The file of games to add to, one a line.
    pub file: PathBuf,
    /// How many games it should hold.
    #[arg(long)]
    pub games: u64,
    /// Nodes a move.
    #[arg(long, default_value_t = 3000)]
    pub nodes: u64,
    /// Give each file its own.
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// Games played at the same time. They come out the same for any number.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    pub jobs: u64,
    #[command(flatten)]
    pub build: BuildOptions,
}

impl Options {
    pub fn threads(&self) -> Result<rayon::ThreadPool> {
        Ok(rayon::ThreadPoolBuilder::new()
            .num_threads(self.jobs as usize)
            .build()?)
    }

    /// The chance for one game, or for one pair.
    pub fn rng(&self, number: u64) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(self.seed << 32 | number)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub variant: Variant,
    pub size: u8,
    pub opening: Vec<Point>,
    /// Each move that was searched for, and its win probability for the side that played it.
    pub moves: Vec<(Point, f32)>,
    pub winner: Option<Color>,
}

impl Record {
    /// 1, a half or 0.
    pub fn result_for(&self, color: Color) -> f32 {
        self.winner.map_or(0.5, |winner| f32::from(winner == color))
    }

    /// Who played `moves[index]`.
    pub fn mover(&self, index: usize) -> Color {
        Color::BOTH[(self.opening.len() + index) % 2]
    }

    fn is_drawn(&self) -> bool {
        let mut latest = self.moves.iter().rev().take(EVEN_MOVES);
        self.moves.len() >= MOST_MOVES
            || self.moves.len() >= FEWEST_MOVES_TO_DRAW
                && latest.all(|(_, probability)| (probability - 0.5).abs() < 0.04)
    }
}

pub fn run(options: Options) -> Result<()> {
    let (mut journal, done) = Journal::<Record>::open(&options.file)?;
    let build = options.build.load()?;
    let bar = progress_bar(options.games, done.len() as u64);
    let game = |&number: &u64| {
        let start = opening(
            &mut Engine::from_build(build.clone()),
            &mut options.rng(number),
        );
        let mut engine = Engine::for_one_game(build.clone());
        play(&mut engine, start, [build.tuning; 2], options.nodes)
    };
    let threads = options.threads()?;
    let due: Vec<u64> = (done.len() as u64..options.games).collect();
    for numbers in due.chunks(GAMES_AT_ONCE) {
        let games = numbers
            .par_iter()
            .with_max_len(1)
            .map(game)
            .inspect(|_| bar.inc(1));
        for game in threads.install(|| games.collect::<Vec<_>>()) {
            journal.append(&game)?;
        }
    }
    bar.finish_and_clear();
    Ok(())
}

/// A start under rules drawn mostly from those that are most played. One in five may be lopsided.
pub fn opening(engine: &mut Engine, rng: &mut impl Rng) -> Position {
    use Variant::{Caro, Freestyle, Renju, Standard};
    let variants = [(Freestyle, 10), (Renju, 9), (Standard, 3), (Caro, 2)];
    let variant = variants.choose_weighted(rng, |&(_, weight)| weight);
    let size = match rng.random_range(0..8) {
        0 => rng.random_range(7..=22),
        1 => 20,
        _ => Rules::USUAL_SIZE,
    };
    let rules = Rules::new(variant.map_or(Freestyle, |&(variant, _)| variant), size);
    let balance = Balance {
        nodes: 200,
        tolerance: if rng.random_ratio(1, 5) { 0.45 } else { 0.2 },
    };
    openings::balanced(engine, rules, balance, rng)
}

/// Plays on from `position`, with Black's tuning and White's.
pub fn play(
    engine: &mut Engine,
    mut position: Position,
    tunings: [Tuning; 2],
    nodes: u64,
) -> Record {
    let mut record = Record {
        variant: position.rules().variant,
        size: position.rules().size,
        opening: position.moves().iter().filter_map(|m| m.point()).collect(),
        moves: Vec::new(),
        winner: None,
    };
    while !record.is_drawn() {
        let mover = position.to_move();
        *engine.tuning_mut() = tunings[mover as usize];
        let Some(best) = engine.choose(&position, node_limit(nodes)) else {
            break;
        };
        let Some(point) = best.played.point() else {
            break;
        };
        record
            .moves
            .push((point, (best.win_probability * 1e3).round() / 1e3));
        position.put(best.played);
        if let Some(Forced::WinIn(..=5)) = best.forced {
            record.winner = Some(mover);
            break;
        }
    }
    record
}
