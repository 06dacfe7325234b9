//! Knowing when a game is over: when to fill a neutral point, to pass, or to resign.

use tengen_rules::go::Scoring;
use tengen_rules::{Board, Move};

use super::budget::Budget;
use super::life::wide_open_space;
use super::nakade::self_atari;
use super::search::Search;
use super::tree::{NodeId, ROOT};
use super::vertex::{PASS, Vertex, neighbours, point, vertex};

/// Visits that each move gets before it is compared with the best.
const TRIAL_VISITS: f32 = 12.0;
/// A point is in doubt unless it leans this far towards the side that the count gives it to.
const SECURE_ABOVE: f32 = 0.25;
/// A neutral point that leans further than this belongs to a territory that is not yet sealed.
const NEUTRAL_BELOW: f32 = 0.75;

impl Search<'_> {
    /// On a settled board, the move that winds the game up, unless something is still to be gained.
    pub fn closing_move(&mut self, budget: Budget) -> Option<NodeId> {
        let dead = self.ownership.dead_stones(&self.board);
        let owners = self.position.areas(&dead).ok()?;
        if !self.agrees_with(&owners) {
            return None;
        }
        let count = self.position.score(&dead).ok()?;
        let is_answer = self.position.moves().last() == Some(&Move::Pass);
        let is_ahead = count.winner() == Some(self.position.to_move());
        let by_area = self.position.rules().scoring == Scoring::Area;
        let (mut neutral, mut pass) = (None, None);
        for child in self.tree[ROOT].children().rev() {
            let at = self.tree[child].played();
            if at == PASS {
                pass = Some(child);
            } else if owners.get(point(at)).is_none() && self_atari(&self.board, at).is_none() {
                neutral = Some(child);
            }
        }
        let neutral = neutral.filter(|_| !is_answer || by_area && !is_ahead);
        let best = self.best_move();
        // Answer a pass with a pass: other moves look good only through the network's mistakes.
        let tolerance = if is_answer { 5.0 } else { 1.0 };
        [neutral, pass].into_iter().flatten().find(|&quiet| {
            self.try_out([best, quiet], budget);
            let keeps_result = self.outcome(quiet).win >= self.outcome(best).win - 0.15;
            keeps_result && self.points_lost(quiet, best) < tolerance
        })
    }

    /// The most visited move. The network seals borders that a count would find open, so a pass has
    /// to be plainly better than any stone.
    pub fn best_move(&self) -> NodeId {
        match self.tree.ranked(ROOT)[..] {
            [pass, stone, ..]
                if self.tree[pass].played() == PASS && self.points_lost(stone, pass) < 1.5 =>
            {
                stone
            }
            ref ranked => ranked[0],
        }
    }

    /// `chosen`, unless it passes while behind on a board that is still wide open. Under a large
    /// handicap every line is lost whole, so a pass looks as good as any stone.
    pub fn unless_premature(&self, chosen: NodeId) -> NodeId {
        if self.tree[chosen].played() != PASS || self.outcome(chosen).lead >= 0.0 {
            return chosen;
        }
        let space = wide_open_space(&self.board);
        let mut moves = self.tree.ranked(ROOT).into_iter();
        let invasion = moves.find(|&child| space.contains(&self.tree[child].played()));
        invasion.unwrap_or(chosen)
    }

    /// Whether the game is well along, and more is lost than the undecided points could give back.
    pub fn is_hopeless(&self, best: NodeId) -> bool {
        let (size, outcome) = (self.board.size, self.outcome(best));
        let stones = self.position.board().stones().count();
        3 * stones >= usize::from(size).pow(2)
            && self.tree[best].played() != PASS
            && self.tree[ROOT].visits >= 4.0
            && outcome.win <= 0.04
            && self.tree[ROOT].mean.win >= 0.95
            && -outcome.lead > 3.0 + 0.6 * self.ownership.uncertainty(size)
    }

    /// Whether the network gives every point to the side that surrounds it.
    fn agrees_with(&self, owners: &Board) -> bool {
        let is_stone = |&next: &Vertex| self.board.cells[next].is_stone();
        owners.points().all(|point| {
            let at = vertex(point);
            match owners.get(point) {
                Some(owner) => self.ownership.towards(owner.into(), at) > SECURE_ABOVE,
                None => {
                    neighbours(at).iter().any(is_stone)
                        && self.ownership.at(at).abs() < NEUTRAL_BELOW
                }
            }
        })
    }

    /// Gives two first moves enough visits to be compared.
    pub fn try_out(&mut self, moves: [NodeId; 2], budget: Budget) {
        while self.left(budget) > 0 {
            let [one, other] = moves.map(|first| self.tree[first].visits);
            if one.min(other) >= TRIAL_VISITS {
                return;
            }
            self.simulate(Some(moves[usize::from(other <= one)]));
        }
    }

    pub fn points_lost(&self, worse: NodeId, better: NodeId) -> f32 {
        self.outcome(better).lead - self.outcome(worse).lead
    }
}
