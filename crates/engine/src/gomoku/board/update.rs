//! Putting a stone down and lifting it again: the innermost loops of every search.

use tengen_rules::Color;

use super::line::REACH;
use super::shape::{Classes, ShapePair, Window};
use super::{Board, Cell, CellSet, Threat};

/// The most cells whose shapes one stone can change.
pub const MOST_CHANGES: usize = 8 * REACH;

/// Room for those and the stone's own cell; a power of two, so that a mask replaces a bounds check.
const ROOM: usize = (MOST_CHANGES + 1).next_power_of_two();

/// One line of one empty cell, before and after a move.
#[derive(Clone, Copy)]
pub struct Change {
    pub cell: Cell,
    direction: u8,
    pub old: ShapePair,
    pub new: ShapePair,
    old_classes: Classes,
}

/// A move since the position was set, and all that it changed.
#[derive(Clone, Copy)]
pub struct Ply {
    pub cell: Cell,
    pub color: Color,
    /// The key of the position that it led to.
    pub key: u64,
    changes: [Change; ROOM],
    change_count: usize,
    threats: [(Cell, [Threat; 2]); ROOM],
    threat_count: usize,
    near_before: CellSet,
}

impl Ply {
    pub(super) const UNUSED: Ply = Ply {
        cell: Cell::NOWHERE,
        color: Color::Black,
        key: 0,
        changes: [Change {
            cell: Cell::NOWHERE,
            direction: 0,
            old: ShapePair::NONE,
            new: ShapePair::NONE,
            old_classes: Classes::QUIET,
        }; ROOM],
        change_count: 0,
        threats: [(Cell::NOWHERE, [Threat::None; 2]); ROOM],
        threat_count: 0,
        near_before: CellSet::EMPTY,
    };

    #[inline(always)]
    pub fn changes(&self) -> &[Change] {
        &self.changes[..self.change_count % ROOM]
    }
}

impl Board {
    pub fn key_after(&self, cell: Cell) -> u64 {
        self.key ^ move_key(cell, self.to_move)
    }

    /// Puts a stone of the side to move on an empty cell.
    #[inline(always)]
    pub fn play(&mut self, cell: Cell) {
        self.place(cell, self.to_move);
        self.to_move = self.to_move.other();
    }

    pub fn pass(&mut self) {
        self.key ^= move_key(Cell::NOWHERE, Color::Black);
        self.to_move = self.to_move.other();
        let ply = &mut self.plies[self.ply];
        (ply.cell, ply.key, ply.change_count) = (Cell::NOWHERE, self.key, 0);
        self.ply += 1;
    }

    /// Takes back the last [`play`](Self::play) or [`pass`](Self::pass).
    pub fn undo(&mut self) {
        self.to_move = self.to_move.other();
        if self.plies[self.ply - 1].cell == Cell::NOWHERE {
            self.key ^= move_key(Cell::NOWHERE, Color::Black);
            self.ply -= 1;
        } else {
            self.lift(self.to_move);
        }
    }

    #[inline(always)]
    pub(super) fn place(&mut self, cell: Cell, color: Color) {
        debug_assert!(self.empty.contains(cell));
        self.flip(cell, Window::bits(color));
        self.key ^= move_key(cell, color);
        self.empty.remove(cell);
        self.stone_count += 1;

        let mut counts = (0, 1);
        let places = places(cell);
        counts = self.reshape::<0>(cell, places[0], counts);
        counts = self.reshape::<1>(cell, places[1], counts);
        counts = self.reshape::<2>(cell, places[2], counts);
        counts = self.reshape::<3>(cell, places[3], counts);

        let ply = &mut self.plies[self.ply];
        (ply.cell, ply.color, ply.key, ply.near_before) = (cell, color, self.key, self.near);
        (ply.change_count, ply.threat_count) = counts;
        ply.threats[0] = (cell, [Threat::None; 2]);
        for (cell, threats) in &mut ply.threats[..ply.threat_count % ROOM] {
            self.threats.swap(*cell, threats);
        }
        self.near |= cell.surroundings();
        self.ply += 1;
    }

    /// Gives new shapes to the empty cells on one line through a new stone. Logs those that change
    /// and the threats that are to, and returns the lengths of the two logs.
    #[inline(always)]
    fn reshape<const DIRECTION: usize>(
        &mut self,
        stone: Cell,
        (line, shift): (usize, u32),
        (mut changes, mut threats): (usize, usize),
    ) -> (usize, usize) {
        let [black, white] = self.tables;
        let ply = &mut self.plies[self.ply];
        let line = self.lines[DIRECTION][line];
        let window = line >> shift;
        // Far enough back that the window of the furthest cell starts at the lowest bit.
        let line = line.rotate_right(shift.wrapping_sub(2 * REACH as u32));
        let mut gaps = !(window | window >> 1) & self.affected;
        while gaps != 0 {
            let bit = gaps.trailing_zeros();
            gaps &= gaps - 1;
            let cell = stone.step(DIRECTION, (bit / 2) as i32 - REACH as i32);
            let ids = Window(line >> bit).line_ids();
            let new = ShapePair::new(black.shape(ids[0]), white.shape(ids[1]));
            let old = std::mem::replace(&mut self.shapes[cell.index()][DIRECTION], new);
            let old_classes = self.classes[cell.index()];
            let classes = old_classes.with(DIRECTION, new);
            self.classes[cell.index()] = classes;

            // Writing always and counting sometimes spares branches that cannot be predicted.
            ply.changes[changes % ROOM] = Change {
                cell,
                direction: DIRECTION as u8,
                old,
                new,
                old_classes,
            };
            changes += usize::from(old != new);
            let new = [black.threat(classes, 0), white.threat(classes, 1)];
            let old = self.threats.at[cell.index()];
            ply.threats[threats % ROOM] = (cell, new);
            threats += usize::from((old[0] != new[0]) | (old[1] != new[1]));
        }
        (changes, threats)
    }

    pub(super) fn lift(&mut self, color: Color) {
        self.ply -= 1;
        let ply = &mut self.plies[self.ply];
        for change in ply.changes() {
            self.shapes[change.cell.index()][usize::from(change.direction % 4)] = change.old;
            self.classes[change.cell.index()] = change.old_classes;
        }
        for (cell, threats) in &mut ply.threats[..ply.threat_count % ROOM] {
            self.threats.swap(*cell, threats);
        }
        let cell = ply.cell;
        self.near = ply.near_before;
        self.empty.insert(cell);
        self.stone_count -= 1;
        self.key ^= move_key(cell, color);
        self.flip(cell, Window::bits(color));
    }

    #[inline(always)]
    pub(super) fn flip(&mut self, cell: Cell, bits: u64) {
        for (lines, (line, shift)) in self.lines.iter_mut().zip(places(cell)) {
            lines[line] ^= bits << (shift + 2 * REACH as u32);
        }
    }

    pub(super) fn window(&self, cell: Cell, direction: usize) -> Window {
        let (line, shift) = places(cell)[direction];
        Window(self.lines[direction][line] >> shift)
    }
}

/// For each direction, the line through a cell and the shift that centres a [`Window`] on it.
#[inline(always)]
fn places(cell: Cell) -> [(usize, u32); 4] {
    let point = cell.point();
    let (x, y) = (usize::from(point.x), usize::from(point.y));
    let (across, down) = (2 * x as u32, 2 * y as u32);
    [
        (y, across),
        (x, down),
        (x + 32 - y, across),
        (x + y, across),
    ]
}

/// A Zobrist key, mixed when wanted: that is quicker than a table that the search evicts.
fn move_key(cell: Cell, color: Color) -> u64 {
    let seed = (2 * cell.index() + color as usize + 1) as u64;
    let mixed = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed ^ mixed >> 29
}
