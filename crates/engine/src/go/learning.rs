//! The engine's features as a trainer needs them, so that training and play cannot drift apart.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use tengen_rules::go::Position;
use tengen_rules::{Color, Point};

use super::board::Board;
use super::nakade::{SelfAtari, self_atari};
use super::network::{Evaluator, Inputs, Network};
use super::pattern::{CLASSES, Pattern};
use super::replies::{Reason, Replies};
use super::vertex::{PASS, point, vertices};
use crate::Lanes;

pub use super::scorer::stones_spent;
pub use super::snapshot::Snapshot;
pub use super::weights::encode;

/// For each weight in `go-playouts.bin`, the first one of its family. Patterns that differ only
/// on the diagonals are a family, from which a rare one can learn; any other weight stands alone.
pub fn playout_families() -> Vec<usize> {
    let mut firsts = BTreeMap::new();
    let patterns = CLASSES.iter().zip(Reason::COUNT..).map(|(class, input)| {
        let family = class.iter().map(|image| image.without_diagonals()).min();
        *firsts.entry(family).or_insert(input)
    });
    (0..Reason::COUNT).chain(patterns).collect()
}

/// The input of each pattern on which Black may play.
static PATTERN_INPUTS: LazyLock<Vec<Option<u16>>> = LazyLock::new(|| {
    let mut inputs = vec![None; Pattern::COUNT];
    for (class, input) in CLASSES.iter().zip(Reason::COUNT as u16..) {
        for pattern in class {
            inputs[pattern.index()] = Some(input);
        }
    }
    inputs
});

/// Calls `visit` with each move that a playout may choose, and the weights that add up to the
/// logarithm of its odds.
pub fn describe_playout_moves(snapshot: &Snapshot, mut visit: impl FnMut(Point, &[u16])) {
    let board = Board::new(snapshot);
    let mut replies = Replies::none();
    replies.find(&board);
    let mut inputs = Vec::new();
    for at in board.empty_points().filter(|&at| at != board.ko) {
        let pattern = match board.to_move {
            Color::Black => board.patterns[at],
            Color::White => board.patterns[at].with_colors_swapped(),
        };
        let Some(pattern_input) = PATTERN_INPUTS[pattern.index()] else {
            continue;
        };
        let mut reasons = replies.reasons(at);
        match self_atari(&board, at) {
            Some(SelfAtari::Blunder) => continue,
            Some(SelfAtari::Sacrifice) => reasons.add(Reason::Sacrifice),
            Some(SelfAtari::Slight) | None => {}
        }
        inputs.clear();
        inputs.push(pattern_input);
        inputs.extend(reasons.indices().map(|index| index as u16));
        visit(point(at), &inputs);
    }
}

/// What the network sees of each point, row by row: the bits of its planes, and its group.
pub fn describe_points(position: &Position) -> Vec<(u32, u16)> {
    let board = Board::new(&Snapshot::of(position));
    let inputs = Inputs::of(&board, position.rules().scoring);
    let describe = |at| (inputs.planes[at], inputs.groups.numbers[at]);
    vertices(board.size).map(describe).collect()
}

/// What the network makes of a position with no search.
#[derive(Clone, Debug, PartialEq)]
pub struct Glance {
    /// The probability of each point, row by row, and then of a pass.
    pub policy: Vec<f32>,
    /// Row by row: from 1, surely Black's, to -1, surely White's.
    pub ownership: Vec<f32>,
    /// The komi that would make the game even.
    pub fair_komi: f32,
}

/// The bare network.
pub struct Student(Evaluator);

impl Student {
    pub fn new(network: &'static Network) -> Student {
        Student(Evaluator::new(network, Lanes::widest()))
    }

    /// `symmetry`, from 0 to 7, turns the board that the network sees, and not its answer.
    pub fn glance(&mut self, position: &Position, symmetry: usize) -> Glance {
        let board = Board::new(&Snapshot::of(position));
        let opinion = self.0.opinion(&board, position.rules().scoring, symmetry);
        let best = opinion.logits.into_iter().fold(f32::MIN, f32::max);
        let moves = vertices(board.size).chain([PASS]);
        let odds: Vec<f32> = moves.map(|at| (opinion.logits[at] - best).exp()).collect();
        let total: f32 = odds.iter().sum();
        let ownership = vertices(board.size).map(|at| opinion.ownership[at]);
        Glance {
            policy: odds.iter().map(|odds| odds / total).collect(),
            ownership: ownership.collect(),
            fair_komi: opinion.lead - stones_spent(position),
        }
    }
}
