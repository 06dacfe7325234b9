//! Playing a game out at random, by the odds of the learned policy.

use std::hint::select_unpredictable;

use rand::RngExt;
use rand::rngs::SmallRng;

use super::board::Board;
use super::nakade::{SelfAtari, self_atari};
use super::pattern::Pattern;
use super::policy::{POLICY, Policy};
use super::replies::{Reason, Reasons, Replies};
use super::vertex::{Cell, PASS, STRIDE, VERTICES, Vertex, diagonals, neighbours, vertices};

/// A board with the odds of every move on it.
#[derive(Clone)]
pub struct Playout {
    board: Board,
    policy: &'static Policy,
    /// For Black and for White.
    samplers: [Sampler; 2],
    replies: Replies,
    /// Points taken out of the sampler for one turn.
    withdrawn: Vec<Vertex>,
}

impl Playout {
    pub fn new(board: Board) -> Playout {
        let mut playout = Playout {
            board,
            policy: &POLICY,
            samplers: [Sampler::EMPTY; 2],
            replies: Replies::none(),
            withdrawn: Vec::new(),
        };
        for at in vertices(playout.board.size) {
            playout.update_odds(at);
        }
        playout
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Plays a legal move, or [`PASS`].
    pub fn play(&mut self, at: Vertex) {
        self.board.play(at);
        if at == PASS {
            return;
        }
        self.update_odds(at);
        for side in 0..4 {
            self.update_odds(neighbours(at)[side]);
            self.update_odds(diagonals(at)[side]);
        }
        for changed in { self.board.touched }.iter() {
            self.update_odds(changed);
        }
    }

    /// Plays until neither side has a move worth making, and tells `record` each move.
    pub fn finish(&mut self, rng: &mut SmallRng, mut record: impl FnMut(Vertex)) {
        // Simple ko leaves cycles that never end.
        let most_moves = 3 * usize::from(self.board.size).pow(2);
        let mut passes = 0;
        for _ in 0..most_moves {
            let is_ko = self.board.ko != PASS;
            let at = self.pick(rng);
            self.play(at);
            record(at);
            passes = if at == PASS && !is_ko { passes + 1 } else { 0 };
            if passes == 2 {
                break;
            }
        }
    }

    /// Who holds a point of a finished board: 1 for Black, -1 for White, 0 for neither.
    pub fn owner(&self, at: Vertex) -> i8 {
        let cells = &self.board.cells;
        let touches = |stone| neighbours(at).iter().any(|&next| cells[next] == stone);
        match cells[at] {
            Cell::Empty => i8::from(touches(Cell::Black)) - i8::from(touches(Cell::White)),
            cell => i8::from(cell == Cell::Black) - i8::from(cell == Cell::White),
        }
    }

    fn update_odds(&mut self, at: Vertex) {
        let is_empty = self.board.cells[at] == Cell::Empty;
        let pattern = select_unpredictable(is_empty, self.board.patterns[at], Pattern::CLOSED);
        let odds = self.policy.pattern_odds(pattern);
        for (sampler, odds) in self.samplers.iter_mut().zip(odds) {
            sampler.set(at, u32::from(odds));
        }
    }

    /// Draws from the patterns' odds and the replies' extra odds together. Whatever lowers a
    /// move's odds is judged only once it is drawn, which spares judging the whole board.
    fn pick(&mut self, rng: &mut SmallRng) -> Vertex {
        self.replies.find(&self.board);
        let sampler = &mut self.samplers[self.board.to_move as usize];
        let replies = self.replies.points();
        let mut extras = [0; Replies::MOST];
        let mut extra_total = 0;
        for (extra, &at) in extras.iter_mut().zip(replies) {
            let at = usize::from(at);
            let factor = self.policy.factor(self.replies.reasons(at));
            *extra = u64::from((sampler.odds[at] as f32 * (factor - 1.0)) as u32);
            extra_total += *extra;
        }
        let picked = loop {
            let total = extra_total + u64::from(sampler.total);
            if total == 0 {
                break PASS;
            }
            let draw = rng.random_range(0..total);
            let at = match draw.checked_sub(extra_total) {
                Some(draw) => sampler.point_at(draw as u32),
                None => usize::from(replies[weighted_index(&extras, draw).0]),
            };
            let chance = chance_to_keep(&self.board, self.policy, at, self.replies.reasons(at));
            if chance >= 1.0 || rng.random::<f32>() < chance {
                break at;
            }
            // A move that is merely unlikely must still be played when nothing else is left.
            let slot = replies.iter().position(|&reply| usize::from(reply) == at);
            let extra = slot.map_or(0, |slot| std::mem::take(&mut extras[slot]));
            extra_total -= extra;
            if chance > 0.0 && sampler.odds[at] > 1 {
                sampler.set(at, 1);
            } else if chance > 0.0 {
                break at;
            } else {
                sampler.set(at, 0);
            }
            self.withdrawn.push(at);
        };
        while let Some(at) = self.withdrawn.pop() {
            self.update_odds(at);
        }
        picked
    }
}

fn chance_to_keep(board: &Board, policy: &Policy, at: Vertex, reasons: Reasons) -> f32 {
    if at == board.ko {
        return 0.0;
    }
    let mut risks = Reasons::default();
    match self_atari(board, at) {
        Some(SelfAtari::Blunder) => return 0.0,
        Some(SelfAtari::Sacrifice) => risks.add(Reason::Sacrifice),
        Some(SelfAtari::Slight) | None => {}
    }
    policy.factor(reasons).min(1.0) * policy.factor(risks)
}

/// One side's odds at every point, with sums by row so that a draw need not read them all.
#[derive(Clone)]
struct Sampler {
    odds: [u32; VERTICES],
    rows: [u32; VERTICES.div_ceil(STRIDE)],
    total: u32,
}

impl Sampler {
    const EMPTY: Sampler = Sampler {
        odds: [0; VERTICES],
        rows: [0; _],
        total: 0,
    };

    fn set(&mut self, at: Vertex, odds: u32) {
        let change = odds.wrapping_sub(std::mem::replace(&mut self.odds[at], odds));
        self.rows[at / STRIDE] = self.rows[at / STRIDE].wrapping_add(change);
        self.total = self.total.wrapping_add(change);
    }

    /// The point that a random `draw` below the total selects.
    fn point_at(&self, draw: u32) -> Vertex {
        let (row, draw) = weighted_index(&self.rows, draw);
        row * STRIDE + weighted_index(&self.odds[row * STRIDE..], draw).0
    }
}

/// Which of the `shares` a `draw` below their sum falls in, and its offset within that share.
fn weighted_index<T>(shares: &[T], mut draw: T) -> (usize, T)
where
    T: Copy + Ord + std::ops::SubAssign,
{
    let mut index = 0;
    while draw >= shares[index] {
        draw -= shares[index];
        index += 1;
    }
    (index, draw)
}
