//! Fits the network to self-play games.

mod examples;
mod floats;
mod gradient;
mod policy;
mod tables;

use std::path::PathBuf;
use std::{fmt, fs};

use anyhow::{Context, Result};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};
use rayon::prelude::*;
use tengen_engine::gomoku::network::weights::{
    ANY_LINE, CENTRE, DEEPER, EDGE, KIND, LAYOUT, MOST_NEAR, NEAR, POLICY, POOLED, VALUE, WIDTH,
};
use tengen_engine::gomoku::network::{Reader, Weights};
use tengen_rules::gomoku::{Rules, Variant};

use super::selfplay::Record;
use crate::matches::{Journal, progress_bar};
use examples::Example;
use gradient::{Gradient, Losses};

const BATCH: usize = 1024;
/// A batch is shared between this many threads on any machine, since the sums depend on it.
const THREADS: usize = 2;
/// Games whose positions are in memory, and shuffled together, at one time.
const GAMES_AT_ONCE: usize = 1500;
/// One game in this many is kept out of training, to judge it by.
const HELD_OUT: usize = 25;

#[derive(clap::Args)]
pub struct Options {
    /// Files of self-play games. With none, the result is the random network to start from.
    games: Vec<PathBuf>,
    /// Where to write the weights, after each epoch.
    #[arg(long)]
    out: PathBuf,
    /// Weights to go on from.
    #[arg(long)]
    from: Option<PathBuf>,
    #[arg(long, default_value_t = 6)]
    epochs: usize,
    /// The first learning rate; it falls in a straight line.
    #[arg(long, default_value_t = 0.006)]
    rate: f32,
    /// Draws each exact layout towards its kind.
    #[arg(long, default_value_t = 0.1)]
    decay: f32,
    /// The share of a position's target value that comes from later in its game.
    #[arg(long, default_value_t = 0.8)]
    hindsight: f32,
}

pub fn run(options: Options) -> Result<()> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut weights = match &options.from {
        Some(path) => super::read_weights(path)?,
        None => random_weights(&mut rng),
    };
    let (mut games, mut held_out) = (Vec::new(), Vec::new());
    for path in &options.games {
        for (index, game) in Journal::<Record>::read(path)?.into_iter().enumerate() {
            [&mut games, &mut held_out][usize::from(index % HELD_OUT == 0)].push(game);
        }
    }
    let held_out = examples_of(&held_out, options.hindsight);

    let mut gradients = [(); THREADS].map(|()| Gradient::new());
    let mut adam = Adam::new();
    let steps = options.epochs * games.len();
    let bar = progress_bar(steps as u64, 0);
    for epoch in 1..=options.epochs {
        games.shuffle(&mut rng);
        for games in games.chunks(GAMES_AT_ONCE) {
            let mut examples = examples_of(games, options.hindsight);
            examples.shuffle(&mut rng);
            let batches = examples.len().div_ceil(BATCH);
            for (index, batch) in examples.chunks(BATCH).enumerate() {
                let done = bar.position() as usize + games.len() * index / batches;
                let rate = options.rate * (1.0 - done as f32 / steps as f32);
                let slopes = slopes(&mut gradients, &weights, batch);
                adam.step(&mut weights, slopes, rate);
                constrain(&mut weights, rate * options.decay);
            }
            bar.inc(games.len() as u64);
        }
        let trained = take_losses(&mut gradients);
        slopes(&mut gradients, &weights, &held_out);
        let unseen = take_losses(&mut gradients);
        if trained.values > 0 {
            bar.suspend(|| println!("epoch {epoch}: {trained}; held out: {unseen}"));
        }
        let out = &options.out;
        fs::write(out, weights.to_bytes()).with_context(|| format!("writing {}", out.display()))?;
    }
    bar.finish();
    Ok(())
}

fn examples_of(games: &[Record], hindsight: f32) -> Vec<Example> {
    let reader = || Reader::new(Rules::new(Variant::Freestyle, Rules::USUAL_SIZE));
    let read = |reader: &mut Reader, game| examples::read(game, hindsight, reader);
    games
        .par_iter()
        .map_init(reader, read)
        .flatten_iter()
        .collect()
}

/// The gradient of `batch`, in a part for each thread.
fn slopes<'a>(
    gradients: &'a mut [Gradient; THREADS],
    weights: &Weights,
    batch: &[Example],
) -> [&'a Weights; THREADS] {
    gradients
        .par_iter_mut()
        .enumerate()
        .for_each(|(thread, gradient)| {
            let [start, end] = [thread, thread + 1].map(|thread| batch.len() * thread / THREADS);
            gradient.work_out(weights, &batch[start..end]);
        });
    gradients.each_ref().map(|gradient| &gradient.slopes)
}

fn take_losses(gradients: &mut [Gradient]) -> Losses {
    let mut sum = Losses::default();
    for gradient in gradients {
        let losses = std::mem::take(&mut gradient.losses);
        sum.values += losses.values;
        sum.value += losses.value;
        sum.moves += losses.moves;
        sum.policy += losses.policy;
        sum.hits += losses.hits;
    }
    sum
}

fn random_weights(rng: &mut impl Rng) -> Weights {
    let mut weights = Weights::zero();
    for (block, spread) in [
        (KIND, 0.2),
        (POOLED, 0.1),
        (DEEPER, 0.25),
        (VALUE, 0.15),
        (POLICY, 0.05),
        (CENTRE, 0.5),
    ] {
        weights.0[block.all()].fill_with(|| rng.random_range(-spread..spread));
    }
    weights
}

fn constrain(weights: &mut Weights, decay: f32) {
    for weight in &mut weights.0[LAYOUT.all()] {
        *weight *= 1.0 - decay;
    }
    for weight in &mut weights.0[EDGE.all()] {
        *weight = weight.min(0.0);
    }
    for weight in &mut weights.0[NEAR.all()] {
        *weight = weight.clamp(-MOST_NEAR, MOST_NEAR);
    }
    weights.0[ANY_LINE.all()][..WIDTH].fill(0.0);
}

/// Kingma and Ba's optimiser.
struct Adam {
    mean: Weights,
    square: Weights,
    steps: i32,
}

impl Adam {
    const MEAN_MEMORY: f32 = 0.9;
    const SQUARE_MEMORY: f32 = 0.998;
    /// Large for a gradient summed over a batch, so that a rare shape moves only a little.
    const FLOOR: f32 = 0.02;

    fn new() -> Adam {
        Adam {
            mean: Weights::zero(),
            square: Weights::zero(),
            steps: 0,
        }
    }

    fn step(&mut self, weights: &mut Weights, [first, second]: [&Weights; THREADS], rate: f32) {
        self.steps += 1;
        let warmth = |memory: f32| 1.0 - memory.powi(self.steps);
        let rate = rate * warmth(Adam::SQUARE_MEMORY).sqrt() / warmth(Adam::MEAN_MEMORY);
        let moments = self.mean.0.iter_mut().zip(&mut self.square.0);
        let slopes = first.0.iter().zip(&second.0).map(|(a, b)| a + b);
        for ((weight, slope), (mean, square)) in weights.0.iter_mut().zip(slopes).zip(moments) {
            // Keeps the moments of unused parameters out of the slow, subnormal floats.
            let slope = slope + 1e-12;
            *mean += (1.0 - Adam::MEAN_MEMORY) * (slope - *mean);
            *square += (1.0 - Adam::SQUARE_MEMORY) * (slope * slope - *square);
            *weight -= rate * *mean / (square.sqrt() + Adam::FLOOR);
        }
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = f64::from(self.moves);
        write!(
            f,
            "{} positions, value loss {:.4}, policy loss {:.3}, first choice {:.1}%",
            self.values,
            self.value / f64::from(self.values),
            self.policy / moves,
            100.0 * f64::from(self.hits) / moves,
        )
    }
}
