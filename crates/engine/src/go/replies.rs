//! The points that answer the last move, and why: the tactics of a playout.

use super::board::Board;
use super::ladder;
use super::nakade::vital_point_around;
use super::vertex::{
    Cell, PASS, SmallSet, VERTICES, Vertex, diagonals, neighbours, neighbours_where,
};

/// Why a point answers the last move. "Many" is three stones or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Adjacent,
    Diagonal,
    /// Captures a neighbour of a chain that was put in atari.
    RescueByCapture,
    RescueByRunning,
    /// Is added to either kind of rescue.
    RescueMany,
    RunIntoLadder,
    CaptureLast,
    /// Captures what the mover's own last move put in atari.
    CaptureIgnored,
    /// Is added to either kind of capture, and to a working ladder.
    CaptureMany,
    StartLadder,
    IdleAtari,
    /// Gives a third liberty to a chain that a ladder threatens.
    Reinforce,
    /// Gives a third liberty to a chain that no ladder threatens.
    Extend,
    /// Captures, at once or by ladder, a neighbour of a chain that a ladder threatens.
    Counterattack,
    /// Is added to reinforcing and counterattacking.
    DefendMany,
    /// Takes a liberty in a race of three against three or fewer.
    Race,
    VitalPoint,
    /// Not a reply: the playout adds it to any move that gives up a killing shape.
    Sacrifice,
}

impl Reason {
    pub const COUNT: usize = Reason::Sacrifice as usize + 1;
}

/// A set of [`Reason`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reasons(u32);

impl Reasons {
    pub fn add(&mut self, reason: Reason) {
        self.0 |= 1 << reason as u32;
    }

    /// Each reason as a number below [`Reason::COUNT`].
    pub fn indices(self) -> impl Iterator<Item = usize> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let index = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(index)
        })
    }
}

/// The replies on one board.
#[derive(Clone)]
pub struct Replies {
    reasons: [Reasons; VERTICES],
    points: [u16; Replies::MOST],
    len: usize,
}

impl Replies {
    pub const MOST: usize = 32;

    pub fn none() -> Replies {
        Replies {
            reasons: [Reasons::default(); VERTICES],
            points: [0; Replies::MOST],
            len: 0,
        }
    }

    /// Empty points, not all of them legal.
    pub fn points(&self) -> &[u16] {
        &self.points[..self.len]
    }

    pub fn reasons(&self, at: Vertex) -> Reasons {
        self.reasons[at]
    }

    /// Forgets the replies held, and finds those of the side to move.
    pub fn find(&mut self, board: &Board) {
        for &at in &self.points[..self.len] {
            self.reasons[usize::from(at)] = Reasons::default();
        }
        self.len = 0;
        let ([last, own_last], own) = (board.recent, board.own());
        if board.cells[last] == own.other() {
            self.surround(board, last);
            self.attack(board, last);
            let mut pressed = SmallSet::<4>::new();
            let is_pressed =
                |next| board.is_short(next, own, 2 + usize::from(is_many(board, next)));
            for next in neighbours_where(last, is_pressed) {
                if pressed.add(board.head(next)) {
                    match board.liberty_count(next) {
                        1 => self.rescue(board, next),
                        2 => self.defend(board, next),
                        _ => self.race(board, next),
                    }
                }
            }
        }
        if own_last != PASS {
            for next in neighbours_where(own_last, |next| board.is_short(next, own.other(), 1)) {
                self.capture(board, next, Reason::CaptureIgnored);
            }
        }
    }

    fn add(&mut self, at: Vertex, reason: Reason) {
        if self.reasons[at] == Reasons::default() {
            if self.len == Replies::MOST {
                return;
            }
            self.points[self.len] = at as u16;
            self.len += 1;
        }
        self.reasons[at].add(reason);
    }

    /// Adds `many` as well if the chain at `stake` is large.
    fn add_for(&mut self, board: &Board, stake: Vertex, at: Vertex, [reason, many]: [Reason; 2]) {
        self.add(at, reason);
        if is_many(board, stake) {
            self.add(at, many);
        }
    }

    fn surround(&mut self, board: &Board, last: Vertex) {
        let rings = [
            (neighbours(last), Reason::Adjacent),
            (diagonals(last), Reason::Diagonal),
        ];
        for (ring, reason) in rings {
            for at in ring {
                // The list is still empty, so this can go without a branch.
                let is_empty = board.cells[at] == Cell::Empty;
                self.reasons[at] = Reasons(u32::from(is_empty) << reason as u32);
                self.points[self.len] = at as u16;
                self.len += usize::from(is_empty);
            }
        }
        let is_enclosed = |at: Vertex| {
            let pattern = board.patterns[at];
            (board.cells[at] == Cell::Empty)
                & (pattern.count_neighbours(board.own()) == 0)
                & (pattern.count_neighbours(Cell::Empty) > 0)
                & (pattern.openness() <= 4)
        };
        for at in neighbours_where(last, is_enclosed) {
            if let Some(vital) = vital_point_around(board, at) {
                self.add(vital, Reason::VitalPoint);
            }
        }
    }

    fn attack(&mut self, board: &Board, last: Vertex) {
        match board.liberty_count(last) {
            1 => self.capture(board, last, Reason::CaptureLast),
            2 => {
                for at in board.liberties(last) {
                    if ladder::atari_captures(board, last, at) {
                        self.add_for(board, last, at, [Reason::StartLadder, Reason::CaptureMany]);
                    } else {
                        self.add(at, Reason::IdleAtari);
                    }
                }
            }
            _ => {}
        }
    }

    fn capture(&mut self, board: &Board, prey: Vertex, reason: Reason) {
        let at = board.last_liberty(prey);
        self.add_for(board, prey, at, [reason, Reason::CaptureMany]);
    }

    fn rescue(&mut self, board: &Board, chain: Vertex) {
        for &enemy in board.weak_neighbours(chain, 1).iter() {
            let reasons = [Reason::RescueByCapture, Reason::RescueMany];
            self.add_for(board, chain, board.last_liberty(enemy), reasons);
        }
        let way_out = board.last_liberty(chain);
        match board.liberties_after::<3>(way_out).len() {
            0 | 1 => {}
            2 if ladder::is_caught_after(board, way_out) => {
                self.add(way_out, Reason::RunIntoLadder);
            }
            _ => {
                let reasons = [Reason::RescueByRunning, Reason::RescueMany];
                self.add_for(board, chain, way_out, reasons);
            }
        }
    }

    fn defend(&mut self, board: &Board, chain: Vertex) {
        let is_threatened = ladder::is_threatened(board, chain);
        for at in board.liberties(chain) {
            match (board.gives_liberties::<3>(at), is_threatened) {
                (true, true) => {
                    self.add_for(board, chain, at, [Reason::Reinforce, Reason::DefendMany]);
                }
                (true, false) => self.add(at, Reason::Extend),
                (false, _) => {}
            }
        }
        if !is_threatened {
            return;
        }
        for &enemy in board.weak_neighbours(chain, 2).iter() {
            for at in board.liberties(enemy) {
                if board.liberty_count(enemy) == 1 || ladder::atari_captures(board, enemy, at) {
                    let reasons = [Reason::Counterattack, Reason::DefendMany];
                    self.add_for(board, chain, at, reasons);
                }
            }
        }
    }

    fn race(&mut self, board: &Board, chain: Vertex) {
        let gains = |at| board.gives_liberties::<4>(at);
        if board.liberties(chain).any(gains) {
            return;
        }
        for &enemy in board.weak_neighbours(chain, 3).iter() {
            if board.stone_count(enemy) >= 2 {
                for at in board.liberties(enemy) {
                    self.add(at, Reason::Race);
                }
            }
        }
    }
}

fn is_many(board: &Board, chain: Vertex) -> bool {
    board.stone_count(chain) >= 3
}
