//! The search below the root.

use super::score::{self, DRAW, INFINITY, Score, WIN};
use super::{Bound, Entry, MOST_PLIES, Search};
use crate::gomoku::board::{Cell, CellSet, Danger, Threat};
use crate::gomoku::network::log2;

/// The least depth at which the table's move is tested for being the only good one.
const SINGULAR_DEPTH: f32 = 5.0;
/// The least depth at which a node without a move in the table is reduced.
const UNKNOWN_NODE_DEPTH: f32 = 3.0;

/// What is asked of a node.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub alpha: Score,
    pub beta: Score,
    pub depth: f32,
    pub expects_cut: bool,
}

impl Node {
    fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The same question, put to the opponent.
    pub fn reply(self, depth: f32) -> Node {
        Node {
            alpha: -self.beta,
            beta: -self.alpha,
            depth,
            expects_cut: !self.is_pv() && !self.expects_cut,
        }
    }

    /// Asks the opponent only whether a move fails to beat alpha.
    fn probe(self, depth: f32, expects_cut: bool) -> Node {
        Node {
            alpha: -self.alpha - 1,
            beta: -self.alpha,
            depth,
            expects_cut,
        }
    }
}

/// The best that some moves of a node gave.
#[derive(Clone, Copy)]
struct Best {
    score: Score,
    /// [`Cell::NOWHERE`] unless the move beat alpha.
    cell: Cell,
}

impl Search<'_> {
    /// The score of the position, fail-soft. Meaningless once the meter is spent.
    pub(super) fn search(&mut self, mut node: Node) -> Score {
        let ply = self.ply();
        let tuning = self.tuning;

        // 1. Threats alone may decide.
        if let Some(win) = self.board.short_win() {
            return WIN - ply - win.plies;
        }
        if self.board.faces_five() {
            return self.block(node);
        }
        if node.alpha >= WIN - ply - 5 {
            return node.alpha;
        }

        // 2. The transposition table may already have the answer.
        let entry = self.recall();
        if let Some(entry) = entry.filter(|&entry| settles(entry, node)) {
            return entry.score;
        }
        if self.board.empty().is_empty() {
            return DRAW;
        }

        // 3. A value far above the window is trusted, and the sooner the calmer the position.
        let opinion = self.value();
        let value = score::from_log_odds(opinion.log_odds);
        let unrest = opinion.unrest();
        let scale = (1.0 + tuning.margin_per_unrest * (unrest - 1.0)).max(0.2);
        let is_leaf = node.depth + tuning.leaf_per_unrest * (unrest - 1.0) <= 0.0
            || ply as usize >= MOST_PLIES;
        if is_leaf && value >= node.beta {
            return value;
        }
        let value = entry.map_or(value, |entry| improve(value, entry));
        let may_guess = !node.is_pv() && !is_leaf;
        if may_guess
            && value - (scale * self.futility_margin(node.depth)) as Score >= node.beta
            && !score::is_loss(node.beta)
        {
            return value;
        }

        // 4. A value at a leaf, or far below the window, is trusted unless fours win. A position
        // in the table has had its fours tried.
        if entry.is_none() {
            let (best, bound) = match self.win_by_fours() {
                Some(win) => (
                    Best {
                        score: WIN - ply - win.plies,
                        cell: win.first,
                    },
                    Bound::AtLeast,
                ),
                None => (
                    Best {
                        score: value,
                        cell: Cell::NOWHERE,
                    },
                    Bound::Exact,
                ),
            };
            self.store(best, bound, 0.0);
            if score::is_win(best.score) {
                return best.score;
            }
        }
        let margin = scale * (tuning.razor_margin + tuning.razor_per_ply * node.depth);
        if is_leaf || may_guess && value + margin as Score <= node.alpha {
            return value;
        }

        // 5. The table's move goes first, and deeper if it is the only good one.
        let (danger, mut moves) = self.board.moves();
        let mut best = Best {
            score: -(WIN - ply - 4),
            cell: Cell::NOWHERE,
        };
        let depth = node.depth.max(0.01);
        node.depth = depth;
        if may_guess && !score::is_forced(node.beta) {
            let lead = (value - node.beta) as f32 / (100.0 * scale);
            let cost = (tuning.lead_cost * lead).max(-tuning.deficit_cost * lead);
            node.depth = (node.depth - cost).max(node.depth / 2.0);
        }
        let mut tried = 0;
        if let Some(entry) = entry.filter(|entry| moves.contains(entry.best)) {
            moves.remove(entry.best);
            let mut depth = node.depth - self.cost(entry.best, danger);
            if let Some(bar) = self.singular_beta(entry, node) {
                let rivals = Node {
                    alpha: bar - 1,
                    beta: bar,
                    depth: node.depth / 2.0,
                    ..node
                };
                if self.try_moves(rivals, moves, danger, 1, best).score < bar {
                    depth += tuning.singular_extension;
                } else if bar >= node.beta {
                    return bar;
                }
            }
            best.score = self.try_move(node, entry.best, depth, None);
            if best.score > node.alpha {
                best.cell = entry.best;
            }
            tried = 1;
        } else if node.depth >= UNKNOWN_NODE_DEPTH {
            node.depth -= tuning.unknown_node_cost;
        }

        // 6. The other moves follow in the policy's order.
        if best.score < node.beta {
            best = self.try_moves(node, moves, danger, tried, best);
        }
        if self.meter.is_spent() {
            return DRAW;
        }
        // Black, with nothing but fouls near the stones, passes or plays far away.
        if danger == Danger::None && best.score == -(WIN - ply - 4) && self.has_only_fouls(moves) {
            return value;
        }

        let bound = match best.score {
            score if score >= node.beta => Bound::AtLeast,
            score if score > node.alpha => Bound::Exact,
            _ => Bound::AtMost,
        };
        if bound == Bound::AtLeast {
            self.remember(best.cell, depth, 1);
        }
        self.store(best, bound, depth);
        best.score
    }

    /// Blocks a four, which costs no depth.
    fn block(&mut self, mut node: Node) -> Score {
        let mut best = -(WIN - self.ply() - 2);
        for block in self.board.blocks() {
            if best < node.beta && !self.board.is_foul(self.board.to_move(), block) {
                node.alpha = node.alpha.max(best);
                best = best.max(self.try_move(node, block, node.depth, None));
            }
        }
        best
    }

    /// Improves on `best`, which `tried` earlier moves gave.
    fn try_moves(
        &mut self,
        mut node: Node,
        moves: CellSet,
        danger: Danger,
        mut tried: u32,
        mut best: Best,
    ) -> Best {
        node.alpha = node.alpha.max(best.score);
        let mut picker = self.rate(moves);
        while best.score < node.beta
            && !self.meter.is_spent()
            && let Some(rated) = self.pick(&mut picker)
        {
            let cell = rated.cell();
            let depth = node.depth
                - self.cost(cell, danger)
                - self.tuning.cost_per_bit * (rated.surprise().min(4.0) - 1.0);
            let reduction = self.reduction(node, tried, rated.surprise(), danger);
            // A loss is claimed only when every defence has been tried.
            if !score::is_loss(best.score) && self.is_pruned(node, tried, reduction) {
                break;
            }
            if self.board.is_foul(self.board.to_move(), cell) {
                continue;
            }
            let score = self.try_move(node, cell, depth, (tried > 0).then_some(reduction));
            tried += 1;
            best.score = best.score.max(score);
            if score > node.alpha {
                (node.alpha, best.cell) = (score, cell);
            } else if node.expects_cut {
                self.remember(cell, node.depth, -1);
            }
        }
        self.discard(picker);
        best
    }

    /// A move that comes with a `reduction` is not the first, and must earn a full search.
    pub(super) fn try_move(
        &mut self,
        node: Node,
        cell: Cell,
        depth: f32,
        reduction: Option<f32>,
    ) -> Score {
        let reduced = depth - reduction.unwrap_or(0.0).max(0.0);
        self.table
            .prefetch(self.evaluator.lanes(), self.board.key_after(cell));
        self.play(cell);
        let mut score = INFINITY;
        if reduced < depth && depth > 0.0 {
            score = -self.search(node.probe(reduced, true));
        }
        if score > node.alpha && depth - reduced.max(0.0) > self.tuning.stepwise_from {
            score = -self.search(node.probe((reduced.max(0.0) + depth) / 2.0, true));
        }
        if score > node.alpha && reduction.is_some() && node.is_pv() {
            score = -self.search(node.probe(depth, true));
        }
        if score > node.alpha {
            score = -self.search(node.reply(depth));
        }
        self.board.undo();
        score
    }

    fn futility_margin(&self, depth: f32) -> f32 {
        let (tuning, other) = (self.tuning, self.board.to_move().other());
        let is_in_danger =
            self.board.has(other, Threat::OpenFour) | self.board.has(other, Threat::FourThree);
        let danger = tuning.futility_in_danger * f32::from(is_in_danger);
        tuning.futility_margin + tuning.futility_per_ply * depth.max(0.0) + danger
    }

    /// The depth that a move uses up.
    pub(super) fn cost(&self, cell: Cell, danger: Danger) -> f32 {
        let is_four = self.board.threat(self.board.to_move(), cell) >= Threat::Four;
        match danger {
            Danger::None if is_four => self.tuning.four_cost,
            _ if is_four => self.tuning.counter_four_cost,
            Danger::None => 1.0,
            _ => self.tuning.defence_cost,
        }
    }

    pub(super) fn reduction(&self, node: Node, tried: u32, surprise: f32, danger: Danger) -> f32 {
        let tuning = self.tuning;
        let height = log2(node.depth + 1.0);
        let per_bit = match danger {
            Danger::None => tuning.reduction_per_bit,
            _ => tuning.defence_reduction_per_bit,
        };
        let by_depth = tuning.reduction_by_depth * surprise
            + tuning.reduction_by_rank * log2(tried as f32 + 1.0);
        let mut plies = per_bit * surprise + by_depth * height;
        if node.is_pv() {
            plies -= tuning.reduction_relief_on_pv;
        } else if node.expects_cut {
            plies += tuning.reduction_at_cut;
        }
        plies - tuning.reduction_relief
    }

    pub(super) fn is_pruned(&self, node: Node, tried: u32, reduction: f32) -> bool {
        let tuning = self.tuning;
        node.depth - 1.0 - reduction < -tuning.prune_below
            || tried as f32 >= tuning.move_count + tuning.move_count_per_ply * node.depth
    }

    /// The score that no other move may reach if the table's is to count as the only good one.
    fn singular_beta(&self, entry: Entry, node: Node) -> Option<Score> {
        let is_trusted = entry.bound != Bound::AtMost && entry.depth >= node.depth - 3.0;
        (node.depth >= SINGULAR_DEPTH && is_trusted && !score::is_forced(entry.score))
            .then(|| entry.score - (self.tuning.singular_per_ply * node.depth) as Score)
    }

    fn has_only_fouls(&mut self, moves: CellSet) -> bool {
        let own = self.board.to_move();
        moves.into_iter().all(|cell| self.board.is_foul(own, cell))
    }

    /// Moves a cell's history towards its limit on the side of `sign`.
    fn remember(&mut self, cell: Cell, depth: f32, sign: i32) {
        let limit = sign as f32 * self.tuning.history_weight * 65_536.0;
        let rate = (self.tuning.history_rate * depth).min(0.5);
        let history = &mut self.history[self.board.to_move() as usize][cell.index()];
        *history += ((limit - *history as f32) * rate) as i32;
    }

    fn recall(&self) -> Option<Entry> {
        let entry = self.table.get(self.board.key())?;
        let score = score::seen_from_above(entry.score, self.ply());
        Some(Entry { score, ..entry })
    }

    fn store(&mut self, best: Best, bound: Bound, depth: f32) {
        let entry = Entry {
            best: best.cell,
            score: score::seen_from_above(best.score, -self.ply()),
            bound,
            depth,
        };
        self.table.put(self.board.key(), entry);
    }
}

fn settles(entry: Entry, node: Node) -> bool {
    let is_deep_enough = entry.depth >= node.depth && !node.is_pv();
    (is_deep_enough || score::is_forced(entry.score))
        && match entry.bound {
            Bound::Exact => true,
            Bound::AtLeast => entry.score >= node.beta,
            Bound::AtMost => entry.score <= node.alpha,
        }
}

/// The network's value, corrected by what a search has found.
fn improve(value: Score, entry: Entry) -> Score {
    match entry.bound {
        _ if score::is_forced(entry.score) => value,
        Bound::Exact => entry.score,
        Bound::AtLeast => value.max(entry.score),
        Bound::AtMost => value.min(entry.score),
    }
}
