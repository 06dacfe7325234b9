//! The Gomoku engine, for every variant and size.

mod board;
pub mod gomocup;
mod level;
pub mod network;
mod opening;
mod search;
mod solver;

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use tengen_rules::Move;
use tengen_rules::gomoku::{Action, Game, Position};

pub use search::Tuning;
pub use search::score::Forced;
pub use solver::{Solution, Threats, Verdict};

use crate::Lanes;
use crate::{Level, Limits};
use board::Cell;
use network::Network;
use search::score::{self, Score};
use search::{Budget, Search, SearchMode, Workspace};

/// A generator that gives the same numbers on every platform, unlike `rand`'s default ones.
type SeededRng = Xoshiro256PlusPlus;

/// The best moves of a position.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Analysis {
    /// Best first. Empty only if the game is over.
    pub candidates: Vec<Candidate>,
    pub nodes: u64,
    /// The last iteration that was completed.
    pub depth: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub played: Move,
    /// For the side to move, a draw counting half.
    pub win_probability: f32,
    pub forced: Option<Forced>,
    /// The play that is expected, starting with `played`.
    pub line: Vec<Move>,
}

impl Candidate {
    fn new(line: Vec<Move>, score: Score) -> Candidate {
        Candidate {
            played: line[0],
            win_probability: score::win_probability(score),
            forced: score::forced(score),
            line,
        }
    }
}

/// What an engine is made of. Only the lab has reason to change the default.
#[derive(Clone)]
pub struct Build {
    pub network: Arc<Network>,
    pub tuning: Tuning,
    pub lanes: Lanes,
}

impl Default for Build {
    fn default() -> Build {
        Build {
            network: Network::embedded(),
            tuning: Tuning::default(),
            lanes: Lanes::widest(),
        }
    }
}

/// What a search for a move came to.
#[derive(Clone, Copy)]
struct Report {
    depth: u32,
    score: Score,
    nodes: u64,
}

/// One search thread's engine. It keeps its memory between searches, and nothing else.
#[derive(Default)]
pub struct Engine {
    build: Option<Build>,
    workspace: Option<Box<Workspace>>,
    /// The report of the last search for a move to play.
    report: Option<Report>,
    keeps_table: bool,
}

impl Engine {
    /// Allocates nothing until the first search.
    pub fn new() -> Engine {
        Engine::default()
    }

    pub fn from_build(build: Build) -> Engine {
        Engine {
            build: Some(build),
            ..Engine::default()
        }
    }

    /// An engine for one game of self-play, whose searches build on each other's results.
    pub fn for_one_game(build: Build) -> Engine {
        Engine {
            keeps_table: true,
            ..Engine::from_build(build)
        }
    }

    pub fn tuning_mut(&mut self) -> &mut Tuning {
        &mut self.build.get_or_insert_default().tuning
    }

    /// The action of the awaited seat, in a game that is not over. It is never a foul.
    pub fn act(&mut self, game: &Game, level: Level, limits: Limits) -> Action {
        let budget = level::budget(level, limits);
        let mut rng = SeededRng::seed_from_u64(limits.seed);
        self.follow_prompt(game, level, budget, &mut rng)
    }

    /// Up to `lines` best moves. Moves that ignore a threat to win are not among them, unless
    /// nothing meets it.
    pub fn analyze(&mut self, position: &Position, lines: usize, limits: Limits) -> Analysis {
        self.analyze_within(
            position,
            SearchMode::Lines(lines),
            Budget::starting_now(limits),
        )
    }

    /// The best move, searched for as in a game: no longer than it takes to be sure of the move,
    /// so that a forced one has only a rough value. `None` if the game is over.
    pub fn choose(&mut self, position: &Position, limits: Limits) -> Option<Candidate> {
        let budget = Budget::starting_now(limits);
        self.analyze_within(position, SearchMode::Move, budget)
            .candidates
            .pop()
    }

    /// Searches to a fixed depth, so that the number of nodes shows any change in the search.
    pub fn measure(&mut self, position: &Position, depth: u32, limits: Limits) -> Analysis {
        self.analyze_within(
            position,
            SearchMode::Depth(depth),
            Budget::starting_now(limits),
        )
    }

    /// Whether the side to move wins by unbroken `threats`.
    pub fn solve(&mut self, position: &Position, threats: Threats, limits: Limits) -> Solution {
        if position.outcome().is_some() {
            let verdict = Verdict::NoWin;
            return Solution { verdict, nodes: 0 };
        }
        solver::solve(self.search(position, Budget::starting_now(limits)), threats)
    }

    fn analyze_within(
        &mut self,
        position: &Position,
        mode: SearchMode,
        budget: Budget,
    ) -> Analysis {
        if position.outcome().is_some() {
            return Analysis::default();
        }
        let mut search = self.search(position, budget);
        let moves = search.sensible_moves();
        if moves.is_empty() {
            return self.analyze_pass(position, budget);
        }
        let mut moves = search.root_moves(moves);
        let depth = search.deepen(&mut moves, mode);
        let nodes = search.meter.nodes();
        let candidates = moves.iter().take(mode.lines()).map(|root| {
            let line = search.line(root.cell).into_iter();
            Candidate::new(line.map(placing).collect(), root.score)
        });
        Analysis {
            candidates: candidates.collect(),
            nodes,
            depth,
        }
    }

    /// Black has nothing but fouls left.
    fn analyze_pass(&mut self, position: &Position, budget: Budget) -> Analysis {
        let mut after = position.clone();
        after.put(Move::Pass);
        let mut analysis = self.analyze_within(&after, SearchMode::Lines(1), budget);
        let mut pass = Candidate::new(vec![Move::Pass], score::DRAW);
        if let Some(reply) = analysis.candidates.pop() {
            pass.line.extend(reply.line);
            pass.win_probability = 1.0 - reply.win_probability;
            pass.forced = reply.forced.map(|forced| match forced {
                Forced::WinIn(plies) => Forced::LossIn(plies + 1),
                Forced::LossIn(plies) => Forced::WinIn(plies + 1),
            });
        }
        analysis.candidates.push(pass);
        analysis
    }

    fn search<'a>(&'a mut self, position: &Position, budget: Budget<'a>) -> Search<'a> {
        let build = self.build.get_or_insert_default();
        let is_first = self.workspace.is_none();
        let allocate = || Box::new(Workspace::new(&build.network, build.lanes, position));
        let workspace = self.workspace.get_or_insert_with(allocate);
        if !self.keeps_table {
            workspace.forget(budget.expected_nodes());
        } else if is_first {
            const MOVES_IN_A_GAME: u64 = 40;
            workspace.forget(budget.expected_nodes().saturating_mul(MOVES_IN_A_GAME));
        }
        workspace.search(&build.network, &build.tuning, position, budget)
    }
}

fn placing(cell: Cell) -> Move {
    Move::Place(cell.point())
}
