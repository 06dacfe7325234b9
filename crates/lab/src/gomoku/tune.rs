//! Tunes the search by simultaneous perturbation (SPSA): every parameter is nudged up or down at
//! random, the result plays its mirror image, and all move towards the winner.

use anyhow::Result;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tengen_engine::gomoku::{Engine, Tuning};
use tengen_rules::Color;

use super::selfplay::{self, Record};
use crate::matches::{Journal, progress_bar};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    games: selfplay::Options,
    /// The part of its step by which a parameter moves when a pair of games is won twice.
    #[arg(long, default_value_t = 0.04)]
    rate: f32,
}

/// The games serve the trainer too. The tuning is worked out from them again on resuming.
pub fn run(Options { games, rate }: Options) -> Result<()> {
    let (mut journal, done) = Journal::<Record>::open(&games.file)?;
    let mut engine = Engine::from_build(games.build.load()?);
    let mut tuning = *engine.tuning_mut();
    let bar = progress_bar(games.games, 0);
    let mut done = done.into_iter();
    for pair in 0..games.games / 2 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(games.seed << 32 | pair);
        let signs = tuning
            .parameters()
            .into_iter()
            .map(|_| rng.random_range(0..2) as f32 * 2.0 - 1.0);
        let signs: Vec<f32> = signs.collect();
        let rivals = [1.0, -1.0].map(|steps| nudged(tuning, &signs, steps));
        let mut start = None;
        let mut lead = -1.0;
        for color in Color::BOTH {
            let record = match done.next() {
                Some(record) => record,
                None => {
                    let start =
                        start.get_or_insert_with(|| selfplay::opening(&mut engine, &mut rng));
                    let tunings = Color::BOTH.map(|side| rivals[usize::from(side != color)]);
                    let record = selfplay::play(&mut engine, start.clone(), tunings, games.nodes);
                    journal.append(&record)?;
                    record
                }
            };
            lead += record.result_for(color);
            bar.inc(1);
        }
        tuning = nudged(tuning, &signs, rate * lead);
    }
    bar.finish();
    for (name, value, _) in tuning.parameters() {
        println!("--set {name}={value:.3}");
    }
    Ok(())
}

fn nudged(mut tuning: Tuning, signs: &[f32], steps: f32) -> Tuning {
    for ((_, value, step), sign) in tuning.parameters().into_iter().zip(signs) {
        *value = (*value + sign * steps * step).max(0.0);
    }
    tuning
}
