//! How likely a strong player is to choose each move, by a small learned network.
//!
//! The network judges one move at a time. Each input that the move turns on adds a row to one
//! hidden layer, whose positive parts are weighed into a score; a softmax compares the moves.

use std::sync::LazyLock;

use super::board::Board;
use super::features::{INPUTS, describe_moves};
use super::ownership::Ownership;
use super::vertex::Vertex;
use super::weights::{self, UNIT};

pub const HIDDEN: usize = 64;

/// A row for each input, then the weights of the output.
static ROWS: LazyLock<Vec<[i16; HIDDEN]>> = LazyLock::new(|| {
    let file = include_bytes!("../../weights/go-priors.bin");
    let weights = weights::decode(file, (INPUTS + 1) * HIDDEN);
    let weights = weights.expect("go-priors.bin was trained for these features");
    weights.as_chunks().0.to_vec()
});

/// The legal moves that fill no real eye, likeliest first, with probabilities that sum to 1.
pub fn rank_moves(board: &Board, ownership: &Ownership) -> Vec<(Vertex, f32)> {
    let rows = &ROWS[..];
    let mut moves = Vec::with_capacity(usize::from(board.size).pow(2));
    describe_moves(board, ownership, |at, inputs| {
        moves.push((at, score(rows, inputs)));
    });
    moves.sort_unstable_by(|one, other| other.1.total_cmp(&one.1));
    let best = moves.first().map_or(0.0, |&(_, score)| score);
    let mut total = 0.0;
    for (_, score) in &mut moves {
        *score = (*score - best).exp();
        total += *score;
    }
    for (_, odds) in &mut moves {
        *odds /= total;
    }
    moves
}

fn score(rows: &[[i16; HIDDEN]], inputs: &[u16]) -> f32 {
    let mut hidden = [0i16; HIDDEN];
    for &input in inputs {
        for (sum, &weight) in hidden.iter_mut().zip(&rows[usize::from(input)]) {
            *sum = sum.saturating_add(weight);
        }
    }
    let weighed = hidden.iter().zip(&rows[INPUTS]);
    let weighed = weighed.map(|(&sum, &weight)| i32::from(sum.max(0)) * i32::from(weight));
    weighed.fold(0, i32::wrapping_add) as f32 / (UNIT * UNIT)
}
