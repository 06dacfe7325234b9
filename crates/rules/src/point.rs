//! Points on a board, and the moves of the stone games.

use serde::{Deserialize, Serialize};

/// A point or cell, counted from zero at the top left. Stored as `[x, y]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "[u8; 2]", from = "[u8; 2]")]
pub struct Point {
    pub x: u8,
    pub y: u8,
}

impl Point {
    pub const fn new(x: u8, y: u8) -> Point {
        Point { x, y }
    }

    /// The number of king's steps to `other`.
    pub fn distance(self, other: Point) -> u8 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// This point under each of the eight symmetries of a square board, itself first.
    pub fn images(self, size: u8) -> [Point; 8] {
        let Point { x, y } = self;
        let (far_x, far_y) = (size - 1 - x, size - 1 - y);
        [
            [x, y],
            [far_x, y],
            [x, far_y],
            [far_x, far_y],
            [y, x],
            [far_y, x],
            [y, far_x],
            [far_y, far_x],
        ]
        .map(Point::from)
    }
}

impl From<[u8; 2]> for Point {
    fn from([x, y]: [u8; 2]) -> Point {
        Point { x, y }
    }
}

impl From<Point> for [u8; 2] {
    fn from(point: Point) -> [u8; 2] {
        [point.x, point.y]
    }
}

/// A move of Gomoku or Go. Stored as its point, or `null` for a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Option<Point>", from = "Option<Point>")]
pub enum Move {
    Place(Point),
    Pass,
}

impl Move {
    pub const fn point(self) -> Option<Point> {
        match self {
            Move::Place(point) => Some(point),
            Move::Pass => None,
        }
    }
}

impl From<Option<Point>> for Move {
    fn from(point: Option<Point>) -> Move {
        point.map_or(Move::Pass, Move::Place)
    }
}

impl From<Move> for Option<Point> {
    fn from(played: Move) -> Option<Point> {
        played.point()
    }
}
