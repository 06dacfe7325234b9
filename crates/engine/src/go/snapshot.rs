//! As much of a position as the engine's policies look at.

use tengen_rules::go::{Illegal, Position};
use tengen_rules::{Board, Color, Move, Point};

/// The stones, the side to move, the ko and the last two moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub(super) stones: Board,
    pub(super) to_move: Color,
    pub(super) ko: Option<Point>,
    /// The last move first; `None` for a pass.
    pub(super) recent: [Option<Point>; 2],
}

impl Snapshot {
    pub fn of(position: &Position) -> Snapshot {
        let stones = position.board().clone();
        let mut moves = position.moves().iter().rev();
        let recent = [(); 2].map(|()| moves.next()?.point());
        let ko = recent[0].and_then(|last| {
            let steps = [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter();
            let mut around = steps.filter_map(|(dx, dy)| stones.step(last, dx, dy));
            around.find(|&point| position.check(Move::Place(point)) == Err(Illegal::Ko))
        });
        Snapshot {
            stones,
            to_move: position.to_move(),
            ko,
            recent,
        }
    }

    /// A board with no past, and Black to move.
    pub(super) fn of_stones(stones: &Board) -> Snapshot {
        Snapshot {
            stones: stones.clone(),
            to_move: Color::Black,
            ko: None,
            recent: [None; 2],
        }
    }
}
