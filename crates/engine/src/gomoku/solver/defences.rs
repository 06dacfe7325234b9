//! Whether an attack threatens a win by fours, and every move that may stop it.

use super::{Proof, Solver};
use crate::gomoku::board::{CellSet, Threat};

impl Solver<'_> {
    /// The defender is to move. If there is no threat within `jumps`, says how sure that is.
    /// It takes a jump to start with a four that makes no use of the attack.
    pub(super) fn defences(&mut self, jumps: u32) -> Result<CellSet, Proof> {
        let board = &mut *self.search.board;
        if board.has(board.to_move(), Threat::Five) {
            return Err(Proof::Fails);
        }
        if board.faces_five() {
            return Ok(board.blocks());
        }
        if board.empty().is_empty() {
            return Err(Proof::Fails);
        }
        let attack = board.recent()[0];
        board.pass();
        let threat = match jumps.checked_sub(1) {
            None => self.attack_by_fours(Some(attack), 0),
            Some(jumps) => self.win_by_fours(jumps),
        };
        let defences = match threat {
            Proof::Wins => Ok(self.cells_that_matter()),
            _ => Err(threat),
        };
        self.search.board.undo();
        defences
    }

    /// The cells where one more stone of the defender could change how `fours_line` goes: those
    /// of the line, its last five points, and those that would give the defender a four on the way.
    fn cells_that_matter(&mut self) -> CellSet {
        let board = &mut *self.search.board;
        let (attacker, defender) = (board.to_move(), board.to_move().other());
        let everywhere = board.empty();
        // Caro's fours have several blocks, of which the line shows one.
        let mut is_subtle = board.variant().is_caro();
        let mut cells = CellSet::EMPTY;
        for &cell in self.fours_line.iter().rev() {
            // A far stone can make a false three real, or the other way round.
            is_subtle |= board.to_move() == attacker && board.looks_foul(attacker, cell);
            cells |= board.fours(defender) | board.cells(defender, Threat::Foul);
            cells |= board.cells(defender, Threat::Five) | CellSet::only(cell);
            board.play(cell);
        }
        cells |= board.cells(attacker, Threat::Five);
        let ends_on_foul = !board.blocks().is_empty();
        self.fours_line.iter().for_each(|_| board.undo());
        if is_subtle || ends_on_foul {
            everywhere
        } else {
            cells
        }
    }
}
