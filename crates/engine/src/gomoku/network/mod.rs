//! The network that values positions and ranks moves.
//!
//! Each line through an empty cell, and each stone near it, adds a learned vector to that cell's
//! channels. The clipped channels, summed over the board, feed the layers that give the value. A
//! move's logit comes from its own channels, and from those of the cells on its lines, where the
//! play that it prepares would follow.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod benchmark;
mod cells;
mod evaluator;
mod features;
pub mod grid;
mod kernels;
mod model;
mod portable;
#[cfg(test)]
mod tests;
mod vector;
pub mod weights;

use std::sync::{Arc, LazyLock, OnceLock};

use tengen_rules::Point;
use tengen_rules::gomoku::{Position, Variant};

pub use benchmark::Benchmark;
pub(super) use evaluator::{Evaluator, Rated, Value};
pub use features::{CellFeatures, Features, NEAR_COUNTS, Reader, rule_set};
pub(super) use vector::{exp2, log2};
pub use weights::Weights;

use super::board::{Board, CELLS};
use crate::Lanes;
use model::Model;

/// What the network makes of a position with no search, for the side to move.
#[derive(Clone, Debug, PartialEq)]
pub struct Opinion {
    pub log_odds: f32,
    /// The moves that a search would choose among, row by row, each with minus the base-two
    /// logarithm of its probability.
    pub surprises: Vec<(Point, f32)>,
}

impl Opinion {
    fn of(evaluator: &mut Evaluator, board: &mut Board) -> Opinion {
        let (log_odds, (_, moves)) = (evaluator.value(board).log_odds, board.moves());
        let mut rated = Vec::new();
        evaluator.rate(board, moves, &[0; CELLS], &mut rated);
        let surprises = rated
            .iter()
            .map(|rated| (rated.cell().point(), rated.surprise()));
        Opinion {
            log_odds,
            surprises: surprises.collect(),
        }
    }
}

/// Weights, and the tables made from them for each variant that has been played.
pub struct Network {
    weights: Weights,
    models: [OnceLock<Arc<Model>>; 5],
}

impl Network {
    pub fn new(weights: Weights) -> Network {
        let models = Default::default();
        Network { weights, models }
    }

    /// The network whose weights are embedded in the binary.
    pub fn embedded() -> Arc<Network> {
        static EMBEDDED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let weights = Weights::from_bytes(include_bytes!("../../../weights/gomoku.bin"));
            Arc::new(Network::new(weights.expect("tests load the same bytes")))
        });
        Arc::clone(&EMBEDDED)
    }

    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    pub fn opinion(&self, position: &Position) -> Opinion {
        let mut board = Board::new(position);
        Opinion::of(
            &mut Evaluator::new(self, Lanes::widest(), &board, position),
            &mut board,
        )
    }

    fn model(&self, variant: Variant) -> Arc<Model> {
        let bake = || Arc::new(Model::bake(&self.weights, variant));
        Arc::clone(self.models[variant as usize].get_or_init(bake))
    }
}
