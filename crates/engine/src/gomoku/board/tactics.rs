//! What the threats on the board decide without a search: short wins, and the moves worth trying.

use tengen_rules::Color;
use tengen_rules::gomoku::Variant;

use super::{Board, Cell, CellSet, Class, Threat};

/// A forced win for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    pub first: Cell,
    /// The plies up to and including the five.
    pub plies: i32,
}

/// What the opponent would win by if the side to move played elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Danger {
    None,
    FourThree,
    OpenFour,
    Five,
}

impl Board {
    pub fn faces_five(&self) -> bool {
        self.has(self.to_move.other(), Threat::Five)
    }

    pub fn has_fours(&self, color: Color) -> bool {
        let counts = &self.threats.counts[color as usize];
        let fours = &counts[Threat::Four as usize..Threat::Five as usize];
        fours.iter().fold(0, |any, count| any | count) > 0
    }

    /// The cells where `color` makes a four, fouls included.
    pub fn fours(&self, color: Color) -> CellSet {
        self.cells(color, Threat::Four)
            | self.cells(color, Threat::FourPlus)
            | self.cells(color, Threat::FourThree)
            | self.cells(color, Threat::OpenFour)
    }

    /// The first cell where `color` makes `threat` without a foul.
    #[inline]
    pub fn playable(&mut self, color: Color, threat: Threat) -> Option<Cell> {
        if !self.has(color, threat) {
            return None;
        }
        let mut cells = self.cells(color, threat).into_iter();
        cells.find(|&cell| !self.is_foul(color, cell))
    }

    /// A win within five plies that no reply can stop.
    pub fn short_win(&mut self) -> Option<Win> {
        let (own, other) = (self.to_move, self.to_move.other());
        let win = |first, plies| Some(Win { first, plies });
        if let Some(five) = self.playable(own, Threat::Five) {
            return win(five, 1);
        }
        if self.faces_five() {
            return None;
        }
        if let Some(open_four) = self.playable(own, Threat::OpenFour) {
            return win(open_four, 3);
        }
        // Black's threes may turn out false.
        if self.has_fouls(own) {
            return None;
        }
        if let Some(trap) = self.foul_trap() {
            return win(trap, 3);
        }
        if let Some(four_three) = self.clean_four_three(own) {
            return win(four_three, 5);
        }
        if self.has_fours(other) {
            return None;
        }
        win(self.playable(own, Threat::DoubleThree)?, 5)
    }

    /// The moves that stop every five of the opponent, fouls included. Only Caro can have several.
    pub fn blocks(&self) -> CellSet {
        let other = self.to_move.other();
        let fives = self.cells(other, Threat::Five);
        if !self.variant.is_caro()
            && self.threats.counts[other as usize][Threat::Five as usize] == 1
        {
            return fives;
        }
        let mut blocks = self.empty;
        for five in fives {
            for direction in self.directions(other, five, Class::Five) {
                let mut stops = CellSet::only(five);
                self.add_spoilers(other, five, direction, &mut stops);
                blocks &= stops;
            }
        }
        blocks
    }

    /// The worst danger, and the moves that may meet it, fouls included.
    pub fn moves(&mut self) -> (Danger, CellSet) {
        let (own, other) = (self.to_move, self.to_move.other());
        if self.faces_five() {
            return (Danger::Five, self.blocks());
        }
        if self.playable(other, Threat::OpenFour).is_some() {
            let mut defences = self.empty;
            for cell in self.cells(other, Threat::OpenFour) {
                if !self.is_foul(other, cell) {
                    defences &= self.spoilers(other, cell, Class::Four);
                }
            }
            return (Danger::OpenFour, defences | self.fours(own));
        }
        match self.clean_four_three(other) {
            Some(cell) if self.three_is_real(other, cell) => {
                let defences = self.four_three_defences(cell);
                (Danger::FourThree, defences | self.fours(own))
            }
            _ => (Danger::None, self.candidates()),
        }
    }

    /// A four-three whose forced block is no four in return. Caro's fours have several blocks.
    fn clean_four_three(&mut self, color: Color) -> Option<Cell> {
        if !self.has(color, Threat::FourThree) || self.variant.is_caro() {
            return None;
        }
        let mut cells = self.cells(color, Threat::FourThree).into_iter();
        cells.find(|&cell| {
            self.threat(color.other(), self.block_of(color, cell)) < Threat::Four
                && !self.is_foul(color, cell)
        })
    }

    /// Whether the three of a four-three can be made an open four after the block.
    fn three_is_real(&mut self, color: Color, four_three: Cell) -> bool {
        if !self.has_fouls(color) {
            return true;
        }
        let block = self.block_of(color, four_three);
        self.place(four_three, color);
        self.place(block, color.other());
        let is_real = self.playable(color, Threat::OpenFour).is_some();
        self.lift(color.other());
        self.lift(color);
        is_real
    }

    fn four_three_defences(&self, four_three: Cell) -> CellSet {
        let (own, other) = (self.to_move, self.to_move.other());
        let mut defences = self.spoilers(other, four_three, Class::OpenThree);
        // The defender may also prepare a line, so that the forced block makes a four.
        let block = self.block_of(other, four_three);
        for direction in self.directions(own, block, Class::Three) {
            for steps in -4..=4 {
                let cell = block.step(direction, steps);
                let class = self.classes(own, cell)[direction];
                if class >= Class::Three {
                    defences.insert(cell);
                }
            }
        }
        defences & self.empty
    }

    /// A four of White's, who is to move, that Black can block only with a foul.
    fn foul_trap(&mut self) -> Option<Cell> {
        let has_suspects =
            self.has(Color::Black, Threat::Foul) || self.has(Color::Black, Threat::DoubleThree);
        if self.variant != Variant::Renju || !has_suspects {
            return None;
        }
        self.fours(Color::White).into_iter().find(|&four| {
            let block = self.block_of(Color::White, four);
            self.looks_foul(Color::Black, block) && {
                self.place(four, Color::White);
                let is_trap = self.is_foul(Color::Black, block);
                self.lift(Color::White);
                is_trap
            }
        })
    }

    /// The five point of the simple four that `color` makes on `four`.
    fn block_of(&self, color: Color, four: Cell) -> Cell {
        let mut directions = self.directions(color, four, Class::Four);
        let block = directions.find_map(|direction| {
            let offset = self.spoiling_offsets(color, four, direction).next()?;
            Some(four.step(direction, offset))
        });
        block.unwrap_or(Cell::NOWHERE)
    }

    /// `cell`, and the cells that weaken one of its lines of class `least` or better.
    fn spoilers(&self, color: Color, cell: Cell, least: Class) -> CellSet {
        let mut spoilers = CellSet::only(cell);
        for direction in self.directions(color, cell, least) {
            self.add_spoilers(color, cell, direction, &mut spoilers);
        }
        spoilers
    }

    fn add_spoilers(&self, color: Color, cell: Cell, direction: usize, set: &mut CellSet) {
        for offset in self.spoiling_offsets(color, cell, direction) {
            set.insert(cell.step(direction, offset));
        }
    }

    fn spoiling_offsets(
        &self,
        color: Color,
        cell: Cell,
        direction: usize,
    ) -> impl Iterator<Item = i32> + use<> {
        let line_id = self.window(cell, direction).line_ids()[color as usize];
        self.tables[color as usize].spoilers(line_id)
    }

    fn directions(
        &self,
        color: Color,
        cell: Cell,
        least: Class,
    ) -> impl Iterator<Item = usize> + use<> {
        let classes = self.classes(color, cell);
        (0..4).filter(move |&direction| (least..=Class::Five).contains(&classes[direction]))
    }
}
