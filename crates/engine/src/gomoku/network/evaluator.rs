//! Runs the network on the fast board.

use std::array::from_fn;
use std::f32::consts::LOG2_E;
use std::sync::Arc;

use tengen_rules::gomoku::Position;

use super::Network;
use super::cells::{self, Cells};
use super::features::context;
use super::grid;
use super::model::{HIDDEN_SHIFT, LOGIT_SCALE, Model, POLICY_SHIFT, POOL_SHIFT, SUM_SCALE};
use super::vector::{dot, exp2, log2, round};
use super::weights::{HIDDEN, SHORTLIST, WIDTH};
use crate::Lanes;
use crate::gomoku::board::{Board, CELLS, Cell, CellSet};

/// The network's opinion of a position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    /// Of winning, a draw counting half.
    pub log_odds: f32,
    /// The log-odds of the share of doubt about the result that a search would leave.
    pub calm: f32,
}

impl Value {
    /// How far a search may move the value: about one in a usual position, and near zero in a calm one.
    pub fn unrest(self) -> f32 {
        const USUAL: f32 = 0.4;
        let odds = exp2((self.calm * LOG2_E).clamp(-20.0, 20.0));
        (1.0 / (1.0 + odds)).sqrt() / USUAL
    }
}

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

pub struct Evaluator {
    model: Arc<Model>,
    lanes: Lanes,
    cells: Cells,
    /// The hidden units of the position last valued.
    hidden: [i16; HIDDEN],
    /// The moves being rated, their logits, and which of them get an outlook.
    moves: Box<[u32; CELLS]>,
    logits: Box<[i32; CELLS]>,
    shortlist: Box<[u16; CELLS]>,
}

impl Evaluator {
    pub fn new(network: &Network, lanes: Lanes, board: &Board, position: &Position) -> Evaluator {
        let mut evaluator = Evaluator {
            model: network.model(board.variant()),
            lanes,
            cells: Cells::new(),
            hidden: [0; HIDDEN],
            moves: Box::new([0; CELLS]),
            logits: Box::new([0; CELLS]),
            shortlist: Box::new([0; CELLS]),
        };
        evaluator.set(network, board, position);
        evaluator
    }

    /// Starts again from a board that has just been set to `position`.
    pub fn set(&mut self, network: &Network, board: &Board, position: &Position) {
        self.model = network.model(board.variant());
        self.lanes.run(
            #[inline(always)]
            |_| self.cells.set(&self.model, board, position.board()),
        );
    }

    pub fn lanes(&self) -> Lanes {
        self.lanes
    }

    pub fn value(&mut self, board: &Board) -> Value {
        self.lanes.run(
            #[inline(always)]
            |lanes| {
                self.think(lanes, board);
                let model = &*self.model;
                let sums = lanes.multiply(&model.deeper_bias, &self.hidden, &model.deeper);
                let deep = lanes.narrow(&sums, HIDDEN_SHIFT, 0);
                Value {
                    log_odds: dot(&deep, &model.value[0]) as f32 / SUM_SCALE,
                    calm: dot(&deep, &model.value[1]) as f32 / SUM_SCALE,
                }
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
                let count = self.fill_logits(lanes, board, moves, bias);
                add_surprises(&self.logits[..count], &mut self.moves[..count]);
                rated.extend(self.moves[..count].iter().map(|&packed| Rated(packed)));
            },
        );
    }

    #[inline(always)]
    fn think(&mut self, lanes: Lanes, board: &Board) {
        let model = &*self.model;
        let pool = lanes.narrow(self.cells.follow(lanes, model, board), POOL_SHIFT, 0);
        let mut bias = [0; HIDDEN];
        for row in context(board) {
            for (bias, term) in bias.iter_mut().zip(&model.context[row]) {
                *bias += term;
            }
        }
        let sums = lanes.multiply(&bias, &pool, &model.sides[board.to_move() as usize].pooled);
        self.hidden = lanes.narrow(&sums, HIDDEN_SHIFT, 0);
    }

    /// Lists `moves` with their logits, and counts them.
    #[inline(always)]
    fn fill_logits(
        &mut self,
        lanes: Lanes,
        board: &Board,
        moves: CellSet,
        bias: &[i32; CELLS],
    ) -> usize {
        if !self.cells.is_at(board) {
            self.think(lanes, board);
        }
        let (model, cells) = (&*self.model, self.cells.grid());
        let side = &model.sides[board.to_move() as usize];
        let sums = lanes.multiply(&side.policy_bias, &self.hidden, &side.policy);
        let weights = lanes.narrow(&sums, POLICY_SHIFT, i16::MIN);
        let (cell_weights, outlook_weights) =
            (from_fn(|i| weights[i]), from_fn(|i| weights[WIDTH + i]));

        let earlier = |age: usize| {
            let cell = board.recent()[age];
            model.recent(age, (cell != Cell::NOWHERE).then(|| cells::place(cell)))
        };
        let (last, before) = (earlier(0), earlier(1));
        let (indices, logits) = (&mut *self.moves, &mut *self.logits);
        let mut count = 0;
        moves.for_each(
            #[inline(always)]
            |cell| {
                let place = cells::place(cell);
                indices[count % CELLS] = cell.index() as u32;
                logits[count % CELLS] = bias[cell.index()] + last[place] + before[place];
                count += 1;
            },
        );
        // The last eight may run past the moves, into what an earlier position left.
        let eights = indices.as_chunks::<8>().0.iter().take(count.div_ceil(8));
        for (indices, logits) in eights.zip(logits.as_chunks_mut::<8>().0) {
            let eight = from_fn(|i| &cells[cells::place(Cell::from_index(indices[i] as usize))]);
            let scores = lanes.score_cells(eight, &cell_weights);
            *logits = from_fn(|i| logits[i].wrapping_add(scores[i]));
        }

        let best = logits[..count]
            .iter()
            .fold(i32::MIN, |best, &logit| best.max(logit));
        let bar = best.saturating_sub((SHORTLIST * LOGIT_SCALE) as i32);
        let mut listed = 0;
        for (index, &logit) in logits[..count].iter().enumerate() {
            self.shortlist[listed % CELLS] = index as u16;
            listed += usize::from(logit > bar);
        }
        for &index in &self.shortlist[..listed] {
            let cell = Cell::from_index(indices[usize::from(index) % CELLS] as usize);
            let [a, b, c, d] = board.shapes(cell);
            let gates = [side.gates(a), side.gates(b), side.gates(c), side.gates(d)];
            let around = grid::around(cells, cells::place(cell));
            logits[usize::from(index) % CELLS] +=
                lanes.score_outlook(around, gates, &side.centre, &outlook_weights);
        }
        count
    }
}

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
