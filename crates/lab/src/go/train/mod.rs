//! Learning the playout policy and the priors, by predicting the moves of strong players.

mod choices;
mod corpus;
mod playouts;
mod priors;

use std::path::PathBuf;

use anyhow::Context;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use tengen_engine::go::learning::encode;

use choices::Accuracy;

/// One game in so many is kept out of training, to measure on.
const HELD_OUT_EVERY: usize = 20;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Weights {
    /// go-playouts.bin
    Playouts,
    /// go-priors.bin. Its inputs come from playouts, so train those first and rebuild.
    Priors,
}

#[derive(clap::Args)]
pub struct Train {
    weights: Weights,
    /// A folder of game records.
    #[arg(long, default_value = "/usr/share/goban")]
    games: PathBuf,
    /// The weight file to write.
    #[arg(long)]
    out: PathBuf,
    /// Passes over the games [default: 2 for playouts, 12 for priors]
    #[arg(long)]
    epochs: Option<u32>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// What is being trained.
trait Model {
    type Example;

    /// Predicts the example's move, and with a `pace`, from 1 down to 0, learns from it.
    fn see(&mut self, example: &Self::Example, pace: Option<f32>, accuracy: &mut Accuracy);

    /// In the order of the weight file.
    fn weights(&self) -> Vec<f32>;
}

impl Train {
    pub fn run(self) -> anyhow::Result<()> {
        let games = corpus::read(&self.games)?;
        println!("{} games", games.len());
        let weights = match self.weights {
            Weights::Playouts => self.fit(playouts::Odds::new(), games, 2),
            Weights::Priors => {
                let games = games.into_iter().map(priors::survey).collect();
                self.fit(priors::Network::new(self.seed), games, 12)
            }
        };
        std::fs::write(&self.out, encode(&weights))
            .with_context(|| format!("writing {}", self.out.display()))
    }

    fn fit<M: Model>(&self, mut model: M, games: Vec<Vec<M::Example>>, epochs: u32) -> Vec<f32> {
        let (mut training, mut held_out) = (Vec::new(), Vec::new());
        for (game, number) in games.into_iter().zip(1usize..) {
            if number.is_multiple_of(HELD_OUT_EVERY) {
                held_out.extend(game);
            } else {
                training.extend(game);
            }
        }
        let epochs = self.epochs.unwrap_or(epochs);
        let mut rng = StdRng::seed_from_u64(self.seed);
        for epoch in 0..epochs {
            training.shuffle(&mut rng);
            let (mut seen, mut unseen) = (Accuracy::default(), Accuracy::default());
            for (index, example) in training.iter().enumerate() {
                let done = (epoch as f32 + index as f32 / training.len() as f32) / epochs as f32;
                model.see(example, Some(1.0 - done), &mut seen);
            }
            for example in &held_out {
                model.see(example, None, &mut unseen);
            }
            println!("epoch {}: training {seen}; held out {unseen}", epoch + 1);
        }
        model.weights()
    }
}
