//! Unbroken rows of stones, and which of them win.

use super::Variant;
use crate::{Board, Color, Point};

/// One of the four ways that a line can run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Direction {
    dx: i8,
    dy: i8,
}

impl Direction {
    pub const ALL: [Direction; 4] = [
        Direction { dx: 1, dy: 0 },
        Direction { dx: 0, dy: 1 },
        Direction { dx: 1, dy: 1 },
        Direction { dx: 1, dy: -1 },
    ];

    pub fn step(self, board: &Board, from: Point, steps: i8) -> Option<Point> {
        board.step(from, self.dx * steps, self.dy * steps)
    }
}

/// The unbroken row of one colour through a point, which counts as that colour whatever it holds.
pub(super) struct Run {
    through: Point,
    direction: Direction,
    behind: i8,
    ahead: i8,
}

impl Run {
    pub fn through(board: &Board, through: Point, color: Color, direction: Direction) -> Run {
        let reach = |sign: i8| {
            let continues = |steps: &i8| {
                let next = direction.step(board, through, steps * sign);
                next.is_some_and(|point| board.get(point) == Some(color))
            };
            (1..).take_while(continues).count() as i8
        };
        Run {
            through,
            direction,
            behind: reach(-1),
            ahead: reach(1),
        }
    }

    pub fn length(&self) -> i8 {
        self.behind + 1 + self.ahead
    }

    /// The points just beyond its ends, where the board has them.
    pub fn ends(&self, board: &Board) -> impl Iterator<Item = Point> + use<> {
        let steps = [-self.behind - 1, self.ahead + 1];
        let ends = steps.map(|steps| self.direction.step(board, self.through, steps));
        ends.into_iter().flatten()
    }

    pub fn wins(&self, board: &Board, color: Color, variant: Variant) -> bool {
        match (self.length(), variant) {
            (..5, _) => false,
            (5, _) if variant.is_caro() => {
                let is_block = |&end: &Point| board.get(end) == Some(color.other());
                self.ends(board).filter(is_block).count() < 2
            }
            (5, _) | (_, Variant::Freestyle | Variant::Caro) => true,
            (_, Variant::Standard | Variant::ExactCaro) => false,
            (_, Variant::Renju) => color == Color::White,
        }
    }
}

/// The row, from end to end, with which a stone of `color` on `point` wins.
pub(super) fn winning_line(
    board: &Board,
    point: Point,
    color: Color,
    variant: Variant,
) -> Option<Vec<Point>> {
    let run = Direction::ALL
        .into_iter()
        .map(|direction| Run::through(board, point, color, direction))
        .find(|run| run.wins(board, color, variant))?;
    let steps = -run.behind..=run.ahead;
    steps
        .map(|steps| run.direction.step(board, point, steps))
        .collect()
}
