//! The empty cells, sorted by the threat that each colour would make on them.

use super::line::{Class, Goal};
use super::{CELLS, Cell, CellSet};

/// What a stone makes along all four lines together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    None,
    /// An overline or a double four in Renju. Double threes take a search: see `Board::is_foul`.
    Foul,
    DoubleThree,
    Four,
    /// A four, and a three that can become the next.
    FourPlus,
    FourThree,
    /// An open four, or two fours.
    OpenFour,
    Five,
}

impl Threat {
    const COUNT: usize = 8;

    pub(super) fn of(classes: [Class; 4], goal: Goal) -> Threat {
        let count = |class| classes.iter().filter(|&&other| other == class).count();
        let fours = count(Class::Four) + count(Class::OpenFour);
        let is_foul = count(Class::Foul) > 0 || goal == Goal::ExactlyFiveWithFouls && fours > 1;
        match (fours, count(Class::OpenThree)) {
            _ if count(Class::Five) > 0 => Threat::Five,
            _ if is_foul => Threat::Foul,
            _ if fours > 1 || count(Class::OpenFour) > 0 => Threat::OpenFour,
            (1, 1..) => Threat::FourThree,
            (1, 0) if count(Class::Three) > 0 => Threat::FourPlus,
            (1, 0) => Threat::Four,
            (_, 2..) => Threat::DoubleThree,
            _ => Threat::None,
        }
    }
}

/// Nobody asks for the cells or the count of [`Threat::None`], so those need not be right.
pub(super) struct Threats {
    pub at: [[Threat; 2]; CELLS],
    pub cells: [[CellSet; Threat::COUNT]; 2],
    pub counts: [[u16; Threat::COUNT]; 2],
}

impl Threats {
    pub const NONE: Threats = Threats {
        at: [[Threat::None; 2]; CELLS],
        cells: [[CellSet::EMPTY; Threat::COUNT]; 2],
        counts: [[0; Threat::COUNT]; 2],
    };

    /// Exchanges a cell's threats with `threats`, so that doing it again undoes it.
    #[inline(always)]
    pub fn swap(&mut self, cell: Cell, threats: &mut [Threat; 2]) {
        let (old, new) = (self.at[cell.index()], *threats);
        (self.at[cell.index()], *threats) = (new, old);
        for color in 0..2 {
            let (old, new) = (old[color] as usize, new[color] as usize);
            self.cells[color][old].remove(cell);
            self.cells[color][new].insert(cell);
            self.counts[color][old] = self.counts[color][old].wrapping_sub(1);
            self.counts[color][new] = self.counts[color][new].wrapping_add(1);
        }
    }
}
