//! Games of the engine against itself, kept whole for the trainer.

use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;

use anyhow::Result;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use serde::{Deserialize, Serialize};
use tengen_engine::gomoku::{Engine, Forced, Tuning};
use tengen_rules::gomoku::{Position, Rules, Variant};
use tengen_rules::{Color, Point};

use super::BuildOptions;
use super::openings::{self, Balance, node_limit};
use crate::matches::{Journal, progress_bar};

/// A game that lasts this long is called a draw: the rest would cost much and teach little.
const MOST_MOVES: usize = 130;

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
}

pub fn run(options: Options) -> Result<()> {
    let (mut journal, done) = Journal::<Record>::open(&options.file)?;
    let build = options.build.load()?;
    let bar = progress_bar(options.games, done.len() as u64);
    let due = done.len() as u64..options.games;
    thread::scope(|scope| {
        let start_job = |job| {
            let (sender, played) = mpsc::channel();
            let numbers = due
                .clone()
                .skip(job as usize)
                .step_by(options.jobs as usize);
            let (mut engine, tunings) = (Engine::from_build(build.clone()), [build.tuning; 2]);
            scope.spawn(move || {
                let game = |number| {
                    let mut rng = Xoshiro256PlusPlus::seed_from_u64(options.seed << 32 | number);
                    let start = opening(&mut engine, &mut rng);
                    play(&mut engine, start, tunings, options.nodes)
                };
                numbers.map(game).try_for_each(|game| sender.send(game))
            });
            played
        };
        let jobs: Vec<_> = (0..options.jobs).map(start_job).collect();
        // Games are written in order, so that the file's length says where to resume.
        for played in jobs.iter().cycle().take(due.clone().count()) {
            journal.append(&played.recv()?)?;
            bar.inc(1);
        }
        bar.finish_and_clear();
        Ok(())
    })
}

/// A roughly even start, under rules drawn mostly from those that are most played.
pub fn opening(engine: &mut Engine, rng: &mut impl Rng) -> Position {
    use Variant::{Caro, Freestyle, Renju, Standard};
    let variants = [(Freestyle, 9), (Renju, 8), (Standard, 2), (Caro, 1)];
    let variant = variants.choose_weighted(rng, |&(_, weight)| weight);
    let size = match rng.random_range(0..10) {
        0 => rng.random_range(9..=22),
        _ => Rules::USUAL_SIZE,
    };
    let rules = Rules::new(variant.map_or(Freestyle, |&(variant, _)| variant), size);
    let balance = Balance {
        nodes: 100,
        tolerance: 0.3,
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
    while record.moves.len() < MOST_MOVES {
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
