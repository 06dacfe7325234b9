//! Monte Carlo tree search from one position, in which the network judges every leaf.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use tengen_rules::go::Position;
use tengen_rules::{Color, Move};

use super::board::Board;
use super::budget::Budget;
use super::network::{Evaluator, Opinion};
use super::ownership::Ownership;
use super::scorer::Scorer;
use super::snapshot::Snapshot;
use super::tree::{NodeId, Outcome, ROOT, Tree};
use super::vertex::{PASS, VERTICES, Vertex, point, sign};

/// The moves kept below the root: the likeliest, as far as they have this share of the first one's odds.
const MOST_CHILDREN: usize = 32;
const LEAST_ODDS: f32 = 0.002;
/// Flattens the policy, so that the search also reads what the network underrates.
const PRIOR_HEAT: f32 = 1.25;
/// Lines are cut off at this length, because simple ko lets them cycle for ever.
const MOST_DEPTH: usize = 100;

pub struct Search<'a> {
    pub position: &'a Position,
    pub tree: &'a mut Tree,
    /// Over all the positions that the network has judged.
    pub ownership: Ownership,
    pub rng: SmallRng,
    pub board: Board,
    evaluator: &'a mut Evaluator,
    scorer: Scorer,
}

impl<'a> Search<'a> {
    /// Ranks the moves that the rules allow, under as many symmetries as the budget makes worth it.
    pub fn new(
        position: &'a Position,
        (tree, evaluator): (&'a mut Tree, &'a mut Evaluator),
        budget: Budget,
        seed: u64,
    ) -> Self {
        let mut rng = SmallRng::seed_from_u64(seed);
        let (board, scoring) = (
            Board::new(&Snapshot::of(position)),
            position.rules().scoring,
        );
        let (mut ownership, first) = (Ownership::unknown(), rng.random_range(0..8));
        let mut root = evaluator.opinion(&board, scoring, first);
        ownership.estimate(&root.ownership);
        while budget.part(16).at_most(8).left_after(ownership.samples()) > 0 {
            let symmetry = (first + ownership.samples() as usize) % 8;
            let other = evaluator.opinion(&board, scoring, symmetry);
            ownership.estimate(&other.ownership);
            root.approach(&other, 1.0 / ownership.samples() as f32);
        }

        // Simple ko allows cycles, but going round one gains nothing and would never end.
        for at in board.empty_points() {
            if position.check(to_move(at)).is_err() || position.cycles(point(at)) {
                root.logits[at] = f32::NEG_INFINITY;
            }
        }
        let scorer = Scorer::new(position, &root);
        tree.reset();
        tree.expand(ROOT, &likeliest(&root, 0.0));
        tree.back_up(&[ROOT], for_last_mover(scorer.outcome(&root, 0.0), &board));
        Search {
            position,
            tree,
            ownership,
            rng,
            board,
            evaluator,
            scorer,
        }
    }

    /// The positions that the network has judged.
    pub fn nodes(&self) -> u32 {
        self.ownership.samples()
    }

    /// The mover's outcome after a first move; that of the root if the move was never tried.
    pub fn outcome(&self, first: NodeId) -> Outcome {
        if self.tree[first].visits > 0.0 {
            return self.tree[first].mean;
        }
        self.tree[ROOT].mean.for_opponent()
    }

    /// How many more nodes fit in the budget, and none once the tree is full.
    pub fn left(&self, budget: Budget) -> u32 {
        budget.left_after(self.nodes()) * u32::from(self.tree.has_room())
    }

    /// Searches until the budget is spent.
    pub fn run(&mut self, budget: Budget) {
        while self.left(budget) > 0 {
            self.simulate(None);
        }
    }

    /// Searches until the budget is spent, or what is left of it could not change the move.
    pub fn run_until_decided(&mut self, budget: Budget) {
        while self.left(budget) as f32 > self.visits_ahead() {
            self.simulate(None);
        }
    }

    fn visits_ahead(&self) -> f32 {
        let (mut most, mut second) = (0.0f32, 0.0f32);
        for child in self.tree[ROOT].children() {
            second = second.max(most.min(self.tree[child].visits));
            most = most.max(self.tree[child].visits);
        }
        most - second
    }

    /// Judges one more leaf, below the given child of the root or the one that the tree selects.
    pub fn simulate(&mut self, mut first: Option<NodeId>) {
        // 1. Walk down the tree.
        let (mut board, mut path) = (self.board.clone(), vec![ROOT]);
        let (mut node, mut extra_stones, mut passes) = (ROOT, 0.0, 0);
        while let Some(child) = first.take().or_else(|| self.tree.select(node)) {
            let at = self.tree[child].played();
            if at == PASS {
                passes += 1;
            } else {
                (extra_stones, passes) = (extra_stones + sign(board.to_move), 0);
            }
            board.play(at);
            path.push(child);
            node = child;
        }

        // 2. Another order of moves may have come here. No more leaves are borrowed than judged,
        // so that a limit on nodes still bounds the work.
        let goes_on = passes < 2 && path.len() < MOST_DEPTH;
        let cells = board.cells.map(|cell| cell as u8);
        let key = (cells, board.to_move, board.ko, passes, extra_stones as i8);
        if goes_on
            && self.tree[ROOT].visits < 2.0 * self.nodes() as f32
            && let Some(known) = self
                .tree
                .transpose(node, FixedState::default().hash_one(key))
        {
            return self.tree.back_up(&path, known);
        }

        // 3. Judge the leaf. Two passes end a line, and the network says which stones are dead.
        let (scoring, symmetry) = (self.position.rules().scoring, self.rng.random_range(0..8));
        let opinion = self.evaluator.opinion(&board, scoring, symmetry);
        self.ownership.estimate(&opinion.ownership);
        if goes_on {
            let moves = likeliest(&opinion, LEAST_ODDS);
            self.tree
                .expand(node, &moves[..moves.len().min(MOST_CHILDREN)]);
        }

        // 4. Tell the nodes on the path.
        let outcome = self.scorer.outcome(&opinion, extra_stones);
        self.tree.back_up(&path, for_last_mover(outcome, &board));
    }
}

pub fn to_move(at: Vertex) -> Move {
    Move::from((at != PASS).then(|| point(at)))
}

fn for_last_mover(black: Outcome, board: &Board) -> Outcome {
    match board.to_move {
        Color::Black => black.for_opponent(),
        Color::White => black,
    }
}

/// The legal moves with at least `least` of the first one's odds, in order, with their priors.
fn likeliest(opinion: &Opinion, least: f32) -> Vec<(Vertex, f32)> {
    let best = opinion.logits.into_iter().fold(f32::MIN, f32::max);
    let floor = best + PRIOR_HEAT * least.ln();
    let open = (0..VERTICES).filter(|&at| opinion.logits[at] > floor);
    let odds = |at: Vertex| (at, ((opinion.logits[at] - best) / PRIOR_HEAT).exp());
    let mut moves: Vec<_> = open.map(odds).collect();
    let total: f32 = moves.iter().map(|&(_, odds)| odds).sum();
    moves.iter_mut().for_each(|(_, odds)| *odds /= total);
    moves.sort_by(|one, other| other.1.total_cmp(&one.1));
    moves
}
