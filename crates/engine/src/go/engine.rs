//! What the engine is asked: for a move, for an analysis, or for the dead stones.

use tengen_rules::go::Position;
use tengen_rules::{Move, Point};

use super::budget::Budget;
use super::life::{self, DeadChain};
use super::network::{Evaluator, Network};
use super::search::{Search, to_move};
use super::style::Style;
use super::tree::{NodeId, ROOT, Tree};
use super::vertex::{sign, vertices};
use crate::{Lanes, Level, Limits};

/// This many nodes show whether a game is over, so a long search checks before it is half done.
const FIRST_LOOK_NODES: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Play(Move),
    Resign,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub played: Move,
    /// For the side to move.
    pub win_probability: f32,
    /// The play that the search expects, starting with `played`.
    pub line: Vec<Move>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// Best first, and at least one.
    pub candidates: Vec<Candidate>,
    /// The positions that the network judged.
    pub nodes: u64,
    /// Row by row from the top: from 1, surely Black's, to -1, surely White's.
    pub ownership: Vec<f32>,
    /// Black's lead after the best move, with komi.
    pub score_lead: f32,
}

/// One search thread's memory. It keeps its allocation between searches, and nothing else.
pub struct Engine {
    tree: Tree,
    evaluator: Evaluator,
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl Engine {
    pub fn new() -> Engine {
        Engine::with(Network::embedded(), Lanes::widest())
    }

    pub fn with(network: &'static Network, lanes: Lanes) -> Engine {
        Engine {
            tree: Tree::default(),
            evaluator: Evaluator::new(network, lanes),
        }
    }

    /// A legal move, or a resignation when the game is hopeless.
    pub fn choose(&mut self, position: &Position, level: Level, limits: Limits) -> Choice {
        let (search, best) = self.decide(position, level, limits, Search::run_until_decided);
        if search.is_hopeless(best) {
            return Choice::Resign;
        }
        Choice::Play(to_move(search.tree[best].played()))
    }

    /// A legal move, however hopeless the game.
    pub fn choose_move(&mut self, position: &Position, level: Level, limits: Limits) -> Move {
        let (search, best) = self.decide(position, level, limits, Search::run_until_decided);
        to_move(search.tree[best].played())
    }

    /// Up to `lines` of the moves that the strongest level tried.
    pub fn analyze(&mut self, position: &Position, lines: usize, limits: Limits) -> Analysis {
        let (search, best) = self.decide(position, Level::STRONGEST, limits, Search::run);
        let mut moves = search.tree.ranked(ROOT);
        moves.retain(|&other| other != best && search.tree[other].visits > 0.0);
        moves.insert(0, best);
        moves.truncate(lines.max(1));
        let ownership = vertices(search.board.size).map(|at| search.ownership.at(at));
        Analysis {
            candidates: moves
                .iter()
                .map(|&first| candidate(&search, first))
                .collect(),
            nodes: search.nodes().into(),
            ownership: ownership.collect(),
            score_lead: search.outcome(best).lead * sign(position.to_move()),
        }
    }

    /// The dead chains of a finished board. Whose turn it is makes no difference.
    pub fn dead_chains(&mut self, position: &Position, limits: Limits) -> Vec<DeadChain> {
        life::dead_chains(position, &mut self.evaluator, limits)
    }

    /// The stones of the [`dead_chains`](Self::dead_chains), sorted.
    pub fn dead_stones(&mut self, position: &Position, limits: Limits) -> Vec<Point> {
        DeadChain::all_stones(self.dead_chains(position, limits))
    }

    /// In place of a pass, a move towards capturing one of the opponent's dead chains that
    /// `is_prey` picks. `None` if there is none, or if every such move would lose by it.
    pub fn capture(
        &mut self,
        position: &Position,
        is_prey: impl Fn(&DeadChain) -> bool,
        limits: Limits,
    ) -> Option<Move> {
        let budget = Budget::start(&limits);
        let time = limits.time.map(|time| time / 2);
        let mut prey = life::dead_chains(position, &mut self.evaluator, Limits { time, ..limits });
        prey.retain(|chain| chain.color != position.to_move() && is_prey(chain));
        if prey.is_empty() {
            return None;
        }
        let memory = (&mut self.tree, &mut self.evaluator);
        Search::new(position, memory, budget, limits.seed).capturing_move(&prey, budget)
    }

    /// Searches, and picks a child of the root. `finish` spends the rest of the budget, unless
    /// the game turns out to be over.
    fn decide<'a>(
        &'a mut self,
        position: &'a Position,
        level: Level,
        limits: Limits,
        finish: fn(&mut Search<'a>, Budget),
    ) -> (Search<'a>, NodeId) {
        let style = Style::of(level, position.rules().size, &limits);
        let whole = Budget::start(&limits);
        let (memory, budget) = (
            (&mut self.tree, &mut self.evaluator),
            whole.at_most(style.nodes),
        );
        let mut search = Search::new(position, memory, budget, limits.seed);
        search.run(budget.part(2).at_most(FIRST_LOOK_NODES));
        // Even a weak level must end a game properly, so this may go beyond its nodes.
        let best = search.closing_move(whole).unwrap_or_else(|| {
            finish(&mut search, budget);
            let drawn = style.heat.and_then(|heat| search.draw(heat));
            drawn.unwrap_or_else(|| search.best_move())
        });
        let best = search.unless_premature(best);
        (search, best)
    }
}

fn candidate(search: &Search, first: NodeId) -> Candidate {
    let line = search.tree.main_line(first);
    let line = line.map(|node| to_move(search.tree[node].played()));
    // Below the root the search knows no superko.
    let mut position = search.position.clone();
    Candidate {
        played: to_move(search.tree[first].played()),
        win_probability: search.outcome(first).win,
        line: line
            .take_while(|&next| position.play(next).is_ok())
            .collect(),
    }
}
