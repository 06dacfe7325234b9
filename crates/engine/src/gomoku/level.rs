//! How each level chooses a stone.

use rand::RngExt;
use rand::seq::IteratorRandom;
use tengen_rules::Move;
use tengen_rules::gomoku::{Position, Region};

use super::board::{Cell, CellSet, Threat};
use super::search::{Budget, Search, SearchMode};
use super::{Engine, Report, SeededRng, placing};
use crate::{Level, Limits};

/// The least noise for each number of stones on the board, so that every level varies its openings.
const OPENING_NOISE: [i32; 5] = [0, 90, 60, 30, 15];

struct Skill {
    nodes: u64,
    /// The chance that a point is not thought of at all.
    miss_chance: f64,
    /// The most that chance adds to a move's score.
    noise: i32,
}

impl Skill {
    fn of(level: Level) -> Skill {
        let (nodes, miss_chance, noise) = match level.number() {
            1 | 2 => (15, 0.4, 120),
            3 => (50, 0.2, 60),
            4 => (180, 0.08, 30),
            5 => (620, 0.0, 16),
            6 => (1_900, 0.0, 8),
            7 => (7_000, 0.0, 4),
            // Only the caller's limits bound the strongest level.
            _ => (u64::MAX, 0.0, 0),
        };
        Skill {
            nodes,
            miss_chance,
            noise,
        }
    }
}

pub(super) fn budget(level: Level, limits: Limits) -> Budget {
    /// The nodes to search when the caller sets no limit, which take about a second.
    const WITHOUT_LIMITS: u64 = 1_000_000;
    let budget = Budget::starting_now(limits).at_most(Skill::of(level).nodes);
    match (limits.time, limits.nodes) {
        (None, None) => budget.at_most(WITHOUT_LIMITS),
        _ => budget,
    }
}

impl Engine {
    /// The move that `level` thinks best for the side to move.
    pub(super) fn best_move(
        &mut self,
        position: &Position,
        region: Region,
        level: Level,
        budget: Budget,
        rng: &mut SeededRng,
    ) -> Move {
        let mut search = self.search(position, budget);
        let mut moves = match region {
            Region::Anywhere => search.sensible_moves(),
            _ => search.legal(cells_in(position, region)),
        };
        if moves.is_empty() {
            return Move::Pass;
        }
        if level == Level::WEAKEST {
            let cell = one_ply_move(&mut search, cells_in(position, region), rng);
            return cell.map_or(Move::Pass, placing);
        }

        let mut skill = Skill::of(level);
        if let Some(&noise) = OPENING_NOISE.get(position.stone_count()) {
            skill.noise = skill.noise.max(noise);
        }
        if skill.miss_chance > 0.0 && region == Region::Anywhere {
            moves = noticed(&mut search, moves, skill.miss_chance, rng);
        }
        let mut moves = search.root_moves(moves);
        for root in &mut moves {
            root.noise = rng.random_range(0..=skill.noise);
        }
        let depth = search.deepen(&mut moves, SearchMode::Move);
        self.report = Some(Report {
            depth,
            score: moves[0].score,
            nodes: search.meter.nodes(),
        });
        placing(moves[0].cell)
    }
}

pub(super) fn cells_in(position: &Position, region: Region) -> CellSet {
    let board = position.board();
    let points = board.points().filter(|&p| region.contains(board, p));
    points.map(Cell::from).collect()
}

/// The moves that a player who overlooks points thinks of. A five is never missed, one's own or
/// the opponent's; a three is, when all its defences are.
fn noticed(search: &mut Search, moves: CellSet, miss_chance: f64, rng: &mut SeededRng) -> CellSet {
    let board = &search.board;
    if board.faces_five() || board.has(board.to_move(), Threat::Five) {
        return moves;
    }
    let candidates = search.legal(search.board.candidates() | moves).into_iter();
    let seen: CellSet = candidates
        .filter(|_| !rng.random_bool(miss_chance))
        .collect();
    let mut choices = [moves & seen, seen].into_iter();
    choices.find(|set| !set.is_empty()).unwrap_or(moves)
}

/// Looks one move ahead: wins, blocks, makes a four, blocks a four, or else plays nearby.
fn one_ply_move(search: &mut Search, allowed: CellSet, rng: &mut SeededRng) -> Option<Cell> {
    let legal = search.legal(allowed);
    let board = &search.board;
    let (own, other) = (board.to_move(), board.to_move().other());
    let [last, own_last] = board.recent().map(Cell::point);
    let is_adjacent = |cell: &Cell| {
        [last, own_last]
            .iter()
            .any(|p| p.distance(cell.point()) < 2)
    };
    let priorities = [
        board.cells(own, Threat::Five),
        board.cells(other, Threat::Five),
        board.cells(own, Threat::OpenFour),
        board.fours(own),
        board.cells(other, Threat::OpenFour),
        board.fours(other),
        legal.into_iter().filter(is_adjacent).collect(),
        board.candidates(),
        legal,
    ];
    let mut choices = priorities.into_iter().map(|cells| cells & legal);
    choices.find(|set| !set.is_empty())?.into_iter().choose(rng)
}
