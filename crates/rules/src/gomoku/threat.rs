//! Fours and open threes, and the points that stop them.

use std::ops::RangeInclusive;

use super::foul::foul_at;
use super::line::{Direction, Run, winning_line};
use super::{Position, Variant};
use crate::{Board, Color, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ThreatKind {
    /// A four that no one stone stops.
    OpenFour,
    /// One more stone wins.
    Four,
    /// One more stone makes an open four. In Renju that stone is no foul.
    OpenThree,
}

/// Stones in one line that must be answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Threat {
    pub color: Color,
    pub kind: ThreatKind,
    /// In their order along the line, as are the answers.
    pub stones: Vec<Point>,
    /// The points of that line on which the opponent may play, and so stop it.
    pub answers: Vec<Point>,
}

impl Position {
    /// Black's threats, then White's, the most urgent first. A finished game has none.
    pub fn threats(&self) -> Vec<Threat> {
        if self.outcome().is_some() {
            return Vec::new();
        }
        let mut scratch = self.board().clone();
        let mut found = Vec::new();
        for (first, color) in self.board().stones() {
            for direction in Direction::ALL {
                let mut line = Line {
                    board: &mut scratch,
                    variant: self.rules().variant,
                    color,
                    first,
                    direction,
                };
                found.extend([4, 3].into_iter().filter_map(|count| line.threat(count)));
            }
        }
        found.sort_by_key(|each| (each.threat.color == Color::White, each.threat.kind));
        let mut kept: Vec<Found> = Vec::new();
        for each in found {
            if !kept.iter().any(|stronger| stronger.covers(&each)) {
                kept.push(each);
            }
        }
        kept.into_iter().map(|each| each.threat).collect()
    }
}

struct Found {
    threat: Threat,
    /// Where its own colour would carry it out.
    next: Vec<Point>,
}

impl Found {
    /// Whether `other` is only a part of this: three stones of a four, or in an overline another
    /// four stones that win on the same point.
    fn covers(&self, other: &Found) -> bool {
        let stones = other.threat.stones.iter();
        let shared = stones.filter(|stone| self.threat.stones.contains(stone));
        match (self.threat.kind, other.threat.kind, shared.count()) {
            (ThreatKind::OpenThree, ..) => false,
            (_, ThreatKind::OpenThree, shared) => shared == 3,
            (_, _, shared) => shared > 1 && other.next.iter().all(|at| self.next.contains(at)),
        }
    }
}

/// The line from a stone. Its points are named by their steps from that stone.
struct Line<'a> {
    board: &'a mut Board,
    variant: Variant,
    color: Color,
    first: Point,
    direction: Direction,
}

impl Line<'_> {
    /// The threat that the first `count` stones make, if they have at most one gap.
    fn threat(&mut self, count: i8) -> Option<Found> {
        let is_own = |&steps: &i8| self.holds(steps, Some(self.color));
        let last = (0..=count).filter(is_own).nth(count as usize - 1)?;
        let stones = self.points((0..=last).filter(is_own));
        let next = |line: &mut Line| match count {
            4 => line.fives(0..=last),
            _ => line.open_fours(0..=last),
        };
        let ways = next(self);
        if ways.is_empty() {
            return None;
        }
        let opponent = self.color.other();
        let mut stops: Vec<i8> = (-3..=last + 3)
            .filter(|&at| self.with(at, opponent, |line| next(line).is_empty()) == Some(true))
            .collect();
        let kind = match count {
            4 if stops.is_empty() => ThreatKind::OpenFour,
            4 => ThreatKind::Four,
            _ => ThreatKind::OpenThree,
        };
        stops.retain(|&at| !self.is_foul(at, opponent));
        Some(Found {
            threat: Threat {
                color: self.color,
                kind,
                stones,
                answers: self.points(stops),
            },
            next: self.points(ways),
        })
    }

    /// Where the four stones of `span` become a winning row.
    fn fives(&self, span: RangeInclusive<i8>) -> Vec<i8> {
        let wins = |point| {
            let run = Run::through(self.board, point, self.color, self.direction);
            run.wins(self.board, self.color, self.variant)
        };
        let mut points = self.fillers(span, 4);
        points.retain(|&at| self.point(at).is_some_and(wins));
        points
    }

    /// Where the three stones of `span` become an open four.
    fn open_fours(&mut self, span: RangeInclusive<i8>) -> Vec<i8> {
        let mut points = self.fillers(span.clone(), 3);
        points.retain(|&at| {
            let four = at.min(*span.start())..=at.max(*span.end());
            self.with(at, self.color, |line| line.is_open(four)) == Some(true)
                && !self.is_foul(at, self.color)
                && !self.wins_outright(at)
        });
        points
    }

    fn is_open(&mut self, four: RangeInclusive<i8>) -> bool {
        let (ends, opponent) = (self.fives(four.clone()), self.color.other());
        let wins_anyway = |line: &mut Line| !line.fives(four.clone()).is_empty();
        ends.len() == 2
            && (ends.iter()).all(|&end| self.with(end, opponent, wins_anyway) == Some(true))
    }

    /// The empty points that make the `count` stones of `span` one unbroken row, one stone longer.
    fn fillers(&self, span: RangeInclusive<i8>, count: i8) -> Vec<i8> {
        let (start, end) = (*span.start(), *span.end());
        let reach = match end - start + 1 == count {
            true => start - 1..=end + 1,
            false => span,
        };
        reach.filter(|&at| self.holds(at, None)).collect()
    }

    fn is_foul(&mut self, at: i8, color: Color) -> bool {
        let has_fouls = self.variant == Variant::Renju && color == Color::Black;
        has_fouls && (self.point(at)).is_some_and(|point| foul_at(self.board, point).is_some())
    }

    fn wins_outright(&self, at: i8) -> bool {
        let row = |point| winning_line(self.board, point, self.color, self.variant);
        self.point(at).and_then(row).is_some()
    }

    /// Looks at the line with one more stone. `None` unless the point is empty.
    fn with<T>(&mut self, at: i8, color: Color, look: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let point = self.point(at).filter(|_| self.holds(at, None))?;
        self.board.set(point, Some(color));
        let seen = look(self);
        self.board.set(point, None);
        Some(seen)
    }

    fn holds(&self, at: i8, stone: Option<Color>) -> bool {
        (self.point(at)).is_some_and(|point| self.board.get(point) == stone)
    }

    fn point(&self, at: i8) -> Option<Point> {
        self.direction.step(self.board, self.first, at)
    }

    fn points(&self, steps: impl IntoIterator<Item = i8>) -> Vec<Point> {
        steps.into_iter().filter_map(|at| self.point(at)).collect()
    }
}
