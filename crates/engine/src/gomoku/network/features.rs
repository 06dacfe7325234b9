//! The network's inputs: one definition for the search and the trainer.

use tengen_rules::gomoku::{Position, Rules, Variant};
use tengen_rules::{Color, Point};

use super::grid::{self, LEAPS, PLACES};
use crate::gomoku::board::{Board, Cell, Threat};

pub const EDGES: usize = 6;
/// The values that [`CellFeatures::near`] can take.
pub const NEAR_COUNTS: usize = 9_usize.pow(LEAPS.len() as u32);
/// How many values each part of a [`context`] can take.
const CONTEXT_PARTS: [usize; 4] = [6, 6, 16, 16];
pub const CONTEXTS: usize = 6 + 6 + 16 + 16;
/// Moves this far apart, or further, count as unrelated.
const FAR: u8 = 6;
pub const OFFSETS: usize = (FAR as usize).pow(2) + 1;

pub fn edge(size: u8, cell: Cell) -> usize {
    let Point { x, y } = cell.point();
    usize::from(x.min(y).min(size - 1 - x.max(y))).min(EDGES - 1)
}

/// What holds for the whole position, as rows below [`CONTEXTS`]: how hard the side to move is
/// pressed, the rules that it plays by, the number of stones, and the room that is left.
#[inline(always)]
pub fn context(board: &Board) -> [usize; 4] {
    let (own, other) = (board.to_move(), board.to_move().other());
    let pressure = if board.has(other, Threat::OpenFour) {
        2
    } else {
        usize::from(board.has(other, Threat::FourThree))
    };
    // Self-play has only one kind of Caro.
    let variant = match board.variant() {
        Variant::ExactCaro => Variant::Caro,
        variant => variant,
    };
    let parts = [
        2 * pressure + usize::from(board.has_fours(own)),
        rule_set(variant, own),
        board.stone_count() / 8,
        (usize::from(board.size()).pow(2) - board.stone_count()) / 16,
    ];
    let mut start = 0;
    std::array::from_fn(|part| {
        let row = start + parts[part].min(CONTEXT_PARTS[part] - 1);
        start += CONTEXT_PARTS[part];
        row
    })
}

/// A number below six for each variant, and another for White in Renju.
#[inline(always)]
pub fn rule_set(variant: Variant, color: Color) -> usize {
    match (variant, color) {
        (Variant::Renju, Color::White) => Variant::ALL.len(),
        _ => variant as usize,
    }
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
    /// Rows of `shape_terms` for the side to move, then for the other. Row zero has no stones.
    pub shapes: [[u16; 4]; 2],
    /// For the same sides, their stones at each set of [`LEAPS`], as digits in base nine.
    pub near: [u16; 2],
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
    pub context: [usize; 4],
    /// The moves that the search would choose among come first.
    pub cell_features: Vec<CellFeatures>,
    pub move_count: usize,
}

/// Reads [`Features`] off the positions of a game, move by move.
pub struct Reader {
    board: Board,
    /// By colour and place: what [`CellFeatures::near`] holds.
    near: [[u16; PLACES]; 2],
}

impl Reader {
    /// Starts from the empty board.
    pub fn new(rules: Rules) -> Reader {
        Reader {
            board: Board::new(&Position::empty(rules)),
            near: [[0; PLACES]; 2],
        }
    }

    pub fn restart(&mut self, rules: Rules) {
        self.board.set(&Position::empty(rules));
        self.near = [[0; PLACES]; 2];
    }

    pub fn play(&mut self, point: Point) {
        let near = &mut self.near[self.board.to_move() as usize];
        let near = grid::around_mut(near, grid::place(point));
        for (digit, leaps) in (0..).zip(LEAPS) {
            for leap in leaps {
                near[leap] += 9_u16.pow(digit);
            }
        }
        self.board.play(Cell::from(point));
    }

    /// `None` where threats alone decide, so that the network's opinion does not matter.
    pub fn features(&mut self) -> Option<Features> {
        let board = &mut self.board;
        if board.faces_five()
            || board.short_win().is_some()
            || board.win_by_fours(&mut Board::play).is_some()
        {
            return None;
        }
        let (_, moves) = board.moves();
        let sides = [board.to_move(), board.to_move().other()];
        let input = |cell: Cell| {
            let point = cell.point();
            let shapes = board.shapes(cell);
            CellFeatures {
                shapes: sides.map(|color| shapes.map(|pair| pair.row(color) as u16)),
                near: sides.map(|color| self.near[color as usize][grid::place(point)]),
                edge: edge(board.size(), cell) as u8,
                offsets: board.recent().map(|recent| match recent.point() {
                    _ if recent == Cell::NOWHERE => OFFSETS as u8 - 1,
                    Point { x, y } => offset(x.abs_diff(point.x), y.abs_diff(point.y)) as u8,
                }),
                point,
            }
        };
        let mut cell_features =
            Vec::with_capacity(usize::from(board.size()).pow(2) - board.stone_count());
        cell_features.extend(moves.into_iter().map(input));
        let move_count = cell_features.len();
        let others = (board.empty() - moves).into_iter().map(input);
        cell_features
            .extend(others.filter(|input| input.shapes != [[0; 4]; 2] || input.near != [0; 2]));
        Some(Features {
            variant: board.variant(),
            to_move: board.to_move(),
            context: context(board),
            cell_features,
            move_count,
        })
    }
}
