//! Finding seki: groups that live without room for two eyes.

use super::chain::{PointSet, flood, neighbours, regions};
use crate::{Board, Color, Point};

/// An eye space of this many points always has room for two eyes.
const ROOMY: usize = 7;

/// The surrounded points that belong to groups in seki.
///
/// `living` is the board without its `dead` stones, and `owners` adds the surrounded points.
pub(super) fn eyes_in_seki(living: &Board, owners: &Board, dead: &PointSet) -> Vec<Point> {
    let mut eyes = Vec::new();
    for color in Color::BOTH {
        let side = Side {
            living,
            owners,
            dead,
            color,
        };
        let stones = living.points().filter(|&point| side.has_stone(point));
        for mut group in regions(living, stones, |from, to| side.joins(from, to)) {
            group.retain(|&point| side.surrounds(point));
            if side.room_for_eyes(&group) < 2 {
                eyes.extend(group);
            }
        }
    }
    eyes
}

/// A finished board as one colour sees it.
struct Side<'a> {
    living: &'a Board,
    owners: &'a Board,
    dead: &'a PointSet,
    color: Color,
}

impl Side<'_> {
    fn has_stone(&self, point: Point) -> bool {
        self.living.get(point) == Some(self.color)
    }

    fn surrounds(&self, point: Point) -> bool {
        self.living.get(point).is_none() && self.owners.get(point) == Some(self.color)
    }

    /// A group hangs together through what it owns, and across a neutral point between two stones.
    fn joins(&self, from: Point, to: Point) -> bool {
        match (self.owners.get(from), self.owners.get(to)) {
            (Some(_), Some(owner)) => owner == self.color,
            (Some(_), None) => true,
            (None, _) => self.has_stone(to),
        }
    }

    /// How many eyes a group can make of the points that it surrounds, counting up to two a space.
    fn room_for_eyes(&self, surrounded: &[Point]) -> usize {
        let real = surrounded.iter().filter(|&&point| !self.is_false(point));
        let real: Vec<Point> = real.copied().collect();
        let is_real = PointSet::from_iter(&real);
        let spaces = regions(self.living, real, |_, to| is_real.contains(to));
        let eyes = |space: &Vec<Point>| if self.holds_two_eyes(space) { 2 } else { 1 };
        spaces.iter().map(eyes).sum()
    }

    /// Whether `point` is all that holds some stones to the rest, and so must be filled one day.
    fn is_false(&self, point: Point) -> bool {
        let around = || neighbours(self.living, point);
        let Some(stone) = around().find(|&next| self.has_stone(next)) else {
            return false;
        };
        let without = |from, to| to != point && self.joins(from, to);
        let reached = PointSet::from_iter(&flood(self.living, stone, without));
        around().any(|next| self.has_stone(next) && !reached.contains(next))
    }

    /// Whether a space is large, or has a free point on which a stone would cut it in two.
    fn holds_two_eyes(&self, space: &[Point]) -> bool {
        let inside = PointSet::from_iter(space);
        let divides = |&wall: &Point| {
            let rest = space.iter().copied().filter(|&point| point != wall);
            let parts = regions(self.living, rest, |_, to| to != wall && inside.contains(to));
            !self.dead.contains(wall) && parts.len() >= 2
        };
        space.len() >= ROOMY || space.iter().any(divides)
    }
}
