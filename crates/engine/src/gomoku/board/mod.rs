//! The fast board: for every empty cell and colour, what a stone there would make.
//!
//! A move touches only the cells on its four lines, and logs what it changed, both to be taken
//! back and so that the network can catch up when it is asked.

mod cell;
mod foul;
mod fours;
mod line;
mod shape;
mod tactics;
#[cfg(test)]
mod tests;
mod threats;
mod update;

use tengen_rules::gomoku::{Position, Variant};
use tengen_rules::{Color, Move};

pub use cell::{CELLS, Cell, CellSet};
pub use line::{Class, Goal};
pub use shape::{LAYOUTS, ShapePair, Shapes, Traits};
pub use tactics::{Danger, Win};
pub use threats::Threat;
pub use update::{MOST_CHANGES, Ply};

use shape::{Classes, Window};
use threats::Threats;

pub struct Board {
    variant: Variant,
    size: u8,
    tables: [&'static Shapes; 2],
    /// The cells of a [`Window`] that a stone in its middle matters to, as their low bits.
    affected: u64,
    /// Every row, column and diagonal, two bits a cell, with a window's reach as margin.
    lines: [[u64; 64]; 4],
    /// An occupied cell's entries stay as they were when it was last empty.
    shapes: [[ShapePair; 4]; CELLS],
    classes: [Classes; CELLS],
    threats: Threats,
    empty: CellSet,
    near: CellSet,
    stone_count: usize,
    to_move: Color,
    key: u64,
    /// The last two moves before the position was set, the later first.
    earlier: [Cell; 2],
    plies: Vec<Ply>,
    ply: usize,
}

impl Board {
    pub fn new(position: &Position) -> Board {
        Board::with_log(position, vec![Ply::UNUSED; CELLS])
    }

    /// Starts again from `position`, without allocating.
    pub fn set(&mut self, position: &Position) {
        *self = Board::with_log(position, std::mem::take(&mut self.plies));
    }

    fn with_log(position: &Position, plies: Vec<Ply>) -> Board {
        let variant = position.rules().variant;
        let mut earlier = position.moves().iter().rev().map(|&played| match played {
            Move::Place(point) => Cell::from(point),
            Move::Pass => Cell::NOWHERE,
        });
        let mut board = Board {
            variant,
            size: position.rules().size,
            tables: Color::BOTH.map(|color| Shapes::of(Goal::of(variant, color))),
            affected: match variant {
                Variant::Freestyle => 0x05_5154,
                _ => 0x15_5155,
            },
            lines: [[u64::MAX; 64]; 4],
            shapes: [[ShapePair::NONE; 4]; CELLS],
            classes: [Classes::QUIET; CELLS],
            threats: Threats::NONE,
            empty: position.board().points().map(Cell::from).collect(),
            near: CellSet::EMPTY,
            stone_count: 0,
            to_move: Color::Black,
            key: 0,
            earlier: [(); 2].map(|()| earlier.next().unwrap_or(Cell::NOWHERE)),
            plies,
            ply: 0,
        };
        for cell in board.empty {
            board.flip(cell, Window::OFF_BOARD);
        }
        for (point, color) in position.board().stones() {
            board.place(Cell::from(point), color);
            board.ply = 0;
        }
        board.to_move = position.to_move();
        board
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    pub fn stone_count(&self) -> usize {
        self.stone_count
    }

    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// Tells apart the positions that follow the one that was set.
    pub fn key(&self) -> u64 {
        self.key
    }

    pub fn empty(&self) -> CellSet {
        self.empty
    }

    /// The empty cells near a stone; where there are none, all that are empty.
    pub fn candidates(&self) -> CellSet {
        let near = self.near & self.empty;
        if near.is_empty() { self.empty } else { near }
    }

    pub fn plies(&self) -> &[Ply] {
        &self.plies[..self.ply]
    }

    /// The last move and the one before it.
    pub fn recent(&self) -> [Cell; 2] {
        match self.plies() {
            [] => self.earlier,
            [last] => [last.cell, self.earlier[0]],
            [.., before, last] => [last.cell, before.cell],
        }
    }

    /// By direction.
    pub fn shapes(&self, cell: Cell) -> [ShapePair; 4] {
        self.shapes[cell.index()]
    }

    /// By direction.
    fn classes(&self, color: Color, cell: Cell) -> [Class; 4] {
        Classes::unpack(self.classes[cell.index()].code(color as usize))
    }

    pub fn threat(&self, color: Color, cell: Cell) -> Threat {
        self.threats.at[cell.index()][color as usize]
    }

    pub fn has(&self, color: Color, threat: Threat) -> bool {
        self.threats.counts[color as usize][threat as usize] > 0
    }

    pub fn cells(&self, color: Color, threat: Threat) -> CellSet {
        self.threats.cells[color as usize][threat as usize]
    }
}
