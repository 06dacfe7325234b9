//! Runs the network on the fast board, catching up with its moves only when asked.

use std::array::from_fn;
use std::f32::consts::LOG2_E;
use std::sync::Arc;

use tengen_rules::Color;

use super::features::{edge, situation};
use super::model::{
    Channels, HIDDEN_SHIFT, LOGIT_SCALE, Model, POLICY_SHIFT, POOL_SHIFT, SUM_SCALE,
};
use super::vector::{add, clip, dot, exp2, log2, round, subtract, widen_onto};
use super::weights::WIDTH;
use super::{Lanes, Network};
use crate::gomoku::board::{Board, CELLS, Cell, CellSet, MOST_CHANGES, Ply};

/// A move and how unlikely the policy finds it, packed so that the likelier move is the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rated(pub u32);

impl Rated {
    const STEPS_PER_BIT: f32 = 256.0;

    pub fn cell(self) -> Cell {
        Cell::from_index(self.0 as usize)
    }

    /// Minus the base-two logarithm of the move's probability.
    pub fn surprise(self) -> f32 {
        (self.0 / CELLS as u32) as f32 / Rated::STEPS_PER_BIT
    }
}

/// The state of the network after one move.
#[derive(Clone)]
struct Frame {
    pool: [i32; WIDTH],
    key: u64,
    /// The cells that the move changed, and what they held.
    cells: [Cell; MOST_CHANGES],
    replaced: [Channels; MOST_CHANGES],
    count: usize,
}

impl Frame {
    const UNUSED: Frame = Frame {
        pool: [0; WIDTH],
        key: 0,
        cells: [Cell::NOWHERE; MOST_CHANGES],
        replaced: [Channels([0; WIDTH]); MOST_CHANGES],
        count: 0,
    };
}

pub struct Evaluator {
    model: Arc<Model>,
    lanes: Lanes,
    /// These values are not yet clipped.
    cells: Box<[Channels; CELLS]>,
    /// One for each ply that has been reached; those up to `ply` are current.
    frames: Vec<Frame>,
    ply: usize,
    /// The hidden units of the position last valued.
    hidden: Channels,
    /// The moves being rated, and their logits.
    moves: Box<[u32; CELLS]>,
    logits: Box<[i32; CELLS]>,
}

impl Evaluator {
    pub fn new(network: &Network, lanes: Lanes, board: &Board) -> Evaluator {
        let mut evaluator = Evaluator {
            model: network.model(board.variant()),
            lanes,
            cells: Box::new([Channels([0; WIDTH]); CELLS]),
            frames: Vec::with_capacity(CELLS),
            ply: 0,
            hidden: Channels([0; WIDTH]),
            moves: Box::new([0; CELLS]),
            logits: Box::new([0; CELLS]),
        };
        evaluator.set(network, board);
        evaluator
    }

    /// Starts again from a board that has just been set.
    pub fn set(&mut self, network: &Network, board: &Board) {
        self.model = network.model(board.variant());
        // Half a step, so that the shift rounds to the nearest.
        let mut pool = [(1 << POOL_SHIFT) / 2; WIDTH];
        for cell in board.empty() {
            let mut sum = self.model.edges[edge(board.size(), cell)].0;
            for shapes in board.shapes(cell) {
                let [black, white] = self.model.line(shapes);
                sum = add(sum, add(black.0, white.0));
            }
            self.cells[cell.index()] = Channels(sum);
            pool = widen_onto(pool, clip(sum));
        }
        self.frames.resize(self.frames.len().max(1), Frame::UNUSED);
        (self.frames[0].pool, self.ply) = (pool, 0);
    }

    pub fn lanes(&self) -> Lanes {
        self.lanes
    }

    /// The log-odds that the side to move wins.
    pub fn value(&mut self, board: &Board) -> f32 {
        self.lanes.run(
            #[inline(always)]
            |lanes| {
                self.think(lanes, board);
                let value = &self.model.heads[board.to_move() as usize].value;
                dot(&self.hidden.0, &value.0) as f32 / SUM_SCALE
            },
        )
    }

    /// Appends `moves` to `rated`. `bias` is added to each cell's logit, in 65,536ths.
    pub fn rate(
        &mut self,
        board: &Board,
        moves: CellSet,
        bias: &[i32; CELLS],
        rated: &mut Vec<Rated>,
    ) {
        self.lanes.run(
            #[inline(always)]
            |lanes| {
                if !self.is_at(board) {
                    self.think(lanes, board);
                }
                let policy_weights = self.policy_weights(lanes, board.to_move());
                let [last, before] = board.recent();
                let [last, before] = [GRID[last.index()], GRID[before.index()]];
                let (model, cells) = (&*self.model, &*self.cells);
                let (indices, logits) = (&mut *self.moves, &mut *self.logits);
                let mut count = 0;
                moves.for_each(
                    #[inline(always)]
                    |cell| {
                        let index = cell.index();
                        indices[count % CELLS] = index as u32;
                        logits[count % CELLS] = bias[index]
                            + model.recent[0][Model::displacement(last, GRID[index])]
                            + model.recent[1][Model::displacement(before, GRID[index])];
                        count += 1;
                    },
                );
                // The last eight may run past the moves, into what an earlier position left.
                let eights = indices.as_chunks::<8>().0.iter().take(count.div_ceil(8));
                for (indices, logits) in eights.zip(logits.as_chunks_mut::<8>().0) {
                    let eight = from_fn(|i| &cells[indices[i] as usize % CELLS]);
                    let scores = lanes.score_cells(eight, &policy_weights);
                    *logits = from_fn(|i| logits[i].wrapping_add(scores[i]));
                }
                add_surprises(&logits[..count], &mut indices[..count]);
                rated.extend(indices[..count].iter().map(|&packed| Rated(packed)));
            },
        );
    }

    /// Whether the frames, and so the hidden units, are those of `board`.
    #[inline(always)]
    fn is_at(&self, board: &Board) -> bool {
        let ply = board.plies().len();
        ply > 0 && self.ply == ply && self.frames[ply].key == board.key()
    }

    #[inline(always)]
    fn think(&mut self, lanes: Lanes, board: &Board) {
        let plies = board.plies();
        let mut kept = self.ply.min(plies.len());
        while kept > 0 && self.frames[kept].key != plies[kept - 1].key {
            kept -= 1;
        }
        while self.ply > kept {
            self.retreat();
        }
        for ply in &plies[kept..] {
            self.advance(lanes, ply);
        }

        let head = &self.model.heads[board.to_move() as usize];
        let pool = lanes.narrow(&self.frames[plies.len()].pool, POOL_SHIFT, 0);
        let sums = lanes.multiply(&head.bias[situation(board)], &pool, &head.pooled);
        self.hidden = lanes.narrow(&sums, HIDDEN_SHIFT, 0);
    }

    #[inline(always)]
    fn retreat(&mut self) {
        let frame = &self.frames[self.ply];
        for (cell, channels) in frame.cells[..frame.count].iter().zip(&frame.replaced) {
            self.cells[cell.index()] = *channels;
        }
        self.ply -= 1;
    }

    #[inline(always)]
    fn advance(&mut self, lanes: Lanes, ply: &Ply) {
        let pool = self.frames[self.ply].pool;
        self.ply += 1;
        if self.ply == self.frames.len() {
            self.frames.push(Frame::UNUSED);
        }
        let (model, cells, frame) = (&*self.model, &mut *self.cells, &mut self.frames[self.ply]);

        // One move's gain fits 16 bits: it changes at most 41 cells, each by at most the ceiling.
        let mut gain = Channels(subtract([0; WIDTH], clip(cells[ply.cell.index()].0)));
        for (index, change) in ply.changes().iter().take(MOST_CHANGES).enumerate() {
            let cell = &mut cells[change.cell.index()];
            (frame.cells[index], frame.replaced[index]) = (change.cell, *cell);
            lanes.replace_line(
                cell,
                model.line(change.old),
                model.line(change.new),
                &mut gain,
            );
        }
        (frame.key, frame.count) = (ply.key, ply.changes().len());
        frame.pool = widen_onto(pool, gain.0);
    }

    /// What each channel of a cell adds to its logit, in this position.
    #[inline(always)]
    fn policy_weights(&self, lanes: Lanes, to_move: Color) -> Channels {
        let head = &self.model.heads[to_move as usize];
        let sums = lanes.multiply(&head.policy_bias, &self.hidden, &head.policy);
        lanes.narrow(&sums, POLICY_SHIFT, i16::MIN)
    }
}

/// Each cell as `64 * y + x`, with [`Cell::NOWHERE`] far from every point.
static GRID: [u16; CELLS] = {
    let mut grid = [0; CELLS];
    let mut index = 0;
    while index < CELLS {
        let point = Cell::from_index(index).point();
        grid[index] = 64 * point.y as u16 + point.x as u16;
        index += 1;
    }
    grid[Cell::NOWHERE.index()] = 64 * 30 + 30;
    grid
};

/// Makes each index a [`Rated`], by a softmax in logarithms.
#[inline(always)]
fn add_surprises(logits: &[i32], indices: &mut [u32]) {
    const MOST: f32 = 60.0;
    let best = logits.iter().fold(i32::MIN, |best, &logit| best.max(logit));
    let bits_behind = |logit: i32| {
        let bits = (best - logit) as f32 * (LOG2_E / LOGIT_SCALE);
        if bits < MOST { bits } else { MOST }
    };
    // Summed as integers, which may be added in any order.
    let share = |logit| round(exp2(12.0 - bits_behind(logit)));
    let total: i32 = logits.iter().map(|&logit| share(logit)).sum();
    let best_surprise = log2(total as f32) - 12.0;
    for (index, &logit) in indices.iter_mut().zip(logits) {
        let steps = round((bits_behind(logit) + best_surprise) * Rated::STEPS_PER_BIT);
        *index += steps as u32 * CELLS as u32;
    }
}
