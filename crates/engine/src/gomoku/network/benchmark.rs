//! The network's work with no search around it, for timing it alone.

use tengen_rules::gomoku::Position;

use super::{Evaluator, Network};
use crate::Lanes;
use crate::gomoku::board::{Board, CELLS, CellSet};

const REPLIES: usize = 8;

/// A position's first replies, to be valued and rated in turn as a search would.
pub struct Benchmark {
    evaluator: Evaluator,
    replies: Vec<(Board, CellSet)>,
}

impl Benchmark {
    pub fn new(network: &Network, lanes: Lanes, position: &Position) -> Benchmark {
        let mut board = Board::new(position);
        let (_, moves) = board.moves();
        let reply = |cell| {
            let mut board = Board::new(position);
            board.play(cell);
            let (_, moves) = board.moves();
            (board, moves)
        };
        Benchmark {
            evaluator: Evaluator::new(network, lanes, &board, position),
            replies: moves.into_iter().take(REPLIES).map(reply).collect(),
        }
    }

    /// Updates the network, values the position and rates its moves, `count` times. Gives a digest.
    pub fn run(&mut self, count: usize) -> u32 {
        let (mut rated, mut digest) = (Vec::new(), 0_u32);
        for (board, moves) in self.replies.iter().cycle().take(count) {
            rated.clear();
            let value = self.evaluator.value(board);
            self.evaluator.rate(board, *moves, &[0; CELLS], &mut rated);
            let last = rated.last().map_or(0, |last| last.0);
            digest = digest.wrapping_mul(31) ^ value.log_odds.to_bits() ^ last;
        }
        digest
    }
}
