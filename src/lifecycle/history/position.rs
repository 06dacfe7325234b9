//! The position of any of the three games, and the questions that the lifecycle asks of it.

use serde::{Deserialize, Serialize};
use tengen_rules::{self as rules, Color, Move, Seat};

use super::go::{GoState, Scoring};
use super::tiles::TileState;
use super::{Seats, Step, gomoku};
use crate::lifecycle::{Act, Fact, GameResult, Millis, Refusal, Rules, Start, StartError};

/// The position itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Position {
    Gomoku(rules::gomoku::Game),
    Go(GoState),
    Lianliankan(TileState),
}

/// What an act may depend on besides the position.
#[derive(Clone, Copy, Debug)]
pub(in crate::lifecycle) struct Circumstances {
    /// The time since the seat last moved.
    pub elapsed: Millis,
    pub seed: u64,
}

impl Position {
    /// The seats that must act. None while the service owes a step, or once the game is over.
    pub fn awaited(&self) -> Seats {
        if self.outcome().is_some() {
            return Seats::default();
        }
        match self {
            Position::Gomoku(game) => [game.awaited()].into_iter().collect(),
            Position::Go(state) => state.awaited(),
            Position::Lianliankan(state) => state.boards().map(|(seat, _)| seat).collect(),
        }
    }

    /// The result, if the position itself ends the game.
    pub fn outcome(&self) -> Option<GameResult> {
        match self {
            Position::Gomoku(game) => gomoku::outcome(game),
            Position::Go(state) => state.outcome(),
            Position::Lianliankan(state) => state.outcome(),
        }
    }

    pub fn color_of(&self, seat: Seat) -> Option<Color> {
        match self {
            Position::Gomoku(game) => game.color_of(seat),
            Position::Go(state) => Some(state.color_of(seat)),
            Position::Lianliankan(_) => None,
        }
    }

    /// `result`, with the colour that its winner holds here.
    pub fn coloured(&self, result: GameResult) -> GameResult {
        GameResult {
            winner_color: result.winner.and_then(|seat| self.color_of(seat)),
            ..result
        }
    }

    pub fn color_to_move(&self) -> Option<Color> {
        match self {
            Position::Gomoku(game) => Some(game.position().to_move()),
            Position::Go(state) => Some(state.position().to_move()),
            Position::Lianliankan(_) => None,
        }
    }

    pub fn holder(&self, color: Color) -> Option<Seat> {
        Seat::BOTH
            .into_iter()
            .find(|&seat| self.color_of(seat) == Some(color))
    }

    /// As [`holder`](Self::holder), but before a swap opening gives the seats their colours, the
    /// seat that would play `color` if nobody swapped.
    pub fn tentative_holder(&self, color: Color) -> Option<Seat> {
        match self {
            Position::Gomoku(game) => Some(game.holder(color)),
            _ => self.holder(color),
        }
    }

    /// The stones and passes that stand.
    pub fn stone_moves(&self) -> &[Move] {
        match self {
            Position::Gomoku(game) => game.position().moves(),
            Position::Go(state) => state.position().moves(),
            Position::Lianliankan(_) => &[],
        }
    }

    /// Go's scoring phase, while it lasts.
    pub fn scoring(&self) -> Option<&Scoring> {
        match self {
            Position::Go(state) => state.scoring(),
            _ => None,
        }
    }

    /// The facts that follow from an act of `seat`, whose turn the caller has checked.
    pub(in crate::lifecycle) fn judge(
        &self,
        seat: Seat,
        act: Act,
        circumstances: Circumstances,
    ) -> Result<Vec<Fact>, Refusal> {
        match self {
            Position::Gomoku(game) => gomoku::judge(game, act),
            Position::Go(state) => state.judge(seat, act),
            Position::Lianliankan(state) => state.judge(seat, act, circumstances),
        }
    }

    pub(super) fn new(start: &Start, solitaire: bool) -> Result<Position, StartError> {
        Ok(match start.rules {
            Rules::Gomoku(rules) => {
                let position = rules::gomoku::Position::new(rules, &start.setup);
                let position = position.map_err(rules::go::SetupError::from)?;
                Position::Gomoku(rules::gomoku::Game::new(position))
            }
            Rules::Go(rules) => {
                Position::Go(GoState::new(rules::go::Position::new(rules, &start.setup)?))
            }
            Rules::Lianliankan(rules) => {
                Position::Lianliankan(TileState::new(rules.shape, solitaire))
            }
        })
    }

    pub(super) fn after(&self, given: &[Move], steps: &[Step]) -> Position {
        let mut position = self.clone();
        given
            .iter()
            .for_each(|&played| position.record_given(played));
        steps
            .iter()
            .for_each(|step| position.record(step.seat, &step.fact));
        position
    }

    pub(super) fn check_given(&self, played: Move) -> Result<(), Refusal> {
        match self {
            Position::Gomoku(game) => Ok(game.check_given(played)?),
            Position::Go(state) => Ok(state.position().check(played)?),
            Position::Lianliankan(_) => Ok(()),
        }
    }

    pub(super) fn record_given(&mut self, played: Move) {
        match self {
            Position::Gomoku(game) => game.apply_given(played),
            Position::Go(state) => state.record_given(played),
            Position::Lianliankan(_) => {}
        }
    }

    pub(super) fn record(&mut self, seat: Option<Seat>, fact: &Fact) {
        match self {
            Position::Gomoku(game) => gomoku::record(game, fact),
            Position::Go(state) => state.record(seat, fact),
            Position::Lianliankan(state) => state.record(seat, fact),
        }
    }
}
