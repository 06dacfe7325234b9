//! How closely the network, as the engine runs it in integers, follows its teacher.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use tengen_engine::go::learning::{Glance, Student};

use super::WeightsFile;
use super::data::games;

/// The trainer leaves out the files whose number is a multiple of this.
const HELD_OUT_EVERY: u64 = 40;

#[derive(clap::Args)]
pub struct Agreement {
    /// A folder that `label` filled.
    games: PathBuf,
    #[command(flatten)]
    weights: WeightsFile,
}

impl Agreement {
    pub fn run(self) -> Result<()> {
        let mut student = Student::new(self.weights.load()?);
        let mut sizes = BTreeMap::<u8, Sums>::new();
        for path in games::list(&self.games)? {
            if !games::number(&path).is_some_and(|number| number.is_multiple_of(HELD_OUT_EVERY)) {
                continue;
            }
            for game in games::read(&path)? {
                let sums = sizes.entry(game.size).or_default();
                game.replay(|position, label| {
                    let own = student.glance(position, position.moves().len() % 8);
                    sums.add(&own, &label.glance());
                })?;
            }
        }
        for (size, sums) in sizes {
            let count = sums.positions;
            println!(
                "{size}x{size}: {count} positions, the same move in {:.1}%, policy divergence {:.3}, lead off by {:.2} points",
                100.0 * sums.same_moves / count,
                sums.divergence / count,
                sums.lead_error / count,
            );
        }
        Ok(())
    }
}

#[derive(Default)]
struct Sums {
    positions: f32,
    same_moves: f32,
    divergence: f32,
    lead_error: f32,
}

impl Sums {
    fn add(&mut self, own: &Glance, taught: &Glance) {
        let favourite = |policy: &[f32]| {
            (0..policy.len()).max_by(|&one, &other| policy[one].total_cmp(&policy[other]))
        };
        let total: f32 = taught.policy.iter().sum();
        for (&own, &taught) in own.policy.iter().zip(&taught.policy) {
            if taught > 0.0 {
                self.divergence += taught / total * (taught / total / own.max(1e-9)).ln();
            }
        }
        self.positions += 1.0;
        self.same_moves += f32::from(favourite(&own.policy) == favourite(&taught.policy));
        self.lead_error += (own.fair_komi - taught.fair_komi).abs();
    }
}
