//! How strongly an engine plays.

/// A strength from 1 to 8. Below 8 it is a budget of work, so that load does not change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

impl Level {
    pub const WEAKEST: Level = Level(1);
    pub const STRONGEST: Level = Level(8);

    pub const fn new(number: u8) -> Option<Level> {
        match number {
            1..=8 => Some(Level(number)),
            _ => None,
        }
    }

    pub const fn number(self) -> u8 {
        self.0
    }
}
