//! The network that values positions and ranks moves.
//!
//! Each line through an empty cell adds a learned vector to that cell's channels. The clipped
//! channels, summed over the board, feed one hidden layer. That gives the value, and also the
//! weights with which a cell's own channels make its logit as a move.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod benchmark;
mod evaluator;
mod features;
mod lanes;
mod model;
mod portable;
mod vector;
pub mod weights;

use std::sync::{Arc, LazyLock, OnceLock};

use tengen_rules::gomoku::Variant;

pub use benchmark::Benchmark;
pub(super) use evaluator::{Evaluator, Rated};
pub use features::{CellFeatures, Features, Reader};
pub use lanes::Lanes;
pub(super) use vector::log2;
pub use weights::Weights;

use model::Model;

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

    fn model(&self, variant: Variant) -> Arc<Model> {
        let bake = || Arc::new(Model::bake(&self.weights, variant));
        Arc::clone(self.models[variant as usize].get_or_init(bake))
    }
}
