//! The network's inputs: one definition for the search and the trainer.

use tengen_rules::gomoku::{Position, Variant};
use tengen_rules::{Color, Point};

use crate::gomoku::board::{Board, Cell, Threat};

pub const EDGES: usize = 6;
pub const SITUATIONS: usize = 6;
/// Moves this far apart, or further, count as unrelated.
const FAR: u8 = 6;
pub const OFFSETS: usize = (FAR as usize).pow(2) + 1;

pub fn edge(size: u8, cell: Cell) -> usize {
    let Point { x, y } = cell.point();
    usize::from(x.min(y).min(size - 1 - x.max(y))).min(EDGES - 1)
}

/// How hard the side to move is pressed, and whether it has fours to play.
pub fn situation(board: &Board) -> usize {
    let (own, other) = (board.to_move(), board.to_move().other());
    let pressure = if board.has(other, Threat::OpenFour) {
        2
    } else {
        usize::from(board.has(other, Threat::FourThree))
    };
    2 * pressure + usize::from(board.has_fours(own))
}

/// The offset between two points, the same under every symmetry.
pub fn offset(dx: u8, dy: u8) -> usize {
    if dx.max(dy) >= FAR {
        return OFFSETS - 1;
    }
    usize::from(dx.max(dy) * FAR + dx.min(dy))
}

/// An empty cell that some stone bears on, or that is a move.
#[derive(Clone, Copy, Debug)]
pub struct CellFeatures {
    /// Rows of `shape_terms` for the side to move, then for the other. Row zero adds nothing.
    pub shapes: [[u16; 4]; 2],
    pub edge: u8,
    /// From the last move, and from the one before.
    pub offsets: [u8; 2],
    pub point: Point,
}

/// All that the network sees of a position.
#[derive(Clone, Debug)]
pub struct Features {
    pub variant: Variant,
    pub to_move: Color,
    pub situation: usize,
    /// The moves that the search would choose among come first.
    pub cell_features: Vec<CellFeatures>,
    pub move_count: usize,
}

/// Reads [`Features`] off the positions of a game, move by move.
pub struct Reader(Board);

impl Reader {
    pub fn new(position: &Position) -> Reader {
        Reader(Board::new(position))
    }

    pub fn restart(&mut self, position: &Position) {
        self.0.set(position);
    }

    pub fn play(&mut self, point: Point) {
        self.0.play(Cell::from(point));
    }

    /// `None` where threats alone decide, so that the search never asks the network.
    pub fn features(&mut self) -> Option<Features> {
        let board = &mut self.0;
        if board.faces_five() || board.short_win().is_some() {
            return None;
        }
        let (_, moves) = board.moves();
        let sides = [board.to_move(), board.to_move().other()];
        let input = |cell: Cell| {
            let point = cell.point();
            let shapes = board.shapes(cell);
            CellFeatures {
                shapes: sides.map(|color| shapes.map(|pair| pair.row(color) as u16)),
                edge: edge(board.size(), cell) as u8,
                offsets: board.recent().map(|recent| match recent.point() {
                    _ if recent == Cell::NOWHERE => OFFSETS as u8 - 1,
                    Point { x, y } => offset(x.abs_diff(point.x), y.abs_diff(point.y)) as u8,
                }),
                point,
            }
        };
        let mut cell_features: Vec<CellFeatures> = moves.into_iter().map(input).collect();
        let move_count = cell_features.len();
        let others = (board.empty() - moves).into_iter().map(input);
        cell_features.extend(others.filter(|input| input.shapes != [[0; 4]; 2]));
        Some(Features {
            variant: board.variant(),
            to_move: board.to_move(),
            situation: situation(board),
            cell_features,
            move_count,
        })
    }
}
