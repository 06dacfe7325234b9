//! The position of any of the three games, and the questions that the lifecycle asks of it.

use tengen_rules::{self as rules, Color, Move, Seat};

use super::go::{GoTable, Scoring};
use super::tiles::TileTable;
use super::{Seats, Step, gomoku};
use crate::game::{Act, Fact, GameResult, Millis, Refusal, Rules, Start, StartError};

/// The position itself.
#[derive(Clone, Debug, PartialEq)]
pub enum Live {
    Gomoku(rules::gomoku::Game),
    Go(GoTable),
    Lianliankan(TileTable),
}

/// What an act may depend on besides the position.
#[derive(Clone, Copy, Debug)]
pub(in crate::game) struct Circumstances {
    /// The time since the seat last moved.
    pub elapsed: Millis,
    pub seed: u64,
}

impl Live {
    /// The seats that must act. None while the service owes a step, or once the game is over.
    pub fn awaited(&self) -> Seats {
        if self.outcome().is_some() {
            return Seats::default();
        }
        match self {
            Live::Gomoku(game) => [game.awaited()].into_iter().collect(),
            Live::Go(table) => table.awaited(),
            Live::Lianliankan(table) => table.boards().map(|(seat, _)| seat).collect(),
        }
    }

    /// The result, if the position itself ends the game.
    pub fn outcome(&self) -> Option<GameResult> {
        match self {
            Live::Gomoku(game) => gomoku::outcome(game),
            Live::Go(table) => table.outcome(),
            Live::Lianliankan(table) => table.outcome(),
        }
    }

    pub fn color_of(&self, seat: Seat) -> Option<Color> {
        match self {
            Live::Gomoku(game) => game.color_of(seat),
            Live::Go(table) => Some(table.color_of(seat)),
            Live::Lianliankan(_) => None,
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
            Live::Gomoku(game) => Some(game.position().to_move()),
            Live::Go(table) => Some(table.position().to_move()),
            Live::Lianliankan(_) => None,
        }
    }

    pub fn holder(&self, color: Color) -> Option<Seat> {
        Seat::BOTH
            .into_iter()
            .find(|&seat| self.color_of(seat) == Some(color))
    }

    /// The stones and passes that stand.
    pub fn stone_moves(&self) -> &[Move] {
        match self {
            Live::Gomoku(game) => game.position().moves(),
            Live::Go(table) => table.position().moves(),
            Live::Lianliankan(_) => &[],
        }
    }

    /// Go's scoring phase, while it lasts.
    pub fn scoring(&self) -> Option<&Scoring> {
        match self {
            Live::Go(table) => table.scoring(),
            _ => None,
        }
    }

    /// The facts that follow from an act of `seat`, whose turn the caller has checked.
    pub(in crate::game) fn judge(
        &self,
        seat: Seat,
        act: Act,
        circumstances: Circumstances,
    ) -> Result<Vec<Fact>, Refusal> {
        match self {
            Live::Gomoku(game) => gomoku::judge(game, act),
            Live::Go(table) => table.judge(seat, act),
            Live::Lianliankan(table) => table.judge(seat, act, circumstances),
        }
    }

    pub(super) fn new(start: &Start, solitaire: bool) -> Result<Live, StartError> {
        Ok(match start.rules {
            Rules::Gomoku(rules) => {
                let position = rules::gomoku::Position::new(rules, &start.setup);
                let position = position.map_err(rules::go::SetupError::from)?;
                Live::Gomoku(rules::gomoku::Game::new(position))
            }
            Rules::Go(rules) => {
                Live::Go(GoTable::new(rules::go::Position::new(rules, &start.setup)?))
            }
            Rules::Lianliankan(rules) => Live::Lianliankan(TileTable::new(rules.shape, solitaire)),
        })
    }

    pub(super) fn after(&self, given: &[Move], steps: &[Step]) -> Live {
        let mut live = self.clone();
        given.iter().for_each(|&played| live.record_given(played));
        steps
            .iter()
            .for_each(|step| live.record(step.seat, &step.fact));
        live
    }

    pub(super) fn check_given(&self, played: Move) -> Result<(), Refusal> {
        match self {
            Live::Gomoku(game) => Ok(game.check_given(played)?),
            Live::Go(table) => Ok(table.position().check(played)?),
            Live::Lianliankan(_) => Ok(()),
        }
    }

    pub(super) fn record_given(&mut self, played: Move) {
        match self {
            Live::Gomoku(game) => game.apply_given(played),
            Live::Go(table) => table.record_given(played),
            Live::Lianliankan(_) => {}
        }
    }

    pub(super) fn record(&mut self, seat: Option<Seat>, fact: &Fact) {
        match self {
            Live::Gomoku(game) => gomoku::record(game, fact),
            Live::Go(table) => table.record(seat, fact),
            Live::Lianliankan(table) => table.record(seat, fact),
        }
    }
}
