//! Stones on a board under one variant: what may be played, and when the game is over.

use serde::{Deserialize, Serialize};

use super::foul::foul_at;
use super::line::winning_line;
use super::{Foul, FoulRule, Region, Rules, Variant};
use crate::{Board, Color, Move, Point, Setup, SetupError};

/// How the board ends a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Five {
        color: Color,
        line: Vec<Point>,
    },
    /// Black has lost under [`FoulRule::Lose`].
    Foul(Foul),
    BoardFull,
    Passes,
}

impl Outcome {
    pub fn winner(&self) -> Option<Color> {
        match self {
            Outcome::Five { color, .. } => Some(*color),
            Outcome::Foul(_) => Some(Color::White),
            Outcome::BoardFull | Outcome::Passes => None,
        }
    }
}

/// Why a move or an opening choice is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("the game is over")]
    GameOver,
    #[error("the point is off the board")]
    OffBoard,
    #[error("the point is occupied")]
    Occupied,
    #[error("the point is {0}, which is forbidden to Black")]
    Forbidden(Foul),
    #[error("only Renju allows a pass")]
    NoPassing,
    #[error("a pass is allowed only once the opening is over and three stones stand")]
    EarlyPass,
    #[error("the opening puts this stone {0}")]
    OutsideRegion(Region),
    #[error("the game is waiting for {0}")]
    OutOfStep(&'static str),
    #[error("declare from 1 to {0} fifth moves")]
    DeclaredCount(u8),
    #[error("offer exactly {0} fifth moves")]
    OfferedCount(u8),
    #[error("two of the offered moves are the same, or mirror images of each other")]
    EquivalentOffers(Point, Point),
    #[error("keep one of the fifth moves that were offered")]
    NotOffered,
}

/// A board, the colour to move, and the moves that led there. It ignores [`Rules::opening`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    rules: Rules,
    board: Board,
    to_move: Color,
    moves: Vec<Move>,
    stones: usize,
    /// A five that stood in the setup.
    won_from_the_start: Option<Outcome>,
}

impl Position {
    pub fn empty(rules: Rules) -> Position {
        Position {
            rules,
            board: Board::empty(rules.size),
            to_move: Color::Black,
            moves: Vec::new(),
            stones: 0,
            won_from_the_start: None,
        }
    }

    /// A setup may hold any stones. If a winning row is among them, the game is over.
    pub fn new(rules: Rules, setup: &Setup) -> Result<Position, SetupError> {
        let board = setup.board(rules.size)?;
        let won_from_the_start = board.stones().find_map(|(point, color)| {
            let line = winning_line(&board, point, color, rules.variant)?;
            Some(Outcome::Five { color, line })
        });
        Ok(Position {
            rules,
            board,
            to_move: setup.to_move,
            moves: Vec::new(),
            stones: setup.black.len() + setup.white.len(),
            won_from_the_start,
        })
    }

    pub fn rules(&self) -> Rules {
        self.rules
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

    pub fn stone_count(&self) -> usize {
        self.stones
    }

    pub fn may_pass(&self) -> bool {
        self.rules.variant == Variant::Renju && self.stones >= 3
    }

    /// The foul that the side to move would commit on the empty `point`.
    pub fn foul_at(&self, point: Point) -> Option<Foul> {
        self.has_fouls(self.to_move)
            .then(|| foul_at(&mut self.board.clone(), point))?
    }

    /// Every point that is a foul for the side to move.
    pub fn forbidden(&self) -> Vec<(Point, Foul)> {
        if !self.has_fouls(self.to_move) {
            return Vec::new();
        }
        let mut scratch = self.board.clone();
        self.board
            .points()
            .filter(|&point| self.board.get(point).is_none())
            .filter_map(|point| Some((point, foul_at(&mut scratch, point)?)))
            .collect()
    }

    /// The foul that the last move was.
    pub fn last_foul(&self) -> Option<Foul> {
        let point = self.moves.last()?.point()?;
        if !self.has_fouls(self.to_move.other()) {
            return None;
        }
        let mut before = self.board.clone();
        before.set(point, None);
        foul_at(&mut before, point)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self.moves[..] {
            [] if self.won_from_the_start.is_some() => return self.won_from_the_start.clone(),
            [.., Move::Pass, Move::Pass] => return Some(Outcome::Passes),
            [.., Move::Place(point)] => {
                let color = self.to_move.other();
                if let Some(line) = winning_line(&self.board, point, color, self.rules.variant) {
                    return Some(Outcome::Five { color, line });
                }
                if self.rules.fouls == FoulRule::Lose
                    && let Some(foul) = self.last_foul()
                {
                    return Some(Outcome::Foul(foul));
                }
            }
            _ => {}
        }
        (self.stones == usize::from(self.rules.size).pow(2)).then_some(Outcome::BoardFull)
    }

    pub fn check(&self, played: Move) -> Result<(), Illegal> {
        if self.outcome().is_some() {
            return Err(Illegal::GameOver);
        }
        match played {
            Move::Pass if self.may_pass() => Ok(()),
            Move::Pass if self.rules.variant == Variant::Renju => Err(Illegal::EarlyPass),
            Move::Pass => Err(Illegal::NoPassing),
            Move::Place(point) if !self.board.contains(point) => Err(Illegal::OffBoard),
            Move::Place(point) if self.board.get(point).is_some() => Err(Illegal::Occupied),
            Move::Place(point) => match (self.rules.fouls, self.foul_at(point)) {
                (FoulRule::Reject, Some(foul)) => Err(Illegal::Forbidden(foul)),
                _ => Ok(()),
            },
        }
    }

    /// Records a move without judging it. Its point must be on the board and empty.
    pub fn put(&mut self, played: Move) {
        if let Move::Place(point) = played {
            self.board.set(point, Some(self.to_move));
            self.stones += 1;
        }
        self.moves.push(played);
        self.to_move = self.to_move.other();
    }

    /// [`check`](Self::check), then [`put`](Self::put).
    pub fn play(&mut self, played: Move) -> Result<(), Illegal> {
        self.check(played)?;
        self.put(played);
        Ok(())
    }

    fn has_fouls(&self, color: Color) -> bool {
        self.rules.variant == Variant::Renju && color == Color::Black
    }
}
