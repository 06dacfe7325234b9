//! Which chains of a finished board are dead.
//!
//! The network and playouts together give every chain a first verdict. What can be proved overrules
//! them: unconditional life (`benson`), and the exact reading (`reader`) of each small `fight`
//! between the walls of the board's `layout`.

mod benson;
mod fight;
mod grid;
mod layout;
mod reader;
#[cfg(test)]
mod tests;

use rand::SeedableRng;
use rand::rngs::SmallRng;
use tengen_rules::go::{Position, Scoring};
use tengen_rules::{Color, Point};

use self::fight::{Fight, Window};
use self::grid::{indices, meet, only, set_of};
pub use self::layout::wide_open_space;
use self::layout::{Layout, Points};
use self::reader::{Reader, Reading};
use super::board::Board;
use super::budget::Budget;
use super::network::Evaluator;
use super::ownership::Ownership;
use super::playout::Playout;
use super::snapshot::Snapshot;
use super::vertex::{PASS, Vertex, point, vertices};
use crate::Limits;

/// The playouts of a survey.
const PLAYOUTS: u32 = 500;
/// The most positions that are read for one chain, and for a whole board.
const NODES_FOR_A_CHAIN: u32 = 50_000;
const NODES_FOR_A_BOARD: u32 = 200_000;
/// A survey leaves no doubt about a chain whose points lean this far to the other side.
const BEYOND_DOUBT: f32 = 0.9;

/// A chain that is taken to be dead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeadChain {
    pub color: Color,
    pub stones: Vec<Point>,
    /// Whether that can be shown without capturing it.
    pub is_certain: bool,
    /// How the reading begins its capture.
    pub(super) killing_move: Option<Point>,
}

impl DeadChain {
    /// Sorted.
    pub fn all_stones(chains: Vec<DeadChain>) -> Vec<Point> {
        let mut stones: Vec<Point> = chains.into_iter().flat_map(|chain| chain.stones).collect();
        stones.sort_unstable();
        stones
    }
}

/// What can be proved of a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fate {
    /// Even if the opponent moves first.
    Alive,
    /// Even if its own side moves first. With the move that begins its capture, if one is needed.
    Dead(Option<Point>),
    /// The first move decides, or the fight is too large to read.
    Open,
}

#[derive(Clone, Copy)]
struct Chain {
    color: Color,
    stones: Points,
    fate: Fate,
}

impl Chain {
    fn first_stone(&self) -> Vertex {
        self.stones.trailing_zeros() as Vertex
    }

    fn is_proved_dead(&self) -> bool {
        matches!(self.fate, Fate::Dead(_))
    }
}

pub fn dead_chains(
    position: &Position,
    evaluator: &mut Evaluator,
    limits: Limits,
) -> Vec<DeadChain> {
    // 1. Survey the board, and find its walls.
    let (budget, scoring) = (Budget::start(&limits), position.rules().scoring);
    let mut survey = |stones: &_| survey(stones, scoring, evaluator, budget, limits.seed);
    let board = Board::new(&Snapshot::of_stones(position.board()));
    let mut ownership = survey(position.board());
    let layout = Layout::new(&board, &ownership);

    // 2. Read every other chain, those in the smallest fights first.
    let mut chains = Vec::new();
    for color in Color::BOTH {
        let weak = layout.grid.parts(layout.stones(color) & !layout.walls);
        chains.extend(weak.map(|stones| Chain {
            color,
            stones,
            fate: Fate::Open,
        }));
    }
    chains.sort_by_cached_key(|chain| (layout.zone_of(chain.stones) & layout.empty).count_ones());
    let mut nodes_left = NODES_FOR_A_BOARD;
    for chain in chains.iter_mut().take_while(|_| !budget.is_out_of_time()) {
        chain.fate = read(&layout, chain, None, &mut nodes_left);
    }

    // 3. By area a ko is played out, and a seki elsewhere is a threat that cannot be removed.
    let dead = chains.iter().filter(|chain| chain.is_proved_dead());
    let beside_dead = dead.fold(Points::default(), |all, chain| {
        all | layout.zone_of(chain.stones)
    });
    let unclaimed = vertices(board.size).filter(|&at| ownership.is_unclaimed(at));
    if scoring == Scoring::Area && meet(set_of(unclaimed), !beside_dead) {
        nodes_left = NODES_FOR_A_CHAIN;
        for chain in chains.iter_mut().filter(|chain| chain.is_proved_dead()) {
            chain.fate = read(&layout, chain, Some(chain.color), &mut nodes_left);
        }
    }

    // 4. A survey that lets a dead chain live has misjudged its neighbours too.
    let mut cleared = position.board().clone();
    for chain in chains.iter().filter(|chain| chain.is_proved_dead()) {
        if ownership.hold_on_chain(&board, chain.first_stone()) > 0.0 {
            indices(chain.stones).for_each(|at| cleared.set(point(at), None));
        }
    }
    if cleared != *position.board() && chains.iter().any(|chain| chain.fate == Fate::Open) {
        ownership = survey(&cleared);
    }

    // 5. The survey decides what is still open. By territory each stone of a capture costs a point, so
    // there it counts as certain if it is sure, and no weak enemy stone could hide a race or a seki.
    let verdict = |chain: Chain| {
        let hold = ownership.hold_on_chain(&board, chain.first_stone());
        let weak_enemies = layout.stones(chain.color.other()) & !layout.walls;
        let is_hopeless =
            hold <= -BEYOND_DOUBT && !meet(layout.grid.grow(chain.stones), weak_enemies);
        let (is_certain, killing_move) = match chain.fate {
            Fate::Dead(killing_move) => (true, killing_move),
            Fate::Open if hold < 0.0 => (scoring == Scoring::Territory && is_hopeless, None),
            Fate::Open | Fate::Alive => return None,
        };
        Some(DeadChain {
            color: chain.color,
            stones: indices(chain.stones).map(point).collect(),
            is_certain,
            killing_move,
        })
    };
    chains.into_iter().filter_map(verdict).collect()
}

/// Half the playouts' owners and half the network's, with each side to move. Either alone
/// misjudges more boards.
fn survey(
    stones: &tengen_rules::Board,
    scoring: Scoring,
    evaluator: &mut Evaluator,
    budget: Budget,
    seed: u64,
) -> Ownership {
    let (mut board, mut network) = (
        Board::new(&Snapshot::of_stones(stones)),
        Ownership::unknown(),
    );
    for symmetry in (0..8).take_while(|&done| done == 0 || !budget.is_out_of_time()) {
        for _ in Color::BOTH {
            network.estimate(&evaluator.opinion(&board, scoring, symmetry).ownership);
            board.play(PASS);
        }
    }
    let (rng, budget) = (&mut SmallRng::seed_from_u64(seed), budget.at_most(PLAYOUTS));
    let go_on = |done| budget.left_after(done) > 0;
    let mut ownership = Ownership::survey(&Playout::new(board), rng, go_on);
    ownership.approach(&network, 0.5);
    ownership
}

fn read(layout: &Layout, chain: &Chain, ko_threat: Option<Color>, nodes_left: &mut u32) -> Fate {
    let attacker = chain.color.other();
    if meet(chain.stones, layout.secure_area(attacker)) {
        return Fate::Dead(None);
    }
    let mut read_on = |layout: &Layout, first_movers: &[Color]| {
        let zone = layout.zone_of(chain.stones);
        let window = Window::around(zone, layout)?;
        let fight = Fight::new(&window, zone, layout, ko_threat);
        let target = window.local(only(chain.first_stone()));
        let nodes = NODES_FOR_A_CHAIN.min(*nodes_left);
        let mut reader = Reader::new(window.grid, target, attacker, nodes);
        let mut readings = first_movers
            .iter()
            .map(|&first| reader.read(fight.moved_by(first)));
        let fate = match readings.next()? {
            Reading::Held => Some(Fate::Alive),
            Reading::Taken(first) if matches!(readings.next(), Some(Reading::Taken(_))) => {
                Some(Fate::Dead(first.map(|index| point(window.vertex(index)))))
            }
            Reading::Taken(_) | Reading::Unknown => None,
        };
        *nodes_left -= nodes - reader.nodes_left;
        fate
    };
    // A chain that lives without its outside liberties lives with them, however many they are.
    let sealed = layout.sealed_around(chain.stones, attacker);
    sealed
        .and_then(|sealed| read_on(&sealed, &[attacker]))
        .or_else(|| read_on(layout, &[attacker, chain.color]))
        .unwrap_or(Fate::Open)
}
