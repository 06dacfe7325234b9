//! Monte Carlo tree search from one position.

use rand::SeedableRng;
use rand::rngs::SmallRng;
use tengen_rules::go::Position;
use tengen_rules::{Color, Move};

use super::board::Board;
use super::budget::Budget;
use super::ownership::Ownership;
use super::playout::Playout;
use super::prior::rank_moves;
use super::scorer::Scorer;
use super::snapshot::Snapshot;
use super::tree::{NodeId, ROOT, Tree};
use super::vertex::{PASS, VERTICES, Vertex, point, sign};

/// Plain playouts before the tree is begun, which tell the priors who holds what.
pub const SURVEY_PLAYOUTS: u32 = 32;
/// Ranking a leaf's moves costs about a playout, and waits for this many visits.
const VISITS_TO_EXPAND: f32 = 3.0;
/// The moves kept below the root.
const MOST_CHILDREN: usize = 48;
/// Lines are cut off at this length, because simple ko lets them cycle for ever.
const MOST_DEPTH: usize = 100;

/// The mover's leads in the playouts that began with one move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Leads {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Leads {
    fn add(&mut self, lead: f32) {
        self.count += 1.0;
        self.sum += f64::from(lead);
        self.squares += f64::from(lead * lead);
    }

    pub fn mean(&self) -> Option<f32> {
        (self.count > 0.0).then(|| (self.sum / self.count) as f32)
    }

    /// The square of the mean's standard error.
    pub fn doubt(&self) -> f32 {
        let count = self.count.max(1.0);
        ((self.squares / count - (self.sum / count).powi(2)).max(0.0) / count) as f32
    }
}

pub struct Search<'a> {
    pub position: &'a Position,
    pub tree: &'a mut Tree,
    /// Over all the playouts so far.
    pub ownership: Ownership,
    pub scorer: Scorer,
    pub rng: SmallRng,
    start: Playout,
    /// By the first move.
    leads: Vec<Leads>,
    path: Vec<NodeId>,
    moves: Vec<Vertex>,
}

impl<'a> Search<'a> {
    /// Surveys the board, within a part of the budget, and ranks the moves that the rules allow.
    pub fn new(position: &'a Position, tree: &'a mut Tree, budget: Budget, seed: u64) -> Self {
        let mut rng = SmallRng::seed_from_u64(seed);
        let start = Playout::new(Board::new(&Snapshot::of(position)));
        let budget = budget.part(2).at_most(SURVEY_PLAYOUTS);
        let ownership =
            Ownership::survey(&start, false, &mut rng, |done| budget.left_after(done) > 0);
        let mut moves = candidates(start.board(), &ownership, VERTICES);
        // Simple ko allows cycles, but going round one gains nothing and would never end.
        moves.retain(|&(at, _)| {
            at == PASS || position.check(to_move(at)).is_ok() && !position.cycles(point(at))
        });
        tree.reset();
        tree.expand(ROOT, &moves);
        Search {
            position,
            tree,
            scorer: Scorer::new(position, &ownership),
            ownership,
            rng,
            start,
            leads: vec![Leads::default(); VERTICES],
            path: Vec::new(),
            moves: Vec::new(),
        }
    }

    pub fn board(&self) -> &Board {
        self.start.board()
    }

    pub fn playouts(&self) -> u32 {
        self.ownership.playouts()
    }

    pub fn leads(&self, first: NodeId) -> Leads {
        self.leads[self.tree[first].played()]
    }

    /// The mover's lead after a first move; the mean of all playouts if that one had none.
    pub fn lead(&self, first: NodeId) -> f32 {
        let overall = || self.scorer.lead(self.ownership.lead(), 0.0) * sign(self.board().to_move);
        self.leads(first).mean().unwrap_or_else(overall)
    }

    /// The mover's share of wins after a first move, drawn towards a half while visits are few.
    pub fn win_rate(&self, first: NodeId) -> f32 {
        (self.tree[first].wins + 0.5) / (self.tree[first].visits + 1.0)
    }

    /// Searches until the budget is spent.
    pub fn run(&mut self, budget: Budget) {
        while budget.left_after(self.playouts()) > 0 {
            self.simulate(None);
        }
    }

    /// Searches until the budget is spent, or what is left of it could not change the move.
    pub fn run_until_decided(&mut self, budget: Budget) {
        loop {
            let left = budget.left_after(self.playouts());
            if left == 0 || self.playouts().is_multiple_of(32) && self.visits_ahead() > left as f32
            {
                return;
            }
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

    /// One playout, through the given child of the root or the one that the tree selects.
    pub fn simulate(&mut self, mut first: Option<NodeId>) {
        // 1. Walk down the tree, and grow it by one leaf's moves.
        let mut playout = self.start.clone();
        let (mut node, mut extra_passes) = (ROOT, 0.0);
        self.moves.clear();
        self.path.clear();
        self.path.push(ROOT);
        while self.path.len() < MOST_DEPTH {
            let leaf = &self.tree[node];
            if leaf.children().is_empty() && leaf.visits >= VISITS_TO_EXPAND && self.tree.has_room()
            {
                let moves = candidates(playout.board(), &self.ownership, MOST_CHILDREN);
                self.tree.expand(node, &moves);
            }
            let Some(child) = first.take().or_else(|| self.tree.select(node)) else {
                break;
            };
            let at = self.tree[child].played();
            if at == PASS {
                extra_passes += sign(playout.board().to_move);
            }
            playout.play(at);
            self.moves.push(at);
            self.path.push(child);
            node = child;
            // Two passes settle nothing until the dead stones are known, which the playout does.
            if self.moves.ends_with(&[PASS, PASS]) {
                break;
            }
        }

        // 2. Play the game out and count it.
        playout.finish(&mut self.rng, &mut self.moves);
        let area_lead = self.ownership.record(&playout);
        let lead = self.scorer.lead(area_lead as f32, extra_passes);
        let mover = self.board().to_move;
        self.leads[self.moves[0]].add(lead * sign(mover));

        // 3. Tell the nodes on the path.
        self.back_up(lead, mover);
    }

    fn back_up(&mut self, lead: f32, mover: Color) {
        let black = self.scorer.outcome(lead);
        let outcomes = match mover {
            Color::Black => [black, black.for_opponent()],
            Color::White => [black.for_opponent(), black],
        };
        // Going backwards leaves each point with its first move: positive if the root's mover made
        // it, and weighing less the later it came.
        let mut first_moves = [0.0f32; VERTICES];
        let fading = 0.8 / self.moves.len() as f32;
        for (ply, &at) in self.moves.iter().enumerate().rev() {
            let side = if ply % 2 == 0 { 1.0 } else { -1.0 };
            first_moves[at] = side * (1.0 - fading * ply as f32);
            if let Some(&node) = self.path.get(ply) {
                first_moves[PASS] = 0.0;
                let later_moves = |at: Vertex| (side * first_moves[at]).max(0.0);
                self.tree.update(node, outcomes[(ply + 1) % 2], later_moves);
            }
        }
    }
}

pub fn to_move(at: Vertex) -> Move {
    Move::from((at != PASS).then(|| point(at)))
}

/// The `most` likeliest moves and a pass, in order. The more the priors favour points whose
/// owner is already certain, the likelier the pass.
fn candidates(board: &Board, ownership: &Ownership, most: usize) -> Vec<(Vertex, f32)> {
    let mut moves = rank_moves(board, ownership);
    let idle = moves
        .iter()
        .filter(|&&(at, _)| ownership.at(at).abs() > 0.85);
    let pass = 0.1 * idle.map(|&(_, prior)| prior).sum::<f32>().powi(4);
    moves.truncate(most);
    let place = moves.partition_point(|&(_, prior)| prior >= pass);
    moves.insert(place, (PASS, pass));
    moves
}
