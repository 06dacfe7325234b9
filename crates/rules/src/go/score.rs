//! Counting a finished board, by area or by territory.

use super::chain::{PointSet, neighbours, regions};
use super::seki::eyes_in_seki;
use super::{Position, Scoring};
use crate::{Board, Color, Point};

/// The count of a board, with prisoners, komi and the bonus for a handicap.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    pub black: f64,
    pub white: f64,
    /// The stones taken off before counting, sorted.
    pub dead: Vec<Point>,
    /// Who holds each point, by a living stone or by surrounding it. Neutral points have no
    /// owner; nor, by territory, have the eyes of a seki.
    pub owners: Board,
}

impl Score {
    /// `None` for a draw.
    pub fn winner(&self) -> Option<Color> {
        let ahead = if self.black > self.white {
            Color::Black
        } else {
            Color::White
        };
        (self.black != self.white).then_some(ahead)
    }
}

/// Why a list of dead stones cannot be counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeadError {
    #[error("a point named as dead is off the board")]
    OffBoard(Point),
    #[error("a point named as dead holds no stone")]
    NoStone(Point),
}

impl Position {
    /// Who holds each point by area, whichever way the game is counted.
    pub fn areas(&self, dead: &[Point]) -> Result<Board, DeadError> {
        let dead = whole_chains(self.board(), dead)?;
        Ok(surround(&without(self.board(), &dead)))
    }

    /// Counts the board as it stands. Naming a stone as `dead` names its whole chain.
    pub fn score(&self, dead: &[Point]) -> Result<Score, DeadError> {
        let board = self.board();
        let dead = whole_chains(board, dead)?;
        let living = without(board, &dead);
        let mut owners = surround(&living);
        let scoring = self.rules().scoring;
        if scoring == Scoring::Territory {
            for eye in eyes_in_seki(&living, &owners, &PointSet::from_iter(&dead)) {
                owners.set(eye, None);
            }
        }
        let count = |color: Color| {
            let held = owners.stones().filter(|&(_, owner)| owner == color);
            match scoring {
                Scoring::Area => held.count() as f64,
                Scoring::Territory => {
                    let territory = held.filter(|&(point, _)| living.get(point).is_none());
                    let taken = dead.iter().filter(|&&at| board.get(at) != Some(color));
                    (territory.count() + taken.count()) as f64 + f64::from(self.captured_by(color))
                }
            }
        };
        Ok(Score {
            black: count(Color::Black),
            white: count(Color::White) + self.rules().compensation(),
            dead,
            owners,
        })
    }
}

fn whole_chains(board: &Board, named: &[Point]) -> Result<Vec<Point>, DeadError> {
    for &point in named {
        if !board.contains(point) {
            return Err(DeadError::OffBoard(point));
        }
        if board.get(point).is_none() {
            return Err(DeadError::NoStone(point));
        }
    }
    let same_color = |from, to| board.get(from) == board.get(to);
    let mut stones = regions(board, named.iter().copied(), same_color).concat();
    stones.sort_unstable();
    Ok(stones)
}

fn without(board: &Board, dead: &[Point]) -> Board {
    let mut living = board.clone();
    for &stone in dead {
        living.set(stone, None);
    }
    living
}

/// The living stones, and each empty region that only one colour borders, filled with it.
fn surround(living: &Board) -> Board {
    let mut owners = living.clone();
    let is_empty = |point| living.get(point).is_none();
    let empty = living.points().filter(|&point| is_empty(point));
    for region in regions(living, empty, |_, to| is_empty(to)) {
        let around = region.iter().flat_map(|&point| neighbours(living, point));
        let mut border = around.filter_map(|point| living.get(point));
        let first = border.next();
        if border.all(|color| Some(color) == first) {
            for &point in &region {
                owners.set(point, first);
            }
        }
    }
    owners
}
