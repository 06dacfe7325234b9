//! The search at the leaves: a quick look for a win by fours that follow on from each other.

use super::Search;
use crate::gomoku::board::{Cell, Threat, Win};

/// The most fours tried from one leaf, since a board can hold exponentially many orders of them.
const FOURS_PER_LEAF: u32 = 24;

impl Search<'_> {
    /// The side to move must have no short win, and face no five.
    pub(super) fn win_by_fours(&mut self) -> Option<Win> {
        let mut tries = FOURS_PER_LEAF;
        self.attack(None, &mut tries)
    }

    fn attack(&mut self, last: Option<Cell>, tries: &mut u32) -> Option<Win> {
        let own = self.board.to_move();
        let has = |threat| self.board.has(own, threat);
        let cells = |threat| self.board.cells(own, threat);
        let fours = if self.board.faces_five() {
            self.board.blocks() & self.board.fours(own)
        } else if has(Threat::FourThree) || has(Threat::FourPlus) {
            let promising = cells(Threat::FourThree) | cells(Threat::FourPlus);
            last.map_or(promising, |last| promising & last.lines())
        } else {
            return None;
        };
        for first in fours {
            if self.board.is_foul(own, first) {
                continue;
            }
            *tries = tries.checked_sub(1)?;
            self.play(first);
            let rest = self.longest_defence(first, tries);
            self.board.undo();
            if let Some(rest) = rest {
                let plies = rest + 2;
                return Some(Win { first, plies });
            }
        }
        None
    }

    /// The plies that the attacker needs after the best block, if all blocks lose.
    fn longest_defence(&mut self, four: Cell, tries: &mut u32) -> Option<i32> {
        let mut longest = 1;
        for block in self.board.blocks() {
            if self.board.is_foul(self.board.to_move(), block) {
                continue;
            }
            self.play(block);
            let win = self.board.short_win();
            let win = win.or_else(|| self.attack(Some(four), tries));
            self.board.undo();
            longest = longest.max(win?.plies);
        }
        Some(longest)
    }
}
