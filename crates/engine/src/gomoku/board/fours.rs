//! A quick look for a win by fours that follow on from each other.

use super::{Board, Cell, Threat, Win};

/// The most fours tried from one position, since a board can hold exponentially many orders of them.
const MOST_FOURS: u32 = 24;

impl Board {
    /// The side to move must have no short win, and face no five. Moves are made by `play`.
    pub fn win_by_fours(&mut self, play: &mut impl FnMut(&mut Board, Cell)) -> Option<Win> {
        let mut tries = MOST_FOURS;
        self.attack(None, &mut tries, play)
    }

    fn attack(
        &mut self,
        last: Option<Cell>,
        tries: &mut u32,
        play: &mut impl FnMut(&mut Board, Cell),
    ) -> Option<Win> {
        let own = self.to_move();
        let has = |threat| self.has(own, threat);
        let cells = |threat| self.cells(own, threat);
        let fours = if self.faces_five() {
            self.blocks() & self.fours(own)
        } else if has(Threat::FourThree) || has(Threat::FourPlus) {
            let promising = cells(Threat::FourThree) | cells(Threat::FourPlus);
            last.map_or(promising, |last| promising & last.lines())
        } else {
            return None;
        };
        for first in fours {
            if self.is_foul(own, first) {
                continue;
            }
            *tries = tries.checked_sub(1)?;
            play(self, first);
            let rest = self.longest_defence(first, tries, play);
            self.undo();
            if let Some(rest) = rest {
                let plies = rest + 2;
                return Some(Win { first, plies });
            }
        }
        None
    }

    /// The plies that the attacker needs after the best block, if all blocks lose.
    fn longest_defence(
        &mut self,
        four: Cell,
        tries: &mut u32,
        play: &mut impl FnMut(&mut Board, Cell),
    ) -> Option<i32> {
        let mut longest = 1;
        for block in self.blocks() {
            if self.is_foul(self.to_move(), block) {
                continue;
            }
            play(self, block);
            let win = self.short_win();
            let win = win.or_else(|| self.attack(Some(four), tries, play));
            self.undo();
            longest = longest.max(win?.plies);
        }
        Some(longest)
    }
}
