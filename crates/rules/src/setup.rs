//! Stones that stand before the first move.

use serde::{Deserialize, Serialize};

use crate::{Board, Color, Point};

/// A starting position as somebody gave it, not yet checked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub black: Vec<Point>,
    pub white: Vec<Point>,
    pub to_move: Color,
}

/// Why a [`Setup`] is no position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("a setup stone is off the board")]
    OffBoard(Point),
    #[error("two setup stones stand on the same point")]
    Repeated(Point),
}

impl Setup {
    pub fn has_stones(&self) -> bool {
        !self.black.is_empty() || !self.white.is_empty()
    }

    pub fn board(&self, size: u8) -> Result<Board, SetupError> {
        let mut board = Board::empty(size);
        for (color, points) in [(Color::Black, &self.black), (Color::White, &self.white)] {
            for &point in points {
                if !board.contains(point) {
                    return Err(SetupError::OffBoard(point));
                }
                if board.get(point).is_some() {
                    return Err(SetupError::Repeated(point));
                }
                board.set(point, Some(color));
            }
        }
        Ok(board)
    }
}
