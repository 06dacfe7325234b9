//! The convolutional network that ranks moves, tells who will hold each point, and counts.
//!
//! `inputs` describes the board, `trunk` runs the residual blocks in integers, and `heads` reads
//! the answers from them. `crates/lab/go-network/model.py` is the same network, as it is trained.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod groups;
mod heads;
mod inputs;
mod kernels;
mod portable;
mod trunk;
mod weights;

use tengen_rules::go::Scoring;

pub(super) use heads::Opinion;
pub(super) use inputs::Inputs;
#[cfg(test)]
pub(super) use inputs::Sided;
pub use weights::{Network, WeightsError};

use super::board::Board;
use super::vertex::{PASS, VERTICES, point, sign, vertex, vertices};
use crate::Lanes;
use trunk::Activations;

/// A network, and the memory in which one thread runs it.
pub struct Evaluator {
    network: &'static Network,
    lanes: Lanes,
    activations: Box<Activations>,
}

impl Evaluator {
    pub fn new(network: &'static Network, lanes: Lanes) -> Evaluator {
        Evaluator {
            network,
            lanes,
            activations: bytemuck::zeroed_box(),
        }
    }

    /// The network sees the board under one of its eight symmetries, and errs differently in each.
    pub(super) fn opinion(&mut self, board: &Board, scoring: Scoring, symmetry: usize) -> Opinion {
        let turn = |at| vertex(point(at).images(board.size)[symmetry]);
        let images: Vec<_> = vertices(board.size).map(|at| (at, turn(at))).collect();
        let inputs = Inputs::of(board, scoring);
        let (network, activations) = (self.network, &mut *self.activations);
        let turned = self.lanes.run(
            #[inline(always)]
            |lanes| {
                activations.run(&network.trunk, &inputs, &images, lanes);
                network.heads.read(activations, board.size)
            },
        );

        let mut opinion = Opinion {
            logits: [f32::NEG_INFINITY; VERTICES],
            ownership: [0.0; VERTICES],
            lead: turned.lead * sign(board.to_move),
            spread: turned.spread,
        };
        opinion.logits[PASS] = turned.logits[PASS];
        for &(at, image) in &images {
            opinion.ownership[at] = turned.ownership[image] * sign(board.to_move);
            if inputs.is_legal(at) {
                opinion.logits[at] = turned.logits[image];
            }
        }
        opinion
    }
}
