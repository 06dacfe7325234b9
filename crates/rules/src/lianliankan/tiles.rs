//! A Lianliankan board in play: which pairs match, and what a match leaves behind.

use serde::{Deserialize, Serialize};

use super::path::Obstacles;
use super::{Corner, Shape};
use crate::Point;

/// Two cells that are to be matched. Stored as `[[x, y], [x, y]]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "[Point; 2]", from = "[Point; 2]")]
pub struct Pair {
    pub first: Point,
    pub second: Point,
}

impl From<[Point; 2]> for Pair {
    fn from([first, second]: [Point; 2]) -> Pair {
        Pair { first, second }
    }
}

impl From<Pair> for [Point; 2] {
    fn from(pair: Pair) -> [Point; 2] {
        [pair.first, pair.second]
    }
}

impl Pair {
    /// Whether the two cells share a side.
    pub(super) fn is_adjacent(self) -> bool {
        let Pair { first, second } = self;
        first.x.abs_diff(second.x) + first.y.abs_diff(second.y) == 1
    }
}

/// Why a [`Pair`] may not be removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    #[error("a cell of the pair is off the board")]
    OffBoard,
    #[error("the pair names one cell twice")]
    SameCell,
    #[error("a cell of the pair is empty")]
    Empty,
    #[error("the two tiles are of different kinds")]
    TilesDiffer,
    #[error("no path of at most three straight segments joins the two tiles")]
    NoPath,
}

/// The tiles that stand on a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Cells")]
pub struct Tiles {
    shape: Shape,
    cells: Vec<u8>,
    #[serde(skip)]
    obstacles: Obstacles,
}

/// The stored form of [`Tiles`].
#[derive(Deserialize)]
struct Cells {
    shape: Shape,
    cells: Vec<u8>,
}

impl TryFrom<Cells> for Tiles {
    type Error = &'static str;

    fn try_from(Cells { shape, cells }: Cells) -> Result<Tiles, Self::Error> {
        if cells.len() != shape.area() {
            return Err("the cells do not fill the board");
        }
        Ok(Tiles::new(shape, cells))
    }
}

impl Tiles {
    /// Takes the cells row by row from the top, 0 for empty. Panics unless they fill `shape`.
    pub fn new(shape: Shape, cells: Vec<u8>) -> Tiles {
        assert_eq!(cells.len(), shape.area(), "cells for {shape:?}");
        let mut obstacles = Obstacles::walls(shape);
        for (cell, &kind) in shape.points().zip(&cells) {
            obstacles.set(cell, kind != 0);
        }
        Tiles {
            shape,
            cells,
            obstacles,
        }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Each cell's kind, row by row from the top; 0 for empty.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The number of tiles on the board.
    pub fn left(&self) -> usize {
        self.cells.iter().filter(|&&kind| kind != 0).count()
    }

    /// Each tile's cell and kind, row by row from the top.
    pub fn standing(&self) -> impl Iterator<Item = (Point, u8)> {
        let cells = self.shape.points().zip(self.cells.iter().copied());
        cells.filter(|&(_, kind)| kind != 0)
    }

    /// The path that matches `pair`, as its two ends and each turn between them. Of several paths,
    /// it has the fewest turns, then the least length.
    pub fn path(&self, pair: Pair) -> Result<Vec<Corner>, Mismatch> {
        self.check_tiles(pair)?;
        self.obstacles.best_path(pair).ok_or(Mismatch::NoPath)
    }

    /// Takes a pair off without judging it, and lets the rest fall if there is gravity. Both cells
    /// must be on the board.
    pub fn remove(&mut self, pair: Pair) {
        self.set(pair.first, 0);
        self.set(pair.second, 0);
        if self.shape.gravity {
            self.settle(pair.first.x);
            self.settle(pair.second.x);
        }
    }

    /// Whether any pair can be matched now.
    pub fn has_pair(&self) -> bool {
        let mut groups = Vec::new();
        self.group_by_kind(&mut groups);
        groups.iter().any(|group| self.pair_among(group).is_some())
    }

    pub(super) fn obstacles(&self) -> &Obstacles {
        &self.obstacles
    }

    pub(super) fn matches(&self, pair: Pair) -> bool {
        self.check_tiles(pair).is_ok() && self.obstacles.joins(pair)
    }

    /// Lists each kind's cells at that kind's index, reusing the lists in `groups`.
    pub(super) fn group_by_kind(&self, groups: &mut Vec<Vec<Point>>) {
        groups.iter_mut().for_each(Vec::clear);
        for (cell, kind) in self.standing() {
            let kind = usize::from(kind);
            if groups.len() <= kind {
                groups.resize_with(kind + 1, Vec::new);
            }
            groups[kind].push(cell);
        }
    }

    /// The first two of `cells` that a path joins, whatever their kinds.
    pub(super) fn pair_among(&self, cells: &[Point]) -> Option<Pair> {
        cells.iter().enumerate().find_map(|(index, &first)| {
            let is_exposed = self.obstacles.is_exposed(first);
            let mut pairs = cells[index + 1..]
                .iter()
                .map(|&second| Pair { first, second });
            pairs.find(|&pair| pair.is_adjacent() || is_exposed && self.obstacles.joins(pair))
        })
    }

    fn check_tiles(&self, Pair { first, second }: Pair) -> Result<(), Mismatch> {
        if !self.shape.contains(first) || !self.shape.contains(second) {
            return Err(Mismatch::OffBoard);
        }
        if first == second {
            return Err(Mismatch::SameCell);
        }
        match (self.get(first), self.get(second)) {
            (0, _) | (_, 0) => Err(Mismatch::Empty),
            (one, other) if one != other => Err(Mismatch::TilesDiffer),
            _ => Ok(()),
        }
    }

    fn get(&self, cell: Point) -> u8 {
        self.cells[self.shape.index(cell)]
    }

    fn set(&mut self, cell: Point, kind: u8) {
        self.cells[self.shape.index(cell)] = kind;
        self.obstacles.set(cell, kind != 0);
    }

    fn settle(&mut self, x: u8) {
        let mut gaps = 0;
        for y in (0..self.shape.height).rev() {
            match self.get(Point::new(x, y)) {
                0 => gaps += 1,
                kind if gaps > 0 => {
                    self.set(Point::new(x, y), 0);
                    self.set(Point::new(x, y + gaps), kind);
                }
                _ => {}
            }
        }
    }
}
