//! Capturing dead stones, for an opponent or a referee who will not take the engine's word.

use tengen_rules::Move;

use super::budget::Budget;
use super::life::DeadChain;
use super::nakade::{SelfAtari, self_atari};
use super::search::{Search, to_move};
use super::tree::{NodeId, ROOT};
use super::vertex::{PASS, Vertex, neighbours, vertex};

/// What a capturing move may lose against a pass: its own point by territory, and some noise.
const TOLERANCE: f32 = 2.5;
/// The most moves that are tried out.
const MOST_TRIALS: usize = 8;

impl Search<'_> {
    /// A liberty of the prey if one can be filled safely, else a move that prepares for that, else
    /// the sacrifice that the reading found.
    pub fn capturing_move(&mut self, prey: &[DeadChain], budget: Budget) -> Option<Move> {
        let board = &self.board;
        let heads = prey.iter().map(|chain| vertex(chain.stones[0]));
        let liberties: Vec<Vertex> = heads.flat_map(|head| board.liberties(head)).collect();
        let mut approaches = Vec::new();
        for next in liberties.iter().flat_map(|&liberty| neighbours(liberty)) {
            approaches.push(next);
            if board.is_short(next, board.own(), 2) {
                approaches.extend(board.liberties(next));
            }
        }

        let tree = &*self.tree;
        let among = |points: Vec<Vertex>| {
            tree[ROOT].children().filter(move |&child| {
                let at = tree[child].played();
                at != PASS
                    && points.contains(&at)
                    && self_atari(board, at) != Some(SelfAtari::Blunder)
            })
        };
        let pass = tree[ROOT]
            .children()
            .find(|&child| tree[child].played() == PASS)?;
        let moves: Vec<NodeId> = among(liberties).chain(among(approaches)).collect();
        let safe = moves.into_iter().take(MOST_TRIALS).find(|&child| {
            self.try_out([pass, child], budget);
            self.points_lost(child, pass) < TOLERANCE
        });
        let read = prey
            .iter()
            .filter_map(|chain| chain.killing_move.map(Move::Place));
        let safe = safe.map(|child| to_move(self.tree[child].played()));
        safe.into_iter()
            .chain(read)
            .find(|&played| self.position.check(played).is_ok())
    }
}
