//! Tunes the search by simultaneous perturbation (SPSA): every parameter is nudged up or down at
//! random, the result plays its mirror image, and all move towards the winner.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use rand::RngExt;
use rayon::prelude::*;
use tengen_engine::gomoku::{Build, Engine, Tuning};
use tengen_rules::Color;

use super::selfplay::{self, Record};
use crate::matches::{Journal, progress_bar};

/// Pairs of games that are played side by side, from the same tuning.
const PAIRS_AT_ONCE: usize = 40;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    games: selfplay::Options,
    /// The part of its step by which a parameter moves when a pair of games is won twice.
    #[arg(long, default_value_t = 0.04)]
    rate: f32,
    /// Where to write the result, which is otherwise printed.
    #[arg(long)]
    out: Option<PathBuf>,
}

/// The games serve the trainer too. The tuning is worked out from them again on resuming. The
/// result is its mean over the second half, which is steadier than where it ends.
pub fn run(Options { games, rate, out }: Options) -> Result<()> {
    let (mut journal, done) = Journal::<Record>::open(&games.file)?;
    let (build, threads) = (games.build.load()?, games.threads()?);
    let bar = progress_bar(games.games, 0);
    let pairs: Vec<u64> = (0..games.games / 2).collect();
    let mut path = vec![build.tuning];
    for pairs in pairs.chunks(PAIRS_AT_ONCE) {
        let mut tuning = path[path.len() - 1];
        let play = |&pair: &u64| Pair::play(pair, tuning, &build, &games, &done);
        let played: Vec<Pair> =
            threads.install(|| pairs.par_iter().with_max_len(1).map(play).collect());
        for (&number, pair) in pairs.iter().zip(played) {
            let mut lead = -1.0;
            for (color, record) in Color::BOTH.into_iter().zip(&pair.records) {
                if 2 * number as usize + color as usize >= done.len() {
                    journal.append(record)?;
                }
                lead += record.result_for(color);
            }
            tuning = nudged(tuning, &pair.signs, rate * lead);
            bar.inc(2);
        }
        path.push(tuning);
    }
    bar.finish_and_clear();
    let half = path.len() / 2;
    let settings = mean_settings(&mut path[half..]);
    match out {
        Some(path) => fs::write(path, settings)?,
        None => print!("{settings}"),
    }
    Ok(())
}

/// Two games from one opening, in which the tuning nudged by `signs` is Black and then White.
struct Pair {
    signs: Vec<f32>,
    records: [Record; 2],
}

impl Pair {
    fn play(
        number: u64,
        mut tuning: Tuning,
        build: &Build,
        games: &selfplay::Options,
        done: &[Record],
    ) -> Pair {
        let mut rng = games.rng(number);
        let signs = tuning
            .parameters()
            .into_iter()
            .map(|_| if rng.random() { 1.0 } else { -1.0 });
        let signs: Vec<f32> = signs.collect();
        let rivals = [1.0, -1.0].map(|steps| nudged(tuning, &signs, steps));
        let mut engine = Engine::from_build(build.clone());
        let mut start = None;
        let records = Color::BOTH.map(|color| {
            let earlier = done.get(2 * number as usize + color as usize).cloned();
            earlier.unwrap_or_else(|| {
                let start = start.get_or_insert_with(|| selfplay::opening(&mut engine, &mut rng));
                let tunings = Color::BOTH.map(|side| rivals[usize::from(side != color)]);
                selfplay::play(&mut engine, start.clone(), tunings, games.nodes)
            })
        });
        Pair { signs, records }
    }
}

/// An option a line, as `engine` and the other commands take them.
fn mean_settings(tunings: &mut [Tuning]) -> String {
    let all: Vec<_> = tunings.iter_mut().map(Tuning::parameters).collect();
    let setting = |index: usize| {
        let sum: f32 = all.iter().map(|parameters| *parameters[index].1).sum();
        format!("--set={}={:.3}\n", all[0][index].0, sum / all.len() as f32)
    };
    (0..all[0].len()).map(setting).collect()
}

fn nudged(mut tuning: Tuning, signs: &[f32], steps: f32) -> Tuning {
    for ((_, value, step), sign) in tuning.parameters().into_iter().zip(signs) {
        *value = (*value + sign * steps * step).max(0.0);
    }
    tuning
}
