//! Points as small integers, and sets of them.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub};

use tengen_rules::Point;

/// The length of a row, whatever the size of the board in play.
const STRIDE: usize = 22;

/// The length of an array indexed by cell: a power of two, so that a mask replaces a bounds check.
pub const CELLS: usize = 512;

/// What to add to a cell to move along a row, a column, a falling and a rising diagonal.
const STEPS: [i32; 4] = [1, STRIDE as i32, STRIDE as i32 + 1, 1 - STRIDE as i32];

/// A point of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(u16);

impl Cell {
    /// Stands for a pass, or for no move at all. It is far from every point.
    pub const NOWHERE: Cell = Cell(CELLS as u16 - 1);

    pub const fn from_index(index: usize) -> Cell {
        Cell((index % CELLS) as u16)
    }

    pub const fn index(self) -> usize {
        self.0 as usize % CELLS
    }

    pub const fn point(self) -> Point {
        Point::new((self.index() % STRIDE) as u8, (self.index() / STRIDE) as u8)
    }

    /// The cell `steps` along a direction, which the caller knows to be on the board.
    pub const fn step(self, direction: usize, steps: i32) -> Cell {
        Cell((self.0 as i32 + STEPS[direction] * steps) as u16)
    }

    /// The cells where play is likely once a stone stands here.
    pub fn surroundings(self) -> CellSet {
        static SETS: [CellSet; CELLS] = stars(2, 3);
        SETS[self.index()]
    }

    /// The cells that can be in one five with this one.
    pub fn lines(self) -> CellSet {
        static SETS: [CellSet; CELLS] = stars(0, 4);
        SETS[self.index()]
    }
}

impl From<Point> for Cell {
    fn from(point: Point) -> Cell {
        Cell::from_index(usize::from(point.y) * STRIDE + usize::from(point.x))
    }
}

/// For each cell, those within `square` king's steps of it or within `line` steps along a line.
const fn stars(square: usize, line: usize) -> [CellSet; CELLS] {
    let mut sets = [CellSet::EMPTY; CELLS];
    let mut pair = 0;
    while pair < STRIDE.pow(2) * 81 {
        let (from, dx, dy) = (pair / 81, pair % 9, pair / 9 % 9);
        let (x, y) = (from % STRIDE + dx, from / STRIDE + dy);
        let (across, down) = (dx.abs_diff(4), dy.abs_diff(4));
        let is_in_line = across == 0 || down == 0 || across == down;
        let reach = if is_in_line { line } else { square };
        let is_on_board = x >= 4 && y >= 4 && x - 4 < STRIDE && y - 4 < STRIDE;
        if is_on_board && across <= reach && down <= reach {
            sets[from].insert(Cell::from_index((y - 4) * STRIDE + x - 4));
        }
        pair += 1;
    }
    sets
}

/// A set of cells, a bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellSet([u64; CELLS / 64]);

impl CellSet {
    pub const EMPTY: CellSet = CellSet([0; CELLS / 64]);

    pub const fn only(cell: Cell) -> CellSet {
        let mut set = CellSet::EMPTY;
        set.insert(cell);
        set
    }

    pub const fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
    }

    pub const fn remove(&mut self, cell: Cell) {
        self.0[cell.index() / 64] &= !(1 << (cell.index() % 64));
    }

    pub const fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Quicker than the iterator for a large set.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Cell)) {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(Cell::from_index(
                    index * 64 + word.trailing_zeros() as usize,
                ));
                word &= word - 1;
            }
        }
    }

    #[inline(always)]
    fn combine(self, other: CellSet, operator: impl Fn(u64, u64) -> u64) -> CellSet {
        CellSet(std::array::from_fn(|i| operator(self.0[i], other.0[i])))
    }
}

impl BitOr for CellSet {
    type Output = CellSet;

    fn bitor(self, other: CellSet) -> CellSet {
        self.combine(other, |a, b| a | b)
    }
}

impl BitAnd for CellSet {
    type Output = CellSet;

    fn bitand(self, other: CellSet) -> CellSet {
        self.combine(other, |a, b| a & b)
    }
}

impl Sub for CellSet {
    type Output = CellSet;

    fn sub(self, other: CellSet) -> CellSet {
        self.combine(other, |a, b| a & !b)
    }
}

impl BitOrAssign for CellSet {
    fn bitor_assign(&mut self, other: CellSet) {
        *self = *self | other;
    }
}

impl BitAndAssign for CellSet {
    fn bitand_assign(&mut self, other: CellSet) {
        *self = *self & other;
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> CellSet {
        let mut set = CellSet::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;

    #[inline(always)]
    fn into_iter(self) -> Cells {
        let words = self.0.iter().enumerate();
        Cells {
            words_left: words.fold(0, |left, (i, &word)| left | u32::from(word != 0) << i),
            set: self,
        }
    }
}

/// The members of a [`CellSet`], row by row.
pub struct Cells {
    set: CellSet,
    /// A bit for each word that is not zero, so that skipping words costs no branch.
    words_left: u32,
}

impl Iterator for Cells {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        if self.words_left == 0 {
            return None;
        }
        let index = self.words_left.trailing_zeros() as usize % (CELLS / 64);
        let word = &mut self.set.0[index];
        let bit = word.trailing_zeros() as usize;
        *word &= word.wrapping_sub(1);
        self.words_left &= self.words_left - u32::from(*word == 0);
        Some(Cell::from_index(index * 64 + bit))
    }
}
