//! Fitting the playouts' odds to the teacher's policy: a Bradley-Terry model of moves, by AdaGrad.

use std::path::PathBuf;

use anyhow::Result;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use tengen_engine::go::learning::{Snapshot, describe_playout_moves, encode, playout_families};
use tengen_rules::go::Position;

use super::data::games::{self, Label, probability};
use crate::matches::progress_bar;

/// The teacher's probabilities are raised to this power. A playout has no search behind it, so it
/// should play the move that the teacher likes best more often than the teacher would.
const SHARPNESS: i32 = 3;
const RATE: f32 = 0.25;
/// AdaGrad's sum of squares starts here, which keeps a rare pattern close to its family.
const INERTIA: f32 = 0.3;

#[derive(clap::Args)]
pub struct Fitting {
    /// A folder that `label` filled.
    games: PathBuf,
    /// The weight file to write.
    #[arg(long)]
    out: PathBuf,
}

impl Fitting {
    /// One pass, so each position is judged before it is learned from.
    pub fn run(self) -> Result<()> {
        let (mut paths, rng) = (games::list(&self.games)?, &mut StdRng::seed_from_u64(1));
        paths.shuffle(rng);
        let (mut odds, bar) = (Odds::new(), progress_bar(paths.len() as u64, 0));
        let mut losses = Vec::new();
        for (done, path) in bar.wrap_iter(paths.iter()).enumerate() {
            let pace = 1.0 - done as f32 / paths.len() as f32;
            for game in games::read(path)? {
                game.replay(|position, label| losses.push(odds.learn(position, label, pace)))?;
            }
        }
        let tenth = losses.len().div_ceil(10);
        let mean = |some: &[f32]| some.iter().sum::<f32>() / tenth as f32;
        let (first, last) = (
            mean(&losses[..tenth]),
            mean(&losses[losses.len() - tenth..]),
        );
        let count = losses.len();
        println!("{count} positions; loss {first:.3} in the first tenth, {last:.3} in the last");
        let weights: Vec<f32> = (0..odds.own.len()).map(|on| odds.weight(on)).collect();
        games::write_whole(&self.out, &encode(&weights))
    }
}

#[derive(Clone, Copy, Default)]
struct Weight {
    value: f32,
    /// Summed over one position's moves.
    slope: f32,
    squares: f32,
}

impl Weight {
    fn step(&mut self, pace: f32) {
        let slope = std::mem::take(&mut self.slope);
        if slope != 0.0 {
            self.squares += slope * slope;
            self.value -= pace * RATE * slope / (INERTIA + self.squares).sqrt();
        }
    }
}

/// Each input weighs its own part and its family's.
struct Odds {
    families: Vec<usize>,
    own: Vec<Weight>,
    shared: Vec<Weight>,
}

/// A move that a playout may choose.
struct Choice {
    /// Its place in the list of all the moves' inputs.
    inputs: std::ops::Range<usize>,
    odds: f32,
    taught: f32,
}

impl Odds {
    fn new() -> Odds {
        let families = playout_families();
        Odds {
            own: vec![Weight::default(); families.len()],
            shared: vec![Weight::default(); families.len()],
            families,
        }
    }

    fn weight(&self, input: usize) -> f32 {
        self.own[input].value + self.shared[self.families[input]].value
    }

    /// Gives the cross-entropy, over the moves that playouts allow, before the step.
    fn learn(&mut self, position: &Position, label: &Label, pace: f32) -> f32 {
        let (mut choices, mut inputs) = (Vec::new(), Vec::new());
        describe_playout_moves(&Snapshot::of(position), |at, on| {
            let start = inputs.len();
            inputs.extend(on.iter().copied().map(usize::from));
            let score: f32 = inputs[start..].iter().map(|&on| self.weight(on)).sum();
            let index = usize::from(at.y) * usize::from(position.rules().size) + usize::from(at.x);
            choices.push(Choice {
                inputs: start..inputs.len(),
                odds: score.exp(),
                taught: probability(label.policy[index]).powi(SHARPNESS),
            });
        });
        let all_odds: f32 = choices.iter().map(|choice| choice.odds).sum();
        let all_taught: f32 = choices.iter().map(|choice| choice.taught).sum();
        // Where the teacher wants a move that playouts forbid, such as a pass, there is little to learn.
        let (weight, mut loss) = (all_taught / all_taught.max(1e-3), 0.0);
        for choice in choices {
            let (share, taught) = (choice.odds / all_odds, choice.taught / all_taught.max(1e-3));
            loss -= taught * share.ln();
            for &input in &inputs[choice.inputs] {
                self.own[input].slope += share * weight - taught;
                self.shared[self.families[input]].slope += share * weight - taught;
            }
        }
        for input in inputs {
            self.own[input].step(pace);
            self.shared[self.families[input]].step(pace);
        }
        loss
    }
}
