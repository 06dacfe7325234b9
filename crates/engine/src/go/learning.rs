//! The engine's features as a trainer needs them, so that training and play cannot drift apart.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rand::SeedableRng;
use rand::rngs::SmallRng;
use tengen_rules::{Color, Point};

use super::board::Board;
use super::features::describe_moves;
use super::nakade::{SelfAtari, self_atari};
use super::ownership::Ownership;
use super::pattern::{CLASSES, Pattern};
use super::playout::Playout;
use super::replies::{Reason, Replies};
use super::vertex::point;

pub use super::features::INPUTS as PRIOR_INPUTS;
pub use super::prior::HIDDEN as PRIOR_HIDDEN;
use super::search::SURVEY_PLAYOUTS;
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

/// Who holds each point by plain playouts, which a search finds out before it ranks any move.
pub struct Survey(Ownership);

impl Survey {
    pub fn new(snapshot: &Snapshot, seed: u64) -> Survey {
        let start = Playout::new(Board::new(snapshot));
        let rng = &mut SmallRng::seed_from_u64(seed);
        Survey(Ownership::survey(&start, false, rng, |done| {
            done < SURVEY_PLAYOUTS
        }))
    }

    /// The survey of [`Snapshot::image`].
    pub fn image(&self, size: u8, symmetry: usize) -> Survey {
        Survey(self.0.image(size, symmetry))
    }
}

/// Calls `visit` with each move that a search considers, and the prior network's inputs for it.
/// `go-priors.bin` holds a row of [`PRIOR_HIDDEN`] weights for each input, then one for the output.
pub fn describe_prior_moves(
    snapshot: &Snapshot,
    survey: &Survey,
    mut visit: impl FnMut(Point, &[u16]),
) {
    describe_moves(&Board::new(snapshot), &survey.0, |at, inputs| {
        visit(point(at), inputs);
    });
}
