//! Renju's fouls on the fast board.

use tengen_rules::Color;
use tengen_rules::gomoku::Variant;

use super::line::REACH;
use super::shape::Window;
use super::{Board, Cell, Class, Threat};

impl Board {
    pub fn has_fouls(&self, color: Color) -> bool {
        self.variant == Variant::Renju && color == Color::Black
    }

    /// Whether `color` may not play the empty `cell`, whoever is to move.
    #[inline]
    pub fn is_foul(&mut self, color: Color, cell: Cell) -> bool {
        self.looks_foul(color, cell)
            && (self.threat(color, cell) == Threat::Foul || self.is_double_three(cell))
    }

    /// Whether a move is a foul if all its threes are real.
    #[inline]
    pub fn looks_foul(&self, color: Color, cell: Cell) -> bool {
        self.has_fouls(color)
            && match self.threat(color, cell) {
                Threat::Foul | Threat::DoubleThree => true,
                Threat::FourThree | Threat::OpenFour => self.open_threes(cell).count() > 1,
                _ => false,
            }
    }

    fn open_threes(&self, cell: Cell) -> impl Iterator<Item = usize> + use<> {
        let classes = self.classes(Color::Black, cell);
        (0..4).filter(move |&direction| classes[direction] == Class::OpenThree)
    }

    fn is_double_three(&mut self, cell: Cell) -> bool {
        let threes = self.open_threes(cell);
        self.place(cell, Color::Black);
        let mut real = threes.filter(|&direction| self.is_real_three(cell, direction));
        let is_double = real.nth(1).is_some();
        self.lift(Color::Black);
        is_double
    }

    /// Whether Black may make a straight four of the row through `stone`, and no five with it.
    fn is_real_three(&mut self, stone: Cell, direction: usize) -> bool {
        let Window(window) = self.window(stone, direction);
        let bits = |steps: i32| window >> (2 * (REACH as i32 + steps)) & 3;
        [-1, 1].into_iter().any(|sign| {
            let mut outwards = (1..4).map(|steps| steps * sign);
            let end = outwards.find(|&steps| bits(steps) != Window::bits(Color::Black));
            end.filter(|&steps| bits(steps) == 0).is_some_and(|steps| {
                let end = stone.step(direction, steps);
                self.classes(Color::Black, end)[direction] == Class::OpenFour
                    && self.threat(Color::Black, end) != Threat::Five
                    && !self.is_foul(Color::Black, end)
            })
        })
    }
}
