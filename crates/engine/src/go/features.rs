//! What the prior network sees of a move: the stones around it, its tactics and its place.

use super::board::Board;
use super::ladder;
use super::nakade::self_atari;
use super::ownership::Ownership;
use super::policy::POLICY;
use super::replies::{Reason, Replies};
use super::vertex::{PASS, VERTICES, Vertex, point, vertices};

/// The window holds the points within this squared distance of the move.
const WINDOW_REACH: i32 = 18;
const WINDOW: usize = 60;
/// The nearest points of the window, whose stones also tell how safe they are.
const INNER: usize = 20;
/// A grid with room for the window on every side of the board.
const MARGIN: usize = 4;
const WIDE: usize = 19 + 2 * MARGIN;

/// Steps on the wide grid from a move to the points of its window, nearest first.
const STEPS: [isize; WINDOW] = {
    let (mut steps, mut found, mut reach) = ([0; WINDOW], 0, 1);
    while reach <= WINDOW_REACH {
        let mut cell = 0;
        while cell < 81 {
            let (dx, dy) = (cell % 9 - 4, cell / 9 - 4);
            if dx * dx + dy * dy == reach {
                steps[found] = (dy * WIDE as i32 + dx) as isize;
                found += 1;
            }
            cell += 1;
        }
        reach += 1;
    }
    steps
};

/// Lays groups of inputs end to end: each name is the first input of a group of the given size.
macro_rules! groups {
    ($start:expr;) => { pub const INPUTS: usize = $start; };
    ($start:expr; $name:ident: $size:expr, $($rest:tt)*) => {
        const $name: usize = $start;
        groups!($name + $size; $($rest)*);
    };
}

groups! { 0;
    STONE: WINDOW * 8,
    UNSAFE_STONE: INNER * 4,
    RECENT_IN_WINDOW: 2 * WINDOW,
    RECENT_DISTANCE: 2 * 16,
    EDGE: 4 * 5,
    LINES: 6 * 6,
    PHASE: 8,
    KO: 1,
    OWNER: 9,
    PATTERN_ODDS: 16,
    REPLY: Reason::COUNT,
    LIBERTIES: 6,
    SELF_ATARI: 3,
    CAUGHT: 1,
    TACTIC: Tactic::COUNT * 4,
}

/// What a move does to a chain anywhere on the board.
#[derive(Clone, Copy)]
enum Tactic {
    Capture,
    CaptureToRescue,
    Run,
    StartLadder,
    Atari,
    Reinforce,
}

impl Tactic {
    const COUNT: usize = Tactic::Reinforce as usize + 1;
}

/// Calls `visit` with each legal move that fills no real eye, and the inputs that it turns on.
pub fn describe_moves(board: &Board, ownership: &Ownership, mut visit: impl FnMut(Vertex, &[u16])) {
    let shared = BoardFeatures::new(board, ownership);
    let mut inputs = Inputs { on: [0; _], len: 0 };
    for at in board.empty_points().filter(|&at| at != board.ko) {
        let odds = POLICY.pattern_odds(board.patterns[at])[board.to_move as usize];
        if odds > 0 {
            inputs.len = 0;
            inputs.add(PATTERN_ODDS + odds.ilog2() as usize);
            shared.describe_stones(at, &mut inputs);
            shared.describe_place(at, &mut inputs);
            shared.describe_tactics(at, &mut inputs);
            visit(at, &inputs.on[..inputs.len]);
        }
    }
}

struct Inputs {
    on: [u16; 256],
    len: usize,
}

impl Inputs {
    fn add(&mut self, input: usize) {
        self.add_if(true, input);
    }

    fn add_if(&mut self, is_on: bool, input: usize) {
        self.on[self.len] = input as u16;
        self.len += usize::from(is_on);
    }
}

/// What all the moves on one board share.
struct BoardFeatures<'a> {
    board: &'a Board,
    ownership: &'a Ownership,
    /// On the wide grid: 0, or from 1 a stone's side and liberties.
    stones: [u8; WIDE * WIDE],
    /// On the wide grid: 0, or from 1 a stone's side and whether it is in doubt or dead.
    unsafe_stones: [u8; WIDE * WIDE],
    /// For each [`Tactic`]: 0, or from 1 the size class of the largest chain concerned.
    tactics: [[u8; Tactic::COUNT]; VERTICES],
    replies: Replies,
    phase: usize,
}

fn widen(at: Vertex) -> usize {
    (usize::from(point(at).y) + MARGIN) * WIDE + usize::from(point(at).x) + MARGIN
}

impl<'a> BoardFeatures<'a> {
    fn new(board: &'a Board, ownership: &'a Ownership) -> BoardFeatures<'a> {
        let mut shared = BoardFeatures {
            board,
            ownership,
            stones: [0; _],
            unsafe_stones: [0; _],
            tactics: [[0; _]; _],
            replies: Replies::none(),
            phase: 0,
        };
        shared.replies.find(board);
        let mut stones = 0;
        for at in vertices(board.size).filter(|&at| board.cells[at].is_stone()) {
            stones += 1;
            let side = u8::from(board.cells[at] != board.own());
            shared.stones[widen(at)] = 4 * side + board.liberty_count(at).min(4) as u8;
            shared.unsafe_stones[widen(at)] = match ownership.towards(board.cells[at], at) {
                ..-0.4 => 2 * side + 2,
                ..0.35 => 2 * side + 1,
                _ => 0,
            };
            if board.head(at) == at {
                shared.read_chain(at);
            }
        }
        shared.phase = (stones * 10 / usize::from(board.size).pow(2)).min(7);
        shared
    }

    fn read_chain(&mut self, chain: Vertex) {
        let board = self.board;
        let size = match board.stone_count(chain) {
            size @ ..=2 => size as u8,
            3..=5 => 3,
            _ => 4,
        };
        let mut note = |at: Vertex, tactic: Tactic| {
            let noted = &mut self.tactics[at][tactic as usize];
            *noted = size.max(*noted);
        };
        match (
            board.cells[chain] == board.own(),
            board.liberty_count(chain),
        ) {
            (true, 1) => {
                note(board.last_liberty(chain), Tactic::Run);
                for &enemy in board.weak_neighbours(chain, 1).iter() {
                    note(board.last_liberty(enemy), Tactic::CaptureToRescue);
                }
            }
            (true, 2) if ladder::is_threatened(board, chain) => {
                for at in board.liberties(chain) {
                    note(at, Tactic::Reinforce);
                }
            }
            (false, 1) => note(board.last_liberty(chain), Tactic::Capture),
            (false, 2) => {
                for at in board.liberties(chain) {
                    if ladder::atari_captures(board, chain, at) {
                        note(at, Tactic::StartLadder);
                    } else {
                        note(at, Tactic::Atari);
                    }
                }
            }
            _ => {}
        }
    }

    fn describe_stones(&self, at: Vertex, inputs: &mut Inputs) {
        let centre = widen(at);
        for (slot, &step) in STEPS.iter().enumerate() {
            let there = centre.wrapping_add_signed(step);
            let stone = usize::from(self.stones[there]);
            inputs.add_if(stone != 0, STONE + slot * 8 + stone.saturating_sub(1));
            if slot < INNER {
                let doubt = usize::from(self.unsafe_stones[there]);
                inputs.add_if(doubt != 0, UNSAFE_STONE + slot * 4 + doubt - 1);
            }
        }
    }

    fn describe_place(&self, at: Vertex, inputs: &mut Inputs) {
        let (board, here) = (self.board, point(at));
        for (age, &played) in board.recent.iter().enumerate() {
            if played == PASS {
                continue;
            }
            let there = point(played);
            let distance =
                here.x.abs_diff(there.x) + here.y.abs_diff(there.y) + here.distance(there);
            inputs.add(RECENT_DISTANCE + age * 16 + usize::from(distance.min(15)));
            let step = widen(played) as isize - widen(at) as isize;
            if here.distance(there) <= MARGIN as u8
                && let Some(slot) = STEPS.iter().position(|&other| other == step)
            {
                inputs.add(RECENT_IN_WINDOW + age * WINDOW + slot);
            }
        }
        let far = board.size - 1;
        let gaps = [here.x, far - here.x, here.y, far - here.y].map(usize::from);
        for (side, gap) in gaps.into_iter().enumerate() {
            inputs.add_if(gap < 5, EDGE + side * 5 + gap);
        }
        let (across, down) = (gaps[0].min(gaps[1]).min(5), gaps[2].min(gaps[3]).min(5));
        inputs.add(LINES + across.min(down) * 6 + across.max(down));
        inputs.add(PHASE + self.phase);
        let held = self.ownership.towards(board.own(), at);
        inputs.add(OWNER + ((held + 1.0) * 4.0 + 0.5) as usize);
    }

    fn describe_tactics(&self, at: Vertex, inputs: &mut Inputs) {
        let board = self.board;
        inputs.add_if(board.ko != PASS, KO);
        for reason in self.replies.reasons(at).indices() {
            inputs.add(REPLY + reason);
        }
        for (tactic, size) in self.tactics[at].map(usize::from).into_iter().enumerate() {
            inputs.add_if(size != 0, TACTIC + tactic * 4 + size - 1);
        }
        let liberties = board.liberties_after::<6>(at).len();
        inputs.add(LIBERTIES + liberties.saturating_sub(1));
        inputs.add_if(liberties == 2 && ladder::is_caught_after(board, at), CAUGHT);
        if let Some(risk) = self_atari(board, at) {
            inputs.add(SELF_ATARI + risk as usize);
        }
    }
}
