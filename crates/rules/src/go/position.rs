//! Stones on a board with their history: captures, suicide and ko.

use serde::{Deserialize, Serialize};

use super::chain::{PointSet, chain_without_liberty, flood, neighbours};
use super::{HandicapBonus, Ko, Rules, handicap_points};
use crate::{Board, Color, Move, Point, Setup};

/// Why a move is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("the point is off the board")]
    OffBoard,
    #[error("the point is occupied")]
    Occupied,
    #[error("the move captures nothing and leaves its own chain without a liberty")]
    Suicide,
    #[error("the move retakes a ko at once: play elsewhere first")]
    Ko,
    #[error("the move repeats an earlier position, which the superko rule forbids")]
    Superko,
}

/// Why a [`Setup`] is no Go position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Stones(#[from] crate::SetupError),
    #[error("a chain of setup stones has no liberty")]
    NoLiberty(Point),
}

/// A board, the colour to move, the prisoners, and as much of the past as the ko rule needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    rules: Rules,
    board: Board,
    to_move: Color,
    moves: Vec<Move>,
    captured_by: [u32; 2],
    /// Where the side to move would retake a ko at once.
    ko: Option<Point>,
    /// A hash of the board.
    key: u64,
    /// The hash of the board before each move.
    earlier_keys: Vec<u64>,
    /// Every point from which a stone has been removed since the setup.
    vacated: PointSet,
}

impl Position {
    /// Setup stones are used as given. With none, a handicap goes on its fixed points and White
    /// moves first.
    pub fn new(rules: Rules, setup: &Setup) -> Result<Position, SetupError> {
        let mut board = setup.board(rules.size)?;
        let mut to_move = setup.to_move;
        if !setup.has_stones() {
            for point in handicap_points(rules.size, rules.handicap) {
                board.set(point, Some(Color::Black));
                to_move = Color::White;
            }
        }
        let mut key = 0;
        for (point, color) in board.stones() {
            if chain_without_liberty(&board, None, point).is_some() {
                return Err(SetupError::NoLiberty(point));
            }
            key ^= stone_key(point, color);
        }
        Ok(Position {
            rules,
            board,
            to_move,
            moves: Vec::new(),
            captured_by: [0; 2],
            ko: None,
            key,
            earlier_keys: Vec::new(),
            vacated: PointSet::default(),
        })
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Restores what a binary encoding leaves out.
    pub fn set_handicap_bonus(&mut self, bonus: HandicapBonus) {
        self.rules.handicap_bonus = bonus;
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// The moves since the setup.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The prisoners that `color` holds, stones that its opponent lost by suicide included.
    pub fn captured_by(&self, color: Color) -> u32 {
        self.captured_by[color as usize]
    }

    /// The stones of each chain.
    pub fn chains(&self) -> Vec<Vec<Point>> {
        let (board, mut chains) = (&self.board, Vec::<Vec<Point>>::new());
        for (stone, color) in board.stones() {
            if !chains.iter().any(|chain| chain.contains(&stone)) {
                chains.push(flood(board, stone, |_, to| board.get(to) == Some(color)));
            }
        }
        chains
    }

    /// The empty points that the ko rule forbids to the side to move.
    pub fn ko_points(&self) -> Vec<Point> {
        // A stone that stays on the board can only repeat a position in which its point was
        // occupied, so one was removed from there. A suicide leaves no stone, and may be anywhere.
        let may_repeat = |&point: &Point| {
            self.vacated.contains(point)
                || self.rules.allow_suicide
                    && neighbours(&self.board, point).all(|next| self.board.get(next).is_some())
        };
        let repeats = |&point: &Point| {
            matches!(
                self.check(Move::Place(point)),
                Err(Illegal::Ko | Illegal::Superko)
            )
        };
        self.board
            .points()
            .filter(may_repeat)
            .filter(repeats)
            .collect()
    }

    /// A pass is always legal, and so is playing on after two.
    pub fn check(&self, played: Move) -> Result<(), Illegal> {
        let Move::Place(point) = played else {
            return Ok(());
        };
        if !self.board.contains(point) {
            return Err(Illegal::OffBoard);
        }
        if self.board.get(point).is_some() {
            return Err(Illegal::Occupied);
        }
        if self.ko == Some(point) {
            return Err(Illegal::Ko);
        }
        let effect = effect_of(&self.board, point, self.to_move);
        if effect.loser == self.to_move && !self.rules.allow_suicide {
            return Err(Illegal::Suicide);
        }
        if self.has_seen(self.key ^ effect.key_change, self.rules.ko) {
            return Err(Illegal::Superko);
        }
        Ok(())
    }

    /// Records a move without judging it, and gives the stones that it removes: the mover's own
    /// after a suicide. Its point must be on the board and empty.
    pub fn put(&mut self, played: Move) -> Vec<Point> {
        let mover = self.to_move;
        self.moves.push(played);
        self.earlier_keys.push(self.key);
        self.to_move = mover.other();
        self.ko = None;
        let Move::Place(point) = played else {
            return Vec::new();
        };
        let effect = effect_of(&self.board, point, mover);
        self.board.set(point, Some(mover));
        for &stone in &effect.removed {
            self.board.set(stone, None);
            self.vacated.insert(stone);
        }
        self.key ^= effect.key_change;
        self.captured_by[effect.loser.other() as usize] += effect.removed.len() as u32;
        if let [taken] = effect.removed[..]
            && taken != point
            && neighbours(&self.board, point)
                .all(|next| next == taken || self.board.get(next) == Some(mover.other()))
        {
            self.ko = Some(taken);
        }
        effect.removed
    }

    /// [`check`](Self::check), then [`put`](Self::put).
    pub fn play(&mut self, played: Move) -> Result<Vec<Point>, Illegal> {
        self.check(played)?;
        Ok(self.put(played))
    }

    /// Whether a stone on the empty `point` brings back an earlier board with the same side to
    /// move, which simple ko may allow.
    pub fn cycles(&self, point: Point) -> bool {
        let effect = effect_of(&self.board, point, self.to_move);
        self.has_seen(self.key ^ effect.key_change, Ko::Situational)
    }

    fn has_seen(&self, key: u64, ko: Ko) -> bool {
        match ko {
            Ko::Simple => false,
            Ko::Positional => key == self.key || self.earlier_keys.contains(&key),
            // Turns alternate, so the opponent was to move on every second board, counting back.
            Ko::Situational => self.earlier_keys.iter().rev().step_by(2).any(|&k| k == key),
        }
    }
}

/// What a stone does to a board.
struct Effect {
    /// Sorted.
    removed: Vec<Point>,
    /// Whose stones were removed; the opponent, if none were.
    loser: Color,
    key_change: u64,
}

/// Works out what a stone on the empty `point` would do, without changing or copying the board.
fn effect_of(board: &Board, point: Point, color: Color) -> Effect {
    let added = Some((point, color));
    let mut loser = color.other();
    let mut removed = Vec::new();
    for next in neighbours(board, point) {
        if board.get(next) == Some(loser) && !removed.contains(&next) {
            removed.extend(
                chain_without_liberty(board, added, next)
                    .into_iter()
                    .flatten(),
            );
        }
    }
    if removed.is_empty()
        && let Some(own) = chain_without_liberty(board, added, point)
    {
        (removed, loser) = (own, color);
    }
    removed.sort_unstable();
    let mut key_change = stone_key(point, color);
    for &stone in &removed {
        key_change ^= stone_key(stone, loser);
    }
    Effect {
        removed,
        loser,
        key_change,
    }
}

/// A stone's Zobrist key: SplitMix64 of its point and colour.
fn stone_key(point: Point, color: Color) -> u64 {
    let stone = u64::from_le_bytes([point.x, point.y, color as u8 + 1, 0, 0, 0, 0, 0]);
    let mut key = stone.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    key ^ key >> 31
}
