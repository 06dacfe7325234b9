//! Iterative deepening over the moves of the position that was asked about.

use std::cmp::Reverse;

use super::Search;
use super::node::Node;
use super::patience::Signs;
use super::score::{self, INFINITY, Score, WIN};
use crate::gomoku::board::{Cell, CellSet, Danger, Threat};

const MOST_DEPTH: u32 = 100;

/// Iterations that an analysis spends looking for a shorter win, or a longer defence.
const ITERATIONS_ONCE_FORCED: u32 = 4;

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SearchMode {
    /// A move: stop as soon as more search is unlikely to change it.
    Move,
    /// The scores of this many best moves.
    Lines(usize),
    /// This many iterations, to measure the search by.
    Depth(u32),
}

impl SearchMode {
    pub fn lines(self) -> usize {
        match self {
            SearchMode::Move | SearchMode::Depth(_) => 1,
            SearchMode::Lines(lines) => lines.max(1),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct RootMove {
    pub cell: Cell,
    /// Exact for the lines that were asked for; otherwise only a bound.
    pub score: Score,
    /// A random bonus that counts when choosing a move, but is not part of its reported score.
    pub noise: Score,
    surprise: f32,
    /// The nodes that it has taken.
    nodes: u64,
}

impl RootMove {
    fn is_refuted(&self) -> bool {
        self.score != -INFINITY && score::is_loss(self.score)
    }

    fn score_with_noise(&self) -> Score {
        self.score + self.noise * Score::from(!score::is_forced(self.score))
    }
}

impl Search<'_> {
    /// The legal moves worth a search. Empty only if Black must pass.
    pub fn sensible_moves(&mut self) -> CellSet {
        let own = self.board.to_move();
        let fives = self.board.cells(own, Threat::Five);
        let choices = [
            fives,
            self.board.moves().1,
            self.board.candidates(),
            self.board.empty(),
        ];
        let mut legal = choices.into_iter().map(|moves| self.legal(moves));
        legal.find(|set| !set.is_empty()).unwrap_or(CellSet::EMPTY)
    }

    pub fn legal(&mut self, moves: CellSet) -> CellSet {
        let own = self.board.to_move();
        let moves = (moves & self.board.empty()).into_iter();
        moves.filter(|&c| !self.board.is_foul(own, c)).collect()
    }

    /// Lists legal `moves`, likeliest first, but a known win before all.
    pub fn root_moves(&mut self, moves: CellSet) -> Vec<RootMove> {
        let mut picker = self.rate(moves);
        let rated = std::iter::from_fn(|| self.pick(&mut picker));
        let mut list: Vec<RootMove> = rated
            .map(|rated| RootMove {
                cell: rated.cell(),
                score: -INFINITY,
                noise: 0,
                surprise: rated.surprise(),
                nodes: 0,
            })
            .collect();
        self.discard(picker);
        if let Some(win) = self.known_win() {
            list.sort_by_key(|root| root.cell != win);
        }
        list
    }

    /// Sorts `moves`, the best first, and returns the depth that was completed. The first
    /// iteration ignores the budget, so that every line has a score.
    pub fn deepen(&mut self, moves: &mut [RootMove], mode: SearchMode) -> u32 {
        let lines = mode.lines().min(moves.len());
        let (mut steady_for, mut forced_for) = (0, 0);
        let unrest = self.value().unrest();
        for depth in 1..=MOST_DEPTH {
            let before = moves[0];
            for line in 0..lines {
                self.settle(&mut moves[line..], depth);
            }
            moves[..lines].sort_by_key(|root| Reverse(root.score_with_noise()));
            if self.meter.is_spent() {
                return depth - 1;
            }
            self.meter.arm();

            let is_steady = moves[0].cell == before.cell && moves[0].score > before.score - 60;
            steady_for = if is_steady { steady_for + 1 } else { 0 };
            let is_forced = moves[..lines].iter().all(|m| score::is_forced(m.score));
            forced_for += u32::from(is_forced);
            let is_done = match mode {
                SearchMode::Move => {
                    let signs = Signs {
                        steady_for,
                        share: moves[0].nodes as f32 / self.meter.nodes().max(1) as f32,
                        score: moves[0].score,
                        unrest,
                    };
                    is_forced || moves.len() == 1 || self.meter.time_used() > signs.patience()
                }
                SearchMode::Lines(_) => forced_for > ITERATIONS_ONCE_FORCED,
                SearchMode::Depth(last) => depth >= last,
            };
            if is_done || self.meter.is_spent() {
                return depth;
            }
        }
        MOST_DEPTH
    }

    /// The network's score for a move, with no search.
    pub fn value_after(&mut self, cell: Cell) -> Score {
        self.board.play(cell);
        let value = self.value().log_odds;
        self.board.undo();
        -score::from_log_odds(value)
    }

    /// The play that the search expects, starting with `first`.
    pub fn line(&mut self, first: Cell) -> Vec<Cell> {
        let mut line = Vec::new();
        let mut next = Some(first);
        while let Some(cell) = next {
            let wins = self.board.threat(self.board.to_move(), cell) == Threat::Five;
            line.push(cell);
            self.board.play(cell);
            next = if wins { None } else { self.expected_move() };
        }
        line.iter().for_each(|_| self.board.undo());
        line
    }

    fn expected_move(&mut self) -> Option<Cell> {
        if let Some(win) = self.known_win() {
            return Some(win);
        }
        let stored = self.table.get(self.board.key()).map(|entry| entry.best);
        let moves = self.sensible_moves();
        let forced = self.board.faces_five().then(|| {
            let fives = self.board.cells(self.board.to_move().other(), Threat::Five);
            (moves & fives).into_iter().chain(moves).next()
        });
        stored.filter(|&c| moves.contains(c)).or(forced.flatten())
    }

    fn known_win(&mut self) -> Option<Cell> {
        let win = match self.board.short_win() {
            None if !self.board.faces_five() => self.win_by_fours(),
            win => win,
        };
        Some(win?.first)
    }

    /// Brings the best of `moves` to the front, widening the window until its score is exact.
    fn settle(&mut self, moves: &mut [RootMove], depth: u32) {
        let guess = moves[0].score_with_noise();
        let mut slack = self.tuning.aspiration as Score + guess.abs() / 8;
        let (mut alpha, mut beta) = (-INFINITY, INFINITY);
        if depth > 3 && !score::is_forced(guess) {
            (alpha, beta) = (guess - slack, guess + slack);
        }
        loop {
            let node = Node {
                alpha,
                beta,
                depth: depth as f32,
                expects_cut: false,
            };
            let best = self.try_root_moves(moves, node);
            slack *= 2;
            match best {
                _ if self.meter.is_spent() => return promote_unrefuted(moves, guess),
                _ if best <= alpha => alpha = (best - slack).max(-INFINITY),
                _ if best >= beta => beta = (best + slack).min(INFINITY),
                _ => return,
            }
            if score::is_forced(best) {
                (alpha, beta) = (-INFINITY, INFINITY);
            }
        }
    }

    /// Returns the best noisy score. A move that beats alpha goes to the front at once, so that
    /// an unfinished iteration still counts.
    fn try_root_moves(&mut self, moves: &mut [RootMove], mut node: Node) -> Score {
        let mut best = -INFINITY;
        for tried in 0..moves.len() {
            let root = moves[tried];
            let reduction = self.reduction(node, tried as u32, root.surprise, Danger::None);
            let is_pruned = root.is_refuted() || self.is_pruned(node, tried as u32 / 2, reduction);
            if is_pruned && !score::is_loss(best) {
                continue;
            }
            let shift = |bound| bound - root.noise * Score::from(!score::is_forced(bound));
            let shifted = Node {
                alpha: shift(node.alpha),
                beta: shift(node.beta),
                ..node
            };
            let nodes_before = self.meter.nodes();
            let score = if self.board.threat(self.board.to_move(), root.cell) == Threat::Five {
                WIN - 1
            } else {
                let depth = node.depth - self.cost(root.cell, Danger::None);
                self.try_move(shifted, root.cell, depth, (tried > 0).then_some(reduction))
            };
            if self.meter.is_spent() {
                break;
            }
            moves[tried].nodes += self.meter.nodes() - nodes_before;
            let searched = RootMove {
                score,
                ..moves[tried]
            };
            // A move that is known to lose gives way to any that is not.
            let is_rescue = score::is_loss(best) && searched.score_with_noise() > best;
            best = best.max(searched.score_with_noise());
            if searched.score_with_noise() > node.alpha || tried == 0 || is_rescue {
                moves[tried] = searched;
                moves[..=tried].rotate_right(1);
                node.alpha = node.alpha.max(best);
            } else if searched.is_refuted() {
                moves[tried] = searched;
            }
            if best >= node.beta {
                break;
            }
        }
        best
    }
}

/// If the budget ran out just after the best move was refuted, puts first one that has not been.
fn promote_unrefuted(moves: &mut [RootMove], last_score: Score) {
    /// An estimate of how far the score falls when the best move turns out to lose.
    const SETBACK: Score = 200;
    if let Some(index @ 1..) = moves.iter().position(|root| !root.is_refuted()) {
        moves[..=index].rotate_right(1);
        let unforced = if score::is_forced(last_score) {
            score::DRAW
        } else {
            last_score
        };
        moves[0].score = unforced - SETBACK;
    }
}
