//! How a game ended.

use serde::{Deserialize, Serialize};
use tengen_rules::{Color, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Five,
    Foul,
    BoardFull,
    Passes,
    Agreement,
    Resignation,
    Timeout,
    Score,
    Cleared,
    MoveLimit,
    Abandoned,
    Aborted,
    Declined,
    Expired,
    /// An imported record gives a winner, or a draw, and no reason.
    Unstated,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameResult {
    pub winner: Option<Seat>,
    /// Filled in by [`Position::coloured`](super::Position::coloured), if the winner has a colour.
    pub winner_color: Option<Color>,
    pub ending: Ending,
    /// The points by which a counted game was won.
    pub margin: Option<f64>,
}

impl GameResult {
    pub fn new(winner: Option<Seat>, ending: Ending) -> GameResult {
        GameResult {
            winner,
            winner_color: None,
            ending,
            margin: None,
        }
    }

    /// Whether the game was played to a win or a draw, and not called off.
    pub fn counts(&self) -> bool {
        !matches!(
            self.ending,
            Ending::Aborted | Ending::Declined | Ending::Expired
        )
    }
}
