//! The size and options of a Lianliankan board.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::Point;

/// Everything about a board that is agreed before the deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    pub width: u8,
    pub height: u8,
    /// Tiles are numbered from 1 to this.
    pub kinds: u16,
    /// Tiles fall straight down after each match.
    pub gravity: bool,
    /// Paths may run in the ring of cells around the board.
    pub border_paths: bool,
}

/// Why no board of some [`Shape`] can be dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShapeError {
    #[error("width must be from 4 to 30")]
    Width,
    #[error("height must be from 2 to 16")]
    Height,
    #[error("tiles leave in pairs, so width or height must be even")]
    OddCells,
    #[error("kinds must be from 1 to {most}, the number of pairs on this board")]
    Kinds { most: u16 },
}

impl Shape {
    pub const WIDTHS: RangeInclusive<u8> = 4..=30;
    pub const HEIGHTS: RangeInclusive<u8> = 2..=16;

    /// Four tiles of each kind, as in a mahjong set, up to that set's 36 kinds.
    pub fn usual_kinds(width: u8, height: u8) -> u16 {
        (u16::from(width) * u16::from(height) / 4).clamp(1, 36)
    }

    /// Everything else in this module takes a shape that has passed this check.
    pub fn check(&self) -> Result<(), ShapeError> {
        if !Shape::WIDTHS.contains(&self.width) {
            return Err(ShapeError::Width);
        }
        if !Shape::HEIGHTS.contains(&self.height) {
            return Err(ShapeError::Height);
        }
        if !self.area().is_multiple_of(2) {
            return Err(ShapeError::OddCells);
        }
        let most = (self.area() / 2) as u16;
        if !(1..=most).contains(&self.kinds) {
            return Err(ShapeError::Kinds { most });
        }
        Ok(())
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    pub fn contains(&self, cell: Point) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// Every cell, row by row from the top.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Point::new(x, y)))
    }

    pub(super) fn index(&self, cell: Point) -> usize {
        usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x)
    }
}
