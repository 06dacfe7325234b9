//! Connected points: chains of stones, and regions of any other kind.

use serde::{Deserialize, Serialize};

use crate::{Board, Color, Point};

/// A set of points of a Go board, one word a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct PointSet([u32; 19]);

impl PointSet {
    pub fn contains(&self, point: Point) -> bool {
        self.0[usize::from(point.y)] >> point.x & 1 == 1
    }

    /// Whether the point is new to the set.
    pub fn insert(&mut self, point: Point) -> bool {
        let is_new = !self.contains(point);
        self.0[usize::from(point.y)] |= 1 << point.x;
        is_new
    }
}

impl<'a> FromIterator<&'a Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = &'a Point>>(points: I) -> PointSet {
        let mut set = PointSet::default();
        for &point in points {
            set.insert(point);
        }
        set
    }
}

pub(super) fn neighbours(board: &Board, point: Point) -> impl Iterator<Item = Point> + use<> {
    let (Point { x, y }, size) = (point, board.size());
    let around = [
        Point::new(x, y.wrapping_sub(1)),
        Point::new(x.wrapping_sub(1), y),
        Point::new(x + 1, y),
        Point::new(x, y + 1),
    ];
    around
        .into_iter()
        .filter(move |next| next.x < size && next.y < size)
}

/// `start` and all that it reaches by steps that `joins(from, to)` allows.
pub(super) fn flood(
    board: &Board,
    start: Point,
    joins: impl Fn(Point, Point) -> bool,
) -> Vec<Point> {
    let mut reached = vec![start];
    let mut seen = PointSet::from_iter(&reached);
    let mut done = 0;
    while let Some(&from) = reached.get(done) {
        done += 1;
        reached.extend(neighbours(board, from).filter(|&to| joins(from, to) && seen.insert(to)));
    }
    reached
}

/// Splits `points` into the parts that [`flood`] finds from them.
pub(super) fn regions(
    board: &Board,
    points: impl IntoIterator<Item = Point>,
    joins: impl Fn(Point, Point) -> bool,
) -> Vec<Vec<Point>> {
    let mut seen = PointSet::default();
    let mut found = Vec::new();
    for start in points {
        if !seen.contains(start) {
            let region = flood(board, start, &joins);
            for &point in &region {
                seen.insert(point);
            }
            found.push(region);
        }
    }
    found
}

/// The chain of the stone on `start`, if it has no liberty. An `added` stone counts as being on
/// the board, so that a move can be judged without playing it.
pub(super) fn chain_without_liberty(
    board: &Board,
    added: Option<(Point, Color)>,
    start: Point,
) -> Option<Vec<Point>> {
    let stone_at = |point| match added {
        Some((at, color)) if at == point => Some(color),
        _ => board.get(point),
    };
    let has_liberty = |stone| neighbours(board, stone).any(|next| stone_at(next).is_none());
    // Most stones have a liberty of their own, and then nothing is allocated.
    if has_liberty(start) {
        return None;
    }
    let color = stone_at(start);
    let mut chain = Vec::with_capacity(16);
    chain.push(start);
    let mut seen = PointSet::from_iter(&chain);
    let mut done = 0;
    while let Some(&stone) = chain.get(done) {
        done += 1;
        for next in neighbours(board, stone) {
            if stone_at(next) == color && seen.insert(next) {
                if has_liberty(next) {
                    return None;
                }
                chain.push(next);
            }
        }
    }
    Some(chain)
}
